//! Building, upgrading, selling and bounties.

use bevy::math::IVec2;
use enfilade::sim::{Command, Match, Refusal};

use crate::kit::{Play, Stage};

const CELL: IVec2 = IVec2::new(5, 1);
const UPGRADES: &str = "upgrades = [{ name = 'Two', cost = 50, fire_interval = 0.05 }, \
                        { name = 'Heavy', tier = 3, cost = 80, projectile = { damage = 9 } }, { name = 'Long', tier = 3, cost = 90 }]";

fn build(cell: impl Into<IVec2>) -> Command {
    Command::Build {
        kind: "probe".into(),
        cell: cell.into(),
    }
}

fn upgrade(choice: u32) -> Command {
    Command::Upgrade { cell: CELL, choice }
}

fn lane() -> Stage {
    Stage::on("lane").set("turrets.probe", UPGRADES)
}

/// Applies commands that must be accepted, and gives the credits after each.
fn credits<const N: usize>(game: &mut Match, commands: [Command; N]) -> [u64; N] {
    commands.map(|command| game.apply(command).map(|()| game.score().credits).unwrap())
}

#[track_caller]
fn assert_refused(game: &mut Match, command: Command, refusal: Refusal) {
    let before = (
        game.score().credits,
        game.turrets().len(),
        game.stats().refused + 1,
    );
    assert_eq!(game.apply(command), Err(refusal));
    assert_eq!(
        (
            game.score().credits,
            game.turrets().len(),
            game.stats().refused
        ),
        before
    );
}

#[test]
fn a_sale_returns_everything_before_the_first_wave_and_a_share_after() {
    let mut game = lane().start();
    assert_eq!(
        credits(
            &mut game,
            [
                build(CELL),
                upgrade(0),
                upgrade(1),
                Command::Sell { cell: CELL }
            ]
        ),
        [400, 350, 260, 500]
    );
    let later = [
        build(CELL),
        upgrade(0),
        Command::NextWave,
        Command::Sell { cell: CELL },
    ];
    assert_eq!(credits(&mut game, later), [400, 350, 350, 350 + 105]);
}

#[test]
fn a_turret_that_was_free_sells_for_only_what_was_paid_on_it() {
    let mut game = lane().turret("probe", CELL.into(), 0.0).start();
    assert_eq!(
        credits(&mut game, [upgrade(0), Command::Sell { cell: CELL }]),
        [450, 500]
    );
}

#[test]
fn an_upgrade_changes_what_it_names_and_keeps_the_rest_of_the_tier_before() {
    for (choice, damage) in [(0, 9.0), (1, 1.0)] {
        let mut game = lane().start();
        credits(&mut game, [build(CELL), upgrade(0), upgrade(choice)]);
        let tier = game.tier_of(&game.turrets()[0]);
        assert_eq!(
            (
                tier.fire_interval,
                tier.projectile.as_ref().unwrap().hit.damage,
                tier.projectile.as_ref().unwrap().speed
            ),
            (0.05, damage, Some(100.0))
        );
        assert_refused(&mut game, upgrade(0), Refusal::NoUpgrade);
    }
}

#[test]
fn upgrades_survive_neither_a_sale_nor_a_restart() {
    let mut game = lane().start();
    credits(
        &mut game,
        [
            build(CELL),
            upgrade(0),
            Command::Sell { cell: CELL },
            build(CELL),
        ],
    );
    assert_eq!(game.tier_of(&game.turrets()[0]).fire_interval, 0.1);
    credits(&mut game, [upgrade(0)]);
    let mut again = Match::new(game.config().clone(), game.level(), 1);
    assert_eq!(again.hash(), lane().start().hash());
    credits(&mut again, [build(CELL)]);
    assert_eq!(again.tier_of(&again.turrets()[0]).fire_interval, 0.1);
}

#[test]
fn a_refused_build_gives_its_reason_and_costs_nothing() {
    let stage = Stage::drawn(
        "1_=#%..H\n........\n.......C",
        "[[walls]]\nfrom = [10.5, 0.5]\nto = [11.5, 1.5]",
    );
    let mut game = stage
        .set("levels.drawn", "credits = 250")
        .enemy("dummy", [5.0, 3.9])
        .start();
    for cell in [
        [0, 0],
        [1, 0],
        [2, 0],
        [3, 0],
        [4, 0],
        [5, 0],
        [7, 2],
        [-1, 0],
        [8, 0],
        [0, 3],
        [i32::MAX, i32::MIN],
    ] {
        assert_refused(&mut game, build(cell), Refusal::NotBuildable);
    }
    assert_refused(&mut game, build([2, 1]), Refusal::Occupied);
    assert_refused(&mut game, build([2, 2]), Refusal::Occupied);
    assert_refused(
        &mut game,
        Command::Build {
            kind: "sentry".into(),
            cell: CELL,
        },
        Refusal::UnknownKind,
    );
    assert_eq!(credits(&mut game, [build([7, 0]), build(CELL)]), [150, 50]);
    assert_refused(&mut game, build(CELL), Refusal::Taken);
    assert_refused(&mut game, build([0, 2]), Refusal::TooDear { short: 50 });
}

#[test]
fn commands_on_an_empty_cell_and_upgrades_that_are_too_dear_are_refused() {
    let mut game = lane().set("levels.lane", "credits = 149").start();
    assert_refused(&mut game, upgrade(0), Refusal::NoTurret);
    assert_refused(&mut game, Command::Sell { cell: CELL }, Refusal::NoTurret);
    assert_refused(
        &mut game,
        Command::Target {
            cell: CELL,
            mode: Default::default(),
        },
        Refusal::NoTurret,
    );
    credits(&mut game, [build(CELL)]);
    assert_refused(&mut game, upgrade(0), Refusal::TooDear { short: 1 });
    assert_refused(&mut game, upgrade(1), Refusal::NoUpgrade);
}

#[test]
fn a_build_may_cut_off_neither_any_gate_nor_any_living_enemy() {
    let mut game = Stage::drawn("1...C\n###.#\n2...#", "").start();
    assert_refused(&mut game, build([3, 1]), Refusal::WouldSeal);

    // Two turrets that meet only at a corner leave no way between them.
    let mut game = Stage::drawn("1....\n....C", "")
        .turret("probe", [1, 0], 0.0)
        .start();
    assert_refused(&mut game, build([2, 1]), Refusal::WouldSeal);

    let mut game = lane().enemy("walker", [19.0, 3.0]).start();
    assert_refused(&mut game, build(CELL), Refusal::WouldSeal);
    game.play(2.5);
    credits(&mut game, [build(CELL)]);
}

#[test]
fn a_flyer_neither_occupies_a_cell_nor_can_be_cut_off() {
    let mut game = lane()
        .kind("flyer", "altitude = 2, speed = 5")
        .enemy("flyer", [19.0, 3.0])
        .start();
    credits(&mut game, [build([9, 1]), build(CELL)]);
    game.play(12.0);
    assert_eq!(game.report().enemies["flyer"].leaked, 1);
}

#[test]
fn a_kill_pays_its_bounty_once_however_many_shots_land_together() {
    let stage = Stage::on("range")
        .set(
            "turrets.probe.projectile",
            "damage = 100, count = 3, splash = 2",
        )
        .kind("prize", "bounty = 11");
    let report = stage
        .turret("probe", [3, 3], 90.0)
        .turret("probe", [13, 3], 270.0)
        .enemy("prize", [17.0, 7.0])
        .after(1.0)
        .report();
    assert_eq!(
        (
            report.credits,
            report.turrets["probe"].kills,
            report.enemies["prize"].damage_taken
        ),
        (511, 1, 100.0)
    );
}

#[test]
fn a_leak_pays_nothing_and_nor_does_an_enemy_set_down_by_command() {
    let stage = Stage::on("range").kind(
        "prize",
        "bounty = 11, health = 1, split = { enemy = 'crumb', count = 2 }",
    );
    let mut game = stage
        .kind("crumb", "bounty = 1, health = 1")
        .turret("probe", [3, 3], 90.0)
        .enemy("walker", [43.0, 11.0])
        .start();
    game.apply(Command::Spawn {
        kind: "prize".into(),
        position: [17.0, 7.0].into(),
    })
    .unwrap();
    game.play(3.0);
    assert_eq!(
        (
            game.report().turrets["probe"].kills,
            game.score().lives,
            game.score().credits
        ),
        (3, 19, 500)
    );
}

#[test]
fn turning_a_crowd_back_and_forth_runs_out_of_money() {
    let map = "##....C....##\n##.#######.##\n##....1....##";
    let stage = Stage::drawn(map, "[[waves]]\ngroups = [{ enemy = 'walker', count = 1 }]")
        .set("enemies.walker", "speed = 2");
    let mut game = stage.start();
    let mut shut = IVec2::new(2, 1);
    let mut open = IVec2::new(10, 1);
    credits(&mut game, [build(shut), Command::NextWave]);
    let mut turns = 0;
    while !game.is_over() && game.tick() < 60 * 600 {
        game.play(1.0);
        if game
            .apply(Command::Sell { cell: shut })
            .and_then(|()| game.apply(build(open)))
            .is_ok()
        {
            std::mem::swap(&mut shut, &mut open);
            turns += 1;
        }
    }
    // Each turn loses 30 of the 900 credits that are left.
    assert_eq!((game.is_over(), turns), (true, 30));
}
