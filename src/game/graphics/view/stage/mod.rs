//! Everything that stays still for a whole level, worked out once and put on the canvas each frame.

mod bake;
mod cutaway;
mod dressing;
mod field;
mod land;
pub mod noise;
mod relief;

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
    relief: MeshId,
}

impl FromWorld for Stage {
    fn from_world(world: &mut World) -> Self {
        let mut canvas = world.resource_mut::<Canvas>();
        let [terrain, kerb, relief] = [(); 3].map(|()| canvas.add_mesh(Geometry::default()));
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
            relief,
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

/// A config, a level, and how many changes its map has had.
type Seen = (Arc<Config>, Arc<Level>, usize);

/// Builds the stage unless it is already right, as it is after a restart or a rewind.
pub(super) fn build(
    mut stage: ResMut<Stage>,
    mut painter: Painter,
    mut seen: Local<Option<Seen>>,
    session: Res<Session>,
) {
    let game = session.game();
    let last = seen.replace((
        game.config().clone(),
        game.level().clone(),
        game.map_changes(),
    ));
    if last.is_some_and(|(config, level, changes)| {
        Arc::ptr_eq(&config, game.config())
            && Arc::ptr_eq(&level, game.level())
            && changes == game.map_changes()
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
        .replace_mesh(stage.terrain, land::terrain(map, &theme));
    painter
        .canvas
        .replace_mesh(stage.kerb, land::kerb(map, &theme));
    painter
        .canvas
        .replace_mesh(stage.relief, relief::plots_and_pits(map, &theme));
    let things = vec![
        (Style::Ground, stage.terrain, Instance::at(Vec3::ZERO)),
        (Style::Solid, stage.kerb, Instance::at(Vec3::ZERO)),
        (Style::Solid, stage.relief, Instance::at(Vec3::ZERO)),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{Cell, Override, PLOT_HEIGHT, Sources};
    use crate::game::graphics::view::test_world;
    use crate::sim::Command;

    fn workshop(keys: &str) -> Arc<Config> {
        let edit = Override::new("levels.workshop", format!("{{ {keys} }}").parse().unwrap());
        Arc::new(Sources::built_in().with(vec![edit]).load().unwrap())
    }

    /// The height of the highest ground that is drawn over a point.
    fn surface(world: &World, at: Vec2) -> f32 {
        let canvas = world.resource::<Canvas>();
        let mut top = f32::MIN;
        for &(_, mesh, instance) in &world.resource::<Stage>().things {
            let geometry = canvas.geometry(mesh);
            for triangle in geometry.indices.chunks(3) {
                let [a, b, c] = [0, 1, 2].map(|corner| {
                    let local = geometry.vertices[triangle[corner] as usize].position;
                    instance.position + instance.rotation * (local * instance.scale)
                });
                let is_inside =
                    |(from, to): (Vec3, Vec3)| (to - from).xz().perp_dot(at - from.xz()) < 0.0;
                if [(a, b), (b, c), (c, a)].into_iter().all(is_inside) {
                    top = top.max(a.y);
                }
            }
        }
        top
    }

    #[test]
    fn plots_stand_up_and_pits_and_empty_cells_have_no_floor() {
        let config = workshop(r#"map = "1______C\n.^..O.~~\nH.....~O", walls = []"#);
        let mut world = test_world(&config, &config.levels["workshop"]);
        world.init_resource::<Stage>();
        world.run_system_cached(build).unwrap();
        let height = |x, y| surface(&world, Map::centre(Cell::new(x, y)) + Vec2::new(0.1, 0.05));
        assert_eq!(height(0, 0), 0.0);
        assert_eq!(height(1, 1), PLOT_HEIGHT);
        assert_eq!(height(7, 1), -land::DROP);
        for pit in [height(4, 1), height(7, 2)] {
            assert!((-5.0..-2.0).contains(&pit), "{pit}");
        }
    }

    #[test]
    fn the_stage_follows_a_change_to_the_map() {
        let config = workshop(
            r#"map = "1______C\n...#....\nH.......", walls = [], waves = [{ groups = [{ enemy = "grunt", count = 1 }] }], changes = [{ wave = 1, cells = [[3, 1]], becomes = "." }]"#,
        );
        let mut world = test_world(&config, &config.levels["workshop"]);
        world.init_resource::<Stage>();
        world.run_system_cached(build).unwrap();
        assert_eq!(world.resource::<Stage>().walls.len(), 1);
        let mut session = world.resource_mut::<Session>();
        session.command(Command::NextWave).unwrap();
        session.skip(2);
        world.run_system_cached(build).unwrap();
        assert_eq!(world.resource::<Stage>().walls.len(), 0);
    }
}
