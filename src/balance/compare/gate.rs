//! The gate: rounds of seeds on what is undecided, until every check is settled or one has failed.
//!
//! It passes only if every check does, so a change past a bound must fool its own check, and more
//! checks cannot help it: passing needs no correction for their number. One check is enough to
//! fail it, so the chance of wrongly calling a change past its bound is divided among them.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use serde::{Deserialize, Serialize};

use crate::balance::study::{
    Accumulate, ConfidenceSequence, Measure, Paired,
    statistics::{ALPHA, Estimate, sign_test},
};

/// The totals of some pairs of matches.
pub type Measures = BTreeMap<Measure, Paired>;
/// The totals of one round, by the index of the condition that was played.
pub type Round = BTreeMap<usize, Measures>;

/// How many seeds a condition gets at first, and at most.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub seeds: u32,
    pub max_seeds: u32,
}

impl Schedule {
    pub const DEFAULT_MAX_SEEDS: u32 = 2000;

    /// Each round's seeds, counted from the first. A round adds a quarter, and at least ten.
    fn rounds(self) -> impl Iterator<Item = Range<u32>> {
        std::iter::successors(Some(0..self.seeds), move |last| {
            let end = self.max_seeds.min(last.end + (last.end / 4).max(10));
            (end > last.end).then_some(last.end..end)
        })
    }
}

/// How far the mean of one measure may move. With two limits, the tighter holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tolerance {
    /// In the measure's own units.
    pub absolute: Option<f64>,
    /// As a share of its mean before the change, or of `floor` if that is more.
    pub relative: Option<f64>,
    pub floor: f64,
    /// The largest value that a match can give, if the rules set one.
    pub ceiling: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It needs more seeds, which it does not get if another check fails first.
    Open,
    WithinBound,
    PastBound,
    /// The most seeds that are allowed did not settle it, or could not.
    Undecided,
    /// The first round gave no value to compare, as for a turret that nobody built.
    Unmeasured,
}

/// One measure, over one or more conditions, against its tolerance.
pub struct Check {
    pub conditions: Vec<usize>,
    pub measure: Measure,
    pub tolerance: Tolerance,
    pub totals: Paired,
    pub status: Status,
}

impl Check {
    pub fn new(conditions: Vec<usize>, measure: Measure, tolerance: Tolerance) -> Self {
        Self {
            conditions,
            measure,
            tolerance,
            totals: Paired::default(),
            status: Status::Open,
        }
    }

    /// How far the mean may move, in the measure's own units.
    pub fn margin(&self) -> f64 {
        let base = self.totals.means()[0].max(self.tolerance.floor);
        let relative = self.tolerance.relative.map(|share| share * base);
        let limits = self.tolerance.absolute.into_iter().chain(relative);
        limits.fold(f64::INFINITY, f64::min)
    }

    /// The mean change, with an interval that holds at whichever round the check stopped.
    pub fn change(&self) -> Estimate {
        self.sequence().estimate(ALPHA)
    }

    /// The most that one pair is taken to change. With no ceiling, the largest value so far stands
    /// in for one; twice the margin keeps a few small values from settling a wide bound at once.
    fn range(&self) -> f64 {
        let least = self.tolerance.ceiling.unwrap_or(2.0 * self.margin());
        self.totals.largest.get().max(least)
    }

    fn sequence(&self) -> ConfidenceSequence {
        ConfidenceSequence::new(&self.totals, self.range())
    }

    /// `growth` is the most seeds that are allowed over those that have been played.
    fn judge(&self, alarm_alpha: f64, growth: f64) -> Status {
        if self.totals.pairs == 0 || self.range() == 0.0 {
            return Status::Unmeasured;
        }
        let sequence = self.sequence();
        let margin = self.margin();
        if sequence.is_outside(margin, alarm_alpha) {
            return Status::PastBound;
        }
        if sequence.is_within(margin, ALPHA) {
            return Status::WithinBound;
        }
        let at_best = sequence.padded_to(self.totals.pairs as f64 * growth);
        let may_pass = at_best.is_within(margin, ALPHA);
        let may_be_past = || sign_test(self.totals.rose, self.totals.fell) < ALPHA;
        if growth > 1.0 && (may_pass || may_be_past()) {
            Status::Open
        } else {
            Status::Undecided
        }
    }
}

pub struct Gate {
    pub checks: Vec<Check>,
    /// Each check's share of the chance of a false alarm.
    alarm_alpha: f64,
}

impl Gate {
    pub fn new(checks: Vec<Check>) -> Self {
        Self {
            alarm_alpha: ALPHA / checks.len().max(1) as f64,
            checks,
        }
    }

    /// `play` is given a round's number, its seeds and the conditions that are still needed. A
    /// check reads only its own conditions, so its result does not depend on the other checks.
    pub fn run(
        &mut self,
        schedule: Schedule,
        mut play: impl FnMut(usize, Range<u32>, &BTreeSet<usize>) -> Round,
    ) {
        for (number, seeds) in schedule.rounds().enumerate() {
            let open = || self.with_status(Status::Open);
            let needed: BTreeSet<usize> = open()
                .flat_map(|check| &check.conditions)
                .copied()
                .collect();
            if needed.is_empty() || self.with_status(Status::PastBound).next().is_some() {
                return;
            }
            let growth = f64::from(schedule.max_seeds) / f64::from(seeds.end);
            let round = play(number, seeds, &needed);
            for check in &mut self.checks {
                if check.status != Status::Open {
                    continue;
                }
                for condition in &check.conditions {
                    let totals = round[condition].get(&check.measure);
                    check.totals.add(totals.copied().unwrap_or_default());
                }
                check.status = check.judge(self.alarm_alpha, growth);
            }
        }
    }

    pub fn passes(&self) -> bool {
        let passes =
            |check: &Check| matches!(check.status, Status::WithinBound | Status::Unmeasured);
        self.checks.iter().all(passes)
    }

    pub fn with_status(&self, status: Status) -> impl Iterator<Item = &Check> {
        self.checks
            .iter()
            .filter(move |check| check.status == status)
    }
}
