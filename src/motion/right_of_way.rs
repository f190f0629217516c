//! Getting past a body that is in the way: round it if there is room, and otherwise by right of way.
//!
//! Local avoidance cannot settle who goes first in a gap. That is priority inheritance with backtracking, after Okumura and
//! others (2019). The one with the better `priority` claims the way. The other walks out of it (`yielding`), and uses the
//! claimant's priority on those behind. One who finds no way out takes the priority over, and the roles change.

use glam::Vec2;

use super::contacts::{Contacts, Limit};
use super::flag::{
    BRUSHING, CLAIMED, CRAMPED, IN_HORDE, IN_VIEW, JOSTLED, ORCA, POSTED, SETTLED, SLIDING, SQUEEZED, STALLED, TURNED,
    YIELDING,
};
use super::order::Role;
use super::priority::{MAX_DEPTH, ONE_STEP, Priority, RETURNING, Standing};
use super::{Guide, Motion, Mover, Progress};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::{max, min, split};
use crate::map::{Maps, Surface};
use crate::spatial::Bodies;

/// A claim lapses this many seconds after the claimant was last held up, or last came nearer.
pub const CLAIM_SECONDS: f32 = 0.6;
/// How many times a claim on a fellow may be passed on.
pub const WEDGE_DEPTH: Priority = 3;
/// The cosine of the sharpest turn round a body that could make way, one that has reached the same goal, and one that is fixed.
const TURN_ROUND_MOVABLE: f32 = 0.0;
const TURN_ROUND_FELLOW: f32 = -0.65;
const TURN_ROUND_FIXED: f32 = -0.85;
/// The overlap of two who brush by each other, as a share of their two radii.
const BRUSH: f32 = 0.15;
/// One who uses ORCA brushes by only after getting no nearer for this many seconds, or among others who do.
const JAM_SECONDS: f32 = 15.0;
/// After getting no nearer for this many seconds, it no longer goes round one who stands and could make way.
const FUTILE_SECONDS: f32 = 2.0;
/// Seconds for which an agent stays cramped after it last found no room.
const CRAMPED_SECONDS: f32 = 0.7;
/// An agent turns back at most once in this many seconds, or it would tremble between two choices.
const STEADY_SECONDS: f32 = 0.2;

#[derive(Clone, Copy, Default)]
pub struct RightOfWay {
    pub standing: Standing,
    /// While the agent is claimed: the claim's priority, who made it, and the step at which it lapses.
    pub inherited: Priority,
    pub claimant: u32,
    pub until: u32,
    /// The heading of the one with whom the claim began.
    pub flow: Vec2,
    /// The steps for which it has been trying to yield, and has not moved.
    pub cornered: u32,
    /// In that time other bodies have stopped it, and not walls alone.
    pub is_crowded: bool,
    /// It has left the claimant's way, and only keeps out of it.
    pub is_aside: bool,
    cramped_until: u32,
    /// The direction in which it last moved among others, and the step before which it may not turn back.
    direction: Vec2,
    steady_until: u32,
}
stored!(RightOfWay {
    standing,
    inherited,
    claimant,
    until,
    flow,
    cornered,
    is_crowded,
    is_aside,
    cramped_until,
    direction,
    steady_until
});

impl Mover {
    /// Whether it has stalled against a wall, and no horde will carry it on.
    #[inline(always)]
    pub fn is_pinned(&self) -> bool {
        self.flags & (STALLED | SLIDING | IN_HORDE) == STALLED | SLIDING
    }

    /// The overlap that it and a stranger put up with.
    #[inline(always)]
    pub fn give(&self, other: &Self) -> f32 {
        if (self.flags | other.flags) & BRUSHING == 0 { 0.0 } else { self.brush(other) }
    }

    #[inline(never)]
    fn brush(&self, other: &Self) -> f32 {
        if self.can_yield() && other.can_yield() { BRUSH * (self.bulk + other.bulk) } else { 0.0 }
    }
}

impl Motion {
    pub(super) fn steps(&self, seconds: f32) -> u32 {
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
        // Walls may turn each try at going round into a loop.
        let is_futile =
            !is_fellow && other.guide == Guide::Rest && self.progress.monitors[slot].waited > FUTILE_SECONDS;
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
                let aside = mover.heading.perp() * (hand * (mover.bulk + other.bulk - mover.give(other)));
                let (onward, centre) = (direction * (0.5 * mover.bulk), bodies.positions[at]);
                let mut reach = |offset: Vec2| surface.reach(spot, offset, meter);
                let wanted = aside + mover.heading.perp() * mover.heading.perp_dot(centre - spot.point);
                reach(onward).dot(onward) > 0.7 * onward.length_squared()
                    && (reach(wanted) - wanted).dot(aside) > -0.05 * aside.length_squared()
            });
            if is_roomy && (is_fixed || !mover.is(STALLED) && !is_futile) {
                contacts.safe_for = brief;
                return Some((direction * mover.stride, hand));
            }
        }
        if is_fellow {
            self.progress.movers[slot].flags |= if is_committed { SETTLED } else { 0 };
            return None;
        }

        let walk = self.press_on(slot, bodies, surface, nearer, brief, contacts);
        Some((walk, 0.0))
    }

    /// The velocity of one who keeps clear only of those who will not make way for it, and claims the way from the others.
    fn press_on(
        &mut self,
        slot: usize,
        bodies: &Bodies,
        surface: Option<Surface>,
        hand: f32,
        brief: f32,
        contacts: &mut Contacts,
    ) -> Vec2 {
        self.cramp(slot, contacts);
        let (mover, priority) = (&self.progress.movers[slot], self.priority(slot));
        let (heading, stride, limits) = (mover.heading, mover.stride, contacts.limits().iter().enumerate());
        let waived = limits
            .fold(0, |bits, (bit, limit)| bits | u32::from(self.outranks(slot, limit.slot as usize, priority)) << bit);
        let is_open = |&direction: &Vec2| {
            let onward = direction * (0.5 * mover.bulk);
            let reach = |surface: &Surface| surface.reach(bodies.spot(slot), onward, &mut Meter::default());
            direction == heading
                || surface.as_ref().is_none_or(|surface| reach(surface).dot(onward) > 0.5 * onward.length_squared())
        };
        let ways = [hand, -hand].into_iter().filter_map(|hand| contacts.way_round(heading, stride, hand, 0.0, waived));
        let wanted = { ways }.find(is_open).unwrap_or(heading) * stride;
        let least = if mover.is(STALLED) { 0.0 } else { 0.2 * stride };
        for (bit, limit) in contacts.limits().iter().enumerate() {
            if waived >> bit & 1 != 0 && limit.normal.dot(wanted) > max(limit.most, least) {
                self.claim(slot, limit.slot as usize, priority);
            }
        }
        let walk = contacts.fit(wanted);
        self.progress.ways[slot].is_crowded |= contacts.limits().iter().any(|limit| {
            self.progress.movers[limit.slot as usize].can_yield() && limit.normal.dot(wanted) > 0.3 * stride
        });
        if waived != 0 || walk.length() > 0.1 * stride {
            contacts.safe_for = brief;
        }
        walk
    }

    /// Notes that the agent has found no room to pass.
    fn cramp(&mut self, slot: usize, contacts: &Contacts) {
        self.progress.ways[slot].cramped_until = self.progress.step.saturating_add(self.steps(CRAMPED_SECONDS));
        // A horde is packed tightly enough as it is, and ORCA is chosen so that bodies do not touch. One who
        // cannot brake at once would go too deep.
        let is_jammed = self.progress.monitors[slot].waited > JAM_SECONDS
            || contacts.limits().iter().any(|limit| self.progress.movers[limit.slot as usize].is(BRUSHING));
        #[cfg(feature = "inertia")]
        let is_nimble = self.agility(slot) == super::Agility::default();
        #[cfg(not(feature = "inertia"))]
        let is_nimble = true;
        let mover = &mut self.progress.movers[slot];
        if !mover.is(IN_HORDE) {
            mover.flags |= CRAMPED | if is_jammed || !mover.is(ORCA) && is_nimble { BRUSHING } else { 0 };
        }
    }

    /// The head of a queue orders aside a follower that has wedged it in a door.
    fn unwedge(&mut self, slot: usize, at: usize, is_squeezed: bool, contacts: &mut Contacts) {
        let (movers, mover) = (&self.progress.movers, &self.progress.movers[slot]);
        let is_leader = |at: usize| mover.is_fellow(&movers[at]) && (movers[at].rank, at) < (mover.rank, slot);
        if !mover.is(STALLED) || is_leader(at) {
            return;
        }
        // Fellows may take different routes to one goal, and meet head on.
        let is_oncoming =
            !mover.is(IN_VIEW) && movers[at].is_travelling() && movers[at].heading.dot(mover.heading) < -0.5;
        let holds_up = |limit: &&Limit| {
            let is_ahead = limit.normal.dot(mover.heading) > 0.1 || movers[limit.slot as usize].has_settled();
            is_leader(limit.slot as usize) && is_ahead && limit.most < 0.2 * mover.stride
        };
        if let Some(&leader) = contacts.limits().iter().find(holds_up) {
            // It is not the head after all.
            contacts.tightest = leader;
        } else if movers[at].can_yield()
            && (is_squeezed || is_oncoming || !mover.is(IN_HORDE) || !self.intents.orders[slot].target.is_some())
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
            if self.progress.monitors[slot].waited > FUTILE_SECONDS {
                self.cramp(slot, contacts);
            }
        } else if self.progress.movers[slot].is_fellow(&self.progress.movers[at]) {
            self.unwedge(slot, at, true, contacts);
        }
    }

    /// Whether the agent in `at` must make way for the one in `slot`, which has this priority.
    fn outranks(&self, slot: usize, at: usize, priority: Priority) -> bool {
        let (mover, other, theirs) = (&self.progress.movers[slot], &self.progress.movers[at], self.priority(at));
        let is_fellow = mover.is_fellow(other);
        // Of two who make way for the same claim, one that has done so makes room for the other.
        let is_aside = other.is(CLAIMED)
            && (other.stride == 0.0 || self.progress.ways[at].is_aside)
            && theirs | MAX_DEPTH == priority | MAX_DEPTH;
        let (mine, yours) = (&self.intents.orders[slot], &self.intents.orders[at]);
        let is_rival = mine.is_returning()
            && priority >= RETURNING
            && other.is(POSTED)
            && mine.point.distance(yours.point) < mover.bulk + other.bulk;
        // Between the files of a formation there is no room to step aside, so it flows round one who stands.
        let is_bystander = mine.role == Role::Member && other.guide == Guide::Rest && !mover.is(STALLED);
        other.can_yield()
            && !is_bystander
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
            (way.cornered, way.is_crowded) = (0, false);
            schedule.wake(at);
        }
        (other.flags, other.priority) = (other.flags | CLAIMED, priority);
    }

    /// Ends the update of one who is getting past others, or is pushed to and fro.
    #[inline(never)]
    pub(super) fn steady(&mut self, slot: usize) {
        let (now, steps) = (self.progress.step, self.steps(STEADY_SECONDS));
        let (mover, way) = (&mut self.progress.movers[slot], &mut self.progress.ways[slot]);
        if now >= way.cramped_until && !mover.is(JOSTLED | CLAIMED) {
            mover.flags &= !(CRAMPED | BRUSHING);
        }
        if mover.velocity.length() > 0.1 * mover.pace {
            if mover.velocity.dot(way.direction) < 0.0 {
                way.steady_until = now.saturating_add(steps);
            }
            way.direction = split(mover.velocity).0;
        }
        let onward = mover.walk.dot(way.direction);
        // ORCA is chosen so that bodies hardly overlap, and that comes first.
        if onward < 0.0 && now < way.steady_until && mover.flags & (ORCA | SQUEEZED) != ORCA | SQUEEZED {
            (mover.walk, mover.interval) = (mover.walk - way.direction * onward, min(mover.interval, mover.brief));
        } else if onward < -0.1 * mover.pace {
            (way.steady_until, way.direction) = (now.saturating_add(steps + mover.interval), split(mover.walk).0);
        }
        mover.set(TURNED, now < way.steady_until);
    }
}
