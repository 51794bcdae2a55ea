//! The baseline that a developer would write first: each enemy is a glTF scene, and a system moves
//! it.

use std::collections::HashMap;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;

use crate::game::camera::MainCamera;
use crate::game::options::Options;
use crate::game::platform::assets::AssetFiles;
use crate::game::platform::engine::{self, CameraTarget, CannotDraw, Purpose};
use crate::game::session::Session;
use crate::sim::lift;

/// The scene of each enemy, by its id.
#[derive(Resource, Default)]
struct EnemyScenes(HashMap<u32, Entity>);

pub(super) fn sun() -> impl Bundle {
    (
        DirectionalLight::default(),
        Transform::IDENTITY.looking_to(Vec3::new(1.0, -2.0, -1.0), Vec3::Y),
    )
}

pub(super) fn app(options: &Options) -> Result<App, CannotDraw> {
    let mut app = engine::app(
        options.surface,
        Purpose::Baseline,
        AssetFiles::new(options.config_folder.as_deref()),
    )?;
    let target = app.world().resource::<CameraTarget>().0.clone();
    app.init_resource::<EnemyScenes>();
    app.world_mut().spawn(sun());
    app.world_mut()
        .spawn((Camera3d::default(), Msaa::Off, Tonemapping::None, target));
    Ok(app)
}

/// Puts the baseline's camera and enemies where the game's are. It is not timed, which favours the
/// baseline.
pub(super) fn follow(baseline: &mut World, game: &mut World) {
    let Some(EnemyScenes(mut last)) = baseline.remove_resource() else {
        return;
    };
    let mut cameras = game.query_filtered::<(&Transform, &Projection), With<MainCamera>>();
    for (mut transform, mut lens) in baseline
        .query::<(&mut Transform, &mut Projection)>()
        .iter_mut(baseline)
    {
        for camera in cameras.iter(game) {
            *transform = *camera.0;
            *lens = camera.1.clone();
        }
    }
    let game = game.resource::<Session>().game();
    let scenes = game.enemies().iter().filter_map(|enemy| {
        let path = game.config().enemy(enemy.kind).model.as_ref()?.as_str();
        let entity = last.remove(&enemy.id).unwrap_or_else(|| {
            let scene = baseline
                .resource::<AssetServer>()
                .load(GltfAssetLabel::Scene(0).from_asset(path.to_owned()));
            baseline.spawn(WorldAssetRoot(scene)).id()
        });
        let standing = Transform::from_translation(enemy.position - Vec3::Y * enemy.radius)
            .with_scale(Vec3::splat(2.0 * enemy.radius));
        baseline
            .entity_mut(entity)
            .insert(standing.looking_to(lift(enemy.heading, 0.0), Vec3::Y));
        Some((enemy.id, entity))
    });
    let scenes = EnemyScenes(scenes.collect());
    last.into_values()
        .for_each(|gone| _ = baseline.despawn(gone));
    baseline.insert_resource(scenes);
}
