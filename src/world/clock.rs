//! Turns the game's frame times into whole steps.

use glam::Vec2;

use super::{AgentId, World};
use crate::base::codec::stored;
use crate::base::error::{Result, require};
use crate::base::flat::calls;
use crate::base::math::{clamp, max, min};
use crate::spatial::Body;

/// A frame counts for this long at most, so that the game does not stall catching up after an advert.
const LONGEST_FRAME: f64 = 0.1;
/// A frame this little short of a step still gets it. Otherwise rounding would make sixtieths of a second stutter.
const TOLERANCE: f64 = 1e-3;

#[derive(Clone, Copy)]
pub struct Clock {
    /// The share of a step that has passed since the last.
    fraction: f64,
    time_scale: f64,
    is_paused: bool,
    /// Whether frames drive the world. If steps are called for directly, there is nothing to interpolate.
    pub is_ticking: bool,
}
stored!(Clock { fraction, time_scale, is_paused, is_ticking } if is_sound);

impl Default for Clock {
    fn default() -> Self {
        Self { fraction: 0.0, time_scale: 1.0, is_paused: false, is_ticking: false }
    }
}

impl Clock {
    fn is_sound(&self) -> bool {
        self.fraction.abs() <= 1.0 && (0.0..=100.0).contains(&self.time_scale)
    }
}

#[calls]
impl World {
    /// Takes in a frame of `seconds`, and returns how many steps it calls for.
    #[export]
    pub(crate) fn steps_for(&mut self, #[flat(name = "dt")] seconds: f64) -> Result<u32> {
        self.require_idle()?;
        require(seconds >= 0.0 && seconds.is_finite(), "dt", "a number of seconds, 0 or more")?;
        let (clock, step_hz) = (&mut self.clock, self.options.step_hz);
        if clock.is_paused {
            return Ok(0);
        }
        let due = clock.fraction + min(seconds, max(LONGEST_FRAME, 1.0 / step_hz)) * clock.time_scale * step_hz;
        let steps = (due + TOLERANCE).floor();
        (clock.fraction, clock.is_ticking) = (due - steps, true);
        Ok(steps as u32)
    }

    pub(crate) fn stop_ticking(&mut self) {
        self.clock.is_ticking = false;
    }

    /// Whether [`tick`](Self::tick) is ignored. [`step`](Self::step) still works.
    #[export]
    pub fn is_paused(&self) -> bool {
        self.clock.is_paused
    }

    /// Pauses or resumes.
    #[export]
    pub fn set_paused(&mut self, paused: bool) {
        self.clock.is_paused = paused;
    }

    /// What each frame's seconds are multiplied by.
    #[export]
    pub fn time_scale(&self) -> f64 {
        self.clock.time_scale
    }

    /// Sets the time scale, from 0 to 100.
    #[export]
    pub fn set_time_scale(&mut self, #[flat(name = "timeScale")] scale: f64) -> Result<()> {
        require((0.0..=100.0).contains(&scale), "timeScale", "between 0 and 100")?;
        self.clock.time_scale = scale;
        Ok(())
    }

    /// How far between the last two steps to draw agents, from 0 to 1.
    #[export]
    pub fn interpolation(&self) -> f32 {
        if self.clock.is_ticking { clamp(self.clock.fraction, 0.0, 1.0) as f32 } else { 1.0 }
    }

    /// The position at which to draw one agent.
    #[export]
    pub fn interpolated_position(&self, agent: AgentId) -> Result<Vec2> {
        let (slot, bodies) = (self.slot(agent)?, &self.bodies);
        Ok(drawn(bodies.positions[slot], bodies.previous[slot], &bodies.traits[slot], 1.0 - self.interpolation()))
    }

    /// The position at which to draw each agent, by [`AgentId::index`].
    pub fn interpolate(&mut self) -> &[Vec2] {
        let (behind, bodies, out) = (1.0 - self.interpolation(), &self.bodies, &mut self.interpolated);
        out.clone_from(&bodies.positions);
        for ((position, previous), body) in out.iter_mut().zip(&bodies.previous).zip(&bodies.traits) {
            *position = drawn(*position, *previous, body, behind);
        }
        out
    }
}

#[inline(always)]
fn drawn(position: Vec2, previous: Vec2, body: &Body, behind: f32) -> Vec2 {
    if body.external { position } else { position + (previous - position) * behind }
}
