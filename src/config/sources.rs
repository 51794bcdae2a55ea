//! The text of a config: the built-in files, a designer's folder over them, and overrides over that.

use std::{
    collections::BTreeMap,
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};

use super::{Config, Finding, Key, Level, Override, Problem, Problems, limits};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/config");

pub const GAME_FILE: &str = "game.toml";

/// The folders of a config. A file in one defines the thing whose id is the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    Turrets,
    Enemies,
    Levels,
    Themes,
}

impl Folder {
    pub const ALL: [Self; 4] = [Self::Turrets, Self::Enemies, Self::Levels, Self::Themes];

    pub fn name(self) -> &'static str {
        match self {
            Self::Turrets => "turrets",
            Self::Enemies => "enemies",
            Self::Levels => "levels",
            Self::Themes => "themes",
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

    /// The `.toml` files in a folder, by name, without the backups and locks that editors leave.
    pub fn list(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
        let is_toml = |path: &PathBuf| {
            path.extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
        };
        // A broken link is listed, so that reading it says so.
        Ok(entries(folder)?
            .into_iter()
            .filter(|path| is_toml(path) && (path.is_file() || !path.exists()))
            .collect())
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

fn entries(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let listed =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed
        .map_err(|error| Problem::new(format!("cannot read {}: {error}", folder.display())))?;
    paths.retain(|path| !stem(path).starts_with(['.', '#', '~']));
    paths.sort();
    Ok(paths)
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    /// By path within a config folder, such as `turrets/sentry.toml`.
    pub files: BTreeMap<String, Source>,
    /// Applied in order.
    pub overrides: Vec<Override>,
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
            overrides: Vec::new(),
        }
    }

    /// From [`Config::freeze`]. Stored text goes through the same checks as a designer's, and its paths are never opened.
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
            overrides: Vec::new(),
        }
    }

    /// Whether a file is part of the config in the folder `root`.
    pub fn reads(root: &Path, file: &Path) -> bool {
        file == root.join(GAME_FILE)
            || Folder::ALL
                .iter()
                .any(|folder| file.parent() == Some(&root.join(folder.name())))
    }

    /// Adds a folder's files, each replacing the one with the same path.
    pub fn add_folder(&mut self, root: &Path) -> Result<(), Problems> {
        let mut problems = Vec::new();
        let mut files = Vec::new();
        for path in entries(root)? {
            let name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase();
            if let Some(folder) = Folder::ALL.into_iter().find(|folder| folder.name() == name) {
                files.extend(
                    Source::list(&path)?
                        .into_iter()
                        .map(|file| (folder.file(&stem(&file)), file)),
                );
            } else if name == GAME_FILE {
                files.push((name, path));
            } else if let Some(meant) = misspelling_of(&name, path.is_dir()) {
                let finding = Finding::error(
                    Key::default(),
                    format!("{} is not part of a config", path.display()),
                );
                problems.push(finding.help(format!("did you mean `{meant}`?")).unplaced());
            }
        }
        let mut bytes = 0;
        for (path, file) in files {
            match Source::read_up_to(&file, limits::CONFIG_FILE_BYTES) {
                Ok(source) => {
                    bytes += source.text.len();
                    check_size(
                        &format!("the config in {}", root.display()),
                        bytes,
                        limits::CONFIG_BYTES,
                    )?;
                    self.files.insert(path, source);
                }
                Err(problem) => problems.push(problem),
            }
        }
        if problems.is_empty() {
            Ok(())
        } else {
            Err(Problems(problems))
        }
    }

    /// The limits that can be checked before anything is parsed. A save's files come by no folder, so they meet them here.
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

    /// The file that a key lies in, and the path within it. An id may itself hold dots.
    pub fn file_of<'k>(&self, key: &'k Key) -> Result<(String, &'k [String]), Finding> {
        let Some(folder) = Folder::ALL
            .into_iter()
            .find(|folder| key.0.first().is_some_and(|first| first == folder.name()))
        else {
            return Ok((GAME_FILE.into(), &key.0));
        };
        let mut splits = (2..=key.0.len().min(8))
            .rev()
            .map(|end| (folder.file(&key.0[1..end].join(".")), &key.0[end..]));
        splits
            .find(|(file, _)| self.files.contains_key(file))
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

/// A stray file or folder is left alone, unless its name is so near a real one that ignoring it would lose a designer's work.
fn misspelling_of(name: &str, is_folder: bool) -> Option<&'static str> {
    let names = if is_folder {
        Folder::ALL.map(Folder::name).to_vec()
    } else {
        vec![GAME_FILE]
    };
    let edits = if is_folder { 3 } else { 1 };
    let shares_start = |meant: &str| name.chars().take(3).eq(meant.chars().take(3));
    names.into_iter().find(|meant| {
        shares_start(meant)
            && !name.starts_with(meant)
            && strsim::damerau_levenshtein(name, meant) <= edits
    })
}

impl Config {
    /// This config as files, with one level and every value written out, so that it means the same to a release with other
    /// defaults. Saves and replays store this.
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
            self.themes
                .iter()
                .map(|(id, theme)| (Folder::Themes.file(id), text(theme))),
        );
        files
    }
}
