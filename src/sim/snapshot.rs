//! The whole state of a match as a value, and its hash.

use std::{io, sync::Arc};

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::{
    Hero, Match, Portals, Score, Sling, Source, Stats, Waves,
    enemies::Enemies,
    projectiles::Pool,
    rules::{Clock, Rng, Rules},
    turrets::Turrets,
};
use crate::config::{Config, Level, Map, TurretKind, limits};

/// Lists the state once, so that nothing can be saved and not hashed, or hashed and not restored.
macro_rules! state {
    ($($name:ident: $resource:ty),*) => {
        /// Kinds in it are places in the config that it was taken under.
        #[derive(Clone, Serialize, Deserialize)]
        pub struct Snapshot {
            pub(super) seed: u64,
            $(pub(super) $name: $resource),*
        }

        impl Snapshot {
            pub(super) fn install(self, world: &mut World) {
                $(world.insert_resource(self.$name);)*
            }
        }

        impl Match {
            pub fn snapshot(&self) -> Snapshot {
                Snapshot { seed: self.seed(), $($name: self.world.resource::<$resource>().clone()),* }
            }

            fn state(&self) -> impl Serialize {
                ($(self.world.resource::<$resource>()),*)
            }
        }
    };
}

state!(clock: Clock, chance: Rng, score: Score, waves: Waves, enemies: Enemies, turrets: Turrets, pool: Pool, hero: Hero, sling: Sling, portals: Portals, stats: Stats);

impl Snapshot {
    pub(super) fn at_start(rules: &Rules) -> Self {
        Self {
            seed: rules.seed,
            clock: Clock::default(),
            chance: Rng::new(rules.seed),
            score: Score::at_start(rules),
            waves: Waves::default(),
            enemies: Enemies::default(),
            turrets: Turrets::default(),
            pool: Pool::default(),
            hero: Hero::new(Map::centre(rules.map().hero), &rules.game().hero),
            sling: Sling::new(&rules.game().sling),
            portals: Portals::default(),
            stats: Stats::new(&rules.config),
        }
    }

    pub fn tick(&self) -> u32 {
        self.clock.0
    }

    pub fn waves_started(&self) -> u32 {
        self.waves.started
    }

    /// How many enemies are alive in it.
    pub fn crowd(&self) -> usize {
        self.enemies.list.len()
    }

    /// A snapshot may come from someone else's file, so nothing in it that the rules index or loop by is taken on trust.
    fn check(&mut self, rules: &Rules) -> Result<(), &'static str> {
        let config = &rules.config;
        let extent = rules.map().extent();
        let has_tier = |kind: TurretKind, tier: u8| {
            config
                .turrets
                .get(usize::from(kind.0))
                .is_some_and(|def| usize::from(tier) < def.tiers.len())
        };
        let is_known = |source: Source| !matches!(source, Source::Turret { kind, tier, .. } if !has_tier(kind, tier));
        let on_map = |point: bevy::math::Vec3| {
            (0.0..=extent.x).contains(&point.x) && (0.0..=extent.y).contains(&point.z)
        };
        let is_loading = |gun: &super::Gun| gun.reload >= -1.0 && gun.reload.is_finite();
        let enemies = &self.enemies.list;
        let turrets = &self.turrets.list;
        let counters = (
            &self.clock,
            &self.waves,
            &self.enemies,
            &self.turrets,
            &self.pool,
            &self.sling,
            &self.stats,
        );
        let has_headroom = counters
            .serialize(&mut serde_json::Serializer::with_formatter(
                io::sink(),
                Headroom,
            ))
            .is_ok();
        let checks = [
            (has_headroom, "a clock or a count in it is past the limit"),
            (
                enemies.len() <= limits::LIVE_ENEMIES,
                "it has more enemies than the limit",
            ),
            (
                enemies.is_sorted_by(|a, b| a.id < b.id)
                    && turrets.is_sorted_by(|a, b| a.id < b.id),
                "its ids are out of order",
            ),
            (
                enemies.iter().all(|enemy| {
                    let moves_sanely = enemy.heading.length() < 2.0
                        && (0.0..1.0).contains(&enemy.slow)
                        && enemy.knock.is_finite();
                    let lives = enemy.health > 0.0
                        && enemy.id < self.enemies.next_id
                        && on_map(enemy.position);
                    let known = usize::from(enemy.kind.0) < config.enemies.len()
                        && enemy.burning.is_none_or(|fire| is_known(fire.source));
                    known && lives && moves_sanely
                }),
                "an enemy is impossible",
            ),
            (
                turrets.iter().all(|turret| {
                    has_tier(turret.kind, turret.tier)
                        && rules.map().is_buildable(turret.cell)
                        && is_loading(&turret.gun)
                }),
                "a turret is impossible",
            ),
            (
                self.pool.is_sound() && self.pool.live().iter().all(|shot| is_known(shot.source)),
                "a shot is impossible",
            ),
            (
                on_map(self.hero.position)
                    && self.hero.walking.length() < 2.0
                    && is_loading(&self.hero.gun),
                "the hero is impossible",
            ),
            (self.waves.is_sound(), "its waves are impossible"),
            (
                (self.stats.turrets.len(), self.stats.enemies.len())
                    == (config.turrets.len(), config.enemies.len())
                    && self
                        .stats
                        .guns_mut()
                        .all(|gun| gun.damage_to.len() == config.enemies.len()),
                "its totals are for other kinds",
            ),
        ];
        checks
            .into_iter()
            .find(|check| !check.0)
            .map_or(Ok(()), |check| Err(check.1))
    }
}

impl Match {
    /// The match that a snapshot was taken of, in a new World, given the same config and level.
    pub fn restore(
        config: Arc<Config>,
        level: &Arc<Level>,
        mut snapshot: Snapshot,
    ) -> Result<Self, &'static str> {
        let rules = Rules::new(config, level, snapshot.seed);
        snapshot.check(&rules)?;
        Ok(Self::assemble(snapshot, rules))
    }

    /// Covers the whole state.
    pub fn hash(&self) -> u64 {
        let mut hasher = io::BufWriter::new(Hasher(Xxh3Default::new()));
        rmp_serde::encode::write(&mut hasher, &self.state())
            .expect("the state is plain data, and hashing cannot fail");
        hasher.into_inner().map_or(0, |hasher| hasher.0.digest())
    }

    /// A few bits of what moves in every tick, cheap enough to take on each, so that a replay can name the very tick that differs.
    pub fn checksum(&self) -> u16 {
        let bits = |a: f32, b: f32| u64::from(a.to_bits()) << 32 | u64::from(b.to_bits());
        let enemies = self.enemies().iter().map(|enemy| {
            bits(enemy.position.x, enemy.position.z) ^ bits(enemy.shield, enemy.health)
        });
        let turrets = self
            .turrets()
            .iter()
            .map(|turret| bits(turret.head.y, turret.gun.reload));
        let flying = self
            .shots()
            .iter()
            .map(|shot| shot.position)
            .chain(self.charges().iter().map(|charge| charge.position));
        let bodies = flying
            .chain([self.hero().position])
            .map(|at| bits(at.x + at.y, at.z));
        let totals = [
            self.score().credits,
            self.score().lives.into(),
            self.stats().refused,
            bits(self.hero().health, 0.0),
        ];
        let mix = |hash: u64, word: u64| {
            (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        (mix(
            enemies
                .chain(turrets)
                .chain(bodies)
                .chain(totals)
                .fold(0, mix),
            0,
        ) >> 48) as u16
    }
}

/// Writes nothing, and fails at any whole number that is too near its type's end to go on counting.
struct Headroom;

impl serde_json::ser::Formatter for Headroom {
    fn write_u32<W: ?Sized + io::Write>(&mut self, _: &mut W, count: u32) -> io::Result<()> {
        i32::try_from(count).map(drop).map_err(io::Error::other)
    }

    fn write_u64<W: ?Sized + io::Write>(&mut self, _: &mut W, count: u64) -> io::Result<()> {
        if count < 1 << 53 {
            Ok(())
        } else {
            Err(io::ErrorKind::InvalidData.into())
        }
    }

    fn write_f32<W: ?Sized + io::Write>(&mut self, _: &mut W, _: f32) -> io::Result<()> {
        Ok(())
    }
}

struct Hasher(Xxh3Default);

impl io::Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
