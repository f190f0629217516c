//! Looking ahead for walls, and for bodies that have no speed.

use glam::Vec2;

use super::BehaviorKind;
use crate::base::budget::Meter;
use crate::base::math::{max, min, split};
use crate::map::Maps;
use crate::motion::{Guide, Motion};
use crate::spatial::Bodies;

/// The default look-ahead, in seconds at the agent's speed.
const LOOK_AHEAD: f32 = 0.6;
/// The feelers beside the one straight ahead are turned by this, and shortened.
const WHISKER: Vec2 = Vec2::new(0.6, 0.4);
/// The pull at the moment of touching, in shares of the agent's speed.
const URGENCY: f32 = 4.0;

impl Motion {
    /// Returns how many agents keep their last pull for lack of budget.
    #[inline(never)]
    pub(in crate::motion) fn dodge(&mut self, bodies: &Bodies, maps: &Maps, due: &[u32], meter: &mut Meter) -> u32 {
        let (movers, steering_states, steerings) =
            (&self.progress.movers, &mut self.intents.steering_states, &self.intents.steerings);
        if !steerings.iter().any(|steering| steering.find(BehaviorKind::AvoidObstacles).is_some()) {
            return 0;
        }
        let (count, first, mut put_off) =
            (due.len(), self.progress.steering_cursors[0] as usize % max(due.len(), 1), 0);
        for at in
            (first..first + count).map(|at| at % count).filter(|&at| movers[due[at] as usize].guide == Guide::Free)
        {
            let slot = due[at] as usize;
            let Some(behavior) = steerings[steering_states[slot].steering as usize].find(BehaviorKind::AvoidObstacles)
            else {
                continue;
            };
            if meter.is_spent() {
                put_off += 1;
                continue;
            }
            let (mover, spot, radius) = (&movers[slot], bodies.spot(slot), bodies.traits[slot].radius);
            let reach = radius
                + if behavior.distance > 0.0 { behavior.distance } else { LOOK_AHEAD * mover.pace * self.step_hz };
            // How near the nearest is, from 0 to 1, and the hand on which to pass it.
            let mut threat = (0.0, 0.0);
            if let Some(map) = maps.get(bodies.traits[slot].map) {
                let nearness =
                    |feeler: Vec2| 1.0 - map.cast(spot, spot.point + mover.heading.rotate(feeler) * reach, false);
                let (ahead, left, right) =
                    (nearness(Vec2::X), nearness(WHISKER), nearness(Vec2::new(WHISKER.x, -WHISKER.y)));
                // In a corner it keeps turning the way it began.
                let hand = mover.heading.perp_dot(steering_states[slot].dodging);
                let hand = if ahead > 0.0 && hand != 0.0 { hand } else { right - left };
                threat = (max(ahead, max(left, right)), if hand > 0.0 { 1.0 } else { -1.0 });
                meter.spend(48);
            }
            let (mut braking, target) = (threat.0, self.intents.orders[slot].target);
            let around = 0.5 * reach + 1.2 * (radius + bodies.index.ordinary_radius());
            let ticks = bodies.index.visit_near(spot.point + mover.heading * (0.5 * reach), around, &mut |other| {
                let (offset, room) = (bodies.positions[other] - spot.point, 1.2 * (radius + movers[other].bulk));
                let (along, aside) = (mover.heading.dot(offset), mover.heading.perp_dot(offset));
                let is_obstacle = movers[other].pace == 0.0
                    && movers[other].bulk > 0.0
                    && bodies.handle(other) != target
                    && (bodies.heights[other] - spot.height).abs() < room;
                if is_obstacle && along > 0.0 && aside.abs() < room {
                    let nearness =
                        min(1.0 - (along - (room * room - aside * aside).sqrt()) / max(reach, f32::MIN_POSITIVE), 1.0);
                    if nearness > threat.0 {
                        (threat, braking) = ((nearness, if aside < 0.0 { 1.0 } else { -1.0 }), 0.3 * nearness);
                    }
                }
            });
            meter.spend(2 * ticks);
            let sideways = split(mover.heading).0.rotate(Vec2::new(-0.2 * braking * braking, threat.1 * threat.0));
            (steering_states[slot].dodging, self.progress.steering_cursors[0]) = (sideways * URGENCY, at as u32 + 1);
        }
        put_off
    }
}
