//! What the player can ask for, and the keys that ask for it. Keys are physical positions, so WASD stays put on any layout.

use std::collections::BTreeMap;
use std::ops::Deref;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::{
    ActionState, Actionlike, ClashStrategy, InputManagerPlugin, InputMap,
};
use serde::{Deserialize, Serialize};

use super::settings::Settings;

#[derive(
    Actionlike,
    Reflect,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    North,
    South,
    West,
    East,
    /// Fire, build, select, or the blue portal.
    Primary,
    /// The sling, putting a turret away, or the orange portal.
    Secondary,
    PortalGun,
    BuildView,
    Cancel,
    NextWave,
    Pause,
    Slower,
    Faster,
    Upgrade,
    OtherUpgrade,
    Sell,
    Targeting,
    Rewind,
    Save,
    Debug,
    Tuning,
    Turret1,
    Turret2,
    Turret3,
    Turret4,
    Turret5,
    Turret6,
    Turret7,
    Turret8,
    Turret9,
}

impl Action {
    /// The actions that pick the turrets of the build bar, from the left.
    pub const TURRETS: [Self; 9] = {
        use Action::*;
        [
            Turret1, Turret2, Turret3, Turret4, Turret5, Turret6, Turret7, Turret8, Turret9,
        ]
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Binding {
    Key(KeyCode),
    Mouse(MouseButton),
}

pub fn default_bindings() -> BTreeMap<Action, Binding> {
    use KeyCode::*;
    let keys = [
        (Action::North, KeyW),
        (Action::South, KeyS),
        (Action::West, KeyA),
        (Action::East, KeyD),
        (Action::PortalGun, ShiftLeft),
        (Action::BuildView, Tab),
        (Action::Cancel, Escape),
        (Action::NextWave, Space),
        (Action::Pause, KeyP),
        (Action::Slower, KeyG),
        (Action::Faster, KeyF),
        (Action::Upgrade, KeyE),
        (Action::OtherUpgrade, KeyQ),
        (Action::Sell, KeyX),
        (Action::Targeting, KeyT),
        (Action::Rewind, Backspace),
        (Action::Save, F5),
        (Action::Debug, F3),
        (Action::Tuning, F4),
    ];
    let digits = Action::TURRETS.into_iter().zip([
        Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    ]);
    let buttons = [
        (Action::Primary, Binding::Mouse(MouseButton::Left)),
        (Action::Secondary, Binding::Mouse(MouseButton::Right)),
    ];
    keys.into_iter()
        .chain(digits)
        .map(|(action, key)| (action, Binding::Key(key)))
        .chain(buttons)
        .collect()
}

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

/// The input manager misses a button that goes down and up within one frame, which on a slow renderer is most clicks.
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
