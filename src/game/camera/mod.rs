//! The one camera: the controls steer the [`Rig`], which places it.

mod composition;
mod overview;
mod rig;

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::config::Map;
use crate::game::options::Options;
use crate::game::platform::engine::CameraTarget;
use crate::game::schedule::{Frame, Screen};
use crate::game::session::{MatchEvent, MatchStarted, Session};
use crate::game::settings::Settings;
use crate::sim::camera::Heading;
use crate::sim::{Event, Source};

pub use rig::{Rig, Scene};

/// The world and the interface are both drawn through it.
#[derive(Component)]
pub struct MainCamera;

/// What the controls want to have in view.
#[derive(Resource, Default)]
pub struct Framing {
    pub build_view: bool,
    /// A point on the ground to keep in view beside the hero.
    pub lean_toward: Option<Vec2>,
}

/// Radians that the hardest shake turns the view.
const SHAKE: f32 = 0.012;

pub(super) fn plugin(app: &mut App) {
    let lens = PerspectiveProjection {
        near: rig::NEAR,
        ..default()
    };
    let target = app.world().resource::<CameraTarget>().0.clone();
    let look = (
        Tonemapping::None,
        DebandDither::Disabled,
        Msaa::Off,
        Projection::Perspective(lens),
    );
    app.world_mut().spawn((
        MainCamera,
        Camera3d::default(),
        IsDefaultUiCamera,
        target,
        look,
    ));
    app.add_systems(OnEnter(Screen::Title), frame_whole_field);
    app.init_resource::<Rig>()
        .init_resource::<Framing>()
        .add_systems(
            Update,
            (
                drift.run_if(in_state(Screen::Title)),
                advance_rig,
                move_camera,
                shake.run_if(in_state(Screen::Playing)),
            )
                .chain()
                .in_set(Frame::Camera),
        );
}

/// Behind the menu, which covers the left of the window, the camera sways and keeps the fight to
/// the right.
fn drift(mut rig: ResMut<Rig>, session: Res<Session>, time: Res<Time>) {
    let overview = &mut rig.overview;
    let game = session.game();
    let middle = game.map().extent() / 2.0;
    // Halfway between the guns and their targets, which through a portal may be far apart.
    let ends = game.turrets().iter().filter_map(|turret| {
        let target = game.enemy(turret.target?.enemy())?;
        Some(
            Map::centre(turret.cell)
                .midpoint(target.position.xz())
                .extend(1.0),
        )
    });
    let sum = ends.sum::<Vec3>() + middle.extend(1.0);
    let action = sum.xy() / sum.z;
    overview.yaw = 0.25 * (time.elapsed_secs_wrapped() * 0.06 + 1.0).sin();
    overview.closer = 0.3;
    let heading = Heading::of(&game.config().game.camera);
    let right = heading.to_ground(Vec2::from_angle(-overview.yaw));
    let goal = action - middle - right * overview.distance * 0.17;
    overview.pan = if overview.pan == Vec2::ZERO {
        goal
    } else {
        overview.pan.move_towards(goal, time.delta_secs())
    };
}

fn frame_whole_field(mut framing: ResMut<Framing>) {
    *framing = Framing {
        build_view: true,
        lean_toward: None,
    };
}

fn advance_rig(
    mut rig: ResMut<Rig>,
    mut started: MessageReader<MatchStarted>,
    (session, framing, options): (Res<Session>, Res<Framing>, Res<Options>),
    window: Single<&Window, With<PrimaryWindow>>,
    time: Res<Time>,
) {
    let game = session.game();
    let scene = Scene {
        space: game.space(),
        def: &game.config().game.camera,
        field: game.map().extent(),
        feet: session.hero_feet(),
        build_view: framing.build_view,
        lean_toward: framing.lean_toward,
        // A minimised window has no size.
        aspect: window.width().max(1.0) / window.height().max(1.0),
    };
    if started.read().count() > 0 || rig.boom.is_none() {
        *rig = Rig::new(scene, options.pose.zoom.unwrap_or(scene.def.zoom));
    }
    rig.advance(scene, time.delta_secs());
}

fn move_camera(camera: Single<(&mut Transform, &mut Projection), With<MainCamera>>, rig: Res<Rig>) {
    let (mut transform, mut projection) = camera.into_inner();
    *transform = Transform::from_translation(rig.eye).with_rotation(rig.rotation);
    if let Projection::Perspective(lens) = &mut *projection {
        lens.fov = rig.field_of_view;
    }
}

/// Shake only turns the camera, so it can never push it into a wall.
fn shake(
    mut camera: Single<&mut Transform, With<MainCamera>>,
    mut trauma: Local<f32>,
    mut events: MessageReader<MatchEvent>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    let jolts = events.read().map(|MatchEvent(event)| match event {
        Event::Blast {
            source: Source::Sling,
            ..
        }
        | Event::Leak { .. } => 0.7,
        Event::HeroDown { .. } | Event::Phase { .. } => 1.0,
        Event::HeroHurt { .. } => 0.45,
        _ => 0.0,
    });
    *trauma = jolts
        .fold(*trauma - 2.0 * time.delta_secs(), f32::max)
        .max(0.0);
    let angle = *trauma * *trauma * SHAKE * settings.screen_shake;
    let [yaw, pitch, roll] =
        [47.0, 59.0, 37.0].map(|rate| (time.elapsed_secs_wrapped() * rate).sin() * angle);
    camera.rotation *= Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll);
}
