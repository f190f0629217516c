//! What is in each cell: walls, what blocks sight, costs and terrain.

use super::cell::Cell;
use super::lattice::{GridSpec, Lattice};
use super::options::GridOptions;
use crate::base::codec::stored;
use crate::base::error::{Result, require};
use crate::base::hash::fold;
use crate::base::math::min;
use crate::base::text::{decimal, join};
use crate::paths::{COSTS, MovementClass};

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
    walls: Vec<u8>,
    /// The same, or empty while the walls are what blocks sight.
    opaque: Vec<u8>,
    /// Empty while every cell costs `least_cost`.
    costs: Vec<f32>,
    /// No cell costs less.
    pub least_cost: f32,
    /// Empty while all of it is 0.
    terrain: Vec<u8>,
    /// Kept up to date by each edit, so that hashing a world never reads its maps.
    pub hash: u64,
}
stored!(Tiles { lattice, walls, opaque, costs, least_cost, terrain, hash });

impl Tiles {
    pub fn new(options: &GridOptions) -> Result<Self> {
        let GridOptions { width, height, walls, opaque, costs, terrain, layout, directions } = *options;
        let lattice = Lattice::new(GridSpec { columns: width, rows: height, layout, directions })?;
        let cells = (width * height) as usize;
        let lengths = [Some(walls.len()), opaque.map(<[u8]>::len), costs.map(<[f32]>::len), terrain.map(<[u8]>::len)];
        for (name, length) in ["walls", "opaque", "costs", "terrain"].into_iter().zip(lengths) {
            let length = length.unwrap_or(cells);
            require(
                length == cells,
                name,
                &join(&["width * height = ", &decimal(cells), " entries long, not ", &decimal(length)]),
            )?;
        }
        // Games put 0 or Infinity under walls. Such a cell gets the cheapest floor's cost, in case it is opened later.
        let cheapest = costs.map_or(Ok(1.0), |costs| cheapest_floor(costs, options))?;
        Ok(Self::filled(lattice, cheapest, &|at, _| Tile {
            is_wall: walls[at] != 0,
            is_opaque: opaque.map(|opaque| opaque[at] != 0),
            cost: costs.map(|costs| costs[at]).filter(|cost| COSTS.contains(cost)).unwrap_or(cheapest),
            terrain: terrain.map_or(0, |terrain| terrain[at]),
        }))
    }

    /// The map as a movement class finds it.
    pub fn seen_by(&self, class: &MovementClass) -> Self {
        let mut least = *COSTS.end();
        self.each_cell(&mut |_, cell| least = min(least, self.get(cell).seen_by(class, least).cost));
        Self::filled(self.lattice, least, &|_, cell| self.get(cell).seen_by(class, least))
    }

    fn filled(lattice: Lattice, least_cost: f32, tile: &dyn Fn(usize, Cell) -> Tile) -> Self {
        let shape = [lattice.plan.columns, lattice.plan.rows, lattice.moves.into(), least_cost.to_bits()];
        let place = lattice.to_world(lattice.centre(Cell::new(1, 0), 1)).to_array().map(f32::to_bits);
        let hash = shape.iter().chain(&place).fold(0, |hash, &word| fold(hash, word.into()));
        let blank = Self { lattice, least_cost, hash, ..Self::default() };
        let mut tiles = Self { walls: vec![u8::MAX; blank.area().div_ceil(8)], ..blank.clone() };
        blank.each_cell(&mut |at, cell| tiles.set(cell, tile(at, cell)));
        tiles
    }

    /// Visits the cells of the map in the game's order, each with its position in that.
    fn each_cell(&self, visit: &mut dyn FnMut(usize, Cell)) {
        let GridSpec { columns, rows, .. } = self.lattice.plan;
        for (at, address) in Cell::span(Cell::new(0, 0), Cell::new(columns as i32 - 1, rows as i32 - 1)).enumerate() {
            visit(at, self.lattice.cell_anywhere(address));
        }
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
            (self.opaque, self.hash) = (self.walls.clone(), self.hash ^ fold(0, 0));
        }
        let (old, index, area) = (self.get(cell), self.index(cell), self.area());
        let mut note = |kind: u64, old: u32, new: u32| {
            let key = |value: u32| fold(kind << 32 | u64::from(value), index as u64);
            self.hash ^= if old == new { 0 } else { key(old) ^ key(new) };
            old != new
        };
        if note(1, old.is_wall.into(), tile.is_wall.into()) {
            self.walls[index / 8] ^= 1 << (index % 8);
        }
        if tile.is_opaque.is_some()
            && note(2, (old.is_opaque == Some(true)).into(), (tile.is_opaque == Some(true)).into())
        {
            self.opaque[index / 8] ^= 1 << (index % 8);
        }
        if note(3, old.cost.to_bits(), tile.cost.to_bits()) {
            self.costs.resize(area, self.least_cost);
            (self.costs[index], self.least_cost) = (tile.cost, min(self.least_cost, tile.cost));
        }
        if note(4, old.terrain.into(), tile.terrain.into()) {
            self.terrain.resize(area, 0);
            self.terrain[index] = tile.terrain;
        }
    }

    /// Builds the wall if there is none, and removes it if there is.
    pub fn flip(&mut self, cell: Cell) {
        let tile = self.get(cell);
        self.set(cell, Tile { is_wall: !tile.is_wall, ..tile });
    }

    #[inline(always)]
    pub fn is_uniform(&self) -> bool {
        self.costs.is_empty()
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

fn cheapest_floor(costs: &[f32], options: &GridOptions) -> Result<f32> {
    let mut cheapest = None;
    for (index, &cost) in costs.iter().enumerate().filter(|(index, _)| options.walls[*index] == 0) {
        if !COSTS.contains(&cost) {
            let (column, row) = (index % options.width as usize, index / options.width as usize);
            let name = join(&["costs[", &decimal(index), "] (column ", &decimal(column), ", row ", &decimal(row), ")"]);
            require(false, &name, "between 0.001 and 1000000; use walls to block a cell")?;
        }
        cheapest = Some(min(cost, cheapest.unwrap_or(cost)));
    }
    Ok(cheapest.unwrap_or(1.0))
}
