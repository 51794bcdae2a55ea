//! What a command would do, by the code that would do it, with nothing changed.

use bevy::math::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Body, Cast, Charge, Enemy, FlowField, Layers, Match, Mobility, PortalAim, PortalColor,
    PortalLink, Refusal, Turret, building,
    camera::Boom,
    sling::Contact,
    turrets::{Sight, links_for_sight},
};
use crate::config::{Cell, EnemyKind, Group, Map, TierDef, TurretKind, Weapon};

/// The flight of a charge, up to the first thing that it will touch.
#[derive(Clone, Debug, Default)]
pub struct SlingPath {
    /// Its centre after each tick. A portal makes a jump between two of them.
    pub dots: Vec<Vec3>,
    /// Its centre when it touches.
    pub end: Vec3,
}

impl Match {
    /// The routes on foot that a build would leave, or why it would be refused.
    pub fn preview_build(&self, kind: TurretKind, cell: Cell) -> Result<FlowField, Refusal> {
        building::check_build(kind, cell, &self.rules, &self.world)
    }

    /// The same for any turret that is no trap, whatever it costs.
    pub fn routes_with(&self, cell: Cell) -> Result<FlowField, Refusal> {
        match (self.turret_at(cell), self.map().is_buildable(cell)) {
            (Some(_), _) => Err(Refusal::Taken),
            (None, false) => Err(Refusal::NotBuildable),
            (None, true) => building::routes_round(cell, &self.rules, &self.world),
        }
    }

    /// The upgrades that this level lets a turret buy, each as its `choice` and the index of its
    /// tier.
    pub fn upgrades(&self, turret: &Turret) -> impl Iterator<Item = (u32, usize)> {
        let def = self.config().turret(turret.kind);
        let all = (0..).zip(def.upgrades(turret.tier.into()));
        all.filter(|&(_, tier)| self.level().unlocks(&def.tiers[tier]))
    }

    pub fn sale_price(&self, turret: &Turret) -> u64 {
        building::sale_price(turret, &self.rules, &self.world)
    }

    /// The credits for calling the next wave now, or why it cannot be called.
    pub fn early_bonus(&self) -> Result<u64, Refusal> {
        self.waves().early_bonus(&self.rules, self.tick())
    }

    /// The enemies that the running waves have yet to send.
    pub fn enemies_to_come(&self) -> u64 {
        self.waves().unsent(&self.rules)
    }

    /// What the health of a kind of enemy is multiplied by in a wave, from 0, under today's
    /// modifiers.
    pub fn toughness(&self, kind: EnemyKind, wave: u32) -> f32 {
        self.rules
            .modifiers
            .toughness(kind, self.level().toughness(wave))
    }

    /// Where an enemy is expected to be after some seconds.
    pub fn position_after(&self, enemy: &Enemy, seconds: f32) -> Vec3 {
        enemy.forecast(seconds, &self.rules, &self.world).position
    }

    /// The cells by which a group would go from a cell to the core. On foot it goes by `ground`,
    /// which may come from a preview.
    pub fn path_of(&self, group: &Group, start: Cell, ground: &FlowField) -> Vec<Cell> {
        let kind = self.config().enemy_kind(&group.enemy);
        let field = match kind.map(|kind| Mobility::of(self.config().enemy(kind).form(0))) {
            Some(Mobility::Ground) | None => ground,
            Some(flying) => self.routes().field(flying),
        };
        self.routes()
            .path(field, start, self.level().first_leg(group))
    }

    pub fn preview_sling(&self, pull: Vec2) -> SlingPath {
        let mut charge = Charge::thrown(self.hero().position, pull, self.sling_def());

        let mut dots = Vec::new();
        loop {
            let mut touched = None;
            let flies_on = charge.advance(&self.rules, self.space(), self.portals(), |contact| {
                if let Contact::Solid { centre, .. } = contact {
                    touched.get_or_insert(centre);
                }
            });
            if touched.is_some() || !flies_on {
                return SlingPath {
                    dots,
                    end: touched.unwrap_or(charge.position),
                };
            }
            dots.push(charge.position);
        }
    }

    /// The aim line, and where a portal would open.
    pub fn preview_portal(&self, color: PortalColor, toward: Vec2) -> PortalAim {
        self.portals().aim(
            color,
            self.hero().position,
            toward,
            &self.rules,
            self.space(),
        )
    }

    /// With both portals open, the two ways through them.
    pub fn links(&self) -> impl Iterator<Item = PortalLink> {
        self.portals().links(&self.config().game.portals)
    }

    /// Whether a turret on a cell could fire at a point: straight, or through the portal `via`.
    pub fn covers(
        &self,
        cell: Cell,
        tier: &TierDef,
        point: Vec3,
        via: Option<&PortalLink>,
    ) -> bool {
        let sight = Sight::turret(
            cell,
            self.map().elevation(cell),
            tier,
            &self.rules,
            &self.world,
        );
        match tier.weapon() {
            _ if via.is_some()
                && (!tier.is_direct() || self.config().game.portals.shot_hops == 0) =>
            {
                false
            }
            Some(Weapon::Projectile(_) | Weapon::Beam(_)) => {
                // A shell is rehearsed in straight pieces, which would miss a mere point.
                let radius = if tier.is_direct() { 0.0 } else { 0.05 };
                sight.covers(
                    &Body {
                        centre: point,
                        radius,
                    },
                    via,
                )
            }
            Some(Weapon::Pulse(_)) => point.distance(sight.eye) <= sight.range,
            Some(Weapon::Trap(_)) => Map::cell_at(point.xz()) == cell,
            None => false,
        }
    }

    /// The ray by which a turret decides to fire, as far as the first enemy or wall. It has a
    /// second leg if it goes through a portal, and none if the turret needs no line of sight.
    pub fn muzzle_ray(&self, turret: &Turret) -> Vec<Cast> {
        let tier = self.tier_of(turret);
        let sight = Sight::turret(
            turret.cell,
            turret.elevation,
            tier,
            &self.rules,
            &self.world,
        );
        let links = links_for_sight(&self.rules, &self.world);
        let mut legs = Vec::new();
        let mut next = tier
            .is_direct()
            .then(|| sight.muzzle_ray(turret.gun.barrel));
        while let Some(ray) = next.filter(|_| legs.len() < 2) {
            let (leg, onward) = sight.follow(ray, &links);
            let enemy = self.space().cast(leg, Layers::ENEMY);
            legs.push(Cast {
                length: enemy.map_or(leg.length, |hit| hit.distance),
                ..leg
            });
            next = onward.filter(|_| enemy.is_none()).map(|(_, ray)| ray);
        }
        legs
    }

    /// The camera's ray for a hero drawn at `feet`.
    pub fn camera_boom(&self, feet: Vec3, zoom: f32) -> Boom {
        Boom::cast(self.space(), &self.config().game.camera, feet, zoom)
    }
}
