//! From text to a [`Config`]: parse, override, check each file, then check the files against each
//! other.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::{
    Config, Document, EnemyDef, Finding, Findings, Folder, GAME_FILE, GameDef, Key, Level, LookDef,
    Looks, Problem, Problems, Source, Sources, StatusDef, TierDef, TurretDef, document, families,
    layers, limits, projectile::drop_keys_of_other_kind, schema_of,
};

impl Sources {
    /// The config, or everything that is wrong with it.
    pub fn load(&self) -> Result<Config, Problems> {
        self.check_limits()?;
        let mut loader = Loader {
            sources: self,
            values: BTreeMap::new(),
            findings: Vec::new(),
            problems: Vec::new(),
        };
        loader.parse();
        let config = loader.config();
        let Loader {
            mut problems,
            mut findings,
            ..
        } = loader;
        // A bad value is passed over, and the later checks may then miss it or fault its default.
        let mut faulted = BTreeSet::new();
        findings.retain(|finding| faulted.insert((finding.key.clone(), finding.within)));
        problems.extend(self.place(findings).0);
        config
            .filter(|_| problems.is_empty())
            .ok_or(Problems(problems))
    }

    /// Finds the line behind each finding: in the override that set the value, or else in its file.
    pub fn place(&self, findings: Findings) -> Problems {
        let mut documents = BTreeMap::new();
        let mut problems = Vec::new();
        for finding in findings {
            let key = finding.key.clone();
            let set = self.overrides.iter().rfind(|set| set.explains(&finding));
            let (source, path, within) = if let Some(set) = set {
                (&*set.origin, set.path.0.as_slice(), None)
            } else if let Some((source, path)) = self.source_of(&key) {
                (source, path, finding.within)
            } else {
                problems.push(finding.unplaced());
                continue;
            };
            let (document, listed) = documents
                .entry(std::ptr::from_ref(source))
                .or_insert_with(|| (Document::new(source), 0));
            *listed += 1;
            problems.extend(
                (*listed <= limits::PROBLEMS_IN_FILE)
                    .then(|| document.place(path, Finding { within, ..finding })),
            );
        }
        Problems(problems)
    }

    /// The file that gave a key its value, and the path within it.
    fn source_of<'k>(&self, key: &'k Key) -> Option<(&Source, &'k [String])> {
        let (file, path) = self.file_of(key).ok()?;
        let top = self.files.get(&file)?;
        if file != GAME_FILE || self.games_beneath.is_empty() {
            return Some((top, path));
        }
        let mut layers = self.games_beneath.iter().chain([top]);
        let stating = layers.rfind(|layer| Document::new(layer).states(path));
        Some((stating.unwrap_or(top), path))
    }

    /// Notes an id that has no file.
    pub(super) fn expect_id(
        &self,
        folder: Folder,
        what: &str,
        id: &str,
        key: Key,
        findings: &mut Findings,
    ) {
        if self.id(folder, id).is_none() {
            findings.push(Finding::unknown(key, what, id, self.ids(folder)));
        }
    }
}

struct Loader<'a> {
    sources: &'a Sources,
    values: BTreeMap<String, Value>,
    findings: Findings,
    problems: Vec<Problem>,
}

impl Loader<'_> {
    fn parse(&mut self) {
        let sources = self.sources;
        self.parse_game();
        for (path, source) in sources.files.iter().filter(|(path, _)| *path != GAME_FILE) {
            if let Some(table) = self.table(source) {
                self.values.insert(path.clone(), table.into());
            }
        }
        for set in &self.sources.overrides {
            let applied = self.sources.file_of(&set.key).and_then(|(file, path)| {
                let changed = self
                    .values
                    .get_mut(&file)
                    .map_or(Ok(()), |value| document::set(value, path, &set.value));
                changed.map_err(|cause| Finding::error(set.key.clone(), cause))
            });
            self.findings.extend(applied.err());
        }
    }

    /// The built-in `game.toml` lies under any other, so that a designer's needs only what it
    /// changes.
    fn parse_game(&mut self) {
        let sources = self.sources;
        let built_in = self
            .table(&Sources::built_in().files[GAME_FILE])
            .unwrap_or_default();
        let mut game = Value::from(built_in.clone());
        let files = sources
            .games_beneath
            .iter()
            .chain(sources.files.get(GAME_FILE));
        for (height, source) in files.enumerate() {
            let Some(mut table) = self.table(source) else {
                continue;
            };
            if height > 0 {
                table = layers::changes(table, &built_in);
            }
            let gun = game
                .get_mut("hero")
                .and_then(|hero| hero.get_mut("projectile"));
            drop_keys_of_other_kind(
                gun,
                table.get("hero").and_then(|hero| hero.get("projectile")),
            );
            document::merge(&mut game, &table.into());
        }
        self.values.insert(GAME_FILE.into(), game);
    }

    fn table(&mut self, source: &Source) -> Option<Table> {
        let parsed = Document::parse(source);
        let table = parsed.map_err(|problem| self.problems.push(problem)).ok()?;
        if !self.sources.is_stored
            && let Some(finding) = document::repeated_key(&table, &Key::default())
        {
            self.problems
                .extend(Document::new(source).place_all(vec![finding]));
            return None;
        }
        Some(table)
    }

    fn config(&mut self) -> Option<Config> {
        let sources = self.sources;
        let game = self.game();
        let tier_schema = schema_of::<TierDef>();
        let turrets = self.each(Folder::Turrets, |id, value, _, findings| {
            TurretDef::read(id, value, &tier_schema, sources, findings)
        });
        let enemies = self.read_each(Folder::Enemies, |id, enemy: EnemyDef, _, findings| {
            Some(enemy.finish(id, sources, findings))
        });
        let enemies: Vec<_> = enemies.into_values().collect();
        families::check(&enemies, &mut self.findings);
        let statuses = self.read_each(Folder::Statuses, |id, status: StatusDef, key, findings| {
            status.check(sources, key, findings);
            Some(StatusDef {
                id: id.to_owned(),
                ..status
            })
        });
        let levels = self.read_each(Folder::Levels, |id, def, key, findings| {
            Level::new(id, def, sources, key, findings).map(Arc::new)
        });
        let themes = self.read_each(Folder::Themes, |_, theme, _, _| Some(theme));
        let looks = self.read_each(Folder::Looks, |_, look: LookDef, key, findings| {
            Looks::expect(look.like.as_deref(), sources, key.at("like"), findings);
            Some(look)
        });
        let looks = Looks::new(looks.into(), &mut self.findings);
        Some(Config {
            game: game?,
            turrets: turrets.into_values().collect(),
            enemies,
            statuses: statuses.into_values().collect(),
            levels: levels.into(),
            themes: themes.into(),
            looks,
        })
    }

    fn game(&mut self) -> Option<GameDef> {
        let mut schema = schema_of::<GameDef>();
        // An override with a misspelt folder lands in this file, and should be told the folder's
        // name.
        for folder in Folder::ALL {
            schema["properties"][folder.name()] = true.into();
        }
        let mut game: GameDef = Document::read(
            self.values.remove(GAME_FILE)?,
            &schema,
            &Key::default(),
            &mut self.findings,
        )?;
        if let Some((name, _)) = game.difficulties.get_key_value(&game.difficulty) {
            game.difficulty = name.clone();
        }
        game.check(self.sources, &mut self.findings);
        for (key, look) in [
            ("hero.look", &game.hero.look),
            ("sling.look", &game.sling.look),
        ] {
            Looks::expect(
                look.as_deref(),
                self.sources,
                Key::parse(key),
                &mut self.findings,
            );
        }
        Some(game)
    }

    fn read_each<File: JsonSchema + DeserializeOwned, T>(
        &mut self,
        folder: Folder,
        finish: impl Fn(&str, File, &Key, &mut Findings) -> Option<T>,
    ) -> BTreeMap<String, T> {
        let schema = schema_of::<File>();
        self.each(folder, |id, value, key, findings| {
            finish(
                id,
                Document::read(value, &schema, key, findings)?,
                key,
                findings,
            )
        })
    }

    fn each<T>(
        &mut self,
        folder: Folder,
        read: impl Fn(&str, Value, &Key, &mut Findings) -> Option<T>,
    ) -> BTreeMap<String, T> {
        let read_one = |id: &str| {
            let value = self.values.remove(&folder.file(id))?;
            Some((
                id.to_owned(),
                read(id, value, &folder.key(id), &mut self.findings)?,
            ))
        };
        self.sources.ids(folder).filter_map(read_one).collect()
    }
}
