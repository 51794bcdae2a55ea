//! Totals in whole numbers. Floats would round differently in each order of adding; these give the
//! same bytes however the matches are spread over threads and shards.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::statistics::{self, Estimate};

/// Adding, with the same result in any order and any grouping.
pub trait Accumulate {
    fn add(&mut self, other: Self);
}

/// Implements [`Accumulate`] field by field. A field that is left out does not compile.
macro_rules! accumulate_fields {
    ($name:ident: $($field:ident),+) => {
        impl $crate::balance::study::Accumulate for $name {
            fn add(&mut self, Self { $($field),+ }: Self) {
                $($crate::balance::study::Accumulate::add(&mut self.$field, $field);)+
            }
        }
    };
}
pub(in crate::balance) use accumulate_fields;

impl Accumulate for u64 {
    fn add(&mut self, other: Self) {
        *self = self.saturating_add(other);
    }
}

impl<K: Ord, V: Accumulate + Default> Accumulate for BTreeMap<K, V> {
    fn add(&mut self, other: Self) {
        other
            .into_iter()
            .for_each(|(key, value)| self.entry(key).or_default().add(value));
    }
}

/// A sum of numbers that are not negative, in billionths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Total(u128);

impl Total {
    const PARTS: f64 = 1e9;

    pub fn of(value: f64) -> Self {
        Self((value * Self::PARTS).round() as u128)
    }

    pub fn get(self) -> f64 {
        self.0 as f64 / Self::PARTS
    }
}

impl Accumulate for Total {
    fn add(&mut self, other: Self) {
        self.0 = self.0.saturating_add(other.0);
    }
}

/// The largest of some numbers that are not negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Maximum(Total);

impl Maximum {
    pub fn get(self) -> f64 {
        self.0.get()
    }
}

impl Accumulate for Maximum {
    fn add(&mut self, other: Self) {
        self.0.0 = self.0.0.max(other.0.0);
    }
}

/// One total over another, such as damage over credits, with what its interval needs. With every
/// denominator at 1 it is a mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ratio {
    pub matches: u64,
    numerator: Total,
    denominator: Total,
    numerator_squared: Total,
    denominator_squared: Total,
    product: Total,
}
accumulate_fields!(Ratio: matches, numerator, denominator, numerator_squared, denominator_squared, product);

impl Ratio {
    /// What one match adds, if it has anything to say.
    pub fn of(sample: Option<(f64, f64)>) -> Self {
        let Some((numerator, denominator)) = sample else {
            return Self::default();
        };
        let [
            numerator,
            denominator,
            numerator_squared,
            denominator_squared,
            product,
        ] = [
            numerator,
            denominator,
            numerator * numerator,
            denominator * denominator,
            numerator * denominator,
        ]
        .map(Total::of);
        Self {
            matches: 1,
            numerator,
            denominator,
            numerator_squared,
            denominator_squared,
            product,
        }
    }

    /// The ratio, with Student's interval on its residuals. One match gives no interval, so it is
    /// then unbounded.
    pub fn estimate(&self) -> Option<Estimate> {
        let count = self.matches as f64;
        let denominator = self.denominator.get();
        let value = (denominator > 0.0).then(|| self.numerator.get() / denominator)?;
        let residuals = self.numerator_squared.get() - 2.0 * value * self.product.get()
            + value * value * self.denominator_squared.get();
        let estimate = statistics::student_interval(
            value,
            residuals * (count / denominator).powi(2),
            self.matches,
        );
        Some(Estimate {
            low: estimate.low.max(0.0),
            ..estimate
        })
    }

    /// For a measure that is 0 or 1 in each match: the share of ones, with Wilson's interval.
    pub fn proportion(&self) -> Option<Estimate> {
        (self.matches > 0).then(|| statistics::wilson(self.numerator.get() as u64, self.matches))
    }
}

/// One measure, taken on the same seeds before and after a change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Paired {
    pub pairs: u64,
    pub rose: u64,
    pub fell: u64,
    pub before: Total,
    pub after: Total,
    pub change_squared: Total,
    /// On either side.
    pub largest: Maximum,
}
accumulate_fields!(Paired: pairs, rose, fell, before, after, change_squared, largest);

impl Paired {
    pub fn of(before: f64, after: f64) -> Self {
        let change_squared = Total::of((after - before).powi(2));
        let before = Total::of(before);
        let after = Total::of(after);
        Self {
            pairs: 1,
            rose: (after.0 > before.0).into(),
            fell: (after.0 < before.0).into(),
            before,
            after,
            change_squared,
            largest: Maximum(Total(before.0.max(after.0))),
        }
    }

    /// The means before and after.
    pub fn means(&self) -> [f64; 2] {
        [self.before, self.after].map(|total| total.get() / self.pairs as f64)
    }

    /// The mean change and its p-value, by the paired t-test.
    pub fn mean_change(&self) -> (Estimate, f64) {
        let mean = (self.after.get() - self.before.get()) / self.pairs as f64;
        let residuals = self.change_squared.get() - self.pairs as f64 * mean * mean;
        // A few pairs that happen to move by the same amount have no spread, and the t-test would
        // call that certain. No reshuffling of signs could be surer than all that moved having
        // moved one way.
        let surest = statistics::sign_test(self.rose + self.fell, 0);
        let p = statistics::student_test(mean, residuals, self.pairs).max(surest);
        (statistics::student_interval(mean, residuals, self.pairs), p)
    }

    /// For a measure that is 0 or 1: the change in the share of ones and its p-value, by McNemar's
    /// exact test.
    pub fn proportion_change(&self) -> (Estimate, f64) {
        (
            statistics::paired_proportions(self.rose, self.fell, self.pairs),
            statistics::sign_test(self.rose, self.fell),
        )
    }
}
