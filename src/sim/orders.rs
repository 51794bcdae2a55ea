//! Carrying commands out.

use bevy::{
    ecs::{prelude::*, system::SystemParam},
    math::Vec2,
};

use super::{
    Command, Event, Hero, Outcome, PortalColor, Portals, Refusal, Score, Sling, Source, Space,
    enemies::Spawner, lift, sling, ticks, turrets::Turrets, waves,
};

#[derive(SystemParam)]
pub(super) struct Orders<'w> {
    pub spawner: Spawner<'w>,
    pub space: ResMut<'w, Space>,
    pub score: ResMut<'w, Score>,
    pub turrets: ResMut<'w, Turrets>,
    pub hero: ResMut<'w, Hero>,
    pub sling: ResMut<'w, Sling>,
    pub portals: ResMut<'w, Portals>,
}

impl Orders<'_> {
    /// A refused command changes nothing.
    pub fn carry_out(&mut self, command: &Command) -> Result<(), Refusal> {
        if self.score.outcome != Outcome::Running {
            return Err(Refusal::MatchOver);
        }
        if !command.is_sane() {
            return Err(Refusal::Nonsense);
        }
        let tick = self.spawner.clock.0;
        match *command {
            Command::NextWave => {
                let bonus = self.spawner.waves.early_bonus(&self.spawner.rules, tick)?;
                self.score.earn(bonus);
                waves::start(&mut self.spawner, bonus);
            }
            Command::Build { ref kind, cell } => self.build(
                self.spawner
                    .rules
                    .config
                    .turret_kind(kind)
                    .ok_or(Refusal::UnknownKind)?,
                cell,
            )?,
            Command::Upgrade { cell, choice } => self.upgrade(cell, choice)?,
            Command::Sell { cell } => self.sell(cell)?,
            Command::Target { cell, mode } => self.turrets.at_mut(cell)?.set_targeting(mode),
            Command::Move { direction } => self.hero.hold(direction),
            Command::Shoot { toward, seconds } => {
                let until = seconds.map_or(u32::MAX, |seconds| {
                    tick.saturating_add(ticks(seconds.into()).max(1))
                });
                self.hero.shoot(Some((toward, until)));
            }
            Command::HoldFire => self.hero.shoot(None),
            Command::Guard { on } => self.hero.on_guard = on,
            Command::Sling { pull } => self.throw(pull)?,
            Command::Portal { color, toward } => self.open_portal(color, toward)?,
            Command::Spawn { ref kind, position } => {
                if !self.spawner.rules.level.is_sandbox() {
                    return Err(Refusal::NotSandbox);
                }
                self.spawner.set_down(
                    self.spawner
                        .rules
                        .config
                        .enemy_kind(kind)
                        .ok_or(Refusal::UnknownKind)?,
                    position,
                    false,
                )?;
            }
        }
        Ok(())
    }

    fn throw(&mut self, pull: Vec2) -> Result<(), Refusal> {
        let def = &self.spawner.rules.game().sling;
        let charge = sling::Charge::thrown(self.hero.standing()?, pull, def);
        let source = Source::Sling;
        let position = charge.position;
        let direction = charge.velocity.normalize_or_zero();
        self.sling.release(charge)?;
        self.spawner
            .stats
            .note_shot(source, self.spawner.clock.0, 1, def.damage);
        self.spawner.events.push(Event::Fired {
            source,
            position,
            direction,
        });
        self.spawner.events.push(Event::Shot {
            source,
            position,
            direction,
        });
        Ok(())
    }

    fn open_portal(&mut self, color: PortalColor, toward: Vec2) -> Result<(), Refusal> {
        let rules = &self.spawner.rules;
        let tick = self.spawner.clock.0;
        let portal = self
            .portals
            .aim(color, self.hero.standing()?, toward, rules, &self.space)
            .portal?;
        if !self.portals.is_ready(color, tick) {
            return Err(Refusal::Recharging);
        }
        self.portals.open(
            color,
            portal,
            tick + ticks(rules.game().portals.cooldown.into()),
        );
        let position = lift(portal.centre, rules.game().portals.height / 2.0);
        self.spawner.events.push(Event::PortalOpened {
            color,
            position,
            normal: lift(portal.normal, 0.0),
        });
        Ok(())
    }
}
