//! An edit takes effect, or is refused with its cause. Letter case and composition do not matter.

use std::{collections::BTreeMap, fs};

use enfilade::{
    config::{Override, Sources, fold, same_id},
    record::Progress,
};
use serde_json::json;
use tempfile::TempDir;

use crate::kit::{for_each_seed, report, root, run, said, write};

fn built_in(file: &str) -> String {
    fs::read_to_string(root("config").join(file)).unwrap()
}

fn level(enemy: &str) -> String {
    format!(
        "name = 'Own'\ncredits = 900\nlives = 5\nmap = '''\n1______C\n........'''\n\
         waves = [{{ groups = [{{ enemy = '{enemy}', count = 3 }}] }}]"
    )
}

#[test]
fn a_file_that_would_not_be_read_is_refused_with_its_cause() {
    let sentry = built_in("turrets/sentry.toml");
    let game = "hero.speed = 3".to_owned();
    for (path, text, cause) in [
        ("turrets/sentry.toml.txt", &sentry, "named `sentry.toml`"),
        ("turrets/sentry.toml.toml", &sentry, "named `sentry.toml`"),
        ("turrets/own.txt", &sentry, "named `own.toml`"),
        ("turrets/own.tml", &sentry, "named `own.toml`"),
        ("turrets/own", &sentry, "named `own.toml`"),
        ("turrets/sentry.json", &game, "named `sentry.toml`"),
        ("game.toml.txt", &game, "named `game.toml`"),
        ("sentry.toml", &sentry, "move it to `turrets/sentry.toml`"),
        ("own.toml", &level("grunt"), "move it to `levels/own.toml`"),
        ("rules.toml", &game, "move it to `game.toml`"),
        ("guns/own.toml", &sentry, "move it to `turrets/own.toml`"),
        ("turrets/guns/sentry.toml", &sentry, "in a subfolder"),
        (
            "inner/turrets/sentry.toml",
            &sentry,
            "the folder mine/inner?",
        ),
        ("a/b/game.toml", &game, "the folder mine/a/b?"),
    ] {
        let folder = TempDir::new().unwrap();
        write(&folder.path().join("mine"), path, text);
        for command in ["check", "simulate outpost"] {
            let output = said(run(folder.path(), &format!("{command} --config mine")).code(2));
            assert!(output.contains(cause), "{path}: {output}");
        }
    }
}

#[test]
fn scenarios_notes_and_other_programs_files_may_share_the_folder() {
    let folder = TempDir::new().unwrap();
    for (path, text) in [
        ("game.toml", "hero.speed = 3"),
        ("sentry.toml", "level = 'outpost'\nhero = [3, 3]"),
        ("taplo.toml", "include = ['*.toml']"),
        ("turrets/sentry.txt", "Too cheap, I think."),
        ("turrets/.old/sentry.toml", "name = 'Old'"),
        ("cases/config/levels/own.toml", &level("grunt")),
    ] {
        write(folder.path(), path, text);
    }
    run(folder.path(), "check --strict --config .").success();
}

#[test]
fn a_copy_and_a_file_that_is_passed_over_fail_a_strict_check() {
    for (path, cause) in [
        (
            "turrets/Copy of sentry.toml",
            "`Copy of sentry` has the same name as `sentry`",
        ),
        ("turrets/#2 sentry.toml", "is passed over"),
        ("old/turrets/sentry.toml", "a config inside a config"),
    ] {
        let folder = TempDir::new().unwrap();
        write(folder.path(), "game.toml", "");
        write(folder.path(), path, built_in("turrets/sentry.toml"));
        let output = said(run(folder.path(), "check --strict --config .").code(1));
        assert!(output.contains(cause), "{output}");
    }
}

#[test]
fn every_spelling_gives_the_same_match() {
    let play = |spell: fn(&str) -> String| {
        let folder = TempDir::new().unwrap();
        let enemy = "name = 'E'\nhealth = 4\nspeed = 2\nradius = 0.4";
        let parent = format!(
            "{enemy}\nsplit = {{ enemy = '{}', count = 2 }}",
            spell("bébé")
        );
        let sentry = built_in("turrets/sentry.toml").replace("linear", &spell("linear"));
        let own = level(&spell("père")) + &format!("\ntheme = '{}'", spell("frost"));
        write(folder.path(), "mine/enemies/bébé.toml", enemy);
        write(folder.path(), "mine/enemies/père.toml", parent);
        write(folder.path(), "mine/levels/own.toml", own);
        write(
            folder.path(),
            &format!("mine/{}", spell("turrets/sentry.toml")),
            sentry,
        );
        write(
            folder.path(),
            "mine/game.toml",
            format!("difficulties.{}.credits = 2", spell("hard")),
        );
        let mut case = "config = 'mine'\nlevel = '<own>'\nbot = '<expert:only=sentry:no-hero>'\nseconds = 20\n\
            turrets = [{ kind = '<sentry>', cell = [3, 1], targeting = '<first>' }]\n\
            commands = [{ at = 0, do = '<build>', kind = '<sentry>', cell = [5, 1] }]\n\
            set = { '<difficulty>' = '<hard>', '<enemies.bébé.bounty>' = 7 }\n\
            expect = { outcome = '<victory>', level = '<own>', '<enemies.bébé.killed>' = 6, refused = 0 }"
            .to_owned();
        while let Some((start, end)) = case.find('<').zip(case.find('>')) {
            let word = spell(&case[start + 1..end]);
            case.replace_range(start..=end, &word);
        }
        write(folder.path(), "case.toml", case);
        run(folder.path(), "test case.toml").success();
        let set = spell("difficulties.hard.health");
        let level = spell("own");
        report(
            folder.path(),
            &format!("{level} --scenario case.toml --set {set}=2"),
        )
    };
    let plain = play(str::to_owned);
    assert_eq!(plain["enemies"]["bébé"]["damage_taken"], 6.0 * 4.0 * 2.0);
    assert_eq!(play(str::to_uppercase), plain);
    assert_eq!(
        play(|word| word.replace('é', "e\u{301}").replace('è', "E\u{300}")),
        plain
    );
}

#[test]
fn a_batch_takes_any_spelling_of_a_level_a_bot_and_a_key() {
    let folder = TempDir::new().unwrap();
    let output = |arguments: &str| {
        let run = run(folder.path(), &format!("{arguments} --seeds 2 --seconds 5"));
        assert_ne!(run.get_output().status.code(), Some(2), "{}", said(run));
        run.get_output().stdout.clone()
    };
    for arguments in [
        "balance --json --level Outpost --bot Novice",
        "tune --level Outpost --bot Idle --vary Levels.Outpost.Lives=5..30 --target lives=10",
    ] {
        assert_eq!(output(arguments), output(&arguments.to_lowercase()));
    }
}

#[test]
fn folding_agrees_with_matching() {
    let spellings = [
        &["a", "A"][..],
        &["é", "É", "e\u{301}", "E\u{301}"],
        &["ß", "SS", "ss"],
        &["σ", "ς", "Σ"],
        &["한", "\u{1112}\u{1161}\u{11ab}"],
        &["k", "K", "\u{212a}"],
    ];
    for_each_seed(200, |dice| {
        let letters: Vec<_> = (0..4).map(|_| dice.pick(&spellings)).collect();
        let [a, b] = [(); 2].map(|()| {
            letters
                .iter()
                .map(|ways| dice.pick(ways))
                .collect::<String>()
        });
        assert!(same_id(&a, &b) && fold(&a) == fold(&b));
        assert!(!same_id(&a, &format!("{b}e")));
    });
}

#[test]
fn two_keys_or_files_that_differ_only_by_spelling_are_an_error() {
    let folder = TempDir::new().unwrap();
    write(
        folder.path(),
        "keys/game.toml",
        "[difficulties]\nown = {}\nOwn = {}",
    );
    let output = said(run(folder.path(), "check --config keys").code(2));
    assert!(
        output.contains("game.toml:3") && output.contains("the same key"),
        "{output}"
    );

    write(folder.path(), "files/levels/own.toml", level("grunt"));
    write(folder.path(), "files/levels/Own.toml", level("grunt"));
    // Some file systems cannot hold both.
    if fs::read_dir(folder.path().join("files/levels"))
        .unwrap()
        .count()
        == 2
    {
        let output = said(run(folder.path(), "check --config files").code(2));
        assert!(output.contains("have the same id"), "{output}");
    }
}

#[test]
fn a_stored_config_keeps_ids_that_differ_only_by_case_apart() {
    let config = Sources::built_in().load().unwrap();
    let mut files: BTreeMap<_, _> = config.freeze(&config.levels["outpost"]);
    let twin = "name = 'Twin'\nhealth = 77\nspeed = 1\nradius = 0.5";
    files.insert("enemies/Grunt.toml".into(), twin.into());
    let game = files["game.toml"].replace("difficulty = \"normal\"", "difficulty = 'Hard'");
    files.insert("game.toml".into(), game + "[difficulties.Hard]\nhealth = 5");
    let stored = Sources::stored(&files).load().unwrap();
    let name = |id| &stored.enemy(stored.enemy_kind(id).unwrap()).name;
    assert_eq!([name("Grunt"), name("grunt")], ["Twin", "Grunt"]);
    assert_eq!(stored.game.difficulty().health, 5.0);
    assert_eq!(
        stored.game.difficulties["hard"],
        config.game.difficulties["hard"]
    );
}

#[test]
fn progress_outlasts_a_change_of_spelling() {
    let stored =
        json!({ "levels": { "Cafe\u{301}": { "Hard": { "stars": 2, "waves": 9, "seed": 1 } } } });
    let progress: Progress = serde_json::from_value(stored).unwrap();
    assert_eq!(progress.stars("café"), 2);
    assert_eq!(progress.best("CAFÉ", "hard").waves, 9);
}

#[test]
fn a_number_in_set_needs_no_digit_before_or_after_its_point() {
    for (typed, meant) in [
        (".5", "0.5"),
        ("-.5", "-0.5"),
        ("5.", "5.0"),
        ("[.5, 1.,-.25]", "[0.5, 1.0, -0.25]"),
        ("{ a = 'x .5 y', b = .5 }", "{ a = 'x .5 y', b = 0.5 }"),
        ("Mark 2.", "'Mark 2.'"),
    ] {
        let set = Override::parse(&format!("x={typed}")).unwrap();
        assert_eq!(set.value, meant.parse().unwrap(), "{typed}");
    }
}

#[test]
fn config_flags_are_refused_where_they_would_do_nothing() {
    let folder = TempDir::new().unwrap();
    for arguments in [
        "init new --set hero.speed=3",
        "--config . init new",
        "completions bash --config .",
        "balance --merge --set hero.speed=3",
        "compare --merge --config .",
    ] {
        let output = said(run(folder.path(), arguments).code(2));
        assert!(output.contains("have no effect here"), "{output}");
    }
    assert!(!folder.path().join("new").exists());
}

#[test]
fn a_config_folder_changes_only_what_was_changed_in_it() {
    let folder = TempDir::new().unwrap();
    let here = folder.path();
    write(here, "own/levels/outpost.toml", level("grunt"));
    write(
        here,
        "own/game.toml",
        "difficulty = 'hard'\nhero.health = 61\ndifficulties.hard.credits = 2",
    );
    write(
        here,
        "case.toml",
        "config = 'own'\nlevel = 'outpost'\nseconds = 1",
    );
    let whole = report(here, "--scenario case.toml");
    run(
        here,
        "simulate --scenario case.toml --seconds 0.5 --save half.save",
    )
    .success();
    run(here, "init mine").success();
    let game = fs::read_to_string(here.join("mine/game.toml")).unwrap();
    for start in ["--scenario case.toml", "--resume half.save --seconds 1"] {
        let under = |text: &str| {
            write(here, "mine/game.toml", text);
            report(here, &format!("{start} --config mine"))
        };
        assert_eq!(under(&game), whole);
        assert_eq!(under(&game.replace('\n', "\r\n")), whole);
        assert_eq!(under("camera.zoom = 1.5"), whole);
        assert_eq!(
            under(&game.replace("wave_delay =", "wave_delay = 77 #")),
            whole
        );
    }
    // A short file means what it states, even where that is the built-in value.
    write(here, "mine/game.toml", "difficulty = 'normal'");
    let normal = report(here, "--scenario case.toml --config mine");
    assert_eq!([&whole["credits"], &normal["credits"]], [1800, 900]);
}
