use std::path::PathBuf;

use super::{ConfigArgs, Verdict, junit, output::command_line, print};
use crate::{
    balance::Trial,
    config::Problems,
    record::{self, output},
};

/// Run scenario files, or folders of them, against their [expect]
#[derive(clap::Args)]
#[command(after_help = "Example:\n  enfilade test scenarios/show/fight.toml --junit junit.xml")]
pub struct Args {
    /// Scenario files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Args {
    pub fn run(self, config: &ConfigArgs) -> Result<Verdict, Problems> {
        output::check(self.junit.clone().map(|path| (path, junit::KIND)))?;
        let (trials, skipped) = Trial::run_all(&self.paths, &config.sources()?)?;
        for skip in &skipped {
            print(format!("skip   {} ({})", skip.path.display(), skip.reason))?;
        }
        let mut failed = 0;
        let mut broken = Vec::new();
        for trial in &trials {
            let path = trial.path.display();
            match &trial.result {
                Ok(failures) if failures.is_empty() => print(format!("ok     {path}"))?,
                Ok(failures) => {
                    failed += 1;
                    print(format!("FAILED {path}"))?;
                    for failure in failures {
                        print(format!("         {failure}"))?;
                    }
                    print(format!("         Watch it: {}", opener(trial, config)))?;
                }
                Err(problems) => {
                    print(format!("ERROR  {path}"))?;
                    broken.push(problems);
                }
            }
        }
        let passed = trials.len() - failed - broken.len();
        print(format!(
            "\n{passed} passed, {failed} failed, {} could not be run",
            broken.len()
        ))?;
        if let Some(path) = &self.junit {
            record::write_bytes(
                path,
                junit::xml(&trials, |trial| opener(trial, config)).as_bytes(),
            )?;
        }
        // Scenarios that share a broken config share its problems.
        broken.dedup();
        if broken.is_empty() {
            Ok(Verdict::fine_if(failed == 0))
        } else {
            Err(Problems(
                broken
                    .into_iter()
                    .flat_map(|problems| problems.0.clone())
                    .collect(),
            ))
        }
    }
}

/// The command that opens a scenario in the window, under the config that it was tested with.
fn opener(trial: &Trial, config: &ConfigArgs) -> String {
    let mut words = vec![
        "enfilade".into(),
        "play".into(),
        "--scenario".into(),
        trial.path.display().to_string(),
    ];
    words.extend(
        config
            .folder
            .iter()
            .flat_map(|folder| ["--config".into(), folder.display().to_string()]),
    );
    words.extend(
        config
            .set
            .iter()
            .flat_map(|set| ["--set".into(), set.to_string()]),
    );
    command_line(words)
}
