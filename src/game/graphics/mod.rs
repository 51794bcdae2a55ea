//! Draws the match. `view` lists what is on screen, `render` draws that list with `models`, and
//! `effects` adds particles.

mod effects;
pub mod models;
mod moments;
pub mod palette;
mod quality;
pub mod render;
mod view;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        palette::plugin,
        quality::plugin,
        render::plugin,
        view::plugin,
        effects::plugin,
    ));
}
