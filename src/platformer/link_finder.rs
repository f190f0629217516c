//! Finds the jumps, drops and climbs between platforms, in slices.

use super::candidates::Candidates;
use super::flight::Move;
use super::level::{Level, Run};
use super::trial::{TICKS_PER_FRAME, always_lands};
use crate::base::budget::Meter;
use crate::base::error::{Error, ErrorCode, Result};
use crate::paths::{Crossing, LinkKind};

/// A second link between two platforms must save this many cells.
const LEAST_SAVING: f64 = 4.0;
const MAX_LINKS: usize = 50_000;
/// The most work, in frames of trial jumps, so that a level which would take minutes is refused in seconds.
const MAX_FRAMES: u64 = 50_000_000;

/// A move that has been kept.
struct Chosen {
    way: Move,
    cost: f64,
    target: Option<Run>,
}

impl Chosen {
    fn stands_in_for(&self, other: &Self) -> bool {
        let detour = || (self.way.from.x - other.way.from.x).abs() + self.cost + (self.way.to.x - other.way.to.x).abs();
        self.target == other.target && detour() < other.cost + LEAST_SAVING
    }
}

/// Takes one platform at a time: lists its moves column by column, and then tries them.
#[derive(Default)]
pub struct LinkFinder {
    /// In world units, with no handles yet. They follow the grid's rows, which is the cheapest order to add them in.
    pub links: Vec<Crossing>,
    runs_done: usize,
    columns_listed: i32,
    candidates: Candidates,
    chosen: Vec<Chosen>,
    ticks: u64,
}

impl LinkFinder {
    /// Returns the share that is done.
    pub fn advance(&mut self, level: &Level, meter: &mut Meter) -> Result<f32> {
        let count = level.runs.len();
        while self.runs_done < count {
            if self.links.len() > MAX_LINKS || self.ticks > MAX_FRAMES * u64::from(TICKS_PER_FRAME) {
                break;
            }
            if meter.is_spent() {
                return Ok(self.runs_done as f32 / count as f32);
            }
            let run = level.runs[if level.frame.is_y_up() { self.runs_done } else { count - 1 - self.runs_done }];
            let before = meter.spent();
            self.work_on(level, run, meter);
            self.ticks += meter.spent() - before;
        }
        let problem = match self.runs_done == count {
            _ if self.links.len() > MAX_LINKS => "the level needs more than 50000 links",
            false => "the level has too many jumps to try",
            true => return Ok(1.0),
        };
        Err(Error::new(ErrorCode::Limit, &[problem, "; set maxDrop, or split the level"]))
    }

    fn work_on(&mut self, level: &Level, run: Run, meter: &mut Meter) {
        meter.spend(1);
        if run.first + self.columns_listed <= run.last {
            self.candidates.add_column(level, run, run.first + self.columns_listed, meter);
            self.columns_listed += 1;
        } else if let Some((way, cost)) = self.candidates.pop(run) {
            meter.spend(self.chosen.len() as u32 / 4);
            let new = Chosen { way, cost, target: level.run_under(way.to).copied() };
            if way.kind == LinkKind::Ladder
                || !self.chosen.iter().any(|old| old.stands_in_for(&new)) && always_lands(level, &way, meter)
            {
                self.chosen.push(new);
            }
        } else {
            for Chosen { way: Move { kind, from, to }, cost, .. } in self.chosen.drain(..) {
                let [from, to] = [from, to].map(|feet| level.frame.position_of(feet).into());
                let cost = (cost * level.frame.cell_size()) as f32;
                self.links.push(Crossing { kind, from, to, cost, ..Crossing::default() });
            }
            (self.runs_done, self.columns_listed) = (self.runs_done + 1, 0);
        }
    }
}
