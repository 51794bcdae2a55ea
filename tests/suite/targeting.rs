//! Which enemy a turret picks.

use bevy::math::{IVec2, Vec2};
use enfilade::{
    config::Targeting,
    sim::{Command, Match},
};

use crate::kit::{Play, Stage, field, shots};

/// A probe at (21, 11), on the straight road to the core at (45, 11).
fn probe(keys: &str) -> Stage {
    Stage::on("range")
        .set("turrets.probe", keys)
        .turret("probe", [10, 5], 0.0)
}

fn target(game: &mut Match) -> Option<u32> {
    game.step();
    game.turrets()[0].target.map(|target| target.enemy())
}

fn set_down(game: &mut Match, kind: &str, at: [f32; 2]) {
    game.apply(Command::Spawn {
        kind: kind.into(),
        position: at.into(),
    })
    .unwrap();
}

#[test]
fn each_of_the_five_modes_picks_its_own_enemy() {
    let five = |keys: &str| {
        let stage = probe(keys)
            .kind("plain", "")
            .kind("strong", "health = 500")
            .kind("weak", "health = 50");
        let stage = stage
            .enemy("plain", [21.0, 15.0])
            .enemy("plain", [39.0, 11.0])
            .enemy("plain", [5.0, 11.0]);
        stage
            .enemy("strong", [27.0, 5.0])
            .enemy("weak", [15.0, 5.0])
            .start()
    };
    for (id, (mode, name)) in (0..).zip(Targeting::ALL.into_iter().zip([
        "nearest",
        "first",
        "last",
        "strongest",
        "weakest",
    ])) {
        assert_eq!(
            target(&mut five(&format!("targeting = '{name}'"))),
            Some(id),
            "{name} from the file"
        );
        let mut game = five("");
        game.play(0.5);
        game.apply(Command::Target {
            cell: IVec2::new(10, 5),
            mode,
        })
        .unwrap();
        assert_eq!(target(&mut game), Some(id), "{name} by command");
    }
}

#[test]
fn first_and_last_go_by_the_route_and_not_by_the_crow() {
    let map = "H.......C\n.========\n.........";
    let pick = |mode| {
        let stage = Stage::drawn(map, "")
            .set("turrets.probe", &format!("targeting = '{mode}'"))
            .turret("probe", [8, 2], 0.0);
        target(
            &mut stage
                .enemy("dummy", [15.0, 5.0])
                .enemy("dummy", [5.0, 1.0])
                .start(),
        )
    };
    assert_eq!([pick("first"), pick("last")], [Some(1), Some(0)]);
}

#[test]
fn ties_go_to_the_older_enemy() {
    for mode in ["nearest", "first", "last", "strongest", "weakest"] {
        for [older, younger] in [[[25.0, 5.0], [25.0, 17.0]], [[25.0, 17.0], [25.0, 5.0]]] {
            let mut game = probe(&format!("targeting = '{mode}'"))
                .enemy("dummy", older)
                .enemy("dummy", younger)
                .start();
            assert_eq!(target(&mut game), Some(0), "{mode}");
        }
    }
}

#[test]
fn the_scan_takes_bodies_that_touch_its_sphere() {
    let found = |keys, x| {
        target(
            &mut probe("scan_range = 10")
                .kind("it", keys)
                .enemy("it", [x, 11.0])
                .start(),
        )
        .is_some()
    };
    // A radius of 1 m puts the centre level with the pivot.
    assert_eq!(
        [found("radius = 1", 31.99), found("radius = 1", 32.01)],
        [true, false]
    );
    // 6.3 m along and 8.4 m up is 10.5 m.
    assert_eq!(
        [
            found("altitude = 9.39", 27.3),
            found("altitude = 9.41", 27.3)
        ],
        [true, false]
    );
}

#[test]
fn an_enemy_in_fire_range_is_preferred_to_a_better_one_outside() {
    let stage = probe("targeting = 'strongest', fire_range = 10")
        .kind("weak", "")
        .enemy("dummy", [40.0, 11.0]);
    let mut game = stage.start();
    assert_eq!(target(&mut game), Some(0));
    set_down(&mut game, "weak", [25.0, 11.0]);
    assert_eq!(target(&mut game), Some(1));
}

#[test]
fn only_direct_fire_passes_over_what_a_wall_hides() {
    let pick = |kind, altitude| {
        let stage = Stage::on("yard")
            .set("enemies.decoy", &format!("altitude = {altitude}"))
            .set("turrets.lobber.projectile", "angle = 80")
            .turret(kind, [8, 4], 0.0);
        target(
            &mut stage
                .enemy("decoy", [25.0, 9.0])
                .enemy("dummy", [6.0, 9.0])
                .start(),
        )
    };
    assert_eq!(
        [pick("probe", 0), pick("returner", 0), pick("lobber", 0)],
        [Some(1), Some(1), Some(0)]
    );
    // The line to 6.5 m up is 4.4 m high where it reaches the wall.
    assert_eq!(pick("probe", 7), Some(0));
}

#[test]
fn a_visible_enemy_is_found_behind_a_crowd_of_nearer_hidden_ones() {
    let mut stage = Stage::on("yard").turret("probe", [10, 5], 0.0);
    for n in 0..100 {
        stage = stage.enemy(
            "decoy",
            [25.0 + (n % 10) as f32 * 0.3, 9.0 + (n / 10) as f32 * 0.4],
        );
    }
    assert_eq!(
        target(&mut stage.enemy("dummy", [4.0, 11.0]).start()),
        Some(100)
    );
}

#[test]
fn the_target_is_kept_until_another_is_clearly_better() {
    let mut game = probe("").enemy("dummy", [21.0, 3.0]).after(0.5);
    set_down(&mut game, "decoy", [28.7, 11.0]);
    assert_eq!(target(&mut game), Some(0));
    set_down(&mut game, "decoy", [15.0, 11.0]);
    assert_eq!(target(&mut game), Some(2));
}

#[test]
fn a_swarm_on_both_sides_cannot_make_a_slow_head_dither() {
    let map = "1......................\n======================C\n======================C\n===========.==========C\n\
               ======================C\n======================C\n2......................";
    let waves = "[[waves]]\ngroups = [{ enemy = 'walker', count = 150, interval = 0.4 }, \
                 { enemy = 'walker', count = 150, interval = 0.4, start = 0.2, gate = 2 }]";
    let stage = Stage::drawn(map, waves)
        .set("levels.drawn", "lives = 1000")
        .set("turrets.probe", "trigger = 'target'");
    let mut game = stage
        .set("enemies.walker", "speed = 3")
        .turret("probe", [11, 3], 90.0)
        .start();
    game.apply(Command::NextWave).unwrap();
    game.play(10.0);
    // A half turn takes 3.6 s. It may waste two of those between shots, and the third must end in
    // one.
    for _ in 0..4 {
        assert!(!shots(&game.play(12.0)).is_empty());
    }
}

#[test]
fn a_gun_does_not_wait_for_ever_on_the_head_of_a_column_that_its_shot_cannot_meet() {
    let waves = "[[waves]]\ngroups = [{ enemy = 'walker', count = 100, interval = 0.3 }]";
    // The column walks out of range, or behind a wall.
    for (kind, mark, range) in [
        ("lobber", '.', 10),
        ("returner", '.', 10),
        ("probe", '.', 10),
        ("returner", '#', 25),
        ("probe", '#', 25),
    ] {
        let map = field(30, 4, &[([0, 3], '1'), ([15, 1], mark), ([15, 2], mark)]);
        let keys = format!(
            "targeting = 'first', trigger = 'target', fire_interval = 1, turn_speed = 720, fire_range = {range}"
        );
        let stage = Stage::drawn(&map, waves).set(
            &format!("turrets.{kind}"),
            &format!("{keys}, scan_range = 30"),
        );
        let stage = stage
            .set("turrets.probe.projectile", "speed = 10")
            .set("enemies.walker", "speed = 3");
        let mut game = stage.turret(kind, [13, 1], 180.0).start();
        game.apply(Command::NextWave).unwrap();
        game.play(14.0);
        assert!(shots(&game.play(10.0)).len() >= 8, "{kind} by {mark}");
    }
}

#[test]
fn a_heavy_gun_passes_over_an_enemy_that_shots_in_the_air_will_kill() {
    let stage = Stage::on("range")
        .set(
            "turrets.lobber",
            "projectile.damage = 100, turn_speed = 3600",
        )
        .kind("frail", "");
    let stage = stage
        .turret("lobber", [3, 2], 90.0)
        .turret("lobber", [3, 8], 90.0);
    let report = stage
        .enemy("frail", [25.0, 11.0])
        .enemy("frail", [28.0, 11.0])
        .after(8.0)
        .report();
    assert_eq!(
        (
            report.turrets["lobber"].shots,
            report.turrets["lobber"].kills
        ),
        (2, 2)
    );
}

#[test]
fn a_heavy_gun_fires_again_when_its_shot_has_missed() {
    // After a first shot, recoil that never dies away turns each shell further off its mark.
    let stage = Stage::on("yard")
        .set(
            "turrets.lobber",
            "projectile = { damage = 100, splash = 0, angle = 45 }, recoil = { kick = [20, 0, 0], return_speed = 0 }").kind("frail", "health = 200");
    let report = stage
        .turret("lobber", [4, 4], 90.0)
        .enemy("frail", [19.0, 9.0])
        .after(8.0)
        .report();
    assert!(
        report.turrets["lobber"].shots >= 3 && report.turrets["lobber"].kills == 0,
        "{report:?}"
    );
}

#[test]
fn a_turret_for_the_air_or_the_ground_takes_only_its_own() {
    let pick = |targets| {
        let stage = probe(&format!("targets = '{targets}'")).kind("flyer", "altitude = 3");
        target(
            &mut stage
                .enemy("flyer", [25.0, 11.0])
                .enemy("dummy", [13.0, 11.0])
                .enemy("flyer", [35.0, 11.0])
                .start(),
        )
    };
    assert_eq!(
        [pick("all"), pick("ground"), pick("air")],
        [Some(0), Some(1), Some(0)]
    );
    assert_eq!(
        target(
            &mut probe("targets = 'air'")
                .enemy("dummy", [25.0, 11.0])
                .start()
        ),
        None
    );
}

#[test]
fn the_hero_on_guard_fires_at_the_nearest_enemy() {
    let stage = Stage::drawn(&field(12, 12, &[]), "")
        .hero([11.0, 11.0])
        .enemy("decoy", [11.0, 2.0])
        .enemy("dummy", [16.0, 11.0]);
    let mut game = stage.start();
    assert_eq!(shots(&game.play(1.0)), []);
    game.apply(Command::Guard { on: true }).unwrap();
    game.play(2.0);
    assert!(game.damage_to("dummy") > 0.0 && game.damage_to("decoy") == 0.0);
    assert_eq!(
        Vec2::new(game.report().hero.x, game.report().hero.z),
        Vec2::splat(11.0)
    );
}
