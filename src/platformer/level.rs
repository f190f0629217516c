//! The level as one body sees it. It has walls at its sides, open sky above and a pit below.

use glam::{DVec2, Vec2};

use super::frame::Frame;
use super::options::{PlatformerBody, PlatformerOptions};
use super::{TOUCH, cell_of, middle_of};
use crate::base::codec::{digest, stored};
use crate::base::error::{Result, require};
use crate::base::flat::Flat;
use crate::base::math::clamp;
use crate::base::shift::Shift;

/// What a cell holds.
pub const SOLID: u8 = 1;
pub const ONE_WAY: u8 = 2;
pub const LADDER: u8 = 4;
pub const HAZARD: u8 = 8;

/// What a block of cells holds: three counts of ten bits each, which these pick out.
pub const SOLIDS: u32 = 0x3ff;
pub const FLOORS: u32 = SOLIDS << 10;
pub const HAZARDS: u32 = SOLIDS << 20;

const MAX_WIDTH: i32 = 2048;
/// The map may need three rows for each.
const MAX_HEIGHT: i32 = 682;

/// A stretch that the body can walk along, in world units.
#[derive(Clone, Copy, Debug, PartialEq, Flat)]
#[flat(result)]
#[non_exhaustive]
pub struct Platform {
    /// Where it begins.
    pub left: f64,
    /// Where it ends.
    pub right: f64,
    /// Its surface.
    pub y: f64,
}

/// A platform in cells: a run of them in one row that the body can stand in.
#[derive(Clone, Copy, PartialEq)]
pub struct Run {
    pub row: i32,
    pub first: i32,
    pub last: i32,
}

#[derive(Clone, Default)]
pub struct Level {
    pub(super) width: i32,
    pub(super) height: i32,
    /// The bottom row first.
    cells: Vec<u8>,
    pub(super) frame: Frame,
    /// As the game gave it.
    given_body: PlatformerBody,

    /// In cells.
    pub(super) body: PlatformerBody,
    /// For each cell, and for a row above the top, the counts of what lies below it in its column.
    counts: Vec<u32>,
    pub(super) runs: Vec<Run>,
    /// For each cell, one more than the number of its run, or 0.
    run_numbers: Vec<u32>,
    /// Some platform is just one cell above another.
    pub(super) is_stacked: bool,
    pub(super) has_hazards: bool,
    pub hash: u64,
}
stored!(Level { width, height, cells, frame, given_body } skip { body, counts, runs, run_numbers, is_stacked, has_hazards, hash });

impl Shift for Level {
    fn shift(&mut self, by: Vec2) {
        self.frame.shift(by, self.height);
        self.hash = digest(self);
    }
}

impl Level {
    pub fn new(options: &PlatformerOptions) -> Result<Self> {
        let PlatformerOptions { width, height, solids, one_ways, ladders, hazards, y_up, body, .. } = *options;
        let (frame, width, height) = (Frame::new(options), width as i32, height as i32);
        require(options.cell_size > 0.0, "cellSize", "above 0")?;
        let mut level = Self { width, height, frame, given_body: body, ..Self::default() };
        let (area, width) = (level.checked_area()?, width as usize);
        level.cells.resize(area, 0);
        let layers = [("solids", Some(solids)), ("oneWays", one_ways), ("ladders", ladders), ("hazards", hazards)];
        for (bit, (name, given)) in layers.into_iter().enumerate() {
            let Some(given) = given else { continue };
            require(given.len() == area, name, "width * height entries long")?;
            for (line, given) in given.chunks_exact(width).enumerate() {
                let row = if y_up { line } else { height as usize - 1 - line };
                for (cell, &given) in level.cells[row * width..].iter_mut().zip(given) {
                    *cell |= u8::from(given != 0) << bit;
                }
            }
        }
        for at in 0..area {
            if level.cells[at] & !level.cells.get(at + width).unwrap_or(&0) & LADDER != 0 {
                level.cells[at] |= ONE_WAY;
            }
        }
        level.build().map(|()| level)
    }

    fn checked_area(&self) -> Result<usize> {
        require((1..=MAX_WIDTH).contains(&self.width), "width", "from 1 to 2048")?;
        require((1..=MAX_HEIGHT).contains(&self.height), "height", "from 1 to 682")?;
        Ok((self.width * self.height) as usize)
    }

    /// Checks the stored fields, and derives the rest, unless that has been done.
    pub fn build(&mut self) -> Result<()> {
        if !self.counts.is_empty() {
            return Ok(());
        }
        let (area, width) = (self.checked_area()?, self.width as usize);
        require(self.cells.len() == area, "solids", "width * height entries long")?;
        self.frame.check(self.height)?;
        (self.body, self.hash) = (self.given_body.in_cells(self.frame.cell_size())?, digest(self));
        self.counts = vec![0; area + width];
        for (at, &cell) in self.cells.iter().enumerate() {
            let has = |flags: u8| u32::from(cell & flags != 0);
            self.has_hazards |= cell & HAZARD != 0;
            self.counts[at + width] = self.counts[at] + (has(SOLID) | has(SOLID | ONE_WAY) << 10 | has(HAZARD) << 20);
        }
        (self.runs, self.run_numbers) = (Vec::new(), vec![0; area]);
        for at in width..area {
            let (column, row) = ((at % width) as i32, (at / width) as i32);
            if self.cells[at - width] & (SOLID | ONE_WAY) == 0 || !self.is_safe(middle_of(column), row) {
                continue;
            }
            match self.runs.last_mut() {
                Some(run) if run.row == row && run.last == column - 1 => run.last = column,
                _ => self.runs.push(Run { row, first: column, last: column }),
            }
            self.run_numbers[at] = self.runs.len() as u32;
            self.is_stacked |= self.run_numbers[at - width] != 0;
        }
        Ok(())
    }

    /// Checks and builds a level read from a snapshot. Copying is quicker, if `other` is the same.
    pub fn revive(&mut self, other: Option<&Self>) -> Result<()> {
        if let Some(other) = other.filter(|other| other.hash == digest(self)) {
            *self = other.clone();
        }
        self.build()
    }

    /// Whether the same options made both, wherever the origin has moved since.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.width, &self.cells, self.given_body, self.frame.up)
            == (other.width, &other.cells, other.given_body, other.frame.up)
    }

    pub fn platforms(&self) -> impl Iterator<Item = Platform> {
        self.runs.iter().map(|run| {
            let DVec2 { x: left, y } = self.frame.to_world(DVec2::new(run.first.into(), run.row.into()));
            Platform { left, right: left + f64::from(run.last + 1 - run.first) * self.frame.cell_size(), y }
        })
    }

    fn index(&self, column: i32, row: i32) -> Option<usize> {
        let is_inside = (column as u32) < self.width as u32 && (row as u32) < self.height as u32;
        is_inside.then(|| (row * self.width + column) as usize)
    }

    pub(super) fn at(&self, column: i32, row: i32) -> u8 {
        let beyond = if (0..self.width).contains(&column) { 0 } else { SOLID };
        self.index(column, row).map_or(beyond, |at| self.cells[at])
    }

    pub(super) fn run_at(&self, column: i32, row: i32) -> Option<&Run> {
        self.runs.get((self.run_numbers[self.index(column, row)?] as usize).wrapping_sub(1))
    }

    pub(super) fn run_under(&self, feet: DVec2) -> Option<&Run> {
        self.run_at(cell_of(feet.x), cell_of(feet.y))
    }

    /// Gives the counts of a column's cells from the first of the rows to the second.
    #[inline(always)]
    fn counter(&self, (bottom, top): (i32, i32)) -> impl Fn(i32) -> u32 {
        let low = clamp(bottom, 0, self.height);
        let (low, high) = ((low * self.width) as usize, (clamp(top + 1, low, self.height) * self.width) as usize);
        #[inline(always)]
        move |column| match (column as u32) < self.width as u32 {
            true => self.counts[high + column as usize] - self.counts[low + column as usize],
            false => SOLIDS | FLOORS,
        }
    }

    /// Which of the three counts are above zero in a block. Both ends of each pair are included.
    pub(super) fn within(&self, (mut column, right): (i32, i32), rows: (i32, i32)) -> u32 {
        let (count, mut found) = (self.counter(rows), 0);
        while column <= right {
            (found, column) = (found | count(column), column + 1);
        }
        found
    }

    /// The first column with one of `kinds` in these rows, on the way by `step`s from one column to another.
    pub(super) fn first_with(
        &self,
        kinds: u32,
        (mut column, last): (i32, i32),
        step: i32,
        rows: (i32, i32),
    ) -> Option<i32> {
        let count = self.counter(rows);
        while (last - column) * step >= 0 {
            if count(column) & kinds != 0 {
                return Some(column);
            }
            column += step;
        }
        None
    }

    /// The first and the last column that the body overlaps.
    #[inline(always)]
    pub(super) fn columns(&self, x: f64) -> (i32, i32) {
        (cell_of(x - self.body.half_width() + TOUCH), cell_of(x + self.body.half_width() - TOUCH))
    }

    /// The rows of its feet and its head.
    #[inline(always)]
    pub(super) fn rows(&self, y: f64) -> (i32, i32) {
        (cell_of(y + TOUCH), cell_of(y + self.body.height - TOUCH))
    }

    /// The column of its front, when it goes by `step`.
    #[inline(always)]
    pub(super) fn front(&self, x: f64, step: i32) -> i32 {
        if step > 0 { self.columns(x).1 } else { self.columns(x).0 }
    }

    /// Whether a body with its feet at the bottom of `row` is clear of solids and hazards.
    pub(super) fn is_safe(&self, x: f64, row: i32) -> bool {
        self.within(self.columns(x), self.rows(row.into())) & (SOLIDS | HAZARDS) == 0
    }

    /// The nearest column where the body can stand in `row`, of those under it and a few `beside` it.
    pub(super) fn footing(&self, x: f64, row: i32, beside: i32) -> Option<i32> {
        // A cell's worth more, since a wide body can stand nearer to a wall than any such column.
        let (margin, (left, right)) = (beside + i32::from(self.body.width > 1.0), self.columns(x));
        let distance = |column| (middle_of(column) - x).abs();
        (left - margin..right + margin + 1)
            .filter(|&column| self.run_at(column, row).is_some())
            .reduce(|best, column| if distance(column) < distance(best) { column } else { best })
    }

    /// The run that holds up a body with its feet at the bottom of `row`.
    pub(super) fn run_holding(&self, x: f64, row: i32) -> Option<&Run> {
        self.run_at(self.footing(x, row, 0)?, row)
    }
}
