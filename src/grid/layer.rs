//! The map as a body of one size sees it.

use std::cell::RefCell;

use glam::Vec2;

use super::cell::{Cell, STEPS, STRAIGHT};
use super::hierarchy::Clusters;
use super::jump_points::JumpRows;
use super::landmarks::Landmarks;
use super::lattice::Lattice;
use super::links::NodeLinks;
use super::regions::{Neighbourhood, Regions};
use super::tiles::Tiles;
use crate::base::math::{max, min};

/// A node is a block of `size` by `size` cells, named by its lowest cell, and is open when none of them is a wall.
/// A body stands at the block's centre. So every search treats a wide body as a point, and an even-sized one walks
/// along the lines between cells, down the middle of a gap that just fits it.
pub struct Layer {
    pub size: i32,
    pub(super) lattice: Lattice,
    /// For each node, one bit for each of the [`STEPS`] that leads to an open node without cutting a corner.
    pub(super) moves: Vec<u8>,
    /// What each of the [`STEPS`] adds to a node's index, wrapping.
    pub(super) offsets: [usize; 8],
    pub(super) regions: Regions,
    pub(super) links: NodeLinks,
    pub(super) jumps: JumpRows,
    pub(super) landmarks: Landmarks,
    /// Filled in as searches need it. It follows from the tiles alone.
    pub(super) clusters: RefCell<Clusters>,
}

impl Layer {
    pub fn new(tiles: &Tiles, size: i32) -> Self {
        let (lattice, Cell { x: width, y: height }) = (tiles.lattice, tiles.lattice.size);
        // The side of the largest free square whose lowest cell is here, from the three squares beyond it.
        let mut squares = vec![0u32; width as usize + 1];
        let mut open = vec![false; tiles.area()];
        for y in (0..height).rev() {
            let mut diagonal = 0;
            for x in (0..width as usize).rev() {
                let beyond = min(diagonal, min(squares[x], squares[x + 1]));
                diagonal = squares[x];
                squares[x] = if tiles.is_wall(Cell::new(x as i32, y)) { 0 } else { beyond + 1 };
                open[(y * width) as usize + x] = squares[x] >= size as u32;
            }
        }
        let mut layer = Self {
            size,
            lattice,
            moves: vec![0; tiles.area()],
            offsets: STEPS.map(|(x, y)| (y * width + x) as usize),
            regions: Regions::new(&open, width as usize, lattice.is_hex()),
            links: NodeLinks::default(),
            jumps: JumpRows::new(lattice.size),
            landmarks: Landmarks::default(),
            clusters: RefCell::default(),
        };
        layer.find_moves(Cell::new(0, 0), lattice.size);
        layer.mark_jumps(Cell::new(0, 0), lattice.size);
        layer
    }

    /// The nodes from `low` to `high` that exist.
    pub(super) fn nodes(&self, low: Cell, high: Cell) -> impl Iterator<Item = Cell> + use<> {
        let Cell { x: width, y: height } = self.lattice.size;
        Cell::span(Cell::new(max(low.x, 0), max(low.y, 0)), Cell::new(min(high.x, width - 1), min(high.y, height - 1)))
    }

    fn find_moves(&mut self, low: Cell, high: Cell) {
        for node in self.nodes(low, high) {
            let (open, index) = (if self.is_open(node) { self.open_neighbours(node) } else { 0 }, self.index(node));
            let corners = if self.lattice.sides == STRAIGHT { open.rotate_left(1) & open.rotate_right(1) } else { 0 };
            self.moves[index] = open & (self.lattice.sides | corners);
        }
    }

    fn open_neighbours(&self, node: Cell) -> u8 {
        (0..8).fold(0, |open, direction| open | u8::from(self.is_open(node.step(direction))) << direction)
    }

    /// Catches up with an edit of `cell`.
    pub fn refresh(&mut self, tiles: &Tiles, cell: Cell) {
        let back = self.size - 1;
        let low = cell.shifted(-back);
        for node in self.nodes(low, cell) {
            let open = !Cell::span(node, node.shifted(back)).any(|cell| tiles.is_wall(cell));
            if open != self.is_open(node) {
                let (index, ring) = (self.index(node), self.open_neighbours(node));
                self.regions.set_open(index, open);
                self.find_moves(node.shifted(-1), node.shifted(1));
                let around = Neighbourhood { offsets: &self.offsets, sides: self.lattice.sides, moves: &self.moves };
                self.regions.repair(index, ring, around);
            }
        }
        self.note_change(low, cell);
    }

    /// Brings what searches derive from the nodes up to date, after a change to those from `low` to `high`.
    pub(super) fn note_change(&mut self, low: Cell, high: Cell) {
        self.mark_jumps(low.shifted(-1), high.shifted(1));
        self.clusters.get_mut().forget(low.shifted(-1), high.shifted(1));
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
    #[inline(always)]
    pub fn region(&self, node: Cell) -> u32 {
        if self.contains(node) { self.regions.label(self.index(node)) } else { 0 }
    }

    pub fn has_floor(&self) -> bool {
        self.regions.size(0) < self.moves.len()
    }

    #[inline(always)]
    pub fn is_open(&self, node: Cell) -> bool {
        self.region(node) != 0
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
    pub fn entry(&self, tiles: &Tiles, point: Vec2) -> Option<Cell> {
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
