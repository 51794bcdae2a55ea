//! Everything that stays still for a whole level, worked out once and put on the canvas each frame.

mod bake;
mod cutaway;
mod dressing;
mod field;
mod land;
mod noise;

use std::sync::Arc;

use bevy::prelude::*;

use self::cutaway::{Sight, Wall};
use super::ends::{Cluster, clusters};
use super::painter::Painter;
use crate::config::{Config, Level, Map, Theme};
use crate::game::camera::Rig;
use crate::game::graphics::render::{Canvas, Geometry, Instance, MeshId, Style};
use crate::game::session::Session;
use crate::sim::camera::Heading;

pub use land::REACH as HAZE_REACH;

#[derive(Resource)]
pub struct Stage {
    /// Width and depth in metres.
    pub field: Vec2,
    pub to_sun: Vec3,
    /// Each with its number, in order.
    pub gates: Vec<(u8, Cluster)>,
    pub cores: Vec<Cluster>,
    built_for: Option<(Map, Theme, Heading)>,
    /// The walls that are tall enough to hide the hero.
    walls: Vec<Wall>,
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
            walls: Vec::new(),
            things: Vec::new(),
            terrain,
            kerb,
        }
    }
}

impl Stage {
    pub fn theme(&self) -> Option<&Theme> {
        self.built_for.as_ref().map(|(_, theme, _)| theme)
    }

    /// Adds a model that sinks with the wall that it is on, if it is on one.
    fn add_fitting(&mut self, fitting: (Style, MeshId, Instance)) {
        match self
            .walls
            .iter_mut()
            .find(|wall| wall.stands_at(fitting.2.position))
        {
            Some(wall) => wall.attach(fitting),
            None => self.things.push(fitting),
        }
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
    let heading = Heading::of(&game.config().game.camera);
    if stage
        .built_for
        .as_ref()
        .is_some_and(|built| built.0 == *map && built.1 == theme && built.2 == heading)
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
        walls: Vec::new(),
        things,
        built_for: None,
        ..*stage
    };

    let mut shades = Vec::new();
    field::lay_floor(&mut stage, &painter, map, &theme);
    field::raise_walls(&mut stage, &mut shades, &mut painter, map, &theme);
    land::scatter(
        &mut stage,
        &mut shades,
        &mut painter,
        field,
        heading,
        &theme,
    );
    let lamps = dressing::dress(&mut stage, &mut painter, map, heading, &theme);
    let area = Rect::from_corners(Vec2::ZERO, field).inflate(land::REACH);
    painter.canvas.ground = Some(Arc::new(bake::bake(area, &shades, &lamps, stage.to_sun)));
    stage.built_for = Some((map.clone(), theme, heading));
}

pub(super) fn draw(
    mut stage: ResMut<Stage>,
    mut canvas: ResMut<Canvas>,
    session: Res<Session>,
    rig: Res<Rig>,
    time: Res<Time>,
) {
    let sight = Sight {
        eye: rig.eye,
        feet: session.hero_feet(),
        right: rig.rotation * Vec3::X,
    };
    cutaway::advance(
        &mut stage.walls,
        rig.cuts_walls.then_some(sight),
        time.delta_secs(),
    );
    for wall in &stage.walls {
        wall.draw(&mut canvas);
    }
    for &(style, mesh, instance) in &stage.things {
        canvas.draw(style, mesh, instance);
    }
}
