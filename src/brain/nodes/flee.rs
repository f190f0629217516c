//! Running away.

use glam::Vec2;

use super::travel::stands_on_stop;
use crate::base::math::{max, split};
use crate::brain::expr::{Number, Place};
use crate::brain::places::{Judge, Ring};
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Slots, Status, Think, Tick, Visit};

/// How far ahead a way out is chosen, and how soon it is chosen again, in seconds at the agent's speed.
const LOOK_AHEAD: f32 = 1.0;
const RECONSIDER: f64 = 0.3;
const DIRECTIONS: u32 = 16;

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
        if think.distance_to(threat) >= think.length(self.distance, f32::INFINITY) {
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
        let (centre, speed) = (self.spot(), self.current_speed());
        let reach = max(speed * LOOK_AHEAD, 2.0 * self.body().radius).min(limit);
        let away = split(centre.point - threat).0;
        let heading = if away == Vec2::ZERO { self.scene.bodies.facings[self.slot] } else { away };
        let judge = Judge { score: &|point| point.distance(threat), passes: &|think, spot| think.can_walk_to(spot) };
        let mut best = centre;
        for share in [1.0, 0.5, 0.25] {
            let ring = Ring { centre, offset: heading * (reach * share), count: DIRECTIONS };
            // No point of a ring gains more than its radius.
            if best.point.distance(threat) < centre.point.distance(threat) + reach * share {
                best = self.best_on_ring(ring, best.point.distance(threat), &judge).unwrap_or(best);
            }
        }
        if best != centre {
            self.go(best.into(), 0.0, true);
        }
    }
}
