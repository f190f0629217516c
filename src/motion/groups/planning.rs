//! From a group's order to the start of its march. Each phase keeps its place when the budget runs out.

use glam::Vec2;

use super::corridor::Cursor;
use super::placement::{Ground, Placement};
use super::{Group, Mode, Phase, assignment};
use crate::base::budget::Meter;
use crate::base::handle::Handle;
use crate::base::math::{clamp, max, min, split};
use crate::map::{Map, Maps};
use crate::motion::path_queue::Job;
use crate::motion::{Guide, Motion, MoveStatus, Progress, flag};
use crate::paths::{Spot, Trip, Verdict};
use crate::spatial::Bodies;

/// A group waits this many seconds at most for its assignment, which then goes on during the march.
const ASSIGNMENT_SECONDS: f32 = 0.3;
/// The pairs that it tests in a step at most, whatever the budget.
const PAIRS: usize = 40_000;
/// How often it checks its route against the map's edits and its goal's moves, in seconds.
const CHECK_SECONDS: f32 = 0.4;
/// It plans again when its goal has moved by this share of the distance left.
const DRIFT: f32 = 0.2;

impl Group {
    pub(super) fn enter(&mut self, phase: Phase, now: u32) {
        (self.phase, self.since, self.reviewed, self.untraded) = (phase, now, 0, 0);
        self.tally = Default::default();
    }

    /// Puts each slot where the formation alone would.
    fn lay_slots(&mut self, map: Option<&Map>) {
        let (end, [low, high]) = (self.corridor.end(), self.extent);
        if !self.has_facing {
            // A short last leg says little about where the group comes from.
            let along = self.corridor.length() - max(0.5 * (high.x - low.x), 2.0 * self.spacing);
            let [before, last] =
                [along, f32::MAX].map(|along| self.corridor.lane_at(0.5, &mut Cursor::at(along)).forward);
            self.facing = split(last * 1.01 + before).0;
        }
        // A formation may stand round a goal that nobody can stand on.
        let surrounds = self.goal.point.distance(end.point) < low.abs().max(high.abs()).max_element();
        if surrounds && map.is_some_and(|map| !map.connects(self.goal, self.goal, self.radius)) {
            self.outcome = MoveStatus::Arrived;
        }
        let middle = if surrounds { self.goal.point } else { end.point };
        self.places
            .iter_mut()
            .for_each(|place| place.slot = Spot { point: middle + self.facing.rotate(place.offset), ..end });
        self.placement = Placement::default();
    }
}

impl Motion {
    /// One step of a group. Returns how it has ended, if it has.
    pub(super) fn lead(
        &mut self,
        handle: Handle,
        group: &mut Group,
        bodies: &Bodies,
        maps: &Maps,
        meter: &mut Meter,
    ) -> Option<MoveStatus> {
        let (map, now) = (maps.get(group.map), self.progress.step);
        meter.spend(8);
        if group.phase >= Phase::Marching {
            group.anchor.along += group.stride;
        }
        while !meter.is_spent() {
            let phase = group.phase;
            if group.members.is_empty() || group.outcome == MoveStatus::Stuck {
                return Some(if group.outcome == MoveStatus::Stuck {
                    MoveStatus::Stuck
                } else {
                    MoveStatus::Cancelled
                });
            }
            match phase {
                Phase::Starting => self.seek_route(handle, group, bodies, maps, meter),
                Phase::Routing | Phase::Scattered => {
                    if let Some(status) = self.await_route(handle, group, bodies, maps, meter) {
                        return Some(status);
                    }
                }
                Phase::Surveying => {
                    group.corridor.survey(map, group.radius, &mut None.into_iter(), meter);
                    if group.corridor.is_surveyed() {
                        group.lay_slots(map);
                        group.enter(Phase::Placing, now);
                    }
                }
                Phase::Placing => {
                    let Group { facing, radius, spacing, .. } = *group;
                    let ground = map.map(|map| Ground { map, entry: group.corridor.end(), facing, radius, spacing });
                    if let Some(hidden) =
                        ground.map_or(Some(0), |ground| group.placement.advance(&mut group.places, &ground, meter))
                    {
                        group.is_cramped = hidden as usize > group.places.len() / 4;
                        group.enter(Phase::Joining, now);
                    }
                }
                Phase::Joining => self.gather(handle, group, bodies, maps, meter),
                Phase::Assigning | Phase::Closing => {
                    let is_late = now.saturating_sub(group.since) as f32 > ASSIGNMENT_SECONDS * self.step_hz;
                    self.untangle(handle, group, PAIRS, bodies, maps, meter);
                    if is_late || group.untraded as usize >= group.members.len() {
                        group.enter(if phase == Phase::Closing { Phase::Forming } else { Phase::Marching }, now);
                    }
                }
                Phase::Marching | Phase::Forming => {
                    self.check_corridor(group, map, meter);
                    self.check_goal(group);
                    if group.phase == phase {
                        return self.review(handle, group, bodies, maps, meter);
                    }
                }
            }
            if group.phase == phase {
                break;
            }
        }
        None
    }

    /// Has the widest member search for the route. Of equals, that is the one nearest to the middle.
    fn seek_route(&mut self, handle: Handle, group: &mut Group, bodies: &Bodies, maps: &Maps, meter: &mut Meter) {
        meter.spend(6 * group.members.len() as u32);
        for at in (0..group.members.len()).rev() {
            if !self.is_still_in(handle, group.members[at].agent, bodies) {
                self.strike_off(handle, group, at, bodies);
            }
        }
        let (middle, map) = (group.middle(bodies), maps.get(group.map));
        let merit = |slot: usize| {
            let (body, spot, mover) = (bodies.traits[slot], bodies.spot(slot), &self.progress.movers[slot]);
            let is_ready = body.map == group.map && !mover.is(flag::OUTSIDE) && mover.guide != Guide::Cross;
            let connects = is_ready && map.is_none_or(|map| map.connects(spot, group.goal, body.radius));
            (is_ready, connects, body.radius, -spot.point.distance_squared(middle))
        };
        let merits = group.members.iter().map(|member| member.agent.slot()).map(|slot| (merit(slot), slot));
        if let Some((_, slot)) = merits.reduce(|best, other| if other.0 > best.0 { other } else { best }) {
            self.ask_for_route(group, slot, bodies, maps);
        } else {
            group.enter(Phase::Routing, self.progress.step);
        }
    }

    fn ask_for_route(&mut self, group: &mut Group, slot: usize, bodies: &Bodies, maps: &Maps) {
        group.pathfinder = bodies.handle(slot);
        group.enter(Phase::Routing, self.progress.step);
        self.send_member(slot, group.goal, 0.0, bodies, maps);
        let Progress { movers, monitors, paths, .. } = &mut self.progress;
        if movers[slot].guide == Guide::Wait && !movers[slot].is(flag::OUTSIDE) {
            // The usual first look might give it a flow field, which has no corners.
            (monitors[slot].wanted, monitors[slot].detours) = (0, group.detours);
            paths.request(slot, &mut monitors[slot], Job::SearchHigh);
        }
    }

    fn await_route(
        &mut self,
        handle: Handle,
        group: &mut Group,
        bodies: &Bodies,
        maps: &Maps,
        meter: &mut Meter,
    ) -> Option<MoveStatus> {
        let (slot, now) = (group.pathfinder.slot(), self.progress.step);
        if !self.is_still_in(handle, group.pathfinder, bodies) {
            group.enter(Phase::Starting, now);
            return None;
        }
        let (order, route) = (&self.intents.orders[slot], &self.intents.routes[slot]);
        let mut corners: Vec<Vec2> = Vec::new();
        match self.progress.movers[slot].guide {
            Guide::Rest if matches!(order.status, MoveStatus::Unreachable | MoveStatus::Stuck) => {
                return Some(order.status);
            }
            Guide::Wait | Guide::Cross => return None,
            Guide::Field => {
                // It has crossed its link, or found no way round the bodies that held the group up.
                (group.detours, self.progress.movers[slot].guide) = (false, Guide::Wait);
                self.ask_for_route(group, slot, bodies, maps);
                return None;
            }
            Guide::Route if route.crossing.link.is_some() => {
                if group.phase == Phase::Routing {
                    meter.spend(12 * group.members.len() as u32);
                    for at in 0..group.members.len() {
                        let agent = group.members[at].agent;
                        if agent != group.pathfinder && self.is_still_in(handle, agent, bodies) {
                            self.fall_out(group, at, bodies, maps);
                        }
                    }
                    group.phase = Phase::Scattered;
                }
                return None;
            }
            Guide::Route => route.ahead.iter().rev().for_each(|&corner| corners.push(corner)),
            Guide::Direct => corners.push(group.goal.point),
            Guide::Rest | Guide::Free => corners.push(bodies.positions[slot]),
        }
        let falls_short = route.is_partial || order.status == MoveStatus::Partial;
        group.outcome = if falls_short { MoveStatus::Partial } else { MoveStatus::Arrived };
        group.measure();
        self.lay_corridor(group, bodies.spot(slot), &corners, bodies, maps.get(group.map), meter);
        if let Some(at) = group.members.iter().position(|member| member.agent == group.pathfinder) {
            self.fall_in(group, at, bodies, maps);
        }
        group.enter(Phase::Surveying, now);
        None
    }

    /// Starts the corridor in the middle of the group if the walls allow, and far enough back to hold its rear.
    fn lay_corridor(
        &self,
        group: &mut Group,
        mut start: Spot,
        corners: &[Vec2],
        bodies: &Bodies,
        map: Option<&Map>,
        meter: &mut Meter,
    ) {
        let (middle, [low, high]) = (Spot { point: group.middle(bodies), ..start }, group.extent);
        let mut is_clear = |from: Spot, point: Vec2| {
            map.is_none_or(|map| map.is_clear(from, Spot { point, ..from }, group.radius, meter))
        };
        let first = corners.first().copied().unwrap_or(start.point);
        if !group.detours && is_clear(start, middle.point) && is_clear(middle, first) {
            start = middle;
        }
        if corners.len() == 1 && start.point.distance(first) < 0.5 * group.spacing {
            // A group that is there already keeps its facing.
            start.point = first;
        }
        let back =
            if start.point == first { -bodies.facings[group.pathfinder.slot()] } else { split(start.point - first).0 };
        let mut depth = high.x - low.x + group.spacing;
        if let Some(map) = map {
            depth = max(depth * map.cast(start, start.point + back * depth, false) - 1.5 * group.radius, 0.0);
            let point = map.surface(group.radius).slide(start.point, &mut start.height, back * depth, meter);
            // A body may not fit where a ray does.
            (start.point, group.version) = (
                if point.distance(start.point + back * depth) < 0.1 * group.spacing { point } else { start.point },
                map.version(),
            );
        } else {
            start.point += back * depth;
        }
        // Without walls there is nothing to measure.
        let interval = map.map_or(start.point.distance(first) + group.spacing, |map| {
            clamp(map.grain(), 0.5 * group.spacing, group.spacing)
        });
        group.corridor.lay(start, corners, interval, [low.y, high.y]);
    }

    /// Finds each member in the corridor, and puts the anchor in the midst of them.
    fn gather(&mut self, handle: Handle, group: &mut Group, bodies: &Bodies, maps: &Maps, meter: &mut Meter) {
        while let Some(member) = group.members.get(group.reviewed as usize) {
            if meter.is_spent() {
                return;
            }
            let at = group.reviewed as usize;
            if self.is_still_in(handle, member.agent, bodies)
                && !self.join(group, at, bodies, maps, meter)
                && group.members[at].mode != Mode::Straggling
            {
                self.fall_out(group, at, bodies, maps);
            }
            group.reviewed += 1;
        }
        meter.spend(20 * group.members.len() as u32);
        group.members.iter_mut().for_each(|member| member.bound_for = group.places[member.place as usize].offset);
        assignment::fill_rows(&mut group.members, group.spacing);
        let ranks = group.members.iter().filter(|member| member.mode == Mode::InRanks);
        let (sum, count) =
            ranks.fold((0.0, 0.0), |(sum, count), member| (sum + member.position.x - member.bound_for.x, count + 1.0));
        group.anchor = Cursor::at(sum / max(count, 1.0));
        group.members.iter_mut().for_each(|member| member.lag = 0.0);
        group.enter(Phase::Assigning, self.progress.step);
    }

    pub(super) fn plan_again(&self, group: &mut Group) {
        let now = self.progress.step;
        (group.goal, group.coast_until) = (group.wanted, now.saturating_add(self.intervals.check));
        group.next_check = now.saturating_add(self.steps_of(CHECK_SECONDS));
        group.enter(Phase::Starting, now);
    }

    /// Finds a new route once the goal has moved far enough to matter.
    fn check_goal(&self, group: &mut Group) {
        let left =
            if group.phase == Phase::Forming { 0.0 } else { max(group.corridor.length() - group.anchor.along, 0.0) };
        if group.wanted.point.distance(group.goal.point) > DRIFT * left && self.progress.step >= group.next_check {
            self.plan_again(group);
        }
    }

    /// After an edit, finds a new route if the old one is blocked or a much shorter one has opened. Otherwise the corridor is
    /// measured again while the march goes on.
    fn check_corridor(&mut self, group: &mut Group, map: Option<&Map>, meter: &mut Meter) {
        let (Some(map), now) = (map, self.progress.step) else { return };
        if !group.corridor.is_surveyed() {
            let mut cursors = group.members.iter_mut().map(|member| &mut member.cursor).chain([&mut group.anchor]);
            meter.lend(meter.left() / 2, |meter| group.corridor.survey(Some(map), group.radius, &mut cursors, meter));
        } else if group.version != map.version() && now >= group.next_check {
            let ranks = group.members.iter().filter(|member| member.mode == Mode::InRanks).map(|member| member.cursor);
            let Some(rear) = ranks.reduce(|a, b| if b.along < a.along { b } else { a }) else { return };
            let (from, mut ahead) = (group.corridor.on_route(rear), Vec::new());
            group.corridor.corners_from(rear, &mut |corner| ahead.insert(0, corner));
            let left = if group.outcome == MoveStatus::Partial {
                f32::INFINITY
            } else {
                group.corridor.length() - group.anchor.along
            };
            let trip = Trip { from, ahead: &ahead, destination: group.goal.point, radius: group.radius, left };
            group.next_check = now.saturating_add(self.steps_of(CHECK_SECONDS));
            if map.review(std::mem::replace(&mut group.version, map.version()), &trip, meter) == Verdict::Good {
                group.corridor.survey_again();
            } else {
                self.plan_again(group);
            }
        }
    }

    pub(super) fn steps_of(&self, seconds: f32) -> u32 {
        min(seconds * self.step_hz, 1e6) as u32 + 1
    }
}

impl Group {
    /// The mean position of the members.
    fn middle(&self, bodies: &Bodies) -> Vec2 {
        let first = self.members.first().map_or(Vec2::ZERO, |member| bodies.positions[member.agent.slot()]);
        let sum: Vec2 = self.members.iter().map(|member| bodies.positions[member.agent.slot()] - first).sum();
        first + sum / max(self.members.len(), 1) as f32
    }
}
