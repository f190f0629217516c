//! One team's members sorted into coarse cells, for enemies who see far.
//!
//! The world's index has cells of a few bodies and knows no teams, so a soldier who searched it for the nearest enemy would
//! go through all of its own army first.

use glam::Vec2;

use crate::base::math::{clamp, floor, max};

/// A cell holds about this many, if the team is spread evenly over its box.
const PER_CELL: f32 = 4.0;
const MAX_SIDE: f32 = 64.0;

#[derive(Default)]
pub struct TeamCells {
    /// The corners of the box round the team.
    low: Vec2,
    high: Vec2,
    /// Cells for each unit of length.
    scale: Vec2,
    side: usize,
    /// Where each cell begins in `slots`, row by row.
    starts: Vec<u32>,
    slots: Vec<u32>,
    /// Each member's cell, while they are being sorted.
    cells: Vec<usize>,
}

impl TeamCells {
    /// The column and the row of a point, or of the nearest cell.
    #[inline(always)]
    fn cell(&self, point: Vec2) -> (usize, usize) {
        let (Vec2 { x, y }, last) = ((point - self.low) * self.scale, (self.side - 1) as f32);
        (floor(clamp(x, 0.0, last)) as usize, floor(clamp(y, 0.0, last)) as usize)
    }

    /// A counting sort.
    #[inline(never)]
    pub fn fill(&mut self, members: &[u32], positions: &[Vec2]) {
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for &slot in members {
            let point = positions[slot as usize];
            if point.x < low.x || point.y < low.y || point.x > high.x || point.y > high.y {
                (low, high) = (low.min(point), high.max(point));
            }
        }
        self.side = clamp((members.len() as f32 / PER_CELL).sqrt(), 1.0, MAX_SIDE) as usize;
        // A point on the far edge of the box must fall in the last cell.
        let (side, scale) = (self.side as i32, 0.9999 * self.side as f32 / (high - low + 1e-6));
        (self.low, self.high, self.scale) = (low, high, scale);
        self.starts.clear();
        self.starts.resize(self.side * self.side + 2, 0);
        self.slots.resize(members.len(), 0);
        self.cells.resize(members.len(), 0);
        let (starts, slots) = (&mut self.starts[..], &mut self.slots[..]);
        for (cell, &slot) in self.cells.iter_mut().zip(members) {
            let Vec2 { x, y } = (positions[slot as usize] - low) * scale;
            *cell = (floor(y) * side + floor(x)) as usize;
            starts[*cell + 2] += 1;
        }
        for cell in 2..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        for (&cell, &slot) in self.cells.iter().zip(members) {
            let next = &mut starts[cell + 1];
            slots[*next as usize] = slot;
            *next += 1;
        }
    }

    /// Calls `visit` with runs of slots, among which are all those within `range` of `centre`.
    #[inline(always)]
    pub fn each_run(&self, centre: Vec2, range: f32, mut visit: impl FnMut(&[u32])) {
        // How far the circle reaches along each axis, within the box's span on the other. It errs on the wide side.
        let gap = |low: f32, at: f32, high: f32| max(max(low - at, at - high), 0.0);
        let gaps = Vec2::new(gap(self.low.x, centre.x, self.high.x), gap(self.low.y, centre.y, self.high.y));
        let squared = 1.001 * range * range;
        if gaps.length_squared() > squared {
            return;
        }
        let reach = Vec2::new((squared - gaps.y * gaps.y).sqrt(), (squared - gaps.x * gaps.x).sqrt());
        let ((left, top), (right, bottom)) = (self.cell(centre - reach), self.cell(centre + reach));
        for row in top..bottom + 1 {
            let starts = &self.starts[row * self.side..];
            visit(&self.slots[starts[left] as usize..starts[right + 1] as usize]);
        }
    }
}
