use std::path::PathBuf;

use super::{ConfigArgs, Verdict, print};
use crate::{balance::Trial, config::Problems};

/// Run scenario files, or folders of them, against their [expect]
#[derive(clap::Args)]
#[command(after_help = "Example:\n  enfilade test scenarios/show")]
pub struct Args {
    /// Scenario files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Args {
    pub fn run(self, config: &ConfigArgs) -> Result<Verdict, Problems> {
        let trials = Trial::run_all(&self.paths, &config.sources()?)?;
        let (mut failed, mut broken) = (0, Vec::new());
        for trial in &trials {
            let path = trial.path.display();
            match &trial.result {
                Ok(checked) if checked.expectations == 0 => print(format!("ok     {path} (it expects nothing)"))?,
                Ok(checked) if checked.misses.is_empty() => print(format!("ok     {path}"))?,
                Ok(checked) => {
                    failed += 1;
                    print(format!("FAILED {path}"))?;
                    checked.misses.iter().try_for_each(|miss| print(format!("         {miss}")))?;
                }
                Err(problems) => {
                    print(format!("ERROR  {path}"))?;
                    broken.push(problems);
                }
            }
        }
        let passed = trials.len() - failed - broken.len();
        print(format!("\n{passed} passed, {failed} failed, {} could not be run", broken.len()))?;
        // Scenarios that share a broken config share its problems.
        broken.dedup();
        if broken.is_empty() {
            Ok(Verdict::fine_if(failed == 0))
        } else {
            Err(Problems(broken.into_iter().flat_map(|problems| problems.0.clone()).collect()))
        }
    }
}
