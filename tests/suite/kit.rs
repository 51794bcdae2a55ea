//! What the tests share: a stage to set a match up on, and ways to run it and the command line.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::math::Vec3;
use enfilade::{
    config::{Config, Folder, GAME_FILE, Override, Problems, Source, Sources},
    sim::{self, Event, Match, PlacedEnemy, PlacedPortal, PlacedTurret, PortalColor, Setup},
};

/// A path in the checkout.
pub fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Writes a file, and the folders that it lies in.
pub fn write(folder: &Path, path: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

/// A match to be, on `tests/acceptance/config` and `tests/rules.toml`, so that no rebalancing of the shipped numbers reaches it.
#[derive(Clone)]
pub struct Stage {
    pub sources: Sources,
    pub setup: Setup,
    level: String,
    seed: u64,
}

impl Stage {
    pub fn on(level: &str) -> Self {
        let mut sources = Sources::default();
        sources.add_folder(&root("tests/acceptance/config")).unwrap();
        Self { sources, setup: Setup::default(), level: level.into(), seed: 1 }.file(GAME_FILE, include_str!("../rules.toml"))
    }

    /// On the level `drawn`, which has this map, 1,000 credits, 20 lives and whatever else `rest` gives it.
    pub fn drawn(map: &str, rest: &str) -> Self {
        let text = format!("name = 'Drawn'\ncredits = 1000\nlives = 20\nmap = '''\n{map}'''\n{rest}");
        Self::on("drawn").file(&Folder::Levels.file("drawn"), &text)
    }

    pub fn file(mut self, path: &str, text: &str) -> Self {
        self.sources.files.insert(path.into(), Source { name: path.into(), text: text.into() });
        self
    }

    /// Adds a kind of enemy: by default one that stands still, with 100 health and a radius of 0.5 m.
    pub fn kind(self, id: &str, keys: &str) -> Self {
        self.file(&Folder::Enemies.file(id), "name = 'Enemy'\nhealth = 100\nspeed = 0\nradius = 0.5")
            .set(&format!("enemies.{id}"), keys)
    }

    /// Changes keys of a table, given as the inside of a TOML inline table: `set("hero", "speed = 6, radius = 0.5")`.
    pub fn set(mut self, table: &str, keys: &str) -> Self {
        self.sources.overrides.push(Override::new(table, format!("{{ {keys} }}").parse().unwrap()));
        self
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn hero(mut self, at: [f32; 2]) -> Self {
        self.setup.hero = Some(at.into());
        self
    }

    pub fn turret(mut self, kind: &str, cell: [i32; 2], facing: f32) -> Self {
        self.setup.turrets.push(PlacedTurret { kind: kind.into(), cell: cell.into(), facing, upgrade: 0, targeting: None });
        self
    }

    /// Enemies take the ids 0, 1, 2 and so on in the order that they are placed.
    pub fn enemy(mut self, kind: &str, at: [f32; 2]) -> Self {
        self.setup.enemies.push(PlacedEnemy { kind: kind.into(), at: at.into() });
        self
    }

    /// Each is a place and a facing.
    pub fn portals(mut self, blue: ([f32; 2], f32), orange: ([f32; 2], f32)) -> Self {
        let placed = |(color, (at, facing)): (_, ([f32; 2], f32))| PlacedPortal { color, at: at.into(), facing };
        self.setup.portals = PortalColor::ALL.into_iter().zip([blue, orange]).map(placed).collect();
        self
    }

    pub fn config(&self) -> Arc<Config> {
        Arc::new(self.sources.load().unwrap_or_else(|problems| panic!("{problems}")))
    }

    pub fn try_start(&self) -> Result<Match, Problems> {
        let config = Arc::new(self.sources.load()?);
        let game = Match::new(config.clone(), config.level(&self.level)?, self.seed);
        game.set_up(&self.setup).map_err(|findings| Problems(findings.into_iter().map(|finding| finding.unplaced()).collect()))
    }

    #[track_caller]
    pub fn start(&self) -> Match {
        self.try_start().map_err(|problems| problems.to_string()).unwrap()
    }

    /// The match after so many seconds.
    #[track_caller]
    pub fn after(&self, seconds: f64) -> Match {
        let mut game = self.start();
        game.play(seconds);
        game
    }
}

/// Events, each with the tick that it happened in.
pub type Log = Vec<(u32, Event)>;

pub trait Play {
    /// Plays for so many seconds, or to the end of the match.
    fn play(&mut self, seconds: f64) -> Log;

    /// Health and shield taken off all the enemies of a kind.
    fn damage_to(&self, kind: &str) -> f64;
}

impl Play for Match {
    fn play(&mut self, seconds: f64) -> Log {
        let mut log = Log::new();
        for _ in 0..sim::ticks(seconds) {
            let tick = self.tick();
            self.step();
            log.extend(self.drain_events().map(|event| (tick, event)));
        }
        log
    }

    fn damage_to(&self, kind: &str) -> f64 {
        self.stats().enemies[usize::from(self.config().enemy_kind(kind).unwrap().0)].damage_taken
    }
}

/// The tick and direction of each projectile that left.
pub fn shots(log: &Log) -> Vec<(u32, Vec3)> {
    let shot = |&(tick, event): &(u32, Event)| match event {
        Event::Shot { direction, .. } => Some((tick, direction)),
        _ => None,
    };
    log.iter().filter_map(shot).collect()
}

#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: impl Into<f64>, within: f64) {
    let (found, expected) = (found.into(), expected.into());
    assert!((found - expected).abs() <= within, "found {found}, expected {expected} ± {within}");
}

#[track_caller]
pub fn assert_at(found: Vec3, expected: impl Into<Vec3>, within: f32) {
    let expected = expected.into();
    assert!(found.distance(expected) <= within, "found {found}, expected {expected} ± {within}");
}
