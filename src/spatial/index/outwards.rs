//! A search for the best agent round a point, which narrows as it finds better ones.

use glam::Vec2;

use super::{GIANTS, Index, Layer, cell_number};
use crate::base::math::{max, min};

/// What such a search does with each agent.
pub trait Visitor {
    /// With the squared distance from the centre.
    fn visit(&mut self, slot: usize, squared: f32);

    /// How far from the centre anyone is still wanted. It never grows.
    fn reach(&self) -> f32;
}

impl Index {
    /// The furthest that [`visit_outwards`](Self::visit_outwards) looks: its rows must not lap the square, nor outgrow a word.
    #[inline(always)]
    pub fn outward_limit(&self) -> f32 {
        (0.5 * min(1 << self.side_bits, 64) as f32 - 2.5) * self.cell_size - self.slack()
    }

    /// Visits the ordinary bodies within the visitor's reach of `centre`, once each. It takes the middle row of cells first, so
    /// that the reach is soon short. Each body that it looks at takes one from `credit`, and it gives up below 0.
    #[inline(always)]
    pub fn visit_outwards(&self, positions: &[Vec2], centre: Vec2, mut credit: i32, visitor: &mut impl Visitor) -> i32 {
        let (bits, per_cell, slack) = (self.side_bits, self.per_cell, self.slack());
        let (mask, middle) = ((1 << bits) - 1, cell_number(centre.y, per_cell));
        let (heads, filled, next, positions) =
            (&self.heads[..], &self.filled[..], &self.next[..], &positions[..self.next.len()]);
        let mut layer = if self.has(Layer::Solid) { Layer::Solid } else { Layer::Passable } as u32;
        while layer < GIANTS && self.counts[layer as usize] > 0 {
            // Rows go 0, -1, 1, -2, 2 and so on from the middle.
            let mut offset = 0i32;
            'narrowed: loop {
                let reach = visitor.reach();
                let (low, high, limit) = (centre - (reach + slack), centre + (reach + slack), reach * reach);
                let left = cell_number(low.x, per_cell);
                let strip = u64::MAX >> (63 - cell_number(high.x, per_cell).wrapping_sub(left) % 64);
                let above = middle.wrapping_sub(cell_number(low.y, per_cell)) as i32;
                let last = max(above, cell_number(high.y, per_cell).wrapping_sub(middle) as i32);
                while -last <= offset && offset <= last {
                    let line = layer << bits | middle.wrapping_add(offset as u32) & mask;
                    let mut columns = filled[line as usize].rotate_right(left) & strip;
                    offset = -offset - i32::from(offset >= 0);
                    if columns == 0 {
                        continue;
                    }
                    while columns != 0 {
                        let column = left.wrapping_add(columns.trailing_zeros()) & mask;
                        let mut slot = heads[(line << bits | column) as usize] as usize;
                        while slot < next.len() {
                            let squared = positions[slot].distance_squared(centre);
                            if squared <= limit {
                                visitor.visit(slot, squared);
                            }
                            (slot, credit) = (next[slot] as usize, credit - 1);
                        }
                        columns &= columns - 1;
                    }
                    if credit < 0 {
                        return credit;
                    } else if visitor.reach() != reach {
                        continue 'narrowed;
                    }
                }
                break;
            }
            layer += 1;
        }
        credit
    }
}
