//! The map as a body of one size sees it.

use glam::Vec2;

use super::regions::Regions;
use super::tiles::{Cell, STEPS, Tiles};
use crate::base::math::{max, min};

/// A node is a block of `size` by `size` cells, named by its lowest cell, and is open when none of them is a wall.
/// A body stands at the block's centre. So every search treats a wide body as a point, and an even-sized one walks
/// along the lines between cells, down the middle of a gap that just fits it.
#[derive(Clone)]
pub struct Layer {
    pub size: i32,
    pub(super) width: i32,
    pub(super) height: i32,
    /// For each node, one bit for each of the [`STEPS`] that leads to an open node without cutting a corner.
    pub(super) moves: Vec<u8>,
    regions: Regions,
}

impl Layer {
    pub fn new(tiles: &Tiles, size: i32) -> Self {
        let Tiles { width, height, .. } = *tiles;
        // The side of the largest free square whose lowest cell is here, from the three squares beyond it.
        let mut squares = vec![0u16; width as usize + 1];
        let mut open = vec![false; tiles.area()];
        for y in (0..height).rev() {
            let mut diagonal = 0;
            for x in (0..width as usize).rev() {
                let beyond = min(diagonal, min(squares[x], squares[x + 1]));
                diagonal = squares[x];
                squares[x] = if tiles.is_wall(Cell::new(x as i32, y)) { 0 } else { beyond + 1 };
                open[(y * width) as usize + x] = i32::from(squares[x]) >= size;
            }
        }
        let regions = Regions::new(&open, width as usize);
        let mut layer = Self { size, width, height, moves: Vec::new(), regions };
        layer.moves = tiles.cells().map(|node| layer.find_moves(node)).collect();
        layer
    }

    fn find_moves(&self, node: Cell) -> u8 {
        if !self.is_open(node) {
            return 0;
        }
        let open = (0..8).fold(0u8, |open, direction| open | u8::from(self.is_open(node.step(direction))) << direction);
        open & (0b0101_0101 | open.rotate_left(1) & open.rotate_right(1))
    }

    /// Catches up with an edit of `cell`.
    pub fn refresh(&mut self, tiles: &Tiles, cell: Cell) {
        let back = self.size - 1;
        for node in Cell::span(Cell::new(max(cell.x - back, 0), max(cell.y - back, 0)), cell) {
            let open = !Cell::span(node, Cell::new(node.x + back, node.y + back)).any(|cell| tiles.is_wall(cell));
            if open == self.is_open(node) {
                continue;
            }
            let index = self.index(node);
            let ring = std::array::from_fn(|direction| self.is_open(node.step(direction)));
            self.regions.set_open(index, open);
            for near in node.around(1).filter(|&near| tiles.contains(near)) {
                let at = self.index(near);
                self.moves[at] = self.find_moves(near);
            }
            self.regions.repair(index, ring, self.offsets(), &self.moves);
        }
    }

    #[inline(always)]
    pub fn index(&self, node: Cell) -> usize {
        (node.y * self.width + node.x) as usize
    }

    /// What each of the [`STEPS`] adds to a node's index, wrapping.
    pub(super) fn offsets(&self) -> [usize; 8] {
        STEPS.map(|(x, y)| (y * self.width + x) as usize)
    }

    #[inline(always)]
    fn contains(&self, node: Cell) -> bool {
        (node.x as u32) < self.width as u32 && (node.y as u32) < self.height as u32
    }

    /// Two open nodes are connected exactly when their regions are equal. Blocked nodes have region 0.
    #[inline(always)]
    pub fn region(&self, node: Cell) -> u32 {
        if self.contains(node) { self.regions.label(self.index(node)) } else { 0 }
    }

    pub fn has_floor(&self) -> bool {
        self.regions.blocked_count() < self.moves.len()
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
        Cell::at(point - (self.size - 1) as f32 * 0.5)
    }

    #[inline(always)]
    pub fn centre(&self, node: Cell) -> Vec2 {
        node.corner() + self.size as f32 * 0.5
    }

    /// What to add to a node's index to get the index of the cell whose cost it pays.
    #[inline(always)]
    pub(super) fn cost_offset(&self) -> usize {
        (self.size / 2 * (self.width + 1)) as usize
    }

    /// The open node through which a body at `point` joins the layer, if `point` is on the floor and one is near.
    pub fn entry(&self, tiles: &Tiles, point: Vec2) -> Option<Cell> {
        if !tiles.covers(point) || tiles.is_wall(Cell::at(point)) {
            return None;
        }
        let node = self.node_at(point);
        if self.is_open(node) {
            return Some(node);
        }
        // Any open block that holds the point will do: the way to its centre stays inside it.
        let cell = Cell::at(point);
        let blocks = Cell::span(Cell::new(cell.x - self.size + 1, cell.y - self.size + 1), cell);
        let distance = |node| self.centre(node).distance_squared(point);
        blocks.filter(|&node| self.is_open(node)).reduce(|a, b| if distance(b) < distance(a) { b } else { a })
    }
}
