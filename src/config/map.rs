//! A level's map: text to cells, with the walls that stand at other angles.

use std::collections::BTreeMap;

use bevy::math::{IVec2, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CELL, Finding, Findings, Key, limits, load::hundredths};

/// `[column, row]`, from 0 at the top left.
pub type Cell = IVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Ground,
    /// Ground that cannot be built on.
    Road,
    Barrier,
    Wall,
    /// A wall that takes portals.
    Panel,
    Gate(u8),
    Core,
}

impl Tile {
    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::Panel)
    }
}

/// A wall at any angle. Enemies keep out of every cell that it touches, and nothing can be built there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AngledWall {
    /// One end, as `[x, z]` in metres.
    #[schemars(with = "[f32; 2]")]
    pub from: Vec2,
    /// The other end.
    #[schemars(with = "[f32; 2]")]
    pub to: Vec2,
    /// Metres.
    #[serde(default = "hundredths::<60>")]
    #[schemars(range(min = 0.1, max = 10))]
    pub thickness: f32,
    /// Whether its two long faces take portals.
    #[serde(default)]
    pub portalable: bool,
}

impl AngledWall {
    pub fn centre(&self) -> Vec2 {
        self.from.midpoint(self.to)
    }

    /// The unit vector from one end to the other.
    pub fn along(&self) -> Vec2 {
        (self.to - self.from).normalize_or(Vec2::X)
    }

    /// Half its length and half its thickness.
    pub fn half_size(&self) -> Vec2 {
        Vec2::new(self.from.distance(self.to), self.thickness) / 2.0
    }

    /// Whether it overlaps a cell, by separating axes.
    fn covers(&self, cell: Cell) -> bool {
        let along = self.along();
        let half = self.half_size();
        let offset = Map::centre(cell) - self.centre();
        [Vec2::X, Vec2::Y, along, along.perp()]
            .into_iter()
            .all(|axis| {
                let wall = half.x * axis.dot(along).abs() + half.y * axis.dot(along.perp()).abs();
                offset.dot(axis).abs() < wall + CELL / 2.0 * axis.abs().element_sum() - 1e-3
            })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// Columns and rows.
    pub size: IVec2,
    pub walls: Vec<AngledWall>,
    /// The cells of each gate, by number.
    pub gates: BTreeMap<u8, Vec<Cell>>,
    /// Never empty.
    pub cores: Vec<Cell>,
    pub hero: Cell,
    tiles: Vec<Tile>,
    under_angled_wall: Vec<bool>,
}

impl Map {
    /// The middle of a cell, as `(x, z)`.
    pub fn centre(cell: Cell) -> Vec2 {
        (cell.as_vec2() + 0.5) * CELL
    }

    /// The cell under `(x, z)`.
    pub fn cell_at(point: Vec2) -> Cell {
        (point / CELL).floor().as_ivec2()
    }

    /// Width and depth in metres.
    pub fn extent(&self) -> Vec2 {
        self.size.as_vec2() * CELL
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |row| (0..size.x).map(move |column| Cell::new(column, row)))
    }

    /// A cell's place in [`Self::cells`], if it is on the map.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        (cell.cmpge(IVec2::ZERO) & cell.cmplt(self.size))
            .all()
            .then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.index(cell).map(|index| self.tiles[index])
    }

    pub fn set_tile(&mut self, cell: Cell, tile: Tile) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = tile;
        }
    }

    /// Whether a cell is on the map and clear of every wall.
    pub fn is_flyable(&self, cell: Cell) -> bool {
        self.index(cell)
            .is_some_and(|index| !self.tiles[index].is_wall() && !self.under_angled_wall[index])
    }

    /// Whether an enemy on foot can stand in a cell that has no turret.
    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.is_flyable(cell) && self.tile(cell) != Some(Tile::Barrier)
    }

    pub fn is_buildable(&self, cell: Cell) -> bool {
        self.is_flyable(cell) && self.tile(cell) == Some(Tile::Ground)
    }

    /// The first gate cell from which an enemy cannot walk to the core.
    pub fn cut_off_gate(&self) -> Option<(u8, Cell)> {
        let mut reached = vec![false; self.tiles.len()];
        let mut frontier = self.cores.clone();
        while let Some(cell) = frontier.pop() {
            if let Some(index) = self
                .index(cell)
                .filter(|&index| !reached[index] && self.is_walkable(cell))
            {
                reached[index] = true;
                frontier.extend(
                    [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| cell + step),
                );
            }
        }
        let mut gates = self
            .gates
            .iter()
            .flat_map(|(&gate, cells)| cells.iter().map(move |&cell| (gate, cell)));
        gates.find(|&(_, cell)| self.index(cell).is_some_and(|index| !reached[index]))
    }

    /// Reads the `map` and `walls` of the level at `key`.
    pub(super) fn read(
        text: &str,
        walls: &[AngledWall],
        key: &Key,
        findings: &mut Findings,
    ) -> Option<Self> {
        let at = |cell: Cell, message: String| Finding {
            within: Some((cell.y as usize, cell.x as usize)),
            ..Finding::error(key.at("map"), message)
        };
        let before = findings.len();
        let rows: Vec<&str> = text
            .trim()
            .lines()
            .map(str::trim)
            .take(limits::MAP_SIDE + 1)
            .collect();
        let widths: Vec<usize> = rows.iter().map(|row| row.chars().count()).collect();
        if rows.len() > limits::MAP_SIDE || widths.iter().any(|&width| width > limits::MAP_SIDE) {
            findings.push(Finding::error(
                key.at("map"),
                format!(
                    "the map is past the limit of {0}×{0} cells",
                    limits::MAP_SIDE
                ),
            ));
            return None;
        }
        // The usual width, so that the odd row out is the one blamed even when it is the first.
        let width = widths
            .iter()
            .rev()
            .copied()
            .max_by_key(|width| widths.iter().filter(|other| *other == width).count())
            .unwrap_or(0);
        let mut tiles = Vec::new();
        let mut gates = BTreeMap::<u8, Vec<Cell>>::new();
        let mut cores = Vec::new();
        let mut hero = None;
        for (row, line) in rows.iter().enumerate() {
            if widths[row] != width {
                let message = format!(
                    "the map is ragged: row {row} has {} cells and the others have {width}",
                    widths[row]
                );
                findings.push(at(
                    Cell::new(widths[row].min(width) as i32, row as i32),
                    message,
                ));
            }
            for (column, symbol) in line.chars().enumerate() {
                let cell = Cell::new(column as i32, row as i32);
                let tile = Self::tile_of(symbol);
                match tile {
                    Some(Tile::Gate(gate)) => gates.entry(gate).or_default().push(cell),
                    Some(Tile::Core) => cores.push(cell),
                    _ if findings.len() > before + limits::PROBLEMS_IN_FILE => return None,
                    _ if symbol == 'H' && hero.replace(cell).is_some() => {
                        findings.push(at(cell, "the map has a second hero `H`".into()))
                    }
                    None => findings.push(at(cell, format!("unknown map character {symbol:?} at cell [{column}, {row}]")).help(
                        "use `.` ground, `_` no building, `=` barrier, `#` wall, `%` panel, `1`-`9` gate, `C` core or `H` hero",
                    )),
                    _ => {}
                }
                tiles.extend(tile);
            }
        }
        if cores.is_empty() {
            findings.push(Finding::error(key.at("map"), "the map has no core `C`"));
        }
        if findings.len() > before {
            return None;
        }
        let size = IVec2::new(width as i32, rows.len() as i32);
        let hero = hero.unwrap_or(cores[0]);
        let mut map = Self {
            size,
            walls: walls.to_vec(),
            gates,
            cores,
            hero,
            under_angled_wall: vec![false; tiles.len()],
            tiles,
        };
        for (n, wall) in walls.iter().enumerate() {
            findings.extend(
                map.raise(wall)
                    .err()
                    .map(|cause| Finding::error(key.at("walls").at(n), cause)),
            );
        }
        if findings.len() == before {
            findings.extend(
                map.cut_off_gate()
                    .map(|(gate, cell)| at(cell, format!("gate {gate} has no route to the core"))),
            );
        }
        Some(map)
    }

    fn tile_of(symbol: char) -> Option<Tile> {
        Some(match symbol {
            '.' | 'H' => Tile::Ground,
            '_' => Tile::Road,
            '=' => Tile::Barrier,
            '#' => Tile::Wall,
            '%' => Tile::Panel,
            '1'..='9' => Tile::Gate(symbol as u8 - b'0'),
            'C' => Tile::Core,
            _ => return None,
        })
    }

    /// Marks the cells that an angled wall touches.
    fn raise(&mut self, wall: &AngledWall) -> Result<(), String> {
        let low = wall.from.min(wall.to);
        let high = wall.from.max(wall.to);
        if low.min_element() < 0.0 || high.cmpgt(self.extent()).any() {
            return Err(format!(
                "this wall leaves the map, which is {} by {} m",
                self.extent().x,
                self.extent().y
            ));
        }
        if wall.from.distance(wall.to) < 0.1 {
            return Err("this wall has no length: `from` and `to` are the same place".into());
        }
        let around = (wall.thickness / CELL) as i32 + 2;
        for step in 0..=(wall.from.distance(wall.to) / CELL) as u32 {
            let middle = Self::cell_at(wall.from + wall.along() * CELL * step as f32);
            for cell in (-around..=around).flat_map(|row| {
                (-around..=around).map(move |column| middle + Cell::new(column, row))
            }) {
                let Some(index) = self.index(cell).filter(|_| wall.covers(cell)) else {
                    continue;
                };
                if cell == self.hero || matches!(self.tiles[index], Tile::Gate(_) | Tile::Core) {
                    return Err(format!(
                        "this wall stands on the hero, a gate or the core, at cell {cell}"
                    ));
                }
                self.under_angled_wall[index] = true;
            }
        }
        Ok(())
    }
}
