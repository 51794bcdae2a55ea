//! Particles. Events become bursts, the pools serve those nearest the view, and two Hanabi effects
//! draw them all.

mod cues;
mod emitter;
mod lingering;
mod pool;
mod recipes;
mod spray;

use std::time::Duration;

use bevy::prelude::*;
use bevy_hanabi::{
    CompiledParticleEffect, EffectAsset, EffectProperties, EffectSimulation, EffectSpawner,
    EffectSystems, HanabiPlugin, ParticleEffect,
};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use self::cues::Cues;
use self::emitter::SLOTS;
use self::lingering::Lingering;
use self::pool::Budget;
use self::recipes::Burst;
use self::spray::Spray;
use super::models::Role;
use super::view::Painter;
use crate::config::{DT, Shape, Weapon};
use crate::game::camera::Rig;
use crate::game::schedule::Frame;
use crate::game::session::{MatchEvent, Session};
use crate::game::settings::{Quality, Settings};
use crate::sim::Source;

/// Hanabi instances in the pool for light, and in the pool for solids.
const INSTANCES: [usize; 2] = [3, 3];
/// Fast-forward speeds particles up by no more than this, or they would be a flicker.
const FASTEST: f32 = 2.0;
/// A burst this far outside the view may still throw particles into it.
const VIEW_MARGIN: f32 = 3.0;

#[derive(Component)]
struct Emitter {
    pool: usize,
    index: usize,
    warm: bool,
}

/// The bursts that start in this frame.
#[derive(Resource)]
struct Bursts {
    list: Vec<Burst>,
    rng: Xoshiro256PlusPlus,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(HanabiPlugin)
        .insert_resource(Bursts {
            list: Vec::new(),
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
        })
        .add_systems(Startup, fill_pools)
        .add_systems(Update, (keep_time, gather).chain().in_set(Frame::Present))
        .add_systems(PostUpdate, fire.after(EffectSystems::TickSpawners));
}

fn fill_pools(mut commands: Commands, mut effects: ResMut<Assets<EffectAsset>>) {
    for (pool, instances) in INSTANCES.into_iter().enumerate() {
        let effect = effects.add(emitter::effect(pool == 1));
        for index in 0..instances {
            let instance = ParticleEffect {
                handle: effect.clone(),
                prng_seed: Some((pool * SLOTS + index) as u32),
            };
            commands.spawn((
                Emitter {
                    pool,
                    index,
                    warm: false,
                },
                instance,
                EffectProperties::default(),
            ));
        }
    }
}

/// Particles follow the match's ticks. While it stands still they play out, so that a turret built
/// in a pause is not left in its dust.
fn keep_time(mut clock: ResMut<Time<EffectSimulation>>, session: Res<Session>, time: Res<Time>) {
    let seconds = if session.paused || session.game().is_over() {
        time.delta_secs()
    } else {
        session.ticks_this_frame() * DT * (FASTEST / session.speed as f32).min(1.0)
    };
    clock.advance_by(Duration::from_secs_f32(seconds));
}

fn gather(
    mut bursts: ResMut<Bursts>,
    mut events: MessageReader<MatchEvent>,
    mut painter: Painter,
    (session, clock): (Res<Session>, Res<Time<EffectSimulation>>),
) {
    let Bursts { list, rng } = &mut *bursts;
    let game = session.game();
    let palette = *painter.palette;
    list.clear();
    let mut cues = Cues {
        game,
        palette: &palette,
        bursts: list,
        fallen: None,
    };
    for MatchEvent(event) in events.read() {
        let barrel = |source: Source| match source.tier(game.config()) {
            Some(tier) if tier.weapon().is_some_and(Weapon::is_aimed) => {
                painter.model(&tier.model, Role::Turret).barrel
            }
            Some(_) => 0.0,
            None => painter.model(&game.hero_def().model, Role::Hero).barrel,
        };
        cues.add(event, barrel);
    }
    let mut lingering = Lingering {
        rng,
        seconds: clock.delta_secs(),
        bursts: list,
    };
    lingering.gather(game, &palette);
    if !session.paused && !game.is_over() {
        lingering.gather_trails(game, &palette);
    }
    list.retain(|burst| painter.canvas.sees(burst.at, burst.scale + VIEW_MARGIN));
}

fn fire(
    mut bursts: ResMut<Bursts>,
    mut emitters: Query<(
        &mut Emitter,
        &CompiledParticleEffect,
        &mut EffectProperties,
        &mut EffectSpawner,
    )>,
    (rig, quality, settings): (Res<Rig>, Res<Quality>, Res<Settings>),
) {
    let density = match *quality {
        Quality::Low => 0.8,
        Quality::Medium => 1.0,
        Quality::High => 1.3,
    };
    let brightest = match *quality {
        _ if settings.reduced_flashing => 0.9,
        // With no bloom, a colour far past white would only lose its hue.
        Quality::Low => 1.1,
        Quality::Medium | Quality::High => 3.0,
    };
    let budget = Budget {
        sprays: INSTANCES.map(|count| count * SLOTS),
        density,
        brightest,
        flashes: !settings.reduced_flashing,
    };
    let served = pool::serve(&mut bursts.list, rig.focus(), budget);
    for (mut emitter, _, mut properties, mut spawner) in emitters
        .iter_mut()
        .filter(|(_, effect, ..)| effect.is_ready())
    {
        if !emitter.warm {
            // Drivers finish compiling a shader only when it first runs, so run each now, on a
            // particle of no size.
            emitter::fire(
                &[Spray::new(Shape::Puff, 1, 1.0).sized(0.0, 0.0)],
                &mut properties,
                &mut spawner,
            );
            emitter.warm = true;
        } else if let Some(sprays) = served[emitter.pool].chunks(SLOTS).nth(emitter.index) {
            emitter::fire(sprays, &mut properties, &mut spawner);
        }
    }
}
