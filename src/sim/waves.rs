//! Waves: when they start, what they send and when they are cleared.

use serde::{Deserialize, Serialize};

use super::{
    Event, Refusal, WaveStats,
    enemies::{self, Spawn},
    modifiers::{self, Grant},
    rules::Rules,
    seconds, ticks,
    world::World,
};
use crate::config::{Group, Map, Wave};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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

    /// Whether a wave, from 1, has run for so many ticks, or is cleared, or has been overtaken.
    pub(super) fn has_passed(&self, (wave, after): (u32, u32), tick: u32) -> bool {
        let latest = self
            .running
            .last()
            .filter(|running| running.number + 1 == wave);
        let has_run = latest.is_none_or(|running| tick.wrapping_sub(running.since) >= after);
        self.started > wave || (self.started == wave && has_run)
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
pub(super) fn start(bonus: u64, rules: &mut Rules, world: &mut World) {
    let number = world.waves.started;
    let sent = vec![0; groups(rules, number).len()];
    world.waves.running.push(Running {
        number,
        since: world.tick,
        sent,
        alive: 0,
    });
    world.waves.started += 1;
    world.waves.next_at = None;
    world.stats.waves.push(WaveStats::default());
    world.events.push(Event::WaveStarted {
        wave: number + 1,
        bonus,
    });
    for turret in &mut world.turrets.list {
        turret.used = 0;
    }
    let first_time = rules.level.def.waves.get(number as usize);
    if first_time.is_some_and(|wave| !wave.modifiers.is_empty()) {
        modifiers::grant(Grant::Wave(number), rules, world);
    }
}

pub(super) fn start_if_due(rules: &mut Rules, world: &mut World) {
    if world.waves.is_due(rules, world.tick) {
        start(0, rules, world);
    }
}

pub(super) fn send(rules: &Rules, world: &mut World) {
    for wave in 0..world.waves.running.len() {
        let Running { number, since, .. } = world.waves.running[wave];
        for (index, group) in groups(rules, number).iter().enumerate() {
            while world.has_room_for_an_enemy() {
                let sent = &mut world.waves.running[wave].sent[index];
                let due = f64::from(group.start) + f64::from(group.interval) * f64::from(*sent);
                if *sent >= group.count || ticks(due) > world.tick.wrapping_sub(since) {
                    break;
                }
                *sent += 1;
                send_one(group, number, rules, world);
            }
        }
    }
}

fn send_one(group: &Group, wave: u32, rules: &Rules, world: &mut World) {
    const SCATTER: f32 = 0.45;
    // A live edit can take a gate away from under a wave.
    let Some(gate) = rules.map.gates.get(&(group.gate as u8)) else {
        return;
    };
    let spawn = Spawn {
        kind: rules
            .config
            .enemy_kind(&group.enemy)
            .expect("a config knows every id that it mentions"),
        at: Map::centre(world.rng.pick(gate)),
        scatter: SCATTER,
        wave: Some(wave),
        leg: rules.level.first_leg(group),
        splits: 0,
        pays_bounty: true,
    };
    enemies::spawn(spawn, rules, world);
}

pub(super) fn clear(rules: &Rules, world: &mut World) {
    if world.score.lives == 0 {
        return;
    }
    let is_cleared = |running: &Running| running.alive == 0 && running.unsent(rules) == 0;
    while let Some(index) = world.waves.running.iter().position(is_cleared) {
        let running = world.waves.running.remove(index);
        let reward = rules
            .level
            .wave(running.number)
            .map_or(0, |wave| wave.reward);
        world.score.earn(reward);
        pay_income(running.since, rules, world);
        if let Some(wave) = world.stats.waves.get_mut(running.number as usize) {
            wave.cleared_with = Some((world.score.lives, world.score.credits));
        }
        world.events.push(Event::WaveCleared {
            wave: running.number + 1,
            reward,
        });
    }
    let waves = &mut world.waves;
    if waves.started > 0 && waves.running.is_empty() && waves.next_at.is_none() {
        let next = rules.level.wave(waves.started);
        waves.next_at = next.map(|next| world.tick + delay(next, rules).max(1));
    }
}

/// Only a turret that has stood since the wave began earns, so none can be built for the last
/// moment.
fn pay_income(since: u32, rules: &Rules, world: &mut World) {
    for turret in world
        .turrets
        .list
        .iter()
        .filter(|turret| turret.built_at <= since)
    {
        let credits = rules.modifiers.of(turret).def.income;
        if credits > 0 {
            world.score.earn(credits);
            world.stats.of(turret.source()).earned += u64::from(credits);
            world.events.push(Event::Income {
                cell: turret.cell,
                kind: turret.kind,
                credits,
            });
        }
    }
}
