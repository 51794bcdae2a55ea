//! What a match is played under. It is all worked out from the config, the seed and the state.

use std::sync::Arc;

use super::{
    Panel,
    modifiers::{Grant, Modifiers},
    seeded_map,
};
use crate::config::{Config, GameDef, Level, Map};

pub(super) struct Rules {
    pub config: Arc<Config>,
    /// With the map as the seed made it.
    pub level: Arc<Level>,
    pub seed: u64,
    /// With the level's changes so far.
    pub map: Map,
    pub panels: Vec<Panel>,
    pub modifiers: Modifiers,
}

impl Rules {
    /// The rules at the start of a match.
    pub fn new(config: Arc<Config>, level: &Arc<Level>, seed: u64) -> Self {
        let level = match level.def.endless {
            Some(endless) => {
                Arc::new(level.with_map(seeded_map::scatter(level, endless.obstacles, seed)))
            }
            None => level.clone(),
        };
        Self {
            map: level.map.clone(),
            panels: Panel::all_of(&level.map),
            modifiers: Modifiers::new(&config, &level, &[]),
            config,
            level,
            seed,
        }
    }

    /// The rules once the map has had so many changes, and these modifiers have been granted.
    pub fn later(mut self, changes: u32, granted: &[Grant]) -> Self {
        if changes > 0 {
            self.change_map(changes);
        }
        if !granted.is_empty() {
            self.grant(granted);
        }
        self
    }

    pub fn change_map(&mut self, changes: u32) {
        self.map = self
            .level
            .map_after(self.level.def.changes.len().min(changes as usize));
        self.panels = Panel::all_of(&self.map);
    }

    pub fn grant(&mut self, granted: &[Grant]) {
        self.modifiers = Modifiers::new(&self.config, &self.level, granted);
    }

    /// The hero's and the sling's numbers are not here but in `modifiers`.
    pub fn game(&self) -> &GameDef {
        &self.config.game
    }
}
