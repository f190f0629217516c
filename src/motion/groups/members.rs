//! How each member gets about: in the ranks, or by its own route to the goal or to its slot.

use glam::Vec2;

use super::{Group, Mode, Phase};
use crate::base::budget::Meter;
use crate::base::error::MAX_DISTANCE;
use crate::base::math::clamp;
use crate::map::{Map, Maps};
use crate::motion::flag::{OUTSIDE, SLIDING, YIELDING};
use crate::motion::order::{Order, Role};
use crate::motion::{Destination, Guide, Motion, MoveOptions, MoveStatus};
use crate::paths::Spot;
use crate::spatial::Bodies;

/// One joins the ranks from this many spacings beyond the formation's own size.
const JOINING_RANGE: f32 = 8.0;
/// A member looks for the corridor or for its slot this often, in seconds; and after this long if it has just lost it.
const LOOK_SECONDS: f32 = 0.3;
const LOST_SECONDS: f32 = 2.0;
/// One that has lost the corridor this often keeps to its own route, and one that has missed its slot stays where it is.
const MAX_LOSSES: u32 = 4;
const MAX_MISSES: u32 = 3;
/// In spacings: how near to its slot a member should end, and from how far off it gives up and does not count as there.
const ON_SLOT: f32 = 0.02;
const CUT_OFF: f32 = 4.0;
/// A point ahead that is this many times further up or down than along is on another storey.
const STOREY: f32 = 2.0;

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

    /// Puts a member in the ranks. It has the group's goal, but looks for no route.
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

    /// Puts a member in the ranks if it is near the corridor and can see its lane.
    pub(super) fn join(
        &mut self,
        group: &mut Group,
        at: usize,
        bodies: &Bodies,
        maps: &Maps,
        meter: &mut Meter,
    ) -> bool {
        let slot = group.members[at].agent.slot();
        let (spot, body, mover) = (bodies.spot(slot), bodies.traits[slot], &self.progress.movers[slot]);
        let (corridor, member) = (&group.corridor, &mut group.members[at]);
        member.cursor = corridor.nearest(spot.point, usize::MAX, meter);
        let aside = corridor.track(0.5, &mut member.cursor, spot.point);
        member.position = Vec2::new(member.cursor.along, aside);
        let lane = clamp(0.5 + aside / corridor.width(), 0.0, 1.0);
        let abreast = corridor.lane_at(lane, &mut member.cursor).spot;
        meter.spend(12);
        let can_join = abreast.point.distance(spot.point)
            < (group.extent[1] - group.extent[0]).max_element() + JOINING_RANGE * group.spacing
            && body.map == group.map
            && mover.guide != Guide::Cross
            && !mover.is(OUTSIDE)
            && maps.get(body.map).is_none_or(|map| map.is_clear(spot, abreast, 0.5 * body.radius, meter));
        if can_join && (member.mode != Mode::InRanks || mover.guide != Guide::Direct) {
            self.fall_in(group, at, bodies, maps);
        }
        can_join
    }

    /// Moves a member on to another mode when that is due. Returns false if it has given up.
    pub(super) fn check_member(
        &mut self,
        group: &mut Group,
        at: usize,
        bodies: &Bodies,
        maps: &Maps,
        meter: &mut Meter,
    ) -> bool {
        let (member, now, is_forming) = (&mut group.members[at], self.progress.step, group.phase == Phase::Forming);
        let (slot, mode) = (member.agent.slot(), member.mode);
        let (mover, order, spot) = (&self.progress.movers[slot], &self.intents.orders[slot], bodies.spot(slot));
        if is_forming {
            member.position = spot.point - group.goal.point;
        } else if mode == Mode::InRanks && mover.guide == Guide::Direct && !mover.is(SLIDING) {
            return true;
        }
        let miss = spot.point.distance(order.point) / group.spacing;
        let has_failed = matches!(order.status, MoveStatus::Stuck | MoveStatus::Unreachable)
            || order.status == MoveStatus::Partial && mode == Mode::Parking;
        if !order.is_active && has_failed && miss > CUT_OFF && mode != Mode::InRanks {
            // It leaves, and says why itself.
            let order_status = order.status;
            self.progress.stops.push((member.agent, order_status));
            self.intents.orders[slot].role = Role::Alone;
            // Where the front cannot get through, those behind need not each find that out.
            let (front, has_tried) =
                (member.cursor.along + 2.0 * group.spacing, member.losses > 0 && group.next_detour > 0);
            let ahead = group.members.iter().filter(|other| other.cursor.along > front).count();
            if group.members.len() == 1
                || has_tried && order_status == MoveStatus::Stuck && 2 * ahead < group.members.len()
            {
                group.outcome = MoveStatus::Stuck;
            }
            return false;
        }

        let is_due = now >= member.wait_until;
        if is_due {
            member.wait_until = now.saturating_add(self.steps_of(LOOK_SECONDS));
        }
        let (member, body, has_stopped) = (*member, bodies.traits[slot], !order.is_active);
        let place = group.places[member.place as usize];
        let mut sees = |to| maps.get(body.map).is_none_or(|map| map.is_clear(spot, to, 0.5 * body.radius, meter));
        let is_at_end = has_stopped
            || mode == Mode::InRanks
                && member.cursor.along > group.corridor.length() - place.short_of_end - 2.0 * group.spacing;
        let is_rubbing = mover.velocity.dot(mover.heading) < 0.5 * mover.stride && mover.is(SLIDING);
        let is_off_storey = || {
            maps.get(body.map).is_some_and(Map::has_heights)
                && (group.point_ahead(&member, mover).height - spot.height).abs() > STOREY * group.look_ahead(mover)
        };
        match mode {
            Mode::Parking | Mode::Parked if member.misses >= MAX_MISSES && (has_stopped || order.is_returning()) => {
                group.members[at].mode = Mode::Parked
            }
            Mode::Parked if !has_stopped || mover.is(YIELDING) => {
                // It makes way for someone, who may be only the first of a stream.
                group.members[at].misses = member.misses.saturating_add(1);
                group.members[at].mode = Mode::Parking;
            }
            Mode::Parking if !has_stopped || mover.is(YIELDING) || mover.velocity.length() > 0.1 * mover.pace => {}
            Mode::Parking | Mode::Parked if miss <= ON_SLOT || order.status == MoveStatus::Partial => {
                group.members[at].mode = Mode::Parked
            }
            Mode::Parking | Mode::Parked => {
                // It was crowded out, or has been pushed off.
                group.members[at].misses = member.misses.saturating_add(1);
                self.park(group, at, bodies, maps);
            }
            _ if is_forming && (is_at_end || is_due && sees(place.slot)) => self.park(group, at, bodies, maps),
            Mode::InRanks
                if mover.guide != Guide::Direct
                    || is_due && is_off_storey()
                    || is_rubbing && !sees(group.point_ahead(&member, mover)) =>
            {
                group.members[at].losses = member.losses.saturating_add(1);
                group.members[at].wait_until = now.saturating_add(self.steps_of(LOST_SECONDS));
                self.fall_out(group, at, bodies, maps);
            }
            Mode::Straggling if is_due && !has_stopped && member.losses < MAX_LOSSES => {
                self.join(group, at, bodies, maps, meter);
            }
            Mode::InRanks | Mode::Straggling => {}
        }
        true
    }
}
