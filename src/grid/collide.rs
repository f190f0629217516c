//! Keeping round bodies out of walls. Everything here is in world units.

use glam::Vec2;

use super::Grid;
use super::layer::Layer;
use super::line::MIN_RADIUS;
use super::tiles::{Cell, STEPS};
use crate::base::budget::Meter;
use crate::base::math::{clamp, max, min, split};

/// A map's walls as they affect bodies of one radius.
#[derive(Clone, Copy)]
pub struct Walls<'a> {
    grid: &'a Grid,
    layer: &'a Layer,
    radius: f32,
}

impl Grid {
    pub fn walls_for(&self, radius: f32) -> Walls<'_> {
        let layer = self.layer(radius);
        let cell = self.tiles.cell_size;
        Walls { grid: self, layer, radius: clamp(radius, MIN_RADIUS * cell, layer.size as f32 * 0.5 * cell) }
    }
}

impl Walls<'_> {
    /// Where a body ends up that tries to move by `offset`, sliding along what it meets. It never passes a wall.
    #[inline(always)]
    pub fn slide(&self, from: Vec2, offset: Vec2, meter: &mut Meter) -> Vec2 {
        let stride = self.grid.tiles.cell_size * 0.49;
        let moves = self.layer.moves_from(self.layer.node_at(self.grid.to_cells(from)));
        if moves == u8::MAX && offset.x.abs() <= stride && offset.y.abs() <= stride {
            return from + offset;
        }
        self.slide_near_walls(from, offset, stride, meter)
    }

    fn slide_near_walls(&self, from: Vec2, offset: Vec2, stride: f32, meter: &mut Meter) -> Vec2 {
        let cell = Cell::at(self.grid.to_cells(from));
        if self.grid.tiles.is_wall(cell) {
            return self.place(from, meter).unwrap_or(from);
        }
        let strides = offset.abs().max_element() / stride;
        if strides <= 1.0 {
            return self.stride(from, offset, meter);
        }
        // No map is wider than this many strides.
        let (part, count) = (offset / strides.ceil(), min(strides.ceil(), 4200.0) as u32);
        let mut position = from;
        for _ in 0..count {
            let last = position;
            position = self.stride(last, part, meter);
            if position.distance_squared(last) < 1e-4 * part.length_squared() {
                // It is pinned against a wall.
                break;
            }
        }
        position
    }

    /// One move of less than half a cell on each axis, from a floor cell.
    #[inline(always)]
    fn stride(&self, from: Vec2, offset: Vec2, meter: &mut Meter) -> Vec2 {
        if self.layer.size > 1 {
            let to = self.push_out(from + offset, meter).or_else(|| self.place(from, meter));
            return to.unwrap_or(from);
        }
        meter.spend(3);
        let cell = Cell::at(self.grid.to_cells(from));
        let to = self.confine(from + offset, cell);
        let next = Cell::at(self.grid.to_cells(to));
        if next == cell {
            to
        } else if self.layer.is_open(next) {
            self.confine(to, next)
        } else if offset.x.abs() > offset.y.abs() {
            // Straight into a corner: keep the larger half of the move.
            self.confine(Vec2::new(to.x, from.y), Cell::new(next.x, cell.y))
        } else {
            self.confine(Vec2::new(from.x, to.y), Cell::new(cell.x, next.y))
        }
    }

    /// Keeps a body no wider than a cell off the walls round `cell`.
    #[inline(always)]
    fn confine(&self, mut point: Vec2, cell: Cell) -> Vec2 {
        let (moves, size, radius) = (self.layer.moves_from(cell), self.grid.tiles.cell_size, self.radius);
        let low = self.grid.to_world(cell.corner());
        let blocked = |direction: usize| moves >> direction & 1 == 0;
        if blocked(0) {
            point.x = min(point.x, low.x + size - radius);
        }
        if blocked(2) {
            point.y = min(point.y, low.y + size - radius);
        }
        if blocked(4) {
            point.x = max(point.x, low.x + radius);
        }
        if blocked(6) {
            point.y = max(point.y, low.y + radius);
        }
        // A corner juts out where a diagonal is blocked and the straight moves beside it are not.
        let mut corners = !moves & moves.rotate_left(1) & moves.rotate_right(1) & 0b1010_1010;
        while corners != 0 {
            let (x, y) = STEPS[corners.trailing_zeros() as usize % 8];
            corners &= corners - 1;
            let outward = Cell::new(x, y).corner();
            let away = point - (low + (outward + 1.0) * (0.5 * size));
            if (away * outward).max_element() <= 0.0 && away.length_squared() < radius * radius {
                let (normal, distance) = split(away);
                point += if distance > 0.0 { normal * (radius - distance) } else { -outward * radius };
            }
        }
        point
    }

    /// Pushes a wide body out of the walls that it overlaps. `None` if it does not fit there.
    fn push_out(&self, mut point: Vec2, meter: &mut Meter) -> Option<Vec2> {
        let (grid, radius) = (self.grid, self.radius);
        for _ in 0..4 {
            meter.spend((2 * self.layer.size * self.layer.size) as u32);
            let cells = Cell::span(Cell::at(grid.to_cells(point - radius)), Cell::at(grid.to_cells(point + radius)));
            let away =
                |cell: Cell| point - point.max(grid.to_world(cell.corner())).min(grid.to_world(cell.corner() + 1.0));
            let walls = cells.filter(|&cell| grid.tiles.is_wall(cell)).map(away);
            let nearest = walls.reduce(|a, b| if b.length_squared() < a.length_squared() { b } else { a });
            match nearest.map(split) {
                Some((_, 0.0)) => return None,
                Some((normal, distance)) if distance < radius * 0.999 => point += normal * (radius - distance),
                _ => return Some(point),
            }
        }
        None
    }

    /// `point` moved just clear of the walls beside it. `None` if it is inside one, or the body does not fit.
    pub fn clear(&self, point: Vec2, meter: &mut Meter) -> Option<Vec2> {
        let node = self.layer.entry(&self.grid.tiles, self.grid.to_cells(point))?;
        if self.layer.size == 1 {
            return Some(self.confine(point, node));
        }
        self.push_out(point, meter).or(Some(self.grid.to_world(self.layer.centre(node))))
    }

    /// The nearest place to `point` where the body fits. `None` if there is none on the map.
    pub fn place(&self, point: Vec2, meter: &mut Meter) -> Option<Vec2> {
        self.clear(point, meter).or_else(|| {
            self.layer.has_floor().then_some(())?;
            let node = self.grid.nearest_entry(self.layer, point, u64::MAX, meter)?;
            let centre = self.grid.to_world(self.layer.centre(node));
            let slack = self.layer.size as f32 * 0.5 * self.grid.tiles.cell_size - self.radius;
            Some(point.max(centre - slack).min(centre + slack))
        })
    }
}
