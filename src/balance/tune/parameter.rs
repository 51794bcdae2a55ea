//! A key that the search may change, and how far.

use std::{collections::BTreeMap, str::FromStr};

use toml::Value;

use crate::config::{Finding, Key, Override, Problem};

/// `KEY=MIN..MAX`.
#[derive(Clone)]
pub struct ParameterRange {
    key: Key,
    min: f64,
    max: f64,
}

impl FromStr for ParameterRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let (key, range) = text.rsplit_once('=')?;
            let (min, max) = range.split_once("..")?;
            Some(Self {
                key: Key::parse(key),
                min: min.trim().parse().ok()?,
                max: max.trim().parse().ok()?,
            })
        };
        let range =
            read().filter(|range| range.min < range.max && (range.max - range.min).is_finite());
        range.ok_or(
            "expected KEY=MIN..MAX with MIN below MAX, such as levels.outpost.credits=80..200"
                .into(),
        )
    }
}

pub struct Parameter {
    pub key: Key,
    /// Its value in the config, which may lie outside the range.
    pub current: f64,
    pub min: f64,
    pub max: f64,
    /// Whether it takes only whole numbers.
    pub whole: bool,
}

impl Parameter {
    pub(super) fn new(
        range: &ParameterRange,
        values: &BTreeMap<Key, Value>,
    ) -> Result<Self, Problem> {
        let ParameterRange { key, min, max } = range.clone();
        let spelt = values.keys().find(|known| known.folded() == key.folded());
        let key = spelt.cloned().unwrap_or(key);
        match values.get(&key) {
            Some(&Value::Float(current)) => Ok(Self {
                key,
                current,
                min,
                max,
                whole: false,
            }),
            Some(&Value::Integer(current)) => Ok(Self {
                key,
                current: current as f64,
                min,
                max,
                whole: true,
            }),
            Some(other) => Err(Problem::new(format!(
                "`{key}` is a {}, and only a number can be tuned",
                other.type_str()
            ))),
            None => {
                let numbers = values
                    .iter()
                    .filter(|(_, value)| value.is_float() || value.is_integer());
                let keys: Vec<String> = numbers.map(|(key, _)| key.to_string()).collect();
                Err(Finding::unknown(
                    Key::default(),
                    "number",
                    &key.to_string(),
                    keys.iter().map(String::as_str),
                )
                .unplaced())
            }
        }
    }

    pub(super) fn set(&self, value: f64) -> Override {
        let value = if self.whole && value.fract() == 0.0 {
            Value::Integer(value as i64)
        } else {
            Value::Float(value)
        };
        Override::new(&self.key.to_string(), value)
    }

    /// Where the search starts.
    pub(super) fn start(&self) -> f64 {
        self.current.clamp(self.min, self.max)
    }

    /// A share of the way between two values, rounded to a number that a designer would type.
    pub(super) fn between(&self, from: f64, to: f64, share: f64) -> f64 {
        const STEPS: f64 = 100.0;
        if share == 0.0 || from == to {
            return from;
        }
        if share == 1.0 {
            return to;
        }
        let exact = from + (to - from) * share;
        let decimals = if self.whole {
            0.0
        } else {
            (STEPS / (self.max - self.min))
                .log10()
                .ceil()
                .clamp(0.0, 9.0)
        };
        let scale = 10_f64.powi(decimals as i32);
        ((exact * scale).round() / scale).clamp(self.min, self.max)
    }
}
