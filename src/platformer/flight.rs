//! Which way to press in the air. It goes by where the body is and never by the time, so it suits any frame rate.

use glam::DVec2;

use super::level::{HAZARDS, Level, SOLIDS};
use super::{TOUCH, middle_of};
use crate::paths::LinkKind;

/// The gap that the body leaves to a wall, since friction would hold it there.
const SKIN: f64 = 0.02;

/// A jump, a drop or a climb, between two places for the feet.
#[derive(Clone, Copy)]
pub struct Move {
    pub kind: LinkKind,
    pub from: DVec2,
    pub to: DVec2,
}

/// Where to head for.
pub struct Aim {
    pub x: f64,
    /// Whether going further would meet a solid or a hazard.
    pub is_barred: bool,
}

impl Level {
    /// Heads for the end of the move, as far as is safe. A body on its way up waits beside what would hit its head.
    #[inline(always)]
    pub(super) fn aim_in_flight(&self, &Move { from, to, .. }: &Move, feet: DVec2) -> Aim {
        // From the take-off, so that a body which has strayed under an overhang backs out.
        let (start, highest) = if feet.y < to.y - TOUCH { (from.x, to.y) } else { (feet.x, feet.y) };
        let step = if to.x > start { 1 } else { -1 };
        let columns = (self.front(start, step) + step, self.front(to.x, step));
        match self.first_with(SOLIDS | HAZARDS, columns, step, (self.rows(feet.y).0, self.rows(highest).1)) {
            Some(column) => Aim { x: self.beside(column, step, SKIN), is_barred: true },
            None => Aim { x: to.x, is_barred: false },
        }
    }

    /// Where a body that goes by `step` stops, a `gap` short of a column.
    #[inline(always)]
    pub(super) fn beside(&self, column: i32, step: i32, gap: f64) -> f64 {
        middle_of(column) - f64::from(step) * (0.5 + self.body.half_width() + gap)
    }
}
