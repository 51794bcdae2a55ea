//! How often the gate of `compare` is wrong, on simulated matches whose true change is known.
//! `--nocapture` prints the figures that docs/ci.md gives.

use enfilade::balance::{
    compare::gate::{Check, Gate, Measures, Schedule, Status, Tolerance},
    study::{Accumulate, Measure, Paired},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const BOUND: f64 = 0.15;
const SCHEDULE: Schedule = Schedule {
    seeds: 20,
    max_seeds: Schedule::DEFAULT_MAX_SEEDS,
};
/// Thirteen levels, three difficulties and two bots.
const CAMPAIGN: usize = 78;
/// The chance that both sides of a pair share their luck.
const CORRELATIONS: [f64; 3] = [0.0, 0.5, 0.95];
const MEASURES: [Measure; 3] = [Measure::WinRate, Measure::Lives, Measure::Waves];

#[derive(Clone, Copy)]
struct Model {
    win_rates: [f64; 2],
    correlation: f64,
}

impl Model {
    /// A match is won if its luck is under the win rate. A wider win keeps more of 20 lives, and
    /// a wider loss clears fewer of 10 waves.
    fn pair(self, random: &mut Xoshiro256PlusPlus) -> [Paired; 3] {
        let first: f64 = random.random();
        let second = if random.random_bool(self.correlation) {
            first
        } else {
            random.random()
        };
        let play = |luck: f64, win_rate: f64| {
            if luck < win_rate {
                [1.0, (20.0 * (1.0 - luck / win_rate)).ceil(), 10.0]
            } else {
                [0.0, 0.0, (10.0 * (1.0 - luck + win_rate)).floor().min(9.0)]
            }
        };
        let before = play(first, self.win_rates[0]);
        let after = play(second, self.win_rates[1]);
        [0, 1, 2].map(|index| Paired::of(before[index], after[index]))
    }
}

fn run_gate(models: &[Model], random: &mut Xoshiro256PlusPlus) -> Gate {
    let checks = (0..models.len()).flat_map(|condition| {
        MEASURES
            .into_iter()
            .zip([1.0, 20.0, 10.0])
            .map(move |(measure, all)| {
                let tolerance = Tolerance {
                    absolute: Some(BOUND * all),
                    ceiling: Some(all),
                    ..Tolerance::default()
                };
                Check::new(vec![condition], measure, tolerance)
            })
    });
    let mut gate = Gate::new(checks.collect());
    gate.run(SCHEDULE, |_, seeds, needed| {
        let play = |&condition: &usize| {
            let mut totals = [Paired::default(); 3];
            for _ in seeds.clone() {
                for (total, pair) in totals.iter_mut().zip(models[condition].pair(random)) {
                    total.add(pair);
                }
            }
            (condition, MEASURES.into_iter().zip(totals).collect())
        };
        needed.iter().map(play).collect()
    });
    gate
}

#[test]
fn a_harmless_change_to_a_whole_campaign_passes_at_least_95_times_in_100() {
    const RUNS: usize = 40;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for correlation in CORRELATIONS {
        for win_rates in [&[0.5][..], &[0.0, 0.05, 0.2, 0.5, 0.9, 1.0]] {
            let model = |&rate: &f64| Model {
                win_rates: [rate; 2],
                correlation,
            };
            let models: Vec<Model> = win_rates.iter().cycle().take(CAMPAIGN).map(model).collect();
            let gates: Vec<Gate> = (0..RUNS).map(|_| run_gate(&models, &mut random)).collect();
            let passed = gates.iter().filter(|gate| gate.passes()).count();
            let conditions = gates
                .iter()
                .flat_map(|gate| gate.checks.chunks(MEASURES.len()));
            let seeds =
                conditions.filter_map(|checks| checks.iter().map(|check| check.totals.pairs).max());
            let seeds = seeds.sum::<u64>() / (RUNS * CAMPAIGN) as u64;
            println!(
                "harmless, {win_rates:?}, correlation {correlation}: {passed} of {RUNS} pass, {seeds} seeds each"
            );
            assert!(passed * 100 >= RUNS * 95);
        }
    }
}

/// One changed condition alone is the hardest case, as every further one can only fail the gate.
#[test]
fn twice_the_bound_passes_at_most_once_in_100_and_the_bound_itself_at_most_5_times() {
    const RUNS: usize = 300;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for (shift, runs, allowed) in [(2.0 * BOUND, RUNS, 0.01), (BOUND, RUNS / 10, 0.05)] {
        let mut all = 0;
        let mut passed = 0;
        for correlation in CORRELATIONS {
            for low in [0.0, 0.1, 0.35, 0.6, 1.0 - shift] {
                for win_rates in [[low, low + shift], [low + shift, low]] {
                    let models = [Model {
                        win_rates,
                        correlation,
                    }];
                    let count = (0..runs)
                        .filter(|_| run_gate(&models, &mut random).passes())
                        .count();
                    assert!(
                        shift == BOUND || count as f64 <= allowed * runs as f64,
                        "{win_rates:?}, {correlation}: {count}"
                    );
                    all += runs;
                    passed += count;
                }
            }
        }
        println!("a shift of {shift}: {passed} of {all} pass");
        assert!(passed as f64 <= allowed * all as f64);
    }
}

#[test]
fn one_changed_condition_in_a_campaign_is_the_one_that_is_blamed() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut models = [Model {
        win_rates: [0.5; 2],
        correlation: 0.0,
    }; CAMPAIGN];
    models[7].win_rates[1] = 0.5 - 2.0 * BOUND;
    for _ in 0..10 {
        let gate = run_gate(&models, &mut random);
        let blamed: Vec<usize> = gate
            .with_status(Status::PastBound)
            .map(|check| check.conditions[0])
            .collect();
        assert!(!blamed.is_empty() && blamed.iter().all(|&condition| condition == 7));
    }
}

/// As for seconds or damage, with a long tail and a bound that is a share of the mean.
#[test]
fn a_measure_with_no_ceiling_keeps_the_same_error_rates() {
    const RUNS: usize = 300;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    for factor in [1.0, 1.0 - 2.0 * BOUND, 1.0 + 2.0 * BOUND] {
        let mut draw = || 10.0 - 5.0 * (1.0 - random.random::<f64>()).ln();
        let mut passes = || {
            let tolerance = Tolerance {
                relative: Some(BOUND),
                ..Tolerance::default()
            };
            let mut gate = Gate::new(vec![Check::new(vec![0], Measure::Seconds, tolerance)]);
            gate.run(SCHEDULE, |_, seeds, _| {
                let mut totals = Paired::default();
                seeds.for_each(|_| totals.add(Paired::of(draw(), factor * draw())));
                [(0, Measures::from([(Measure::Seconds, totals)]))].into()
            });
            gate.passes()
        };
        let passed = (0..RUNS).filter(|_| passes()).count();
        println!("no ceiling, times {factor}: {passed} of {RUNS} pass");
        assert!(if factor == 1.0 {
            passed * 100 >= RUNS * 95
        } else {
            passed * 100 <= RUNS
        });
    }
}
