//! Straight lines across the map: whether a body fits along one, and what it costs.

use glam::Vec2;

use super::Grid;
use super::tiles::{Cell, Tiles};
use crate::base::budget::Meter;
use crate::base::math::{floor, max, min, segment_distance_squared};

/// Even a point keeps this far from walls, so that rounding never puts it inside one.
pub const MIN_RADIUS: f32 = 0.002;
/// A body may overlap a wall by this much, so that one exactly as wide as a gap passes.
const GRAZE: f32 = 0.001;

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
                self.is_wall(cell) && touches(a, b, radius, cell)
            })
        });
        meter.spend(8 + blocked.unwrap_or(count as usize) as u32 * (2 + spread as u32));
        blocked.is_none()
    }

    /// The line's length, each part multiplied by the cost of the cell that it crosses.
    pub fn line_cost(&self, a: Vec2, b: Vec2, meter: &mut Meter) -> f64 {
        let (from, along) =
            ([a.x, a.y].map(f64::from), [f64::from(b.x) - f64::from(a.x), f64::from(b.y) - f64::from(a.y)]);
        let length = (along[0] * along[0] + along[1] * along[1]).sqrt();
        if self.is_uniform() {
            return length * f64::from(self.least_cost);
        }
        let mut cell = [floor(a.x), floor(a.y)];
        let (mut done, mut cost) = (0.0, 0.0);
        while done < 1.0 {
            let leaves = |axis: usize| match along[axis] {
                0.0 => f64::INFINITY,
                along => (f64::from(cell[axis] + i32::from(along > 0.0)) - from[axis]) / along,
            };
            let axis = usize::from(leaves(1) < leaves(0));
            let until = min(leaves(axis), 1.0);
            cost += (until - done) * f64::from(self.cost(Cell::new(cell[0], cell[1])));
            done = until;
            cell[axis] += if along[axis] > 0.0 { 1 } else { -1 };
            meter.spend(3);
        }
        cost * length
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
