//! Changing the config of a running match.

use std::sync::Arc;

use super::{Match, Score, Snapshot, Source, Stats, rules::Rules, terrain};
use crate::config::{Config, EnemyKind, StatusKind, TurretKind};

impl Match {
    /// This match under another config, or why it cannot go on under that one.
    ///
    /// What the config no longer has room for makes way. A turret whose kind or ground is gone is
    /// refunded. An enemy or a status whose kind is gone vanishes, as does a shot inside a new
    /// wall. Whatever else that wall would shut in steps to the nearest place that it can leave.
    pub fn reconfigured(&self, config: Arc<Config>) -> Result<Self, String> {
        let level = config.levels.get(&self.level().id);
        let level = level
            .ok_or("the level being played is no longer in the config")?
            .clone();
        let mut state = self.snapshot();
        state.map_changes = state.map_changes.min(level.def.changes.len() as u32);
        let rules =
            Rules::new(config, &level, self.seed()).later(state.map_changes, &state.granted);
        Renumbering {
            old: &self.rules,
            new: &rules,
        }
        .carry_over(&mut state);

        let mut game = Self::assemble(state, rules);
        let Self { rules, world, .. } = &mut game;
        let is_turret = |cell| !world.routes.ground().is_open(cell) && rules.map.is_walkable(cell);
        if rules
            .level
            .first_stranded(&rules.map, world.map_changes as usize, is_turret)
            .is_some()
        {
            return Err("on the new map, the turrets that stand would seal off the core".into());
        }
        if rules.map != self.rules.map {
            terrain::clear_walls(rules, world);
        }
        terrain::make_way(rules, world);
        world.sling.charges = world.sling.charges.min(rules.modifiers.sling.charges);
        Ok(game)
    }
}

/// The state holds kinds as indices, which another config may number otherwise.
struct Renumbering<'a> {
    old: &'a Rules,
    new: &'a Rules,
}

impl Renumbering<'_> {
    fn turret(&self, kind: TurretKind) -> Option<TurretKind> {
        self.new
            .config
            .turret_kind(&self.old.config.turret(kind).id)
    }

    fn enemy(&self, kind: EnemyKind) -> Option<EnemyKind> {
        self.new.config.enemy_kind(&self.old.config.enemy(kind).id)
    }

    /// This and the next two say whether it still exists.
    fn tier(&self, kind: &mut TurretKind, tier: &mut u8) -> bool {
        let Some(now) = self.turret(*kind) else {
            return false;
        };
        *kind = now;
        *tier = (*tier).min(self.new.config.turret(now).tiers.len() as u8 - 1);
        true
    }

    fn source(&self, source: &mut Source) -> bool {
        match source {
            Source::Turret { kind, tier, .. } => self.tier(kind, tier),
            Source::Hero | Source::Sling => true,
        }
    }

    fn status(&self, status: &mut StatusKind) -> bool {
        let now = self
            .new
            .config
            .status_kind(&self.old.config.status(*status).id);
        now.inspect(|&now| *status = now).is_some()
    }

    /// The leg that leads to the same waypoint, if there still is one.
    fn leg(&self, leg: u8) -> Option<u8> {
        let legs = &self.new.level.legs;
        if *legs == self.old.level.legs {
            return Some(leg);
        }
        let goal = self.old.level.legs[usize::from(leg)].goal;
        Some(legs.iter().position(|leg| leg.goal == goal)? as u8)
    }

    fn carry_over(&self, state: &mut Snapshot) {
        self.shift_score(&mut state.score);
        state.turrets.list.retain_mut(|turret| {
            let stays = self.tier(&mut turret.kind, &mut turret.tier)
                && self
                    .new
                    .map
                    .takes(turret.cell, self.new.config.turret(turret.kind).base());
            state.score.earn(if stays { 0 } else { turret.paid });
            stays
        });
        state.pool.retain(|shot| {
            let mut doses = shot.payload.doses().to_vec();
            doses.retain_mut(|dose| self.status(&mut dose.status));
            shot.payload.set_doses(doses);
            self.source(&mut shot.payload.source)
        });
        state.enemies.list.retain_mut(|enemy| {
            enemy.leg = enemy.leg.and_then(|leg| self.leg(leg));
            if let Some(condition) = &mut enemy.condition {
                condition
                    .statuses
                    .retain_mut(|on| self.status(&mut on.status) && self.source(&mut on.source));
                condition
                    .statuses
                    .sort_by_key(|application| application.status);
                if !self.source(&mut condition.knocked_by) {
                    condition.knocked_by = Source::Hero;
                }
            }
            self.enemy(enemy.kind)
                .inspect(|&kind| enemy.kind = kind)
                .is_some()
        });
        state.stats = self.stats(std::mem::take(&mut state.stats));
    }

    /// Moves lives and credits by as much as the level's own have moved.
    fn shift_score(&self, score: &mut Score) {
        let before = Score::at_start(self.old);
        let after = Score::at_start(self.new);
        score.credits = score
            .credits
            .saturating_add(after.credits)
            .saturating_sub(before.credits);
        let lives = score
            .lives
            .saturating_add(after.lives)
            .saturating_sub(before.lives);
        score.lives = lives.max(score.lives.min(1));
    }

    fn stats(&self, mut old: Stats) -> Stats {
        let fresh = Stats::new(&self.new.config);
        let enemies = || {
            let kinds = self.old.config.enemy_kinds();
            kinds.filter_map(|kind| Some((usize::from(kind.0), usize::from(self.enemy(kind)?.0))))
        };
        for gun in old.guns_mut() {
            let before = std::mem::replace(&mut gun.damage_to, fresh.hero.damage_to.clone());
            enemies().for_each(|(was, now)| gun.damage_to[now] = before[was]);
        }
        let mut stats = Stats {
            turrets: fresh.turrets,
            enemies: fresh.enemies,
            ..old.clone()
        };
        enemies().for_each(|(was, now)| stats.enemies[now] = old.enemies[was].clone());
        for (kind, gun) in self.old.config.turret_kinds().zip(old.turrets) {
            if let Some(now) = self.turret(kind) {
                stats.turrets[usize::from(now.0)] = gun;
            }
        }
        stats
    }
}
