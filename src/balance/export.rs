//! A replay as a scenario, so that a player's bug report becomes a test.

use std::path::{Path, PathBuf};

use super::{Scenario, ScenarioFile, Timed, expect, scenario::unknown_kind};
use crate::{
    config::{
        Problem, Problems, Source, Sources,
        disk::{Destination, NewFiles, Staged},
    },
    record::{self, Playback, Replay},
    sim::seconds,
};

/// The report paths that an exported scenario expects.
const EXPECTED: [&str; 6] = [
    "outcome",
    "ticks",
    "lives",
    "credits",
    "waves_cleared",
    "refused",
];

/// Refuses a path that [`export`] would not write, and gives the config folder that goes with it.
/// An earlier export is not replaced either, because its owner goes on to edit it.
pub fn check_export(path: &Path) -> Result<PathBuf, Problem> {
    let folder = path.with_extension("config");
    if folder == path || path.starts_with("/dev") {
        return Err(Problem::unwritable(
            path,
            "its config folder could not lie beside it",
        ));
    }
    let destination = Destination::of(path).map_err(|error| Problem::unwritable(path, error))?;
    let holds_something = matches!(destination, Destination::File(_))
        && path
            .metadata()
            .is_ok_and(|found| found.is_dir() || found.len() > 0);
    let taken = [
        (path, holds_something),
        (&folder, folder.symlink_metadata().is_ok()),
    ];
    if let Some((taken, _)) = taken.into_iter().find(|&(_, is_taken)| is_taken) {
        let cause = format!("{} is there already, and was not replaced", taken.display());
        return Err(Problem::new(cause));
    }
    if path.parent().is_some_and(Path::exists) {
        Staged::new(path, &[]).map_err(|error| Problem::unwritable(path, error))?;
    }
    Ok(folder)
}

/// Writes `path`, and its config in a new folder beside it, or nothing if that fails. The scenario
/// holds the play that rewinds left standing, under the config that the match ended with, and
/// expects what it gives today.
pub fn export(replay: &Replay, played: &Playback, path: &Path) -> Result<(), Problems> {
    let game = played.run().game();
    let folder = check_export(path)?;
    let mut config = NewFiles::default();
    // Loading has checked that each id is a plain file name.
    for (file, text) in game.config().freeze(game.level()) {
        let file = folder.join(file);
        config
            .create(&file, &text)
            .map_err(|error| Problem::unwritable(&file, error))?;
    }

    let mut commands = played.timeline().to_vec();
    commands.retain(|(_, command)| unknown_kind(command, 0, game.config()).is_none());
    // Commands after the last tick need one more to be given in.
    let end = played
        .timeline()
        .last()
        .map_or(0, |last| last.0 + 1)
        .max(game.tick());
    let timed = |(tick, command)| Timed {
        at: seconds(tick),
        command,
    };
    let mut file = ScenarioFile {
        config: folder.file_name().map(Into::into),
        level: replay.level.clone(),
        seed: replay.seed,
        seconds: Some(seconds(end)),
        setup: replay.setup.clone(),
        commands: commands.into_iter().map(timed).collect(),
        ..ScenarioFile::default()
    };
    let text_of = |file: &ScenarioFile| {
        toml::to_string(file).map_err(|error| Problem::unwritable(path, error))
    };
    let source = Source {
        name: path.display().to_string(),
        text: text_of(&file)?,
    };
    let scenario = Scenario::read(source, path, &Sources::built_in())?;
    let mut driver = scenario.start()?;
    let game = driver.finish(scenario.seconds);
    // A test must give every command that it has, and a player may click on after a defeat.
    file.commands
        .retain(|timed| timed.at < seconds(game.tick()));
    let values = expect::values(&game.report(), &scenario.config);
    file.expect = EXPECTED
        .into_iter()
        .filter_map(|name| Some((name.into(), toml::Value::try_from(&values[name]).ok()?)))
        .collect();
    record::write_bytes(path, text_of(&file)?.as_bytes())?;
    config.keep();
    Ok(())
}
