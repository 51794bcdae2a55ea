//! A config that is being worked on: its files as they last loaded, and edits that are not yet
//! saved.

use std::path::{Path, PathBuf};

use super::{Config, GAME_FILE, Key, Override, Problem, Problems, Source, Sources};

/// It always loads: a change that would break it is refused, and leaves it as it was.
pub struct Draft {
    folder: Option<PathBuf>,
    /// What the folder's files lie over: the built-in ones, and a scenario's.
    beneath: Sources,
    saved: Sources,
    edits: Vec<Override>,
}

impl Draft {
    /// `sources` must load.
    pub fn new(sources: Sources, folder: Option<PathBuf>) -> Self {
        let is_elsewhere = |source: &Source| {
            !folder
                .as_ref()
                .is_some_and(|folder| Path::new(&source.name).starts_with(folder))
        };
        let mut beneath = Sources::built_in();
        for game in &sources.games_beneath {
            beneath.lay([(GAME_FILE.into(), game.clone())].into());
        }
        let mut elsewhere = sources.files.clone();
        elsewhere.retain(|_, source| is_elsewhere(source));
        beneath.lay(elsewhere);
        Self {
            folder,
            beneath,
            saved: sources,
            edits: Vec::new(),
        }
    }

    /// With the edits.
    pub fn sources(&self) -> Sources {
        self.saved.with(self.edits.clone())
    }

    pub fn edits(&self) -> &[Override] {
        &self.edits
    }

    /// Takes the folder's files as they now are, and gives the new config if they differ. Where a
    /// value was changed both in a file and by an edit, the file wins.
    pub fn reload(&mut self, listing: Sources) -> Result<Option<Config>, Problems> {
        let mut saved = self.beneath.with(self.saved.overrides.clone());
        saved.lay(listing.files);
        if saved == self.saved {
            return Ok(None);
        }
        let plain = saved.load()?;
        if !self.edits.is_empty() {
            let before = self.saved.load()?.values();
            let after = plain.values();
            let differs = |key: &Key| before.get(key) != after.get(key);
            let changed: Vec<&Key> = before
                .keys()
                .chain(after.keys())
                .filter(|key| differs(key))
                .collect();
            self.edits
                .retain(|edit| changed.iter().all(|key| key.under(&edit.key).is_none()));
        }
        self.saved = saved;
        let edited = (!self.edits.is_empty()).then(|| self.sources().load());
        Ok(Some(
            edited
                .and_then(|edited| edited.inspect_err(|_| self.edits.clear()).ok())
                .unwrap_or(plain),
        ))
    }

    pub fn edit(&mut self, edit: Override) -> Result<Config, Problems> {
        let others = self
            .edits
            .iter()
            .filter(|other| other.key != edit.key)
            .cloned();
        let edits: Vec<Override> = others.chain([edit.clone()]).collect();
        let config = self.saved.with(edits.clone()).load()?;
        self.edits = edits;
        Ok(config)
    }

    /// Drops the edits.
    pub fn revert(&mut self) -> Result<Config, Problems> {
        self.edits.clear();
        self.saved.load()
    }

    /// Writes the edits into their files, and names those. A file that has changed since it was
    /// loaded keeps its edits unsaved.
    pub fn save(&mut self) -> Result<Vec<PathBuf>, Problem> {
        let no_folder = "there is no config folder to save into: make one with `enfilade init`, and start with `--config`";
        let folder = self.folder.clone().ok_or_else(|| Problem::new(no_folder))?;
        let mut written = Vec::new();
        for rewrite in self.saved.rewrites(&self.edits)? {
            let path = rewrite.save(&folder)?;
            let in_file = |edit: &mut Override| {
                self.saved
                    .file_of(&edit.key)
                    .is_ok_and(|(file, _)| file == rewrite.file)
            };
            let done: Vec<Override> = self.edits.extract_if(.., in_file).collect();
            // A `--set` of the same key would hide what has just been saved.
            self.saved.overrides.retain(|set| {
                done.iter()
                    .all(|edit| edit.key.folded() != set.key.folded())
            });
            self.saved.files.insert(
                rewrite.file,
                Source {
                    name: path.display().to_string(),
                    text: rewrite.after,
                },
            );
            written.push(path);
        }
        Ok(written)
    }
}
