//! A confidence sequence for a mean: an interval that holds however often it is looked at, so a
//! study may add seeds until it has its answer.
//!
//! The method is testing by betting. Against the claim "the mean is at least `m`", a gambler stakes
//! so that each value `x` in -1..=1 multiplies their wealth by `(1 - λx) / (1 - λm)`. If the claim
//! is true the game is at best fair, and by Ville's inequality the chance that they ever grow
//! `1 / α` times richer is at most `α`. Fan's inequality, `ln(1 - λx) ≥ -λx - ψ(λ)x²` with
//! `ψ(λ) = -ln(1 - λ) - λ`, bounds that wealth from below by the sums of `x` and `x²` alone.

use super::{Paired, statistics::Estimate};

/// The wealth is split evenly over these values of λ. The large ones win quickly when few pairs
/// differ, and the small ones when many do.
const STAKES: [f64; 6] = [0.97, 0.5, 0.25, 0.125, 0.06, 0.03];

/// The changes in some pairs of matches, as shares of the most that one pair can change.
#[derive(Clone, Copy)]
pub struct ConfidenceSequence {
    count: f64,
    sum: f64,
    squares: f64,
    range: f64,
}

impl ConfidenceSequence {
    /// No pair may change by more than `range`, which is above zero.
    pub fn new(totals: &Paired, range: f64) -> Self {
        Self {
            count: totals.pairs as f64,
            sum: (totals.after.get() - totals.before.get()) / range,
            squares: totals.change_squared.get() / (range * range),
            range,
        }
    }

    /// Whether the mean change is shown to lie between `-margin` and `margin`.
    pub fn is_within(self, margin: f64, alpha: f64) -> bool {
        self.is_below(margin, alpha) && self.negated().is_below(margin, alpha)
    }

    /// Whether the mean change is shown to lie outside `-margin` to `margin`.
    pub fn is_outside(self, margin: f64, alpha: f64) -> bool {
        self.is_below(-margin, alpha) || self.negated().is_below(-margin, alpha)
    }

    /// The mean change, with the values that have not been ruled out.
    pub fn estimate(self, alpha: f64) -> Estimate {
        Estimate {
            value: self.sum / self.count * self.range,
            low: -self.negated().upper_limit(alpha),
            high: self.upper_limit(alpha),
        }
    }

    /// What this would be with `count` pairs in all, if none of the new ones changed.
    pub fn padded_to(self, count: f64) -> Self {
        Self { count, ..self }
    }

    fn negated(self) -> Self {
        Self {
            sum: -self.sum,
            ..self
        }
    }

    /// Each side of the interval takes half of `alpha`.
    fn is_below(self, limit: f64, alpha: f64) -> bool {
        let limit = limit / self.range;
        if limit.abs() >= 1.0 {
            return limit > 0.0;
        }
        let wealth = |stake: f64| {
            let psi = -(-stake).ln_1p() - stake;
            let odds = -self.count * (-stake * limit).ln_1p();
            (odds - stake * self.sum - psi * self.squares).exp()
        };
        let mean_wealth = STAKES.map(wealth).iter().sum::<f64>() / STAKES.len() as f64;
        mean_wealth >= 2.0 / alpha
    }

    fn upper_limit(self, alpha: f64) -> f64 {
        let mut possible = -self.range;
        let mut ruled_out = self.range;
        for _ in 0..40 {
            let middle = possible.midpoint(ruled_out);
            if self.is_below(middle, alpha) {
                ruled_out = middle;
            } else {
                possible = middle;
            }
        }
        ruled_out
    }
}
