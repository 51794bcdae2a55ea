//! Following one match, and turning it into a tally.

use std::{collections::BTreeMap, sync::Arc};

use bevy::math::{Vec3, Vec3Swizzles};

use super::tally::{EnemyTally, Heat, Tally, TurretTally, WaveTally};
use crate::{
    balance::study::{Measure, PlannedMatch, Ratio, Total, TurretMeasure, worth},
    config::{Config, EnemyKind, Map},
    sim::{Event, GunStats, Match, Outcome},
};

/// Ticks between looks at where the enemies are: often enough to see one at 12 m/s in each cell
/// that it crosses.
const TRAIL_TICKS: u32 = 10;

pub fn tally(planned: &PlannedMatch, config: &Arc<Config>) -> Tally {
    let mut recorder = Recorder::default();
    let game = planned.play(config, |game| recorder.watch(game));
    recorder.finish(&game)
}

#[derive(Default)]
struct Recorder {
    events: Vec<Event>,
    /// The cells that each living enemy has been in, by its id.
    trails: BTreeMap<u32, Vec<usize>>,
    kills: Heat,
    leaks: Heat,
    /// What the standing turrets had cost as each wave was cleared.
    invested: BTreeMap<u32, u64>,
    /// The last leak of a match can take fewer lives than its enemy lists.
    lives_taken: BTreeMap<EnemyKind, u64>,
}

fn cell_index(game: &Match, position: Vec3) -> Option<usize> {
    game.map().index(Map::cell_at(position.xz()))
}

fn count_cells(heat: &mut Heat, indices: impl IntoIterator<Item = usize>) {
    indices
        .into_iter()
        .for_each(|index| *heat.entry(index).or_default() += 1);
}

impl Recorder {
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
                    count_cells(&mut self.kills, cell_index(game, position));
                }
                Event::Leak {
                    enemy,
                    kind,
                    position,
                    lives,
                    ..
                } => {
                    *self.lives_taken.entry(kind).or_default() += u64::from(lives);
                    let mut trail = self.trails.remove(&enemy).unwrap_or_default();
                    trail.extend(cell_index(game, position));
                    trail.sort_unstable();
                    trail.dedup();
                    count_cells(&mut self.leaks, trail);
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
                    cell_index(game, enemy.position).filter(|index| trail.last() != Some(index)),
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
                    cleared_then_stopped: if game.is_over() { 0 } else { cleared },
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
            .enemy_kinds()
            .zip(&stats.enemies)
            .filter(|(_, stats)| stats.spawned > 0)
            .map(|(kind, stats)| {
                let tally = EnemyTally {
                    spawned: stats.spawned,
                    killed: stats.killed,
                    leaked: stats.leaked,
                    lives_taken: self.lives_taken.get(&kind).copied().unwrap_or(0),
                    damage_taken: Total::of(stats.damage_taken),
                };
                (config.enemy(kind).id.clone(), tally)
            });
        let mut sites = Heat::new();
        count_cells(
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
    let worth_against = worth::peers(game, id)
        .map(|(peer, theirs)| (peer.id.clone(), Ratio::of(worth::sample(gun, [theirs]))))
        .collect();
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
        worth_against,
        damage_to,
    }
}
