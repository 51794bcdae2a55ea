//! Editing a config: `init`, the warnings of `check`, JUnit output, hot reload, and saving from the
//! tuning panel.

use std::{fs, path::Path};

use assert_cmd::{assert::Assert, cargo::cargo_bin_cmd};
use enfilade::config::{Config, Draft, Override, Source, Sources, Watch};
use tempfile::TempDir;

use crate::kit::{Stage, said, write};

const GUN: &str = "# A gun.
name = \"Gun\"
cost   =   50   # cheap
scan_range = 9
fire_range = 8
turn_speed = 90
fire_interval = 0.5

[projectile] # what it fires
kind = \"linear\"
speed = 60
damage = 2 # each

[recoil]
kick = [ 0, 4,0 ]

[[upgrades]]
name = \"Big gun\"
cost = 60
fire_interval = 0.4
";

fn enfilade(folder: &Path, arguments: &[&str]) -> Assert {
    cargo_bin_cmd!()
        .current_dir(folder)
        .args(arguments)
        .assert()
}

fn set(text: &str) -> Override {
    Override::parse(&format!("turrets.gun.{text}")).unwrap()
}

/// A folder with one turret, as the game holds it.
struct Desk {
    folder: TempDir,
    draft: Draft,
    watch: Watch,
}

impl Desk {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        write(folder.path(), "turrets/gun.toml", GUN);
        let mut sources = Sources::built_in();
        sources.add_folder(folder.path()).unwrap();
        let mut desk = Self {
            draft: Draft::new(sources, Some(folder.path().into())),
            watch: Watch::new(folder.path().into()),
            folder,
        };
        assert!(desk.look().is_none() && desk.look().is_none());
        desk
    }

    fn write(&self, name: &str, text: &str) {
        write(&self.folder.path().join("turrets"), name, text);
    }

    fn read(&self) -> String {
        fs::read_to_string(self.folder.path().join("turrets/gun.toml")).unwrap()
    }

    fn look(&mut self) -> Option<Result<Config, String>> {
        self.watch
            .look()?
            .and_then(|listing| self.draft.reload(listing))
            .map_err(|problems| problems.to_string())
            .transpose()
    }

    /// The change that two looks find.
    fn reload(&mut self) -> Result<Config, String> {
        assert!(self.look().is_none());
        self.look().unwrap()
    }

    fn cost_and_damage(&self) -> (u32, f32) {
        let config = self.draft.sources().load().unwrap();
        let gun = config.turret(config.turret_kind("gun").unwrap()).base();
        (gun.cost, gun.projectile.as_ref().unwrap().hit.damage)
    }
}

#[test]
fn init_writes_the_built_in_config_and_overwrites_nothing() {
    let folder = TempDir::new().unwrap();
    enfilade(folder.path(), &["init", "my config"]).success();
    let root = folder.path().join("my config");
    let mut sources = Sources::default();
    sources.add_folder(&root).unwrap();
    assert_eq!(
        sources.load().unwrap().values(),
        Sources::built_in().load().unwrap().values()
    );
    for source in sources.files.values() {
        let schema = source
            .text
            .lines()
            .next()
            .unwrap()
            .strip_prefix("#:schema ")
            .unwrap();
        assert!(
            Path::new(&source.name).with_file_name(schema).is_file(),
            "{}",
            source.name
        );
    }
    write(&root, "game.toml", "# mine");
    fs::remove_dir_all(root.join("schemas")).unwrap();
    assert!(
        said(enfilade(folder.path(), &["init", "my config"]).success()).contains("Wrote 7 files")
    );
    assert_eq!(
        fs::read_to_string(root.join("game.toml")).unwrap(),
        "# mine"
    );
}

#[test]
fn check_lists_the_problems_of_every_file_at_once() {
    let folder = TempDir::new().unwrap();
    write(
        folder.path(),
        "turrets/gun.toml",
        GUN.replace("turn_speed", "turn_sped")
            .replace("speed = 60", "speed = -1"),
    );
    write(folder.path(), "enemies/latin.toml", b"name = '\xe9'");
    write(
        folder.path(),
        "levels/own.toml",
        "name = 'Own'\ncredits = 1,5",
    );
    let said = said(enfilade(folder.path(), &["check", "--config", "."]).code(2));
    for words in [
        "gun.toml:6",
        "turn_sped = 90",
        "did you mean `turn_speed`?",
        "gun.toml:11",
        "not UTF-8",
        "decimal comma",
    ] {
        assert!(said.contains(words), "{words} is not in {said}");
    }
}

#[test]
fn warnings_quote_their_line_and_fail_only_a_strict_check() {
    let folder = TempDir::new().unwrap();
    enfilade(folder.path(), &["check", "--strict"]).success();
    write(folder.path(), "sounds/own.ogg", "");
    let assets =
        "icon = 'icons/ui/life.png'\nsound = 'sounds/own.ogg'\nmodel = 'models/gone.glb'\n";
    write(folder.path(), "turrets/gun.toml", assets.to_owned() + GUN);
    let said = said(enfilade(folder.path(), &["check", "--config", "."]).success());
    assert!(
        said.contains("3 | model = 'models/gone.glb'") && said.contains(" 1 warning."),
        "{said}"
    );
    enfilade(folder.path(), &["check", "--config", ".", "--strict"]).code(1);
}

#[test]
fn each_kind_of_legal_nonsense_is_warned_of_at_its_key() {
    let warned = |table: &str, keys: &str| {
        let stage = Stage::on("lane")
            .file("turrets/gun.toml", GUN)
            .set(table, keys);
        stage
            .config()
            .warnings(|_| true)
            .iter()
            .map(|finding| finding.key.to_string())
            .collect::<Vec<_>>()
    };
    let usual = warned("hero", "");
    let wave = |group: &str| format!("waves = [{{ groups = [{group}] }}]");
    let empty = wave("{ enemy = 'walker', count = 0 }");
    let rooted = wave("{ enemy = 'dummy', count = 1 }");
    for (table, keys, expected) in [
        (
            "turrets.gun",
            "projectile.lifetime = 0.1",
            &["turrets.gun.projectile.lifetime"][..],
        ),
        ("turrets.gun", "scan_range = 7", &["turrets.gun.scan_range"]),
        ("turrets.gun", "turn_speed = 0", &["turrets.gun.turn_speed"]),
        (
            "turrets.gun",
            "projectile.damage = 0",
            &["turrets.gun.projectile.damage"],
        ),
        (
            "turrets.gun",
            "projectile.damage = 0, projectile.knockback = 1",
            &[],
        ),
        (
            "turrets.gun",
            "targets = 'air', projectile.air_damage = 0",
            &["turrets.gun.targets"],
        ),
        (
            "turrets.gun",
            "recoil.return_speed = 0",
            &["turrets.gun.recoil.return_speed"],
        ),
        (
            "turrets.gun",
            "fire_interval = 0.4",
            &["turrets.gun.upgrades.0.cost"],
        ),
        (
            "turrets.lobber",
            "projectile.pierce = 1",
            &["turrets.lobber.projectile.pierce"],
        ),
        (
            "turrets.lobber",
            "projectile.chain = 1",
            &["turrets.lobber.projectile.chain"],
        ),
        (
            "turrets.returner",
            "projectile.bounces = 1",
            &["turrets.returner.projectile.bounces"],
        ),
        ("hero", "fire_range = 100", &["hero.projectile.lifetime"]),
        ("stars", "two = 1, three = 0.5", &["stars.two"]),
        (
            "enemies.walker",
            "altitude = 90",
            &[
                "enemies.walker.altitude",
                "levels.lane.waves.0.groups.0.enemy",
            ],
        ),
        ("enemies.walker", "altitude = 3", &[]),
        ("levels.lane", "credits = 1", &["levels.lane.credits"]),
        ("levels.lane", "map = '1.2C'", &["levels.lane.map"]),
        ("levels.lane", "map = '1__C'", &["levels.lane.map"]),
        (
            "levels.lane",
            &empty,
            &["levels.lane.waves.0.groups.0.count"],
        ),
        (
            "levels.lane",
            &rooted,
            &["levels.lane.waves.0.groups.0.enemy"],
        ),
    ] {
        let new: Vec<_> = warned(table, keys)
            .into_iter()
            .filter(|key| !usual.contains(key))
            .collect();
        assert_eq!(new, expected, "{table}: {keys}");
    }
}

#[test]
fn junit_shows_expected_actual_and_a_command_with_every_name_as_text() {
    let folder = TempDir::new().unwrap();
    write(folder.path(), "own/turrets/<b>=1+1.toml", GUN);
    write(
        folder.path(),
        "own/levels/own.toml",
        "name = 'Own'\ncredits = 9\nlives = 5\nmap = '1__C\\n....'".replace('\'', "\""),
    );
    let case =
        "level = 'own'\nseconds = 1\nturrets = [{ kind = '<b>=1+1', cell = [1, 1] }]\n[expect]\n";
    write(folder.path(), "cases/good.toml", format!("{case}lives = 5"));
    write(
        folder.path(),
        "cases/a & b.toml",
        format!("{case}'turrets.<b>=1+1.shots' = 3"),
    );
    let test = || {
        enfilade(
            folder.path(),
            &[
                "test",
                "cases",
                "--junit",
                "out.xml",
                "--config",
                "own",
                "--set",
                "hero.speed=2",
            ],
        )
    };
    test().code(1);
    write(folder.path(), "cases/broken.toml", "level = 'owm'");
    test().code(2);
    let xml = fs::read_to_string(folder.path().join("out.xml")).unwrap();
    let command = "enfilade play --scenario &apos;cases/a &amp; b.toml&apos; --config own --set &apos;hero.speed=2&apos;";
    let miss = "turrets.&lt;b&gt;=1+1.shots: expected 3, actual 0";
    for words in [
        r#"tests="3""#,
        r#"failures="1""#,
        r#"errors="1""#,
        miss,
        command,
        "did you mean `own`?",
    ] {
        assert!(xml.contains(words), "{words} is not in {xml}");
    }
    assert!(!xml.contains("<b>"));
}

#[test]
fn a_save_by_renaming_is_one_change_and_an_editors_litter_is_none() {
    let mut desk = Desk::new();
    let turrets = desk.folder.path().join("turrets");
    for litter in [
        ".gun.toml.swp",
        ".#gun.toml",
        "#gun.toml#",
        "gun.toml.bak",
        "4913",
    ] {
        desk.write(litter, "not a config");
    }
    assert!(desk.look().is_none() && desk.look().is_none());
    fs::rename(turrets.join("gun.toml"), turrets.join("gun.toml~")).unwrap();
    assert!(
        desk.look().is_none(),
        "the moment with no file is not a deletion"
    );
    desk.write("gun.toml.new", &GUN.replace("50", "51"));
    fs::rename(turrets.join("gun.toml.new"), turrets.join("gun.toml")).unwrap();
    desk.reload().unwrap();
    assert_eq!(desk.cost_and_damage(), (51, 2.0));
    assert!(desk.look().is_none());
    fs::remove_file(turrets.join("gun.toml")).unwrap();
    assert_eq!(desk.reload().unwrap().turret_kind("gun"), None);
}

#[test]
fn a_broken_file_or_edit_leaves_the_last_good_values() {
    let mut desk = Desk::new();
    desk.write(
        "gun.toml",
        &GUN.replace("50", "51").replace("damage", "damge"),
    );
    assert!(
        desk.reload()
            .unwrap_err()
            .contains("did you mean `damage`?")
    );
    assert!(desk.draft.edit(set("projectile.damage=-1")).is_err());
    assert_eq!(desk.cost_and_damage(), (50, 2.0));
}

#[test]
fn saving_changes_the_numbers_and_nothing_else() {
    let edits = [
        "cost=75",
        "projectile.damage=2.5",
        "recoil.kick=[0, 6.5, 0]",
        "projectile.splash=1.5",
        "upgrades.0.projectile.damage=7",
    ];
    let expected = GUN
        .replace("50 ", "75 ")
        .replace("2 # each\n", "2.5 # each\nsplash = 1.5\n")
        .replace(" 4,0", " 6.5,0");
    let expected = expected + "projectile.damage = 7\n";
    for saved_as in [str::to_owned, |text: &str| {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
    }] {
        let mut desk = Desk::new();
        desk.write("gun.toml", &saved_as(GUN));
        assert!(desk.look().is_none() && desk.look().is_none_or(|config| config.is_ok()));
        edits
            .iter()
            .for_each(|edit| drop(desk.draft.edit(set(edit)).unwrap()));
        desk.draft.save().unwrap();
        assert_eq!(desk.read(), saved_as(&expected));
        assert!(desk.draft.edits().is_empty() && desk.look().is_none() && desk.look().is_none());
    }
}

#[test]
fn saving_never_overwrites_an_edit_made_outside() {
    let mut desk = Desk::new();
    desk.draft.edit(set("cost=75")).unwrap();
    desk.draft.edit(set("projectile.damage=3")).unwrap();
    let outside = GUN.replace("50", "60").replace("A gun.", "My gun.");
    desk.write("gun.toml", &outside);
    assert!(
        desk.draft
            .save()
            .unwrap_err()
            .message
            .contains("changed outside")
    );
    assert_eq!(desk.read(), outside);
    // Once it is loaded, the file's cost stands and the edit of another key is kept.
    desk.reload().unwrap();
    assert_eq!(desk.cost_and_damage(), (60, 3.0));
    desk.draft.save().unwrap();
    assert_eq!(desk.read(), outside.replace("damage = 2", "damage = 3"));
}

#[test]
fn saving_a_built_in_file_makes_a_copy_unless_one_has_appeared() {
    let mut desk = Desk::new();
    desk.draft
        .edit(Override::parse("hero.speed=1.25").unwrap())
        .unwrap();
    let copy = write(desk.folder.path(), "game.toml", "# mine");
    assert!(desk.draft.save().is_err());
    fs::remove_file(&copy).unwrap();
    assert_eq!(desk.draft.save().unwrap(), std::slice::from_ref(&copy));
    assert!(fs::read_to_string(copy).unwrap().contains("speed = 1.25"));
}

#[test]
fn a_reload_keeps_a_scenarios_own_files() {
    let mut sources = Sources::built_in();
    let stock = sources.files["game.toml"].text.clone();
    sources.files.insert(
        "game.toml".into(),
        Source {
            name: "scenario/game.toml".into(),
            text: "hero.speed = 1.25".into(),
        },
    );
    let mut draft = Draft::new(sources, Some("live".into()));
    let listing = |text: String| {
        let name = "live/game.toml".into();
        let mut listing = Sources::default();
        listing
            .files
            .insert("game.toml".into(), Source { name, text });
        listing
    };
    assert!(draft.reload(listing(stock)).unwrap().is_none());
    assert_eq!(
        draft
            .reload(listing("hero.speed = 2.5".into()))
            .unwrap()
            .unwrap()
            .game
            .hero
            .speed,
        2.5
    );
}
