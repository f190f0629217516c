//! A* between two nodes of a layer. It can stop after any node, and stays exact while walls change.

use super::layer::Layer;
use super::tiles::{Cell, Directions, Tiles};
use crate::base::budget::{Meter, TICKS_PER_UNIT};
use crate::base::codec::stored;
use crate::base::heap::Heap;
use crate::base::math::{max, min};

/// Whole numbers whose ratio is √2 to ten digits. Sums of them are exact, so equally short routes tie exactly and
/// the tie-break can send the search straight at the goal.
const LENGTHS: [f64; 2] = [80_782.0, 114_243.0];
/// Records are kept in square pages of this side, so that memory follows the area searched and not the map.
const PAGE: i32 = 16;
const NO_PAGE: u32 = u32::MAX;

#[derive(Clone, Default)]
pub struct AStar {
    start: Cell,
    goal: Cell,
    /// By estimate, then by the distance left, the row and the column, which share one word.
    open: Heap,
    /// Where each page's records begin.
    pages: Vec<u32>,
    pages_across: i32,
    /// The cheapest known cost from the start, and the move by which that route arrives.
    costs: Vec<f64>,
    arrivals: Vec<u8>,
}
stored!(AStar { start, goal, open, pages, pages_across, costs, arrivals });

impl AStar {
    /// Begins a new search, keeping the memory of the last.
    pub fn start(&mut self, tiles: &Tiles, start: Cell, goal: Cell, meter: &mut Meter) {
        (self.start, self.goal, self.pages_across) = (start, goal, tiles.width / PAGE + 1);
        self.open.clear();
        self.costs.clear();
        self.arrivals.clear();
        self.pages.clear();
        self.pages.resize((self.pages_across * (tiles.height / PAGE + 1)) as usize, NO_PAGE);
        meter.spend(32 + self.pages.len() as u32 / 16);
        let record = self.record(start);
        self.costs[record] = 0.0;
        self.enqueue(tiles, start, 0.0);
    }

    /// Returns `None` while the search goes on, and then whether it reached the goal.
    pub fn advance(&mut self, tiles: &Tiles, layer: &Layer, meter: &mut Meter) -> Option<bool> {
        let (offsets, allowed) = (layer.offsets(), tiles.allowed_moves());
        while !meter.is_spent() {
            let Some(entry) = self.open.pop() else { return Some(false) };
            let node = Cell::new(entry.1 as u16 as i32, (entry.1 >> 16) as u16 as i32);
            let record = self.record(node);
            let cost = self.costs[record];
            if entry != self.entry(tiles, node, cost) {
                // A cheaper route to this node was found after it was queued.
                meter.spend(TICKS_PER_UNIT / 2);
                continue;
            }
            meter.spend(TICKS_PER_UNIT);
            if node == self.goal {
                return Some(true);
            }
            let index = layer.index(node);
            let paid_cell = index + layer.cost_offset();
            let terrain = f64::from(tiles.cost_by_index(paid_cell));
            let mut moves = layer.moves[index] & allowed;
            while moves != 0 {
                let direction = moves.trailing_zeros() as usize % 8;
                moves &= moves - 1;
                let next_terrain = f64::from(tiles.cost_by_index(paid_cell.wrapping_add(offsets[direction])));
                let next_cost = cost + LENGTHS[direction % 2] * 0.5 * (terrain + next_terrain);
                let next = node.step(direction);
                let record = self.record(next);
                if next_cost < self.costs[record] {
                    self.costs[record] = next_cost;
                    self.arrivals[record] = direction as u8;
                    self.enqueue(tiles, next, next_cost);
                }
            }
        }
        None
    }

    /// Queues the nodes round a newly opened one again, so that the search finds the moves that they have gained.
    pub fn reopen_around(&mut self, tiles: &Tiles, node: Cell, reach: i32) {
        for near in node.around(reach).filter(|&near| tiles.contains(near)) {
            if self.pages[self.page(near)] != NO_PAGE {
                let record = self.record(near);
                if self.costs[record].is_finite() {
                    self.enqueue(tiles, near, self.costs[record]);
                }
            }
        }
    }

    pub fn start_node(&self) -> Cell {
        self.start
    }

    pub fn goal_node(&self) -> Cell {
        self.goal
    }

    /// The node before `node` on its route, or `None` if a wall has since blocked that move.
    pub fn previous(&mut self, layer: &Layer, node: Cell) -> Option<Cell> {
        let record = self.record(node);
        let back = (self.arrivals[record] as usize + 4) % 8;
        (layer.moves_from(node) >> back & 1 != 0).then(|| node.step(back))
    }

    fn enqueue(&mut self, tiles: &Tiles, node: Cell, cost: f64) {
        let (estimate, tie_break) = self.entry(tiles, node, cost);
        self.open.push(estimate, tie_break);
    }

    #[inline(always)]
    fn entry(&self, tiles: &Tiles, node: Cell, cost: f64) -> (u64, u64) {
        let (across, down) = ((node.x - self.goal.x).abs(), (node.y - self.goal.y).abs());
        let (straight, diagonal) = match tiles.directions {
            Directions::Four => (across + down, 0),
            Directions::Eight => (max(across, down) - min(across, down), min(across, down)),
        };
        let left = straight * LENGTHS[0] as i32 + diagonal * LENGTHS[1] as i32;
        let estimate = (cost + f64::from(left) * f64::from(tiles.least_cost)).to_bits();
        (estimate, (left as u64) << 32 | (node.y << 16 | node.x) as u64)
    }

    #[inline(always)]
    fn page(&self, node: Cell) -> usize {
        (node.y as u32 / PAGE as u32 * self.pages_across as u32 + node.x as u32 / PAGE as u32) as usize
    }

    #[inline(always)]
    fn record(&mut self, node: Cell) -> usize {
        let page = self.page(node);
        let first = match self.pages[page] {
            NO_PAGE => self.add_page(page),
            first => first,
        };
        first as usize + ((node.y & (PAGE - 1)) * PAGE + (node.x & (PAGE - 1))) as usize
    }

    #[cold]
    fn add_page(&mut self, page: usize) -> u32 {
        let first = self.costs.len();
        self.costs.resize(first + (PAGE * PAGE) as usize, f64::INFINITY);
        self.arrivals.resize(self.costs.len(), 0);
        self.pages[page] = first as u32;
        first as u32
    }
}
