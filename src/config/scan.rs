//! Finding the files of a config folder, and those that were meant for it and would not be read.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use toml::de::DeTable;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::{Finding, Folder, GAME_FILE, Key, Problem, Source, Sources, editor, fold, limits};

/// What a config folder holds.
#[derive(Default)]
pub struct Scan {
    /// Each file by its path within a config, such as `turrets/sentry.toml`.
    pub files: BTreeMap<String, PathBuf>,
    /// Work that would be lost if it were passed over.
    pub errors: Vec<Problem>,
    /// What is passed over, and may have been put aside on purpose.
    pub warnings: Vec<Problem>,
    /// The files by folded path.
    seen: BTreeMap<String, PathBuf>,
}

const PUT_ASIDE: &str = "or start its name with `.` to put it aside";

impl Scan {
    pub fn of(root: &Path) -> Result<Self, Problem> {
        let mut scan = Self::default();
        let mut other_folders = Vec::new();
        for path in scan.entries(root)? {
            let name = fold(&name_of(&path));
            if let Some(folder) = folder_named(&name) {
                scan.definitions(folder, &path)?;
            } else if name == GAME_FILE {
                scan.add(name, path);
            } else if let Some(meant) = misspelling_of(&name, path.is_dir()) {
                scan.refuse(
                    &path,
                    "is not part of a config",
                    format!("did you mean `{meant}`?"),
                );
            } else if path.is_dir() {
                other_folders.push(path);
            } else {
                scan.misplaced(&path, root);
                scan.misnamed(&path);
            }
        }
        for folder in other_folders {
            scan.other_folder(&folder, root);
        }
        Ok(scan)
    }

    /// What a folder holds, in order of name, without the backups and locks that editors leave.
    fn entries(&mut self, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
        let mut paths = list(folder)?;
        paths.retain(|path| {
            let name = name_of(path);
            let is_marked = name.starts_with(['#', '~']);
            if is_marked && is_toml(path) && !is_hidden(path) {
                let cause = "is passed over, as an editor's backups are";
                self.warn(
                    path,
                    cause,
                    format!("drop the leading `{name:.1}`, {PUT_ASIDE}"),
                );
            }
            !is_marked && !is_hidden(path)
        });
        Ok(paths)
    }

    /// One of the folders in [`Folder::ALL`].
    fn definitions(&mut self, folder: Folder, directory: &Path) -> Result<(), Problem> {
        for path in self.entries(directory)? {
            if path.is_dir() {
                for file in beneath(&path, 8).filter(|file| is_toml(file)) {
                    let help = format!("move it into {}, {PUT_ASIDE}", directory.display());
                    self.refuse(&file, "is in a subfolder, which is not read", help);
                }
            } else if !is_toml(&path) || is_toml(&path.with_extension("")) {
                self.misnamed(&path);
            } else if path.is_file() || !path.exists() {
                // A broken link is listed, so that reading it says so. A pipe would never end.
                self.add(folder.file(&stem_of(&path)), path);
            }
        }
        Ok(())
    }

    fn add(&mut self, file: String, path: PathBuf) {
        if let Some(twin) = self.seen.insert(fold(&file), path.clone()) {
            let cause = format!("and {} have the same id", twin.display());
            let help =
                "letter case and Unicode composition do not tell files apart: rename or remove one";
            return self.refuse(&path, &cause, help.into());
        }
        self.files.insert(file, path);
    }

    /// A file whose ending was added by an editor, mistyped or left off.
    fn misnamed(&mut self, path: &Path) {
        let ending = fold(&path.extension().unwrap_or_default().to_string_lossy());
        let bare = path.with_extension("");
        let is_meant = match ending.trim() {
            "toml" if is_toml(path) => is_toml(&bare),
            "json" | "yaml" | "yml" => built_in_named(&bare).is_some(),
            "" | "txt" | "text" | "rtf" | "doc" | "docx" | "ini" | "cfg" | "conf" | "toml" => {
                is_toml(&bare) || proper_path(path).is_some()
            }
            other => {
                let is_typo = strsim::damerau_levenshtein(other, "toml") == 1;
                is_typo && other.chars().all(char::is_alphabetic) && proper_path(path).is_some()
            }
        };
        if is_meant {
            let id = stem_of(if is_toml(&bare) { &bare } else { path });
            let help = format!("save it as plain TOML text named `{id}.toml`, {PUT_ASIDE}");
            self.refuse(path, "has the wrong ending, so it is not read", help);
        }
    }

    /// A TOML file outside the folders that are read.
    fn misplaced(&mut self, path: &Path, root: &Path) {
        if let Some(proper) = is_toml(path).then(|| proper_path(path)).flatten() {
            let help = format!("move it to `{proper}` in the config folder, {PUT_ASIDE}");
            let cause = format!("is not read as part of the config in {}", root.display());
            self.refuse(path, &cause, help);
        }
    }

    /// A folder that is none of a config's own. It may well hold models, schemas or scenarios.
    fn other_folder(&mut self, folder: &Path, root: &Path) {
        // Where there is a config already, one further down is likely to be a scenario's.
        let depth = if self.files.is_empty() { 3 } else { 0 };
        let Some(config) = beneath(folder, depth).find(|path| is_config(path)) else {
            return beneath(folder, 1).for_each(|path| self.misplaced(&path, root));
        };
        if self.files.is_empty() {
            let help = format!("did you mean the folder {}?", config.display());
            self.refuse(root, "holds no config files of its own", help);
        } else {
            let help = format!("move its files up into {}, {PUT_ASIDE}", root.display());
            self.warn(
                &config,
                "is a config inside a config, and is not read",
                help,
            );
        }
    }

    fn refuse(&mut self, path: &Path, cause: &str, help: String) {
        if self.errors.len() < limits::PROBLEMS_IN_FILE {
            let finding = Finding::error(Key::default(), format!("{} {cause}", path.display()));
            self.errors.push(finding.help(help).unplaced());
        }
    }

    fn warn(&mut self, path: &Path, cause: &str, help: String) {
        let finding = Finding::warning(Key::default(), format!("{} {cause}", path.display()));
        self.warnings.push(finding.help(help).unplaced());
    }
}

/// Everything in a folder, in order of name.
pub(super) fn list(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let listed =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed
        .map_err(|error| Problem::new(format!("cannot read {}: {error}", folder.display())))?;
    paths.sort();
    Ok(paths)
}

/// A folder and what is in it, down to a depth.
fn beneath(folder: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = WalkDir::new(folder).follow_links(true).max_depth(depth);
    walk.sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry.path()))
        .filter_map(|entry| Some(entry.ok()?.into_path()))
}

pub fn is_toml(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// Whether it is hidden, or is the lock file of an office program.
pub fn is_hidden(path: &Path) -> bool {
    let name = name_of(path);
    name.starts_with('.') || name.starts_with("~$")
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// Composed, as it would be typed: macOS lists names with their accents apart.
fn stem_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().nfc().collect()
}

fn folder_named(name: &str) -> Option<Folder> {
    Folder::ALL.into_iter().find(|folder| folder.name() == name)
}

/// The config folder that would read this file, going by its path alone.
pub fn root_of(file: &Path) -> Option<&Path> {
    let folder = file.parent()?;
    if folder_named(&fold(&name_of(folder))).is_some() {
        return folder.parent();
    }
    (fold(&name_of(file)) == GAME_FILE).then_some(folder)
}

fn is_config(folder: &Path) -> bool {
    list(folder).unwrap_or_default().iter().any(|path| {
        let name = fold(&name_of(path));
        let holds_definitions = || beneath(path, 1).any(|file| is_definition(&file));
        (name == GAME_FILE && is_definition(path))
            || (folder_named(&name).is_some() && holds_definitions())
    })
}

/// Whether a file is TOML that reads as part of a config, and not as a scenario or anything else.
pub fn is_definition(path: &Path) -> bool {
    is_toml(path) && proper_path(path).is_some()
}

/// The built-in file with this name, less its ending.
fn built_in_named(bare: &Path) -> Option<String> {
    let name = format!("{}.toml", fold(&name_of(bare)));
    let mut paths = Sources::built_in().files.into_keys();
    paths.find(|path| path.rsplit('/').next() == Some(&name))
}

/// Where a file belongs in a config, if most of its keys are those of one kind of config file.
fn proper_path(path: &Path) -> Option<String> {
    let readable = path.is_file().then_some(path)?;
    let source = Source::read_up_to(readable, limits::CONFIG_FILE_BYTES).ok()?;
    let table = DeTable::parse_recoverable(&source.text).0.into_inner();
    let keys: Vec<&str> = table.keys().map(|key| key.get_ref().as_ref()).collect();
    let is_scenario = keys.contains(&"level") || keys.contains(&"expect");
    if is_scenario || keys.is_empty() {
        return None;
    }
    let paths = Folder::ALL.map(|folder| folder.file(&stem_of(path)));
    let scored = paths.into_iter().chain([GAME_FILE.into()]).map(|file| {
        let (_, schema) = editor::schema_for(&file);
        let known = keys
            .iter()
            .filter(|&key| schema["properties"].get(key).is_some());
        (known.count(), file)
    });
    let (known, file) = scored.max()?;
    (known * 2 > keys.len()).then_some(file)
}

/// The name of a config's own that this one is a slip away from.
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
