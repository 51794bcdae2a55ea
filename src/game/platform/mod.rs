//! Everything that depends on the machine: the engine's set-up, files, the clock and threads.

#[cfg(target_os = "linux")]
mod alsa;
pub mod assets;
pub mod clock;
pub mod engine;
pub mod panics;
