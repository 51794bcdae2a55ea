//! The pair of portals, and the way through them.

mod placement;

use bevy::math::{Vec2, Vec3, Vec3Swizzles};
pub use placement::{Panel, PortalAim};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Body, Cast, Event, Hit, Layers, Space, lift, rules::Rules, world::World};
use crate::config::PortalsDef;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum PortalColor {
    Blue,
    Orange,
}

impl PortalColor {
    pub const ALL: [Self; 2] = [Self::Blue, Self::Orange];

    pub fn twin(self) -> Self {
        if self == Self::Blue {
            Self::Orange
        } else {
            Self::Blue
        }
    }
}

/// A portal on its wall, as `(x, z)`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Portal {
    pub centre: Vec2,
    /// Out of the wall.
    pub normal: Vec2,
}

impl Portal {
    /// How far in front of it a point is.
    pub fn depth_of(&self, point: Vec2) -> f32 {
        (point - self.centre).dot(self.normal)
    }

    /// How far to one side of its middle a point is.
    pub fn side_of(&self, point: Vec2) -> f32 {
        (point - self.centre).dot(self.normal.perp())
    }

    pub fn point(&self, side: f32, depth: f32) -> Vec2 {
        self.centre + self.normal.perp() * side + self.normal * depth
    }
}

/// One way through an open pair.
#[derive(Clone, Copy, Debug)]
pub struct PortalLink {
    /// The entry's.
    pub color: PortalColor,
    pub entry: Portal,
    pub exit: Portal,
    pub half_width: f32,
    pub height: f32,
    /// The turn from going in to coming out, as a complex number: a rotation, which cannot mirror.
    rotation: Vec2,
}

impl PortalLink {
    /// What comes out starts this far in front of the exit, clear of the wall.
    const CLEARANCE: f32 = 0.005;

    /// The way that two portals make, or would make if they were opened.
    pub fn between(color: PortalColor, entry: Portal, exit: Portal, def: &PortalsDef) -> Self {
        let rotation = exit
            .normal
            .rotate(Vec2::new(-entry.normal.x, entry.normal.y));
        Self {
            color,
            entry,
            exit,
            half_width: def.width / 2.0,
            height: def.height,
            rotation,
        }
    }

    /// A direction `(x, z)` going in, as it comes out.
    pub fn turn_flat(&self, direction: Vec2) -> Vec2 {
        self.rotation.rotate(direction)
    }

    pub fn turn(&self, direction: Vec3) -> Vec3 {
        lift(self.turn_flat(direction.xz()), direction.y)
    }

    /// A point at or behind the entry, as it is at or in front of the exit.
    pub fn carry(&self, point: Vec3) -> Vec3 {
        lift(
            self.exit.centre + self.turn_flat(point.xz() - self.entry.centre),
            point.y,
        )
    }

    /// Where what enters at a point of the mouth comes out.
    pub fn emerge(&self, point: Vec3) -> Vec3 {
        lift(
            self.exit
                .point(-self.entry.side_of(point.xz()), Self::CLEARANCE),
            point.y,
        )
    }

    /// Where a point in front of the exit seems to be, looking into the entry.
    pub fn image(&self, point: Vec3) -> Vec3 {
        let back = Vec2::new(self.rotation.x, -self.rotation.y);
        lift(
            self.entry.centre + back.rotate(point.xz() - self.exit.centre),
            point.y,
        )
    }

    /// Whether a point of the entry's wall is in the mouth.
    pub fn frames(&self, point: Vec3) -> bool {
        self.entry.side_of(point.xz()).abs() <= self.half_width
            && (0.0..=self.height).contains(&point.y)
    }

    /// How far along a ray it goes in, whatever may stand in the way.
    pub fn crossing(&self, ray: Cast) -> Option<f32> {
        let depth = self.entry.depth_of(ray.from.xz());
        let closing = -ray.direction.xz().dot(self.entry.normal);
        (depth >= 0.0 && closing > 1e-6)
            .then(|| depth / closing)
            .filter(|&distance| distance <= ray.length && self.frames(ray.at(distance)))
    }

    /// The whole distance from an eye to a body that it would see in the entry, and the range that
    /// a gun needs for that. Range starts again at the exit, so that is the longer of the two legs.
    #[inline]
    pub fn range_to(&self, eye: Vec3, body: &Body) -> Option<(f32, f32)> {
        let sight = Cast::between(eye, self.image(body.centre));
        let to_mouth = self.crossing(sight)?;
        Some((
            sight.length,
            to_mouth.max(sight.length - to_mouth - body.radius),
        ))
    }

    /// Whether an eye sees a point in the entry, with none of `obstacles` in the way on either
    /// side. The portals need not be open.
    pub fn shows(&self, eye: Vec3, point: Vec3, obstacles: Layers, space: &Space) -> bool {
        let sight = Cast::between(eye, self.image(point));
        space.cast(sight, obstacles).is_some_and(|hit| {
            self.swallows(sight, &hit)
                && space.is_clear(self.emerge(sight.at(hit.distance)), point, obstacles)
        })
    }

    /// Whether a cast's hit on a wall is in truth on this mouth.
    pub fn swallows(&self, cast: Cast, hit: &Hit) -> bool {
        let touched = cast.at(hit.distance) - hit.normal * cast.radius;
        hit.layers.intersects(Layers::WALL)
            && hit.normal.xz().dot(self.entry.normal) > 0.99
            && self.entry.depth_of(touched.xz()).abs() < 0.02
            && self.frames(touched)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Portals {
    open: [Option<Portal>; 2],
    ready_at: [u32; 2],
}

impl Portals {
    pub fn get(&self, color: PortalColor) -> Option<Portal> {
        self.open[color as usize]
    }

    /// Whether the gun can place this colour on a tick.
    pub fn is_ready(&self, color: PortalColor, tick: u32) -> bool {
        tick >= self.ready_at[color as usize]
    }

    pub(super) fn open(&mut self, color: PortalColor, portal: Portal, ready_at: u32) {
        self.open[color as usize] = Some(portal);
        self.ready_at[color as usize] = ready_at;
    }

    /// The way in at this colour, if both are open.
    pub fn link(&self, color: PortalColor, def: &PortalsDef) -> Option<PortalLink> {
        Some(PortalLink::between(
            color,
            self.get(color)?,
            self.get(color.twin())?,
            def,
        ))
    }

    /// By the entry's colour.
    pub(super) fn both_ways(&self, def: &PortalsDef) -> [Option<PortalLink>; 2] {
        PortalColor::ALL.map(|color| self.link(color, def))
    }

    pub fn links(&self, def: &PortalsDef) -> impl Iterator<Item = PortalLink> + use<> {
        self.both_ways(def).into_iter().flatten()
    }

    /// The first thing that a cast touches, with the link if that is a portal's mouth.
    #[inline]
    pub fn cast(
        &self,
        def: &PortalsDef,
        space: &Space,
        cast: Cast,
        mask: Layers,
    ) -> Option<(Hit, Option<PortalLink>)> {
        let hit = space.cast(cast, mask)?;
        Some((hit, self.links(def).find(|link| link.swallows(cast, &hit))))
    }
}

impl World {
    /// Closes a portal, and keeps the gun from placing that colour before a tick.
    pub fn shut_portal(&mut self, color: PortalColor, ready_at: u32, rules: &Rules) {
        let Some(portal) = self.portals.open[color as usize].take() else {
            return;
        };
        let ready = &mut self.portals.ready_at[color as usize];
        *ready = ready_at.max(*ready);
        self.events.push(Event::PortalShut {
            color,
            position: lift(portal.centre, rules.game().portals.height / 2.0),
            normal: lift(portal.normal, 0.0),
        });
    }
}
