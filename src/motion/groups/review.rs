//! Going over a group's members, a few in each step. That sets the pace of the march, and finds when it is over.

use glam::Vec2;

use super::assignment::fill_from_far_end;
use super::{Group, Mode, Phase};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::base::math::{clamp, max, min};
use crate::map::Maps;
use crate::motion::flag::STALLED;
use crate::motion::{Motion, MoveStatus};
use crate::spatial::Bodies;

/// The anchor slows once a member lags by this many spacings, and all but stands once it lags by this many more.
const EASY_LAG: f32 = 0.03;
const LAG_RANGE: f32 = 2.0;
/// The shares of its pace that a group keeps whatever happens, and while a straggler is behind it.
const LEAST_PACE: f32 = 0.05;
const STRAGGLER_PACE: f32 = 0.6;
/// A group looks for a way round bodies that will not move this often at most, in seconds.
const DETOUR_SECONDS: f32 = 5.0;
/// At the goal, it waits this many seconds for members who cannot move.
const LONGEST_STUN: f32 = 10.0;

/// What a round of reviews has found.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Whether anyone has yet to reach its slot, and the pace of the slowest of those who can move, or 0.
    pub is_unfinished: bool,
    pace: f32,
    /// Whether any of those is in the ranks, and how far the first and the last of them are behind their places.
    has_ranks: bool,
    lags: [f32; 2],
    has_straggler: bool,
}
stored!(Tally { is_unfinished, pace, has_ranks, lags, has_straggler });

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
        let phase = group.phase;
        for _ in 0..group.members.len().div_ceil(steps) {
            let at = group.reviewed as usize;
            if at >= group.members.len() || meter.is_spent() || group.phase != phase {
                break;
            }
            meter.spend(4);
            if self.is_still_in(handle, group.members[at].agent, bodies)
                && self.check_member(group, at, bodies, maps, meter)
            {
                self.get_past_blocker(handle, group, at, bodies, maps, meter);
                self.count_in(group, at);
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
        self.end_round(group, bodies, meter)
    }

    /// Adds a member to the tally of the round.
    fn count_in(&self, group: &mut Group, at: usize) {
        let (member, tally) = (&group.members[at], &mut group.tally);
        let (mover, order) = (&self.progress.movers[member.agent.slot()], &self.intents.orders[member.agent.slot()]);
        if member.mode == Mode::Parked {
            return;
        }
        tally.is_unfinished = true;
        if mover.pace == 0.0 {
            return;
        }
        tally.pace = if tally.pace > 0.0 { min(tally.pace, mover.pace) } else { mover.pace };
        let due = group.anchor.along + group.places[member.place as usize].offset.x;
        if member.mode == Mode::InRanks {
            let lag = member.lag;
            tally.lags = if tally.has_ranks { [min(tally.lags[0], lag), max(tally.lags[1], lag)] } else { [lag; 2] };
            tally.has_ranks = true;
        } else {
            tally.has_straggler |= order.is_active && mover.rank > group.corridor.length() - due;
        }
    }

    /// Trades places with a fellow who is in the way. If that is a body that will not move, the group finds another route.
    fn get_past_blocker(
        &mut self,
        handle: Handle,
        group: &mut Group,
        at: usize,
        bodies: &Bodies,
        maps: &Maps,
        meter: &mut Meter,
    ) {
        let mover = &self.progress.movers[group.members[at].agent.slot()];
        let (blocker, now) = (mover.blocker as usize, self.progress.step);
        let Some(other) = self.progress.movers.get(blocker) else { return };
        if self.group_of(blocker) == handle {
            let other = self.intents.groups.seats[blocker].1 as usize;
            self.trade_with_blocker(handle, group, at, other, bodies, maps, meter);
        } else if mover.is(STALLED)
            && other.is_fixture()
            && group.members[at].mode == Mode::InRanks
            && now >= group.next_detour
            && group.map.is_some()
        {
            self.discover_fixtures(group.members[at].agent.slot(), bodies);
            (group.detours, group.next_detour) = (true, now.saturating_add(self.steps_of(DETOUR_SECONDS)));
            self.plan_again(group);
        }
    }

    fn end_round(&mut self, group: &mut Group, bodies: &Bodies, meter: &mut Meter) -> Option<MoveStatus> {
        let (tally, now, [low, high]) = (std::mem::take(&mut group.tally), self.progress.step, group.extent);
        group.reviewed = 0;
        if tally.pace > 0.0 {
            group.pace = if group.top_pace > 0.0 { min(tally.pace, group.top_pace) } else { tally.pace };
        }
        if tally.lags[1] - tally.lags[0] > group.spacing || group.phase == Phase::Forming {
            group.untraded = 0;
        }
        if group.phase == Phase::Forming {
            if tally.pace > 0.0 || group.wanted.point != group.goal.point {
                group.last_walked = now;
            } else if !tally.is_unfinished || now.saturating_sub(group.last_walked) > self.steps_of(LONGEST_STUN) {
                // Whoever is still held keeps its order, and reports its own arrival.
                return Some(group.outcome);
            }
            return None;
        }
        // Those who wait in a narrow place would keep the others from ever catching up. So there the anchor keeps just ahead
        // of the first, and it waits for the last only where there is room for all.
        let is_narrow = group.corridor.is_narrow(group.anchor, group.spacing - low.x, high.x + group.spacing);
        let lag = tally.lags[usize::from(!is_narrow)];
        let share = clamp(1.0 - (lag / group.spacing - EASY_LAG) / LAG_RANGE, LEAST_PACE, 1.0);
        group.stride =
            group.pace * min(share, if tally.has_straggler && tally.has_ranks { STRAGGLER_PACE } else { 1.0 });
        if tally.pace == 0.0 {
            group.stride = 0.0;
        }
        if group.anchor.along + max(high.x, 0.0) + 2.0 * group.spacing >= group.corridor.length() {
            let files_in = group.is_cramped && is_narrow;
            meter.spend(group.members.len() as u32 * if files_in { 12 } else { 2 });
            if files_in {
                fill_from_far_end(group, meter);
            }
            for member in &mut group.members {
                member.position = bodies.positions[member.agent.slot()] - group.goal.point;
                member.bound_for = group.places[member.place as usize].slot.point - group.goal.point;
            }
            group.enter(if files_in { Phase::Forming } else { Phase::Closing }, now);
            group.last_walked = now;
        }
        None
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
