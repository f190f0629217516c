//! Following a leader.
//!
//! A follower's order is a chase, which brings it round walls. Once it is near, it keeps to its place beside the leader
//! wherever the walls leave room for that, and gets out of the leader's way.

mod pair;

use glam::Vec2;

use self::pair::{BERTH, Pair, RETREAT};
use super::flag::OUTSIDE;
use super::order::{Order, Role};
use super::{Destination, Guide, Motion, MoveOptions};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::error::{Result, is_point, require_length, require_point};
use crate::base::flat::Flat;
use crate::base::handle::Handle;
use crate::base::math::{cap, max, min, rotation, split};
use crate::map::Maps;
use crate::spatial::Bodies;

// These are multiples of the distance at which the two bodies touch.
/// The default range.
const RANGE: f32 = 2.5;
/// How far a leader must walk in a new direction for its followers' places to swing round.
const TRAIL: f32 = 1.5;

/// How long the others go on backing away after one has last had to.
const RETREAT_SECONDS: f32 = 0.3;
/// The seconds in which a follower would close the gap to its place, if it kept its speed.
const RESPONSE: f32 = 0.3;
/// Those without an offset stand in arcs of this many, this many degrees apart.
const ARC: u32 = 3;
const ARC_DEGREES: f32 = 45.0;

/// How to follow a leader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct FollowOptions {
    /// The follower's place beside a leader who walks along the x axis. Without it, followers spread out behind.
    #[flat(shape = Optional(&PutBy("putPointObject", &Point)))]
    pub offset: Option<Vec2>,
    /// How far behind those without an offset keep. The default, 0, is two and a half times the sum of the radii.
    pub range: f32,
}
stored!(FollowOptions { offset, range });

impl FollowOptions {
    pub(crate) fn check(&self) -> Result<()> {
        require_point("offset", self.offset.unwrap_or_default())?;
        require_length("range", self.range)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Follower {
    options: FollowOptions,
    offset: Vec2,
    /// Which of the places behind the leader it has, if it has no offset of its own.
    number: u32,
    /// The leader's recent moves, summed and cut short. A step back or aside hardly turns it.
    trail: Vec2,
    /// The step of its last update, and the last at which the leader moved or the distance to it changed much.
    updated: u32,
    disturbed: u32,
    distance: f32,
    /// As a leader: the step until which its followers back away together, since one of them has no room to step aside.
    retreat_until: u32,
}
stored!(Follower { options, offset, number, trail, updated, disturbed, distance, retreat_until } if is_sound);

impl Follower {
    fn is_sound(&self) -> bool {
        is_point(self.offset * 1e-6) && is_point(self.trail * 1e-6)
    }
}

impl Motion {
    /// Replaces the agent's order, unless that is the same. The leader is another live agent.
    pub fn send_after(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, leader: Handle, options: FollowOptions) {
        let (orders, followers) = (&self.intents.orders, &mut self.intents.followers);
        followers.resize(max(followers.len(), max(slot, leader.slot()) + 1), Follower::default());
        let follows = |order: &Order| order.is_active && order.role == Role::Follower && order.target == leader;
        let goes_on = follows(&orders[slot]);
        if goes_on && followers[slot].options == options {
            return;
        }
        // The first place that nobody has. Beyond a word's worth, they share.
        let others = followers.iter().zip(orders).enumerate().filter(|(at, (_, order))| *at != slot && follows(order));
        let taken = others.fold(0u64, |bits, (_, (other, _))| {
            bits | u64::from(other.options.offset.is_none()) << (other.number % 64)
        });
        let (number, radius) = (taken.trailing_ones(), bodies.traits[slot].radius);
        let touching = radius + bodies.traits[leader.slot()].radius;
        let offset = options.offset.unwrap_or_else(|| {
            let range = if options.range > 0.0 { max(options.range, BERTH * touching) } else { RANGE * touching };
            let degrees = [0.0, ARC_DEGREES, -ARC_DEGREES][(number % ARC) as usize];
            -rotation(degrees) * (range + 2.5 * radius * (number / ARC) as f32)
        });
        let (step, facing) = (self.progress.step, bodies.facings[leader.slot()]);
        let trail = if goes_on { followers[slot].trail } else { facing * (0.1 * touching) };
        followers[slot] =
            Follower { options, offset, number, trail, updated: step, disturbed: step, ..followers[slot] };
        let trip = MoveOptions { range: offset.length() + 0.5 * touching, partial: true, ..MoveOptions::default() };
        let order = Order::new(Destination::Agent(leader), trip, radius, bodies);
        self.give(slot, bodies, maps, Order { role: Role::Follower, ..order });
    }

    /// Where the agent would be beside its leader if there were no walls.
    pub(super) fn place_by_leader(&self, slot: usize, bodies: &Bodies) -> Option<Vec2> {
        let order = &self.intents.orders[slot];
        let follower = self.intents.followers.get(slot).filter(|_| order.is_active && order.role == Role::Follower)?;
        let leader = bodies.position_of(order.target)?;
        let forward =
            if follower.trail == Vec2::ZERO { bodies.facings[order.target.slot()] } else { split(follower.trail).0 };
        Some(leader + forward.rotate(follower.offset))
    }

    /// Replaces the heading and the stride that the chase has given a follower, if it is near its leader.
    #[inline(never)]
    pub(super) fn steer_follower(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, meter: &mut Meter) {
        let (mover, now, body) = (&self.progress.movers[slot], self.progress.step, bodies.traits[slot]);
        let at = mover.target as usize;
        let (Some(leader), Some(follower)) = (self.progress.movers.get(at), self.intents.followers.get_mut(slot))
        else {
            return;
        };
        meter.spend(10);
        let (touching, range) = (body.radius + bodies.traits[at].radius, self.intents.orders[slot].range);
        let steps = min(now.saturating_sub(std::mem::replace(&mut follower.updated, now)), 16) as f32;
        follower.trail = cap(follower.trail + leader.velocity * steps, TRAIL * max(touching, 0.2 * range));
        if leader.velocity != Vec2::ZERO || (mover.rank - follower.distance).abs() > max(2.0 * touching, 0.5 * range) {
            (follower.disturbed, follower.distance) = (now, mover.rank);
        }
        // Two places may overlap in a corridor. After time enough to walk round the leader, near will do.
        let has_settled = now.saturating_sub(follower.disturbed) as f32 * mover.pace > 6.0 * range;
        // A leader that is held up still shows where it wants to go.
        let (course, speed) =
            if leader.stride > 0.0 { (leader.heading, leader.stride) } else { split(leader.velocity) };
        let (own, map) = (bodies.spot(slot), maps.get(body.map));
        let pair = Pair { map, radius: body.radius, own, leader: bodies.spot(at), course, touching };
        let is_far = own.point.distance(pair.leader.point) > 2.0 * range + RETREAT * touching;
        if is_far || mover.pace == 0.0 || mover.is(OUTSIDE) {
            return;
        }
        if has_settled && speed == 0.0 && mover.guide != Guide::Wait {
            self.progress.monitors[slot].excuse();
            return self.walk_with_leader(slot, Vec2::ZERO, 0.0);
        }
        let Some(ideal) = self.place_by_leader(slot, bodies) else { return };
        let (pace, interval, drift) = (mover.pace, mover.interval as f32, leader.velocity);
        let notice = if mover.bulk * leader.bulk > 0.0 { BERTH * touching * (1.5 + 1.5 * speed / pace) } else { 0.0 };
        let is_scout = course.dot(ideal - pair.leader.point) > 0.9 * ideal.distance(pair.leader.point);
        if notice > 0.0 && speed > 0.0 {
            let is_retreating = self.intents.followers.get(at).is_some_and(|leader| now < leader.retreat_until);
            let notice = if is_scout { BERTH * touching } else { notice };
            if let Some((direction, is_cornered)) = pair.way_out(notice, is_retreating, meter) {
                let until = now.saturating_add((RETREAT_SECONDS * self.step_hz) as u32 + 2);
                if let Some(leader) = self.intents.followers.get_mut(at).filter(|_| is_cornered) {
                    leader.retreat_until = until;
                }
                return self.walk_with_leader(slot, direction * pace, f32::MAX);
            }
        }

        let Some(place) = pair.fit(ideal, meter) else { return };
        let (distance, way) = (own.point.distance(place), pair.way_to(place, meter));
        // Behind a leader who stands, it ends its walk at a fair pace and does not creep.
        let closing =
            max(distance / max(RESPONSE * self.step_hz, 2.0 * interval), min(0.2 * pace, distance / interval));
        let mut velocity = drift + way * if distance > 0.01 * touching { closing } else { 0.0 };
        if way == Vec2::ZERO && distance > touching {
            velocity = Vec2::ZERO;
        } else if !is_scout && pair.would_cut_in(velocity, notice) {
            velocity = course * course.dot(velocity);
        }
        self.walk_with_leader(slot, cap(velocity, pace), distance);
    }

    /// `left` is the distance within which it must be able to stop.
    fn walk_with_leader(&mut self, slot: usize, velocity: Vec2, left: f32) {
        let mover = &mut self.progress.movers[slot];
        let (heading, stride) = split(velocity);
        (mover.heading, mover.stride) = (if stride > 0.0 { heading } else { mover.heading }, stride);
        mover.rank = self.intents.orders[slot].aim + min(left, mover.rank + mover.pace * self.step_hz);
        self.progress.monitors[slot].displaced |= stride > 0.0 && self.intents.routes[slot].ahead.len() > 1;
    }
}
