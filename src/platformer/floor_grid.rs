//! The level as an ordinary grid, whose floor is where the body can stand.

use glam::Vec2;

use super::level::{Level, SOLID};
use crate::base::error::Result;
use crate::base::math::min;
use crate::grid::{Directions, GridOptions, Tiles};

impl Level {
    /// Platforms one cell above each other would join up on the grid. Each row is then cut in three, and the middle
    /// line is floor.
    fn lines_per_row(&self) -> i32 {
        if self.is_stacked { 3 } else { 1 }
    }

    pub fn tiles(&self) -> Result<Tiles> {
        let (per_row, cell_size) = (self.lines_per_row(), self.frame.cell_size());
        let (lines, mut walls, mut opaque) = (self.height * per_row, Vec::new(), Vec::new());
        for line in 0..lines {
            let row = if self.frame.is_y_up() { line } else { lines - 1 - line } / per_row;
            let is_middle = line % per_row == per_row / 2;
            walls.extend((0..self.width).map(|column| u8::from(!is_middle || self.run_at(column, row).is_none())));
            opaque.extend((0..self.width).map(|column| self.at(column, row) & SOLID));
        }
        let mut options = GridOptions::new(self.width as u32, lines as u32, &walls);
        (options.opaque, options.directions) = (Some(&opaque[..]), Directions::Four);
        options.layout.cell = Vec2::new(cell_size as f32, (cell_size / f64::from(per_row)) as f32);
        options.layout.origin = self.frame.origin(self.height);
        Tiles::new(&options)
    }

    /// Agents touch when their bodies do, unless that radius would not fit in a line of the grid. In world units.
    pub fn agent_radius(&self) -> f32 {
        (min(self.body.half_width(), 0.499 / f64::from(self.lines_per_row())) * self.frame.cell_size()) as f32
    }

    pub fn agent_speed(&self) -> f32 {
        (self.body.run_speed * self.frame.cell_size()) as f32
    }
}
