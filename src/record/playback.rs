//! Playing a replay again, and finding where it departs from its record.

use super::{
    Entry, Replay, Run,
    replay::{edited, thaw},
};
use crate::{
    config::{Problems, Sources},
    sim::{Command, Event},
};

pub struct Playback {
    replay: Replay,
    run: Run,
    steps: usize,
    /// The next entry, and the step of the one before it.
    next: usize,
    entry_at: usize,
    departure: Option<u32>,
    /// The commands that led to the present, with their ticks: a rewind takes some back.
    timeline: Vec<(u32, Command)>,
    /// How long the timeline was before each wave started.
    before_wave: Vec<usize>,
    waves: usize,
}

impl Playback {
    pub fn new(mut replay: Replay) -> Result<Self, Problems> {
        let config = thaw(&replay.files)?;
        let level = config.level(&replay.level)?.clone();
        let run = Run::set_up(
            config,
            &level,
            replay.seed,
            std::mem::take(&mut replay.setup),
        );
        let run = run.map_err(|findings| Sources::default().place(findings))?;
        let mut playback = Self {
            replay,
            run,
            steps: 0,
            next: 0,
            entry_at: 0,
            departure: None,
            timeline: vec![],
            before_wave: vec![],
            waves: 0,
        };
        playback.finish_if_played();
        Ok(playback)
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.run.drain_events()
    }

    /// The steps played, and the steps in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.steps, self.replay.steps())
    }

    pub fn is_finished(&self) -> bool {
        self.steps >= self.replay.steps()
    }

    /// The first tick so far, from 0, whose result is not the recorded one. Play goes on past it.
    pub fn departure(&self) -> Option<u32> {
        self.departure.filter(|_| self.can_be_verified())
    }

    /// False for a recording from a release with other rules, whose ticks cannot be compared.
    pub fn can_be_verified(&self) -> bool {
        !self.replay.earlier_rules
    }

    /// The commands that led to the present, each with its tick, without those that a rewind took
    /// back.
    pub fn timeline(&self) -> &[(u32, Command)] {
        &self.timeline
    }

    /// The match as it stands, to play on from here.
    pub fn take_over(self) -> Run {
        self.run
    }

    pub fn step(&mut self) {
        self.step_with(|_| {});
    }

    /// Plays a step in which `give` may add commands to the recorded ones.
    pub fn step_with(&mut self, give: impl FnOnce(&mut Run)) {
        if self.is_finished() {
            return;
        }
        self.play_entries();
        give(&mut self.run);
        let tick = self.run.game().tick();
        self.run.step();
        self.note_waves();
        let theirs = &self.replay;
        let ours = self.run.record();
        let hash = self.steps / Replay::HASH_EVERY;
        let hashes_differ = ours
            .hashes
            .get(hash)
            .is_some_and(|ours| theirs.hashes.get(hash) != Some(ours));
        if ours.checksums.get(self.steps) != theirs.checksums.get(self.steps) || hashes_differ {
            self.departure.get_or_insert(tick);
        }
        self.steps += 1;
        self.finish_if_played();
    }

    fn finish_if_played(&mut self) {
        if self.is_finished() {
            self.play_entries();
            if self.run.game().hash() != self.replay.last_hash {
                self.departure
                    .get_or_insert(self.run.game().tick().saturating_sub(1));
            }
        }
    }

    fn play_entries(&mut self) {
        while let Some((wait, entry)) = self.replay.entries.get(self.next)
            && self.entry_at + *wait as usize == self.steps
        {
            self.next += 1;
            self.entry_at = self.steps;
            if !self.play(entry.clone()) {
                self.departure.get_or_insert(self.run.game().tick());
            }
        }
    }

    /// Whether it could be done. A command that is refused now shows in the state.
    fn play(&mut self, entry: Entry) -> bool {
        match entry {
            Entry::Command(command) => {
                let given = (self.run.game().tick(), command.clone());
                self.run.apply(command).ok();
                self.note_waves();
                self.timeline.push(given);
                true
            }
            Entry::Edit(edit) => thaw(&edited(self.run.files().clone(), &edit))
                .is_ok_and(|config| self.run.reconfigure(config).is_ok()),
            Entry::Rewind(waves) => {
                let rewound = self.run.rewind_to(waves);
                if rewound {
                    self.timeline.truncate(self.before_wave[waves as usize]);
                    self.waves = waves as usize;
                }
                rewound
            }
        }
    }

    fn note_waves(&mut self) {
        let started = self.run.game().waves().started as usize;
        if started > self.waves {
            self.before_wave.truncate(self.waves);
            self.before_wave.resize(started, self.timeline.len());
            self.waves = started;
        }
    }
}
