//! Adds voices and music into one stereo signal that never clips.

use std::sync::Arc;

use bevy::math::Vec2;

/// Frames a second, of every clip and of the mix.
pub const RATE: u32 = 44_100;
pub const MAX_VOICES: usize = 24;
/// So that one kind of gun cannot crowd out every other sound.
const MAX_OF_ONE_CLIP: usize = 4;
const CEILING: f32 = 0.95;
/// Shares of the way to its goal that a level moves each frame.
const LIMITER_RELEASE: f32 = 1.0 / (0.2 * RATE as f32);
const VOLUME_EASING: f32 = 1.0 / (0.03 * RATE as f32);
const DECLICK: f32 = 1.0 / (0.002 * RATE as f32);

/// Mono samples.
pub type Clip = Arc<[f32]>;
/// Endless stereo frames.
pub type Track = Box<dyn Iterator<Item = Vec2> + Send>;

/// How a sound competes for the mixer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VoicePolicy {
    /// Multiplies its claim to a voice.
    pub priority: f32,
    /// Copies that start within this many seconds of each other play as one. Added, they would only
    /// sound louder and hollow.
    pub merge: f32,
}

pub struct Voice {
    clip: Clip,
    /// Left and right.
    gain: Vec2,
    pitch: f32,
    policy: VoicePolicy,
    cursor: f32,
}

impl Voice {
    pub fn new(clip: Clip, gain: Vec2, pitch: f32, policy: VoicePolicy) -> Self {
        Self {
            clip,
            gain,
            pitch,
            policy,
            cursor: 0.0,
        }
    }

    /// Sounds die away, so one that is nearly over is worth little.
    fn worth(&self) -> f32 {
        self.policy.priority * self.gain.length() * (1.0 - self.cursor / self.clip.len() as f32)
    }

    fn frame(&self) -> Option<Vec2> {
        let &[from, to] = self.clip.get(self.cursor as usize..)?.first_chunk()?;
        Some(self.gain * (from + (to - from) * self.cursor.fract()))
    }
}

struct Layer {
    track: Track,
    volume: f32,
    goal: f32,
}

#[derive(Default)]
pub struct Mixer {
    voices: Vec<Voice>,
    music: Vec<Layer>,
    /// The last samples of voices that were cut off. It decays to zero, because a jump would click.
    residue: Vec2,
    /// How far the limiter has turned the mix down, from 0 to 1.
    reduction: f32,
}

impl Mixer {
    /// The tracks run in step from their first frame, and start silent.
    pub fn new(music: impl IntoIterator<Item = Track>) -> Self {
        Self {
            music: music
                .into_iter()
                .map(|track| Layer {
                    track,
                    volume: 0.0,
                    goal: 0.0,
                })
                .collect(),
            ..Self::default()
        }
    }

    pub fn set_music_volumes(&mut self, volumes: impl IntoIterator<Item = f32>) {
        self.music
            .iter_mut()
            .zip(volumes)
            .for_each(|(layer, volume)| layer.goal = volume);
    }

    /// Starts a voice if there is room, or in the place of one that is worth less.
    pub fn play(&mut self, voice: Voice) {
        let is_copy = |other: &Voice| Arc::ptr_eq(&other.clip, &voice.clip);
        if let Some(twin) = self
            .voices
            .iter_mut()
            .find(|other| is_copy(other) && other.cursor < voice.policy.merge * RATE as f32)
        {
            twin.gain = twin.gain.max(voice.gain);
            return;
        }
        let enough_copies =
            self.voices.iter().filter(|other| is_copy(other)).count() >= MAX_OF_ONE_CLIP;
        if !enough_copies && self.voices.len() < MAX_VOICES {
            return self.voices.push(voice);
        }
        let rivals = self
            .voices
            .iter_mut()
            .filter(|other| !enough_copies || is_copy(other));
        if let Some(weakest) = rivals
            .min_by(|a, b| a.worth().total_cmp(&b.worth()))
            .filter(|it| it.worth() < voice.worth())
        {
            self.residue += weakest.frame().unwrap_or_default();
            *weakest = voice;
        }
    }

    pub fn render(&mut self, block: &mut [Vec2]) {
        for frame in block {
            self.residue *= 1.0 - DECLICK;
            let mut sum = self.residue;
            self.voices.retain_mut(|voice| {
                let heard = voice.frame().inspect(|sample| sum += *sample);
                voice.cursor += voice.pitch;
                heard.is_some()
            });
            for layer in &mut self.music {
                layer.volume += (layer.goal - layer.volume) * VOLUME_EASING;
                sum += layer.track.next().unwrap_or_default() * layer.volume;
            }
            let needed = 1.0 - CEILING / sum.abs().max_element().max(CEILING);
            self.reduction = needed.max(self.reduction * (1.0 - LIMITER_RELEASE));
            *frame = sum * (1.0 - self.reduction);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SHOT: VoicePolicy = VoicePolicy {
        priority: 1.0,
        merge: 0.04,
    };

    /// One second at a constant level, so that the mix shows which voices are playing.
    fn drone(level: f32) -> Clip {
        vec![level; RATE as usize].into()
    }

    fn voice(clip: &Clip, priority: f32) -> Voice {
        Voice::new(
            clip.clone(),
            Vec2::ONE,
            1.0,
            VoicePolicy { priority, ..SHOT },
        )
    }

    fn listen(mixer: &mut Mixer, seconds: f32) -> Vec<Vec2> {
        let mut block = vec![Vec2::ZERO; (seconds * RATE as f32) as usize];
        mixer.render(&mut block);
        block
    }

    fn level_after(mixer: &mut Mixer, seconds: f32) -> f32 {
        listen(mixer, seconds).last().unwrap().x
    }

    #[test]
    fn fifty_guns_firing_together_are_one_voice() {
        let mut mixer = Mixer::default();
        let gun = drone(0.25);
        (0..50).for_each(|_| mixer.play(voice(&gun, 1.0)));
        assert_eq!(level_after(&mut mixer, 0.01), 0.25);
    }

    #[test]
    fn one_clip_takes_only_its_share_of_the_voices() {
        let mut mixer = Mixer::default();
        let gun = drone(0.01);
        for _ in 0..12 {
            mixer.play(voice(&gun, 1.0));
            listen(&mut mixer, 0.05);
        }
        assert!((level_after(&mut mixer, 0.05) - 0.01 * MAX_OF_ONE_CLIP as f32).abs() < 1e-4);
    }

    #[test]
    fn with_no_device_to_drain_them_voices_do_not_pile_up() {
        let mut mixer = Mixer::default();
        (0..100).for_each(|_| mixer.play(voice(&drone(0.1), 1.0)));
        assert_eq!(mixer.voices.len(), MAX_VOICES);
    }

    #[test]
    fn an_alert_gets_through_a_full_mixer_and_a_distant_shot_does_not() {
        let mut mixer = Mixer::default();
        (0..MAX_VOICES).for_each(|_| mixer.play(voice(&drone(0.0), 1.0)));
        mixer.play(Voice::new(drone(0.5), Vec2::splat(0.1), 1.0, SHOT));
        assert_eq!(level_after(&mut mixer, 0.01), 0.0);
        mixer.play(voice(&drone(0.5), 10.0));
        assert_eq!(level_after(&mut mixer, 0.01), 0.5);
    }

    #[test]
    fn a_voice_at_twice_the_pitch_ends_in_half_the_time() {
        let mut mixer = Mixer::default();
        mixer.play(Voice::new(drone(0.5), Vec2::ONE, 2.0, SHOT));
        assert_eq!(level_after(&mut mixer, 0.49), 0.5);
        assert_eq!(level_after(&mut mixer, 0.02), 0.0);
        assert!(mixer.voices.is_empty());
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(32))]
        #[test]
        fn the_mix_never_clips(voices in prop::collection::vec((0.1f32..1.0, 0.0f32..4.0, 0.5f32..2.0), 1..60)) {
            let mut mixer = Mixer::new([Box::new(std::iter::repeat(Vec2::ONE)) as Track]);
            mixer.set_music_volumes([1.0]);
            for (step, gain, pitch) in voices {
                let clip = (0..2000).map(|index| (index as f32 * step).fract() * 2.0 - 1.0).collect();
                mixer.play(Voice::new(clip, Vec2::new(gain, 1.0), pitch, SHOT));
                prop_assert!(listen(&mut mixer, 0.002).iter().all(|frame| frame.abs().max_element() < 1.0));
            }
        }
    }
}
