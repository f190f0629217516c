//! Endless maps: a grid that follows the action.

use super::{MapId, World};
use crate::base::error::{Result, require};
use crate::base::flat::calls;
use crate::grid::{Cell, GridCells};

#[calls]
impl World {
    /// A grid's columns and rows.
    #[export]
    pub fn grid_size(&self, map: MapId) -> Result<[i32; 2]> {
        let spec = self.grid(map)?.tiles.lattice.spec;
        Ok([spec.columns as i32, spec.rows as i32])
    }

    /// Moves a grid and its movement classes over the world by whole cells, so that cell (`columns`, `rows`) becomes cell
    /// (0, 0). Agents, links and the cells that stay on the map keep their places in the world.
    #[input]
    pub fn scroll_grid(&mut self, map: MapId, columns: i32, rows: i32, entering: GridCells) -> Result<()> {
        let (base, by) = (self.base_of(map)?, Cell::new(columns, rows));
        let map = self.maps.require("map", base)?;
        require(!map.is_platformer(), "map", "a grid that is not a platformer's")?;
        let tiles = map.require_grid()?.tiles.scrolled(by, entering)?;
        let lattice = tiles.lattice;
        for view in self.maps.iter_mut().filter(|view| view.base == base) {
            view.replace_tiles(tiles.seen_by(&view.class));
        }
        self.maps.require_mut("map", base)?.replace_tiles(tiles);
        self.revise_claims(&|claim| {
            let Cell { x, y } = lattice.address(claim.cell);
            claim.map != base || lattice.cell(Cell::new(x - columns, y - rows)).map(|cell| claim.cell = cell).is_some()
        });
        let (old, new) = (lattice.cell_anywhere(by), lattice.cell_anywhere(Cell::default()));
        for view in (0..self.maps.slots()).map(|slot| self.maps.handle_at(slot)) {
            if view == base || self.maps.get(view).is_some_and(|view| view.base == base) {
                self.motion.note_scroll(view, Cell::new(new.x - old.x, new.y - old.y), &self.bodies, &self.maps);
            }
        }
        Ok(())
    }
}
