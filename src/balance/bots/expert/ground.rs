//! The expert's picture of the ground: the planned routes, and the view of them from each cell
//! worth building on.

use std::{borrow::Cow, collections::BTreeMap};

use super::{
    super::{BotRng, draw},
    assessment::Model,
    forecast::Lane,
    survey::{Opening, Sighting, Sightlines, Step, Survey},
};
use crate::{
    config::{Cell, Map},
    sim::{FlowField, Match, Mobility, Portal},
};

/// By cell.
type Views = BTreeMap<[i32; 2], Vec<Sighting>>;

#[derive(Default)]
pub struct Ground {
    pub survey: Survey,
    pub sightlines: Sightlines,
    /// The cells of a wall that is begun and not finished.
    pub wall: Vec<Cell>,
    /// Free cells off the routes.
    pub sites: Vec<Cell>,
    /// From those cells, and from every turret's.
    views: Views,
}

impl Ground {
    /// A larger map offers a sample.
    const MOST_SITES: usize = 160;
    /// Cells from a route or a portal within which a site is likely to be good.
    const NEAR: i32 = 2;

    /// The routes on foot once the wall is finished.
    pub fn field<'a>(&self, game: &'a Match) -> Cow<'a, FlowField> {
        let now = game.routes().field(Mobility::Ground);
        if self.wall.is_empty() {
            return Cow::Borrowed(now);
        }
        Cow::Owned(FlowField::new(game.map(), |cell| {
            now.is_open(cell) && !self.wall.contains(&cell)
        }))
    }

    /// Catches up with the match. The views are kept unless the routes or the portals have changed.
    pub fn refresh(
        &mut self,
        game: &Match,
        lanes: &[Lane],
        openings: Vec<Opening>,
        rng: &mut BotRng,
    ) {
        self.wall.retain(|&cell| game.turret_at(cell).is_none());
        self.sites.retain(|&cell| game.turret_at(cell).is_none());
        let field = self.field(game);
        let survey = Survey::new(game, lanes, &field, openings);
        if survey != self.survey {
            self.survey = survey;
            self.views.clear();
            self.sites.clear();
        }
        if self.sites.len() < Self::MOST_SITES / 4 {
            self.sites = self.find_sites(game, &field, lanes, rng);
        }
        for &cell in self
            .sites
            .iter()
            .chain(&self.wall)
            .chain(game.turrets().iter().map(|turret| &turret.cell))
        {
            self.views
                .entry(cell.to_array())
                .or_insert_with(|| self.survey.view(game, cell, &mut self.sightlines));
        }
    }

    pub fn view(&self, cell: Cell) -> &[Sighting] {
        self.views.get(&cell.to_array()).map_or(&[], Vec::as_slice)
    }

    /// Every turret that stands.
    pub fn guns(&self, game: &Match) -> Vec<(Model, &[Sighting])> {
        game.turrets()
            .iter()
            .map(|turret| ((turret.kind, turret.tier.into()), self.view(turret.cell)))
            .collect()
    }

    /// Every free cell before a portal, and then rings further and further from the routes until
    /// there are enough.
    fn find_sites(
        &self,
        game: &Match,
        field: &FlowField,
        lanes: &[Lane],
        rng: &mut BotRng,
    ) -> Vec<Cell> {
        const FURTHEST: usize = 12;
        let map = game.map();
        let mut seen = vec![false; map.size.element_product() as usize];
        let mut first_sight = |cell: &Cell| {
            map.index(*cell)
                .is_some_and(|index| !std::mem::replace(&mut seen[index], true))
        };
        let is_free = |cell: &Cell| {
            game.is_free(*cell) && (field.is_open(*cell) || map.elevation(*cell) > 0.0)
        };
        let (walked, flown): (Vec<_>, Vec<_>) = self
            .survey
            .steps
            .iter()
            .partition(|step| lanes[step.lane].mobility == Mobility::Ground);
        let mut ring: Vec<Cell> = walked
            .into_iter()
            .map(|step: &Step| step.cell)
            .filter(&mut first_sight)
            .collect();
        let fronts = self
            .survey
            .openings
            .iter()
            .flat_map(|opening| before(opening.link.entry));
        let mut sites: Vec<Cell> = fronts.filter(is_free).filter(&mut first_sight).collect();
        let mut near: Vec<Cell> = flown
            .into_iter()
            .map(|step| step.cell)
            .filter(&mut first_sight)
            .collect();
        ring.extend(&near);
        near.retain(is_free);
        for distance in 1..=FURTHEST {
            ring = ring
                .iter()
                .flat_map(|&cell| around(cell, 1))
                .filter(&mut first_sight)
                .collect();
            near.extend(ring.iter().copied().filter(is_free));
            if distance >= Self::NEAR as usize && near.len() >= Self::MOST_SITES / 2 {
                break;
            }
        }
        sites.extend(std::iter::from_fn(|| draw(&mut near, rng)).take(Self::MOST_SITES));
        sites
    }
}

/// The cells that look into a portal from close by, nearest first.
pub fn before(portal: Portal) -> impl Iterator<Item = Cell> {
    let middle = portal.point(0.0, 3.0);
    let mut cells: Vec<Cell> = around(Map::cell_at(middle), Ground::NEAR)
        .filter(|&cell| portal.depth_of(Map::centre(cell)) > 0.0)
        .collect();
    let distance = |cell: &Cell| {
        Map::centre(*cell).distance(portal.centre) + portal.side_of(Map::centre(*cell)).abs()
    };
    cells.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    cells.into_iter()
}

fn around(cell: Cell, reach: i32) -> impl Iterator<Item = Cell> {
    (-reach..=reach)
        .flat_map(move |row| (-reach..=reach).map(move |column| cell + Cell::new(column, row)))
}
