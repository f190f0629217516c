//! A spatial hash of the agents, for avoidance, senses and queries. It is kept up to date, and not built anew each step.
//!
//! The unbounded plane is wound onto a square of buckets, each a linked list. Far-apart cells may share a bucket, and a
//! distance test tells their agents apart. The index is loose: a moving agent is filed at the middle of the stretch that
//! it covers before its next update, and searches look that much further.

mod giants;
#[cfg(feature = "tactics")]
mod outwards;

use glam::Vec2;

pub use self::giants::GiantPlaces;
use self::giants::Giants;
#[cfg(feature = "tactics")]
pub use self::outwards::Visitor;
use super::cell_size::{ordinary_radius, spacing};
use super::{Body, SlotSet};
use crate::base::codec::stored;
use crate::base::handle::{Handle, put};
use crate::base::math::{clamp, max, min};

const NONE: u32 = u32::MAX;
/// The side of a cell, in ordinary radii.
const CELL_RADII: f32 = 3.2;
/// How far an agent may be from where it is filed, in cells.
const SLACK: f32 = 0.26;
/// A list of neighbours takes this many from one cell at most, which bounds the cost when everyone stands on one spot.
const PER_CELL: usize = 16;
const MAX_NEIGHBOURS: usize = 128;

/// Each has its own buckets, so that avoidance never walks past a heap of coins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Solid,
    Passable,
}

/// After the two layers come the bodies that are larger than ordinary.
const GIANTS: u32 = 2;

/// Slots that are near a point.
pub struct Neighbours {
    slots: [u32; MAX_NEIGHBOURS],
    pub count: usize,
}

impl Default for Neighbours {
    #[inline(never)]
    fn default() -> Self {
        Self { slots: [0; _], count: 0 }
    }
}

impl Neighbours {
    #[inline(always)]
    pub fn slots(&mut self) -> &mut [u32] {
        &mut self.slots[..self.count]
    }

    /// A full list stays as it is.
    pub fn add(&mut self, slot: usize) {
        if let Some(place) = self.slots.get_mut(self.count) {
            (*place, self.count) = (slot as u32, self.count + 1);
        }
    }

    #[inline(never)]
    pub fn retain(&mut self, keep: &dyn Fn(usize) -> bool) {
        for at in 0..std::mem::take(&mut self.count) {
            self.slots[self.count] = self.slots[at];
            self.count += usize::from(keep(self.slots[at] as usize));
        }
    }
}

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
        } else {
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

    /// Call it once a step. Points are filed by their spacing, which changes as they move. Returns the ticks used.
    pub fn maintain(&mut self, least_cell: f32, positions: &[Vec2], traits: &[Body]) -> u32 {
        self.credit -= if self.ordinary == 0.0 { 1 + self.count() as i32 / 128 } else { 0 };
        let is_due = std::mem::replace(&mut self.least_cell, least_cell) != least_cell || self.credit < 0;
        if is_due && self.count() > 0 { self.tune(positions, traits) } else { 0 }
    }

    /// Chooses the size and the number of the cells again, and files everyone anew if they differ by much.
    #[inline(never)]
    fn tune(&mut self, positions: &[Vec2], traits: &[Body]) -> u32 {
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
    fn lay_out(&mut self) {
        (self.per_cell, self.counts) = (1.0 / max(self.cell_size, 1e-6), [0; 3]);
        self.heads.clear();
        self.heads.resize((self.giants_bucket() + self.giants.buckets()) as usize, NONE);
        self.filled.clear();
        self.filled.resize((self.heads.len() >> self.side_bits) + 1, 0);
        self.first_column = u64::MAX / (u64::MAX >> (64 - min(1 << self.side_bits, 64)));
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

    /// Calls `visit` with the first slot of each list of a layer that is within `reach` of `centre` on both axes. Now and
    /// then that is `NONE`. `IS_NARROW` promises a few cells within [`Self::exact_extent`], and allows a list to come twice.
    #[inline(always)]
    fn each_list<const IS_NARROW: bool>(&self, layer: Layer, centre: Vec2, reach: Vec2, mut visit: impl FnMut(u32)) {
        let (bits, per_cell) = (self.side_bits, self.per_cell);
        let mask = (1 << bits) - 1;
        // A box that laps the square takes each column or row once.
        let span = |middle: f32, reach: f32| {
            let (first, last) = (cell_number(middle - reach, per_cell), cell_number(middle + reach, per_cell));
            if !IS_NARROW && last.wrapping_sub(first) > mask { (0, mask) } else { (first, last) }
        };
        let ((mut left, right), (top, bottom)) = (span(centre.x, reach.x), span(centre.y, reach.y));
        let (heads, filled, base) = (&self.heads[..], &self.filled[..], (layer as u32) << bits);
        loop {
            // A strip of up to 64 columns.
            let (beyond, mut row) = (right.wrapping_sub(left), top);
            let strip = u64::MAX >> (63 - if IS_NARROW { beyond } else { min(beyond, 63) });
            loop {
                let line = base | row & mask;
                let mut columns = filled[line as usize].rotate_right(left) & strip;
                while columns != 0 {
                    visit(heads[(line << bits | left.wrapping_add(columns.trailing_zeros()) & mask) as usize]);
                    columns &= columns - 1;
                }
                if row == bottom {
                    break;
                }
                row = row.wrapping_add(1);
            }
            if IS_NARROW || beyond < 64 {
                break;
            }
            left = left.wrapping_add(64);
        }
    }

    /// Adds to `near` the ordinary bodies of a layer whose centres are within `reach` of `centre`, if they are filed no
    /// more than `slack` further off.
    #[inline(always)]
    pub fn gather(
        &self,
        layer: Layer,
        positions: &[Vec2],
        centre: Vec2,
        reach: f32,
        slack: f32,
        near: &mut Neighbours,
    ) {
        let (next, squared, mut count) = (&self.next[..], reach * reach, near.count);
        let positions = &positions[..next.len()];
        self.each_list::<false>(
            layer,
            centre,
            Vec2::splat(reach + slack),
            #[inline(always)]
            |mut slot| {
                let full = count + PER_CELL;
                while (slot as usize) < next.len() && full <= MAX_NEIGHBOURS {
                    let is_near = positions[slot as usize].distance_squared(centre) < squared;
                    // A JIT pays for the branch, and an interpreter for the store.
                    if cfg!(target_feature = "simd128") || is_near {
                        near.slots[count % MAX_NEIGHBOURS] = slot;
                        count += usize::from(is_near);
                        if count == full {
                            break;
                        }
                    }
                    slot = next[slot as usize];
                }
            },
        );
        near.count = count;
    }

    /// The same for callers that are not worth a copy each. It takes in the giants, and misses nobody at the edge.
    #[inline(never)]
    pub fn gather_all(&self, layer: Layer, positions: &[Vec2], centre: Vec2, reach: f32, near: &mut Neighbours) {
        if self.has(layer) {
            self.gather(layer, positions, centre, reach, self.slack(), near);
        }
        if self.has_giants() {
            self.visit_giants_near(Some(layer), positions, centre, reach, &mut |slot| near.add(slot));
        }
    }

    /// How many cells of a layer are in a search within `reach` of a point, on each axis.
    #[inline(always)]
    fn cells_in_box(&self, reach: Vec2) -> f32 {
        (2.0 * (reach * self.per_cell + SLACK) + 1.0).element_product()
    }

    #[inline(always)]
    pub fn cells_within(&self, reach: f32) -> f32 {
        self.cells_in_box(Vec2::splat(reach))
    }

    /// Whether looking in so many cells is less work than trying everyone. An empty index has no cell size, which makes
    /// NaN of an endless reach.
    #[inline(always)]
    fn is_few(&self, cells: f32) -> bool {
        cells < self.count() as f32
    }

    /// Whether looking in the cells within `reach` of a point is less work than trying everyone.
    #[inline(always)]
    pub fn helps_with(&self, reach: f32) -> bool {
        self.is_few(self.cells_within(reach))
    }

    /// Visits at least those ordinary bodies whose centres are within `reach` of `centre` on each axis, once each.
    #[inline(always)]
    pub fn for_each_near<const IS_NARROW: bool>(&self, centre: Vec2, reach: Vec2, mut visit: impl FnMut(usize)) {
        let mut layer = if self.has(Layer::Solid) { Layer::Solid } else { Layer::Passable };
        loop {
            self.each_list::<IS_NARROW>(
                layer,
                centre,
                reach + self.slack(),
                #[inline(always)]
                |mut slot| {
                    while let Some(&next) = self.next.get(slot as usize) {
                        visit(slot as usize);
                        slot = next;
                    }
                },
            );
            if layer == Layer::Passable || !self.has(Layer::Passable) {
                break;
            }
            layer = Layer::Passable;
        }
    }

    /// The same, and the giants that come as near, by whichever way is less work. Returns the ticks used.
    #[inline(always)]
    pub fn visit_near(&self, centre: Vec2, reach: f32, visit: &mut dyn FnMut(usize)) -> u32 {
        self.visit_box(centre, Vec2::splat(reach), visit)
    }

    /// [`visit_near`](Self::visit_near) with a reach for each axis.
    #[inline(never)]
    pub fn visit_box(&self, centre: Vec2, reach: Vec2, visit: &mut dyn FnMut(usize)) -> u32 {
        let cells = self.cells_in_box(reach);
        if !self.is_few(cells) {
            self.members.for_each(visit);
            return self.count() / 2;
        }
        let mut visited = 0;
        self.for_each_near::<false>(centre, reach, |slot| {
            visited += 1;
            visit(slot);
        });
        if self.has_giants() {
            self.visit_giants(centre, reach, &mut |slot| {
                visited += 1;
                visit(slot);
            });
        }
        visited / 2 + cells as u32 / 4
    }
}
