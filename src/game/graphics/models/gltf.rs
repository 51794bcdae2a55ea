//! Reads a binary glTF file into one piece of geometry for each node that the game moves.

use bevy::gltf::gltf::{Gltf, Primitive};
use bevy::prelude::*;

use super::Joint;
use crate::game::graphics::render::{Geometry, Vertex};

/// A moving part and everything under it that has no joint of its own, in the model's space.
#[derive(Clone, Default)]
pub struct Piece {
    pub geometry: Geometry,
    /// `None` when the file has no node of this name.
    pub pivot: Option<Vec3>,
}

pub type Pieces = [Piece; Joint::ALL.len()];

/// A file whose nodes form a loop would otherwise be walked for ever.
const MAX_NODES: usize = 10_000;

pub fn read(bytes: &[u8]) -> Result<Pieces, String> {
    let file =
        Gltf::from_slice(bytes).map_err(|error| format!("it is not a glTF file ({error})"))?;
    let blob = file
        .blob
        .as_deref()
        .ok_or("it holds no geometry of its own; export it as glTF Binary (.glb)")?;
    let scene = file
        .default_scene()
        .or_else(|| file.scenes().next())
        .ok_or("it has no scene")?;
    let mut pieces = Pieces::default();
    let mut pending: Vec<_> = scene
        .nodes()
        .map(|node| (node, Mat4::IDENTITY, Joint::Base))
        .collect();
    for _ in 0..MAX_NODES {
        let Some((node, parent, mut joint)) = pending.pop() else {
            return Ok(pieces);
        };
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        if let Some(named) = Joint::ALL
            .into_iter()
            .find(|joint| node.name() == Some(joint.name()))
        {
            joint = named;
            pieces[joint as usize].pivot = Some(transform.w_axis.truncate());
        }
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            let geometry = triangles(&primitive, blob)
                .ok_or("one of its meshes lacks positions or normals, or is damaged")?;
            pieces[joint as usize].geometry.append(&geometry, transform);
        }
        pending.extend(node.children().map(|child| (child, transform, joint)));
    }
    Err(format!("it has more than {MAX_NODES} nodes"))
}

/// A material's base colour and emission are folded into the vertex colours, so a model painted
/// either way looks right.
fn triangles(primitive: &Primitive, blob: &[u8]) -> Option<Geometry> {
    let reader = primitive.reader(|_| Some(blob));
    let material = primitive.material();
    let emission = Vec3::from(material.emissive_factor());
    let base = Vec3::from_slice(&material.pbr_metallic_roughness().base_color_factor());
    let paint = base
        .lerp(emission, emission.max_element())
        .extend(1.0 - emission.max_element());
    let mut colours = reader.read_colors(0).map(|colours| colours.into_rgba_f32());
    // On a textured model these are true texture coordinates, and would shake it apart.
    let textured = material
        .pbr_metallic_roughness()
        .base_color_texture()
        .is_some()
        || colours.is_none();
    let mut swings = reader
        .read_tex_coords(0)
        .filter(|_| !textured)
        .map(|swings| swings.into_f32());
    let vertices =
        reader
            .read_positions()?
            .zip(reader.read_normals()?)
            .map(|(position, normal)| Vertex {
                position: position.into(),
                normal: normal.into(),
                colour: (paint
                    * colours
                        .as_mut()
                        .and_then(Iterator::next)
                        .map_or(Vec4::ONE, Vec4::from))
                .into(),
                swing: swings.as_mut().and_then(Iterator::next).unwrap_or_default(),
            });
    let vertices: Vec<_> = vertices.collect();
    let count = vertices.len() as u32;
    let indices: Vec<u32> = reader.read_indices().map_or_else(
        || (0..count).collect(),
        |indices| indices.into_u32().collect(),
    );
    indices
        .iter()
        .all(|&index| index < count)
        .then_some(Geometry { vertices, indices })
}
