//! Mutation fuzzing of everything that is read: a mutant either works or is refused in words. None
//! may panic or hang.

use std::fs;

use enfilade::{
    balance::Scenario,
    config::{Override, Problem, Problems, Source, Sources},
    record::{self, Playback, Run, Save},
    sim::{Command, Match},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value as Json, json};

use crate::{
    kit::{Dice, Play, Stage, for_each_seed, root, write},
    random_stage, skirmish,
};

const NUMBERS: [&str; 19] = [
    "0",
    "-0.0",
    "1",
    "-1",
    "0.5",
    "3",
    "255",
    "65536",
    "1e-40",
    "1e-4",
    "1e9",
    "1e12",
    "-1e12",
    "3e38",
    "1e39",
    "2147483647",
    "4294967295",
    "9223372036854775807",
    "nan",
];
const SCRAPS: [&str; 32] = [
    "\n",
    "\r\n",
    "\r",
    " ",
    "\t",
    "\"",
    "'",
    "\"\"\"",
    "\\",
    "\\n",
    "\\u0000",
    "[",
    "]",
    "{",
    "}",
    "=",
    ",",
    ".",
    "#",
    "%",
    "_",
    "C",
    "H",
    "1",
    "9",
    "é",
    "한",
    "\u{feff}",
    "\u{2028}",
    "true",
    "[]",
    "1979-05-27",
];

fn mutated(dice: &mut Dice, text: &str) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..=dice.below(3).saturating_sub(dice.below(2)) {
        let at = dice.below(letters.len() + 1);
        let end = (at + dice.below(12)).min(letters.len());
        let is_digit = |letter: &char| letter.is_ascii_digit() || *letter == '.';
        let number = (at..letters.len()).find(|&n| letters[n].is_ascii_digit());
        let (range, scrap): (_, String) = match (dice.below(12), number) {
            (0, _) => (at..end, String::new()),
            (1, _) => (at..at, letters[at..end].iter().collect()),
            (2, _) => (at..at, dice.pick(&SCRAPS).into()),
            (3..7, _) if at < letters.len() => (at..at + 1, dice.pick(&letters).into()),
            (3..8, _) | (_, None) => (at..end.min(at + 1), dice.pick(&SCRAPS).into()),
            (_, Some(n)) => (
                n..n + letters[n..]
                    .iter()
                    .take_while(|letter| is_digit(letter))
                    .count(),
                dice.pick(&NUMBERS).into(),
            ),
        };
        letters.splice(range, scrap.chars());
    }
    letters.into_iter().collect()
}

/// Counts the mutants that worked and those that were refused, and at the end wants some of each.
#[derive(Default)]
struct Tally([u64; 2]);

impl Tally {
    fn note<T>(&mut self, result: Result<T, Problems>) -> Option<T> {
        self.0[usize::from(result.is_err())] += 1;
        result
            .inspect_err(|problems| {
                assert!(problems.to_string().starts_with("error: "), "{problems:?}")
            })
            .ok()
    }

    #[track_caller]
    fn close(self) {
        println!("{} worked and {} were refused", self.0[0], self.0[1]);
        assert!(self.0.iter().sum::<u64>() < 100 || !self.0.contains(&0));
    }
}

fn exercise(dice: &mut Dice, game: &mut Match) {
    game.apply(Command::NextWave).ok();
    for _ in 0..20 {
        let command = random_stage::command(dice, game);
        game.apply(command).ok();
        game.play(0.05);
    }
    serde_json::to_string(&game.report()).unwrap();
}

#[test]
fn mutated_maps() {
    let mut tally = Tally::default();
    let map = "##%%###\n#H..=.#\n%1_..C#\n%2....#\n#######\n";
    for_each_seed(300, |dice| {
        let wall = "walls = [{ from = [6.5, 6.5], to = [9, 7], thickness = 0.3 }]";
        let rest = format!("waves = [{{ groups = [{{ enemy = 'walker', count = 2 }}] }}]\n{wall}");
        let stage = match dice.chance(0.8) {
            true => Stage::drawn(&mutated(dice, map), &rest),
            false => Stage::drawn(map, &mutated(dice, &rest)),
        };
        tally
            .note(stage.try_start())
            .iter_mut()
            .for_each(|game| exercise(dice, game));
    });
    tally.close();
}

/// The test config, with one each of the shipped turrets, enemies and themes under the ids that
/// random commands use.
fn rich_stage(dice: &mut Dice) -> Stage {
    let mut stage = skirmish::stage();
    let shipped = Sources::built_in().files;
    stage.sources.overrides.clear();
    let mut pick = |folder: &str| {
        dice.pick(
            &shipped
                .iter()
                .filter(|(path, _)| path.starts_with(folder))
                .collect::<Vec<_>>(),
        )
        .1
    };
    let turret = pick("turrets");
    let enemy = pick("enemies");
    let theme = pick("themes");
    let enemies = shipped
        .iter()
        .filter(|(path, _)| path.starts_with("enemies"));
    stage
        .sources
        .files
        .extend(enemies.map(|(path, file)| (path.clone(), file.clone())));
    let stage = stage
        .file("turrets/probe.toml", &turret.text)
        .file("enemies/raider.toml", &enemy.text);
    stage
        .file("themes/theme.toml", &theme.text)
        .turret("probe", [3, 3], 180.0)
}

const FILES: [&str; 5] = [
    "game.toml",
    "turrets/probe.toml",
    "enemies/raider.toml",
    "levels/drawn.toml",
    "themes/theme.toml",
];

#[test]
fn mutated_config_files() {
    let mut tally = Tally::default();
    for_each_seed(200, |dice| {
        let stage = rich_stage(dice);
        let file = dice.pick(&FILES);
        let text = mutated(dice, &stage.sources.files[file].text);
        tally
            .note(stage.file(file, &text).try_start())
            .iter_mut()
            .for_each(|game| exercise(dice, game));
    });
    tally.close();
}

/// Every place in a tree of values, as a JSON pointer.
fn pointers(value: &Json, here: String, all: &mut Vec<String>) {
    match value {
        Json::Object(inner) => inner.iter().for_each(|(name, value)| {
            pointers(value, format!("{here}/{}", name.replace('/', "~1")), all)
        }),
        // The first few of a list are as good as the rest.
        Json::Array(inner) => (0..)
            .zip(inner.iter().take(3))
            .for_each(|(n, value)| pointers(value, format!("{here}/{n}"), all)),
        _ => {}
    }
    all.push(here);
}

#[test]
fn mutated_overrides() {
    let mut tally = Tally::default();
    for_each_seed(200, |dice| {
        let mut stage = rich_stage(dice);
        let file = dice.pick(&FILES);
        let mut keys = Vec::new();
        let frozen = stage
            .start()
            .config()
            .freeze(&stage.config().levels["drawn"]);
        pointers(
            &toml::from_str(&frozen[file]).unwrap(),
            file.replace("game.toml", "").replace(".toml", ""),
            &mut keys,
        );
        let set = format!(
            "{}={}",
            dice.pick(&keys).replace('/', "."),
            dice.pick(&NUMBERS)
        );
        let set = if dice.chance(0.3) {
            mutated(dice, &set)
        } else {
            set
        };
        stage.sources.overrides.extend(Override::parse(&set));
        tally
            .note(stage.try_start())
            .iter_mut()
            .for_each(|game| exercise(dice, game));
    });
    tally.close();
}

#[test]
fn mutated_scenarios() {
    let mut tally = Tally::default();
    let folder = tempfile::tempdir().unwrap();
    let samples = ["core", "arsenal"]
        .map(|name| Source::list(&root("tests/acceptance").join(name)).unwrap())
        .concat();
    let sources = Stage::on("lane").sources;
    for_each_seed(300, |dice| {
        // Without its comment, and without its `config`, which must not be mutated into a folder
        // that is not the test's.
        let text = fs::read_to_string(dice.pick(&samples)).unwrap();
        let path = write(
            folder.path(),
            "case.toml",
            mutated(dice, text.split_once("\"../config\"").unwrap().1),
        );
        if let Some(mut driver) =
            tally.note(Scenario::load(&path, &sources).and_then(|scenario| scenario.start()))
        {
            serde_json::to_string(&driver.finish(Some(1.5)).report()).unwrap();
        }
    });
    tally.close();
}

/// A save with everything in it: a rewind, a live edit, both portals, and shots and a charge in the
/// air.
fn busy_save() -> Save {
    let mut run = skirmish::start(5);
    skirmish::play_to(&mut run, 60);
    run.rewind();
    run.reconfigure(
        skirmish::stage()
            .set(
                "turrets.probe.projectile",
                "burn = { damage = 1, seconds = 9 }",
            )
            .config(),
    )
    .unwrap();
    let is_busy = |game: &Match| {
        ![
            game.enemies().len(),
            game.shots().len(),
            game.charges().len(),
            game.links().count(),
        ]
        .contains(&0)
    };
    skirmish::play_until(&mut run, |run| is_busy(run.game()));
    assert!(is_busy(run.game()));
    run.save()
}

/// Changes a value or two in the JSON that a file holds, under a pointer, so that most mutants get
/// past the reader.
fn mutant<T: Serialize + DeserializeOwned>(
    dice: &mut Dice,
    original: &T,
    under: &str,
) -> Result<T, Problems> {
    let mut tree = serde_json::to_value(original).unwrap();
    for _ in 0..=dice.below(2) {
        let mut places = Vec::new();
        pointers(tree.pointer(under).unwrap(), under.into(), &mut places);
        let value = tree.pointer_mut(&dice.pick(&places)).unwrap();
        match value {
            Json::Array(list) if !list.is_empty() => {
                match (dice.chance(0.5), dice.below(list.len())) {
                    (true, n) => drop(list.remove(n)),
                    (false, n) => list.push(list[n].clone()),
                }
            }
            Json::String(text) => *text = mutated(dice, text),
            Json::Bool(truth) => *truth = !*truth,
            Json::Object(_) | Json::Array(_) => {}
            Json::Number(_) | Json::Null => {
                *value = dice.pick(&NUMBERS).parse().unwrap_or(json!(u64::MAX))
            }
        }
    }
    serde_json::from_value(tree).map_err(|error| Problem::new(error.to_string()).into())
}

#[test]
fn mutated_saves() {
    let mut tally = Tally::default();
    let save = busy_save();
    for_each_seed(400, |dice| {
        let under = dice.pick(&["/state", "/state", "/state", ""]);
        if let Some(mut run) = tally.note(mutant(dice, &save, under).and_then(Run::resume)) {
            for _ in 0..2 {
                exercise(dice, run.game_mut());
                run.step();
                run.reconfigure(run.game().config().clone()).ok();
                run.rewind();
            }
            run.save();
        }
    });
    tally.close();
}

#[test]
fn a_save_whose_counts_could_overflow_is_refused() {
    let save = serde_json::to_value(busy_save()).unwrap();
    for (place, count) in [
        ("tick", u32::MAX.into()),
        ("enemies/next_id", u32::MAX.into()),
        ("stats/refused", u64::MAX),
    ] {
        let mut save = save.clone();
        *save.pointer_mut(&format!("/state/{place}")).unwrap() = count.into();
        assert!(
            Run::resume(serde_json::from_value(save).unwrap())
                .err()
                .unwrap()
                .to_string()
                .contains("past the limit")
        );
    }
}

#[test]
fn mutated_replays() {
    let mut tally = Tally::default();
    let replay = busy_save().record;
    for_each_seed(100, |dice| {
        let under = dice.pick(&["/entries", ""]);
        if let Some(mut playback) = tally.note(mutant(dice, &replay, under).and_then(Playback::new))
        {
            while !playback.is_finished() {
                playback.step();
            }
        }
    });
    tally.close();
}

#[test]
fn a_save_with_damaged_bytes_is_refused_or_is_the_same_save() {
    let folder = tempfile::tempdir().unwrap();
    let save = busy_save();
    let path = folder.path().join("save");
    let hash = Run::resume(save.clone()).unwrap().game().hash();
    record::write(&path, &save).unwrap();
    let good = fs::read(&path).unwrap();
    for_each_seed(100, |dice| {
        let mut bytes = good.clone();
        let at = dice.below(good.len());
        if dice.chance(0.3) {
            bytes.truncate(at)
        } else {
            bytes[at] ^= 1 << dice.below(8)
        }
        fs::write(&path, bytes).unwrap();
        match record::read(&path).and_then(Run::resume) {
            Ok(run) => assert_eq!(run.game().hash(), hash),
            Err(problems) => assert!(problems.to_string().contains("damaged"), "{problems}"),
        }
    });
}
