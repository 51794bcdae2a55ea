//! Running scenario files against their expectations.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use rayon::prelude::*;

use super::{Expectation, Scenario, Skipped, search};
use crate::{
    config::{Problem, Problems, Sources, limits, scan},
    sim::seconds,
};

/// One scenario file, run.
pub struct Trial {
    pub path: PathBuf,
    /// Each way in which it failed, or why it could not be run.
    pub result: Result<Vec<String>, Problems>,
    /// The config folder that it names.
    folder: Option<PathBuf>,
}

impl Trial {
    /// Runs files, and the `.toml` files in and under folders, on every core. Also gives all that
    /// was found and is not a scenario.
    pub fn run_all(
        paths: &[PathBuf],
        given: &Sources,
    ) -> Result<(Vec<Self>, Vec<Skipped>), Problems> {
        let mut skipped = Vec::new();
        let mut files = Vec::new();
        for path in paths {
            files.extend(search::files_at(path, &mut skipped)?);
        }
        let mut trials: Vec<_> = files
            .into_par_iter()
            .map(|path| Self::run(path, given))
            .collect();
        skip_configs(&mut trials, &mut skipped);
        let is_run = |path: &&PathBuf| {
            !path.is_dir() || trials.iter().any(|trial| trial.path.starts_with(path))
        };
        let empty = paths.iter().find(|path| !is_run(path));
        if let Some(path) = empty.or(paths.first().filter(|_| trials.is_empty())) {
            let cause = format!("there is no scenario in {}", path.display());
            return Err(Problem::new(cause).into());
        }
        skipped.sort();
        skipped.dedup();
        Ok((trials, skipped))
    }

    fn run(path: PathBuf, given: &Sources) -> Self {
        let scenario = Scenario::load(&path, given);
        let folder = scenario
            .as_ref()
            .ok()
            .and_then(|scenario| scenario.folder.clone());
        Self {
            path,
            result: scenario.and_then(|scenario| failures(&scenario)),
            folder,
        }
    }
}

fn failures(scenario: &Scenario) -> Result<Vec<String>, Problems> {
    let mut driver = scenario.start()?;
    scenario.check_as_test()?;
    let report = driver.finish(scenario.seconds).report();
    let misses = Expectation::misses(&scenario.expect, &report, &scenario.config);
    let mut failures: Vec<String> = misses.iter().map(ToString::to_string).collect();

    let describe = |index: usize| {
        let (tick, command) = &driver.script()[index];
        let name = &serde_json::json!(command)["do"];
        format!("the command {name} at {:.2} s", seconds(*tick))
    };
    if !scenario
        .expect
        .iter()
        .any(|expectation| expectation.path == "refused")
    {
        let refusals = driver.refusals().iter().take(limits::PROBLEMS_IN_FILE);
        failures.extend(refusals.map(|&(index, refusal)| {
            format!(
                "{} was refused, and [expect] has no `refused`: {refusal}",
                describe(index)
            )
        }));
    }
    let end = driver.game().tick();
    let late = driver.script().iter().position(|&(tick, _)| tick >= end);
    failures.extend(late.map(|index| {
        format!(
            "{} was never given: the match ended at {:.2} s",
            describe(index),
            seconds(end)
        )
    }));
    Ok(failures)
}

/// Moves the files of config folders from the trials to what is skipped. A folder that holds no
/// scenario is named once, in place of its files.
fn skip_configs(trials: &mut Vec<Trial>, skipped: &mut Vec<Skipped>) {
    let named: BTreeSet<_> = trials
        .iter()
        .filter_map(|trial| trial.folder.as_ref()?.canonicalize().ok())
        .collect();
    let config_of = |path: &Path| {
        let root = scan::root_of(path)?;
        let is_named = root
            .join(".")
            .canonicalize()
            .is_ok_and(|root| named.contains(&root));
        (is_named || scan::is_definition(path)).then(|| root.to_owned())
    };
    let mut roots = BTreeSet::new();
    trials.retain(|trial| {
        let Some(root) = trial
            .result
            .is_err()
            .then(|| config_of(&trial.path))
            .flatten()
        else {
            return true;
        };
        roots.insert(root);
        let path = trial.path.clone();
        skipped.push(Skipped {
            path,
            reason: "a config file",
        });
        false
    });
    roots.retain(|root| !trials.iter().any(|trial| trial.path.starts_with(root)));
    for path in roots {
        skipped.retain(|skip| !skip.path.starts_with(&path));
        skipped.push(Skipped {
            path,
            reason: "a config folder",
        });
    }
}
