//! What happened, for the view, the trace and the reports. No rule reads an event.

use bevy::math::Vec3;
use serde::{Deserialize, Serialize};

use super::{Outcome, PortalColor, Refusal};
use crate::config::{
    Cell, Config, EnemyKind, Look, ProjectileDef, StatusKind, TierDef, TurretKind, Weapon,
};

/// Who fired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    #[default]
    Hero,
    Sling,
    /// `tier` is an index into the kind's `tiers`.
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

    /// Its weapon as the config has it, before modifiers. The sling has none.
    pub fn weapon(self, config: &Config) -> Option<Weapon<'_>> {
        match self {
            Self::Hero => Some(Weapon::Projectile(&config.game.hero.projectile)),
            _ => self.tier(config)?.weapon(),
        }
    }

    /// How its shots are drawn and heard.
    pub fn look(self, config: &Config) -> &Look {
        match self {
            Self::Hero => config.hero_look(),
            Self::Sling => config.sling_look(),
            Self::Turret { kind, tier, .. } => {
                let look = config.turret_look(kind, tier.into());
                look.unwrap_or_else(|| config.plain_look())
            }
        }
    }

    /// What it fires, if that is a projectile.
    pub fn projectile(self, config: &Config) -> Option<&ProjectileDef> {
        match self.weapon(config)? {
            Weapon::Projectile(def) => Some(def),
            _ => None,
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
    /// One projectile, charge or beam leaving, or a pulse or a trap going off.
    Shot {
        source: Source,
        position: Vec3,
        direction: Vec3,
    },
    /// A straight piece of a projectile's flight in this tick, or of a beam; a bounce or a portal
    /// starts another. `shot` is its id.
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
        damage: f64,
        shielded: bool,
        armored: bool,
        through_portal: bool,
    },
    /// Damage by a status: one tick of it, or a reaction's.
    Burn {
        source: Source,
        enemy: u32,
        kind: EnemyKind,
        position: Vec3,
        status: StatusKind,
        damage: f64,
    },
    /// Two statuses met. `status` is the one that lists the reaction.
    Reaction {
        status: StatusKind,
        with: StatusKind,
        position: Vec3,
        radius: f32,
    },
    /// It was knocked into a pit, and its `Kill` follows. `damage` is all that it had left.
    Fell {
        source: Source,
        enemy: u32,
        kind: EnemyKind,
        position: Vec3,
        damage: f64,
    },
    Pulse {
        source: Source,
        position: Vec3,
        radius: f32,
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
    PortalShut {
        color: PortalColor,
        position: Vec3,
        normal: Vec3,
    },
    /// `change` is an index into the level's `changes`.
    MapChanged {
        change: u32,
    },
    Income {
        cell: Cell,
        kind: TurretKind,
        credits: u32,
    },
    Built {
        cell: Cell,
        kind: TurretKind,
        cost: u32,
    },
    Upgraded {
        cell: Cell,
        kind: TurretKind,
        tier: u8,
        cost: u32,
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
    Blinked {
        enemy: u32,
        from: Vec3,
        to: Vec3,
    },
    /// It grew back into the `kind` that it had split from.
    Regrew {
        enemy: u32,
        from: EnemyKind,
        kind: EnemyKind,
        position: Vec3,
    },
    BoltFired {
        position: Vec3,
        direction: Vec3,
    },
    BoltLanded {
        position: Vec3,
        normal: Vec3,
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

#[derive(Default)]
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
