//! Fighters who hold their ground.

use super::flag::NEAR;
use super::mover::NO_QUEUE;
use super::{Guide, Motion, MoveStatus};
use crate::base::handle::Handle;
use crate::spatial::Bodies;

/// An agent is right by a body whose edge is within this many of its own radii. One that shoots from further off makes way.
const ENGAGED_RADII: f32 = 3.0;

impl Motion {
    /// Has an agent that stands right by `target` keep its place as a chaser would, or with `NONE` ends that. Otherwise those
    /// behind would order a fighter aside in the middle of a blow.
    pub fn engage(&mut self, slot: usize, target: Handle, bodies: &Bodies) {
        let (mover, order) = (&mut self.progress.movers[slot], &self.intents.orders[slot]);
        if mover.guide == Guide::Rest {
            let reach = || ENGAGED_RADII * mover.bulk + bodies.traits[target.slot()].radius;
            let is_engaged = bodies.position_of(target).is_some_and(|at| at.distance(bodies.positions[slot]) < reach());
            let own = if order.status == MoveStatus::Arrived { order.queue(slot) } else { NO_QUEUE };
            mover.queue = if is_engaged { target.0 } else { own };
            mover.set(NEAR, is_engaged);
        }
    }
}
