//! Waves: when they start, what they send and when they are cleared.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Event, Refusal, Score, Stats, WaveStats,
    enemies::{Birth, Spawner},
    event::Events,
    rules::{Clock, Rules},
    seconds, ticks,
};
use crate::config::{Group, Map, Wave};

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Waves {
    /// How many have started.
    pub started: u32,
    /// The tick on which the next starts by itself, once every wave so far is cleared.
    pub next_at: Option<u32>,
    running: Vec<Running>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Running {
    /// From 0.
    number: u32,
    since: u32,
    /// By group.
    sent: Vec<u32>,
    /// Counted again from the enemies when a match is restored.
    #[serde(skip)]
    alive: u32,
}

impl Waves {
    /// Without a limit, an endless level would pay the early bonus without end.
    const MOST_AT_ONCE: usize = 20;

    /// How many have started and are not yet cleared.
    pub fn under_way(&self) -> u32 {
        self.running.len() as u32
    }

    pub fn cleared(&self) -> u32 {
        self.started.saturating_sub(self.under_way())
    }

    /// Whether the next starts by itself on this tick.
    pub(super) fn is_due(&self, rules: &Rules, tick: u32) -> bool {
        self.next_at.is_some_and(|at| tick >= at) && rules.level.wave(self.started).is_some()
    }

    pub(super) fn is_sound(&self) -> bool {
        self.running.len() <= Self::MOST_AT_ONCE
            && self.running.is_sorted_by(|a, b| a.number < b.number)
    }

    fn running_mut(&mut self, wave: Option<u32>) -> Option<&mut Running> {
        self.running
            .iter_mut()
            .find(|running| Some(running.number) == wave)
    }

    pub(super) fn count_in(&mut self, wave: Option<u32>) {
        self.running_mut(wave)
            .into_iter()
            .for_each(|running| running.alive += 1);
    }

    pub(super) fn count_out(&mut self, wave: Option<u32>) {
        self.running_mut(wave)
            .into_iter()
            .for_each(|running| running.alive -= 1);
    }

    /// Counts the living afresh, and fits the running waves to a level that may have changed.
    pub(super) fn recount(&mut self, rules: &Rules, living: impl Iterator<Item = Option<u32>>) {
        for running in &mut self.running {
            running.alive = 0;
            running.sent.resize(groups(rules, running.number).len(), 0);
        }
        living.for_each(|wave| self.count_in(wave));
    }

    /// The enemies that running waves have yet to send.
    pub(super) fn unsent(&self, rules: &Rules) -> u64 {
        self.running
            .iter()
            .map(|running| running.unsent(rules))
            .sum()
    }

    /// What calling the next wave now would pay, if it can be called.
    pub(super) fn early_bonus(&self, rules: &Rules, tick: u32) -> Result<u64, Refusal> {
        let wave = rules.level.wave(self.started).ok_or(Refusal::NoMoreWaves)?;
        if self.running.len() >= Self::MOST_AT_ONCE {
            return Err(Refusal::TooManyWaves);
        }
        let skipped = if self.started == 0 {
            0
        } else {
            self.next_at
                .map_or(delay(wave, rules), |at| at.saturating_sub(tick))
        };
        Ok((seconds(skipped) * f64::from(rules.game().economy.early_bonus)).round() as u64)
    }
}

impl Running {
    fn unsent(&self, rules: &Rules) -> u64 {
        groups(rules, self.number)
            .iter()
            .zip(&self.sent)
            .map(|(group, &sent)| u64::from(group.count.saturating_sub(sent)))
            .sum()
    }
}

fn groups(rules: &Rules, wave: u32) -> &[Group] {
    rules.level.wave(wave).map_or(&[], |wave| &wave.groups)
}

fn delay(wave: &Wave, rules: &Rules) -> u32 {
    ticks(wave.delay.unwrap_or(rules.game().economy.wave_delay).into())
}

/// Starts the next wave.
pub(super) fn start(spawner: &mut Spawner, bonus: u64) {
    let number = spawner.waves.started;
    let sent = vec![0; groups(&spawner.rules, number).len()];
    spawner.waves.running.push(Running {
        number,
        since: spawner.clock.0,
        sent,
        alive: 0,
    });
    spawner.waves.started = number + 1;
    spawner.waves.next_at = None;
    spawner.stats.waves.push(WaveStats::default());
    spawner.events.push(Event::WaveStarted {
        wave: number + 1,
        bonus,
    });
}

pub(super) fn send(mut spawner: Spawner) {
    const SCATTER: f32 = 0.45;
    if spawner.waves.is_due(&spawner.rules, spawner.clock.0) {
        start(&mut spawner, 0);
    }
    for wave in 0..spawner.waves.running.len() {
        for place in 0..spawner.waves.running[wave].sent.len() {
            while spawner.has_room() {
                let Spawner {
                    rules,
                    clock,
                    waves,
                    chance,
                    ..
                } = &mut spawner;
                let running = &mut waves.running[wave];
                let group = &groups(rules, running.number)[place];
                let sent = &mut running.sent[place];
                let due = f64::from(group.start) + f64::from(group.interval) * f64::from(*sent);
                if *sent >= group.count || ticks(due) > clock.0.wrapping_sub(running.since) {
                    break;
                }
                *sent += 1;
                let birth = Birth {
                    kind: rules
                        .config
                        .enemy_kind(&group.enemy)
                        .expect("a config knows every id that it mentions"),
                    at: Map::centre(chance.pick(&rules.map().gates[&(group.gate as u8)])),
                    scatter: SCATTER,
                    wave: Some(running.number),
                    toughness: rules.level.toughness(running.number)
                        * rules.game().difficulty().health,
                    pays_bounty: true,
                };
                spawner.spawn(birth);
            }
        }
    }
}

pub(super) fn clear(
    rules: Res<Rules>,
    clock: Res<Clock>,
    mut waves: ResMut<Waves>,
    mut score: ResMut<Score>,
    mut stats: ResMut<Stats>,
    mut events: ResMut<Events>,
) {
    if score.lives == 0 {
        return;
    }
    for running in waves.running.extract_if(.., |running| {
        running.alive == 0 && running.unsent(&rules) == 0
    }) {
        let reward = rules
            .level
            .wave(running.number)
            .map_or(0, |wave| wave.reward);
        score.earn(reward);
        if let Some(wave) = stats.waves.get_mut(running.number as usize) {
            wave.cleared_with = Some((score.lives, score.credits));
        }
        events.push(Event::WaveCleared {
            wave: running.number + 1,
            reward,
        });
    }
    if waves.started > 0 && waves.running.is_empty() && waves.next_at.is_none() {
        waves.next_at = rules
            .level
            .wave(waves.started)
            .map(|next| clock.0 + delay(next, &rules).max(1));
    }
}
