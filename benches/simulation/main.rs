//! Times the simulation beside the usual Bevy and Rapier design, and at two sizes, all in one run.
//!
//! `cargo bench --no-default-features [-- WORD]` runs the rows whose names hold that word.

mod baseline;
mod siege;
mod timing;

use std::{hint::black_box, sync::Arc};

use enfilade::{
    balance::Scenario,
    config::{Cell, Sources, Targeting},
    record::{Run, Store},
    sim::{Command, seconds},
};
use siege::{Ground, Siege};
use timing::{Table, best, ticks};

fn main() {
    let table = Table::new(std::env::args().skip(1).find(|word| !word.starts_with('-')));
    against_the_baseline(&table);
    every_kind_of_tick(&table);
    between_ticks(&table);
    whole_matches(&table);
}

fn against_the_baseline(table: &Table) {
    table.head([
        "siege",
        "mean µs",
        "slowest µs",
        "baseline µs",
        "times as fast",
        "share of its hits",
    ]);
    for enemies in [200, 2_000, 20_000, 100_000] {
        table.row(&format!("siege of {enemies}"), || {
            let siege = Siege::plain(enemies);
            let (ours, game) = ticks(|| siege.start(), Run::step);
            let (theirs, app) = ticks(|| baseline::start(&siege), bevy::app::App::update);
            let hits = game
                .game()
                .stats()
                .turrets
                .iter()
                .map(|gun| gun.hits)
                .sum::<u64>() as f64;
            vec![
                ours.mean,
                ours.slowest,
                theirs.mean,
                theirs.mean / ours.mean,
                hits / baseline::hits(&app) as f64,
            ]
        });
    }
}

fn every_kind_of_tick(table: &Table) {
    table.head([
        "tick",
        "2,000 mean µs",
        "slowest µs",
        "20,000 mean µs",
        "slowest µs",
        "growth",
    ]);
    let row = |name: &str, vary: &dyn Fn(Siege) -> Siege| {
        table.row(name, || {
            let [small, large] = [2_000, 20_000]
                .map(|enemies| vary(Siege::plain(enemies)))
                .map(|siege| ticks(|| siege.start(), Run::step).0);
            vec![
                small.mean,
                small.slowest,
                large.mean,
                large.slowest,
                large.mean / small.mean,
            ]
        });
    };
    let shipped: Vec<_> = Sources::built_in()
        .load()
        .unwrap()
        .turrets
        .into_iter()
        .map(|turret| turret.id)
        .collect();
    row("plain", &|siege| siege);
    row("all turrets, portals open", &|siege| Siege {
        turrets: shipped.clone(),
        portals: true,
        ..siege
    });
    row("portals open", &|siege| Siege {
        portals: true,
        ..siege
    });
    for id in &shipped {
        row(&format!("turret {id}"), &|siege| Siege {
            turrets: vec![id.clone()],
            ..siege
        });
    }
    for mode in Targeting::ALL {
        row(&format!("targeting {mode:?}").to_lowercase(), &|siege| {
            Siege {
                targeting: Some(mode),
                ..siege
            }
        });
    }
    row("packed at a gap", &|siege| Siege {
        ground: Ground::Gap,
        ..siege
    });
    row("maze of walls", &|siege| Siege {
        ground: Ground::Maze,
        ..siege
    });
}

fn between_ticks(table: &Table) {
    table.head(["between ticks", "small µs", "large µs", "growth"]);
    let row = |name: &str, sizes: [usize; 2], time: &dyn Fn(&Siege) -> f64| {
        table.row(name, || {
            let [small, large] = sizes.map(|enemies| time(&Siege::plain(enemies)));
            vec![small, large, large / small]
        });
    };
    // These fill maps of about 81 and 256 cells a side.
    let maps = [5_000, 57_000];
    let crowds = [2_000, 20_000];
    let empty_cell = |siege: &Siege| Cell::new(siege.side() + 8, 3);
    row("build preview, 81 and 256 cells square", maps, &|siege| {
        let run = siege.start();
        best(|| black_box(run.game().routes_with(empty_cell(siege)).unwrap()))
    });
    row("build and sell, 81 and 256 cells square", maps, &|siege| {
        let mut run = siege.start();
        let cell = empty_cell(siege);
        best(|| {
            [
                Command::Build {
                    kind: siege::GUN.into(),
                    cell,
                },
                Command::Sell { cell },
            ]
            .map(|command| run.apply(command).unwrap())
        })
    });
    row("load the config", crowds, &|siege| {
        best(|| siege.sources().load().unwrap())
    });
    row("load and start", crowds, &|siege| best(|| siege.start()));
    let under_way = |siege: &Siege| {
        let mut run = siege.start();
        run.apply(Command::NextWave).unwrap();
        (0..60).for_each(|_| run.step());
        run
    };
    row("hash", crowds, &|siege| {
        let run = under_way(siege);
        best(|| run.game().hash())
    });
    row("save to disk", crowds, &|siege| {
        let mut run = under_way(siege);
        let folder = tempfile::tempdir().unwrap();
        let store = Store::at(folder.path());
        let mut save = || store.write("match.save", &run.save()).unwrap();
        // Once there is a file and one before it, every save checks both.
        (save(), save(), best(save)).2
    });
    row("rewind", crowds, &|siege| {
        let mut run = under_way(siege);
        best(|| assert!(run.rewind()))
    });
}

fn whole_matches(table: &Table) {
    table.head(["expert bot on", "match s", "wall ms", "times real time"]);
    let config = Arc::new(Sources::built_in().load().unwrap());
    for level in config
        .levels_in_order()
        .into_iter()
        .filter(|level| !level.is_sandbox())
    {
        table.row(&format!("level {}", level.id), || {
            let mut scenario = Scenario::of_level(&level.id, Sources::built_in()).unwrap();
            scenario.bot = "expert".parse().ok();
            let mut played = 0.0;
            let micros = best(|| played = seconds(scenario.start().unwrap().finish(None).tick()));
            vec![played, micros / 1e3, played * 1e6 / micros]
        });
    }
}
