//! Writes what the window shows to the file that `ENFILADE_PROBE` names, after every frame, for
//! tests that drive it from outside.

use std::fs;
use std::path::PathBuf;

use bevy::diagnostic::FrameCount;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_hanabi::{CompiledParticleEffect, EffectSpawner};
use serde_json::{Map, Value, json};

use super::capture::Ready;
use crate::game::camera::Rig;
use crate::game::controls::Controls;
use crate::game::graphics::render::Canvas;
use crate::game::schedule::Screen;
use crate::game::session::Session;
use crate::game::settings::Quality;
use crate::sim::PortalColor;

#[derive(Resource)]
struct Probe(PathBuf);

pub(super) fn plugin(app: &mut App) {
    if let Some(path) = std::env::var_os("ENFILADE_PROBE") {
        app.insert_resource(Probe(path.into()))
            .add_systems(Last, write);
    }
}

#[derive(SystemParam)]
struct Interface<'w, 's> {
    nodes: Query<
        'w,
        's,
        (
            Entity,
            &'static ComputedNode,
            &'static UiGlobalTransform,
            &'static InheritedVisibility,
        ),
    >,
    names: Query<'w, 's, &'static Name>,
    texts: Query<'w, 's, &'static Text>,
}

impl Interface<'_, '_> {
    /// Each node that can be seen, with the pixel at its middle.
    fn visible(&self) -> impl Iterator<Item = (Entity, Vec2)> {
        let seen = self
            .nodes
            .iter()
            .filter(|(_, node, _, visible)| visible.get() && !node.is_empty());
        seen.map(|(entity, _, transform, _)| (entity, transform.translation))
    }
}

fn write(
    (probe, frames, ready, quality): (Res<Probe>, Res<FrameCount>, Res<Ready>, Res<Quality>),
    (session, controls, rig, canvas): (Res<Session>, Res<Controls>, Res<Rig>, Res<Canvas>),
    window: Single<&Window, With<PrimaryWindow>>,
    interface: Interface,
    effects: Query<(&CompiledParticleEffect, &EffectSpawner)>,
    mut particles: Local<u32>,
    (entities, images): (Query<()>, Res<Assets<Image>>),
) -> Result {
    let game = session.game();
    *particles += effects
        .iter()
        .filter(|(effect, _)| effect.is_ready())
        .map(|(_, spawner)| spawner.spawn_count)
        .sum::<u32>();
    let named = interface.visible().filter_map(|(node, middle)| {
        Some((interface.names.get(node).ok()?.to_string(), json!(middle)))
    });
    let texts = interface
        .visible()
        .filter_map(|(node, _)| Some(&interface.texts.get(node).ok()?.0));
    let turrets = game.turrets().iter().map(|turret| {
        let kind = &game.config().turret(turret.kind).id;
        let targeting = turret.targeting(game.tier_of(turret));
        json!({ "kind": kind, "cell": turret.cell, "tier": turret.tier, "targeting": targeting })
    });
    let state = json!({
        "frame": frames.0,
        "ready": ready.0,
        "focused": window.focused,
        "size": window.size(),
        "quality": *quality,
        "in_menu": session.screen() == Screen::Title,
        "paused": session.paused,
        "speed": session.speed,
        "report": game.report(),
        "waves_started": game.waves().started,
        "turrets": turrets.collect::<Value>(),
        "portals": PortalColor::ALL.map(|color| game.portals().get(color)),
        "sling_charges": game.sling().charges,
        "controls": {
            "holding": controls.holding.map(|kind| &game.config().turret(kind).id),
            "selected": controls.selected,
            "build_view": controls.build_view,
            "debug": controls.debug,
            "landing": controls.throw.as_ref().map(|throw| throw.path.end),
            "buttons": controls.button_hints(),
        },
        "camera": { "eye": rig.eye, "clip_from_world": rig.clip_from_world, "resting": rig.resting, "pulled_in": rig.pulled_in },
        "particles": *particles,
        "counts": { "entities": entities.count(), "images": images.len(), "meshes": canvas.mesh_count() },
        "nodes": named.collect::<Map<_, _>>(),
        "texts": texts.collect::<Vec<_>>(),
    });
    // Renamed into place, so that a reader never sees half of it.
    let draft = probe.0.with_extension("draft");
    fs::write(&draft, state.to_string())?;
    Ok(fs::rename(draft, &probe.0)?)
}
