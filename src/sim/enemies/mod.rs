//! Enemies: one list, oldest first.

mod life;
mod movement;
mod steering;
mod traits;

use bevy::{
    ecs::prelude::*,
    math::{Vec2, Vec3, Vec3Swizzles},
};
pub(super) use life::{Birth, Spawner, reap};
pub(super) use movement::walk;
use serde::{Deserialize, Serialize};
pub(super) use steering::steer;
pub(super) use traits::use_traits;

use super::{Body, Routes, Source, Space, lift};
use crate::config::{EnemyDef, EnemyKind, WALL_HEIGHT};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mobility {
    #[default]
    Ground,
    /// Over barriers and turrets, and round walls.
    LowAir,
    /// Over everything.
    HighAir,
}

impl Mobility {
    pub fn of(def: &EnemyDef) -> Self {
        match def.flies() {
            false => Self::Ground,
            true if def.altitude - def.radius < WALL_HEIGHT => Self::LowAir,
            true => Self::HighAir,
        }
    }
}

/// Skipped fields come from the enemy's file, through [`Enemy::conform`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Enemy {
    /// The centre of its body.
    pub position: Vec3,
    #[serde(skip)]
    pub radius: f32,
    /// Where it was a tick ago, as `(x, z)`; the same as now after a teleport.
    pub previous: Vec2,
    /// The way that it is going, as a share of its speed.
    pub heading: Vec2,
    /// Its speed when not slowed.
    #[serde(skip)]
    pub speed: f32,
    /// The share of its speed that it has lost.
    pub slow: f32,
    /// What is left of a knockback, in metres.
    pub(super) knock: Vec2,
    /// Ids rise with age and are never used twice.
    pub id: u32,
    pub kind: EnemyKind,
    #[serde(skip)]
    pub mobility: Mobility,
    #[serde(skip)]
    has_traits: bool,
    /// Metres to the core.
    pub remaining: f32,
    /// Metres by which the crowd has held it behind the slowest pace allowed.
    #[serde(default)]
    lag: f32,
    pub health: f32,
    pub max_health: f32,
    pub shield: f32,
    /// The tick of the last hit on it.
    pub hit_at: Option<u32>,
    pub hunting: bool,
    /// How many of its phases have begun.
    pub phase: u8,
    pub(super) pays_bounty: bool,
    /// From 0. An enemy that was set down belongs to none.
    pub wave: Option<u32>,
    /// What its wave and the difficulty multiply health by.
    pub(super) toughness: f32,
    pub(super) born: u32,
    pub(super) slow_until: u32,
    pub(super) burning: Option<Burning>,
    /// Metres that it has been knocked back, and times through a portal, in all.
    pub(super) knocked: f32,
    pub(super) hops: u32,
    /// Ticks spent hunting.
    pub(super) hunted: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Burning {
    /// A second.
    pub damage: f32,
    pub until: u32,
    pub source: Source,
}

impl Enemy {
    pub fn body(&self) -> Body {
        Body {
            centre: self.position,
            radius: self.radius,
        }
    }

    pub fn flies(&self) -> bool {
        self.mobility != Mobility::Ground
    }

    pub fn is_burning(&self) -> bool {
        self.burning.is_some()
    }

    /// Its own movement, as `(x, z)` in metres a second.
    pub fn velocity(&self) -> Vec2 {
        self.heading * self.speed * (1.0 - self.slow)
    }

    /// The most shield that it can have in this phase.
    pub fn max_shield(&self, def: &EnemyDef) -> f32 {
        let raised = self.current_phase(def).map_or(0.0, |phase| phase.shield);
        def.shield.map_or(0.0, |shield| shield.amount).max(raised) * self.toughness
    }

    pub fn armor(&self, def: &EnemyDef) -> f32 {
        def.phases
            .iter()
            .take(usize::from(self.phase))
            .rev()
            .find_map(|phase| phase.armor)
            .unwrap_or(def.armor)
    }

    fn current_phase<'a>(&self, def: &'a EnemyDef) -> Option<&'a crate::config::Phase> {
        def.phases.get(usize::from(self.phase).checked_sub(1)?)
    }

    /// Takes on the values in its file, keeping its share of health.
    pub(super) fn conform(&mut self, def: &EnemyDef) {
        let max_health = def.health * self.toughness;
        if max_health != self.max_health {
            self.health = self.health / self.max_health * max_health;
            self.max_health = max_health;
        }
        self.speed = def
            .phases
            .iter()
            .take(usize::from(self.phase))
            .rev()
            .find_map(|phase| phase.speed)
            .unwrap_or(def.speed);
        self.position.y = def.height();
        self.radius = def.radius;
        self.mobility = Mobility::of(def);
        self.has_traits =
            def.shield.is_some() || def.heal.is_some() || def.hunt.is_some() || def.stun.is_some();
    }

    /// Where it will be after some seconds: straight on for the next stride, and along its route from there.
    pub fn position_after(&self, seconds: f32, routes: &Routes) -> Vec3 {
        const STRIDE: f32 = 1.0;
        const MOST_STRIDES: u32 = 64;
        let way = self.speed * (1.0 - self.slow) * seconds;
        if way <= STRIDE || self.hunting {
            return self.position + lift(self.heading * way, 0.0);
        }
        let field = routes.field(self.mobility);
        let strides = ((way / STRIDE) as u32 + 1).min(MOST_STRIDES);
        let stride = (way / strides as f32).min(STRIDE);
        let first = self.position.xz() + self.heading * stride;
        lift(
            (1..strides).fold(first, |at, _| at + field.guide(at).0 * stride),
            self.position.y,
        )
    }
}

/// A way back to an enemy that stays good as others come and go.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Handle {
    pub id: u32,
    /// Where it last was in the list. Only a short cut: the answer is the same without it.
    #[serde(skip)]
    place: u32,
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(super) struct Enemies {
    /// In order of id.
    pub list: Vec<Enemy>,
    pub next_id: u32,
    /// What this tick's damage has left to do.
    #[serde(skip)]
    pub births: Vec<Birth>,
    #[serde(skip)]
    pub any_dead: bool,
}

impl Enemies {
    pub fn handle(&self, place: usize) -> Handle {
        Handle {
            id: self.list[place].id,
            place: place as u32,
        }
    }

    /// The enemy's place in the list, if it is still there.
    #[inline]
    pub fn find(&self, handle: &mut Handle) -> Option<usize> {
        if self
            .list
            .get(handle.place as usize)
            .is_none_or(|enemy| enemy.id != handle.id)
        {
            handle.place = self
                .list
                .binary_search_by_key(&handle.id, |enemy| enemy.id)
                .ok()? as u32;
        }
        Some(handle.place as usize)
    }
}

pub(super) fn index(enemies: Res<Enemies>, mut space: ResMut<Space>) {
    space.set_enemies(enemies.list.iter().map(Enemy::body));
}
