//! A match set up in a file.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Table;

use super::{Driver, Expectation, bots::BotSpec};
use crate::{
    config::{
        Config, Document, Finding, Findings, Key, Override, Problems, Source, Sources, limits,
        same_id, schema_of,
    },
    record::Run,
    sim::{Command, Setup, ticks},
};

/// A match set up in a file, with what its report must say.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct ScenarioFile {
    /// A config folder, relative to this file.
    pub config: Option<PathBuf>,
    /// The level's id.
    pub level: String,
    /// Decides all that is left to chance.
    #[serde(default = "first_seed")]
    pub seed: u64,
    /// When to stop, if the match has not ended.
    #[schemars(range(min = 0, max = limits::MATCH_SECONDS))]
    pub seconds: Option<f64>,
    /// Who plays besides the commands: `idle`, `hero`, `novice` or `expert`.
    pub bot: Option<String>,
    #[serde(flatten)]
    pub setup: Setup,
    /// Overrides, by key path.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    #[schemars(with = "serde_json::Map<String, serde_json::Value>")]
    pub set: Table,
    /// Given in order of time, and within a tick in the order written.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Timed>,
    /// A report path, and a value or `{ min, max }`.
    #[serde(default)]
    #[schemars(with = "serde_json::Map<String, serde_json::Value>")]
    pub expect: Table,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Timed {
    /// Seconds into the match.
    #[schemars(range(min = 0, max = limits::MATCH_SECONDS))]
    pub at: f64,
    #[serde(flatten)]
    pub command: Command,
}

fn first_seed() -> u64 {
    1
}

/// A scenario with its config loaded. Flags may change the public fields before it starts.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub level: String,
    pub seed: u64,
    pub seconds: Option<f64>,
    pub bot: Option<BotSpec>,
    pub expect: Vec<Expectation>,
    pub config: Arc<Config>,
    /// The text that the config came from, and the scenario's own folder among it.
    pub sources: Sources,
    pub folder: Option<PathBuf>,
    setup: Setup,
    /// In the order written.
    script: Vec<(u32, Command)>,
    origin: Option<Arc<Source>>,
}

impl Scenario {
    /// A level as a player finds it.
    pub fn of_level(level: &str, sources: Sources) -> Result<Self, Problems> {
        let level = level.to_owned();
        let config = Arc::new(sources.load()?);
        let setup = Setup::default();
        Ok(Self {
            level,
            seed: first_seed(),
            seconds: None,
            bot: None,
            expect: Vec::new(),
            config,
            sources,
            folder: None,
            setup,
            script: Vec::new(),
            origin: None,
        })
    }

    /// Reads a file. Whatever `given` changes in the built-in config wins over the scenario's own
    /// folder and `[set]`.
    pub fn load(path: &Path, given: &Sources) -> Result<Self, Problems> {
        Self::read(Source::read(path)?, path, given)
    }

    /// Reads the text of a file that lies, or will lie, at `path`.
    pub(super) fn read(source: Source, path: &Path, given: &Sources) -> Result<Self, Problems> {
        let origin = Arc::new(source);
        let mut findings = Findings::new();
        let file = Document::read(
            Document::parse(&origin)?.into(),
            &schema_of::<ScenarioFile>(),
            &Key::default(),
            &mut findings,
        );
        let file: ScenarioFile = file.ok_or_else(|| place(&origin, findings.clone()))?;
        let folder = file
            .config
            .map(|folder| path.with_file_name("").join(folder));
        if let Some(missing) = folder.as_ref().filter(|folder| !folder.is_dir()) {
            findings.push(Finding::error(
                Key::parse("config"),
                format!("there is no folder {}", missing.display()),
            ));
            return Err(place(&origin, findings));
        }
        let sources = layered(
            folder.as_deref(),
            Override::from_table(&file.set, &origin, &Key::parse("set")),
            given,
        )?;
        let base = Self::of_level(&file.level, sources)
            .map_err(|more| Problems([place(&origin, findings.clone()).0, more.0].concat()))?;

        let config = &base.config;
        if !config.levels.contains_key(&file.level) {
            findings.push(Finding::unknown(
                Key::parse("level"),
                "level",
                &file.level,
                config.levels.keys().map(String::as_str),
            ));
        }
        let bot = file
            .bot
            .filter(|name| !same_id(name, "none"))
            .and_then(|name| {
                name.parse::<BotSpec>()
                    .map_err(|cause| {
                        findings.push(Finding::error(Key::parse("bot"), cause.to_string()))
                    })
                    .ok()
            });
        findings.extend(
            bot.iter()
                .filter_map(|bot| bot.check(config, Key::parse("bot")).err()),
        );
        let unknown = file
            .commands
            .iter()
            .enumerate()
            .filter_map(|(n, timed)| unknown_kind(&timed.command, n, config));
        findings.extend(unknown.take(limits::PROBLEMS_IN_FILE));
        let expect =
            Expectation::read_all(&file.expect, &Key::parse("expect"), config, &mut findings);
        if !findings.is_empty() {
            return Err(place(&origin, findings));
        }
        let script = file
            .commands
            .into_iter()
            .map(|timed| (ticks(timed.at), timed.command))
            .collect();
        Ok(Self {
            seed: file.seed,
            seconds: file.seconds,
            bot,
            expect,
            folder,
            setup: file.setup,
            script,
            origin: Some(origin),
            ..base
        })
    }

    pub fn start(&self) -> Result<Driver, Problems> {
        let run = Run::set_up(
            self.config.clone(),
            self.config.level(&self.level)?,
            self.seed,
            self.setup.clone(),
        );
        let run = run.map_err(|findings| self.place(findings))?;
        Ok(Driver::new(run, self.script.clone(), self.bot.as_ref()).stopping_at(self.seconds))
    }

    /// Refuses a scenario that could pass as a test without checking what it seems to.
    pub(super) fn check_as_test(&self) -> Result<(), Problems> {
        let mut findings = Findings::new();
        if self.expect.is_empty() {
            let finding = Finding::error(Key::parse("expect"), "this scenario expects nothing");
            findings
                .push(finding.help("add an `[expect]` table, with a value such as `refused = 0`"));
        }
        if let Some(seconds) = self.seconds {
            let commands = self.script.iter().enumerate();
            for (index, _) in commands.filter(|(_, (tick, _))| *tick >= ticks(seconds)) {
                findings.push(Finding::error(
                    Key::parse("commands").at(index).at("at"),
                    format!(
                        "this command is never given, because the scenario stops at {seconds} s"
                    ),
                ));
            }
        }
        if findings.is_empty() {
            Ok(())
        } else {
            Err(self.place(findings))
        }
    }

    fn place(&self, findings: Findings) -> Problems {
        match &self.origin {
            Some(origin) => place(origin, findings),
            None => self.sources.place(findings),
        }
    }
}

fn place(origin: &Source, findings: Findings) -> Problems {
    Problems(if findings.is_empty() {
        Vec::new()
    } else {
        Document::new(origin).place_all(findings).collect()
    })
}

fn layered(
    folder: Option<&Path>,
    set: Vec<Override>,
    given: &Sources,
) -> Result<Sources, Problems> {
    let mut sources = Sources::built_in().with(set).with(given.overrides.clone());
    folder.map_or(Ok(()), |folder| sources.add_folder(folder))?;
    sources.lay(given.files.clone());
    Ok(sources)
}

/// The finding for the `n`th command, if it names a kind that the config lacks.
pub(super) fn unknown_kind(command: &Command, n: usize, config: &Config) -> Option<Finding> {
    let key = || Key::parse("commands").at(n).at("kind");
    match command {
        Command::Build { kind, .. } if config.turret_kind(kind).is_none() => {
            Some(config.unknown_turret(key(), kind))
        }
        Command::Spawn { kind, .. } if config.enemy_kind(kind).is_none() => {
            Some(config.unknown_enemy(key(), kind))
        }
        _ => None,
    }
}
