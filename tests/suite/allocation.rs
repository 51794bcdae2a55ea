//! A steady tick allocates nothing.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use enfilade::sim::Command;

use crate::kit::Stage;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes straight to the system's allocator, and the counter needs no memory of
// its own.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_tick_allocates_nothing() {
    let map = format!(
        "{}1H{}C",
        format!("{}\n", ".".repeat(60)).repeat(20),
        ".".repeat(57)
    );
    let mut stage = Stage::drawn(&map, "")
        .kind("plodder", "health = 1e9, speed = 0.05")
        .set("turrets.probe", "turn_speed = 720");
    for n in 0..400 {
        stage = stage.enemy(
            "plodder",
            [(n % 20) as f32 * 1.5 + 7.0, (n / 20) as f32 * 1.5 + 3.0],
        );
    }
    for row in 0..9 {
        stage = stage.turret(
            ["probe", "lobber", "returner"][row % 3],
            [1, 2 * row as i32],
            90.0,
        );
    }
    let mut game = stage.start();
    game.apply(Command::Guard { on: true }).unwrap();
    let mut allocations_in = |ticks: u32| {
        let before = ALLOCATIONS.get();
        (0..ticks).for_each(|_| game.step());
        ALLOCATIONS.get() - before
    };
    assert!(
        allocations_in(3000) > 0,
        "the pool and the lists grow at first"
    );
    assert_eq!(allocations_in(300), 0);
    assert!(game.report().turrets.values().all(|turret| turret.hits > 0));
}
