//! Plays a recorded match from a script of commands and a bot, either of which may be absent.

use super::bots::{Bot, BotSpec};
use crate::{
    config::{Problem, Problems, limits, same_id},
    record::{Autoplay, Playback, Position, Replay, Run, Save},
    sim::{Command, Match, Refusal, ticks},
};

pub struct Driver {
    pub run: Run,
    autoplay: Autoplay,
    bot: Option<Bot>,
    refusals: Vec<(usize, Refusal)>,
}

impl Driver {
    /// With no time given, a match in which no wave has started stops this many seconds after its
    /// last command.
    pub const PATIENCE: f64 = 60.0;

    /// Takes a match over from where it stands. Commands of one tick are given in the script's
    /// order.
    pub fn new(mut run: Run, mut script: Vec<(u32, Command)>, bot: Option<&BotSpec>) -> Self {
        script.sort_by_key(|&(tick, _)| tick);
        Self {
            bot: bot.map(|spec| Bot::new(spec, run.game().seed())),
            autoplay: Autoplay {
                script,
                bot: bot.map(BotSpec::to_string),
                seconds: None,
                since: run.position(),
            },
            run,
            refusals: Vec::new(),
        }
    }

    /// Has a headless match stop at this time, unless it is given another.
    pub fn stopping_at(mut self, seconds: Option<f64>) -> Self {
        self.autoplay.seconds = seconds;
        self
    }

    /// Goes on from a save with its script and its bot, unless `bot` names another. Also says
    /// whether the saved bot had to start afresh, because today's rules do not lead to the save.
    pub fn resume(mut save: Save, bot: Option<&BotSpec>) -> Result<(Self, bool), Problems> {
        let autoplay = save.autoplay.take().unwrap_or_default();
        let record = save.record.clone();
        let run = Run::resume(save)?;
        let saved_bot = autoplay
            .bot
            .as_deref()
            .map(str::parse::<BotSpec>)
            .transpose();
        let saved_bot = saved_bot.map_err(|cause| Problem::new(cause.to_string()))?;
        let spec = bot.or(saved_bot.as_ref());
        let mut driver = Self::new(run, autoplay.script, spec).stopping_at(autoplay.seconds);
        let names = driver.autoplay.bot.as_ref().zip(autoplay.bot.as_ref());
        let is_same_bot = names.is_some_and(|(now, saved)| same_id(now, saved));
        let has_plans = is_same_bot && spec != Some(&BotSpec::Idle) && !driver.game().is_over();
        let Some(spec) = spec.filter(|_| has_plans) else {
            return Ok((driver, false));
        };
        let is_restored = driver.restore_bot(spec, record, autoplay.since).is_some();
        Ok((driver, !is_restored))
    }

    /// A bot's plans are not saved: the same bot makes the same plans again when it plays the
    /// recorded match from where it joined. So a bot needs no code for saving, and no file can
    /// hand it plans that make no sense.
    fn restore_bot(&mut self, spec: &BotSpec, record: Replay, since: Position) -> Option<()> {
        let mut bot = Bot::new(spec, record.seed);
        let mut playback = Playback::new(record.without_commands_after(since)).ok()?;
        while !playback.is_finished() && playback.departure().is_none() {
            if playback.progress().0 < since.steps {
                playback.step();
            } else {
                playback.step_with(|run| drop(give_commands(self.script(), Some(&mut bot), run)));
            }
        }
        if playback.run().game().hash() != self.game().hash() {
            return None;
        }
        // The bot's plans are tied to this copy of the match.
        self.run = playback.take_over();
        self.run.drain_events().for_each(drop);
        self.bot = Some(bot);
        self.autoplay.since = since;
        Some(())
    }

    pub fn game(&self) -> &Match {
        self.run.game()
    }

    /// The match, with all that it takes to go on playing it in the same way.
    pub fn save(&mut self) -> Save {
        let mut save = self.run.save();
        save.autoplay = Some(self.autoplay.clone());
        save
    }

    /// When the scenario stops.
    pub fn seconds(&self) -> Option<f64> {
        self.autoplay.seconds
    }

    /// The commands with their ticks, in the order that they are given.
    pub fn script(&self) -> &[(u32, Command)] {
        &self.autoplay.script
    }

    /// The script's commands that were refused, each by its index in [`Self::script`].
    pub fn refusals(&self) -> &[(usize, Refusal)] {
        &self.refusals
    }

    /// Gives the commands of this tick, and plays it.
    pub fn step(&mut self) {
        let refusals = give_commands(&self.autoplay.script, self.bot.as_mut(), &mut self.run);
        self.refusals.extend(refusals);
        self.run.step();
    }

    /// Whether a headless match stops here. It always does in the end.
    pub fn is_done(&self, seconds: Option<f64>) -> bool {
        let game = self.game();
        let last_command = self.script().last().map_or(0, |last| last.0);
        let end = match seconds.or(self.seconds()) {
            Some(seconds) => ticks(seconds),
            None if game.waves().started == 0 => last_command.saturating_add(ticks(Self::PATIENCE)),
            None => u32::MAX,
        };
        game.is_over() || game.tick() >= end.min(ticks(limits::MATCH_SECONDS))
    }

    /// Plays until [`Self::is_done`].
    pub fn finish(&mut self, seconds: Option<f64>) -> &Match {
        while !self.is_done(seconds) {
            self.step();
        }
        self.game()
    }
}

/// Gives the commands of the present tick, and says which of the script's were refused.
fn give_commands(
    script: &[(u32, Command)],
    bot: Option<&mut Bot>,
    run: &mut Run,
) -> Vec<(usize, Refusal)> {
    if run.game().is_over() {
        return Vec::new();
    }
    let now = run.game().tick();
    let due = script.partition_point(|&(tick, _)| tick < now)
        ..script.partition_point(|&(tick, _)| tick <= now);
    let refusals = due
        .filter_map(|index| Some((index, run.apply(script[index].1.clone()).err()?)))
        .collect();
    if let Some(bot) = bot {
        bot.act(run.game_mut());
    }
    refusals
}
