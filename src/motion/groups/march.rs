//! How members get about: in the ranks, or by their own routes.

use glam::Vec2;

use super::{Group, Member, Mode, Phase};
use crate::base::budget::Meter;
use crate::base::error::MAX_DISTANCE;
use crate::base::math::{clamp, max, min, split};
use crate::map::Maps;
use crate::motion::flag::{IN_VIEW, JOSTLED, OUTSIDE, SLIDING, YIELDING};
use crate::motion::mover::NO_QUEUE;
use crate::motion::order::{Order, Role};
use crate::motion::{Destination, Guide, Motion, MoveOptions, Mover};
use crate::paths::Spot;
use crate::spatial::Bodies;

/// A member catches up at this many times the group's pace, if it can.
const CATCHING_UP: f32 = 1.6;
/// One joins the ranks from this many spacings beyond the formation's own size.
const JOINING_RANGE: f32 = 8.0;

impl Group {
    /// How far ahead in its lane a member looks. It takes at least two updates to get there.
    #[inline(always)]
    pub(super) fn look_ahead(&self, mover: &Mover) -> f32 {
        max(min(self.spacing, 3.0 * self.radius), 2.0 * mover.pace * mover.longest_interval as f32)
    }

    /// The point of its lane that a member makes for when it is behind.
    pub(super) fn point_ahead(&self, member: &Member, mover: &Mover) -> Spot {
        let lane = self.corridor.lane_of(self.places[member.place as usize].offset.y);
        self.corridor.lane_at(lane, &mut member.cursor.ahead(self.look_ahead(mover))).spot
    }

    /// The velocity that keeps a member in its place, and the most that it would go at.
    #[inline(always)]
    fn keep_place(&mut self, at: usize, mover: &Mover, position: Vec2) -> (Vec2, f32) {
        let (look, top) = (self.look_ahead(mover), min(mover.pace, CATCHING_UP * self.pace));
        let (corridor, member) = (&self.corridor, &mut self.members[at]);
        let offset = self.places[member.place as usize].offset;
        let lane = corridor.lane_of(offset.y);
        let aside = corridor.track(lane, &mut member.cursor, position);
        // It makes for where its place will be after the time in which the group walks `look`. It never walks back.
        let steps = clamp(look / self.pace, 1.0, 1e6);
        let lag = if self.phase == Phase::Forming { look } else { self.anchor.along + offset.x - member.cursor.along };
        let wanted = max(lag + self.stride * steps, 0.0);
        let mut cursor = member.cursor.ahead(min(wanted, look));
        let (heading, distance) = split(corridor.lane_at(lane, &mut cursor).spot.point - position);
        if member.cursor.along < cursor.along - distance {
            // The lane is short here, as it is on the inside of a corner.
            member.cursor = cursor.ahead(-distance);
        }
        if self.phase == Phase::Marching {
            member.position = Vec2::new(member.cursor.along, corridor.aside_of(lane, member.cursor) + aside);
        }
        let stride = min(min((distance + max(wanted - look, 0.0)) / steps, top), distance);
        (heading * if stride > 0.02 * self.pace { stride } else { 0.0 }, top)
    }
}

impl Motion {
    /// Gives a member an ordinary order.
    pub(super) fn send_member(&mut self, slot: usize, to: Spot, range: f32, bodies: &Bodies, maps: &Maps) {
        let options = MoveOptions { range, partial: true, ..MoveOptions::default() };
        let point = to.point.clamp(Vec2::splat(-MAX_DISTANCE), Vec2::splat(MAX_DISTANCE));
        let order = Order::new(Destination::Point(point), options, bodies.traits[slot].radius, bodies);
        if !self.is_member(slot) {
            self.begin_trip(slot);
        }
        self.intents.orders[slot] = Order { role: Role::Member, height: to.height, ..order };
        self.intents.routes[slot].clear();
        self.progress.movers[slot].coast = self.intervals.check;
        self.set_out(slot, bodies, maps);
    }

    /// Puts a member in the ranks. It has the same goal as the others, and so queues with them, but looks for no route.
    pub(super) fn fall_in(&mut self, group: &mut Group, at: usize, bodies: &Bodies, maps: &Maps) {
        let slot = group.members[at].agent.slot();
        self.send_member(slot, group.goal, 0.0, bodies, maps);
        let mover = &mut self.progress.movers[slot];
        let is_free = mover.guide != Guide::Cross && !mover.is(OUTSIDE);
        if is_free {
            (mover.guide, self.progress.monitors[slot].wanted) = (Guide::Direct, 0);
        }
        group.members[at].mode = if is_free { Mode::InRanks } else { Mode::Straggling };
    }

    /// Has a member find its own way to the goal.
    pub(super) fn fall_out(&mut self, group: &mut Group, at: usize, bodies: &Bodies, maps: &Maps) {
        group.members[at].mode = Mode::Straggling;
        self.send_member(group.members[at].agent.slot(), group.goal, group.spacing, bodies, maps);
    }

    /// Sends a member to its slot.
    pub(super) fn park(&mut self, group: &mut Group, at: usize, bodies: &Bodies, maps: &Maps) {
        let member = &mut group.members[at];
        member.mode = Mode::Parking;
        self.send_member(member.agent.slot(), group.places[member.place as usize].slot, 0.0, bodies, maps);
    }

    /// Puts a member in the ranks if it is near the corridor and can see its lane. `extent` is the formation's.
    pub(super) fn join(
        &mut self,
        group: &mut Group,
        at: usize,
        extent: [Vec2; 2],
        bodies: &Bodies,
        maps: &Maps,
        meter: &mut Meter,
    ) -> bool {
        let slot = group.members[at].agent.slot();
        let (spot, body, mover) = (bodies.spot(slot), bodies.traits[slot], &self.progress.movers[slot]);
        let (corridor, member) = (&group.corridor, &mut group.members[at]);
        member.cursor = corridor.nearest(spot.point, meter);
        let aside = corridor.track(0.5, &mut member.cursor, spot.point);
        member.position = Vec2::new(member.cursor.along, aside);
        let lane = clamp(0.5 + aside / corridor.width(), 0.0, 1.0);
        let abreast = corridor.lane_at(lane, &mut member.cursor).spot;
        meter.spend(12);
        let can_join = abreast.point.distance(spot.point)
            < (extent[1] - extent[0]).max_element() + JOINING_RANGE * group.spacing
            && body.map == group.map
            && mover.guide != Guide::Cross
            && !mover.is(OUTSIDE)
            && maps.get(body.map).is_none_or(|map| map.is_clear(spot, abreast, 0.5 * body.radius, meter));
        if can_join && (member.mode != Mode::InRanks || mover.guide != Guide::Direct) {
            self.fall_in(group, at, bodies, maps);
        }
        can_join
    }

    /// Replaces the heading and the stride that a member's own order has given it.
    #[inline(never)]
    pub(in crate::motion) fn steer_member(&mut self, slot: usize, bodies: &Bodies, meter: &mut Meter) {
        let (groups, mover) = (&mut self.intents.groups, &mut self.progress.movers[slot]);
        let Some(&(handle, at)) = groups.seats.get(slot) else { return };
        let Some(group) = groups.all.get_mut(handle) else { return };
        let Some(mode) = group.members.get(at as usize).map(|member| member.mode) else { return };
        meter.spend(8);
        let mut top = mover.pace;
        if mode == Mode::InRanks && (mover.guide == Guide::Direct || group.phase < Phase::Scattered) {
            (mover.stride, mover.flags) = (0.0, mover.flags & !IN_VIEW);
            if group.phase >= Phase::Marching && group.pace > 0.0 {
                let velocity;
                (velocity, top) = group.keep_place(at as usize, mover, bodies.positions[slot]);
                let (heading, stride) = split(velocity);
                (mover.heading, mover.stride) = (if stride > 0.0 { heading } else { mover.heading }, stride);
                mover.rank =
                    max(group.corridor.length() - group.members[at as usize].cursor.along, 0.0) + group.spacing;
            }
            if !mover.is(YIELDING) {
                // The others go round one who cannot move, and do not queue behind it.
                mover.queue = if mover.pace > 0.0 { self.intents.orders[slot].queue(slot) } else { NO_QUEUE };
            }
        } else if mode == Mode::Parking && group.pace > 0.0 && mover.stride > group.pace {
            (mover.stride, top) = (group.pace, group.pace);
        } else {
            return;
        }
        if mover.stride < 0.9 * top || !mover.is(JOSTLED | SLIDING) {
            self.progress.monitors[slot].excuse();
        }
    }

    /// For a member in the ranks, adds the corners ahead on its group's route, and returns the distance left.
    pub(in crate::motion) fn shared_route(&self, slot: usize, visit: &mut dyn FnMut(Vec2)) -> Option<f32> {
        let (group, member) = self.member(slot).filter(|(_, member)| member.mode == Mode::InRanks)?;
        if group.phase < Phase::Marching {
            return Some(f32::INFINITY);
        }
        group.corridor.corners_from(member.cursor, visit);
        let offset = group.places[member.place as usize].offset;
        Some(max(group.corridor.length() + offset.x - member.cursor.along, 0.0))
    }

    /// Where a member should be now.
    #[cfg(feature = "inspection")]
    pub(in crate::motion) fn place_in_group(&self, slot: usize) -> Option<Vec2> {
        let (group, member) = self.member(slot).filter(|(group, _)| group.phase >= Phase::Marching)?;
        let place = group.places[member.place as usize];
        let (lane, cursor) = (group.corridor.lane_of(place.offset.y), &mut group.anchor.ahead(place.offset.x));
        Some(if group.phase == Phase::Marching {
            group.corridor.lane_at(lane, cursor).spot.point
        } else {
            place.slot.point
        })
    }
}
