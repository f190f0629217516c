//! The map as a body of one size sees it.

use glam::Vec2;

use super::bits::{BitRows, transpose};
use super::cell::{Cell, STEPS, STRAIGHT};
#[cfg(feature = "fast-search")]
use super::fast::SearchAids;
use super::jump_points::JumpRows;
use super::lattice::Lattice;
use super::links::NodeLinks;
use super::regions::Regions;
use super::tiles::Tiles;
use crate::base::budget::Meter;
use crate::base::math::{max, min};

/// Nodes built for one tick of work.
const BUILT_PER_TICK: i32 = 4;

/// A node is a block of `size` by `size` cells, named by its lowest cell, and is open when none of them is a wall.
/// A body stands at the block's centre. So every search treats a wide body as a point, and an even-sized one walks
/// along the lines between cells, down the middle of a gap that just fits it.
pub struct Layer {
    pub size: i32,
    pub(super) lattice: Lattice,
    pub(super) open: BitRows,
    /// For each node, one bit for each of the [`STEPS`] that leads to an open node without cutting a corner.
    pub(super) moves: Vec<u8>,
    /// What each of the [`STEPS`] adds to a node's index, wrapping.
    pub(super) offsets: [usize; 8],
    pub(super) regions: Regions,
    pub(super) links: NodeLinks,
    pub(super) jumps: JumpRows,
    #[cfg(feature = "fast-search")]
    pub(super) aids: SearchAids,
    rows_built: i32,
}

impl Layer {
    pub fn new(tiles: &Tiles, size: i32) -> Self {
        let mut layer = Self::unbuilt(tiles, size);
        layer.build(tiles, &mut { Meter::UNLIMITED });
        layer
    }

    pub(super) fn unbuilt(tiles: &Tiles, size: i32) -> Self {
        let lattice = tiles.lattice;
        Self {
            size,
            lattice,
            open: BitRows::new(lattice.size),
            moves: vec![0; tiles.area()],
            offsets: STEPS.map(|(x, y)| (y * lattice.size.x + x) as usize),
            regions: Regions::new(lattice.size, lattice.sides),
            links: NodeLinks::default(),
            jumps: JumpRows::new(&lattice),
            #[cfg(feature = "fast-search")]
            aids: SearchAids::default(),
            rows_built: 0,
        }
    }

    /// Works out some more rows. Returns the share that is done.
    pub(super) fn build(&mut self, tiles: &Tiles, meter: &mut Meter) -> f32 {
        let Cell { x: width, y: height } = self.lattice.size;
        while self.rows_built <= height && !meter.is_spent() {
            let y = self.rows_built;
            if y < height {
                self.find_open(tiles, y);
                self.regions.add_row(&self.open, y);
            }
            // A row's moves depend on the row below it.
            self.note_change(Cell::new(0, y - 1), Cell::new(width, y - 1));
            meter.spend(8 + (width / BUILT_PER_TICK) as u32);
            self.rows_built += 1;
        }
        self.rows_built as f32 / (height + 1) as f32
    }

    fn find_open(&mut self, tiles: &Tiles, y: i32) {
        let (first, mut beyond) = (self.open.word_of(Cell::new(0, y)), 0);
        for at in (0..self.open.stride).rev() {
            let free =
                (y..y + self.size).fold(u64::MAX, |free, y| free & tiles.floor_bits(Cell::new(64 * at as i32, y)));
            self.open.words[first + at] =
                (1..self.size).fold(free, |open, by| open & (free >> by | beyond << (64 - by)));
            beyond = free;
        }
    }

    /// The corners of the part of a block that is on the map.
    pub(super) fn clip(&self, low: Cell, high: Cell) -> (Cell, Cell) {
        let Cell { x: width, y: height } = self.lattice.size;
        (Cell::new(max(low.x, 0), max(low.y, 0)), Cell::new(min(high.x, width - 1), min(high.y, height - 1)))
    }

    /// The nodes from `low` to `high` that exist.
    pub(super) fn nodes(&self, low: Cell, high: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (low, high) = self.clip(low, high);
        Cell::span(low, high)
    }

    /// Catches up with an edit of `cell`.
    pub fn refresh(&mut self, tiles: &Tiles, cell: Cell) {
        let (back, row) = (self.size - 1, (1 << self.size) - 1);
        let low = cell.shifted(-back);
        for node in self.nodes(low, cell) {
            let is_open = (node.y..=node.y + back).all(|y| tiles.floor_bits(Cell::new(node.x, y)) & row == row);
            if is_open != self.open.get(node) {
                let ring = (0..8).fold(0, |ring, side| ring | u8::from(self.open.get(node.step(side))) << side);
                self.open.set(node, is_open);
                self.links.graph.get_mut().forget();
                if is_open { self.regions.open(node, ring) } else { self.regions.block(node, ring) }
            }
        }
        self.note_change(low.shifted(-1), cell.shifted(1));
    }

    /// Works out again all that follows from the open nodes and the links, for the nodes from `low` to `high`.
    pub(super) fn note_change(&mut self, low: Cell, high: Cell) {
        let (low, high) = self.clip(low, high);
        for y in low.y..high.y + 1 {
            for word in low.x >> 6..(high.x >> 6) + 1 {
                self.find_moves(Cell::new(max(64 * word, low.x & !7), y), min(64 * word + 63, high.x));
            }
        }
        self.refresh_aids(low, high);
    }

    /// Catches up with a change to the moves, the costs or the links of the nodes from `low` to `high`.
    pub(super) fn refresh_aids(&mut self, low: Cell, high: Cell) {
        self.mark_jumps(low, high);
        #[cfg(feature = "fast-search")]
        self.aids.clusters.get_mut().forget(low, high);
    }

    /// Finds the moves of the nodes along a row from `first` to column `last`, which are in one word, eight at a time.
    fn find_moves(&mut self, first: Cell, last: i32) {
        let word = self.open.word_of(first);
        let (own, [a, mut b, c, mut d, e, mut f, g, mut h]) = (self.open.words[word], self.open.neighbours(word));
        match self.lattice.sides {
            STRAIGHT => (b, d, f, h) = (a & b & c, c & d & e, e & f & g, g & h & a),
            _ => (b, f) = (0, 0),
        }
        let (roomy, start) = (own & a & b & c & d & e & f & g & h, self.index(Cell::new(0, first.y)));
        let (row, mut x) = (&mut self.moves[start..][..self.lattice.size.x as usize], first.x as usize);
        while x <= last as usize {
            let byte = |bits: u64| bits >> (x % 64) & 0xff;
            let moves = match byte(own) {
                0 => 0,
                _ if byte(roomy) == 0xff => u64::MAX,
                own => {
                    let low = byte(a) | byte(b) << 8 | byte(c) << 16 | byte(d) << 24;
                    let high = byte(e) | byte(f) << 8 | byte(g) << 16 | byte(h) << 24;
                    transpose((low | high << 32) & (own * 0x0101_0101_0101_0101))
                }
            };
            match row[x..].first_chunk_mut() {
                Some(eight) => *eight = moves.to_le_bytes(),
                None => row[x..].iter_mut().zip(moves.to_le_bytes()).for_each(|(own, new)| *own = new),
            }
            x += 8;
        }
    }

    #[inline(always)]
    pub fn index(&self, node: Cell) -> usize {
        node.y.wrapping_mul(self.lattice.size.x).wrapping_add(node.x) as usize
    }

    #[inline(always)]
    pub fn contains(&self, node: Cell) -> bool {
        (node.x as u32) < self.lattice.size.x as u32 && (node.y as u32) < self.lattice.size.y as u32
    }

    /// Two open nodes are connected by floor exactly when their regions are equal. Blocked nodes have region 0.
    pub fn region(&self, node: Cell) -> u32 {
        if self.is_open(node) { self.regions.label(node) } else { 0 }
    }

    pub fn has_floor(&self) -> bool {
        !self.regions.is_empty()
    }

    #[inline(always)]
    pub fn is_open(&self, node: Cell) -> bool {
        self.contains(node) && self.open.get(node)
    }

    #[inline(always)]
    pub(super) fn moves_from(&self, node: Cell) -> u8 {
        if self.contains(node) { self.moves[self.index(node)] } else { 0 }
    }

    /// The node whose centre is nearest to `point`.
    #[inline(always)]
    pub fn node_at(&self, point: Vec2) -> Cell {
        self.lattice.block_at(point, self.size)
    }

    #[inline(always)]
    pub fn centre(&self, node: Cell) -> Vec2 {
        self.lattice.centre(node, self.size)
    }

    /// What a move from the node at `index` costs, in the lattice's units.
    #[inline(always)]
    pub(super) fn move_cost(&self, tiles: &Tiles, index: usize, direction: usize) -> f64 {
        let cell = index + self.cost_offset();
        let (here, there) =
            (tiles.cost_by_index(cell), tiles.cost_by_index(cell.wrapping_add(self.offsets[direction])));
        self.lattice.lengths[direction % 4] * 0.5 * (f64::from(here) + f64::from(there))
    }

    /// What to add to a node's index to get the index of the cell whose cost it pays.
    #[inline(always)]
    pub(super) fn cost_offset(&self) -> usize {
        ((self.size >> 1) * (self.lattice.size.x + 1)) as usize
    }

    /// The open node through which a body at `point` joins the layer, if `point` is on the floor and one is near.
    #[inline(never)]
    pub fn entry(&self, tiles: &Tiles, point: Vec2) -> Option<Cell> {
        if !(self.lattice.is_plain && self.size == 1) {
            return self.entry_of_block(tiles, point);
        }
        // Further out, the cell's number would mean nothing.
        let is_near = point.x.abs() < 1e6 && point.y.abs() < 1e6;
        Some(Cell::at(point)).filter(|&cell| is_near && self.is_open(cell))
    }

    #[inline(never)]
    fn entry_of_block(&self, tiles: &Tiles, point: Vec2) -> Option<Cell> {
        let cell = self.lattice.cell_at(point);
        if !self.lattice.covers(point) || tiles.is_wall(cell) {
            return None;
        }
        let node = self.node_at(point);
        if self.is_open(node) {
            return Some(node);
        }
        // Any open block that holds the point will do: the way to its centre stays inside it.
        let blocks = Cell::span(cell.shifted(1 - self.size), cell);
        let distance = |node| self.centre(node).distance_squared(point);
        blocks.filter(|&node| self.is_open(node)).reduce(|a, b| if distance(b) < distance(a) { b } else { a })
    }
}
