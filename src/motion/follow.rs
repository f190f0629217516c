//! The steering stage: turns the guide of each agent that is due into a heading and a stride, and notices arrivals.

use glam::Vec2;

use super::flag::{
    CLAIMED, EXTERNAL, IN_HORDE, IN_VIEW, JOSTLED, LOST, NEAR, OFF_POST, OUTSIDE, QUEUED, SNAGGED, SQUEEZED,
};
use super::mover::NOBODY;
use super::order::Order;
use super::route::Route;
use super::schedule::Intervals;
use super::{Guide, Motion, MoveStatus, Mover, Progress, Scratch};
use crate::base::budget::Meter;
use crate::base::math::{max, min, split};
use crate::grid::{Field, Flow};
use crate::map::Maps;
use crate::spatial::Bodies;

/// A chaser is far from its target at this many times the distance at which it looks out for arriving.
const FAR: f32 = 1.8;

/// The next stretch of a trip.
struct Leg {
    heading: Vec2,
    length: f32,
    /// The length of the whole trip that is left.
    left: f32,
    end: End,
}

/// What lies at the end of a leg.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Turn,
    Destination,
    /// The nearest place to a destination that cannot be reached.
    Nearest,
    Link,
}

impl Leg {
    #[inline(always)]
    fn towards(position: Vec2, point: Vec2, beyond: f32, end: End) -> Self {
        let (heading, length) = split(point - position);
        Self { heading, length, left: length + beyond, end }
    }
}

impl Motion {
    pub fn steer(
        &mut self,
        bodies: &Bodies,
        maps: &Maps,
        scratch: &mut Scratch,
        #[cfg_attr(not(feature = "steering"), allow(unused_variables))] seed: u64,
        step: u32,
        meter: &mut Meter,
    ) {
        self.progress.step = step;
        if std::mem::take(&mut self.progress.target_changed) {
            self.review_chases(bodies, meter);
        }
        if !self.progress.oncoming.is_empty() && step.is_multiple_of(max(self.step_hz as u32, 1)) {
            self.progress.oncoming.fade(meter);
        }
        meter.spend(self.progress.schedule.take_due(&mut scratch.due));
        self.follow_guides(bodies, scratch);
        #[cfg(feature = "following")]
        self.play_roles(bodies, maps, &scratch.due, meter);
        meter.spend(4 * scratch.due.len() as u32);
        for &(slot, news) in &scratch.rare {
            let slot = slot as usize;
            if let Some(status) = news {
                self.announce(slot, bodies, maps, status);
            }
            let mover = &self.progress.movers[slot];
            if mover.is(OUTSIDE) {
                self.walk_in(slot, bodies, maps, meter);
            } else if mover.guide.is_under_way() {
                if mover.is(LOST) && mover.guide == Guide::Field {
                    self.progress.goals.extend_field(mover.goal, bodies.positions[slot]);
                }
                if step >= self.progress.movers[slot].next_check {
                    self.check(slot, bodies, maps, meter);
                }
            }
        }
        #[cfg(feature = "steering")]
        if self.has_steerings() {
            self.apply_steerings(bodies, &scratch.due, seed, meter);
        }
    }

    /// Lists those who need more than a heading. Dealing with them afterwards lets this loop hold its columns as slices.
    #[inline(never)]
    fn follow_guides(&mut self, bodies: &Bodies, Scratch { due, rare, .. }: &mut Scratch) {
        let Progress { movers, goals, step, .. } = &mut self.progress;
        let count = movers.len();
        let (orders, routes) = (&self.intents.orders[..count], &mut self.intents.routes[..count]);
        let positions = &bodies.positions[..count];
        let relaxed = self.intervals.relaxed;
        rare.clear();
        rare.reserve(count);
        for &slot in &*due {
            let at = slot as usize;
            let (mover, mut news) = (&mut movers[at], None);
            if mover.guide.is_under_way() {
                let (order, position) = (&orders[at], positions[at]);
                // Those whose target is gone have been cancelled already.
                let destination = positions.get(mover.target as usize).copied().unwrap_or(order.point);
                mover.interval = mover.longest_interval;
                let leg = match mover.guide {
                    Guide::Direct => Some(Leg::towards(position, destination, 0.0, End::Destination)),
                    Guide::Field => down_field(mover, goals.field(mover.goal), position, destination, &self.intervals),
                    Guide::Route => Some(along_route(mover, order, &mut routes[at], bodies, at, destination)),
                    _ => None,
                };
                if let Some(leg) = leg {
                    mover.flags =
                        mover.flags & !(LOST | IN_VIEW) | if leg.end == End::Destination { IN_VIEW } else { 0 };
                    (mover.heading, mover.rank, mover.stride) = (leg.heading, leg.left, mover.pace);
                    // A target may be coming as fast.
                    let reach = 2.0 * (mover.pace * mover.interval as f32 + mover.bulk);
                    if leg.length < reach || leg.left < order.range + reach || mover.is(NEAR | EXTERNAL) {
                        news = end_leg(mover, order, &leg, bodies, at, destination, self.step_hz);
                    } else if mover.is(IN_HORDE | QUEUED)
                        && !mover.is(SQUEEZED)
                        && mover.missed == 0
                        && mover.target != NOBODY
                        && leg.length > FAR * reach
                        && (leg.end == End::Destination || mover.is(QUEUED) && mover.walk == Vec2::ZERO)
                    {
                        // Its heading changes slowly, or it stands in a jam. Avoidance says whether it may wait so long.
                        mover.interval = min(3 * mover.longest_interval, relaxed);
                    }
                } else {
                    coast(mover);
                }
                if news.is_none() && *step < mover.next_check && !mover.is(LOST | CLAIMED | OUTSIDE) {
                    continue;
                }
            } else if mover.guide != Guide::Free {
                (mover.interval, mover.stride) = (mover.longest_interval, 0.0);
                if !mover.is(CLAIMED | OFF_POST | OUTSIDE) {
                    continue;
                }
            } else if !mover.is(OUTSIDE) {
                continue;
            }
            rare.push((slot, news));
        }
    }

    fn announce(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, status: MoveStatus) {
        match status {
            MoveStatus::Crossing => self.reach_link(slot, bodies, maps),
            MoveStatus::Partial => self.halt(slot, bodies, status),
            MoveStatus::Arrived if !self.intents.orders[slot].target.is_some() => self.take_post(slot, bodies),
            _ => {
                self.progress.movers[slot].set(NEAR, status == MoveStatus::Arrived);
                self.report(slot, bodies, status);
            }
        }
    }
}

#[inline(always)]
fn down_field(
    mover: &mut Mover,
    field: Option<&Field>,
    position: Vec2,
    destination: Vec2,
    intervals: &Intervals,
) -> Option<Leg> {
    let field = field?;
    let (point, beyond, end) = match field.flow_at(position, mover.is(SNAGGED)) {
        // A goal at the edge of its node may be reached from the next.
        Flow::Along(heading, left) if position.distance_squared(destination) > mover.pace * mover.pace => {
            if mover.flags & (IN_HORDE | SQUEEZED) == IN_HORDE && mover.missed == 0 {
                // Avoidance says whether it may wait so long.
                mover.interval =
                    max(mover.interval, if mover.is(JOSTLED) { intervals.longest_brief } else { intervals.relaxed });
            }
            mover.update_within(0.45 * field.cell_size(), mover.pace);
            return Some(Leg { heading, length: left, left, end: End::Turn });
        }
        Flow::Along(..) | Flow::InView => (destination, 0.0, End::Destination),
        Flow::Gate(gate) => {
            (gate.from.point, gate.cost, if gate.link.is_some() { End::Link } else { End::Destination })
        }
        Flow::Lost => return None,
    };
    Some(Leg::towards(position, point, beyond, end))
}

#[inline(never)]
fn along_route(
    mover: &mut Mover,
    order: &Order,
    route: &mut Route,
    bodies: &Bodies,
    slot: usize,
    destination: Vec2,
) -> Leg {
    let position = bodies.positions[slot];
    // The game's own points may be closer together than a stride.
    let near = max(leeway(mover, bodies, slot), if order.is_scripted { mover.pace } else { slack(mover, position) });
    // A crowd keeps an agent from ever standing right on a waypoint.
    let reach = near
        + if mover.is(JOSTLED) && !mover.is(SNAGGED) {
            mover.bulk * if mover.is(IN_HORDE) { 2.5 } else { 1.0 }
        } else {
            0.0
        };
    if let Some((next, beyond)) = route.next_turn(position, reach) {
        let leg = Leg::towards(position, next, beyond, End::Turn);
        mover.update_within(leg.length - route.waypoint_range, mover.pace);
        return leg;
    }
    let end = match route.crossing.link.is_some() {
        true => End::Link,
        false if route.is_partial => End::Nearest,
        false => End::Destination,
    };
    let point = route.end().filter(|_| end != End::Destination).unwrap_or(destination);
    Leg::towards(position, point, route.crossing.cost, end)
}

/// Shortens the stride and the interval so as not to overshoot. Returns the change of status, if any.
#[inline(never)]
fn end_leg(
    mover: &mut Mover,
    order: &Order,
    leg: &Leg,
    bodies: &Bodies,
    slot: usize,
    destination: Vec2,
    step_hz: f32,
) -> Option<MoveStatus> {
    let (position, mut left, mut news) = (bodies.positions[slot], leg.left, None);
    let (range, aim) = if leg.end == End::Nearest { (0.0, 0.0) } else { (order.range, order.aim) };
    let (chases, slack) = (order.target.is_some(), slack(mover, position));
    if left < range + 2.0 * (mover.pace + mover.bulk) || mover.is(NEAR) {
        // A route or a field may be out of date, and a target may be further than it says.
        let straight = position.distance(destination);
        left = match chases {
            _ if leg.end == End::Nearest || order.field.is_some() => left,
            // The target's own body may block the last bend.
            true if straight <= range + mover.pace && mover.is(NEAR | JOSTLED) => straight,
            _ => max(left, straight),
        };
        // A target may move on before the next step, so a chaser counts as there if this stride gets it there.
        let stride = if chases { mover.pace } else { 0.0 };
        // Several who press round one point keep each other from ever standing on it.
        let is_crowded_out = leg.end == End::Destination
            && !chases
            && if order.field.is_some() {
                mover.is(JOSTLED)
            } else {
                mover.is(QUEUED) && left <= range + 1.5 * mover.bulk
            };
        news = if mover.is(NEAR) {
            // The margin keeps the status steady while a chaser trails a moving target.
            (left - range > mover.bulk * 0.5 + 2.0 * mover.pace).then_some(MoveStatus::Moving)
        } else {
            let status = if leg.end == End::Nearest { MoveStatus::Partial } else { MoveStatus::Arrived };
            (left <= range || left <= aim + slack + stride || is_crowded_out).then_some(status)
        };
    }
    let mut wanted = min(leg.length, max(left - aim, 0.0));
    if leg.end == End::Link {
        // Two who press in from either side keep each other more than a radius from the spot.
        let near = if mover.is(JOSTLED | QUEUED) { 1.5 * mover.bulk } else { mover.bulk };
        let reach = max(max(mover.pace, near), leeway(mover, bodies, slot));
        if !mover.is(NEAR) && mover.pace > 0.0 {
            news = (leg.length <= reach + slack).then_some(MoveStatus::Crossing);
        }
        wanted = leg.length;
        mover.update_within(leg.length - reach, mover.pace);
    }
    (mover.rank, mover.stride) = (left, min(mover.pace, wanted));
    let (stride, target) = (mover.stride, bodies.velocities.get(mover.target as usize).copied().unwrap_or_default());
    if mover.is(EXTERNAL) {
        mover.interval = 1;
    } else if stride == 0.0 || mover.is(NEAR) && leg.end == End::Destination && news.is_none() {
        // It looks again before its target can have gone far.
        mover.interval = mover.interval.div_ceil(2);
        mover.update_within(0.25 * mover.bulk * step_hz, target.length());
        mover.stride = if wanted > 4.0 * slack { min(stride, wanted / mover.interval as f32) } else { 0.0 };
    } else {
        mover.update_within(leg.length, stride);
        mover.update_within(left - range, if chases && target != Vec2::ZERO { 2.0 * stride } else { stride });
    }
    news
}

/// Keeps an agent that has no guidance going the way it was, for a while.
#[inline(never)]
fn coast(mover: &mut Mover) {
    // Its field may be made to reach it in the very next step.
    mover.interval = if mover.is(LOST) || mover.guide != Guide::Field { mover.interval } else { 1 };
    mover.flags |= LOST;
    mover.stride = if mover.coast > 0 { mover.pace } else { 0.0 };
    mover.interval =
        if mover.coast > 0 || mover.guide == Guide::Field { mover.interval.div_ceil(2) } else { mover.interval };
    mover.coast = mover.coast.saturating_sub(mover.interval);
}

/// How near counts as there, allowing for the precision of `f32` so far from the origin.
#[inline(always)]
fn slack(mover: &Mover, position: Vec2) -> f32 {
    mover.pace * 0.001 + (position.x.abs() + position.y.abs()) * 2.4e-7
}

/// How near to a point counts as passing it, for a body that the game moves in its own way and at its own rate.
#[inline(always)]
fn leeway(mover: &Mover, bodies: &Bodies, slot: usize) -> f32 {
    if mover.is(EXTERNAL) { max(2.0 * mover.pace, bodies.traits[slot].radius) } else { 0.0 }
}
