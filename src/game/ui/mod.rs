//! The player's interface. Each frame [`input`] turns clicks and keys into [`Intent`]s, the modules
//! that own them carry them out, and [`draw`] describes the screen anew from [`UiContext`].

mod context;
mod format;
mod hud;
mod input;
mod intent;
mod keys;
mod match_actions;
mod menus;
mod notices;
mod toolkit;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
pub(super) use notices::Notices;

use self::context::UiContext;
use self::intent::Intent;
use self::toolkit::mount::{Fonts, MountedTree, Reconciler};
use self::toolkit::style::SMALLEST_SCREEN;
use crate::game::schedule::Frame;
use crate::game::settings::Settings;

/// Whatever follows the match, between its ticks and the drawing.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Follow;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Intent>()
        .init_resource::<Fonts>()
        .init_resource::<MountedTree>()
        .configure_sets(Update, Follow.in_set(Frame::Present))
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
            match_actions::plugin,
            hud::plugin,
            menus::plugin,
        ));
}

fn draw(
    ui: UiContext,
    mut shown: ResMut<MountedTree>,
    mut reconciler: Reconciler,
    mut commands: Commands,
) {
    let menu = menus::view(&ui);
    let hud = menu.is_none().then(|| hud::view(&ui));
    let notices = menu.is_some().then(|| notices::over_menu(&ui));
    // Not every window manager keeps to a window's least size, and Bevy panics on a node of
    // negative size.
    let least = |node: &mut Node| {
        node.min_width = px(SMALLEST_SCREEN.x);
        node.min_height = px(SMALLEST_SCREEN.y);
    };
    let screen = toolkit::column(0.0)
        .cover()
        .style(least)
        .maybe(hud)
        .maybe(menu)
        .maybe(notices);
    reconciler.show(&mut shown, screen, ui.focus(), ui.density());
    for problem in reconciler.icons.problems.drain(..) {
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

/// The interface grows a little slower than the window, and never so far that a screen would not
/// fit.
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
