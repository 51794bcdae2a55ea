//! Pointers at the edge of the screen to enemies out of sight, and between waves to the gates that
//! they will come from.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::config::{EnemyKind, Map};
use crate::game::ui::context::UiContext;
use crate::game::ui::format::short;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;
use crate::sim::lift;

/// Threats in one of this many directions share a pointer.
const SECTORS: usize = 8;
/// A larger crowd is sampled down to about this many, each counting for those skipped.
const SAMPLE: usize = 1000;
/// Metres from the core within which a threat's pointer throbs.
const URGENT: f32 = 16.0;
const SIZE: f32 = 40.0;

#[derive(Clone, Copy)]
struct Threat {
    at: Vec2,
    /// None for a gate.
    kind: Option<EnemyKind>,
    remaining: f32,
    count: usize,
}

pub(super) fn view(ui: &UiContext) -> Element {
    let game = ui.game();
    let screen = Rect::from_corners(Vec2::ZERO, ui.screen());
    let stride = game.enemies().len() / SAMPLE + 1;
    let enemies = game.enemies().iter().step_by(stride).map(|enemy| Threat {
        at: ui.project(enemy.position),
        kind: Some(enemy.kind),
        remaining: enemy.remaining,
        count: stride,
    });
    let next = game
        .level()
        .wave(game.waves().started)
        .filter(|_| game.waves().under_way() == 0);
    let gates = game.map().gates.iter().filter(|&(&gate, _)| {
        next.is_some_and(|wave| {
            wave.groups
                .iter()
                .any(|group| group.gate == u32::from(gate))
        })
    });
    let gates = gates.map(|(_, cells)| Threat {
        at: ui.project(lift(Map::centre(cells[0]), 0.0)),
        kind: None,
        remaining: f32::MAX,
        count: 0,
    });

    let mut sectors = [None::<Threat>; SECTORS];
    for threat in enemies
        .chain(gates)
        .filter(|threat| !screen.contains(threat.at))
    {
        let turn = (threat.at - screen.center()).to_angle() / TAU + 1.0;
        let sector = &mut sectors[(turn * SECTORS as f32).round() as usize % SECTORS];
        let leader = sector
            .filter(|leader| leader.remaining <= threat.remaining)
            .unwrap_or(threat);
        *sector = Some(Threat {
            count: threat.count + sector.map_or(0, |others| others.count),
            ..leader
        });
    }
    sectors.into_iter().fold(row(0.0).cover(), |all, threat| {
        all.maybe(threat.map(|threat| pointer(ui, threat)))
    })
}

fn pointer(ui: &UiContext, threat: Threat) -> Element {
    // The track that pointers run on, inside the bars at the top and the bottom.
    let track = Rect::from_corners(Vec2::new(40.0, 100.0), ui.screen() - Vec2::new(40.0, 170.0));
    let way = (threat.at - track.center()).normalize_or(Vec2::Y);
    let at = track.center() + way * (track.half_size() / way.abs()).min_element();
    let hostile = ui.palette.hostile.into();
    let throb = if threat.remaining < URGENT {
        3.0 * ui.sway()
    } else {
        0.0
    };
    let picture = threat.kind.map_or_else(
        || icon(WAVE, 24.0),
        |kind| enemy_icon(ui.game().config().enemy(kind), 32.0),
    );
    let count = (threat.count > 1).then(|| {
        row(0.0)
            .fill(SUNKEN)
            .pad(4.0, 0.0)
            .with(text(short(threat.count as f64), 12.0))
    });
    let arrow = row(0.0)
        .cover()
        .centred()
        .with(text("▶", 17.0).colour(hostile))
        .turn(way.to_angle());
    row(0.0)
        .pin(UiRect {
            left: px(0),
            top: px(0),
            ..UiRect::AUTO
        })
        .size(SIZE, SIZE)
        .fill(PANEL)
        .edge(hostile, 2.0)
        .round(SIZE / 2.0)
        .centred()
        .shift((at - SIZE / 2.0 + way * throb).round())
        .with(picture)
        .with(arrow.shift(way * (SIZE / 2.0 + 7.0)))
        .maybe(count.map(|count| {
            count.pin(UiRect {
                right: px(-8),
                bottom: px(-8),
                ..UiRect::AUTO
            })
        }))
}
