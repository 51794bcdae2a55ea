//! Which bursts the match's events call for.

use bevy::prelude::*;

use super::recipes::{Burst, Effect, FIRE, GREEN, VIOLET};
use crate::config::{Cell, EnemyKind, Map};
use crate::game::graphics::moments::{LARGEST_BLAST, Moment};
use crate::game::graphics::palette::Palette;
use crate::sim::{Event, Match, Source, Traveller, lift};

const STEEL: LinearRgba = LinearRgba::rgb(0.8, 0.8, 0.75);
const MAGENTA: LinearRgba = LinearRgba::rgb(1.0, 0.25, 0.8);
/// The most cells of one change to the map that throw up dust.
const MOST_RUBBLE: usize = 12;

pub struct Cues<'a> {
    pub game: &'a Match,
    pub palette: &'a Palette,
    pub bursts: &'a mut Vec<Burst>,
    /// The last enemy to fall into a pit, whose `Kill` has no burst.
    pub fallen: Option<u32>,
}

impl Cues<'_> {
    /// `barrel` gives the metres from a gun's pivot to the tip of its model.
    pub fn add(&mut self, event: &Event, barrel: impl FnOnce(Source) -> f32) {
        let game = self.game;
        let config = game.config();
        let Palette {
            friendly,
            hostile,
            portals,
        } = *self.palette;
        let on = |effect, cell: Cell| {
            let ground = game.map().elevation(cell);
            Burst::new(effect, lift(Map::centre(cell), ground + 0.2), friendly).over(ground)
        };
        let pulse = |at, tint, radius| Burst::new(Effect::Pulse, at, tint).scaled(radius);
        let warp = |at, tint, direction| Burst::new(Effect::Warp, at, tint).toward(direction);
        let sparks =
            |at, tint| Burst::new(Effect::Look(config.plain_look().impact.clone()), at, tint);
        let explosion = |at, tint, radius: f32| {
            Burst::new(Effect::Look(config.plain_look().blast.clone()), at, tint)
                .scaled(radius.clamp(0.1, LARGEST_BLAST))
        };
        let of_look = Moment::of(event, config)
            .filter(|moment| !moment.effect.sprays.is_empty())
            .map(|moment| {
                let plain = if moment.source == Some(Source::Sling) {
                    friendly
                } else {
                    FIRE
                };
                Burst::of_look(moment.look, moment.effect, moment.at, plain)
                    .toward(moment.direction)
                    .scaled(moment.scale)
            });
        let bursts = &mut *self.bursts;
        match *event {
            Event::Fired {
                source, direction, ..
            } => bursts.extend(of_look.map(|burst| Burst {
                at: burst.at + direction * barrel(source),
                ..burst
            })),
            Event::Hit {
                enemy,
                kind,
                direction,
                shielded,
                armored,
                ..
            } => bursts.extend(of_look.map(|burst| Burst {
                at: burst.at - direction * radius_of(game, enemy, kind),
                tint: match (shielded, armored) {
                    (true, _) => MAGENTA,
                    (false, true) => STEEL,
                    (false, false) => burst.tint,
                },
                ..burst
            })),
            Event::Blast { .. } | Event::Reaction { .. } => {
                bursts.extend(of_look.map(|burst| Burst {
                    scale: burst.scale.min(LARGEST_BLAST),
                    ..burst
                }))
            }
            Event::Impact { .. } | Event::Pulse { .. } => bursts.extend(of_look),
            Event::Fell {
                enemy, position, ..
            } => {
                self.fallen = Some(enemy);
                bursts.push(pulse(position, hostile, 1.2));
            }
            Event::Kill { enemy, .. } if self.fallen == Some(enemy) => {}
            Event::Kill {
                enemy,
                kind,
                position,
                ..
            } => {
                let radius = radius_of(game, enemy, kind);
                bursts.push(Burst::new(Effect::Death, position, hostile).scaled(radius * 2.0));
                if !config.enemy(kind).phases.is_empty() {
                    bursts.push(explosion(position, hostile, radius * 4.0));
                }
            }
            Event::Leak { position, .. } => bursts.extend([
                explosion(position, hostile, 1.5),
                pulse(position, hostile, 5.0),
            ]),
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
                bursts.extend([
                    warp(to, portals[entry.twin() as usize], direction).scaled(scale),
                    sparks(from, portals[entry as usize]),
                ]);
            }
            Event::PortalOpened {
                color,
                position,
                normal,
            } => {
                let at = position.with_y(1.3) + normal * 0.2;
                let tint = portals[color as usize];
                bursts.extend([warp(at, tint, normal).scaled(2.6), pulse(at, tint, 3.0)]);
            }
            Event::PortalShut {
                color,
                position,
                normal,
            } => {
                let at = position + normal * 0.4;
                bursts.extend([
                    Burst::new(Effect::Death, at, portals[color as usize]).scaled(1.6),
                    Burst::new(Effect::Shock, at, VIOLET).scaled(2.0),
                    pulse(at, VIOLET, 3.0),
                ]);
            }
            Event::MapChanged { change } => {
                let change = game.level().def.changes.get(change as usize);
                let cells: Vec<_> = change
                    .into_iter()
                    .flat_map(|change| change.touched())
                    .collect();
                let stride = cells.len().div_ceil(MOST_RUBBLE).max(1);
                bursts.extend(cells.into_iter().step_by(stride).map(|cell| Burst {
                    tint: FIRE,
                    ..on(Effect::Rubble, cell)
                }));
            }
            Event::Income { cell, .. } => bursts.push(Burst {
                tint: FIRE,
                ..on(Effect::Income, cell)
            }),
            Event::Built { cell, .. } => bursts.push(on(Effect::Build, cell)),
            Event::Upgraded { cell, .. } => bursts.push(on(Effect::Upgrade, cell)),
            Event::Sold { cell, .. } => bursts.push(on(Effect::Sell, cell)),
            Event::Heal { position, radius } => bursts.extend([
                Burst::new(Effect::Aura, position, GREEN).scaled(radius),
                Burst::new(Effect::Healing, position, GREEN),
            ]),
            Event::Stun { position, radius } => bursts.extend([
                pulse(position, VIOLET, radius),
                Burst::new(Effect::Shock, position, VIOLET).scaled(2.0),
            ]),
            Event::Blinked { from, to, .. } => bursts.extend([
                warp(from, MAGENTA, to - from).scaled(1.8),
                warp(from.midpoint(to), MAGENTA, to - from),
                pulse(to, MAGENTA, 1.4),
            ]),
            Event::Regrew { position, .. } => bursts.extend([
                pulse(position, GREEN, 1.4),
                Burst::new(Effect::Healing, position, GREEN),
            ]),
            Event::BoltFired {
                position,
                direction,
            } => bursts.push(warp(position, hostile, direction)),
            Event::BoltLanded { position, normal } => {
                bursts.push(sparks(position, hostile).toward(-normal))
            }
            Event::Phase { position, .. } => bursts.extend([
                pulse(position, hostile, 7.0),
                Burst::new(Effect::Upgrade, position, MAGENTA).scaled(1.5),
            ]),
            Event::HeroHurt { position } => bursts.push(sparks(position.with_y(1.0), hostile)),
            Event::HeroDown { position } => bursts.push(explosion(position, friendly, 1.5)),
            Event::HeroBack { position } => {
                bursts.push(Burst::new(Effect::Upgrade, position, friendly).scaled(0.8))
            }
            // Tracers and a status's trail show these, or the interface does.
            Event::Spawn { .. }
            | Event::Shot { .. }
            | Event::Streak { .. }
            | Event::Burn { .. }
            | Event::WaveStarted { .. }
            | Event::WaveCleared { .. }
            | Event::Refused(_)
            | Event::Ended(_) => {}
        }
    }
}

/// An enemy that is gone is taken to have reached its last phase.
fn radius_of(game: &Match, enemy: u32, kind: EnemyKind) -> f32 {
    let def = game.config().enemy(kind);
    if def.phases.is_empty() {
        return def.radius;
    }
    game.enemy(enemy)
        .map_or(def.form(u8::MAX).radius, |enemy| enemy.radius)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::config::{Config, Sources};
    use crate::sim::PortalColor;

    const PALETTE: Palette = Palette {
        friendly: LinearRgba::GREEN,
        hostile: LinearRgba::RED,
        portals: [LinearRgba::BLUE, LinearRgba::WHITE],
    };

    fn bursts(events: impl FnOnce(&Config) -> Vec<Event>) -> Vec<Burst> {
        let config = Arc::new(Sources::built_in().load().unwrap());
        let mut bursts = Vec::new();
        let mut cues = Cues {
            game: &Match::new(config.clone(), &config.levels["workshop"], 1),
            palette: &PALETTE,
            bursts: &mut bursts,
            fallen: None,
        };
        events(&config)
            .iter()
            .for_each(|event| cues.add(event, |_| 1.5));
        bursts
    }

    fn first_burst(event: impl FnOnce(&Config) -> Event) -> Burst {
        bursts(|config| vec![event(config)]).remove(0)
    }

    #[test]
    fn a_pulse_is_drawn_out_to_its_whole_range() {
        let pulse = first_burst(|_| Event::Pulse {
            source: Source::Hero,
            position: Vec3::Y,
            radius: 15.0,
        });
        assert_eq!(pulse.scale, 15.0);
    }

    #[test]
    fn an_enemy_that_falls_does_not_also_burst() {
        let source = Source::Hero;
        let kind = EnemyKind(0);
        let position = Vec3::Y;
        let kill = |enemy| Event::Kill {
            source,
            enemy,
            kind,
            position,
            bounty: 0,
        };
        let fell = Event::Fell {
            source,
            enemy: 1,
            kind,
            position,
            damage: 1.0,
        };
        let all = bursts(|_| vec![fell, kill(1), kill(2)]);
        assert_eq!(
            all.iter()
                .filter(|burst| burst.effect == Effect::Death)
                .count(),
            1
        );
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
