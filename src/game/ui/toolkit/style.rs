//! The interface's colours and sizes. Sizes are pixels of a 1280×720 window.

use bevy::prelude::*;

pub const PANEL: Color = Color::srgb(0.055, 0.082, 0.118);
pub const RAISED: Color = Color::srgb(0.11, 0.16, 0.215);
pub const SUNKEN: Color = Color::srgb(0.027, 0.043, 0.063);
pub const EDGE: Color = Color::srgb(0.2, 0.28, 0.35);
/// Dims the field behind a menu.
pub const SCRIM: Color = Color::srgba(0.01, 0.02, 0.035, 0.72);
pub const TEXT: Color = Color::srgb(0.93, 0.96, 0.97);
pub const DIM: Color = Color::srgb(0.63, 0.71, 0.77);
pub const FAINT: Color = Color::srgb(0.42, 0.49, 0.55);
pub const ACCENT: Color = Color::srgb(0.2, 0.9, 0.76);
/// The fill of whatever is chosen.
pub const CHOSEN: Color = Color::srgb(0.06, 0.33, 0.31);
pub const GOLD: Color = Color::srgb(1.0, 0.81, 0.33);
pub const WARNING: Color = Color::srgb(1.0, 0.47, 0.47);
/// Tints the icon of something locked or unaffordable.
pub const SHADED: Color = Color::srgb(0.42, 0.45, 0.48);

pub const SMALL: f32 = 13.0;
pub const BODY: f32 = 15.0;
pub const LARGE: f32 = 20.0;
pub const RADIUS: f32 = 6.0;
/// Between the window's edge and the HUD.
pub const MARGIN: f32 = 10.0;
/// Every screen fits in this, which bounds the interface scale.
pub const SMALLEST_SCREEN: Vec2 = Vec2::new(1024.0, 576.0);

pub const CREDITS: &str = "icons/ui/credits.png";
pub const GUN: &str = "icons/ui/gun.png";
pub const LIFE: &str = "icons/ui/life.png";
pub const LOCK: &str = "icons/ui/lock.png";
pub const PORTAL: &str = "icons/ui/portal.png";
pub const SLING: &str = "icons/ui/sling.png";
pub const STAR: &str = "icons/ui/star.png";
pub const WAVE: &str = "icons/ui/wave.png";
