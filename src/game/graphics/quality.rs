//! The three quality presets.

use bevy::camera::Hdr;
use bevy::post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;

use super::render::Canvas;
use crate::game::camera::MainCamera;
use crate::game::options::Options;
use crate::game::schedule::Frame;
use crate::game::settings::{Quality, Settings};

const BLOOM: Bloom = Bloom {
    intensity: 0.22,
    prefilter: BloomPrefilter {
        threshold: 1.0,
        threshold_softness: 0.2,
    },
    composite_mode: BloomCompositeMode::Additive,
    ..Bloom::NATURAL
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Quality::Low).add_systems(
        Update,
        (choose, apply.run_if(resource_changed::<Quality>))
            .chain()
            .in_set(Frame::Input),
    );
}

fn choose(
    options: Res<Options>,
    settings: Res<Settings>,
    adapter: Res<RenderAdapterInfo>,
    mut quality: ResMut<Quality>,
) {
    let suited = match adapter.device_type {
        wgpu::DeviceType::Cpu => Quality::Low,
        wgpu::DeviceType::DiscreteGpu => Quality::High,
        _ => Quality::Medium,
    };
    quality.set_if_neq(options.quality.or(settings.quality).unwrap_or(suited));
}

fn apply(
    mut commands: Commands,
    quality: Res<Quality>,
    camera: Single<Entity, With<MainCamera>>,
    mut canvas: ResMut<Canvas>,
) {
    let mut camera = commands.entity(*camera);
    canvas.shadow_map = match *quality {
        Quality::Low => None,
        Quality::Medium => Some(2048),
        Quality::High => Some(4096),
    };
    match *quality {
        Quality::Low => camera.insert(Msaa::Off).remove::<(Bloom, Hdr)>(),
        Quality::Medium => camera.insert((Msaa::Off, BLOOM)),
        Quality::High => camera.insert((Msaa::Sample4, BLOOM)),
    };
}
