//! Short walls of turrets that would lengthen the routes.

use super::{
    super::{BotRng, draw},
    forecast::Lane,
    survey::{Survey, start_of},
};
use crate::{
    config::{Cell, Map},
    sim::{FlowField, Mobility},
};

/// The turrets in one wall.
const LONGEST: usize = 7;
/// Each wall tried is a search of the whole map, so a large map tries fewer: this many cells of
/// searching in all.
const EFFORT: usize = 60_000;
const FEWEST_TRIED: usize = 6;
const SHORTLIST: usize = 3;

pub struct Wall {
    pub cells: Vec<Cell>,
    /// The routes on foot once it stands.
    pub field: FlowField,
    /// The share that it adds to their length.
    pub stretch: f32,
}

/// The walls that add the most to the routes for each turret, best first.
pub fn shortlist(
    map: &Map,
    field: &FlowField,
    lanes: &[Lane],
    survey: &Survey,
    rng: &mut BotRng,
) -> Vec<Wall> {
    let on_foot = |lane: &Lane| lane.mobility == Mobility::Ground;
    let length = |field: &FlowField| -> f32 {
        lanes
            .iter()
            .filter(|lane| on_foot(lane))
            .filter_map(|lane| field.distance(start_of(map, lane.gate)?))
            .sum()
    };
    let crossings = survey
        .steps
        .iter()
        .filter(|step| on_foot(&lanes[step.lane]) && map.is_buildable(step.cell));
    let mut drafts: Vec<Vec<Cell>> = crossings
        .flat_map(|step| drafts_through(map, field, step.cell))
        .collect();
    drafts.sort_unstable_by(|a, b| {
        a.iter()
            .map(Cell::to_array)
            .cmp(b.iter().map(Cell::to_array))
    });
    drafts.dedup();

    let before = length(field);
    let tries = (EFFORT / map.size.element_product() as usize).max(FEWEST_TRIED);
    let mut walls: Vec<Wall> = Vec::new();
    for cells in std::iter::from_fn(|| draw(&mut drafts, rng)).take(tries) {
        let field = FlowField::new(map, |cell| field.is_open(cell) && !cells.contains(&cell));
        let stretch = length(&field) / before - 1.0;
        if stretch > 0.0
            && map
                .gates
                .values()
                .flatten()
                .all(|&gate| field.leads_home(gate))
        {
            walls.push(Wall {
                cells,
                field,
                stretch,
            });
            let worth = |wall: &Wall| wall.stretch / wall.cells.len() as f32;
            walls.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
            walls.truncate(SHORTLIST);
        }
    }
    walls
}

/// Straight walls across a cell that start at something solid, and run as far as they can or stop
/// one cell short.
fn drafts_through(map: &Map, field: &FlowField, through: Cell) -> Vec<Vec<Cell>> {
    let is_free = |cell: &Cell| map.is_buildable(*cell) && field.is_open(*cell);
    let mut drafts = Vec::new();
    for along in [Cell::X, Cell::Y, Cell::ONE, Cell::new(1, -1)]
        .into_iter()
        .flat_map(|along| [along, -along])
    {
        let line = |from: Cell, along: Cell| {
            (0..=LONGEST as i32)
                .map(move |step| from + along * step)
                .take_while(is_free)
        };
        let behind = line(through, -along).count();
        let start = through - along * (behind as i32 - 1);
        if behind == 0 || field.is_open(start - along) {
            continue;
        }
        let run: Vec<Cell> = line(start, along).collect();
        let lengths = [run.len(), run.len() - 1]
            .into_iter()
            .filter(|length| (behind..=LONGEST).contains(length));
        drafts.extend(lengths.map(|length| run[..length].to_vec()));
    }
    drafts
}
