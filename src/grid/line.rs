//! Straight lines across the map: whether a body fits along one, and what it costs.

use glam::Vec2;

use super::Grid;
use super::tiles::{Barrier, Cell, Tiles};
use crate::base::budget::Meter;
use crate::base::math::{floor, max, min, segment_distance_squared};

/// Even a point keeps this far from walls, so that rounding never puts it inside one.
pub const MIN_RADIUS: f32 = 0.002;
/// A body may overlap a wall by this much, so that one exactly as wide as a gap passes.
const GRAZE: f32 = 0.001;

/// `point`, a hair inside its cell. A point on the edge of a floor cell must not count as touching the wall beyond.
pub fn inset(point: Vec2) -> Vec2 {
    let corner = point.floor();
    point.max(corner + 2.0 * MIN_RADIUS).min(corner + (1.0 - 2.0 * MIN_RADIUS))
}

impl Grid {
    /// Whether a body of `radius` can go straight from `a` to `b`, all in world units.
    pub fn is_clear(&self, a: Vec2, b: Vec2, radius: f32, meter: &mut Meter) -> bool {
        self.tiles.is_clear(self.to_cells(a), self.to_cells(b), radius / self.tiles.cell_size, meter)
    }

    /// Whether a body of `radius` touches `cell` on its way from `a` to `b`, all in world units.
    pub fn sweeps(&self, a: Vec2, b: Vec2, radius: f32, cell: Cell) -> bool {
        touches(self.to_cells(a), self.to_cells(b), radius / self.tiles.cell_size, cell)
    }
}

impl Tiles {
    /// Whether a body of `radius` touches no wall on its way from `a` to `b`.
    pub fn is_clear(&self, a: Vec2, b: Vec2, radius: f32, meter: &mut Meter) -> bool {
        self.is_free_of(Barrier::Wall, a, b, radius, meter)
    }

    pub fn is_free_of(&self, barrier: Barrier, a: Vec2, b: Vec2, radius: f32, meter: &mut Meter) -> bool {
        if !self.covers(a) || !self.covers(b) {
            return false;
        }
        // Walk along the longer axis, from `a`, since a blocked line is usually blocked early.
        let steep = (b.y - a.y).abs() > (b.x - a.x).abs();
        let flip = |point: Vec2| if steep { Vec2::new(point.y, point.x) } else { point };
        let (from, to, reach) = (flip(a), flip(b), max(radius, MIN_RADIUS));
        let slope = if to.x == from.x { 0.0 } else { (to.y - from.y) / (to.x - from.x) };
        let spread = reach * (1.0 + slope * slope).sqrt() + 0.5 * slope.abs();
        let forward = if to.x < from.x { -1 } else { 1 };
        let first = floor(from.x - reach * forward as f32);
        let count = (floor(to.x + reach * forward as f32) - first) * forward + 1;
        let blocked = (0..count).position(|passed| {
            let along = first + passed * forward;
            let middle = from.y + (along as f32 + 0.5 - from.x) * slope;
            (floor(middle - spread)..floor(middle + spread) + 1).any(|across| {
                let cell = if steep { Cell::new(across, along) } else { Cell::new(along, across) };
                self.has(barrier, cell) && touches(a, b, radius, cell)
            })
        });
        meter.spend(8 + blocked.unwrap_or(count as usize) as u32 * (2 + spread as u32));
        blocked.is_none()
    }

    /// The line's length, each part multiplied by the cost of the cell that it crosses.
    pub fn line_cost(&self, a: Vec2, b: Vec2, meter: &mut Meter) -> f64 {
        let (across, down) = (f64::from(b.x) - f64::from(a.x), f64::from(b.y) - f64::from(a.y));
        let mut mean = f64::from(self.least_cost);
        if !self.is_uniform() {
            mean = 0.0;
            self.walk(a, b, &mut |cell, from, until| {
                meter.spend(3);
                mean += (until - from) * f64::from(self.cost(cell));
                true
            });
        }
        mean * (across * across + down * down).sqrt()
    }

    /// Visits the cells along a line, each with the shares of the way at which the line enters and leaves it. It
    /// stops at the map's edge, or when `visit` returns false.
    pub fn walk(&self, a: Vec2, b: Vec2, visit: &mut dyn FnMut(Cell, f64, f64) -> bool) {
        let (from, to) = ([a.x, a.y].map(f64::from), [b.x, b.y].map(f64::from));
        let (mut cell, mut done) = ([floor(a.x), floor(a.y)], 0.0);
        while done < 1.0 && self.covers(a) && self.contains(Cell::new(cell[0], cell[1])) {
            let leaves = |axis: usize| match to[axis] - from[axis] {
                0.0 => f64::INFINITY,
                along => (f64::from(cell[axis] + i32::from(along > 0.0)) - from[axis]) / along,
            };
            let axis = usize::from(leaves(1) < leaves(0));
            let until = min(leaves(axis), 1.0);
            if !visit(Cell::new(cell[0], cell[1]), done, until) {
                return;
            }
            done = until;
            cell[axis] += if to[axis] > from[axis] { 1 } else { -1 };
        }
    }
}

/// Whether a body of `radius` touches `cell` on its way from `a` to `b`.
pub fn touches(a: Vec2, b: Vec2, radius: f32, cell: Cell) -> bool {
    let reach = max(radius, MIN_RADIUS) - GRAZE;
    let centre = cell.corner() + 0.5;
    let (a, b) = (a - centre, b - centre);
    let (middle, half) = ((a + b) * 0.5, (b - a).abs() * 0.5);
    let gap = (middle.abs() - half - 0.5).max_element();
    if gap >= reach {
        return false;
    }
    let crosses = gap <= 0.0 && a.perp_dot(b - a).abs() <= half.x + half.y;
    let end_touches = |end: Vec2| (end.abs() - 0.5).max(Vec2::ZERO).length_squared() < reach * reach;
    let corner_touches = |(x, y)| segment_distance_squared(a, b, Vec2::new(x, y)) < reach * reach;
    crosses
        || end_touches(a)
        || end_touches(b)
        || [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)].into_iter().any(corner_touches)
}
