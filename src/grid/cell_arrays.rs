//! Making tiles in bulk: from the game's arrays, and for a movement class.

use std::borrow::Cow;

use super::bits::{pack, unpack};
use super::cell::Cell;
use super::lattice::{GridSpec, Lattice};
use super::options::{GridCells, GridOptions};
use super::tiles::Tiles;
use crate::base::error::{Result, require};
use crate::base::math::min;
use crate::base::text::{decimal, join};
use crate::paths::{COSTS, MovementClass};

impl Lattice {
    /// Puts values that are in the game's order into the lattice's, with `outside` where that has no cell, or with
    /// `None`, takes them back. The two differ only on a staggered map.
    pub(super) fn reorder<'a, T: Copy + Default>(&self, values: &'a [T], outside: Option<T>) -> Cow<'a, [T]> {
        let (spec, columns) = (&self.spec, self.spec.columns as usize);
        if !spec.is_staggered() {
            return values.into();
        }
        let count = if outside.is_some() { (self.size.x * self.size.y) as usize } else { spec.cell_count() };
        let (mut result, Cell { x: length, y: lines }) = (vec![outside.unwrap_or_default(); count], spec.rows());
        let (given_step, own_step) = (if spec.layout.staggers_columns { columns } else { 1 }, self.size.x as usize - 1);
        for line in 0..lines {
            let address = spec.upright(Cell::new(0, line));
            let cell = self.cell_anywhere(address);
            let (mut given, mut own) =
                (address.y as usize * columns + address.x as usize, (cell.y * self.size.x + cell.x) as usize);
            for _ in 0..length {
                let (to, from) = if outside.is_some() { (own, given) } else { (given, own) };
                (result[to], given, own) = (values[from], given + given_step, own.wrapping_sub(own_step));
            }
        }
        result.into()
    }
}

impl GridCells<'_> {
    pub(super) fn check(&self, cells: usize) -> Result<()> {
        let Self { walls, opaque, costs, terrain } = *self;
        let lengths =
            [walls.map(<[u8]>::len), opaque.map(<[u8]>::len), costs.map(<[f32]>::len), terrain.map(<[u8]>::len)];
        for (name, length) in ["walls", "opaque", "costs", "terrain"].into_iter().zip(lengths) {
            let length = length.unwrap_or(cells);
            let rule = join(&["width * height = ", &decimal(cells), " entries long, not ", &decimal(length)]);
            require(length == cells, name, &rule)?;
        }
        Ok(())
    }
}

impl Tiles {
    pub fn new(options: &GridOptions) -> Result<Self> {
        let GridOptions { width, height, walls, opaque, costs, terrain, layout, directions } = *options;
        let lattice = Lattice::new(GridSpec { columns: width, rows: height, layout, directions })?;
        GridCells { walls: Some(walls), opaque, costs, terrain }.check(lattice.spec.cell_count())?;
        let mut tiles = Self::blank(lattice);
        let bits = |flags| pack(&lattice.reorder(flags, Some(1)));
        (tiles.walls, tiles.opaque) = (bits(walls), opaque.map(bits).unwrap_or_default());
        if let Some(terrain) = terrain.filter(|terrain| terrain.iter().any(|&kind| kind != 0)) {
            tiles.terrain = lattice.reorder(terrain, Some(0)).into_owned();
        }
        if let Some(costs) = costs {
            let cheapest = cheapest_floor(costs, options)?;
            tiles.set_costs(lattice.reorder(costs, Some(0.0)).into_owned(), cheapest);
        }
        Ok(tiles.hashed())
    }

    /// Games put 0 or Infinity under walls. Such a cell gets the `cheapest` floor's cost, in case it is opened later.
    fn set_costs(&mut self, mut costs: Vec<f32>, cheapest: f32) {
        for cost in costs.iter_mut().filter(|cost| !COSTS.contains(*cost)) {
            *cost = cheapest;
        }
        self.costs = costs;
        self.index_costs();
        if self.is_uniform() {
            self.costs = Vec::new();
        }
    }

    /// The map as a movement class finds it.
    pub fn seen_by(&self, class: &MovementClass) -> Self {
        let (lattice, area, mut view) = (self.lattice, self.area(), Self::blank(self.lattice));
        let mut walls = match class.crosses_walls {
            true => lattice.reorder(&vec![0; lattice.spec.cell_count()], Some(1)).into_owned(),
            false => unpack(&self.walls, area),
        };
        let (mut costs, mut cheapest) = (vec![0.0; area], *COSTS.end());
        for (at, (wall, own)) in walls.iter_mut().zip(&mut costs).enumerate().filter(|(_, (wall, _))| **wall == 0) {
            match class.cost(*self.terrain.get(at).unwrap_or(&0), self.cost_by_index(at)) {
                Some(cost) => (*own, cheapest) = (cost, min(cheapest, cost)),
                None => *wall = 1,
            }
        }
        (view.walls, view.opaque) = (pack(&walls), self.opaque_bits().to_vec());
        view.set_costs(costs, cheapest);
        view.hashed()
    }
}

fn cheapest_floor(costs: &[f32], options: &GridOptions) -> Result<f32> {
    let mut cheapest = f32::INFINITY;
    for (index, (&cost, _)) in costs.iter().zip(options.walls).enumerate().filter(|(_, (_, wall))| **wall == 0) {
        if !COSTS.contains(&cost) {
            let (column, row) = (index % options.width as usize, index / options.width as usize);
            let name = join(&["costs[", &decimal(index), "] (column ", &decimal(column), ", row ", &decimal(row), ")"]);
            require(false, &name, "between 0.001 and 1000000; use walls to block a cell")?;
        }
        cheapest = min(cheapest, cost);
    }
    Ok(if cheapest.is_finite() { cheapest } else { 1.0 })
}
