//! A key that the search may turn, and how far.

use std::{collections::BTreeMap, str::FromStr};

use toml::Value;

use crate::config::{Finding, Key, Override, Problem};

/// `KEY=MIN..MAX`.
#[derive(Clone)]
pub struct Span {
    key: Key,
    least: f64,
    most: f64,
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let (key, range) = text.rsplit_once('=')?;
            let (least, most) = range.split_once("..")?;
            Some(Self {
                key: Key::parse(key),
                least: least.trim().parse().ok()?,
                most: most.trim().parse().ok()?,
            })
        };
        let span =
            read().filter(|span| span.least < span.most && (span.most - span.least).is_finite());
        span.ok_or(
            "expected KEY=MIN..MAX with MIN below MAX, such as levels.outpost.credits=80..200"
                .into(),
        )
    }
}

pub struct Dial {
    pub key: Key,
    /// Its value in the config, which may lie outside the range.
    pub now: f64,
    pub least: f64,
    pub most: f64,
    /// Whether it takes only whole numbers.
    pub whole: bool,
}

impl Dial {
    pub(super) fn new(span: &Span, values: &BTreeMap<Key, Value>) -> Result<Self, Problem> {
        let Span { key, least, most } = span.clone();
        match values.get(&key) {
            Some(&Value::Float(now)) => Ok(Self {
                key,
                now,
                least,
                most,
                whole: false,
            }),
            Some(&Value::Integer(now)) => Ok(Self {
                key,
                now: now as f64,
                least,
                most,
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
        self.now.clamp(self.least, self.most)
    }

    /// A share of the way from the start to `end`, rounded to a number that a designer would type.
    pub(super) fn toward(&self, end: f64, share: f64) -> f64 {
        const STEPS: f64 = 100.0;
        if share == 0.0 || end == self.start() {
            return self.start();
        }
        let exact = self.start() + (end - self.start()) * share;
        let decimals = if self.whole {
            0.0
        } else {
            (STEPS / (self.most - self.least))
                .log10()
                .ceil()
                .clamp(0.0, 9.0)
        };
        let scale = 10_f64.powi(decimals as i32);
        ((exact * scale).round() / scale).clamp(self.least, self.most)
    }
}
