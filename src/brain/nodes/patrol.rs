//! Walking a round of waypoints.

use glam::Vec2;

use super::travel::stands_on_stop;
use crate::brain::expr::{Duration, Number, Point};
use crate::brain::source::{choice, definition};
use crate::brain::think::{Behavior, Slots, Status, Think, Tick, Visit};
use crate::motion::Destination;

choice! {
    /// What a patrol does after its last waypoint.
    pub enum PatrolMode {
        Loop = "loop",
        PingPong = "pingPong",
        Once = "once",
    }
}

definition! {
    /// Walks from waypoint to waypoint, skipping any that it cannot reach. With no waypoints, it stands.
    pub struct PatrolNode {
        /// The waypoints. An agent's own, from `createAgent` or `setPatrol`, take their place.
        points: Option<Vec<Point>>,
        /// `points` are offsets from the agent's home.
        relative: Option<bool>,
        /// `"loop"` (the default), `"pingPong"`, or `"once"` to succeed at the last.
        mode: Option<PatrolMode>,
        /// Near enough to a waypoint. The default is 0.
        range: Option<Number>,
        /// The pause at each waypoint.
        wait: Option<Duration>,
        /// After an interruption, go on to the same waypoint and not back to the first.
        resume: Option<bool>,
        /// The speed on the way.
        speed: Option<Number>,
    }
}

/// Counts waypoints passed, so that going there and back needs no direction of its own.
const LEG: usize = 0;
/// The step at which the pause ends, or `WALKING`.
const PAUSE_END: usize = 1;
const WALKING: u32 = u32::MAX;

impl PatrolNode {
    fn count(&self, think: &Think) -> usize {
        if think.mind.patrol.is_empty() { self.points.as_ref().map_or(0, Vec::len) } else { think.mind.patrol.len() }
    }

    fn waypoint(&self, think: &Think, leg: usize, count: usize) -> Vec2 {
        let period = if self.mode == Some(PatrolMode::PingPong) && count > 1 { 2 * count - 2 } else { count };
        let index = if leg % period < count { leg % period } else { period - leg % period };
        match &self.points {
            Some(points) if think.mind.patrol.is_empty() => {
                points[index].0 + if self.relative == Some(true) { think.mind.home } else { Vec2::ZERO }
            }
            _ => think.mind.patrol[index],
        }
    }
}

impl Behavior for PatrolNode {
    fn slots(&self) -> usize {
        2
    }

    fn start(&self, think: &mut Think, at: Slots) {
        if self.resume != Some(true) {
            think.set(at, LEG, 0);
        }
        think.set(at, PAUSE_END, 0);
    }

    fn tick(&self, think: &mut Think, at: Slots, _: Visit) -> Tick {
        think.set_speed(self.speed);
        if think.get(at, PAUSE_END) == WALKING {
            let pause_end = match (think.trip(), self.wait) {
                (Status::Running, _) => return Ok(Status::Running),
                (Status::Success, Some(wait)) => think.deadline_from_now(wait, at).min(WALKING - 1),
                (Status::Success, None) => 0,
                // With no waypoint in reach, this keeps the agent from trying them all at every step.
                (Status::Failure, _) => think.scene.now + think.scene.steps(0.1),
            };
            think.set(at, LEG, think.get(at, LEG).wrapping_add(1));
            think.set(at, PAUSE_END, pause_end);
        }
        if !think.has_come(think.get(at, PAUSE_END)) {
            return Ok(Status::Running);
        }
        let (leg, count) = (think.get(at, LEG) as usize, self.count(think));
        if self.mode == Some(PatrolMode::Once) && leg >= count {
            think.set(at, LEG, 0);
            return Ok(Status::Success);
        }
        if count > 0 {
            let (point, range) = (self.waypoint(think, leg, count), think.length(self.range, 0.0));
            // A post of one waypoint needs no new order while the agent stands on it.
            if count > 1 || leg == 0 || point.distance(think.position()) > range + think.body().radius {
                think.go(Destination::Point(point), range, false);
                think.set(at, PAUSE_END, WALKING);
            }
        }
        Ok(Status::Running)
    }

    stands_on_stop!();
}
