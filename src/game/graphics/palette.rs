//! The colours that mean something, for the world and the interface alike.

use bevy::prelude::*;

use crate::config::Rgb;
use crate::game::schedule::Frame;
use crate::game::settings::Settings;

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Palette {
    /// The player's side, and whatever is allowed.
    pub friendly: LinearRgba,
    /// Enemies and their routes, and whatever is refused.
    pub hostile: LinearRgba,
    /// The blue portal, then the orange one. Nothing else uses these.
    pub portals: [LinearRgba; 2],
}

/// What a burrower throws up.
pub const EARTH: LinearRgba = LinearRgba::rgb(0.16, 0.1, 0.07);

pub(super) const USUAL: Palette = Palette {
    friendly: LinearRgba::rgb(0.03, 0.85, 0.62),
    hostile: LinearRgba::rgb(1.0, 0.04, 0.1),
    portals: [
        LinearRgba::rgb(0.02, 0.25, 1.0),
        LinearRgba::rgb(1.0, 0.27, 0.01),
    ],
};

/// Sides differ along blue and yellow, and in lightness, which red-green colour blindness leaves
/// alone.
const COLOUR_BLIND: Palette = Palette {
    friendly: LinearRgba::rgb(0.25, 0.8, 1.0),
    hostile: LinearRgba::rgb(1.0, 0.8, 0.02),
    portals: [
        LinearRgba::rgb(0.02, 0.12, 1.0),
        LinearRgba::rgb(0.9, 0.15, 0.0),
    ],
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(USUAL)
        .add_systems(Update, choose.in_set(Frame::Input));
}

fn choose(settings: Res<Settings>, mut palette: ResMut<Palette>) {
    palette.set_if_neq(if settings.colour_blind {
        COLOUR_BLIND
    } else {
        USUAL
    });
}

pub fn linear(Rgb([red, green, blue]): Rgb) -> LinearRgba {
    Color::srgb_u8(red, green, blue).into()
}
