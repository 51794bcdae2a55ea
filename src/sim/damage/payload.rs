//! The numbers that a shot carries, from the muzzle to whatever it hits.

use std::sync::Arc;

use bevy::math::Vec3;
use serde::{Deserialize, Serialize};

use super::Blow;
use crate::{
    config::{Config, HitDef, StatusKind, StatusUse, TagKey, Weapon},
    defaults::is_default,
    sim::{Enemy, Source, rules::Rules, ticks},
};

/// A shot keeps these whatever becomes of its turret, and a portal can change them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Payload {
    pub source: Source,
    pub damage: f32,
    pub damage_type: TagKey,
    pub armor_piercing: f32,
    pub shield_damage: f32,
    pub air_damage: f32,
    pub knockback: f32,
    pub splash: f32,
    /// How many of each it has left.
    pub pierce: u32,
    pub chain: u32,
    pub bounces: u32,
    pub through_portal: bool,
    /// Shared, so that a shot allocates nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::sim) doses: Option<Arc<[Dose]>>,
}

/// A status that is about to be applied.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Dose {
    pub status: StatusKind,
    pub strength: f32,
    pub ticks: u32,
}

impl Dose {
    fn new(status: &str, strength: f32, seconds: f32, config: &Config) -> Option<Self> {
        Some(Self {
            status: config.status_kind(status)?,
            strength,
            ticks: ticks(seconds.into()),
        })
    }

    pub fn of(entry: &StatusUse, config: &Config) -> Option<Self> {
        Self::new(&entry.status, entry.strength, entry.seconds, config)
    }

    pub fn lasting_a_tick(self) -> Self {
        Self {
            ticks: self.ticks.max(1),
            ..self
        }
    }

    pub fn is_empty(&self) -> bool {
        self.ticks == 0 || self.strength <= 0.0
    }
}

impl Payload {
    pub fn of_weapon(source: Source, weapon: Weapon, config: &Config) -> Self {
        let payload = Self::of_hit(source, weapon.hit(), config);
        match weapon {
            Weapon::Projectile(def) => Self {
                splash: def.splash,
                pierce: def.pierce,
                chain: def.chain,
                bounces: def.bounces,
                ..payload
            },
            Weapon::Beam(def) => Self {
                pierce: def.pierce,
                chain: def.chain,
                ..payload
            },
            Weapon::Trap(def) => Self {
                splash: def.splash,
                ..payload
            },
            Weapon::Pulse(_) => payload,
        }
    }

    pub(in crate::sim) fn of_hit(source: Source, hit: &HitDef, config: &Config) -> Self {
        let combat = &config.game.combat;
        let slow = hit
            .slow
            .and_then(|slow| Dose::new(&combat.slow_status, slow.amount, slow.seconds, config));
        let burn = hit
            .burn
            .and_then(|burn| Dose::new(&combat.burn_status, burn.damage, burn.seconds, config));
        let listed = hit
            .statuses
            .iter()
            .filter_map(|entry| Dose::of(entry, config));
        let mut payload = Self {
            source,
            damage: hit.damage,
            damage_type: hit.damage_type.key(),
            armor_piercing: hit.armor_piercing,
            shield_damage: hit.shield_damage,
            air_damage: hit.air_damage,
            knockback: hit.knockback,
            ..Self::default()
        };
        payload.set_doses(slow.into_iter().chain(burn).chain(listed).collect());
        payload
    }

    pub(in crate::sim) fn doses(&self) -> &[Dose] {
        self.doses.as_deref().unwrap_or_default()
    }

    pub(in crate::sim) fn set_doses(&mut self, mut doses: Vec<Dose>) {
        doses.retain(|dose| !dose.is_empty());
        self.doses = (!doses.is_empty()).then(|| doses.into());
    }

    /// The statuses that it gives.
    pub fn statuses(&self) -> impl Iterator<Item = StatusKind> {
        self.doses().iter().map(|dose| dose.status)
    }

    /// What its damage is multiplied by against an enemy, for flying and for its tags.
    #[inline]
    pub(super) fn factor_against(&self, enemy: &Enemy, rules: &Rules) -> f32 {
        let flying = if enemy.flies() { self.air_damage } else { 1.0 };
        if !enemy.has_tags {
            return flying;
        }
        let tags = &enemy.form(&rules.config).tags;
        let weapon = self.source.weapon(&rules.config);
        flying * weapon.map_or(1.0, |weapon| weapon.hit().factor_against(tags))
    }

    /// False if it passes through an enemy as if that were not there.
    #[inline]
    pub(in crate::sim) fn touches(&self, enemy: &Enemy, rules: &Rules) -> bool {
        !enemy.is_burrowed && self.factor_against(enemy, rules) > 0.0
    }

    /// Whether a hit from a direction would do anything to an enemy.
    #[inline]
    pub(in crate::sim) fn affects(
        &self,
        enemy: &Enemy,
        direction: impl FnOnce() -> Vec3,
        rules: &Rules,
    ) -> bool {
        if !self.touches(enemy, rules) {
            return false;
        }
        let surely_hurts = self.damage > 0.0 && !enemy.can_be_invulnerable;
        surely_hurts || self.affects_resistant(enemy, direction(), rules)
    }

    #[cold]
    fn affects_resistant(&self, enemy: &Enemy, direction: Vec3, rules: &Rules) -> bool {
        // A gun that does nothing to anything is a designer's test rig, and fires all the same.
        let is_inert = self.damage == 0.0 && self.knockback == 0.0 && self.doses.is_none();
        let wound = Blow::of_hit(self, direction, enemy, rules).wound(enemy.shield, rules);
        let form = enemy.form(&rules.config);
        let profile = rules.modifiers.enemy(enemy);
        is_inert
            || wound.shield + wound.health > 0.0
            || (self.knockback > 0.0 && enemy.knock_left(rules) > 0.0)
            || self
                .statuses()
                .any(|status| profile.feels(status, form, &rules.config))
    }
}
