//! What outlasts a match: replays, saves and progress, and the files that hold them.
//!
//! A [`Run`] is a match being recorded. It gives a [`Replay`], which a [`Playback`] plays again and
//! verifies, and a [`Save`].

mod file;
mod format_1;
pub mod output;
mod playback;
mod progress;
mod replay;
mod run;
mod store;

pub use file::{Stored, Unreadable, read, write, write_bytes};
pub use playback::Playback;
pub use progress::{Best, Progress};
pub use replay::{Entry, Position, Replay};
pub use run::{Autoplay, Run, Save};
pub use store::{Opened, Store};
