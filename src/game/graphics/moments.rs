//! Which part of which look an event shows, and where. Particles and light both start from this.

use std::sync::Arc;

use bevy::prelude::*;

use crate::config::{Config, EffectDef, Look};
use crate::sim::{Event, Source};

/// A blast far larger than this would only fill the screen.
pub const LARGEST_BLAST: f32 = 6.0;

pub struct Moment<'a> {
    pub look: &'a Look,
    pub effect: &'a Arc<EffectDef>,
    /// None for a reaction.
    pub source: Option<Source>,
    pub at: Vec3,
    /// A unit vector, or zero.
    pub direction: Vec3,
    pub scale: f32,
}

impl<'a> Moment<'a> {
    /// None for an event that no look has a part for.
    pub fn of(event: &Event, config: &'a Config) -> Option<Self> {
        let of_source = |source: Source, at, part: &dyn Fn(&Look) -> &Arc<EffectDef>| Self {
            look: source.look(config),
            effect: part(source.look(config)),
            source: Some(source),
            at,
            direction: Vec3::ZERO,
            scale: 1.0,
        };
        Some(match *event {
            Event::Fired {
                source,
                position,
                direction,
            } => Self {
                direction,
                ..of_source(source, position, &|look| &look.muzzle)
            },
            Event::Impact {
                source,
                position,
                normal,
                bounced,
            } => Self {
                direction: -normal,
                scale: if bounced { 1.1 } else { 0.6 },
                ..of_source(source, position, &|look| &look.impact)
            },
            Event::Hit {
                source,
                position,
                direction,
                ..
            } => Self {
                direction,
                ..of_source(source, position, &|look| &look.hit)
            },
            Event::Blast {
                source,
                position,
                radius,
            } => Self {
                scale: radius.max(0.1),
                ..of_source(source, position, &|look| look.blast_at(position.y))
            },
            Event::Pulse {
                source,
                position,
                radius,
            } => Self {
                scale: radius.max(0.1),
                ..of_source(source, position, &|look| &look.blast)
            },
            Event::Reaction {
                status,
                position,
                radius,
                ..
            } => {
                let look = config.status_look(status)?;
                Self {
                    look,
                    effect: look.blast_at(position.y),
                    source: None,
                    at: position,
                    direction: Vec3::ZERO,
                    scale: radius.max(1.0),
                }
            }
            Event::Spawn { .. }
            | Event::Shot { .. }
            | Event::Streak { .. }
            | Event::Burn { .. }
            | Event::Fell { .. }
            | Event::Kill { .. }
            | Event::Leak { .. }
            | Event::Teleport { .. }
            | Event::PortalOpened { .. }
            | Event::PortalShut { .. }
            | Event::MapChanged { .. }
            | Event::Income { .. }
            | Event::Built { .. }
            | Event::Upgraded { .. }
            | Event::Sold { .. }
            | Event::Heal { .. }
            | Event::Stun { .. }
            | Event::Blinked { .. }
            | Event::Regrew { .. }
            | Event::BoltFired { .. }
            | Event::BoltLanded { .. }
            | Event::Phase { .. }
            | Event::HeroHurt { .. }
            | Event::HeroDown { .. }
            | Event::HeroBack { .. }
            | Event::WaveStarted { .. }
            | Event::WaveCleared { .. }
            | Event::Refused(_)
            | Event::Ended(_) => return None,
        })
    }
}
