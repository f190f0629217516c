//! Those who have certain tags, kept apart for the queries that ask for them.
//!
//! The world's index has cells of a few bodies and knows no tags, so a wide search of it for pellets would go through many
//! rows and everyone else in them. Here the members that have no speed lie in a few tall rows, and the rest in a list.
//!
//! All but the tags and the height of a row follows from the agents as they are, whatever the order of past changes. So a
//! restored world does the same work.

use glam::Vec2;

use crate::base::codec::stored;
use crate::base::math::{floor, max, min};
use crate::brain::think::Scene;
use crate::spatial::{SlotSet, Visitor};

/// The plane is wound onto this many rows.
const ROWS: i32 = 64;
/// Sets of tags beyond this many are left to the world's index, as is one with more members on the move.
const MAX_SETS: usize = 8;
const MAX_MOVERS: usize = 128;
/// Members with no speed can still be pushed or put elsewhere, so their positions are checked before a round's first query.
/// Checking this many costs a tick, and this many are worth checking for one query.
const CHECKS_PER_TICK: usize = 3;
const CHECKS_PER_QUERY: usize = 400;

#[derive(Clone, Copy)]
struct Entry {
    position: Vec2,
    slot: u32,
    radius: f32,
}

#[derive(Default)]
pub struct Tagged {
    tags: u32,
    /// Rows to a unit of length.
    per_row: f32,
    /// The queries of this round, and of the last that had any.
    asked: u32,
    demand: u32,

    pub movers: Vec<u32>,
    /// Each in the order of x, and then of slot.
    rows: Vec<Vec<Entry>>,
    still_count: usize,
    /// The largest radius in the rows, and how many have it.
    pub largest: f32,
    largest_count: u32,
    /// For each eight slots: which are in the rows, and where each was when it was last checked.
    is_still: Vec<u8>,
    seen: Vec<[Vec2; 8]>,
    /// Those that have come, gone or changed their traits.
    changed: SlotSet,
    has_changed: bool,
    is_checked: bool,
}
stored!(Tagged { tags, per_row, asked, demand }
    skip { movers, rows, still_count, largest, largest_count, is_still, seen, changed, has_changed, is_checked });

#[derive(Default)]
pub struct TagSets(Vec<Tagged>);
stored!(TagSets { 0 });

impl TagSets {
    #[inline(always)]
    pub fn note_change(&mut self, slot: usize) {
        for set in &mut self.0 {
            set.has_changed = true;
            if slot < 8 * set.seen.len() {
                set.changed.insert(slot);
            }
        }
    }

    /// Call it whenever agents may have moved.
    #[inline(always)]
    pub fn begin_round(&mut self) {
        for set in &mut self.0 {
            set.demand = if set.asked > 0 { set.asked } else { set.demand };
            (set.asked, set.is_checked, set.has_changed) = (0, false, true);
        }
    }

    /// The set for a query, up to date, unless the world's index suits that better. It may spend up to `allowance` ticks.
    #[inline(always)]
    pub fn prepare(&mut self, tags: u32, range: f32, scene: &Scene, allowance: u32, ticks: &mut u32) -> Option<usize> {
        let number = match self.0.iter().position(|set| set.tags == tags) {
            Some(number) => number,
            None => self.add(tags)?,
        };
        let set = &mut self.0[number];
        set.asked = set.asked.saturating_add(1);
        let is_ready = set.is_checked && !set.has_changed && range * set.per_row >= 1.0;
        (is_ready || set.refresh(range, scene, allowance, ticks)).then_some(number)
    }

    #[inline(never)]
    fn add(&mut self, tags: u32) -> Option<usize> {
        (self.0.len() < MAX_SETS).then(|| self.0.push(Tagged { tags, ..Tagged::default() }))?;
        Some(self.0.len() - 1)
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> &Tagged {
        &self.0[number]
    }
}

impl Tagged {
    #[inline(never)]
    fn refresh(&mut self, range: f32, scene: &Scene, allowance: u32, ticks: &mut u32) -> bool {
        // A row is half as tall as the shortest range so far, or up to twice that.
        if range * self.per_row < 1.0 {
            if range < 1e-6 {
                return false;
            }
            *self = Self {
                tags: self.tags,
                per_row: 2.0 / range,
                asked: self.asked,
                demand: self.demand,
                ..Self::default()
            };
            self.has_changed = true;
        }
        if std::mem::take(&mut self.has_changed) {
            self.take_in_changes(scene);
        }
        let checks = if self.is_checked { 0 } else { self.still_count };
        self.is_checked = self.movers.len() <= MAX_MOVERS
            && checks / CHECKS_PER_QUERY <= max(self.demand, self.asked).saturating_add(1) as usize
            && checks / CHECKS_PER_TICK <= allowance as usize;
        if self.is_checked && checks > 0 {
            *ticks += (checks / CHECKS_PER_TICK) as u32;
            self.check_positions(scene);
        }
        self.is_checked
    }

    fn take_in_changes(&mut self, scene: &Scene) {
        let (known, slots) = (8 * self.seen.len(), scene.bodies.slots());
        if known < slots {
            self.rows.resize(ROWS as usize, Vec::new());
            self.seen.resize(slots.div_ceil(8), [Vec2::ZERO; 8]);
            self.is_still.resize(self.seen.len(), 0);
            self.changed.grow(8 * self.seen.len());
            (known..slots).for_each(|slot| self.changed.insert(slot));
        }
        let mut changed = std::mem::take(&mut self.changed);
        changed.for_each(|slot| self.refile(slot, scene));
        changed.clear();
        self.changed = changed;
    }

    fn check_positions(&mut self, scene: &Scene) {
        let (chunks, rest) = scene.bodies.positions.as_chunks::<8>();
        let mut next = 0;
        while let Some(moved) = first_moved(&chunks[next..], &self.seen[next..], &self.is_still[next..]) {
            self.follow(next + moved, &chunks[next + moved], scene);
            next += moved + 1;
        }
        self.follow(chunks.len(), rest, scene);
    }

    #[inline(never)]
    fn follow(&mut self, chunk: usize, positions: &[Vec2], scene: &Scene) {
        for (at, &position) in positions.iter().enumerate() {
            if self.is_still[chunk] >> at & 1 != 0 && self.seen[chunk][at] != position {
                self.refile(8 * chunk + at, scene);
            }
            self.seen[chunk][at] = position;
        }
    }

    /// The row of a slot that is filed at `position`, and its place there.
    #[inline(never)]
    fn place_of(&mut self, position: Vec2, slot: usize) -> (&mut Vec<Entry>, usize) {
        let row = &mut self.rows[(floor(position.y * self.per_row) & (ROWS - 1)) as usize];
        let at = row.partition_point(|entry| (entry.position.x, entry.slot) < (position.x, slot as u32));
        (row, at)
    }

    #[inline(never)]
    fn refile(&mut self, slot: usize, scene: &Scene) {
        let (chunk, bit, body) = (slot / 8, 1 << (slot % 8), &scene.bodies.traits[slot]);
        let is_member = scene.bodies.handle(slot).is_some() && body.tags & self.tags != 0;
        let is_still = is_member && !body.external && scene.motion.locomotion(slot).speed == 0.0;
        match (self.movers.binary_search(&(slot as u32)), is_member && !is_still) {
            (Ok(at), false) => _ = self.movers.remove(at),
            (Err(at), true) => self.movers.insert(at, slot as u32),
            _ => {}
        }
        let mut had_largest = false;
        if self.is_still[chunk] & bit != 0 {
            let (row, at) = self.place_of(self.seen[chunk][slot % 8], slot);
            had_largest = row.remove(at).radius == self.largest;
            (self.is_still[chunk], self.still_count) = (self.is_still[chunk] & !bit, self.still_count - 1);
        }
        self.largest_count -= u32::from(had_largest);
        if is_still {
            let position = scene.bodies.positions[slot];
            let (row, at) = self.place_of(position, slot);
            row.insert(at, Entry { position, slot: slot as u32, radius: body.radius });
            (self.is_still[chunk], self.still_count) = (self.is_still[chunk] | bit, self.still_count + 1);
            self.seen[chunk][slot % 8] = position;
            (self.largest, self.largest_count) = with_radius((self.largest, self.largest_count), body.radius);
        }
        if had_largest && self.largest_count == 0 {
            (self.largest, self.largest_count) =
                self.rows.iter().flatten().fold((0.0, 0), |largest, entry| with_radius(largest, entry.radius));
        }
    }

    /// As the index's method of this name, for those in the rows.
    #[inline(always)]
    pub fn visit_outwards(&self, centre: Vec2, mut credit: i32, visitor: &mut impl Visitor) -> i32 {
        let Some(rows) = self.rows.first_chunk::<{ ROWS as usize }>().filter(|_| self.still_count > 0) else {
            return credit;
        };
        let height = centre.y * self.per_row;
        let (middle, within) = (floor(height), height - height.floor());
        // Rounding must not hide a row.
        let margin = 1e-6 * centre.y.abs();
        // The nearest row that is left, on whichever side, and how far off the next on each side is.
        let (mut row, mut low, mut high, mut to_low, mut to_high) = (middle, middle, middle, within, 1.0 - within);
        for _ in 0..ROWS {
            let entries = &rows[(row & (ROWS - 1)) as usize][..];
            let (mut start, mut end) = (0, entries.len());
            while start < end {
                let half = (start + end) / 2;
                if entries[half].position.x < centre.x { start = half + 1 } else { end = half }
            }
            // To the right and then to the left, each as far as the reach.
            let (mut at, mut step, mut limit) = (start, 1, visitor.reach() * visitor.reach());
            loop {
                while let Some(entry) = entries.get(at) {
                    let offset = entry.position - centre;
                    if offset.x * offset.x > limit {
                        break;
                    } else if offset.length_squared() <= limit {
                        visitor.visit(entry.slot as usize, offset.length_squared());
                        limit = visitor.reach() * visitor.reach();
                    }
                    at = at.wrapping_add_signed(step);
                }
                credit -= at.wrapping_sub(start) as i32 * step as i32;
                if step < 0 {
                    break;
                }
                (at, step) = (start.wrapping_sub(1), -1);
            }
            credit -= 1;
            if credit < 0 || min(to_low, to_high) > (1.001 * visitor.reach() + margin) * self.per_row {
                break;
            } else if to_low < to_high {
                (low, to_low) = (low.wrapping_sub(1), to_low + 1.0);
                row = low;
            } else {
                (high, to_high) = (high.wrapping_add(1), to_high + 1.0);
                row = high;
            }
        }
        credit
    }
}

fn with_radius((largest, count): (f32, u32), radius: f32) -> (f32, u32) {
    if radius > largest { (radius, 1) } else { (largest, count + u32::from(radius == largest)) }
}

/// The first chunk that has members and differs from how it was.
#[inline(never)]
fn first_moved(chunks: &[[Vec2; 8]], seen: &[[Vec2; 8]], is_still: &[u8]) -> Option<usize> {
    chunks.iter().zip(seen).zip(is_still).position(|((now, then), &members)| {
        // Written out, since a build for size would not unroll a loop.
        let change = |at: usize| bytemuck::cast::<_, u64>(now[at]) ^ bytemuck::cast::<_, u64>(then[at]);
        members != 0
            && change(0) | change(1) | change(2) | change(3) | change(4) | change(5) | change(6) | change(7) != 0
    })
}
