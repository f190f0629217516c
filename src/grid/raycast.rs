//! Straight lines across the map: whether a body fits along one, and what it costs.

use glam::Vec2;

use super::cell::Cell;
use super::tiles::{Barrier, Tiles};
use super::{Grid, MAX_BODY_CELLS};
use crate::base::budget::Meter;
use crate::base::math::{clamp, floor, max, segment_distance_squared};

/// Even a point keeps this far from walls, so that rounding never puts it inside one.
pub const MIN_RADIUS: f32 = 0.002;
/// A body may overlap a wall by this much, so that one exactly as wide as a gap passes.
pub const GRAZE: f32 = 0.001;

impl Grid {
    /// Whether a body of `radius` can go straight from `a` to `b`, all in world units.
    pub fn is_clear(&self, a: Vec2, b: Vec2, radius: f32, meter: &mut Meter) -> bool {
        self.tiles.is_clear(self.to_cells(a), self.to_cells(b), radius / self.cell_size(), meter)
    }

    /// Whether a body of `radius` touches `cell` on its way from `a` to `b`, all in world units.
    pub fn sweeps(&self, a: Vec2, b: Vec2, radius: f32, cell: Cell) -> bool {
        self.tiles.touches(self.to_cells(a), self.to_cells(b), radius / self.cell_size(), cell)
    }
}

impl Tiles {
    /// `point`, a hair inside its cell. A point on the edge of a floor cell must not count as touching the wall beyond.
    pub fn inset(&self, point: Vec2) -> Vec2 {
        if !self.lattice.is_plain {
            return point + (self.lattice.centre(self.lattice.cell_at(point), 1) - point) * (4.0 * MIN_RADIUS);
        }
        let corner = point.floor();
        point.max(corner + 2.0 * MIN_RADIUS).min(corner + (1.0 - 2.0 * MIN_RADIUS))
    }

    /// Whether a body of `radius` touches no wall on its way from `a` to `b`.
    pub fn is_clear(&self, a: Vec2, b: Vec2, radius: f32, meter: &mut Meter) -> bool {
        self.is_free_of(Barrier::Wall, a, b, radius, meter)
    }

    pub fn is_free_of(&self, barrier: Barrier, a: Vec2, b: Vec2, radius: f32, meter: &mut Meter) -> bool {
        let (lattice, radius) = (&self.lattice, clamp(radius, 0.0, 2.0 * MAX_BODY_CELLS as f32));
        if !lattice.covers(a) || !lattice.covers(b) {
            return false;
        }
        let (from, to, reach) = match lattice.is_plain {
            true => (a, b, max(radius, MIN_RADIUS)),
            // In lattice coordinates the body is an ellipse, and a hexagon sticks out of its square.
            false => (lattice.unskew(a), lattice.unskew(b), 1.5 * lattice.stretch() * radius + 0.75),
        };
        // Walk along the longer axis, from `a`, since a blocked line is usually blocked early.
        let steep = (to.y - from.y).abs() > (to.x - from.x).abs();
        let flip = |point: Vec2| if steep { Vec2::new(point.y, point.x) } else { point };
        let (from, to) = (flip(from), flip(to));
        let slope = if to.x == from.x { 0.0 } else { (to.y - from.y) / (to.x - from.x) };
        let spread = match lattice.is_plain {
            true => reach * (1.0 + slope * slope).sqrt() + 0.5 * slope.abs(),
            false if from.x == to.x => reach,
            false => {
                // How many cells to either side a centre can be, with its cell still within the radius of the line.
                let [along, across] = if steep { [2, 0] } else { [0, 2] }.map(|step| lattice.steps[step]);
                let side = (along + across * slope).perp();
                (lattice.extent(side) + max(radius, MIN_RADIUS) * side.length()) / across.dot(side).abs() - 0.499
            }
        };
        let forward = if to.x < from.x { -1 } else { 1 };
        let first = floor(from.x - reach * forward as f32);
        let count = (floor(to.x + reach * forward as f32) - first) * forward + 1;
        let blocked = (0..count).position(|passed| {
            let along = first + passed * forward;
            let middle = from.y + (along as f32 + 0.5 - from.x) * slope;
            (floor(middle - spread)..floor(middle + spread) + 1).any(|across| {
                let cell = if steep { Cell::new(across, along) } else { Cell::new(along, across) };
                self.has(barrier, cell) && self.touches(a, b, radius, cell)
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
        let lattice = &self.lattice;
        let (mut cell, mut done) = (lattice.cell_at(a), 0.0);
        let along = |normal: Vec2, from: Vec2, to: Vec2| {
            f64::from(normal.x) * (f64::from(to.x) - f64::from(from.x))
                + f64::from(normal.y) * (f64::from(to.y) - f64::from(from.y))
        };
        let speeds = lattice.normals.map(|normal| along(normal, a, b));
        while done < 1.0 && lattice.covers(a) && self.contains(cell) {
            let (centre, mut until, mut exit) = (lattice.centre(cell, 1), 1.0, 0);
            for (edge, &speed) in speeds.iter().enumerate().filter(|(_, speed)| **speed != 0.0) {
                let leaves = (1f64.copysign(speed) - along(lattice.normals[edge], centre, a)) / speed;
                if leaves < until {
                    (until, exit) = (max(leaves, done), if speed > 0.0 { edge } else { edge + 4 });
                }
            }
            if !visit(cell, done, until) {
                return;
            }
            (done, cell) = (until, cell.step(exit));
        }
    }

    /// Whether a body of `radius` touches `cell` on its way from `a` to `b`.
    pub fn touches(&self, a: Vec2, b: Vec2, radius: f32, cell: Cell) -> bool {
        let (lattice, centre) = (&self.lattice, self.lattice.centre(cell, 1));
        let (a, b, reach) = (a - centre, b - centre, max(lattice.clearance(radius), MIN_RADIUS) - GRAZE);
        if lattice.is_plain { touches_square(a, b, reach) } else { lattice.is_near_line(a, b, reach) }
    }
}

/// The same as [`Lattice::is_near_line`](super::lattice::Lattice::is_near_line), in a fraction of the time.
fn touches_square(a: Vec2, b: Vec2, reach: f32) -> bool {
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
