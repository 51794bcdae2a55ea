//! The one integration-test binary, because each would link Bevy again. One module a topic.

mod acceptance;
mod allocation;
mod bots;
mod camera;
mod campaign;
mod commands;
mod composing;
mod determinism;
mod docs;
mod editing;
mod enemies;
mod false_passes;
mod formats;
mod fuzz;
mod gate_error_rates;
mod gates;
mod hero;
mod ignored_edits;
mod jobs;
mod kit;
mod layers;
mod limits;
mod looks;
mod mistakes;
mod money;
mod outputs;
mod pool;
mod portals;
mod projectiles;
mod random_matches;
mod random_stage;
mod recoil;
mod reference;
mod replays;
mod resuming;
mod routes;
mod saved_files;
mod saves;
mod skirmish;
mod sling;
mod space;
mod statistics;
mod store;
mod studies;
mod study_kit;
mod targeting;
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
mod window_leaving;
#[cfg(feature = "game")]
mod window_menus;
#[cfg(feature = "game")]
mod window_pace;
#[cfg(feature = "game")]
mod window_pictures;
#[cfg(feature = "game")]
mod window_saves;
#[cfg(feature = "game")]
mod window_soak;
#[cfg(feature = "game")]
mod window_tuning;
