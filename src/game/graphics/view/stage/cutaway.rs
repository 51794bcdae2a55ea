//! Cuts away the walls that hide the hero: each sinks to a stump, and a ghost shows where it stood.

use bevy::prelude::*;

use crate::config::{CELL, WALL_HEIGHT};
use crate::game::graphics::render::{Canvas, Instance, MeshId, Style};

/// Metres each way across the screen for which the ground beside a hidden hero is uncovered too.
const REACH: i8 = 8;
/// The hero as a box: half its width, and its height.
const HERO_HALF_WIDTH: f32 = 0.3;
const HERO_HEIGHT: f32 = 2.0;
/// The share of its height that a cut wall keeps.
const STUMP: f32 = 0.1;
const GHOST_OPACITY: f32 = 0.07;
/// Seconds that a wall takes to sink, and to rise again.
const SINKING: f32 = 0.15;
const RISING: f32 = 0.4;

/// Lines of sight from the camera to the hero.
#[derive(Clone, Copy)]
pub struct Sight {
    pub eye: Vec3,
    pub feet: Vec3,
    /// The unit vector to the right of the screen.
    pub right: Vec3,
}

/// A block of wall, with whatever is fixed to it.
pub struct Wall {
    mesh: MeshId,
    block: Instance,
    fittings: Vec<(Style, MeshId, Instance)>,
    /// From 0, standing, to 1, cut away.
    cut: f32,
}

impl Wall {
    /// `block` is as [`Style::Wall`] takes it, and `mesh` fills one cell.
    pub fn new(mesh: MeshId, block: Instance) -> Self {
        Self {
            mesh,
            block,
            fittings: Vec::new(),
            cut: 0.0,
        }
    }

    /// Makes a model sink with the wall.
    pub fn attach(&mut self, fitting: (Style, MeshId, Instance)) {
        self.fittings.push(fitting);
    }

    /// The wall's footprint in its own space.
    fn half_size(&self) -> Vec2 {
        self.block.scale.xz() * CELL / 2.0 + Vec2::new(self.block.first, self.block.second)
    }

    fn to_local(&self, point: Vec3) -> Vec3 {
        self.block.rotation.inverse() * (point - self.block.position)
    }

    /// Whether a point is in the wall, on it or above it.
    pub fn stands_at(&self, point: Vec3) -> bool {
        self.to_local(point)
            .xz()
            .abs()
            .cmple(self.half_size() + 0.01)
            .all()
    }

    fn hides(&self, point: Vec3, eye: Vec3) -> bool {
        let half = self.half_size();
        let from = self.to_local(point);
        let way = self.to_local(eye) - from;
        // The shares of the way at which the line crosses each pair of faces.
        let low = (Vec3::new(-half.x, -1.0, -half.y) - from) / way;
        let high = (Vec3::new(half.x, WALL_HEIGHT, half.y) - from) / way;
        let enters = low.min(high).max_element().max(0.0);
        let leaves = low.max(high).min_element().min(1.0);
        enters <= leaves
    }

    fn hides_hero(&self, sight: Sight) -> bool {
        [-HERO_HALF_WIDTH, 0.0, HERO_HALF_WIDTH]
            .into_iter()
            .any(|aside| {
                let foot = sight.feet + sight.right * aside;
                self.hides(foot, sight.eye) || self.hides(foot + Vec3::Y * HERO_HEIGHT, sight.eye)
            })
    }

    /// A wall that stands on the line across the screen is beside the hero, not in front.
    fn hides_ground_beside_hero(&self, sight: Sight) -> bool {
        let ground = || (-REACH..=REACH).map(|metres| sight.feet + sight.right * f32::from(metres));
        ground().any(|point| self.hides(point, sight.eye))
            && !ground().any(|point| self.stands_at(point))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let cut = EaseFunction::SmoothStep.sample_clamped(self.cut);
        let squash = Vec3::ONE.with_y(1.0.lerp(STUMP, cut));
        let squashed = |instance: Instance| Instance {
            position: instance.position * squash,
            scale: instance.scale * squash,
            ..instance
        };
        canvas.draw(Style::Wall, self.mesh, squashed(self.block));
        for &(style, mesh, fitting) in &self.fittings {
            canvas.draw(style, mesh, squashed(fitting));
        }
        if cut > 0.0 {
            let faint = self.block.tint.with_alpha(GHOST_OPACITY * cut);
            canvas.draw(Style::GhostWall, self.mesh, self.block.tinted(faint));
        }
    }
}

/// Sinks the walls that are in the way of `sight`, and raises the rest.
pub fn advance(walls: &mut [Wall], sight: Option<Sight>, seconds: f32) {
    let blocked = sight.filter(|&sight| walls.iter().any(|wall| wall.hides_hero(sight)));
    for wall in walls {
        let is_in_the_way = blocked
            .is_some_and(|sight| wall.hides_hero(sight) || wall.hides_ground_beside_hero(sight));
        let change = if is_in_the_way {
            seconds / SINKING
        } else {
            -seconds / RISING
        };
        wall.cut = (wall.cut + change).clamp(0.0, 1.0);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use bevy::ecs::system::RunSystemOnce;

    use super::*;
    use crate::config::{Config, Level, Map, Sources};
    use crate::game::camera::{Rig, Scene};
    use crate::game::graphics::view::stage::{self, Stage};
    use crate::game::graphics::view::test_world;

    use crate::sim::{Body, Layers, Match, lift};

    /// The walls as the window builds them.
    fn walls_of(config: &Arc<Config>, level: &Arc<Level>) -> Vec<Wall> {
        let mut world = test_world(config, level);
        world.init_resource::<Stage>();
        world.run_system_once(stage::build).unwrap();
        world.remove_resource::<Stage>().unwrap().walls
    }

    fn is_in_wall(game: &Match, centre: Vec3, radius: f32) -> bool {
        game.space().touches(Body { centre, radius }, Layers::WALL)
    }

    /// The points at which the colliders, and not the code under test, say that a wall is in the
    /// way.
    fn obstructions(game: &Match, point: Vec3, eye: Vec3) -> Vec<Vec3> {
        if game.space().is_clear(point, eye, Layers::WALL) {
            return Vec::new();
        }
        let steps = (0..30).map(|step| point.move_towards(eye, 0.2 * step as f32));
        steps.filter(|&step| is_in_wall(game, step, 1e-4)).collect()
    }

    #[test]
    fn no_wall_is_left_to_hide_the_hero_anywhere_on_any_shipped_level() {
        let config = Arc::new(Sources::built_in().load().unwrap());
        let radius = config.game.hero.radius;
        let mut hidden_places = 0;
        for level in config.levels.values() {
            let game = Match::new(config.clone(), level, 1);
            let mut walls = walls_of(&config, level);
            // Against each side of a cell, and in each corner.
            let nudges = [-1.0, 0.0, 1.0].map(|side| side * (CELL / 2.0 - radius - 0.01));
            let nudges = nudges.map(|x| nudges.map(|z| Vec2::new(x, z))).concat();
            for cell in game
                .map()
                .cells()
                .filter(|&cell| game.map().is_flyable(cell))
            {
                for nudge in &nudges {
                    let feet = lift(Map::centre(cell) + *nudge, 0.0);
                    let scene = Scene {
                        space: game.space(),
                        def: &config.game.camera,
                        field: game.map().extent(),
                        feet,
                        build_view: false,
                        lean_toward: None,
                        aspect: 16.0 / 9.0,
                    };
                    let rig = Rig::new(scene, config.game.camera.zoom);
                    let hero = [0.05, 1.0, 1.9]
                        .map(|height| obstructions(&game, feet.with_y(height), rig.eye))
                        .concat();
                    if hero.is_empty() {
                        continue;
                    }
                    hidden_places += 1;
                    let sight = Sight {
                        eye: rig.eye,
                        feet,
                        right: rig.rotation * Vec3::X,
                    };
                    advance(&mut walls, rig.cuts_walls.then_some(sight), 1.0);
                    for point in hero {
                        let is_cut = walls
                            .iter()
                            .any(|wall| wall.cut == 1.0 && wall.stands_at(point));
                        assert!(
                            is_cut,
                            "on {}, a wall at {point} hides the hero at {feet}",
                            level.id
                        );
                    }
                    let far_off = walls
                        .iter()
                        .filter(|wall| wall.block.position.z + wall.half_size().length() < feet.z);
                    assert!(
                        far_off.into_iter().all(|wall| wall.cut == 0.0),
                        "a wall behind the hero is cut"
                    );
                }
            }
        }
        assert!(hidden_places > 500, "{hidden_places}");
    }
}
