//! Intervals and tests. Every interval is 95%, and every test is two-sided.

use std::f64::consts::TAU;

use serde::Serialize;

/// The chance of calling noise a change.
pub const ALPHA: f64 = 0.05;
/// The normal quantile that leaves [`ALPHA`] in the two tails.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// Wilson's score interval for a share, which stays honest at 0% and 100%.
pub fn wilson(successes: u64, trials: u64) -> Estimate {
    let count = trials as f64;
    let value = successes as f64 / trials as f64;
    let centre = (successes as f64 + Z * Z / 2.0) / (count + Z * Z);
    let half = Z * (count * value * (1.0 - value) + Z * Z / 4.0).sqrt() / (count + Z * Z);
    Estimate {
        value,
        low: (centre - half).clamp(0.0, value),
        high: (centre + half).clamp(value, 1.0),
    }
}

/// Bonett and Price's interval for the change in a share, from the pairs that went each way.
pub fn paired_proportions(rose: u64, fell: u64, pairs: u64) -> Estimate {
    let count = pairs as f64 + 2.0;
    let up = (rose as f64 + 1.0) / count;
    let down = (fell as f64 + 1.0) / count;
    let half = Z * ((up + down - (up - down).powi(2)) / count).sqrt();
    let value = (rose as f64 - fell as f64) / pairs as f64;
    Estimate {
        value,
        low: (up - down - half).max(-1.0),
        high: (up - down + half).min(1.0),
    }
}

/// The chance of a split at least this uneven from a fair coin.
pub fn sign_test(heads: u64, tails: u64) -> f64 {
    if heads == tails {
        return 1.0;
    }
    (2.0 * beta(0.5, heads.max(tails) as f64, heads.min(tails) as f64 + 1.0)).min(1.0)
}

/// Student's interval for a mean. `residuals` is the sum of the squared distances from it.
pub fn student_interval(mean: f64, residuals: f64, count: u64) -> Estimate {
    let half = standard_error(residuals, count).map_or(f64::INFINITY, |error| {
        error * student_quantile(count as f64 - 1.0)
    });
    Estimate {
        value: mean,
        low: mean - half,
        high: mean + half,
    }
}

/// The chance of a mean this far from a true mean of zero.
pub fn student_test(mean: f64, residuals: f64, count: u64) -> f64 {
    standard_error(residuals, count)
        .filter(|_| mean != 0.0)
        .map_or(1.0, |error| student_tails(mean / error, count as f64 - 1.0))
}

/// Holm's correction: p-values raised so that the chance of any false alarm among them all stays at
/// [`ALPHA`].
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut corrected = vec![1.0; order.len()];
    let mut floor = 0.0_f64;
    for (rank, &index) in order.iter().enumerate() {
        floor = floor.max(p_values[index] * (order.len() - rank) as f64);
        corrected[index] = floor.min(1.0);
    }
    corrected
}

fn standard_error(residuals: f64, count: u64) -> Option<f64> {
    (count > 1).then(|| (residuals.max(0.0) / (count as f64 - 1.0) / count as f64).sqrt())
}

fn student_tails(t: f64, freedom: f64) -> f64 {
    beta(freedom / (freedom + t * t), freedom / 2.0, 0.5)
}

fn student_quantile(freedom: f64) -> f64 {
    // It falls from 12.7 at one degree of freedom toward the normal quantile.
    let mut low = Z;
    let mut high = 13.0_f64;
    for _ in 0..50 {
        let middle = low.midpoint(high);
        *if student_tails(middle, freedom) > ALPHA {
            &mut low
        } else {
            &mut high
        } = middle;
    }
    low
}

/// The regularised incomplete beta function, by its continued fraction.
fn beta(x: f64, a: f64, b: f64) -> f64 {
    const TERMS: u32 = 2000;
    if x <= 0.0 {
        return 0.0;
    }
    if x > (a + 1.0) / (a + b + 2.0) {
        return 1.0 - beta(1.0 - x, b, a);
    }
    let fraction = (0..TERMS).rev().map(f64::from).fold(1.0, |rest, m| {
        let odd = -(a + m) * (a + b + m) * x / ((a + 2.0 * m) * (a + 2.0 * m + 1.0));
        let even = (m + 1.0) * (b - m - 1.0) * x / ((a + 2.0 * m + 1.0) * (a + 2.0 * m + 2.0));
        1.0 + odd / (1.0 + even / rest)
    });
    (a * x.ln() + b * (-x).ln_1p() + ln_gamma(a + b) - ln_gamma(a) - ln_gamma(b)).exp()
        / (a * fraction)
}

/// Stirling's series, after stepping up to where it is exact to rounding.
fn ln_gamma(x: f64) -> f64 {
    if x < 20.0 {
        return ln_gamma(x + 1.0) - x.ln();
    }
    (x - 0.5) * x.ln() - x + TAU.ln() / 2.0 + 1.0 / (12.0 * x) - 1.0 / (360.0 * x.powi(3))
        + 1.0 / (1260.0 * x.powi(5))
}
