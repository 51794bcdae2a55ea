//! A level's map: text to cells, with the walls that stand at other angles.

use std::collections::BTreeMap;

use bevy::math::{IVec2, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    BARRIER_HEIGHT, CELL, Finding, Findings, Key, PLOT_HEIGHT, TierDef, WALL_HEIGHT, limits,
};
use crate::defaults::hundredths;

/// `[column, row]`, from 0 at the top left.
pub type Cell = IVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Ground,
    /// Ground that cannot be built on.
    Road,
    /// Raised ground, which can be built on and not walked on.
    Plot,
    Barrier,
    /// A wall that only those on a plot can see and fire over.
    LowWall,
    /// It kills what is knocked into it.
    Pit,
    /// Not part of the field.
    Empty,
    Wall,
    /// A wall that takes portals.
    Panel,
    Gate(u8),
    Core,
}

impl Tile {
    /// The tile that a map character stands for.
    pub fn of(symbol: char) -> Option<Self> {
        Some(match symbol {
            '.' | 'H' => Self::Ground,
            '_' => Self::Road,
            '^' => Self::Plot,
            '=' => Self::Barrier,
            '+' => Self::LowWall,
            '#' => Self::Wall,
            '%' => Self::Panel,
            'O' => Self::Pit,
            '~' => Self::Empty,
            '1'..='9' => Self::Gate(symbol as u8 - b'0'),
            'C' => Self::Core,
            _ => return None,
        })
    }

    /// Metres that it stands above the ground.
    pub fn height(self) -> f32 {
        match self {
            Self::Wall | Self::Panel => WALL_HEIGHT,
            Self::Plot | Self::LowWall => PLOT_HEIGHT,
            Self::Barrier => BARRIER_HEIGHT,
            _ => 0.0,
        }
    }

    /// Whether it has no floor.
    pub fn is_drop(self) -> bool {
        matches!(self, Self::Pit | Self::Empty)
    }

    /// Whether it is floor at ground level.
    pub fn is_floor(self) -> bool {
        matches!(self, Self::Ground | Self::Road | Self::Gate(_) | Self::Core)
    }

    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::Panel)
    }
}

/// A wall at any angle. Enemies keep out of every cell that it touches, and nothing can be built
/// there.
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
    /// Waypoints, and cells that have a change to come. Empty on a map with neither.
    reserved: Vec<bool>,
}

/// A rectangle of cells of one tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub tile: Tile,
    /// Its north-west cell.
    pub first: Cell,
    /// Columns and rows.
    pub size: IVec2,
}

impl Block {
    /// As `(x, z)` in metres.
    pub fn half_size(&self) -> Vec2 {
        self.size.as_vec2() * CELL / 2.0
    }

    pub fn centre(&self) -> Vec2 {
        self.first.as_vec2() * CELL + self.half_size()
    }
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

    /// A cell's index in [`Self::cells`], if it is on the map.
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
        self.index(cell)
            .is_some_and(|index| self.tiles[index].is_floor() && !self.under_angled_wall[index])
    }

    /// Whether the hero can stand in a cell. He steps over barriers and turrets.
    pub fn is_open_to_hero(&self, cell: Cell) -> bool {
        self.is_walkable(cell) || (self.is_flyable(cell) && self.tile(cell) == Some(Tile::Barrier))
    }

    /// The tile of a cell that nothing else has a claim on.
    fn free_tile(&self, cell: Cell) -> Option<Tile> {
        let index = self.index(cell)?;
        let is_claimed = self.under_angled_wall[index] || self.reserved.get(index) == Some(&true);
        (!is_claimed).then_some(self.tiles[index])
    }

    /// Whether a turret that is no trap can stand on a cell.
    pub fn is_buildable(&self, cell: Cell) -> bool {
        matches!(self.free_tile(cell), Some(Tile::Ground | Tile::Plot))
    }

    /// Whether a turret of this sort can stand on a cell. A trap lies where enemies can walk.
    pub fn takes(&self, cell: Cell, tier: &TierDef) -> bool {
        if tier.is_trap() {
            matches!(self.free_tile(cell), Some(Tile::Ground | Tile::Road))
        } else {
            self.is_buildable(cell)
        }
    }

    /// The height at which a turret on a cell stands.
    pub fn elevation(&self, cell: Cell) -> f32 {
        if self.tile(cell) == Some(Tile::Plot) {
            PLOT_HEIGHT
        } else {
            0.0
        }
    }

    /// Covers every cell that is not floor with rectangles, at most `longest` cells to a side.
    pub fn blocks(&self, longest: i32) -> Vec<Block> {
        let mut left = self.clone();
        let mut blocks = Vec::new();
        for first in self.cells() {
            let Some(tile) = left.tile(first).filter(|tile| !tile.is_floor()) else {
                continue;
            };
            let is_same = |column, row| left.tile(first + Cell::new(column, row)) == Some(tile);
            let columns = (0..longest)
                .take_while(|&column| is_same(column, 0))
                .count() as i32;
            let rows = (0..longest)
                .take_while(|&row| (0..columns).all(|column| is_same(column, row)))
                .count() as i32;
            for step in 0..columns * rows {
                left.set_tile(
                    first + Cell::new(step % columns, step / columns),
                    Tile::Ground,
                );
            }
            let size = IVec2::new(columns, rows);
            blocks.push(Block { tile, first, size });
        }
        blocks
    }

    /// A test of whether an enemy can walk from a cell to the core, round the `blocked` cells.
    pub(super) fn connected_to_core(
        &self,
        blocked: impl Fn(Cell) -> bool,
    ) -> impl Fn(Cell) -> bool {
        let mut reached = vec![false; self.tiles.len()];
        let mut frontier = self.cores.clone();
        while let Some(cell) = frontier.pop() {
            let index = self.index(cell).filter(|&index| !reached[index]);
            if let Some(index) = index.filter(|_| self.is_walkable(cell) && !blocked(cell)) {
                reached[index] = true;
                frontier.extend(
                    [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| cell + step),
                );
            }
        }
        move |cell| self.index(cell).is_some_and(|index| reached[index])
    }

    /// Makes these the only cells that are kept free of turrets.
    pub(super) fn reserve(&mut self, cells: impl Iterator<Item = Cell>) {
        self.reserved.clear();
        for cell in cells {
            self.reserved.resize(self.tiles.len(), false);
            if let Some(index) = self.index(cell) {
                self.reserved[index] = true;
            }
        }
    }

    pub(super) fn find_gates(&mut self) {
        self.gates.clear();
        for (cell, tile) in self.cells().zip(&self.tiles) {
            if let Tile::Gate(gate) = *tile {
                self.gates.entry(gate).or_default().push(cell);
            }
        }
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
                let tile = Tile::of(symbol);
                match tile {
                    Some(Tile::Core) => cores.push(cell),
                    _ if findings.len() > before + limits::PROBLEMS_IN_FILE => return None,
                    _ if symbol == 'H' && hero.replace(cell).is_some() => {
                        findings.push(at(cell, "the map has a second hero `H`".into()))
                    }
                    None => findings.push(at(cell, format!("unknown map character {symbol:?} at cell [{column}, {row}]")).help(
                        "use `.` ground, `_` no building, `^` plot, `=` barrier, `+` low wall, `#` wall, `%` panel, `O` pit, `~` nothing, `1`-`9` gate, `C` core or `H` hero",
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
            gates: BTreeMap::new(),
            reserved: Vec::new(),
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
        map.find_gates();
        (findings.len() == before).then_some(map)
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
