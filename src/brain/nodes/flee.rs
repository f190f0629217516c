//! Running away.

use glam::Vec2;

use super::travel::stands_on_stop;
use crate::base::math::{max, split};
use crate::brain::expr::{Number, Place};
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Slots, Status, Think, Tick, Visit};
use crate::motion::Destination;

/// How far ahead a way out is chosen, and how soon it is chosen again, in seconds at the agent's speed.
const LOOK_AHEAD: f32 = 1.0;
const RECONSIDER: f64 = 0.3;
/// A turn of a sixteenth of a circle.
const TURN: Vec2 = Vec2::new(0.923_879_5, 0.382_683_43);

definition! {
    /// Runs from someone or somewhere, along whichever clear line gains the most distance.
    pub struct FleeNode {
        /// What to run from. The default is `"target"`. If there is none, the node succeeds.
        from: Option<Place>,
        /// Far enough. Without it, the agent keeps running.
        distance: Option<Number>,
        /// The speed on the way.
        speed: Option<Number>,
    }
}

const NEXT_CHOICE: usize = 0;

impl Behavior for FleeNode {
    fn slots(&self) -> usize {
        1
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        think.set_speed(self.speed);
        let Some(threat) = think.locate(self.from.unwrap_or_default()) else { return Ok(Status::Success) };
        if threat.position.distance(think.position()) >= think.length(self.distance, f32::INFINITY) {
            return Ok(Status::Success);
        }
        if visit == Visit::First || think.scene.now >= think.get(at, NEXT_CHOICE) {
            think.set(at, NEXT_CHOICE, think.scene.now + think.scene.steps(RECONSIDER));
            think.retreat(threat.position, f32::INFINITY);
        }
        Ok(Status::Running)
    }

    stands_on_stop!();
}

impl Think<'_, '_> {
    /// Heads away from `threat`, by `limit` at most. A cornered agent stays where it is.
    pub fn retreat(&mut self, threat: Vec2, limit: f32) {
        let position = self.position();
        let speed = self.speed.unwrap_or(self.scene.motion.locomotion(self.slot).speed);
        let reach = max(speed * LOOK_AHEAD, 2.0 * self.body().radius).min(limit);
        let (away, distance) = split(position - threat);
        let mut heading = if away == Vec2::ZERO { self.scene.bodies.facings[self.slot] } else { away };
        let mut best = (position, distance);
        for _ in 0..16 {
            for share in [1.0, 0.5, 0.25] {
                let point = position + heading * (reach * share);
                // A little slimmer, or a body that leans on a wall could go nowhere.
                if point.distance(threat) > best.1 && self.is_clear(position, point, 0.95 * self.body().radius) {
                    best = (point, point.distance(threat));
                }
            }
            heading = TURN.rotate(heading);
        }
        self.ticks += 32;
        if best.0 != position {
            self.go(Destination::Point(best.0), 0.0, true);
        }
    }
}
