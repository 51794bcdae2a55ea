//! The muzzle ray, and pulling the trigger.

use bevy::math::{Vec3, Vec3Swizzles};

use super::{Aim, Links, Scanner, Turret, links_for_sight};
use crate::{
    config::{TierDef, Trigger, Weapon},
    sim::{
        Cast, Layers, Payload,
        projectiles::{Discharge, fire_projectiles},
        rules::Rules,
        weapons::{Area, fire_beam},
        world::World,
    },
};

pub(in crate::sim) fn fire(rules: &Rules, world: &mut World) {
    let links = links_for_sight(rules, world);
    let mut turrets = std::mem::take(&mut world.turrets.list);
    for turret in &mut turrets {
        let tier = &rules.modifiers.of(turret).def;
        match turret.aim {
            Some(aim) => fire_aimed(turret, aim, tier, &links, rules, world),
            None => match Area::of(turret, tier) {
                Some(area) => fire_unaimed(turret, &area, tier, rules, world),
                None => turret.gun.stand_down(tier),
            },
        }
    }
    world.turrets.list = turrets;
}

impl Turret {
    /// Counts a tick with or without an enemy in range, and says whether the gun is ready to fire.
    #[inline]
    fn engage(&mut self, is_in_range: bool, tier: &TierDef, world: &mut World) -> bool {
        if is_in_range {
            self.engaged_ticks += 1;
            world.stats.of(self.source()).engaged_ticks += 1;
        } else {
            self.gun.stand_down(tier);
            self.target
                .iter_mut()
                .for_each(|target| target.held_since = None);
        }
        let is_ready = self.gun.is_ready(tier);
        if is_in_range && !is_ready {
            self.gun.charge();
        }
        is_ready
    }

    fn discharge(&self, aim_point: Vec3, target: Option<Aim>, rules: &Rules) -> Discharge {
        let profile = rules.modifiers.of(self);
        Discharge {
            payload: Payload {
                source: self.source(),
                ..profile.payload.clone()
            },
            from: self.pivot(&profile.def),
            muzzle: self.gun.muzzle(),
            aim_point,
            target,
            is_raised: self.elevation > 0.0,
        }
    }

    fn finish_shot(&mut self, tier: &TierDef, world: &mut World) {
        self.gun.spend(tier);
        self.gun.recoil.kick(&tier.recoil, &mut world.rng);
    }
}

fn fire_aimed(
    turret: &mut Turret,
    mut aim: Aim,
    tier: &TierDef,
    links: &Links,
    rules: &Rules,
    world: &mut World,
) {
    let offset = aim.body.centre - turret.pivot(tier);
    let distance = if tier.is_direct() {
        offset.length() - aim.body.radius
    } else {
        offset.xz().length()
    };
    if !turret.engage(
        aim.is_through_portal || distance <= tier.range(),
        tier,
        world,
    ) {
        return;
    }
    let scanner = Scanner::turret(turret, links, rules, world);
    let via = scanner.link(turret.target.and_then(|target| target.via));
    // A gun earlier in this very tick may have doomed the target.
    if !scanner.wants(aim.index, via) {
        return;
    }
    let Some(lined_up) = line_up(turret, tier, &scanner, aim) else {
        return;
    };
    let meeting_point = via.map_or(aim.body.centre, |link| link.carry(aim.body.centre));
    aim.approach = scanner.approach(meeting_point, via);
    let target = (lined_up == LinedUp::OnTarget).then_some(aim);
    if let Some(held) = turret.target.as_mut().filter(|_| target.is_some()) {
        held.fired_at = true;
        held.held_since.get_or_insert(world.tick);
    }
    while turret.gun.is_ready(tier) {
        let mut discharge = turret.discharge(aim.body.centre, target, rules);
        match tier.weapon() {
            Some(Weapon::Projectile(def)) => fire_projectiles(def, &discharge, rules, world),
            Some(Weapon::Beam(def)) => {
                discharge.payload.damage *= turret.ramp(tier, world.tick);
                fire_beam(def, tier.range(), &discharge, rules, world);
            }
            Some(Weapon::Pulse(_) | Weapon::Trap(_)) | None => {
                unreachable!("only projectiles and beams are aimed")
            }
        }
        turret.finish_shot(tier, world);
    }
}

fn fire_unaimed(
    turret: &mut Turret,
    area: &Area,
    tier: &TierDef,
    rules: &Rules,
    world: &mut World,
) {
    let uses = tier
        .trap
        .as_ref()
        .and_then(|trap| trap.uses)
        .unwrap_or(u32::MAX);
    let scanner = Scanner::turret(turret, &[None, None], rules, world);
    let sets_it_off = |index: usize| {
        let enemy = &world.enemies.list[index];
        area.is_set_off_by(enemy) && scanner.has_use_for(index, || area.direction_to(enemy))
    };
    let is_armed = turret.used < uses && !turret.is_stunned(world.tick);
    let is_in_range = is_armed && world.space.enemies.any(area.sphere, sets_it_off);
    if !turret.engage(is_in_range, tier, world) || !is_in_range {
        return;
    }
    while turret.gun.is_ready(tier) && turret.used < uses {
        let discharge = Discharge {
            muzzle: Vec3::Y,
            ..turret.discharge(area.sphere.centre, None, rules)
        };
        area.go_off(&discharge, rules, world);
        turret.used += u32::from(tier.is_trap());
        turret.finish_shot(tier, world);
    }
}

#[derive(PartialEq)]
enum LinedUp {
    OnTarget,
    /// Another enemy is on the muzzle ray.
    OnAnother,
}

/// Whether the gun may fire.
fn line_up(turret: &Turret, tier: &TierDef, scanner: &Scanner, aim: Aim) -> Option<LinedUp> {
    let sight = &scanner.sight;
    if !sight.is_direct() {
        /// The sine of a tenth of a degree.
        const ON_BEARING: f32 = 0.002;
        let to_aim = (aim.body.centre - sight.eye).xz();
        let is_on_bearing = turret.facing.dot(to_aim) >= 0.0
            && turret.facing.perp_dot(to_aim).abs() <= ON_BEARING * to_aim.length() + 1e-3;
        return (is_on_bearing && scanner.can_meet(&aim, None)).then_some(LinedUp::OnTarget);
    }

    let space = &scanner.world.space;
    let via = turret.target.and_then(|target| target.via);
    let mut ray = sight.muzzle_ray(turret.gun.barrel);
    let mut body = aim.body;
    let mut entered = None;
    // The ray as far as the first wall and, if that is a portal, once more from the exit.
    loop {
        if via == entered
            && let Some(length) = ray.meets(&body)
            && space
                .cast(Cast { length, ..ray }, sight.obstacles())
                .is_none()
            && scanner.is_worth_a_shot(&aim)
        {
            return Some(LinedUp::OnTarget);
        }
        let (leg, onward) = sight.follow(ray, scanner.links);
        if tier.trigger() == Trigger::Any {
            let link = scanner.link(entered);
            let mut meets_another = false;
            space.sweep(leg, Layers::ENEMY, |index, _, _| {
                meets_another = meets_another
                    || (index != aim.index
                        && scanner.wants(index, link)
                        && scanner.is_worth_a_shot(&scanner.lead(index, link)));
            });
            if meets_another {
                return Some(LinedUp::OnAnother);
            }
        }
        let (link, next) = onward.filter(|_| entered.is_none())?;
        ray = next;
        entered = Some(link.color);
        body.centre = link.carry(body.centre);
    }
}
