//! Limits on input that are not the range of one key. Each is well above real use; input past one
//! is refused.

/// Bytes in one file of a config folder: room for the largest map. Parsing can take over 100 times
/// that in memory.
pub const CONFIG_FILE_BYTES: u64 = 2 << 20;
/// Bytes in any other TOML: a scenario, or a config file that a save holds with every default
/// written out.
pub const FILE_BYTES: u64 = 8 << 20;
/// Bytes in all the files of a config together.
pub const CONFIG_BYTES: u64 = 32 << 20;
/// Bytes in a save or a replay, unpacked.
pub const STORED_BYTES: u64 = 512 << 20;
/// Files in one folder of a config.
pub const FILES_IN_FOLDER: usize = 1000;
/// Values changed by `--set` and a scenario's `[set]` together.
pub const OVERRIDES: usize = 1000;
/// Groups in all the waves of one level.
pub const GROUPS_IN_LEVEL: usize = 20_000;
/// Waypoints in all the routes of one level. Each needs flow fields of its own.
pub const WAYPOINTS: usize = 32;
/// Modifiers in all the waves of one level, and in one scenario.
pub const MODIFIERS: usize = 1000;
/// Cells along one side of a map.
pub const MAP_SIDE: usize = 1024;
/// Enemies alive at once. Waves wait for room, and the young of a splitter or a boss that find none
/// are not born.
pub const LIVE_ENEMIES: usize = 250_000;
/// All that one enemy can split into or call up, over every generation.
pub const DESCENDANTS: u64 = 10_000;
/// Projectiles that one gun could have in the air.
pub const SHOTS_IN_AIR: f32 = 100_000.0;
/// The size of any number that has no narrower range.
pub const NUMBER: f64 = 1e12;
/// Seconds in one headless match: six hours.
pub const MATCH_SECONDS: f64 = 21_600.0;
/// Problems listed for one file.
pub const PROBLEMS_IN_FILE: usize = 50;
