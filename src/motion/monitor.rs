//! Checks on each travelling agent four times a second: is its route still good, and is it getting anywhere?

use glam::Vec2;

use super::flag::{
    CRAMPED, IN_HORDE, IN_VIEW, JOSTLED, LOST, NEAR, OFF_POST, QUEUED, SETTLED, SLIDING, SNAGGED, STALLED, YIELDING,
};
use super::mover::NOBODY;
use super::order::Role;
use super::path_queue::Job;
use super::{EffectKind, Guide, Motion, MoveStatus, Mover, Progress};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::base::math::max;
use crate::base::shift::shifted;
use crate::map::{Map, Maps};
use crate::paths::Spot;
use crate::spatial::Bodies;

/// Seconds without progress after which an agent tries a new route or settles beside those who have arrived, and after
/// which it is stuck. Time in which it moves, but gets no nearer, counts for a third.
const PATIENCE: f32 = 0.45;
const GIVE_UP: f32 = 2.0;
/// Seconds for which it waits its turn without getting nearer, and for a body that is stunned or rooted.
const LONGEST_WAIT: f32 = 60.0;
const LONGEST_STUN: f32 = 10.0;
/// Seconds for which a chaser goes round the others to find a place by its target.
const LONGEST_SEARCH: f32 = 2.0;
/// How far from one that gives up those who wait with it may be, in its radii.
const QUEUE_RADII: f32 = 16.0;
/// A chaser that is within this many radii of its range walks round whoever stands there, and needs no detour.
const MELEE_RADII: f32 = 6.0;
/// Progress is this share of what full speed would make.
const PROGRESS: f32 = 0.2;
/// A corner may be cut from within this many grains of the map.
const NEAR_CORNER: f32 = 3.0;
/// A chaser plans again when its target has moved by this share of the distance left.
const DRIFT: f32 = 0.2;

#[derive(Clone, Copy, Default)]
pub struct Monitor {
    /// The version of the map that the route has been checked against.
    pub version: u32,
    /// Where the destination was when the route was planned.
    aim: Vec2,
    /// The step of the last check, and where the agent was and how far it had to go.
    step: u32,
    position: Vec2,
    last: f32,
    /// The distance left when it last made progress or gave way, and the least ever.
    mark: f32,
    record: f32,
    /// Seconds without progress, and seconds since its record.
    stalled: f32,
    pub waited: f32,
    /// The game or a crowd has moved the agent, perhaps round a corner from its next waypoint.
    pub displaced: bool,
    /// Who was in its way when it gave up.
    pub stuck_on: Handle,
    /// Its searches pay for hazards; and the step before which came all those that its route has been tested against.
    pub detours: bool,
    pub seen: u32,
    /// Detours are dear, so bodies cause no other before this step.
    pub next_detour: u32,
    /// One bit for each [`Job`]: the queues that hold the agent, and those in which it still wants serving.
    pub queued: u8,
    pub wanted: u8,
}
stored!(Monitor {
    version,
    aim,
    step,
    position,
    last,
    mark,
    record,
    stalled,
    waited,
    displaced,
    stuck_on,
    detours,
    seen,
    next_detour,
    queued,
    wanted
});
shifted!(Monitor { aim, position });

impl Monitor {
    pub fn reset(&mut self, version: u32, aim: Vec2, step: u32) {
        let (mark, record) = (f32::INFINITY, f32::INFINITY);
        let Self { queued, next_detour, .. } = *self;
        *self = Self { version, aim, step, mark, record, queued, next_detour, ..Self::default() };
    }

    /// The agent is slow on purpose, so its next check finds nothing wrong.
    pub fn excuse(&mut self) {
        self.mark = f32::INFINITY;
    }

    pub fn planned(&mut self, version: u32, aim: Vec2) {
        (self.version, self.aim, self.displaced) = (version, aim, false);
    }
}

impl Motion {
    #[inline(never)]
    pub(super) fn check(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, meter: &mut Meter) {
        meter.spend(6);
        let is_trailing = self.is_trailing(slot, bodies);
        let Progress { movers, monitors, paths, step, .. } = &mut self.progress;
        let (mover, monitor) = (&mut movers[slot], &mut monitors[slot]);
        let steps = step.saturating_sub(std::mem::replace(&mut monitor.step, *step));
        let is_chasing_horde = mover.is(IN_HORDE) && self.intents.orders[slot].target.is_some();
        // A horde's members are seldom stuck, and need not look for places round a target that is on the move.
        let is_easy = is_chasing_horde && mover.guide != Guide::Route && !mover.is(LOST | STALLED);
        let period = self.intervals.check << if is_easy { 1 + u32::from(is_trailing) } else { 0 };
        mover.next_check = step.saturating_add(period - mover.longest_interval / 2);
        if paths.is_serving(slot, monitor) {
            return;
        }
        let map = maps.get(bodies.traits[slot].map);
        if !is_chasing_horde {
            self.join_horde(slot);
            if let Some(map) = map.filter(|_| self.progress.movers[slot].bulk > 0.0) {
                self.note_narrows(slot, bodies, map, steps, meter);
                if self.progress.movers[slot].is(JOSTLED | CRAMPED) {
                    self.cut_corner(slot, bodies, map, meter);
                }
            }
            self.progress.movers[slot].priority = self.priority(slot);
        }
        if let Some(map) = map {
            self.check_guide(slot, bodies, map);
        }
        if !is_easy && (map.is_none() || self.progress.detours.are_possible(self.progress.step)) {
            self.check_hazards(slot, map.is_some());
        }
        if steps > 0 && self.status(slot) != MoveStatus::Planning {
            self.check_progress(slot, bodies, steps as f32);
        }
    }

    /// Whether the agent chases a target that is on the move.
    pub(super) fn is_trailing(&self, slot: usize, bodies: &Bodies) -> bool {
        bodies
            .velocities
            .get(self.progress.movers[slot].target as usize)
            .is_some_and(|&velocity| velocity != Vec2::ZERO)
    }

    /// Makes the agent one of a horde, if enough others share its goal.
    fn join_horde(&mut self, slot: usize) {
        let mover = &mut self.progress.movers[slot];
        mover.set(IN_HORDE, self.progress.goals.is_horde(mover.goal));
    }

    /// One who has been jostled need not go back to a corner that it can see past. If someone is wedged on the corner, it
    /// scrapes along the wall instead.
    fn cut_corner(&mut self, slot: usize, bodies: &Bodies, map: &Map, meter: &mut Meter) {
        let (mover, route, from) = (&self.progress.movers[slot], &mut self.intents.routes[slot], bodies.spot(slot));
        let monitor = &self.progress.monitors[slot];
        let [.., point, corner] = route.ahead[..] else { return };
        if mover.guide != Guide::Route {
            return;
        }
        let distance = from.point.distance(corner);
        let is_kept_off = mover.is(STALLED) && monitor.waited > GIVE_UP && distance < 2.5 * mover.bulk;
        let is_needless = distance < NEAR_CORNER * map.grain() && map.allows_beelines();
        if (is_kept_off || is_needless && !self.intents.orders[slot].is_scripted && !monitor.detours)
            && map.is_clear(from, Spot { point, ..from }, if is_kept_off { 0.0 } else { 0.9 * mover.bulk }, meter)
        {
            route.skip();
        }
    }

    fn check_hazards(&mut self, slot: usize, has_map: bool) {
        let Progress { movers, monitors, detours, paths, step, .. } = &mut self.progress;
        let (mover, monitor) = (&mut movers[slot], &mut monitors[slot]);
        if !has_map && mover.guide == Guide::Route {
            let (order, corners) = (&self.intents.orders[slot], self.intents.routes[slot].ahead.len());
            // The last leg of a detour on open ground needs no route.
            mover.guide = if corners <= 1 && !order.is_scripted { Guide::Direct } else { Guide::Route };
        }
        let is_due = match mover.guide {
            Guide::Direct => !has_map && !mover.is(IN_HORDE | NEAR) && self.intents.orders[slot].role == Role::Alone,
            guide => {
                guide == Guide::Route
                    && detours.have_news(*step, if mover.target == NOBODY { monitor.seen } else { u32::MAX })
            }
        };
        if is_due && detours.are_possible(*step) {
            paths.request(slot, monitor, Job::Hazards);
        }
    }

    fn check_guide(&mut self, slot: usize, bodies: &Bodies, map: &Map) {
        let Progress { movers, monitors, goals, paths, step, .. } = &mut self.progress;
        let (mover, monitor, order) = (&movers[slot], &mut monitors[slot], &self.intents.orders[slot]);
        let drift = order.destination(bodies).map_or(0.0, |destination| destination.distance(monitor.aim));
        let edited = monitor.version != map.version();
        let is_backing_off = monitor.detours && *step < monitor.next_detour && drift < mover.rank;
        let job = match mover.guide {
            Guide::Field if mover.is(LOST) && !goals.is_pending(mover.goal) => Job::Plan,
            Guide::Wait if edited || monitor.displaced || drift > 0.5 * map.grain() => Job::Plan,
            Guide::Route if drift > max(0.5 * map.grain(), DRIFT * mover.rank) && !is_backing_off => Job::Plan,
            Guide::Route if edited || monitor.displaced && !mover.is(YIELDING) => Job::Check,
            _ => return,
        };
        paths.request(slot, monitor, job);
    }

    fn check_progress(&mut self, slot: usize, bodies: &Bodies, steps: f32) {
        let Progress { movers, monitors, .. } = &mut self.progress;
        let (mover, monitor, order) = (&movers[slot], &mut monitors[slot], &self.intents.orders[slot]);
        let (position, seconds, enough) = (bodies.positions[slot], steps / self.step_hz, PROGRESS * mover.pace * steps);
        let has_moved = std::mem::replace(&mut monitor.position, position).distance(position) >= enough;
        let gain = std::mem::replace(&mut monitor.last, mover.rank) - mover.rank;
        let chases = order.target.is_some();
        // A distance that has grown by more than the agent could walk means a new route, or a target that has jumped.
        let is_rerouted = -gain > 6.0 * enough + 2.0 * mover.bulk;
        // A target that flees keeps the distance the same, so a chaser is judged by its speed.
        // So is anyone on a field, whose distances change with the congestion.
        let is_judged_by_speed = (chases || mover.guide == Guide::Field && !mover.is(IN_VIEW))
            && !movers.get(mover.blocker as usize).is_some_and(Mover::is_fixture);
        let has_gained = mover.rank <= monitor.mark - enough || is_judged_by_speed && has_moved && mover.hand == 0.0;
        let is_fine =
            has_gained && !mover.is(YIELDING) || mover.is(NEAR) || mover.guide == Guide::Wait || mover.pace == 0.0;
        if is_fine || is_rerouted || mover.is(YIELDING) {
            monitor.mark = mover.rank;
        }
        monitor.waited += seconds;
        if mover.rank < monitor.record - mover.bulk || is_fine && chases || mover.pace == 0.0 {
            (monitor.record, monitor.waited) = (mover.rank, 0.0);
        }
        if is_fine {
            monitor.stalled = 0.0;
            movers[slot].flags &= !(STALLED | SNAGGED | SETTLED);
            if order.status == MoveStatus::Stuck {
                self.report(slot, bodies, MoveStatus::Moving);
            }
        } else if !mover.is(YIELDING) && mover.missed == 0 && (gain < enough || mover.hand != 0.0) {
            self.stall(slot, bodies, seconds, has_moved);
        }
    }

    /// The agent has got no nearer in the last `seconds`.
    fn stall(&mut self, slot: usize, bodies: &Bodies, seconds: f32, has_moved: bool) {
        let (mover, order) = (self.progress.movers[slot], self.intents.orders[slot]);
        let (at, chases) = (mover.blocker as usize, order.target.is_some());
        let blocker = self.progress.movers.get(at).filter(|other| other.bulk > 0.0);
        let is_fellow = blocker.is_some_and(|other| mover.is_fellow(other));
        let has_arrived = blocker.is_some_and(|other| is_fellow && other.has_settled());
        // Waiting for someone who is going to move is not being stuck. Waiting for someone who is stuck is.
        let is_waiting = blocker.is_some_and(|other| {
            let held = max(self.effect_left(at, EffectKind::Stun), self.effect_left(at, EffectKind::Root));
            let will_move =
                other.guide.is_under_way() && other.pace > 0.0 || other.is(YIELDING) || other.knockback != Vec2::ZERO;
            self.intents.orders[at].status != MoveStatus::Stuck
                && (will_move && (is_fellow || !other.is(NEAR))
                    || held > 0 && (held as f32) < LONGEST_STUN * self.step_hz)
        });
        let covers_goal = blocker.is_some_and(|other| {
            !is_waiting
                && !other.is_travelling()
                && !other.is(OFF_POST)
                && bodies.positions[at].distance(order.point) + order.range < 1.05 * (mover.bulk + other.bulk)
        });
        let is_at_fixture = blocker.is_some_and(Mover::is_fixture);
        // One who turns back for a detour would be shut in by those who came after it, unless they turn back too.
        let waits_by_fixture =
            !has_moved && !is_at_fixture && !self.progress.monitors[slot].detours && self.is_by_obstacle(slot, bodies);
        let detours = (is_at_fixture || waits_by_fixture)
            && !covers_goal
            && mover.guide > Guide::Direct
            && self.progress.step >= self.progress.monitors[slot].next_detour
            && (!chases || mover.rank > order.range + MELEE_RADII * mover.bulk);
        let is_behind_leader = is_fellow && blocker.is_some_and(|other| (other.rank, at) < (mover.rank, slot));

        let monitor = &mut self.progress.monitors[slot];
        let before = monitor.stalled;
        let is_near_goal = mover.rank <= order.range + 2.5 * mover.bulk;
        if !is_waiting
            || has_arrived && !chases
            || !(is_fellow && chases) && monitor.waited > LONGEST_WAIT
            || is_near_goal && !chases && !is_behind_leader && mover.is(STALLED)
        {
            monitor.stalled += match has_moved {
                // A detour that leads here means that there is no other way.
                true if is_at_fixture && monitor.detours => seconds,
                true if !has_arrived => seconds / 3.0,
                true if mover.hand != 0.0 => seconds / 2.0,
                _ => seconds,
            };
        }
        // The crowd may have pushed it round a corner from its next waypoint.
        monitor.displaced |= mover.guide == Guide::Route;
        let (stalled, is_settled) =
            (monitor.stalled, chases && has_arrived && (monitor.waited > LONGEST_SEARCH || !has_moved));
        let is_circling = monitor.waited > 2.0 * GIVE_UP;
        // Or the news that the head of a field's queue has arrived would take seconds to pass each one in it.
        let has_queued = order.field.is_some() && !has_moved && monitor.waited > GIVE_UP;
        // Behind a target that is on the move, a wedge comes undone by itself.
        let is_trailing = mover.is(IN_VIEW) && is_fellow && !mover.is(SLIDING) && self.is_trailing(slot, bodies);
        let flags = &mut self.progress.movers[slot];
        flags.set(STALLED, !has_moved && !is_behind_leader && !is_trailing);
        flags.set(SNAGGED, !mover.is(QUEUED) && !is_near_goal);
        flags.set(SETTLED, is_settled || mover.is(SETTLED) && !has_moved);

        let is_in_view = mover.is(IN_VIEW)
            || mover.guide == Guide::Route && mover.rank < 1.05 * bodies.positions[slot].distance(order.point)
            || self.intents.routes[slot].is_partial;
        // One who circles those who have arrived is moving all the time.
        let is_gathered = has_arrived
            && (stalled >= if is_in_view { PATIENCE } else { GIVE_UP - PATIENCE }
                || is_circling && mover.hand != 0.0
                || has_queued);
        let is_beside_goal = is_in_view && (covers_goal || is_near_goal && stalled >= GIVE_UP);
        if !order.waits() && (is_gathered || is_beside_goal) || order.field.is_some() && is_gathered {
            let falls_short = self.intents.routes[slot].is_partial;
            self.finish(slot, bodies, if falls_short { MoveStatus::Partial } else { MoveStatus::Arrived });
        } else if stalled >= GIVE_UP && !order.waits() {
            self.give_up_with_queue(slot, at, is_at_fixture, bodies);
        } else if stalled >= GIVE_UP && order.status != MoveStatus::Stuck && !(chases && has_arrived) {
            self.report(slot, bodies, MoveStatus::Stuck);
        } else if (stalled >= PATIENCE || waits_by_fixture) && detours {
            self.discover_fixtures(slot, bodies);
            self.begin_detour(slot);
        } else if before < PATIENCE && stalled >= PATIENCE && mover.guide == Guide::Route && !is_fellow {
            self.progress.paths.request(slot, &mut self.progress.monitors[slot], Job::Plan);
        }
    }

    /// Ends the agent's trip as stuck. If the body in `at` is a fixture, those who wait with it would fare no better.
    fn give_up_with_queue(&mut self, slot: usize, at: usize, is_at_fixture: bool, bodies: &Bodies) {
        let (queue, blocker) =
            (self.progress.movers[slot].queue, bodies.handles.by_slot().get(at).copied().unwrap_or_default());
        let mut give_up = |other: usize| {
            let (mover, monitor) = (&self.progress.movers[other], &mut self.progress.monitors[other]);
            let waits_too = mover.queue == queue
                && mover.guide.is_under_way()
                && mover.is(JOSTLED)
                && monitor.waited > GIVE_UP / 2.0;
            if other == slot || waits_too {
                monitor.stuck_on = blocker;
                self.finish(other, bodies, MoveStatus::Stuck);
            }
        };
        if is_at_fixture {
            bodies.index.visit_near(bodies.positions[slot], QUEUE_RADII * bodies.traits[slot].radius, &mut |other| {
                if bodies.positions[other].distance(bodies.positions[slot]) <= QUEUE_RADII * bodies.traits[slot].radius
                {
                    give_up(other);
                }
            });
        } else {
            give_up(slot);
        }
    }
}
