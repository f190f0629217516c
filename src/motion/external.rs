//! The velocity of a body that the game moves.
//!
//! A step may hold several of the game's frames, and a frame several steps. So the velocity is the distance of one move,
//! times the rate at which the game has lately been making them.

use glam::Vec2;

use super::flag::{DRIVEN, NEAR, SLIDING};
use super::{Guide, Motion, Progress};
use crate::base::codec::stored;
use crate::base::math::{max, split};
use crate::spatial::Bodies;

/// Moves that are further apart than this, in seconds, are not one motion.
const LONGEST_GAP: f32 = 0.11;
/// What is left of the older moves' weight after each step that has one.
const MEMORY: f32 = 0.9;

#[derive(Clone, Copy, Default)]
pub struct MoveRate {
    /// The moves since the last step, and the last step that had any.
    pub pending: u32,
    last: u32,
    /// Fading sums over the recent steps.
    moves: f32,
    steps: f32,
}
stored!(MoveRate { pending, last, moves, steps });

impl Motion {
    #[inline(never)]
    pub(super) fn end_external_update(&mut self, slot: usize, bodies: &mut Bodies) {
        let Progress { movers, rates, schedule, integrator, step, .. } = &mut self.progress;
        let (mover, rate, position) = (&mut movers[slot], &mut rates[slot], bodies.positions[slot]);
        let moved = position - std::mem::replace(&mut bodies.previous[slot], position);
        let (moves, gap) = (max(std::mem::take(&mut rate.pending), 1) as f32, step.saturating_sub(rate.last) as f32);
        if moved != Vec2::ZERO {
            let is_one_motion = gap <= LONGEST_GAP * self.step_hz && rate.last > 0;
            (rate.moves, rate.steps) =
                if is_one_motion { (rate.moves * MEMORY + moves, rate.steps * MEMORY + gap) } else { (0.0, 0.0) };
            rate.last = *step;
            mover.velocity = if rate.steps > 0.0 { moved * (rate.moves / (rate.steps * moves)) } else { moved };
            let along = split(moved).0;
            if along != Vec2::ZERO && !mover.is(NEAR) {
                bodies.facings[slot] = along;
            }
        } else if gap * rate.moves >= 0.999 * rate.steps {
            mover.velocity = Vec2::ZERO;
        }
        if mover.stride > 0.0 || mover.is(NEAR) && mover.heading != Vec2::ZERO {
            bodies.facings[slot] = mover.heading;
        }
        // A game that applies the velocity must not have its own move handed back.
        let reported = match mover.stride > 0.0 {
            true => mover.walk,
            false if mover.is(DRIVEN) => Vec2::ZERO,
            false => mover.velocity,
        };
        bodies.velocities[slot] = reported * self.step_hz;
        (mover.step, mover.interval, mover.flags) = (Vec2::ZERO, 1, mover.flags & !SLIDING);
        integrator.enrol(slot, mover);
        if mover.guide >= Guide::Free || mover.velocity != Vec2::ZERO || mover.missed > 0 {
            schedule.wake(slot);
        }
    }
}
