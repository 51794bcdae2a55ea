//! The one integration-test binary, because each would link Bevy again. One module a topic.

mod allocation;
mod camera;
mod commands;
mod docs;
mod editing;
mod hero;
mod kit;
mod money;
mod pool;
mod portals;
mod projectiles;
mod recoil;
mod reference;
mod replays;
mod routes;
mod saves;
mod skirmish;
mod sling;
mod statistics;
mod store;
mod studies;
mod targeting;
mod traits;
mod turrets;
mod waves;
#[cfg(feature = "game")]
mod window_assets;
#[cfg(feature = "game")]
mod window_camera;
#[cfg(feature = "game")]
mod window_controls;
#[cfg(feature = "game")]
mod window_harness;
#[cfg(feature = "game")]
mod window_pace;
#[cfg(feature = "game")]
mod window_pictures;
#[cfg(feature = "game")]
mod window_tuning;
