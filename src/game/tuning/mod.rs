//! Changing the config while the game runs: from a file that was saved, or from the tuning panel.

mod numbers;
mod overlay;
mod panel;
mod plots;
mod range;
mod reload;
mod requests;

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::config::{Config, Draft, Problem, Problems};
use crate::game::options::Options;
use crate::game::session::{LoadedConfig, Session};

#[derive(Resource, Deref, DerefMut)]
struct DraftConfig(Draft);

/// The config being edited, with the loaded config and the match that must follow it.
#[derive(SystemParam)]
struct ConfigEditor<'w> {
    draft: ResMut<'w, DraftConfig>,
    loaded: ResMut<'w, LoadedConfig>,
    session: ResMut<'w, Session>,
}

impl ConfigEditor<'_> {
    /// Makes the draft's config the one for new matches, and for the running one if that can take
    /// it.
    fn adopt(&mut self, config: Config) -> Result<(), Problem> {
        let config = Arc::new(config);
        let old = std::mem::replace(
            &mut *self.loaded,
            LoadedConfig {
                sources: self.draft.sources(),
                config: config.clone(),
            },
        );
        if self.session.is_watching() {
            return Ok(());
        }
        // The player's choice of difficulty outlasts a change to anything else.
        let mut config = Config::clone(&config);
        let chosen = &self.session.game().config().game.difficulty;
        if config.game.difficulty == old.config.game.difficulty
            && config.game.difficulties.contains_key(chosen)
        {
            config.game.difficulty.clone_from(chosen);
        }
        let refused = |cause| {
            Problem::new(format!(
                "this match keeps its old values, and the next gets the new: {cause}"
            ))
        };
        self.session.reconfigure(config.into()).map_err(refused)
    }
}

pub(super) fn plugin(app: &mut App) {
    let options = app.world().resource::<Options>();
    let sources = &app.world().resource::<LoadedConfig>().sources;
    if options.job.is_none() {
        let draft = Draft::new(sources.clone(), options.config_folder.clone());
        app.insert_resource(DraftConfig(draft))
            .add_plugins((reload::plugin, overlay::plugin));
    }
}

/// The first problem in a few lines, without the underline that needs a monospaced font.
fn summarise(Problems(problems): &Problems) -> String {
    let Some(Problem {
        message,
        help,
        place,
        ..
    }) = problems.first()
    else {
        return String::new();
    };
    let help = help
        .as_ref()
        .map(|help| format!("; {help}"))
        .unwrap_or_default();
    let place = place.as_ref().map(|place| {
        format!(
            "\n{}:{}:  {:.80}",
            place.file,
            place.line,
            place.text.trim()
        )
    });
    let more = (problems.len() > 1).then(|| {
        format!(
            "\nand {} more, which `enfilade check` lists",
            problems.len() - 1
        )
    });
    format!(
        "{message}{help}{}{}",
        place.unwrap_or_default(),
        more.unwrap_or_default()
    )
}
