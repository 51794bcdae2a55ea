//! Hurting enemies: queued hits become damage, statuses, phases and kills.

mod blow;
mod claims;
mod payload;
mod reactions;

use bevy::math::{Vec3, Vec3Swizzles};
pub(super) use blow::Blow;
use blow::Wound;
pub(super) use claims::{Claim, Claims, tally_claims};
pub(super) use payload::Dose;
pub use payload::Payload;

use super::{
    Application, Body, Enemy, Event, Layers, Source,
    enemies::{self, Spawn},
    rules::Rules,
    seconds,
    world::World,
};
use crate::config::{Stat, StatusKind};

/// What is to be done to the enemies in this tick, by their indices.
#[derive(Default)]
pub(super) struct DamageQueue {
    hits: Vec<(usize, Payload, Vec3)>,
    burns: Vec<(usize, Application)>,
    doses: Vec<(usize, Source, Dose)>,
}

impl DamageQueue {
    /// `direction` is the way that the hit travels, and so the way that a knock goes.
    pub fn hit(&mut self, index: usize, payload: &Payload, direction: Vec3) {
        self.hits.push((index, payload.clone(), direction));
    }

    /// One tick of a status's damage.
    pub fn burn(&mut self, index: usize, application: Application) {
        self.burns.push((index, application));
    }

    /// A status that comes by no hit.
    pub fn dose(&mut self, index: usize, source: Source, dose: Dose) {
        self.doses.push((index, source, dose));
    }
}

impl World {
    /// Hits each enemy that a blast touches, except those for which `is_spared`. Says whether there
    /// were any.
    pub fn blast(
        &mut self,
        blast: Body,
        payload: &Payload,
        rules: &Rules,
        is_spared: impl Fn(usize, &Enemy) -> bool,
    ) -> bool {
        let before = self.damage.hits.len();
        self.events.push(Event::Blast {
            source: payload.source,
            position: blast.centre,
            radius: blast.radius,
        });
        self.space.scan(blast, Layers::ENEMY, |index, body| {
            let enemy = &self.enemies.list[index];
            if !is_spared(index, enemy) && payload.touches(enemy, rules) {
                let outward = (body.centre - blast.centre).normalize_or(Vec3::Y);
                self.damage.hit(index, payload, outward);
            }
        });
        self.damage.hits.len() > before
    }
}

pub(super) fn apply(rules: &Rules, world: &mut World) {
    let mut queue = std::mem::take(&mut world.damage);
    for (index, payload, direction) in queue.hits.drain(..) {
        strike(index, &payload, direction, rules, world);
    }
    for (index, source, dose) in queue.doses.drain(..) {
        reactions::give(index, source, dose, rules, world);
    }
    for (
        index,
        Application {
            status,
            strength,
            source,
            ..
        },
    ) in queue.burns.drain(..)
    {
        let a_second = f64::from(rules.config.status(status).damage) * f64::from(strength);
        burn(index, a_second * seconds(1), status, source, rules, world);
    }
    world.damage = queue;
}

fn strike(index: usize, payload: &Payload, direction: Vec3, rules: &Rules, world: &mut World) {
    let enemy = &mut world.enemies.list[index];
    let source = payload.source;
    let wound = Blow::of_hit(payload, direction, enemy, rules).wound(enemy.shield, rules);
    let damage = wound.taken_from(enemy);
    let gun = world.stats.of(source);
    gun.overkill += (wound.health - enemy.health).max(0.0);
    if enemy.health <= 0.0 {
        return;
    }
    gun.hits += 1;
    if payload.through_portal {
        gun.portal_damage += damage;
    }
    enemy.hit_at = Some(world.tick);
    if payload.knockback > 0.0 {
        enemy.knock_back(direction.xz(), payload.knockback, source, rules);
    }
    world.events.push(Event::Hit {
        source,
        enemy: enemy.id,
        kind: enemy.kind,
        position: enemy.position,
        direction,
        damage,
        shielded: wound.shield > 0.0,
        armored: wound.armored,
        through_portal: payload.through_portal,
    });
    inflict(index, wound, source, rules, world);
    // After the damage, so that a hit gains nothing from its own status.
    for &dose in payload.doses() {
        reactions::give(index, source, dose, rules, world);
    }
}

/// Damage by a status, which is no hit and ignores armour.
fn burn(
    index: usize,
    damage: f64,
    status: StatusKind,
    source: Source,
    rules: &Rules,
    world: &mut World,
) {
    let enemy = &world.enemies.list[index];
    let damage_type = rules.config.status(status).damage_type.key();
    let wound = Blow::unarmored(damage, damage_type, enemy, rules).wound(enemy.shield, rules);
    let damage = wound.taken_from(enemy);
    if enemy.health > 0.0 && damage > 0.0 {
        world.events.push(Event::Burn {
            source,
            enemy: enemy.id,
            kind: enemy.kind,
            position: enemy.position,
            status,
            damage,
        });
        inflict(index, wound, source, rules, world);
    }
}

/// Kills an enemy that `source` has knocked into a pit. Nothing comes out of it.
pub(super) fn fall(index: usize, source: Source, rules: &Rules, world: &mut World) {
    let enemy = &world.enemies.list[index];
    let wound = Wound {
        shield: enemy.shield,
        health: enemy.health,
        armored: false,
    };
    world.events.push(Event::Fell {
        source,
        enemy: enemy.id,
        kind: enemy.kind,
        position: enemy.position,
        damage: wound.taken_from(enemy),
    });
    take_off(index, wound, source, world);
    count_kill(index, source, rules, world);
}

/// Takes a wound off a living enemy, and starts whatever follows: a phase, or a death.
fn inflict(index: usize, wound: Wound, source: Source, rules: &Rules, world: &mut World) {
    take_off(index, wound, source, world);
    let enemy = &mut world.enemies.list[index];
    if enemy.health <= 0.0 {
        count_kill(index, source, rules, world);
        return enemies::use_dying_abilities(index, rules, world);
    }
    let def = rules.config.enemy(enemy.kind);
    while let Some(phase) = def.phases.get(usize::from(enemy.phase))
        && enemy.health <= f64::from(phase.below * enemy.max_health as f32)
    {
        enemy.begin_next_phase(rules, &world.routes);
        world.events.push(Event::Phase {
            enemy: enemy.id,
            kind: enemy.kind,
            position: enemy.position,
            phase: enemy.phase,
        });
        if let Some(offspring) = &phase.summon {
            Spawn::queue(offspring, enemy, false, rules, &mut world.enemies.waiting);
        }
    }
    if wound.shield + wound.health > 0.0 {
        enemy.note_hurt(world.tick);
    }
}

fn take_off(index: usize, wound: Wound, source: Source, world: &mut World) {
    let enemy = &mut world.enemies.list[index];
    let damage = wound.taken_from(enemy);
    let is_fatal = enemy.dies_of(wound.health, wound.health);
    enemy.shield -= wound.shield;
    enemy.health = if is_fatal {
        0.0
    } else {
        enemy.health - wound.health
    };

    let kind = usize::from(enemy.kind.0);
    let gun = world.stats.of(source);
    gun.damage += damage;
    gun.damage_to[kind] += damage;
    world.stats.enemies[kind].damage_taken += damage;
    world.turrets.credit(source, damage, is_fatal);
}

fn count_kill(index: usize, source: Source, rules: &Rules, world: &mut World) {
    let enemy = &world.enemies.list[index];
    let listed = rules.config.enemy(enemy.kind).bounty;
    let bounty = enemy
        .adjustment(Stat::Bounty, None, rules)
        .apply(listed.into(), 0.0, 1e9);
    let bounty = if enemy.pays_bounty {
        bounty.round() as u32
    } else {
        0
    };
    world.score.earn(bounty);
    world.stats.of(source).kills += 1;
    world.stats.enemies[usize::from(enemy.kind.0)].killed += 1;
    world.waves.count_out(enemy.wave);
    world.events.push(Event::Kill {
        source,
        enemy: enemy.id,
        kind: enemy.kind,
        position: enemy.position,
        bounty,
    });
    world.enemies.any_dead = true;
}
