//! Running each enemy's abilities, which see the match through [`Actor`].

use bevy::math::{Vec2, Vec3Swizzles};

use super::{Enemy, Spawn};
use crate::{
    abilities::{AbilityKind, Actor, Behavior, Offspring},
    config::{CELL, Stat},
    sim::{Body, Bolt, Cast, Event, Layers, PortalColor, lift, rules::Rules, ticks, world::World},
};

/// One enemy, as one of its abilities sees it.
struct Acting<'a> {
    index: usize,
    ability: AbilityKind,
    rules: &'a Rules,
    world: &'a mut World,
    /// Set when its body is no longer where the Enemy layer has it.
    has_moved: bool,

    is_dying: bool,
}

pub(in crate::sim) fn use_abilities(rules: &Rules, world: &mut World) {
    world.enemies.any_cloaked = false;
    if !world.enemies.any_condition {
        return;
    }
    let mut any_moved = false;
    for index in 0..world.enemies.list.len() {
        let enemy = &mut world.enemies.list[index];
        let Some(condition) = &mut enemy.condition else {
            continue;
        };
        // These last one tick, so they end by themselves when a phase takes the ability away.
        let old_haste = std::mem::replace(&mut condition.haste, 1.0);
        let was_burrowed = std::mem::take(&mut enemy.is_burrowed);
        enemy.is_cloaked = false;
        if enemy.is_choosing_its_way(world.tick) {
            enemy.hunting = false;
        }

        any_moved |= act(index, false, rules, world, |ability, enemy| {
            ability.tick(enemy)
        });

        let enemy = &mut world.enemies.list[index];
        any_moved |= enemy.is_burrowed != was_burrowed;
        if enemy.condition().haste != old_haste {
            enemy.update_pace(rules);
        }
    }
    if any_moved {
        world.index_enemies();
    }
}

pub(in crate::sim) fn use_dying_abilities(index: usize, rules: &Rules, world: &mut World) {
    act(index, true, rules, world, |ability, enemy| {
        ability.die(enemy)
    });
}

/// Has each ability of an enemy act. Says whether its body moved.
fn act(
    index: usize,
    is_dying: bool,
    rules: &Rules,
    world: &mut World,
    action: impl Fn(&dyn Behavior, &mut dyn Actor),
) -> bool {
    let kind = world.enemies.list[index].kind;
    let mut has_moved = false;
    for ability in &world.enemies.list[index].form(&rules.config).abilities {
        let mut acting = Acting {
            index,
            ability: ability.kind(),
            rules,
            world,
            has_moved,
            is_dying,
        };
        action(ability.behavior(), &mut acting);
        has_moved = acting.has_moved;
        if world.enemies.list[index].kind != kind {
            break;
        }
    }
    has_moved
}

impl Acting<'_> {
    fn enemy(&self) -> &Enemy {
        &self.world.enemies.list[self.index]
    }

    fn enemy_mut(&mut self) -> &mut Enemy {
        &mut self.world.enemies.list[self.index]
    }

    fn hero(&self) -> Option<Body> {
        self.world.space.hero.filter(|_| !self.enemy().is_burrowed)
    }
}

impl Enemy {
    /// Says whether it needed any.
    fn heal(&mut self, amount: f64, rules: &Rules) -> bool {
        if self.health >= self.max_health || self.health <= 0.0 {
            return false;
        }
        let healed = amount
            * self
                .adjustment(Stat::Healing, None, rules)
                .apply(1.0, 0.0, 1e6);
        self.health = (self.health + healed).min(self.max_health);
        healed > 0.0
    }
}

impl Actor for Acting<'_> {
    fn age(&self) -> u32 {
        self.world.tick - self.enemy().born
    }

    fn memory(&mut self) -> &mut u32 {
        let ability = self.ability;
        let memory = &mut self.enemy_mut().condition().memory;
        match memory.iter().position(|(kind, _)| *kind == ability) {
            Some(index) => &mut memory[index].1,
            None => &mut memory.push_mut((ability, 0)).1,
        }
    }

    fn toughness(&self) -> f32 {
        self.enemy().toughness
    }

    fn max_health(&self) -> f64 {
        self.enemy().max_health
    }

    fn health_share(&self) -> f64 {
        self.enemy().health / self.enemy().max_health
    }

    fn is_unhurt_for(&self, seconds: f32) -> bool {
        let hurt_at = self
            .enemy()
            .condition
            .as_ref()
            .and_then(|condition| condition.hurt_at);
        hurt_at.is_none_or(|hurt_at| self.world.tick.wrapping_sub(hurt_at) > ticks(seconds.into()))
    }

    fn heal(&mut self, amount: f64) {
        let rules = self.rules;
        self.enemy_mut().heal(amount, rules);
    }

    fn heal_others(&mut self, range: f32, amount: f64) {
        let position = self.enemy().position;
        let World {
            space,
            enemies,
            events,
            ..
        } = &mut *self.world;
        let mut healed_any = false;
        space.scan(
            Body {
                centre: position,
                radius: range,
            },
            Layers::ENEMY,
            |other, _| {
                healed_any |= other != self.index && enemies.list[other].heal(amount, self.rules);
            },
        );
        if healed_any {
            events.push(Event::Heal {
                position,
                radius: range,
            });
        }
    }

    fn restore_shield(&mut self, amount: f64, most: f64) {
        let enemy = self.enemy_mut();
        enemy.shield = enemy.shield.max((enemy.shield + amount).min(most));
    }

    fn cloak(&mut self) {
        self.enemy_mut().is_cloaked = true;
        self.world.enemies.any_cloaked = true;
    }

    fn burrow(&mut self) {
        self.enemy_mut().is_burrowed = true;
    }

    fn hasten(&mut self, factor: f32) {
        self.enemy_mut().condition().haste *= factor;
    }

    fn jump(&mut self, metres: f32) {
        let World {
            enemies,
            routes,
            events,
            ..
        } = &mut *self.world;
        let enemy = &mut enemies.list[self.index];
        if enemy.speed == 0.0 {
            return;
        }
        let from = enemy.position;
        let (direction, remaining) = routes.guide(enemy.course(), from.xz());
        let metres = metres.min(remaining - CELL);
        if metres > 0.0 && direction != Vec2::ZERO {
            enemy.hurry(direction * metres, routes);
            enemy.previous = enemy.position.xz();
            enemy.take_bearings(routes);
            events.push(Event::Blinked {
                enemy: enemy.id,
                from,
                to: enemy.position,
            });
            self.has_moved = true;
        }
    }

    fn is_choosing_its_way(&self) -> bool {
        self.enemy().is_choosing_its_way(self.world.tick)
    }

    fn chase(&mut self, direction: Vec2) {
        let enemy = self.enemy_mut();
        enemy.hunting = true;
        enemy.condition().chase = direction;
    }

    fn is_chasing(&self) -> bool {
        self.enemy().hunting
    }

    fn to_hero(&self) -> Option<Vec2> {
        Some((self.hero()?.centre - self.enemy().position).xz())
    }

    fn gap_to_hero(&self) -> Option<f32> {
        Some(self.to_hero()?.length() - self.enemy().radius - self.hero()?.radius)
    }

    fn can_reach_hero(&self) -> bool {
        /// Low enough for a barrier to be in the way.
        const SHIN: f32 = 0.3;
        let enemy = self.enemy();
        let Some(hero) = self.hero() else {
            return false;
        };
        if enemy.flies() {
            return self
                .world
                .space
                .is_clear(enemy.position, hero.centre, Layers::WALL);
        }
        let obstacles = Layers::IMPASSABLE | Layers::BARRIER;
        let ray = Cast::between(enemy.position.with_y(SHIN), hero.centre);
        let first = self.world.space.cast(ray, obstacles | Layers::HERO);
        first.is_some_and(|first| first.layers == Layers::HERO)
    }

    fn can_see_hero(&self) -> bool {
        let is_clear = |hero: Body| {
            self.world
                .space
                .is_clear(self.enemy().position, hero.centre, Bolt::OBSTACLES)
        };
        self.hero().is_some_and(is_clear)
    }

    fn hurt_hero(&mut self, damage: f32) {
        let World {
            hero, tick, events, ..
        } = &mut *self.world;
        hero.hurt(damage, *tick, &self.rules.modifiers.hero, events);
    }

    fn shoot_at_hero(&mut self, damage: f32, speed: f32, range: f32) {
        let Some(hero) = self.hero() else { return };
        let position = self.enemy().position;
        let direction = Cast::between(position, hero.centre).direction;
        // The range is along the ground, and a flyer's bolt has further to go.
        let range = range + (position.y - hero.centre.y).abs();
        self.world.bolts.push(Bolt {
            position,
            previous: position,
            velocity: direction * speed,
            damage,
            range,
        });
        self.world.events.push(Event::BoltFired {
            position,
            direction,
        });
    }

    fn stun_turrets(&mut self, range: f32, seconds: f32) {
        let position = self.enemy().position;
        let until = self.world.tick + ticks(seconds.into());
        let immune_until = until + ticks(self.rules.game().combat.stun_immunity.into());
        if self
            .world
            .turrets
            .stun(position.xz(), range, self.world.tick, until, immune_until)
        {
            self.world.events.push(Event::Stun {
                position,
                radius: range,
            });
        }
    }

    fn shut_portal(&mut self, range: f32, seconds: f32) -> bool {
        let enemy = self.enemy();
        let in_reach = PortalColor::ALL.into_iter().filter_map(|color| {
            let portal = self.world.portals.get(color)?;
            let distance = portal.centre.distance(enemy.position.xz());
            let mouth = lift(
                portal.point(0.0, 0.05),
                self.rules.game().portals.height / 2.0,
            );
            let can_see = || {
                self.world
                    .space
                    .is_clear(enemy.position, mouth, Layers::WALL)
            };
            (distance <= range && !enemy.is_burrowed && can_see()).then_some((distance, color))
        });
        let Some((_, color)) = in_reach.min_by(|a, b| a.0.total_cmp(&b.0)) else {
            return false;
        };
        self.world
            .shut_portal(color, self.world.tick + ticks(seconds.into()), self.rules);
        true
    }

    fn spawn(&mut self, offspring: &Offspring) {
        let enemies = &mut self.world.enemies;
        Spawn::queue(
            offspring,
            &enemies.list[self.index],
            self.is_dying,
            self.rules,
            &mut enemies.waiting,
        );
    }

    fn revert_to(&mut self, id: &str) {
        let World {
            enemies,
            routes,
            stats,
            events,
            ..
        } = &mut *self.world;
        let enemy = &mut enemies.list[self.index];
        let Some(kind) = self
            .rules
            .config
            .enemy_kind(id)
            .filter(|_| enemy.splits > 0)
        else {
            return;
        };
        let before = enemy.kind;
        enemy.splits -= 1;
        // Otherwise a player could farm it for ever.
        enemy.pays_bounty = false;
        enemy.become_new(kind, self.rules);
        enemy.find_footing(routes);
        stats.enemies[usize::from(before.0)].regrew += 1;
        stats.enemies[usize::from(kind.0)].spawned += 1;
        events.push(Event::Regrew {
            enemy: enemy.id,
            from: before,
            kind,
            position: enemy.position,
        });
        self.has_moved = true;
    }
}
