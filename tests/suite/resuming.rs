//! A match that is saved and resumed is the match that was never stopped.

use std::fs;

use enfilade::{
    balance::{Driver, Scenario, bots::BotSpec},
    config::{Override, Sources},
    record::{self, Playback, Save},
    sim::seconds,
};
use tempfile::TempDir;

use crate::kit::{for_each_seed, report, run, write};

/// The driver as it comes back from a file.
fn resumed(driver: &mut Driver, bot: Option<&BotSpec>) -> Driver {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("match.save");
    record::write(&path, &driver.save()).unwrap();
    let (driver, bot_restarted) = Driver::resume(record::read(&path).unwrap(), bot).unwrap();
    assert!(!bot_restarted);
    driver
}

#[test]
fn any_bot_resumed_at_any_ticks_plays_the_same_match() {
    let bots = [
        "hero",
        "novice",
        "expert",
        "expert:only=sentry:no-hero",
        "idle",
    ];
    let mut bots = bots.iter().cycle();
    for_each_seed(5, |dice| {
        let level = dice.pick(&["outpost", "gallery", "endless"]);
        let mut scenario = Scenario::of_level(level, Sources::built_in()).unwrap();
        scenario.bot = Some(bots.next().unwrap().parse().unwrap());
        scenario.seed = dice.below(1000) as u64;
        let mut whole = scenario.start().unwrap();
        let mut broken = scenario.start().unwrap();
        for _ in 0..3 {
            let stop = broken.game().tick() + dice.below(1200) as u32;
            broken.finish(Some(seconds(stop)));
            broken = resumed(&mut broken, None);
        }
        assert_eq!(
            broken.finish(Some(75.0)).report(),
            whole.finish(Some(75.0)).report()
        );
        assert!(broken.run.replay() == whole.run.replay());
    });
}

#[test]
fn a_bot_that_joined_late_and_met_an_edit_resumes_too() {
    let play = |is_broken: bool| {
        let mut scenario = Scenario::of_level("outpost", Sources::built_in()).unwrap();
        scenario.bot = Some(BotSpec::Hero);
        let mut driver = scenario.start().unwrap();
        driver.finish(Some(5.1));
        driver = resumed(&mut driver, Some(&BotSpec::Novice));
        driver.finish(Some(12.0));
        let cheap = Override::parse("turrets.sentry.cost=5").unwrap();
        let config = Sources::built_in().with([cheap]).load().unwrap();
        driver.run.reconfigure(config.into()).unwrap();
        for stop in [12.0, 20.3].into_iter().filter(|_| is_broken) {
            driver.finish(Some(stop));
            driver = resumed(&mut driver, Some(&BotSpec::Novice));
        }
        driver.finish(Some(50.0));
        driver.run.replay()
    };
    let replay = play(true);
    assert!(replay == play(false));
    let mut playback = Playback::new(replay).unwrap();
    while !playback.is_finished() {
        playback.step();
    }
    assert_eq!(playback.departure(), None);
}

#[test]
fn a_resumed_scenario_gives_its_remaining_commands_and_stops_when_it_would_have() {
    let folder = TempDir::new().unwrap();
    let here = folder.path();
    let case = "level = 'outpost'\nbot = 'novice'\nseconds = 25\nset.difficulty = 'hard'\n\
        commands = [{ at = 1, do = 'sell', cell = [0, 0] }, { at = 9, do = 'sell', cell = [0, 0] }]";
    write(here, "case.toml", case);
    write(here, "zoom/game.toml", "camera.zoom = 2");
    let whole = report(here, "--scenario case.toml --trace whole.jsonl");
    assert_eq!([&whole["ticks"], &whole["refused"]], [1500, 2]);
    let read = |name: &str| fs::read_to_string(here.join(name)).unwrap();
    for (stop, flags) in [(0, ""), (1, "--bot novice"), (8, "--config zoom"), (25, "")] {
        let first = format!("--seconds {stop} --save half.save --trace first.jsonl");
        run(here, &format!("simulate --scenario case.toml {first}")).success();
        let rest = format!("--resume half.save --trace rest.jsonl {flags}");
        assert_eq!(report(here, &rest), whole, "stopped at {stop}");
        assert!(read("first.jsonl") + &read("rest.jsonl") == read("whole.jsonl"));
    }
}

#[test]
fn a_save_that_todays_rules_do_not_lead_to_goes_on_from_its_state() {
    let mut scenario = Scenario::of_level("outpost", Sources::built_in()).unwrap();
    scenario.bot = Some(BotSpec::Novice);
    let mut driver = scenario.start().unwrap();
    let hash = driver.finish(Some(5.0)).hash();
    let mut save: Save = driver.save();
    save.record.seed += 1;
    let (driver, bot_restarted) = Driver::resume(save, None).unwrap();
    assert!(bot_restarted);
    assert_eq!(driver.game().hash(), hash);
}
