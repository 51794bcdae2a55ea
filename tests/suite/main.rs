//! The one integration-test binary, because each would link Bevy again. One module a topic.

mod allocation;
mod commands;
mod kit;
mod recoil;
mod replays;
mod saves;
mod skirmish;
mod store;
