//! Each setting as a row of values, so that one widget and one set of keys serve them all.

use bevy::prelude::*;

use crate::game::settings::{Quality, Settings, WindowStyle};
use crate::game::ui::intent::Intent;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    MasterVolume,
    EffectsVolume,
    MusicVolume,
    Window,
    Quality,
    InterfaceScale,
    ScreenShake,
    ReducedFlashing,
    ColourBlind,
    Hints,
}

const WINDOWS: [WindowStyle; 2] = [WindowStyle::Windowed, WindowStyle::Fullscreen];
const QUALITIES: [Option<Quality>; 4] = [
    None,
    Some(Quality::Low),
    Some(Quality::Medium),
    Some(Quality::High),
];
const SCALES: [f32; 5] = [0.8, 0.9, 1.0, 1.1, 1.25];
/// A slider's values are 0 and this many more.
pub(super) const NOTCHES: usize = 10;

impl Setting {
    /// The names of its values. A slider's have none.
    pub(super) fn labels(self) -> Option<Vec<String>> {
        let named = |names: &[&str]| Some(names.iter().map(ToString::to_string).collect());
        match self {
            Self::MasterVolume | Self::EffectsVolume | Self::MusicVolume | Self::ScreenShake => {
                None
            }
            Self::Window => named(&["Windowed", "Full screen"]),
            Self::Quality => named(&["Auto", "Low", "Medium", "High"]),
            Self::InterfaceScale => {
                Some(SCALES.map(|scale| format!("{:.0}%", scale * 100.0)).into())
            }
            Self::ReducedFlashing | Self::ColourBlind | Self::Hints => named(&["Off", "On"]),
        }
    }

    fn values(self) -> usize {
        self.labels().map_or(NOTCHES + 1, |labels| labels.len())
    }

    pub(super) fn get(self, settings: &Settings) -> usize {
        let notch = |share: f32| (share * NOTCHES as f32).round() as usize;
        match self {
            Self::MasterVolume => notch(settings.master_volume),
            Self::EffectsVolume => notch(settings.effects_volume),
            Self::MusicVolume => notch(settings.music_volume),
            Self::ScreenShake => notch(settings.screen_shake),
            Self::Window => WINDOWS
                .iter()
                .take_while(|&&style| style != settings.window)
                .count(),
            Self::Quality => QUALITIES
                .iter()
                .take_while(|&&quality| quality != settings.quality)
                .count(),
            Self::InterfaceScale => SCALES[1..]
                .iter()
                .filter(|&&scale| scale <= settings.interface_scale)
                .count(),
            Self::ReducedFlashing => settings.reduced_flashing.into(),
            Self::ColourBlind => settings.colour_blind.into(),
            Self::Hints => settings.hints.into(),
        }
    }

    fn set(self, settings: &mut Settings, value: usize) {
        let share = value as f32 / NOTCHES as f32;
        let on = value > 0;
        match self {
            Self::MasterVolume => settings.master_volume = share,
            Self::EffectsVolume => settings.effects_volume = share,
            Self::MusicVolume => settings.music_volume = share,
            Self::ScreenShake => settings.screen_shake = share,
            Self::Window => settings.window = WINDOWS[value],
            Self::Quality => settings.quality = QUALITIES[value],
            Self::InterfaceScale => settings.interface_scale = SCALES[value],
            Self::ReducedFlashing => settings.reduced_flashing = on,
            Self::ColourBlind => settings.colour_blind = on,
            Self::Hints => settings.hints = on,
        }
    }
}

pub(super) fn act(mut intents: MessageReader<Intent>, mut settings: ResMut<Settings>) {
    for intent in intents.read() {
        match *intent {
            Intent::Set(setting, value) => setting.set(&mut settings, value),
            Intent::Step(setting, by) => {
                let value = setting.get(&settings).saturating_add_signed(by);
                setting.set(&mut settings, value.min(setting.values() - 1));
            }
            // A slider that wrapped round would leap from full to nothing at a click on its name.
            Intent::Cycle(setting) if setting.labels().is_some() => {
                let value = (setting.get(&settings) + 1) % setting.values();
                setting.set(&mut settings, value);
            }
            Intent::SkipHints => settings.hints = false,
            _ => {}
        }
    }
}
#[cfg(test)]
mod tests {
    use super::super::settings::ROWS;
    use super::*;

    #[test]
    fn each_setting_holds_every_value_and_moves_no_other() {
        for (setting, _) in ROWS {
            for value in 0..setting.values() {
                let mut settings = Settings::default();
                setting.set(&mut settings, value);
                for (other, _) in ROWS {
                    let expected = if other == setting {
                        value
                    } else {
                        other.get(&Settings::default())
                    };
                    assert_eq!(
                        other.get(&settings.clone().sanitised()),
                        expected,
                        "{other:?} with {setting:?} at {value}"
                    );
                }
            }
        }
    }
}
