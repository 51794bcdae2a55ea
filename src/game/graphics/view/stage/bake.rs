//! Works out the ground's shadows, contact shading, lamplight and wear once for a level, so that no
//! preset pays for them each frame.

use bevy::prelude::*;

use super::noise::patches;
use crate::game::graphics::render::BakedGround;

/// An upright box with rounded corners that shades the ground.
#[derive(Clone, Copy)]
pub struct Shade {
    pub centre: Vec2,
    pub half: Vec2,
    /// The unit direction of its own X axis.
    pub axis: Vec2,
    pub rounding: f32,
    pub height: f32,
}

const TEXELS_PER_METRE: f32 = 7.0;
const MAX_SIDE: f32 = 2048.0;
/// How far from a wall the sky is still partly hidden, in metres.
const CONTACT: f32 = 1.5;
/// How far a lamp throws its light, in metres.
const LAMP_REACH: f32 = 4.2;

impl Shade {
    fn distance(&self, point: Vec2) -> f32 {
        let from_centre = point - self.centre;
        let outside = Vec2::new(from_centre.dot(self.axis), self.axis.perp_dot(from_centre)).abs()
            - self.half;
        outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0) - self.rounding
    }

    /// How much of the sun reaches `point`, when the top of the box throws its shadow by `throw`.
    fn sunlight(&self, point: Vec2, throw: Vec2, texel: f32) -> f32 {
        let steps = (throw.length() / texel / 2.0).ceil().clamp(1.0, 16.0);
        let lit = |step: u32| {
            let up = step as f32 / steps;
            // A round thing is taken to taper, as a tree or a rock does.
            let gap = self.distance(point - throw * up) + self.rounding * up * up * 0.7;
            0.5 + gap / (texel + 0.1 * up * self.height)
        };
        (0..=steps as u32).map(lit).fold(1.0, f32::min).max(0.0)
    }
}

pub fn bake(area: Rect, shades: &[Shade], lamps: &[Vec2], to_sun: Vec3) -> BakedGround {
    let texel = (1.0 / TEXELS_PER_METRE).max(area.size().max_element() / MAX_SIDE);
    let size = (area.size() / texel).ceil().as_uvec2();
    let area = Rect::from_corners(area.min, area.min + size.as_vec2() * texel);
    let position = |x: u32, y: u32| area.min + (UVec2::new(x, y).as_vec2() + 0.5) * texel;
    let byte = |share: f32| (share * 255.0) as u8;

    let wear =
        |at| 0.55 * patches(at, 7.0, 1) + 0.3 * patches(at, 2.3, 2) + 0.15 * patches(at, 0.7, 3);
    let rows = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y)));
    let mut texels: Vec<_> = rows
        .map(|(x, y)| [255, 255, byte(wear(position(x, y))), 0])
        .collect();

    // The outermost texels stay clear, because the sampler stretches them over all the land beyond.
    let within = |bounds: Rect| {
        let [min, max] = [bounds.min, bounds.max].map(|corner| {
            ((corner - area.min) / texel)
                .as_uvec2()
                .clamp(UVec2::ONE, size - 2)
        });
        (min.y..=max.y).flat_map(move |y| {
            (min.x..=max.x).map(move |x| ((y * size.x + x) as usize, position(x, y)))
        })
    };
    for shade in shades {
        let throw = -to_sun.xz() / to_sun.y * shade.height;
        let contact = CONTACT * (0.45 + shade.height / 6.0).min(1.0);
        let reach = (shade.axis.abs() * shade.half.x + shade.axis.perp().abs() * shade.half.y)
            + shade.rounding
            + contact;
        let body = Rect::from_center_half_size(shade.centre, reach);
        for (index, point) in
            within(body.union(Rect::from_center_half_size(shade.centre + throw, reach)))
        {
            let [sun, sky, ..] = &mut texels[index];
            if *sun > 0 {
                *sun = byte(shade.sunlight(point, throw, texel)).min(*sun);
            }
            let closeness = (1.0 - shade.distance(point) / contact).clamp(0.0, 1.0);
            *sky = byte(1.0 - 0.5 * closeness * closeness).min(*sky);
        }
    }
    for &lamp in lamps {
        for (index, point) in within(Rect::from_center_half_size(lamp, Vec2::splat(LAMP_REACH))) {
            let [.., lit] = &mut texels[index];
            *lit = lit.saturating_add(byte(
                (1.0 - point.distance(lamp) / LAMP_REACH).max(0.0).powi(2),
            ));
        }
    }
    BakedGround { area, size, texels }
}
