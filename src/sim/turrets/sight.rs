//! What a gun can see and reach from where it stands, straight ahead or through a portal.

use bevy::math::{Vec2, Vec3, Vec3Swizzles, ops};

use crate::{
    config::{Cell, Map, ProjectileDef, ProjectileKind, TierDef, WALL_HEIGHT},
    sim::{
        Body, Cast, Layers, PortalLink, lift, projectiles::shell_reaches, rules::Rules,
        space::Shadow, world::World,
    },
};

/// The ways through the portals, by the entry's colour.
pub(in crate::sim) type Links = [Option<PortalLink>; 2];

/// A turret looks through a portal only if its shots can go through one.
pub(in crate::sim) fn links_for_sight(rules: &Rules, world: &World) -> Links {
    let def = &rules.game().portals;
    if def.shot_hops > 0 {
        world.portals.both_ways(def)
    } else {
        [None, None]
    }
}

pub(in crate::sim) struct Sight<'a> {
    pub eye: Vec3,
    pub range: f32,
    pub scan_range: f32,
    /// None for a beam.
    pub projectile: Option<&'a ProjectileDef>,
    /// The projectile, if it is lobbed.
    pub shell: Option<&'a ProjectileDef>,
    /// Whether it stands on a plot.
    pub is_raised: bool,
    rules: &'a Rules,
    world: &'a World,
}

impl<'a> Sight<'a> {
    #[inline]
    fn new(
        eye: Vec3,
        range: f32,
        scan_range: f32,
        projectile: Option<&'a ProjectileDef>,
        is_raised: bool,
        rules: &'a Rules,
        world: &'a World,
    ) -> Self {
        let shell = projectile.filter(|shot| shot.kind == ProjectileKind::Parabolic);
        Self {
            eye,
            range,
            scan_range,
            projectile,
            shell,
            is_raised,
            rules,
            world,
        }
    }

    #[inline]
    pub fn turret(
        cell: Cell,
        elevation: f32,
        tier: &'a TierDef,
        rules: &'a Rules,
        world: &'a World,
    ) -> Self {
        let eye = lift(Map::centre(cell), elevation + tier.muzzle_height);
        Self::new(
            eye,
            tier.range(),
            tier.scan_range,
            tier.projectile.as_ref(),
            elevation > 0.0,
            rules,
            world,
        )
    }

    pub fn hero(rules: &'a Rules, world: &'a World) -> Self {
        let def = &rules.modifiers.hero;
        let range = def.fire_range.min(def.projectile.reach());
        Self::new(
            world.hero.position.with_y(def.muzzle_height),
            range,
            range,
            Some(&def.projectile),
            false,
            rules,
            world,
        )
    }

    pub fn is_direct(&self) -> bool {
        self.shell.is_none()
    }

    pub fn obstacles(&self) -> Layers {
        Layers::blocking(self.is_raised)
    }

    /// Whether a shot could get to a body.
    pub fn covers(&self, body: &Body, via: Option<&PortalLink>) -> bool {
        (via.is_none() || self.is_direct())
            && self.reach(body, via).is_some_and(|(_, in_range)| in_range)
            && self.has_way_to(body, via)
    }

    /// The distance to a body that the scan finds, and whether it is in range to fire at. Walls are
    /// not yet considered.
    #[inline]
    pub fn reach(&self, body: &Body, via: Option<&PortalLink>) -> Option<(f32, bool)> {
        if let Some(link) = via {
            let (distance, range_needed) = link.range_to(self.eye, body)?;
            return (range_needed <= self.scan_range)
                .then_some((distance, range_needed <= self.range));
        }
        let offset = body.centre - self.eye;
        let distance = offset.length();
        let in_range = match self.shell {
            None => distance - body.radius <= self.range,
            Some(shell) => {
                let along_ground = offset.xz().length();
                shell.launch_speed(along_ground, -offset.y)?;
                along_ground <= self.range
            }
        };
        (distance - body.radius <= self.scan_range).then_some((distance, in_range))
    }

    /// Whether the line of sight to a body, or a shell's arc, is clear.
    #[inline]
    pub fn has_way_to(&self, body: &Body, via: Option<&PortalLink>) -> bool {
        match (via, self.shell) {
            (Some(link), _) => {
                link.shows(self.eye, body.centre, self.obstacles(), &self.world.space)
            }
            (None, None) => self
                .world
                .space
                .is_clear(self.eye, body.centre, self.obstacles()),
            (None, Some(shell)) => self.can_lob_at(body, shell),
        }
    }

    fn can_lob_at(&self, body: &Body, shell: &ProjectileDef) -> bool {
        let offset = body.centre - self.eye;
        // A solved shell comes down on its mark, so in the open only its lifetime can stop it.
        if shell.speed.is_none()
            && self
                .world
                .space
                .is_open_between(self.eye, body.centre, self.obstacles())
        {
            return shell
                .flight_time(offset.xz().length(), -offset.y)
                .is_some_and(|time| time <= shell.lifetime);
        }
        let barrel = barrel(offset.xz().normalize_or(Vec2::NEG_Y), offset, Some(shell));
        shell_reaches(
            shell,
            self.eye,
            barrel,
            self.is_raised,
            *body,
            &self.world.portals.both_ways(&self.rules.game().portals),
            &self.world.space,
        )
    }

    /// If false, there may still be no way to the body: only [`Self::has_way_to`] can say.
    pub fn is_surely_hidden(&self, body: &Body, shadow: &Shadow) -> bool {
        let Some(shell) = self.shell else {
            return shadow.surely_hides(self.eye, body.centre);
        };
        // A shell is never above the line of its barrel.
        let to_wall = shadow.wall_distance_squared(self.eye, body.centre).sqrt();
        let hits_wall = self.eye.y + to_wall * ops::tan(shell.angle.to_radians()) < WALL_HEIGHT;
        let beyond_wall = (body.centre - self.eye).xz().length() - to_wall;
        hits_wall && shell.bounces == 0 && beyond_wall > body.radius + shell.radius + shell.splash
    }

    /// The muzzle ray along a barrel, before anything cuts it short.
    pub fn muzzle_ray(&self, barrel: Vec3) -> Cast {
        Cast::ray(self.eye, barrel, self.range)
    }

    /// Cuts a muzzle ray at the first thing that stops it. If that is a portal, also gives the way
    /// through and the ray from the exit, whose range starts again.
    pub fn follow(&self, ray: Cast, links: &Links) -> (Cast, Option<(PortalLink, Cast)>) {
        let Some(hit) = self
            .world
            .space
            .cast(ray, self.obstacles() | Layers::GROUND)
        else {
            return (ray, None);
        };
        let link = links.iter().flatten().find(|link| link.swallows(ray, &hit));
        let onward = link.map(|link| {
            (
                *link,
                Cast::ray(
                    link.emerge(ray.at(hit.distance)),
                    link.turn(ray.direction),
                    self.range,
                ),
            )
        });
        (
            Cast {
                length: hit.distance,
                ..ray
            },
            onward,
        )
    }
}

/// A barrel that yaws to `forward`, and pitches to the aim point or to a shell's elevation.
#[inline]
pub(in crate::sim) fn barrel(
    forward: Vec2,
    to_aim: Vec3,
    projectile: Option<&ProjectileDef>,
) -> Vec3 {
    let (up, along) = match projectile {
        Some(shell) if shell.kind == ProjectileKind::Parabolic => {
            ops::sin_cos(shell.angle.to_radians())
        }
        _ => (to_aim.y, to_aim.xz().length()),
    };
    lift(forward * along, up).normalize_or(lift(forward, 0.0))
}
