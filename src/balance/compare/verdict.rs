//! Which changes are more than noise, and which of those are past a bound.

use serde::Serialize;

use super::{Comparison, Edit};
use crate::balance::study::{
    Measure, Paired, PlanSummary,
    statistics::{ALPHA, Estimate, holm},
};

/// How large a change that is more than noise may be. With none, any is allowed.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Bounds {
    /// For a win rate, in percentage points.
    pub win_points: Option<f64>,
    /// For any other measure, in percent of its value before.
    pub percent: Option<f64>,
}

#[derive(Serialize)]
pub struct Verdict<'a> {
    format: u32,
    pub(super) plan: &'a PlanSummary,
    pub(super) pairs: u64,
    pub(super) bounds: Bounds,
    pub(super) edits: &'a [Edit],
    pub(super) changes: Vec<Change>,
}

#[derive(Serialize)]
pub(super) struct Change {
    /// A level or a turret, and a bot.
    pub subject: String,
    pub measure: Measure,
    pub pairs: u64,
    /// How many pairs differ at all.
    pub moved: u64,
    pub before: f64,
    pub after: f64,
    pub change: Estimate,
    /// After Holm's correction for every other measure that moved.
    pub p: f64,
    pub beyond_noise: bool,
    pub past_bound: bool,
}

impl Comparison {
    pub fn verdict(&self, bounds: Bounds) -> Verdict<'_> {
        let Self { setup, totals } = self;
        let pairings = setup
            .plan
            .pairings()
            .zip(totals.pairings.values())
            .flat_map(|((level, bot), measures)| {
                measures.iter().map(move |(measure, paired)| {
                    Change::new(format!("{level}, {bot}"), measure, paired)
                })
            });
        let turrets = setup
            .plan
            .bots
            .iter()
            .zip(totals.turrets.values())
            .flat_map(|(bot, measures)| {
                measures.iter().filter_map(move |(measure, paired)| {
                    Some(Change::new(
                        format!("{}, {bot}", setup.turrets.get(measure.turret()?)?),
                        measure,
                        paired,
                    ))
                })
            });
        let mut changes: Vec<Change> = pairings.chain(turrets).collect();
        // A measure that is the same in every pair cannot raise a false alarm, so it does not make the rest harder to believe.
        let mut moved: Vec<&mut Change> = changes
            .iter_mut()
            .filter(|change| change.moved > 0)
            .collect();
        let corrected = holm(&moved.iter().map(|change| change.p).collect::<Vec<_>>());
        for (change, p) in moved.iter_mut().zip(corrected) {
            let bound = if change.measure == Measure::WinRate {
                bounds.win_points
            } else {
                bounds.percent
            };
            change.p = p;
            change.beyond_noise = p < ALPHA;
            change.past_bound = change.beyond_noise
                && bound.is_some_and(|bound| change.size(change.change.value).abs() > bound);
        }
        Verdict {
            format: 1,
            plan: &setup.plan,
            pairs: totals.pairs,
            bounds,
            edits: &setup.edits,
            changes,
        }
    }
}

impl Verdict<'_> {
    pub fn is_past_bound(&self) -> bool {
        self.changes.iter().any(|change| change.past_bound)
    }
}

impl Change {
    fn new(subject: String, measure: &Measure, paired: &Paired) -> Self {
        let (change, p) = if *measure == Measure::WinRate {
            paired.proportion_change()
        } else {
            paired.mean_change()
        };
        let [before, after] =
            [paired.before, paired.after].map(|total| total.get() / paired.pairs as f64);
        // No measure can fall below nothing.
        let change = Estimate {
            low: change.low.max(-before),
            ..change
        };
        let pairs = paired.pairs;
        let moved = paired.rose + paired.fell;
        Self {
            subject,
            measure: measure.clone(),
            pairs,
            moved,
            before,
            after,
            change,
            p,
            beyond_noise: false,
            past_bound: false,
        }
    }

    /// A change in the units of its bound. Any rise from nothing is infinite.
    pub fn size(&self, change: f64) -> f64 {
        100.0
            * if self.measure == Measure::WinRate {
                change
            } else {
                change / self.before
            }
    }
}
