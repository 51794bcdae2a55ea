//! A small match with everything in it, and a restless player, for the tests of saves and replays.

use bevy::math::Vec2;
use enfilade::{
    config::Cell,
    record::Run,
    sim::{Command, PortalColor},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::kit::Stage;

const MAP: &str = "
###%%#######%%###
#...............#
#...H...=.......#
#.......=.......#
#1..............#
#.......=......C#
#################
";

pub fn stage() -> Stage {
    let wave = "[[waves]]\ndelay = 1\ngroups = [{ enemy = 'raider', count = 6, interval = 0.3 }]\n";
    Stage::drawn(MAP, &wave.repeat(4))
        .set("levels.drawn", "lives = 1000")
        .kind("raider", "health = 30, speed = 5, bounty = 20, split = { enemy = 'scrap', count = 2 }")
        .kind("scrap", "health = 5, speed = 7, radius = 0.3")
        .set("turrets.probe", "turn_speed = 300, recoil = { kick = [0, 3, 0] }, projectile = { speed = 20, knockback = 0.3 }")
}

pub fn start(seed: u64) -> Run {
    let config = stage().config();
    Run::new(config.clone(), &config.levels["drawn"], seed)
}

/// Gives the commands that the seed and the tick decide, and plays the tick.
pub fn play_a_tick(run: &mut Run) {
    let seed = run.game().seed();
    let tick = run.game().tick();
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed << 32 | u64::from(tick));
    let cell = Cell::new(chance.random_range(1..16), chance.random_range(1..6));
    let way = Vec2::new(
        chance.random_range(-1.0..1.0),
        chance.random_range(-1.0..1.0),
    );
    let command = match chance.random_range(0..150) {
        _ if tick == 30 => Some(Command::NextWave),
        n @ 0..3 => Some(Command::Build {
            kind: ["probe", "lobber", "returner"][n].into(),
            cell,
        }),
        3 => Some(Command::Sell { cell }),
        4..7 => Some(Command::Move { direction: way }),
        7..10 => Some(Command::Shoot {
            toward: cell.as_vec2() * 2.0,
            seconds: Some(0.5),
        }),
        10..12 => Some(Command::Sling { pull: way * 2.0 }),
        12 => Some(Command::Portal {
            color: PortalColor::Blue,
            toward: Vec2::new(8.0, 2.0),
        }),
        13 => Some(Command::Portal {
            color: PortalColor::Orange,
            toward: Vec2::new(26.0, 2.0),
        }),
        _ => None,
    };
    command.map(|command| run.apply(command));
    run.step();
}

pub fn play_until(run: &mut Run, enough: impl Fn(&Run) -> bool) {
    while !enough(run) && !run.game().is_over() {
        play_a_tick(run);
    }
}

pub fn play_to(run: &mut Run, tick: u32) {
    play_until(run, |run| run.game().tick() >= tick);
}

pub fn play_out(run: &mut Run) -> u64 {
    play_until(run, |_| false);
    run.game().hash()
}
