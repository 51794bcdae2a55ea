//! Waves, lives, and the end of a match.

use enfilade::sim::{Command, Event, Match, Outcome, Refusal};

use crate::kit::{Play, Stage, assert_near, ticks_of};

fn road(waves: &str) -> Stage {
    Stage::drawn("1.......C\n.........\n2........", waves)
}

fn called(stage: &Stage) -> Match {
    let mut game = stage.start();
    game.apply(Command::NextWave).unwrap();
    game
}

#[test]
fn the_first_wave_waits_for_the_player_whatever_its_delay() {
    let mut game = road("[[waves]]\ndelay = 1\ngroups = [{ enemy = 'walker', count = 1 }]").start();
    assert_eq!(game.play(60.0), []);
    game.apply(Command::NextWave).unwrap();
    assert_eq!(
        (
            ticks_of!(game.play(1.0), Event::Spawn { .. }),
            game.score().credits
        ),
        (vec![3600], 1000)
    );
}

#[test]
fn groups_keep_their_start_interval_and_gate() {
    let waves = "[[waves]]\ngroups = [{ enemy = 'walker', count = 3, interval = 0.25 }, \
                 { enemy = 'walker', count = 2, interval = 0, start = 2, gate = 2 }]";
    let spawn = |(tick, event)| {
        if let Event::Spawn { position, .. } = event {
            Some((tick, (position.z / 2.0) as u32))
        } else {
            None
        }
    };
    let spawns: Vec<_> = called(&road(waves))
        .play(9.0)
        .into_iter()
        .filter_map(spawn)
        .collect();
    assert_eq!(spawns, [(0, 0), (15, 0), (30, 0), (120, 2), (120, 2)]);
}

#[test]
fn an_interval_between_ticks_does_not_drift() {
    let mut game = called(&road(
        "[[waves]]\ngroups = [{ enemy = 'dummy', count = 1000, interval = 0.007 }]",
    ));
    assert_near(
        *ticks_of!(game.play(8.0), Event::Spawn { .. })
            .last()
            .unwrap(),
        999.0 * 0.007 * 60.0,
        1.0,
    );
}

#[test]
fn a_later_wave_starts_its_delay_after_the_last_is_cleared() {
    let log = called(&Stage::on("lane")).play(60.0);
    let cleared = ticks_of!(log, Event::WaveCleared { .. });
    let started = ticks_of!(log, Event::WaveStarted { .. });
    let leaks = ticks_of!(log, Event::Leak { .. });
    assert_eq!(
        (cleared.clone(), started),
        (vec![leaks[2], leaks[7]], vec![0, leaks[2] + 120])
    );
    assert_eq!(ticks_of!(log, Event::Ended(Outcome::Victory)), [cleared[1]]);
}

#[test]
fn a_wave_is_not_cleared_while_it_has_enemies_to_send() {
    let mut game = called(&road(
        "[[waves]]\ngroups = [{ enemy = 'walker', count = 2, interval = 10 }]",
    ));
    game.play(8.0);
    assert_eq!(
        (game.enemies().len(), game.waves().cleared(), game.is_over()),
        (0, 0, false)
    );
}

#[test]
fn an_early_call_pays_for_the_seconds_skipped_and_there_is_none_past_the_last_wave() {
    let one = "[[waves]]\ndelay = 20\nreward = 7\ngroups = [{ enemy = 'walker', count = 1 }]\n";
    let mut game = called(&road(&one.repeat(3)).set("economy", "early_bonus = 2"));
    while game.waves().cleared() == 0 {
        game.step();
    }
    game.play(5.0);
    game.apply(Command::NextWave).unwrap();
    assert_eq!(game.score().credits, 1000 + 7 + 30);
    game.apply(Command::NextWave).unwrap();
    assert_eq!(game.apply(Command::NextWave), Err(Refusal::NoMoreWaves));
    game.play(30.0);
    let report = game.report();
    assert_eq!(
        (
            report.outcome,
            report.waves_cleared,
            report.credits,
            report.lives
        ),
        (Outcome::Victory, 3, 1000 + 21 + 30 + 40, 17)
    );
}

#[test]
fn victory_waits_for_an_earlier_wave_that_outlasts_the_last() {
    let waves = "[[waves]]\ngroups = [{ enemy = 'slow', count = 1 }]\n[[waves]]\ngroups = [{ enemy = 'walker', count = 1 }]";
    let mut game = called(&road(waves).kind("slow", "speed = 1"));
    game.apply(Command::NextWave).unwrap();
    game.play(6.0);
    assert_eq!(
        (game.waves().cleared(), game.score().outcome),
        (1, Outcome::Running)
    );
    game.play(12.0);
    assert_eq!(game.score().outcome, Outcome::Victory);
}

#[test]
fn a_leak_costs_the_lives_in_the_enemys_file_and_the_last_life_ends_the_match() {
    let stage = Stage::on("lane").set("enemies.walker", "lives = 8");
    let mut game = called(&stage);
    let lost = |(_, event)| {
        if let Event::Leak { lives, .. } = event {
            Some(lives)
        } else {
            None
        }
    };
    assert_eq!(
        game.play(60.0)
            .into_iter()
            .filter_map(lost)
            .collect::<Vec<_>>(),
        [8, 8, 4]
    );
    assert_eq!(
        (game.score().outcome, game.score().lives, game.stars()),
        (Outcome::Defeat, 0, 0)
    );

    let tick = game.tick();
    game.play(1.0);
    assert_eq!(
        (game.tick(), game.apply(Command::NextWave)),
        (tick, Err(Refusal::MatchOver))
    );
}

#[test]
fn losing_the_last_life_to_the_last_enemy_is_a_defeat() {
    let outcome = |lives| {
        let mut game = called(&Stage::on("lane").set("levels.lane", &format!("lives = {lives}")));
        game.play(60.0);
        game.score().outcome
    };
    assert_eq!(
        [outcome(8), outcome(9)],
        [Outcome::Defeat, Outcome::Victory]
    );
}

#[test]
fn a_sandbox_never_ends() {
    let mut game = Stage::on("range")
        .set("levels.range", "lives = 1")
        .enemy("walker", [41.0, 11.0])
        .after(5.0);
    assert_eq!(
        (game.score().lives, game.score().outcome),
        (0, Outcome::Running)
    );
    assert_eq!(game.apply(Command::NextWave), Err(Refusal::NoMoreWaves));
}

#[test]
fn a_wave_of_nothing_is_cleared() {
    let mut game = called(&road(
        "[[waves]]\ngroups = [{ enemy = 'walker', count = 0 }]",
    ));
    game.step();
    assert_eq!(game.score().outcome, Outcome::Victory);
}

#[test]
fn a_wave_and_the_difficulty_multiply_health() {
    let stage = road("[[waves]]\nhealth = 2\ngroups = [{ enemy = 'plain', count = 1 }]")
        .kind("plain", "shield = { amount = 10 }");
    let mut game = called(&stage.set("", "difficulty = 'hard'"));
    game.step();
    assert_near(game.enemies()[0].health, 260.0, 1e-3);
    assert_near(game.enemies()[0].shield, 26.0, 1e-3);
}

#[test]
fn a_snapshot_round_the_tick_when_a_wave_starts_skips_nothing() {
    let stage = Stage::on("lane");
    let mut whole = called(&stage);
    let starts = ticks_of!(whole.play(60.0), Event::WaveStarted { .. });
    for stop in [0, 1, starts[1] - 1, starts[1], starts[1] + 1] {
        let mut game = called(&stage);
        game.play(f64::from(stop) / 60.0);
        let mut game =
            Match::restore(game.config().clone(), game.level(), game.snapshot()).unwrap();
        game.play(60.0);
        assert_eq!(game.report(), whole.report(), "stopped at tick {stop}");
    }
}
