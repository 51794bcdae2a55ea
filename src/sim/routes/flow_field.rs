//! A flow field: for every cell, the way to the core.

use bevy::math::{IVec2, Vec2};

use crate::config::{CELL, Cell, Map};

/// The sides first, so that a tie goes to the straighter step.
const STEPS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(-1, 0),
    IVec2::new(0, 1),
    IVec2::new(0, -1),
    IVec2::new(1, 1),
    IVec2::new(-1, 1),
    IVec2::new(1, -1),
    IVec2::new(-1, -1),
];
/// For each step, the neighbours that must be open: a diagonal cuts no corner.
const NEEDS_OPEN: [u8; 8] = [
    0b1,
    0b10,
    0b100,
    0b1000,
    0b1_0101,
    0b10_0110,
    0b100_1001,
    0b1000_1010,
];
/// Seven to five is within 1% of √2, and small whole costs let a ring of buckets stand in for a
/// heap.
const COSTS: [u32; 8] = [5, 5, 5, 5, 7, 7, 7, 7];
const METRES_A_COST: f32 = CELL / 5.0;
const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Node {
    cost: u32,
    /// An index into `STEPS`; none at the core, or with no route.
    step: Option<u8>,
    /// A bit for each of `STEPS` that leads to a closed cell.
    closed_around: u8,
    closed: bool,
}

#[derive(Clone, Debug)]
pub struct FlowField {
    /// With a border of closed cells, so that every cell of the map has eight neighbours.
    nodes: Vec<Node>,
    size: IVec2,
}

impl FlowField {
    /// The routes to a map's core over the cells that are `open`.
    pub fn new(map: &Map, open: impl Fn(Cell) -> bool) -> Self {
        Self::toward(map, &map.cores, open)
    }

    /// The routes on foot, round turrets on these cells.
    pub fn round(map: &Map, turrets: impl Iterator<Item = Cell>) -> Self {
        let mut taken = vec![false; map.size.element_product() as usize];
        for index in turrets.filter_map(|cell| map.index(cell)) {
            taken[index] = true;
        }
        Self::new(map, |cell| {
            map.is_walkable(cell) && !taken[(cell.y * map.size.x + cell.x) as usize]
        })
    }

    /// The routes over the same cells to a waypoint.
    pub(super) fn redirected(&self, map: &Map, goal: Cell) -> Self {
        Self::toward(map, &[goal], |cell| self.is_open(cell))
    }

    /// How far a body keeps from a closed cell. However large it is, it squeezes through a gap of
    /// one.
    #[inline]
    pub(in crate::sim) fn clearance(radius: f32) -> f32 {
        radius.clamp(0.3, 0.9)
    }

    /// The routes to the nearest of some cells, in place of the core.
    pub fn toward(map: &Map, goals: &[Cell], open: impl Fn(Cell) -> bool) -> Self {
        let stride = map.size.x + 2;
        let closed = Node {
            cost: UNREACHED,
            step: None,
            closed_around: 0,
            closed: true,
        };
        let mut field = Self {
            nodes: vec![closed; (stride * (map.size.y + 2)) as usize],
            size: map.size,
        };
        let offsets = STEPS.map(|step| (step.y * stride + step.x) as isize);
        let index = |cell: Cell| ((cell.y + 1) * stride + cell.x + 1) as usize;
        let nodes = &mut field.nodes;
        map.cells()
            .for_each(|cell| nodes[index(cell)].closed = !open(cell));
        map.cells().map(index).for_each(|here| {
            let closed = |step: usize| {
                u8::from(nodes[here.wrapping_add_signed(offsets[step])].closed) << step
            };
            nodes[here].closed_around = (0..8).map(closed).sum();
        });

        let mut buckets: [Vec<u32>; 8] = Default::default();
        for here in goals
            .iter()
            .copied()
            .filter(|&goal| map.index(goal).is_some())
            .map(index)
        {
            nodes[here].cost = 0;
            buckets[0].push(here as u32);
        }
        let mut cost = 0;
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(here) = buckets[cost as usize % 8].pop() {
                let node = nodes[here as usize];
                for step in (0..8)
                    .filter(|&step| node.cost == cost && node.closed_around & NEEDS_OPEN[step] == 0)
                {
                    let there = (here as usize).wrapping_add_signed(offsets[step]);
                    let next = &mut nodes[there];
                    let back = Some(step as u8 ^ if step < 4 { 1 } else { 3 });
                    if cost + COSTS[step] < next.cost {
                        next.cost = cost + COSTS[step];
                        next.step = back;
                        buckets[next.cost as usize % 8].push(there as u32);
                    } else if cost + COSTS[step] == next.cost {
                        next.step = next.step.min(back);
                    }
                }
            }
            cost += 1;
        }

        // A scenario may start an enemy on a turret's cell, from which it steps off to the best
        // side.
        for here in map.cells().map(index) {
            if nodes[here].closed {
                let cost_of =
                    |step: &u8| nodes[here.wrapping_add_signed(offsets[usize::from(*step)])].cost;
                nodes[here].step = (0..4)
                    .filter(|step| cost_of(step) != UNREACHED)
                    .min_by_key(cost_of);
            }
        }
        field
    }

    #[inline]
    fn node(&self, cell: Cell) -> Node {
        let cell = cell.clamp(IVec2::NEG_ONE, self.size) + 1;
        self.nodes[(cell.y * (self.size.x + 2) + cell.x) as usize]
    }

    /// Enemies are never off the map, so cutting the fraction off is as good as `floor`, and much
    /// quicker.
    #[inline]
    fn cell_under(point: Vec2) -> Cell {
        (point / CELL).as_ivec2()
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        !self.node(cell).closed
    }

    /// Metres from the middle of an open cell to the core, if there is a way.
    pub fn distance(&self, cell: Cell) -> Option<f32> {
        Some(self.node(cell).cost)
            .filter(|&cost| cost != UNREACHED)
            .map(|cost| cost as f32 * METRES_A_COST)
    }

    /// Whether an enemy in this cell would get to the core.
    pub fn leads_home(&self, cell: Cell) -> bool {
        let node = self.node(cell);
        node.cost == 0 || node.step.is_some()
    }

    /// The cells from `start` to the core, both included; only `start` if there is no way.
    pub fn path(&self, start: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(start), |&cell| {
            self.node(cell)
                .step
                .map(|step| cell + STEPS[usize::from(step)])
        })
    }

    #[inline]
    pub(in crate::sim) fn is_goal(&self, point: Vec2) -> bool {
        self.node(Self::cell_under(point)).cost == 0
    }

    /// The direction to walk in from a point, and the metres left.
    #[inline]
    pub(in crate::sim) fn guide(&self, point: Vec2) -> (Vec2, f32) {
        const NO_WAY: f32 = 1e9;
        let cell = Self::cell_under(point);
        let node = self.node(cell);
        let Some(step) = node.step.map(|step| STEPS[usize::from(step)]) else {
            return (Vec2::ZERO, if node.cost == 0 { 0.0 } else { NO_WAY });
        };
        let (to_next, distance) = (Map::centre(cell + step) - point).normalize_and_length();
        // In the open a crowd keeps its breadth. By a wall it makes for the middle of the next
        // cell, which clears every corner.
        let parallel = step.as_vec2()
            * if step.x == 0 || step.y == 0 {
                1.0
            } else {
                std::f32::consts::FRAC_1_SQRT_2
            };
        let direction = if node.closed_around == 0 {
            parallel
        } else {
            to_next
        };
        (
            direction,
            self.node(cell + step).cost as f32 * METRES_A_COST + distance,
        )
    }

    /// Where a body ends up that tries to move by `stride`, kept out of closed cells.
    #[inline]
    pub(in crate::sim) fn slide(&self, from: Vec2, stride: Vec2, radius: f32) -> Vec2 {
        /// Shorter than the least radius below, so that no centre crosses into a closed cell.
        const LONGEST: f32 = 0.25;
        if stride.length_squared() <= LONGEST * LONGEST {
            return self.nudge(from, stride, radius);
        }
        let pieces = (stride.length() / LONGEST) as u32 + 1;
        (0..pieces).fold(from, |at, _| {
            if self.is_goal(at) {
                at
            } else {
                self.nudge(at, stride / pieces as f32, radius)
            }
        })
    }

    #[inline]
    fn nudge(&self, from: Vec2, stride: Vec2, radius: f32) -> Vec2 {
        let cell = Self::cell_under(from);
        let closed = self.node(cell).closed_around;
        if closed == 0 {
            return from + stride;
        }
        let radius = Self::clearance(radius);
        let centre = Map::centre(cell);
        let half = CELL / 2.0;
        let room = |step: u8| {
            if closed & (1 << step) == 0 {
                CELL
            } else {
                half - radius
            }
        };
        let mut at = (from + stride - centre)
            .max(-Vec2::new(room(1), room(3)))
            .min(Vec2::new(room(0), room(2)));
        let corner = 4 + usize::from(at.x < 0.0) + 2 * usize::from(at.y < 0.0);
        if closed & NEEDS_OPEN[corner] == 1 << corner {
            let corner = STEPS[corner].as_vec2() * half;
            if at.distance_squared(corner) < radius * radius {
                // One that a new wall has found by its corner may step past that, and straight out
                // from there is further in.
                let is_past = ((at - corner) * corner).min_element() > -0.02;
                at = corner + if is_past { -corner } else { at - corner }.normalize() * radius;
            }
        }
        centre + at
    }
}
