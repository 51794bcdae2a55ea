//! Walking the hero to a place, round the walls.

use bevy::math::{Vec2, Vec3Swizzles};

use super::give;
use crate::{
    config::{Cell, Map},
    sim::{Cast, Command, FlowField, Layers, Match, lift},
};

#[derive(Default)]
pub(super) struct Navigator {
    /// The ways to the last goal that a wall hid.
    detour: Option<Detour>,
}

struct Detour {
    goal: Cell,
    field: FlowField,
    found_at: u32,
}

impl Navigator {
    /// Near enough: a little more than the hero covers between two glances.
    const ARRIVED: f32 = 1.5;
    /// Finding a detour searches the whole map, so each tick earns this many cells of searching.
    const CELLS_A_TICK: u32 = 16;

    /// The hero's ways to a cell.
    pub fn ways_to(map: &Map, goal: Cell) -> FlowField {
        FlowField::toward(map, &[goal], |cell| map.is_open_to_hero(cell))
    }

    pub fn go_to(&mut self, game: &mut Match, goal: Vec2) {
        let at = game.hero().position.xz();
        let step = if is_open_way(game, at, goal) {
            Some(goal).filter(|goal| goal.distance(at) > Self::ARRIVED)
        } else {
            self.round_walls(game, at, Map::cell_at(goal))
        };
        Self::walk(
            game,
            step.map_or(Vec2::ZERO, |step| (step - at).normalize_or_zero()),
        );
    }

    /// Small changes of direction are not worth a command, which a replay would have to keep.
    pub fn walk(game: &mut Match, direction: Vec2) {
        if game.hero().walking.distance(direction) > 0.1 {
            give(game, Command::Move { direction });
        }
    }

    fn round_walls(&mut self, game: &Match, at: Vec2, goal: Cell) -> Option<Vec2> {
        let wait = game.map().size.element_product() as u32 / Self::CELLS_A_TICK;
        self.detour
            .take_if(|detour| detour.goal != goal && game.tick().abs_diff(detour.found_at) >= wait);
        let detour = self.detour.get_or_insert_with(|| Detour {
            goal,
            field: Self::ways_to(game.map(), goal),
            found_at: game.tick(),
        });
        let mut ahead = detour
            .field
            .path(Map::cell_at(at))
            .skip(1)
            .take(3)
            .map(Map::centre);
        let next = ahead.next()?;
        Some(
            ahead
                .take_while(|&point| is_open_way(game, at, point))
                .last()
                .unwrap_or(next),
        )
    }
}

fn is_open_way(game: &Match, from: Vec2, to: Vec2) -> bool {
    let sweep = Cast {
        radius: game.config().game.hero.radius * 0.9,
        ..Cast::between(lift(from, 1.0), lift(to, 1.0))
    };
    sweep.length < 1e-3 || game.space().cast(sweep, Layers::IMPASSABLE).is_none()
}
