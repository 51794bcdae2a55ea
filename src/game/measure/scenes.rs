//! The baseline that a developer would write first: each enemy is a glTF scene, and a system moves it.

use std::collections::HashMap;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;

use crate::game::Options;
use crate::game::camera::MainCamera;
use crate::game::engine::{self, CannotDraw, Purpose, Target};
use crate::game::files::AssetFiles;
use crate::game::session::Session;
use crate::sim::lift;

/// The scene of each enemy, by its id.
#[derive(Resource, Default)]
struct Puppets(HashMap<u32, Entity>);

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
    let target = app.world().resource::<Target>().0.clone();
    app.init_resource::<Puppets>();
    app.world_mut().spawn(sun());
    app.world_mut()
        .spawn((Camera3d::default(), Msaa::Off, Tonemapping::None, target));
    Ok(app)
}

/// Puts the baseline's camera and enemies where the game's are. It is not timed, which favours the baseline.
pub(super) fn follow(baseline: &mut World, game: &mut World) {
    let Some(Puppets(mut last)) = baseline.remove_resource() else {
        return;
    };
    let mut cameras = game.query_filtered::<(&Transform, &Projection), With<MainCamera>>();
    for (mut transform, mut lens) in baseline
        .query::<(&mut Transform, &mut Projection)>()
        .iter_mut(baseline)
    {
        cameras
            .iter(game)
            .for_each(|camera| (*transform, *lens) = (*camera.0, camera.1.clone()));
    }
    let game = game.resource::<Session>().game();
    let puppets = game.enemies().iter().filter_map(|enemy| {
        let path = game.config().enemy(enemy.kind).model.as_ref()?.as_str();
        let puppet = last.remove(&enemy.id).unwrap_or_else(|| {
            let scene = baseline
                .resource::<AssetServer>()
                .load(GltfAssetLabel::Scene(0).from_asset(path.to_owned()));
            baseline.spawn(WorldAssetRoot(scene)).id()
        });
        let standing = Transform::from_translation(enemy.position - Vec3::Y * enemy.radius)
            .with_scale(Vec3::splat(2.0 * enemy.radius));
        baseline
            .entity_mut(puppet)
            .insert(standing.looking_to(lift(enemy.heading, 0.0), Vec3::Y));
        Some((enemy.id, puppet))
    });
    let puppets = Puppets(puppets.collect());
    last.into_values()
        .for_each(|gone| _ = baseline.despawn(gone));
    baseline.insert_resource(puppets);
}
