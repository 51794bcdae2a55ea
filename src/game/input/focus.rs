//! The window losing the keyboard's focus to another.

use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use leafwing_input_manager::plugin::InputManagerSystem;

/// The player has switched to another window.
#[derive(Message)]
pub struct FocusLost;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FocusLost>().add_systems(
        PreUpdate,
        watch.after(InputSystems).before(InputManagerSystem::Unify),
    );
}

fn watch(
    mut changes: MessageReader<WindowFocused>,
    mut had_focus: Local<bool>,
    mut buttons: ResMut<ButtonInput<MouseButton>>,
    mut lost: MessageWriter<FocusLost>,
) {
    for change in changes.read() {
        // Some platforms say that a new window has no focus, which is no loss.
        if *had_focus && !change.focused {
            // Bevy releases the keys, but the other window would get the buttons' release.
            buttons.release_all();
            lost.write(FocusLost);
        }
        *had_focus = change.focused;
    }
}
