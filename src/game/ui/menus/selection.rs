//! What level select has chosen, and the match that it makes.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use bevy::prelude::*;

use crate::config::{Config, Level, Problems};
use crate::game::session::{LoadedConfig, Play};
use crate::game::settings::Settings;
use crate::game::storage::Storage;
use crate::game::ui::input::FocusedIntent;
use crate::game::ui::intent::Intent;
use crate::record::Progress;
use crate::sim::Match;

/// Seeds have six digits, so that one can be read out to a friend.
const SEEDS: u64 = 1_000_000;

#[derive(Resource)]
pub struct LevelSelection {
    /// With the map that the seed gives it.
    pub(super) level: Option<Arc<Level>>,
    pub(super) seed: u64,
}

impl Default for LevelSelection {
    fn default() -> Self {
        Self {
            level: None,
            seed: fresh_seed(),
        }
    }
}

fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % SEEDS
}

/// The player's, if the config has it.
pub(super) fn difficulty<'a>(config: &'a Config, settings: &'a Settings) -> &'a String {
    settings
        .difficulty
        .as_ref()
        .filter(|&name| config.game.difficulties.contains_key(name))
        .unwrap_or(&config.game.difficulty)
}

/// The first level of the campaign that is still to be won, or else the first of all.
fn next_to_win<'a>(config: &'a Config, progress: &Progress) -> Option<&'a Arc<Level>> {
    let levels = config.levels_in_order();
    levels
        .iter()
        .find(|level| level.def.order.is_some() && progress.stars(&level.id) == 0)
        .or(levels.first())
        .copied()
}

impl LevelSelection {
    /// An endless level is shown with the map that the seed gives it.
    fn select(&mut self, level: Option<&Arc<Level>>, config: &Arc<Config>) {
        self.level = level.map(|level| match level.def.endless {
            Some(_) => Match::new(config.clone(), level, self.seed).level().clone(),
            None => level.clone(),
        });
    }

    pub fn start(
        &self,
        level: &str,
        config: &Config,
        settings: &Settings,
    ) -> Result<Play, Problems> {
        let level = config.level(level)?;
        let mut chosen = config.clone();
        chosen.game.difficulty = difficulty(config, settings).clone();
        Ok(Play::level(Arc::new(chosen), level, self.seed))
    }
}

pub(super) fn suggest_level(
    mut selection: ResMut<LevelSelection>,
    loaded: Res<LoadedConfig>,
    storage: Res<Storage>,
) {
    selection.select(
        next_to_win(&loaded.config, &storage.progress),
        &loaded.config,
    );
}

pub(super) fn act(
    mut intents: MessageReader<Intent>,
    mut selection: ResMut<LevelSelection>,
    mut settings: ResMut<Settings>,
    mut focus: ResMut<FocusedIntent>,
    loaded: Res<LoadedConfig>,
    storage: Res<Storage>,
) {
    let config = &loaded.config;
    let mut level = selection
        .level
        .as_ref()
        .and_then(|level| config.levels.get(&level.id));
    // An edit to the config may have changed the level that is shown.
    let mut is_stale = loaded.is_changed();
    for intent in intents.read() {
        let is_seeded = level.is_some_and(|level| level.def.endless.is_some());
        match intent {
            Intent::Level(id) => {
                level = config.levels.get(id);
                if level.is_some_and(|level| storage.progress.is_open(config, level)) {
                    focus.0 = Some(Intent::Start(id.clone()));
                }
            }
            Intent::Difficulty(name) => settings.difficulty = Some(name.clone()),
            &Intent::Seed(seed) => selection.seed = seed,
            Intent::NewSeed => selection.seed = fresh_seed(),
            &Intent::Digit(digit) if is_seeded => {
                selection.seed = (selection.seed % SEEDS * 10 + u64::from(digit)) % SEEDS;
            }
            _ => continue,
        }
        is_stale = true;
    }
    if is_stale {
        selection.select(level, config);
    }
}
