//! Carrying commands out.

use bevy::math::Vec2;

use super::{
    Command, Event, Outcome, PortalColor, Refusal, building, enemies, lift, rules::Rules, sling,
    ticks, waves, world::World,
};

/// A refused command changes nothing.
pub(super) fn execute(
    command: &Command,
    rules: &mut Rules,
    world: &mut World,
) -> Result<(), Refusal> {
    if world.score.outcome != Outcome::Running {
        return Err(Refusal::MatchOver);
    }
    if !command.is_sane() {
        return Err(Refusal::Nonsense);
    }
    match *command {
        Command::NextWave => {
            let bonus = world.waves.early_bonus(rules, world.tick)?;
            world.score.earn(bonus);
            waves::start(bonus, rules, world);
        }
        Command::Build { ref kind, cell } => {
            let kind = rules.config.turret_kind(kind).ok_or(Refusal::UnknownKind)?;
            building::build(kind, cell, rules, world)?;
        }
        Command::Upgrade { cell, choice } => building::upgrade(cell, choice, rules, world)?,
        Command::Sell { cell } => building::sell(cell, rules, world)?,
        Command::Target { cell, mode } => world.turrets.at_mut(cell)?.set_targeting(mode),
        Command::Move { direction } => world.hero.hold(direction),
        Command::Shoot { toward, seconds } => {
            let length = seconds.map_or(u32::MAX, |seconds| ticks(seconds.into()).max(1));
            world
                .hero
                .shoot(Some((toward, world.tick.saturating_add(length))));
        }
        Command::HoldFire => world.hero.shoot(None),
        Command::Guard { on } => world.hero.on_guard = on,
        Command::Sling { pull } => sling::throw(pull, rules, world)?,
        Command::Portal { color, toward } => open_portal(color, toward, rules, world)?,
        Command::Spawn { ref kind, position } => {
            if !rules.level.is_sandbox() {
                return Err(Refusal::NotSandbox);
            }
            let kind = rules.config.enemy_kind(kind).ok_or(Refusal::UnknownKind)?;
            enemies::set_down(kind, position, false, rules, world)?;
        }
    }
    Ok(())
}

fn open_portal(
    color: PortalColor,
    toward: Vec2,
    rules: &Rules,
    world: &mut World,
) -> Result<(), Refusal> {
    let def = &rules.game().portals;
    let feet = world.hero.standing()?;
    let portal = world
        .portals
        .aim(color, feet, toward, rules, &world.space)
        .portal?;
    if !world.portals.is_ready(color, world.tick) {
        return Err(Refusal::Recharging);
    }
    world
        .portals
        .open(color, portal, world.tick + ticks(def.cooldown.into()));
    world.events.push(Event::PortalOpened {
        color,
        position: lift(portal.centre, def.height / 2.0),
        normal: lift(portal.normal, 0.0),
    });
    Ok(())
}
