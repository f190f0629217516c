//! Going over a group's members, a few in each step. That sets the pace of the march, and finds when it is over.

use glam::Vec2;

use super::assignment::{are_crossed, find_crossed, trade};
use super::{Group, Mode, Phase};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::base::math::{clamp, max, min};
use crate::map::Maps;
use crate::motion::flag::{SLIDING, STALLED};
use crate::motion::order::Role;
use crate::motion::{Guide, Motion, MoveStatus, Mover};
use crate::spatial::Bodies;

/// The anchor slows once a member lags by this many spacings, and stands once it lags by this many more.
const EASY_LAG: f32 = 0.4;
const LAG_RANGE: f32 = 2.0;
/// The share of its pace that a group keeps while a straggler is behind it.
const STRAGGLER_PACE: f32 = 0.6;
/// The margins of a trade, in spacings squared: before the members set out, and while they walk.
const FIRST_MARGIN: f32 = 1e-3;
const MARGIN: f32 = 0.2;
/// A straggler looks for the corridor this often, in seconds. One that has lost it waits four times as long.
const JOIN_SECONDS: f32 = 0.5;
/// One that has lost it this often keeps to its own route.
const MAX_LOSSES: u32 = 4;
/// A group looks for a way round bodies that will not move this often at most, in seconds.
const DETOUR_SECONDS: f32 = 5.0;
/// At the goal, it waits this many seconds for members who cannot move.
const LONGEST_STUN: f32 = 10.0;
/// Members trade slots there until it has stood for this many seconds, and for as long as it takes each to walk this many
/// spacings. Behind a thin wall, a trade may not be the gain that it seems.
const TRADING_SECONDS: f32 = 5.0;
const TRADING_SPACINGS: f32 = 2.0;

/// What a round of reviews has found.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// The pace of the slowest who can move, or 0.
    pace: f32,
    /// Of those in the ranks who can move: how many, and how far the first and the last are behind their places.
    ranked: u32,
    lags: [f32; 2],
    has_straggler: bool,
    /// How many have yet to arrive, and how many of those can move.
    unfinished: u32,
    walking: u32,
}
stored!(Tally { pace, ranked, lags, has_straggler, unfinished, walking });

impl Motion {
    /// Returns how the group has ended, if it has.
    pub(super) fn review(
        &mut self,
        handle: Handle,
        group: &mut Group,
        bodies: &Bodies,
        maps: &Maps,
        meter: &mut Meter,
    ) -> Option<MoveStatus> {
        // The first round is done at once, since nobody moves before the pace is known.
        let steps = if group.pace == 0.0 { 1 } else { self.intervals.longest as usize };
        let (phase, mut extent) = (group.phase, None);
        for _ in 0..group.members.len().div_ceil(steps) {
            let at = group.reviewed as usize;
            if at >= group.members.len() || meter.is_spent() || group.phase != phase {
                break;
            }
            meter.spend(4);
            if self.is_still_in(handle, group.members[at].agent, bodies)
                && self.review_member(handle, group, at, &mut extent, bodies, maps, meter)
            {
                group.reviewed += 1;
            } else {
                self.strike_off(handle, group, at, bodies);
            }
        }
        if group.phase != phase {
            return None;
        }
        if (group.untraded as usize) < group.members.len() {
            self.untangle(handle, group, 1, bodies, maps, meter);
        }
        if (group.reviewed as usize) < group.members.len() || group.members.is_empty() {
            return None;
        }
        meter.spend(group.members.len() as u32 / 2);
        self.end_round(group, bodies)
    }

    /// Returns false if the member has given up.
    #[allow(clippy::too_many_arguments, reason = "it is the body of the review's loop")]
    fn review_member(
        &mut self,
        handle: Handle,
        group: &mut Group,
        at: usize,
        extent: &mut Option<[Vec2; 2]>,
        bodies: &Bodies,
        maps: &Maps,
        meter: &mut Meter,
    ) -> bool {
        let (member, now) = (group.members[at], self.progress.step);
        let slot = member.agent.slot();
        let (mover, order, body) = (self.progress.movers[slot], self.intents.orders[slot], bodies.traits[slot]);
        let (place, spot) = (group.places[member.place as usize], bodies.spot(slot));
        let has_stopped = !order.is_active || order.is_returning();
        let is_far = spot.point.distance(order.point) > 4.0 * group.spacing;
        let is_cut_off = order.status == MoveStatus::Partial && is_far && member.mode == Mode::Parking;
        if has_stopped
            && member.mode != Mode::InRanks
            && (is_cut_off || matches!(order.status, MoveStatus::Stuck | MoveStatus::Unreachable))
        {
            // It leaves, and says why itself.
            self.progress.stops.push((member.agent, order.status));
            self.intents.orders[slot].role = Role::Alone;
            group.outcome = if group.members.len() == 1 { MoveStatus::Stuck } else { group.outcome };
            return false;
        }

        let map = maps.get(body.map);
        let is_forming = group.phase == Phase::Forming;
        if is_forming {
            group.members[at].position = spot.point - group.goal.point;
        }
        let sees = |to, meter: &mut Meter| map.is_none_or(|map| map.is_clear(spot, to, 0.5 * body.radius, meter));
        let is_due = now >= member.wait_until;
        match member.mode {
            Mode::Parking => {}
            Mode::InRanks if is_forming && member.cursor.along > group.corridor.length() - 2.0 * group.spacing => {
                self.park(group, at, bodies, maps)
            }
            Mode::Straggling if is_forming && has_stopped => self.park(group, at, bodies, maps),
            _ if is_forming && is_due && sees(place.slot, meter) => self.park(group, at, bodies, maps),
            Mode::InRanks => {
                let is_rubbing = mover.is(SLIDING) && mover.velocity.dot(mover.heading) < 0.5 * mover.stride;
                if mover.guide != Guide::Direct || is_rubbing && !sees(group.point_ahead(&member, &mover), meter) {
                    group.members[at].losses = member.losses.saturating_add(1);
                    group.members[at].wait_until = now.saturating_add(self.steps_of(4.0 * JOIN_SECONDS));
                    self.fall_out(group, at, bodies, maps);
                } else if is_forming && is_due {
                    group.members[at].wait_until = now.saturating_add(self.steps_of(0.5 * JOIN_SECONDS));
                }
            }
            Mode::Straggling if is_due => {
                group.members[at].wait_until = now.saturating_add(self.steps_of(JOIN_SECONDS));
                if member.losses < MAX_LOSSES && !has_stopped {
                    let extent = *extent.get_or_insert_with(|| group.extent());
                    self.join(group, at, extent, bodies, maps, meter);
                }
            }
            Mode::Straggling => {}
        }
        self.get_past_blocker(handle, group, at, &mover, bodies, maps);

        let (member, tally) = (group.members[at], &mut group.tally);
        let is_finished = member.mode == Mode::Parking
            && (!self.intents.orders[slot].is_active || self.intents.orders[slot].is_returning());
        tally.unfinished = tally.unfinished.saturating_add(u32::from(!is_finished));
        if mover.pace > 0.0 && !is_finished {
            tally.walking = tally.walking.saturating_add(1);
            tally.pace = if tally.pace > 0.0 { min(tally.pace, mover.pace) } else { mover.pace };
            let due = group.anchor.along + place.offset.x;
            if member.mode == Mode::InRanks {
                let lag = due - member.cursor.along;
                tally.lags =
                    if tally.ranked == 0 { [lag; 2] } else { [min(tally.lags[0], lag), max(tally.lags[1], lag)] };
                tally.ranked = tally.ranked.saturating_add(1);
            } else {
                tally.has_straggler |= !has_stopped && mover.rank > group.corridor.length() - due;
            }
        }
        true
    }

    /// Trades places with a fellow who is in the way. If that is a body that will not move, the group finds another route.
    fn get_past_blocker(
        &mut self,
        handle: Handle,
        group: &mut Group,
        at: usize,
        mover: &Mover,
        bodies: &Bodies,
        maps: &Maps,
    ) {
        let (blocker, now) = (mover.blocker as usize, self.progress.step);
        let Some(other) = self.progress.movers.get(blocker) else { return };
        if self.group_of(blocker) == handle {
            let other = self.intents.groups.seats[blocker].1 as usize;
            let margin = MARGIN * group.spacing * group.spacing;
            if group.members.get(other).is_some_and(|other| are_crossed(&group.members[at], other, margin)) {
                self.trade_places(handle, group, at, other, bodies, maps);
            }
        } else if mover.is(STALLED)
            && other.is_fixture()
            && group.members[at].mode == Mode::InRanks
            && now >= group.next_detour
            && group.map.is_some()
        {
            (group.detours, group.next_detour) = (true, now.saturating_add(self.steps_of(DETOUR_SECONDS)));
            group.enter(Phase::Starting, now);
        }
    }

    fn end_round(&mut self, group: &mut Group, bodies: &Bodies) -> Option<MoveStatus> {
        let (tally, now, [low, high]) = (std::mem::take(&mut group.tally), self.progress.step, group.extent());
        group.reviewed = 0;
        if tally.pace > 0.0 {
            group.pace = if group.top_pace > 0.0 { min(tally.pace, group.top_pace) } else { tally.pace };
        }
        if tally.lags[1] - tally.lags[0] > group.spacing || group.phase == Phase::Forming {
            group.untraded = 0;
        }
        if group.phase == Phase::Forming {
            if tally.walking > 0 {
                group.last_walked = now;
            } else if tally.unfinished == 0 || now.saturating_sub(group.last_walked) > self.steps_of(LONGEST_STUN) {
                // Whoever is still held keeps its order, and reports its own arrival.
                return Some(group.outcome);
            }
            return None;
        }
        // Those who wait in a narrow place would keep the others from ever catching up. So there the anchor keeps just ahead
        // of the first, and it waits for the last only where there is room for all.
        let is_narrow = group.corridor.is_narrow(group.anchor, group.spacing - low.x, high.x + group.spacing);
        let lag = tally.lags[usize::from(!is_narrow)] - group.stride * 0.5 * self.intervals.longest as f32;
        let share = clamp(1.0 - (lag / group.spacing - EASY_LAG) / LAG_RANGE, 0.0, 1.0);
        group.stride =
            group.pace * min(share, if tally.has_straggler && tally.ranked > 0 { STRAGGLER_PACE } else { 1.0 });
        if tally.walking == 0 {
            group.stride = 0.0;
        }
        if group.anchor.along + max(high.x, 0.0) + 2.0 * group.spacing >= group.corridor.length() {
            for at in 0..group.members.len() {
                let member = &mut group.members[at];
                member.position = bodies.positions[member.agent.slot()] - group.goal.point;
                member.bound_for = group.places[member.place as usize].slot.point - group.goal.point;
            }
            group.enter(Phase::Closing, now);
            group.last_walked = now;
        }
        None
    }

    /// Has members look for trades, until about `pairs` have been tested or none is left.
    pub(super) fn untangle(
        &mut self,
        handle: Handle,
        group: &mut Group,
        pairs: usize,
        bodies: &Bodies,
        maps: &Maps,
        meter: &mut Meter,
    ) {
        let count = group.members.len();
        let is_first = matches!(group.phase, Phase::Assigning | Phase::Closing);
        let margin = if is_first { FIRST_MARGIN } else { MARGIN } * group.spacing * group.spacing;
        for _ in 0..pairs.div_ceil(max(count, 1)) {
            if group.untraded as usize >= count || meter.is_spent() {
                return;
            }
            meter.spend(4 + count as u32 / 2);
            let (at, mut start) = (group.trader as usize % count, 0);
            (group.trader, group.untraded) = (at as u32 + 1, group.untraded + 1);
            while let Some(other) = find_crossed(&group.members, at, start, margin) {
                meter.spend(4);
                self.trade_places(handle, group, at, other, bodies, maps);
                (start, group.untraded) = (other + 1, 0);
            }
        }
    }

    fn trade_places(&mut self, handle: Handle, group: &mut Group, a: usize, b: usize, bodies: &Bodies, maps: &Maps) {
        if group.phase >= Phase::Marching {
            let may_trade = |at: usize| {
                let member = &group.members[at];
                self.is_still_in(handle, member.agent, bodies)
                    && (member.mode != Mode::Straggling || group.phase > Phase::Marching)
            };
            let patience = TRADING_SECONDS * self.step_hz
                + TRADING_SPACINGS * group.spacing * group.members.len() as f32 / group.pace;
            if !may_trade(a)
                || !may_trade(b)
                || group.phase == Phase::Forming && self.progress.step.saturating_sub(group.since) as f32 > patience
            {
                return;
            }
        }
        trade(&mut group.members, a, b);
        for at in [a, b] {
            if group.phase >= Phase::Marching && group.members[at].mode == Mode::Parking {
                self.park(group, at, bodies, maps);
                group.tally.unfinished = max(group.tally.unfinished, 1);
            }
        }
    }

    /// Removes a member. Whoever has the last place takes over its place, and trades then spread that move over the ranks.
    pub(super) fn strike_off(&mut self, handle: Handle, group: &mut Group, at: usize, bodies: &Bodies) {
        let gone = group.members.swap_remove(at);
        self.intents.groups.dismissed.push((gone.agent, false, Vec2::ZERO));
        if let Some(moved) = group.members.get(at).filter(|moved| self.is_still_in(handle, moved.agent, bodies)) {
            self.intents.groups.seats[moved.agent.slot()].1 = at as u32;
        }
        let last = group.members.iter_mut().reduce(|a, b| if b.place > a.place { b } else { a });
        if let Some(last) =
            last.filter(|last| last.place > gone.place && group.closes_ranks && group.phase < Phase::Forming)
        {
            (last.place, last.bound_for, group.untraded) = (gone.place, gone.bound_for, 0);
        }
    }
}
