//! Everything that depends on the machine: the engine's set-up, files, the clock, threads, and the
//! ways that a process ends. A port to another platform replaces these.

#[cfg(target_os = "linux")]
mod alsa;
pub mod assets;
pub mod clock;
pub mod engine;
pub mod files;
pub mod panics;
pub mod shutdown;
pub mod threads;
