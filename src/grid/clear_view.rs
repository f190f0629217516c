//! Whether a whole box of cells hides nothing, which spares a ray to each point in it.

use glam::Vec2;

use super::Grid;
use crate::base::budget::Meter;
use crate::base::math::floor;

/// A box is tested only up to this many cells a side. A row is then within one 64-bit word.
const MAX_SIDE: i32 = 48;

impl Grid {
    /// The corners of a box of whole cells round `low` and `high`, if nothing in it is opaque. It has a margin of half a
    /// cell at least. Only plain squares are tested.
    pub fn clear_view_round(&self, low: Vec2, high: Vec2, meter: &mut Meter) -> Option<[Vec2; 2]> {
        let (tiles, lattice) = (&self.tiles, &self.tiles.lattice);
        let (first, last) = (lattice.to_cells(low) - 0.5, lattice.to_cells(high) + 0.5);
        if !lattice.is_plain || !lattice.covers(first) || !lattice.covers(last) {
            return None;
        }
        let (left, top, right, bottom) = (floor(first.x), floor(first.y), floor(last.x) + 1, floor(last.y) + 1);
        if right - left > MAX_SIDE || bottom - top > MAX_SIDE {
            return None;
        }
        meter.spend(4 + (bottom - top) as u32 / 2);
        let (bits, mask) =
            (if tiles.opaque.is_empty() { &tiles.walls } else { &tiles.opaque }, (1 << (right - left)) - 1);
        for row in top..bottom {
            let start = (row * lattice.size.x + left) as usize;
            if u64::from_le_bytes(*bits.get(start / 8..)?.first_chunk()?) >> (start % 8) & mask != 0 {
                return None;
            }
        }
        // A little inside, so that rounding puts no point of the box in a cell beyond.
        let corners = [Vec2::new(left as f32, top as f32) + 0.125, Vec2::new(right as f32, bottom as f32) - 0.125];
        Some([lattice.to_world(corners[0]), lattice.to_world(corners[1])])
    }
}
