//! Enemies going along their routes, and reaching the core.

use bevy::math::{Vec2, Vec3Swizzles};

use super::{
    Enemy,
    knockback::{self, Slide},
    remove_dead,
};
use crate::{
    config::DT,
    sim::{Event, Routes, damage, lift, rules::Rules, world::World},
};

/// Metres. In a longer stride an enemy could pass its turning, and pass it again on the way back.
const LONGEST_STRIDE: f32 = 0.75;

pub(in crate::sim) fn walk(rules: &Rules, world: &mut World) {
    let World {
        enemies,
        routes,
        portals,
        events,
        stats,
        ..
    } = world;
    let mut any_leaked = false;
    let mut fallen = Vec::new();
    for (index, enemy) in enemies.list.iter_mut().enumerate() {
        if enemy.speed <= 0.0 {
            continue;
        }
        enemy.previous = enemy.position.xz();
        if enemy.knock == Vec2::ZERO {
            enemy.stride(routes);
        } else {
            let Slide { teleport, fell } = knockback::slide(enemy, routes, portals, rules);
            if let Some(event) = teleport {
                stats.teleports += 1;
                events.push(event);
            }
            if fell {
                fallen.push((index, enemy.condition().knocked_by));
                continue;
            }
        }
        let at = enemy.position.xz();
        if enemy.leg.is_some() && routes.field_for(enemy.course()).is_goal(at) {
            enemy.take_bearings(routes);
        }
        any_leaked |= routes.is_home(enemy.course(), at);
    }
    if !fallen.is_empty() {
        for (index, source) in fallen {
            damage::fall(index, source, rules, world);
        }
        remove_dead(rules, world);
    }
    if any_leaked {
        remove_leaked(rules, world);
    }
}

impl Enemy {
    #[inline]
    fn stride(&mut self, routes: &Routes) {
        let stride = self.velocity() * DT;
        if stride.length_squared() > LONGEST_STRIDE * LONGEST_STRIDE && !self.hunting {
            return self.hurry(stride, routes);
        }
        let at = routes
            .field_for(self.course())
            .slide(self.previous, stride, self.radius);
        self.position = lift(at, self.position.y);
    }

    /// Takes a long stride in pieces, each of which after the first follows the route.
    #[cold]
    pub(super) fn hurry(&mut self, stride: Vec2, routes: &Routes) {
        let pieces = (stride.length() / LONGEST_STRIDE).ceil();
        let length = stride.length() / pieces;
        let mut piece = stride / pieces;
        let mut at = self.position.xz();
        for _ in 0..pieces as u32 {
            at = routes
                .field_for(self.course())
                .slide(at, piece, self.radius);
            self.leg = routes.onward(self.course(), at).leg;
            piece = routes.guide(self.course(), at).0 * length;
        }
        self.position = lift(at, self.position.y);
    }
}

fn remove_leaked(rules: &Rules, world: &mut World) {
    let has_leaked = |enemy: &mut Enemy| {
        enemy.speed > 0.0 && world.routes.is_home(enemy.course(), enemy.position.xz())
    };
    for enemy in world.enemies.list.extract_if(.., has_leaked) {
        let lives = rules.config.enemy(enemy.kind).lives.min(world.score.lives);
        world.score.lives -= lives;
        world.stats.enemies[usize::from(enemy.kind.0)].leaked += 1;
        if let Some(wave) = enemy
            .wave
            .and_then(|wave| world.stats.waves.get_mut(wave as usize))
        {
            wave.leaked += 1;
            wave.lives_lost += u64::from(lives);
        }
        world.waves.count_out(enemy.wave);
        world.events.push(Event::Leak {
            enemy: enemy.id,
            kind: enemy.kind,
            position: enemy.position,
            lives,
        });
    }
}
