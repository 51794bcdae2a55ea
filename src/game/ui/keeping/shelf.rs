//! The player's files, and what the menus need to know of them.

use bevy::prelude::*;

use super::replays::{self, Listed};
use super::scribe::Scribe;
use crate::config::Problems;
use crate::game::session::Session;
use crate::game::settings::Settings;
use crate::game::ui::notices::Notices;
use crate::game::ui::words::at_most;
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

#[derive(Resource, Default)]
pub struct Shelf {
    pub progress: Progress,
    /// Whether the match that last ended beat the player's best.
    pub beat_best: bool,
    /// As they were when the list was last asked for.
    pub replays: Vec<Listed>,
    /// As they are stored.
    pub(super) settings: Settings,
    /// A line about the match in each slot, if it can be played on.
    summaries: [Option<String>; 2],
    /// The hash of the match last put away, which need not be stored twice.
    put_away: Option<u64>,
    /// None when nothing is to be read or written.
    pub(super) scribe: Option<Scribe>,
}

impl Shelf {
    pub(super) fn open(store: Option<Store>, notices: &mut Notices) -> Self {
        let mut shelf = Self {
            scribe: store.map(Scribe::new),
            ..default()
        };
        shelf.settings = shelf
            .read::<Settings>(SETTINGS, notices)
            .unwrap_or_default()
            .mended();
        shelf.progress = shelf.read(PROGRESS, notices).unwrap_or_default();
        shelf.summaries =
            [Slot::Auto, Slot::Manual].map(|slot| summary(shelf.load(slot, notices)?.game()));
        shelf
    }

    fn read<T: Stored>(&self, name: &str, notices: &mut Notices) -> Option<T> {
        let Opened { value, problem } = self.scribe.as_ref()?.settled().read(name);
        problem
            .into_iter()
            .for_each(|problem| notices.report(problem));
        value
    }

    fn write(
        &self,
        name: &'static str,
        value: impl Stored + Send + 'static,
        news: Option<&'static str>,
    ) {
        if let Some(scribe) = &self.scribe {
            scribe.write(move |store| store.write(name, &value).map(|()| news));
        }
    }

    pub fn summary(&self, slot: Slot) -> Option<&str> {
        self.summaries[slot as usize].as_deref()
    }

    pub(super) fn load(&self, slot: Slot, notices: &mut Notices) -> Option<Run> {
        let resumed = Run::resume(self.read::<Save>(slot.file(), notices)?);
        resumed
            .map_err(|problems| notices.report(problems.within(slot.file().as_ref())))
            .ok()
    }

    pub(super) fn save(&mut self, slot: Slot, session: &mut Session) {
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
            .scribe
            .iter()
            .flat_map(|scribe| replays::list(scribe.settled()))
            .collect();
    }

    pub(super) fn watch(&self, name: &str) -> Option<Result<Replay, Problems>> {
        Some(record::read(&replays::path(
            self.scribe.as_ref()?.settled(),
            name,
        )))
    }

    /// Keeps all that is worth keeping of a match that has ended or is being left.
    pub(super) fn put_away(&mut self, session: &mut Session) {
        let game = session.game();
        let has_begun = game.waves().started > 0 || !game.turrets().is_empty();
        if !session.is_players_own()
            || !has_begun
            || self.put_away.replace(game.hash()) == Some(game.hash())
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
        if let (Some(scribe), Some(run)) = (&self.scribe, session.run_mut()) {
            let replay = run.replay();
            scribe.write(move |store| replays::add(store, &replay, ending).map(|_| None));
        }
    }

    pub(super) fn keep_settings(&mut self, settings: &Settings) {
        if *settings != self.settings {
            self.settings = settings.clone();
            self.write(SETTINGS, settings.clone(), None);
        }
    }

    pub(super) fn tell_results(&mut self, notices: &mut Notices) {
        for result in self.scribe.iter_mut().flat_map(Scribe::results) {
            match result {
                Ok(news) => news.into_iter().for_each(|news| notices.tell(news)),
                Err(problem) => notices.report(problem),
            }
        }
    }
}

fn summary(game: &Match) -> Option<String> {
    let name = at_most(&game.level().def.name, 18);
    (!game.is_over()).then(|| {
        if game.waves().started == 0 {
            name
        } else {
            format!("{name}, wave {}", game.waves().started)
        }
    })
}
