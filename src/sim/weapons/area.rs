//! The weapons that need no aim: a pulse round the turret, and a trap under the enemies' feet.

use bevy::math::{Vec3, Vec3Swizzles};

use crate::{
    config::{CELL, Cell, Map, Targets, TierDef, Weapon},
    sim::{
        Body, Enemy, Event, Layers, Turret, damage::Blow, lift, projectiles::Discharge,
        rules::Rules, world::World,
    },
};

/// The ground that such a weapon covers.
pub(in crate::sim) struct Area {
    pub sphere: Body,
    /// A trap's.
    cell: Option<Cell>,
    targets: Targets,
}

impl Area {
    pub fn of(turret: &Turret, tier: &TierDef) -> Option<Self> {
        let (sphere, cell) = match tier.weapon()? {
            Weapon::Pulse(_) => (
                Body {
                    centre: turret.pivot(tier),
                    radius: tier.fire_range,
                },
                None,
            ),
            // The sphere holds the whole cell.
            Weapon::Trap(_) => (
                Body {
                    centre: lift(Map::centre(turret.cell), 0.0),
                    radius: CELL * 0.75,
                },
                Some(turret.cell),
            ),
            Weapon::Projectile(_) | Weapon::Beam(_) => return None,
        };
        Some(Self {
            sphere,
            cell,
            targets: tier.targets,
        })
    }

    /// Whether an enemy that touches the sphere would be hit.
    fn catches(&self, enemy: &Enemy) -> bool {
        let stands_on = |cell| !enemy.flies() && Map::cell_at(enemy.position.xz()) == cell;
        self.targets.allows(enemy.flies()) && self.cell.is_none_or(stands_on)
    }

    /// Whether such an enemy sets it off. A trap need not see who steps on it.
    pub fn is_set_off_by(&self, enemy: &Enemy) -> bool {
        self.catches(enemy) && (self.cell.is_some() || enemy.is_targetable())
    }

    /// The way that its hit travels. A trap strikes from below, and throws an enemy back.
    pub fn direction_to(&self, enemy: &Enemy) -> Vec3 {
        match self.cell {
            Some(_) => lift(-enemy.facing() * 0.1, 1.0).normalize(),
            None => (enemy.position - self.sphere.centre).normalize_or(Vec3::Y),
        }
    }

    pub fn go_off(&self, discharge: &Discharge, rules: &Rules, world: &mut World) {
        let payload = &discharge.payload;
        world.note_fired(discharge, 1);
        world.note_shot(discharge, discharge.muzzle);
        world.stats.of(payload.source).landed += 1;
        let World {
            space,
            enemies,
            damage,
            claims,
            ..
        } = world;
        space.scan(self.sphere, Layers::ENEMY, |index, _| {
            let enemy = &enemies.list[index];
            if self.catches(enemy) && payload.touches(enemy, rules) {
                let direction = self.direction_to(enemy);
                damage.hit(index, payload, direction);
                claims.add(
                    index,
                    enemy,
                    Blow::of_hit(payload, direction, enemy, rules),
                    payload,
                    rules,
                );
            }
        });
        if self.cell.is_none() {
            world.events.push(Event::Pulse {
                source: payload.source,
                position: self.sphere.centre,
                radius: self.sphere.radius,
            });
        } else if payload.splash > 0.0 {
            let blast = Body {
                radius: payload.splash,
                ..self.sphere
            };
            world.blast(blast, payload, rules, |_, enemy| self.catches(enemy));
        }
    }
}
