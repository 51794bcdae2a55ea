//! Firing each kind of weapon. Projectiles have a folder of their own.

mod area;
mod beam;
mod gun;
mod recoil;

pub(super) use area::Area;
pub(super) use beam::fire_beam;
pub use gun::Gun;
pub use recoil::Recoil;
