//! Agents that use ORCA look a second ahead, and pick a velocity that passes their nearest neighbours.
//!
//! ORCA by itself jams in doors and never comes to rest round a goal. So its agents queue, push and give way as others do,
//! and it takes the place of walking round a body only while it keeps them moving.

mod solver;

use std::cmp::Ordering;

use glam::Vec2;

use self::solver::{HalfPlane, choose};
use super::contacts::Contacts;
use super::flag::{CLAIMED, CRAMPED, DODGING, EXTERNAL, OFF_POST, ORCA, POSTED, STALLED};
use super::mover::NO_QUEUE;
use super::{Guide, Motion, Mover};
use crate::base::budget::Meter;
use crate::base::math::{cap, clamp, max, min, nearest_on_segment, split};
use crate::map::Maps;
use crate::spatial::{Bodies, Neighbours};

const NEIGHBOURS: usize = 8;
const WALLS: usize = 8;
/// How far an agent looks, in radii of an ordinary body.
const SIGHT: f32 = 7.0;
/// The seconds ahead for which it keeps clear of strangers, and of walls.
const HORIZON: f32 = 1.0;
const WALL_HORIZON: f32 = 0.15;
/// The updates ahead for which it keeps clear of those that it queues with, and how deep it may press into them, as a share
/// of the two radii. That is more than a queue presses, so ORCA has no say in one.
const FELLOW_UPDATES: f32 = 1.5;
const FELLOW_PRESS: f32 = 0.05;
/// The tangent of the turn to one hand that someone in the way causes: at full speed, and what stopping adds. Without it,
/// a meeting that is symmetric would be a standstill.
const LEAN: (f32, f32) = (0.05, 1.0);
/// With less than this share of its stride, an agent that is face to face with another turns to right of way.
const STANDSTILL: f32 = 0.35;

/// Cuts the list down to the nearest few.
pub fn keep_nearest(slot: usize, bodies: &Bodies, movers: &[Mover], near: &mut Neighbours) {
    let gap =
        |other: u32| bodies.positions[other as usize].distance(bodies.positions[slot]) - movers[other as usize].bulk;
    if near.count <= NEIGHBOURS {
        return;
    }
    let (mut gaps, slots) = ([f32::INFINITY; NEIGHBOURS], near.slots());
    for from in 0..slots.len() {
        let (other, mut at) = (slots[from], min(from, NEIGHBOURS - 1));
        let gap = gap(other);
        if gap < gaps[at] {
            while at > 0 && gaps[at - 1] > gap {
                (gaps[at], slots[at], at) = (gaps[at - 1], slots[at - 1], at - 1);
            }
            (gaps[at], slots[at]) = (gap, other);
        }
    }
    near.count = NEIGHBOURS;
}

/// Whether the agent uses ORCA, and can move.
#[inline(always)]
fn plans_ahead(mover: &Mover) -> bool {
    mover.is(ORCA)
        && mover.pace > 0.0
        && mover.mass != super::Locomotion::ROOTED_MASS
        && (mover.guide != Guide::Rest || !mover.is(EXTERNAL))
}

/// A push or a knock-back is not a velocity that others can count on.
#[inline(always)]
fn velocity_of(mover: &Mover) -> Vec2 {
    if mover.is(EXTERNAL) { mover.velocity } else { cap(mover.velocity, mover.pace) }
}

impl Motion {
    /// How far beyond its own body the agent looks for the centres of others.
    pub(super) fn orca_sight(&self, slot: usize, bodies: &Bodies) -> f32 {
        if plans_ahead(&self.progress.movers[slot]) { SIGHT * bodies.index.ordinary_radius() } else { 0.0 }
    }

    /// `queued` is its velocity if it just followed whoever is most in its way. `None` leaves the matter to right of way.
    #[allow(clippy::too_many_arguments, reason = "it is the body of the stage's loop")]
    pub(super) fn orca_velocity(
        &mut self,
        slot: usize,
        bodies: &Bodies,
        maps: &Maps,
        near: &mut Neighbours,
        contacts: &mut Contacts,
        queued: Vec2,
        meter: &mut Meter,
    ) -> Option<Vec2> {
        let movers = &self.progress.movers;
        let (mover, blocker) = (&movers[slot], movers.get(contacts.tightest.slot as usize));
        let follows = blocker.is_some_and(|other| other.queue == mover.queue && other.is_travelling());
        let is_at_fixture = blocker.is_some_and(|other| {
            !other.is_travelling()
                && (other.queue == mover.queue || other.velocity == Vec2::ZERO && !plans_ahead(other))
        });
        if !plans_ahead(mover) || mover.is(CRAMPED | CLAIMED | STALLED) || is_at_fixture {
            if blocker.is_some() {
                contacts.safe_for = min(contacts.safe_for, self.intervals.brief as f32);
            }
            return None;
        }
        // Only a queue holds it back. Strangers are ORCA's business.
        let wanted = if follows { queued } else { mover.heading * mover.stride };
        let (position, steps) = (bodies.positions[slot], HORIZON * self.step_hz);
        let (mut threat, mut soonest) = (None, f32::INFINITY);
        for &at in &*near.slots() {
            // Whether the two would meet if both kept their course. Most would not, and this is far cheaper than ORCA.
            let other = &movers[at as usize];
            let (offset, closing) = (bodies.positions[at as usize] - position, wanted - other.velocity);
            let (along, reach) = (offset.dot(closing), mover.bulk + other.bulk);
            if along > 0.0
                && (offset - closing * min(along / closing.length_squared(), steps)).length_squared() < reach * reach
            {
                let time = (offset.length() - reach) / closing.length();
                if time < soonest {
                    (threat, soonest) = (Some(at as usize), time);
                }
            }
        }
        meter.spend(near.count as u32);
        let brief = self.intervals.brief as f32;
        if !contacts.limits().is_empty() {
            contacts.safe_for = min(contacts.safe_for, brief);
        }
        let (is_blocked, was_dodging, is_fellow) =
            (blocker.is_some() && !follows, mover.is(DODGING), |at: usize| movers[at].queue == mover.queue);
        let partner = threat
            .filter(|&at| plans_ahead(&movers[at]) && !movers[at].is(DODGING) && !is_fellow(at) && mover.stride > 0.0);
        if threat.is_none() && !was_dodging {
            return (!is_blocked).then_some(wanted);
        }
        if let Some(at) = partner {
            self.progress.schedule.wake(at);
            self.progress.movers[at].flags |= DODGING;
            if !was_dodging && !is_blocked && soonest > 2.0 * brief {
                // Both begin in the same step, or whoever came first would do most of the work.
                self.progress.movers[slot].flags |= DODGING;
                contacts.safe_for = 1.0;
                return Some(wanted);
            }
        }
        let velocity = self.solve(slot, bodies, maps, near.slots(), wanted, meter);
        let mover = &mut self.progress.movers[slot];
        mover.set(DODGING, velocity != wanted);
        if is_blocked && velocity.dot(mover.heading) < STANDSTILL * mover.stride {
            return None;
        }
        if velocity != wanted {
            contacts.safe_for = min(contacts.safe_for, brief);
            mover.flags |= if mover.is(POSTED) { OFF_POST } else { 0 };
            self.progress.monitors[slot].displaced = true;
        }
        Some(if follows || contacts.push != Vec2::ZERO { contacts.fit(velocity) } else { velocity })
    }

    #[inline(never)]
    fn solve(&self, slot: usize, bodies: &Bodies, maps: &Maps, near: &[u32], ahead: Vec2, meter: &mut Meter) -> Vec2 {
        let (movers, locomotions, spot, step_hz) =
            (&self.progress.movers, &self.intents.locomotions, bodies.spot(slot), self.step_hz);
        let mover = &movers[slot];
        let (velocity, is_resting) = (velocity_of(mover), mover.stride == 0.0);
        let fellow_steps = max(FELLOW_UPDATES * self.intervals.brief as f32, 2.0);
        // What happens after it has arrived does not matter.
        let left = if mover.guide.is_under_way() && !is_resting { mover.rank / mover.pace } else { f32::INFINITY };
        // Nor does much that is far off while it is held up, or a crowd would keep its distance and never get through a door.
        let slowness = if is_resting { 0.0 } else { 1.0 - clamp(velocity.dot(mover.heading) / mover.stride, 0.0, 1.0) };
        let horizon = max(min(HORIZON * step_hz * (1.0 - slowness) * (1.0 - slowness), left), fellow_steps);

        let (mut planes, mut count) = ([HalfPlane::default(); WALLS + NEIGHBOURS], WALLS);
        let (mut is_hindered, mut meets_stranger) = (false, false);
        for &other in near.iter().take(NEIGHBOURS) {
            let (other, neighbour) = (other as usize, &movers[other as usize]);
            let offset = bodies.positions[other] - spot.point;
            let is_fellow = neighbour.queue == mover.queue && mover.queue != NO_QUEUE || mover.target as usize == other;
            // One at rest gives way to strangers who are going somewhere, and to nobody else.
            if offset == Vec2::ZERO || is_resting && (is_fellow || neighbour.stride == 0.0) {
                continue;
            }
            let reciprocates = plans_ahead(neighbour)
                && (locomotions[other].avoids == u32::MAX || locomotions[other].avoids & bodies.traits[slot].tags != 0);
            let reach = mover.bulk + neighbour.bulk;
            let share = match locomotions[slot].priority.cmp(&locomotions[other].priority) {
                _ if !reciprocates => 1.0,
                // It may be standing on the very goal, or be one of a row, and going round it would never end.
                Ordering::Equal if neighbour.stride == 0.0 && (left * mover.pace < 2.0 * reach || slowness > 0.8) => {
                    0.0
                }
                order => 0.5 - 0.5 * f32::from(order as i8),
            };
            let is_brief = is_fellow || share == 0.0;
            let (reach, steps, share) =
                if is_brief { (reach * (1.0 - FELLOW_PRESS), fellow_steps, 0.5) } else { (reach, horizon, share) };
            planes[count] =
                HalfPlane::avoiding(offset, velocity, velocity - velocity_of(neighbour), reach, steps, share);
            let hinders = !planes[count].admits(ahead);
            (is_hindered, meets_stranger, count) =
                (is_hindered | hinders, meets_stranger | (hinders && !is_brief), count + 1);
        }
        meter.spend(3 * near.len() as u32);
        if !is_hindered {
            return ahead;
        }

        let (mut first, steps) = (WALLS, max(WALL_HORIZON * step_hz, 1.0));
        if let Some(map) = maps.get(bodies.traits[slot].map) {
            map.surface(bodies.traits[slot].radius).edges_near(
                spot,
                steps * mover.pace,
                meter,
                &mut |a, b, clearance| {
                    let (away, distance) = split(spot.point - nearest_on_segment(a, b, spot.point));
                    let normal = if distance > 1e-3 * mover.bulk { away } else { split(b - a).0.perp() };
                    // Its route has reckoned with the walls already, so they only limit how it may stray from that.
                    let least = min(min(clearance - distance, 0.0) / steps, ahead.dot(normal));
                    if first > 0 && least > -mover.pace {
                        first -= 1;
                        planes[first] = HalfPlane { normal, least };
                    }
                },
            );
        }
        let lean = if meets_stranger { split(Vec2::new(1.0, -LEAN.0 - LEAN.1 * slowness)).0 } else { Vec2::X };
        let limit = if is_resting { mover.pace } else { mover.stride };
        meter.spend(16);
        choose(&planes[first..count], WALLS - first, lean.rotate(ahead), limit)
    }
}
