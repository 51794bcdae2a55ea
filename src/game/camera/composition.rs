//! Slides the following camera along the ground, so that the view is of the field and not of the
//! scenery round it.

use bevy::prelude::*;

use crate::sim::camera::Heading;

/// Metres of field round the hero that stay in view, where the zoom allows.
const SURROUNDINGS: f32 = 8.0;

/// Limits for the view, as shares of its half width or half height.
#[derive(Clone, Copy)]
struct Margins {
    side: f32,
    top: f32,
    bottom: f32,
}

/// Where the field's edges settle. The HUD has the rest.
const FIELD: Margins = Margins {
    side: 0.9,
    top: 0.7,
    bottom: 0.7,
};
/// The hero stays inside these, clear of the HUD.
const HERO: Margins = Margins {
    side: 0.8,
    top: 0.55,
    bottom: 0.5,
};
/// Whatever must be in view stays inside these.
const VISIBLE: Margins = Margins {
    side: 0.97,
    top: 0.97,
    bottom: 0.97,
};

/// A camera that looks at the hero. All points are in metres from the hero's feet, along the
/// ground, with X to the right of the screen and Y down it.
#[derive(Clone, Copy)]
pub struct View {
    pub height: f32,
    /// How far behind the hero the camera is.
    pub setback: f32,
    /// Radians below the horizontal.
    pub pitch: f32,
    pub field_of_view: f32,
    pub aspect: f32,
}

impl View {
    fn slope(&self) -> f32 {
        (self.field_of_view / 2.0).tan()
    }

    /// The Y of the ground that is seen at a share of the half height below the middle.
    fn ground_at(&self, share: f32) -> f32 {
        // A ray that is level or higher never lands, so it is taken to land far away.
        let dip = (self.pitch + (share * self.slope()).atan()).max(0.1);
        self.setback - self.height / dip.tan()
    }

    /// How far to slide. `landing` is where a drawn sling would land, which matters more than the hero's surroundings do.
    pub fn slide(&self, field: Rect, landing: Option<Vec2>) -> Vec2 {
        let wanted = landing.unwrap_or_default() / 2.0;
        let over_field = settle(wanted, self.ground(FIELD, 0.0), field);
        match landing {
            Some(landing) => self.keep_throw_in_view(over_field, landing),
            None => self.keep_hero_in_view(over_field, field),
        }
    }

    // The view's width at a point depends on how far it has slid up or down, so each of these
    // settles Y before X.
    fn keep_throw_in_view(&self, wanted: Vec2, landing: Vec2) -> Vec2 {
        let throw = Rect::from_corners(Vec2::ZERO, landing).inflate(1.0);
        let y = keep_in_view(wanted, self.ground(VISIBLE, 0.0), throw).y;
        keep_in_view(wanted, self.ground(VISIBLE, throw.max.y - y), throw)
    }

    fn keep_hero_in_view(&self, wanted: Vec2, field: Rect) -> Vec2 {
        let whole = self.ground(VISIBLE, 0.0);
        let radius = SURROUNDINGS.min(whole.half_size().min_element());
        let near = Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(radius)).intersect(field);
        // The view's sides slant inward, so the circle needs more than its radius at the hero's Y.
        let slant = whole.max.x - self.ground(VISIBLE, 1.0).max.x;
        let circle = radius * slant.hypot(1.0);
        let mut required = near;
        required.min.x = (near.min.x - slant * near.max.y).max(-circle);
        required.max.x = (near.max.x + slant * near.max.y).min(circle);
        let fit = |y: f32| {
            let slide = keep_in_view(wanted, self.ground(VISIBLE, -y), required);
            keep_in_view(slide, self.ground(HERO, -y), Rect::default())
        };
        fit(fit(0.0).y)
    }

    /// The ground inside `margins`, taken to be as narrow throughout as it is at `y`.
    fn ground(&self, margins: Margins, y: f32) -> Rect {
        let depth = (self.setback - y) * self.pitch.cos() + self.height * self.pitch.sin();
        let half_width = depth.max(0.0) * self.slope() * self.aspect * margins.side;
        Rect {
            min: Vec2::new(-half_width, self.ground_at(-margins.top)),
            max: Vec2::new(half_width, self.ground_at(margins.bottom)),
        }
    }
}

/// The bounds of a field of this size, as a [`View`] of a hero at `feet` measures them.
pub fn field_bounds(size: Vec2, feet: Vec2, heading: Heading) -> Rect {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    corners.into_iter().fold(Rect::EMPTY, |bounds, corner| {
        bounds.union_point(heading.to_screen(corner * size - feet))
    })
}

/// The slide nearest to `wanted` that puts `view` inside `field`.
fn settle(wanted: Vec2, view: Rect, field: Rect) -> Vec2 {
    clamp_or_centre(wanted, field.min - view.min, field.max - view.max)
}

/// The slide nearest to `wanted` that puts `subject` inside `view`.
fn keep_in_view(wanted: Vec2, view: Rect, subject: Rect) -> Vec2 {
    clamp_or_centre(wanted, subject.max - view.max, subject.min - view.min)
}

/// On an axis where the limits cross, nothing fits, and halfway between them is the least bad.
fn clamp_or_centre(value: Vec2, least: Vec2, most: Vec2) -> Vec2 {
    let middle = least.midpoint(most);
    value.clamp(least.min(middle), most.max(middle))
}
