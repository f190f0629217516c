//! What is in each cell: walls, what blocks sight, costs and terrain.

use super::bits::word_at;
use super::cell::Cell;
use super::costs::CostIndex;
use super::lattice::Lattice;
use crate::base::codec::{digest, stored};
use crate::base::hash::mix;
use crate::base::shift::Shift;
use crate::paths::{COSTS, MovementClass};

/// Tell the arrays apart in the hash.
const WALLS: u64 = 1;
const OPAQUE: u64 = 2;
const TERRAIN: u64 = 3;
const COST: u64 = 4;

/// What blocks walking, and what blocks sight.
#[derive(Clone, Copy, PartialEq)]
pub enum Barrier {
    Wall,
    Opaque,
}

/// One cell's content.
#[derive(Clone, Copy)]
pub struct Tile {
    pub is_wall: bool,
    /// `None` while the walls are what blocks sight.
    pub is_opaque: Option<bool>,
    pub cost: f32,
    pub terrain: u8,
}

impl Tile {
    /// The tile as a movement class finds it. Where that is a wall, it gets the cost `under_walls`.
    pub fn seen_by(self, class: &MovementClass, under_walls: f32) -> Self {
        let cost = class.cost(self.terrain, self.cost).filter(|_| !self.is_wall || class.crosses_walls);
        let is_opaque = Some(self.is_opaque.unwrap_or(self.is_wall));
        Self { is_wall: cost.is_none(), is_opaque, cost: cost.unwrap_or(under_walls), terrain: 0 }
    }
}

#[derive(Clone, Default)]
pub struct Tiles {
    pub lattice: Lattice,
    /// One bit a cell.
    pub(super) walls: Vec<u8>,
    /// The same, or empty while the walls are what blocks sight.
    pub(super) opaque: Vec<u8>,
    /// Empty until some cell's cost differs.
    pub(super) costs: Vec<f32>,
    pub least_cost: f32,
    /// Empty while all of it is 0.
    pub(super) terrain: Vec<u8>,
    /// Kept up to date by each edit, so that hashing a world never reads its maps.
    pub hash: u64,
    cost_index: CostIndex,
    /// Not all cells cost the same.
    is_weighted: bool,
}
stored!(Tiles { lattice, walls, opaque, costs, least_cost, terrain, hash } skip { cost_index, is_weighted });

/// What one word of an array adds to the hash. A word of zeros adds nothing, like an array that is left out.
#[inline(always)]
fn hash_word(array: u64, at: usize, word: u64) -> u64 {
    if word == 0 { 0 } else { mix(word ^ (array << 32 | at as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)) }
}

fn hash_bytes(array: u64, bytes: &[u8]) -> u64 {
    (0..bytes.len().div_ceil(8)).fold(0, |hash, at| hash ^ hash_word(array, at, word_at(bytes, 8 * at)))
}

#[inline(always)]
fn hash_cost(at: usize, cost: f32) -> u64 {
    hash_word(COST, at, (cost.to_bits() ^ 1f32.to_bits()).into())
}

/// Changes some bits of a byte, and returns the change to the hash.
fn toggle(array: u64, bytes: &mut [u8], at: usize, bits: u8) -> u64 {
    let old = word_at(bytes, at & !7);
    bytes[at] ^= bits;
    hash_word(array, at / 8, old) ^ hash_word(array, at / 8, old ^ u64::from(bits) << (at % 8 * 8))
}

impl Shift for Tiles {
    fn shift(&mut self, by: glam::Vec2) {
        self.hash ^= digest(&self.lattice);
        self.lattice.shift(by);
        self.hash ^= digest(&self.lattice);
    }
}

impl Tiles {
    /// The arrays are still to be filled in.
    pub(super) fn blank(lattice: Lattice) -> Self {
        Self { lattice, least_cost: 1.0, ..Self::default() }
    }

    pub(super) fn hashed(mut self) -> Self {
        self.hash = digest(&self.lattice) ^ hash_bytes(WALLS, &self.walls) ^ hash_bytes(TERRAIN, &self.terrain);
        self.hash ^= self.hash_opaque();
        if self.is_weighted || self.least_cost != 1.0 {
            self.hash = (0..self.area()).fold(self.hash, |hash, at| hash ^ hash_cost(at, self.cost_by_index(at)));
        }
        self
    }

    fn hash_opaque(&self) -> u64 {
        hash_bytes(OPAQUE, &self.opaque) ^ u64::from(self.opaque.is_empty())
    }

    pub(super) fn index_costs(&mut self) {
        if !self.costs.is_empty() {
            self.cost_index = CostIndex::new(&self.costs);
            self.note_least_cost();
        }
    }

    fn note_least_cost(&mut self) {
        let (least, count) = self.cost_index.least();
        (self.least_cost, self.is_weighted) = (least, count < self.costs.len());
    }

    pub fn area(&self) -> usize {
        (self.lattice.size.x * self.lattice.size.y) as usize
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.lattice.size.x as u32 && (cell.y as u32) < self.lattice.size.y as u32
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        (cell.y * self.lattice.size.x + cell.x) as usize
    }

    /// Everything outside the map is wall.
    #[inline(always)]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.has(Barrier::Wall, cell)
    }

    #[inline(always)]
    pub fn has(&self, barrier: Barrier, cell: Cell) -> bool {
        let bits = if barrier == Barrier::Wall || self.opaque.is_empty() { &self.walls } else { &self.opaque };
        !self.contains(cell) || bits[self.index(cell) / 8] >> (self.index(cell) % 8) & 1 != 0
    }

    pub(super) fn opaque_bits(&self) -> &[u8] {
        if self.opaque.is_empty() { &self.walls } else { &self.opaque }
    }

    /// A bit for each of the 64 cells from `first` along its row, set where that is floor.
    pub(super) fn floor_bits(&self, first: Cell) -> u64 {
        if !self.contains(first) {
            return 0;
        }
        let (at, shift, left) = (self.index(first) / 8, self.index(first) % 8, self.lattice.size.x - first.x);
        let beyond = u64::from(*self.walls.get(at + 8).unwrap_or(&0));
        let walls = word_at(&self.walls, at) >> shift | beyond << 1 << (63 - shift);
        !walls & if left < 64 { (1 << left) - 1 } else { u64::MAX }
    }

    pub fn get(&self, cell: Cell) -> Tile {
        Tile {
            is_wall: self.is_wall(cell),
            is_opaque: (!self.opaque.is_empty()).then(|| self.has(Barrier::Opaque, cell)),
            cost: self.cost(cell),
            terrain: self.terrain.get(self.index(cell)).copied().unwrap_or(0),
        }
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if tile.is_opaque.is_some() && self.opaque.is_empty() {
            let before = self.hash_opaque();
            self.opaque = self.walls.clone();
            self.hash ^= before ^ self.hash_opaque();
        }
        let (old, at, area) = (self.get(cell), self.index(cell), self.area());
        if tile.is_wall != old.is_wall {
            self.hash ^= toggle(WALLS, &mut self.walls, at / 8, 1 << (at % 8));
        }
        if tile.is_opaque.is_some() && tile.is_opaque != old.is_opaque {
            self.hash ^= toggle(OPAQUE, &mut self.opaque, at / 8, 1 << (at % 8));
        }
        if tile.terrain != old.terrain {
            self.terrain.resize(area, 0);
            self.hash ^= toggle(TERRAIN, &mut self.terrain, at, tile.terrain ^ old.terrain);
        }
        if tile.cost != old.cost {
            if self.costs.is_empty() {
                (self.costs, self.cost_index) = (vec![old.cost; area], CostIndex::even(old.cost, area));
            }
            self.costs[at] = tile.cost;
            self.hash ^= hash_cost(at, old.cost) ^ hash_cost(at, tile.cost);
            self.cost_index.update(&self.costs, at, old.cost);
            self.note_least_cost();
        }
    }

    /// Builds the wall if there is none, and removes it if there is.
    pub fn flip(&mut self, cell: Cell) {
        let tile = self.get(cell);
        self.set(cell, Tile { is_wall: !tile.is_wall, ..tile });
    }

    #[inline(always)]
    pub fn is_uniform(&self) -> bool {
        !self.is_weighted
    }

    /// Whether a clear straight line is always a cheapest way.
    pub fn allows_beelines(&self) -> bool {
        self.is_uniform() && !self.lattice.is_four_way()
    }

    #[inline(always)]
    pub fn cost(&self, cell: Cell) -> f32 {
        self.cost_by_index(self.index(cell))
    }

    #[inline(always)]
    pub fn cost_by_index(&self, index: usize) -> f32 {
        self.costs.get(index).copied().unwrap_or(self.least_cost)
    }

    /// The cells whose walls or costs differ from those of `other`. `None` if the two are not laid out alike.
    pub(super) fn differences(&self, other: &Self) -> Option<Vec<Cell>> {
        (self.lattice.spec == other.lattice.spec).then_some(())?;
        let (mut cells, width) = (Vec::new(), self.lattice.size.x as usize);
        let mut add =
            |at: usize| cells.extend((at < self.area()).then(|| Cell::new((at % width) as i32, (at / width) as i32)));
        for at in (0..self.walls.len()).step_by(8) {
            let mut differing = word_at(&self.walls, at) ^ word_at(&other.walls, at);
            while differing != 0 {
                add(8 * at + differing.trailing_zeros() as usize);
                differing &= differing - 1;
            }
        }
        if self.is_weighted || other.is_weighted || self.least_cost != other.least_cost {
            (0..self.area()).filter(|&at| self.cost_by_index(at) != other.cost_by_index(at)).for_each(add);
        }
        Some(cells)
    }

    /// Whether tiles read from a snapshot are ones that these methods could have made.
    pub fn is_sound(&self) -> bool {
        let area = self.area();
        area > 0
            && self.walls.len() == area.div_ceil(8)
            && [0, self.walls.len()].contains(&self.opaque.len())
            && [0, area].contains(&self.costs.len())
            && [0, area].contains(&self.terrain.len())
            && COSTS.contains(&self.least_cost)
            && self.costs.iter().all(|cost| (self.least_cost..=*COSTS.end()).contains(cost))
    }
}
