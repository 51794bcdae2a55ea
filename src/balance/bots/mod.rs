//! Bots. They play through a player's commands and previews alone, and know nothing of a level but
//! its map and its next wave.

mod expert;
mod fighter;
mod navigator;
mod novice;
mod spec;

use expert::Expert;
use fighter::Fighter;
use navigator::Navigator;
use novice::Novice;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
pub use spec::{BotSpec, Handicap, UnknownBot};

use crate::sim::{Command, Match};

/// A bot looks at the match once in this many ticks, which is about a person's reaction time.
const GLANCE: u32 = 12;

type BotRng = Xoshiro256PlusPlus;

/// A player of one match. The same spec and seed give the same commands.
pub struct Bot {
    mind: Mind,
    rng: BotRng,
}

enum Mind {
    Idle,
    Hero(Box<(Fighter, Navigator)>),
    Novice(Box<Novice>),
    Expert(Box<Expert>),
}

impl Bot {
    pub fn new(spec: &BotSpec, seed: u64) -> Self {
        let mind = match spec {
            BotSpec::Idle => Mind::Idle,
            BotSpec::Hero => Mind::Hero(Box::default()),
            BotSpec::Novice => Mind::Novice(Box::default()),
            BotSpec::Expert(handicap) => Mind::Expert(Box::new(Expert::new(handicap.clone()))),
        };
        // Not the match's own stream, so that the bot's choices do not follow the guns' recoil.
        Self {
            mind,
            rng: BotRng::seed_from_u64(seed.rotate_left(32) ^ 0xb07),
        }
    }

    /// Gives this tick's commands. Call it once before each tick.
    pub fn act(&mut self, game: &mut Match) {
        if !game.tick().is_multiple_of(GLANCE) || game.is_over() {
            return;
        }
        let mut is_ready = true;
        match &mut self.mind {
            Mind::Idle => {}
            Mind::Hero(hero) => hero.0.act(game, &mut hero.1),
            Mind::Novice(novice) => novice.act(game, &mut self.rng),
            Mind::Expert(expert) => is_ready = expert.act(game, &mut self.rng),
        }
        if is_ready && game.waves().started == 0 && game.early_bonus().is_ok() {
            give(game, Command::NextWave);
        }
    }
}

/// Gives a command, and says whether it was carried out.
fn give(game: &mut Match, command: Command) -> bool {
    game.apply(command).is_ok()
}

/// Takes a random item out of a list.
fn draw<T>(items: &mut Vec<T>, rng: &mut BotRng) -> Option<T> {
    (!items.is_empty()).then(|| items.swap_remove(rng.random_range(0..items.len() as u32) as usize))
}
