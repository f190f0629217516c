//! The game's questions about what is near a body. Arguments and answers are in world units.

use glam::{DVec2, Vec2};

use super::level::{FLOORS, HAZARDS, Level, SOLID, SOLIDS};
use super::{SINKAGE, TOUCH, cell_of, middle_of};
use crate::base::math::{clamp, min};

impl Level {
    /// The point of the map at or below these feet. `None` over a pit, or inside a solid.
    pub fn find_floor(&self, feet: DVec2) -> Option<Vec2> {
        let DVec2 { x, y } = self.frame.to_level(feet);
        let mut rows = (1..min(cell_of(y + SINKAGE), self.height) + 1)
            .rev()
            .take_while(|&row| self.at(cell_of(x), row) & SOLID == 0);
        let place = rows.find_map(|row| self.place_in(x, row, 0))?;
        // Any nearer to a wall, and the body might not get there.
        let run = self.run_under(place)?;
        Some(self.frame.position_of(place.with_x(clamp(place.x, middle_of(run.first), middle_of(run.last)))))
    }

    /// Where a new agent starts: on the floor below these feet, or where they are if there is none.
    pub fn start_for(&self, feet: DVec2) -> Vec2 {
        self.find_floor(feet).unwrap_or(self.frame.position_of(self.frame.to_level(feet)))
    }

    /// Whether the floor ends, or a hazard begins, within `distance` of the body's front. `step` is -1 or 1.
    pub fn is_ledge_ahead(&self, feet: DVec2, step: i32, distance: f32) -> bool {
        let ((mut column, last), rows) = self.block_ahead(feet, step, distance);
        while (last - column) * step >= 0 {
            let ahead = self.within((column, column), rows);
            if ahead & SOLIDS != 0 {
                break;
            }
            if ahead & HAZARDS != 0 || self.within((column, column), (rows.0 - 1, rows.0 - 1)) & FLOORS == 0 {
                return true;
            }
            column += step;
        }
        false
    }

    /// Whether a solid, or the level's side, is within `distance` of the body's front.
    pub fn is_wall_ahead(&self, feet: DVec2, step: i32, distance: f32) -> bool {
        let (columns, rows) = self.block_ahead(feet, step, distance);
        self.first_with(SOLIDS, columns, step, rows).is_some()
    }

    /// The columns from the body's middle to `distance` beyond its front, and its rows.
    fn block_ahead(&self, feet: DVec2, step: i32, distance: f32) -> ((i32, i32), (i32, i32)) {
        let DVec2 { x, y } = self.frame.to_level(feet);
        let (surface, cells) = ((y + 0.5).floor(), f64::from(distance) / self.frame.cell_size());
        let reach = min(self.body.half_width() + cells + TOUCH, f64::from(self.width + 1));
        let rows = self.rows(if (y - surface).abs() < SINKAGE { surface } else { y });
        ((cell_of(x), cell_of(x + f64::from(step) * reach)), rows)
    }

    /// The place in `row` that stands for a body at `x`, if there is one under it or a few cells `beside` it.
    pub(super) fn place_in(&self, x: f64, row: i32, beside: i32) -> Option<DVec2> {
        let column = f64::from(self.footing(x, row, beside)?);
        Some(DVec2::new(clamp(x, column + TOUCH, column + 1.0 - TOUCH), row.into()))
    }
}
