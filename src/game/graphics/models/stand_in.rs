//! Plain shapes for a kind that names no model, or whose model cannot be used.

use bevy::prelude::*;

use super::gltf::{Piece, Pieces};
use super::{Joint, Role};
use crate::game::graphics::render::Geometry;

const STEEL: LinearRgba = LinearRgba::rgb(0.09, 0.1, 0.13);
const CONCRETE: LinearRgba = LinearRgba::rgb(0.45, 0.44, 0.42);
const TEAL: LinearRgba = LinearRgba::rgb(0.03, 0.55, 0.45);
const RED: LinearRgba = LinearRgba::rgb(0.8, 0.04, 0.08);

pub fn pieces(role: Role) -> Pieces {
    let block = |size: [f32; 3], centre: [f32; 3], colour| {
        Geometry::painted(Cuboid::from_size(size.into()), colour).moved(centre.into())
    };
    let ball = |radius, height: f32, colour| {
        Geometry::painted(Sphere::new(radius).mesh().uv(8, 6), colour).moved(Vec3::Y * height)
    };
    let mut pieces = Pieces::default();
    let mut add = |joint: Joint, height: f32, geometry| {
        pieces[joint as usize] = Piece {
            geometry,
            pivot: Some(Vec3::Y * height),
        }
    };
    match role {
        Role::Turret | Role::Hero => {
            let width = if role == Role::Hero { 0.5 } else { 1.4 };
            add(
                Joint::Base,
                0.0,
                block([width, 0.7, width], [0.0, 0.35, 0.0], STEEL),
            );
            add(
                Joint::Head,
                0.7,
                block([0.8, 0.6, 0.8], [0.0, 1.0, 0.0], TEAL),
            );
            add(
                Joint::Muzzle,
                1.0,
                block([0.2, 0.2, 1.0], [0.0, 1.0, -0.6], STEEL),
            );
        }
        Role::Tower => {
            let drum = |radius, height, centre: f32, colour| {
                Geometry::painted(Cylinder::new(radius, height).mesh().resolution(8), colour)
                    .moved(Vec3::Y * centre)
            };
            let parts = [
                drum(0.8, 0.35, 0.175, STEEL),
                drum(0.3, 0.9, 0.8, CONCRETE),
                drum(0.65, 0.12, 0.7, TEAL),
                drum(0.5, 0.12, 1.05, TEAL),
                ball(0.36, 1.55, TEAL.with_alpha(0.0)),
            ];
            add(Joint::Base, 0.0, joined(parts));
        }
        Role::Trap => {
            let plates = [
                block([1.75, 0.05, 1.75], [0.0, 0.025, 0.0], TEAL),
                block([1.5, 0.08, 1.5], [0.0, 0.04, 0.0], STEEL),
            ];
            let stud = Geometry::painted(
                Cone::new(0.14, 0.22).mesh().resolution(4),
                LinearRgba::gray(0.8),
            );
            let studs = (0..9).map(|index| {
                let at = IVec2::new(index % 3 - 1, index / 3 - 1).as_vec2() * 0.48;
                stud.moved(Vec3::new(at.x, 0.19, at.y))
            });
            add(Joint::Base, 0.0, joined(plates.into_iter().chain(studs)));
        }
        Role::Core => {
            add(
                Joint::Base,
                0.0,
                block([1.8, 0.4, 1.8], [0.0, 0.2, 0.0], STEEL),
            );
            add(Joint::Head, 1.5, ball(0.7, 1.5, TEAL.with_alpha(0.0)));
        }
        Role::Enemy => add(Joint::Base, 0.0, ball(0.5, 0.5, RED)),
        Role::Shot => add(Joint::Base, 0.0, ball(0.2, 0.0, STEEL)),
        Role::Wall => add(
            Joint::Base,
            0.0,
            block([2.0, 4.0, 2.0], [0.0, 2.0, 0.0], CONCRETE),
        ),
        Role::Prop => add(
            Joint::Base,
            0.0,
            block([1.9, 0.6, 1.9], [0.0, 0.3, 0.0], CONCRETE),
        ),
    }
    pieces
}

fn joined(parts: impl IntoIterator<Item = Geometry>) -> Geometry {
    let mut whole = Geometry::default();
    for part in parts {
        whole.append(&part, Mat4::IDENTITY);
    }
    whole
}
