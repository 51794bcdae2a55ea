//! The one integration-test binary, because each would link Bevy again. One module a topic.

mod kit;
mod recoil;
