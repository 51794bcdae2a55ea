//! What buttons mean in a menu. These bindings are fixed, so that no rebinding can lock the player
//! out.

use bevy::math::CompassOctant;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use crate::game::schedule::Frame;
use crate::game::settings::Binding;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuAction {
    /// North is up the screen.
    Move(CompassOctant),
    /// On to the next button in reading order.
    Next,
    Confirm,
    Back,
    Digit(u8),
}

/// A button of any device has gone down. These come in order, however many a frame has.
#[derive(Message, Clone, Copy)]
pub struct ButtonPress {
    pub binding: Binding,
    pub action: Option<MenuAction>,
    /// Whether it is only still held.
    pub is_repeat: bool,
}

impl MenuAction {
    fn bound_to(binding: Binding) -> Option<Self> {
        use KeyCode::*;
        let Binding::Key(key) = binding else {
            return None;
        };
        let digits = [
            Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
        ];
        let numpad = [
            Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8,
            Numpad9,
        ];
        Some(match key {
            ArrowUp | KeyW => Self::Move(CompassOctant::North),
            ArrowDown | KeyS => Self::Move(CompassOctant::South),
            ArrowLeft | KeyA => Self::Move(CompassOctant::West),
            ArrowRight | KeyD => Self::Move(CompassOctant::East),
            Tab => Self::Next,
            Enter | NumpadEnter | Space => Self::Confirm,
            Escape => Self::Back,
            _ => Self::Digit(
                [digits, numpad]
                    .iter()
                    .find_map(|row| row.iter().position(|&digit| digit == key))?
                    as u8,
            ),
        })
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ButtonPress>()
        .add_systems(PreUpdate, read.in_set(Frame::Devices));
}

fn read(mut events: MessageReader<WindowEvent>, mut presses: MessageWriter<ButtonPress>) {
    for event in events.read() {
        let binding = match event {
            WindowEvent::KeyboardInput(key) if key.state.is_pressed() => Binding::Key(key.key_code),
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => {
                Binding::Mouse(click.button)
            }
            _ => continue,
        };
        presses.write(ButtonPress {
            binding,
            action: MenuAction::bound_to(binding),
            is_repeat: matches!(event, WindowEvent::KeyboardInput(key) if key.repeat),
        });
    }
}
