use std::path::PathBuf;

use serde::Serialize;

use super::{
    ConfigArgs, Verdict, note,
    output::{print, print_json},
    summary::summary,
};
use crate::{
    balance::{check_export, export},
    config::Problems,
    record::{self, Playback, Replay},
    sim::{Report, seconds},
};

/// Run a recording with no window, and verify it
#[derive(clap::Args)]
#[command(
    after_help = "A replay holds its own config; --config and --set change it, to show where a change would tell.\n\n\
    Example:\n  enfilade simulate outpost --bot novice --record match.replay\n  enfilade replay match.replay"
)]
pub struct Args {
    /// The recording
    file: PathBuf,
    /// Print the report as JSON, with `verified` and `first_difference`, and nothing else
    #[arg(long)]
    json: bool,
    /// Write it as a scenario, with its config in a folder beside it
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
}

#[derive(Serialize)]
struct Verified {
    #[serde(flatten)]
    report: Report,
    verified: bool,
    first_difference: Option<u32>,
}

impl Args {
    pub fn run(self, config: &ConfigArgs) -> Result<Verdict, Problems> {
        let mut replay: Replay = record::read(&self.file)?;
        self.export.as_deref().map(check_export).transpose()?;
        let start = |replay: &Replay| {
            Playback::new(replay.clone()).map_err(|problems| problems.within(&self.file))
        };
        let mut playback = start(&replay)?;
        if let Some(changed) = config.over(playback.run().game())? {
            replay.files = changed.freeze(changed.level(&replay.level)?);
            playback = start(&replay)?;
        }
        while !playback.is_finished() {
            playback.step();
        }
        if let Some(path) = &self.export {
            export(&replay, &playback, path)?;
            if replay.edits().next().is_some() {
                note(
                    "The config was edited during this match, and the scenario has the last one throughout: it may end otherwise.",
                );
            }
        }
        let game = playback.run().game();
        let first_difference = playback.departure();
        let verified = playback.can_be_verified() && first_difference.is_none();
        let finding = match first_difference {
None if !verified => "Its commands were played, but it was recorded under an earlier release's rules, so it cannot be verified. `--export` makes it a scenario that can be tested.".into(),
            None => format!(
                "Verified: all {} ticks match the recording.",
                replay.steps()
            ),
            Some(tick) => format!(
                "It differs from the recording first at tick {tick} ({:.2} s).",
                seconds(tick)
            ),
        };
        if self.json {
            print_json(&Verified {
                report: game.report(),
                verified,
                first_difference,
            })?;
            if !verified {
                note(&finding);
            }
        } else {
            print(format!("{}\n\n{finding}", summary(game)))?;
        }
        Ok(Verdict::fine_if(verified))
    }
}
