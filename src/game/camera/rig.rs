//! Moves the camera between following the hero and showing the whole field. It needs no window, so
//! it is tested without one.

use bevy::prelude::*;

use super::overview::Overview;
use crate::config::{CameraDef, WALL_HEIGHT};
use crate::sim::camera::Boom;
use crate::sim::{Body, Cast, Layers, Space, lift};

/// Radians from the top of the view to the bottom.
pub const FIELD_OF_VIEW: f32 = 0.7;
/// Close behind the hero the view widens to this, so that there is still a field to see. It does so
/// between these distances.
const WIDEST: f32 = 1.5;
const WIDENING: [f32; 2] = [2.0, 7.5];
pub const NEAR: f32 = 0.025;
/// The radius of a ball that holds the near plane.
const LENS: f32 = 0.07;

/// How fast zoom and lean close on their goals, a second.
const EASE: f32 = 9.0;
/// Seconds to swing out to the build view.
const SWING: f32 = 0.35;

/// What the camera must answer to in one frame.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub space: &'a Space,
    pub def: &'a CameraDef,
    /// The map's width and depth.
    pub field: Vec2,
    pub feet: Vec3,
    pub build_view: bool,
    /// A point on the ground to keep in view beside the hero.
    pub lean_toward: Option<Vec2>,
    /// Width over height.
    pub aspect: f32,
}

#[derive(Resource, Clone, Default)]
pub struct Rig {
    pub eye: Vec3,
    pub rotation: Quat,
    pub field_of_view: f32,
    pub clip_from_world: Mat4,
    /// What the wheel asks for while following the hero.
    pub zoom: f32,
    pub overview: Overview,
    /// Whether a wall is holding the camera in, or it is still easing back out.
    pub pulled_in: bool,
    /// Whether it has stopped moving.
    pub resting: bool,
    pub boom: Option<Boom>,
    eased_zoom: f32,
    distance: f32,
    lean: Vec2,
    /// From 0, following, to 1, the build view.
    swing: f32,
}

impl Rig {
    /// A camera already where it would come to rest.
    pub fn new(scene: Scene, zoom: f32) -> Self {
        let mut rig = Self { zoom, ..default() };
        rig.advance(scene, f32::MAX.sqrt());
        rig
    }

    pub fn advance(&mut self, scene: Scene, seconds: f32) {
        let closing = 1.0 - (-EASE * seconds).exp();
        let far = scene
            .lean_toward
            .map_or(Vec2::ZERO, |point| point - scene.feet.xz());
        self.lean = self.lean.lerp(far / 2.0, closing);
        // The view is shallowest towards the south, and this much zoom fits both ends of a throw
        // that way.
        let zoom = self.zoom.max(far.length() * 1.9 / scene.def.offset[1]);
        let was_free = self
            .boom
            .is_none_or(|boom| self.distance >= boom.length - 0.05);
        self.eased_zoom = self.eased_zoom.lerp(zoom, closing);

        let boom = Boom::cast(scene.space, scene.def, scene.feet, self.eased_zoom);
        self.distance = if was_free {
            boom.distance
        } else {
            boom.follow(scene.def, self.distance, seconds)
        };
        self.pulled_in = self.distance < boom.length - 0.05;
        self.boom = Some(boom);
        let following = boom.at(self.distance) + lift(self.lean, 0.0) * self.distance / boom.length;

        self.swing = (self.swing + if scene.build_view { seconds } else { -seconds } / SWING)
            .clamp(0.0, 1.0);
        let blend = EaseFunction::SmoothStep.sample_clamped(self.swing);
        let above = self.overview.advance(scene.field, scene.aspect, closing);
        let mut eye = following.lerp(above.translation, blend);
        if (blend == 0.0 || eye.y < WALL_HEIGHT + 1.0)
            && let ray = Cast::between(boom.origin, eye)
            && let Some(wall) = scene.space.cast(ray, Layers::WALL)
        {
            eye = ray.at(wall.distance * scene.def.pull_in);
        }
        // A line of sight that grazes a wall leaves no room for the lens.
        if scene.space.touches(
            Body {
                centre: eye,
                radius: LENS,
            },
            Layers::WALL,
        ) && let sweep = (Cast {
            radius: LENS,
            ..Cast::between(boom.origin, eye)
        }) && let Some(wall) = scene.space.cast(sweep, Layers::WALL)
        {
            eye = sweep.at(wall.distance);
        }
        self.resting = eye.distance(self.eye) <= 0.05 * seconds;
        self.eye = eye;
        self.rotation = Transform::IDENTITY
            .looking_to(-boom.direction, Vec3::Y)
            .rotation
            .slerp(above.rotation, blend);
        let room = f32::inverse_lerp(WIDENING[0], WIDENING[1], eye.distance(boom.origin));
        self.field_of_view =
            WIDEST.lerp(FIELD_OF_VIEW, EaseFunction::SmoothStep.sample_clamped(room));
        let view_from_world = Mat4::from_rotation_translation(self.rotation, eye).inverse();
        self.clip_from_world =
            Mat4::perspective_infinite_reverse_rh(self.field_of_view, scene.aspect, NEAR)
                * view_from_world;
    }

    /// The point of the ground in the middle of the view.
    pub fn focus(&self) -> Vec3 {
        let ahead = self.rotation * Vec3::NEG_Z;
        self.eye + ahead * self.eye.y / (-ahead.y).max(0.2)
    }

    /// Where a point is in the view, as for [`Self::ray`]. One behind the camera is far off screen,
    /// on its own side.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let clip = self.clip_from_world * point.extend(1.0);
        clip.xy() / clip.w.max(NEAR)
    }

    /// The ray through a point of the view, where each axis runs from -1 to 1 and up is positive.
    pub fn ray(&self, point: Vec2) -> Ray3d {
        let ahead = self
            .clip_from_world
            .inverse()
            .project_point3(point.extend(NEAR / 50.0));
        Ray3d::new(self.eye, Dir3::new(ahead - self.eye).unwrap_or(Dir3::NEG_Y))
    }

    /// Bounds the ground that is in view.
    pub fn ground_in_view(&self) -> Rect {
        let corners = [
            Vec2::NEG_ONE,
            Vec2::ONE,
            Vec2::new(-1.0, 1.0),
            Vec2::new(1.0, -1.0),
        ];
        let on_ground = corners
            .map(|corner| self.ray(corner))
            .map(|ray| ray.get_point(ray.origin.y / (-ray.direction.y).max(0.2)));
        on_ground
            .into_iter()
            .fold(Rect::EMPTY, |bounds, point| bounds.union_point(point.xz()))
    }
}
