//! The whole tick. Commands are not part of it: they apply at once between ticks, and reroute the enemies as they do.

use bevy::ecs::{prelude::*, schedule::SingleThreadedExecutor};

use super::{damage, enemies, hero, projectiles, score, sling, turrets, waves};

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Tick {
    Spawn,
    /// Ends with the enemies that leaked gone.
    Movement,
    /// From here until `Outcome`, no enemy moves, comes or goes: the Enemy layer and places in the list of enemies hold good.
    Physics,
    Status,
    Targeting,
    Fire,
    /// Only queues harm, so that shots in one tick meet the same enemies.
    Impact,
    Damage,
    Outcome,
}

pub(super) fn schedule() -> Schedule {
    use Tick::*;
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.configure_sets(
        (
            Spawn, Movement, Physics, Status, Targeting, Fire, Impact, Damage, Outcome,
        )
            .chain(),
    );
    schedule.add_systems((
        waves::send.in_set(Spawn),
        (enemies::walk, hero::walk).chain().in_set(Movement),
        (enemies::index, sling::fly).chain().in_set(Physics),
        (enemies::steer, enemies::use_traits).chain().in_set(Status),
        (projectiles::tally_claims, turrets::aim)
            .chain()
            .in_set(Targeting),
        (turrets::fire, hero::fire).chain().in_set(Fire),
        projectiles::fly.in_set(Impact),
        damage::apply.in_set(Damage),
        (enemies::reap, waves::clear, score::close_tick)
            .chain()
            .in_set(Outcome),
    ));
    schedule
}
