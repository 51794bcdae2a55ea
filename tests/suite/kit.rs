//! What the tests share: a stage to set a match up on, and ways to run it and the command line.

use std::{
    env, fs,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::math::{Vec2, Vec3};
use enfilade::{
    config::{Config, Folder, GAME_FILE, Override, Problems, Source, Sources},
    sim::{self, Event, Match, PlacedEnemy, PlacedPortal, PlacedTurret, PortalColor, Setup},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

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

/// A match to be, on `tests/acceptance/config` and `tests/rules.toml`, so that no rebalancing of
/// the shipped numbers reaches it.
#[derive(Clone)]
pub struct Stage {
    pub sources: Sources,
    pub setup: Setup,
    level: String,
    seed: u64,
}

impl Stage {
    pub fn on(level: &str) -> Self {
        let mut sources = Sources::built_in();
        sources
            .files
            .retain(|path, _| path.starts_with(Folder::Statuses.name()));
        sources
            .add_folder(&root("tests/acceptance/config"))
            .unwrap();
        Self {
            sources,
            setup: Setup::default(),
            level: level.into(),
            seed: 1,
        }
        .file(GAME_FILE, include_str!("../rules.toml"))
    }

    /// On the level `drawn`, which has this map, 1,000 credits, 20 lives and whatever else `rest`
    /// gives it.
    pub fn drawn(map: &str, rest: &str) -> Self {
        let text =
            format!("name = 'Drawn'\ncredits = 1000\nlives = 20\nmap = '''\n{map}'''\n{rest}");
        Self::on("drawn").file(&Folder::Levels.file("drawn"), &text)
    }

    pub fn file(mut self, path: &str, text: &str) -> Self {
        self.sources.files.insert(
            path.into(),
            Source {
                name: path.into(),
                text: text.into(),
            },
        );
        self
    }

    /// Adds a kind of enemy: by default one that stands still, with 100 health and a radius of 0.5
    /// m.
    pub fn kind(self, id: &str, keys: &str) -> Self {
        self.file(
            &Folder::Enemies.file(id),
            "name = 'Enemy'\nhealth = 100\nspeed = 0\nradius = 0.5",
        )
        .set(&format!("enemies.{id}"), keys)
    }

    /// Changes keys of a table, given as the inside of a TOML inline table:
    /// `set("hero", "speed = 6, radius = 0.5")`.
    pub fn set(mut self, table: &str, keys: &str) -> Self {
        self.sources.overrides.push(Override::new(
            table,
            format!("{{ {keys} }}").parse().unwrap(),
        ));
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
        self.setup.turrets.push(PlacedTurret {
            kind: kind.into(),
            cell: cell.into(),
            facing,
            upgrade: 0,
            targeting: None,
        });
        self
    }

    /// Enemies take the ids 0, 1, 2 and so on in the order that they are placed.
    pub fn enemy(mut self, kind: &str, at: [f32; 2]) -> Self {
        self.setup.enemies.push(PlacedEnemy {
            kind: kind.into(),
            at: at.into(),
        });
        self
    }

    /// Each is a place and a facing.
    pub fn portals(mut self, blue: ([f32; 2], f32), orange: ([f32; 2], f32)) -> Self {
        let placed = |(color, (at, facing)): (_, ([f32; 2], f32))| PlacedPortal {
            color,
            at: at.into(),
            facing,
        };
        self.setup.portals = PortalColor::ALL
            .into_iter()
            .zip([blue, orange])
            .map(placed)
            .collect();
        self
    }

    pub fn config(&self) -> Arc<Config> {
        Arc::new(
            self.sources
                .load()
                .unwrap_or_else(|problems| panic!("{problems}")),
        )
    }

    pub fn try_start(&self) -> Result<Match, Problems> {
        let config = Arc::new(self.sources.load()?);
        let game = Match::new(config.clone(), config.level(&self.level)?, self.seed);
        game.set_up(&self.setup).map_err(|findings| {
            Problems(
                findings
                    .into_iter()
                    .map(|finding| finding.unplaced())
                    .collect(),
            )
        })
    }

    #[track_caller]
    pub fn start(&self) -> Match {
        self.try_start()
            .map_err(|problems| problems.to_string())
            .unwrap()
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
    let found = found.into();
    let expected = expected.into();
    assert!(
        (found - expected).abs() <= within,
        "found {found}, expected {expected} ± {within}"
    );
}

#[track_caller]
pub fn assert_at(found: Vec3, expected: impl Into<Vec3>, within: f32) {
    let expected = expected.into();
    assert!(
        found.distance(expected) <= within,
        "found {found}, expected {expected} ± {within}"
    );
}

/// The map of an open field with no edge walls. Its hero is in the north-west corner and its core
/// in the south-east.
pub fn field(columns: usize, rows: usize, marks: &[([usize; 2], char)]) -> String {
    let mut cells = vec![vec!['.'; columns]; rows];
    cells[0][0] = 'H';
    cells[rows - 1][columns - 1] = 'C';
    marks
        .iter()
        .for_each(|&([column, row], mark)| cells[row][column] = mark);
    cells
        .iter()
        .map(|row| row.iter().collect::<String>() + "\n")
        .collect()
}

/// The ids of the enemies that were hit, in order.
pub fn struck(log: &Log) -> Vec<u32> {
    log.iter()
        .filter_map(|(_, event)| {
            if let Event::Hit { enemy, .. } = event {
                Some(*enemy)
            } else {
                None
            }
        })
        .collect()
}

/// The ticks on which events that match a pattern happened.
macro_rules! ticks_of {
    ($log:expr, $pattern:pat) => {
        $log.iter()
            .filter(|(_, event)| matches!(event, $pattern))
            .map(|(tick, _)| *tick)
            .collect::<Vec<u32>>()
    };
}
pub(crate) use ticks_of;

/// Rng for property tests. A failure names its seed, and the same seed always draws the same.
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        self.0.random_range(least..=most)
    }

    /// As likely to be in any one order of magnitude as in another.
    pub fn scale(&mut self, least: f32, most: f32) -> f32 {
        self.between(least.ln(), most.ln()).exp().clamp(least, most)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.0.random_bool(share)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// A point in a box that starts at the origin.
    pub fn point(&mut self, extent: Vec2) -> Vec2 {
        Vec2::new(self.between(0.0, extent.x), self.between(0.0, extent.y))
    }
}

/// Runs a property on `usual` seeds from 0, or on `ENFILADE_CASES` of them from `ENFILADE_SEED`,
/// and names all that fail.
#[track_caller]
pub fn for_each_seed(usual: u64, mut property: impl FnMut(&mut Dice)) {
    let number = |name| {
        env::var(name)
            .ok()
            .map(|text| text.parse::<u64>().expect(name))
    };
    let first = number("ENFILADE_SEED").unwrap_or(0);
    let seeds = first..first + number("ENFILADE_CASES").unwrap_or(usual);
    let fails = |seed: &u64| {
        panic::catch_unwind(AssertUnwindSafe(|| property(&mut Dice::new(*seed)))).is_err()
    };
    let failed: Vec<u64> = seeds.filter(fails).take(5).collect();
    assert!(
        failed.is_empty(),
        "seeds {failed:?} fail: run one with ENFILADE_SEED={} ENFILADE_CASES=1",
        failed[0]
    );
}

/// All that a command wrote: its standard output, and then its standard error.
pub fn said(run: assert_cmd::assert::Assert) -> String {
    String::from_utf8([&run.get_output().stdout[..], &run.get_output().stderr].concat()).unwrap()
}

/// A line of bash in which `enfilade` is the binary under test.
pub fn shell(folder: &Path, line: &str) -> assert_cmd::Command {
    let paths = std::env::var_os("PATH").unwrap();
    let paths = assert_cmd::cargo::cargo_bin!()
        .parent()
        .map(Path::to_owned)
        .into_iter()
        .chain(std::env::split_paths(&paths));
    let mut bash = assert_cmd::Command::new("bash");
    bash.current_dir(folder)
        .env("PATH", std::env::join_paths(paths).unwrap())
        .args(["-c", line]);
    bash
}

/// Runs `enfilade` in a folder, with arguments as a shell takes them.
pub fn run(folder: &Path, arguments: &str) -> assert_cmd::assert::Assert {
    shell(folder, &format!("enfilade {arguments}")).assert()
}

/// The report of `enfilade simulate` with these arguments.
#[track_caller]
pub fn report(folder: &Path, arguments: &str) -> serde_json::Value {
    let run = run(folder, &format!("simulate --json {arguments}")).success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}
