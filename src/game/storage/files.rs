//! The player's files, and what the menus need to know of them.

use bevy::prelude::*;

use super::replays::{self, ReplayFile};
use crate::config::{Problem, Problems};
use crate::game::platform::threads::Worker;
use crate::game::session::Session;
use crate::game::settings::Settings;
use crate::record::{self, Opened, Progress, Replay, Run, Save, Store, Stored};
use crate::sim::{Match, Outcome};

const SETTINGS: &str = "settings.json";
const PROGRESS: &str = "progress.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// Written as the match goes on, and on leaving it.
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

/// News of a finished write, or a problem.
pub type Report = Result<&'static str, Problems>;

/// Writes are made by a worker, so that a slow disk never holds up a frame.
struct Disk {
    store: Store,
    writer: Worker<Report>,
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
    /// The match in each slot, if it can be played on.
    summaries: [Option<Summary>; 2],
    /// Problems with reading that the player has yet to be told of.
    problems: Vec<Problems>,
    /// The hash of the match in the autosave, and of the one last finished. Neither is stored
    /// twice.
    autosaved: Option<u64>,
    finished: Option<u64>,
    /// None when nothing is to be read or written.
    disk: Option<Disk>,
}

impl Storage {
    pub(super) fn unavailable(cause: Problem) -> Self {
        Self {
            problems: vec![cause.into()],
            ..default()
        }
    }

    pub(super) fn open(store: Store) -> Self {
        let disk = Disk {
            store,
            writer: Worker::spawn(),
        };
        let mut storage = Self {
            disk: Some(disk),
            ..default()
        };
        storage.settings = storage
            .read::<Settings>(SETTINGS)
            .unwrap_or_default()
            .sanitised();
        storage.progress = storage.read(PROGRESS).unwrap_or_default();
        storage.summaries =
            [Slot::Auto, Slot::Manual].map(|slot| summary(storage.load(slot)?.game()));
        storage
    }

    /// What the player has yet to be told.
    pub fn take_reports(&mut self) -> Vec<Report> {
        let written = self.disk.iter_mut().flat_map(|disk| disk.writer.results());
        let reports: Vec<_> = self.problems.drain(..).map(Err).chain(written).collect();
        // If it was the autosave that failed, the next one must try again.
        if reports.iter().any(Result::is_err) {
            self.autosaved = None;
        }
        reports
    }

    /// The store, once every write that has been asked for is in it.
    pub(super) fn flush(&self) -> Option<&Store> {
        let disk = self.disk.as_ref()?;
        disk.writer.wait();
        Some(&disk.store)
    }

    fn read<T: Stored>(&mut self, name: &str) -> Option<T> {
        let Opened { value, problem } = self.flush()?.read(name);
        self.problems.extend(problem.map(Problems::from));
        value
    }

    fn queue(
        &self,
        news: Option<&'static str>,
        write: impl FnOnce(&Store) -> Result<(), Problem> + Send + 'static,
    ) {
        if let Some(disk) = &self.disk {
            let store = disk.store.clone();
            disk.writer.run(move || {
                write(&store)
                    .map(|()| news)
                    .map_err(Problems::from)
                    .transpose()
            });
        }
    }

    fn write(
        &self,
        name: &'static str,
        value: impl Stored + Send + 'static,
        news: Option<&'static str>,
    ) {
        self.queue(news, move |store| store.write(name, &value));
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

    fn write_slot(&mut self, slot: Slot, run: &mut Run) {
        self.summaries[slot as usize] = summary(run.game());
        self.write(
            slot.file(),
            run.save(),
            (slot == Slot::Manual).then_some("Saved"),
        );
    }

    /// Writes the slot that the player saves to.
    pub fn save(&mut self, session: &mut Session) {
        if let Some(run) = session.own_run() {
            self.write_slot(Slot::Manual, run);
        }
    }

    /// Writes the autosave, if the match has changed since it was last written.
    pub(super) fn autosave(&mut self, session: &mut Session) {
        let Some(run) = worth_keeping(session) else {
            return;
        };
        if !is_new(&mut self.autosaved, run.game()) {
            return;
        }

        if run.game().score().outcome != Outcome::Defeat {
            self.write_slot(Slot::Auto, run);
        } else if let Ok(mut another_try) = Run::resume(run.save())
            && another_try.rewind()
        {
            // Continuing from the last moments of a lost wave would only lose it again.
            self.write_slot(Slot::Auto, &mut another_try);
        }
    }

    /// Stores the save, the progress and the replay of a match that has ended or is being left.
    pub fn finish_match(&mut self, session: &mut Session) {
        self.autosave(session);
        let Some(run) = worth_keeping(session) else {
            return;
        };
        if !is_new(&mut self.finished, run.game()) {
            return;
        }
        self.beat_best = self.progress.note(run.game());
        if self.beat_best {
            self.write(PROGRESS, self.progress.clone(), None);
        }
        let ending = match run.game().score().outcome {
            Outcome::Running => "unfinished",
            Outcome::Victory => "victory",
            Outcome::Defeat => "defeat",
        };
        let replay = run.replay();
        self.queue(None, move |store| {
            replays::add(store, &replay, ending).map(drop)
        });
    }

    pub fn list_replays(&mut self) {
        self.replays = self.flush().map(replays::list).unwrap_or_default();
    }

    pub fn read_replay(&self, name: &str) -> Option<Result<Replay, Problems>> {
        Some(record::read(&replays::path(self.flush()?, name)))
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

/// A match that has only been looked at must not replace the one in the autosave.
fn worth_keeping(session: &mut Session) -> Option<&mut Run> {
    let game = session.game();
    let has_begun =
        game.waves().started > 0 || game.stats().turrets.iter().any(|kind| kind.built > 0);
    session.own_run().filter(|_| has_begun)
}

/// Whether the match differs from the one whose hash is `last`, which it then replaces.
fn is_new(last: &mut Option<u64>, game: &Match) -> bool {
    let hash = game.hash();
    last.replace(hash) != Some(hash)
}
