//! Plays a recorded match from a script of commands and a bot, either of which may be absent.

use super::bots::{Bot, BotSpec};
use crate::{
    config::limits,
    record::Run,
    sim::{Command, Match, ticks},
};

pub struct Driver {
    pub run: Run,
    /// In order of tick.
    script: Vec<(u32, Command)>,
    bot: Option<Bot>,
}

impl Driver {
    /// With no time given, a match in which no wave has started stops this many seconds after its last command.
    pub const PATIENCE: f64 = 60.0;

    pub fn new(run: Run, script: Vec<(u32, Command)>, bot: Option<&BotSpec>) -> Self {
        Self {
            bot: bot.map(|spec| Bot::new(spec, run.game().seed())),
            run,
            script,
        }
    }

    pub fn game(&self) -> &Match {
        self.run.game()
    }

    /// Gives the commands of this tick, and plays it.
    pub fn step(&mut self) {
        let now = self.game().tick();
        if !self.game().is_over() {
            let due = self.script[self.script.partition_point(|&(tick, _)| tick < now)..].iter();
            for (_, command) in due.take_while(|&&(tick, _)| tick == now) {
                self.run.apply(command.clone()).ok();
            }
            if let Some(bot) = &mut self.bot {
                bot.act(self.run.game_mut());
            }
        }
        self.run.step();
    }

    /// Whether a headless match stops here. It always does in the end.
    pub fn is_done(&self, seconds: Option<f64>) -> bool {
        let game = self.game();
        let unbidden = match game.waves().started {
            0 => self.script.last().map_or(0, |last| last.0) + ticks(Self::PATIENCE),
            _ => ticks(limits::MATCH_SECONDS),
        };
        game.is_over() || game.tick() >= seconds.map_or(unbidden, ticks)
    }

    /// Plays until [`Self::is_done`].
    pub fn finish(&mut self, seconds: Option<f64>) -> &Match {
        while !self.is_done(seconds) {
            self.step();
        }
        self.game()
    }
}
