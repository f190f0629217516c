//! Choosing the size and the number of the cells.

use glam::Vec2;

use super::{Index, NONE};
use crate::base::math::{clamp, max, min};
use crate::spatial::Body;
use crate::spatial::cell_size::{ordinary_radius, spacing};

/// The side of a cell, in ordinary radii.
const CELL_RADII: f32 = 3.2;

impl Index {
    /// Call it once a step. Points are filed by their spacing, which changes as they move. Returns the ticks used.
    pub fn maintain(&mut self, least_cell: f32, positions: &[Vec2], traits: &[Body]) -> u32 {
        self.credit -= if self.ordinary == 0.0 { 1 + self.count() as i32 / 128 } else { 0 };
        let is_due = std::mem::replace(&mut self.least_cell, least_cell) != least_cell || self.credit < 0;
        if is_due && self.count() > 0 { self.tune(positions, traits) } else { 0 }
    }

    /// Chooses the size and the number of the cells again, and files everyone anew if they differ by much.
    #[inline(never)]
    pub(super) fn tune(&mut self, positions: &[Vec2], traits: &[Body]) -> u32 {
        let mut slots = std::mem::take(&mut self.scratch);
        slots.reserve(self.buckets.capacity().saturating_sub(slots.len()));
        self.members.list(&mut slots);
        let (count, ordinary) = (slots.len() as u32, ordinary_radius(&slots, traits));
        let natural = if ordinary > 0.0 { CELL_RADII * ordinary } else { 1.5 * spacing(&slots, positions) };
        let cell_size = clamp(max(natural, self.least_cell), 1e-6, 1e9);
        // From 4 to 16 buckets for each agent.
        let side_bits = max(self.side_bits, clamp(count.ilog2() / 2 + 2, 3, 9));
        let is_alike = cell_size < 1.5 * self.cell_size && self.cell_size < 1.5 * cell_size;
        self.credit = 2 * count as i32 + if ordinary > 0.0 { 0 } else { 16 };
        self.extent = [positions[slots[0] as usize]; 2];
        slots.iter().for_each(|&slot| self.include(positions[slot as usize]));
        let larger = slots.iter().map(|&slot| traits[slot as usize].radius).filter(|&radius| radius > ordinary);
        let (larger, largest) = larger.fold((0, 0.0), |(count, largest), radius| (count + 1, max(largest, radius)));
        let suited = self.giants.suited_to(larger, largest, side_bits);
        // One list takes bodies of any size.
        let keeps_giants = suited == self.giants || suited.side_bits | self.giants.side_bits == 0;
        let keeps = is_alike && keeps_giants && (ordinary, side_bits) == (self.ordinary, self.side_bits);
        self.giants = suited;
        if !keeps {
            let (giants, shift) = (self.giants_bucket(), 2 * self.side_bits);
            (self.cell_size, self.ordinary, self.side_bits, self.is_rebuilt) = (cell_size, ordinary, side_bits, true);
            self.lay_out();
            for &slot in &slots {
                let bucket = self.buckets[slot as usize];
                self.enter(
                    slot as usize,
                    if bucket < giants { bucket >> shift } else { bucket % 2 },
                    positions,
                    traits,
                );
            }
        }
        self.scratch = slots;
        count * if keeps { 1 } else { 3 }
    }

    /// Makes empty buckets.
    pub(super) fn lay_out(&mut self) {
        (self.per_cell, self.counts) = (1.0 / max(self.cell_size, 1e-6), [0; 3]);
        self.heads.clear();
        self.heads.resize((self.giants_bucket() + self.giants.buckets()) as usize, NONE);
        self.filled.clear();
        self.filled.resize((self.heads.len() >> self.side_bits) + 1, 0);
        self.first_column = u64::MAX / (u64::MAX >> (64 - min(1 << self.side_bits, 64)));
    }
}
