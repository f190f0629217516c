//! Who takes which slot.
//!
//! Two members trade slots whenever that lowers the sum of their squared distances. Once no two would, any two lie the same
//! way round as their slots do. So if all walk straight there together, no two meet (Turpin, Michael and Kumar, 2014).
//! The test does not change when the slots are moved as a whole, so it holds all through a march.

use glam::Vec2;

use super::Member;
use crate::base::heap::Heap;

/// Whether the two should trade slots. `margin` is an area, which keeps them from trading back and forth.
#[inline(always)]
pub fn are_crossed(a: &Member, b: &Member, margin: f32) -> bool {
    (a.position - b.position).dot(a.bound_for - b.bound_for) < -margin
}

pub fn trade(members: &mut [Member], a: usize, b: usize) {
    let (first, second) = (members[a], members[b]);
    (members[a].place, members[a].bound_for) = (second.place, second.bound_for);
    (members[b].place, members[b].bound_for) = (first.place, first.bound_for);
}

/// The first member from `start` on with whom the one at `at` should trade.
#[inline(never)]
pub fn find_crossed(members: &[Member], at: usize, start: usize, margin: f32) -> Option<usize> {
    let own = &members[at];
    members.get(start..)?.iter().position(|other| are_crossed(own, other, margin)).map(|found| start + found)
}

/// A first assignment, which leaves few trades: the members fill the rows from the front, each row from one side.
pub fn fill_rows(members: &mut [Member], spacing: f32) {
    let mut heap = Heap::default();
    let mut sorted = |points: &mut dyn Iterator<Item = (u32, f32)>| {
        let mut order = Vec::new();
        points.enumerate().for_each(|(at, (row, key))| heap.push(u64::from(row) << 32 | sortable(key), at as u64));
        while let Some((_, at)) = heap.pop() {
            order.push(at as usize);
        }
        order
    };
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

/// Bits that sort as the number does.
fn sortable(number: f32) -> u64 {
    let bits = number.to_bits();
    u64::from(if number.is_sign_negative() { !bits } else { bits | 1 << 31 })
}
