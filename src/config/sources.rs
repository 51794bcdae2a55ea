//! The text of a config: the built-in files, a designer's folder over them, and overrides over
//! that.

use std::{
    collections::BTreeMap,
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};

use super::{
    Config, Finding, Key, Level, Override, Problem, Problems, limits, same_id,
    scan::{self, Scan},
    spelling,
};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/config");

pub const GAME_FILE: &str = "game.toml";

/// The folders of a config. A file in one defines the thing whose id is the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    Turrets,
    Enemies,
    Statuses,
    Levels,
    Themes,
    Looks,
}

impl Folder {
    pub const ALL: [Self; 6] = [
        Self::Turrets,
        Self::Enemies,
        Self::Statuses,
        Self::Levels,
        Self::Themes,
        Self::Looks,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Turrets => "turrets",
            Self::Enemies => "enemies",
            Self::Statuses => "statuses",
            Self::Levels => "levels",
            Self::Themes => "themes",
            Self::Looks => "looks",
        }
    }

    /// The path of a file in this folder.
    pub fn file(self, id: &str) -> String {
        format!("{}/{id}.toml", self.name())
    }

    /// The key that everything in that file lies under.
    pub fn key(self, id: &str) -> Key {
        Key::parse(self.name()).at(id)
    }
}

/// A file's text, and what to call it in a message.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        Self::read_up_to(path, limits::FILE_BYTES)
    }

    pub fn read_up_to(path: &Path, limit: u64) -> Result<Self, Problem> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        fs::File::open(path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .map_err(|error| Problem::new(format!("cannot read {name}: {error}")))?;
        check_size(&name, bytes.len(), limit)?;
        match String::from_utf8(bytes) {
            Ok(text) => Ok(Self { name, text }),
            Err(error) => {
                let at = error.utf8_error().valid_up_to();
                let shown = Self {
                    name,
                    text: String::from_utf8_lossy(error.as_bytes()).into_owned(),
                };
                let finding = Finding::error(Key::default(), "this file is not UTF-8 text")
                    .help("save it with the encoding UTF-8");
                Err(finding.placed(&shown, at..at + char::REPLACEMENT_CHARACTER.len_utf8()))
            }
        }
    }

    /// The `.toml` files in a folder that are not hidden, in order of name.
    pub fn list(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
        let mut paths = scan::list(folder)?;
        paths.retain(|path| scan::is_toml(path) && !scan::is_hidden(path) && !path.is_dir());
        Ok(paths)
    }
}

fn check_size(name: &str, bytes: usize, limit: u64) -> Result<(), Problem> {
    if bytes as u64 > limit {
        Err(Problem::new(format!(
            "{name} is larger than the limit of {} MB",
            limit >> 20
        )))
    } else {
        Ok(())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    /// By path within a config folder, such as `turrets/sentry.toml`.
    pub files: BTreeMap<String, Source>,
    /// Applied in order.
    pub overrides: Vec<Override>,
    /// Each `game.toml` that lies between the built-in one and the one in `files`, lowest first.
    pub(super) games_beneath: Vec<Source>,
    /// Whether it comes from a save or a replay, which may hold ids that differ only by case.
    pub(super) is_stored: bool,
}

impl Sources {
    pub fn built_in() -> Self {
        let files = BUILT_IN
            .files()
            .chain(BUILT_IN.dirs().flat_map(Dir::files))
            .filter_map(|file| {
                let path = file
                    .path()
                    .to_str()
                    .filter(|path| path.ends_with(".toml"))?
                    .replace('\\', "/");
                Some((
                    path.clone(),
                    Source {
                        name: format!("{path} (built in)"),
                        text: file.contents_utf8()?.to_owned(),
                    },
                ))
            });
        Self {
            files: files.collect(),
            ..Self::default()
        }
    }

    /// From [`Config::freeze`]. Stored text goes through the same checks as a designer's, and its
    /// paths are never opened.
    pub fn stored(files: &BTreeMap<String, String>) -> Self {
        let source = |path: &String, text: &String| Source {
            name: format!("{path} (stored)"),
            text: text.clone(),
        };
        Self {
            files: files
                .iter()
                .map(|(path, text)| (path.clone(), source(path, text)))
                .collect(),
            is_stored: true,
            ..Self::default()
        }
    }

    /// Adds a folder's files, as [`Self::lay`] does. Those that can be read are added even if
    /// others cannot, so that `check` can list the problems of all.
    pub fn add_folder(&mut self, root: &Path) -> Result<(), Problems> {
        let scan = Scan::of(root)?;
        let mut problems = scan.errors;
        let mut files = BTreeMap::new();
        let mut bytes = 0;
        for (path, file) in scan.files {
            match Source::read_up_to(&file, limits::CONFIG_FILE_BYTES) {
                Ok(source) => {
                    bytes += source.text.len();
                    check_size(
                        &format!("the config in {}", root.display()),
                        bytes,
                        limits::CONFIG_BYTES,
                    )?;
                    files.insert(path, source);
                }
                Err(problem) => problems.push(problem),
            }
        }
        self.lay(files);
        if problems.is_empty() {
            Ok(())
        } else {
            Err(Problems(problems))
        }
    }

    /// The limits that can be checked before anything is parsed. A save's files come by no folder,
    /// so they meet them here.
    pub(super) fn check_limits(&self) -> Result<(), Problem> {
        self.files
            .values()
            .try_for_each(|file| check_size(&file.name, file.text.len(), limits::FILE_BYTES))?;
        check_size(
            "the config",
            self.files.values().map(|file| file.text.len()).sum(),
            limits::CONFIG_BYTES,
        )?;
        if self.overrides.len() > limits::OVERRIDES {
            return Err(Problem::new(format!(
                "{} values are set, past the limit of {}",
                self.overrides.len(),
                limits::OVERRIDES
            )));
        }
        for folder in Folder::ALL {
            if self.ids(folder).count() > limits::FILES_IN_FOLDER {
                return Err(Problem::new(format!(
                    "`{}` is past the limit of {} files",
                    folder.name(),
                    limits::FILES_IN_FOLDER
                )));
            }
            // Ids become parts of the names of saves, replays and exports.
            if let Some(id) = self
                .ids(folder)
                .find(|id| id.is_empty() || id.starts_with('.') || id.contains(['/', '\\', ':']))
            {
                let finding = Finding::error(
                    Key::default(),
                    format!("`{id}` cannot be an id in `{}`", folder.name()),
                );
                return Err(finding
                    .help("an id is a file's name: it has no `/`, `\\` or `:`, and does not start with `.`")
                    .unplaced());
            }
        }
        Ok(())
    }

    /// The ids that have a file in a folder.
    pub fn ids(&self, folder: Folder) -> impl Iterator<Item = &str> {
        self.files.keys().filter_map(move |path| {
            path.strip_prefix(folder.name())?
                .strip_prefix('/')?
                .strip_suffix(".toml")
        })
    }

    /// The spelling of an id that has a file in a folder.
    pub fn id<'a>(&'a self, folder: Folder, id: &'a str) -> Option<&'a str> {
        if self.files.contains_key(&folder.file(id)) {
            return Some(id);
        }
        spelling(id, self.ids(folder))
    }

    /// The file that a key lies in, and the path within it. An id may itself hold dots.
    pub fn file_of<'k>(&self, key: &'k Key) -> Result<(String, &'k [String]), Finding> {
        let first = key.0.first().map_or("", String::as_str);
        let mut folders = Folder::ALL.into_iter();
        let Some(folder) = folders.find(|folder| same_id(first, folder.name())) else {
            return Ok((GAME_FILE.into(), &key.0));
        };
        let split_at = |end: usize| {
            let id = key.0[1..end].join(".");
            Some((folder.file(self.id(folder, &id)?), &key.0[end..]))
        };
        (2..=key.0.len().min(8))
            .rev()
            .find_map(split_at)
            .ok_or_else(|| {
                Finding::unknown(
                    key.clone(),
                    &format!("id in {}:", folder.name()),
                    key.0.get(1).map_or("", String::as_str),
                    self.ids(folder),
                )
            })
    }
}

impl Config {
    /// This config as files, with one level and every value written out, so that it means the same
    /// to a release with other defaults. Saves and replays store this.
    pub fn freeze(&self, level: &Level) -> BTreeMap<String, String> {
        fn text(value: &impl serde::Serialize) -> String {
            toml::to_string(value).expect("a definition is a table of plain values")
        }
        let mut files = BTreeMap::from([
            (GAME_FILE.into(), text(&self.game)),
            (Folder::Levels.file(&level.id), text(&level.def)),
        ]);
        files.extend(
            self.turrets
                .iter()
                .map(|turret| (Folder::Turrets.file(&turret.id), text(&turret.as_file()))),
        );
        files.extend(
            self.enemies
                .iter()
                .map(|enemy| (Folder::Enemies.file(&enemy.id), text(enemy))),
        );
        files.extend(
            self.statuses
                .iter()
                .map(|status| (Folder::Statuses.file(&status.id), text(status))),
        );
        files.extend(
            self.themes
                .iter()
                .map(|(id, theme)| (Folder::Themes.file(id), text(theme))),
        );
        let looks = self.looks.files.iter();
        files.extend(looks.map(|(id, look)| (Folder::Looks.file(id), text(look))));
        files
    }
}
