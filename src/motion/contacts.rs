//! What an agent's neighbours allow its velocity to be.
//!
//! Pushing alone cannot hold a jam, since everyone behind keeps adding pressure. So there are three rules:
//! - Bodies that overlap push each other apart, the lighter giving more.
//! - Of two bound for the same place, the one with further to go follows the other, and slides along it where it can.
//! - Anyone else in the way is walked round.

use glam::Vec2;

use super::flag::{BRUSHING, CLAIMED, JOSTLED, ORCA, STALLED};
use super::mover::{NO_QUEUE, NOBODY};
use super::schedule::Schedule;
use super::{Guide, Mover};
use crate::base::math::{clamp, max, min};

/// The share of an overlap that one update undoes. More would ring in a packed crowd.
const STIFFNESS: f32 = 0.55;
/// What the push of a far heavier body is multiplied by. That one does not spring back.
const UNYIELDING: f32 = 1.6;
/// A follower counts on this share of its leader's speed, and closes the gap to it over this many of its intervals.
/// Together they keep a halt from growing as it passes down a queue.
const TRUST: f32 = 0.8;
const CLOSING: f32 = 1.3;
/// How deep, as a share of its radius, an agent presses into one ahead in its queue, one behind it, and a stranger
/// that must make room.
const PRESS_LEADER: f32 = 0.04;
const PRESS_FOLLOWER: f32 = 0.07;
const PRESS_YIELDER: f32 = 0.16;
/// The same while it brushes by: into one who must make room, and when wedged with one who stands or is further back.
const PRESS_BRUSHING: f32 = 0.22;
const PRESS_WEDGED: f32 = 0.6;
/// The same into one who must make room, with ORCA. That is chosen so that bodies hardly touch.
const PRESS_ORCA: f32 = 0.11;
/// An overlap of less than this share of the radius is left alone, and one of more than the next is urgent.
const SLOP: f32 = 0.004;
const DEEP: f32 = 0.5;
/// The overlap that those in a queue put up with.
const LEANING: f32 = 0.08;
/// A neighbour with less than this share of the two masses is pushed aside without braking.
const FLIMSY: f32 = 0.1;
const MAX_LIMITS: usize = 16;

/// A neighbour along `normal` may be approached at a speed of `most`.
#[derive(Clone, Copy, Default)]
pub struct Limit {
    pub normal: Vec2,
    pub most: f32,
    pub slot: u32,
}

/// One agent's neighbourhood.
#[derive(Default)]
pub struct Contacts {
    limits: [Limit; MAX_LIMITS],
    count: usize,
    /// How far overlaps would move it, in all.
    pub push: Vec2,
    /// Another body is on exactly the same spot.
    pub is_stacked: bool,
    /// The limit that most slows it if it goes straight on.
    pub tightest: Limit,
    /// The gap to the nearest fellow ahead.
    pub clearance: f32,
    /// The longest that it may keep its velocity, in steps.
    pub safe_for: f32,
}

impl Contacts {
    /// Starts on an agent that has this interval, and so far no neighbours.
    #[inline(always)]
    pub fn clear(&mut self, interval: u32) {
        (self.count, self.push, self.is_stacked, self.tightest.slot) = (0, Vec2::ZERO, false, NOBODY);
        (self.clearance, self.safe_for) = (f32::INFINITY, interval as f32);
    }

    /// Ignores the neighbours beyond a gap of `horizon`, and wakes those that have to answer.
    #[inline(always)]
    #[allow(clippy::too_many_arguments, reason = "it is the body of the stage's loop")]
    pub fn meet(
        &mut self,
        slot: usize,
        heading: Vec2,
        horizon: f32,
        near: &[u32],
        positions: &[Vec2],
        movers: &[Mover],
        schedule: &mut Schedule,
    ) {
        let (own, position) = (&movers[slot], positions[slot]);
        let (stride, bulk, interval) = (own.stride, own.bulk, own.interval as f32);
        let queue = if own.queue == NO_QUEUE { u32::MAX } else { own.queue };
        // The others' ranks are half an interval old, on average.
        let rank = own.rank + own.velocity.dot(heading) * 0.5 * (interval - 1.0);
        let rate = 1.0 / max(CLOSING * max(own.longest_interval as f32, 1.5), interval);
        // Only a way round can lead towards a fellow who is behind.
        let behind = if own.hand == 0.0 && !own.is(ORCA) { -0.3 } else { -1.0 };
        let (mut push, mut room, mut count) = (Vec2::ZERO, stride, 0);
        let leaning = LEANING * if own.rank >= 0.0 { bulk } else { 0.5 * bulk };
        let mut clearance = f32::INFINITY;
        for &at in near {
            if at as usize == slot {
                continue;
            }
            let (other, offset) = (&movers[at as usize], positions[at as usize] - position);
            let distance = offset.length();
            if distance * other.bulk == 0.0 {
                self.is_stacked |= other.bulk > 0.0;
                continue;
            }
            let mut gap = distance - bulk - other.bulk;
            if gap > horizon {
                continue;
            }
            let normal = offset * (1.0 / distance);
            let (cosine, is_fellow) = (normal.dot(heading), other.queue == queue || own.charges_with(other));
            if !is_fellow {
                gap += own.give(other);
            }
            if gap < -SLOP * bulk {
                // Those who queue lean on each other a little, and pushing back would make them tremble.
                let depth = max(gap, -2.0 * bulk) + if is_fellow { leaning } else { 0.0 };
                if depth < 0.0 {
                    let share = other.mass / (other.mass + own.mass);
                    push += normal * (depth * if share > 0.99 { UNYIELDING } else { share });
                    if !is_fellow || gap < -DEEP * bulk || min(own.rank, other.rank) < 0.0 {
                        self.answer_overlap(own, other, at as usize, gap, schedule);
                        if gap < -DEEP * bulk && cosine < 0.5 && own.is_pinned() && other.is_travelling() {
                            // Walls hold the two side by side, and they can only part by going on.
                            continue;
                        }
                    }
                }
            }
            let most = if is_fellow {
                if cosine < behind {
                    continue;
                }
                if gap < clearance && cosine > 0.3 {
                    clearance = gap;
                }
                let is_leader = other.rank < rank || other.rank == rank && (at as usize) < slot;
                let press = if is_leader { PRESS_LEADER } else { PRESS_FOLLOWER };
                max(TRUST * other.velocity.dot(normal), 0.0) + (gap + press * bulk) * rate
            } else {
                self.meet_stranger(own, other, at, normal, gap)
            };
            if most < stride && other.mass > FLIMSY * own.mass && count < MAX_LIMITS {
                let most = max(most, 0.0);
                self.limits[count] = Limit { normal, most, slot: at };
                if most < room * cosine {
                    (room, self.tightest) = (most / cosine, Limit { normal, most, slot: at });
                }
                count += 1;
            }
        }
        (self.push, self.count, self.clearance) = (push * STIFFNESS, count, clearance);
    }

    /// A fellow's slight overlap can wait for the usual updates. Any other brings both bodies' forward.
    #[inline(never)]
    fn answer_overlap(&mut self, own: &Mover, other: &Mover, at: usize, gap: f32, schedule: &mut Schedule) {
        let brief = own.brief as f32;
        let are_fellows = own.is_fellow(other);
        let is_slight = gap > -0.5 * DEEP * own.bulk;
        if own.rank < 0.0 {
            self.safe_for = min(self.safe_for, if gap > -DEEP * own.bulk { brief } else { 1.0 });
        } else if if are_fellows { gap < -DEEP * own.bulk } else { !is_slight } {
            self.safe_for =
                min(self.safe_for, if are_fellows { max(2.0 * brief, 0.45 * own.interval as f32) } else { brief });
        }
        // One that has gone to sleep under pressure need not look again until something has moved.
        let (is_asleep, is_news) =
            (other.rank < 0.0 && !schedule.is_booked(at), !other.is(JOSTLED) || own.velocity != Vec2::ZERO);
        let gives = own.mass > 0.001 * other.mass;
        if gives && (is_asleep && is_news || !are_fellows && !is_slight) {
            schedule.wake_within(at, if gap > -DEEP * own.bulk { other.brief } else { 1 });
        }
    }

    /// Returns the speed at which the stranger may be approached.
    #[inline(never)]
    fn meet_stranger(&mut self, own: &Mover, other: &Mover, at: u32, normal: Vec2, gap: f32) -> f32 {
        // A chaser stops at its target by itself.
        if own.stride == 0.0 || at == own.target {
            return f32::INFINITY;
        }
        let (receding, brief) = (other.velocity.dot(normal), own.brief as f32);
        let closing = own.stride * max(normal.dot(own.heading), 0.0) - receding;
        if closing > 0.0 {
            self.safe_for = min(self.safe_for, max(0.5 * gap / closing, brief));
        }
        let presses = if other.is_travelling() {
            other.is(CLAIMED) && own.priority < other.priority
        } else {
            own.is(STALLED | CLAIMED)
        };
        let is_wedged = own.flags & (STALLED | BRUSHING) == STALLED | BRUSHING
            && match other.guide {
                Guide::Rest => other.can_yield() && own.priority < other.priority,
                _ => {
                    own.heading.dot(other.heading) > 0.0
                        && normal.dot(own.heading + other.heading) < 0.0
                        && other.can_yield()
                }
            };
        let share = match presses {
            _ if is_wedged => PRESS_WEDGED,
            true if own.is(BRUSHING) => PRESS_BRUSHING,
            true if own.is(ORCA) => PRESS_ORCA,
            true => PRESS_YIELDER,
            false => 0.0,
        };
        let press = own.bulk * share;
        // Two who meet each close less than half of the gap before they look again.
        let steps = if other.heading.dot(normal) > 0.7 && !own.is(ORCA) { brief } else { 2.0 * brief };
        max(TRUST * receding, 0.0) + (gap + press) / (steps + 1.0)
    }

    #[inline(always)]
    pub fn limits(&self) -> &[Limit] {
        &self.limits[..self.count]
    }

    /// The share of `velocity` that is within all the limits, and the limit that decides it.
    #[inline(never)]
    pub fn share_of(&self, velocity: Vec2) -> (f32, Option<&Limit>) {
        self.limits().iter().fold((1.0, None), |best, limit| {
            let speed = limit.normal.dot(velocity);
            if limit.most < 0.999 * best.0 * speed { (limit.most / speed, Some(limit)) } else { best }
        })
    }

    /// The velocity nearest to `wanted` that is within the limits.
    #[inline(never)]
    pub fn fit(&self, wanted: Vec2) -> Vec2 {
        self.share_of(wanted).1.map_or(wanted, |limit| self.slide(limit, wanted))
    }

    /// The same, given the limit that most slows it. It lies along the edge of that.
    #[inline(always)]
    pub fn slide(&self, &Limit { normal, most, slot }: &Limit, wanted: Vec2) -> Vec2 {
        let across = normal.perp_dot(wanted);
        let (foot, tangent) = (normal * most, if across < 0.0 { -normal.perp() } else { normal.perp() });
        let mut along = across.abs();
        for limit in &self.limits[..self.count] {
            let (slope, spare) = (limit.normal.dot(tangent), limit.most - limit.normal.dot(foot));
            if spare < slope * along && slope > 1e-4 && limit.slot != slot {
                along = spare / slope;
            }
        }
        foot + tangent * along
    }

    /// The first direction to one `hand` of the heading that is free at full stride, if its cosine with the heading is at
    /// least `least`. It ignores the limits whose bits are set in `waived`.
    #[inline(never)]
    pub fn way_round(&self, heading: Vec2, stride: f32, hand: f32, least: f32, waived: u32) -> Option<Vec2> {
        let mut direction = heading;
        for _ in 0..4 {
            let is_broken = |&(at, limit): &(usize, &Limit)| {
                waived >> at & 1 == 0 && direction.dot(limit.normal) * stride > limit.most + 0.01 * stride
            };
            let Some((_, limit)) = self.limits().iter().enumerate().find(is_broken) else { return Some(direction) };
            let cosine = clamp(limit.most / stride, 0.0, 1.0);
            direction = limit.normal.rotate(Vec2::new(cosine, hand * (1.0 - cosine * cosine).sqrt()));
            if direction.dot(heading) < least || heading.perp_dot(direction) * hand < 0.0 {
                break;
            }
        }
        None
    }
}
