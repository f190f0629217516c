//! The avoidance stage: each agent that is due finds its neighbours, and picks the velocity that it will walk at.

use glam::Vec2;

use super::contacts::{Contacts, Limit};
use super::flag::{
    CHOOSY, CLAIMED, CRAMPED, IN_HORDE, IN_VIEW, JOSTLED, OFF_POST, ORCA, QUEUED, SETTLED, SLIDING, SQUEEZED, STALLED,
    TURNED, YIELDING,
};
use super::mover::NOBODY;
use super::{Motion, Mover, Progress, Scratch};
use crate::base::budget::Meter;
use crate::base::hash::fold;
use crate::base::math::{cap, clamp, direction, max, min, split};
use crate::map::{Map, Maps};
use crate::spatial::{Bodies, GiantPlaces, Layer, Neighbours};

/// Static friction. A blocked agent stays put unless it would move by this share of its stride, so a jam comes to rest.
const STICTION: f32 = 0.1;
/// The same for a push, and for a push on an agent that stands, as shares of its radius.
const PUSH_STICTION: f32 = 0.02;
const RESTING_STICTION: f32 = 0.001;
/// A push of this many radii is not spread over a relaxed interval.
const FIRM_PUSH: f32 = 0.07;
/// The cosine of the bearing of a body that is straight ahead.
const DEAD_AHEAD: f32 = 0.98;
/// How deep, as a share of its radius, one whose interval is relaxed would get into a fellow who stopped dead. One that is
/// fast for its size risks more, so that it need not look much more often than others.
const RISKED_OVERLAP: f32 = 0.8;
const FAST_RISKED_OVERLAP: f32 = 1.7;
/// An agent that keeps less than this share of its stride is held up.
const HELD_UP: f32 = 0.6;
/// Bodies that differ in height by this many times their two radii are on different storeys.
const STOREY: f32 = 1.5;
/// With this much for each agent that is due, the budget will hardly run short.
const AMPLE_TICKS: u64 = 32;

impl Motion {
    /// Returns how many agents go without for lack of budget.
    #[inline(never)]
    pub fn avoid(&mut self, bodies: &Bodies, maps: &Maps, scratch: &mut Scratch, meter: &mut Meter) -> u32 {
        #[cfg_attr(not(feature = "steering"), allow(unused_mut))]
        let mut put_off = meter.lend(meter.left() / 2 + 1, |meter| self.make_way(bodies, maps, scratch, meter));
        #[cfg(feature = "steering")]
        if self.has_steerings() {
            put_off += self.sense_for_steerings(bodies, maps, scratch, meter);
        }
        let may_run_short = meter.left() < AMPLE_TICKS * scratch.due.len() as u64;
        if may_run_short {
            self.put_neediest_first(bodies, scratch);
        }
        let Scratch { due, near, contacts, giants, .. } = scratch;
        giants.note(bodies);
        let (has_storeys, mut missed) = (maps.iter().any(Map::has_heights), 0);
        for &slot in &*due {
            let mover = &mut self.progress.movers[slot as usize];
            if mover.bulk == 0.0 {
                mover.walk = mover.heading * mover.stride;
            } else if meter.is_spent() {
                mover.go_without_avoidance(slot);
                missed += 1;
            } else {
                self.keep_apart(slot as usize, bodies, maps, has_storeys, giants, near, contacts, meter);
            }
        }
        if may_run_short {
            // The sort is paid for last, or it might leave nothing for those whom it puts first.
            meter.spend(due.len() as u32 / 4);
        }
        put_off + missed
    }

    /// A counting sort of those who are due, by the half octave of their wait times their importance.
    #[inline(never)]
    fn put_neediest_first(&self, bodies: &Bodies, Scratch { due, rare, .. }: &mut Scratch) {
        let class = |slot: u32| {
            let mover = &self.progress.movers[slot as usize];
            let need = (mover.missed + mover.longest_interval) << bodies.traits[slot as usize].importance as u8;
            (((need as f32).to_bits() - 1f32.to_bits()) >> 22) as usize
        };
        let mut places = [0; 64];
        rare.clear();
        for &slot in &*due {
            places[class(slot)] += 1;
            rare.push((slot, None));
        }
        places.iter_mut().rfold(0, |sum, place| sum + std::mem::replace(place, sum));
        for &(slot, _) in &*rare {
            let place = &mut places[class(slot)];
            (due[*place], *place) = (slot, *place + 1);
        }
    }

    /// Turns aside those over whom right of way is claimed. Returns how many the budget has no room for.
    fn make_way(&mut self, bodies: &Bodies, maps: &Maps, Scratch { rare, .. }: &Scratch, meter: &mut Meter) -> u32 {
        let (first, mut put_off) = (self.progress.step as usize % max(rare.len(), 1), 0);
        for &(slot, _) in rare[first..].iter().chain(&rare[..first]) {
            if self.progress.movers[slot as usize].is(CLAIMED | OFF_POST) {
                if meter.is_spent() {
                    put_off += 1;
                } else {
                    self.give_way(slot as usize, bodies, maps, meter);
                }
            }
        }
        put_off
    }

    #[inline(always)]
    #[allow(clippy::too_many_arguments, reason = "it is the body of the stage's loop")]
    fn keep_apart(
        &mut self,
        slot: usize,
        bodies: &Bodies,
        maps: &Maps,
        has_storeys: bool,
        giants: &GiantPlaces,
        near: &mut Neighbours,
        contacts: &mut Contacts,
        meter: &mut Meter,
    ) {
        let (index, positions, mover) = (&bodies.index, &bodies.positions[..], &self.progress.movers[slot]);
        // A relaxed interval is cut short below if it would lead too far beyond what the agent has seen.
        let steps = if mover.is(JOSTLED) { min(mover.interval, mover.longest_interval) } else { mover.interval };
        let travel = mover.stride * steps as f32;
        near.count = 0;
        let mut horizon = 2.0 * travel;
        if mover.is(IN_HORDE | QUEUED) && !mover.is(ORCA) && mover.bulk <= index.ordinary_radius() {
            horizon = travel;
            // Its fellows go much the same way, so they are filed about as far ahead as it looks.
            let (ahead, reach) = (0.5 * travel, mover.bulk + index.ordinary_radius() + 0.5 * travel);
            index.gather(Layer::Solid, positions, positions[slot] + mover.heading * ahead, reach, 0.0, near);
            let reach = mover.bulk + 2.0 * travel;
            if giants.are_near(positions[slot], reach) {
                index.visit_giants_near(Some(Layer::Solid), positions, positions[slot], reach, &mut |giant| {
                    near.add(giant)
                });
            }
        } else {
            self.gather_widely(slot, bodies, travel, near, meter);
        }
        if has_storeys || mover.is(CHOOSY | ORCA) {
            self.choose_neighbours(slot, bodies, near, meter);
        }
        meter.spend(6 + 2 * near.count as u32);

        let Progress { movers, schedule, .. } = &mut self.progress;
        let mut heading = movers[slot].heading;
        if movers[slot].flags & (JOSTLED | IN_HORDE | IN_VIEW) == JOSTLED | IN_HORDE | IN_VIEW {
            heading = keep_abreast(&movers[slot], movers);
        }
        contacts.clear(movers[slot].interval);
        if !matches!(*near.slots(), [only] if only as usize == slot) {
            contacts.meet(slot, heading, horizon, near.slots(), &positions[..movers.len()], movers, schedule);
        }
        let (mover, blocker) = (&movers[slot], contacts.tightest.slot);
        let (mut walk, mut flags) = (heading * mover.stride, 0);
        let mut is_plain = !mover.is(ORCA) && (!mover.is(SLIDING) || contacts.limits().is_empty());
        if let Some(other) = movers.get(blocker as usize) {
            let Limit { normal, most, .. } = contacts.tightest;
            if most < STICTION * mover.stride
                && normal.dot(heading) > DEAD_AHEAD
                && mover.is(IN_VIEW)
                && mover.stride == mover.pace
            {
                // Right behind one who stands there is nothing to slide along, and a single file would never spread.
                walk += normal.perp() * (0.3 * mover.stride).copysign(normal.perp_dot(heading));
            }
            (walk, flags) = (contacts.slide(&contacts.tightest, walk), JOSTLED);
            let is_fellow = mover.is_fellow(other);
            if is_fellow && walk.dot(mover.heading) < HELD_UP * mover.stride {
                flags |= QUEUED;
            }
            // One who makes way for a fellow has left the queue, but is no stranger.
            let is_fellow = is_fellow
                || other.is(YIELDING) && other.goal == mover.goal && mover.flags & (IN_HORDE | CLAIMED) == IN_HORDE;
            is_plain &= is_fellow && !mover.is(STALLED) && (!other.has_settled() || mover.is(SETTLED));
        }
        let mut hand = 0.0;
        if !is_plain {
            (walk, hand) = self.get_past(slot, bodies, maps, near, contacts, walk, meter);
            flags |= if walk == self.progress.movers[slot].heading * self.progress.movers[slot].stride {
                0
            } else {
                JOSTLED
            };
        }

        let mover = &mut self.progress.movers[slot];
        if mover.interval > mover.longest_interval {
            let usual = mover.stride * mover.longest_interval as f32;
            let risked = mover.stride * self.intervals.longest_brief as f32;
            let risked = clamp(risked, RISKED_OVERLAP * mover.bulk, FAST_RISKED_OVERLAP * mover.bulk);
            mover.update_within(max(min(contacts.clearance, travel) + risked, usual), walk.length());
        }
        mover.update_within(contacts.safe_for, 1.0);
        if contacts.is_stacked {
            // A new direction each time, in case a wall stands in the way of one.
            contacts.push += direction(fold(self.progress.step.into(), slot as u64)) * (0.25 * mover.bulk);
            mover.interval = 1;
        }
        let least = STICTION * min(mover.stride, 0.25 * mover.bulk);
        if flags != 0 && walk.length_squared() < least * least {
            walk = Vec2::ZERO;
        }
        if contacts.push != Vec2::ZERO {
            // A slight turn lets a perfectly straight row buckle.
            let turn = if slot.is_multiple_of(2) { 0.002 } else { -0.002 };
            // A push that is stronger than its walk would hold one who has stalled in a nook of the wall for good.
            let is_pinned = mover.is_pinned() && walk != Vec2::ZERO;
            let most = if is_pinned { min(0.7 * walk.length(), 0.5 * mover.bulk) } else { 0.5 * mover.bulk };
            let push = cap(contacts.push + contacts.push.perp() * turn, most);
            let (depth, least) =
                (push.length() / mover.bulk, if mover.stride > 0.0 { PUSH_STICTION } else { RESTING_STICTION });
            if depth > FIRM_PUSH {
                (mover.interval, flags) = (min(mover.interval, mover.longest_interval), flags | SQUEEZED);
            }
            (walk, flags) = (if depth < least { walk } else { walk + push / mover.interval as f32 }, flags | JOSTLED);
        }
        mover.flags = mover.flags & !(JOSTLED | QUEUED | SQUEEZED) | flags;
        (mover.walk, mover.blocker, mover.hand, mover.missed) = (walk, contacts.tightest.slot, hand, 0);
        if !is_plain || mover.is(CLAIMED | CRAMPED | TURNED) || flags != 0 && walk.dot(mover.velocity) < 0.0 {
            self.steady(slot);
        }
    }

    /// Looks far enough to see anyone who comes the other way as fast.
    #[inline(never)]
    fn gather_widely(&self, slot: usize, bodies: &Bodies, travel: f32, near: &mut Neighbours, meter: &mut Meter) {
        let (index, mover) = (&bodies.index, &self.progress.movers[slot]);
        let ahead = if mover.is(ORCA) { 0.0 } else { travel };
        let centre = bodies.positions[slot] + mover.heading * ahead;
        let reach = mover.bulk + index.ordinary_radius() + 2.0 * travel - ahead;
        #[cfg(feature = "orca")]
        let reach = max(reach, mover.bulk + self.orca_sight(slot, bodies));
        if mover.bulk > index.ordinary_radius() {
            // A giant covers many cells, and only those round its rim hold anyone.
            return meter.spend(index.visit_near(centre, reach, &mut |other| {
                let reach = reach - index.ordinary_radius() + self.progress.movers[other].bulk;
                if bodies.positions[other].distance(centre) < reach {
                    near.add(other);
                }
            }));
        }
        index.gather_all(Layer::Solid, &bodies.positions, centre, reach, near);
        meter.spend(min(index.cells_within(reach), 1e6) as u32 / 3);
    }

    /// Drops the neighbours that the agent ignores, or that are on another storey.
    #[inline(never)]
    fn choose_neighbours(&self, slot: usize, bodies: &Bodies, near: &mut Neighbours, meter: &mut Meter) {
        let (movers, mask) = (&self.progress.movers, self.intents.locomotions[slot].avoids);
        meter.spend(near.count as u32);
        near.retain(&|other| {
            let rise = (bodies.heights[other] - bodies.heights[slot]).abs();
            other != slot
                && movers[other].bulk > 0.0
                && (mask == u32::MAX || bodies.traits[other].tags & mask != 0)
                && rise < STOREY * (movers[slot].bulk + movers[other].bulk)
        });
        #[cfg(feature = "orca")]
        if movers[slot].is(ORCA) {
            super::orca::keep_nearest(slot, bodies, movers, near);
        }
    }

    /// The velocity of one who does more than follow its queue, and the hand on which it passes. `slid` is what following
    /// would give.
    #[inline(never)]
    #[allow(clippy::too_many_arguments, reason = "it is the body of the stage's loop")]
    fn get_past(
        &mut self,
        slot: usize,
        bodies: &Bodies,
        maps: &Maps,
        near: &mut Neighbours,
        contacts: &mut Contacts,
        slid: Vec2,
        meter: &mut Meter,
    ) -> (Vec2, f32) {
        #[cfg(feature = "orca")]
        let chosen = match self.progress.movers[slot].is(ORCA) {
            true => self.orca_velocity(slot, bodies, maps, near, contacts, slid, meter),
            false => None,
        };
        #[cfg(not(feature = "orca"))]
        let (chosen, _) = (None, near);
        let (mut walk, hand) = match chosen {
            Some(velocity) => (velocity, 0.0),
            None if contacts.tightest.slot == NOBODY => (slid, 0.0),
            None => self.pass(slot, bodies, maps, contacts, meter).unwrap_or((slid, 0.0)),
        };
        let (mover, body) = (&self.progress.movers[slot], &bodies.traits[slot]);
        if let Some(map) = maps.get(body.map).filter(|_| !contacts.limits().is_empty() && !body.external) {
            // A wall may turn it towards someone.
            let (from, steps) = (bodies.spot(slot), max(contacts.safe_for.floor(), 1.0));
            let tried =
                if walk.length() > STICTION * mover.stride { walk } else { mover.heading * mover.stride } * steps;
            let way = map.surface(body.radius).slide(from.point, &mut { from.height }, tried, meter) - from.point;
            if way.distance_squared(tried) > 1e-4 * mover.stride * mover.stride {
                // Along the wall it may need the room that its heading does not.
                let (share, _) = contacts.share_of(way / steps);
                let onward = split(way).0 * mover.stride;
                if let (0.0..0.3, Some(&limit)) = contacts.share_of(onward) {
                    contacts.tightest = limit;
                    self.squeeze_past(slot, limit.slot as usize, contacts);
                }
                walk *= share;
                contacts.safe_for = min(contacts.safe_for, 2.0 * self.progress.movers[slot].brief as f32);
            }
        }
        (walk, hand)
    }
}

impl Mover {
    /// The budget has no room for it. It walks on, unless it was among others.
    #[inline(never)]
    fn go_without_avoidance(&mut self, slot: u32) {
        self.walk = if self.is(JOSTLED) { cap(self.walk, self.stride) * 0.5 } else { self.heading * self.stride };
        // Unequal intervals keep those who wait from gathering in the same few steps.
        self.interval = max(min(self.interval, self.longest_interval) - slot % 2, 1);
        self.missed = min(self.missed + self.interval, 1 << 20);
    }
}

/// The heading with which one of a horde keeps its bearing on a target that moves away. If all made straight for it, they
/// would squeeze into a long tail.
#[inline(always)]
fn keep_abreast(mover: &Mover, movers: &[Mover]) -> Vec2 {
    let Some(target) = movers.get(mover.target as usize) else { return mover.heading };
    let (away, across) = (mover.heading.dot(target.velocity), mover.heading.perp_dot(target.velocity));
    if away <= 0.0 || mover.stride < mover.pace {
        return mover.heading;
    }
    let sine = clamp(2.0 * clamp(across, -2.0 * away, 2.0 * away) / mover.pace, -0.7, 0.7);
    mover.heading.rotate(Vec2::new((1.0 - sine * sine).sqrt(), sine))
}
