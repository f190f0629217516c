//! What the game says about a map: its size, walls and terrain costs.

use glam::Vec2;

use crate::base::codec::{stored, stored_enum};
use crate::base::error::{Error, ErrorCode, MAX_DISTANCE, Result, require};
use crate::base::hash::fold;
use crate::base::math::{floor, max, min};

const MAX_SIDE: u32 = 2048;
const COSTS: std::ops::RangeInclusive<f32> = 0.001..=1_000_000.0;

/// A column and a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}
stored!(Cell { x, y });

/// The eight moves. Even numbers are straight, each odd one lies between its neighbours, and four apart is opposite.
pub const STEPS: [(i32, i32); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

impl Cell {
    #[inline(always)]
    pub fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell that holds `point`.
    #[inline(always)]
    pub fn at(point: Vec2) -> Self {
        Self::new(floor(point.x), floor(point.y))
    }

    #[inline(always)]
    pub fn step(self, direction: usize) -> Self {
        let (x, y) = STEPS[direction % 8];
        Self::new(self.x + x, self.y + y)
    }

    #[inline(always)]
    pub fn corner(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }

    /// Every cell from `low` to `high`, both included, row by row.
    pub fn span(low: Self, high: Self) -> impl Iterator<Item = Self> {
        let mut next = low;
        std::iter::from_fn(move || {
            let cell = next;
            next = if cell.x < high.x { Self::new(cell.x + 1, cell.y) } else { Self::new(low.x, cell.y + 1) };
            (cell.x <= high.x && cell.y <= high.y).then_some(cell)
        })
    }

    /// Every cell at most `reach` columns and rows away, this one included.
    pub fn around(self, reach: i32) -> impl Iterator<Item = Self> {
        Self::span(Self::new(self.x - reach, self.y - reach), Self::new(self.x + reach, self.y + reach))
    }
}

/// What blocks walking, and what blocks sight.
#[derive(Clone, Copy, PartialEq)]
pub enum Barrier {
    Wall,
    Opaque,
}

/// The moves that a grid allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Directions {
    /// Along rows and columns.
    Four,
    /// Diagonally too, but never across the corner of a wall.
    #[default]
    Eight,
}
stored_enum!(Directions { 0 => Four, 1 => Eight });

/// Describes a grid. Cell (column, row) is entry `row * width + column`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GridOptions<'a> {
    /// Columns, up to 2048.
    pub width: u32,
    /// Rows, up to 2048.
    pub height: u32,
    /// Non-zero is a wall.
    pub walls: &'a [u8],
    /// Non-zero blocks sight and muffles sound. Without it, the walls do.
    pub opaque: Option<&'a [u8]>,
    /// What distance in each cell is multiplied by.
    pub costs: Option<&'a [f32]>,
    /// A cell's side in world units.
    pub cell_size: f32,
    /// The moves allowed.
    pub directions: Directions,
}

impl<'a> GridOptions<'a> {
    /// A grid with cells of 1, even costs and eight directions.
    pub fn new(width: u32, height: u32, walls: &'a [u8]) -> Self {
        Self { width, height, walls, opaque: None, costs: None, cell_size: 1.0, directions: Directions::Eight }
    }
}

#[derive(Clone, Default)]
pub struct Tiles {
    pub width: i32,
    pub height: i32,
    pub cell_size: f32,
    pub directions: Directions,
    /// One bit a cell.
    walls: Vec<u8>,
    /// The same, or empty while the walls are what blocks sight.
    opaque: Vec<u8>,
    /// Empty when every cell costs `least_cost`.
    costs: Vec<f32>,
    pub least_cost: f32,
    /// Kept up to date by each edit, so that hashing a world never reads its maps.
    pub hash: u64,
}
stored!(Tiles { width, height, cell_size, directions, walls, opaque, costs, least_cost, hash });

impl Tiles {
    pub fn new(options: &GridOptions) -> Result<Self> {
        let GridOptions { width, height, cell_size, directions, .. } = *options;
        require(width > 0 && height > 0, "width and height", "at least 1")?;
        if max(width, height) > MAX_SIDE {
            return Err(Error::new(ErrorCode::Limit, &["width and height must be at most 2048"]));
        }
        let extent = cell_size * max(width, height) as f32;
        require(
            cell_size >= 1e-6 && extent <= MAX_DISTANCE,
            "cellSize",
            "above 0, with the map under 16000000 across",
        )?;
        let cells = (width * height) as usize;
        require_one_per_cell("walls", options.walls.len(), cells)?;
        let mut costs = options.costs.map_or(Ok(Vec::new()), |costs| checked_costs(costs, options))?;
        let least_cost = costs.iter().copied().reduce(min).unwrap_or(1.0);
        if costs.iter().all(|&cost| cost == least_cost) {
            costs = Vec::new();
        }

        let shape = [width, height, cell_size.to_bits(), directions as u32, least_cost.to_bits()];
        let hash = shape.into_iter().chain(costs.iter().map(|cost| cost.to_bits())).fold(0, |h, w| fold(h, w.into()));
        let (width, height, walls) = (width as i32, height as i32, vec![0; cells.div_ceil(8)]);
        let mut tiles =
            Self { width, height, cell_size, directions, walls, opaque: Vec::new(), costs, least_cost, hash };
        for (cell, _) in tiles.cells().zip(options.walls).filter(|(_, wall)| **wall != 0) {
            tiles.flip(cell);
        }
        if let Some(opaque) = options.opaque {
            require_one_per_cell("opaque", opaque.len(), cells)?;
            tiles.cells().zip(opaque).for_each(|(cell, &opaque)| tiles.set_opaque(cell, opaque != 0));
        }
        Ok(tiles)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::span(Cell::new(0, 0), Cell::new(self.width - 1, self.height - 1))
    }

    pub fn area(&self) -> usize {
        (self.width * self.height) as usize
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    /// Whether `point`, which may be any distance away, is on the map.
    pub fn covers(&self, point: Vec2) -> bool {
        point.x >= 0.0 && point.y >= 0.0 && point.x < self.width as f32 && point.y < self.height as f32
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        (cell.y * self.width + cell.x) as usize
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

    pub fn set_opaque(&mut self, cell: Cell, opaque: bool) {
        if self.opaque.is_empty() {
            (self.opaque, self.hash) = (self.walls.clone(), fold(self.hash, 0));
        }
        if self.has(Barrier::Opaque, cell) != opaque {
            let index = self.index(cell);
            self.opaque[index / 8] ^= 1 << (index % 8);
            self.hash ^= fold(2, index as u64);
        }
    }

    pub fn flip(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.walls[index / 8] ^= 1 << (index % 8);
        self.hash ^= fold(1, index as u64);
    }

    #[inline(always)]
    pub fn is_uniform(&self) -> bool {
        self.costs.is_empty()
    }

    /// Whether a clear straight line is always a cheapest way.
    pub fn allows_beelines(&self) -> bool {
        self.is_uniform() && self.directions == Directions::Eight
    }

    #[inline(always)]
    pub fn cost(&self, cell: Cell) -> f32 {
        self.cost_by_index(self.index(cell))
    }

    #[inline(always)]
    pub fn cost_by_index(&self, index: usize) -> f32 {
        self.costs.get(index).copied().unwrap_or(self.least_cost)
    }

    /// One bit for each of the [`STEPS`] that routes may take.
    #[inline(always)]
    pub fn allowed_moves(&self) -> u8 {
        if self.directions == Directions::Four { 0b0101_0101 } else { u8::MAX }
    }

    /// Whether tiles read from a snapshot are ones that [`new`](Self::new) could have made.
    pub fn is_sound(&self) -> bool {
        [self.width, self.height].iter().all(|side| (1..=MAX_SIDE as i32).contains(side))
            && (1e-6..=MAX_DISTANCE).contains(&self.cell_size)
            && self.walls.len() == self.area().div_ceil(8)
            && (self.opaque.is_empty() || self.opaque.len() == self.walls.len())
            && (self.is_uniform() || self.costs.len() == self.area())
            && COSTS.contains(&self.least_cost)
            && self.costs.iter().all(|cost| (self.least_cost..=*COSTS.end()).contains(cost))
    }
}

fn require_one_per_cell(name: &str, length: usize, cells: usize) -> Result<()> {
    require(length == cells, name, &format!("width * height = {cells} entries long, not {length}"))
}

/// Games put 0 or Infinity under walls. Such a cell gets the cheapest floor's cost, in case it is opened later.
fn checked_costs(costs: &[f32], options: &GridOptions) -> Result<Vec<f32>> {
    require_one_per_cell("costs", costs.len(), options.walls.len())?;
    let floors = || costs.iter().enumerate().filter(|(index, _)| options.walls[*index] == 0);
    if let Some((index, _)) = floors().find(|(_, cost)| !COSTS.contains(cost)) {
        let (column, row) = (index as u32 % options.width, index as u32 / options.width);
        let name = format!("costs[{index}] (column {column}, row {row})");
        require(false, &name, "between 0.001 and 1000000; use walls to block a cell")?;
    }
    let cheapest = floors().map(|(_, &cost)| cost).reduce(min).unwrap_or(1.0);
    Ok(costs.iter().map(|&cost| if COSTS.contains(&cost) { cost } else { cheapest }).collect())
}
