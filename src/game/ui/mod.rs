//! The player's interface. Each frame [`input`] turns clicks and keys into [`Intent`]s, the modules that own them carry them out,
//! and [`draw`] describes the screen anew from [`Facts`].

mod facts;
mod hud;
mod input;
mod intent;
mod keeping;
mod keys;
mod kit;
mod menus;
mod notices;
mod words;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
pub(super) use notices::Notices;

use self::facts::Facts;
use self::intent::Intent;
use self::kit::mount::{Fonts, Mounter, Shown};
use self::kit::style::SMALLEST_SCREEN;
use super::Frame;
use super::settings::Settings;

/// Intents are read before this set and carried out in it, all before the world sees the frame's input.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Act;

/// Whatever follows the match, between its ticks and the drawing.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Follow;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Intent>()
        .init_resource::<Fonts>()
        .init_resource::<Shown>()
        .configure_sets(
            Update,
            (Act.in_set(Frame::Input), Follow.in_set(Frame::Present)),
        )
        .add_systems(
            Update,
            (
                fit.in_set(Follow),
                draw.after(Follow).in_set(Frame::Present),
            ),
        )
        .add_plugins((
            input::plugin,
            keys::plugin,
            notices::plugin,
            keeping::plugin,
            hud::plugin,
            menus::plugin,
        ));
}

fn draw(facts: Facts, mut shown: ResMut<Shown>, mut mounter: Mounter, mut commands: Commands) {
    let menu = menus::view(&facts);
    let hud = menu.is_none().then(|| hud::view(&facts));
    let notices = menu.is_some().then(|| notices::over_menu(&facts));
    // Not every window manager keeps to a window's least size, and Bevy panics on a node of negative size.
    let least = |node: &mut Node| {
        (node.min_width, node.min_height) = (px(SMALLEST_SCREEN.x), px(SMALLEST_SCREEN.y))
    };
    let screen = kit::column(0.0)
        .cover()
        .style(least)
        .maybe(hud)
        .maybe(menu)
        .maybe(notices);
    mounter.show(&mut shown, screen, facts.focus(), facts.density());
    for problem in mounter.icons.problems.drain(..) {
        commands
            .queue(|world: &mut World| world.resource_mut::<notices::Notices>().report(problem));
    }
}

fn fit(
    window: Single<&Window, With<PrimaryWindow>>,
    settings: Res<Settings>,
    mut scale: ResMut<UiScale>,
) {
    let wanted = scale_for(window.size(), settings.interface_scale);
    if scale.0 != wanted {
        scale.0 = wanted;
    }
}

/// The interface grows a little slower than the window, and never so far that a screen would not fit.
fn scale_for(window: Vec2, preference: f32) -> f32 {
    // Each scale has its own glyph atlases, so dragging a window's corner must not visit hundreds.
    const STEP: f32 = 0.05;
    let fit = (window / Vec2::new(1280.0, 720.0)).min_element();
    let wanted =
        (fit.min(0.3 + 0.7 * fit) * preference).min((window / SMALLEST_SCREEN).min_element());
    ((wanted / STEP + 1e-3).floor() * STEP).max(0.2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_screen_fits_at_any_scale_that_a_player_can_ask_for() {
        for window in [
            (320.0, 180.0),
            (1280.0, 720.0),
            (1920.0, 1080.0),
            (2560.0, 1080.0),
            (800.0, 1200.0),
        ]
        .map(Vec2::from)
        {
            for preference in [0.8, 1.0, 1.25, 100.0] {
                assert!(
                    (window / scale_for(window, preference))
                        .cmpge(SMALLEST_SCREEN - 0.1)
                        .all(),
                    "{window} at {preference}"
                );
            }
        }
        assert_eq!(scale_for(Vec2::new(1280.0, 720.0), 1.0), 1.0);
        assert!(
            scale_for(Vec2::ZERO, 1.0) > 0.0,
            "a minimised window has no size"
        );
    }
}
