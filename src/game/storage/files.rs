//! The player's files, and what the menus need to know of them.

use bevy::prelude::*;

use super::replays::{self, ReplayFile};
use super::writer::Writer;
use crate::config::{Problem, Problems};
use crate::game::session::Session;
use crate::game::settings::Settings;
use crate::record::{self, Opened, Progress, Replay, Run, Save, Store, Stored};
use crate::sim::{Match, Outcome};

const SETTINGS: &str = "settings.json";
const PROGRESS: &str = "progress.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// Written at each wave, and on leaving a match.
    Auto,
    /// Written only when the player asks.
    Manual,
}

impl Slot {
    pub(super) fn file(self) -> &'static str {
        match self {
            Self::Auto => "autosave.save",
            Self::Manual => "manual.save",
        }
    }
}

/// What a menu shows of a saved match.
pub struct Summary {
    pub level_name: String,
    pub waves_started: u32,
}

#[derive(Resource, Default)]
pub struct Storage {
    pub progress: Progress,
    /// Whether the match that last ended beat the player's best.
    pub beat_best: bool,
    /// As they were when the list was last asked for.
    pub replays: Vec<ReplayFile>,
    /// As they are stored.
    pub(super) settings: Settings,
    /// A line about the match in each slot, if it can be played on.
    summaries: [Option<Summary>; 2],
    /// Problems with reading that the player has yet to be told of.
    problems: Vec<Problems>,
    /// The hash of the match last put away, which need not be stored twice.
    finish_match: Option<u64>,
    /// None when nothing is to be read or written.
    pub(super) writer: Option<Writer>,
}

impl Storage {
    pub(super) fn unavailable(cause: Problem) -> Self {
        Self {
            problems: vec![cause.into()],
            ..default()
        }
    }

    /// News of finished writes, and every problem, since the last call.
    pub fn take_reports(&mut self) -> Vec<Result<&'static str, Problems>> {
        let written = self.writer.iter_mut().flat_map(Writer::results);
        let written = written.filter_map(|result| result.map_err(Problems::from).transpose());
        self.problems.drain(..).map(Err).chain(written).collect()
    }

    pub(super) fn open(store: Store) -> Self {
        let mut storage = Self {
            writer: Some(Writer::new(store)),
            ..default()
        };
        storage.settings = storage
            .read::<Settings>(SETTINGS)
            .unwrap_or_default()
            .mended();
        storage.progress = storage.read(PROGRESS).unwrap_or_default();
        storage.summaries =
            [Slot::Auto, Slot::Manual].map(|slot| summary(storage.load(slot)?.game()));
        storage
    }

    fn read<T: Stored>(&mut self, name: &str) -> Option<T> {
        let Opened { value, problem } = self.writer.as_ref()?.flush().read(name);
        self.problems.extend(problem.map(Problems::from));
        value
    }

    fn write(
        &self,
        name: &'static str,
        value: impl Stored + Send + 'static,
        news: Option<&'static str>,
    ) {
        if let Some(writer) = &self.writer {
            writer.write(move |store| store.write(name, &value).map(|()| news));
        }
    }

    pub fn summary(&self, slot: Slot) -> Option<&Summary> {
        self.summaries[slot as usize].as_ref()
    }

    pub fn load(&mut self, slot: Slot) -> Option<Run> {
        let resumed = Run::resume(self.read::<Save>(slot.file())?);
        resumed
            .map_err(|problems| self.problems.push(problems.within(slot.file().as_ref())))
            .ok()
    }

    pub fn save(&mut self, slot: Slot, session: &mut Session) {
        let is_own = session.is_players_own();
        if let Some(run) = session.run_mut().filter(|_| is_own) {
            self.summaries[slot as usize] = summary(run.game());
            self.write(
                slot.file(),
                run.save(),
                (slot == Slot::Manual).then_some("Saved"),
            );
        }
    }

    pub fn list_replays(&mut self) {
        self.replays = self
            .writer
            .iter()
            .flat_map(|writer| replays::list(writer.flush()))
            .collect();
    }

    pub fn watch(&self, name: &str) -> Option<Result<Replay, Problems>> {
        Some(record::read(&replays::path(
            self.writer.as_ref()?.flush(),
            name,
        )))
    }

    /// Keeps all that is worth keeping of a match that has ended or is being left.
    pub fn finish_match(&mut self, session: &mut Session) {
        let game = session.game();
        let has_begun = game.waves().started > 0 || !game.turrets().is_empty();
        if !session.is_players_own()
            || !has_begun
            || self.finish_match.replace(game.hash()) == Some(game.hash())
        {
            return;
        }
        self.beat_best = self.progress.note(game);
        if self.beat_best {
            self.write(PROGRESS, self.progress.clone(), None);
        }
        let outcome = game.score().outcome;
        // A defeat leaves the save from the start of its wave, for another try.
        if outcome != Outcome::Defeat {
            self.save(Slot::Auto, session);
        }
        let ending = match outcome {
            Outcome::Running => "unfinished",
            Outcome::Victory => "victory",
            Outcome::Defeat => "defeat",
        };
        if let (Some(writer), Some(run)) = (&self.writer, session.run_mut()) {
            let replay = run.replay();
            writer.write(move |store| replays::add(store, &replay, ending).map(|_| None));
        }
    }

    pub(super) fn save_settings(&mut self, settings: &Settings) {
        if *settings != self.settings {
            self.settings = settings.clone();
            self.write(SETTINGS, settings.clone(), None);
        }
    }
}

fn summary(game: &Match) -> Option<Summary> {
    (!game.is_over()).then(|| Summary {
        level_name: game.level().def.name.clone(),
        waves_started: game.waves().started,
    })
}
