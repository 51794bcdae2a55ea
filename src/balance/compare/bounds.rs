//! What `--max-win-shift` and `--max-change` allow of each measure.

use serde::{Deserialize, Serialize};

use super::{conditions::Condition, gate::Tolerance};
use crate::balance::study::Measure;

/// How large a change may be. With neither bound, any is allowed.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// In percentage points, for a win rate and for the shares of a level's lives that are kept
    /// and of its waves that are cleared. Those two still move where a bot always wins or loses.
    pub win_points: Option<f64>,
    /// For every measure but the win rate, in percent of its value before.
    pub percent: Option<f64>,
}

impl Bounds {
    /// Whether anything at all can fail them.
    pub fn can_fail(self) -> bool {
        self.win_share().is_some() || self.percent.is_some()
    }

    /// No share can move by more than 100 points, so that much is no bound.
    fn win_share(self) -> Option<f64> {
        let points = self.win_points.filter(|&points| points < 100.0)?;
        Some(points / 100.0)
    }

    /// For a measure of a whole match; none if these bounds leave it free.
    pub(super) fn on_match(self, measure: &Measure, condition: &Condition) -> Option<Tolerance> {
        let relative = self.percent.map(|percent| percent / 100.0);
        let count_of = |all: u32| Tolerance {
            absolute: self.win_share().map(|share| share * f64::from(all)),
            relative,
            floor: 1.0,
            ceiling: Some(all.into()),
        };
        let tolerance = match (measure, condition.waves) {
            (Measure::WinRate, _) => Tolerance {
                relative: None,
                ..count_of(1)
            },
            (Measure::Lives, _) => count_of(condition.lives),
            (Measure::Waves, Some(waves)) => count_of(waves),
            // An endless level has no last wave, so its points are of the waves cleared before.
            (Measure::Waves, None) => Tolerance {
                relative: relative
                    .into_iter()
                    .chain(self.win_share())
                    .reduce(f64::min),
                floor: 1.0,
                ..Tolerance::default()
            },
            _ => Tolerance {
                relative,
                ..Tolerance::default()
            },
        };
        tolerance.absolute.or(tolerance.relative).map(|_| tolerance)
    }

    /// For a measure of one turret; none if these bounds leave it free.
    pub(super) fn on_turret(self, measure: &Measure) -> Option<Tolerance> {
        let share = self.percent? / 100.0;
        Some(if measure.is_rate() {
            Tolerance {
                absolute: Some(share),
                ceiling: Some(1.0),
                ..Tolerance::default()
            }
        } else {
            Tolerance {
                relative: Some(share),
                ..Tolerance::default()
            }
        })
    }
}
