//! Sound: the match's events and the interface's buttons become voices in one mixer, over the
//! music.

mod cues;
mod library;
mod listener;
mod mixer;
mod music;
mod output;
mod player;

use bevy::audio::AddAudioSource;
use bevy::prelude::*;

use self::cues::Cue;
use self::listener::Listener;
use self::music::{LayerVolumes, Mood};
use self::output::Output;
use self::player::SoundPlayer;
use crate::game::camera::Rig;
use crate::game::options::Options;
use crate::game::platform::assets::AssetFiles;
use crate::game::schedule::{Frame, Screen};
use crate::game::session::{MatchEvent, Session};
use crate::game::settings::Settings;

/// Make-up gain. The files are quiet, and the limiter stops the louder mix from clipping.
const MAKE_UP: f32 = 1.8;
/// The music's gain, which balances it with the effects at the default settings.
const MUSIC: f32 = 2.2;
/// A sound has half its strength at this share of the camera's distance, and never nearer than
/// `LEAST_REACH` metres.
const REACH_SHARE: f32 = 0.7;
const LEAST_REACH: f32 = 12.0;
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
    let mut player = SoundPlayer::new(app.world().resource::<AssetFiles>().clone());
    player.warm();
    app.add_audio_source::<Output>()
        .insert_resource(Mood::Calm)
        .add_systems(OnEnter(Screen::Title), |mut mood: ResMut<Mood>| {
            *mood = Mood::Calm
        })
        .add_systems(
            Update,
            (
                (play_events, choose_mood).run_if(in_state(Screen::Playing)),
                play_buttons,
                update_music,
            )
                .in_set(Frame::Present),
        );
    let source = app.world_mut().add_asset::<Output>(player.output.clone());
    app.insert_resource(player)
        .world_mut()
        .spawn(AudioPlayer(source));
}

/// Loudness is heard on a logarithmic scale, which the square of a slider is close to.
fn loudness(settings: &Settings, slider: f32) -> f32 {
    (settings.master_volume.clamp(0.0, 1.0) * slider.clamp(0.0, 1.0)).powi(2) * MAKE_UP
}

fn listener(rig: &Rig) -> Listener {
    let focus = rig.focus();
    Listener {
        at: focus,
        right: rig.rotation * Vec3::X,
        reach: (rig.eye.distance(focus) * REACH_SHARE).max(LEAST_REACH),
    }
}

fn play_events(
    mut player: ResMut<SoundPlayer>,
    mut events: MessageReader<MatchEvent>,
    session: Res<Session>,
    rig: Res<Rig>,
    settings: Res<Settings>,
) {
    let config = session.game().config();
    let cues = events
        .read()
        .filter_map(|MatchEvent(event)| Cue::of(event, config));
    player.play(
        cues,
        &listener(&rig),
        loudness(&settings, settings.effects_volume),
    );
}

fn play_buttons(
    mut player: ResMut<SoundPlayer>,
    mut buttons: MessageReader<ButtonSound>,
    rig: Res<Rig>,
    settings: Res<Settings>,
) {
    let cues = buttons.read().map(|&button| Cue::of_button(button));
    player.play(
        cues,
        &listener(&rig),
        loudness(&settings, settings.effects_volume),
    );
}

fn choose_mood(
    mut mood: ResMut<Mood>,
    mut over_for: Local<f32>,
    session: Res<Session>,
    time: Res<Time<Real>>,
) {
    let game = session.game();
    *over_for = if game.is_over() {
        *over_for + time.delta_secs()
    } else {
        0.0
    };
    *mood = if *over_for > FANFARE {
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
}

fn update_music(
    mut volumes: Local<LayerVolumes>,
    mood: Res<Mood>,
    player: Res<SoundPlayer>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    volumes.follow(*mood, time.delta_secs());
    let gain = loudness(&settings, settings.music_volume) * MUSIC;
    player
        .output
        .mixer()
        .set_music_volumes(volumes.0.map(|volume| volume * gain));
}
