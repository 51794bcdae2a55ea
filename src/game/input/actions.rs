//! Turns button presses into actions, by the player's bindings.

use std::ops::Deref;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::{ActionState, ClashStrategy, InputManagerPlugin, InputMap};

use crate::game::settings::{Action, Binding, Settings};

/// The state of every action this frame.
#[derive(SystemParam)]
pub struct Actions<'w, 's>(Single<'w, 's, &'static ActionState<Action>>);

impl Deref for Actions<'_, '_> {
    type Target = ActionState<Action>;

    fn deref(&self) -> &Self::Target {
        *self.0
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Action>::default())
        // No action is a chord, so there are no clashes to search for.
        .insert_resource(ClashStrategy::PressAll)
        .add_systems(
            PreUpdate,
            bind.run_if(resource_changed::<Settings>)
                .before(InputManagerSystem::Update),
        )
        .add_systems(
            PreUpdate,
            keep_short_taps.in_set(InputManagerSystem::ManualControl),
        );
    app.world_mut().spawn((
        InputMap::<Action>::default(),
        ActionState::<Action>::default(),
    ));
}

fn bind(settings: Res<Settings>, mut map: Single<&mut InputMap<Action>>) {
    map.clear();
    for (&action, &binding) in &settings.bindings {
        match binding {
            Binding::Key(KeyCode::ShiftLeft) => {
                map.insert_one_to_many(action, [KeyCode::ShiftLeft, KeyCode::ShiftRight])
            }
            Binding::Key(key) => map.insert(action, key),
            Binding::Mouse(button) => map.insert(action, button),
        };
    }
}

/// The input manager misses a button that goes down and up within one frame, which on a slow
/// renderer is most clicks.
fn keep_short_taps(
    settings: Res<Settings>,
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut state: Single<&mut ActionState<Action>>,
) {
    for (action, &binding) in &settings.bindings {
        let tapped = match binding {
            Binding::Key(key) => keys.just_pressed(key),
            Binding::Mouse(button) => buttons.just_pressed(button),
        };
        if tapped {
            state.release(action);
            state.press(action);
        }
    }
}
