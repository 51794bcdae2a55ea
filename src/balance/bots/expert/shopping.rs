//! Everything that credits could buy now, and what each would be worth.

use super::{
    assessment::{Assessment, Matchups, Model},
    ground::Ground,
    maze::Wall,
    survey::{Sighting, Survey},
};
use crate::{
    config::{Cell, TurretKind},
    sim::{Command, Match},
};

#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub cell: Cell,
    pub model: Model,
    /// Which upgrade, if it is one.
    choice: Option<u32>,
    pub cost: u32,
    /// The relief from spending [`Shop::purse`] at this rate.
    pub worth: f32,
}

impl Offer {
    pub fn command(&self, game: &Match) -> Command {
        match self.choice {
            Some(choice) => Command::Upgrade {
                cell: self.cell,
                choice,
            },
            None => Command::Build {
                kind: game.config().turret(self.model.0).id.clone(),
                cell: self.cell,
            },
        }
    }

    /// Whether the match would take it, given the credits.
    pub fn has_room(&self, game: &Match) -> bool {
        self.choice.is_some() || game.routes_with(self.cell).is_ok()
    }
}

pub struct Shop<'a> {
    pub game: &'a Match,
    kinds: &'a [TurretKind],
    pub assessment: Assessment<'a>,
    /// Offers are compared at one price, or the cheapest would always look best against a strain
    /// that falls off.
    purse: f32,
}

impl<'a> Shop<'a> {
    /// A wall does its work only when it is whole. So a turret in it counts for more than its gun,
    /// and its place in the wall is worth a share of the best build elsewhere.
    const GUN_IN_WALL: f32 = 1.25;
    const PLACE_IN_WALL: f32 = 0.5;

    pub fn new(
        game: &'a Match,
        kinds: &'a [TurretKind],
        matchups: &'a Matchups,
        ground: &Ground,
    ) -> Self {
        let costs = kinds
            .iter()
            .map(|&kind| game.tier(kind, 0).cost.max(1) as f32);
        let purse = costs.sum::<f32>() / kinds.len().max(1) as f32;
        Self {
            game,
            kinds,
            assessment: Assessment::new(game, matchups, &ground.survey, &ground.guns(game)),
            purse,
        }
    }

    /// Best first.
    pub fn offers(&self, ground: &Ground) -> Vec<Offer> {
        let mut offers: Vec<Offer> = ground
            .sites
            .iter()
            .flat_map(|&cell| self.builds(cell, ground.view(cell)))
            .collect();
        let usual = offers.iter().map(|offer| offer.worth).fold(0.0, f32::max);
        for brick in ground
            .wall
            .iter()
            .flat_map(|&cell| self.builds(cell, ground.view(cell)))
        {
            let worth = brick.worth * Self::GUN_IN_WALL
                + usual * self.share(brick.cost) * Self::PLACE_IN_WALL;
            offers.push(Offer { worth, ..brick });
        }
        for turret in self
            .game
            .turrets()
            .iter()
            .filter(|turret| self.kinds.contains(&turret.kind))
        {
            let from = (turret.kind, turret.tier.into());
            let view = ground.view(turret.cell);
            for (choice, tier) in self.game.upgrades(turret) {
                let model = (turret.kind, tier);
                let mut kills = self.assessment.kills.clone();
                let cost = self.assessment.tier(model).cost;
                self.assessment
                    .add(model, view, self.share(cost), &mut kills);
                self.assessment
                    .add(from, view, -self.share(cost), &mut kills);
                offers.push(Offer {
                    cell: turret.cell,
                    model,
                    choice: Some(choice),
                    cost,
                    worth: self.assessment.relief(&kills),
                });
            }
        }
        offers.retain(|offer| offer.worth > 0.0);
        offers.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        offers
    }

    /// Each kind of turret on one cell.
    pub fn builds(&self, cell: Cell, view: &[Sighting]) -> impl Iterator<Item = Offer> {
        let mut kills = Vec::new();
        self.kinds.iter().map(move |&kind| {
            let model = (kind, 0);
            let cost = self.assessment.tier((kind, 0)).cost;
            kills.clone_from(&self.assessment.kills);
            self.assessment
                .add(model, view, self.share(cost), &mut kills);
            Offer {
                cell,
                model,
                choice: None,
                cost,
                worth: self.assessment.relief(&kills),
            }
        })
    }

    pub fn best_build(&self, cell: Cell, view: &[Sighting]) -> Option<Offer> {
        self.builds(cell, view)
            .max_by(|a, b| a.worth.total_cmp(&b.worth))
    }

    /// The worth of a wall: its own guns, and all the others along the routes that it would make.
    pub fn worth_of_wall(&self, wall: &Wall, matchups: &Matchups, ground: &mut Ground) -> f32 {
        /// Longer routes will serve the turrets that are yet to be built as well.
        const FORESIGHT: f32 = 4.0;
        let game = self.game;
        let survey = Survey::new(
            game,
            &matchups.forecast.lanes,
            &wall.field,
            ground.survey.openings.clone(),
        );
        let mut view = |cell: Cell| survey.view(game, cell, &mut ground.sightlines);
        let mut guns: Vec<(Model, Vec<Sighting>)> = game
            .turrets()
            .iter()
            .map(|turret| ((turret.kind, turret.tier.into()), view(turret.cell)))
            .collect();
        let cheapest = self
            .kinds
            .iter()
            .map(|&kind| (kind, 0))
            .min_by_key(|&model| self.assessment.tier(model).cost);
        let Some(brick) = cheapest else { return 0.0 };
        guns.extend(wall.cells.iter().map(|&cell| (brick, view(cell))));
        let guns: Vec<_> = guns
            .iter()
            .map(|(model, view)| (*model, view.as_slice()))
            .collect();
        let after = Assessment::new(game, matchups, &survey, &guns).kills;
        let share = self.share(
            self.assessment
                .tier(brick)
                .cost
                .saturating_mul(wall.cells.len() as u32),
        );
        let kills: Vec<f32> = self
            .assessment
            .kills
            .iter()
            .zip(after)
            .map(|(now, after)| now + (after - now) * share)
            .collect();
        self.assessment.relief(&kills) * (1.0 + FORESIGHT * wall.stretch)
    }

    fn share(&self, cost: u32) -> f32 {
        self.purse / cost.max(1) as f32
    }
}
