//! The hero in a fight: ahead of the enemy nearest the core, away from hunters, with the sling on
//! the thickest crowd.

use bevy::math::{Vec2, Vec3Swizzles, ops};

use super::{Navigator, give};
use crate::{
    config::{CELL, GRAVITY, Map, SlingDef},
    sim::{Body, Command, Enemy, Layers, Match, Mobility, direction_of, ticks},
};

#[derive(Default)]
pub(super) struct Fighter {
    /// The tick before which it does not think of the sling again.
    throws_at: u32,
}

impl Fighter {
    /// The share of the gun's range that it keeps from the leading enemy.
    const STANDOFF: f32 = 0.4;
    /// Metres from a hunter at which it runs.
    const TOO_CLOSE: f32 = 5.0;
    /// Enemies that it weighs as the middle of a blast, however many there are.
    const MOST_MARKS: usize = 12;

    pub fn act(&mut self, game: &mut Match, navigator: &mut Navigator) {
        self.fire(game);
        if game.hero().is_down() {
            return;
        }
        match escape(game).or_else(|| post(game)) {
            Some(goal) => navigator.go_to(game, goal),
            None => Navigator::walk(game, Vec2::ZERO),
        }
    }

    /// Uses the gun and the sling, wherever the hero is going.
    pub fn fire(&mut self, game: &mut Match) {
        if !game.hero().on_guard {
            give(game, Command::Guard { on: true });
        }
        if game.hero().is_down() || game.sling().charges == 0 || game.tick() < self.throws_at {
            return;
        }
        self.throws_at = game.tick() + ticks(0.8);
        if let Some(pull) = best_throw(game) {
            give(game, Command::Sling { pull });
        }
    }
}

/// A point on the leading enemy's way, a little ahead of it; between waves, the same for the next
/// wave's first gate.
fn post(game: &Match) -> Option<Vec2> {
    let seconds_left = |enemy: &&Enemy| enemy.remaining / enemy.speed.max(1e-3);
    let (mobility, from) = match game
        .enemies()
        .iter()
        .min_by(|a, b| seconds_left(a).total_cmp(&seconds_left(b)))
    {
        Some(enemy) => (enemy.mobility, Map::cell_at(enemy.position.xz())),
        None if game.waves().under_way() > 0 => return None,
        None => {
            let gate = game
                .level()
                .wave(game.waves().started)?
                .groups
                .first()?
                .gate;
            (
                Mobility::Ground,
                *game.map().gates.get(&(gate as u8))?.first()?,
            )
        }
    };
    let cells_ahead = (game.hero_def().fire_range * Fighter::STANDOFF / CELL) as usize;
    game.routes()
        .field(mobility)
        .path(from)
        .take(cells_ahead + 1)
        .last()
        .map(Map::centre)
}

/// The nearby spot furthest from a hunter that is about to strike.
fn escape(game: &Match) -> Option<Vec2> {
    let at = game.hero().position.xz();
    let map = game.map();
    let mut hunters = game
        .enemies()
        .iter()
        .filter(|enemy| enemy.hunting)
        .map(|enemy| enemy.position.xz());
    let hunter = hunters.find(|hunter| hunter.distance(at) < Fighter::TOO_CLOSE)?;
    let spots = (0..8).map(|turn| at + direction_of(45.0 * turn as f32) * Fighter::TOO_CLOSE);
    spots
        .filter(|&spot| map.is_open_to_hero(Map::cell_at(spot)))
        .max_by(|a, b| a.distance(hunter).total_cmp(&b.distance(hunter)))
}

/// The pull that bursts a charge on the most health, if that is worth a charge.
fn best_throw(game: &Match) -> Option<Vec2> {
    let def = game.sling_def();
    let at = game.hero().position.xz();
    let enemies = game.enemies();
    let reach = game.hero_def().fire_range;
    let near: Vec<&Enemy> = enemies
        .iter()
        .filter(|enemy| {
            !enemy.flies() && !enemy.is_burrowed && enemy.position.xz().distance(at) < reach
        })
        .collect();
    let caught = |enemy: &Enemy| {
        let mut caught = 0.0;
        game.space().scan(
            Body {
                centre: enemy.position,
                radius: def.splash * 0.8,
            },
            Layers::ENEMY,
            |_, _| caught += 1.0,
        );
        caught * ((enemy.health + enemy.shield) as f32).min(def.damage)
    };
    let marks = near
        .iter()
        .step_by(near.len() / Fighter::MOST_MARKS + 1)
        .map(|&enemy| (caught(enemy), enemy));
    let (harm, mark) = marks.max_by(|a, b| a.0.total_cmp(&b.0))?;
    // A full sling regains nothing, so then any mark will do.
    if harm < 2.5 * def.damage && game.sling().charges < def.charges {
        return None;
    }
    let mut aim = mark.position.xz();
    for _ in 0..2 {
        aim = game
            .position_after(mark, Throw::to(aim.distance(at), def)?.seconds)
            .xz();
    }
    let throw = Throw::to(aim.distance(at), def)?;
    let pull = (at - aim).normalize_or_zero() * throw.pull;
    let lands = at.lerp(aim, Throw::FIRST_HOP);
    (game.preview_sling(pull).end.xz().distance(lands) < def.splash).then_some(pull)
}

struct Throw {
    pull: f32,
    /// Until it bursts.
    seconds: f32,
}

impl Throw {
    /// A charge is landed at this share of the way, and bounces on through the mark.
    const FIRST_HOP: f32 = 0.8;

    fn to(distance: f32, def: &SlingDef) -> Option<Self> {
        let (sin, cos) = ops::sin_cos(def.angle.to_radians());
        let hop = distance * Self::FIRST_HOP;
        let seconds = (2.0 * (hop * sin / cos + def.height) / GRAVITY).sqrt();
        let pull = hop / (cos * seconds * def.power);
        (0.0..=def.max_pull).contains(&pull).then_some(Self {
            pull,
            seconds: seconds / Self::FIRST_HOP,
        })
    }
}
