//! A replay as a scenario, so that a player's bug report becomes a test.

use std::{fs, path::Path};

use super::{Scenario, ScenarioFile, Timed, expect, scenario::unknown_kind};
use crate::{
    config::{Problem, Problems, Sources},
    record::{self, Playback, Replay},
    sim::seconds,
};

/// Writes `path`, and its config in a new folder beside it. The scenario expects what it gives today, and holds the play that
/// rewinds left standing, under the config that the match ended with.
pub fn export(replay: &Replay, played: &Playback, path: &Path) -> Result<(), Problems> {
    let game = played.run().game();
    let folder = path.with_extension("config");
    if let Some(taken) = [path, &folder].into_iter().find(|path| path.exists()) {
        return Err(Problem::new(format!(
            "{} is there already, and was not replaced",
            taken.display()
        ))
        .into());
    }
    // A replay from someone else chooses its ids, so each must be a plain name before it becomes a path.
    let files = game.config().freeze(game.level());
    let is_plain = |file: &&String| {
        file.matches('/').count() <= 1 && !file.contains(['\\', ':']) && !file.contains("/.")
    };
    if let Some(odd) = files.keys().find(|file| !is_plain(file)) {
        return Err(Problem::new(format!(
            "the replay's config has a file that cannot be written: {odd:?}"
        ))
        .into());
    }
    for (file, text) in &files {
        let file = folder.join(file);
        let made = file.parent().map_or(Ok(()), fs::create_dir_all);
        made.map_err(|error| Problem::unwritable(&folder, error))?;
        record::write_bytes(&file, text.as_bytes())?;
    }

    let commands = played
        .timeline()
        .iter()
        .filter(|(_, command)| unknown_kind(command, 0, game.config()).is_none());
    // Commands after the last tick need one more to be given in.
    let end = played
        .timeline()
        .last()
        .map_or(0, |last| last.0 + 1)
        .max(game.tick());
    let mut file = ScenarioFile {
        config: folder.file_name().map(Into::into),
        level: replay.level.clone(),
        seed: replay.seed,
        seconds: Some(seconds(end)),
        setup: replay.setup.clone(),
        commands: commands
            .map(|(tick, command)| Timed {
                at: seconds(*tick),
                command: command.clone(),
            })
            .collect(),
        ..ScenarioFile::default()
    };
    let write = |file: &ScenarioFile| {
        let text = toml::to_string(file).map_err(|error| Problem::unwritable(path, error))?;
        record::write_bytes(path, text.as_bytes())
    };
    write(&file)?;
    let scenario = Scenario::load(path, &Sources::built_in())?;
    let values = expect::values(
        &scenario.start()?.finish(scenario.seconds).report(),
        &scenario.config,
    );
    let telling = [
        "outcome",
        "ticks",
        "lives",
        "credits",
        "waves_cleared",
        "refused",
    ];
    file.expect = telling
        .into_iter()
        .filter_map(|name| Some((name.into(), toml::Value::try_from(&values[name]).ok()?)))
        .collect();
    Ok(write(&file)?)
}
