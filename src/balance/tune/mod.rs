//! `enfilade tune`: search named keys for a target, and confirm the result on seeds that the search never saw.

mod dial;
pub mod search;

use std::{str::FromStr, sync::Arc};

pub use dial::{Dial, Span};

use super::study::{Measure, Plan, Ratio, Shard, statistics::Estimate};
use crate::config::{Key, Override, Problem, Problems, Sources};

/// `MEASURE=VALUE`.
#[derive(Clone)]
pub struct Target {
    pub measure: Measure,
    pub value: f64,
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (measure, value) = text
            .rsplit_once('=')
            .ok_or("expected MEASURE=VALUE, such as win_rate=50%")?;
        let (digits, scale) = value
            .trim()
            .strip_suffix('%')
            .map_or((value.trim(), 1.0), |digits| (digits, 100.0));
        let number = digits
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite() && *number >= 0.0);
        let value =
            number.ok_or_else(|| format!("`{value}` is not a number of 0 or more"))? / scale;
        match measure.trim().parse()? {
            Measure::WinRate if value > 1.0 => {
                Err("a win rate is from 0 to 1, or from 0% to 100%".into())
            }
            measure => Ok(Self { measure, value }),
        }
    }
}

pub struct Tuning<'a> {
    sources: &'a Sources,
    target: &'a Target,
    pub dials: Vec<Dial>,
}

/// Values for the dials, and what they gave.
#[derive(Clone)]
pub struct Trial {
    pub values: Vec<f64>,
    pub estimate: Estimate,
}

pub struct Tuned {
    /// The nearest to the target on the search's seeds.
    pub best: Trial,
    /// Whether the trials fell on both sides of the target.
    pub crossed: bool,
    /// The same values on the seeds that follow.
    pub fresh: Estimate,
    pub fresh_plan: Plan,
}

impl<'a> Tuning<'a> {
    /// Refuses, before any match is played, what the config does not have or allow.
    pub fn new(
        sources: &'a Sources,
        plan: &Plan,
        target: &'a Target,
        spans: &[Span],
    ) -> Result<Self, Problems> {
        let config = sources.load()?;
        plan.check(&config)?;
        if let Some(id) = target
            .measure
            .turret()
            .filter(|id| config.turret_kind(id).is_none())
        {
            return Err(config.unknown_turret(Key::default(), id).unplaced().into());
        }
        let values = config.values();
        let dials: Vec<Dial> = spans
            .iter()
            .map(|span| Dial::new(span, &values))
            .collect::<Result<_, _>>()?;
        for (place, dial) in dials.iter().enumerate() {
            if dials[..place].iter().any(|other| other.key == dial.key) {
                return Err(Problem::new(format!("`{}` is varied twice", dial.key)).into());
            }
            for end in [dial.least, dial.most] {
                sources.with([dial.set(end)]).load()?;
            }
        }
        Ok(Self {
            sources,
            target,
            dials,
        })
    }

    /// `progress` is called after each match, and `tried` after each step of the search.
    pub fn run(
        &self,
        plan: &Plan,
        progress: impl Fn() + Sync,
        mut tried: impl FnMut(&Trial),
    ) -> Result<Tuned, Problems> {
        let mut below = false;
        let mut above = false;
        let best = search::nearest(&self.dials, self.target.value, |values| {
            let trial = Trial {
                values: values.to_vec(),
                estimate: self.measure(values, plan, &progress)?,
            };
            below |= trial.estimate.value <= self.target.value;
            above |= trial.estimate.value >= self.target.value;
            tried(&trial);
            Ok::<_, Problems>(trial.estimate)
        })?;
        let fresh_plan = Plan {
            first_seed: plan.first_seed.wrapping_add(plan.seeds.into()),
            ..plan.clone()
        };
        Ok(Tuned {
            fresh: self.measure(&best.values, &fresh_plan, &progress)?,
            best,
            crossed: below && above,
            fresh_plan,
        })
    }

    /// The overrides for the dials that these values move.
    pub fn edits(&self, values: &[f64]) -> Vec<Override> {
        self.dials
            .iter()
            .zip(values)
            .filter(|(dial, value)| dial.now != **value)
            .map(|(dial, &value)| dial.set(value))
            .collect()
    }

    fn measure(
        &self,
        values: &[f64],
        plan: &Plan,
        progress: &(impl Fn() + Sync),
    ) -> Result<Estimate, Problems> {
        let config = Arc::new(self.sources.with(self.edits(values)).load()?);
        let measure = &self.target.measure;
        let samples = plan.sum(Shard::WHOLE, |fixture| {
            let sample = measure.sample(&fixture.play(&config, |_| {}));
            progress();
            Ratio::of(sample)
        });
        measure.estimate(&samples).ok_or_else(|| {
            let cause = "no bot built that turret and saw it fight; `novice` buys every kind that it can afford";
            Problem::new(format!("`{measure}` has no value in these matches: {cause}")).into()
        })
    }
}

impl Tuned {
    /// Whether the target is inside the fresh seeds' interval, or within `tolerance` of their value.
    pub fn is_confirmed(&self, target: f64, tolerance: f64) -> bool {
        let Estimate { value, low, high } = self.fresh;
        (value - target).abs() <= tolerance || (high.is_finite() && (low..=high).contains(&target))
    }
}
