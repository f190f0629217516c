//! Finding those who are near a point.

use glam::Vec2;

use super::{Index, Layer, SLACK, cell_number};
use crate::base::math::min;

/// A list of neighbours takes this many from one cell at most, which bounds the cost when everyone stands on one spot.
const PER_CELL: usize = 16;
const MAX_NEIGHBOURS: usize = 128;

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

impl Index {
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
