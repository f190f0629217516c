//! Routes round hazards: bodies that will not move, and danger zones.
//!
//! A route is first found with no thought of them, by the fastest search. If it runs into one that is known, it is found
//! again as a detour, which pays a toll for each. So the agent takes another door if there is one, and otherwise keeps its way.
//! A body is known if it holds its position, or has held someone up. A zone is known after the agent's reaction delay.

use glam::Vec2;

use super::flag::{EXTERNAL, IN_HORDE};
use super::order::Role;
use super::path_queue::Job;
use super::{Guide, Locomotion, Motion, Mover, Progress};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::{has, max};
use crate::map::{DetourSearch, Hazard, OpenGround, toll_among};
use crate::paths::Path;
use crate::spatial::{Bodies, Shape};

/// Visits the zones that the agent in a slot has noticed: each one's shape, its margin, and the step at which it was made.
pub type Zones<'a> = dyn Fn(usize, &mut dyn FnMut(Shape, f32, u32)) + 'a;

/// The bodies within this many radii of one who is held up become known with the one that held it.
const ROW_RADII: f32 = 16.0;
/// A detour keeps this many radii from a zone, and is worth making for a route that comes within the next.
const ZONE_BERTH: f32 = 1.4;
const ZONE_TOUCH: f32 = 1.0;
/// A route may graze a body by a little, which avoidance then sees to.
const BODY_BERTH: f32 = 0.95;
/// One whose detour is this many times its old way, and some more, has found a door held. It tells those behind it.
const LONG_DETOUR: f32 = 1.15;
/// On a trip of fewer radii than this, an agent finds out about bodies by meeting them.
const SHORT_TRIP_RADII: f32 = 24.0;
/// Seconds from one detour round bodies to the next.
const BACK_OFF_SECONDS: f32 = 3.0;
/// With no map, a detour is found at once, in this many ticks at most.
const OPEN_GROUND_TICKS: u64 = 40_000;

#[derive(Default)]
pub struct Detours {
    /// The slots of the bodies that are known. Some may have moved on since.
    obstacles: Vec<u32>,
    /// The step at which one was last added, and the last step of the last zone.
    changed: u32,
    zones_until: u32,
    /// The search on open ground, and the hazards that a route is tested against.
    scratch: DetourSearch,
}
stored!(Detours { obstacles, changed, zones_until } skip { scratch });

impl Detours {
    /// Whether any route could run into something.
    #[inline(always)]
    pub fn are_possible(&self, step: u32) -> bool {
        !self.obstacles.is_empty() || step < self.zones_until
    }

    /// Whether one whose route was tested against all that came before step `seen` should test it again.
    #[inline(always)]
    pub fn have_news(&self, step: u32, seen: u32) -> bool {
        self.changed > seen || step < self.zones_until
    }

    fn add(&mut self, slot: usize, step: u32) {
        if !has(&self.obstacles, slot as u32) {
            self.obstacles.push(slot as u32);
        }
        self.changed = step.saturating_add(1);
    }
}

impl Mover {
    /// Whether it stands, and neither steps aside nor sets off by itself.
    pub fn is_fixture(&self) -> bool {
        let is_held =
            self.pace == 0.0 || self.mass == Locomotion::ROOTED_MASS || self.is(EXTERNAL) && self.stride == 0.0;
        self.bulk > 0.0 && is_held && self.velocity.length() < 0.01 * self.bulk
    }
}

impl Motion {
    /// Ends the agent's order, and has it stand firm until its next.
    pub fn hold_position(&mut self, slot: usize, bodies: &Bodies) {
        let was_holding = self.intents.orders[slot].is_holding;
        self.cancel(slot, bodies);
        self.intents.orders[slot].is_holding = true;
        self.set_locomotion(slot, bodies, self.locomotion(slot));
        if !was_holding {
            self.note_holder(slot);
        }
    }

    pub(super) fn note_holder(&mut self, slot: usize) {
        self.progress.detours.add(slot, self.progress.step);
    }

    /// A danger zone has been made, which lasts until this step.
    #[cfg(feature = "tactics")]
    pub fn note_zone(&mut self, until: u32) {
        self.progress.detours.zones_until = max(self.progress.detours.zones_until, until);
    }

    /// Whether the agent is within one body of a known one that lies ahead.
    pub(super) fn is_by_obstacle(&self, slot: usize, bodies: &Bodies) -> bool {
        let (movers, mover) = (&self.progress.movers, &self.progress.movers[slot]);
        self.progress.detours.obstacles.iter().any(|&at| {
            let Some(other) = movers.get(at as usize).filter(|other| other.is_fixture()) else { return false };
            let offset = bodies.positions[at as usize] - bodies.positions[slot];
            offset.dot(mover.heading) > 0.0 && offset.length() < 4.0 * mover.bulk + other.bulk
        })
    }

    /// Makes known the fixtures round an agent that one of them has held up.
    pub(super) fn discover_fixtures(&mut self, slot: usize, bodies: &Bodies) {
        let Progress { movers, detours, step, .. } = &mut self.progress;
        let (position, reach) = (bodies.positions[slot], ROW_RADII * bodies.traits[slot].radius);
        bodies.index.visit_near(position, reach, &mut |other| {
            let is_near = bodies.positions[other].distance(position) < reach + movers[other].bulk;
            if is_near && movers[other].is_fixture() && !has(&detours.obstacles, other as u32) {
                detours.add(other, *step);
            }
        });
    }

    /// Lists what the agent knows to be in the way, with zones kept at `berth` radii. Returns the step of the latest of it.
    pub(super) fn list_hazards(
        &mut self,
        slot: usize,
        bodies: &Bodies,
        zones: &Zones,
        berth: f32,
        hazards: &mut Vec<Hazard>,
        meter: &mut Meter,
    ) -> u32 {
        let (Progress { movers, detours, .. }, orders) = (&mut self.progress, &self.intents.orders);
        let (mover, order, body) = (&movers[slot], &orders[slot], &bodies.traits[slot]);
        let (goal, mask) = (order.destination(bodies).unwrap_or(order.point), self.intents.locomotions[slot].avoids);
        hazards.clear();
        meter.spend(2 * detours.obstacles.len() as u32);
        detours.obstacles.retain(|&at| {
            let at = at as usize;
            let Some(other) = movers.get(at).filter(|other| other.is_fixture() || orders[at].is_holding) else {
                return false;
            };
            let (centre, reach) = (bodies.positions[at], mover.bulk + other.bulk);
            // There is no way round one who stands on the goal.
            let is_at_goal = !order.field.is_some() && centre.distance(goal) < reach;
            let is_minded = mask == u32::MAX || bodies.traits[at].tags & mask != 0;
            if mover.bulk > 0.0 && other.bulk > 0.0 && at != slot && is_minded && !is_at_goal {
                hazards.push(Hazard::body(centre, BODY_BERTH * reach));
            }
            other.bulk > 0.0
        });
        let (mut latest, mut is_inside, body_count) = (detours.changed, false, hazards.len());
        if !mover.is(IN_HORDE) {
            zones(slot, &mut |shape, margin, made| {
                is_inside |= shape.hit(bodies.positions[slot], margin + body.radius).is_some();
                latest = max(latest, made.saturating_add(1));
                if shape.hit(goal, margin + body.radius).is_none() {
                    hazards.push(Hazard::zone(shape, margin + berth * body.radius));
                }
            });
        }
        if is_inside {
            // It keeps the way that it has, which may be a dodge's shortest way out, and looks again from outside.
            hazards.truncate(body_count);
            return detours.changed;
        }
        latest
    }

    /// Readies a search for a detour. From then on the agent has seen all that the search knows.
    pub(super) fn list_for_detour(
        &mut self,
        slot: usize,
        bodies: &Bodies,
        zones: &Zones,
        meter: &mut Meter,
    ) -> Vec<Hazard> {
        let mut hazards = std::mem::take(&mut self.progress.paths.search.detour.hazards);
        self.progress.monitors[slot].next_detour = self.progress.step.saturating_add(self.steps(BACK_OFF_SECONDS));
        self.progress.monitors[slot].seen = self.list_hazards(slot, bodies, zones, ZONE_BERTH, &mut hazards, meter);
        hazards
    }

    /// Whether the way from the agent along `points` runs into a hazard. Unless it `is_new`, only news counts.
    pub(super) fn is_endangered(
        &mut self,
        slot: usize,
        bodies: &Bodies,
        zones: &Zones,
        points: &[Vec2],
        is_new: bool,
        meter: &mut Meter,
    ) -> bool {
        let mut hazards = std::mem::take(&mut self.progress.detours.scratch.hazards);
        let latest = self.list_hazards(slot, bodies, zones, ZONE_TOUCH, &mut hazards, meter);
        if !self.foresees_bodies(slot, bodies) {
            hazards.retain(|hazard| !hazard.is_body);
        }
        let (seen, mut from) = (&mut self.progress.monitors[slot].seen, bodies.positions[slot]);
        let is_endangered = (std::mem::replace(seen, max(*seen, latest)) < latest || is_new)
            && points.iter().rev().any(|&to| toll_among(&hazards, std::mem::replace(&mut from, to), to, meter) > 0.0);
        self.progress.detours.scratch.hazards = hazards;
        is_endangered
    }

    /// Whether the agent's route is worth changing for a body that has yet to hold it up. A chaser's is soon out of date, and
    /// most bodies on it are those that it has come to fight.
    fn foresees_bodies(&self, slot: usize, bodies: &Bodies) -> bool {
        let (order, Progress { monitors, step, .. }) = (&self.intents.orders[slot], &self.progress);
        let is_far = bodies.positions[slot].distance(order.point) > SHORT_TRIP_RADII * bodies.traits[slot].radius;
        !order.target.is_some() && is_far && (*step >= monitors[slot].next_detour || order.role == Role::Member)
    }

    /// Whether the agent's route runs into a hazard.
    pub(super) fn is_route_endangered(
        &mut self,
        slot: usize,
        bodies: &Bodies,
        zones: &Zones,
        is_new: bool,
        meter: &mut Meter,
    ) -> bool {
        let Progress { detours, step, .. } = &self.progress;
        (*step < detours.zones_until || !detours.obstacles.is_empty() && self.foresees_bodies(slot, bodies)) && {
            let ahead = std::mem::take(&mut self.intents.routes[slot].ahead);
            let is_endangered = self.is_endangered(slot, bodies, zones, &ahead, is_new, meter);
            self.intents.routes[slot].ahead = ahead;
            is_endangered
        }
    }

    /// Whether any hazard lies near enough to the straight way for a route to meet it.
    pub(super) fn may_need_detour(
        &mut self,
        slot: usize,
        bodies: &Bodies,
        zones: &Zones,
        goal: Vec2,
        meter: &mut Meter,
    ) -> bool {
        let mut hazards = std::mem::take(&mut self.progress.detours.scratch.hazards);
        self.list_hazards(slot, bodies, zones, ZONE_BERTH, &mut hazards, meter);
        let from = bodies.positions[slot];
        let longest = max(self.progress.movers[slot].rank, 1.5 * from.distance(goal));
        let is_near =
            |(centre, radius): (Vec2, f32)| centre.distance(from) + centre.distance(goal) < longest + 2.0 * radius;
        let may_need = hazards.iter().map(Hazard::bounds).any(is_near);
        self.progress.detours.scratch.hazards = hazards;
        may_need
    }

    /// Tests the way of an agent against what is new, and has it make a detour if need be.
    pub(super) fn review_hazards(&mut self, slot: usize, bodies: &Bodies, zones: &Zones, meter: &mut Meter) {
        let (order, guide) = (self.intents.orders[slot], self.progress.movers[slot].guide);
        let Some(goal) = order.spot(bodies).filter(|_| order.is_active && !order.is_scripted) else { return };
        let is_mapless = !bodies.traits[slot].map.is_some();
        let is_endangered = match guide {
            Guide::Direct if is_mapless => self.is_endangered(slot, bodies, zones, &[goal.point], true, meter),
            Guide::Route => self.is_route_endangered(slot, bodies, zones, false, meter),
            _ => false,
        };
        if is_endangered && is_mapless {
            let (mut search, mut path) = (std::mem::take(&mut self.progress.detours.scratch), Path::default());
            self.list_hazards(slot, bodies, zones, ZONE_BERTH, &mut search.hazards, meter);
            search.start(&OpenGround, bodies.spot(slot), goal);
            let mut own = Meter::new(OPEN_GROUND_TICKS);
            if search.advance(&OpenGround, &mut path, &mut own) && path.points.len() > 1 {
                self.intents.routes[slot].set(&path.points[1..], 0.0);
                self.progress.movers[slot].guide = Guide::Route;
                self.progress.schedule.wake(slot);
            }
            meter.spend(own.spent() as u32);
            self.progress.detours.scratch = search;
        } else if is_endangered {
            self.begin_detour(slot);
        }
    }

    pub(super) fn begin_detour(&mut self, slot: usize) {
        self.progress.monitors[slot].detours = true;
        self.progress.paths.request(slot, &mut self.progress.monitors[slot], Job::Plan);
    }

    /// The agent has found a detour. If that is a long one, those behind it with the same goal need one too.
    pub(super) fn share_detour(&mut self, slot: usize, bodies: &Bodies, meter: &mut Meter) {
        let Mover { goal, rank, bulk, .. } = self.progress.movers[slot];
        if rank > 0.0 && self.intents.routes[slot].length_from(bodies.positions[slot]) > LONG_DETOUR * rank + 8.0 * bulk
        {
            meter.spend(bodies.index.count() / 2);
            bodies.index.members.for_each(|other| {
                let mover = &self.progress.movers[other];
                let is_behind = mover.goal == goal && mover.guide > Guide::Direct && mover.rank > rank - 2.0 * bulk;
                if is_behind && other != slot && !self.progress.monitors[other].detours {
                    self.begin_detour(other);
                }
            });
        }
    }
}
