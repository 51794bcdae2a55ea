//! Hurting enemies: shields, armour, on-hit effects, phases and kills.

use bevy::{
    ecs::prelude::*,
    math::{Vec2, Vec3, Vec3Swizzles},
};

use super::{
    Body, Enemy, Event, Layers, Score, Source, Space,
    enemies::{Birth, Burning, Spawner},
    event::Events,
    rules::Rules,
    ticks,
    turrets::Turrets,
};
use crate::config::{Brood, Burn, DT, EnemyDef, Slow};

/// What is to be done to the enemies this tick, by their places in the list.
#[derive(Resource, Default)]
pub(super) struct Harms {
    hits: Vec<(usize, Source, Vec3)>,
    fires: Vec<(usize, Burning)>,
}

impl Harms {
    /// `direction` is the way that a knock would go.
    pub fn hit(&mut self, place: usize, source: Source, direction: Vec3) {
        self.hits.push((place, source, direction));
    }

    pub fn scorch(&mut self, place: usize, burning: Burning) {
        self.fires.push((place, burning));
    }

    /// Hits each enemy that a blast touches, except one that was struck and so is hit already. Says whether there were any.
    pub fn blast(
        &mut self,
        blast: Body,
        source: Source,
        struck: Option<usize>,
        space: &Space,
        events: &mut Events,
    ) -> bool {
        let before = self.hits.len();
        events.push(Event::Blast {
            source,
            position: blast.centre,
            radius: blast.radius,
        });
        space.scan(blast, Layers::ENEMY, |place, body| {
            if Some(place) != struck {
                self.hit(
                    place,
                    source,
                    (body.centre - blast.centre).normalize_or(Vec3::Y),
                );
            }
        });
        self.hits.len() > before
    }
}

/// What one hit does.
struct Blow {
    damage: f32,
    armor_piercing: f32,
    shield_damage: f32,
    air_damage: f32,
    knockback: f32,
    slow: Option<Slow>,
    burn: Option<Burn>,
}

impl Blow {
    const PLAIN: Self = Self {
        damage: 0.0,
        armor_piercing: 0.0,
        shield_damage: 1.0,
        air_damage: 1.0,
        knockback: 0.0,
        slow: None,
        burn: None,
    };

    fn of(source: Source, rules: &Rules) -> Self {
        if source == Source::Sling {
            return Self {
                damage: rules.game().sling.damage,
                knockback: rules.game().sling.knockback,
                ..Self::PLAIN
            };
        }
        let shot = rules.projectile(source);
        let crate::config::ProjectileDef {
            damage,
            armor_piercing,
            shield_damage,
            air_damage,
            knockback,
            slow,
            burn,
            ..
        } = *shot;
        Self {
            damage,
            armor_piercing,
            shield_damage,
            air_damage,
            knockback,
            slow,
            burn,
        }
    }

    /// What it would do to an enemy as it is now.
    fn against(&self, enemy: &Enemy, def: &EnemyDef, rules: &Rules) -> Wound {
        let damage = self.damage * if enemy.flies() { self.air_damage } else { 1.0 };
        let shield = (damage * self.shield_damage).min(enemy.shield);
        let past_shield = if shield < enemy.shield {
            0.0
        } else {
            (damage - shield / self.shield_damage).max(0.0)
        };
        let armor = (enemy.armor(def) - self.armor_piercing).max(0.0);
        let health = (past_shield - armor).max(past_shield * rules.game().combat.armor_floor);
        Wound {
            shield,
            health,
            armored: health < past_shield,
        }
    }

    fn leave_effects(
        &self,
        enemy: &mut Enemy,
        def: &EnemyDef,
        source: Source,
        direction: Vec3,
        tick: u32,
        rules: &Rules,
    ) {
        let until = |seconds: f32| tick + ticks(seconds.into());
        if let Some(slow) = self.slow {
            let amount = slow.amount * (1.0 - def.slow_resistance);
            if (amount, until(slow.seconds)) > (enemy.slow, enemy.slow_until) {
                enemy.slow = amount;
                enemy.slow_until = until(slow.seconds);
            }
        }
        if let Some(burn) = self.burn.filter(|burn| until(burn.seconds) > tick)
            && enemy
                .burning
                .is_none_or(|now| (burn.damage, until(burn.seconds)) > (now.damage, now.until))
        {
            enemy.burning = Some(Burning {
                damage: burn.damage,
                until: until(burn.seconds),
                source,
            });
        }
        if self.knockback > 0.0 && enemy.speed > 0.0 {
            let metres = (self.knockback / def.mass)
                .min(rules.game().combat.knockback_limit - enemy.knocked)
                .max(0.0);
            enemy.knocked += metres;
            enemy.knock += direction.xz().normalize_or(Vec2::ZERO) * metres;
        }
    }
}

struct Wound {
    shield: f32,
    /// Not yet cut down to what the enemy has left.
    health: f32,
    armored: bool,
}

/// The health and shield that one of a gun's projectiles would take off an enemy.
pub(super) fn expected(source: Source, enemy: &Enemy, rules: &Rules) -> f32 {
    let wound = Blow::of(source, rules).against(enemy, rules.config.enemy(enemy.kind), rules);
    wound.shield + wound.health
}

pub(super) fn apply(
    mut harms: ResMut<Harms>,
    mut spawner: Spawner,
    mut turrets: ResMut<Turrets>,
    mut score: ResMut<Score>,
) {
    let Harms { hits, fires } = &mut *harms;
    for (place, source, direction) in hits.drain(..) {
        let Spawner {
            rules,
            clock,
            enemies,
            stats,
            events,
            ..
        } = &mut spawner;
        let enemy = &mut enemies.list[place];
        let blow = Blow::of(source, rules);
        if blow.air_damage == 0.0 && enemy.flies() {
            continue;
        }
        let def = rules.config.enemy(enemy.kind);
        let wound = blow.against(enemy, def, rules);
        let gun = stats.of(source);
        gun.overkill += f64::from((wound.health - enemy.health).max(0.0));
        if enemy.health > 0.0 {
            gun.hits += 1;
            enemy.hit_at = Some(clock.0);
            blow.leave_effects(enemy, def, source, direction, clock.0, rules);
            let damage = wound.shield + wound.health.min(enemy.health);
            let shielded = wound.shield > 0.0;
            let armored = wound.armored;
            events.push(Event::Hit {
                source,
                enemy: enemy.id,
                kind: enemy.kind,
                position: enemy.position,
                direction,
                damage,
                shielded,
                armored,
            });
            inflict(&mut spawner, place, wound, source, &mut turrets, &mut score);
        }
    }
    for (place, burning) in fires.drain(..) {
        let enemy = &spawner.enemies.list[place];
        let rules = &spawner.rules;
        if enemy.health > 0.0 {
            let fire = Blow {
                damage: burning.damage * DT,
                armor_piercing: f32::MAX,
                ..Blow::PLAIN
            };
            let wound = fire.against(enemy, rules.config.enemy(enemy.kind), rules);
            inflict(
                &mut spawner,
                place,
                wound,
                burning.source,
                &mut turrets,
                &mut score,
            );
        }
    }
}

/// Takes a wound off a living enemy, credits it, and starts whatever follows: a phase, or a death.
fn inflict(
    spawner: &mut Spawner,
    place: usize,
    wound: Wound,
    source: Source,
    turrets: &mut Turrets,
    score: &mut Score,
) {
    let Spawner {
        rules,
        enemies,
        waves,
        stats,
        events,
        ..
    } = spawner;
    let enemies = &mut **enemies;
    let enemy = &mut enemies.list[place];
    let def = rules.config.enemy(enemy.kind);
    let kind = usize::from(enemy.kind.0);
    let damage = f64::from(wound.shield) + f64::from(wound.health.min(enemy.health));
    enemy.shield -= wound.shield;
    // Ten hits of 0.7 kill 7 health, whichever way they round.
    let crumb = (0.02 * wound.health).min(2e-5 * enemy.max_health).min(0.01);
    let killed = enemy.health - wound.health <= crumb;
    enemy.health = if killed {
        0.0
    } else {
        enemy.health - wound.health
    };

    let gun = stats.of(source);
    gun.damage += damage;
    gun.damage_to[kind] += damage;
    gun.kills += u64::from(killed);
    stats.enemies[kind].damage_taken += damage;
    stats.enemies[kind].killed += u64::from(killed);
    turrets.credit(source, damage, killed);

    let mut bear = |parent: &Enemy, brood: &Option<Brood>| {
        let Some((kind, count)) = brood
            .as_ref()
            .and_then(|brood| Some((rules.config.enemy_kind(&brood.enemy)?, brood.count)))
        else {
            return;
        };
        let &Enemy {
            wave,
            toughness,
            pays_bounty,
            ..
        } = parent;
        let birth = Birth {
            kind,
            at: parent.position.xz(),
            scatter: parent.radius,
            wave,
            toughness,
            pays_bounty,
        };
        let room = crate::config::limits::LIVE_ENEMIES.saturating_sub(enemies.births.len());
        enemies
            .births
            .extend(std::iter::repeat_n(birth, room.min(count as usize)));
    };
    if killed {
        let bounty = if enemy.pays_bounty { def.bounty } else { 0 };
        score.earn(bounty);
        waves.count_out(enemy.wave);
        enemies.any_dead = true;
        events.push(Event::Kill {
            source,
            enemy: enemy.id,
            kind: enemy.kind,
            position: enemy.position,
            bounty,
        });
        bear(enemy, &def.split);
        return;
    }
    while let Some(phase) = def
        .phases
        .get(usize::from(enemy.phase))
        .filter(|phase| enemy.health <= phase.below * enemy.max_health)
    {
        enemy.phase += 1;
        enemy.shield = enemy.shield.max(phase.shield * enemy.toughness);
        enemy.conform(def);
        events.push(Event::Phase {
            enemy: enemy.id,
            kind: enemy.kind,
            position: enemy.position,
            phase: enemy.phase,
        });
        bear(enemy, &phase.summon);
    }
}
