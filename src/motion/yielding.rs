//! Making way for one who has claimed it, and going back afterwards.

use glam::Vec2;

use super::flag::{CLAIMED, IN_HORDE, JOSTLED, OFF_POST, POSTED, QUEUED, STALLED, YIELDING};
use super::mover::NO_QUEUE;
use super::priority::MAX_DEPTH;
use super::right_of_way::{CLAIM_SECONDS, WEDGE_DEPTH};
use super::{Guide, Motion, MoveStatus, Mover, Progress};
use crate::base::budget::Meter;
use crate::base::math::{min, segment_distance_squared, split};
use crate::grid::Grid;
use crate::map::Maps;
use crate::spatial::Bodies;

/// A yielder that cannot move tries another direction after this many seconds.
const ATTEMPT_SECONDS: f32 = 0.3;
/// It takes the priority over after this many attempts: between walls, and among others who may yet make room.
const ATTEMPTS: u32 = 4;
const CROWDED_ATTEMPTS: u32 = 16;
/// The turns from the claimant's course that one who goes before it tries.
const RETREATS: [Vec2; 5] =
    [Vec2::new(0.96, 0.28), Vec2::new(0.6, -0.8), Vec2::new(0.4, 0.92), Vec2::new(-0.2, -0.98), Vec2::new(-0.2, 0.98)];

/// Where a yielder stands in the way of its claimant.
struct Lane {
    /// From the claimant to the yielder.
    offset: Vec2,
    course: Vec2,
    /// The offset along the course, and to the left of it.
    along: f32,
    aside: f32,
    /// How far aside is out of the way.
    width: f32,
    /// The leg of the claimant's route after its next corner, as offsets from the yielder.
    next_leg: Option<[Vec2; 2]>,
}

impl Lane {
    /// The velocity of one who is out of the lane: as much of its own as does not lead back in.
    fn keep_out(&self, mover: &Mover) -> Option<Vec2> {
        let leads_in = mover.stride == 0.0 || self.course.perp_dot(mover.heading) * self.aside < 0.0;
        leads_in.then(|| self.course * (self.course.dot(mover.heading) * mover.stride))
    }

    /// The direction of a step aside, if the walls leave room for one. `reach` gives what they leave of a move.
    fn step_aside(&self, attempt: usize, nearer: f32, reach: &mut dyn FnMut(Vec2) -> Vec2) -> Option<Vec2> {
        let Self { course, along, aside, width, .. } = *self;
        [nearer, -nearer][min(attempt, 2)..].iter().find_map(|&hand| {
            let wanted = course.perp() * (hand * 1.02 * width - aside);
            let is_in_way_again = |[a, b]: [Vec2; 2]| segment_distance_squared(a, b, wanted) < 0.8 * width * width;
            // It crosses to the far side only from well ahead.
            let is_good = (hand == nearer || along > 0.7 * width)
                && (attempt > 0 || !self.next_leg.is_some_and(is_in_way_again))
                && (aside + course.perp_dot(reach(wanted))) * hand > 0.96 * width;
            is_good.then(|| split(split(wanted).0 + course * 0.7).0)
        })
    }

    /// The direction in which to go before the claimant: at a bend, whichever leads furthest from it. It is zero in a dead end.
    fn retreat(&self, hand: f32, radius: f32, reach: &mut dyn FnMut(Vec2) -> Vec2) -> Vec2 {
        let mut best = (Vec2::ZERO, 0.3 * radius);
        for turn in RETREATS {
            let reached = reach(self.course.rotate(Vec2::new(turn.x, turn.y * hand)) * radius);
            let gain = (self.offset + reached).length() - self.offset.length() + 0.3 * reached.length();
            if gain > best.1 {
                best = (reached, gain);
            }
            if gain > 0.7 * radius {
                break;
            }
        }
        split(best.0).0
    }

    /// The direction out of the lane. Each attempt tries less of what the last one did.
    fn way_out(&self, mover: &Mover, attempt: usize, reach: &mut dyn FnMut(Vec2) -> Vec2) -> Vec2 {
        let lean = if mover.stride > 0.0 { 0.5 * self.width * self.course.perp_dot(mover.heading) } else { 0.0 };
        let nearer = if self.aside + lean > 0.0 { 1.0 } else { -1.0 };
        self.step_aside(attempt, nearer, reach).unwrap_or_else(|| {
            let hand = match self.next_leg {
                // In the tip of a sharp bend, the only way out is the one that the claimant will take.
                Some([a, b]) if attempt == 2 && a.length() < self.width => return split(b).0,
                Some([a, b]) if attempt == 0 && a.length() < 2.0 * self.width => {
                    -1f32.copysign(self.course.perp_dot(b - a))
                }
                _ if attempt == 3 => -nearer,
                _ => nearer,
            };
            self.retreat(hand, mover.bulk, reach)
        })
    }
}

impl Motion {
    /// Replaces the heading of a claimed agent with one that leads out of the claimant's way. Sends it back to its post
    /// once the way is no longer wanted.
    pub(super) fn give_way(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, meter: &mut Meter) {
        meter.spend(12);
        let lane = self.claimed_lane(slot, bodies);
        self.progress.movers[slot].set(CLAIMED, lane.is_some());
        let velocity = lane.and_then(|lane| self.leave_lane(slot, lane, bodies, maps, meter));
        self.progress.movers[slot].priority = self.priority(slot);
        let (mover, order) = (&mut self.progress.movers[slot], &self.intents.orders[slot]);
        if let Some(velocity) = velocity {
            if mover.guide == Guide::Route && !mover.is(YIELDING | IN_HORDE) && velocity.dot(mover.heading) < 0.0 {
                let body = &bodies.traits[slot];
                let is_narrow = |grid: &Grid| {
                    [slot, self.progress.ways[slot].claimant as usize]
                        .iter()
                        .any(|&at| grid.narrowness(bodies.positions[at], body.radius).is_at_gap())
                };
                if maps.get(body.map).is_some_and(|map| map.grid().is_none_or(is_narrow)) {
                    self.progress.oncoming.note_meeting(body.map);
                }
            }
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

    /// The lane that the agent must keep out of, unless the claim has lapsed or the claimant has passed.
    fn claimed_lane(&self, slot: usize, bodies: &Bodies) -> Option<Lane> {
        let Progress { movers, ways, step, .. } = &self.progress;
        let (mover, way, position) = (&movers[slot], &ways[slot], bodies.positions[slot]);
        let (at, is_wedge) = (way.claimant as usize, way.inherited & MAX_DEPTH == MAX_DEPTH - WEDGE_DEPTH + 1);
        let claimant = movers.get(at).filter(|claimant| {
            mover.is(CLAIMED)
                && *step < way.until
                && claimant.is_travelling()
                && (claimant.priority < way.inherited || claimant.is(STALLED) && is_wedge)
                && mover.can_yield()
        })?;
        let offset = position - bodies.positions[at];
        // A wall may have turned the claimant from its heading.
        let is_beside = claimant.blocker as usize == slot && claimant.heading.dot(offset) < 0.3 * offset.length();
        let course = if is_beside { split(claimant.heading + split(offset).0).0 } else { claimant.heading };
        let next_leg = match self.intents.routes[at].ahead[..] {
            [.., after, next] if claimant.guide == Guide::Route && !claimant.is(YIELDING) => {
                Some([next - position, after - position])
            }
            _ => None,
        };
        let (along, aside) = (course.dot(offset), course.perp_dot(offset));
        let width = mover.bulk + claimant.bulk - mover.give(claimant);
        (along >= 0.0).then_some(Lane { offset, course, along, aside, width, next_leg })
    }

    /// The velocity with which a claimed agent makes way, or `None` if it may go on as it was.
    fn leave_lane(&mut self, slot: usize, lane: Lane, bodies: &Bodies, maps: &Maps, meter: &mut Meter) -> Option<Vec2> {
        let (attempt_steps, claim_steps) = (self.steps(ATTEMPT_SECONDS), self.steps(CLAIM_SECONDS));
        let Progress { movers, ways, step, .. } = &mut self.progress;
        let (mover, way, is_aside) = (&movers[slot], &mut ways[slot], lane.aside.abs() >= lane.width);
        way.is_aside = is_aside;
        let is_ahead = mover.stride > 0.0 && mover.heading.dot(lane.offset) > 0.0 && mover.blocker != way.claimant;
        if is_ahead && (mover.heading.dot(way.flow) > 0.0 || is_aside && !mover.is(JOSTLED)) {
            // Its own way leads out of the claimant's.
            return None;
        }
        if movers[way.claimant as usize].velocity.dot(lane.offset) > 0.0 && lane.offset.length() < 3.0 * lane.width {
            way.until = step.saturating_add(claim_steps);
        }
        if is_aside || lane.along > 2.0 * lane.width {
            way.cornered = 0;
            return if is_aside { lane.keep_out(mover) } else { Some(Vec2::ZERO) };
        }
        way.cornered = match mover.velocity.length() > 0.15 * mover.pace {
            true => way.cornered / attempt_steps * attempt_steps,
            false => way.cornered.saturating_add(min(mover.interval, mover.brief)),
        };
        let attempt = way.cornered / attempt_steps;
        way.is_crowded &= way.cornered > 0;
        if attempt >= if way.is_crowded { CROWDED_ATTEMPTS } else { ATTEMPTS } {
            way.standing.take_over(way.inherited);
            (way.cornered, way.is_crowded) = (0, false);
            movers[slot].flags &= !CLAIMED;
            return None;
        }
        let (spot, body) = (bodies.spot(slot), &bodies.traits[slot]);
        let surface = maps.get(body.map).map(|map| map.surface(body.radius));
        let mut reach = |wanted: Vec2| surface.as_ref().map_or(wanted, |surface| surface.reach(spot, wanted, meter));
        Some(lane.way_out(mover, (attempt % ATTEMPTS) as usize, &mut reach) * mover.pace)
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
        way.standing.begin_return(way.inherited);
        (order.is_active, order.is_scripted) = (true, false);
        self.set_out(slot, bodies, maps);
    }
}
