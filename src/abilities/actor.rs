//! All that an ability can sense and do. The simulation implements it.

use bevy::math::Vec2;

use super::Offspring;
use crate::units::ticks;

/// The enemy that has the ability, in its match.
pub trait Actor {
    /// Ticks since it appeared.
    fn age(&self) -> u32;

    /// True on one tick in each `interval` seconds of its life, the first after a whole interval.
    fn every(&self, interval: f32) -> bool {
        self.age() > 0 && self.age().is_multiple_of(ticks(interval.into()))
    }

    /// A number that this kind of ability keeps for this enemy. It starts at 0 and is saved.
    fn memory(&mut self) -> &mut u32;

    /// What its wave and the modifiers multiply its health by.
    fn toughness(&self) -> f32;
    fn max_health(&self) -> f64;
    fn health_share(&self) -> f64;
    /// Whether it has taken no damage for more than this long.
    fn is_unhurt_for(&self, seconds: f32) -> bool;
    fn heal(&mut self, amount: f64);
    fn heal_others(&mut self, range: f32, amount: f64);
    /// Adds to its shield, up to `most`.
    fn restore_shield(&mut self, amount: f64, most: f64);

    /// Turrets will not see it in this tick, unless it is in a detector's range.
    fn cloak(&mut self);
    /// Nothing can aim at it or touch it in this tick.
    fn burrow(&mut self);
    /// Multiplies its speed until the next tick.
    fn hasten(&mut self, factor: f32);
    /// Moves it along its route at once, stopping short of the core.
    fn jump(&mut self, metres: f32);

    /// Whether this is a tick on which it chooses its way. Costly looking about belongs on those.
    fn is_choosing_its_way(&self) -> bool;
    /// Makes it leave its route for a direction, which may be zero, until it next chooses its way.
    fn chase(&mut self, direction: Vec2);
    fn is_chasing(&self) -> bool;

    /// The way to the hero along the ground, if the hero is standing and it is above ground.
    fn to_hero(&self) -> Option<Vec2>;
    /// Metres along the ground between its body and the hero's.
    fn gap_to_hero(&self) -> Option<f32>;
    /// Whether it could go straight to the hero.
    fn can_reach_hero(&self) -> bool;
    /// Whether a shot could.
    fn can_see_hero(&self) -> bool;
    fn hurt_hero(&mut self, damage: f32);
    /// Fires a bolt that flies `range` metres, at where the hero is now.
    fn shoot_at_hero(&mut self, damage: f32, speed: f32, range: f32);

    fn stun_turrets(&mut self, range: f32, seconds: f32);
    /// Closes the nearest portal in range and in sight, and jams its colour. Says if there was one.
    fn shut_portal(&mut self, range: f32, seconds: f32) -> bool;

    fn spawn(&mut self, offspring: &Offspring);
    /// Turns it into another kind at full health, if it came of a split. That undoes one split.
    fn revert_to(&mut self, enemy: &str);
}
