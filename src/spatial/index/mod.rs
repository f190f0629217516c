//! A spatial hash of the agents, for avoidance, senses and queries. It is kept up to date, and not built anew each step.
//!
//! The unbounded plane is wound onto a square of buckets, each a linked list. Far-apart cells may share a bucket, and a
//! distance test tells their agents apart. The index is loose: a moving agent is filed at the middle of the stretch that
//! it covers before its next update, and searches look that much further.

mod giants;
#[cfg(feature = "tactics")]
mod outwards;
mod search;
mod tuning;

use glam::Vec2;

pub use self::giants::GiantPlaces;
use self::giants::Giants;
#[cfg(feature = "tactics")]
pub use self::outwards::Visitor;
pub use self::search::Neighbours;
use super::{Body, SlotSet};
use crate::base::codec::stored;
use crate::base::handle::{Handle, put};
use crate::base::math::max;

const NONE: u32 = u32::MAX;
/// How far an agent may be from where it is filed, in cells.
const SLACK: f32 = 0.26;

/// Each has its own buckets, so that avoidance never walks past a heap of coins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Solid,
    Passable,
}

/// After the two layers come the bodies that are larger than ordinary.
const GIANTS: u32 = 2;

#[derive(Default)]
pub struct Index {
    cell_size: f32,
    /// No body but a giant has a larger radius.
    ordinary: f32,
    /// A layer is 2^`side_bits` buckets across. It is 0 until there has been an agent.
    side_bits: u32,
    giants: Giants,
    /// For each slot: its bucket, or `NONE` while it is free, and the next in that bucket's list.
    buckets: Vec<u32>,
    next: Vec<u32>,
    /// Changes that may yet be made before the size of the cells is chosen again.
    credit: i32,
    /// The least size of cell that suits the boids.
    least_cell: f32,
    /// Everyone has been filed anew, just where it stands.
    pub is_rebuilt: bool,

    per_cell: f32,
    heads: Vec<u32>,
    /// For each row of buckets, a bit for each cell that may have agents, by its number modulo 64.
    filled: Vec<u64>,
    /// Those bits for the cells of a row's first bucket.
    first_column: u64,
    previous: Vec<u32>,
    /// How many are in each layer.
    counts: [u32; 3],
    /// Every live agent.
    pub members: SlotSet,
    /// The corners of a box that held each agent's point when it came to its bucket.
    extent: [Vec2; 2],
    scratch: Vec<u32>,
}
// The order of the lists decides how sums round, so it is saved.
stored!(Index { cell_size, ordinary, side_bits, giants, buckets, next, credit, least_cell, is_rebuilt }
    skip { per_cell, heads, filled, first_column, previous, counts, members, extent, scratch });

/// A number that grows by one from each cell to the next. At 1.5 × 2^23, a float's last bit is worth one.
#[inline(always)]
fn cell_number(coordinate: f32, per_cell: f32) -> u32 {
    (coordinate * per_cell + 12_582_912.0).to_bits()
}

impl Index {
    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    #[inline(always)]
    pub fn ordinary_radius(&self) -> f32 {
        self.ordinary
    }

    /// How far an agent may be from where it is filed, on each axis.
    #[inline(always)]
    pub fn slack(&self) -> f32 {
        SLACK * self.cell_size
    }

    #[inline(always)]
    pub fn has(&self, layer: Layer) -> bool {
        self.counts[layer as usize] > 0
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.counts[0] + self.counts[1] + self.counts[2]
    }

    #[inline(always)]
    fn cell_at(&self, point: Vec2) -> u32 {
        let mask = (1 << self.side_bits) - 1;
        (cell_number(point.y, self.per_cell) & mask) << self.side_bits | cell_number(point.x, self.per_cell) & mask
    }

    #[inline(never)]
    fn link(&mut self, slot: usize, bucket: u32) {
        let next = std::mem::replace(&mut self.heads[bucket as usize], slot as u32);
        (self.buckets[slot], self.next[slot], self.previous[slot]) = (bucket, next, NONE);
        match self.previous.get_mut(next as usize) {
            Some(previous) => *previous = slot as u32,
            None => self.note_filled(bucket),
        }
    }

    /// The bits in `filled` of the cells that have this bucket.
    #[inline(always)]
    fn cells_of(&self, bucket: u32) -> u64 {
        self.first_column.rotate_left(bucket & ((1 << self.side_bits) - 1))
    }

    #[inline(always)]
    fn note_filled(&mut self, bucket: u32) {
        self.filled[(bucket >> self.side_bits) as usize] |= self.cells_of(bucket);
    }

    #[inline(always)]
    fn note_emptied(&mut self, bucket: u32) {
        // In a long row, every 64th bucket shares the bit.
        let (mask, mut other) = ((1 << self.side_bits) - 1, bucket);
        loop {
            other = bucket & !mask | (other + 64) & mask;
            if other == bucket {
                return self.filled[(bucket >> self.side_bits) as usize] &= !self.cells_of(bucket);
            } else if self.heads.get(other as usize) != Some(&NONE) {
                return;
            }
        }
    }

    #[inline(never)]
    fn unlink(&mut self, slot: usize) {
        let (previous, next) = (self.previous[slot], self.next[slot]);
        match self.next.get_mut(previous as usize) {
            Some(link) => *link = next,
            None => self.heads[self.buckets[slot] as usize] = next,
        }
        if let Some(link) = self.previous.get_mut(next as usize) {
            *link = previous;
        } else if previous == NONE {
            self.note_emptied(self.buckets[slot]);
        }
    }

    #[inline(never)]
    fn relink(&mut self, slot: usize, bucket: u32, point: Vec2) {
        self.unlink(slot);
        self.link(slot, bucket);
        self.include(point);
    }

    /// Call it when an agent may have moved by more than a cell, and so perhaps to another that has the same bucket.
    #[inline(always)]
    pub fn include(&mut self, point: Vec2) {
        let [low, high] = &mut self.extent;
        if point.x < low.x || point.y < low.y || point.x > high.x || point.y > high.y {
            (*low, *high) = (low.min(point), high.max(point));
        }
    }

    /// The corners of a box that holds all of everyone's body.
    pub fn bounds(&self) -> [Vec2; 2] {
        let [low, high] = self.extent;
        let rounding = 1e-6 * low.abs().max(high.abs()).max_element();
        let margin = 2.0 * self.cell_size + self.largest_radius() + rounding;
        [low - margin, high + margin]
    }

    /// How far from the origin the cells' numbers are exact.
    pub fn exact_extent(&self) -> f32 {
        2e6 * self.cell_size
    }

    /// Files an agent at `point`. It must stay within the [slack](Self::slack) of there until it is filed again.
    #[inline(always)]
    pub fn file(&mut self, slot: usize, point: Vec2) {
        let (old, area) = (self.buckets[slot], 1 << (2 * self.side_bits));
        let bucket = old & area | self.cell_at(point);
        if bucket == old {
        } else if old < GIANTS * area {
            self.relink(slot, bucket, point);
        } else if old != NONE {
            self.file_giant(slot, point);
        }
    }

    /// Adds an agent that is not in the index.
    pub fn insert(&mut self, slot: usize, layer: Layer, positions: &[Vec2], traits: &[Body]) {
        if slot >= self.buckets.len() {
            for column in [&mut self.buckets, &mut self.next, &mut self.previous] {
                put(column, slot, NONE);
            }
            self.members.grow(slot + 1);
        }
        // A few giants are no reason to choose again, but the first body among points is.
        let is_giant = traits[slot].radius > self.ordinary;
        self.credit -= if is_giant && self.giants.side_bits == 0 { 1 + self.credit / 4 } else { 1 };
        let outgrows = is_giant && traits[slot].radius > self.giants.radius;
        if self.side_bits == 0 {
            self.side_bits = 1;
            self.lay_out();
        }
        self.members.insert(slot);
        self.include(positions[slot]);
        self.enter(slot, layer as u32, positions, traits);
        if self.credit < 0 || outgrows || is_giant && self.ordinary == 0.0 {
            self.tune(positions, traits);
        }
    }

    fn enter(&mut self, slot: usize, layer: u32, positions: &[Vec2], traits: &[Body]) {
        let bucket = match traits[slot].radius > self.ordinary {
            true => self.giant_bucket_at(layer, positions[slot]),
            false => layer << (2 * self.side_bits) | self.cell_at(positions[slot]),
        };
        self.counts[(bucket >> (2 * self.side_bits)) as usize] += 1;
        self.link(slot, bucket);
    }

    pub fn remove(&mut self, slot: usize) {
        self.unlink(slot);
        self.counts[(self.buckets[slot] >> (2 * self.side_bits)) as usize] -= 1;
        (self.buckets[slot], self.next[slot]) = (NONE, NONE);
        self.members.remove(slot);
    }

    /// Whether one read from a snapshot holds each of these agents once. If so, it is made ready for use.
    pub fn revive(&mut self, handles: &[Handle], positions: &[Vec2]) -> bool {
        let slots = handles.len();
        if [self.buckets.len(), self.next.len()] != [slots; 2]
            || self.side_bits > 9
            || self.giants.side_bits >= max(self.side_bits, 1)
            || self.credit.unsigned_abs() > 1 << 20
        {
            return false;
        }
        self.lay_out();
        self.members.grow(slots);
        self.previous.resize(slots, NONE);
        let mut count = 0;
        for (slot, handle) in handles.iter().enumerate() {
            let (bucket, next) = (self.buckets[slot], self.next[slot] as usize);
            if !handle.is_some() {
                self.buckets[slot] = NONE;
                continue;
            }
            let follows = |previous: &mut u32| std::mem::replace(previous, slot as u32) == NONE;
            let is_linked = next == NONE as usize
                || self.previous.get_mut(next).is_some_and(follows)
                    && handles[next].is_some()
                    && self.buckets[next] == bucket;
            if !is_linked || self.side_bits == 0 || bucket as usize >= self.heads.len() {
                return false;
            }
            self.members.insert(slot);
            self.include(positions[slot]);
            self.counts[(bucket >> (2 * self.side_bits)) as usize] += 1;
        }
        // A loop, or a second list in one bucket, leaves someone uncounted.
        for first in 0..slots {
            let bucket = self.buckets[first];
            if self.previous[first] == NONE
                && bucket != NONE
                && std::mem::replace(&mut self.heads[bucket as usize], first as u32) == NONE
            {
                self.note_filled(bucket);
                self.walk(first as u32, |_| count += 1);
            }
        }
        count == self.count()
    }

    /// Empties it for `slots` slots, of which the caller then inserts the live ones.
    pub fn reset(&mut self, slots: usize) {
        *self = Self::default();
        for column in [&mut self.buckets, &mut self.next, &mut self.previous] {
            column.resize(slots, NONE);
        }
        self.members.grow(slots);
    }

    #[inline(always)]
    fn walk(&self, mut slot: u32, mut visit: impl FnMut(usize)) {
        while let Some(&next) = self.next.get(slot as usize) {
            visit(slot as usize);
            slot = next;
        }
    }
}
