//! Plays the mixer as Bevy's one audio source. However busy the fight, and with or without a
//! device, it is one entity.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::audio::{ChannelCount, Decodable, SampleRate, Source};
use bevy::prelude::*;

use super::mixer::{Mixer, RATE};

pub const STEREO: ChannelCount = ChannelCount::new(2).unwrap();
pub const SAMPLE_RATE: SampleRate = SampleRate::new(RATE).unwrap();
/// Frames mixed for each taking of the lock: about 6 ms.
const BLOCK: usize = 256;

/// The mixer, shared between the game and the audio thread.
#[derive(Asset, Clone, TypePath)]
pub struct Output(Arc<Mutex<Mixer>>);

impl Output {
    pub fn new(mixer: Mixer) -> Self {
        Self(Arc::new(Mutex::new(mixer)))
    }

    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Decodable for Output {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream {
            output: self.clone(),
            block: [Vec2::ZERO; BLOCK],
            sample: 0,
        }
    }
}

pub struct Stream {
    output: Output,
    block: [Vec2; BLOCK],
    sample: usize,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.sample == 0 {
            self.output.mixer().render(&mut self.block);
        }
        let value = self.block[self.sample / 2][self.sample % 2];
        self.sample = (self.sample + 1) % (2 * BLOCK);
        Some(value)
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        SAMPLE_RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
