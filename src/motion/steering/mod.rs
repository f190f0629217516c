//! Steering behaviours: an agent with no route, whose velocity is pulled this way and that.
//!
//! A [`Steering`] is a list of behaviours that any number of agents share. An agent's [`SteeringState`] holds what is its own.
//! What depends on its neighbours is worked out in the avoidance stage, by `boids` and `obstacles`, and so can be put off.

mod behaviors;
mod boids;
mod obstacles;

use glam::Vec2;

pub use self::boids::Flocks;
use super::order::Order;
use super::{Destination, Guide, Motion, MoveOptions, MoveStatus, Scratch, flag};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::handle::Handle;
use crate::base::hash::fold;
use crate::base::math::{max, min, rotation, split};
use crate::base::named::named_enum;
use crate::base::shift::{Shift, shifted};
use crate::map::Maps;
use crate::spatial::{Bodies, Layer};

/// The seconds in which a behaviour of weight 1 would bring the velocity to what it wants.
const RESPONSE: f32 = 0.1;
const MAX_STEERINGS: usize = 65_536;

named_enum! {
    /// A steering behaviour.
    #[derive(Default)]
    #[cfg_attr(
        feature = "codegen",
        derive(ts_rs::TS, schemars::JsonSchema),
        ts(rename = "SteeringKind", rename_all = "camelCase"),
        schemars(rename = "SteeringKind", rename_all = "camelCase")
    )]
    pub enum BehaviorKind {
        #[default]
        Seek = "seek",
        Flee = "flee",
        Arrive = "arrive",
        Wander = "wander",
        Pursue = "pursue",
        Evade = "evade",
        FollowPath = "followPath",
        FollowLeader = "followLeader",
        AvoidObstacles = "avoidObstacles",
        StayInBounds = "stayInBounds",
        Separation = "separation",
        Alignment = "alignment",
        Cohesion = "cohesion",
    }
}

/// A length or a time that is not given is 0, and the behaviour then picks one that suits the agent's speed.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Behavior {
    pub kind: BehaviorKind,
    pub weight: f32,
    pub radius: f32,
    pub distance: f32,
    /// Degrees of jitter, seconds of prediction, or 1 for a path that loops.
    pub amount: f32,
    pub bounds: [Vec2; 2],
}
stored!(Behavior { kind, weight, radius, distance, amount, bounds });

#[derive(Clone, Default, PartialEq)]
pub struct Steering {
    pub behaviors: Vec<Behavior>,
    /// Earlier behaviours use up the force first.
    pub by_priority: bool,
    /// World units a second squared, and degrees a second. With 0 there is the default limit, and no limit.
    pub max_force: f32,
    pub turn_rate: f32,
    /// The game has a handle to it and may change it, so it is shared with no equal one.
    pub is_held: bool,
}
stored!(Steering { behaviors, by_priority, max_force, turn_rate, is_held });

impl Shift for Steering {
    /// Those that are written in brains stay as they are written.
    fn shift(&mut self, by: Vec2) {
        let boxes =
            self.behaviors.iter_mut().filter(|behavior| self.is_held && behavior.kind == BehaviorKind::StayInBounds);
        boxes.for_each(|behavior| behavior.bounds.shift(by));
    }
}

impl Steering {
    pub fn find(&self, kind: BehaviorKind) -> Option<&Behavior> {
        self.behaviors.iter().find(|behavior| behavior.kind == kind)
    }

    /// What is missing, if the behaviours need more than this.
    pub fn lacks(&self, aims: &Aims) -> Option<&'static str> {
        self.behaviors.iter().find_map(|behavior| match behavior.kind {
            BehaviorKind::Seek | BehaviorKind::Arrive | BehaviorKind::Pursue | BehaviorKind::FollowLeader
                if aims.target.is_none() =>
            {
                Some("target")
            }
            BehaviorKind::Flee | BehaviorKind::Evade if aims.target.or(aims.threat).is_none() => {
                Some("threat or target")
            }
            BehaviorKind::FollowPath if aims.path.is_empty() => Some("path"),
            _ => None,
        })
    }
}

/// What an agent's behaviours are about.
#[derive(Clone, Copy, Default)]
pub struct Aims<'a> {
    pub target: Option<Destination>,
    /// The default is the target.
    pub threat: Option<Destination>,
    /// The agent's place beside a leader who faces along the x axis.
    pub offset: Vec2,
    pub path: &'a [Vec2],
    /// The order ends as arrived this near to the target, or to the end of the path.
    pub range: Option<f32>,
}

#[derive(Clone, Copy, Default)]
pub struct SteeringState {
    pub(super) steering: u32,
    /// The agent fled from, or `NONE` to flee from the point.
    threat: Handle,
    threat_point: Vec2,
    offset: Vec2,
    /// How many of the path's points it has passed.
    passed: u32,
    /// Where it is heading on the wander circle, as a unit vector.
    wander_direction: Vec2,
    /// What its neighbours and the obstacles last asked of it, in shares of its speed.
    flocking: Vec2,
    dodging: Vec2,
}
stored!(SteeringState { steering, threat, threat_point, offset, passed, wander_direction, flocking, dodging });
shifted!(SteeringState { threat_point });

impl Motion {
    /// The number of a steering. Equal ones of brains share a number, so that a node can ask each time it starts.
    pub fn define_steering(&mut self, steering: &Steering) -> Result<u32> {
        let all = &mut self.intents.steerings;
        let number = all.iter().position(|other| !other.is_held && other == steering).unwrap_or(all.len());
        if number == MAX_STEERINGS {
            return Err(Error::new(ErrorCode::Limit, &["there is room for 65536 steerings at most"]));
        }
        if number == all.len() {
            all.push(steering.clone());
        }
        Ok(number as u32)
    }

    pub fn steering(&self, number: u32) -> Option<&Steering> {
        self.intents.steerings.get(number as usize)
    }

    /// Replaces a steering that exists, for all who use it.
    pub fn set_steering(&mut self, number: u32, steering: Steering) {
        self.intents.steerings[number as usize] = steering;
        self.progress.flocks = Flocks::default();
    }

    #[inline(always)]
    pub(super) fn has_steerings(&self) -> bool {
        !self.intents.steerings.is_empty()
    }

    /// The avoidance stage's part. Returns how many agents keep their last pull for lack of budget.
    pub(super) fn sense_for_steerings(
        &mut self,
        bodies: &Bodies,
        maps: &Maps,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> u32 {
        let put_off = meter.lend(meter.left() / 3 + 1, |meter| self.dodge(bodies, maps, &scratch.due, meter));
        let share = meter.left() >> u8::from(bodies.index.has(Layer::Solid));
        put_off + meter.lend(share, |meter| self.flock(bodies, scratch, meter))
    }

    /// Replaces the agent's order. Repeating one keeps the agent's place on its path and its wander circle.
    pub fn send_steered(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, steering: u32, aims: &Aims) {
        let to = aims.target.or(aims.path.last().copied().map(Destination::Point));
        let options = MoveOptions { range: aims.range.unwrap_or(0.0), ..MoveOptions::default() };
        let order =
            Order::new(to.unwrap_or(Destination::Point(Vec2::ZERO)), options, bodies.traits[slot].radius, bodies);
        let range = if aims.range.is_some() && to.is_some() { order.range } else { -1.0 };
        let old = std::mem::replace(&mut self.intents.orders[slot], Order { is_steered: true, range, ..order });

        let (steering_states, route) = (&mut self.intents.steering_states, &mut self.intents.routes[slot]);
        steering_states.resize(max(steering_states.len(), slot + 1), SteeringState::default());
        let (state, goes_on) = (&mut steering_states[slot], old.is_active && old.is_steered);
        if !goes_on || state.steering != steering {
            *state = SteeringState { steering, wander_direction: bodies.facings[slot], ..SteeringState::default() };
        }
        if !route.ahead.iter().rev().eq(aims.path) {
            route.set(aims.path, 0.0);
            state.passed = 0;
        }
        (state.threat, state.threat_point) = match aims.threat.or(aims.target) {
            Some(Destination::Agent(threat)) => (threat, Vec2::ZERO),
            Some(Destination::Point(point)) => (Handle::NONE, point),
            None => (Handle::NONE, Vec2::ZERO),
        };
        state.offset = aims.offset;
        if !goes_on || old.target != order.target {
            self.begin_trip(slot);
            self.set_out(slot, bodies, maps);
        }
        self.progress.schedule.wake(slot);
    }

    /// Gives each steered agent that is due its heading and its stride.
    #[inline(never)]
    pub(super) fn apply_steerings(&mut self, bodies: &Bodies, due: &[u32], seed: u64, meter: &mut Meter) {
        let (seed, hz) = (fold(fold(0, seed), self.progress.step.into()), self.step_hz);
        let (mut ticks, mut turning) = (0, (0.0, Vec2::X));
        self.progress.flocks.learn(&self.intents.steerings, self.intervals.longest);
        for &at in due {
            let (at, mover) = (at as usize, &mut self.progress.movers[at as usize]);
            if mover.guide != Guide::Free {
                continue;
            }
            let (order, state) = (&self.intents.orders[at], &mut self.intents.steering_states[at]);
            let (Some(target), Some(steering)) =
                (order.destination(bodies), self.intents.steerings.get(state.steering as usize))
            else {
                self.finish(at, bodies, MoveStatus::Cancelled);
                continue;
            };
            // The change is that of all the steps since its last update. The first update has no neighbours to go by yet.
            let is_first = mover.heading == Vec2::ZERO;
            let steps = if is_first { 1.0 } else { mover.interval as f32 };
            let gain = min(steps / (RESPONSE * hz), 1.0);
            let is_hurried = is_first || order.range >= 0.0 || mover.is(flag::EXTERNAL);
            mover.interval =
                if is_hurried { 1 } else { min(self.progress.flocks.interval(state.steering), mover.longest_interval) };
            let context = behaviors::Context {
                bodies,
                position: bodies.positions[at],
                velocity: mover.heading * mover.stride,
                pace: mover.pace,
                step_hz: hz,
                steps,
                max_change: if steering.max_force > 0.0 { steering.max_force / (hz * hz) } else { mover.pace * gain },
                leader: order.target,
                target,
                route: &self.intents.routes[at],
                seed,
                slot: at,
            };
            let (mut heading, speed) = split(context.velocity + context.blend(steering, state, gain));
            let mut stride = min(speed, mover.pace);
            let facing = if mover.heading == Vec2::ZERO { bodies.facings[at] } else { mover.heading };
            if steering.turn_rate > 0.0 {
                if turning.0 != steering.turn_rate {
                    turning = (steering.turn_rate, rotation(min(steering.turn_rate / hz, 180.0)));
                }
                if stride > 0.0 && heading.dot(facing) < turning.1.x {
                    // It keeps only as much of the velocity as lies along where it can turn to.
                    let turned =
                        split(facing.rotate(Vec2::new(turning.1.x, turning.1.y.copysign(facing.perp_dot(heading))))).0;
                    // Standing before an obstacle, it would be turned towards that and away again for ever.
                    let least = if state.dodging == Vec2::ZERO { 0.0 } else { 1.0 };
                    (heading, stride) = (turned, stride * max(heading.dot(turned), least));
                }
            }
            (mover.heading, mover.stride) = (if heading == Vec2::ZERO { facing } else { heading }, stride);
            ticks += steering.behaviors.len() as u32;
            let is_last_leg = order.range >= 0.0 && state.passed as usize + 1 >= context.route.ahead.len();
            if is_last_leg && context.position.distance(target) <= max(order.range, 0.01 * context.pace) {
                self.finish(at, bodies, MoveStatus::Arrived);
            }
        }
        meter.spend(ticks);
    }
}

/// A number from -1 to 1 that depends on the world, the step and the agent alone.
fn noise(seed: u64, slot: usize) -> f32 {
    (fold(seed, slot as u64) >> 40) as u32 as f32 / 8_388_608.0 - 1.0
}
