//! Enemies coming into the match, and leaving it dead.

use bevy::math::{Vec2, Vec3Swizzles};

use super::{Enemy, Mobility};
use crate::{
    abilities::Offspring,
    config::{EnemyKind, Map, limits},
    sim::{Event, Refusal, lift, rules::Rules, world::World},
};

/// An enemy that is about to appear.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Spawn {
    pub kind: EnemyKind,
    pub at: Vec2,
    /// How far it may be from there, so that several do not start as one stack.
    pub scatter: f32,
    pub wave: Option<u32>,
    pub leg: Option<u8>,
    pub splits: u8,
    pub pays_bounty: bool,
}

impl Spawn {
    /// Queues what an enemy splits into, or else calls up.
    pub fn queue(
        offspring: &Offspring,
        parent: &Enemy,
        is_split: bool,
        rules: &Rules,
        waiting: &mut Vec<Self>,
    ) {
        let Some(kind) = rules.config.enemy_kind(&offspring.enemy) else {
            return;
        };
        let spawn = Self {
            kind,
            at: parent.position.xz(),
            scatter: parent.radius,
            wave: parent.wave,
            leg: parent.leg,
            splits: if is_split {
                parent.splits.saturating_add(1)
            } else {
                0
            },
            pays_bounty: parent.pays_bounty,
        };
        let room = limits::LIVE_ENEMIES.saturating_sub(waiting.len());
        waiting.extend(std::iter::repeat_n(
            spawn,
            room.min(offspring.count as usize),
        ));
    }
}

impl World {
    pub fn has_room_for_an_enemy(&self) -> bool {
        self.enemies.list.len() < limits::LIVE_ENEMIES
    }
}

impl Enemy {
    /// Makes it a whole and unhurt enemy of a kind.
    pub(super) fn become_new(&mut self, kind: EnemyKind, rules: &Rules) {
        let of_wave = self.wave.map_or(1.0, |wave| rules.level.toughness(wave));
        self.kind = kind;
        self.phase = 0;
        self.toughness = rules.modifiers.toughness(kind, of_wave);
        self.max_health = (rules.config.enemy(kind).health * self.toughness).into();
        self.health = self.max_health;
        self.shield = self.max_shield(&rules.config);
        self.conform(rules);
    }
}

pub(in crate::sim) fn spawn(spawn: Spawn, rules: &Rules, world: &mut World) {
    let mut enemy = Enemy {
        position: lift(spawn.at, 0.0),
        id: world.enemies.next_id,
        leg: spawn.leg,
        splits: spawn.splits,
        pays_bounty: spawn.pays_bounty,
        wave: spawn.wave,
        born: world.tick,
        ..Enemy::default()
    };
    enemy.become_new(spawn.kind, rules);
    enemy.put(if spawn.scatter > 0.0 {
        let offset = world.rng.offset(spawn.scatter);
        world
            .routes
            .field(enemy.mobility)
            .slide(spawn.at, offset, enemy.radius)
    } else {
        spawn.at
    });
    enemy.take_bearings(&world.routes);
    world.events.push(Event::Spawn {
        enemy: enemy.id,
        kind: enemy.kind,
        position: enemy.position,
    });
    world.stats.enemies[usize::from(spawn.kind.0)].spawned += 1;
    world.waves.count_in(spawn.wave);
    world.enemies.next_id += 1;
    world.enemies.list.push(enemy);
}

/// Puts an enemy at an exact place, as part of no wave.
pub(in crate::sim) fn set_down(
    kind: EnemyKind,
    at: Vec2,
    pays_bounty: bool,
    rules: &Rules,
    world: &mut World,
) -> Result<(), Refusal> {
    let form = rules.config.enemy(kind).form(0);
    if !world
        .routes
        .is_footing(Map::cell_at(at), Mobility::of(form), form.speed)
    {
        return Err(Refusal::NoFooting);
    }
    if !world.has_room_for_an_enemy() {
        return Err(Refusal::TooManyEnemies);
    }
    spawn(
        Spawn {
            kind,
            at,
            scatter: 0.0,
            wave: None,
            leg: None,
            splits: 0,
            pays_bounty,
        },
        rules,
        world,
    );
    Ok(())
}

/// Takes the dead away, and brings in what they split into and what bosses called up.
pub(in crate::sim) fn remove_dead(rules: &Rules, world: &mut World) {
    if std::mem::take(&mut world.enemies.any_dead) {
        world.enemies.list.retain(|enemy| enemy.health > 0.0);
    }
    for index in 0..world.enemies.waiting.len() {
        if world.has_room_for_an_enemy() {
            // A flyer's young may walk, and it may die where nothing can.
            let young = world.enemies.waiting[index];
            let mobility = Mobility::of(rules.config.enemy(young.kind).form(0));
            let at = world.routes.footing_near(mobility, young.at);
            spawn(Spawn { at, ..young }, rules, world);
        }
    }
    world.enemies.waiting.clear();
}
