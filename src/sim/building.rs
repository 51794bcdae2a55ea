//! Building, upgrading and selling turrets.

use bevy::math::Vec3Swizzles;

use super::{
    Enemy, Event, FlowField, Refusal, Routes, Score, Turret, Waves, orders::Orders, rules::Rules,
    turrets::Turrets,
};
use crate::config::{CELL, Cell, Map, TurretKind};

/// All that decides whether a turret can go on a cell. A build and its preview ask the same questions here.
pub(super) struct Site<'a> {
    pub rules: &'a Rules,
    pub routes: &'a Routes,
    pub turrets: &'a Turrets,
    pub enemies: &'a [Enemy],
}

impl Site<'_> {
    pub fn check_ground(&self, cell: Cell) -> Result<(), Refusal> {
        match (
            self.rules.map().is_buildable(cell),
            self.turrets.index_at(cell),
        ) {
            (false, _) => Err(Refusal::NotBuildable),
            (true, Some(_)) => Err(Refusal::Taken),
            (true, None) => Ok(()),
        }
    }

    /// The routes as they would be with a turret on a cell.
    pub fn routes_with(&self, cell: Cell) -> Result<FlowField, Refusal> {
        self.check_ground(cell)?;
        let on_foot = || self.enemies.iter().filter(|enemy| !enemy.flies());
        let gap = |enemy: &Enemy| {
            ((enemy.position.xz() - Map::centre(cell)).abs() - CELL / 2.0)
                .max(bevy::math::Vec2::ZERO)
                .length()
        };
        if on_foot().any(|enemy| gap(enemy) < enemy.radius.min(0.9) - 1e-3) {
            return Err(Refusal::Occupied);
        }
        let before = &self.routes.ground;
        let after = FlowField::new(self.rules.map(), |other| {
            other != cell && before.is_open(other)
        });
        let gates = self.rules.map().gates.values().flatten().copied();
        let mut starts = gates.chain(on_foot().map(|enemy| Map::cell_at(enemy.position.xz())));
        if starts.any(|start| !after.leads_home(start) && before.leads_home(start)) {
            Err(Refusal::WouldSeal)
        } else {
            Ok(after)
        }
    }

    pub fn check_build(
        &self,
        kind: TurretKind,
        cell: Cell,
        score: &Score,
    ) -> Result<FlowField, Refusal> {
        let def = self.rules.config.turret(kind);
        if !self.rules.level.allows(def) {
            return Err(Refusal::Locked);
        }
        self.check_ground(cell)?;
        score.afford(def.base().cost)?;
        self.routes_with(cell)
    }
}

pub(super) fn sale_price(turret: &Turret, rules: &Rules, waves: &Waves) -> u64 {
    // In ten-thousandths, so that a share such as 0.7 of a round price is a round price.
    let share = if waves.started == 0 {
        10_000
    } else {
        (rules.game().economy.sale_share * 10_000.0).round() as u64
    };
    turret.paid.saturating_mul(share) / 10_000
}

impl Orders<'_> {
    pub fn site(&self) -> Site<'_> {
        Site {
            rules: &self.spawner.rules,
            routes: &self.spawner.routes,
            turrets: &self.turrets,
            enemies: &self.spawner.enemies.list,
        }
    }

    pub fn build(&mut self, kind: TurretKind, cell: Cell) -> Result<(), Refusal> {
        self.spawner.routes.ground = self.site().check_build(kind, cell, &self.score)?;
        self.stand(kind, cell, 0.0);
        self.pay(cell, self.spawner.rules.tier(kind, 0).cost)?;
        self.spawner.events.push(Event::Built { cell, kind });
        self.turn_enemies();
        Ok(())
    }

    /// Puts a turret up for nothing, and leaves the routes to the caller.
    pub fn stand(&mut self, kind: TurretKind, cell: Cell, facing: f32) -> &mut Turret {
        self.spawner.stats.turrets[usize::from(kind.0)].built += 1;
        self.turrets
            .add(kind, cell, facing, self.spawner.rules.tier(kind, 0))
    }

    fn pay(&mut self, cell: Cell, cost: u32) -> Result<(), Refusal> {
        self.score.afford(cost)?;
        let turret = self.turrets.at_mut(cell)?;
        self.score.credits -= u64::from(cost);
        turret.paid += u64::from(cost);
        self.spawner.stats.turrets[usize::from(turret.kind.0)].spent += u64::from(cost);
        Ok(())
    }

    pub fn upgrade(&mut self, cell: Cell, choice: u32) -> Result<(), Refusal> {
        let &mut Turret {
            kind, tier: from, ..
        } = self.turrets.at_mut(cell)?;
        let tier = self
            .spawner
            .rules
            .config
            .turret(kind)
            .upgrades(from.into())
            .nth(choice as usize)
            .ok_or(Refusal::NoUpgrade)? as u8;
        self.pay(cell, self.spawner.rules.tier(kind, tier).cost)?;
        self.turrets.at_mut(cell)?.tier = tier;
        self.spawner
            .events
            .push(Event::Upgraded { cell, kind, tier });
        Ok(())
    }

    pub fn sell(&mut self, cell: Cell) -> Result<(), Refusal> {
        let turret = self.turrets.remove(cell)?;
        let refund = sale_price(&turret, &self.spawner.rules, &self.spawner.waves);
        self.score.earn(refund);
        if self.spawner.waves.started == 0 {
            let spent = &mut self.spawner.stats.turrets[usize::from(turret.kind.0)].spent;
            *spent = spent.saturating_sub(refund);
        }
        self.spawner.events.push(Event::Sold {
            cell,
            kind: turret.kind,
            refund,
        });
        self.reroute();
        Ok(())
    }

    pub fn reroute(&mut self) {
        self.spawner.routes.ground = Routes::round(
            self.spawner.rules.map(),
            self.turrets.list.iter().map(|turret| turret.cell),
        );
        self.turn_enemies();
    }

    /// New routes change who is first, and a paused game shows that at once.
    fn turn_enemies(&mut self) {
        for enemy in self
            .spawner
            .enemies
            .list
            .iter_mut()
            .filter(|enemy| !enemy.flies())
        {
            enemy.remaining = self.spawner.routes.ground.guide(enemy.position.xz()).1;
        }
    }
}
