//! Opens each frame's canvas, and lights it by the level's theme.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::stage::{HAZE_REACH, Stage};
use crate::config::{DT, WALL_HEIGHT};
use crate::game::camera::Rig;
use crate::game::graphics::palette::linear;
use crate::game::graphics::render::{Canvas, Lighting};
use crate::game::options::Options;
use crate::game::session::Session;
use crate::game::settings::Settings;

/// Past this many metres from the middle of the view, things cast no shadow of their own.
const SHADOW_RADIUS: f32 = 70.0;

pub(super) fn begin(
    mut canvas: ResMut<Canvas>,
    mut clear: ResMut<ClearColor>,
    stage: Res<Stage>,
    (rig, window): (Res<Rig>, Single<&Window, With<PrimaryWindow>>),
    settings: Res<Settings>,
    (session, options, time): (Res<Session>, Res<Options>, Res<Time>),
) {
    canvas.begin(rig.clip_from_world);
    let (Some(theme), Some(ground)) = (stage.theme(), &canvas.ground) else {
        return;
    };
    let light = theme.light;
    let to_sun = stage.to_sun;
    let colour = |rgb| linear(rgb).to_vec4();
    let side = canvas.shadow_map.unwrap_or(1) as f32;
    clear.0 = linear(light.haze).into();
    canvas.lighting = Lighting {
        shadow_from_world: shadow_from_world(rig.ground_in_view(), to_sun, side),
        eye: rig.eye,
        // A picture goes by the match's clock, so that it is the same each time.
        seconds: if options.job.is_some() {
            session.now() as f32 * DT
        } else {
            time.elapsed_secs_wrapped()
        },
        to_sun,
        // Bloom spreads whatever passes white. With no bloom, that would only wash the colour out.
        glow: if canvas.shadow_map.is_some() {
            2.2
        } else {
            1.35
        },
        sun: colour(light.sun).truncate() * light.strength,
        hostile_shift: f32::from(settings.colour_blind),
        sky: colour(light.sky).truncate(),
        shadow_texel: 1.1 / side,
        bounce: colour(light.bounce),
        rim: colour(light.rim),
        haze: colour(light.haze).with_w(1.0 / HAZE_REACH),
        stain: colour(theme.ground.stain),
        lamp: colour(light.lamp),
        baked: [ground.area.min, ground.area.size().recip()],
        field: [
            stage.field / 2.0,
            2.0 / window.physical_size().max(UVec2::ONE).as_vec2(),
        ],
    };
}

/// The sun's view of the ground that the camera sees. It moves in whole texels and grows in steps,
/// so edges do not crawl.
fn shadow_from_world(ground: Rect, to_sun: Vec3, side: f32) -> Mat4 {
    let radius = ((ground.half_size().length() + WALL_HEIGHT) / 8.0).ceil() * 8.0;
    let radius = radius.min(SHADOW_RADIUS);
    let sun_from_world = Mat4::look_to_rh(Vec3::ZERO, -to_sun, Vec3::Y);
    let texel = 2.0 * radius / side;
    let centre =
        sun_from_world.transform_point3(Vec3::new(ground.center().x, 0.0, ground.center().y));
    let Vec3 { x, y, z } = (centre / texel).round() * texel;
    Mat4::orthographic_rh(
        x - radius,
        x + radius,
        y - radius,
        y + radius,
        -z - 4.0 * radius,
        -z + 4.0 * radius,
    ) * sun_from_world
}
