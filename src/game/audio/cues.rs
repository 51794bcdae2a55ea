//! Which sound each of the match's events calls for.

use bevy::prelude::*;

use super::ButtonSound;
use super::mixer::VoicePolicy;
use crate::config::{AssetPath, Config, EffectDef, Map};
use crate::sim::{Event, Outcome, Source, Traveller, lift};

const MINOR: VoicePolicy = VoicePolicy {
    priority: 0.5,
    merge: 0.07,
};
const WEAPON: VoicePolicy = VoicePolicy {
    priority: 1.0,
    merge: 0.045,
};
const HEAVY: VoicePolicy = VoicePolicy {
    priority: 2.5,
    merge: 0.09,
};
/// The answer to something that the player did.
const FEEDBACK: VoicePolicy = VoicePolicy {
    priority: 20.0,
    merge: 0.04,
};
const ALERT: VoicePolicy = VoicePolicy {
    priority: 40.0,
    merge: 0.5,
};

/// An enemy whose body has at least this radius dies with a boom.
const HUGE: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue<'a> {
    pub path: &'a str,
    pub policy: VoicePolicy,
    /// With no position, it is heard in full wherever the camera is.
    pub at: Option<Vec3>,
    pub pitch: f32,
}

impl<'a> Cue<'a> {
    fn feedback(path: &'a str) -> Self {
        Self {
            path,
            policy: FEEDBACK,
            at: None,
            pitch: 1.0,
        }
    }

    fn alert(path: &'a str) -> Self {
        Self {
            policy: ALERT,
            ..Self::feedback(path)
        }
    }

    fn placed(path: &'a str, policy: VoicePolicy, at: Vec3) -> Self {
        Self {
            path,
            policy,
            at: Some(at),
            pitch: 1.0,
        }
    }

    /// Deeper for something larger than the thing that the sound was made for.
    fn sized(self, times_as_large: f32) -> Self {
        Self {
            pitch: times_as_large.powf(-0.4).clamp(0.7, 1.5),
            ..self
        }
    }

    /// The sound of a blast, a pulse or a reaction, if its look has one.
    fn of_blast(effect: &'a EffectDef, at: Vec3, radius: f32) -> Option<Self> {
        let cue = Self::placed(effect.sound.as_ref()?.as_str(), HEAVY, at);
        Some(
            effect
                .sound_radius
                .map_or(cue, |usual| cue.sized(radius / usual)),
        )
    }

    /// Whether it may be detuned a little, so that repeats differ. Tunes and alerts must stay in
    /// key with the music.
    pub fn varies(&self) -> bool {
        self.policy.priority <= HEAVY.priority
    }

    pub fn of_button(button: ButtonSound) -> Self {
        Self::feedback(match button {
            ButtonSound::Hover => "sounds/button_hover.ogg",
            ButtonSound::Press => "sounds/button_press.ogg",
            ButtonSound::Back => "sounds/button_back.ogg",
        })
    }

    pub fn of(event: &Event, config: &'a Config) -> Option<Self> {
        let or_else =
            |sound: &'a Option<AssetPath>, plain| sound.as_ref().map_or(plain, AssetPath::as_str);
        let shot = |own, source: Source| {
            or_else(
                own,
                or_else(&source.look(config).muzzle.sound, "sounds/shot_plain.ogg"),
            )
        };
        let built = |path, cell| Self::placed(path, FEEDBACK, lift(Map::centre(cell), 0.0));
        Some(match *event {
            Event::Fired {
                source: Source::Sling,
                ..
            } => Self::feedback(or_else(
                &config.sling_look().muzzle.sound,
                "sounds/sling.ogg",
            )),
            Event::Fired {
                source, position, ..
            } => match source.tier(config) {
                Some(tier) => Self {
                    pitch: 1.0 - 0.04 * f32::from(tier.tier - 1),
                    ..Self::placed(shot(&tier.sound, source), WEAPON, position)
                },
                None => Self::placed(
                    shot(&config.game.hero.sound, source),
                    VoicePolicy {
                        priority: HEAVY.priority,
                        ..WEAPON
                    },
                    position,
                ),
            },
            Event::Impact {
                position,
                bounced: true,
                ..
            } => Self::placed("sounds/bounce.ogg", MINOR, position),
            Event::Impact {
                source, position, ..
            } => Self::placed(
                or_else(&source.look(config).impact.sound, "sounds/hit_wall.ogg"),
                MINOR,
                position,
            ),
            Event::Hit {
                position,
                shielded: true,
                ..
            } => Self::placed("sounds/hit_shield.ogg", MINOR, position),
            Event::Hit {
                position,
                armored: true,
                ..
            } => Self::placed("sounds/hit_armour.ogg", MINOR, position),
            Event::Hit {
                source, position, ..
            } => Self::placed(
                or_else(&source.look(config).hit.sound, "sounds/hit.ogg"),
                MINOR,
                position,
            ),
            Event::Blast {
                source,
                position,
                radius,
            } => Self::of_blast(source.look(config).blast_at(position.y), position, radius)?,
            Event::Pulse {
                source,
                position,
                radius,
            } => Self::of_blast(&source.look(config).blast, position, radius)?,
            Event::Reaction {
                status,
                position,
                radius,
                ..
            } => Self::of_blast(
                config.status_look(status)?.blast_at(position.y),
                position,
                radius,
            )?,
            Event::Fell { position, .. } => {
                Self::placed("sounds/teleport.ogg", HEAVY, position).sized(3.0)
            }
            Event::Blinked { to, .. } => Self::placed("sounds/teleport.ogg", WEAPON, to).sized(0.4),
            Event::Regrew { position, .. } => {
                Self::placed("sounds/heal.ogg", WEAPON, position).sized(0.6)
            }
            Event::BoltFired { position, .. } => {
                Self::placed("sounds/shot_frost.ogg", WEAPON, position).sized(2.5)
            }
            Event::BoltLanded { position, .. } => {
                Self::placed("sounds/hit_shield.ogg", MINOR, position).sized(2.0)
            }
            Event::PortalShut { .. } => Self::alert("sounds/portal.ogg").sized(3.0),
            Event::MapChanged { .. } => Self::alert("sounds/build.ogg").sized(3.0),
            Event::Income { cell, .. } => built("sounds/sell.ogg", cell).sized(0.6),
            Event::Kill { kind, position, .. } => match config.enemy(kind).form(u8::MAX).radius {
                HUGE.. => Self::placed("sounds/death_big.ogg", FEEDBACK, position),
                radius => Self::placed("sounds/death.ogg", HEAVY, position).sized(radius / 0.5),
            },
            Event::Teleport {
                traveller: Traveller::Hero,
                ..
            } => Self::feedback("sounds/portal.ogg").sized(0.5),
            Event::Teleport { to, .. } => Self::placed("sounds/teleport.ogg", MINOR, to),
            Event::PortalOpened {
                color, position, ..
            } => {
                // The second portal answers the first a fifth higher.
                Self {
                    pitch: [1.0, 1.5][color as usize],
                    ..Self::placed("sounds/portal.ogg", FEEDBACK, position)
                }
            }
            Event::Built { cell, .. } => built("sounds/build.ogg", cell),
            Event::Upgraded { cell, .. } => built("sounds/upgrade.ogg", cell),
            Event::Sold { cell, .. } => built("sounds/sell.ogg", cell),
            Event::Refused(_) => Self {
                policy: VoicePolicy {
                    merge: 0.2,
                    ..FEEDBACK
                },
                ..Self::feedback("sounds/refused.ogg")
            },
            Event::Heal { position, .. } => Self::placed("sounds/heal.ogg", ALERT, position),
            Event::Stun { position, .. } => Self::placed("sounds/stun.ogg", ALERT, position),
            Event::HeroHurt { .. } => Self {
                policy: VoicePolicy {
                    merge: 0.2,
                    ..ALERT
                },
                ..Self::feedback("sounds/hero_hurt.ogg")
            },
            Event::HeroDown { .. } => Self::alert("sounds/hero_down.ogg"),
            Event::HeroBack { .. } => Self::alert("sounds/hero_back.ogg"),
            Event::Leak { .. } => Self::alert("sounds/leak.ogg"),
            Event::Phase { .. } => Self::alert("sounds/boss_phase.ogg"),
            Event::WaveStarted { .. } => Self::alert("sounds/wave_start.ogg"),
            Event::WaveCleared { .. } => Self::alert("sounds/wave_cleared.ogg"),
            Event::Ended(Outcome::Victory) => Self::alert("sounds/victory.ogg"),
            Event::Ended(_) => Self::alert("sounds/defeat.ogg"),
            Event::Burn { .. }
            | Event::Spawn { .. }
            | Event::Shot { .. }
            | Event::Streak { .. } => return None,
        })
    }
}
