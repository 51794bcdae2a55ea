//! What a command would do, by the code that would do it, with nothing changed.

use bevy::math::{Vec2, Vec3};

use super::{
    Charge, FlowField, Match, PortalAim, PortalColor, PortalLink, Refusal, Turret,
    building::{Site, sale_price},
    camera::Boom,
    sling::{ChargeWorld, Contact},
    turrets::{Scanner, Turrets},
};
use crate::config::{Cell, TierDef, TurretKind};

/// The flight of a charge, up to the first thing that it will touch.
#[derive(Clone, Debug, Default)]
pub struct SlingPath {
    /// Its centre after each tick. A portal makes a jump between two of them.
    pub dots: Vec<Vec3>,
    /// Its centre when it touches.
    pub end: Vec3,
}

impl Match {
    fn site(&self) -> Site<'_> {
        Site {
            rules: self.rules(),
            routes: self.routes(),
            turrets: self.world.resource::<Turrets>(),
            enemies: self.enemies(),
        }
    }

    /// The routes on foot that a build would leave, or why it would be refused.
    pub fn preview_build(&self, kind: TurretKind, cell: Cell) -> Result<FlowField, Refusal> {
        self.site().check_build(kind, cell, self.score())
    }

    /// The same for any turret, whatever it costs.
    pub fn routes_with(&self, cell: Cell) -> Result<FlowField, Refusal> {
        self.site().routes_with(cell)
    }

    pub fn sale_price(&self, turret: &Turret) -> u64 {
        sale_price(turret, self.rules(), self.waves())
    }

    /// The credits for calling the next wave now, or why it cannot be called.
    pub fn early_bonus(&self) -> Result<u64, Refusal> {
        self.waves().early_bonus(self.rules(), self.tick())
    }

    /// The enemies that the running waves have yet to send.
    pub fn enemies_to_come(&self) -> u64 {
        self.waves().unsent(self.rules())
    }

    pub fn preview_sling(&self, pull: Vec2) -> SlingPath {
        let mut charge = Charge::thrown(self.hero().position, pull, &self.config().game.sling);
        let mut physics = ChargeWorld::default();
        let mut dots = Vec::new();
        let mut touched = None;
        while touched.is_none() {
            let flying = charge.advance(
                &mut physics,
                self.rules(),
                self.space(),
                self.portals(),
                |contact| {
                    if let Contact::Solid { centre, .. } = contact {
                        touched.get_or_insert(centre);
                    }
                },
            );
            match touched {
                None if flying => dots.push(charge.position),
                None => touched = Some(charge.position),
                Some(_) => {}
            }
        }
        SlingPath {
            dots,
            end: touched.unwrap_or(charge.position),
        }
    }

    /// The aim line, and where a portal would open.
    pub fn preview_portal(&self, color: PortalColor, toward: Vec2) -> PortalAim {
        self.portals().aim(
            color,
            self.hero().position,
            toward,
            self.rules(),
            self.space(),
        )
    }

    /// With both portals open, the two ways through them.
    pub fn links(&self) -> impl Iterator<Item = PortalLink> {
        self.portals().links(&self.config().game.portals)
    }

    /// Whether a turret on a cell could fire at a point: straight, or through the link `via`.
    pub fn covers(
        &self,
        cell: Cell,
        tier: &TierDef,
        point: Vec3,
        via: Option<&PortalLink>,
    ) -> bool {
        Scanner::turret(cell, tier, tier.targeting, self.space()).covers(point, via)
    }

    /// The camera's ray for a hero drawn at `feet`.
    pub fn camera_boom(&self, feet: Vec3, zoom: f32) -> Boom {
        Boom::cast(self.space(), &self.config().game.camera, feet, zoom)
    }
}
