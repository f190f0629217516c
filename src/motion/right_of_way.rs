//! Getting past a body that is in the way: round it if there is room, and otherwise by right of way.
//!
//! Local avoidance cannot settle who goes first in a gap. That is priority inheritance with backtracking, after Okumura and
//! others (2019). Whoever has travelled longest claims the way. The other walks out of it, and uses the claimant's
//! priority on those behind. One who finds no way out takes the priority over, and the roles change.

use glam::Vec2;

use super::contacts::{Contacts, Limit};
use super::flag::{CLAIMED, IN_HORDE, NEAR, OFF_POST, POSTED, QUEUED, SETTLED, SLIDING, STALLED, YIELDING};
use super::mover::NO_QUEUE;
use super::order::Order;
use super::{Guide, Motion, MoveStatus, Progress};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::{clamp, max, min, split};
use crate::map::{Maps, Surface};
use crate::spatial::Bodies;

/// A claim lapses this many seconds after the claimant was last held up, or last came nearer.
const CLAIM_SECONDS: f32 = 0.6;
/// A yielder that cannot move tries another direction after this many seconds, and after three takes over.
const ATTEMPT_SECONDS: f32 = 0.3;
/// The cosine of the sharpest turn round a body that could make way, one that has reached the same goal, and one that is fixed.
const TURN_ROUND_MOVABLE: f32 = 0.0;
const TURN_ROUND_FELLOW: f32 = -0.65;
const TURN_ROUND_FIXED: f32 = -0.85;

/// The lower goes first. From the top, its bits hold the game's priority, the step at which the trip began, the slot, and
/// how many times a claim has been passed on.
type Priority = u64;
const ONE_STEP: Priority = 1 << 21;
const MAX_DEPTH: Priority = 15;
const WEDGE_DEPTH: Priority = 3;
/// One who is going back to its post comes after everyone on a trip, and before those who stand.
const RETURNING: Priority = 0x7ff << 53;
/// After making way this many times in a row for others who return, it claims no more. Two posts may exclude each other.
const MAX_EXCHANGES: u32 = 8;

#[derive(Clone, Copy, Default)]
pub struct RightOfWay {
    own: Priority,
    /// While the agent is claimed: the claim's priority, who made it, and the step at which it lapses.
    inherited: Priority,
    pub claimant: u32,
    until: u32,
    /// The heading of the one with whom the claim began.
    flow: Vec2,
    /// The steps for which it has been trying to yield, and has not moved.
    cornered: u32,
    /// It waits for other bodies, and is not hemmed in by walls alone.
    is_crowded: bool,
    /// How many times in a row it has left its post for one who was returning.
    exchanges: u32,
}
stored!(RightOfWay { own, inherited, claimant, until, flow, cornered, is_crowded, exchanges });

impl RightOfWay {
    /// The agent's own priority while it carries out `order`.
    #[inline(always)]
    pub fn of_trip(&self, order: &Order) -> Priority {
        match order.is_returning() {
            true if self.exchanges >= MAX_EXCHANGES => Priority::MAX,
            true => self.own | RETURNING,
            false => self.own,
        }
    }

    #[inline(always)]
    pub fn begin_trip(&mut self, slot: usize, step: u32, priority: i32) {
        self.exchanges = 0;
        self.own =
            ((0x200 - clamp(priority, -0x1ff, 0x1ff)) as u64) << 53 | (u64::from(step) * ONE_STEP) | (slot as u64) << 4;
    }
}

impl Motion {
    pub(super) fn priority(&self, slot: usize) -> Priority {
        let (mover, way) = (&self.progress.movers[slot], &self.progress.ways[slot]);
        let is_on_trip = mover.guide != Guide::Rest && !mover.is(NEAR);
        let own = if is_on_trip { way.of_trip(&self.intents.orders[slot]) } else { Priority::MAX };
        if mover.is(CLAIMED) { min(own, way.inherited) } else { own }
    }

    fn steps(&self, seconds: f32) -> u32 {
        max((seconds * self.step_hz) as u32, 2)
    }

    /// The velocity that takes the agent round the body that is most in its way, and on which hand. With no way round, it
    /// claims right of way.
    pub(super) fn pass(
        &mut self,
        slot: usize,
        bodies: &Bodies,
        maps: &Maps,
        contacts: &mut Contacts,
        meter: &mut Meter,
    ) -> Option<(Vec2, f32)> {
        let at = contacts.tightest.slot as usize;
        let (mover, other) = (&self.progress.movers[slot], &self.progress.movers[at]);
        let is_fellow = mover.is_fellow(other);
        if is_fellow && (!other.has_settled() || mover.is(SETTLED)) {
            self.unwedge(slot, at, mover.is(SLIDING), contacts);
            return None;
        }
        if is_fellow && self.is_trailing(slot, bodies) {
            // Behind a moving target, a tail is just what is wanted.
            return None;
        }
        meter.spend(8);
        let brief = min(contacts.safe_for, mover.brief as f32);
        let is_fixed = !other.can_yield() && !other.is_travelling();
        // Along a row of bodies it keeps to one hand. Two who meet dead ahead both keep right, and so pass.
        let nearer = if mover.heading.perp_dot(contacts.tightest.normal) < -0.05 { 1.0 } else { -1.0 };
        let first = if mover.hand != 0.0 && (is_fixed || is_fellow) { mover.hand } else { nearer };
        let (spot, radius) = (bodies.spot(slot), bodies.traits[slot].radius);
        let surface = maps.get(bodies.traits[slot].map).map(|map| map.surface(radius));
        // Round those who have reached its goal it tries only one way, or it would dither in each hollow.
        let is_committed = is_fellow && mover.hand != 0.0;
        for hand in [first, -first].into_iter().take(if is_committed { 1 } else { 2 }) {
            let least = if is_fellow {
                TURN_ROUND_FELLOW
            } else if is_fixed {
                TURN_ROUND_FIXED
            } else {
                TURN_ROUND_MOVABLE
            };
            let Some(direction) = contacts.way_round(mover.heading, mover.stride, hand, least, 0) else { continue };
            // The walls must leave room both for the next stride and beside the other body.
            let is_roomy = surface.as_ref().is_none_or(|surface| {
                let aside = mover.heading.perp() * (hand * (mover.bulk + other.bulk));
                let (onward, centre) = (direction * (0.5 * mover.bulk), bodies.positions[at]);
                let mut reach =
                    |offset: Vec2| surface.slide(spot.point, &mut { spot.height }, offset, meter) - spot.point;
                let wanted = aside + mover.heading.perp() * mover.heading.perp_dot(centre - spot.point);
                reach(onward).dot(onward) > 0.7 * onward.length_squared()
                    && (reach(wanted) - wanted).dot(aside) > -0.05 * aside.length_squared()
            });
            if is_roomy && (is_fixed || !mover.is(STALLED)) {
                contacts.safe_for = brief;
                return Some((direction * mover.stride, hand));
            }
        }
        if is_fellow {
            self.progress.movers[slot].flags |= if is_committed { SETTLED } else { 0 };
            return None;
        }

        // It keeps clear only of those who will not make way for it, and claims the way from the others.
        let (heading, stride, priority) = (mover.heading, mover.stride, self.priority(slot));
        let limits = contacts.limits().iter().enumerate();
        let waived = limits
            .fold(0, |bits, (bit, limit)| bits | u32::from(self.outranks(slot, limit.slot as usize, priority)) << bit);
        let is_open = |&direction: &Vec2| {
            let onward = direction * (0.5 * mover.bulk);
            let reach =
                |surface: &Surface| surface.slide(spot.point, &mut { spot.height }, onward, &mut Meter::default());
            direction == heading
                || surface
                    .as_ref()
                    .is_none_or(|surface| (reach(surface) - spot.point).dot(onward) > 0.5 * onward.length_squared())
        };
        let ways =
            [nearer, -nearer].into_iter().filter_map(|hand| contacts.way_round(heading, stride, hand, 0.0, waived));
        let wanted = { ways }.find(is_open).unwrap_or(heading) * stride;
        let least = if mover.is(STALLED) { 0.0 } else { 0.2 * stride };
        for (bit, limit) in contacts.limits().iter().enumerate() {
            if waived >> bit & 1 != 0 && limit.normal.dot(wanted) > max(limit.most, least) {
                self.claim(slot, limit.slot as usize, priority);
            }
        }
        let walk = contacts.fit(wanted);
        self.progress.ways[slot].is_crowded = contacts.limits().iter().any(|limit| {
            self.progress.movers[limit.slot as usize].can_yield() && limit.normal.dot(wanted) > 0.3 * stride
        });
        if waived != 0 || walk.length() > 0.1 * stride {
            contacts.safe_for = brief;
        }
        Some((walk, 0.0))
    }

    /// The head of a queue orders aside a follower that has wedged it in a door.
    fn unwedge(&mut self, slot: usize, at: usize, is_squeezed: bool, contacts: &mut Contacts) {
        let (movers, mover) = (&self.progress.movers, &self.progress.movers[slot]);
        let is_leader = |at: usize| mover.is_fellow(&movers[at]) && (movers[at].rank, at) < (mover.rank, slot);
        if !mover.is(STALLED) || is_leader(at) {
            return;
        }
        let holds_up = |limit: &&Limit| {
            let is_ahead = limit.normal.dot(mover.heading) > 0.1 || movers[limit.slot as usize].has_settled();
            is_leader(limit.slot as usize) && is_ahead && limit.most < 0.2 * mover.stride
        };
        if let Some(&leader) = contacts.limits().iter().find(holds_up) {
            // It is not the head after all.
            contacts.tightest = leader;
        } else if movers[at].can_yield()
            && (is_squeezed || !mover.is(IN_HORDE) || !self.intents.orders[slot].target.is_some())
        {
            // A little room is enough, so the claim is passed on only a few times.
            let priority = min(self.priority(slot), self.priority(at)).saturating_sub(ONE_STEP);
            self.claim(slot, at, priority & !MAX_DEPTH | (MAX_DEPTH - WEDGE_DEPTH));
        }
    }

    /// The agent is caught between a wall and the body in `at`.
    pub(super) fn squeeze_past(&mut self, slot: usize, at: usize, contacts: &mut Contacts) {
        let priority = self.priority(slot);
        if self.outranks(slot, at, priority) {
            self.claim(slot, at, priority);
        } else if self.progress.movers[slot].is_fellow(&self.progress.movers[at]) {
            self.unwedge(slot, at, true, contacts);
        }
    }

    /// Whether the agent in `at` must make way for the one in `slot`, which has this priority.
    fn outranks(&self, slot: usize, at: usize, priority: Priority) -> bool {
        let (mover, other, theirs) = (&self.progress.movers[slot], &self.progress.movers[at], self.priority(at));
        let is_fellow = mover.is_fellow(other);
        // Of two who make way for the same claim, one that has done so makes room for the other.
        let is_aside = other.is(CLAIMED) && other.stride == 0.0 && theirs | MAX_DEPTH == priority | MAX_DEPTH;
        let (mine, yours) = (&self.intents.orders[slot], &self.intents.orders[at]);
        let is_rival = mine.is_returning()
            && priority >= RETURNING
            && other.is(POSTED)
            && mine.point.distance(yours.point) < mover.bulk + other.bulk;
        other.can_yield()
            && !is_fellow
            && !is_rival
            && priority & MAX_DEPTH < MAX_DEPTH
            && (priority < theirs || is_aside)
    }

    fn claim(&mut self, slot: usize, at: usize, priority: Priority) {
        let until = self.progress.step.saturating_add(self.steps(CLAIM_SECONDS));
        let Progress { movers, ways, schedule, .. } = &mut self.progress;
        let flow = if movers[slot].is(YIELDING) { ways[slot].flow } else { movers[slot].heading };
        let (other, way, priority) = (&mut movers[at], &mut ways[at], priority + 1);
        way.flow = flow;
        (way.inherited, way.claimant, way.until) = (priority, slot as u32, until);
        if !other.is(YIELDING) {
            way.cornered = 0;
            schedule.wake(at);
        }
        (other.flags, other.priority) = (other.flags | CLAIMED, priority);
    }

    /// Replaces the heading of a claimed agent with one that leads out of the claimant's way. Sends it back to its post
    /// once the way is no longer wanted.
    pub(super) fn give_way(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, meter: &mut Meter) {
        meter.spend(12);
        let mover = &self.progress.movers[slot];
        let velocity = if mover.is(CLAIMED) { self.way_out(slot, bodies, maps, meter) } else { None };
        self.progress.movers[slot].priority = self.priority(slot);
        let (mover, order) = (&mut self.progress.movers[slot], &self.intents.orders[slot]);
        if let Some(velocity) = velocity {
            let (heading, stride) = split(velocity);
            (mover.heading, mover.stride) = (if stride > 0.0 { heading } else { mover.heading }, stride);
            mover.flags |= YIELDING | if mover.is(POSTED) { OFF_POST } else { 0 };
            mover.queue = NO_QUEUE;
            self.progress.monitors[slot].displaced = true;
        } else if mover.is(YIELDING) {
            mover.flags &= !YIELDING;
            mover.queue =
                if order.is_active || order.status == MoveStatus::Arrived { order.queue(slot) } else { NO_QUEUE };
            mover.next_check = 0;
        }
        if mover.is(CLAIMED) {
            mover.interval = min(mover.interval, mover.brief);
        } else if mover.is(OFF_POST) && mover.walk == Vec2::ZERO {
            self.return_to_post(slot, bodies, maps);
        }
    }

    /// The velocity with which a claimed agent makes way, or `None` if it may go on as it was.
    fn way_out(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, meter: &mut Meter) -> Option<Vec2> {
        let (attempt_steps, claim_steps) = (self.steps(ATTEMPT_SECONDS), self.steps(CLAIM_SECONDS));
        let Progress { movers, ways, step, .. } = &mut self.progress;
        let (mover, way, spot) = (movers[slot], &mut ways[slot], bodies.spot(slot));
        let is_live = |claimant: &&super::Mover| {
            claimant.is_travelling()
                && *step < way.until
                && (claimant.priority < way.inherited
                    || claimant.is(STALLED) && way.inherited & MAX_DEPTH == MAX_DEPTH - WEDGE_DEPTH + 1)
                && mover.can_yield()
        };
        let Some(claimant) = movers.get(way.claimant as usize).filter(is_live) else {
            movers[slot].flags &= !CLAIMED;
            return None;
        };
        let offset = spot.point - bodies.positions[way.claimant as usize];
        // A wall may have turned the claimant from its heading.
        let is_beside = claimant.blocker as usize == slot && claimant.heading.dot(offset) < 0.3 * offset.length();
        let course = if is_beside { split(claimant.heading + split(offset).0).0 } else { claimant.heading };
        let (along, aside, width) = (course.dot(offset), course.perp_dot(offset), 1.05 * (mover.bulk + claimant.bulk));
        if along < -0.25 * width {
            movers[slot].flags &= !CLAIMED;
            return None;
        }
        let is_ahead =
            mover.stride > 0.0 && mover.heading.dot(offset) > 0.3 * offset.length() && mover.blocker != way.claimant;
        if is_ahead && (mover.heading.dot(way.flow) > 0.0 || !mover.is(super::flag::JOSTLED) && aside.abs() > width) {
            // Its own way leads out of the claimant's.
            return None;
        }
        if claimant.velocity.dot(offset) > 0.0 && offset.length() < 3.0 * width {
            way.until = step.saturating_add(claim_steps);
        }
        if aside.abs() >= width || along > 2.0 * width {
            way.cornered = 0;
            return Some(Vec2::ZERO);
        }
        let is_moving = mover.velocity.length() > 0.15 * mover.pace;
        way.cornered = if is_moving {
            way.cornered / attempt_steps * attempt_steps
        } else {
            way.cornered.saturating_add(mover.interval.min(mover.brief))
        };
        let attempt = way.cornered / attempt_steps;
        if attempt >= if std::mem::take(&mut way.is_crowded) { 12 } else { 4 } {
            (way.own, way.cornered) = (min(way.own, way.inherited.saturating_sub(ONE_STEP) & !MAX_DEPTH), 0);
            movers[slot].flags &= !CLAIMED;
            return None;
        }
        let nearer = if aside > 0.0 { 1.0 } else { -1.0 };
        let surface = maps.get(bodies.traits[slot].map).map(|map| map.surface(bodies.traits[slot].radius));
        let mut reach = |wanted: Vec2| {
            surface
                .as_ref()
                .map_or(wanted, |surface| surface.slide(spot.point, &mut { spot.height }, wanted, meter) - spot.point)
        };
        // It steps aside where the walls let it, on the far side too if it is well ahead.
        for hand in [nearer, -nearer].into_iter().skip(attempt as usize % 4) {
            let wanted = course.perp() * (hand * 1.02 * width - aside);
            if (aside + course.perp_dot(reach(wanted))) * hand > 0.96 * width && (hand == nearer || along > 0.7 * width)
            {
                return Some(split(split(wanted).0 + course).0 * mover.pace);
            }
        }
        // Otherwise it goes before, and at a bend whichever way takes it furthest from the claimant.
        let hand = if attempt % 4 == 3 { -nearer } else { nearer };
        let mut best = (Vec2::ZERO, 0.0);
        for turn in [
            Vec2::new(0.96, 0.28),
            Vec2::new(0.6, -0.8),
            Vec2::new(0.4, 0.92),
            Vec2::new(-0.2, -0.98),
            Vec2::new(-0.2, 0.98),
        ] {
            let reached = reach(course.rotate(Vec2::new(turn.x, turn.y * hand)) * mover.bulk);
            let gain = (offset + reached).length() - offset.length() + 0.3 * reached.length();
            if gain > best.1 {
                best = (reached, gain);
            }
            if gain > 0.7 * mover.bulk {
                break;
            }
        }
        Some(split(if best.1 > 0.0 { best.0 } else { course }).0 * mover.pace)
    }

    /// Ends the order of one that has come to its very goal.
    pub(super) fn take_post(&mut self, slot: usize, bodies: &Bodies) {
        let is_own = !self.intents.orders[slot].field.is_some() && !self.progress.movers[slot].is(QUEUED);
        self.finish(slot, bodies, MoveStatus::Arrived);
        self.progress.movers[slot].set(POSTED, is_own);
    }

    /// Takes the old order up again. Its status stays `Arrived`, so the game hears nothing of it.
    fn return_to_post(&mut self, slot: usize, bodies: &Bodies, maps: &Maps) {
        let (order, way) = (&mut self.intents.orders[slot], &mut self.progress.ways[slot]);
        way.exchanges = if way.inherited >= RETURNING { way.exchanges.saturating_add(1) } else { 0 };
        (order.is_active, order.is_scripted) = (true, false);
        self.set_out(slot, bodies, maps);
    }
}
