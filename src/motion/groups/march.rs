//! Keeping a member in its place on the march.

use glam::Vec2;

use super::{Group, Member, Mode, Phase};
use crate::base::budget::Meter;
use crate::base::math::{cap, clamp, max, min, split};
use crate::motion::flag::{IN_VIEW, JOSTLED, SLIDING, YIELDING};
use crate::motion::mover::NO_QUEUE;
use crate::motion::{Guide, Motion, Mover};
use crate::paths::Spot;
use crate::spatial::Bodies;

/// A member catches up at this many times the group's pace, if it can.
const CATCHING_UP: f32 = 1.6;
/// No order's queue has these bits alone at its top.
const QUEUES: u32 = 0b011 << 29;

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
        member.lag = lag;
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
    /// Replaces the heading and the stride that a member's own order has given it.
    #[inline(never)]
    pub(in crate::motion) fn steer_member(&mut self, slot: usize, bodies: &Bodies, meter: &mut Meter) {
        let (groups, mover) = (&mut self.intents.groups, &mut self.progress.movers[slot]);
        let Some(&(handle, at)) = groups.seats.get(slot) else { return };
        let Some(group) = groups.all.get_mut(handle) else { return };
        let Some(mode) = group.members.get(at as usize).map(|member| member.mode) else { return };
        meter.spend(12);
        if !mover.is(YIELDING) {
            // Members queue behind each other and trade places, where strangers would claim the way. They go round one who
            // cannot move.
            mover.queue = if mover.pace > 0.0 { QUEUES | handle.slot() as u32 } else { NO_QUEUE };
        }
        let mut top = mover.pace;
        if mode == Mode::InRanks && (mover.guide == Guide::Direct || group.phase < Phase::Scattered) {
            (mover.stride, mover.flags) = (0.0, mover.flags & !IN_VIEW);
            if group.phase < Phase::Marching && self.progress.step < group.coast_until && mover.velocity != Vec2::ZERO {
                (mover.heading, mover.stride) = split(cap(mover.velocity, mover.pace));
            }
            if group.phase >= Phase::Marching && group.pace > 0.0 {
                let velocity;
                (velocity, top) = group.keep_place(at as usize, mover, bodies.positions[slot]);
                let (heading, stride) = split(velocity);
                (mover.heading, mover.stride) = (if stride > 0.0 { heading } else { mover.heading }, stride);
                mover.rank =
                    max(group.corridor.length() - group.members[at as usize].cursor.along, 0.0) + group.spacing;
            }
        } else if mode == Mode::Parking && group.pace > 0.0 && mover.stride > group.pace {
            (mover.stride, top) = (group.pace, group.pace);
        } else {
            return;
        }
        let is_free = !mover.is(JOSTLED | SLIDING) && mover.velocity.length() > 0.5 * mover.stride;
        if mover.stride < 0.9 * top || is_free {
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
