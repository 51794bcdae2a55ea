//! How hard the forecast presses on a defence, and what a change to the defence is worth.
//!
//! A pack's load is its number over the number that the guns could kill while it passes. The strain
//! is the sum of the squares of each front's load, so the weakest front weighs most. Every decision
//! of the expert's is a choice of the least strain.

use bevy::math::Vec2;

use super::{
    forecast::Forecast,
    gunnery::Effect,
    survey::{Sighting, Survey},
};
use crate::{
    config::{TierDef, TurretKind},
    sim::Match,
};

/// A kind of turret, and an index in its tiers.
pub type Model = (TurretKind, usize);

/// A forecast, with every gun's effect on every pack.
#[derive(Default)]
pub struct Matchups {
    pub forecast: Forecast,
    /// By kind, tier and pack.
    effects: Vec<Vec<Vec<Effect>>>,
}

impl Matchups {
    pub fn new(game: &Match, forecast: Forecast) -> Self {
        let config = game.config();
        let of_tier = |tier| {
            forecast
                .packs
                .iter()
                .map(|pack| Effect::of(tier, pack, config))
                .collect()
        };
        Self {
            effects: config
                .turret_kinds()
                .map(|kind| game.tiers(kind).map(of_tier).collect())
                .collect(),
            forecast,
        }
    }

    fn effects(&self, (kind, tier): Model) -> &[Effect] {
        &self.effects[usize::from(kind.0)][tier]
    }
}

/// A defence against a forecast.
pub struct Assessment<'a> {
    game: &'a Match,
    matchups: &'a Matchups,
    /// By pack: how many the guns could kill.
    pub kills: Vec<f32>,
    /// By step: the share of its lane's guns that bear on it, and the delay that is already there.
    fire: Vec<f32>,
    delay: Vec<Vec2>,
}

impl<'a> Assessment<'a> {
    /// What a lane with no guns is taken to kill, as a share of each pack, so that its load is
    /// large and not infinite.
    const BARE: f32 = 0.05;
    /// A delay gives the guns longer with each enemy, but a long pack keeps them busy anyway.
    const USE_OF_DELAY: f32 = 0.7;

    pub fn new(
        game: &'a Match,
        matchups: &'a Matchups,
        survey: &Survey,
        guns: &[(Model, &[Sighting])],
    ) -> Self {
        let forecast = &matchups.forecast;
        let steps = survey.steps.len();
        let kills = forecast
            .packs
            .iter()
            .map(|pack| pack.count * Self::BARE)
            .collect();
        let mut assessment = Self {
            game,
            matchups,
            kills,
            fire: vec![0.0; steps],
            delay: vec![Vec2::ZERO; steps],
        };
        let mut kills = assessment.kills.clone();
        let mut lane_fire = vec![1e-6; forecast.lanes.len()];
        for &(model, view) in guns {
            assessment.add_kills(model, view, 1.0, &mut kills);
            let tier = assessment.tier(model);
            for sighting in view.iter().filter(|sighting| sighting.is_within(tier)) {
                assessment.fire[sighting.step] += tier.nominal_dps();
                lane_fire[sighting.lane] += tier.nominal_dps();
            }
        }
        survey
            .steps
            .iter()
            .zip(&mut assessment.fire)
            .for_each(|(step, fire)| *fire /= lane_fire[step.lane]);
        assessment.kills.clone_from(&kills);
        for &(model, view) in guns {
            let tier = assessment.tier(model);
            let most = assessment.add_delay(model, view, 1.0, &mut kills);
            for sighting in view
                .iter()
                .filter(|sighting| most != Vec2::ZERO && sighting.is_within(tier))
            {
                assessment.delay[sighting.step] = assessment.delay[sighting.step].max(most);
            }
        }
        Self {
            kills,
            ..assessment
        }
    }

    pub fn tier(&self, (kind, tier): Model) -> &'a TierDef {
        self.game.tier(kind, tier)
    }

    /// The fall in strain if the guns could kill these numbers instead.
    pub fn relief(&self, kills: &[f32]) -> f32 {
        let Forecast { packs, fronts, .. } = &self.matchups.forecast;
        let relief = fronts.iter().map(|front| {
            let load = |kills: &[f32]| -> f32 {
                front
                    .packs
                    .clone()
                    .map(|pack| packs[pack].count / kills[pack].max(packs[pack].count * Self::BARE))
                    .sum()
            };
            front.weight * (load(&self.kills).powi(2) - load(kills).powi(2))
        });
        relief.sum()
    }

    /// Adds a share of all that one more gun would do.
    pub fn add(&self, model: Model, view: &[Sighting], share: f32, kills: &mut [f32]) {
        self.add_kills(model, view, share, kills);
        self.add_delay(model, view, share, kills);
    }

    /// Adds a share of a gun's own kills.
    pub fn add_kills(&self, model: Model, view: &[Sighting], share: f32, kills: &mut [f32]) {
        let packs = &self.matchups.forecast.packs;
        let effects = self.matchups.effects(model);
        for lane in view.chunk_by(|a, b| a.lane == b.lane) {
            let (metres, stretches) = covered(lane, self.tier(model));
            for (index, pack) in packs
                .iter()
                .enumerate()
                .filter(|(_, pack)| pack.lane == lane[0].lane)
            {
                // The gun is busy from the first enemy's coming to the last one's going, each time
                // that the route comes by.
                let passing = metres / pack.speed;
                let busy = (pack.count * passing).min(passing + pack.seconds * stretches.sqrt());
                kills[index] += share * busy * effects[index].kills_a_second;
            }
        }
    }

    /// Adds a share of what a gun's slow or knock lets the others kill, and returns its longest
    /// delay.
    fn add_delay(&self, model: Model, view: &[Sighting], share: f32, kills: &mut [f32]) -> Vec2 {
        let tier = self.tier(model);
        let effects = self.matchups.effects(model);
        let mut most = Vec2::ZERO;
        if !effects.iter().any(Effect::delays) {
            return most;
        }
        for lane in view.chunk_by(|a, b| a.lane == b.lane) {
            let mut metres = 1e-3;
            let mut head_on = 0.0;
            let mut fire = 1e-6;
            let mut already = Vec2::ZERO;
            for sighting in lane.iter().filter(|sighting| sighting.is_within(tier)) {
                metres += sighting.metres;
                head_on += sighting.metres * sighting.head_on;
                fire += self.fire[sighting.step];
                already += self.fire[sighting.step] * self.delay[sighting.step];
            }
            for (index, pack) in self
                .matchups
                .forecast
                .packs
                .iter()
                .enumerate()
                .filter(|(_, pack)| pack.lane == lane[0].lane)
            {
                let delay = effects[index].delay(pack, metres, head_on / metres);
                most = most.max(delay);
                kills[index] += share
                    * self.kills[index]
                    * Self::USE_OF_DELAY
                    * (delay * fire - already).max(Vec2::ZERO).element_sum();
            }
        }
        most
    }
}

/// The metres of one lane that a gun reaches, and in how many separate stretches.
fn covered(lane: &[Sighting], tier: &TierDef) -> (f32, f32) {
    /// Steps out of reach that make two stretches of one.
    const GAP: usize = 6;
    let mut metres = 0.0;
    let mut stretches = 0.0;
    let mut last = None;
    for sighting in lane.iter().filter(|sighting| sighting.is_within(tier)) {
        metres += sighting.metres;
        stretches += f32::from(
            last.replace(sighting.step)
                .is_none_or(|last| sighting.step - last > GAP),
        );
    }
    (metres, stretches)
}
