//! Finding room for a body that has been built on, or has grown, without taking it through an older wall.

use glam::Vec2;

use super::Grid;
use super::bits::BitRows;
use super::cell::{Cell, each_move};
use super::layer::Layer;
use crate::base::budget::Meter;
use crate::base::heap::Heap;

/// The search for a way out gives up after this many cells.
const MOST_CELLS: u32 = 1024;

impl Grid {
    /// Call it once bodies have been moved out of the walls that are new.
    pub fn settle(&mut self) {
        self.new_edits = 0;
    }

    /// The nearest open node that `point`, in world units, leads to over the floor and through new walls.
    pub(super) fn way_out(&self, layer: &Layer, point: Vec2, meter: &mut Meter) -> Option<Cell> {
        let (tiles, lattice, point) = (&self.tiles, &layer.lattice, self.to_cells(point));
        (layer.has_floor() && lattice.covers(point)).then_some(())?;
        let is_new = |cell| self.edits.iter().rev().take(self.new_edits as usize).any(|&edit| edit == cell);
        let (mut seen, mut open) = (BitRows::new(lattice.size), Heap::default());
        meter.spend(seen.words.len() as u32 / 16);
        open.push(0, lattice.cell_at(point).pack().into());
        for _ in 0..MOST_CELLS {
            meter.spend(16);
            let cell = Cell::unpack(open.pop()?.1 as u32);
            if let Some(node) = layer.entry(tiles, lattice.centre(cell, 1)) {
                return Some(node);
            }
            for next in each_move(lattice.sides).map(|side| cell.step(side)) {
                if tiles.contains(next) && !seen.get(next) && (!tiles.is_wall(next) || is_new(next)) {
                    seen.set(next, true);
                    open.push(lattice.centre(next, 1).distance_squared(point).to_bits().into(), next.pack().into());
                }
            }
        }
        None
    }
}
