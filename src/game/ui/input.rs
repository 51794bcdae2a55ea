//! Turns clicks and menu actions into intents, through Bevy's picking and focus, and keeps them
//! from the world.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use bevy::input_focus::directional_navigation::DirectionalNavigationPlugin;
use bevy::input_focus::tab_navigation::{NavAction, TabIndex, TabNavigation};
use bevy::input_focus::{FocusCause, InputFocus};
use bevy::math::CompassOctant;
use bevy::picking::hover::HoverMap;
use bevy::prelude::*;
use bevy::ui::UiStack;
use bevy::ui::auto_directional_navigation::AutoDirectionalNavigator;

use super::intent::Intent;
use super::menus::Menus;
use super::toolkit::mount::UiButton;
use crate::game::audio::ButtonSound;
use crate::game::input::{ButtonPress, InputCapture, MenuAction};
use crate::game::schedule::{Frame, Menu};

/// What the button in focus asks for. Nodes are reused from screen to screen, so this is what lasts
/// from frame to frame, and Bevy's [`InputFocus`] is set from it.
#[derive(Resource, Default)]
pub struct FocusedIntent(pub Option<Intent>);

/// A press while a menu waits for a new binding.
#[derive(Message)]
pub struct Rebound(pub ButtonPress);

/// Presses are served one a frame, so that each meets the menu that the one before led to, however
/// slow the frames are.
#[derive(Resource, Default)]
struct PressQueue(VecDeque<ButtonPress>);

/// Where an open menu takes the input from the world.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Capture;

#[derive(SystemParam)]
struct Output<'w> {
    intents: MessageWriter<'w, Intent>,
    sounds: MessageWriter<'w, ButtonSound>,
}

impl Output<'_> {
    fn send(&mut self, intent: Intent) {
        self.sounds.write(match intent {
            Intent::Back => ButtonSound::Back,
            _ => ButtonSound::Press,
        });
        self.intents.write(intent);
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_closed = || in_state(Menu::Closed);
    let systems = (
        capture.in_set(Capture),
        focus_hovered.run_if(is_closed()),
        (restore_focus, focus_pointed_at)
            .chain()
            .run_if(not(is_closed())),
        click,
        queue_presses,
        serve_press,
    );
    app.add_plugins(DirectionalNavigationPlugin)
        .init_resource::<FocusedIntent>()
        .init_resource::<PressQueue>()
        .add_message::<Rebound>()
        .add_systems(PreUpdate, systems.chain().in_set(Frame::Interface));
}

fn hovered(hover: &HoverMap) -> impl Iterator<Item = Entity> {
    hover.values().flat_map(|hits| hits.keys().copied())
}

/// A drag belongs to whatever it began on, wherever it goes.
fn capture(
    mut capture: ResMut<InputCapture>,
    mut began_on_interface: Local<Option<bool>>,
    hover: Res<HoverMap>,
    nodes: Query<(), With<Node>>,
    buttons: Res<ButtonInput<MouseButton>>,
    menu: Res<State<Menu>>,
) {
    let is_menu_open = *menu != Menu::Closed;
    let is_over = is_menu_open || hovered(&hover).any(|entity| nodes.contains(entity));
    if buttons.get_just_pressed().len() > 0 {
        *began_on_interface = Some(is_over);
    }
    capture.pointer |= began_on_interface.unwrap_or(is_over);
    capture.everything |= is_menu_open;
    if buttons.get_pressed().len() == 0 {
        *began_on_interface = None;
    }
}

/// Bevy's focus and the intent that remembers it, moved together.
#[derive(SystemParam)]
struct Focus<'w, 's> {
    navigator: AutoDirectionalNavigator<'w, 's>,
    intent: ResMut<'w, FocusedIntent>,
    buttons: Query<'w, 's, &'static UiButton>,
}

impl Focus<'_, '_> {
    fn bevy_focus(&mut self) -> &mut InputFocus {
        &mut self.navigator.manual_directional_navigation.focus
    }

    /// Says whether the focus is now on another button than before.
    fn set(&mut self, entity: Entity) -> bool {
        let Ok(button) = self.buttons.get(entity) else {
            return false;
        };
        let intent = Some(button.intent.clone());
        let has_moved = self.intent.0 != intent;
        self.intent.0 = intent;
        if self.bevy_focus().get() != Some(entity) {
            self.bevy_focus().set(entity, FocusCause::Navigated);
        }
        has_moved
    }
}

/// With no menu open, the focus is on whatever button the pointer is over.
fn focus_hovered(mut focus: Focus, hover: Res<HoverMap>, mut sounds: MessageWriter<ButtonSound>) {
    match hovered(&hover).find(|&entity| focus.buttons.contains(entity)) {
        Some(button) => _ = sounds.write_batch(focus.set(button).then_some(ButtonSound::Hover)),
        None => focus.intent.0 = None,
    }
}

/// Finds the button that had the focus, or else the one that the menu starts on.
fn restore_focus(mut focus: Focus, stack: Res<UiStack>) {
    let first = |is_wanted: &dyn Fn(&UiButton) -> bool| {
        let mut nodes = stack.uinodes.iter().copied();
        nodes.find(|&node| focus.buttons.get(node).is_ok_and(is_wanted))
    };
    let button = first(&|button| focus.intent.0.as_ref() == Some(&button.intent))
        .or_else(|| first(&|button| button.is_focused_first))
        .or_else(|| first(&|_| true));
    if let Some(button) = button {
        focus.set(button);
    }
}

/// In a menu the focus stays where it is until the pointer moves onto a button.
fn focus_pointed_at(
    mut focus: Focus,
    mut moves: MessageReader<Pointer<Move>>,
    mut sounds: MessageWriter<ButtonSound>,
) {
    if moves
        .read()
        .last()
        .is_some_and(|moved| focus.set(moved.entity))
    {
        sounds.write(ButtonSound::Hover);
    }
}

fn click(
    mut presses: MessageReader<Pointer<Press>>,
    buttons: Query<&UiButton>,
    menus: Res<Menus>,
    mut output: Output,
) {
    for press in presses.read() {
        if press.button == PointerButton::Primary
            && menus.rebinding.is_none()
            && let Ok(button) = buttons.get(press.entity)
        {
            output.send(button.intent.clone());
        }
    }
}

fn queue_presses(
    mut queue: ResMut<PressQueue>,
    mut presses: MessageReader<ButtonPress>,
    menu: Res<State<Menu>>,
    menus: Res<Menus>,
) {
    for &press in presses.read() {
        let is_move = matches!(press.action, Some(MenuAction::Move(_)));
        let may_repeat = is_move && queue.0.is_empty() && menus.rebinding.is_none();
        if !press.is_repeat || may_repeat {
            queue.0.push_back(press);
        }
    }
    if *menu == Menu::Closed {
        queue.0.clear();
    }
}

fn serve_press(
    mut queue: ResMut<PressQueue>,
    mut focus: Focus,
    mut output: Output,
    mut rebound: MessageWriter<Rebound>,
    menus: Res<Menus>,
    tabs: TabNavigation,
    (parents, stops): (Query<&ChildOf>, Query<(), With<TabIndex>>),
) {
    let Some(press) = queue.0.pop_front() else {
        return;
    };
    if menus.rebinding.is_some() {
        rebound.write(Rebound(press));
        return;
    }
    let Some(action) = press.action else {
        return;
    };
    // A setting's values are for the pointer. Menu actions work on the row that holds them.
    if let Some(focused) = focus.bevy_focus().get()
        && let Some(row) = parents
            .iter_ancestors(focused)
            .find(|&node| stops.contains(node))
    {
        focus.set(row);
    }
    let mut destination = None;
    match (action, focus.intent.0.clone()) {
        (MenuAction::Back, _) => output.send(Intent::Back),
        (MenuAction::Digit(digit), _) => output.send(Intent::Digit(digit)),
        (MenuAction::Confirm, Some(intent)) => output.send(intent),
        (MenuAction::Confirm, None) => {}
        (MenuAction::Move(CompassOctant::West), Some(Intent::Cycle(setting))) => {
            output.send(Intent::Step(setting, -1))
        }
        (MenuAction::Move(CompassOctant::East), Some(Intent::Cycle(setting))) => {
            output.send(Intent::Step(setting, 1))
        }
        (MenuAction::Move(way), _) => destination = focus.navigator.navigate(way).ok(),
        (MenuAction::Next, _) => {
            destination = tabs.navigate(focus.bevy_focus(), NavAction::Next).ok()
        }
    }
    if destination.is_some_and(|button| focus.set(button)) {
        output.sounds.write(ButtonSound::Hover);
    }
}
