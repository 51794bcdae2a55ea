//! The meshes that marks, beams and previews are made of. The flat ones lie on the ground plane,
//! and all are one metre from centre to edge.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::game::graphics::render::{Canvas, Geometry, MeshId, Vertex};

#[derive(Resource, Clone, Copy)]
pub struct Shapes {
    pub square: MeshId,
    pub disc: MeshId,
    /// The outlines take their width from the instance, whatever their size.
    pub ring: MeshId,
    pub frame: MeshId,
    pub chevron: MeshId,
    /// From the origin to one metre along -Z.
    pub line: MeshId,
    /// As `line`, with soft sides, and running from the tint to the wash.
    pub streak: MeshId,
    /// A disc that is clear in the middle and solid at its edge.
    pub bubble: MeshId,
    pub ball: MeshId,
    /// A curved plate, one metre tall, that guards the quarter round -Z.
    pub armour: MeshId,
}

/// Offsets across a line, with their opacity. The clear edges smooth it without multisampling.
pub const CRISP: &[(f32, f32)] = &[(-0.7, 0.0), (-0.3, 1.0), (0.3, 1.0), (0.7, 0.0)];
const RIM: &[(f32, f32)] = &[(-0.5, 0.0), (-0.18, 0.25), (-0.08, 1.0), (0.0, 0.0)];
const SOFT: &[(f32, f32)] = &[(-0.5, 0.0), (0.0, 1.0), (0.5, 0.0)];

const WHITE: LinearRgba = LinearRgba::WHITE;

impl FromWorld for Shapes {
    fn from_world(world: &mut World) -> Self {
        let mut canvas = world.resource_mut::<Canvas>();
        let flat = |x, z| Vec3::new(x, 0.0, z);
        let filled = |corners: &[Vec3]| {
            let mut geometry = Geometry::default();
            geometry.face(corners, WHITE);
            geometry
        };
        let corners = [
            flat(-1.0, -1.0),
            flat(-1.0, 1.0),
            flat(1.0, 1.0),
            flat(1.0, -1.0),
        ];
        let circle: Vec<_> = (0..64)
            .map(|step| Quat::from_rotation_y(TAU * step as f32 / 64.0) * Vec3::X)
            .collect();
        let outline = |points: &[Vec3]| {
            strip(
                points
                    .iter()
                    .chain(&points[..1])
                    .map(|&point| (point, point)),
                CRISP,
                WHITE,
            )
        };
        let chevron =
            [flat(-1.0, 0.45), flat(0.0, -0.45), flat(1.0, 0.45)].map(|point| (point, Vec3::Z));
        let metre = [(Vec3::ZERO, Vec3::X), (Vec3::NEG_Z, Vec3::X)];
        let mut streak = strip(metre, SOFT, WHITE);
        streak
            .vertices
            .iter_mut()
            .for_each(|vertex| vertex.swing[0] = -vertex.position.z);
        let mut bubble = strip(
            circle
                .iter()
                .step_by(4)
                .chain(&circle[..1])
                .map(|&point| (point, point)),
            RIM,
            WHITE,
        );
        bubble
            .vertices
            .iter_mut()
            .for_each(|vertex| vertex.position += vertex.normal);
        Self {
            square: canvas.add_mesh(filled(&corners)),
            disc: canvas.add_mesh(filled(&circle)),
            ring: canvas.add_mesh(outline(&circle)),
            frame: canvas.add_mesh(outline(&corners)),
            chevron: canvas.add_mesh(strip(chevron, CRISP, WHITE)),
            line: canvas.add_mesh(strip(metre, CRISP, WHITE)),
            streak: canvas.add_mesh(streak),
            bubble: canvas.add_mesh(bubble),
            ball: canvas.add_mesh(Geometry::painted(Sphere::new(1.0).mesh().uv(7, 5), WHITE)),
            armour: canvas.add_mesh(armour()),
        }
    }
}

fn armour() -> Geometry {
    let slab =
        Geometry::painted(Cuboid::new(0.56, 1.0, 0.16), WHITE).moved(Vec3::new(0.0, 0.5, -0.95));
    let mut plate = Geometry::default();
    for degrees in [-30.0_f32, 0.0, 30.0] {
        plate.append(&slab, Mat4::from_rotation_y(degrees.to_radians()));
    }
    plate
}

/// A band through points, each with the direction to widen it in.
pub fn strip(
    points: impl IntoIterator<Item = (Vec3, Vec3)>,
    profile: &[(f32, f32)],
    colour: LinearRgba,
) -> Geometry {
    let across = |(position, side): (Vec3, Vec3)| {
        let vertex = move |&(offset, edge): &(f32, f32)| Vertex {
            position,
            normal: side * offset,
            colour: colour.with_alpha(edge).to_f32_array(),
            swing: [0.0; 2],
        };
        profile.iter().map(vertex)
    };
    let vertices: Vec<_> = points.into_iter().flat_map(across).collect();
    let row = profile.len() as u32;
    let quads =
        (0..(vertices.len() as u32).saturating_sub(row)).filter(|corner| corner % row != row - 1);
    let indices = quads
        .flat_map(|corner| [0, 1, row, 1, row + 1, row].map(|step| corner + step))
        .collect();
    Geometry { vertices, indices }
}
