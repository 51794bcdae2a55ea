//! Clicks and keys to intents, and which of them the world may not have.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};

use super::Act;
use super::intent::Intent;
use super::menus::Menus;
use super::toolkit::mount::{Layout, Placed};
use crate::game::audio::ButtonSound;
use crate::game::input::Pointer;
use crate::game::schedule::Frame;
use crate::game::settings::Binding;

/// The button that is lit.
#[derive(Resource, Default)]
pub struct Focus(pub Option<Intent>);

/// A press while a menu waits for a new binding.
#[derive(Message)]
pub struct Pressed(pub Binding);

/// Presses are served one a frame, so that each meets the screen that the one before led to,
/// however slow the frames are.
#[derive(Resource, Default)]
struct Queue(VecDeque<(Binding, Option<Vec2>)>);

#[derive(Default)]
struct Hand {
    /// In physical pixels.
    at: Option<Vec2>,
    /// While a button is held, whether it went down on the interface.
    began_on_interface: Option<bool>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .init_resource::<Queue>()
        .add_message::<Pressed>()
        .add_systems(
            Update,
            (gather, serve).chain().before(Act).in_set(Frame::Input),
        );
}

fn front<'a, 'b>(solids: &'a [Placed<'b>], at: Option<Vec2>) -> Option<&'a Placed<'b>> {
    solids
        .iter()
        .rfind(|blocks_pointer| at.is_some_and(|at| blocks_pointer.area.contains(at)))
}

/// Reads events in order, because on a slow renderer the pointer is often far from a click by the
/// end of its frame.
fn gather(
    mut hand: Local<Hand>,
    mut events: MessageReader<WindowEvent>,
    (layout, menus, buttons): (Layout, Res<Menus>, Res<ButtonInput<MouseButton>>),
    window: Single<&Window, With<PrimaryWindow>>,
    (mut queue, mut focus, mut pointer): (ResMut<Queue>, ResMut<Focus>, ResMut<Pointer>),
    mut sounds: MessageWriter<ButtonSound>,
) {
    let solids = layout.solids();
    let was_at = hand.at;
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => {
                hand.at = Some(moved.position * window.scale_factor())
            }
            WindowEvent::CursorLeft(_) => hand.at = None,
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => {
                let is_ours = menus.is_open() || front(&solids, hand.at).is_some();
                hand.began_on_interface = Some(is_ours);
                pointer.over_interface |= is_ours;
                queue
                    .0
                    .extend(is_ours.then_some((Binding::Mouse(click.button), hand.at)));
            }
            WindowEvent::KeyboardInput(key) if key.state.is_pressed() && menus.is_open() => {
                let may_repeat = direction(key.key_code).is_some()
                    && queue.0.is_empty()
                    && menus.rebinding.is_none();
                queue.0.extend(
                    (!key.repeat || may_repeat).then_some((Binding::Key(key.key_code), None)),
                );
            }
            _ => {}
        }
    }
    let under = front(&solids, hand.at);
    pointer.over_interface |= hand.began_on_interface.unwrap_or(under.is_some());
    pointer.captured |= menus.is_open();
    if buttons.get_pressed().len() == 0 {
        hand.began_on_interface = None;
    }

    // In a menu the keyboard's place is kept until the pointer moves onto another button.
    let hovered = under.and_then(|blocks_pointer| blocks_pointer.intent);
    if focus.0.as_ref() != hovered && (!menus.is_open() || (hovered.is_some() && hand.at != was_at))
    {
        sounds.write_batch(hovered.map(|_| ButtonSound::Hover));
        focus.0 = hovered.cloned();
    }
    let buttons = || {
        solids
            .iter()
            .filter(|blocks_pointer| blocks_pointer.intent.is_some())
    };
    if menus.is_open() && buttons().all(|button| button.intent != focus.0.as_ref()) {
        focus.0 = buttons()
            .find(|button| button.is_default)
            .or(buttons().next())
            .and_then(|button| button.intent.cloned());
    }
}

fn serve(
    (layout, menus): (Layout, Res<Menus>),
    (mut queue, mut focus): (ResMut<Queue>, ResMut<Focus>),
    (mut intents, mut presses, mut sounds): (
        MessageWriter<Intent>,
        MessageWriter<Pressed>,
        MessageWriter<ButtonSound>,
    ),
) {
    let Some((binding, at)) = queue.0.pop_front() else {
        return;
    };
    if menus.rebinding.is_some() {
        presses.write(Pressed(binding));
        return;
    }
    let solids = layout.solids();
    // A slider's notches are for the pointer; the keyboard stops on the slider itself.
    let stops: Vec<_> = solids
        .iter()
        .filter(|blocks_pointer| !matches!(blocks_pointer.intent, None | Some(Intent::Set(..))))
        .collect();
    let current = match focus.0 {
        Some(Intent::Set(setting, _)) => Some(Intent::Cycle(setting)),
        ref other => other.clone(),
    };
    let index = stops
        .iter()
        .position(|stop| stop.intent == current.as_ref());
    let mut go_to = |stop: Option<&&Placed>| {
        if let Some(stop) = stop {
            focus.0 = stop.intent.cloned();
            sounds.write(ButtonSound::Hover);
        }
        None
    };
    let asked = match binding {
        Binding::Mouse(MouseButton::Left) => {
            front(&solids, at).and_then(|blocks_pointer| blocks_pointer.intent.cloned())
        }
        Binding::Mouse(_) => None,
        Binding::Key(_) if !menus.is_open() => None,
        Binding::Key(KeyCode::Escape) => Some(Intent::Back),
        Binding::Key(KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space) => index.and(current),
        Binding::Key(KeyCode::Tab) => go_to(
            index
                .and_then(|index| stops.get(index + 1))
                .or(stops.first()),
        ),
        Binding::Key(key) => match (direction(key), index, current) {
            (None, ..) => digit(key).map(Intent::Digit),
            (Some(way), Some(_), Some(Intent::Cycle(setting))) if way.x != 0.0 => {
                Some(Intent::Step(setting, way.x as isize))
            }
            (Some(_), None, _) => go_to(stops.first()),
            (Some(way), Some(index), _) => {
                let areas: Vec<_> = stops.iter().map(|stop| stop.area).collect();
                go_to(neighbour(&areas, index, way).map(|next| &stops[next]))
            }
        },
    };
    if let Some(intent) = asked {
        sounds.write(if intent == Intent::Back {
            ButtonSound::Back
        } else {
            ButtonSound::Press
        });
        intents.write(intent);
    }
}

fn direction(key: KeyCode) -> Option<Vec2> {
    match key {
        KeyCode::ArrowUp | KeyCode::KeyW => Some(Vec2::NEG_Y),
        KeyCode::ArrowDown | KeyCode::KeyS => Some(Vec2::Y),
        KeyCode::ArrowLeft | KeyCode::KeyA => Some(Vec2::NEG_X),
        KeyCode::ArrowRight | KeyCode::KeyD => Some(Vec2::X),
        _ => None,
    }
}

fn digit(key: KeyCode) -> Option<u8> {
    let name = format!("{key:?}");
    name.strip_prefix("Digit")
        .or(name.strip_prefix("Numpad"))?
        .parse()
        .ok()
}

/// The nearest area that lies wholly that way, with those in line preferred.
fn neighbour(areas: &[Rect], from: usize, way: Vec2) -> Option<usize> {
    let here = areas[from];
    let cost = |there: &Rect| {
        let apart = there.center() - here.center();
        let reach = there.half_size() + here.half_size();
        let ahead = apart.dot(way) - reach.dot(way.abs());
        let aside = apart.dot(way.perp()).abs();
        let across = reach.dot(way.perp().abs());
        (ahead > -1.5).then(|| ahead + 8.0 * (aside - across).max(0.0) + 0.01 * aside)
    };
    let costs = areas
        .iter()
        .enumerate()
        .filter_map(|(index, area)| Some((index, cost(area)?)));
    costs
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrows_keep_to_a_line_and_leave_it_only_at_its_end() {
        let button = |x: f32, y: f32| Rect::new(x, y, x + 100.0, y + 30.0);
        let areas = [
            button(0.0, 0.0),
            button(110.0, 0.0),
            button(0.0, 90.0),
            button(300.0, 40.0),
        ];
        assert_eq!(neighbour(&areas, 0, Vec2::Y), Some(2));
        assert_eq!(neighbour(&areas, 0, Vec2::X), Some(1));
        assert_eq!(neighbour(&areas, 1, Vec2::X), Some(3));
        assert_eq!(neighbour(&areas, 0, Vec2::NEG_X), None);
    }
}
