//! What happened, for the view, the trace and the reports. No rule reads an event.

use bevy::{ecs::prelude::*, math::Vec3};
use serde::{Deserialize, Serialize};

use super::{Outcome, PortalColor, Refusal};
use crate::config::{Cell, Config, EnemyKind, ProjectileDef, TierDef, TurretKind};

/// Who fired. A shot keeps its turret's tier, so it flies on unchanged after an upgrade or a sale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    #[default]
    Hero,
    Sling,
    /// `tier` is a place in the kind's `tiers`.
    Turret {
        id: u32,
        kind: TurretKind,
        tier: u8,
    },
}

impl Source {
    /// The numbers of the turret, if it is one.
    pub fn tier(self, config: &Config) -> Option<&TierDef> {
        let Self::Turret { kind, tier, .. } = self else {
            return None;
        };
        config
            .turrets
            .get(usize::from(kind.0))?
            .tiers
            .get(usize::from(tier))
    }

    /// What the gun fires. The sling is no gun.
    pub fn projectile(self, config: &Config) -> Option<&ProjectileDef> {
        if self == Self::Hero {
            Some(&config.game.hero.projectile)
        } else {
            Some(&self.tier(config)?.projectile)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traveller {
    Hero,
    Shot,
    Charge,
    Enemy,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Spawn {
        enemy: u32,
        kind: EnemyKind,
        position: Vec3,
    },
    /// One pull of a trigger. `position` is the barrel's pivot.
    Fired {
        source: Source,
        position: Vec3,
        direction: Vec3,
    },
    /// One projectile or charge leaving.
    Shot {
        source: Source,
        position: Vec3,
        direction: Vec3,
    },
    /// A straight piece of a projectile's flight in this tick; a bounce or a portal starts another. `shot` is its id.
    Streak {
        source: Source,
        shot: u64,
        from: Vec3,
        to: Vec3,
    },
    /// A projectile or charge meeting a wall or the ground, to bounce or to end.
    Impact {
        source: Source,
        position: Vec3,
        normal: Vec3,
        bounced: bool,
    },
    /// `damage` is what got through. `shielded` and `armored` say what took some of it.
    Hit {
        source: Source,
        enemy: u32,
        kind: EnemyKind,
        position: Vec3,
        direction: Vec3,
        damage: f32,
        shielded: bool,
        armored: bool,
    },
    Blast {
        source: Source,
        position: Vec3,
        radius: f32,
    },
    Kill {
        source: Source,
        enemy: u32,
        kind: EnemyKind,
        position: Vec3,
        bounty: u32,
    },
    Leak {
        enemy: u32,
        kind: EnemyKind,
        position: Vec3,
        lives: u32,
    },
    /// `direction` is the one that it leaves in.
    Teleport {
        traveller: Traveller,
        entry: PortalColor,
        from: Vec3,
        to: Vec3,
        direction: Vec3,
    },
    PortalOpened {
        color: PortalColor,
        position: Vec3,
        normal: Vec3,
    },
    Built {
        cell: Cell,
        kind: TurretKind,
    },
    Upgraded {
        cell: Cell,
        kind: TurretKind,
        tier: u8,
    },
    Sold {
        cell: Cell,
        kind: TurretKind,
        refund: u64,
    },
    Heal {
        position: Vec3,
        radius: f32,
    },
    Stun {
        position: Vec3,
        radius: f32,
    },
    /// `phase` counts from 1.
    Phase {
        enemy: u32,
        kind: EnemyKind,
        position: Vec3,
        phase: u8,
    },
    HeroHurt {
        position: Vec3,
    },
    HeroDown {
        position: Vec3,
    },
    HeroBack {
        position: Vec3,
    },
    /// `wave` counts from 1.
    WaveStarted {
        wave: u32,
        bonus: u64,
    },
    WaveCleared {
        wave: u32,
        reward: u32,
    },
    Refused(Refusal),
    Ended(Outcome),
}

#[derive(Resource, Default)]
pub(super) struct Events {
    list: Vec<Event>,
    /// How many were there when the last tick ended.
    old: usize,
}

impl Events {
    pub fn push(&mut self, event: Event) {
        self.list.push(event);
    }

    pub fn drain(&mut self) -> std::vec::Drain<'_, Event> {
        self.old = 0;
        self.list.drain(..)
    }

    /// Forgets the last tick's, which nobody took, and keeps those of the commands since.
    pub fn open_tick(&mut self) {
        self.list.drain(..self.old);
    }

    pub fn close_tick(&mut self) {
        self.old = self.list.len();
    }
}
