//! Building, upgrading and selling turrets. A build and its preview ask the same questions here.

use bevy::math::{Vec2, Vec3Swizzles};

use super::{Enemy, Event, FlowField, Refusal, Turret, modifiers, rules::Rules, world::World};
use crate::config::{CELL, Cell, Map, TierDef, TurretKind};

/// Whether a cell is the right sort of ground, and free.
pub(super) fn check_ground(
    tier: &TierDef,
    cell: Cell,
    rules: &Rules,
    world: &World,
) -> Result<(), Refusal> {
    if world.turrets.index_at(cell).is_some() {
        return Err(Refusal::Taken);
    }
    rules
        .map
        .takes(cell, tier)
        .then_some(())
        .ok_or(Refusal::NotBuildable)
}

/// The routes on foot as they would be with a turret in the way on a cell.
pub(super) fn routes_round(cell: Cell, rules: &Rules, world: &World) -> Result<FlowField, Refusal> {
    let before = world.routes.ground();
    if !before.is_open(cell) {
        return Ok(before.clone());
    }
    let on_foot = || world.enemies.list.iter().filter(|enemy| !enemy.flies());
    let overlaps = |enemy: &Enemy| {
        let outside = (enemy.position.xz() - Map::centre(cell)).abs() - CELL / 2.0;
        outside.max(Vec2::ZERO).length() < enemy.radius - 1e-3
    };
    if on_foot().any(overlaps) {
        return Err(Refusal::Occupied);
    }
    let after = FlowField::new(&rules.map, |other| other != cell && before.is_open(other));
    let changes = world.map_changes as usize;
    let starts = rules.level.starts(&rules.map, changes);
    let mut starts = starts
        .iter()
        .filter_map(|start| start.cell())
        .chain(on_foot().map(|enemy| Map::cell_at(enemy.position.xz())));
    let seals_now = starts.any(|start| !after.leads_home(start) && before.leads_home(start));
    // A door that is yet to shut, or a gate that is yet to open, must find a way too.
    let seals_later = || {
        let is_turret =
            |other| other == cell || (rules.map.is_walkable(other) && !before.is_open(other));
        changes < rules.level.def.changes.len()
            && rules
                .level
                .first_stranded(&rules.map, changes, is_turret)
                .is_some()
    };
    if seals_now || seals_later() {
        Err(Refusal::WouldSeal)
    } else {
        Ok(after)
    }
}

/// The routes on foot that a build would leave, or why it is refused.
pub(super) fn check_build(
    kind: TurretKind,
    cell: Cell,
    rules: &Rules,
    world: &World,
) -> Result<FlowField, Refusal> {
    let tier = &rules.modifiers.tier(kind, 0).def;
    if !rules.level.unlocks(tier) {
        return Err(Refusal::Locked);
    }
    check_ground(tier, cell, rules, world)?;
    world.score.afford(tier.cost)?;
    if tier.is_trap() {
        Ok(world.routes.ground().clone())
    } else {
        routes_round(cell, rules, world)
    }
}

pub(super) fn sale_price(turret: &Turret, rules: &Rules, world: &World) -> u64 {
    if world.waves.started == 0 {
        return turret.paid;
    }
    // In ten-thousandths, so that a share such as 0.7 of a round price is a round price.
    let share = (rules.game().economy.sale_share * 10_000.0).round() as u64;
    turret.paid.saturating_mul(share) / 10_000
}

pub(super) fn build(
    kind: TurretKind,
    cell: Cell,
    rules: &mut Rules,
    world: &mut World,
) -> Result<(), Refusal> {
    let ground = check_build(kind, cell, rules, world)?;
    stand(kind, cell, 0.0, rules, world);
    let cost = rules.modifiers.tier(kind, 0).def.cost;
    pay(cell, cost, world)?;
    world.events.push(Event::Built { cell, kind, cost });
    set_routes(ground, world);
    modifiers::refresh_turrets(rules, world);
    Ok(())
}

/// Puts a turret up for nothing. The caller sees to the routes and the auras.
pub(super) fn stand<'a>(
    kind: TurretKind,
    cell: Cell,
    facing: f32,
    rules: &Rules,
    world: &'a mut World,
) -> &'a mut Turret {
    world.stats.turrets[usize::from(kind.0)].built += 1;
    world.turrets.add(kind, cell, facing, world.tick, rules)
}

fn pay(cell: Cell, cost: u32, world: &mut World) -> Result<(), Refusal> {
    world.score.afford(cost)?;
    let turret = world.turrets.at_mut(cell)?;
    world.score.credits -= u64::from(cost);
    turret.paid += u64::from(cost);
    world.stats.turrets[usize::from(turret.kind.0)].spent += u64::from(cost);
    Ok(())
}

pub(super) fn upgrade(
    cell: Cell,
    choice: u32,
    rules: &mut Rules,
    world: &mut World,
) -> Result<(), Refusal> {
    let &mut Turret {
        kind, tier: from, ..
    } = world.turrets.at_mut(cell)?;
    let chosen = rules
        .config
        .turret(kind)
        .upgrades(from.into())
        .nth(choice as usize);
    let tier = chosen.ok_or(Refusal::NoUpgrade)? as u8;
    let def = &rules.modifiers.tier(kind, tier).def;
    if !rules.level.unlocks(def) {
        return Err(Refusal::Locked);
    }
    let cost = def.cost;
    pay(cell, cost, world)?;
    world.turrets.at_mut(cell)?.set_tier(tier);
    world.events.push(Event::Upgraded {
        cell,
        kind,
        tier,
        cost,
    });
    modifiers::refresh_turrets(rules, world);
    Ok(())
}

pub(super) fn sell(cell: Cell, rules: &mut Rules, world: &mut World) -> Result<(), Refusal> {
    let turret = world.turrets.remove(cell)?;
    let refund = sale_price(&turret, rules, world);
    world.score.earn(refund);
    if world.waves.started == 0 {
        let spent = &mut world.stats.turrets[usize::from(turret.kind.0)].spent;
        *spent = spent.saturating_sub(refund);
    }
    world.events.push(Event::Sold {
        cell,
        kind: turret.kind,
        refund,
    });
    reroute(rules, world);
    modifiers::refresh_turrets(rules, world);
    Ok(())
}

pub(super) fn reroute(rules: &Rules, world: &mut World) {
    let obstacles = world.turrets.obstacles(&rules.config);
    set_routes(FlowField::round(&rules.map, obstacles), world);
}

fn set_routes(ground: FlowField, world: &mut World) {
    world.routes.set_ground(ground);
    // New routes change who is first, and a paused game shows that at once.
    for enemy in world.enemies.list.iter_mut().filter(|enemy| !enemy.flies()) {
        enemy.remaining = world.routes.guide(enemy.course(), enemy.position.xz()).1;
    }
}
