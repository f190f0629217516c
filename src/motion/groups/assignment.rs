//! Who takes which slot.
//!
//! Two members trade slots whenever that lowers the sum of their squared distances. Once no two would, any two lie the same
//! way round as their slots do. So if all walk straight there together, no two meet (Turpin, Michael and Kumar, 2014).
//! The test does not change when the slots are moved as a whole, so it holds all through a march.

use glam::Vec2;

use super::{Group, Member, Mode, Phase};
use crate::base::budget::Meter;
use crate::base::handle::Handle;
use crate::base::heap::Heap;
use crate::map::Maps;
use crate::motion::Motion;
use crate::spatial::Bodies;

/// The margins of a trade, in spacings squared: before the members set out, and while they walk.
const FIRST_MARGIN: f32 = 0.01;
const MARGIN: f32 = 0.2;
/// The trades that a member tries in its turn, while they walk.
const TRIES: usize = 6;
/// Slots lie beside this many sections at the end of the corridor.
const LAST_SECTIONS: usize = 256;
/// At the goal, trades end after this many seconds, and the time that it takes to walk this many spacings for each member.
/// So an order ends even if two members keep trading.
const TRADING_SECONDS: f32 = 10.0;
const TRADING_SPACINGS: f32 = 2.0;

/// Whether the two should trade slots. `margin` is an area, which keeps them from trading back and forth.
#[inline(always)]
fn are_crossed(a: &Member, b: &Member, margin: f32) -> bool {
    (a.position - b.position).dot(a.bound_for - b.bound_for) < -margin
}

/// The first member from `start` on with whom the one at `at` should trade.
#[inline(never)]
fn find_crossed(members: &[Member], at: usize, start: usize, margin: f32) -> Option<usize> {
    let own = &members[at];
    members.get(start..)?.iter().position(|other| are_crossed(own, other, margin)).map(|found| start + found)
}

impl Motion {
    /// Has members look for trades with those after them, until about `pairs` have been tested or none is left.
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
        for _ in 0..(2 * pairs).div_ceil(count.max(1)) {
            if group.untraded as usize >= count || meter.is_spent() {
                return;
            }
            let at = group.trader as usize % count;
            let (mut start, mut tries) = (at + 1, if is_first { count } else { TRIES });
            meter.spend(4 + (count - at) as u32 / 2);
            (group.trader, group.untraded) = (at as u32 + 1, group.untraded + 1);
            while let Some(other) = find_crossed(&group.members, at, start, margin).filter(|_| tries > 0) {
                meter.spend(4);
                if is_gain(group, at, other, bodies, maps, meter) {
                    self.trade_places(handle, group, at, other, bodies, maps);
                }
                (start, tries) = (other + 1, tries - 1);
            }
        }
    }

    /// The member at `at` trades places with the fellow who is in its way, if that helps.
    #[allow(clippy::too_many_arguments, reason = "it is one part of the review's loop")]
    pub(super) fn trade_with_blocker(
        &mut self,
        handle: Handle,
        group: &mut Group,
        at: usize,
        other: usize,
        bodies: &Bodies,
        maps: &Maps,
        meter: &mut Meter,
    ) {
        let (own, Some(theirs)) = (&group.members[at], group.members.get(other)) else { return };
        let [mover, blocker] = [own, theirs].map(|member| &self.progress.movers[member.agent.slot()]);
        // One who stands on the way to a slot is nearer to that slot whatever the walls.
        let is_held = group.phase == Phase::Forming && mover.velocity.dot(mover.heading) < 0.2 * mover.stride;
        let is_plug = theirs.mode == Mode::Parked && blocker.velocity == Vec2::ZERO;
        if is_held && is_plug && mover.rank > 0.5 * group.spacing && blocker.pace > 0.0
            || are_crossed(own, theirs, MARGIN * group.spacing * group.spacing)
                && is_gain(group, at, other, bodies, maps, meter)
        {
            self.trade_places(handle, group, at, other, bodies, maps);
        }
    }

    fn trade_places(&mut self, handle: Handle, group: &mut Group, a: usize, b: usize, bodies: &Bodies, maps: &Maps) {
        if group.phase >= Phase::Marching {
            let patience = TRADING_SECONDS * self.step_hz
                + TRADING_SPACINGS * group.spacing * group.members.len() as f32 / group.pace;
            let is_over =
                group.phase == Phase::Forming && self.progress.step.saturating_sub(group.since) as f32 > patience;
            if is_over || [a, b].iter().any(|&at| !self.is_still_in(handle, group.members[at].agent, bodies)) {
                return;
            }
        }
        let (first, second) = (group.members[a], group.members[b]);
        for (at, other) in [(a, second), (b, first)] {
            (group.members[at].place, group.members[at].bound_for) = (other.place, other.bound_for);
            if group.phase >= Phase::Marching && group.members[at].mode >= Mode::Parking {
                self.park(group, at, bodies, maps);
                (group.members[at].misses, group.tally.is_unfinished) = (0, true);
            }
        }
        group.untraded = 0;
    }
}

/// Whether straight distances tell the truth about a trade. On the march they do in the corridor, and at the goal where no
/// wall is between.
fn is_gain(group: &Group, a: usize, b: usize, bodies: &Bodies, maps: &Maps, meter: &mut Meter) -> bool {
    [(a, b), (b, a)].iter().all(|&(own, other)| {
        let (member, slot) = (&group.members[own], group.places[group.members[other].place as usize].slot);
        match (group.phase, maps.get(group.map)) {
            (Phase::Marching, _) => member.mode == Mode::InRanks,
            (Phase::Forming, Some(map)) => {
                map.is_clear(bodies.spot(member.agent.slot()), slot, 0.5 * group.radius, meter)
            }
            _ => true,
        }
    })
}

/// A first assignment, which leaves few trades: the members fill the rows from the front, each row from one side.
pub fn fill_rows(members: &mut [Member], spacing: f32) {
    let places: Vec<(u32, Vec2)> = members.iter().map(|member| (member.place, member.bound_for)).collect();
    let by_depth = sorted(&mut places.iter().map(|place| (0, place.1.x)));
    let ranks = sorted(&mut members.iter().map(|member| (0, member.position.x)));
    // The row of each place, and of each member.
    let (mut rows, mut row, mut depth) = (vec![[0; 2]; members.len()], 0, f32::MIN);
    for (&place, &member) in by_depth.iter().zip(&ranks) {
        if places[place].1.x > depth + 0.5 * spacing {
            (row, depth) = (row + 1, places[place].1.x);
        }
        (rows[place][0], rows[member][1]) = (row, row);
    }
    let by_side = sorted(&mut places.iter().zip(&rows).map(|(place, row)| (row[0], place.1.y)));
    let files = sorted(&mut members.iter().zip(&rows).map(|(member, row)| (row[1], member.position.y)));
    for (place, member) in by_side.into_iter().zip(files) {
        (members[member].place, members[member].bound_for) = places[place];
    }
}

/// The assignment where walls crowd the slots. The first in the file takes the one that is furthest in, so that nobody stops
/// in the way of those behind. Each leaves the corridor where that comes nearest to its slot.
pub fn fill_from_far_end(Group { members, places, corridor, .. }: &mut Group, meter: &mut Meter) {
    let numbers: Vec<u32> = members.iter().map(|member| member.place).collect();
    let by_depth = sorted(&mut numbers.iter().map(|&number| {
        let place = &mut places[number as usize];
        let exit = corridor.nearest(place.slot.point, LAST_SECTIONS, meter);
        place.short_of_end = corridor.length() - exit.along;
        (0, exit.along + corridor.on_route(exit).point.distance(place.slot.point))
    }));
    let file =
        sorted(&mut members.iter().map(|member| (u32::from(member.mode != Mode::Straggling), member.cursor.along)));
    file.into_iter().zip(by_depth).for_each(|(member, place)| members[member].place = numbers[place]);
}

/// The positions of the keys, in the keys' order.
#[inline(never)]
fn sorted(keys: &mut dyn Iterator<Item = (u32, f32)>) -> Vec<usize> {
    let (mut heap, mut order) = (Heap::default(), Vec::new());
    for (at, (first, second)) in keys.enumerate() {
        // These bits sort as the number does.
        let bits = if second.is_sign_negative() { !second.to_bits() } else { second.to_bits() | 1 << 31 };
        heap.push(u64::from(first) << 32 | u64::from(bits), at as u64);
    }
    while let Some((_, at)) = heap.pop() {
        order.push(at as usize);
    }
    order
}
