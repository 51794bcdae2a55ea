//! Everything that stays still for a whole level, worked out once and put on the canvas each frame.

mod bake;
mod dressing;
mod field;
mod land;
mod noise;

use std::sync::Arc;

use bevy::prelude::*;

use super::ends::{Cluster, clusters};
use super::painter::Painter;
use crate::config::{Config, Level, Map, Theme};
use crate::game::graphics::render::{Canvas, Geometry, Instance, MeshId, Style};
use crate::game::session::Session;

pub use land::REACH as HAZE_REACH;

#[derive(Resource)]
pub struct Stage {
    /// Width and depth in metres.
    pub field: Vec2,
    pub to_sun: Vec3,
    /// Each with its number, in order.
    pub gates: Vec<(u8, Cluster)>,
    pub cores: Vec<Cluster>,
    built_for: Option<(Map, Theme)>,
    things: Vec<(Style, MeshId, Instance)>,
    terrain: MeshId,
    kerb: MeshId,
}

impl FromWorld for Stage {
    fn from_world(world: &mut World) -> Self {
        let mut canvas = world.resource_mut::<Canvas>();
        let [terrain, kerb] = [(); 2].map(|()| canvas.add_mesh(Geometry::default()));
        Self {
            field: Vec2::ZERO,
            to_sun: Vec3::Y,
            gates: Vec::new(),
            cores: Vec::new(),
            built_for: None,
            things: Vec::new(),
            terrain,
            kerb,
        }
    }
}

impl Stage {
    pub fn theme(&self) -> Option<&Theme> {
        self.built_for.as_ref().map(|(_, theme)| theme)
    }
}

/// Builds the stage unless it is already right, as it is after a restart or a rewind.
pub(super) fn build(
    mut stage: ResMut<Stage>,
    mut painter: Painter,
    mut seen: Local<Option<(Arc<Config>, Arc<Level>)>>,
    session: Res<Session>,
) {
    let game = session.game();
    let last = seen.replace((game.config().clone(), game.level().clone()));
    if last.is_some_and(|(config, level)| {
        Arc::ptr_eq(&config, game.config()) && Arc::ptr_eq(&level, game.level())
    }) {
        return;
    }
    let map = game.map();
    let theme = game.config().theme(game.level());
    if stage
        .built_for
        .as_ref()
        .is_some_and(|built| built.0 == *map && built.1 == theme)
    {
        return;
    }
    let field = map.extent();
    let sun = Quat::from_euler(
        EulerRot::YXZ,
        -theme.light.heading.to_radians(),
        theme.light.elevation.to_radians(),
        0.0,
    );
    painter
        .canvas
        .replace_mesh(stage.terrain, land::terrain(field, &theme));
    painter
        .canvas
        .replace_mesh(stage.kerb, land::kerb(field, &theme));
    let things = vec![
        (Style::Ground, stage.terrain, Instance::at(Vec3::ZERO)),
        (Style::Solid, stage.kerb, Instance::at(Vec3::ZERO)),
    ];
    let gates = map
        .gates
        .iter()
        .flat_map(|(&gate, cells)| {
            clusters(cells)
                .into_iter()
                .map(move |cluster| (gate, cluster))
        })
        .collect();
    *stage = Stage {
        field,
        to_sun: sun * Vec3::NEG_Z,
        gates,
        cores: clusters(&map.cores),
        things,
        built_for: None,
        ..*stage
    };

    let mut shades = Vec::new();
    field::lay_floor(&mut stage, &painter, map, &theme);
    field::raise_walls(&mut stage, &mut shades, &mut painter, map, &theme);
    land::scatter(&mut stage, &mut shades, &mut painter, field, &theme);
    let lamps = dressing::dress(&mut stage, &mut painter, map, &theme);
    let area = Rect::from_corners(Vec2::ZERO, field).inflate(land::REACH);
    painter.canvas.ground = Some(Arc::new(bake::bake(area, &shades, &lamps, stage.to_sun)));
    stage.built_for = Some((map.clone(), theme));
}

pub(super) fn draw(stage: Res<Stage>, mut canvas: ResMut<Canvas>) {
    for &(style, mesh, instance) in &stage.things {
        canvas.draw(style, mesh, instance);
    }
}
