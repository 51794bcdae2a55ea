//! Moves the camera between following the hero and showing the whole field. It needs no window, so
//! it is tested without one.

use bevy::prelude::*;

use super::composition::{View, field_bounds};
use super::overview::Overview;
use crate::config::{CameraDef, WALL_HEIGHT};
use crate::sim::camera::{Boom, Heading};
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

/// How fast the zoom and the slide close on their goals, a second.
const EASE: f32 = 9.0;
/// Seconds to swing out to the build view.
const SWING: f32 = 0.35;

/// Everything that decides the camera's position in one frame.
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
    /// Whether walls that hide the hero are to be cut away.
    pub cuts_walls: bool,
    pub boom: Option<Boom>,
    eased_zoom: f32,
    distance: f32,
    /// Metres along the ground from where it would look straight at the hero.
    slide: Vec2,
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
        let heading = Heading::of(scene.def);
        let throw = scene.lean_toward.map(|point| point - scene.feet.xz());
        let boom = self.advance_boom(scene, throw.unwrap_or_default(), seconds, closing);
        let behind_hero = boom.at(self.distance);
        let pitch = boom.direction.y.atan2(boom.direction.xz().length());

        let slide = if scene.def.snaps_in() {
            throw.unwrap_or_default() / 2.0
        } else {
            let view = View {
                height: behind_hero.y,
                setback: behind_hero.xz().distance(scene.feet.xz()),
                pitch,
                field_of_view: field_of_view(self.distance),
                aspect: scene.aspect,
            };
            let field = field_bounds(scene.field, scene.feet.xz(), heading);
            heading.to_ground(view.slide(field, throw.map(|throw| heading.to_screen(throw))))
        };
        self.slide = self.slide.lerp(slide, closing);
        // A camera that has jumped in has no room to slide.
        let room = if scene.def.snaps_in() {
            self.distance / boom.length
        } else {
            1.0
        };
        let following = behind_hero + lift(self.slide, 0.0) * room;

        let toward_overview = if scene.build_view { seconds } else { -seconds };
        self.swing = (self.swing + toward_overview / SWING).clamp(0.0, 1.0);
        let blend = EaseFunction::SmoothStep.sample_clamped(self.swing);
        let above = self
            .overview
            .advance(scene.field, heading, scene.aspect, closing);
        let mut eye = following.lerp(above.translation, blend);
        if scene.def.snaps_in() {
            eye = in_front_of_walls(scene, boom.origin, eye, blend == 0.0);
        }
        self.cuts_walls = !scene.def.snaps_in() && !scene.build_view;
        self.resting = eye.distance(self.eye) <= 0.05 * seconds;
        self.eye = eye;
        let toward_hero = heading.rotation() * Quat::from_rotation_x(-pitch);
        self.rotation = toward_hero.slerp(above.rotation, blend);
        self.field_of_view = if scene.def.snaps_in() {
            field_of_view(eye.distance(boom.origin))
        } else {
            field_of_view(self.distance).lerp(FIELD_OF_VIEW, blend)
        };
        let view_from_world = Mat4::from_rotation_translation(self.rotation, eye).inverse();
        self.clip_from_world =
            Mat4::perspective_infinite_reverse_rh(self.field_of_view, scene.aspect, NEAR)
                * view_from_world;
    }

    /// Eases the zoom, casts the ray, and moves the camera along it.
    fn advance_boom(&mut self, scene: Scene, throw: Vec2, seconds: f32, closing: f32) -> Boom {
        // The view is shallowest toward the camera, and this zoom fits both ends of a throw that
        // way.
        let zoom_for_throw = throw.length() * 1.9 / scene.def.offset[1];
        self.eased_zoom = self.eased_zoom.lerp(self.zoom.max(zoom_for_throw), closing);
        let mut boom = Boom::cast(scene.space, scene.def, scene.feet, self.eased_zoom);
        if !scene.def.snaps_in() {
            let distance_for_throw = boom.length * (zoom_for_throw / self.eased_zoom).min(1.0);
            boom.distance = boom.distance.max(distance_for_throw);
        }
        // The zoom is eased already, so a free camera follows it with no more delay.
        let was_free = self
            .boom
            .is_none_or(|last| last.hit.is_none() && !self.pulled_in);
        let last = if was_free { boom.length } else { self.distance };
        self.distance = boom.follow(scene.def, last, seconds);
        self.pulled_in = self.distance < boom.length - 0.05;
        self.boom = Some(boom);
        boom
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

fn field_of_view(distance: f32) -> f32 {
    let room = f32::inverse_lerp(WIDENING[0], WIDENING[1], distance);
    WIDEST.lerp(FIELD_OF_VIEW, EaseFunction::SmoothStep.sample_clamped(room))
}

/// Brings an eye that has slid or swung off the boom back in front of any wall that it has passed.
fn in_front_of_walls(scene: Scene, origin: Vec3, mut eye: Vec3, is_following: bool) -> Vec3 {
    let ray = Cast::between(origin, eye);
    if (is_following || eye.y < WALL_HEIGHT + 1.0)
        && let Some(wall) = scene.space.cast(ray, Layers::WALL)
    {
        eye = ray.at(wall.distance * scene.def.pull_in);
    }
    // A line of sight that grazes a wall leaves no room for the lens.
    let lens = Body {
        centre: eye,
        radius: LENS,
    };
    let sweep = Cast {
        radius: LENS,
        ..Cast::between(origin, eye)
    };
    if scene.space.touches(lens, Layers::WALL)
        && let Some(wall) = scene.space.cast(sweep, Layers::WALL)
    {
        eye = sweep.at(wall.distance);
    }
    eye
}
