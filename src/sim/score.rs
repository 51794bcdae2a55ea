//! Lives, credits, and the end of the match.

use serde::{Deserialize, Serialize};

use super::{Event, Refusal, rules::Rules, world::World};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    #[default]
    Running,
    Victory,
    Defeat,
}

impl Outcome {
    pub const ALL: [Self; 3] = [Self::Running, Self::Victory, Self::Defeat];

    pub fn name(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Victory => "victory",
            Self::Defeat => "defeat",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Score {
    pub lives: u32,
    pub credits: u64,
    pub outcome: Outcome,
}

impl Score {
    pub(super) fn at_start(rules: &Rules) -> Self {
        Self {
            lives: rules.level.def.lives,
            credits: rules.modifiers.starting_credits(&rules.level),
            outcome: Outcome::Running,
        }
    }

    pub(super) fn afford(&self, cost: u32) -> Result<(), Refusal> {
        match u64::from(cost).saturating_sub(self.credits) {
            0 => Ok(()),
            short => Err(Refusal::TooDear { short }),
        }
    }

    pub(super) fn earn(&mut self, credits: impl Into<u64>) {
        self.credits = self.credits.saturating_add(credits.into());
    }

    pub(super) fn stars(&self, rules: &Rules) -> u8 {
        let kept = self.lives as f32 / rules.level.def.lives as f32;
        let stars = rules.game().stars;
        if self.outcome == Outcome::Victory {
            1 + u8::from(kept >= stars.two) + u8::from(kept >= stars.three)
        } else {
            0
        }
    }
}

pub(super) fn settle_outcome(rules: &Rules, world: &mut World) {
    let World {
        score,
        waves,
        events,
        ..
    } = world;
    if rules.level.is_sandbox() {
        return;
    }
    if score.lives == 0 {
        score.outcome = Outcome::Defeat;
    } else if waves.under_way() == 0 && rules.level.wave(waves.started).is_none() {
        score.outcome = Outcome::Victory;
    }
    if score.outcome != Outcome::Running {
        events.push(Event::Ended(score.outcome));
    }
}
