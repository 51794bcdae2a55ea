//! Turrets, whose heads turn and whose barrels kick, and the ghost of one about to be built.

use bevy::prelude::*;

use super::cover::is_covered;
use super::painter::{Painter, SHADOW, brighter, on_top_of};
use crate::config::{Cell, Map, TICK_RATE, TierDef};
use crate::game::controls::Controls;
use crate::game::graphics::models::{Joint, Model, Role};
use crate::game::graphics::palette::linear;
use crate::game::graphics::render::{Instance, Style};
use crate::game::session::{MatchEvent, Session};
use crate::sim::{Event, Gun, Match, Turret, lift};

/// Seconds that a new or upgraded turret takes to spring up.
const SPRING: f32 = 0.35;
/// The most ticks that a barrel takes to run forward again after a shot.
const RUN_OUT: f32 = 22.0;
const STUNNED: LinearRgba = LinearRgba::new(0.25, 0.08, 0.5, 0.6);
/// A trap with no uses left.
const SPENT: LinearRgba = LinearRgba::new(0.02, 0.02, 0.025, 0.8);

/// How far a barrel has slid back, in metres. A slower gun kicks harder.
pub fn kick(gun: &Gun, fire_interval: f32) -> f32 {
    let interval = fire_interval * TICK_RATE as f32;
    let left = if gun.is_loaded() {
        0.0
    } else {
        (1.0 - (interval - gun.reload) / interval.min(RUN_OUT)).clamp(0.0, 1.0)
    };
    left * left * (0.14 + 0.25 * fire_interval.min(1.0))
}

/// The turn that points a barrel along `direction`.
pub fn aimed(direction: Vec3) -> Quat {
    Transform::IDENTITY.looking_to(direction, Vec3::Y).rotation
}

/// The turns of a head and its muzzle in the world, and how far the muzzle has slid back.
#[derive(Clone, Copy, Default)]
pub struct Stance {
    pub head: Quat,
    pub muzzle: Quat,
    pub kick: f32,
}

/// Draws the base, head and muzzle of a model that stands as `body` does.
pub fn draw_jointed(
    painter: &mut Painter,
    style: Style,
    model: &Model,
    body: Instance,
    stance: Stance,
) {
    let [Some(base), Some(head), Some(muzzle)] =
        [Joint::Base, Joint::Head, Joint::Muzzle].map(|joint| model.part(joint))
    else {
        return;
    };
    let neck = body.rotation * head.pivot;
    let breech =
        neck + stance.head * (muzzle.pivot - head.pivot) + stance.muzzle * Vec3::Z * stance.kick;
    let parts = [
        (base, body.rotation * base.pivot, body.rotation),
        (
            head,
            neck + stance.head * Vec3::Z * stance.kick * 0.2,
            stance.head,
        ),
        (muzzle, breech, stance.muzzle),
    ];
    for (part, offset, rotation) in parts {
        painter.draw(
            style,
            part.mesh,
            Instance {
                position: body.position + offset * body.scale,
                rotation,
                ..body
            },
        );
    }
}

pub(super) fn draw(
    mut painter: Painter,
    mut springing: Local<Vec<(Cell, f32)>>,
    mut events: MessageReader<MatchEvent>,
    (session, controls, time): (Res<Session>, Res<Controls>, Res<Time>),
) {
    let game = session.game();
    springing
        .iter_mut()
        .for_each(|(_, age)| *age += time.delta_secs() / SPRING);
    springing.retain(|&(_, age)| age < 1.0);
    for MatchEvent(event) in events.read() {
        if let Event::Built { cell, .. } | Event::Upgraded { cell, .. } = *event {
            springing.push((cell, 0.0));
        }
    }

    let eye = painter.canvas.lighting.eye;
    let friendly = painter.palette.friendly;
    for turret in game.turrets() {
        let at = Map::centre(turret.cell);
        let tier = game.tier_of(turret);
        if !painter.canvas.sees(lift(at, 1.0), 5.0) {
            continue;
        }
        let role = Role::of_turret(tier);
        let model = painter.model(&tier.model, role);
        let yaw = |facing: Vec2| aimed(lift(facing, 0.0));
        let head = yaw(turret.previous_facing).lerp(yaw(turret.facing), session.fraction());
        let muzzle = head * yaw(turret.facing).inverse() * aimed(turret.gun.muzzle());
        let stance = Stance {
            head,
            muzzle,
            kick: tier
                .projectile
                .as_ref()
                .map_or(0.0, |_| kick(&turret.gun, tier.fire_interval)),
        };
        let age = springing
            .iter()
            .find(|&&(cell, _)| cell == turret.cell)
            .map_or(1.0, |&(_, age)| age);
        let height = 0.4 + 0.6 * EaseFunction::BackOut.sample_clamped(age);
        let uses = tier.trap.as_ref().and_then(|trap| trap.uses);
        let wash = if turret.is_stunned(game.tick()) {
            STUNNED
        } else if uses.is_some_and(|uses| turret.used >= uses) {
            SPENT
        } else {
            friendly.with_alpha(0.7 * (1.0 - age))
        };
        let body = Instance::at(lift(at, turret.elevation))
            .stretched(Vec3::new(1.0, height, 1.0))
            .washed(wash);
        let draw_body = |painter: &mut Painter, style, body| match role {
            Role::Turret => draw_jointed(painter, style, &model, body, stance),
            _ => painter.draw(style, model.whole, body),
        };
        draw_body(&mut painter, Style::Solid, body);
        if turret.gun.charged > 0 && tier.charge > 0.0 {
            let barrel = if role == Role::Turret {
                model.barrel
            } else {
                0.0
            };
            draw_charge(&mut painter, game, turret, tier, barrel);
        }
        if role != Role::Trap {
            painter.blob(at, 1.0, 1.35);
            let contact = Instance::at(on_top_of(game.map(), turret.cell))
                .sized(1.45)
                .tinted(SHADOW.with_alpha(0.5))
                .with(0.6, 0.0);
            painter.draw(Style::Soft, painter.shapes.square, contact);
        }
        if is_covered(game.map(), eye, body.position) {
            draw_body(
                &mut painter,
                Style::Hidden,
                body.tinted(friendly.with_alpha(0.3)),
            );
        }
    }

    if let Some(cell) = controls.hovered.filter(|_| controls.holding.is_none()) {
        outline(
            &mut painter,
            game.map(),
            cell,
            LinearRgba::WHITE.with_alpha(0.7),
        );
    }
    if let Some(cell) = controls.selected {
        outline(&mut painter, game.map(), cell, brighter(friendly, 1.3));
    }
    if let Some(plan) = controls
        .plan
        .as_ref()
        .filter(|plan| usize::from(plan.kind.0) < game.config().turrets.len())
    {
        let colour = if plan.result.is_ok() {
            friendly
        } else {
            painter.palette.hostile
        };
        outline(&mut painter, game.map(), plan.cell, colour);
        let ground = Instance::at(on_top_of(game.map(), plan.cell));
        painter.draw(
            Style::Paint,
            painter.shapes.square,
            ground.tinted(colour.with_alpha(0.3)),
        );
        if game.turret_at(plan.cell).is_none() {
            let tier = game.tier(plan.kind, 0);
            let model = painter.model(&tier.model, Role::of_turret(tier));
            let ghost = ground
                .tinted(LinearRgba::WHITE.with_alpha(0.8))
                .washed(colour.with_alpha(0.35));
            painter.draw(Style::Ghost, model.whole, ghost);
        }
    }
}

/// A glow that swells at the muzzle, inside a ring that closes on it.
fn draw_charge(painter: &mut Painter, game: &Match, turret: &Turret, tier: &TierDef, barrel: f32) {
    let share = (turret.gun.charged as f32 / (tier.charge * TICK_RATE as f32)).min(1.0);
    let look = turret.source().look(game.config());
    let colour = brighter(look.color.map_or(painter.palette.friendly, linear), 1.3);
    let at = turret.pivot(tier) + turret.gun.barrel * barrel;
    painter.spark(at, 0.25 + 0.75 * share, colour, 0.6);
    painter.ring(
        Style::Beam,
        at,
        1.7 - 1.3 * share,
        0.09,
        colour.with_alpha(0.3 + 0.7 * share),
    );
}

fn outline(painter: &mut Painter, map: &Map, cell: Cell, colour: LinearRgba) {
    painter.draw(
        Style::Paint,
        painter.shapes.frame,
        Instance::at(on_top_of(map, cell))
            .tinted(colour)
            .with(0.13, 0.0),
    );
}
