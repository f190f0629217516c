//! What each behaviour wants. A pull is the difference between the velocity that it wants and the agent's own, and
//! velocities here are distances a step.

use glam::Vec2;

use super::{Behavior, BehaviorKind, RESPONSE, Steering, SteeringState, noise};
use crate::base::handle::Handle;
use crate::base::math::{cap, max, min, split};
use crate::motion::route::Route;
use crate::spatial::Bodies;

/// The default slowing distance, waypoint range and margin, in seconds at the agent's speed.
const SLOWING: f32 = 0.6;
const CORNERING: f32 = 0.25;
const MARGIN: f32 = 0.5;

/// One agent in one step.
pub struct Context<'a> {
    pub bodies: &'a Bodies,
    pub slot: usize,
    pub position: Vec2,
    pub velocity: Vec2,
    pub pace: f32,
    pub step_hz: f32,
    /// The steps since its last update.
    pub steps: f32,
    /// The most that the velocity may change in a step.
    pub max_change: f32,
    /// The target, if that is an agent, and where it is.
    pub leader: Handle,
    pub target: Vec2,
    /// Only `followPath` reads it, which spares the others a cache line.
    pub route: &'a Route,
    pub seed: u64,
}

impl Context<'_> {
    /// The change of velocity in this step.
    #[inline(always)]
    pub fn blend(&self, steering: &Steering, state: &mut SteeringState, gain: f32) -> Vec2 {
        let (mut total, mut has_flocked) = (Vec2::ZERO, false);
        for behavior in &steering.behaviors {
            let pull = match behavior.kind {
                // The three come as one, with their weights applied.
                BehaviorKind::Separation | BehaviorKind::Alignment | BehaviorKind::Cohesion if has_flocked => continue,
                BehaviorKind::Separation | BehaviorKind::Alignment | BehaviorKind::Cohesion => {
                    has_flocked = true;
                    state.flocking * self.pace
                }
                BehaviorKind::StayInBounds => self.stay_in(behavior) * behavior.weight,
                _ => self.pull(behavior, state) * behavior.weight,
            } * gain;
            total += if steering.by_priority { cap(pull, max(self.max_change - total.length(), 0.0)) } else { pull };
        }
        cap(total, self.max_change)
    }

    #[inline(never)]
    fn pull(&self, behavior: &Behavior, state: &mut SteeringState) -> Vec2 {
        let threat =
            if state.threat.is_some() { self.bodies.position_of(state.threat) } else { Some(state.threat_point) };
        match behavior.kind {
            BehaviorKind::Seek => self.seek(self.target),
            BehaviorKind::Pursue => self.seek(self.predict(self.target, self.leader, behavior.amount)),
            BehaviorKind::Flee | BehaviorKind::Evade => {
                threat.map_or(Vec2::ZERO, |threat| self.flee(behavior, threat, state.threat))
            }
            BehaviorKind::Arrive => self.arrive(self.target, behavior.radius),
            BehaviorKind::FollowLeader => self.follow_leader(behavior, state.offset),
            BehaviorKind::FollowPath => self.follow_path(behavior, state),
            BehaviorKind::Wander => self.wander(behavior, state),
            _ => state.dodging * self.pace,
        }
    }

    /// `length`, or if that is not given, the distance that full speed covers in `seconds`.
    #[inline(always)]
    fn or_seconds(&self, length: f32, seconds: f32) -> f32 {
        if length > 0.0 { length } else { seconds * self.pace * self.step_hz }
    }

    #[inline(never)]
    fn seek(&self, point: Vec2) -> Vec2 {
        split(point - self.position).0 * self.pace - self.velocity
    }

    fn flee(&self, behavior: &Behavior, threat: Vec2, agent: Handle) -> Vec2 {
        if behavior.radius > 0.0 && threat.distance(self.position) > behavior.radius {
            return Vec2::ZERO;
        }
        // Only half-way, or it would run towards a threat that is about to pass it.
        let ahead = if behavior.kind == BehaviorKind::Evade {
            self.predict(threat, agent, behavior.amount) - threat
        } else {
            Vec2::ZERO
        };
        let away = self.position - threat - cap(ahead, 0.5 * threat.distance(self.position));
        self.seek(self.position + if away == Vec2::ZERO { self.bodies.facings[self.slot] * self.pace } else { away })
    }

    fn velocity_of(&self, agent: Handle) -> Vec2 {
        if agent.is_some() { self.bodies.velocities[agent.slot()] / self.step_hz } else { Vec2::ZERO }
    }

    /// Where an agent that is at `point` will be by the time this one could get there, within `seconds`.
    fn predict(&self, point: Vec2, agent: Handle, seconds: f32) -> Vec2 {
        let (velocity, (bearing, distance)) = (self.velocity_of(agent), split(point - self.position));
        let closing = self.pace + max(-velocity.dot(bearing), 0.0);
        point + velocity * min(seconds * self.step_hz, distance / max(closing, f32::MIN_POSITIVE))
    }

    #[inline(never)]
    fn arrive(&self, point: Vec2, slowing: f32) -> Vec2 {
        let (heading, distance) = split(point - self.position);
        // The last two keep it from overshooting, however short the slowing distance and however weak the force.
        let speed = min(self.pace, self.pace * distance / max(self.or_seconds(slowing, SLOWING), f32::MIN_POSITIVE));
        let speed =
            min(min(speed, distance / max(4.0 * RESPONSE * self.step_hz, 1.0)), (self.max_change * distance).sqrt());
        heading * speed - self.velocity
    }

    fn follow_leader(&self, behavior: &Behavior, offset: Vec2) -> Vec2 {
        let facing = if self.leader.is_some() { self.bodies.facings[self.leader.slot()] } else { Vec2::X };
        self.arrive(self.target + facing.rotate(offset), behavior.radius) + self.velocity_of(self.leader)
    }

    fn follow_path(&self, behavior: &Behavior, state: &mut SteeringState) -> Vec2 {
        let (count, passed) = (self.route.ahead.len(), state.passed as usize);
        let Some(&next) = self.route.ahead.get(count.wrapping_sub(passed + 1)) else { return Vec2::ZERO };
        if passed + 1 == count && behavior.amount == 0.0 {
            return self.arrive(next, 0.0);
        }
        if next.distance(self.position) <= max(self.or_seconds(behavior.radius, CORNERING), self.pace) {
            state.passed = ((passed + 1) % count) as u32;
        }
        self.seek(next)
    }

    /// Heads for a point that drifts round a circle ahead.
    fn wander(&self, behavior: &Behavior, state: &mut SteeringState) -> Vec2 {
        // A random walk spreads with the root of the time, so this is the same at any step rate.
        let drift =
            behavior.amount.to_radians() * (60.0 * self.steps / self.step_hz).sqrt() * noise(self.seed, self.slot);
        // It gives up a direction that leads into something.
        state.wander_direction = split(
            state.wander_direction + state.wander_direction.perp() * drift + state.dodging * (3.0 / self.step_hz),
        )
        .0;
        let ahead = self.bodies.facings[self.slot] * self.or_seconds(behavior.distance, 1.0);
        split(ahead + state.wander_direction * self.or_seconds(behavior.radius, 0.5)).0 * self.pace - self.velocity
    }

    #[inline(always)]
    fn stay_in(&self, behavior: &Behavior) -> Vec2 {
        let ([low, high], margin) = (behavior.bounds, self.or_seconds(behavior.radius, MARGIN));
        let depth = (low + margin - self.position).max(Vec2::ZERO) + (high - margin - self.position).min(Vec2::ZERO);
        if depth == Vec2::ZERO {
            return depth;
        }
        // At the edge it outweighs two behaviours that pull straight out.
        cap(depth, 2.0 * margin) / max(margin, f32::MIN_POSITIVE) * (4.0 * self.pace)
    }
}
