//! The tops of the solid spans: which a body can step between, and which it has room on. One unit is one cell here.

use std::collections::VecDeque;
use std::ops::Range;

use super::heightfield::{Heightfield, Span, too_many_voxels};
use super::settings::Body;
use crate::error::{Refusal, Result};
use crate::mesh::NONE;

const MAX_FLOOR_CELLS: usize = 1 << 22;
/// Every two floors in neighbouring columns are compared.
const MAX_STOREYS: usize = 60;

/// Towards -x, -y, +x and +y.
pub const WEST: usize = 0;
pub const NORTH: usize = 1;
pub const EAST: usize = 2;
pub const SOUTH: usize = 3;

/// Clearances are in half cells, and a diagonal counts as one and a half.
const STRAIGHT: u8 = 2;
const DIAGONAL: u8 = 3;

/// A span, and the open space on top of it.
#[derive(Clone, Copy)]
pub struct Cell {
    pub bottom: u16,
    pub top: u16,
    ceiling: u16,
    /// The lowest tread in this cell from which steps lead up to its top.
    first_tread: u16,
    pub is_walkable: bool,
    /// How far it is from a wall or a ledge, up to what the body needs.
    clearance: u8,
    /// The cell that a body steps onto in each direction, or `NONE`.
    neighbours: [u32; 4],
}

pub struct Floor {
    pub width: usize,
    /// Row by row, and from the lowest up.
    pub cells: Vec<Cell>,
    /// Where each column starts in `cells`, and where the last ends.
    starts: Vec<u32>,
    needed_clearance: u8,
}

impl Cell {
    fn on(span: &Span, body: &Body, clearance: u8) -> Self {
        let (mut first_tread, mut lower) = (span.tread, span.treads >> 1);
        while lower != 0 && lower.trailing_zeros() < body.step.into() {
            let gap = lower.trailing_zeros() + 1;
            (first_tread, lower) = (first_tread - gap as u16, lower >> gap);
        }
        // Something steep is stepped over if it is low enough, as a kerb is.
        let is_walkable = span.tread > 0 && span.top - span.tread <= body.climb;
        let clearance = if is_walkable { clearance } else { 0 };
        let Span { bottom, top, .. } = *span;
        Self { bottom, top, ceiling: u16::MAX, first_tread, is_walkable, clearance, neighbours: [NONE; 4] }
    }

    fn is_a_step_above(&self, lower: &Self, body: &Body) -> bool {
        let gain = self.top - lower.top;
        let is_stair = || self.first_tread <= lower.top + body.step;
        gain <= body.climb || (gain <= body.stair_climb && self.is_walkable && is_stair())
    }
}

impl Floor {
    pub fn new(field: Heightfield, body: &Body) -> Result<Self> {
        // A ledge's own cell hangs over the edge, so the radius counts from the next.
        let needed_clearance = STRAIGHT * (body.radius + 1);
        let count = field.column_count();
        let (mut cells, mut starts) = (Vec::<Cell>::with_capacity(count), Vec::with_capacity(count + 1));
        for column in 0..count {
            let start = cells.len();
            starts.push(start as u32);
            for span in field.column(column) {
                if let Some(below) = cells[start..].last_mut() {
                    below.ceiling = span.bottom;
                }
                cells.push(Cell::on(span, body, needed_clearance));
            }
            if cells.len() - start > MAX_STOREYS {
                return Err(Refusal::limit(format!("the level has more than {MAX_STOREYS} floors above one another")));
            }
        }
        starts.push(cells.len() as u32);
        if cells.iter().filter(|cell| cell.is_walkable).count() > MAX_FLOOR_CELLS {
            return Err(too_many_voxels());
        }
        let mut floor = Self { width: field.width, cells, starts, needed_clearance };
        drop(field);
        floor.connect(body);
        floor.erode();
        Ok(floor)
    }

    pub fn depth(&self) -> usize {
        (self.starts.len() - 1) / self.width
    }

    /// The numbers of a column's cells. There are none off the level.
    pub fn column(&self, x: usize, y: usize) -> Range<usize> {
        match self.starts.get(y * self.width + x..) {
            Some(&[start, end, ..]) if x < self.width => start as usize..end as usize,
            _ => 0..0,
        }
    }

    pub fn neighbour(&self, cell: usize, way: usize) -> usize {
        self.cells[cell].neighbours[way] as usize
    }

    /// Whether the body's centre can be anywhere on a cell. One that it can has all four neighbours.
    pub fn has_room(&self, cell: usize) -> bool {
        self.cells.get(cell).is_some_and(|cell| cell.clearance == self.needed_clearance)
    }

    fn connect(&mut self, body: &Body) {
        for y in 0..=self.depth() {
            for x in 0..=self.width {
                let here = self.column(x, y);
                self.join(here.clone(), if x > 0 { self.column(x - 1, y) } else { 0..0 }, (WEST, EAST), body);
                self.join(here, if y > 0 { self.column(x, y - 1) } else { 0..0 }, (NORTH, SOUTH), body);
            }
        }
    }

    /// Finds the steps and the ledges between two columns.
    #[inline(always)]
    fn join(&mut self, here: Range<usize>, there: Range<usize>, (way, back): (usize, usize), body: &Body) {
        // Most of a level is one flat floor, which needs none of the comparisons below.
        if here.len() == 1 && there.len() == 1 {
            let (one, other) = (&self.cells[here.start], &self.cells[there.start]);
            if one.top == other.top && one.is_walkable && other.is_walkable {
                return self.link(here.start, there.start, (way, back));
            }
        }
        for (column, beside) in [(&here, &there), (&there, &here)] {
            let void = if beside.is_empty() { u16::MAX } else { self.cells[beside.start].bottom };
            for cell in self.cells[column.clone()].iter_mut().take_while(|cell| cell.top + body.height <= void) {
                cell.clearance = 0;
            }
        }
        for one in here {
            for other in there.clone() {
                let (low, high) = if self.cells[one].top < self.cells[other].top { (one, other) } else { (other, one) };
                let (lower, higher) = (&self.cells[low], &self.cells[high]);
                if higher.top + body.height > lower.ceiling {
                    continue;
                }
                if !higher.is_a_step_above(lower, body) {
                    self.cells[high].clearance = 0;
                } else if lower.is_walkable && higher.is_walkable {
                    self.link(one, other, (way, back));
                }
            }
        }
    }

    fn link(&mut self, one: usize, other: usize, (way, back): (usize, usize)) {
        self.cells[one].neighbours[way] = other as u32;
        self.cells[other].neighbours[back] = one as u32;
    }

    /// Spreads the clearances inwards from the walls and the ledges, only as far as the body needs.
    fn erode(&mut self) {
        let mut open = VecDeque::new();
        for (at, cell) in self.cells.iter_mut().enumerate().filter(|(_, cell)| cell.is_walkable) {
            let [a, b, c, d] = cell.neighbours;
            if a.max(b).max(c).max(d) == NONE {
                cell.clearance = cell.clearance.min(STRAIGHT);
            }
            if cell.clearance <= STRAIGHT {
                open.push_back(at as u32);
            }
        }
        while let Some(at) = open.pop_front() {
            let Cell { clearance, neighbours, .. } = self.cells[at as usize];
            for (way, beside) in neighbours.into_iter().enumerate().filter(|&(_, beside)| beside != NONE) {
                let diagonal = self.cells[beside as usize].neighbours[(way + 1) % 4];
                for (next, through) in [(beside, clearance + STRAIGHT), (diagonal, clearance + DIAGONAL)] {
                    if let Some(cell) = self.cells.get_mut(next as usize).filter(|cell| through < cell.clearance) {
                        cell.clearance = through;
                        open.push_back(next);
                    }
                }
            }
        }
    }
}
