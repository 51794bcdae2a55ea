//! Restoring a match from a snapshot, and hashing its state.

use std::{io, sync::Arc};

use bevy::math::Vec3;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

use super::{Enemy, Gun, Match, Shot, Snapshot, Source, Turret, rules::Rules};
use crate::config::{Config, Level, StatusKind, TurretKind, limits};

impl Match {
    pub fn snapshot(&self) -> Snapshot {
        self.world.snapshot(self.seed())
    }

    /// The match that a snapshot was taken of, given the same config and level.
    pub fn restore(
        config: Arc<Config>,
        level: &Arc<Level>,
        snapshot: Snapshot,
    ) -> Result<Self, &'static str> {
        if snapshot.granted.len() > 2 * limits::MODIFIERS
            || snapshot.map_changes as usize > level.def.changes.len()
        {
            return Err("it has had more modifiers or changes to its map than there can be");
        }
        let rules =
            Rules::new(config, level, snapshot.seed).later(snapshot.map_changes, &snapshot.granted);
        Inspector {
            snapshot: &snapshot,
            rules: &rules,
        }
        .check()?;
        Ok(Self::assemble(snapshot, rules))
    }

    /// Covers the whole state, and is the same on every platform.
    pub fn hash(&self) -> u64 {
        let mut hasher = Hasher::default();
        rmp_serde::encode::write(&mut hasher, &self.world.state())
            .expect("the state is plain data, and hashing cannot fail");
        hasher.finish()
    }

    /// A few bits of what moves in every tick. It is cheap enough to take on each, so that a replay
    /// can name the very tick that differs.
    pub fn checksum(&self) -> u16 {
        // Adding zero makes −0 into 0.
        let bits =
            |a: f32, b: f32| u64::from((a + 0.0).to_bits()) << 32 | u64::from((b + 0.0).to_bits());
        let enemies = self.enemies().iter().map(|enemy| {
            bits(enemy.position.x, enemy.position.z) ^ (enemy.shield + enemy.health).to_bits()
        });
        let turrets = self
            .turrets()
            .iter()
            .map(|turret| bits(turret.facing.x, turret.gun.reload));
        let shots = self.shots().iter().map(|shot| shot.position);
        let charges = self.charges().iter().map(|charge| charge.position);
        let bodies = shots
            .chain(charges)
            .chain([self.hero().position])
            .map(|at| bits(at.x + at.y, at.z));
        let totals = [
            self.score().credits,
            self.score().lives.into(),
            self.stats().refused,
            (self.hero().health + 0.0).to_bits(),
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

/// A snapshot may come from someone else's file, so nothing in it that the rules index or loop by
/// is taken on trust.
struct Inspector<'a> {
    snapshot: &'a Snapshot,
    rules: &'a Rules,
}

impl Inspector<'_> {
    fn check(&self) -> Result<(), &'static str> {
        let Snapshot {
            enemies,
            turrets,
            pool,
            hero,
            ..
        } = self.snapshot;
        let ids_rise = enemies.list.is_sorted_by(|a, b| a.id < b.id)
            && turrets.list.is_sorted_by(|a, b| a.id < b.id);
        let hero_is_sound =
            self.is_on_map(hero.position) && hero.walking.length() < 2.0 && is_loading(&hero.gun);
        let checks = [
            (
                self.has_headroom(),
                "a clock or a count in it is past the limit",
            ),
            (
                enemies.list.len() <= limits::LIVE_ENEMIES,
                "it has more enemies than the limit",
            ),
            (ids_rise, "its ids are out of order"),
            (
                enemies.list.iter().all(|enemy| self.is_sound_enemy(enemy)),
                "an enemy is impossible",
            ),
            (
                turrets
                    .list
                    .iter()
                    .all(|turret| self.is_sound_turret(turret)),
                "a turret is impossible",
            ),
            (
                pool.is_sound() && pool.live().iter().all(|shot| self.is_sound_shot(shot)),
                "a shot is impossible",
            ),
            (hero_is_sound, "the hero is impossible"),
            (self.snapshot.waves.is_sound(), "its waves are impossible"),
            (
                self.snapshot.stats.fits(&self.rules.config),
                "its totals are for other kinds",
            ),
        ];
        checks
            .into_iter()
            .find(|(holds, _)| !holds)
            .map_or(Ok(()), |(_, cause)| Err(cause))
    }

    fn has_headroom(&self) -> bool {
        let Snapshot {
            tick,
            waves,
            enemies,
            turrets,
            pool,
            sling,
            stats,
            ..
        } = self.snapshot;
        let mut checker = serde_json::Serializer::with_formatter(io::sink(), Headroom);
        (tick, waves, enemies, turrets, pool, sling, stats)
            .serialize(&mut checker)
            .is_ok()
    }

    fn has_tier(&self, kind: TurretKind, tier: u8) -> bool {
        let def = self.rules.config.turrets.get(usize::from(kind.0));
        def.is_some_and(|def| usize::from(tier) < def.tiers.len())
    }

    fn has_source(&self, source: Source) -> bool {
        !matches!(source, Source::Turret { kind, tier, .. } if !self.has_tier(kind, tier))
    }

    fn has_status(&self, status: StatusKind) -> bool {
        usize::from(status.0) < self.rules.config.statuses.len()
    }

    fn is_on_map(&self, point: Vec3) -> bool {
        let extent = self.rules.map.extent();
        (0.0..=extent.x).contains(&point.x) && (0.0..=extent.y).contains(&point.z)
    }

    fn is_sound_enemy(&self, enemy: &Enemy) -> bool {
        let condition_is_sound = enemy.condition.as_ref().is_none_or(|condition| {
            let mut statuses = condition.statuses.iter();
            statuses.all(|on| {
                self.has_status(on.status) && self.has_source(on.source) && on.strength.is_finite()
            }) && self.has_source(condition.knocked_by)
                && condition.chase.length() < 2.0
                && (0.0..=1e3).contains(&condition.haste)
        });
        usize::from(enemy.kind.0) < self.rules.config.enemies.len()
            && enemy
                .leg
                .is_none_or(|leg| usize::from(leg) < self.rules.level.legs.len())
            && enemy.id < self.snapshot.enemies.next_id
            && enemy.born <= self.snapshot.tick
            && enemy.health > 0.0
            && self.is_on_map(enemy.position)
            && enemy.heading.length() < 2.0
            && enemy.knock.is_finite()
            && condition_is_sound
    }

    fn is_sound_turret(&self, turret: &Turret) -> bool {
        self.has_tier(turret.kind, turret.tier)
            && self
                .rules
                .map
                .takes(turret.cell, self.rules.config.turret(turret.kind).base())
            && turret.facing.length() < 2.0
            && is_loading(&turret.gun)
    }

    fn is_sound_shot(&self, shot: &Shot) -> bool {
        self.has_source(shot.source())
            && shot
                .payload
                .statuses()
                .all(|status| self.has_status(status))
    }
}

fn is_loading(gun: &Gun) -> bool {
    gun.reload >= -1.0 && gun.reload.is_finite()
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

    fn write_f64<W: ?Sized + io::Write>(&mut self, _: &mut W, _: f64) -> io::Result<()> {
        Ok(())
    }
}

/// Hashes MessagePack as it is written, a buffer at a time.
#[derive(Default)]
struct Hasher {
    hash: Xxh3Default,
    buffer: Vec<u8>,
}

impl Hasher {
    const BUFFER: usize = 8192;

    fn finish(mut self) -> u64 {
        self.hash.update(&self.buffer);
        self.hash.digest()
    }
}

impl io::Write for Hasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Platforms differ on whether the larger of 0 and −0 is negative, so −0 is hashed as 0.
        // Each number arrives in a write of its own.
        match bytes {
            [0x80, 0, 0, 0] | [0x80, 0, 0, 0, 0, 0, 0, 0] => {
                self.buffer.extend_from_slice(&[0; 8][..bytes.len()])
            }
            _ => self.buffer.extend_from_slice(bytes),
        }
        if self.buffer.len() >= Self::BUFFER {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(bytes).map(drop)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.hash.update(&self.buffer);
        self.buffer.clear();
        Ok(())
    }
}
