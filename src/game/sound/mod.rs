//! Sound: the match's events and the interface's buttons become voices in one mixer, over the music.

#[cfg(target_os = "linux")]
pub(super) mod alsa;
mod cues;
mod ears;
mod library;
mod mixer;
mod music;
mod output;
mod speaker;

use bevy::audio::AddAudioSource;
use bevy::prelude::*;

use self::cues::Cue;
use self::ears::Ears;
use self::music::{Mood, Score};
use self::output::Output;
use self::speaker::Speaker;
use super::camera::Rig;
use super::files::AssetFiles;
use super::session::{MatchEvent, Session};
use super::settings::Settings;
use super::{Frame, Options};

/// The files leave headroom, which the limiter makes it safe to use.
const MAKE_UP: f32 = 1.8;
/// Sets the music beside the effects when both sliders are where they start.
const MUSIC: f32 = 2.2;
/// The ears' reach is this share of the camera's distance, and never less than so many metres.
const REACH: (f32, f32) = (0.7, 12.0);
/// Seconds after a match ends for which the music is hushed.
const FANFARE: f32 = 4.0;

/// The interface writes these.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonSound {
    Hover,
    Press,
    Back,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ButtonSound>();
    // Pictures and timings are taken in silence.
    if app.world().resource::<Options>().job.is_some() {
        return;
    }
    let mut speaker = Speaker::new(app.world().resource::<AssetFiles>().clone());
    speaker.warm();
    app.add_audio_source::<Output>()
        .add_systems(Update, (play, conduct).in_set(Frame::Present));
    let source = app.world_mut().add_asset::<Output>(speaker.output.clone());
    app.insert_resource(speaker)
        .world_mut()
        .spawn(AudioPlayer(source));
}

/// Loudness is heard on a logarithmic scale, which the square of a slider is close to.
fn loudness(settings: &Settings, slider: f32) -> f32 {
    (settings.master_volume.clamp(0.0, 1.0) * slider.clamp(0.0, 1.0)).powi(2) * MAKE_UP
}

fn play(
    mut speaker: ResMut<Speaker>,
    (mut events, mut buttons): (MessageReader<MatchEvent>, MessageReader<ButtonSound>),
    (session, rig, settings): (Res<Session>, Res<Rig>, Res<Settings>),
) {
    let focus = rig.focus();
    let ears = Ears {
        at: focus,
        right: rig.rotation * Vec3::X,
        reach: (rig.eye.distance(focus) * REACH.0).max(REACH.1),
    };
    let heard = events
        .read()
        .filter(|_| !session.is_backdrop())
        .filter_map(|MatchEvent(event)| Cue::of(event, session.game().config()));
    let pressed = buttons.read().map(|&button| Cue::of_button(button));
    speaker.play(
        heard.chain(pressed),
        &ears,
        loudness(&settings, settings.effects_volume),
    );
}

fn conduct(
    mut score: Local<Score>,
    mut over_for: Local<f32>,
    (speaker, session, settings, time): (
        Res<Speaker>,
        Res<Session>,
        Res<Settings>,
        Res<Time<Real>>,
    ),
) {
    let game = session.game();
    *over_for = if game.is_over() {
        *over_for + time.delta_secs()
    } else {
        0.0
    };
    let mood = if session.is_backdrop() || *over_for > FANFARE {
        Mood::Calm
    } else if game.is_over() {
        Mood::Hushed
    } else if game.waves().under_way() > 0 && !session.paused {
        Mood::Battle {
            enemies: game.enemies().len(),
        }
    } else {
        Mood::Calm
    };
    score.follow(mood, time.delta_secs());
    speaker.output.mixer().set_music_volumes(
        score
            .0
            .map(|volume| volume * loudness(&settings, settings.music_volume) * MUSIC),
    );
}
