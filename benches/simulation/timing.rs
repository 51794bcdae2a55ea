//! Stopwatches, and the Markdown table that they fill.

use std::{cell::RefCell, hint::black_box, time::Instant};

const WARM_UP: usize = 60;
const TIMED: usize = 300;

/// Microseconds a tick.
pub struct Ticks {
    pub mean: f64,
    pub slowest: f64,
}

fn micros<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1e6
}

/// Up to this many goes at each measurement, and fewer once they have taken this many microseconds.
const GOES: usize = 5;
const PATIENCE: f64 = 3e6;

/// The microseconds of the quickest go.
pub fn best<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut times = Vec::new();
    while times.len() < GOES && times.iter().sum::<f64>() < PATIENCE {
        times.push(micros(&mut work));
    }
    times.into_iter().fold(f64::MAX, f64::min)
}

/// Every go plays the same ticks, so the least time for each tick is its cost without the machine's
/// noise.
pub fn ticks<T>(start: impl Fn() -> T, step: impl Fn(&mut T)) -> (Ticks, T) {
    let mut least = [f64::MAX; TIMED];
    let mut last = None;
    best(|| {
        let game = last.insert(start());
        (0..WARM_UP).for_each(|_| step(game));
        least
            .iter_mut()
            .for_each(|least| *least = least.min(micros(|| step(game))));
    });
    (
        Ticks {
            mean: least.iter().sum::<f64>() / TIMED as f64,
            slowest: least.into_iter().fold(0.0, f64::max),
        },
        last.unwrap(),
    )
}

pub struct Table {
    only: Option<String>,
    /// Printed with the first row under it.
    heading: RefCell<Option<String>>,
}

impl Table {
    pub fn new(only: Option<String>) -> Self {
        Self {
            only,
            heading: RefCell::default(),
        }
    }

    pub fn head<const N: usize>(&self, names: [&str; N]) {
        self.heading.replace(Some(format!(
            "\n| {} |\n| --- |{}",
            names.join(" | "),
            " ---: |".repeat(N - 1)
        )));
    }

    pub fn row(&self, name: &str, measure: impl FnOnce() -> Vec<f64>) {
        if self
            .only
            .as_ref()
            .is_none_or(|word| format!("{name}.").contains(word))
        {
            self.heading.take().inspect(|heading| println!("{heading}"));
            let cells: Vec<_> = measure()
                .into_iter()
                .map(|n| format!("{n:.*}", usize::from(n < 100.0) + usize::from(n < 2.0)))
                .collect();
            println!("| {name} | {} |", cells.join(" | "));
        }
    }
}
