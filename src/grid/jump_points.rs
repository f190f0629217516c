//! Jump point search, for ground that all costs the same.
//!
//! Of all the equally short routes, it follows only the one that takes its diagonal moves first, and so has to stop only
//! where a wall ends. Those places are kept as bits, and a scan passes 64 cells at a time. With four directions, moving
//! along a column plays the part of the diagonal.

use super::astar::{AStar, Arrival};
use super::cell::{Cell, STEPS, each_move};
use super::lattice::Lattice;
use super::layer::Layer;
use super::tiles::Tiles;

/// A sweep is queued again after this many cells, so that it can be sliced, and given up if it leads the wrong way.
pub const SWEEP: i32 = 8;

/// For each straight direction, a bit for each node at which a scan must stop. Each line of bits runs the way of the
/// scan, so all four are read alike.
pub struct JumpRows {
    bits: Vec<u64>,
    /// A node's bit is at the first of these, plus the products of the other two with its coordinates.
    places: [[i32; 3]; 4],
    /// The same bits along the rows, for each word of the open nodes, so that only those that change are written.
    marked: Vec<[u64; 4]>,
}

impl JumpRows {
    /// Hexagons have none.
    pub fn new(lattice: &Lattice) -> Self {
        let Cell { x: width, y: height } = if lattice.is_hex() { Cell::default() } else { lattice.size };
        let area = width * height;
        let places = [[0, 1, width], [area, height, 1], [3 * area - 1, -1, -width], [4 * area - 1, -height, -1]];
        Self {
            bits: vec![0; area as usize / 16 + 1],
            places,
            marked: vec![[0; 4]; ((width + 63) / 64 * height) as usize],
        }
    }

    #[inline(always)]
    fn place(&self, node: Cell, direction: usize) -> usize {
        let [first, across, down] = self.places[direction / 2 % 4];
        (first + node.x * across + node.y * down) as usize
    }

    /// Sets the stops of the nodes of one word, which begins at `first`.
    #[inline(always)]
    fn mark(&mut self, word: usize, first: Cell, stops: &[u64; 4]) {
        for ((marked, &stops), &[start, across, down]) in self.marked[word].iter_mut().zip(stops).zip(&self.places) {
            let mut changed = std::mem::replace(marked, stops) ^ stops;
            while changed != 0 {
                let place = (start + (first.x + changed.trailing_zeros() as i32) * across + first.y * down) as usize;
                self.bits[place / 64] ^= 1 << (place % 64);
                changed &= changed - 1;
            }
        }
    }

    /// How many moves lead from `node` to the next stop. There must be at least one.
    #[inline(always)]
    fn scan(&self, node: Cell, direction: usize) -> i32 {
        let next = self.place(node, direction) + 1;
        let mut at = next;
        loop {
            let rest = self.bits[at / 64] >> (at % 64);
            if rest != 0 {
                return (at - next) as i32 + rest.trailing_zeros() as i32 + 1;
            }
            at = (at | 63) + 1;
        }
    }
}

impl Layer {
    pub(super) fn mark_jumps(&mut self, low: Cell, high: Cell) {
        let (low, high) = self.clip(low, high);
        for y in (low.y..high.y + 1).filter(|_| !self.lattice.is_hex()) {
            for column in low.x >> 6..(high.x >> 6) + 1 {
                let (first, word) = (Cell::new(64 * column, y), self.open.word_of(Cell::new(64 * column, y)));
                let (own, [a, b, c, d, e, f, g, h]) = (self.open.words[word], self.open.neighbours(word));
                let ends = *self.links.ends.words.get(word).unwrap_or(&0);
                // A scan stops before a wall, at a link, and where a side opens that was shut one node back.
                let stops = |ahead: u64, behind: u64, openings: u64| own & (!ahead | behind & (ends | openings));
                let stops = [
                    stops(a, e, c & !d | g & !f),
                    stops(c, g, e & !f | a & !h),
                    stops(e, a, g & !h | c & !b),
                    stops(g, c, a & !b | e & !d),
                ];
                self.jumps.mark(((self.lattice.size.x + 63) / 64 * y + column) as usize, first, &stops);
            }
        }
    }

    /// The moves that a route which arrives at a node in a straight `direction` may have had to put off until now.
    #[inline(always)]
    fn turns(&self, node: Cell, direction: usize) -> u8 {
        if self.links.touch(node) {
            return u8::MAX;
        }
        let index = self.index(node);
        let before = self.moves[index.wrapping_sub(self.offsets[direction])];
        let sides = self.moves[index] & !before & 0b0100_0100u8.rotate_left(direction as u32);
        sides | (sides.rotate_left(1) | sides.rotate_right(1)) & 0b1000_0010u8.rotate_left(direction as u32)
    }
}

impl AStar {
    /// Queues the jump points that lie along `moves` from a node. Returns the ticks that it took.
    pub(super) fn jump(&mut self, tiles: &Tiles, layer: &Layer, from: Arrival, moves: u8) -> u32 {
        if layer.lattice.is_hex() {
            return self.jump_hexagons(tiles, layer, from, moves);
        }
        let (is_four_way, mut ticks) = (layer.lattice.is_four_way(), 0);
        for direction in each_move(moves) {
            let scans = match is_four_way {
                true if direction % 4 == 2 => 0b0001_0001,
                false if direction % 2 == 1 => 0b1000_0010u8.rotate_left(direction as u32),
                _ => {
                    ticks += self.scan(tiles, layer, from, direction);
                    continue;
                }
            };
            let length = layer.lattice.lengths[direction % 4] * f64::from(tiles.least_cost);
            let mut at = from;
            for swept in 1.. {
                (at.node, at.cost) = (at.node.step(direction), at.cost + length);
                let index = layer.index(at.node);
                let has_link = layer.links.touch(at.node);
                if swept == SWEEP || has_link || at.node == self.goal() {
                    self.reach(tiles, layer, at, if has_link { u8::MAX } else { scans | 1 << direction });
                    break;
                }
                for side in each_move(layer.moves[index] & scans) {
                    ticks += self.scan(tiles, layer, at, side);
                }
                if layer.moves[index] >> direction & 1 == 0 {
                    break;
                }
            }
        }
        ticks
    }

    #[inline(always)]
    fn scan(&mut self, tiles: &Tiles, layer: &Layer, from: Arrival, direction: usize) -> u32 {
        let ((x, y), goal, mut count) = (STEPS[direction % 8], self.goal(), layer.jumps.scan(from.node, direction));
        let (across, down) = (goal.x - from.node.x, goal.y - from.node.y);
        let to_goal = across * x + down * y;
        let meets_goal = across * y == down * x && to_goal > 0 && to_goal <= count;
        if meets_goal {
            count = to_goal;
        }
        let node = Cell::new(from.node.x + x * count, from.node.y + y * count);
        let turns = layer.turns(node, direction);
        if turns == 0 && !meets_goal {
            return 1 + count as u32 / 128;
        }
        let cost = from.cost + f64::from(count) * layer.lattice.lengths[direction % 4] * f64::from(tiles.least_cost);
        self.reach(tiles, layer, Arrival { node, cost, ..from }, turns | 1 << direction);
        5 + count as u32 / 128
    }
}
