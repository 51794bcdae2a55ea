//! Bursts for what goes on from frame to frame: statuses, a stun, a shot's trail, and the glow of
//! fixtures.

use bevy::prelude::*;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::recipes::{Burst, Effect, FIRE, VIOLET};
use crate::config::{Look, Map};
use crate::game::graphics::palette::{EARTH, Palette};
use crate::sim::{Match, PortalColor, lift};

/// Of a longer list, only an even sample this large is looked at in a frame.
const SAMPLE: usize = 128;
const SMOKE: LinearRgba = LinearRgba::rgb(0.85, 0.83, 0.8);

pub struct Lingering<'a> {
    pub rng: &'a mut Xoshiro256PlusPlus,
    /// Since the last frame.
    pub seconds: f32,
    pub bursts: &'a mut Vec<Burst>,
}

impl Lingering<'_> {
    pub fn gather(&mut self, game: &Match, palette: &Palette) {
        for enemy in self.sample(game.enemies()) {
            let size = enemy.radius * 2.0;
            if enemy.is_burrowed {
                self.emit(
                    9.0,
                    Burst::new(Effect::Digging, enemy.position.with_y(0.2), EARTH * 1.5)
                        .scaled(size),
                );
                continue;
            }
            let top = enemy.position + Vec3::Y * enemy.radius * 0.6;
            let by_status = enemy.applications().chunk_by(|a, b| a.status == b.status);
            for look in by_status.filter_map(|same| game.config().status_look(same[0].status)) {
                self.emit_trail(look, FIRE, top, |burst| burst.scaled(size));
            }
        }
        for turret in self
            .sample(game.turrets())
            .filter(|turret| turret.is_stunned(game.tick()))
        {
            self.emit(
                8.0,
                Burst::new(
                    Effect::Shock,
                    lift(Map::centre(turret.cell), turret.elevation + 1.2),
                    VIOLET,
                ),
            );
        }
        for (portal, tint) in PortalColor::ALL
            .into_iter()
            .filter_map(|end| Some((game.portals().get(end)?, palette.portals[end as usize])))
        {
            self.emit(
                12.0,
                Burst::new(Effect::Mote, lift(portal.point(0.0, 0.4), 1.0), tint)
                    .toward(lift(portal.normal, 0.0)),
            );
        }
        let cores = game.map().cores.iter().map(|cell| (cell, palette.friendly));
        for (&cell, tint) in cores
            .chain(
                game.map()
                    .gates
                    .values()
                    .flatten()
                    .map(|cell| (cell, palette.hostile)),
            )
            .take(SAMPLE)
        {
            self.emit(
                4.0,
                Burst::new(Effect::Mote, lift(Map::centre(cell), 1.2), tint).toward(Vec3::Y),
            );
        }
    }

    /// What moving things leave behind them.
    pub fn gather_trails(&mut self, game: &Match, palette: &Palette) {
        for shot in self.sample(game.shots()) {
            let look = shot.source().look(game.config());
            self.emit_trail(look, FIRE, shot.previous, |burst| {
                burst.toward(shot.velocity)
            });
        }
        for charge in game.charges() {
            let look = game.config().sling_look();
            self.emit_trail(look, palette.friendly, charge.previous, |burst| {
                burst.toward(charge.velocity)
            });
        }
        if game
            .hero()
            .position
            .xz()
            .distance(game.hero().previous.xz())
            > 0.02
        {
            self.emit(
                9.0,
                Burst::new(Effect::Smoke, game.hero().previous, SMOKE).scaled(0.75),
            );
        }
    }

    fn emit_trail(
        &mut self,
        look: &Look,
        plain: LinearRgba,
        at: Vec3,
        shape: impl FnOnce(Burst) -> Burst,
    ) {
        if !look.trail.sprays.is_empty() {
            self.emit(
                look.trail.rate,
                shape(Burst::of_look(look, &look.trail, at, plain)),
            );
        }
    }

    fn sample<'a, T>(&mut self, all: &'a [T]) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let stride = all.len().div_ceil(SAMPLE).max(1);
        all.iter()
            .skip(self.rng.random_range(0..stride))
            .step_by(stride)
    }

    fn emit(&mut self, per_second: f32, burst: Burst) {
        if self.rng.random::<f32>() < per_second * self.seconds {
            self.bursts.push(burst);
        }
    }
}
