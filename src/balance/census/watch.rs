//! Following one match, and turning it into a tally.

use std::{collections::BTreeMap, sync::Arc};

use bevy::math::{Vec3, Vec3Swizzles};

use super::tally::{EnemyTally, Heat, Tally, TurretTally, WaveTally};
use crate::{
    balance::study::{Fixture, Measure, Ratio, Total, TurretMeasure},
    config::{Config, Map},
    sim::{Event, GunStats, Match, Outcome},
};

/// Ticks between looks at where the enemies are: often enough to see one at 12 m/s in each cell that it crosses.
const TRAIL_TICKS: u32 = 10;

pub fn tally(fixture: &Fixture, config: &Arc<Config>) -> Tally {
    let mut watcher = Watcher::default();
    let game = fixture.play(config, |game| watcher.watch(game));
    watcher.finish(&game)
}

#[derive(Default)]
struct Watcher {
    events: Vec<Event>,
    /// The cells that each living enemy has been in, by its id.
    trails: BTreeMap<u32, Vec<usize>>,
    kills: Heat,
    leaks: Heat,
    /// What the standing turrets had cost as each wave was cleared.
    invested: BTreeMap<u32, u64>,
}

fn place(game: &Match, position: Vec3) -> Option<usize> {
    game.map().index(Map::cell_at(position.xz()))
}

fn warm(heat: &mut Heat, places: impl IntoIterator<Item = usize>) {
    places
        .into_iter()
        .for_each(|place| *heat.entry(place).or_default() += 1);
}

impl Watcher {
    fn watch(&mut self, game: &mut Match) {
        let matters = |event: &Event| {
            matches!(
                event,
                Event::Kill { .. } | Event::Leak { .. } | Event::WaveCleared { .. }
            )
        };
        self.events.extend(game.drain_events().filter(matters));
        for event in self.events.drain(..) {
            match event {
                Event::Kill {
                    enemy, position, ..
                } => {
                    self.trails.remove(&enemy);
                    warm(&mut self.kills, place(game, position));
                }
                Event::Leak {
                    enemy, position, ..
                } => {
                    let mut trail = self.trails.remove(&enemy).unwrap_or_default();
                    trail.extend(place(game, position));
                    trail.sort_unstable();
                    trail.dedup();
                    warm(&mut self.leaks, trail);
                }
                Event::WaveCleared { wave, .. } => {
                    self.invested
                        .insert(wave, game.turrets().iter().map(|turret| turret.paid).sum());
                }
                _ => {}
            }
        }
        if game.tick().is_multiple_of(TRAIL_TICKS) {
            for enemy in game.enemies() {
                let trail = self.trails.entry(enemy.id).or_default();
                trail.extend(
                    place(game, enemy.position).filter(|place| trail.last() != Some(place)),
                );
            }
        }
    }

    fn finish(self, game: &Match) -> Tally {
        let config = game.config();
        let stats = game.stats();
        let waves = (1..).zip(&stats.waves).map(|(number, wave)| {
            let (lives, credits) = wave.cleared_with.unwrap_or_default();
            let cleared = wave.cleared_with.is_some().into();
            let invested = self.invested.get(&number).copied().unwrap_or(0);
            (
                number,
                WaveTally {
                    started: 1,
                    lives_lost: wave.lives_lost,
                    cleared,
                    lives: lives.into(),
                    credits,
                    invested,
                },
            )
        });
        let turrets = config
            .turrets
            .iter()
            .zip(&stats.turrets)
            .filter(|(_, gun)| gun.built > 0);
        let enemies = config
            .enemies
            .iter()
            .zip(&stats.enemies)
            .filter(|(_, stats)| stats.spawned > 0)
            .map(|(enemy, stats)| {
                let tally = EnemyTally {
                    spawned: stats.spawned,
                    killed: stats.killed,
                    leaked: stats.leaked,
                    lives_taken: stats.leaked.saturating_mul(enemy.lives.into()),
                    damage_taken: Total::of(stats.damage_taken),
                };
                (enemy.id.clone(), tally)
            });
        let mut sites = Heat::new();
        warm(
            &mut sites,
            game.turrets()
                .iter()
                .filter_map(|turret| game.map().index(turret.cell)),
        );
        Tally {
            matches: 1,
            wins: (game.score().outcome == Outcome::Victory).into(),
            unfinished: (!game.is_over()).into(),
            lives: Ratio::of(Measure::Lives.sample(game)),
            ticks: game.tick().into(),
            hero_damage: Total::of(stats.hero.damage + stats.sling.damage),
            waves: waves.collect(),
            turrets: turrets
                .map(|(turret, gun)| (turret.id.clone(), turret_tally(&turret.id, gun, game)))
                .collect(),
            enemies: enemies.collect(),
            kills: self.kills,
            leaks: self.leaks,
            sites,
        }
    }
}

fn turret_tally(id: &str, gun: &GunStats, game: &Match) -> TurretTally {
    let &GunStats {
        built,
        spent,
        engaged_ticks,
        projectiles,
        landed,
        kills,
        ..
    } = gun;
    let [nominal, damage, overkill] = [gun.nominal, gun.damage, gun.overkill].map(Total::of);
    let hurt = game
        .config()
        .enemies
        .iter()
        .zip(&gun.damage_to)
        .filter(|(_, damage)| **damage > 0.0);
    let damage_to = hurt
        .map(|(enemy, &damage)| (enemy.id.clone(), Total::of(damage)))
        .collect();
    let worth = Ratio::of(Measure::Turret(id.to_owned(), TurretMeasure::Worth).sample(game));
    TurretTally {
        built,
        spent,
        engaged_ticks,
        projectiles,
        landed,
        kills,
        nominal,
        damage,
        overkill,
        worth,
        damage_to,
    }
}
