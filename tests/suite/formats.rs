//! What earlier releases stored. The files under `tests/formats` are never written again, and the
//! figures here were read from them, or from the release that wrote them.

use std::sync::Arc;

use bevy::math::{Vec2, Vec3Swizzles};
use enfilade::{
    config::{Sources, Tile},
    record::{self, Playback, Run, Save},
    sim::{Match, Outcome},
};

use crate::{
    campaign::play_out,
    kit::{Play, assert_near, root, run, said},
};

fn open(sample: &str) -> Run {
    let save: Save = record::read(&root("tests/formats").join(sample)).unwrap();
    Run::resume(save).unwrap()
}

#[test]
fn a_boss_saved_in_mid_phase_keeps_its_phase_shield_slow_and_fire() {
    let mut run = open("1/boss.save");
    let game = run.game_mut();
    let boss = game.enemies()[0].clone();
    assert_eq!(
        (
            game.tick(),
            game.enemies().len(),
            game.shots().len(),
            boss.phase
        ),
        (360, 9, 4, 1)
    );
    assert_near(boss.health, 776.5476, 1e-4);
    assert_near(boss.shield, 324.8003, 1e-4);
    assert_near(boss.pace, 0.8, 1e-6);
    let statuses = boss
        .statuses(game.config())
        .map(|on| (game.config().status(on.status).id.as_str(), on.until));
    assert_eq!(Vec::from_iter(statuses), [("burn", 510), ("slow", 482)]);
    assert_eq!(game.modifiers(), []);
    for turret in game.turrets() {
        assert!(
            turret
                .facing
                .abs_diff_eq(turret.gun.barrel.xz().normalize(), 1e-4)
        );
    }
    let firestorm = &game.shots()[0].payload;
    assert_eq!(
        (
            firestorm.damage,
            firestorm.splash,
            firestorm.statuses().count()
        ),
        (48.0, 2.4, 1)
    );

    game.play(60.0);
    let report = game.report();
    assert_eq!(report.outcome, Outcome::Victory);
    // Each phase called for help once: the first before the save, and the second after it.
    assert_eq!(
        [
            report.enemies["grunt"].spawned,
            report.enemies["runner"].spawned
        ],
        [8, 10]
    );
    assert_near(
        report.enemies["colossus"].damage_taken,
        1200.0 + 350.0,
        0.01,
    );
}

#[test]
fn an_endless_save_opens_on_the_map_that_its_seed_gave() {
    const OBSTACLES: &[[i32; 2]] = &[
        [4, 1],
        [13, 1],
        [4, 2],
        [13, 2],
        [23, 2],
        [4, 3],
        [7, 3],
        [8, 3],
        [9, 3],
        [13, 3],
        [17, 3],
        [23, 3],
        [25, 3],
        [4, 4],
        [11, 4],
        [12, 4],
        [17, 4],
        [25, 4],
        [4, 5],
        [17, 5],
        [20, 5],
        [21, 5],
        [10, 6],
        [17, 6],
        [8, 7],
        [9, 7],
        [10, 7],
        [8, 8],
        [9, 8],
        [10, 8],
        [17, 8],
        [17, 9],
        [4, 11],
        [22, 11],
        [23, 11],
        [4, 12],
        [23, 12],
        [24, 12],
        [25, 12],
        [26, 12],
    ];
    let mut run = open("1/endless.save");
    let game = run.game();
    let drawn = &game.config().levels["endless"].map;
    let scattered = drawn
        .cells()
        .filter(|&cell| drawn.tile(cell) == Some(Tile::Ground) && !game.map().is_buildable(cell));
    assert_eq!(
        Vec::from_iter(scattered.map(|cell| cell.to_array())),
        OBSTACLES
    );
    assert_eq!(
        (
            game.seed(),
            game.tick(),
            game.score().credits,
            game.turrets().len()
        ),
        (7, 4500, 54, 7)
    );

    run.game_mut().play(25.0);
    assert_eq!(
        (run.game().waves().cleared(), run.game().score().credits),
        (2, 162)
    );
    assert!(run.rewind() && run.game().waves().started == 1);
}

#[test]
fn a_replay_from_earlier_rules_plays_and_is_never_called_verified() {
    let folder = root("tests/formats/1");
    assert!(said(run(&folder, "replay match.replay").code(1)).contains("earlier release's rules"));
    // So too the recording of a match that began under them.
    let mut resumed = open("1/boss.save");
    resumed.step();
    assert!(!Playback::new(resumed.replay()).unwrap().can_be_verified());
}

#[test]
fn the_first_releases_init_folder_loads_and_plays() {
    let mut sources = Sources::built_in();
    sources.add_folder(&root("tests/formats/1/init")).unwrap();
    let config = Arc::new(sources.load().unwrap());
    let mut game = Match::new(config.clone(), &config.levels["outpost"], 1);
    play_out(&mut game, "expert", |_| {});
    assert_eq!(game.score().outcome, Outcome::Victory);
}

#[test]
fn the_samples_of_format_2_open_whole() {
    let mut run = open("2/match.save");
    let game = run.game();
    assert_eq!(
        (game.tick(), game.map_changes(), game.modifiers().len()),
        (22 * 60, 1, 1)
    );
    assert!(
        game.enemies()
            .iter()
            .any(|enemy| !enemy.applications().is_empty())
    );
    assert!(
        game.enemies()
            .iter()
            .any(|enemy| enemy.velocity() != Vec2::ZERO)
    );
    assert!(run.rewind() && run.game().map_changes() == 0);

    let mut playback =
        Playback::new(record::read(&root("tests/formats/2/match.replay")).unwrap()).unwrap();
    while !playback.is_finished() {
        playback.step();
    }
    assert_eq!(playback.run().game().tick(), 22 * 60);
}
