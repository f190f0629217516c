//! The stretch of a ladder between two floors. No route ends there, so the pilot climbs to a target by itself.

use glam::DVec2;

use super::level::{LADDER, Level, Run};
use super::{SINKAGE, cell_of};

#[derive(Clone, Copy, PartialEq)]
pub struct Rungs {
    pub column: i32,
    /// The rows of the floors at its ends, or else those where it ends in the air.
    bottom: i32,
    top: i32,
    has_floor_on_top: bool,
}

impl Rungs {
    /// Whether a body on this run can walk to one of its ends.
    pub fn starts_on(&self, run: &Run) -> bool {
        (run.row == self.bottom || run.row == self.top) && (run.first..=run.last).contains(&self.column)
    }

    pub fn leads_up_to(&self, feet: DVec2) -> bool {
        self.has_floor_on_top && 2.0 * feet.y > f64::from(self.bottom + self.top)
    }
}

impl Level {
    /// The stretch that holds these feet, unless they are on a floor.
    pub(super) fn rungs_at(&self, feet: DVec2) -> Option<Rungs> {
        let (column, row) = (cell_of(feet.x), cell_of(feet.y));
        let (is_ladder, is_floor) =
            (|row| self.at(column, row) & LADDER != 0, |row| self.run_at(column, row).is_some());
        if !is_ladder(row) || is_floor(row) && feet.y - f64::from(row) < SINKAGE / 8.0 {
            return None;
        }
        let (mut bottom, mut top) = (row, row + 1);
        while !is_floor(bottom) && is_ladder(bottom - 1) {
            bottom -= 1;
        }
        while !is_floor(top) && is_ladder(top) {
            top += 1;
        }
        Some(Rungs { column, bottom, top, has_floor_on_top: is_floor(top) })
    }
}
