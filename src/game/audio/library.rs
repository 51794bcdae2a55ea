//! Ogg Vorbis files to samples for the mixer.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Cursor;
use std::iter;
use std::path::Path;

use bevy::prelude::*;
use rodio::source::UniformSourceIterator;
use rodio::{Decoder, Source};

use super::mixer::{Clip, RATE, Track};
use super::output::SAMPLE_RATE;
use crate::game::platform::assets::AssetFiles;

/// A sound is cut off here, so that no file can fill the memory.
const LONGEST_CLIP: usize = 10 * RATE as usize;

type Bytes = Cow<'static, [u8]>;

/// Sounds by path. One that cannot be played is reported once and is then silent.
pub struct Library {
    files: AssetFiles,
    clips: HashMap<String, Option<Clip>>,
}

impl Library {
    pub fn new(files: AssetFiles) -> Self {
        Self {
            files,
            clips: HashMap::new(),
        }
    }

    /// Mixed down to mono, because the mixer pans it.
    pub fn clip(&mut self, path: &str) -> Option<Clip> {
        if !self.clips.contains_key(path) {
            let frames = self.read(path).and_then(decode);
            let clip = frames.map(|frames| {
                frames
                    .take(LONGEST_CLIP)
                    .map(|frame| frame.x.midpoint(frame.y))
                    .collect()
            });
            self.clips.insert(path.into(), clip);
        }
        self.clips[path].clone()
    }

    /// Music is decoded as it plays, and starts again on the frame after its last.
    pub fn track(&self, path: &str) -> Track {
        let bytes = self.read(path);
        Box::new(iter::from_fn(move || decode(bytes.clone()?)).flatten())
    }

    /// The file, if it holds some sound.
    fn read(&self, path: &str) -> Option<Bytes> {
        let has_sound =
            |bytes: &Bytes| decode(bytes.clone()).is_some_and(|mut frames| frames.next().is_some());
        let cause = match self.files.read(Path::new(path)) {
            Some(bytes) if has_sound(&bytes) => return Some(bytes),
            Some(_) => "it is not an Ogg Vorbis file, or it is empty",
            None => "there is no such file in the config folder or among the built-in assets",
        };
        warn!("The sound {path} will be silent: {cause}.");
        None
    }
}

/// Stereo frames at the mixer's rate.
fn decode(bytes: Bytes) -> Option<impl Iterator<Item = Vec2> + Send> {
    let decoder = Decoder::new(Cursor::new(bytes)).ok()?;
    // Rodio reaches a lower channel count by dropping channels, so it converts only the rate.
    let channels = decoder.channels();
    let mut samples = UniformSourceIterator::new(decoder, channels, SAMPLE_RATE);
    let mut frame = vec![0.0; channels.get().into()];
    Some(iter::from_fn(move || {
        for sample in &mut frame {
            *sample = samples.next()?;
        }
        Some(to_stereo(&frame))
    }))
}

/// Stereo stays as it is. Any other layout is mixed into both sides alike.
fn to_stereo(frame: &[f32]) -> Vec2 {
    match *frame {
        [left, right] => Vec2::new(left, right),
        _ => Vec2::splat(frame.iter().sum::<f32>() / frame.len() as f32),
    }
}
#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Sources;

    #[test]
    fn a_designers_missing_or_broken_sound_is_silent() {
        let folder = tempfile::tempdir().unwrap();
        let mut library = Library::new(AssetFiles::new(Some(folder.path())));
        let good = library.files.read(Path::new("sounds/blast.ogg")).unwrap();
        for (name, bytes) in [
            ("text.ogg", &b"not a sound"[..]),
            ("cut.ogg", &good[..200]),
            ("good.ogg", &good),
        ] {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        for name in ["text.ogg", "cut.ogg", "missing.ogg"] {
            assert!(library.clip(name).is_none(), "{name}");
            assert_eq!(library.track(name).next(), None, "{name}");
        }
        assert!(
            library
                .clip("good.ogg")
                .unwrap()
                .iter()
                .any(|sample| sample.abs() > 0.1)
        );
    }

    #[test]
    fn every_sound_that_the_game_or_its_config_names_can_be_heard() {
        let config = Sources::built_in().load().unwrap();
        let tiers = config.turrets.iter().flat_map(|turret| &turret.tiers);
        let guns = tiers
            .map(|tier| &tier.sound)
            .chain([&config.game.hero.sound])
            .map(|sound| sound.as_ref().unwrap().as_str());
        let cues: Vec<_> = include_str!("cues.rs")
            .split('"')
            .filter(|text| text.ends_with(".ogg"))
            .collect();
        assert!(!cues.is_empty());
        let mut library = Library::new(AssetFiles::new(None));
        let values = config.values();
        let looks = values
            .iter()
            .filter(|(key, _)| key.0[0] == "looks" && key.0.ends_with(&["sound".into()]));
        let looks = looks.filter_map(|(_, path)| path.as_str());
        for path in guns.chain(cues).chain(looks) {
            assert!(
                library
                    .clip(path)
                    .is_some_and(|clip| clip.iter().any(|sample| sample.abs() > 0.02)),
                "{path}"
            );
        }
    }

    #[test]
    fn a_stereo_sound_keeps_both_its_channels() {
        let mut library = Library::new(AssetFiles::new(None));
        let path = "music/calm.ogg";
        let file = Decoder::new(Cursor::new(library.read(path).unwrap())).unwrap();
        assert_eq!(
            (file.channels().get(), file.sample_rate()),
            (2, SAMPLE_RATE)
        );
        let samples: Vec<f32> = file.take(2 * RATE as usize).collect();
        let frames = samples.as_chunks::<2>().0;
        assert!(
            frames
                .iter()
                .any(|[left, right]| (left - right).abs() > 0.001)
        );
        for (heard, [left, right]) in library.clip(path).unwrap().iter().zip(frames) {
            assert!((heard - (left + right) / 2.0).abs() < 1e-6);
        }
    }

    #[test]
    fn no_channel_of_a_surround_sound_is_dropped() {
        for channel in 0..6 {
            let mut frame = [0.0; 6];
            frame[channel] = 0.6;
            assert!(to_stereo(&frame).abs_diff_eq(Vec2::splat(0.1), 1e-6));
        }
    }

    #[test]
    fn the_layers_of_music_loop_in_step() {
        let library = Library::new(AssetFiles::new(None));
        // 32 bars of 4 beats, at 112 beats a minute.
        let frames = 32 * 4 * 60 * RATE as usize / 112;
        for path in super::super::music::LAYERS {
            let mut music = library.track(path);
            let opening: Vec<_> = music.by_ref().take(500).collect();
            assert_eq!(
                music.skip(frames - 500).take(500).collect::<Vec<_>>(),
                opening,
                "{path}"
            );
        }
    }
}
