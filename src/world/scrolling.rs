//! Endless maps: a grid that follows the action.

use super::{MapId, World};
use crate::base::error::{Result, require};
use crate::base::flat::calls;
use crate::grid::{Cell, GridCells};

#[calls]
impl World {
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
        self.claims.retain_mut(|claim| {
            let Cell { x, y } = lattice.address(claim.cell);
            claim.map != base || lattice.cell(Cell::new(x - columns, y - rows)).map(|cell| claim.cell = cell).is_some()
        });
        self.motion.note_edit();
        Ok(())
    }
}
