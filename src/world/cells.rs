//! Reading and editing the cells of a grid, and converting between cells and the world.

use glam::Vec2;

use super::{MapId, World};
use crate::base::error::{Result, require, require_point};
use crate::base::flat::calls;
use crate::grid::{Cell, Tile};
use crate::paths::COSTS;

#[calls]
impl World {
    /// Builds or removes a wall. Routes and fields catch up by themselves, and anyone walled in is moved out.
    #[input]
    pub fn set_wall(&mut self, map: MapId, column: i32, row: i32, wall: bool) -> Result<()> {
        self.edit(map, column, row, &|tile| tile.is_wall = wall)
    }

    /// Makes a cell block sight, or not. From the first call on, the map's walls and its sight are edited separately.
    #[input]
    pub fn set_opaque(&mut self, map: MapId, column: i32, row: i32, opaque: bool) -> Result<()> {
        self.edit(map, column, row, &|tile| tile.is_opaque = Some(opaque))
    }

    /// Sets what distance in a cell is multiplied by.
    #[input]
    pub fn set_cost(&mut self, map: MapId, column: i32, row: i32, cost: f32) -> Result<()> {
        require(COSTS.contains(&cost), "cost", "between 0.001 and 1000000; use a wall to block a cell")?;
        self.edit(map, column, row, &|tile| tile.cost = cost)
    }

    /// Sets the kind of ground in a cell, which each movement class has its own cost for.
    #[input]
    pub fn set_terrain(&mut self, map: MapId, column: i32, row: i32, terrain: u8) -> Result<()> {
        self.edit(map, column, row, &|tile| tile.terrain = terrain)
    }

    pub(super) fn edit(&mut self, map: MapId, column: i32, row: i32, change: &dyn Fn(&mut Tile)) -> Result<()> {
        let base = self.base_of(map)?;
        let grid = self.maps.require_mut("map", base)?.require_grid_mut()?;
        let cell = grid.require_cell(column, row)?;
        let mut tile = grid.tiles.get(cell);
        change(&mut tile);
        let mut has_changed = grid.set_tile(cell, tile);
        for view in self.maps.iter_mut().filter(|view| view.base == base) {
            if let Some(grid) = view.kind.grid_mut().filter(|grid| grid.tiles.contains(cell)) {
                has_changed |= grid.set_tile(cell, tile.seen_by(&view.class, grid.tiles.cost(cell)));
            }
        }
        if has_changed {
            self.motion.note_edit();
        }
        Ok(())
    }

    /// Whether a cell is a wall, or for a movement class, ground that it cannot enter. Everything outside the map is.
    #[export]
    pub fn is_wall(&self, map: MapId, column: i32, row: i32) -> Result<bool> {
        let tiles = &self.grid(map)?.tiles;
        Ok(tiles.lattice.cell(Cell::new(column, row)).is_none_or(|cell| tiles.is_wall(cell)))
    }

    /// What distance in a cell is multiplied by.
    #[export]
    pub fn cost(&self, map: MapId, column: i32, row: i32) -> Result<f32> {
        let grid = self.grid(map)?;
        Ok(grid.tiles.cost(grid.require_cell(column, row)?))
    }

    /// The kind of ground in a cell.
    #[export]
    pub fn terrain(&self, map: MapId, column: i32, row: i32) -> Result<u8> {
        let grid = self.grid(MapId(self.base_of(map)?))?;
        Ok(grid.tiles.get(grid.require_cell(column, row)?).terrain)
    }

    /// The centre of a cell, which may be beyond the map's edge.
    #[export]
    pub fn cell_to_world(&self, map: MapId, column: i32, row: i32) -> Result<Vec2> {
        let (grid, address) = (self.grid(map)?, Cell::new(column, row));
        require(address.corner().abs().max_element() <= 1e6, "column and row", "within a million cells of the map")?;
        Ok(grid.centre(grid.tiles.lattice.cell_anywhere(address)))
    }

    /// The column and the row of the cell that holds a point, which may be beyond the map's edge.
    #[export]
    pub fn world_to_cell(&self, map: MapId, point: Vec2) -> Result<[i32; 2]> {
        let lattice = &self.grid(map)?.tiles.lattice;
        require_point("x and y", point)?;
        require(lattice.to_cells(point).length() <= 2e6, "x and y", "within a million cells of the map")?;
        Ok(lattice.address(lattice.cell_at(lattice.to_cells(point))).to_array())
    }

    /// The columns and rows of the cells that one move leads to from a cell, if walls are left out of account.
    #[export]
    pub fn neighbors(&self, map: MapId, column: i32, row: i32) -> Result<Vec<[i32; 2]>> {
        let grid = self.grid(map)?;
        let (cell, lattice, mut found) = (grid.require_cell(column, row)?, &grid.tiles.lattice, Vec::new());
        for direction in (0..8).filter(|direction| lattice.moves >> direction & 1 != 0) {
            let address = lattice.address(cell.step(direction));
            if lattice.cell(address).is_some() {
                found.push(address.to_array());
            }
        }
        Ok(found)
    }
}
