//! Walking a round of waypoints.

use super::travel::stands_on_stop;
use crate::brain::expr::{Duration, Number, Waypoint};
use crate::brain::source::{choice, definition};
use crate::brain::think::{Behavior, Slots, Status, Think, Tick, Visit};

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
        points: Option<Vec<Waypoint>>,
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

impl PatrolNode {
    fn count(&self, think: &Think) -> usize {
        if think.mind.patrol.is_empty() { self.points.as_ref().map_or(0, Vec::len) } else { think.mind.patrol.len() }
    }

    fn waypoint(&self, think: &Think, leg: usize, count: usize) -> Waypoint {
        let period = if self.mode == Some(PatrolMode::PingPong) && count > 1 { 2 * count - 2 } else { count };
        let index = if leg % period < count { leg % period } else { period - leg % period };
        match &self.points {
            Some(points) if think.mind.patrol.is_empty() && self.relative == Some(true) => {
                let (Waypoint(offset, rise), mind) = (points[index], &think.mind);
                Waypoint(mind.home + offset, mind.home_height.map(|height| height + rise.unwrap_or(0.0)))
            }
            Some(points) if think.mind.patrol.is_empty() => points[index],
            _ => Waypoint(think.mind.patrol[index], think.mind.patrol_heights.get(index).copied()),
        }
    }
}

impl Behavior for PatrolNode {
    fn slots(&self) -> usize {
        Think::LEG_SLOTS
    }

    fn start(&self, think: &mut Think, at: Slots) {
        think.begin_legs(at, self.resume != Some(true));
    }

    fn tick(&self, think: &mut Think, at: Slots, _: Visit) -> Tick {
        think.set_speed(self.speed);
        let Some(leg) = think.next_leg(at, self.wait) else { return Ok(Status::Running) };
        let count = self.count(think);
        if self.mode == Some(PatrolMode::Once) && leg >= count {
            think.begin_legs(at, true);
            return Ok(Status::Success);
        }
        if count > 0 {
            let (point, range) = (self.waypoint(think, leg, count).into(), think.length(self.range, 0.0));
            // A post of one waypoint needs no new order while the agent stands on it.
            if count > 1 || leg == 0 || !think.is_within(point, range + think.body().radius) {
                think.go(point, range, false);
                think.walk_leg(at);
            }
        }
        Ok(Status::Running)
    }

    stands_on_stop!();
}
