//! The rules. A [`Match`] is a value: [`Command`]s go in, [`Event`]s come out, and `tick.rs` shows all that happens between.

mod building;
pub mod camera;
mod command;
mod damage;
mod enemies;
mod event;
mod game;
mod gun;
mod hero;
mod orders;
mod portals;
mod preview;
mod projectiles;
mod recoil;
mod reconfigure;
mod report;
mod routes;
mod rules;
mod score;
mod seeded_map;
mod setup;
mod sling;
mod snapshot;
mod space;
mod stats;
mod tick;
mod turrets;
mod waves;

use bevy::math::{Vec2, Vec3, ops};
pub use command::{Command, Refusal};
pub use enemies::{Enemy, Mobility};
pub use event::{Event, Source, Traveller};
pub use game::Match;
pub use gun::Gun;
pub use hero::Hero;
pub use portals::{Panel, Portal, PortalAim, PortalColor, PortalLink, Portals};
pub use preview::SlingPath;
pub use projectiles::Shot;
pub use recoil::Recoil;
pub use report::{EnemyReport, HeroReport, PoolReport, Report, TurretReport};
pub use routes::{FlowField, Routes};
pub use score::{Outcome, Score};
pub use setup::{PlacedEnemy, PlacedPortal, PlacedTurret, Setup};
pub use sling::{Charge, Sling};
pub use snapshot::Snapshot;
pub use space::{Body, Cast, Hit, Layers, Space};
pub use stats::{EnemyStats, GunStats, Stats, WaveStats};
pub use turrets::{Target, Turret};
pub use waves::Waves;

use crate::config::TICK_RATE;

/// The nearest whole number of ticks.
pub fn ticks(seconds: f64) -> u32 {
    (seconds * f64::from(TICK_RATE)).round() as u32
}

pub fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICK_RATE)
}

/// The point `(x, z)` at a height.
pub fn lift(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

/// The direction, as `(x, z)`, of a heading in degrees clockwise from north.
pub fn direction_of(heading: f32) -> Vec2 {
    let (sin, cos) = ops::sin_cos(heading.to_radians());
    Vec2::new(sin, -cos)
}

/// The heading, from 0 to 360 degrees, of a direction `(x, z)`.
pub fn heading_of(direction: Vec2) -> f32 {
    ops::atan2(direction.x, -direction.y)
        .to_degrees()
        .rem_euclid(360.0)
}
