//! Which nodes are connected, kept exact through edits, so that an unreachable goal needs no search.
//!
//! The labels are on runs of open nodes along each row, which are far fewer than the nodes. No move cuts a corner, so
//! the moves across edges alone decide.

use super::bits::BitRows;
use super::cell::{Cell, STRAIGHT, each_move};
use crate::base::math::max;

/// The open nodes of a row from `start` up to `end`.
#[derive(Clone, Copy)]
struct Run {
    start: i16,
    end: i16,
    label: u32,
}

/// A run's row, and its number in that.
type RunId = (u16, u16);

pub struct Regions {
    rows: Vec<Vec<Run>>,
    /// Where runs start, and for each word of that, how many start earlier in its row. A node's run is found by counting.
    starts: BitRows,
    earlier: Vec<u16>,
    /// The moves that cross an edge.
    sides: u8,
    /// Each region's number of runs. Label 0 is for blocked nodes, and its count means nothing.
    sizes: Vec<u32>,
    unused: Vec<u32>,
}

/// A breadth-first flood that relabels the runs of region `from` as `to`.
struct Flood {
    runs: Vec<RunId>,
    done: usize,
    from: u32,
    to: u32,
}

impl Regions {
    /// Every node is blocked until its row is added.
    pub fn new(size: Cell, sides: u8) -> Self {
        let starts = BitRows::new(size);
        let (rows, earlier) = (vec![Vec::new(); size.y as usize], vec![0; starts.words.len()]);
        Self { rows, starts, earlier, sides, sizes: vec![0], unused: Vec::new() }
    }

    /// Rows must be added in order.
    pub fn add_row(&mut self, open: &BitRows, y: i32) {
        let (first, mut runs, mut carry) = (open.word_of(Cell::new(0, y)), Vec::<Run>::new(), 0);
        runs.reserve(self.rows[max(y - 1, 0) as usize].len() + 2);
        for at in first..first + open.stride {
            let word = open.words[at];
            let mut edges = word ^ (word << 1 | carry);
            (self.starts.words[at], self.earlier[at], carry) = (edges & word, runs.len() as u16, word >> 63);
            while edges != 0 {
                let x = (64 * (at - first)) as i16 + edges.trailing_zeros() as i16;
                match runs.last_mut() {
                    Some(run) if run.end == 0 => run.end = x,
                    _ => runs.push(Run { start: x, end: 0, label: 0 }),
                }
                edges &= edges - 1;
            }
        }
        // Each run takes the label of the first that it touches above. Any other that differs is joined to it later.
        let (above, slant) = (&self.rows[max(y - 1, 0) as usize][..], i16::from(self.sides != STRAIGHT));
        let (mut next, mut joins) = (0, Vec::new());
        for (at, run) in runs.iter_mut().enumerate() {
            while let Some(other) = above.get(next).filter(|other| other.start < run.end + slant) {
                if other.end > run.start && run.label == 0 {
                    run.label = other.label;
                } else if other.end > run.start && other.label != run.label {
                    joins.push((at as u16, next as u16));
                }
                if other.end > run.end {
                    break;
                }
                next += 1;
            }
            self.sizes[run.label as usize] += 1;
        }
        for run in runs.iter_mut().filter(|run| run.label == 0) {
            run.label = self.fresh_label();
            self.sizes[run.label as usize] = 1;
        }
        self.rows[y as usize] = runs;
        joins.iter().for_each(|&(own, other)| self.join((y as u16, own), (y as u16 - 1, other)));
    }

    /// The node must be open.
    #[inline(always)]
    pub fn label(&self, node: Cell) -> u32 {
        self.run(self.run_of(node)).label
    }

    /// No label is this high.
    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.unused.len() + 1 == self.sizes.len()
    }

    /// The first node of the region that has the most.
    #[cfg(feature = "fast-search")]
    pub fn largest(&self) -> Cell {
        let (mut nodes, mut best) = (vec![0; self.count()], (0, Cell::default()));
        self.rows.iter().flatten().for_each(|run| nodes[run.label as usize] += i32::from(run.end - run.start));
        for (y, runs) in self.rows.iter().enumerate() {
            for run in runs {
                if nodes[run.label as usize] > best.0 {
                    best = (nodes[run.label as usize], Cell::new(run.start.into(), y as i32));
                }
            }
        }
        best.1
    }

    /// Opens a blocked node, and joins the regions round it. `ring` has a bit for each of its neighbours that is open.
    pub fn open(&mut self, node: Cell, ring: u8) {
        let labels = each_move(ring & self.sides).map(|side| self.label(node.step(side)));
        let largest = labels.reduce(|a, b| if self.sizes[b as usize] > self.sizes[a as usize] { b } else { a });
        let label = largest.unwrap_or_else(|| self.fresh_label());
        each_move(ring & self.sides).for_each(|side| self.relabel(self.run_of(node.step(side)), label));
        let (mut start, mut end) = (node.x as i16, node.x as i16 + 1);
        if ring & 1 << 4 != 0 {
            start = self.remove(node.step(4)).start;
        }
        if ring & 1 != 0 {
            end = self.remove(node.step(0)).end;
        }
        self.insert(Run { start, end, label }, node.y);
    }

    /// Blocks an open node, and splits its region if that was the only way through.
    pub fn block(&mut self, node: Cell, ring: u8) {
        let (run, x) = (self.remove(node), node.x as i16);
        self.insert(Run { end: x, ..run }, node.y);
        self.insert(Run { start: x + 1, ..run }, node.y);
        self.recycle(run.label);
        // Neighbours that touch round the ring are connected whatever the node is, so one of each arc stands for all.
        // Between two squares there is a third to pass through, where hexagons touch directly.
        let (open, between) = (ring & self.sides, if self.sides == STRAIGHT { ring } else { !self.sides });
        let arcs = open & !(open.rotate_left(1) | open.rotate_left(2) & between.rotate_left(1));
        for side in each_move(arcs) {
            for other in each_move(arcs).take_while(|&other| other < side) {
                self.split(self.run_of(node.step(other)), self.run_of(node.step(side)));
            }
        }
    }

    #[inline(always)]
    fn run(&self, (y, at): RunId) -> Run {
        self.rows[y as usize][at as usize]
    }

    /// How many runs of its row start at `node` or before.
    #[inline(always)]
    fn starts_up_to(&self, node: Cell) -> u16 {
        let at = self.starts.word_of(node);
        self.earlier[at] + (self.starts.words[at] << (!node.x & 63)).count_ones() as u16
    }

    #[inline(always)]
    fn run_of(&self, node: Cell) -> RunId {
        (node.y as u16, self.starts_up_to(node) - 1)
    }

    fn insert(&mut self, run: Run, y: i32) {
        if run.start < run.end {
            let at = self.starts_up_to(Cell::new(run.start.into(), y));
            self.rows[y as usize].insert(at.into(), run);
            self.tally(run, y, 1);
        }
    }

    fn remove(&mut self, node: Cell) -> Run {
        let at = self.run_of(node).1;
        let run = self.rows[node.y as usize].remove(at.into());
        self.tally(run, node.y, -1);
        run
    }

    /// Counts a run in or out.
    fn tally(&mut self, run: Run, y: i32, change: i16) {
        let start = Cell::new(run.start.into(), y);
        self.starts.set(start, change > 0);
        for count in &mut self.earlier[self.starts.word_of(start) + 1..self.starts.word_of(Cell::new(0, y + 1))] {
            *count = count.wrapping_add_signed(change);
        }
        self.sizes[run.label as usize] = self.sizes[run.label as usize].wrapping_add_signed(change.into());
    }

    /// Gives the smaller of two regions the label of the larger.
    fn join(&mut self, a: RunId, b: RunId) {
        let (first, second) = (self.run(a).label, self.run(b).label);
        let (run, to) =
            if self.sizes[first as usize] <= self.sizes[second as usize] { (a, second) } else { (b, first) };
        self.relabel(run, to);
    }

    /// Gives a run's whole region another label.
    fn relabel(&mut self, run: RunId, to: u32) {
        if self.run(run).label != to {
            let mut flood = self.start_flood(run, to);
            while flood.done < flood.runs.len() {
                self.spread(&mut flood, u32::MAX);
            }
            self.settle(&flood);
        }
    }

    /// Floods from both runs in turn until the floods meet, or one runs dry and so is a region of its own. The cost is
    /// that of the way round, or of the smaller part.
    fn split(&mut self, a: RunId, b: RunId) {
        if a == b || self.run(a).label != self.run(b).label {
            return;
        }
        let mut floods = [a, b].map(|run| {
            let to = self.fresh_label();
            self.start_flood(run, to)
        });
        let (mut turn, mut have_met) = (0, false);
        while !have_met && floods[turn].done < floods[turn].runs.len() {
            let rival = floods[1 - turn].to;
            (have_met, turn) = (self.spread(&mut floods[turn], rival), 1 - turn);
        }
        for (side, flood) in floods.iter().enumerate() {
            if side == turn && !have_met {
                self.settle(flood);
            } else {
                flood.runs.iter().for_each(|&(y, at)| self.rows[y as usize][at as usize].label = flood.from);
                self.recycle(flood.to);
            }
        }
    }

    fn start_flood(&mut self, (y, at): RunId, to: u32) -> Flood {
        let from = std::mem::replace(&mut self.rows[y as usize][at as usize].label, to);
        Flood { runs: vec![(y, at)], done: 0, from, to }
    }

    /// Spreads from the flood's next run. Returns whether it touched region `rival`.
    fn spread(&mut self, flood: &mut Flood, rival: u32) -> bool {
        let id = flood.runs[flood.done];
        let (run, y, mut down, mut has_met) = (self.run(id), i32::from(id.0), -1, false);
        flood.done += 1;
        let (from, to, slant) = (flood.from, flood.to, i16::from(self.sides != STRAIGHT));
        while down <= 1 {
            // The columns in which a run of the row above or below touches this one.
            let (low, end) = if down > 0 { (max(run.start - slant, 0), run.end) } else { (run.start, run.end + slant) };
            let mut at = max(self.starts_up_to(Cell::new(low.into(), y + down)), 1) - 1;
            let row = self.rows.get_mut((y + down) as usize).map_or(&mut [][..], |row| row);
            while let Some(other) = row.get_mut(at as usize).filter(|other| other.start < end) {
                if other.end > low && other.label == from {
                    other.label = to;
                    flood.runs.push(((y + down) as u16, at));
                } else if other.label == rival {
                    has_met |= other.end > low;
                }
                at += 1;
            }
            down += 2;
        }
        has_met
    }

    /// Counts the runs of a finished flood into their new region.
    fn settle(&mut self, flood: &Flood) {
        self.sizes[flood.to as usize] += flood.runs.len() as u32;
        self.sizes[flood.from as usize] -= flood.runs.len() as u32;
        self.recycle(flood.from);
    }

    fn fresh_label(&mut self) -> u32 {
        self.unused.pop().unwrap_or_else(|| {
            self.sizes.push(0);
            self.sizes.len() as u32 - 1
        })
    }

    /// Frees a label if no run has it.
    fn recycle(&mut self, label: u32) {
        if self.sizes[label as usize] == 0 {
            self.unused.push(label);
        }
    }
}
