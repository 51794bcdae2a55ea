//! Ogg Vorbis files to samples for the mixer.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Cursor;
use std::iter;
use std::path::Path;

use bevy::audio::ChannelCount;
use bevy::prelude::*;
use rodio::Decoder;
use rodio::source::UniformSourceIterator;

use super::mixer::{Clip, RATE, Track};
use super::output::{SAMPLE_RATE, STEREO};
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

    pub fn clip(&mut self, path: &str) -> Option<Clip> {
        if !self.clips.contains_key(path) {
            let samples = self
                .read(path)
                .and_then(|bytes| decode(bytes, ChannelCount::MIN));
            self.clips.insert(
                path.into(),
                samples.map(|samples| samples.take(LONGEST_CLIP).collect()),
            );
        }
        self.clips[path].clone()
    }

    /// Music is decoded as it plays, and starts again on the frame after its last.
    pub fn track(&self, path: &str) -> Track {
        let bytes = self.read(path);
        let mut samples = iter::from_fn(move || decode(bytes.clone()?, STEREO)).flatten();
        Box::new(iter::from_fn(move || Some(Vec2::new(samples.next()?, samples.next()?))).fuse())
    }

    /// The file, if it holds some sound.
    fn read(&self, path: &str) -> Option<Bytes> {
        let has_sound = |bytes: &Bytes| {
            decode(bytes.clone(), STEREO)
                .and_then(|mut samples| samples.next())
                .is_some()
        };
        let cause = match self.files.read(Path::new(path)) {
            Some(bytes) if has_sound(&bytes) => return Some(bytes),
            Some(_) => "it is not an Ogg Vorbis file, or it is empty",
            None => "there is no such file in the config folder or among the built-in assets",
        };
        warn!("The sound {path} will be silent: {cause}.");
        None
    }
}

fn decode(bytes: Bytes, channels: ChannelCount) -> Option<impl Iterator<Item = f32> + Send> {
    Some(UniformSourceIterator::new(
        Decoder::new(Cursor::new(bytes)).ok()?,
        channels,
        SAMPLE_RATE,
    ))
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
        for path in guns.chain(cues) {
            assert!(
                library
                    .clip(path)
                    .is_some_and(|clip| clip.iter().any(|sample| sample.abs() > 0.02)),
                "{path}"
            );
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
