//! Enemies: one mesh for each kind, animated in the shader, with their shadows and bars.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

use super::cover::is_covered;
use super::painter::{Painter, brighter, on_ground};
use crate::config::{Armor, Config, DT};
use crate::game::camera::Rig;
use crate::game::graphics::models::Role;
use crate::game::graphics::palette::{EARTH, linear};
use crate::game::graphics::render::{Instance, Style};
use crate::game::session::Session;
use crate::game::settings::Settings;
use crate::sim::{Enemy, lift};

/// Models are made for a body of this radius.
pub const MODEL_RADIUS: f32 = 0.5;
const FLASH_TICKS: f32 = 4.0;
/// Seconds that a new enemy takes to grow to its size.
const GROWTH: f32 = 0.2;
const ARMOUR: LinearRgba = LinearRgba::rgb(0.75, 0.72, 0.74);
/// The opacity of an enemy that is cloaked, and of any other that turrets cannot aim at.
const CLOAKED: f32 = 0.45;
const UNTARGETABLE: f32 = 0.65;
const SHIELD: LinearRgba = LinearRgba::rgb(0.9, 0.7, 1.0);

/// What the view remembers of an enemy between frames, so that it turns smoothly and its feet keep
/// pace with the ground.
#[derive(Clone, Copy)]
pub(super) struct Gait {
    id: u32,
    forward: Vec2,
    strides: f32,
    age: f32,
}

/// This frame's gaits and the last frame's, each in order of id. They swap, to save allocating.
#[derive(Default)]
pub(super) struct Gaits([Vec<Gait>; 2]);

impl Gait {
    fn new(enemy: &Enemy, age: f32) -> Self {
        Self {
            id: enemy.id,
            forward: enemy.heading.normalize_or(Vec2::Y),
            strides: (enemy.id as f32 * 0.618).fract(),
            age,
        }
    }

    fn advance(&mut self, enemy: &Enemy, seconds: f32) {
        let pace = if enemy.flies() {
            5.0
        } else {
            (enemy.velocity().length() / enemy.radius * 0.4).min(5.0)
        };
        self.strides = (self.strides + pace * seconds).fract();
        self.forward = (self.forward + enemy.heading * (12.0 * seconds)).normalize_or(self.forward);
        self.age += seconds;
    }

    /// The turn from -Z to `forward`, found without trigonometry because it is done for every
    /// enemy.
    fn rotation(&self) -> Quat {
        Quat::from_vec4(
            Vec4::new(0.0, -self.forward.x, 0.0, 1.0 - self.forward.y).normalize_or(Vec4::Y),
        )
    }
}

pub(super) fn draw(
    mut painter: Painter,
    mut gaits: Local<Gaits>,
    session: Res<Session>,
    rig: Res<Rig>,
    settings: Res<Settings>,
) {
    let game = session.game();
    // By kind, and then by phase.
    let mut models = Vec::new();
    let mut first_models = Vec::new();
    for def in &game.config().enemies {
        first_models.push(models.len());
        models.extend(
            def.forms
                .iter()
                .map(|form| (painter.model(&form.model, Role::Enemy), form.armor)),
        );
    }
    let fraction = session.fraction();
    let seconds = session.ticks_this_frame() * DT;
    let upright = rig.rotation * Quat::from_rotation_x(FRAC_PI_2);
    let flash_strength = if settings.reduced_flashing { 0.08 } else { 0.4 };

    gaits.0.swap(0, 1);
    let [current, last] = &mut gaits.0;
    current.clear();
    let mut known = last.iter().peekable();
    for enemy in game.enemies() {
        while known.next_if(|gait| gait.id < enemy.id).is_some() {}
        let newborn = || Gait::new(enemy, if seconds > 0.0 { 0.0 } else { GROWTH });
        let mut gait = known
            .next_if(|gait| gait.id == enemy.id)
            .copied()
            .unwrap_or_else(newborn);
        gait.advance(enemy, seconds);
        current.push(gait);

        let at = enemy.previous.lerp(enemy.position.xz(), fraction);
        if !painter.canvas.sees(
            lift(at, enemy.position.y),
            2.0 * enemy.radius + enemy.position.y + 1.0,
        ) {
            continue;
        }
        if enemy.is_burrowed {
            let mound = Instance::at(lift(at, 0.0))
                .turned(gait.rotation())
                .stretched(Vec3::new(1.15, 0.55, 1.5) * enemy.radius)
                .tinted(EARTH);
            painter.draw(Style::Solid, painter.shapes.ball, mound);
            painter.ring(
                Style::Paint,
                on_ground(at),
                enemy.radius * 1.7,
                0.07,
                painter.palette.hostile.with_alpha(0.6),
            );
            continue;
        }
        let (model, armor) =
            models[first_models[usize::from(enemy.kind.0)] + usize::from(enemy.phase)];
        let since_hit = enemy
            .hit_at
            .map_or(f32::MAX, |tick| game.tick().saturating_sub(tick) as f32);
        let flash = (1.0 - since_hit / FLASH_TICKS).max(0.0);
        let size = enemy.radius / MODEL_RADIUS
            * (0.3 + 0.7 * gait.age / GROWTH).min(1.0)
            * (1.0 + 0.1 * flash);
        let bob = (gait.strides * 2.0).fract()
            * (1.0 - (gait.strides * 2.0).fract())
            * 0.25
            * enemy.radius;
        let feet = lift(at, enemy.position.y - enemy.radius + bob);
        // A big body is hit all the time, and would never show its own colour.
        let flash = flash * (MODEL_RADIUS / enemy.radius).min(1.0).powi(3);
        let body = Instance::at(feet)
            .turned(gait.rotation())
            .sized(size)
            .with(gait.strides, if enemy.flies() { -1.0 } else { 1.0 });
        let washed = body.washed(wash(enemy, game.config(), flash * flash_strength));
        if enemy.is_targetable() {
            painter.draw(Style::Solid, model.whole, washed);
            painter.blob(at, enemy.position.y, enemy.radius * 1.45);
        } else {
            let opacity = if enemy.is_cloaked {
                CLOAKED
            } else {
                UNTARGETABLE
            };
            painter.draw(
                Style::Ghost,
                model.whole,
                washed.tinted(LinearRgba::WHITE.with_alpha(opacity)),
            );
        }
        if enemy.is_cloaked {
            painter.ring(
                Style::Paint,
                on_ground(at),
                enemy.radius * 1.5,
                0.06,
                SHIELD.with_alpha(0.7),
            );
        }
        if !armor.is_even() && !enemy.is_cloaked {
            draw_armour(&mut painter, armor, body.sized(enemy.radius * 1.4));
        }
        if is_covered(game.map(), rig.eye, feet) {
            painter.draw(
                Style::Hidden,
                model.whole,
                body.tinted(painter.palette.hostile.with_alpha(0.4)),
            );
        }
        mark(
            &mut painter,
            enemy,
            game.config(),
            Instance::at(feet + Vec3::Y * (model.size.y * size + 0.3)).turned(upright),
        );
    }
}

/// The flash of a hit, or else the tint of the first status that has one.
fn wash(enemy: &Enemy, config: &Config, flash: f32) -> LinearRgba {
    if flash > 0.0 {
        return LinearRgba::new(2.0, 0.9, 0.7, flash);
    }
    let mut statuses = enemy.applications().iter();
    let tint = statuses.find_map(|on| config.status_look(on.status)?.tint);
    tint.map_or(LinearRgba::NONE, |tint| {
        (linear(tint.color) * tint.brightness).with_alpha(tint.opacity)
    })
}

/// A plate on each side that is better armoured than the weakest, and taller the thicker it is.
fn draw_armour(painter: &mut Painter, armor: Armor, body: Instance) {
    let thinnest = armor.front.min(armor.side).min(armor.back);
    for (quarter, thickness) in [armor.front, armor.side, armor.back, armor.side]
        .into_iter()
        .enumerate()
    {
        if thickness > thinnest {
            let share = (thickness - thinnest) / (armor.thickest() - thinnest);
            let plate = body
                .turned(body.rotation * Quat::from_rotation_y(FRAC_PI_2 * quarter as f32))
                .stretched(body.scale * Vec3::new(1.0, 0.3 + 0.8 * share, 1.0));
            painter.draw(Style::Solid, painter.shapes.armour, plate.tinted(ARMOUR));
        }
    }
}

/// The bar of a hurt enemy, the ring of a shielded one, and the mark on the ground under a flyer.
fn mark(painter: &mut Painter, enemy: &Enemy, config: &Config, overhead: Instance) {
    let shield = if enemy.shield > 0.0 {
        (enemy.shield / enemy.max_shield(config)) as f32
    } else {
        0.0
    };
    let centre = overhead.position.with_y(enemy.position.y);
    let hostile = painter.palette.hostile;
    if enemy.health < enemy.max_health || (0.0 < shield && shield < 1.0) {
        let size = Vec3::new(
            0.16 + 0.55 * enemy.radius,
            1.0,
            0.055 + 0.045 * enemy.radius,
        );
        let bar = overhead
            .stretched(size)
            .tinted(hostile.mix(&LinearRgba::WHITE, 0.08))
            .with((enemy.health / enemy.max_health) as f32, shield);
        painter.draw(Style::Bar, painter.shapes.square, bar);
    }
    if shield > 0.0 {
        let pulse = 1.45 + 0.05 * (painter.seconds() * TAU).sin();
        let bubble = Instance {
            position: centre,
            ..overhead
        }
        .sized(enemy.radius * pulse);
        painter.draw(
            Style::Beam,
            painter.shapes.bubble,
            bubble.tinted(brighter(SHIELD, 1.2).with_alpha(0.3 + 0.5 * shield)),
        );
    }
    if enemy.flies() {
        painter.streak(
            [on_ground(centre.xz()), centre],
            0.09,
            [hostile.with_alpha(0.5), hostile.with_alpha(0.0)],
        );
    }
}
