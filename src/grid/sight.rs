//! What can be seen and heard across a map. All in world units.

use glam::Vec2;

use super::Grid;
use super::tiles::Barrier;
use crate::base::budget::Meter;

impl Grid {
    /// Whether nothing opaque lies between two points. The answer is the same from either end.
    pub fn has_sight(&self, a: Vec2, b: Vec2, meter: &mut Meter) -> bool {
        // Rounding depends on the direction, so the ends are put in order.
        let (a, b) = if (a.x, a.y) <= (b.x, b.y) { (a, b) } else { (b, a) };
        self.tiles.is_free_of(
            Barrier::Opaque,
            self.tiles.inset(self.to_cells(a)),
            self.tiles.inset(self.to_cells(b)),
            0.0,
            meter,
        )
    }

    /// The share of the way from `a` to `b` that comes before the first opaque cell, or the first wall.
    pub fn cast(&self, a: Vec2, b: Vec2, is_sight: bool) -> f32 {
        let (mut free, barrier) = (0.0, if is_sight { Barrier::Opaque } else { Barrier::Wall });
        self.tiles.walk(self.to_cells(a), self.to_cells(b), &mut |cell, _, until| {
            let is_open = !self.tiles.has(barrier, cell);
            free = if is_open { until } else { free };
            is_open
        });
        free as f32
    }

    /// How many separate stretches of opaque cells lie between two points.
    pub fn walls_between(&self, a: Vec2, b: Vec2, meter: &mut Meter) -> u32 {
        let (mut walls, mut was_inside) = (0, false);
        self.tiles.walk(self.to_cells(a), self.to_cells(b), &mut |cell, from, until| {
            meter.spend(3);
            if until > from {
                let is_inside = self.tiles.has(Barrier::Opaque, cell);
                walls += u32::from(is_inside && !was_inside);
                was_inside = is_inside;
            }
            true
        });
        walls
    }
}
