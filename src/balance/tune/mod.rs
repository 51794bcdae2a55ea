//! `enfilade tune`: search named keys for a target, and confirm the result on seeds that the search
//! never saw.

mod parameter;
pub mod search;

use std::{str::FromStr, sync::Arc};

pub use parameter::{Parameter, ParameterRange};

use super::study::{Measure, Plan, Ratio, Shard, statistics::Estimate};
use crate::config::{Key, Override, Problem, Problems, Sources};

/// `MEASURE=VALUE`.
#[derive(Clone)]
pub struct Objective {
    pub measure: Measure,
    pub value: f64,
}

impl FromStr for Objective {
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
            measure if Measure::is_rate(&measure) && value > 1.0 => Err(format!(
                "a {} is from 0 to 1, or from 0% to 100%",
                measure.label()
            )),
            measure => Ok(Self { measure, value }),
        }
    }
}

pub struct Tuning<'a> {
    sources: &'a Sources,
    target: &'a Objective,
    pub parameters: Vec<Parameter>,
}

/// Values for the parameters, and what they gave.
#[derive(Clone)]
pub struct Evaluation {
    pub values: Vec<f64>,
    pub estimate: Estimate,
}

pub struct Tuned {
    /// The nearest to the target on the search's seeds.
    pub best: Evaluation,
    /// Whether the evaluations fell on both sides of the target.
    pub crossed: bool,
    /// The same values on the seeds that follow, if the measure has a value there.
    pub fresh: Option<Estimate>,
    pub fresh_plan: Plan,
}

impl<'a> Tuning<'a> {
    /// Refuses, before any match is played, what the config does not have or allow.
    pub fn new(
        sources: &'a Sources,
        plan: &Plan,
        target: &'a Objective,
        ranges: &[ParameterRange],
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
        let parameters: Vec<Parameter> = ranges
            .iter()
            .map(|range| Parameter::new(range, &values))
            .collect::<Result<_, _>>()?;
        for (index, parameter) in parameters.iter().enumerate() {
            if parameters[..index]
                .iter()
                .any(|other| other.key == parameter.key)
            {
                return Err(Problem::new(format!("`{}` is varied twice", parameter.key)).into());
            }
            for end in [parameter.min, parameter.max] {
                sources.with([parameter.set(end)]).load()?;
            }
        }
        Ok(Self {
            sources,
            target,
            parameters,
        })
    }

    /// `progress` is called after each match, and `tried` after each step of the search.
    pub fn run(
        &self,
        plan: &Plan,
        progress: impl Fn() + Sync,
        mut tried: impl FnMut(&[f64], Option<Estimate>),
    ) -> Result<Tuned, Problems> {
        let mut below = false;
        let mut above = false;
        let best = search::nearest(&self.parameters, self.target.value, |values| {
            let estimate = self.measure(values, plan, &progress)?;
            below |= estimate.is_some_and(|estimate| estimate.value <= self.target.value);
            above |= estimate.is_some_and(|estimate| estimate.value >= self.target.value);
            tried(values, estimate);
            Ok::<_, Problems>(estimate)
        })?;
        let best = best.ok_or_else(|| self.why_no_value())?;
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

    /// The overrides for the parameters that these values move.
    pub fn edits(&self, values: &[f64]) -> Vec<Override> {
        self.parameters
            .iter()
            .zip(values)
            .filter(|(parameter, value)| parameter.current != **value)
            .map(|(parameter, &value)| parameter.set(value))
            .collect()
    }

    fn measure(
        &self,
        values: &[f64],
        plan: &Plan,
        progress: &(impl Fn() + Sync),
    ) -> Result<Option<Estimate>, Problems> {
        let config = Arc::new(self.sources.with(self.edits(values)).load()?);
        let measure = &self.target.measure;
        let samples = plan.total(Shard::WHOLE, |_, planned| {
            let sample = measure.sample(&planned.play(&config, |_| {}));
            progress();
            Ratio::of(sample)
        });
        Ok(measure.estimate(&samples))
    }

    fn why_no_value(&self) -> Problem {
        let measure = &self.target.measure;
        let cause = if measure.is_relative() {
            "no bot built that turret beside another whose job is damage, or it deals none itself"
        } else {
            "no bot built that turret and saw it fight"
        };
        Problem::new(format!(
            "`{measure}` has no value in these matches, anywhere that was tried in the ranges: \
             {cause}; `novice` buys every kind that it can afford"
        ))
    }
}

impl Tuned {
    /// Whether the target is inside the fresh seeds' interval, or within `tolerance` of their
    /// value.
    pub fn is_confirmed(&self, target: f64, tolerance: f64) -> bool {
        let Some(Estimate { value, low, high }) = self.fresh else {
            return false;
        };
        (value - target).abs() <= tolerance || (high.is_finite() && (low..=high).contains(&target))
    }
}
