//! Enemies, with the match's modifiers and their own statuses applied.

use super::Adjustment;
use crate::{
    config::{Config, EnemyDef, Form, ModifierDef, Stat, StatusKind, TagKey},
    sim::{Enemy, rules::Rules},
};

/// One phase of one kind of enemy.
pub(in crate::sim) struct EnemyProfile {
    /// The words by which a modifier's `only` can pick it.
    names: Vec<TagKey>,
    /// Those of the match's modifiers that pick it and can change it while it lives.
    modifiers: Vec<ModifierDef>,
    pub(super) health_factor: f32,
    /// With no status on it.
    pub speed: f32,
    pub immune: Vec<StatusKind>,
    /// Whether a hit that does damage could do none to it.
    pub can_be_invulnerable: bool,
}

impl EnemyProfile {
    /// By kind and phase.
    pub(super) fn all(modifiers: &[ModifierDef], config: &Config) -> Vec<Vec<Self>> {
        let of_statuses = config.statuses.iter().flat_map(|status| &status.modifiers);
        let protects = modifiers.iter().chain(of_statuses).any(|modifier| {
            let lessens = modifier.multiply < 1.0 || modifier.add < 0.0;
            modifier.stat == Some(Stat::DamageTaken) && lessens
        });
        let is_unsure = protects || config.game.combat.armor_floor == 0.0;
        let of_kind = |def: &EnemyDef| {
            let forms = def.forms.iter();
            forms
                .map(|form| Self::new(def, form, is_unsure, modifiers, config))
                .collect()
        };
        config.enemies.iter().map(of_kind).collect()
    }

    fn new(
        def: &EnemyDef,
        form: &Form,
        is_unsure: bool,
        modifiers: &[ModifierDef],
        config: &Config,
    ) -> Self {
        let names = def.names(form);
        let selected = || modifiers.iter().filter(|modifier| modifier.selects(&names));
        let health = f64::from(def.health);
        let speed = f64::from(form.speed);
        // A fixed target stays fixed, and nothing that moves is stopped for good.
        let fastest = if speed > 0.0 {
            Enemy::TOP_SPEED.into()
        } else {
            0.0
        };
        let slowest = speed * f64::from(Enemy::LEAST_PACE);
        Self {
            modifiers: selected()
                .filter(|modifier| modifier.stat.is_some_and(Stat::is_of_enemy))
                .cloned()
                .collect(),
            health_factor: (Adjustment::total(selected(), Stat::Health).apply(
                health,
                health * 1e-4,
                health * 1e6,
            ) / health) as f32,
            speed: Adjustment::total(selected(), Stat::Speed).apply(speed, slowest, fastest) as f32,
            immune: form
                .immune
                .iter()
                .filter_map(|id| config.status_kind(id))
                .collect(),
            can_be_invulnerable: is_unsure || form.resistances.values().any(|&share| share >= 1.0),
            names,
        }
    }

    /// Whether a status would do anything at all to it.
    pub fn feels(&self, status: StatusKind, form: &Form, config: &Config) -> bool {
        let def = config.status(status);
        let has_effect = |modifier: &ModifierDef| {
            let slows = modifier.multiply < 1.0 || modifier.add < 0.0;
            let is_shrugged_off = self.speed == 0.0 || (slows && form.slow_resistance == 1.0);
            modifier.selects(&self.names)
                && !(modifier.stat == Some(Stat::Speed) && is_shrugged_off)
        };
        // A status with neither damage nor modifiers is a mark, for others to react with or to
        // skip.
        let is_mark = def.damage == 0.0 && def.modifiers.is_empty();
        let hurts = def.damage > 0.0 && form.susceptibility(def.damage_type.key()) > 0.0;
        !self.immune.contains(&status)
            && (is_mark
                || hurts
                || !def.reactions.is_empty()
                || def.modifiers.iter().any(has_effect))
    }
}

impl Enemy {
    /// What the match's modifiers and its statuses do to one of its numbers.
    #[inline]
    pub(in crate::sim) fn adjustment(
        &self,
        stat: Stat,
        damage_type: Option<TagKey>,
        rules: &Rules,
    ) -> Adjustment {
        self.adjustment_after(0, stat, damage_type, rules)
    }

    /// The same, counting only the statuses that outlast a tick.
    #[inline]
    pub(in crate::sim) fn adjustment_after(
        &self,
        tick: u32,
        stat: Stat,
        damage_type: Option<TagKey>,
        rules: &Rules,
    ) -> Adjustment {
        let profile = rules.modifiers.enemy(self);
        let applies = |modifier: &&ModifierDef| {
            let is_of_type = modifier
                .damage_type
                .as_ref()
                .is_none_or(|only| Some(only.key()) == damage_type);
            modifier.stat == Some(stat) && is_of_type
        };
        let mut total = Adjustment::total(profile.modifiers.iter().filter(applies), stat);
        for application in self.statuses_after(tick, &rules.config) {
            let modifiers = rules.config.status(application.status).modifiers.iter();
            for modifier in modifiers
                .filter(applies)
                .filter(|modifier| modifier.selects(&profile.names))
            {
                total = total.and(modifier, application.strength);
            }
        }
        total
    }
}
