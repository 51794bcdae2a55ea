//! Saving, resuming and rewinding.

use enfilade::{
    config::Cell,
    record::{self, Playback, Progress, Replay, Run, Save},
    sim::{Command, Match, Outcome},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    kit::{Stage, root},
    skirmish::{self, play_a_tick, play_out, play_to, play_until},
};

fn through_a_file(run: &mut Run) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.save");
    record::write(&path, &run.save()).unwrap();
    Run::resume(record::read(&path).unwrap()).unwrap()
}

#[test]
fn a_match_saved_at_any_tick_ends_as_the_unbroken_one() {
    let mut met = [0; 4];
    for seed in 0..8 {
        let expected = play_out(&mut skirmish::start(seed));
        let mut run = skirmish::start(seed);
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        while !run.game().is_over() {
            let waves = run.game().waves().started;
            let falling = run
                .game()
                .charges()
                .first()
                .map(|charge| charge.velocity.y < 0.0);
            play_a_tick(&mut run);
            let game = run.game();
            let moments = [
                game.waves().next_at == Some(game.tick()),
                game.waves().started > waves,
                falling == Some(true)
                    && game
                        .charges()
                        .first()
                        .is_some_and(|charge| charge.velocity.y > 0.0),
                !game.shots().is_empty() && chance.random_ratio(1, 300),
            ];
            if let Some(moment) = moments.iter().position(|&is_now| is_now) {
                met[moment] += 1;
                run = through_a_file(&mut run);
            }
        }
        assert_eq!(run.game().hash(), expected, "seed {seed}");
    }
    assert!(
        met.iter().all(|&times| times > 0),
        "saves before a wave, on its first tick, in a bounce and mid-shot: {met:?}"
    );
}

#[test]
fn a_save_keeps_the_config_that_it_was_played_under() {
    let config = skirmish::stage().set("turrets.probe", "cost = 37").config();
    let mut resumed = through_a_file(&mut Run::new(config.clone(), &config.levels["drawn"], 1));
    resumed
        .apply(Command::Build {
            kind: "probe".into(),
            cell: Cell::new(2, 1),
        })
        .unwrap();
    assert_eq!(resumed.game().score().credits, 1000 - 37);
}

#[test]
fn rewinding_goes_to_before_this_wave_and_again_to_the_one_before() {
    let mut run = skirmish::start(3);
    let mut before = Vec::new();
    play_to(&mut run, 30);
    before.push(run.game().hash());
    for _ in 0..2 {
        play_until(&mut run, |run| {
            run.game().waves().started as usize == before.len()
                && run.game().waves().next_at == Some(run.game().tick())
        });
        before.push(run.game().hash());
        run.step();
    }
    let tick = run.game().tick();
    play_to(&mut run, tick + 100);
    // A save holds the way back too.
    let mut run = through_a_file(&mut run);
    for wave in [2, 1, 0, 0] {
        assert!(run.rewind());
        assert_eq!(
            (run.game().waves().started, run.game().hash()),
            (wave, before[wave as usize])
        );
    }
}

#[test]
fn there_is_nothing_to_rewind_before_the_first_wave() {
    assert!(!skirmish::start(1).rewind());
}

#[test]
fn a_rewind_undoes_a_defeat_and_keeps_a_live_edit() {
    let stage = Stage::on("lane").set("levels.lane", "lives = 1");
    let config = stage.config();
    let mut run = Run::new(config.clone(), &config.levels["lane"], 1);
    run.apply(Command::NextWave).unwrap();
    run.reconfigure(stage.set("turrets.probe", "cost = 7").config())
        .unwrap();
    (0..600).for_each(|_| run.step());
    assert_eq!(run.game().score().outcome, Outcome::Defeat);

    assert!(run.rewind());
    run.apply(Command::Build {
        kind: "probe".into(),
        cell: Cell::new(5, 1),
    })
    .unwrap();
    let score = run.game().score();
    assert_eq!(
        (score.outcome, score.lives, score.credits),
        (Outcome::Running, 1, 500 - 7)
    );
}

#[test]
fn progress_keeps_the_best_and_opens_the_next_level() {
    let map = "1H.C";
    let level = |order: u32| {
        format!(
            "name = 'L'\norder = {order}\ncredits = 0\nlives = 20\nmap = '{map}'\nwaves = [{{ groups = [{{ enemy = 'walker', count = 1 }}] }}]"
        )
    };
    let stage = Stage::on("a")
        .file("levels/a.toml", &level(1))
        .file("levels/b.toml", &level(2))
        .file("levels/c.toml", &level(3));
    let config = stage.config();
    let open = |progress: &Progress| {
        ["a", "b", "c", "lane"].map(|id| progress.is_open(&config, &config.levels[id]))
    };
    let played = |stage: &Stage| {
        let mut game: Match = stage.start();
        game.apply(Command::NextWave).unwrap();
        (0..600).for_each(|_| game.step());
        game
    };
    let mut progress = Progress::default();
    assert_eq!(open(&progress), [true, false, false, true]);
    assert!(progress.note(&played(&stage)));
    // 19 lives of 20 are three stars, and 1 of 2 are two.
    assert!(!progress.note(&played(&stage.clone().set("levels.a", "lives = 2"))));
    assert_eq!(
        (progress.stars("a"), open(&progress)),
        (3, [true, true, false, true])
    );
}

/// The files under `tests/formats` are never written again: every later version must open them.
#[test]
fn the_samples_of_format_1_open_whole() {
    let mut run =
        Run::resume(record::read::<Save>(&root("tests/formats/1/match.save")).unwrap()).unwrap();
    let game = run.game();
    assert_eq!(
        (game.level().id.as_str(), game.seed(), game.waves().started),
        ("drawn", 5, 2)
    );
    assert!(
        !game.turrets().is_empty()
            && !game.enemies().is_empty()
            && !game.shots().is_empty()
            && !game.charges().is_empty()
    );
    assert!(game.portals().links(&game.config().game.portals).count() == 2);
    let mut rewound = Run::resume(run.save()).unwrap();
    assert!(rewound.rewind() && rewound.game().waves().started == 1);
    play_out(&mut run);
    assert_eq!(run.game().score().outcome, Outcome::Victory);

    // A change to the rules may make it depart, but it still plays.
    let replay: Replay = record::read(&root("tests/formats/1/match.replay")).unwrap();
    assert_eq!((replay.seed, replay.edits().count()), (5, 1));
    let mut playback = Playback::new(replay).unwrap();
    while !playback.is_finished() {
        playback.step();
    }
    assert!(playback.run().game().waves().started > 0);

    let progress: Progress = record::read(&root("tests/formats/1/progress.json")).unwrap();
    assert_eq!(
        (
            progress.stars("outpost"),
            progress.best("endless", "hard").waves
        ),
        (3, 23)
    );
}
