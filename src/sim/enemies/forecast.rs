//! Where an enemy will be when a shot gets there, and whether it will be there to hit.

use bevy::math::{Vec2, Vec3, Vec3Swizzles};

use super::Enemy;
use crate::{
    config::{CELL, DT},
    sim::{damage::Blow, lift, rules::Rules, seconds, ticks, world::World},
};

pub(in crate::sim) struct Forecast {
    pub position: Vec3,
    /// False if by then it will be in the core or underground.
    pub can_be_hit: bool,
}

/// Metres. It goes straight on for this far, and along its route from there.
const STRIDE: f32 = 1.0;
const MOST_STRIDES: u32 = 256;

impl Enemy {
    #[inline]
    pub(in crate::sim) fn forecast(&self, ahead: f32, rules: &Rules, world: &World) -> Forecast {
        match self.condition {
            None => self.after_travel(self.position.xz(), self.speed * ahead, world),
            Some(_) => self.forecast_in_condition(ahead, rules, world),
        }
    }

    /// Allows for what is left of a knock, for statuses that will end, and for its abilities.
    fn forecast_in_condition(&self, ahead: f32, rules: &Rules, world: &World) -> Forecast {
        let knock_speed = rules.game().combat.knockback_speed;
        let knock = self.knock.clamp_length_max(knock_speed * ahead);
        let mut from = self.position.xz();
        if knock != Vec2::ZERO {
            from = world
                .routes
                .field_for(self.course())
                .slide(from, knock, self.radius);
        }

        let mut travel = 0.0;
        let mut elapsed = knock.length() / knock_speed;
        for (start, end) in self.spells(world.tick) {
            let until = (seconds(end - world.tick) as f32).min(ahead);
            if until > elapsed {
                travel += self.speed * self.pace_of_statuses(start, rules) * (until - elapsed);
                elapsed = until;
            }
            if until >= ahead {
                break;
            }
        }

        let age = world.tick - self.born;
        let ticks_ahead = ticks(ahead.min(3600.0).into()).max(1);
        let stride = if ahead > 0.0 {
            travel / ahead * DT
        } else {
            0.0
        };
        let abilities = self.form(&rules.config).abilities.iter();
        let extra: Option<f32> = abilities
            .map(|ability| ability.behavior().extra_travel(age, ticks_ahead, stride))
            .sum();
        let jumps = if self.speed > 0.0 {
            extra.unwrap_or(0.0)
        } else {
            0.0
        };
        let haste = self
            .condition
            .as_ref()
            .map_or(1.0, |condition| condition.haste);
        let forecast = self.after_travel(from, (travel * haste + jumps).max(0.0), world);
        Forecast {
            can_be_hit: forecast.can_be_hit && extra.is_some(),
            ..forecast
        }
    }

    /// The spans of ticks, from one on, within each of which no status ends. The last has no end.
    fn spells(&self, from: u32) -> impl Iterator<Item = (u32, u32)> {
        let spell_from = |start: u32| {
            let ends = self
                .applications()
                .iter()
                .map(|application| application.until);
            (
                start,
                ends.filter(|&end| end > start).min().unwrap_or(u32::MAX),
            )
        };
        std::iter::successors(Some(spell_from(from)), move |&(_, end)| {
            (end < u32::MAX).then(|| spell_from(end))
        })
    }

    #[inline]
    fn after_travel(&self, from: Vec2, metres: f32, world: &World) -> Forecast {
        let routes = &world.routes;
        let mut course = self.course();
        let mut at = from + self.heading * metres;
        if metres > STRIDE && !self.hunting {
            let strides = ((metres / STRIDE) as u32 + 1).min(MOST_STRIDES);
            let stride = (metres / strides as f32).min(STRIDE);
            at = from + self.heading * stride;
            for _ in 1..strides {
                course = routes.onward(course, at);
                at += routes.field_for(course).guide(at).0 * stride;
            }
        }
        let is_near_core = self.remaining < metres + 2.0 * CELL && self.speed > 0.0;
        Forecast {
            position: lift(at, self.position.y),
            can_be_hit: !(is_near_core && routes.is_home(course, at)),
        }
    }

    /// The damage that its statuses will do within some seconds, if no more come.
    pub(in crate::sim) fn damage_to_come(&self, ahead: f32, rules: &Rules, tick: u32) -> f64 {
        let last = tick.saturating_add(ticks(ahead.into()));
        let mut total = 0.0;
        for (start, end) in self.spells(tick).take_while(|&(start, _)| start < last) {
            for application in self.statuses_after(start, &rules.config) {
                let def = rules.config.status(application.status);
                let damage =
                    f64::from(def.damage * application.strength) * seconds(end.min(last) - start);
                total += Blow::unarmored(damage, def.damage_type.key(), self, rules)
                    .wound(0.0, rules)
                    .health;
            }
        }
        total
    }
}
