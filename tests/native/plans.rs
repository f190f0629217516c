//! Random maps for property tests, and the moves that they allow.

use miniwits::{Directions, GridOptions, MapId, Vec2, World, WorldOptions};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// The same cases at every run, and no files left behind.
pub fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// A column and a row.
pub type Cell = (i32, i32);

pub fn centre((column, row): Cell) -> Vec2 {
    Vec2::new(column as f32 + 0.5, row as f32 + 0.5)
}

/// The tests' own copy of a map.
#[derive(Clone, Debug)]
pub struct Plan {
    pub width: i32,
    pub height: i32,
    walls: Vec<u8>,
    costs: Vec<f32>,
    directions: Directions,
}

pub fn plans() -> impl Strategy<Value = Plan> {
    let shapes = (1..24, 1..24, select(&[0.05, 0.2, 0.4][..]), select(&[1u8, 9][..]));
    shapes.prop_flat_map(|(width, height, density, dearest): (i32, i32, f64, u8)| {
        let cells = (width * height) as usize;
        let walls = vec(prop::bool::weighted(density).prop_map(u8::from), cells);
        let costs = vec((1..=dearest).prop_map(f32::from), cells);
        (walls, costs, select(&[Directions::Four, Directions::Eight][..]))
            .prop_map(move |(walls, costs, directions)| Plan { width, height, walls, costs, directions })
    })
}

impl Plan {
    pub fn build(&self) -> (World, MapId) {
        let mut options = GridOptions::new(self.width as u32, self.height as u32, &self.walls);
        (options.costs, options.directions) = (Some(&self.costs[..]), self.directions);
        let mut world = World::new(WorldOptions::default()).unwrap();
        let map = world.create_grid(&options).unwrap();
        (world, map)
    }

    pub fn cell(&self, choice: Index) -> Cell {
        let index = choice.index(self.walls.len()) as i32;
        (index % self.width, index / self.width)
    }

    fn index(&self, (column, row): Cell) -> usize {
        (row * self.width + column) as usize
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.0) && (0..self.height).contains(&cell.1) && self.walls[self.index(cell)] == 0
    }

    /// Builds or removes a wall, both here and in the world.
    pub fn flip(&mut self, cell: Cell, world: &mut World, map: MapId) {
        let index = self.index(cell);
        self.walls[index] ^= 1;
        world.set_wall(map, cell.0, cell.1, self.walls[index] != 0).unwrap();
    }

    /// The cells one move away, each with the move's cost.
    pub fn moves(&self, (x, y): Cell) -> Vec<(Cell, f64)> {
        let is_allowed = |&(dx, dy): &Cell| {
            (dx, dy) != (0, 0)
                && (self.directions == Directions::Eight || dx * dy == 0)
                && [(x, y), (x + dx, y), (x, y + dy), (x + dx, y + dy)].into_iter().all(|cell| self.is_floor(cell))
        };
        let with_cost = |(dx, dy): Cell| {
            let next = (x + dx, y + dy);
            let terrain = f64::from(self.costs[self.index((x, y))] + self.costs[self.index(next)]) / 2.0;
            (next, f64::from(dx * dx + dy * dy).sqrt() * terrain)
        };
        (0..9).map(|beside| (beside % 3 - 1, beside / 3 - 1)).filter(is_allowed).map(with_cost).collect()
    }
}
