//! The intervals and tests behind `balance`, `compare` and `tune`, held to SciPy 1.17 and to their
//! promised error rates.

use enfilade::balance::study::{Accumulate, Paired, Ratio, statistics::*};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::kit::assert_near;

const BEFORE: [f64; 10] = [12.0, 15.0, 9.0, 20.0, 18.0, 11.0, 14.0, 16.0, 13.0, 17.0];
const AFTER: [f64; 10] = [14.0, 15.0, 12.0, 19.0, 20.0, 15.0, 15.0, 19.0, 12.0, 20.0];

fn sum<T: Accumulate + Default>(items: impl IntoIterator<Item = T>) -> T {
    let mut sum = T::default();
    items.into_iter().for_each(|item| sum.add(item));
    sum
}

#[track_caller]
fn assert_interval(estimate: Estimate, low: f64, high: f64) {
    assert_near(estimate.low, low, 1e-8);
    assert_near(estimate.high, high, 1e-8);
}

/// `binomtest(k, n).proportion_ci(method="wilson")`.
#[test]
fn win_rate_intervals_match_scipy() {
    assert_interval(wilson(81, 263), 0.255_288_519_9, 0.366_209_577_0);
    assert_interval(wilson(15, 148), 0.062_386_399_5, 0.160_487_241_7);
    assert_interval(wilson(1, 29), 0.006_113_214_3, 0.171_755_218_8);
    assert_interval(wilson(0, 20), 0.0, 0.161_125_158_1);
    assert_interval(wilson(20, 20), 0.838_874_841_9, 1.0);
}

/// `binomtest(heads, heads + tails).pvalue`.
#[test]
fn the_sign_test_matches_scipy() {
    for (heads, tails, p) in [
        (9, 1, 0.021_484_375),
        (0, 6, 0.031_25),
        (3, 4, 1.0),
        (530, 470, 0.062_023_195),
        (501_000, 499_000, 0.045_608_3),
    ] {
        assert_near(sign_test(heads, tails), p, 1e-7);
    }
}

/// `t.ppf(0.975, count - 1)`, `ttest_1samp(BEFORE, 0)` and `ttest_rel(AFTER, BEFORE)`.
#[test]
fn means_and_paired_changes_match_scipy() {
    for (count, quantile) in [
        (2, 12.706_204_736),
        (3, 4.302_652_730),
        (20, 2.093_024_054),
        (1001, 1.962_339_081),
    ] {
        let unit_error = (count * (count - 1)) as f64;
        assert_interval(
            student_interval(0.0, unit_error, count),
            -quantile,
            quantile,
        );
    }
    assert_interval(
        sum(BEFORE.map(|value| Ratio::of(Some((value, 1.0)))))
            .estimate()
            .unwrap(),
        12.085_854_440,
        16.914_145_560,
    );
    let (change, p) = sum(BEFORE
        .into_iter()
        .zip(AFTER)
        .map(|(before, after)| Paired::of(before, after)))
    .mean_change();
    assert_interval(change, 0.329_248_329, 2.870_751_671);
    assert_near(p, 0.019_142_944, 1e-8);
}

#[test]
fn holm_multiplies_by_the_rank_and_never_falls() {
    for (found, expected) in holm(&[0.04, 0.01, 0.03, 0.6])
        .into_iter()
        .zip([0.09, 0.04, 0.09, 0.6])
    {
        assert_near(found, expected, 1e-12);
    }
}

#[test]
fn a_few_pairs_that_agree_exactly_are_not_taken_for_certainty() {
    let p = |pairs| {
        sum((0..pairs).map(|_| Paired::of(10.0, 11.0)))
            .mean_change()
            .1
    };
    assert_near(p(1), 1.0, 1e-12);
    assert_near(p(3), 0.25, 1e-9);
    assert!(p(6) < ALPHA);
}

#[test]
fn noise_is_called_a_change_about_once_in_twenty_and_intervals_cover_as_promised() {
    const STUDIES: u32 = 400;
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut alarms = 0;
    let mut ratios_missed = 0;
    let mut shifts_missed = 0;
    for _ in 0..STUDIES {
        alarms += u32::from(
            sum((0..20).map(|_| Paired::of(dice.random(), dice.random())))
                .mean_change()
                .1
                < ALPHA,
        );
        let costs: Vec<f64> = (0..30).map(|_| dice.random_range(50.0..500.0)).collect();
        let ratio = sum(costs
            .iter()
            .map(|cost| Ratio::of(Some((cost * dice.random_range(1.0..5.0), *cost)))))
        .estimate()
        .unwrap();
        ratios_missed += u32::from(!(ratio.low..ratio.high).contains(&3.0));
        let wins =
            (0..30).map(|_| Paired::of(dice.random_bool(0.4).into(), dice.random_bool(0.6).into()));
        let (shift, _) = sum(wins).proportion_change();
        shifts_missed += u32::from(!(shift.low..shift.high).contains(&0.2));
    }
    // 5% of 400 is 20, with a standard deviation of 4.4.
    for count in [alarms, ratios_missed, shifts_missed] {
        assert_near(count, 20, 14.0);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

    #[test]
    fn totals_are_the_same_in_any_order_and_grouping(samples in prop::collection::vec((0.0..1e7, 0.0..1e3), 2..40), cut in 0..40_usize) {
        let total = |part: &[(f64, f64)]| sum(part.iter().rev().map(|&sample| Ratio::of(Some(sample))));
        let (head, tail) = samples.split_at(cut % samples.len());
        prop_assert_eq!(sum([total(head), total(tail)]), sum(samples.iter().map(|&sample| Ratio::of(Some(sample)))));
    }
}
