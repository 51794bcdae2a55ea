//! The search. One target and several keys have many answers, so it looks along one line: every key moves from where it is, by
//! the same share of its room, in the direction that helps. That finds a small edit in few evaluations.

use super::{Evaluation, Parameter};
use crate::balance::study::statistics::Estimate;

/// Shares of the way that are tried in turn, so that the crossing nearest to today's values is the one found.
const STRIDES: [f64; 3] = [0.25, 0.5, 1.0];
const HALVINGS: usize = 6;

/// The most evaluations that a search takes.
pub fn max_evaluations(parameters: usize) -> usize {
    1 + 2 * parameters + STRIDES.len() + HALVINGS
}

/// The evaluation that came nearest to `target`; of equals, the earliest.
pub fn nearest<E>(
    parameters: &[Parameter],
    target: f64,
    mut measure: impl FnMut(&[f64]) -> Result<Estimate, E>,
) -> Result<Evaluation, E> {
    let mut evaluations: Vec<Evaluation> = Vec::new();
    let mut miss = |values: Vec<f64>| {
        if let Some(known) = evaluations
            .iter()
            .find(|evaluation| evaluation.values == values)
        {
            return Ok(known.estimate.value - target);
        }
        let estimate = measure(&values)?;
        evaluations.push(Evaluation { values, estimate });
        Ok(estimate.value - target)
    };
    close_in(parameters, &mut miss)?;
    let distance = |evaluation: &Evaluation| (evaluation.estimate.value - target).abs();
    Ok(evaluations
        .into_iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .expect("the start is always tried"))
}

fn close_in<E>(
    parameters: &[Parameter],
    miss: &mut impl FnMut(Vec<f64>) -> Result<f64, E>,
) -> Result<(), E> {
    let start: Vec<f64> = parameters.iter().map(Parameter::start).collect();
    let first_miss = miss(start.clone())?;
    if first_miss == 0.0 {
        return Ok(());
    }
    // How far the target still is; below zero once it has been passed.
    let mut short_by = |values: Vec<f64>| Ok(miss(values)? * first_miss.signum());
    let mut ends = start.clone();
    for (index, parameter) in parameters.iter().enumerate() {
        let alone_at = |end: f64| [&start[..index], &[end], &start[index + 1..]].concat();
        let low = short_by(alone_at(parameter.min))?;
        let high = short_by(alone_at(parameter.max))?;
        if low != high {
            ends[index] = if low < high {
                parameter.min
            } else {
                parameter.max
            };
        }
    }
    let along = |share: f64| {
        parameters
            .iter()
            .zip(&ends)
            .map(|(parameter, &end)| parameter.toward(end, share))
            .collect()
    };
    let mut short = 0.0;
    let mut past = None;
    for stride in STRIDES {
        if short_by(along(stride))? <= 0.0 {
            past = Some(stride);
            break;
        }
        short = stride;
    }
    let Some(mut past) = past else { return Ok(()) };
    for _ in 0..HALVINGS {
        let middle = short.midpoint(past);
        match short_by(along(middle))? {
            0.0 => break,
            left if left > 0.0 => short = middle,
            _ => past = middle,
        }
    }
    Ok(())
}
