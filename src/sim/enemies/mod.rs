//! Enemies: one list, oldest first.

mod abilities;
mod forecast;
mod knockback;
mod movement;
mod spawning;
mod statuses;
mod steering;

pub(super) use abilities::{use_abilities, use_dying_abilities};
use bevy::math::{Vec2, Vec3, Vec3Swizzles};
pub(super) use movement::walk;
use serde::{Deserialize, Serialize};
pub(super) use spawning::{Spawn, remove_dead, set_down, spawn};
pub use statuses::Application;
pub(super) use statuses::run_statuses;
pub(super) use steering::steer;

use super::{Body, Routes, Source, lift, routes::Course, rules::Rules, world::World};
use crate::{
    abilities::AbilityKind,
    config::{Config, EnemyKind, Form, Map, WALL_HEIGHT},
    defaults::{hundredths, is_default},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mobility {
    #[default]
    Ground,
    /// Over all but walls.
    LowAir,
    /// Over everything.
    HighAir,
}

impl Mobility {
    pub fn of(form: &Form) -> Self {
        match form.flies() {
            false => Self::Ground,
            true if form.altitude - form.radius < WALL_HEIGHT => Self::LowAir,
            true => Self::HighAir,
        }
    }
}

/// Skipped fields come from the rules, through [`Enemy::conform`]. Fields at their usual values are
/// left out of a save, so that the largest crowd fits in one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Enemy {
    /// The centre of its body.
    pub position: Vec3,
    #[serde(skip)]
    pub radius: f32,
    /// Where it was a tick ago, as `(x, z)`; the same as now after a teleport.
    pub previous: Vec2,
    /// The way that it is going, as a share of its speed.
    pub heading: Vec2,
    /// Its speed with no status on it.
    #[serde(skip)]
    pub speed: f32,
    /// What its statuses and abilities multiply that by.
    #[serde(skip, default = "hundredths::<100>")]
    pub pace: f32,
    /// What is left of a knockback, in metres.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) knock: Vec2,
    /// Ids rise with age and are never used twice.
    pub id: u32,
    pub kind: EnemyKind,
    #[serde(skip)]
    pub mobility: Mobility,
    /// An index into the level's legs, until it has passed its last waypoint.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) leg: Option<u8>,
    /// Metres to the core.
    pub remaining: f32,
    /// Metres by which the crowd has held it behind the slowest pace allowed.
    lag: f32,
    pub health: f64,
    pub max_health: f64,
    pub shield: f64,
    /// The tick of the last hit on it.
    pub hit_at: Option<u32>,
    pub hunting: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_burrowed: bool,
    /// It has stealth, and is in no detector's range.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_cloaked: bool,
    #[serde(skip)]
    is_untargetable: bool,
    #[serde(skip)]
    pub(super) has_tags: bool,
    #[serde(skip)]
    pub(super) can_be_invulnerable: bool,
    /// How many of its phases have begun.
    pub phase: u8,
    /// How many splits lie between it and the enemy that came from the gate.
    #[serde(default, skip_serializing_if = "is_default")]
    splits: u8,
    pub(super) pays_bounty: bool,
    /// From 0. An enemy that was set down belongs to none.
    pub wave: Option<u32>,
    /// What its wave and the modifiers multiply its health by.
    pub(super) toughness: f32,
    pub(super) born: u32,
    /// Only an enemy that has had an ability, a status or a knock has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) condition: Option<Box<Condition>>,
}

/// The part of an enemy's state that most never need.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Condition {
    /// By status, and then strongest first.
    pub statuses: Vec<Application>,
    /// The number that each kind of ability keeps.
    memory: Vec<(AbilityKind, u32)>,
    /// The tick on which it last took damage.
    hurt_at: Option<u32>,
    /// The way to the hero, while it is hunting.
    pub chase: Vec2,
    /// What its abilities multiply its speed by.
    pub haste: f32,
    /// Ticks that statuses have held it below the least pace.
    held: u32,
    /// Metres that it has been knocked back, and times through a portal, in all.
    pub knocked: f32,
    hops: u32,
    /// Who earns the kill if it falls into a pit.
    pub knocked_by: Source,
}

impl Default for Condition {
    fn default() -> Self {
        Self {
            statuses: Vec::new(),
            memory: Vec::new(),
            hurt_at: None,
            chase: Vec2::ZERO,
            haste: 1.0,
            held: 0,
            knocked: 0.0,
            hops: 0,
            knocked_by: Source::Hero,
        }
    }
}

impl Enemy {
    /// Metres a second that nothing makes it exceed.
    pub(super) const TOP_SPEED: f32 = 200.0;
    /// The share of its speed that it keeps once `combat.freeze_limit` is used up.
    pub(super) const LEAST_PACE: f32 = 0.1;

    pub fn body(&self) -> Body {
        Body {
            centre: self.position,
            radius: self.radius,
        }
    }

    pub fn flies(&self) -> bool {
        self.mobility != Mobility::Ground
    }

    /// Its own movement, as `(x, z)` in metres a second.
    pub fn velocity(&self) -> Vec2 {
        self.heading * self.speed * self.pace
    }

    /// The way that its front armour faces, as `(x, z)`.
    pub fn facing(&self) -> Vec2 {
        self.heading.normalize_or_zero()
    }

    /// Whether a turret can aim at it.
    #[inline]
    pub fn is_targetable(&self) -> bool {
        !(self.is_untargetable | self.is_cloaked | self.is_burrowed)
    }

    #[inline]
    pub fn form<'a>(&self, config: &'a Config) -> &'a Form {
        config.enemy(self.kind).form(self.phase)
    }

    /// The most shield that it can have in this phase.
    pub fn max_shield(&self, config: &Config) -> f64 {
        (self.form(config).shield() * self.toughness).into()
    }

    #[inline]
    pub(super) fn course(&self) -> Course {
        Course {
            mobility: self.mobility,
            leg: self.leg,
        }
    }

    fn condition(&mut self) -> &mut Condition {
        self.condition.get_or_insert_default()
    }

    /// Whether this much damage to its health kills it, of which `last` is the final blow.
    #[inline]
    pub(super) fn dies_of(&self, damage: f64, last: f64) -> bool {
        // Ten hits of 0.7 kill 7 health, whichever way they round.
        let rounding = (0.02 * last).min(2e-5 * self.max_health).min(0.01);
        self.health - damage <= rounding
    }

    pub(super) fn note_hurt(&mut self, tick: u32) {
        if let Some(condition) = &mut self.condition {
            condition.hurt_at = Some(tick);
        }
    }

    /// Takes on the values that the rules give its kind and phase, keeping its share of health.
    pub(super) fn conform(&mut self, rules: &Rules) {
        let def = rules.config.enemy(self.kind);
        let max_health = f64::from(def.health * self.toughness);
        if max_health != self.max_health {
            self.health = self.health / self.max_health * max_health;
            self.max_health = max_health;
        }
        self.phase = self.phase.min(def.phases.len() as u8);
        let form = def.form(self.phase);
        let profile = rules.modifiers.enemy(self);
        self.speed = profile.speed;
        self.position.y = form.height();
        self.radius = form.radius;
        self.mobility = Mobility::of(form);
        self.is_untargetable = !form.targetable;
        self.has_tags = !form.tags.is_empty();
        self.can_be_invulnerable = profile.can_be_invulnerable;
        if !form.abilities.is_empty() {
            self.condition();
        }
        self.remove_statuses(|status| profile.immune.contains(&status), rules);
    }

    pub(super) fn begin_next_phase(&mut self, rules: &Rules, routes: &Routes) {
        let before = self.form(&rules.config);
        self.phase += 1;
        let raised = self.form(&rules.config).shield_raised_after(before);
        self.shield = self.shield.max((raised * self.toughness).into());
        self.conform(rules);
        self.find_footing(routes);
    }

    /// Steps to the nearest place from which it has a way on, if it has none from where it is.
    pub(super) fn find_footing(&mut self, routes: &Routes) {
        let at = self.position.xz();
        if !routes.is_footing(Map::cell_at(at), self.mobility, self.speed) {
            self.put(routes.footing_near(self.mobility, at));
        }
    }

    /// Moves it with no way between.
    fn put(&mut self, at: Vec2) {
        self.position = lift(at, self.position.y);
        self.previous = at;
    }

    /// Turns it to its route from where it is now.
    fn take_bearings(&mut self, routes: &Routes) {
        let at = self.position.xz();
        self.leg = routes.onward(self.course(), at).leg;
        (self.heading, self.remaining) = routes.guide(self.course(), at);
    }
}

/// A way back to an enemy that stays good as others come and go.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Handle {
    pub id: u32,
    /// Where it last was in the list. Only a short cut: the answer is the same without it.
    #[serde(skip)]
    index: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Enemies {
    /// In order of id.
    pub list: Vec<Enemy>,
    pub next_id: u32,
    /// Offspring that come in at the end of this tick.
    #[serde(skip)]
    pub waiting: Vec<Spawn>,
    #[serde(skip)]
    pub any_dead: bool,
    /// These are found as the enemies are indexed, so that a rule that none of them uses is
    /// skipped.
    #[serde(skip)]
    pub any_condition: bool,
    #[serde(skip)]
    pub any_can_be_invulnerable: bool,
    #[serde(skip)]
    pub any_cloaked: bool,
}

impl Enemies {
    pub fn handle(&self, index: usize) -> Handle {
        Handle {
            id: self.list[index].id,
            index: index as u32,
        }
    }

    /// The enemy's index, if it is still there.
    #[inline]
    pub fn find(&self, handle: &mut Handle) -> Option<usize> {
        let last_seen = self.list.get(handle.index as usize);
        if last_seen.is_none_or(|enemy| enemy.id != handle.id) {
            handle.index = self
                .list
                .binary_search_by_key(&handle.id, |enemy| enemy.id)
                .ok()? as u32;
        }
        Some(handle.index as usize)
    }
}

impl World {
    /// Puts the enemies on the Enemy layer.
    pub fn index_enemies(&mut self) {
        /// Far out of the reach of every query, so that none needs to ask who is burrowed.
        const UNDERGROUND: f32 = -1e6;
        let mut any_condition = false;
        let mut any_can_be_invulnerable = false;
        self.space
            .set_enemies(self.enemies.list.iter().map(|enemy| {
                any_condition |= enemy.condition.is_some();
                any_can_be_invulnerable |= enemy.can_be_invulnerable;
                let height = if enemy.is_burrowed {
                    UNDERGROUND
                } else {
                    enemy.position.y
                };
                Body {
                    centre: enemy.position.with_y(height),
                    radius: enemy.radius,
                }
            }));
        self.enemies.any_condition = any_condition;
        self.enemies.any_can_be_invulnerable = any_can_be_invulnerable;
    }
}
