//! Who is playing the match on screen: the player, a scenario or a bot, or a recording.

use std::sync::Arc;

use crate::balance::bots::BotSpec;
use crate::balance::{Driver, Scenario};
use crate::config::{Config, Level, Problems};
use crate::record::{Playback, Replay, Run};
use crate::sim::{Command, Event, Refusal, ticks};

/// The match behind the menu opens this many seconds in, when there is something to see.
const DEMO_START: f64 = 150.0;
/// It is on the first level that has this many kinds of turret.
const DEMO_KINDS: usize = 4;

/// The second field, where there is one, is what a restart starts from.
pub enum Play {
    Own(Box<Run>),
    Driven(Box<Driver>, Option<Box<Scenario>>),
    Recorded(Box<Playback>, Box<Replay>),
    /// The match behind the main menu.
    Demo(Box<Driver>),
}

impl From<Run> for Play {
    fn from(run: Run) -> Self {
        Self::Own(run.into())
    }
}

impl Play {
    pub fn level(config: Arc<Config>, level: &Arc<Level>, seed: u64) -> Self {
        Run::new(config, level, seed).into()
    }

    pub fn scenario(scenario: Scenario) -> Result<Self, Problems> {
        Ok(Self::Driven(
            scenario.start()?.into(),
            Some(scenario.into()),
        ))
    }

    pub fn replay(replay: Replay) -> Result<Self, Problems> {
        Ok(Self::Recorded(
            Playback::new(replay.clone())?.into(),
            replay.into(),
        ))
    }

    pub(super) fn demo(config: Arc<Config>) -> Self {
        let levels = config.levels_in_order();
        let level = Arc::clone(
            levels
                .iter()
                .find(|level| config.arsenal(level).len() >= DEMO_KINDS)
                .unwrap_or(&levels[0]),
        );
        let opened_at = |start: f64| {
            let driver = Driver::new(
                Run::new(config.clone(), &level, 1),
                Vec::new(),
                Some(&BotSpec::Expert(Default::default())),
            );
            let mut play = Self::Demo(driver.into());
            play.skip(ticks(start));
            play
        };
        // A designer's level may be over by then.
        Some(opened_at(DEMO_START))
            .filter(|play| !play.is_finished())
            .unwrap_or_else(|| opened_at(0.0))
    }

    /// From the start, with any changes that have been made to the config since.
    pub(super) fn again(&self) -> Self {
        let game = self.run().game();
        let again = match self {
            Self::Driven(_, Some(scenario)) => {
                let mut scenario = Scenario::clone(scenario);
                scenario.config = game.config().clone();
                Self::scenario(scenario).ok()
            }
            Self::Recorded(_, replay) => Self::replay(Replay::clone(replay)).ok(),
            Self::Demo(_) => Some(Self::demo(game.config().clone())),
            Self::Own(_) | Self::Driven(_, None) => None,
        };
        let level = game
            .config()
            .levels
            .get(&game.level().id)
            .unwrap_or(game.level());
        again.unwrap_or_else(|| Self::level(game.config().clone(), level, game.seed()))
    }

    pub(super) fn take_over(&mut self) {
        *self = match std::mem::replace(self, self.again()) {
            Self::Recorded(playback, _) => playback.take_over().into(),
            Self::Driven(driver, _) => driver.run.into(),
            other => other,
        };
    }

    pub fn run(&self) -> &Run {
        match self {
            Self::Own(run) => run,
            Self::Driven(driver, _) | Self::Demo(driver) => &driver.run,
            Self::Recorded(playback, _) => playback.run(),
        }
    }

    /// A recording or a demo cannot be changed.
    pub(super) fn run_mut(&mut self) -> Option<&mut Run> {
        match self {
            Self::Own(run) => Some(run),
            Self::Driven(driver, _) => Some(&mut driver.run),
            Self::Recorded(..) | Self::Demo(_) => None,
        }
    }

    pub(super) fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        self.run_mut().ok_or(Refusal::MatchOver)?.apply(command)
    }

    pub(super) fn is_finished(&self) -> bool {
        match self {
            Self::Recorded(playback, _) => playback.is_finished(),
            _ => self.run().game().is_over(),
        }
    }

    pub(super) fn step(&mut self) {
        match self {
            Self::Own(run) => run.step(),
            Self::Driven(driver, _) | Self::Demo(driver) => driver.step(),
            Self::Recorded(playback, _) => playback.step(),
        }
    }

    /// Plays ticks and forgets their events.
    pub(super) fn skip(&mut self, ticks: u32) {
        for _ in 0..ticks {
            if self.is_finished() {
                break;
            }
            self.step();
        }
        self.drain_events(|_, _| {});
    }

    pub(super) fn drain_events(&mut self, mut on_event: impl FnMut(u32, Event)) {
        let tick = self.run().game().tick();
        let on_event = |event| on_event(tick, event);
        match self {
            Self::Own(run) => run.drain_events().for_each(on_event),
            Self::Driven(driver, _) | Self::Demo(driver) => {
                driver.run.drain_events().for_each(on_event)
            }
            Self::Recorded(playback, _) => playback.drain_events().for_each(on_event),
        }
    }
}
