//! Looks: named in the config, filled in from defaults, and no part of a match.

use enfilade::{
    config::{Config, Folder, Look, Override, Source, Sources},
    sim::{Command, Match},
};

fn with_files(files: &[(&str, &str)]) -> Sources {
    let mut sources = Sources::built_in();
    for &(path, text) in files {
        let source = Source {
            name: path.into(),
            text: text.into(),
        };
        sources.files.insert(path.into(), source);
    }
    sources
}

fn look<'a>(config: &'a Config, turret: &str, tier: usize) -> &'a Look {
    let kind = config.turret_kind(turret).unwrap();
    config.turret_look(kind, tier).unwrap()
}

const GUN: &str = "name = 'Gun'\ncost = 1\nscan_range = 9\nfire_range = 9\nturn_speed = 90\n\
                   fire_interval = 1\nlook = 'mine'\n\
                   projectile = { kind = 'linear', speed = 50, damage = 1 }\n";

#[test]
fn a_look_follows_its_name_and_not_the_guns_numbers() {
    let shipped = Sources::built_in().load().unwrap();
    let keys = "{ fire_interval = 2, projectile = { count = 5, spread = 9, splash = 2, \
                pierce = 3, slow = { amount = 0.5, seconds = 1 } } }";
    let edit = Override::new("turrets.sentry", keys.parse().unwrap());
    let edited = Sources::built_in().with(vec![edit]).load().unwrap();
    assert_eq!(look(&edited, "sentry", 0), look(&shipped, "sentry", 0));

    let edit = Override::new("turrets.sentry.look", "Rail".into());
    let renamed = Sources::built_in().with(vec![edit]).load().unwrap();
    let rail = &look(&shipped, "rail", 0).muzzle;
    assert_eq!(&look(&renamed, "sentry", 0).muzzle, rail);
    assert_ne!(&look(&shipped, "sentry", 0).muzzle, rail);
}

#[test]
fn a_part_that_is_left_out_comes_from_like_and_then_from_the_default() {
    let mine = "like = 'rail'\ntracer = { width = 1, seconds = 1 }\n[impact]\nimportance = 7";
    let sources = with_files(&[("looks/mine.toml", mine), ("turrets/gun.toml", GUN)]);
    let config = sources.load().unwrap();
    let gun = look(&config, "gun", 0);
    assert_eq!(gun.tracer.unwrap().width, 1.0);
    assert_eq!(gun.muzzle, look(&config, "rail", 0).muzzle);
    assert_eq!(gun.blast, config.plain_look().blast);
    assert_eq!(gun.hit.importance, 7.0);
}

#[test]
fn an_upgrade_to_another_kind_of_weapon_has_that_kinds_default_look() {
    let upgrade = |keys: &str| format!("[[upgrades]]\nname = 'Up'\ncost = 1\ntier = 2\n{keys}\n");
    let upgrades = [
        "projectile.damage = 2",
        "projectile.kind = 'parabolic'",
        "beam.damage = 1",
    ];
    let gun = format!("{GUN}{}", upgrades.map(upgrade).concat());
    let mine = "tracer = { width = 1, seconds = 1 }";
    let sources = with_files(&[("looks/mine.toml", mine), ("turrets/gun.toml", &gun)]);
    let config = sources.load().unwrap();
    let stored = Sources::stored(&config.freeze(&config.levels["workshop"]));
    for config in [config, stored.load().unwrap()] {
        let tracers = [1, 2, 3].map(|tier| look(&config, "gun", tier).tracer);
        let expected = ["mine", "parabolic", "beam"].map(|id| config.looks.files[id].tracer);
        assert_eq!(tracers, expected);
    }
}

#[test]
fn a_stored_config_with_no_looks_has_the_built_in_ones() {
    let config = Sources::built_in().load().unwrap();
    let mut files = config.freeze(&config.levels["workshop"]);
    files.retain(|path, _| !path.starts_with(Folder::Looks.name()));
    let stored = Sources::stored(&files).load().unwrap();
    assert!(stored.looks.files.is_empty());
    assert_eq!(look(&stored, "frost", 2), look(&config, "frost", 2));
    assert!(!stored.hero_look().muzzle.sprays.is_empty());
}

#[test]
fn a_look_that_is_unknown_or_like_itself_is_refused() {
    let refusal = |files: &[(&str, &str)]| with_files(files).load().unwrap_err().to_string();
    for (path, text) in [
        ("looks/mine.toml", "like = 'lazer'"),
        ("statuses/wet.toml", "name = 'Wet'\nlook = 'lazer'"),
        ("game.toml", "sling.look = 'lazer'"),
        ("game.toml", "hero.look = 'lazer'"),
        ("turrets/gun.toml", "name = 'Gun'\ncost = 1\nlook = 'lazer'"),
    ] {
        let problems = refusal(&[(path, text)]);
        assert!(
            problems.contains(path) && problems.contains("`laser`"),
            "{problems}"
        );
    }
    let circle = refusal(&[
        ("looks/a.toml", "like = 'b'"),
        ("looks/b.toml", "like = 'A'"),
    ]);
    assert!(circle.contains("`a` is like itself"), "{circle}");
}

#[test]
fn no_look_changes_a_match() {
    let play = |sources: Sources| {
        let config = std::sync::Arc::new(sources.load().unwrap());
        let mut game = Match::new(config.clone(), &config.levels["workshop"], 1);
        let build = Command::Build {
            kind: "frost".into(),
            cell: [4, 5].into(),
        };
        let spawn = Command::Spawn {
            kind: "brute".into(),
            position: [7.0, 14.0].into(),
        };
        game.apply(build).unwrap();
        game.apply(spawn).unwrap();
        (0..120).for_each(|_| game.step());
        assert!(game.turrets()[0].damage > 0.0);
        serde_json::to_string(&game.snapshot()).unwrap()
    };
    let edits = ["turrets.frost.look", "statuses.slow.look", "hero.look"]
        .map(|key| Override::new(key, "lightning".into()));
    assert_eq!(
        play(Sources::built_in().with(edits.to_vec())),
        play(Sources::built_in())
    );
}
