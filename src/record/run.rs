//! A match being recorded, which can be rewound, saved and resumed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Entry, Position, Replay, Stored,
    replay::{Files, edit_between, thaw},
};
use crate::{
    config::{Config, Findings, Level, Problem, Problems, TICK_RATE},
    sim::{Command, Event, Match, Refusal, Setup, Snapshot},
};

pub struct Run {
    game: Match,
    record: Replay,
    /// Oldest first.
    checkpoints: Vec<Checkpoint>,
    /// The config's text now, and how many live edits made it.
    files: Files,
    edits: usize,
    /// The step of the latest entry, and of the latest rewind.
    noted_at: usize,
    rewound_at: Option<usize>,
}

/// The moment before a wave started.
#[derive(Clone, Serialize, Deserialize)]
struct Checkpoint {
    /// The live edits made by then.
    edits: usize,
    state: Snapshot,
}

/// A match stopped at any tick. It opens from its state alone, so it does not matter if the rules
/// have changed since.
#[derive(Clone, Serialize, Deserialize)]
pub struct Save {
    /// Holds the config, and lets the replay of a resumed match start from its beginning.
    pub record: Replay,
    pub state: Snapshot,
    #[serde(rename = "marks")]
    checkpoints: Vec<Checkpoint>,
    /// None for a match that a player was playing.
    #[serde(default)]
    pub autoplay: Option<Autoplay>,
}

/// What plays a match in place of a player: a scenario's commands, a bot, or both.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Autoplay {
    /// Each command with its tick, in order.
    pub script: Vec<(u32, Command)>,
    /// As `--bot` takes it.
    pub bot: Option<String>,
    /// When the scenario stops.
    pub seconds: Option<f64>,
    /// Where it took over. Every command in the recording after this is its own.
    pub since: Position,
}

impl Stored for Save {
    const KIND: &'static str = "save";
    const FORMAT: u32 = 2;
    const PACKED: bool = true;

    fn migrate(content: &mut serde_json::Value, format: u32) -> Result<(), String> {
        match format {
            1 => super::format_1::migrate_save(content),
            _ => Err(format!("there has never been a format {format}")),
        }
    }
}

impl Run {
    /// How far back rewinding reaches: this many waves, and fewer if their starts hold more enemies
    /// than this between them.
    const CHECKPOINTS: usize = 30;
    const ENEMIES_IN_CHECKPOINTS: usize = 50_000;
    /// A rewind within this many ticks of the last goes a wave further back.
    const AGAIN: usize = 3 * TICK_RATE as usize;

    pub fn new(config: Arc<Config>, level: &Arc<Level>, seed: u64) -> Self {
        Self::recording(Match::new(config, level, seed), level, Setup::default())
    }

    /// With things standing on the field, as in a scenario.
    pub fn set_up(
        config: Arc<Config>,
        level: &Arc<Level>,
        seed: u64,
        setup: Setup,
    ) -> Result<Self, Findings> {
        Ok(Self::recording(
            Match::new(config, level, seed).set_up(&setup)?,
            level,
            setup,
        ))
    }

    fn recording(game: Match, level: &Level, setup: Setup) -> Self {
        let seed = game.seed();
        let files = game.config().freeze(level);
        let level = level.id.clone();
        let record = Replay {
            level,
            seed,
            files,
            setup,
            entries: vec![],
            checksums: vec![],
            hashes: vec![],
            last_hash: 0,
            earlier_rules: false,
        };
        Self::of(game, record, Vec::new())
    }

    fn of(game: Match, record: Replay, checkpoints: Vec<Checkpoint>) -> Self {
        let edits = record.edits().count();
        let noted_at = record.entries.iter().map(|entry| entry.0 as usize).sum();
        Self {
            game,
            files: record.files_after(edits),
            edits,
            noted_at,
            rewound_at: None,
            record,
            checkpoints,
        }
    }

    pub fn resume(save: Save) -> Result<Self, Problems> {
        let game = restore(
            thaw(&save.record.files_after(usize::MAX))?,
            &save.record.level,
            save.state,
        )?;
        Ok(Self::of(game, save.record, save.checkpoints))
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    /// For giving commands. They are recorded all the same.
    pub fn game_mut(&mut self) -> &mut Match {
        &mut self.game
    }

    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        self.game.apply(command)
    }

    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.game.drain_events()
    }

    pub fn step(&mut self) {
        self.catch_up();
        if self.game.is_over() {
            return self.game.step();
        }
        // Counted first, so that the replay of a tick that crashes holds that tick.
        let step = self.record.steps();
        self.record.checksums.push(0);
        self.game.step();
        self.record.checksums[step] = self.game.checksum();
        if self.record.steps().is_multiple_of(Replay::HASH_EVERY) {
            self.record.hashes.push(self.game.hash());
        }
    }

    /// Goes on under another config, or says why it cannot and changes nothing.
    pub fn reconfigure(&mut self, config: Arc<Config>) -> Result<(), String> {
        self.catch_up();
        let game = self.game.reconfigured(config)?;
        let files = game.config().freeze(game.level());
        let edit = edit_between(&self.files, &files);
        self.game = game;
        self.files = files;
        self.edits += 1;
        self.record.note(Entry::Edit(edit), &mut self.noted_at);
        Ok(())
    }

    /// Goes back to the moment before this wave started or, straight after a rewind, before the
    /// wave before. Says whether there was such a moment.
    pub fn rewind(&mut self) -> bool {
        self.catch_up();
        let again = self
            .rewound_at
            .is_some_and(|at| self.record.steps() - at < Self::AGAIN);
        let checkpoint = self
            .checkpoints
            .iter()
            .rev()
            .nth(usize::from(again))
            .or(self.checkpoints.first());
        checkpoint
            .map(|checkpoint| checkpoint.state.waves_started())
            .is_some_and(|waves| self.rewind_to(waves))
    }

    pub(super) fn rewind_to(&mut self, waves: u32) -> bool {
        self.catch_up();
        let Some(index) = self
            .checkpoints
            .iter()
            .position(|checkpoint| checkpoint.state.waves_started() == waves)
        else {
            return false;
        };
        let Some(game) = self.match_at(&self.checkpoints[index]) else {
            return false;
        };
        self.checkpoints.truncate(index + 1);
        self.game = game;
        self.rewound_at = Some(self.record.steps());
        self.record.note(Entry::Rewind(waves), &mut self.noted_at);
        true
    }

    /// A rewind takes back the play, and not the live edits since.
    fn match_at(&self, checkpoint: &Checkpoint) -> Option<Match> {
        let now = self.game.config().clone();
        let level = &self.record.level;
        let state = checkpoint.state.clone();
        if checkpoint.edits == self.edits {
            return restore(now, level, state).ok();
        }
        restore(
            thaw(&self.record.files_after(checkpoint.edits)).ok()?,
            level,
            state,
        )
        .ok()?
        .reconfigured(now)
        .ok()
    }

    pub fn save(&mut self) -> Save {
        Save {
            record: self.replay(),
            state: self.game.snapshot(),
            checkpoints: self.checkpoints.clone(),
            autoplay: None,
        }
    }

    /// How far the recording has come.
    pub fn position(&mut self) -> Position {
        self.catch_up();
        Position {
            steps: self.record.steps(),
            entries: self.record.entries.len(),
        }
    }

    pub fn replay(&mut self) -> Replay {
        self.catch_up();
        Replay {
            last_hash: self.game.hash(),
            ..self.record.clone()
        }
    }

    pub(super) fn record(&self) -> &Replay {
        &self.record
    }

    pub(super) fn files(&self) -> &Files {
        &self.files
    }

    /// Takes what the match has logged since the last time.
    fn catch_up(&mut self) {
        let steps = self.record.steps();
        let is_over = self.game.is_over();
        let is_aim = |entry: &Entry| matches!(entry, Entry::Command(Command::Shoot { .. }));
        for entry in self
            .game
            .drain_commands()
            .map(|(_, command)| Entry::Command(command))
        {
            match self.record.entries.last_mut() {
                // A fast screen aims several times a tick, and only the last aim counts.
                Some((_, last))
                    if self.noted_at == steps && !is_over && is_aim(last) && is_aim(&entry) =>
                {
                    *last = entry
                }
                _ => self.record.note(entry, &mut self.noted_at),
            }
        }
        for state in self.game.drain_wave_starts() {
            self.checkpoints
                .retain(|checkpoint| checkpoint.state.waves_started() < state.waves_started());
            self.checkpoints.push(Checkpoint {
                edits: self.edits,
                state,
            });
            let crowd = |checkpoints: &[Checkpoint]| {
                checkpoints
                    .iter()
                    .map(|checkpoint| checkpoint.state.crowd())
                    .sum::<usize>()
            };
            while self.checkpoints.len() > Self::CHECKPOINTS
                || (self.checkpoints.len() > 1
                    && crowd(&self.checkpoints) > Self::ENEMIES_IN_CHECKPOINTS)
            {
                self.checkpoints.remove(0);
            }
        }
    }
}

fn restore(config: Arc<Config>, level: &str, state: Snapshot) -> Result<Match, Problems> {
    let level = config.level(level)?.clone();
    Ok(Match::restore(config, &level, state)
        .map_err(|cause| Problem::new(format!("the save is damaged: {cause}")))?)
}
