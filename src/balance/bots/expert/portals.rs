//! Choosing where the two portals go, and walking the hero to where it can place them.

use bevy::math::Vec2;

use super::{
    super::{Navigator, give},
    assessment::Model,
    forecast::Forecast,
    ground::{Ground, before},
    shopping::{Offer, Shop},
    survey::Opening,
};
use crate::{
    config::{CELL, Cell, Map},
    sim::{Command, Layers, Match, Portal, PortalColor, PortalLink, lift, ticks},
};

/// A place for a portal, and a place to shoot it from.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Spot {
    portal: Portal,
    stand: Vec2,
}

#[derive(Default)]
pub struct PortalPlan {
    spots: Option<Vec<Spot>>,
    /// By colour.
    wanted: Option<[Spot; 2]>,
    /// Where the battery will look out on each lane that this wave leaves empty.
    later: Vec<Opening>,
    /// The tick on which the hero left the fight to place a portal.
    set_out_at: Option<u32>,
}

impl PortalPlan {
    /// Entries and exits that are tried against each other.
    const SHORTLIST: usize = 4;
    /// New turrets that a pair is expected to draw, and how much upgrades will add to each.
    const BATTERY: usize = 3;
    const GROWTH: f32 = 2.0;
    /// How much better another pair must be to be worth the walk.
    const RESTLESSNESS: f32 = 1.25;
    /// Seconds after which it gives a place up as out of the hero's reach.
    const PATIENCE: f64 = 60.0;

    pub fn openings(&self, game: &Match) -> Vec<Opening> {
        self.wanted
            .into_iter()
            .flat_map(|pair| openings(game, pair))
            .chain(self.later.iter().copied())
            .collect()
    }

    /// Picks the pair that does most against one wave, for the turrets that stand and for a battery
    /// that could.
    pub fn choose(&mut self, shop: &Shop, wave: &Forecast, ground: &mut Ground) {
        let game = shop.game;
        let spots = self.spots.get_or_insert_with(|| spots(game));
        let exits = |spots: &[Spot], ground: &Ground, lanes: &dyn Fn(usize) -> bool| {
            let steps = ground.survey.steps.iter().filter(|step| lanes(step.lane));
            best_of(spots, |portal| {
                steps.clone().map(|step| nearness(portal, step.cell)).sum()
            })
        };
        let guns = |portal: Portal| -> f32 {
            game.turrets()
                .iter()
                .map(|turret| nearness(portal, turret.cell))
                .sum()
        };
        let room = |portal: Portal| {
            before(portal)
                .take(6)
                .filter(|&cell| game.map().is_buildable(cell))
                .count() as f32
        };
        let entries = best_of(spots, |at| room(at) + guns(at));
        let outlets = exits(spots, ground, &|lane| wave.uses(lane));

        let needs_no_portal = |offer: &&Offer| {
            ground
                .survey
                .openings
                .iter()
                .all(|opening| !before(opening.link.entry).any(|cell| cell == offer.cell))
        };
        let usual = shop
            .offers(ground)
            .iter()
            .find(needs_no_portal)
            .map_or(0.0, |offer| offer.worth);
        let pairs = entries
            .iter()
            .flat_map(|&entry| outlets.iter().map(move |&exit| [entry, exit]));
        let mut best = self
            .wanted
            .map(|pair| (worth(pair, shop, ground, usual) * Self::RESTLESSNESS, pair));
        for mut pair in pairs.filter(|[entry, exit]| entry != exit) {
            // A portal that is already in its place keeps its colour.
            if self
                .wanted
                .is_some_and(|now| now[0] == pair[1] || now[1] == pair[0])
            {
                pair.reverse();
            }
            let worth = worth(pair, shop, ground, usual);
            if worth > best.map_or(0.0, |best| best.0.max(0.0)) {
                best = Some((worth, pair));
            }
        }
        self.wanted = best.map(|best| best.1);

        let by_battery = |a: &Spot, b: &Spot| {
            (guns(a.portal) + room(a.portal)).total_cmp(&(guns(b.portal) + room(b.portal)))
        };
        let battery = self.wanted.into_iter().flatten().max_by(by_battery);
        let later = (0..wave.lanes.len())
            .filter(|&lane| !wave.uses(lane))
            .filter_map(|lane| {
                let exit = exits(spots, ground, &|other| other == lane)
                    .into_iter()
                    .find(|&exit| Some(exit) != battery)?;
                Some(Opening {
                    lane: Some(lane),
                    ..openings(game, [battery?, exit])[0]
                })
            });
        self.later = later.collect();
    }

    /// Places a portal that is not where it is wanted, or walks toward doing so. False when there
    /// is nothing to do.
    pub fn run_errand(&mut self, game: &mut Match, navigator: &mut Navigator) -> bool {
        let is_at = |portal: Portal, spot: &Spot| portal.centre.distance(spot.portal.centre) < 0.5;
        let wanted = PortalColor::ALL
            .into_iter()
            .zip(self.wanted.into_iter().flatten());
        let mut undone: Vec<_> = wanted
            .filter(|(color, spot)| {
                game.portals()
                    .get(*color)
                    .is_none_or(|open| !is_at(open, spot))
            })
            .collect();
        undone.retain(|&(color, spot)| {
            let toward = spot.portal.centre;
            let lands = game
                .preview_portal(color, toward)
                .portal
                .is_ok_and(|portal| is_at(portal, &spot));
            let can_fire = !game.hero().is_down() && game.portals().is_ready(color, game.tick());
            !(lands && can_fire && give(game, Command::Portal { color, toward }))
        });
        let Some(&(_, spot)) = undone.first() else {
            self.set_out_at = None;
            return false;
        };
        if game
            .tick()
            .abs_diff(*self.set_out_at.get_or_insert(game.tick()))
            > ticks(Self::PATIENCE)
        {
            let mut spots = self.spots.take();
            spots
                .iter_mut()
                .for_each(|spots| spots.retain(|other| *other != spot));
            *self = Self {
                spots,
                ..Self::default()
            };
        }
        navigator.go_to(game, spot.stand);
        true
    }
}

fn openings(game: &Match, [blue, orange]: [Spot; 2]) -> [Opening; 2] {
    let links = [
        (PortalColor::Blue, blue, orange),
        (PortalColor::Orange, orange, blue),
    ];
    let def = &game.config().game.portals;
    links.map(|(color, entry, exit)| Opening {
        link: PortalLink::between(color, entry.portal, exit.portal, def),
        lane: None,
    })
}

/// From 1 for a cell at a portal's mouth, to 0 for one that is far off or to the side.
fn nearness(portal: Portal, cell: Cell) -> f32 {
    const FAR: f32 = 16.0;
    let (way, distance) = (Map::centre(cell) - portal.centre).normalize_and_length();
    way.dot(portal.normal).max(0.0) * (1.0 - distance / FAR).max(0.0)
}

/// The relief that a pair gives, over having no portals.
fn worth(pair: [Spot; 2], shop: &Shop, ground: &mut Ground, usual: f32) -> f32 {
    let game = shop.game;
    let mut survey = ground.survey.clone();
    let mut relief_with = |openings: Vec<Opening>, ground: &mut Ground| {
        survey.openings = openings;
        let mut kills = shop.assessment.kills.clone();
        for turret in game.turrets() {
            let model: Model = (turret.kind, turret.tier.into());
            let looks_in = |portal: Portal| {
                portal.centre.distance(Map::centre(turret.cell)) < game.tier_of(turret).range()
            };
            if survey
                .openings
                .iter()
                .chain(&ground.survey.openings)
                .any(|opening| looks_in(opening.link.entry))
            {
                shop.assessment
                    .add_kills(model, ground.view(turret.cell), -1.0, &mut kills);
                shop.assessment.add_kills(
                    model,
                    &survey.view(game, turret.cell, &mut ground.sightlines),
                    1.0,
                    &mut kills,
                );
            }
        }
        shop.assessment.relief(&kills)
    };
    let standing =
        -relief_with(Vec::new(), ground) + relief_with(openings(game, pair).into(), ground);

    let is_free = |cell: &_| {
        game.map().is_buildable(*cell)
            && game.turret_at(*cell).is_none()
            && survey.steps.iter().all(|step| step.cell != *cell)
    };
    let battery = pair.map(|spot| -> f32 {
        let cells = before(spot.portal)
            .filter(is_free)
            .take(PortalPlan::BATTERY);
        let builds = cells.filter_map(|cell| {
            shop.best_build(cell, &survey.view(game, cell, &mut ground.sightlines))
        });
        builds.map(|offer| (offer.worth - usual).max(0.0)).sum()
    });
    standing + battery[0].max(battery[1]) * PortalPlan::GROWTH
}

fn best_of(spots: &[Spot], score: impl Fn(Portal) -> f32) -> Vec<Spot> {
    let mut scored: Vec<(f32, Spot)> = spots
        .iter()
        .map(|&spot| (score(spot.portal), spot))
        .filter(|spot| spot.0 > 0.0)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored
        .into_iter()
        .take(PortalPlan::SHORTLIST)
        .map(|spot| spot.1)
        .collect()
}

/// Places side by side on every panel that the hero can get a shot at.
fn spots(game: &Match) -> Vec<Spot> {
    let def = &game.config().game.portals;
    let reachable = Navigator::ways_to(game.map(), game.map().cores[0]);
    let mut spots = Vec::new();
    for panel in game.panels() {
        let count = (2.0 * panel.half_width / def.width) as u32;
        for index in 0..count {
            let side = ((index as f32 + 0.5) / count as f32 - 0.5) * 2.0 * panel.half_width;
            let portal = Portal {
                centre: panel.face.point(side, 0.0),
                ..panel.face
            };
            let in_sight = |stand: &Vec2| {
                game.space().is_clear(
                    lift(*stand, 1.0),
                    lift(portal.point(0.0, 0.05), 1.0),
                    Layers::WALL,
                )
            };
            let mut stands = (0..(def.reach / CELL) as u32)
                .map(|step| portal.point(0.0, (step as f32 + 0.5) * CELL))
                .take_while(in_sight);
            spots.extend(
                stands
                    .find(|&stand| reachable.distance(Map::cell_at(stand)).is_some())
                    .map(|stand| Spot { portal, stand }),
            );
        }
    }
    spots
}
