//! Keeping round bodies out of walls. Everything here is in world units.

use glam::Vec2;

use super::Grid;
use super::cell::{Cell, STEPS, STRAIGHT, each_move};
use super::layer::Layer;
use super::raycast::{GRAZE, MIN_RADIUS};
use crate::base::budget::Meter;
use crate::base::error::is_point;
use crate::base::math::{clamp, max, min, split};

/// The least radius on a grid that is not of squares, in cells. There a body never moves by more than its radius at once.
const LEAST_SHAPED_RADIUS: f32 = 0.05;

/// A map's walls as they affect bodies of one radius.
#[derive(Clone, Copy)]
pub struct Walls<'a> {
    grid: &'a Grid,
    layer: &'a Layer,
    radius: f32,
    /// A move of this much on each axis cannot skip a cell.
    stride: f32,
    /// The body is no wider than a cell, and cells are squares.
    is_simple: bool,
}

impl Grid {
    pub fn walls_for(&self, radius: f32) -> Walls<'_> {
        let (layer, cell, lattice) = (self.layer(radius), self.cell_size(), &self.tiles.lattice);
        let least = if lattice.is_plain { MIN_RADIUS } else { LEAST_SHAPED_RADIUS };
        let radius = clamp(radius, least * cell, layer.size as f32 * 0.5 * lattice.neck * cell);
        Walls { grid: self, layer, radius, stride: 0.49 * cell, is_simple: lattice.is_plain && layer.size == 1 }
    }
}

impl Walls<'_> {
    /// Where a body ends up that tries to move by `offset`, sliding along what it meets. It never passes a wall.
    #[inline(always)]
    pub fn slide(&self, from: Vec2, offset: Vec2, meter: &mut Meter) -> Vec2 {
        if self.sides_in_the_way(from, offset) == 0 {
            from + offset
        } else {
            self.slide_near_walls(from, offset, meter)
        }
    }

    /// Whether a body can move by `offset` without touching a wall. It may refuse a way past the very end of one.
    #[inline(always)]
    pub fn is_free(&self, from: Vec2, offset: Vec2, meter: &mut Meter) -> bool {
        let sides = self.sides_in_the_way(from, offset);
        sides == 0 || sides & STRAIGHT == 0 && self.grid.is_clear(from, from + offset, self.radius, meter)
    }

    /// The steps from the body's cell that lead to walls which the box round its move overlaps. Where that is not quickly
    /// known, it is the diagonal ones.
    #[inline(always)]
    fn sides_in_the_way(&self, from: Vec2, offset: Vec2) -> u8 {
        if !self.is_simple || offset.x.abs() > self.stride || offset.y.abs() > self.stride {
            return if self.is_in_the_open(from, offset) { 0 } else { !STRAIGHT };
        }
        let at = self.layer.lattice.to_cells(from);
        match self.layer.moves_from(Cell::at(at)) {
            u8::MAX => 0,
            0 => !STRAIGHT,
            moves => {
                let size = self.layer.lattice.cell_size;
                let (start, near) = ((at - at.floor()) * size, self.radius - GRAZE * size);
                let (end, far) = (start + offset, size - near);
                let reached = |start: f32, end: f32, forward: u8, back: u8| {
                    (if start > far || end > far { forward } else { 0 })
                        | if start < near || end < near { back } else { 0 }
                };
                let across = reached(start.x, end.x, 0b1000_0011, 0b0011_1000);
                let down = reached(start.y, end.y, 0b0000_1110, 0b1110_0000);
                ((across | down) & STRAIGHT | across & down) & !moves
            }
        }
    }

    /// Whether any body makes a short move among cells that are all open.
    #[inline(never)]
    fn is_in_the_open(&self, from: Vec2, offset: Vec2) -> bool {
        if self.layer.lattice.is_hex() {
            return self.is_among_open_hexagons(from, offset);
        }
        let moves = self.layer.moves_from(self.layer.node_at(self.layer.lattice.to_cells(from)));
        moves == u8::MAX && offset.x.abs() <= self.stride && offset.y.abs() <= self.stride
    }

    /// The same for a narrow body on hexagons: whether it stays within its own cell and six open ones round that.
    fn is_among_open_hexagons(&self, from: Vec2, offset: Vec2) -> bool {
        let (lattice, from) = (&self.layer.lattice, self.grid.to_cells(from));
        let cell = lattice.cell_at(from);
        let (start, room) = (from - lattice.centre(cell, 1), 0.5 + lattice.neck - self.radius / lattice.cell_size);
        let furthest = max(start.length_squared(), (start + offset / lattice.cell_size).length_squared());
        self.layer.size == 1 && self.layer.moves_from(cell) == lattice.sides && furthest <= room * room
    }

    fn slide_near_walls(&self, from: Vec2, offset: Vec2, meter: &mut Meter) -> Vec2 {
        let lattice = &self.layer.lattice;
        if self.grid.tiles.is_wall(lattice.cell_at(self.grid.to_cells(from))) {
            return self.eject(from, meter);
        }
        let stride = if lattice.is_plain { self.stride } else { 0.7 * self.radius };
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
        if !self.is_simple {
            return self.push_out(from + offset, meter).unwrap_or_else(|| self.eject(from, meter));
        }
        meter.spend(3);
        let cell = Cell::at(self.grid.to_cells(from));
        let to = self.confine(from + offset, cell);
        let next = Cell::at(self.grid.to_cells(to));
        if next == cell {
            return to;
        }
        let (to, next) = if self.layer.is_open(next) {
            (to, next)
        } else if offset.x.abs() > offset.y.abs() {
            // Straight into a corner: keep the larger half of the move.
            (Vec2::new(to.x, from.y), Cell::new(next.x, cell.y))
        } else {
            (Vec2::new(from.x, to.y), Cell::new(cell.x, next.y))
        };
        self.confine(to, next)
    }

    /// Keeps a body no wider than a cell off the walls round `cell`.
    #[inline(always)]
    fn confine(&self, mut point: Vec2, cell: Cell) -> Vec2 {
        let (moves, size, radius) = (self.layer.moves_from(cell), self.grid.cell_size(), self.radius);
        if moves == u8::MAX {
            return point;
        }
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

    /// Pushes any other body out of the walls that it overlaps. `None` if it does not fit there.
    fn push_out(&self, mut point: Vec2, meter: &mut Meter) -> Option<Vec2> {
        let (grid, radius) = (self.grid, self.radius);
        for _ in 0..4 {
            let (lattice, at) = (&self.layer.lattice, grid.to_cells(point));
            let (low, high) = match lattice.is_plain {
                true => (Cell::at(grid.to_cells(point - radius)), Cell::at(grid.to_cells(point + radius))),
                false => (lattice.cell_at(at).shifted(-self.layer.size), lattice.cell_at(at).shifted(self.layer.size)),
            };
            meter.spend(((high.x - low.x + 1) * (high.y - low.y + 1)) as u32);
            let away = |cell: Cell| match lattice.is_plain {
                true => point - point.max(grid.to_world(cell.corner())).min(grid.to_world(cell.corner() + 1.0)),
                false => lattice.beyond_rim(at - lattice.centre(cell, 1)) * lattice.cell_size,
            };
            let walls = Cell::span(low, high).filter(|&cell| grid.tiles.is_wall(cell)).map(away);
            let nearest = walls.reduce(|a, b| if b.length_squared() < a.length_squared() { b } else { a });
            match nearest.map(split) {
                Some((_, 0.0)) => return None,
                Some((normal, distance)) if distance < radius * 0.999 => point += normal * (radius - distance),
                _ => return Some(point),
            }
        }
        None
    }

    /// Visits the edges of walls that face `point` from within `reach`. Each has the floor on its left, and comes with
    /// the distance that the body keeps from it.
    pub fn edges_near(&self, point: Vec2, reach: f32, meter: &mut Meter, visit: &mut dyn FnMut(Vec2, Vec2, f32)) {
        let (grid, lattice) = (self.grid, &self.layer.lattice);
        let (at, cells) =
            (grid.to_cells(point), min((reach + self.radius) / grid.cell_size(), 2.0 * self.layer.size as f32));
        let (middle, spread) =
            (lattice.unskew(at), if lattice.is_plain { cells } else { cells * lattice.stretch() + 0.5 });
        // Far off the map, two points side by side need not be in cells that are.
        if !is_point(middle * 16.0) {
            return;
        }
        for cell in Cell::span(Cell::at(middle - spread), Cell::at(middle + spread)) {
            meter.spend(1);
            for side in each_move(if grid.tiles.is_wall(cell) { lattice.sides } else { 0 }) {
                let [a, b] = lattice.edge(cell, side);
                if !grid.tiles.is_wall(cell.step(side)) && (b - a).perp_dot(at - a) >= 0.0 {
                    visit(grid.to_world(a), grid.to_world(b), self.radius);
                }
            }
        }
    }

    /// `point` moved just clear of the walls beside it. `None` if it is inside one, or the body does not fit.
    pub fn clear(&self, point: Vec2, meter: &mut Meter) -> Option<Vec2> {
        let node = self.layer.entry(&self.grid.tiles, self.grid.to_cells(point))?;
        if self.is_simple {
            return Some(self.confine(point, node));
        }
        self.push_out(point, meter).or(Some(self.grid.to_world(self.layer.centre(node))))
    }

    /// The nearest place to `point` where the body fits. `None` if there is none on the map.
    pub fn place(&self, point: Vec2, meter: &mut Meter) -> Option<Vec2> {
        self.clear(point, meter).or_else(|| {
            self.layer.has_floor().then_some(())?;
            Some(self.nearest_in(self.grid.nearest_entry(self.layer, point, u64::MAX, meter)?, point))
        })
    }

    /// The same, on this side of all walls but those that are new. If there is no room there, a body stays squeezed
    /// where it is, unless that is inside a wall.
    pub fn eject(&self, point: Vec2, meter: &mut Meter) -> Vec2 {
        let is_buried = || self.grid.tiles.is_wall(self.layer.lattice.cell_at(self.grid.to_cells(point)));
        self.clear(point, meter)
            .or_else(|| Some(self.nearest_in(self.grid.way_out(self.layer, point, meter)?, point)))
            .or_else(|| is_buried().then(|| self.place(point, meter))?)
            .unwrap_or(point)
    }

    /// The place in an open node that is nearest to `point`.
    fn nearest_in(&self, node: Cell, point: Vec2) -> Vec2 {
        let centre = self.grid.to_world(self.layer.centre(node));
        let slack = self.layer.size as f32 * 0.5 * self.grid.cell_size() - self.radius;
        if self.layer.lattice.is_plain { point.max(centre - slack).min(centre + slack) } else { centre }
    }
}
