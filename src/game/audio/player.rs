//! Turns a frame's cues into voices.

use bevy::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::cues::Cue;
use super::library::Library;
use super::listener::Listener;
use super::mixer::{Mixer, Voice};
use super::music;
use super::output::Output;
use crate::game::platform::assets::AssetFiles;

/// The most that a repeated sound is detuned either way.
const DETUNE: f32 = 0.06;

#[derive(Resource)]
pub struct SoundPlayer {
    pub output: Output,
    library: Library,
    rng: Xoshiro256PlusPlus,
}

impl SoundPlayer {
    pub fn new(files: AssetFiles) -> Self {
        let library = Library::new(files);
        let output = Output::new(Mixer::new(music::LAYERS.map(|path| library.track(path))));
        Self {
            output,
            library,
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
        }
    }

    /// Decodes the built-in sounds now, so that no frame of a fight waits for one.
    pub fn warm(&mut self) {
        AssetFiles::built_in("sounds").for_each(|path| _ = self.library.clip(path));
    }

    pub fn play<'a>(
        &mut self,
        cues: impl Iterator<Item = Cue<'a>>,
        listener: &Listener,
        volume: f32,
    ) {
        // A horde makes thousands of cues a frame, and the mixer would merge each sound's into its
        // loudest anyway.
        let mut loudest: Vec<(Cue, Vec2)> = Vec::new();
        for cue in cues {
            let gain = cue.at.map_or(Vec2::ONE, |position| listener.gain(position));
            match loudest.iter_mut().find(|(other, _)| other.path == cue.path) {
                Some(rival) if rival.1.length_squared() < gain.length_squared() => {
                    *rival = (cue, gain)
                }
                Some(_) => {}
                None => loudest.push((cue, gain)),
            }
        }
        for (cue, gain) in loudest {
            let Some(clip) = self.library.clip(cue.path) else {
                continue;
            };
            let detune = if cue.varies() {
                self.rng.random_range(-DETUNE..DETUNE)
            } else {
                0.0
            };
            self.output.mixer().play(Voice::new(
                clip,
                gain * volume,
                cue.pitch + detune,
                cue.policy,
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use bevy::audio::Decodable;

    use super::super::mixer::RATE;
    use super::super::{MAKE_UP, MUSIC};
    use super::*;
    use crate::config::{Cell, Sources, TICK_RATE};
    use crate::sim::{Command, Event, Match};

    /// What the sound device is given in three seconds of sentries firing at a crowd, with every
    /// slider at its top.
    fn firefight(guns: i32) -> Vec<f32> {
        let config = Arc::new(Sources::built_in().load().unwrap());
        let mut game = Match::new(config.clone(), &config.levels["workshop"], 1);
        for gun in 0..guns {
            let cell = Cell::new(4 + gun / 4, [5, 4, 3, 8][gun as usize % 4]);
            game.apply(Command::Build {
                kind: "sentry".into(),
                cell,
            })
            .unwrap();
            game.apply(Command::Spawn {
                kind: "colossus".into(),
                position: Vec2::new(7.0 + gun as f32 / 2.0, 14.0),
            })
            .unwrap();
        }
        game.drain_events().for_each(drop);

        let mut player = SoundPlayer::new(AssetFiles::new(None));
        let listener = Listener {
            at: Vec3::new(12.0, 0.0, 12.0),
            right: Vec3::X,
            reach: 20.0,
        };
        let mut device = player.output.decoder();
        let mut samples = Vec::new();
        let mut shots = 0;
        player
            .output
            .mixer()
            .set_music_volumes([MAKE_UP * MUSIC * f32::from(guns > 1); 2]);
        for _ in 0..3 * TICK_RATE {
            game.step();
            let events: Vec<_> = game.drain_events().collect();
            shots += events
                .iter()
                .filter(|event| matches!(event, Event::Fired { .. }))
                .count();
            player.play(
                events.iter().filter_map(|event| Cue::of(event, &config)),
                &listener,
                MAKE_UP,
            );
            samples.extend(device.by_ref().take((2 * RATE / TICK_RATE) as usize));
        }
        assert!(
            shots >= guns as usize,
            "{guns} guns fired only {shots} shots"
        );
        samples
    }

    fn power(samples: &[f32]) -> f32 {
        samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32
    }

    #[test]
    fn fifty_machine_guns_and_the_music_do_not_clip() {
        let one = firefight(1);
        let fifty = firefight(50);
        assert!(power(&one) > 1e-4 && power(&fifty) > power(&one));
        assert!(fifty.iter().all(|sample| sample.abs() < 1.0));
        // Cutting the peaks off would pass that too, but would leave many samples at the top.
        let peak = fifty
            .iter()
            .fold(0.0, |peak, sample| sample.abs().max(peak));
        assert!(
            fifty
                .iter()
                .filter(|sample| sample.abs() > 0.99 * peak)
                .count()
                < fifty.len() / 200
        );
    }
}
