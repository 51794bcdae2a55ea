//! A scenario's `[expect]`: what its report must say.

use std::{collections::BTreeMap, fmt};

use serde_json::Value as Json;
use toml::{Table, Value};

use crate::{
    config::{Config, Finding, Findings, Key, limits, same_id, spelling},
    sim::{Outcome, Report},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    /// In the report, such as `turrets.sentry.shots`.
    pub path: String,
    pub wanted: Wanted,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    Text(String),
    /// Both ends are included.
    Between(f64, f64),
}

/// An expectation that a report does not meet.
#[derive(Clone, Debug, PartialEq)]
pub struct Miss {
    pub expectation: Expectation,
    pub actual: Json,
}

impl Expectation {
    /// Reads the table at `key`, in which a path may be one quoted key or nested tables.
    pub(super) fn read_all(
        table: &Table,
        key: &Key,
        config: &Config,
        findings: &mut Findings,
    ) -> Vec<Self> {
        let possible = values(&Report::default(), config);
        let mut all = Vec::new();
        visit(table, key, &mut |at, value| {
            if findings.len() >= limits::PROBLEMS_IN_FILE {
                return;
            }
            let path = at.under(key).unwrap_or_default().join(".");
            let Some(path) = spelling(&path, possible.keys()).cloned() else {
                return findings.push(Finding::unknown(
                    at,
                    "report path",
                    &path,
                    possible.keys().map(String::as_str),
                ));
            };
            match Wanted::read(value, &path, &possible[&path], &at) {
                Ok(wanted) => all.push(Self { path, wanted }),
                Err(finding) => findings.push(finding),
            }
        });
        all
    }

    /// Those of `all` that the report does not meet.
    pub fn misses(all: &[Self], report: &Report, config: &Config) -> Vec<Miss> {
        let values = values(report, config);
        let missed = all
            .iter()
            .filter(|expectation| !expectation.wanted.is_met_by(&values[&expectation.path]));
        missed
            .map(|expectation| Miss {
                expectation: expectation.clone(),
                actual: values[&expectation.path].clone(),
            })
            .collect()
    }
}

fn visit(table: &Table, key: &Key, each: &mut impl FnMut(Key, &Value)) {
    for (name, value) in table {
        match value {
            Value::Table(inner)
                if !inner.is_empty()
                    && !inner.contains_key("min")
                    && !inner.contains_key("max")
                    && !name.contains('.') =>
            {
                visit(inner, &key.at(name), each);
            }
            _ => each(key.at(name), value),
        }
    }
}

/// Every value in a report by its path. A kind that was not in the match did nothing, so it has
/// zeros.
pub(super) fn values(report: &Report, config: &Config) -> BTreeMap<String, Json> {
    fn flatten(path: String, value: Json, into: &mut BTreeMap<String, Json>) {
        match value {
            Json::Object(inner) => inner
                .into_iter()
                .for_each(|(name, value)| flatten(format!("{path}.{name}"), value, into)),
            _ => drop(into.insert(path[1..].to_owned(), value)),
        }
    }
    let mut report = report.clone();
    let mut values = BTreeMap::new();
    config
        .turrets
        .iter()
        .for_each(|turret| _ = report.turrets.entry(turret.id.clone()).or_default());
    config
        .enemies
        .iter()
        .for_each(|enemy| _ = report.enemies.entry(enemy.id.clone()).or_default());
    flatten(String::new(), serde_json::json!(report), &mut values);
    values
}

impl Wanted {
    fn read(value: &Value, path: &str, example: &Json, key: &Key) -> Result<Self, Finding> {
        let number = |value: &Value| {
            value
                .as_float()
                .or(value.as_integer().map(|whole| whole as f64))
                .filter(|n| !n.is_nan())
        };
        let must = |be: &str| Finding::error(key.clone(), format!("`{path}` must be {be}"));
        if example.is_string() {
            let text = value.as_str().ok_or_else(|| must("text in quotes"))?;
            let outcomes = Outcome::ALL.map(Outcome::name);
            let is_possible = path != "outcome" || spelling(text, outcomes).is_some();
            return if is_possible {
                Ok(Self::Text(text.into()))
            } else {
                Err(Finding::unknown(key.clone(), "outcome", text, outcomes))
            };
        }
        let Some(range) = value.as_table().filter(|range| !range.is_empty()) else {
            return number(value)
                .map(|exact| Self::Between(exact, exact))
                .ok_or_else(|| must("a number, or { min = …, max = … }"));
        };
        if let Some(stray) = range
            .keys()
            .find(|name| !matches!(name.as_str(), "min" | "max"))
        {
            return Err(Finding::unknown(
                key.at(stray),
                "key",
                stray,
                ["min", "max"],
            ));
        }
        let end = |name: &str, open: f64| {
            range
                .get(name)
                .map_or(Some(open), number)
                .ok_or_else(|| must("between two numbers"))
        };
        let min = end("min", f64::NEG_INFINITY)?;
        let max = end("max", f64::INFINITY)?;
        if min <= max {
            Ok(Self::Between(min, max))
        } else {
            Err(must("a range whose `min` is not above its `max`"))
        }
    }

    fn is_met_by(&self, actual: &Json) -> bool {
        match *self {
            Self::Text(ref text) => actual.as_str().is_some_and(|actual| same_id(actual, text)),
            Self::Between(min, max) => actual.as_f64().is_some_and(|number| {
                // The rules work in 32-bit floats, so a measured 0.3 is not quite the one that was
                // typed. Counts are exact.
                let slack = if actual.is_f64() {
                    number.abs() * 1e-6
                } else {
                    0.0
                };
                (min - slack..=max + slack).contains(&number)
            }),
        }
    }
}

impl fmt::Display for Wanted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Text(ref text) => write!(formatter, "{text:?}"),
            Self::Between(min, max) if min == max => write!(formatter, "{min}"),
            Self::Between(min, f64::INFINITY) => write!(formatter, "at least {min}"),
            Self::Between(f64::NEG_INFINITY, max) => write!(formatter, "at most {max}"),
            Self::Between(min, max) => write!(formatter, "{min} to {max}"),
        }
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}: expected {}, actual {}",
            self.expectation.path, self.expectation.wanted, self.actual
        )
    }
}
