//! A level's routes by waypoint, the changes that come over its map, and the check that every gate
//! keeps a way to the core through all of them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, Finding, Findings, Group, Key, Level, Map, Tile, limits};
use crate::units::ticks;

/// A way to the core that is not the shortest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Route {
    /// The cells `[column, row]` that an enemy goes through, in order. Nothing can be built on
    /// them.
    #[schemars(with = "Vec<[i32; 2]>", length(min = 1, max = 32))]
    pub via: Vec<Cell>,
    /// The gates whose groups take it, unless they name a route of their own.
    #[serde(default)]
    #[schemars(length(max = 9), inner(range(min = 1, max = 9)))]
    pub gates: Vec<u32>,
}

/// A door that opens or shuts, or a gate or a panel that appears or moves. Nothing can be built on
/// a cell that has a change to come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// The wave in which it comes, from 1.
    #[schemars(range(min = 1, max = 10_000))]
    pub wave: u32,
    /// Seconds into that wave. It comes sooner if that wave is cleared or the next is called.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1e6))]
    pub at: f32,
    /// The cells that change, each as `[column, row]`.
    #[schemars(with = "Vec<[i32; 2]>", length(min = 1, max = 1000))]
    pub cells: Vec<Cell>,
    /// The map character that they become.
    pub becomes: String,
    /// `[columns, rows]` by which what was in them moves.
    #[serde(rename = "move")]
    #[schemars(with = "Option<[i32; 2]>")]
    pub offset: Option<Cell>,
}

/// A wave, from 1, and the ticks since it started.
pub(super) type Moment = (u32, u32);

/// One stretch of a route. `next` is an index into [`Level::legs`], and none before the last
/// stretch, to the core.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub goal: Cell,
    pub next: Option<u8>,
}

/// A place from which enemies must be able to get to the core.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    Gate(u8, Cell),
    MissingGate(u8),
    Waypoint(Cell),
}

impl Change {
    pub fn moment(&self) -> Moment {
        (self.wave, ticks(self.at.into()))
    }

    fn tile(&self) -> Option<Tile> {
        let symbol = self
            .becomes
            .trim()
            .parse()
            .ok()
            .filter(|&symbol| symbol != 'H')?;
        Tile::of(symbol).filter(|&tile| tile != Tile::Core)
    }

    /// Every cell that it empties or fills.
    pub fn touched(&self) -> impl Iterator<Item = Cell> {
        let moved = self.offset.into_iter().flat_map(|offset| {
            self.cells
                .iter()
                .map(move |cell| cell.saturating_add(offset))
        });
        self.cells.iter().copied().chain(moved)
    }

    fn apply(&self, map: &mut Map) {
        let mut tiles: Vec<_> = self.cells.iter().map(|&cell| (cell, self.tile())).collect();
        if let Some(offset) = self.offset {
            tiles.extend(
                self.cells
                    .iter()
                    .map(|&cell| (cell + offset, map.tile(cell))),
            );
        }
        for (cell, tile) in tiles {
            map.set_tile(cell, tile.expect("a change is checked at load"));
        }
        map.find_gates();
    }
}

impl Level {
    /// The first leg of the route that a group takes, unless it goes straight for the core.
    pub fn first_leg(&self, group: &Group) -> Option<u8> {
        let routes = &self.def.routes;
        let (taken, _) = match &group.route {
            Some(name) => routes.get_key_value(name),
            None => routes
                .iter()
                .find(|(_, route)| route.gates.contains(&group.gate)),
        }?;
        let before = routes.iter().take_while(|(name, _)| *name != taken);
        Some(before.map(|(_, route)| route.via.len() as u8).sum())
    }

    /// The legs from one to the last of its route.
    pub fn legs_from(&self, first: Option<u8>) -> impl Iterator<Item = (u8, &Leg)> {
        let with_leg = |index: Option<u8>| Some((index?, self.legs.get(usize::from(index?))?));
        std::iter::successors(with_leg(first), move |(_, leg)| with_leg(leg.next))
    }

    /// The map once so many of the level's changes have come.
    pub fn map_after(&self, changes: usize) -> Map {
        let (past, to_come) = self.def.changes.split_at(changes);
        let mut map = self.map.clone();
        past.iter().for_each(|change| change.apply(&mut map));
        let waypoints = self.legs.iter().map(|leg| leg.goal);
        map.reserve(to_come.iter().flat_map(Change::touched).chain(waypoints));
        map
    }

    /// The gate cells and waypoints that must have a way to the core after so many changes: those
    /// that a wave can have used before the next change. A gate that is not on the map is an error.
    pub fn starts(&self, map: &Map, changes: usize) -> Vec<Start> {
        let next_change = self.def.changes.get(changes).map(Change::moment);
        let is_needed = |first_use: Option<&Moment>| {
            next_change.is_none_or(|next| first_use.is_some_and(|first| *first < next))
        };
        let mut starts = Vec::new();
        for gate in (1..=9).filter(|gate| is_needed(self.gate_first_used.get(gate))) {
            match map.gates.get(&gate) {
                Some(cells) => starts.extend(cells.iter().map(|&cell| Start::Gate(gate, cell))),
                None if self.gate_first_used.contains_key(&gate) => {
                    starts.push(Start::MissingGate(gate))
                }
                None => {}
            }
        }
        let legs = (0..)
            .zip(&self.legs)
            .filter(|(index, _)| is_needed(self.leg_first_used.get(index)));
        starts.extend(legs.map(|(_, leg)| Start::Waypoint(leg.goal)));
        starts
    }

    /// The first gate or waypoint that has no way to the core round the `blocked` cells, on a map
    /// that has had so many changes or after any that are to come. With it, the changes by then.
    pub fn first_stranded(
        &self,
        map: &Map,
        changes: usize,
        blocked: impl Fn(Cell) -> bool,
    ) -> Option<(usize, Start)> {
        let all = &self.def.changes;
        let mut map = map.clone();
        for made in changes..=all.len() {
            // Changes that come at one moment are made together.
            let is_half_way =
                (1..all.len()).contains(&made) && all[made - 1].moment() == all[made].moment();
            if !is_half_way {
                let reaches_core = map.connected_to_core(&blocked);
                let is_stranded =
                    |start: &Start| start.cell().is_none_or(|cell| !reaches_core(cell));
                if let Some(stranded) = self.starts(&map, made).into_iter().find(is_stranded) {
                    return Some((made, stranded));
                }
            }
            if let Some(change) = all.get(made) {
                change.apply(&mut map);
            }
        }
        None
    }

    /// Checks the routes and the changes, and works out what follows from them. False if it cannot.
    pub(super) fn lay_out(&mut self, key: &Key, findings: &mut Findings) -> bool {
        let before = findings.len();
        self.check_routes(key, findings);
        self.check_changes(key, findings);
        if findings.len() > before {
            return false;
        }
        for route in self.def.routes.values() {
            for (index, &goal) in route.via.iter().enumerate() {
                let next = (index + 1 < route.via.len()).then_some(self.legs.len() as u8 + 1);
                self.legs.push(Leg { goal, next });
            }
        }
        self.find_first_uses();
        self.map = self.map_after(0);
        findings.extend(
            self.first_stranded(&self.map, 0, |_| false)
                .map(|(changes, stranded)| stranded.finding(changes, key)),
        );
        true
    }

    fn find_first_uses(&mut self) {
        for (number, wave) in (1..).zip(&self.def.waves) {
            for group in &wave.groups {
                let moment = (number, ticks(group.start.into()));
                let legs: Vec<u8> = self
                    .legs_from(self.first_leg(group))
                    .map(|(index, _)| index)
                    .collect();
                let first = self
                    .gate_first_used
                    .entry(group.gate as u8)
                    .or_insert(moment);
                *first = moment.min(*first);
                for leg in legs {
                    let first = self.leg_first_used.entry(leg).or_insert(moment);
                    *first = moment.min(*first);
                }
            }
        }
    }

    fn check_routes(&self, key: &Key, findings: &mut Findings) {
        let routes = &self.def.routes;
        let waypoints: usize = routes.values().map(|route| route.via.len()).sum();
        if waypoints > limits::WAYPOINTS {
            let message = format!(
                "these routes have {waypoints} waypoints, past the limit of {}",
                limits::WAYPOINTS
            );
            return findings.push(Finding::error(key.at("routes"), message));
        }
        let mut served = Vec::new();
        for (name, route) in routes {
            let key = key.at("routes").at(name);
            for (index, &cell) in route.via.iter().enumerate() {
                findings.extend(
                    self.unfit_cell(cell)
                        .map(|cause| Finding::error(key.at("via").at(index), cause)),
                );
            }
            if let Some(gate) = route.gates.iter().find(|gate| served.contains(gate)) {
                findings.push(Finding::error(
                    key.at("gates"),
                    format!("gate {gate} already has a route"),
                ));
            }
            served.extend(&route.gates);
        }
    }

    fn check_changes(&self, key: &Key, findings: &mut Findings) {
        let changes = &self.def.changes;
        for (index, change) in changes.iter().enumerate() {
            let mut refuse = |name: &str, message: String| {
                findings.push(Finding::error(
                    key.at("changes").at(index).at(name),
                    message,
                ));
            };
            if change.tile().is_none() {
                refuse(
                    "becomes",
                    "`becomes` must be one map character, and not `C` or `H`".into(),
                );
            }
            if let Some(cause) = change.touched().find_map(|cell| self.unfit_cell(cell)) {
                refuse("cells", cause);
            }
            if self.wave(change.wave - 1).is_none() {
                refuse("wave", format!("this level has no wave {}", change.wave));
            } else if index > 0 && change.moment() < changes[index - 1].moment() {
                refuse(
                    "wave",
                    "changes must be listed in the order in which they come".into(),
                );
            }
        }
    }

    /// Why a cell can be neither a waypoint nor changed.
    fn unfit_cell(&self, cell: Cell) -> Option<String> {
        match self.map.tile(cell) {
            None => Some(format!(
                "the cell {cell} is off the map, which has {} columns and {} rows",
                self.map.size.x, self.map.size.y
            )),
            Some(Tile::Core) => Some(format!("the cell {cell} is the core")),
            Some(_) => None,
        }
    }
}

impl Start {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Gate(_, cell) | Self::Waypoint(cell) => Some(cell),
            Self::MissingGate(_) => None,
        }
    }

    fn finding(self, changes: usize, level: &Key) -> Finding {
        let cause = match self {
            Self::Gate(gate, _) => format!("gate {gate} has no route to the core"),
            Self::MissingGate(gate) => {
                format!("gate {gate} is not on the map while a wave can come from it")
            }
            Self::Waypoint(cell) => format!("the waypoint {cell} has no route to the core"),
        };
        match changes.checked_sub(1) {
            Some(index) => Finding::error(
                level.at("changes").at(index),
                format!("after this change, {cause}"),
            ),
            None => Finding {
                within: self.cell().map(|cell| (cell.y as usize, cell.x as usize)),
                ..Finding::error(level.at("map"), cause)
            },
        }
    }
}
