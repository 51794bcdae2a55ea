//! What each bot does and does not do, on levels and turrets that are not shipped.

use enfilade::{
    balance::bots::{Bot, BotSpec},
    config::{Cell, Folder},
    sim::{Command, Match, Mobility, Outcome},
};
use proptest::prelude::*;

use crate::{campaign::play_out, kit::Stage};

const YARD: &str = "
###%%#####%%####
#.......=......=
#.......=......=
1..............C
#.......=......=
%.......=..H...=
%.......=......=
=..............=
================
";

/// No turret can change the route.
const ROAD: &str = "
=====......=====
1______________C
=====...H..=====
";

/// The only ground to build on is walled off from the lane.
const HIDDEN_LANE: &str = "
################
1______________%
1______________%
##%%##########_#
#....H.......#_#
#............#_#
=............___
=============__C
";

fn gun(cost: u32, damage: f32, targets: &str) -> String {
    format!(
        "name = 'Gun'\ncost = {cost}\nscan_range = 12\nfire_range = 10\nturn_speed = 360\nfire_interval = 0.25\n\
         targets = '{targets}'\nprojectile = {{ kind = 'linear', speed = 80, damage = {damage}, lifetime = 0.2 }}\n\
         [[upgrades]]\nname = 'Better'\ncost = {cost}\nprojectile.damage = {}",
        damage * 2.5
    )
}

/// Three waves of one enemy, against a light gun, a heavy one and one for flyers.
fn stage(map: &str, enemy: &str) -> Stage {
    let wave = format!(
        "[[waves]]\nreward = 100\ndelay = 25\ngroups = [{{ enemy = '{enemy}', count = 12, interval = 0.5 }}]\n"
    );
    let mut stage = Stage::drawn(map, &wave.repeat(3)).set("levels.drawn", "credits = 300");
    stage
        .sources
        .files
        .retain(|path, _| !path.starts_with(Folder::Turrets.name()));
    stage
        .file(&Folder::Turrets.file("light"), &gun(30, 5.0, "ground"))
        .file(&Folder::Turrets.file("heavy"), &gun(150, 16.0, "ground"))
        .file(&Folder::Turrets.file("skyward"), &gun(30, 5.0, "air"))
        .kind("plain", "speed = 3")
        .kind("plated", "speed = 3, armor = 12, health = 40")
        .kind("winged", "speed = 3, altitude = 3")
}

fn played(stage: &Stage, bot: &str) -> (Match, Vec<Command>) {
    let mut game = stage.start();
    play_out(&mut game, bot, |_| {});
    let commands = game.drain_commands().map(|(_, command)| command).collect();
    (game, commands)
}

fn spent_on(game: &Match, kind: &str) -> u64 {
    game.stats().turrets[usize::from(game.config().turret_kind(kind).unwrap().0)].spent
}

fn route_length(game: &Match) -> f32 {
    game.routes()
        .field(Mobility::Ground)
        .distance(game.map().gates[&1][0])
        .unwrap()
}

#[test]
fn names_read_back_as_they_are_written_and_mistakes_are_named() {
    for name in [
        "idle",
        "hero",
        "novice",
        "expert",
        "expert:no-portals",
        "expert:only=rail:no-hero:no-portals",
    ] {
        assert_eq!(name.parse::<BotSpec>().unwrap().to_string(), name);
    }
    for (name, told) in [
        ("expret", "did you mean `expert`"),
        ("expert:no-portal", "did you mean `no-portals`"),
        ("novice:no-hero", "`novice` takes no options"),
        ("expert:only=", "one turret's id"),
        ("expert:only=a:only=b", "once"),
    ] {
        let error = name.parse::<BotSpec>().unwrap_err().to_string();
        assert!(error.contains(told), "{name}: {error}");
    }
}

#[test]
fn idle_only_calls_the_first_wave_and_hero_only_fights() {
    assert_eq!(played(&stage(YARD, "plain"), "idle").1, [Command::NextWave]);
    let (game, _) = played(&stage(YARD, "plain"), "hero");
    assert!(
        game.turrets().is_empty()
            && game.stats().hero.damage > 0.0
            && game.stats().sling.damage > 0.0
    );
}

#[test]
fn the_novice_builds_beside_the_route_and_never_mazes_sells_or_uses_portals() {
    for seed in 1..=5 {
        let stage = stage(YARD, "plain").seed(seed);
        let (game, commands) = played(&stage, "novice");
        assert_eq!(route_length(&game), route_length(&stage.start()));
        assert!(
            !game.turrets().is_empty()
                && game
                    .turrets()
                    .iter()
                    .all(|turret| (1..=2).contains(&turret.cell.y.abs_diff(3)))
        );
        assert!(
            !commands
                .iter()
                .any(|command| matches!(command, Command::Sell { .. } | Command::Portal { .. }))
        );
    }
}

#[test]
fn the_expert_mazes() {
    let stage = stage(YARD, "plain");
    let (game, _) = played(&stage, "expert");
    assert_eq!(game.score().outcome, Outcome::Victory);
    assert!(
        route_length(&game) > 1.3 * route_length(&stage.start()),
        "{} m",
        route_length(&game)
    );
}

#[test]
fn the_expert_buys_and_upgrades_the_turret_that_the_wave_calls_for() {
    for (enemy, answer) in [
        ("plain", "light"),
        ("plated", "heavy"),
        ("winged", "skyward"),
    ] {
        let (game, _) = played(&stage(ROAD, enemy), "expert");
        let favourite = ["light", "heavy", "skyward"]
            .into_iter()
            .max_by_key(|kind| spent_on(&game, kind));
        assert_eq!(favourite, Some(answer), "against {enemy}");
        assert!(
            game.turrets().iter().any(|turret| turret.tier > 0),
            "against {enemy}"
        );
    }
}

#[test]
fn the_expert_covers_a_hidden_lane_through_portals() {
    let stage = stage(HIDDEN_LANE, "plain").set("enemies.plain", "health = 400");
    let damage = |bot| {
        played(&stage, bot)
            .0
            .stats()
            .enemies
            .iter()
            .map(|enemy| enemy.damage_taken / enemy.spawned.max(1) as f64)
            .sum::<f64>()
    };
    let with = damage("expert:no-hero");
    let without = damage("expert:no-hero:no-portals");
    assert!(
        with > 1.2 * without,
        "{with} to each enemy with portals, and {without} without"
    );
}

#[test]
fn the_expert_keeps_to_its_handicaps() {
    let (game, commands) = played(
        &stage(YARD, "plain"),
        "expert:only=heavy:no-hero:no-portals",
    );
    assert!(spent_on(&game, "heavy") > 0 && spent_on(&game, "light") == 0);
    assert_eq!(game.stats().hero.shots + game.stats().sling.shots, 0);
    assert!(
        !commands
            .iter()
            .any(|command| matches!(command, Command::Portal { .. }))
    );
}

#[test]
fn a_bot_plays_by_its_seed_and_not_by_a_levels_name_or_hints() {
    let stage = stage(YARD, "plain");
    let renamed = stage.clone().set(
        "levels.drawn",
        "name = 'Other', description = 'Build by the gate.', hints = true",
    );
    for bot in ["hero", "novice", "expert"] {
        assert_eq!(played(&stage, bot).1, played(&renamed, bot).1, "{bot}");
    }
    assert_ne!(
        played(&stage, "novice").1,
        played(&stage.clone().seed(2), "novice").1
    );
}

#[test]
fn the_expert_plays_on_when_the_config_changes_under_it() {
    let before = stage(YARD, "plain");
    let after =
        stage(HIDDEN_LANE, "winged").file(&Folder::Turrets.file("added"), &gun(20, 9.0, "all"));
    let mut game = before.start();
    let mut bot = Bot::new(&"expert".parse().unwrap(), 1);
    while !game.is_over() {
        if game.tick() == 600 {
            game = game.reconfigured(after.config()).unwrap();
        }
        bot.act(&mut game);
        game.step();
    }
    assert!(spent_on(&game, "added") > 0);
}

#[test]
fn the_expert_wins_on_a_map_of_256_cells_a_side() {
    let row = |row: usize| {
        if row == 128 {
            format!("1{}C\n", ".".repeat(254))
        } else {
            format!("{}\n", ".".repeat(256))
        }
    };
    let (game, _) = played(
        &stage(&(0..256).map(row).collect::<String>(), "plain").set("enemies.plain", "speed = 6"),
        "expert",
    );
    assert_eq!(game.score().outcome, Outcome::Victory);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_bot_finishes_a_random_map_with_no_command_refused(
        tiles in proptest::collection::vec(proptest::sample::select(vec!['.', '.', '.', '.', '_', '=', '#', '%', '%']), 14 * 9),
        enemy in proptest::sample::select(vec!["plain", "plated", "winged"]),
    ) {
        let tile = |cell: Cell| match (cell.x, cell.y) {
            (0, 4) => '1',
            (13, 4) => 'C',
            (_, 4) => '.',
            _ => tiles[(cell.y * 14 + cell.x) as usize],
        };
        let map: String = (0..9).flat_map(|row| (0..14).map(move |column| tile(Cell::new(column, row))).chain(['\n'])).collect();
        for bot in ["hero", "novice", "expert"] {
            prop_assert_eq!(played(&stage(&map, enemy), bot).0.stats().refused, 0, "{} on\n{}", bot, map);
        }
    }
}
