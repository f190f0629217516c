//! Converts between the game's coordinates and the level's.

use glam::{DVec2, Vec2};

use super::options::PlatformerOptions;
use crate::base::codec::stored;
use crate::base::error::{Result, require, require_point};
use crate::base::flat::plain_data;
use crate::base::math::clamp;

/// A point further than this many cells from the level is as good as this far, and sums of its cells cannot overflow.
const FAR: f64 = 1e6;

// The game's physics keeps feet in doubles. Rounded, a body as wide as a gap would stop a hair short of it.
plain_data!(DVec2, Point, |at| [at.x, at.y], |registers, _| Self::new(registers[0], registers[1]));

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Frame {
    /// The game's x at the level's left side, and its y at the bottom.
    left: f64,
    bottom: f64,
    /// The change in the game's y for each cell upwards.
    pub up: f64,
}
stored!(Frame { left, bottom, up });

impl Frame {
    pub fn new(&PlatformerOptions { cell_size, origin_x, origin_y, y_up, height, .. }: &PlatformerOptions) -> Self {
        let (bottom, up) =
            if y_up { (origin_y, cell_size) } else { (origin_y + f64::from(height) * cell_size, -cell_size) };
        Self { left: origin_x, bottom, up }
    }

    pub fn check(&self, rows: i32) -> Result<()> {
        require((1e-6..=16e6).contains(&self.cell_size()), "cellSize", "between 0.000001 and 16000000")?;
        require_point("originX and originY", self.origin(rows))
    }

    /// It stays in range, like any position.
    pub fn shift(&mut self, by: Vec2, rows: i32) {
        let moved = Self { left: self.left + f64::from(by.x), bottom: self.bottom + f64::from(by.y), ..*self };
        *self = if moved.check(rows).is_ok() { moved } else { *self };
    }

    pub fn cell_size(&self) -> f64 {
        self.up.abs()
    }

    pub fn is_y_up(&self) -> bool {
        self.up > 0.0
    }

    /// The low corner of a level that has this many rows.
    pub fn origin(&self, rows: i32) -> Vec2 {
        self.to_world(DVec2::new(0.0, if self.is_y_up() { 0.0 } else { rows.into() })).as_vec2()
    }

    pub fn to_level(self, point: DVec2) -> DVec2 {
        let (x, y) = ((point.x - self.left) / self.cell_size(), (point.y - self.bottom) / self.up);
        DVec2::new(clamp(x, -FAR, FAR), clamp(y, -FAR, FAR))
    }

    pub fn to_world(self, point: DVec2) -> DVec2 {
        DVec2::new(self.left + point.x * self.cell_size(), self.bottom + point.y * self.up)
    }

    /// Where the world has an agent whose feet are here: half a cell higher, in the middle of a row.
    pub fn position_of(self, feet: DVec2) -> Vec2 {
        self.to_world(feet + DVec2::new(0.0, 0.5)).as_vec2()
    }

    pub fn feet_of(self, position: Vec2) -> DVec2 {
        self.to_level(position.as_dvec2()) - DVec2::new(0.0, 0.5)
    }
}
