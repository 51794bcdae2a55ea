//! The one integration-test binary, because each would link Bevy again. One module a topic.

mod allocation;
mod camera;
mod commands;
mod hero;
mod kit;
mod money;
mod pool;
mod portals;
mod projectiles;
mod recoil;
mod replays;
mod routes;
mod saves;
mod skirmish;
mod sling;
mod store;
mod targeting;
mod traits;
mod turrets;
mod waves;
