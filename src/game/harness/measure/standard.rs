//! The baseline that hands the canvas's models and ground to Bevy's `StandardMaterial`.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use crate::game::graphics::render::{Canvas, Geometry, MeshId, Style};
use crate::game::schedule::Frame;

const STYLES: [Style; 3] = [Style::Wall, Style::Solid, Style::Ground];

/// The entities that share a mesh and a colour, and how many of them this frame has used.
struct Pool {
    look: (Mesh3d, MeshMaterial3d<StandardMaterial>),
    entities: Vec<Entity>,
    used: usize,
}

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn(super::scenes::sun());
    app.add_systems(Update, hand_over.in_set(Frame::Present));
}

fn hand_over(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    mut pools: Local<HashMap<(MeshId, [u8; 3]), Pool>>,
    mut placed: Query<&mut Transform>,
    assets: Res<AssetServer>,
) {
    for (style, mesh, instances) in canvas
        .batches()
        .filter(|(style, ..)| STYLES.contains(style))
    {
        for instance in instances {
            let coarse_tint = instance
                .tint
                .to_u8_array_no_alpha()
                .map(|channel| channel / 16);
            let pool = pools.entry((mesh, coarse_tint)).or_insert_with(|| {
                let material =
                    MeshMaterial3d(assets.add(Color::from(instance.tint.with_alpha(1.0)).into()));
                Pool {
                    look: (
                        Mesh3d(assets.add(bevy_mesh(canvas.geometry(mesh)))),
                        material,
                    ),
                    entities: Vec::new(),
                    used: 0,
                }
            });
            let growth = if style == Style::Wall {
                Vec3::new(instance.first, 0.0, instance.second)
            } else {
                Vec3::ZERO
            };
            let transform = Transform {
                translation: instance.position,
                rotation: instance.rotation,
                scale: instance.scale + growth,
            };
            match pool
                .entities
                .get(pool.used)
                .and_then(|&entity| placed.get_mut(entity).ok())
            {
                Some(mut placed) => _ = placed.set_if_neq(transform),
                None => pool
                    .entities
                    .push(commands.spawn((pool.look.clone(), transform)).id()),
            }
            pool.used += 1;
        }
    }
    for pool in pools.values_mut() {
        pool.entities
            .drain(std::mem::take(&mut pool.used)..)
            .for_each(|unused| commands.entity(unused).despawn());
    }
    STYLES.into_iter().for_each(|style| canvas.erase(style));
}

fn bevy_mesh(geometry: &Geometry) -> Mesh {
    let vertices = || geometry.vertices.iter();
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_POSITION,
        vertices().map(|vertex| vertex.position).collect::<Vec<_>>(),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_NORMAL,
        vertices().map(|vertex| vertex.normal).collect::<Vec<_>>(),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_COLOR,
        vertices().map(|vertex| vertex.colour).collect::<Vec<_>>(),
    )
    .with_inserted_indices(Indices::U32(geometry.indices.clone()))
}
