//! Targets that a game has made of wall cells with an agent in the middle. Those walls must not hide the agent, nor keep
//! it out of range, so it counts as a square as wide as its body.

use glam::Vec2;

use crate::base::budget::Meter;
use crate::base::math::{clamp, max, rotation};
use crate::map::Map;
use crate::spatial::Bodies;

/// A body narrower than this many cells is in a wall by accident.
const LEAST_WIDTH: f32 = 0.9;
/// Any run of its multiples spreads evenly round a circle.
const GOLDEN_ANGLE: f32 = 137.507_77;

#[derive(Clone, Copy)]
pub struct Building {
    centre: Vec2,
    pub half_side: f32,
}

impl Building {
    #[inline(always)]
    pub fn is_wide_enough(slot: usize, bodies: &Bodies, map: &Map) -> bool {
        map.grid().is_some_and(|grid| 2.0 * bodies.traits[slot].radius >= LEAST_WIDTH * grid.cell_size())
    }

    /// The building that the agent in `slot` is on this map, if it is one.
    #[inline(never)]
    pub fn of(slot: usize, bodies: &Bodies, map: Option<&Map>) -> Option<Self> {
        let (grid, centre, half_side) = (map?.grid()?, bodies.positions[slot], bodies.traits[slot].radius);
        let is_walled_in = Self::is_wide_enough(slot, bodies, map?)
            && bodies.velocities[slot] == Vec2::ZERO
            && !grid.is_clear(centre, centre, 0.0, &mut Meter::default());
        is_walled_in.then_some(Self { centre, half_side })
    }

    /// The point just outside it that is nearest to `from`.
    pub fn nearest_to(&self, from: Vec2) -> Vec2 {
        let (offset, reach) = (from - self.centre, 1.01 * self.half_side);
        self.centre + Vec2::new(clamp(offset.x, -reach, reach), clamp(offset.y, -reach, reach))
    }

    /// The distance to its centre, if the nearest point of its side were on its body.
    pub fn distance_from(&self, from: Vec2) -> f32 {
        from.distance(self.nearest_to(from)) + self.half_side
    }

    /// Where attacker `number` stands, `gap` from a side. Each number has another place.
    pub fn place_for(&self, number: usize, gap: f32) -> Vec2 {
        let heading = rotation((number % 1024) as f32 * GOLDEN_ANGLE);
        self.centre + heading * ((self.half_side + gap) / max(heading.x.abs(), heading.y.abs()))
    }
}
