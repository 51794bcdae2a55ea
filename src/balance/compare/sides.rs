//! Loading the two configs, so that the built-in files do not hide what only one of them has.
//!
//! A folder is laid over the built-in config. In CI the binary is built from the changed config, so
//! a file that the change adds would be on both sides. A folder that is a full copy of a config
//! therefore means what it leaves out, and only a smaller one has its gaps filled.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use toml::Table;

use crate::config::{Config, GAME_FILE, Override, Problems, Sources, fold};

/// One side of a comparison.
pub struct Side {
    /// The files in its folder; with no folder, the built-in ones.
    own: Sources,
    /// Those over the built-in files, with the overrides.
    laid_over: Sources,
    /// Whether the user has said that the folder is a full copy.
    is_declared_full: bool,
}

impl Side {
    pub fn read(
        folder: Option<&Path>,
        overrides: &[Override],
        is_declared_full: bool,
    ) -> Result<Self, Problems> {
        let mut own = Sources::built_in();
        let mut laid_over = own.with(overrides.iter().cloned());
        if let Some(folder) = folder {
            own = Sources::default();
            own.add_folder(folder)?;
            laid_over.add_folder(folder)?;
        }
        Ok(Self {
            own,
            laid_over,
            is_declared_full,
        })
    }

    /// Its config, without the built-in things that it leaves out and the other side has.
    pub fn load(&self, other: &Self) -> Result<Config, Problems> {
        let mut sources = self.laid_over.clone();
        let mut config = sources.load()?;
        let built_in = Sources::built_in();
        let Some(mut absent) = self.absent(other, &built_in, paths) else {
            return Ok(config);
        };
        absent.remove(GAME_FILE);
        // A file that the rest still refers to was deleted only as an unchanged copy, and stays.
        // Taking one file away can free another, so this repeats until none goes.
        loop {
            let count = absent.len();
            absent.retain(|path| {
                let mut without = sources.clone();
                without.files.remove(path);
                let Ok(smaller) = without.load() else {
                    return true;
                };
                sources = without;
                config = smaller;
                false
            });
            if absent.len() == count {
                break;
            }
        }
        let absent = self.absent(other, &built_in, difficulties);
        let mut absent = absent.unwrap_or_default();
        absent.remove(&fold(&config.game.difficulty));
        let mut kept = BTreeMap::clone(&config.game.difficulties);
        kept.retain(|name, _| !absent.contains(&fold(name)));
        config.game.difficulties = kept.into();
        Ok(config)
    }

    /// The names that only the other side lists; none unless this side is a full copy, which is
    /// one that lists most of the built-in names.
    fn absent(
        &self,
        other: &Self,
        built_in: &Sources,
        names: fn(&Sources) -> BTreeSet<String>,
    ) -> Option<BTreeSet<String>> {
        let own = names(&self.own);
        let built_in = names(built_in);
        let has_most = 2 * own.intersection(&built_in).count() > built_in.len();
        let is_full = has_most || (self.is_declared_full && !own.is_empty());
        is_full.then(|| &(&names(&other.own) & &built_in) - &own)
    }
}

fn paths(sources: &Sources) -> BTreeSet<String> {
    sources.files.keys().map(|path| fold(path)).collect()
}

fn difficulties(sources: &Sources) -> BTreeSet<String> {
    let file = sources.files.get(GAME_FILE);
    let game: Option<Table> = file.and_then(|file| file.text.parse().ok());
    let listed = game
        .as_ref()
        .and_then(|game| game.get("difficulties")?.as_table());
    let names = listed.into_iter().flat_map(Table::keys);
    names.map(|name| fold(name)).collect()
}
