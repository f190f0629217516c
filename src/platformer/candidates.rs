//! The moves off a platform that are within the body's reach, whether or not something is in the way.

use glam::DVec2;

use super::flight::Move;
use super::level::{LADDER, Level, ONE_WAY, Run};
use super::trial::TICKS_PER_FRAME;
use super::{LIP, TOUCH, cell_of, middle_of};
use crate::base::budget::Meter;
use crate::base::heap::Heap;
use crate::base::math::{max, min};
use crate::paths::LinkKind;

/// Jumps across or down take off at most this many cells before the last, which matters under a ceiling.
const RUN_UP: i32 = 2;
/// The work of keeping a move to try. Looking at a cell is one tick.
const TICKS_PER_CANDIDATE: u32 = 16 * TICKS_PER_FRAME;

/// A move in little memory, since a platform may have a million.
#[derive(Clone, Copy)]
struct Candidate {
    kind: LinkKind,
    column: i16,
    /// It starts this many lips from the middle of that column.
    lips: i8,
    to_column: i16,
    to_row: i16,
}

impl Candidate {
    fn start(self) -> f64 {
        middle_of(self.column.into()) + f64::from(self.lips) * LIP
    }
}

/// Jumps come last, so that a drop is preferred. Otherwise the cheapest comes first.
#[derive(Default)]
pub struct Candidates {
    all: Vec<Candidate>,
    order: Heap,
}

const IS_JUMP: u64 = 1 << 63;

impl Candidates {
    /// The next move off `run`, and its cost: how far the body could run in the time, and a little more, so that it does
    /// not jump for nothing.
    pub fn pop(&mut self, run: Run) -> Option<(Move, f64)> {
        let Some((key, at)) = self.order.pop() else {
            self.all.clear();
            return None;
        };
        let candidate = self.all[at as usize];
        let from = DVec2::new(candidate.start(), run.row.into());
        let to = DVec2::new(middle_of(candidate.to_column.into()), candidate.to_row.into());
        Some((Move { kind: candidate.kind, from, to }, f64::from_bits(key & !IS_JUMP)))
    }

    /// Adds those that start in one column of a run.
    pub fn add_column(&mut self, level: &Level, run: Run, column: i32, meter: &mut Meter) {
        let (body, row) = (&level.body, run.row);
        let lowest = cell_of(max((f64::from(row) - body.max_drop - TOUCH).ceil(), 1.0));
        let mut take_off = TakeOff { level, run, column, lips: 0, lowest, candidates: self, meter };
        // On top of a ladder, down means climbing.
        if body.drops_through && level.at(column, row - 1) & (ONE_WAY | LADDER) == ONE_WAY {
            take_off.add(LinkKind::Drop, column, take_off.floor_below(column, row - 1));
        }
        for step in [-1, 1] {
            take_off.lips = 0;
            take_off.add(LinkKind::Ladder, column, take_off.ladder_end(step));
            let to_ledge = if step > 0 { run.last - column } else { column - run.first };
            if to_ledge == 0 {
                take_off.add_outwards(LinkKind::Drop, step);
            }
            // From the last cell it can also leap from the lip, or stand back from spikes.
            for &lips in &[0, step, -step][..if to_ledge == 0 { 3 } else { 1 }] {
                take_off.lips = lips;
                if body.jump_height > 0.0 && level.is_safe(take_off.x(), row) {
                    take_off.add_upwards(step);
                    if to_ledge <= RUN_UP {
                        take_off.add_outwards(LinkKind::Jump, step);
                    }
                }
            }
        }
    }
}

/// A place that moves start from.
struct TakeOff<'a> {
    level: &'a Level,
    run: Run,
    column: i32,
    lips: i32,
    /// No move ends below this row.
    lowest: i32,
    candidates: &'a mut Candidates,
    meter: &'a mut Meter,
}

impl TakeOff<'_> {
    fn x(&self) -> f64 {
        middle_of(self.column) + f64::from(self.lips) * LIP
    }

    fn air_time(&self, kind: LinkKind, down: f64) -> f64 {
        self.level.body.air_time(if kind == LinkKind::Jump { self.level.body.jump_height } else { 0.0 }, down)
    }

    /// It may leave the ledge, and land, with only its edge on the floor.
    fn reach(&self, kind: LinkKind, down: i32) -> f64 {
        let body = &self.level.body;
        self.air_time(kind, max(down.into(), -body.jump_height)) * body.run_speed + body.width + 1.0
    }

    fn columns_in_reach(&self, kind: LinkKind, down: i32) -> i32 {
        cell_of(min(self.reach(kind, down), self.level.width.into()))
    }

    fn add(&mut self, kind: LinkKind, column: i32, row: Option<i32>) {
        let (Some(row), body, run) = (row, &self.level.body, self.run) else { return };
        self.meter.spend(TICKS_PER_CANDIDATE);
        let (across, down) = ((middle_of(column) - self.x()).abs(), run.row - row);
        let leads_off = down != 0 || kind == LinkKind::Jump && !(run.first..=run.last).contains(&column);
        if !leads_off || across > self.reach(kind, down) {
            return;
        }
        let rows = f64::from(down.abs());
        let seconds = match body.climb_speed {
            Some(speed) if kind == LinkKind::Ladder => rows / speed,
            _ => self.air_time(kind, down.into()),
        };
        let cost = max(seconds * body.run_speed, across + rows) + 1.0;
        let Candidates { all, order } = self.candidates;
        order.push(cost.to_bits() | if kind == LinkKind::Jump { IS_JUMP } else { 0 }, all.len() as u64);
        let (to_column, to_row) = (column as i16, row as i16);
        all.push(Candidate { kind, column: self.column as i16, lips: self.lips as i8, to_column, to_row });
    }

    /// The first place to stand on the way down from `top`.
    fn floor_below(&self, column: i32, top: i32) -> Option<i32> {
        (self.lowest..top + 1).rfind(|&row| self.level.run_at(column, row).is_some())
    }

    /// The next row up or down the ladder where the body can stand.
    fn ladder_end(&self, step: i32) -> Option<i32> {
        let (level, mut row) = (self.level, self.run.row + step);
        while level.at(self.column, min(row, row - step)) & LADDER != 0 && level.is_safe(self.x(), row) {
            if level.run_at(self.column, row).is_some() {
                return Some(row);
            }
            row += step;
        }
        None
    }

    fn add_upwards(&mut self, step: i32) {
        for up in 1..cell_of(self.level.body.jump_height.ceil()) {
            let (far, row) = (self.columns_in_reach(LinkKind::Jump, -up), self.run.row + up);
            self.meter.spend(far as u32);
            for away in i32::from(step < 0)..far + 1 {
                let column = self.column + step * away;
                self.add(LinkKind::Jump, column, self.level.run_at(column, row).map(|run| run.row));
            }
        }
    }

    /// Onto the top floor in each column, or onto the one below where the arc comes in.
    fn add_outwards(&mut self, kind: LinkKind, step: i32) {
        let (body, row) = (&self.level.body, self.run.row);
        let (far, lift) = (
            self.columns_in_reach(kind, row - self.lowest),
            if kind == LinkKind::Jump { body.jump_speed() } else { 0.0 },
        );
        self.meter.spend((far * (row - self.lowest + 1)) as u32);
        for away in 1..far + 1 {
            let column = self.column + step * away;
            let Some(top) = self.floor_below(column, row) else { continue };
            let seconds = max(f64::from(away) - body.width - 1.0, 0.0) / body.run_speed;
            let arrival =
                min(cell_of(max(f64::from(row) + (lift - body.gravity * seconds / 2.0) * seconds, -1.0)), row);
            self.add(kind, column, Some(top));
            if arrival < top + 2 {
                self.add(kind, column, self.floor_below(column, min(arrival, top - 1)));
            }
        }
    }
}
