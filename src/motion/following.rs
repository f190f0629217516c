//! Following a leader.
//!
//! A follower's order is a chase, which brings it round walls. Once it is near, it keeps to its place beside the leader
//! wherever the walls leave room for that, and gets out of the leader's way.

use glam::Vec2;

use super::flag::{NEAR, OUTSIDE};
use super::order::{Order, Role};
use super::{Destination, Motion, MoveOptions, Mover};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::error::{Result, is_point, require_length, require_point};
use crate::base::flat::Flat;
use crate::base::handle::Handle;
use crate::base::math::{cap, max, min, rotation, split};
use crate::map::{Map, Maps};
use crate::paths::Spot;
use crate::spatial::Bodies;

// These are multiples of the distance at which the two bodies touch.
/// The default range.
const RANGE: f32 = 2.5;
/// How far a leader must walk in a new direction for its followers' places to swing round.
const TRAIL: f32 = 1.5;
/// How far a follower keeps from the line on which its leader walks, and from the leader as it goes round it.
const BERTH: f32 = 1.2;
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
    /// The step of its last update, and the last at which the leader moved or was out of range.
    updated: u32,
    disturbed: u32,
}
stored!(Follower { options, offset, number, trail, updated, disturbed } if is_sound);

impl Follower {
    fn is_sound(&self) -> bool {
        is_point(self.offset * 1e-6) && is_point(self.trail * 1e-6)
    }
}

/// A follower and its leader, in one update.
struct Pair<'a> {
    map: Option<&'a Map>,
    radius: f32,
    own: Spot,
    leader: Spot,
    touching: f32,
}

impl Pair<'_> {
    /// Where the follower's body would get to from `spot`.
    fn slide(&self, spot: Spot, offset: Vec2, meter: &mut Meter) -> Spot {
        let Some(map) = self.map else { return Spot { point: spot.point + offset, ..spot } };
        let mut height = spot.height;
        Spot { point: map.surface(self.radius).slide(spot.point, &mut height, offset, meter), height }
    }

    /// The velocity that takes the follower off the `course` of its leader: aside if there is room, and otherwise ahead.
    fn way_out(&self, course: Vec2, pace: f32, meter: &mut Meter) -> Vec2 {
        let (away, berth) = (self.own.point - self.leader.point, BERTH * self.touching);
        let aside = course.perp_dot(away);
        let nearer = 1f32.copysign(aside);
        let mut reach = |offset: Vec2| self.slide(self.own, offset, meter).point - self.own.point;
        for hand in [nearer, -nearer] {
            let step = course.perp() * (hand * 1.05 * berth - aside);
            if (aside + course.perp_dot(reach(step))) * hand > self.touching {
                return split(split(step).0 + course * 0.5).0 * pace;
            }
        }
        // At a bend, ahead is whichever way takes it furthest from the leader.
        let mut best = (Vec2::ZERO, 0.0);
        for degrees in [0.0, 60.0, -60.0, 100.0, -100.0] {
            let way = reach(course.rotate(rotation(degrees)) * self.touching);
            let gain = (away + way).length() - away.length() + 0.3 * way.length();
            best = if gain > best.1 { (way, gain) } else { best };
        }
        cap(best.0, pace)
    }

    /// The direction in which the follower gets to `place` without walking into the leader. Zero if there is none.
    fn way_to(&self, place: Vec2, meter: &mut Meter) -> Vec2 {
        let ((way, length), to_leader) = (split(place - self.own.point), self.leader.point - self.own.point);
        let (along, aside, berth) = (way.dot(to_leader), way.perp_dot(to_leader), BERTH * self.touching);
        if along <= 0.0 || along >= length || aside.abs() >= berth {
            return way;
        }
        let (bearing, distance) = split(to_leader);
        let (sine, nearer) = (min(berth / distance, 1.0), -1f32.copysign(aside));
        let has_room = |&hand: &f32| {
            let side = self.slide(self.leader, way.perp() * (hand * berth), meter);
            way.perp_dot(side.point - self.leader.point) * hand > self.touching
        };
        let hand = [nearer, -nearer].into_iter().find(has_room);
        hand.map_or(Vec2::ZERO, |hand| bearing.rotate(Vec2::new((1.0 - sine * sine).sqrt(), hand * sine)))
    }
}

impl Motion {
    /// Replaces the agent's order, unless that is the same. The leader is another live agent.
    pub fn send_after(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, leader: Handle, options: FollowOptions) {
        let (orders, followers) = (&self.intents.orders, &mut self.intents.followers);
        followers.resize(max(followers.len(), slot + 1), Follower::default());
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
        followers[slot] = Follower { options, offset, number, trail, updated: step, disturbed: step };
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
        let (mover, now, body) = (self.progress.movers[slot], self.progress.step, bodies.traits[slot]);
        let at = mover.target as usize;
        let (Some(&leader), Some(follower)) = (self.progress.movers.get(at), self.intents.followers.get_mut(slot))
        else {
            return;
        };
        meter.spend(10);
        let touching = max(body.radius + bodies.traits[at].radius, 0.2 * follower.offset.length());
        let steps = min(now.saturating_sub(std::mem::replace(&mut follower.updated, now)), 16) as f32;
        follower.trail = cap(follower.trail + leader.velocity * steps, TRAIL * touching);
        if leader.velocity != Vec2::ZERO || !mover.is(NEAR) {
            follower.disturbed = now;
        }
        let (offset, quiet_steps) = (follower.offset, now.saturating_sub(follower.disturbed) as f32);
        let (own, range) = (bodies.spot(slot), self.intents.orders[slot].range);
        let touching = body.radius + bodies.traits[at].radius;
        let pair = Pair { map: maps.get(body.map), radius: body.radius, own, leader: bodies.spot(at), touching };
        let away = own.point - pair.leader.point;
        let Some(ideal) = self.place_by_leader(slot, bodies) else { return };
        if away.length() > 2.0 * range + 4.0 * touching || mover.pace == 0.0 || mover.is(OUTSIDE) {
            return;
        }
        let sees = |spot: Spot, radius: f32, meter: &mut Meter| {
            pair.map.is_none_or(|map| map.is_clear(own, spot, radius, meter))
        };

        // A leader that is held up still shows where it wants to go.
        let (course, speed) =
            if leader.stride > 0.0 { (leader.heading, leader.stride) } else { split(leader.velocity) };
        let (along, aside, berth) = (course.dot(away), course.perp_dot(away), BERTH * touching);
        let is_scout = offset.x > 0.0 && course.dot(ideal - pair.leader.point) > 0.9 * offset.length() && along > berth;
        let is_ahead = along > 0.0
            && along < berth * (1.5 + 1.5 * speed / mover.pace)
            && mover.bulk * leader.bulk > 0.0
            && !is_scout;
        if is_ahead && aside.abs() < berth && sees(pair.leader, 0.0, meter) {
            let velocity = pair.way_out(course, mover.pace, meter);
            return self.walk_with_leader(slot, velocity, f32::MAX);
        }

        let place = pair.slide(pair.leader, ideal - pair.leader.point, meter);
        // Two places may overlap in a corridor. After time enough to walk round the leader, near will do.
        let has_settled = quiet_steps * mover.pace > 6.0 * range;
        if has_settled
            || place.point.distance(pair.leader.point) < min(touching, 0.9 * offset.length())
            || !sees(place, 0.9 * body.radius, meter)
        {
            return;
        }
        let (distance, response) =
            (own.point.distance(place.point), max(RESPONSE * self.step_hz, 2.0 * mover.interval as f32));
        let way = pair.way_to(place.point, meter);
        // Behind a leader who stands, it ends its walk at a fair pace and does not creep.
        let closing = max(distance / response, min(0.2 * mover.pace, distance / mover.interval as f32));
        let mut velocity = leader.velocity + way * if distance > 0.01 * touching { closing } else { 0.0 };
        if way == Vec2::ZERO && distance > touching {
            velocity = Vec2::ZERO;
        } else if is_ahead && aside.abs() < 1.3 * berth && course.perp_dot(velocity) * aside < 0.0 {
            // It lets the leader pass before it closes in.
            velocity = course * course.dot(velocity);
        }
        self.walk_with_leader(slot, cap(velocity, mover.pace), distance);
    }

    /// `left` is the distance within which it must be able to stop.
    fn walk_with_leader(&mut self, slot: usize, velocity: Vec2, left: f32) {
        let mover: &mut Mover = &mut self.progress.movers[slot];
        let (heading, stride) = split(velocity);
        (mover.heading, mover.stride) = (if stride > 0.0 { heading } else { mover.heading }, stride);
        mover.rank = self.intents.orders[slot].aim + min(left, mover.rank + mover.pace * self.step_hz);
        self.progress.monitors[slot].displaced |= stride > 0.0 && self.intents.routes[slot].ahead.len() > 1;
    }
}
