//! Panels, and fitting a portal to one.

use bevy::math::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Portal, PortalColor, Portals};
use crate::{
    config::{CELL, Map, Tile},
    sim::{Cast, Layers, Refusal, Space, lift, rules::Rules},
};

/// The height at which the portal gun aims.
const AIM_HEIGHT: f32 = 1.0;

/// One flat face that takes portals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panel {
    /// Its middle and its normal.
    pub face: Portal,
    pub half_width: f32,
    /// How deep the wall behind it is.
    pub thickness: f32,
}

impl Panel {
    pub(in crate::sim) fn all_of(map: &Map) -> Vec<Self> {
        let mut panels = Vec::new();
        for normal in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
            let shows = |cell| {
                map.tile(cell) == Some(Tile::Panel)
                    && map.tile(cell + normal).is_some_and(|tile| !tile.is_wall())
            };
            let along = normal.perp().abs();
            for first in map
                .cells()
                .filter(|&cell| shows(cell) && !shows(cell - along))
            {
                let cells = (0..map.size.max_element())
                    .take_while(|&step| shows(first + along * step))
                    .count() as f32;
                let centre = Map::centre(first)
                    + (along.as_vec2() * (cells - 1.0) + normal.as_vec2()) * CELL / 2.0;
                panels.push(Self {
                    face: Portal {
                        centre,
                        normal: normal.as_vec2(),
                    },
                    half_width: cells * CELL / 2.0,
                    thickness: CELL,
                });
            }
        }
        for wall in map.walls.iter().filter(|wall| wall.portalable) {
            panels.extend(
                [wall.along().perp(), -wall.along().perp()].map(|normal| Self {
                    face: Portal {
                        centre: wall.centre() + normal * wall.half_size().y,
                        normal,
                    },
                    half_width: wall.half_size().x,
                    thickness: wall.thickness,
                }),
            );
        }
        panels
    }

    /// The point of the face to aim at when the pointer is over `point`, if that is on this panel's
    /// wall, top included.
    pub fn aim_for(&self, point: Vec2) -> Option<Vec2> {
        let side = self.face.side_of(point);
        let depth = self.face.depth_of(point);
        let inset = (self.half_width - 0.1).max(0.0);
        (side.abs() <= self.half_width && (-self.thickness..=0.05).contains(&depth))
            .then(|| self.face.point(side.clamp(-inset, inset), 0.0))
    }

    fn holds(&self, spot: Portal) -> bool {
        self.face.normal.dot(spot.normal) > 0.999
            && self.face.depth_of(spot.centre).abs() < 0.05
            && self.face.side_of(spot.centre).abs() <= self.half_width + 1e-3
    }
}

/// The portal gun's aim line, and what a shot along it would do.
#[derive(Clone, Copy, Debug)]
pub struct PortalAim {
    pub from: Vec3,
    pub to: Vec3,
    pub portal: Result<Portal, Refusal>,
}

impl Portals {
    pub(in crate::sim) fn aim(
        &self,
        color: PortalColor,
        feet: Vec3,
        toward: Vec2,
        rules: &Rules,
        space: &Space,
    ) -> PortalAim {
        let def = &rules.game().portals;
        // Cast from the hero, not from the start of the line, which is inside a wall that the hero
        // stands against.
        let direction = lift((toward - feet.xz()).normalize_or(Vec2::NEG_Y), 0.0);
        let ray = Cast::ray(
            feet.with_y(AIM_HEIGHT),
            direction,
            def.aim_start + def.reach,
        );
        let hit = space.cast(ray, Layers::WALL);
        let length = hit.map_or(ray.length, |hit| hit.distance);
        let spot = hit.map(|hit| Portal {
            centre: ray.at(length).xz(),
            normal: hit.normal.xz(),
        });
        let portal = spot
            .ok_or(Refusal::NoPanel)
            .and_then(|spot| self.fit(color, spot, rules, space));
        PortalAim {
            from: ray.at(def.aim_start.min(length)),
            to: ray.at(length),
            portal,
        }
    }

    /// The portal nearest to a spot on a panel that lies wholly on it, clear of other walls and of
    /// its twin.
    pub(in crate::sim) fn fit(
        &self,
        color: PortalColor,
        spot: Portal,
        rules: &Rules,
        space: &Space,
    ) -> Result<Portal, Refusal> {
        const SLACK: f32 = 1e-3;
        let panel = rules
            .panels
            .iter()
            .find(|panel| panel.holds(spot))
            .ok_or(Refusal::NoPanel)?;
        let face = panel.face;
        let width = rules.game().portals.width;
        let wanted = face
            .side_of(spot.centre)
            .clamp(-panel.half_width + SLACK, panel.half_width - SLACK);
        let room = |way: f32| {
            let along = Cast::ray(
                lift(face.point(wanted, 0.01), AIM_HEIGHT),
                lift(face.normal.perp() * way, 0.0),
                panel.half_width - wanted * way,
            );
            space
                .cast(along, Layers::WALL)
                .map_or(along.length, |hit| hit.distance)
                - width / 2.0
        };
        let least = wanted - room(-1.0);
        let most = wanted + room(1.0);
        let on_this_face = |twin: &Portal| {
            twin.normal.dot(face.normal) > 0.999 && face.depth_of(twin.centre).abs() < 0.05
        };
        let twin = self
            .get(color.twin())
            .filter(on_this_face)
            .map(|twin| face.side_of(twin.centre));
        let places = [
            Some(wanted.min(most).max(least)),
            twin.map(|twin| twin - width),
            twin.map(|twin| twin + width),
        ];
        let fits = |side: &f32| {
            (least - SLACK..=most + SLACK).contains(side)
                && twin.is_none_or(|twin| (side - twin).abs() >= width - SLACK)
        };
        let side = places
            .into_iter()
            .flatten()
            .filter(fits)
            .min_by(|a, b| (a - wanted).abs().total_cmp(&(b - wanted).abs()));
        side.map(|side| Portal {
            centre: face.point(side, 0.0),
            normal: face.normal,
        })
        .ok_or(Refusal::NoRoom)
    }
}
