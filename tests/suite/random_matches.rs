//! Matches of random commands on random maps and configs, with everything that must always hold
//! checked on each tick.

use std::{collections::BTreeMap, fmt::Debug};

use bevy::math::{IVec2, Vec3, Vec3Swizzles};
use enfilade::{
    config::Map,
    sim::{Body, Command, Event, Layers, Match, Mobility, ticks},
};

use crate::{
    kit::{Dice, for_each_seed},
    random_stage,
};

/// The totals, kept from the events alone.
#[derive(Default)]
struct Accounts {
    credits: u64,
    lives: u32,
    alive: usize,
    fired: u64,
    paid: BTreeMap<[i32; 2], u64>,
}

impl Accounts {
    fn open(game: &Match) -> Self {
        Self {
            credits: game.score().credits,
            lives: game.score().lives,
            alive: game.enemies().len(),
            fired: game.report().projectiles.fired,
            paid: game
                .turrets()
                .iter()
                .map(|turret| (turret.cell.into(), turret.paid))
                .collect(),
        }
    }

    fn pay(&mut self, cell: IVec2, cost: u32) {
        self.credits -= u64::from(cost);
        *self.paid.entry(cell.into()).or_default() += u64::from(cost);
    }

    fn take_events(&mut self, game: &mut Match, seen: &mut Seen) {
        for event in Vec::from_iter(game.drain_events()) {
            match event {
                Event::Built { cell, cost, .. } | Event::Upgraded { cell, cost, .. } => {
                    self.pay(cell, cost)
                }
                Event::Income { credits, .. } => self.credits += u64::from(credits),
                Event::Sold { cell, refund, .. } => {
                    assert!(
                        refund <= self.paid.remove(&cell.to_array()).unwrap(),
                        "a sale made money"
                    );
                    self.credits += refund;
                }
                Event::WaveStarted { bonus, .. } => self.credits += bonus,
                Event::WaveCleared { reward, .. } => self.credits += u64::from(reward),
                Event::Spawn { .. } => self.alive += 1,
                Event::Kill { bounty, .. } => {
                    self.credits += u64::from(bounty);
                    self.alive -= 1;
                }
                Event::Leak { lives, .. } => {
                    self.lives -= lives;
                    self.alive -= 1;
                }
                Event::Shot { source, .. } => {
                    self.fired += u64::from(source.projectile(game.config()).is_some())
                }
                Event::Fell { .. }
                | Event::Regrew { .. }
                | Event::Reaction { .. }
                | Event::MapChanged { .. }
                | Event::Blinked { .. }
                | Event::Pulse { .. } => {
                    let text = format!("{event:?}");
                    *seen
                        .entry(text[..text.find(' ').unwrap()].into())
                        .or_default() += 1;
                }
                Event::Teleport { traveller, .. } => {
                    *seen
                        .entry(format!("{traveller:?} through a portal"))
                        .or_default() += 1
                }
                _ => {}
            }
        }
        assert_eq!(
            (
                game.score().credits,
                game.score().lives,
                game.enemies().len()
            ),
            (self.credits, self.lives, self.alive)
        );
        assert!(
            game.shots().is_sorted_by(|a, b| a.id < b.id)
                && game.shots().iter().all(|shot| shot.id < self.fired)
        );
    }
}

/// How often each thing worth testing came about.
type Seen = BTreeMap<String, u64>;

fn check_bodies(game: &Match) {
    let clear = |what: &dyn Debug, centre: Vec3, radius: f32| {
        assert!(
            centre.is_finite() && centre.y > -1e-2,
            "{what:?} is at {centre} on tick {}",
            game.tick()
        );
        let in_wall = game.space().touches(Body { centre, radius }, Layers::WALL);
        assert!(
            !in_wall,
            "{what:?} is in a wall at {centre} on tick {}",
            game.tick()
        );
    };
    let on_map = |at: Vec3| game.map().tile(Map::cell_at(at.xz())).is_some();
    for enemy in game.enemies() {
        assert!(
            on_map(enemy.position)
                && enemy.health > 0.0
                && enemy.health <= enemy.max_health
                && enemy.shield >= 0.0,
            "{enemy:?}"
        );
        let tile = game.map().tile(Map::cell_at(enemy.position.xz()));
        assert!(
            enemy.flies() || !tile.unwrap().is_drop(),
            "{enemy:?} walks on air"
        );
        if enemy.mobility != Mobility::HighAir {
            // A body wider than a lane squeezes through it, so only its middle is held to this.
            clear(enemy, enemy.position.with_y(1.0), 0.01);
        }
    }
    // A shot may end a tick on a wall's very face, so it is in the wall only if every way out is.
    for shot in game.shots() {
        let is_solid = |step: Vec3| {
            game.space().touches(
                Body {
                    centre: shot.position + step * 0.01,
                    radius: 1e-4,
                },
                Layers::WALL,
            )
        };
        assert!(
            shot.position.is_finite() && shot.velocity.is_finite() && shot.position.y > -1e-2,
            "{shot:?}"
        );
        assert!(
            ![Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::Z, Vec3::NEG_Z]
                .into_iter()
                .all(is_solid),
            "in a wall: {shot:?}"
        );
    }
    game.charges()
        .iter()
        .for_each(|charge| clear(charge, charge.position, 0.01));
    clear(
        game.hero(),
        game.hero().position.with_y(1.0),
        game.config().game.hero.radius - 0.05,
    );
    assert!(
        on_map(game.hero().position)
            && game.hero().health >= 0.0
            && game.hero().gun.muzzle().is_finite()
    );
    assert!(
        game.turrets()
            .iter()
            .all(|turret| turret.facing.is_normalized() && turret.gun.muzzle().is_finite())
    );
}

/// The match made anew by way of the text that a save holds.
fn restored(game: &Match) -> Match {
    let snapshot = serde_json::from_str(&serde_json::to_string(&game.snapshot()).unwrap()).unwrap();
    Match::restore(
        game.config().clone(),
        &game.config().levels[&game.level().id],
        snapshot,
    )
    .unwrap()
}

struct Table {
    game: Match,
    accounts: Accounts,
    /// A restored copy, and the tick up to which it plays along.
    twin: Option<(Match, u32)>,
}

impl Table {
    fn apply(&mut self, command: Command) {
        let theirs = self
            .twin
            .as_mut()
            .map(|(twin, _)| twin.apply(command.clone()));
        let ours = self.game.apply(command);
        assert_eq!(theirs.unwrap_or(ours), ours);
    }

    fn step(&mut self, seen: &mut Seen) {
        self.game.step();
        self.accounts.take_events(&mut self.game, seen);
        check_bodies(&self.game);
        self.twin.iter_mut().for_each(|(twin, _)| twin.step());
        if let Some((twin, _)) = self
            .twin
            .take_if(|(_, until)| self.game.tick() >= *until || self.game.is_over())
        {
            assert_eq!(
                twin.hash(),
                self.game.hash(),
                "a restored match went its own way"
            );
        }
    }

    fn fork(&mut self, seen: &mut Seen) {
        let twin = restored(&self.game);
        let bouncing = self.is_mid_bounce();
        assert_eq!(twin.hash(), self.game.hash());
        self.twin = Some((twin, self.game.tick() + 90));
        *seen
            .entry(
                if bouncing {
                    "restored in mid-bounce"
                } else {
                    "restored"
                }
                .into(),
            )
            .or_default() += 1;
    }

    fn is_mid_bounce(&self) -> bool {
        self.game.charges().iter().any(|charge| charge.bounced > 0)
    }
}

fn play(dice: &mut Dice, seen: &mut Seen) {
    let sandbox = dice.chance(0.15);
    let game = random_stage::stage(dice, sandbox);
    let mut table = Table {
        accounts: Accounts::open(&game),
        game,
        twin: None,
    };
    let edit_at = dice.chance(0.15).then(|| dice.below(600) as u32);
    for tick in 0..ticks(12.0) {
        while dice.chance(if tick == 0 { 0.95 } else { 0.12 }) {
            table.apply(random_stage::command(dice, &table.game));
        }
        table.step(seen);
        if table.twin.is_none() && dice.chance(if table.is_mid_bounce() { 0.01 } else { 0.001 }) {
            table.fork(seen);
        }
        if edit_at == Some(tick)
            && !table.game.is_over()
            && let Ok(game) = table
                .game
                .reconfigured(random_stage::stage(dice, sandbox).config().clone())
        {
            table = Table {
                accounts: Accounts::open(&game),
                game,
                twin: None,
            };
            *seen.entry("edited live".into()).or_default() += 1;
        }
    }

    // The player walks away. In a sandbox the guns are taken down too, so that the sky can clear.
    let cells: Vec<_> = table
        .game
        .turrets()
        .iter()
        .map(|turret| turret.cell)
        .filter(|_| sandbox)
        .collect();
    let last = [
        Command::NextWave,
        Command::HoldFire,
        Command::Guard { on: false },
    ];
    last.into_iter()
        .chain(cells.into_iter().map(|cell| Command::Sell { cell }))
        .for_each(|command| table.apply(command));
    let is_settled = |game: &Match| match (sandbox, game.level().def.endless) {
        (true, _) => {
            game.enemies().is_empty() && game.shots().is_empty() && game.charges().is_empty()
        }
        (false, Some(_)) => game.is_over() || game.waves().under_way() == 0,
        (false, None) => game.is_over(),
    };
    while !is_settled(&table.game) {
        table.step(seen);
        assert!(
            table.game.tick() < ticks(1800.0),
            "it never ends: {:?}, {:?}",
            table.game.enemies().first(),
            table.game.shots().first()
        );
    }

    let report = table.game.report();
    let pool = &report.projectiles;
    assert!(
        pool.fired == table.accounts.fired && pool.live <= pool.peak && pool.peak == pool.slots,
        "{pool:?}"
    );
    *seen
        .entry(format!("ended {}", report.outcome.name()))
        .or_default() += 1;
    *seen.entry("ticks".into()).or_default() += u64::from(report.ticks);
}

#[test]
fn random_matches_keep_every_invariant_and_end() {
    let mut seen = Seen::new();
    for_each_seed(300, |dice| play(dice, &mut seen));
    println!("{seen:#?}");
    let matches: u64 = seen
        .iter()
        .filter(|(what, _)| what.starts_with("ended"))
        .map(|(_, count)| count)
        .sum();
    // Four travellers, six other events, two kinds of restoring, live edits, three outcomes and the
    // ticks.
    assert!(
        matches < 300 || seen.len() == 17,
        "something never came about: {seen:?}"
    );
}
