//! Enemies coming into the match and leaving it dead.

use bevy::{
    ecs::{prelude::*, system::SystemParam},
    math::Vec2,
};

use super::{Enemies, Enemy, Mobility};
use crate::{
    config::{EnemyKind, Map, limits},
    sim::{
        Event, Refusal, Routes, Stats, Waves,
        event::Events,
        lift,
        rules::{Clock, Rng, Rules},
    },
};

/// An enemy to be.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Birth {
    pub kind: EnemyKind,
    pub at: Vec2,
    /// How far it may be from there, so that a brood does not start as one stack.
    pub scatter: f32,
    pub wave: Option<u32>,
    pub toughness: f32,
    pub pays_bounty: bool,
}

/// All that it takes to bring an enemy in.
#[derive(SystemParam)]
pub(in crate::sim) struct Spawner<'w> {
    pub rules: Res<'w, Rules>,
    pub clock: Res<'w, Clock>,
    pub routes: ResMut<'w, Routes>,
    pub chance: ResMut<'w, Rng>,
    pub enemies: ResMut<'w, Enemies>,
    pub waves: ResMut<'w, Waves>,
    pub stats: ResMut<'w, Stats>,
    pub events: ResMut<'w, Events>,
}

impl Spawner<'_> {
    pub fn has_room(&self) -> bool {
        self.enemies.list.len() < limits::LIVE_ENEMIES
    }

    pub fn spawn(&mut self, birth: Birth) {
        let def = self.rules.config.enemy(birth.kind);
        let field = self.routes.field(Mobility::of(def));
        let at = if birth.scatter > 0.0 {
            field.slide(birth.at, self.chance.offset(birth.scatter), def.radius)
        } else {
            birth.at
        };
        let (heading, remaining) = field.guide(at);
        let mut enemy = Enemy {
            position: lift(at, def.height()),
            radius: def.radius,
            previous: at,
            heading,
            speed: def.speed,
            slow: 0.0,
            knock: Vec2::ZERO,
            id: self.enemies.next_id,
            kind: birth.kind,
            mobility: Mobility::of(def),
            has_traits: false,
            remaining,
            lag: 0.0,
            health: def.health * birth.toughness,
            max_health: def.health * birth.toughness,
            shield: def
                .shield
                .map_or(0.0, |shield| shield.amount * birth.toughness),
            hit_at: None,
            hunting: false,
            phase: 0,
            pays_bounty: birth.pays_bounty,
            wave: birth.wave,
            toughness: birth.toughness,
            born: self.clock.0,
            slow_until: 0,
            burning: None,
            knocked: 0.0,
            hops: 0,
            hunted: 0,
        };
        enemy.conform(def);
        self.events.push(Event::Spawn {
            enemy: enemy.id,
            kind: enemy.kind,
            position: enemy.position,
        });
        self.stats.enemies[usize::from(birth.kind.0)].spawned += 1;
        self.waves.count_in(birth.wave);
        self.enemies.next_id += 1;
        self.enemies.list.push(enemy);
    }

    /// Puts an enemy at an exact place, as part of no wave.
    pub fn set_down(
        &mut self,
        kind: EnemyKind,
        at: Vec2,
        pays_bounty: bool,
    ) -> Result<(), Refusal> {
        let def = self.rules.config.enemy(kind);
        let cell = Map::cell_at(at);
        if !self.routes.is_footing(cell, Mobility::of(def), def.speed) {
            return Err(Refusal::NoFooting);
        }
        if !self.has_room() {
            return Err(Refusal::TooManyEnemies);
        }
        self.spawn(Birth {
            kind,
            at,
            scatter: 0.0,
            wave: None,
            toughness: self.rules.game().difficulty().health,
            pays_bounty,
        });
        Ok(())
    }

    /// Where something that has no way home from `at` starts instead: the nearest cell that has one.
    pub fn footing_near(routes: &Routes, map: &Map, mobility: Mobility, at: Vec2) -> Vec2 {
        let field = routes.field(mobility);
        let cell = Map::cell_at(at);
        if field.distance(cell).is_some() {
            return at;
        }
        let rings = (0..)
            .map(|doubling| 1 << doubling)
            .take_while(|&reach| reach < 4 * map.size.max_element());
        let mut nearest = rings.filter_map(|reach: i32| {
            let square = (-reach..=reach).flat_map(|row| {
                (-reach..=reach).map(move |column| cell + crate::config::Cell::new(column, row))
            });
            square
                .filter(|&near| field.distance(near).is_some())
                .min_by_key(|&near| near.distance_squared(cell))
        });
        Map::centre(nearest.next().unwrap_or(map.cores[0]))
    }
}

/// Takes the dead away, and brings in what they split into and what bosses called up.
pub(in crate::sim) fn reap(mut spawner: Spawner) {
    if std::mem::take(&mut spawner.enemies.any_dead) {
        spawner.enemies.list.retain(|enemy| enemy.health > 0.0);
    }
    for place in 0..spawner.enemies.births.len() {
        if spawner.has_room() {
            // A flyer's young may walk, and it may die where nothing can.
            let birth = spawner.enemies.births[place];
            let mobility = Mobility::of(spawner.rules.config.enemy(birth.kind));
            spawner.spawn(Birth {
                at: Spawner::footing_near(&spawner.routes, spawner.rules.map(), mobility, birth.at),
                ..birth
            });
        }
    }
    spawner.enemies.births.clear();
}
