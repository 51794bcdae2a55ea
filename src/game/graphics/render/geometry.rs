//! Triangles in the one vertex layout that the world's shader reads.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Linear RGB. On a model, alpha is one minus the glow; on a mark it is opacity.
    pub colour: [f32; 4],
    /// How much the vertex swings as its owner moves, and its phase.
    pub swing: [f32; 2],
}

#[derive(Clone, Default)]
pub struct Geometry {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Geometry {
    /// One of Bevy's primitives in a single colour.
    pub fn painted(shape: impl Into<Mesh>, colour: LinearRgba) -> Self {
        let mesh: Mesh = shape.into();
        let read = |attribute| {
            mesh.attribute(attribute)
                .and_then(|values| values.as_float3())
                .unwrap_or_default()
        };
        let vertices = read(Mesh::ATTRIBUTE_POSITION)
            .iter()
            .zip(read(Mesh::ATTRIBUTE_NORMAL))
            .map(|(&position, &normal)| Vertex {
                position: position.into(),
                normal: normal.into(),
                colour: colour.to_f32_array(),
                swing: [0.0; 2],
            });
        let indices = mesh
            .indices()
            .into_iter()
            .flat_map(|indices| indices.iter())
            .map(|index| index as u32);
        Self {
            vertices: vertices.collect(),
            indices: indices.collect(),
        }
    }

    /// Adds a convex face whose corners run anticlockwise as seen from outside.
    pub fn face(&mut self, corners: &[Vec3], colour: LinearRgba) {
        let normal = (corners[1] - corners[0])
            .cross(corners[2] - corners[0])
            .normalize_or(Vec3::Y);
        let first = self.vertices.len() as u32;
        let colour = colour.to_f32_array();
        self.vertices.extend(corners.iter().map(|&position| Vertex {
            position,
            normal,
            colour,
            swing: [0.0; 2],
        }));
        self.indices.extend(
            (2..corners.len() as u32)
                .flat_map(|corner| [first, first + corner - 1, first + corner]),
        );
    }

    /// Adds a copy of `other`, moved by `transform`.
    pub fn append(&mut self, other: &Self, transform: Mat4) {
        let first = self.vertices.len() as u32;
        let normals = Mat3::from_mat4(transform).inverse().transpose();
        self.vertices
            .extend(other.vertices.iter().map(|vertex| Vertex {
                position: transform.transform_point3(vertex.position),
                normal: (normals * vertex.normal).normalize_or(Vec3::Y),
                ..*vertex
            }));
        // A mirrored copy would be inside out.
        let order = if transform.determinant() < 0.0 {
            [0, 2, 1]
        } else {
            [0, 1, 2]
        };
        self.indices.extend(
            other
                .indices
                .chunks_exact(3)
                .flat_map(|triangle| order.map(|corner| first + triangle[corner])),
        );
    }

    pub fn moved(&self, by: Vec3) -> Self {
        let mut moved = Self::default();
        moved.append(self, Mat4::from_translation(by));
        moved
    }

    /// How far the furthest vertex is from the origin.
    pub fn radius(&self) -> f32 {
        self.vertices
            .iter()
            .map(|vertex| vertex.position.length())
            .fold(0.0, f32::max)
    }
}
