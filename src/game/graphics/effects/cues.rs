//! Which bursts the match's events call for.

use bevy::prelude::*;

use super::recipes::{Burst, Effect, FIRE, GREEN, ICE, VIOLET};
use crate::config::{Cell, Config, Map, ProjectileDef, ProjectileKind};
use crate::game::graphics::palette::{Palette, linear};
use crate::sim::{Event, Source, Traveller, lift};

const STEEL: LinearRgba = LinearRgba::rgb(0.8, 0.8, 0.75);
const SHIELD: LinearRgba = LinearRgba::rgb(1.0, 0.25, 0.8);
/// A blast far larger than this would only fill the screen.
const LARGEST_BLAST: f32 = 6.0;
/// A blast above this height is among the flyers.
const AIRBORNE: f32 = 2.0;

pub struct Cues<'a> {
    pub config: &'a Config,
    pub palette: &'a Palette,
}

impl Cues<'_> {
    /// `barrel` gives the metres from a gun's pivot to the tip of its model.
    pub fn of(&self, event: &Event, barrel: impl FnOnce(Source) -> f32) -> [Option<Burst>; 2] {
        let Palette {
            friendly,
            hostile,
            portals,
        } = *self.palette;
        let on = |cell: Cell| lift(Map::centre(cell), 0.2);
        let one = |burst| [Some(burst), None];
        let pulse = |at, tint, radius| Some(Burst::new(Effect::Pulse, at, tint).scaled(radius));
        let explosion = |at, tint, radius: f32| {
            Some(Burst::new(Effect::Explosion, at, tint).scaled(radius.clamp(0.1, LARGEST_BLAST)))
        };
        match *event {
            Event::Fired {
                source,
                position,
                direction,
            } => {
                let effect = source.projectile(self.config).map_or(Effect::Shove, muzzle);
                one(Burst::new(
                    effect,
                    position + direction * barrel(source),
                    self.tint(source),
                )
                .toward(direction))
            }
            Event::Impact {
                source,
                position,
                normal,
                bounced,
            } => one(Burst::new(Effect::Sparks, position, self.tint(source))
                .toward(-normal)
                .scaled(if bounced { 1.1 } else { 0.6 })),
            // A blast has its own effect, so its hits get none.
            Event::Hit { source, .. }
                if source
                    .projectile(self.config)
                    .is_none_or(|shot| shot.splash > 0.0) =>
            {
                [None, None]
            }
            Event::Hit {
                source,
                kind,
                position,
                direction,
                shielded,
                armored,
                ..
            } => {
                let tint = match (shielded, armored) {
                    (true, _) => SHIELD,
                    (false, true) => STEEL,
                    (false, false) => self.tint(source),
                };
                one(Burst::new(
                    Effect::Sparks,
                    position - direction * self.config.enemy(kind).radius,
                    tint,
                )
                .toward(direction))
            }
            Event::Blast {
                source,
                position,
                radius,
            } => {
                let chills = source
                    .projectile(self.config)
                    .is_some_and(|shot| shot.hit.slow.is_some());
                let (effect, tint) = match (chills, position.y > AIRBORNE) {
                    (true, false) => (Effect::IceBurst, ICE),
                    (true, true) => (Effect::Mist, ICE),
                    (false, false) => (Effect::Explosion, FIRE),
                    (false, true) => (Effect::AirBurst, FIRE),
                };
                one(Burst::new(effect, position, tint).scaled(radius.clamp(0.1, LARGEST_BLAST)))
            }
            Event::Kill { kind, position, .. } => {
                let enemy = self.config.enemy(kind);
                let death = Burst::new(Effect::Death, position, hostile).scaled(enemy.radius * 2.0);
                [
                    Some(death),
                    explosion(position, hostile, enemy.radius * 4.0)
                        .filter(|_| !enemy.phases.is_empty()),
                ]
            }
            Event::Leak { position, .. } => [
                explosion(position, hostile, 1.5),
                pulse(position, hostile, 5.0),
            ],
            Event::Teleport {
                traveller,
                entry,
                from,
                to,
                direction,
            } => {
                let scale = if traveller == Traveller::Shot {
                    0.8
                } else {
                    1.7
                };
                let warp =
                    |at, colour: usize| Burst::new(Effect::Warp, at, portals[colour]).scaled(scale);
                [
                    Some(warp(to, 1 - entry as usize).toward(direction)),
                    Some(Burst::new(Effect::Sparks, from, portals[entry as usize])),
                ]
            }
            Event::PortalOpened {
                color,
                position,
                normal,
            } => {
                let at = position.with_y(1.3) + normal * 0.2;
                let tint = portals[color as usize];
                [
                    Some(
                        Burst::new(Effect::Warp, at, tint)
                            .toward(normal)
                            .scaled(2.6),
                    ),
                    pulse(at, tint, 3.0),
                ]
            }
            Event::Built { cell, .. } => one(Burst::new(Effect::Build, on(cell), friendly)),
            Event::Upgraded { cell, .. } => one(Burst::new(Effect::Upgrade, on(cell), friendly)),
            Event::Sold { cell, .. } => one(Burst::new(Effect::Sell, on(cell), friendly)),
            Event::Heal { position, radius } => [
                Some(Burst::new(Effect::Aura, position, GREEN).scaled(radius)),
                Some(Burst::new(Effect::Healing, position, GREEN)),
            ],
            Event::Stun { position, radius } => [
                pulse(position, VIOLET, radius),
                Some(Burst::new(Effect::Shock, position, VIOLET).scaled(2.0)),
            ],
            Event::Phase { position, .. } => [
                pulse(position, hostile, 7.0),
                Some(Burst::new(Effect::Upgrade, position, SHIELD).scaled(1.5)),
            ],
            Event::HeroHurt { position } => {
                one(Burst::new(Effect::Sparks, position.with_y(1.0), hostile))
            }
            Event::HeroDown { position } => [explosion(position, friendly, 1.5), None],
            Event::HeroBack { position } => {
                one(Burst::new(Effect::Upgrade, position, friendly).scaled(0.8))
            }
            _ => [None, None],
        }
    }

    fn tint(&self, source: Source) -> LinearRgba {
        let Some(shot) = source.projectile(self.config) else {
            return self.palette.friendly;
        };
        // A tracer is pale so that it looks hot. Particles get their own white heart, so they take
        // a deeper shade of it.
        shot.color
            .map(linear)
            .map_or(FIRE, |pale| LinearRgba::from_vec3(pale.to_vec3().powf(2.0)))
    }
}

fn muzzle(shot: &ProjectileDef) -> Effect {
    match shot.kind {
        ProjectileKind::Boomerang => Effect::Shove,
        _ if shot.hit.knockback > 0.0 && shot.splash == 0.0 => Effect::Shove,
        ProjectileKind::Parabolic => Effect::Lob,
        _ if shot.hit.slow.is_some() => Effect::Mist,
        _ if shot.count > 1 => Effect::Volley,
        _ if shot.pierce > 0 => Effect::Lance,
        _ => Effect::Flash,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Sources;
    use crate::sim::PortalColor;

    const PALETTE: Palette = Palette {
        friendly: LinearRgba::GREEN,
        hostile: LinearRgba::RED,
        portals: [LinearRgba::BLUE, LinearRgba::WHITE],
    };

    fn first_burst(event: impl FnOnce(&Config) -> Event) -> Burst {
        let config = Sources::built_in().load().unwrap();
        Cues {
            config: &config,
            palette: &PALETTE,
        }
        .of(&event(&config), |_| 1.5)[0]
            .unwrap()
    }

    #[test]
    fn a_muzzle_flashes_at_the_tip_of_its_barrel() {
        let flash = first_burst(|_| Event::Fired {
            source: Source::Hero,
            position: Vec3::Y,
            direction: Vec3::X,
        });
        assert_eq!(
            (flash.at, flash.direction),
            (Vec3::new(1.5, 1.0, 0.0), Vec3::X)
        );
    }

    #[test]
    fn a_death_takes_its_colour_from_the_palette() {
        let grunt = |config: &Config| config.enemy_kind("grunt").unwrap();
        let kill = |config: &Config| Event::Kill {
            source: Source::Hero,
            enemy: 0,
            kind: grunt(config),
            position: Vec3::Y,
            bounty: 0,
        };
        assert_eq!(first_burst(kill).tint, PALETTE.hostile);
    }

    #[test]
    fn what_enters_the_blue_portal_bursts_out_in_the_other_colour() {
        let from = Vec3::X;
        let to = Vec3::Z;
        let direction = Vec3::Z;
        let exit = first_burst(|_| Event::Teleport {
            traveller: Traveller::Shot,
            entry: PortalColor::Blue,
            from,
            to,
            direction,
        });
        assert_eq!((exit.at, exit.tint), (to, PALETTE.portals[1]));
    }
}
