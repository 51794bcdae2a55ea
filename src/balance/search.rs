//! Finding the scenario files under some paths, and naming all that is passed over.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::config::{
    Problem,
    scan::{is_hidden, is_toml},
};

/// A file or a folder that was not run, and why.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skipped {
    pub path: PathBuf,
    pub reason: &'static str,
}

/// The `.toml` files in and under a folder, through links. Any other path is taken as it is.
pub(super) fn files_at(path: &Path, skipped: &mut Vec<Skipped>) -> Result<Vec<PathBuf>, Problem> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    let mut skip = |path: &Path, reason| {
        let path = path.to_owned();
        skipped.push(Skipped { path, reason });
    };
    let walk = WalkDir::new(path).min_depth(1).follow_links(true);
    let mut entries = walk.sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if is_hidden(entry.path()) => {
                skip(entry.path(), "hidden");
                if entry.file_type().is_dir() {
                    entries.skip_current_dir();
                }
            }
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.file_type().is_file() && is_toml(entry.path()) => {
                files.push(entry.into_path());
            }
            Ok(entry) => skip(entry.path(), "not a .toml file"),
            Err(error) => match error.path() {
                Some(path) if is_hidden(path) => skip(path, "hidden"),
                Some(path) if error.loop_ancestor().is_some() => {
                    skip(path, "a link back to a folder above it");
                }
                // A broken link may be where a folder of scenarios used to be.
                _ => return Err(Problem::new(error.to_string())),
            },
        }
    }
    Ok(files)
}
