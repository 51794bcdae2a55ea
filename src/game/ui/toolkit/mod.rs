//! The toolkit. A screen is a function from the game's state to a tree of [`Element`]s, called
//! every frame; [`mount`] changes only the Bevy UI nodes that differ from the frame before.

mod element;
mod icons;
mod minimap;
pub(super) mod mount;
pub(super) mod style;
mod widgets;

pub(super) use element::{Element, column, icon, minimap, row, space, text, title};
pub(super) use widgets::*;
