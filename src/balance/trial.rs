//! Running scenario files against their expectations.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::{Expectation, Miss, Scenario};
use crate::config::{Problem, Problems, Source, Sources};

/// One scenario file, run.
pub struct Trial {
    pub path: PathBuf,
    pub result: Result<Checked, Problems>,
    /// The config folder that it names.
    folder: Option<PathBuf>,
}

pub struct Checked {
    pub expectations: usize,
    pub misses: Vec<Miss>,
}

impl Trial {
    /// Runs files, and the `.toml` files in and under folders, on every core. Config folders among them are passed over.
    pub fn run_all(paths: &[PathBuf], given: &Sources) -> Result<Vec<Self>, Problems> {
        let files = paths
            .iter()
            .map(|path| scenarios_at(path))
            .collect::<Result<Vec<_>, _>>()?
            .concat();
        let mut trials: Vec<_> = files
            .into_par_iter()
            .map(|path| Self::run(path, given))
            .collect();
        let configs: Vec<_> = trials
            .iter()
            .filter_map(|trial| trial.folder.as_ref()?.canonicalize().ok())
            .collect();
        let is_config = |path: &Path| {
            path.canonicalize()
                .is_ok_and(|path| configs.iter().any(|folder| Sources::reads(folder, &path)))
        };
        trials.retain(|trial| trial.result.is_ok() || !is_config(&trial.path));
        Ok(trials)
    }

    fn run(path: PathBuf, given: &Sources) -> Self {
        let scenario = Scenario::load(&path, given);
        let folder = scenario
            .as_ref()
            .ok()
            .and_then(|scenario| scenario.folder.clone());
        let result = scenario.and_then(|scenario| {
            let report = scenario.start()?.finish(scenario.seconds).report();
            Ok(Checked {
                expectations: scenario.expect.len(),
                misses: Expectation::misses(&scenario.expect, &report, &scenario.config),
            })
        });
        Self {
            path,
            result,
            folder,
        }
    }
}

fn scenarios_at(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_skipped = |name: &str| name == "config" || name.starts_with('.');
    let folders = WalkDir::new(path).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for folder in folders.filter_entry(|entry| {
        entry.depth() == 0
            || (entry.file_type().is_dir() && !is_skipped(&entry.file_name().to_string_lossy()))
    }) {
        files.extend(Source::list(
            folder
                .map_err(|error| Problem::new(error.to_string()))?
                .path(),
        )?);
    }
    if files.is_empty() {
        Err(Problem::new(format!(
            "there is no scenario in {}",
            path.display()
        )))
    } else {
        Ok(files)
    }
}
