//! The paths stage: gives agents their routes, as far as the budget goes.
//!
//! Every request first gets a cheap look, which settles most: a goal in another region, a shared field or a clear
//! line. Only the rest wait for the one search that runs at a time.

use std::collections::VecDeque;

use super::detours::Zones;
use super::monitor::Monitor;
use super::order::Role;
use super::{COAST_SECONDS, Guide, Motion, MoveStatus, Progress, flag};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::shift::shifted;
use crate::map::{Map, Maps, PathSearch};
use crate::paths::{Client, PathOptions, PathStatus, Spot, Trip, Verdict};
use crate::spatial::Bodies;

/// What an agent can wait for. Each has its own queue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Plan,
    /// See whether edits or a shove have spoilt a route.
    Check,
    /// A search, by the agent's importance.
    SearchLow,
    SearchNormal,
    SearchHigh,
    /// Search again for an agent whose route still works.
    Improve,
    /// Plan in the next step, once the agent has been moved out of a new wall.
    Retry,
    /// See whether a route runs into a hazard that is new.
    Hazards,
}

const SEARCHES: [Job; 3] = [Job::SearchLow, Job::SearchNormal, Job::SearchHigh];
/// Whose turn each search is, by importance. A turn that nobody takes goes to the most important who waits.
const TURNS: [usize; 7] = [2, 1, 2, 0, 2, 1, 2];

/// When a step leaves this many searches waiting, they are hurried, and done again well once the queue has gone.
const LONG_QUEUE: usize = 16;

/// On a navmesh, a horde shares the work for trips of more than this many grains.
const LONG_TRIP: f32 = 12.0;

#[derive(Default)]
pub struct PathQueue {
    /// Slots. An entry counts only while the agent's [`Monitor`] still wants that job.
    queues: [VecDeque<u32>; 8],
    pub search: PathSearch,
    pub searching_for: Option<u32>,
    /// Searches finished so far.
    pub searches: u32,
}
stored!(PathQueue { queues, search, searching_for, searches });
shifted!(PathQueue { search });

impl PathQueue {
    /// Whether one read from a snapshot suits this many agents.
    pub fn fits(&self, slots: usize) -> bool {
        self.queues.iter().all(|queue| (0..queue.len()).all(|at| (queue[at] as usize) < slots))
            && self.searching_for.is_none_or(|slot| (slot as usize) < slots && !self.search.request.goals.is_empty())
    }

    pub fn request(&mut self, slot: usize, monitor: &mut Monitor, job: Job) {
        let bit = 1 << job as u8;
        if monitor.queued & bit == 0 {
            self.queues[job as usize].push_back(slot as u32);
        }
        (monitor.queued, monitor.wanted) = (monitor.queued | bit, monitor.wanted | bit);
    }

    /// Drops the agent's search if it is running.
    #[inline(always)]
    pub fn forget(&mut self, slot: usize) {
        self.searching_for.take_if(|running| *running as usize == slot);
    }

    pub fn is_serving(&self, slot: usize, monitor: &Monitor) -> bool {
        monitor.wanted & !(1 << Job::Improve as u8 | 1 << Job::Hazards as u8) != 0
            || self.searching_for == Some(slot as u32)
    }

    fn next(&mut self, job: Job, monitors: &mut [Monitor]) -> Option<usize> {
        let bit = 1 << job as u8;
        loop {
            let slot = self.queues[job as usize].pop_front()? as usize;
            let monitor = &mut monitors[slot];
            let wanted = monitor.wanted & bit != 0;
            (monitor.queued, monitor.wanted) = (monitor.queued & !bit, monitor.wanted & !bit);
            if wanted {
                return Some(slot);
            }
        }
    }

    fn waiting(&self) -> u32 {
        self.queues.iter().map(VecDeque::len).sum::<usize>() as u32 + u32::from(self.searching_for.is_some())
    }
}

impl Motion {
    /// Returns how many jobs are left for later steps.
    pub fn plan(&mut self, bodies: &Bodies, maps: &Maps, zones: &Zones, meter: &mut Meter) -> u32 {
        let Progress { paths, monitors, goals, .. } = &mut self.progress;
        if paths.waiting() == 0 && goals.field_count() == 0 {
            return 0;
        }
        while let Some(slot) = paths.next(Job::Retry, monitors) {
            paths.request(slot, &mut monitors[slot], Job::Plan);
        }
        let queues = &paths.queues;
        let is_hurried = SEARCHES.iter().map(|&job| queues[job as usize].len()).sum::<usize>() >= LONG_QUEUE;
        meter.lend(meter.left() / 4 + 1, |meter| {
            while !meter.is_spent()
                && let Some(slot) = self.progress.paths.next(Job::Hazards, &mut self.progress.monitors)
            {
                meter.spend(4);
                self.review_hazards(slot, bodies, zones, meter);
            }
        });
        // No kind of job may take all that is left while another kind waits.
        for job in [Job::Check, Job::Plan] {
            meter.lend(meter.left() / if is_hurried { 8 } else { 2 } + 1, |meter| {
                self.serve(job, bodies, maps, zones, meter)
            });
        }
        let share = if self.progress.paths.waiting() > 0 { meter.left() / 2 + 1 } else { u64::MAX };
        let fields = meter.lend(share, |meter| {
            self.progress.goals.build_fields(bodies, &self.progress.movers, maps, self.step_hz, meter)
        });
        self.search(bodies, maps, zones, is_hurried, meter);
        self.serve(Job::Plan, bodies, maps, zones, meter);
        fields + self.progress.paths.waiting()
    }

    pub fn search_count(&self) -> u32 {
        self.progress.paths.searches
    }

    pub fn field_count(&self) -> usize {
        self.progress.goals.field_count()
    }

    fn serve(&mut self, job: Job, bodies: &Bodies, maps: &Maps, zones: &Zones, meter: &mut Meter) {
        while !meter.is_spent() {
            let Some((slot, map, destination)) = self.next_job(job, bodies, maps) else { return };
            meter.spend(8);
            match job {
                Job::Check => self.check_route(slot, bodies, map, destination, meter),
                _ => self.choose_guide(slot, bodies, maps, zones, destination, meter),
            }
        }
    }

    fn next_job<'a>(&mut self, job: Job, bodies: &Bodies, maps: &'a Maps) -> Option<(usize, &'a Map, Spot)> {
        loop {
            let slot = self.progress.paths.next(job, &mut self.progress.monitors)?;
            let order = self.intents.orders[slot];
            if let (true, Some(map), Some(to)) = (
                order.is_active && !self.is_crossing(slot) && !self.progress.movers[slot].is(flag::OUTSIDE),
                maps.get(bodies.traits[slot].map),
                order.spot(bodies),
            ) {
                return Some((slot, map, to));
            }
        }
    }

    fn choose_guide(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, zones: &Zones, to: Spot, meter: &mut Meter) {
        let (order, body, from) = (self.intents.orders[slot], bodies.traits[slot], bodies.spot(slot));
        let Some(map) = maps.get(body.map) else { return };
        if self.progress.monitors[slot].detours {
            self.progress.monitors[slot].detours = self.may_need_detour(slot, bodies, zones, to.point, meter);
        }
        let goal = if order.target.is_some() { map.approach(to, body.radius, meter) } else { to };
        let linked =
            if order.field.is_some() { self.has_way(slot, bodies, map) } else { map.connects(from, goal, body.radius) };
        let Progress { movers, monitors, goals, paths, .. } = &mut self.progress;
        monitors[slot].planned(map.version(), to.point);

        let trip = [from.point, to.point];
        if !linked && (!order.partial || order.field.is_some()) {
            self.give_up(slot, bodies, map);
        } else if monitors[slot].detours {
            paths.request(slot, &mut monitors[slot], SEARCHES[body.importance as usize]);
        } else if linked && map.grid().is_some_and(|grid| goals.share_field(movers[slot].goal, trip, grid, maps)) {
            if movers[slot].guide == Guide::Route {
                movers[slot].coast = (COAST_SECONDS * self.step_hz) as u32;
            }
            self.intents.routes[slot].clear();
            self.adopt(slot, bodies, map, Guide::Field);
        } else if linked && map.allows_beelines() && map.is_clear(from, goal, body.radius, meter) {
            self.intents.routes[slot].set(&[goal.point], 0.0);
            self.adopt_route(slot, bodies, map, zones, meter);
        } else {
            paths.request(slot, &mut monitors[slot], SEARCHES[body.importance as usize]);
        }
    }

    /// There is no way from where the agent stands. That is final, unless it is about to be moved out of a wall,
    /// or is between two floors of a platformer.
    #[inline(never)]
    fn give_up(&mut self, slot: usize, bodies: &Bodies, map: &Map) {
        let (body, spot) = (bodies.traits[slot], bodies.spot(slot));
        let may_reach_floor = if body.external { map.is_platformer() } else { self.progress.walls_changed };
        if may_reach_floor && !map.connects(spot, spot, body.radius) {
            self.progress.paths.request(slot, &mut self.progress.monitors[slot], Job::Retry);
        } else {
            self.halt(slot, bodies, MoveStatus::Unreachable);
        }
    }

    /// Sets the agent on its new route, unless that runs into a hazard that its search took no account of.
    fn adopt_route(&mut self, slot: usize, bodies: &Bodies, map: &Map, zones: &Zones, meter: &mut Meter) {
        if self.progress.monitors[slot].detours || !self.is_route_endangered(slot, bodies, zones, true, meter) {
            return self.adopt(slot, bodies, map, Guide::Route);
        }
        let Progress { monitors, paths, .. } = &mut self.progress;
        monitors[slot].detours = true;
        paths.forget(slot);
        paths.request(slot, &mut monitors[slot], SEARCHES[bodies.traits[slot].importance as usize]);
    }

    fn adopt(&mut self, slot: usize, bodies: &Bodies, map: &Map, guide: Guide) {
        self.progress.paths.forget(slot);
        self.intents.orders[slot].is_scripted = false;
        self.progress.movers[slot].guide = guide;
        self.progress.schedule.wake(slot);
        // A chaser that only shuffles along the wall that keeps it out has nothing new to report.
        let (route, position) = (&self.intents.routes[slot], bodies.positions[slot]);
        let shuffles = route.is_partial && route.end().is_some_and(|end| end.distance(position) <= 2.0 * map.grain());
        let status = self.intents.orders[slot].status;
        if status == MoveStatus::Unreachable || status == MoveStatus::Partial && !shuffles {
            self.report(slot, bodies, MoveStatus::Moving);
        }
    }

    fn check_route(&mut self, slot: usize, bodies: &Bodies, map: &Map, to: Spot, meter: &mut Meter) {
        let (route, from, radius) = (&self.intents.routes[slot], bodies.spot(slot), bodies.traits[slot].radius);
        let Progress { movers, monitors, paths, .. } = &mut self.progress;
        let (monitor, left) = (&mut monitors[slot], if route.is_partial { f32::INFINITY } else { movers[slot].rank });
        let trip = Trip { from, ahead: &route.ahead, destination: to.point, radius, left };
        let verdict = map.review(std::mem::replace(&mut monitor.version, map.version()), &trip, meter);
        let is_hidden = |&point| !map.is_clear(from, Spot { point, ..from }, 0.0, meter);
        if std::mem::take(&mut monitor.displaced) && route.ahead.last().is_some_and(is_hidden)
            || verdict == Verdict::Spoilt
        {
            paths.request(slot, monitor, Job::Plan);
        } else if verdict == Verdict::Improvable && !self.intents.orders[slot].is_scripted {
            paths.request(slot, monitor, Job::Improve);
        }
    }

    fn search(&mut self, bodies: &Bodies, maps: &Maps, zones: &Zones, is_hurried: bool, meter: &mut Meter) {
        while !meter.is_spent() {
            let Some(slot) =
                self.progress.paths.searching_for.or_else(|| self.start_search(bodies, maps, zones, is_hurried, meter))
            else {
                return;
            };
            let (slot, paths) = (slot as usize, &mut self.progress.paths);
            let Some(map) = maps.get(bodies.traits[slot].map) else { return paths.forget(slot) };
            let (before, is_done) = (meter.spent(), paths.search.advance(map, meter));
            if !paths.search.detour.hazards.is_empty() || !paths.search.on_grid.tolls_mut().is_empty() {
                self.progress.oncoming.charge(meter.spent() - before);
            }
            if !is_done {
                return;
            }
            (paths.searching_for, paths.searches) = (None, paths.searches.wrapping_add(1));
            self.progress.monitors[slot].version = map.version();
            let (path, route) = (&paths.search.path, &mut self.intents.routes[slot]);
            // During a long search the agent may move: off a start that is then walled up, or along its old route and out
            // of sight of the new one's first turn.
            let (from, last) = (bodies.spot(slot), path.links.first().map_or(1, |first| first.point));
            let turn = path.points.get(last.min(1)).or(path.points.first());
            let is_on_route = self.progress.movers[slot].guide == Guide::Route;
            if from.point != paths.search.request.from.point
                && turn.is_none_or(|&point| is_on_route && !map.is_clear(from, Spot { point, ..from }, 0.0, meter))
            {
                paths.request(slot, &mut self.progress.monitors[slot], Job::Plan);
                continue;
            }
            if path.points.is_empty() {
                self.give_up(slot, bodies, map);
                continue;
            }
            route.follow(path, map);
            if paths.search.request.client == Client::Horde && path.status == PathStatus::Found {
                // A shared way may end a little to one side of the goal, which is then in plain view.
                route.extend_to(paths.search.request.goals[0].point);
            }
            // If the agent has been sent a little further meanwhile, the search that is queued for that will tell.
            route.is_partial = path.status == PathStatus::Partial
                && path.links.is_empty()
                && !paths.is_serving(slot, &self.progress.monitors[slot]);
            if paths.search.request.client == Client::HurriedAgent {
                paths.request(slot, &mut self.progress.monitors[slot], Job::Improve);
            }
            if self.intents.orders[slot].field.is_some() {
                self.intents.orders[slot].point = paths.search.request.goals[paths.search.path.goal].point;
                self.progress.monitors[slot].planned(map.version(), self.intents.orders[slot].point);
            }
            if self.progress.monitors[slot].detours && self.intents.orders[slot].role == Role::Alone {
                self.share_detour(slot, bodies, meter);
            }
            self.adopt_route(slot, bodies, map, zones, meter);
        }
    }

    fn start_search(
        &mut self,
        bodies: &Bodies,
        maps: &Maps,
        zones: &Zones,
        is_hurried: bool,
        meter: &mut Meter,
    ) -> Option<u32> {
        let turn = SEARCHES[TURNS[self.progress.paths.searches as usize % TURNS.len()]];
        let jobs = [turn, Job::SearchHigh, Job::SearchNormal, Job::SearchLow, Job::Improve];
        let (job, (slot, map, to)) = jobs.into_iter().find_map(|job| Some((job, self.next_job(job, bodies, maps)?)))?;
        let (order, radius) = (self.intents.orders[slot], bodies.traits[slot].radius);
        self.progress.monitors[slot].planned(map.version(), to.point);
        let goal = if order.target.is_some() { map.approach(to, radius, meter) } else { to };
        let options =
            PathOptions { method: map.agent_method(radius), radius, partial: order.partial, ..PathOptions::default() };
        let hazards = self.progress.monitors[slot].detours.then(|| self.list_for_detour(slot, bodies, zones, meter));
        let paths = &mut self.progress.paths;
        // A hurried improvement would ask for another, for as long as the step had budget.
        let is_hurried = is_hurried && job != Job::Improve;
        let is_far = bodies.positions[slot].distance(goal.point) > LONG_TRIP * map.grain();
        let client = match map.grid() {
            Some(_) if is_hurried => Client::HurriedAgent,
            None if is_far && job != Job::Improve && self.progress.goals.is_horde(self.progress.movers[slot].goal) => {
                Client::Horde
            }
            _ => Client::Agent,
        };
        paths.search.start(client, bodies.traits[slot].map, bodies.spot(slot), &[goal], options);
        if let Some(field) = self.intents.fields.get(order.field) {
            paths.search.request.goals.clear();
            paths.search.request.goals.extend(field.exits.iter().map(|&exit| Spot::from(exit)));
        }
        if let Some((grid, traffic)) = map.grid().zip(self.progress.oncoming.traffic_to_shun(bodies.traits[slot].map))
            && !is_hurried
            && !order.target.is_some()
            && self.progress.movers[slot].bulk > 0.0
        {
            traffic.list_tolls(grid, [bodies.positions[slot], goal.point], paths.search.on_grid.tolls_mut(), meter);
        }
        if let Some(hazards) = hazards {
            paths.search.avoid(map, hazards, meter);
        }
        paths.searching_for = Some(slot as u32);
        paths.searching_for
    }
}
