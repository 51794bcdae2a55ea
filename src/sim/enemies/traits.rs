//! What passes with time: slows and fires, shields coming back, healing, stunning and striking the hero.

use bevy::{ecs::prelude::*, math::Vec3Swizzles};

use super::{Enemies, Enemy};
use crate::{
    config::DT,
    sim::{
        Body, Event, Hero, Layers, Space,
        damage::Harms,
        event::Events,
        rules::{Clock, Rules},
        ticks,
        turrets::Turrets,
    },
};

pub(in crate::sim) fn use_traits(
    (rules, clock, space): (Res<Rules>, Res<Clock>, Res<Space>),
    mut enemies: ResMut<Enemies>,
    mut turrets: ResMut<Turrets>,
    mut hero: ResMut<Hero>,
    mut harms: ResMut<Harms>,
    mut events: ResMut<Events>,
) {
    let tick = clock.0;
    let list = &mut enemies.list;
    for place in 0..list.len() {
        let enemy = &mut list[place];
        if enemy.slow > 0.0 && tick >= enemy.slow_until {
            enemy.slow = 0.0;
        }
        if let Some(burning) = enemy.burning {
            harms.scorch(place, burning);
            enemy.burning = (tick < burning.until).then_some(burning);
        }
        if !enemy.has_traits {
            continue;
        }

        let def = rules.config.enemy(enemy.kind);
        let position = enemy.position;
        let toughness = enemy.toughness;
        let age = tick.wrapping_sub(enemy.born);
        let pulses = |interval: f32| age > 0 && age.is_multiple_of(ticks(interval.into()));
        if let Some(shield) = def.shield
            && enemy
                .hit_at
                .is_none_or(|hit| tick.wrapping_sub(hit) > ticks(shield.delay.into()))
        {
            let full = shield.amount * toughness;
            enemy.shield = enemy
                .shield
                .max((enemy.shield + full * shield.regeneration * DT).min(full));
        }
        if let Some(hunt) = def.hunt.filter(|_| enemy.hunting) {
            enemy.hunted += 1;
            if position.xz().distance(hero.position.xz())
                <= enemy.radius + rules.game().hero.radius + hunt.reach
            {
                hero.hurt(hunt.damage * DT, tick, &rules.game().hero, &mut events);
            }
        }
        if let Some(stun) = def.stun.filter(|stun| pulses(stun.interval))
            && turrets.stun(
                position.xz(),
                stun,
                tick,
                ticks(rules.game().combat.stun_immunity.into()),
            )
        {
            events.push(Event::Stun {
                position,
                radius: stun.range,
            });
        }
        if let Some(heal) = def.heal.filter(|heal| pulses(heal.interval)) {
            let mut healed = false;
            space.scan(
                Body {
                    centre: position,
                    radius: heal.range,
                },
                Layers::ENEMY,
                |other, _| {
                    healed |= other != place && mend(&mut list[other], heal.amount * toughness);
                },
            );
            if healed {
                events.push(Event::Heal {
                    position,
                    radius: heal.range,
                });
            }
        }
    }
}

/// Whether it needed any.
fn mend(enemy: &mut Enemy, amount: f32) -> bool {
    let before = enemy.health;
    enemy.health = (before + amount).min(enemy.max_health);
    enemy.health > before
}
