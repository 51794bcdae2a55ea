//! A comparison's result: which changes are more than noise, and what the gate made of them.

use serde::Serialize;

use super::{
    Bounds, Edit, Scope, Setup,
    gate::{Check, Gate, Measures, Round, Status},
};
use crate::balance::{
    bots::BotSpec,
    study::{
        Accumulate, Measure, Paired, PlanSummary, TurretMeasure,
        statistics::{ALPHA, Estimate, holm},
    },
};

#[derive(Serialize)]
pub struct Verdict<'a> {
    format: u32,
    /// With no bound, always.
    pub passed: bool,
    pub(super) plan: &'a PlanSummary,
    pub(super) max_seeds: u32,
    /// Over every round.
    pub(super) pairs: u64,
    pub(super) bounds: Bounds,
    pub(super) edits: &'a [Edit],
    pub(super) scope: &'a Scope,
    /// The edited turrets that could have been built, and never were.
    pub(super) unbuilt: Vec<&'a str>,
    /// Every measure on the first round's seeds, whose number was fixed beforehand.
    pub(super) changes: Vec<Change>,
    pub(super) unpaired: Vec<Unpaired>,
    pub(super) checks: Vec<CheckRow>,
}

/// One measure on both sides.
#[derive(Serialize)]
pub(super) struct Measurement {
    /// A level or a turret, with the bot and any difficulty other than the default.
    pub subject: String,
    pub measure: Measure,
    pub pairs: u64,
    /// How many pairs differ at all.
    pub moved: u64,
    pub before: f64,
    pub after: f64,
    pub change: Estimate,
}

#[derive(Serialize)]
pub(super) struct Change {
    #[serde(flatten)]
    pub measurement: Measurement,
    /// After Holm's correction for every other measure that moved.
    pub p: f64,
    pub beyond_noise: bool,
    pub past_bound: bool,
}

/// One of the gate's checks, on all the seeds that it took.
#[derive(Serialize)]
pub(super) struct CheckRow {
    #[serde(flatten)]
    pub measurement: Measurement,
    /// The bound, in the measure's own units.
    pub margin: f64,
    pub status: Status,
}

/// A measure of a condition that only one side can play.
#[derive(Serialize)]
pub(super) struct Unpaired {
    pub subject: String,
    pub measure: Measure,
    pub before: Option<f64>,
    pub after: Option<f64>,
}

impl<'a> Verdict<'a> {
    /// `first` is the first round, and `used` the total of every round that the gate read.
    pub(super) fn new(
        setup: &'a Setup,
        bounds: Bounds,
        gate: &Gate,
        first: &Round,
        used: &Round,
    ) -> Self {
        let is_built = |id: &str| {
            let measure = Measure::Turret(id.into(), TurretMeasure::UseRate);
            let mut totals = used.values().filter_map(|measures| measures.get(&measure));
            totals.any(|totals| totals.largest.get() > 0.0)
        };
        let edited = setup.scope.turrets.iter().map(String::as_str);
        let unbuilt: Vec<&str> = edited.filter(|id| !is_built(id)).collect();
        // The novice tries every turret that it can afford. A user who leaves it out is asking only
        // about bots that may never want this one.
        let is_untried =
            !unbuilt.is_empty() && setup.plan.bots.contains(&BotSpec::Novice.to_string());
        let is_ruled_out = gate.passes() && setup.scope.one_sided.is_empty() && !is_untried;
        let measured = gate
            .checks
            .iter()
            .filter(|check| check.totals.pairs > 0 && check.status != Status::Unmeasured);
        let wins = used
            .values()
            .filter_map(|measures| measures.get(&Measure::WinRate));
        Self {
            format: 1,
            passed: is_ruled_out || !bounds.can_fail(),
            plan: &setup.plan,
            max_seeds: setup.schedule.max_seeds,
            pairs: wins.map(|totals| totals.pairs).sum(),
            bounds,
            edits: &setup.edits,
            scope: &setup.scope,
            unbuilt,
            changes: changes(setup, gate, first),
            unpaired: unpaired(setup, first),
            checks: measured.map(|check| CheckRow::new(setup, check)).collect(),
        }
    }
}

fn changes(setup: &Setup, gate: &Gate, first: &Round) -> Vec<Change> {
    let paired = (0..setup.conditions.len()).filter(|&index| setup.conditions[index].is_paired());
    let levels = paired.map(|index| (vec![index], false));
    let turrets = setup.turret_groups().into_iter().map(|group| (group, true));
    let mut changes = Vec::new();
    for (conditions, of_turrets) in levels.chain(turrets) {
        let mut measures = Measures::new();
        for index in &conditions {
            measures.add(first[index].clone());
        }
        measures.retain(|measure, _| measure.turret().is_some() == of_turrets);
        for (measure, totals) in &measures {
            let (change, p) = if measure.is_rate() {
                totals.proportion_change()
            } else {
                totals.mean_change()
            };
            let mut past = gate.with_status(Status::PastBound);
            changes.push(Change {
                measurement: Measurement::new(setup, conditions[0], measure, totals, change),
                p,
                beyond_noise: false,
                past_bound: past
                    .any(|check| check.conditions == conditions && check.measure == *measure),
            });
        }
    }
    // A measure that is the same in every pair cannot raise a false alarm, so it does not count
    // toward the correction.
    let moved = changes
        .iter_mut()
        .filter(|change| change.measurement.moved > 0);
    let moved: Vec<&mut Change> = moved.collect();
    let corrected = holm(&moved.iter().map(|change| change.p).collect::<Vec<_>>());
    for (change, p) in moved.into_iter().zip(corrected) {
        change.p = p;
        change.beyond_noise = p < ALPHA;
    }
    changes
}

fn unpaired(setup: &Setup, first: &Round) -> Vec<Unpaired> {
    let mut rows = Vec::new();
    for (index, condition) in setup.conditions.iter().enumerate() {
        if condition.is_paired() {
            continue;
        }
        rows.extend(Measure::OF_MATCH.map(|measure| {
            let [before, after] = first[&index][&measure].means();
            Unpaired {
                subject: condition.label(&condition.level),
                measure,
                before: condition.sides[0].then_some(before),
                after: condition.sides[1].then_some(after),
            }
        }));
    }
    rows
}

impl Measurement {
    fn new(
        setup: &Setup,
        condition: usize,
        measure: &Measure,
        totals: &Paired,
        change: Estimate,
    ) -> Self {
        let condition = &setup.conditions[condition];
        let turret = measure.turret().map(|id| &setup.turrets[id]);
        let [before, after] = totals.means();
        Self {
            subject: condition.label(turret.unwrap_or(&condition.level)),
            measure: measure.clone(),
            pairs: totals.pairs,
            moved: totals.rose + totals.fell,
            before,
            after,
            change,
        }
    }
}

impl CheckRow {
    fn new(setup: &Setup, check: &Check) -> Self {
        Self {
            measurement: Measurement::new(
                setup,
                check.conditions[0],
                &check.measure,
                &check.totals,
                check.change(),
            ),
            margin: check.margin(),
            status: check.status,
        }
    }
}
