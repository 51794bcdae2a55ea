//! The routes as the expert plans them, and what a turret on a cell would see of them.

use bevy::{
    math::{Vec2, Vec3, Vec3Swizzles},
    platform::collections::HashMap,
};

use super::forecast::Lane;
use crate::{
    config::{CELL, Cell, Map, TierDef, WALL_HEIGHT},
    sim::{Body, Cast, FlowField, Layers, Match, Mobility, PortalLink, lift},
};

/// One cell of a lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub cell: Cell,
    pub lane: usize,
    /// Where an enemy's middle passes.
    pub point: Vec3,
    /// To the next step, as `(x, z)`.
    pub stride: Vec2,
}

/// A step as it is seen from a turret's cell.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    /// An index into [`Survey::steps`].
    pub step: usize,
    pub lane: usize,
    pub metres: f32,
    /// How much of a knock is undone walking: 1 for a shot from straight ahead, and −1 from behind.
    pub head_on: f32,
    /// The range that a shell needs, and that a direct shot needs, straight or through a portal.
    lobbed: f32,
    direct: f32,
}

impl Sighting {
    pub fn is_within(&self, tier: &TierDef) -> bool {
        (if tier.is_direct() {
            self.direct
        } else {
            self.lobbed
        }) <= tier.reach()
    }
}

/// Which cells see each other. Each ray is cast once, until the map changes.
#[derive(Default)]
pub struct Sightlines(HashMap<(Cell, Cell), bool>);

impl Sightlines {
    fn is_clear(&mut self, game: &Match, from: Cell, to: Cell) -> bool {
        let eye = |cell| Survey::eye(game.map(), cell);
        let obstacles = Layers::blocking(game.map().elevation(from) > 0.0);
        *self
            .0
            .entry((from, to))
            .or_insert_with(|| game.space().is_clear(eye(from), eye(to), obstacles))
    }
}

/// A link that the expert counts on.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub link: PortalLink,
    /// For a link that it will open only when a wave comes down this lane.
    pub lane: Option<usize>,
}

impl PartialEq for Opening {
    fn eq(&self, other: &Self) -> bool {
        (self.link.entry, self.link.exit, self.lane)
            == (other.link.entry, other.link.exit, other.lane)
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Survey {
    pub steps: Vec<Step>,
    pub openings: Vec<Opening>,
    /// The longest range of any turret.
    reach: f32,
}

impl Survey {
    const EYE: f32 = 1.0;
    /// A knock into a portal undoes as much walking as this many from straight ahead.
    const THROWN_BACK: f32 = 6.0;

    fn eye(map: &Map, cell: Cell) -> Vec3 {
        lift(Map::centre(cell), map.elevation(cell) + Self::EYE)
    }

    pub fn new(game: &Match, lanes: &[Lane], ground: &FlowField, openings: Vec<Opening>) -> Self {
        let mut steps = Vec::new();
        for (
            lane,
            &Lane {
                gate,
                mobility,
                leg,
            },
        ) in lanes.iter().enumerate()
        {
            let (field, height) = match mobility {
                Mobility::Ground => (ground, 0.5),
                Mobility::LowAir => (game.routes().field(mobility), WALL_HEIGHT * 0.75),
                Mobility::HighAir => (game.routes().field(mobility), WALL_HEIGHT * 1.25),
            };
            let cells: Vec<Cell> = start_of(game.map(), gate)
                .into_iter()
                .flat_map(|start| game.routes().path(field, start, leg))
                .collect();
            steps.extend(cells.windows(2).map(|pair| Step {
                cell: pair[0],
                lane,
                point: lift(Map::centre(pair[0]), height),
                stride: (pair[1] - pair[0]).as_vec2() * CELL,
            }));
        }
        let tiers = game
            .config()
            .turret_kinds()
            .flat_map(|kind| game.tiers(kind));
        Self {
            steps,
            openings,
            reach: tiers.map(TierDef::range).fold(0.0, f32::max),
        }
    }

    /// Every step that some turret on a cell could reach.
    pub fn view(&self, game: &Match, cell: Cell, sightlines: &mut Sightlines) -> Vec<Sighting> {
        let eye = Self::eye(game.map(), cell);
        let faces = |Opening { link, .. }: &&Opening| {
            link.entry.depth_of(eye.xz()) > 0.0 && link.entry.centre.distance(eye.xz()) < self.reach
        };
        let openings: Vec<&Opening> = self.openings.iter().filter(faces).collect();
        let mut view = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            let mut shot = step.point - eye;
            let mut lobbed = shot.xz().length();
            let mut direct = f32::INFINITY;
            if lobbed <= self.reach {
                if sightlines.is_clear(game, cell, step.cell) {
                    direct = shot.length();
                } else if !clears_walls(game.map(), eye.xz(), step.point.xz()) {
                    lobbed = f32::INFINITY;
                }
            }
            for Opening { link, .. } in openings
                .iter()
                .filter(|opening| opening.lane.is_none_or(|lane| lane == step.lane))
            {
                if let Some((range, way)) =
                    through(game, link, eye, step.point, direct.min(self.reach))
                {
                    direct = range;
                    shot = way;
                }
            }
            if lobbed.min(direct) <= self.reach {
                let (heading, metres) = step.stride.normalize_and_length();
                let way = shot.xz().normalize_or_zero();
                let head_on = if self.throws_back(game, step, way) {
                    Self::THROWN_BACK
                } else {
                    -way.dot(heading)
                };
                view.push(Sighting {
                    step: index,
                    lane: step.lane,
                    metres,
                    head_on,
                    lobbed,
                    direct,
                });
            }
        }
        view
    }

    /// Whether a knock would send an enemy through a portal, and further from the core.
    fn throws_back(&self, game: &Match, step: &Step, way: Vec2) -> bool {
        let knock = Cast::ray(step.point, lift(way, 0.0), CELL);
        let distance = |cell| game.routes().field(Mobility::Ground).distance(cell);
        let mut links = self
            .openings
            .iter()
            .map(|opening| opening.link)
            .filter(|link| link.crossing(knock).is_some());
        links.any(|link| {
            distance(Map::cell_at(link.exit.point(0.0, CELL / 2.0))) > distance(step.cell)
        })
    }
}

/// The cell that stands for a whole gate.
pub fn start_of(map: &Map, gate: u8) -> Option<Cell> {
    map.gates.get(&gate).map(|cells| cells[cells.len() / 2])
}

/// A shell is low at both ends of its flight, so a wall right beside either end stops it.
fn clears_walls(map: &Map, from: Vec2, to: Vec2) -> bool {
    let low = (to - from).clamp_length_max(CELL);
    [from + low, to - low]
        .into_iter()
        .all(|point| map.is_flyable(Map::cell_at(point)))
}

/// The range that a shot through a link needs, if that is under `limit`, and its direction as it
/// comes out.
fn through(
    game: &Match,
    link: &PortalLink,
    eye: Vec3,
    point: Vec3,
    limit: f32,
) -> Option<(f32, Vec3)> {
    if link.exit.depth_of(point.xz()) <= 0.0
        || link.exit.centre.distance(point.xz()) > limit + link.half_width
    {
        return None;
    }
    let (_, range) = link.range_to(
        eye,
        &Body {
            centre: point,
            radius: 0.0,
        },
    )?;
    let obstacles = Layers::blocking(eye.y > Survey::EYE);
    let direction = Cast::between(eye, link.image(point)).direction;
    (range < limit && link.shows(eye, point, obstacles, game.space()))
        .then(|| (range, link.turn(direction)))
}
