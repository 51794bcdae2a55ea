//! Music that rises while a wave is under way.

use bevy::prelude::Resource;

pub const LAYERS: [&str; 2] = ["music/calm.ogg", "music/battle.ogg"];

/// Seconds from calm to full battle, and back.
const RISE: f32 = 2.5;
const FALL: f32 = 5.0;
/// With this many enemies on the field the music is at its height.
const FULL_CROWD: f32 = 25.0;

#[derive(Resource, Clone, Copy)]
pub enum Mood {
    Calm,
    Battle {
        enemies: usize,
    },
    /// The music gives way to the tune of victory or defeat.
    Hushed,
}

/// The volume of each layer.
#[derive(Default)]
pub struct LayerVolumes(pub [f32; 2]);

impl LayerVolumes {
    pub fn follow(&mut self, mood: Mood, seconds: f32) {
        let goals = match mood {
            Mood::Calm => [1.0, 0.0],
            Mood::Battle { enemies } => [1.0, 0.6 + 0.4 * (enemies as f32 / FULL_CROWD).min(1.0)],
            Mood::Hushed => [0.0, 0.0],
        };
        let fall = if matches!(mood, Mood::Hushed) {
            0.4
        } else {
            FALL
        };
        for (volume, goal) in self.0.iter_mut().zip(goals) {
            *volume += (goal - *volume).clamp(-seconds / fall, seconds / RISE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_battle_layer_swells_in_a_wave_and_ebbs_after_it() {
        let mut volumes = LayerVolumes([1.0, 0.0]);
        volumes.follow(Mood::Battle { enemies: 100 }, RISE / 2.0);
        assert_eq!(volumes.0, [1.0, 0.5]);
        volumes.follow(Mood::Battle { enemies: 100 }, RISE);
        assert_eq!(volumes.0, [1.0, 1.0]);
        volumes.follow(Mood::Calm, FALL / 2.0);
        assert_eq!(volumes.0, [1.0, 0.5]);
    }
}
