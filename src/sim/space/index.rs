//! The Enemy layer: bodies sorted into a grid, so that any stretch of a row is one slice.

use std::ops::Range;

use bevy::math::{Vec2, Vec3Swizzles};

use super::{Body, Cast};
use crate::config::CELL;

#[derive(Default)]
pub(in crate::sim) struct EnemyIndex {
    /// In the order of the cells, each with its index in the list of enemies.
    bodies: Vec<Body>,
    indices: Vec<u32>,
    /// Where each cell begins in `bodies`, and where the last ends.
    starts: Vec<u32>,
    grid: Grid,
    /// The box round every centre.
    bounds: (Vec2, Vec2),
    largest_radius: f32,
    unsorted: Vec<Body>,
    cells: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Grid {
    origin: Vec2,
    cells_a_metre: f32,
    columns: u32,
    rows: u32,
}

impl Grid {
    /// The finest grid over a box that has no more than a few cells for each body, so that a
    /// rebuild costs what the crowd does however large the map.
    fn over(low: Vec2, high: Vec2, bodies: usize) -> Self {
        let mut cells_a_metre = 2.0 / CELL;
        loop {
            let size = ((high - low) * cells_a_metre).as_uvec2() + 1;
            if u64::from(size.x) * u64::from(size.y) <= 3 * bodies as u64 + 32 {
                return Self {
                    origin: low,
                    cells_a_metre,
                    columns: size.x,
                    rows: size.y,
                };
            }
            cells_a_metre /= 2.0;
        }
    }

    #[inline]
    fn column(&self, x: f32) -> u32 {
        (((x - self.origin.x) * self.cells_a_metre) as u32).min(self.columns - 1)
    }

    #[inline]
    fn row(&self, z: f32) -> u32 {
        (((z - self.origin.y) * self.cells_a_metre) as u32).min(self.rows - 1)
    }
}

impl EnemyIndex {
    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty()
    }

    /// A counting sort.
    pub fn rebuild(&mut self, bodies: impl Iterator<Item = Body>) {
        let mut low = Vec2::MAX;
        let mut high = Vec2::MIN;
        let mut largest = 0.0;
        self.unsorted.clear();
        self.unsorted.extend(bodies);
        for body in &self.unsorted {
            low = low.min(body.centre.xz());
            high = high.max(body.centre.xz());
            largest = if body.radius > largest {
                body.radius
            } else {
                largest
            };
        }
        let count = self.unsorted.len();
        self.bounds = (low, high);
        self.largest_radius = largest;
        self.bodies.resize(count, Body::default());
        self.indices.resize(count, 0);
        if count == 0 {
            return;
        }

        let grid = Grid::over(low, high, count);
        self.grid = grid;
        self.cells.clear();
        self.cells.extend(
            self.unsorted
                .iter()
                .map(|body| grid.row(body.centre.z) * grid.columns + grid.column(body.centre.x)),
        );
        self.starts.clear();
        self.starts
            .resize((grid.columns * grid.rows) as usize + 1, 0);
        for &cell in &self.cells {
            self.starts[cell as usize + 1] += 1;
        }
        // Each cell's start is kept one entry on, where filling the cell moves it to the next
        // cell's start.
        let mut total = 0;
        for start in &mut self.starts {
            total += std::mem::replace(start, total);
        }
        for (index, (body, &cell)) in self.unsorted.iter().zip(&self.cells).enumerate() {
            let next = &mut self.starts[cell as usize + 1];
            self.bodies[*next as usize] = *body;
            self.indices[*next as usize] = index as u32;
            *next += 1;
        }
    }

    /// The rows that hold every centre in a box.
    #[inline]
    fn rows(&self, low: Vec2, high: Vec2) -> Range<u32> {
        let overlaps =
            (low.cmple(self.bounds.1) & high.cmpge(self.bounds.0)).all() && !self.is_empty();
        if overlaps {
            self.grid.row(low.y)..self.grid.row(high.y) + 1
        } else {
            0..0
        }
    }

    /// The bodies of a row whose centres may lie between `west` and `east`.
    #[inline]
    fn stretch(&self, row: u32, west: f32, east: f32) -> (&[Body], &[u32]) {
        let start_of =
            |column: u32| self.starts[(row * self.grid.columns + column) as usize] as usize;
        let stretch = start_of(self.grid.column(west))..start_of(self.grid.column(east) + 1);
        (&self.bodies[stretch.clone()], &self.indices[stretch])
    }

    /// Row by row, the bodies that may touch a sphere, with their indices.
    #[inline]
    pub fn near(&self, sphere: Body) -> impl Iterator<Item = (&[Body], &[u32])> {
        let reach = sphere.radius + self.largest_radius;
        let low = sphere.centre.xz() - reach;
        let high = sphere.centre.xz() + reach;
        self.rows(low, high)
            .map(move |row| self.stretch(row, low.x, high.x))
    }

    #[inline]
    pub fn scan(&self, sphere: Body, mut visit: impl FnMut(usize, &Body)) {
        for (bodies, indices) in self.near(sphere) {
            for (body, &index) in bodies
                .iter()
                .zip(indices)
                .filter(|(body, _)| body.touches(&sphere))
            {
                visit(index as usize, body);
            }
        }
    }

    /// Whether any body that touches a sphere passes a test.
    #[inline]
    pub fn any(&self, sphere: Body, mut test: impl FnMut(usize) -> bool) -> bool {
        let mut near = self
            .near(sphere)
            .flat_map(|(bodies, indices)| bodies.iter().zip(indices));
        near.any(|(body, &index)| body.touches(&sphere) && test(index as usize))
    }

    /// Visits every body that a cast may pass through, over or under.
    #[inline]
    pub fn along(&self, cast: Cast, mut visit: impl FnMut(usize, &Body)) {
        let reach = cast.radius + self.largest_radius + 1e-3;
        let from = cast.from.xz();
        let to = cast.at(cast.length).xz();
        let low = from.min(to);
        let high = from.max(to);
        let rows = self.rows(low - reach, high + reach);
        // A long slanted cast crosses only a short stretch of each row.
        let slope =
            (rows.len() > 3 && high.y - low.y > 1.0).then(|| (to.x - from.x) / (to.y - from.y));
        for row in rows {
            let (west, east) = slope.map_or((low.x, high.x), |slope| {
                let x_at = |row: u32, margin: f32| {
                    let z = self.grid.origin.y + row as f32 / self.grid.cells_a_metre + margin;
                    from.x + (z.clamp(low.y, high.y) - from.y) * slope
                };
                let north = x_at(row, -reach);
                let south = x_at(row + 1, reach);
                (north.min(south), north.max(south))
            });
            let (bodies, indices) = self.stretch(row, west - reach, east + reach);
            bodies
                .iter()
                .zip(indices)
                .for_each(|(body, &index)| visit(index as usize, body));
        }
    }
}
