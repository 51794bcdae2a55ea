//! The search. One target and several keys have many answers, so it looks along one line: every key
//! moves from where it is, by the same share of its room, in the direction that helps. That finds a
//! small edit in few evaluations.
//!
//! A measure can have no value in part of a range, as when a turret costs more than any bot will
//! pay. The search then keeps to the part where it has one.

use super::{Evaluation, Parameter};
use crate::balance::study::statistics::Estimate;

/// Shares of the way that are tried in turn, so as to find the crossing nearest to the start.
const STRIDES: [f64; 3] = [0.25, 0.5, 1.0];
const HALVINGS: usize = 6;
/// The most steps that are taken to find where a measure stops having a value.
const EDGE_HALVINGS: usize = 16;

/// The most evaluations that a search takes if the measure has a value everywhere.
pub fn max_evaluations(parameters: usize) -> usize {
    1 + 2 * parameters + STRIDES.len() + HALVINGS
}

/// The evaluation that came nearest to `target`; of equals, the earliest. There is none if
/// `measure` had no value anywhere that was tried.
pub fn nearest<E>(
    parameters: &[Parameter],
    target: f64,
    measure: impl FnMut(&[f64]) -> Result<Option<Estimate>, E>,
) -> Result<Option<Evaluation>, E> {
    let mut search = Search {
        parameters,
        target,
        measure,
        tried: Vec::new(),
    };
    search.run()?;
    let evaluations = search
        .tried
        .into_iter()
        .filter_map(|(values, estimate)| estimate.map(|estimate| Evaluation { values, estimate }));
    let distance = |evaluation: &Evaluation| (evaluation.estimate.value - target).abs();
    Ok(evaluations.min_by(|a, b| distance(a).total_cmp(&distance(b))))
}

struct Search<'a, M> {
    parameters: &'a [Parameter],
    target: f64,
    measure: M,
    tried: Vec<(Vec<f64>, Option<Estimate>)>,
}

impl<E, M: FnMut(&[f64]) -> Result<Option<Estimate>, E>> Search<'_, M> {
    fn run(&mut self) -> Result<(), E> {
        let Some((start, first_miss)) = self.find_start()? else {
            return Ok(());
        };
        if first_miss == 0.0 {
            return Ok(());
        }
        // A miss times this is how far the target still is, and below zero once it is passed.
        let sign = first_miss.signum();
        let mut ends = start.clone();
        for (index, parameter) in self.parameters.iter().enumerate() {
            let (low, low_miss) = self.furthest(&start, first_miss, index, parameter.min)?;
            let (high, high_miss) = self.furthest(&start, first_miss, index, parameter.max)?;
            if low_miss != high_miss {
                ends[index] = if low_miss * sign < high_miss * sign {
                    low
                } else {
                    high
                };
            }
        }
        self.bisect(&start, &ends, sign)
    }

    /// The measure less the target, if it has a value here.
    fn miss(&mut self, values: Vec<f64>) -> Result<Option<f64>, E> {
        let known = self.tried.iter().find(|(tried, _)| *tried == values);
        let estimate = match known {
            Some(&(_, estimate)) => estimate,
            None => {
                let estimate = (self.measure)(&values)?;
                self.tried.push((values, estimate));
                estimate
            }
        };
        Ok(estimate.map(|estimate| estimate.value - self.target))
    }

    /// The config's own values and their miss, or else the first point that gives the measure a
    /// value: with one key moved, and then with all.
    fn find_start(&mut self) -> Result<Option<(Vec<f64>, f64)>, E> {
        let parameters = self.parameters;
        let current: Vec<f64> = parameters.iter().map(Parameter::start).collect();
        let corners = [0.5, 0.0, 1.0].map(|share| {
            let at_share =
                |parameter: &Parameter| parameter.between(parameter.min, parameter.max, share);
            Vec::from_iter(parameters.iter().map(at_share))
        });
        let mut points = vec![current.clone()];
        for index in 0..parameters.len() {
            points.extend(
                corners
                    .iter()
                    .map(|corner| with_value(&current, index, corner[index])),
            );
        }
        for point in points.into_iter().chain(corners) {
            if let Some(miss) = self.miss(point.clone())? {
                return Ok(Some((point, miss)));
            }
        }
        Ok(None)
    }

    /// How far one key can go toward `end` while the measure has a value, and the miss there.
    fn furthest(
        &mut self,
        start: &[f64],
        start_miss: f64,
        index: usize,
        end: f64,
    ) -> Result<(f64, f64), E> {
        let mut furthest = (start[index], start_miss);
        let mut reached = 0.0;
        let mut failed = 1.0;
        let mut share = 1.0_f64;
        for _ in 0..=EDGE_HALVINGS {
            let value = self.parameters[index].between(start[index], end, share);
            if let Some(miss) = self.miss(with_value(start, index, value))? {
                furthest = (value, miss);
                reached = share;
            } else {
                failed = share;
            }
            if failed - reached <= reached / 16.0 {
                break;
            }
            share = reached.midpoint(failed);
        }
        Ok(furthest)
    }

    /// Closes in on the first crossing between `start` and `ends`. No value counts as too far.
    fn bisect(&mut self, start: &[f64], ends: &[f64], sign: f64) -> Result<(), E> {
        let mut short_by = |share: f64| {
            let ranges = self.parameters.iter().zip(start.iter().zip(ends));
            let values = ranges.map(|(parameter, (&from, &to))| parameter.between(from, to, share));
            Ok(self
                .miss(values.collect())?
                .map_or(-1.0, |miss| miss * sign))
        };
        let mut short = 0.0;
        let mut past = None;
        for stride in STRIDES {
            if short_by(stride)? <= 0.0 {
                past = Some(stride);
                break;
            }
            short = stride;
        }
        let Some(mut past) = past else { return Ok(()) };
        for _ in 0..HALVINGS {
            let middle = short.midpoint(past);
            match short_by(middle)? {
                0.0 => break,
                left if left > 0.0 => short = middle,
                _ => past = middle,
            }
        }
        Ok(())
    }
}

fn with_value(values: &[f64], index: usize, value: f64) -> Vec<f64> {
    let mut values = values.to_vec();
    values[index] = value;
    values
}
