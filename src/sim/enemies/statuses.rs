//! The statuses on an enemy. Each application keeps its own strength and its own time.

use serde::{Deserialize, Serialize};

use super::Enemy;
use crate::{
    config::{Config, Stat, StatusKind},
    sim::{Source, damage::Dose, rules::Rules, ticks, world::World},
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Application {
    pub status: StatusKind,
    pub strength: f32,
    /// The tick in which it ends.
    pub until: u32,
    /// Who earns its damage.
    pub source: Source,
}

impl Enemy {
    /// Every application that has time left, those that wait behind stronger ones included.
    #[inline]
    pub fn applications(&self) -> &[Application] {
        self.condition
            .as_ref()
            .map_or(&[], |condition| &condition.statuses)
    }

    pub fn has_status(&self, status: StatusKind) -> bool {
        self.applications()
            .iter()
            .any(|application| application.status == status)
    }

    /// The applications that count now.
    pub fn statuses(&self, config: &Config) -> impl Iterator<Item = &Application> {
        self.statuses_after(0, config)
    }

    /// The applications that will count after a tick, if no more come: of each status, the
    /// strongest that are still running.
    #[inline]
    pub(in crate::sim) fn statuses_after(
        &self,
        tick: u32,
        config: &Config,
    ) -> impl Iterator<Item = &Application> {
        let by_status = self.applications().chunk_by(|a, b| a.status == b.status);
        by_status.flat_map(move |same| {
            let running = same
                .iter()
                .filter(move |application| application.until > tick);
            running.take(config.status(same[0].status).stacks as usize)
        })
    }

    pub(in crate::sim) fn apply_status(
        &mut self,
        dose: Dose,
        source: Source,
        tick: u32,
        rules: &Rules,
    ) {
        let new = Application {
            status: dose.status,
            strength: dose.strength,
            until: tick.saturating_add(dose.ticks),
            source,
        };
        let list = &mut self.condition().statuses;
        let index = list.partition_point(|old| {
            let outranks = (old.strength, old.until) >= (new.strength, new.until);
            old.status < new.status || (old.status == new.status && outranks)
        });
        list.insert(index, new);

        // One that enough stronger ones will outlast can never count, so the list stays short.
        let stacks = rules.config.status(new.status).stacks as usize;
        let mut index = index;
        while let Some(&weaker) = list.get(index).filter(|weaker| weaker.status == new.status) {
            let outlasts = |stronger: &&Application| {
                stronger.status == weaker.status && stronger.until >= weaker.until
            };
            if list[..index].iter().filter(outlasts).count() >= stacks {
                list.remove(index);
            } else {
                index += 1;
            }
        }
        self.update_pace(rules);
    }

    pub(in crate::sim) fn remove_statuses(
        &mut self,
        goes: impl Fn(StatusKind) -> bool,
        rules: &Rules,
    ) {
        if let Some(condition) = &mut self.condition {
            condition
                .statuses
                .retain(|application| !goes(application.status));
        }
        self.update_pace(rules);
    }

    pub(super) fn update_pace(&mut self, rules: &Rules) {
        let haste = self
            .condition
            .as_ref()
            .map_or(1.0, |condition| condition.haste);
        self.pace = (self.pace_of_statuses(0, rules) * haste).min(Self::TOP_SPEED / self.speed);
    }

    /// What the statuses that outlast a tick multiply its speed by.
    pub(super) fn pace_of_statuses(&self, tick: u32, rules: &Rules) -> f32 {
        if self.applications().is_empty() || self.speed == 0.0 {
            return 1.0;
        }
        let form = self.form(&rules.config);
        let speed_with = |statuses_after| {
            let adjustment = self.adjustment_after(statuses_after, Stat::Speed, None, rules);
            adjustment.apply(form.speed.into(), 0.0, Self::TOP_SPEED.into())
        };
        let unaffected = speed_with(u32::MAX);
        let pace = if unaffected > 0.0 {
            (speed_with(tick) / unaffected) as f32
        } else {
            1.0
        };
        let shrugged_off = (1.0 - pace).max(0.0) * form.slow_resistance;
        let least = if self.can_be_frozen(rules) {
            0.0
        } else {
            Self::LEAST_PACE
        };
        (pace + shrugged_off).max(least)
    }

    fn can_be_frozen(&self, rules: &Rules) -> bool {
        let held = self
            .condition
            .as_ref()
            .map_or(0, |condition| condition.held);
        held < ticks(rules.game().combat.freeze_limit.into())
    }
}

/// Queues each status's damage, and ends those whose time is up.
pub(in crate::sim) fn run_statuses(rules: &Rules, world: &mut World) {
    if !world.enemies.any_condition {
        return;
    }
    for (index, enemy) in world.enemies.list.iter_mut().enumerate() {
        if enemy.applications().is_empty() {
            continue;
        }
        for application in enemy.statuses(&rules.config) {
            if rules.config.status(application.status).damage > 0.0 {
                world.damage.burn(index, *application);
            }
        }
        // A hair under the least pace, so that a slow of 90% is not counted as a freeze.
        let is_frozen = enemy.pace < Enemy::LEAST_PACE - 1e-4 && enemy.can_be_frozen(rules);
        let condition = enemy.condition();
        let before = condition.statuses.len();
        condition
            .statuses
            .retain(|application| application.until > world.tick);
        condition.held += u32::from(is_frozen);
        if is_frozen || condition.statuses.len() < before {
            enemy.update_pace(rules);
        }
    }
}
