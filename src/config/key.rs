//! The path to a value: `turrets.sentry.projectile.speed`.

use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(pub Vec<String>);

impl Key {
    /// Reads a dotted path. A list's entries count from 0, as `waves.0` or `waves[0]`.
    pub fn parse(text: &str) -> Self {
        let parts = text
            .split(['.', '[', ']'])
            .map(|part| part.trim().trim_matches('"'))
            .filter(|part| !part.is_empty());
        Self(parts.map(str::to_owned).collect())
    }

    /// One step further in.
    pub fn at(&self, part: impl ToString) -> Self {
        Self(self.0.iter().cloned().chain([part.to_string()]).collect())
    }

    /// The key of what lies at `inside` within this.
    pub fn join(&self, inside: Self) -> Self {
        Self(self.0.iter().cloned().chain(inside.0).collect())
    }

    /// The form that every spelling of this key shares.
    pub fn folded(&self) -> Self {
        Self::parse(&super::fold(&self.to_string()))
    }

    /// The rest of this key, if it lies under `ancestor`.
    pub fn under(&self, ancestor: &Self) -> Option<&[String]> {
        self.0.strip_prefix(ancestor.0.as_slice())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.join("."))
    }
}
