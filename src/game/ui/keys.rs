//! The names of keys. A binding is a position, so its name is the US one until the key is pressed
//! and shows what it types here.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::Follow;
use crate::game::settings::Binding;

#[derive(Resource, Default)]
pub struct KeyNames(HashMap<KeyCode, String>);

impl KeyNames {
    pub fn of(&self, binding: Binding) -> String {
        match binding {
            Binding::Mouse(MouseButton::Other(number)) => format!("Button {number}"),
            Binding::Mouse(button) => format!("{button:?} click"),
            Binding::Key(key) => self.0.get(&key).cloned().unwrap_or_else(|| us_name(key)),
        }
    }
}

fn us_name(key: KeyCode) -> String {
    use KeyCode::*;
    let name = match key {
        Escape => "Esc",
        ShiftLeft => "Shift",
        ShiftRight => "Right Shift",
        ControlLeft => "Ctrl",
        ControlRight => "Right Ctrl",
        AltLeft => "Alt",
        AltRight => "Right Alt",
        ArrowUp => "↑",
        ArrowDown => "↓",
        ArrowLeft => "←",
        ArrowRight => "→",
        Backquote => "`",
        Minus => "-",
        Equal => "=",
        BracketLeft => "[",
        BracketRight => "]",
        Backslash => "\\",
        Semicolon => ";",
        Quote => "'",
        Comma => ",",
        Period => ".",
        Slash => "/",
        _ => {
            return format!("{key:?}")
                .trim_start_matches("Key")
                .trim_start_matches("Digit")
                .replace("Numpad", "Num ");
        }
    };
    name.into()
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyNames>()
        .add_systems(Update, learn.in_set(Follow));
}

fn learn(mut presses: MessageReader<KeyboardInput>, mut names: ResMut<KeyNames>) {
    for press in presses.read() {
        // Every layout that puts a letter on the row of digits prints the digit there too.
        if let Key::Character(typed) = &press.logical_key
            && typed.chars().all(char::is_alphabetic)
            && !us_name(press.key_code).starts_with(|first: char| first.is_ascii_digit())
        {
            names.0.insert(press.key_code, typed.to_uppercase());
        }
    }
}
