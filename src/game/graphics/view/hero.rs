//! The hero, whose legs go where it walks while its gun follows the pointer.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

use super::cover::is_covered;
use super::painter::{Painter, brighter, facing, on_ground};
use super::turrets::{Stance, aimed, draw_jointed, kick};
use crate::config::{BARRIER_HEIGHT, DT, Map, Tile};
use crate::game::camera::Rig;
use crate::game::controls::Controls;
use crate::game::graphics::models::{Joint, Model, Role};
use crate::game::graphics::render::{Instance, Style};
use crate::game::input::PlayerInput;
use crate::game::session::Session;
use crate::sim::{Match, seconds};

/// It is drawn larger than life, to be found at a glance among turrets.
const SIZE: f32 = 1.15;
/// Metres that one stride of each leg covers.
const STRIDE: f32 = 3.0;
/// It starts to fade when the camera is nearer than the second of these, in metres, and is faintest
/// at the first.
const FADE: [f32; 2] = [1.0, 4.5];

#[derive(Default)]
pub(super) struct HeroPose {
    hips: Quat,
    shoulders: Quat,
    strides: f32,
    /// From 0, standing, to 1, running.
    effort: f32,
    /// How far a barrier has it off the ground.
    height: f32,
}

impl HeroPose {
    fn advance(&mut self, game: &Match, looking: Option<Vec2>, seconds: f32, real_seconds: f32) {
        let hero = game.hero();
        let speed = hero.position.distance(hero.previous) / DT;
        let ease = |rate: f32| 1.0 - (-rate * seconds.max(real_seconds)).exp();
        let looking = looking.or(hero.walking.try_normalize());
        self.shoulders = self
            .shoulders
            .slerp(looking.map_or(self.shoulders, facing), ease(25.0));
        // When it walks away from its aim it walks backwards, so that the waist does not twist.
        let ahead = (self.shoulders * Vec3::NEG_Z).xz();
        let way = if hero.walking.dot(ahead) < -0.1 {
            -1.0
        } else {
            1.0
        };
        self.hips = self
            .hips
            .slerp(facing((hero.walking * way).normalize_or(ahead)), ease(14.0));
        // It hops up a stride early, so that its feet clear the edge.
        let is_barrier = |point| game.map().tile(Map::cell_at(point)) == Some(Tile::Barrier);
        let is_up =
            is_barrier(hero.position.xz()) || is_barrier(hero.position.xz() + hero.walking * 0.5);
        self.height = self
            .height
            .lerp(if is_up { BARRIER_HEIGHT } else { 0.0 }, ease(22.0));
        self.strides = (self.strides + way * speed * seconds / STRIDE).fract();
        self.effort = self.effort.lerp((speed / 3.0).min(1.0), ease(14.0));
    }
}

pub(super) fn draw(
    mut painter: Painter,
    mut pose: Local<HeroPose>,
    (session, controls, input): (Res<Session>, Res<Controls>, Res<PlayerInput>),
    (rig, time): (Res<Rig>, Res<Time>),
) {
    let game = session.game();
    let feet = session.hero_feet() + Vec3::Y * pose.height;
    let hero = game.hero();
    let def = game.hero_def();
    let model = painter.model(&def.model, Role::Hero);
    let friendly = painter.palette.friendly;
    let overhead =
        Instance::at(feet + Vec3::Y * 2.6).turned(rig.rotation * Quat::from_rotation_x(FRAC_PI_2));
    let bar = |painter: &mut Painter, share: f32, colour| {
        let bar = overhead
            .stretched(Vec3::new(0.75, 1.0, 0.12))
            .tinted(colour)
            .with(share, 0.0);
        painter.draw(Style::Bar, painter.shapes.square, bar);
    };
    if let Some(tick) = hero.returns_at {
        let fallen = Instance::at(feet + Vec3::Y * 0.35)
            .turned(pose.hips * Quat::from_rotation_x(FRAC_PI_2))
            .sized(SIZE);
        painter.draw(
            Style::Solid,
            model.whole,
            fallen.tinted(LinearRgba::gray(0.45)),
        );
        bar(
            &mut painter,
            1.0 - seconds(tick.saturating_sub(game.tick())) as f32 / def.return_after.max(DT),
            LinearRgba::WHITE,
        );
        return;
    }

    let is_firing = !hero.gun.is_loaded();
    let pointed = input
        .aim
        .map(|aim| aim.ground)
        .filter(|_| session.takes_commands() && !controls.build_view);
    let looking = match &controls.throw {
        _ if is_firing => Some(hero.gun.barrel.xz()),
        Some(throw) => (-throw.pull).try_normalize(),
        None => pointed.and_then(|point| (point - feet.xz()).try_normalize()),
    };
    pose.advance(
        game,
        looking,
        session.ticks_this_frame() * DT,
        time.delta_secs(),
    );

    let swing = (pose.strides * TAU).sin() * pose.effort;
    let since_hurt = hero
        .hurt_at
        .map_or(f32::MAX, |tick| game.tick().saturating_sub(tick) as f32);
    let hurt = painter
        .palette
        .hostile
        .with_alpha((0.5 - since_hurt / 24.0).max(0.0));
    let body = Instance::at(feet + Vec3::Y * 0.1 * swing.abs())
        .turned(pose.hips)
        .sized(SIZE)
        .washed(hurt);
    let muzzle = if is_firing {
        aimed(hero.gun.muzzle())
    } else {
        pose.shoulders
    };
    let stance = Stance {
        head: pose.shoulders,
        muzzle,
        kick: kick(&hero.gun, def.fire_interval),
    };
    let opacity = f32::inverse_lerp(FADE[0], FADE[1], rig.eye.distance(feet + Vec3::Y * 1.5))
        .clamp(0.15, 1.0);
    let style = if opacity < 1.0 {
        Style::Ghost
    } else {
        Style::Solid
    };
    draw_figure(
        &mut painter,
        style,
        &model,
        body.tinted(LinearRgba::WHITE.with_alpha(opacity)),
        stance,
        swing,
    );
    if is_covered(game.map(), rig.eye, feet) {
        draw_figure(
            &mut painter,
            Style::Hidden,
            &model,
            body.tinted(friendly.with_alpha(0.6)),
            stance,
            swing,
        );
    }

    painter.blob(feet.xz(), 1.0, 0.9);
    painter.ring(
        Style::Paint,
        on_ground(feet.xz()) + Vec3::Y * pose.height,
        0.85,
        0.1,
        brighter(friendly, 1.2).with_alpha(0.9 * opacity),
    );
    if hero.health < def.health.into() && opacity == 1.0 {
        bar(&mut painter, hero.health as f32 / def.health, friendly);
    }
}

fn draw_figure(
    painter: &mut Painter,
    style: Style,
    model: &Model,
    body: Instance,
    stance: Stance,
    swing: f32,
) {
    draw_jointed(painter, style, model, body, stance);
    for (joint, swing) in [(Joint::LeftLeg, swing), (Joint::RightLeg, -swing)] {
        if let Some(leg) = model.part(joint) {
            let position = body.position + body.rotation * leg.pivot * body.scale;
            let rotation = body.rotation * Quat::from_rotation_x(0.85 * swing);
            painter.draw(
                style,
                leg.mesh,
                Instance {
                    position,
                    rotation,
                    ..body
                },
            );
        }
    }
}
