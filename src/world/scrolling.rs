//! Endless maps: a grid that follows the action.

use super::{MapId, World};
use crate::base::budget::Meter;
use crate::base::error::{Result, require};
use crate::base::flat::calls;
use crate::base::handle::Handle;
use crate::grid::{Cell, Grid, GridCells};
use crate::map::Maps;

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
        self.finish_scroll(base, by, successors(&self.maps, base, by, entering)?)
    }

    pub(super) fn finish_scroll(&mut self, base: Handle, by: Cell, successors: Vec<(Handle, Grid)>) -> Result<()> {
        let mut views = Vec::new();
        for (view, mut grid) in successors {
            grid.build(&mut { Meter::UNLIMITED });
            self.maps.require_mut("map", view)?.replace_tiles(grid);
            views.push(view);
        }
        let lattice = self.grid(MapId(base))?.tiles.lattice;
        self.revise_claims(&|claim| {
            let Cell { x, y } = lattice.address(claim.cell);
            claim.map != base || lattice.cell(Cell::new(x - by.x, y - by.y)).map(|cell| claim.cell = cell).is_some()
        });
        let (old, new) = (lattice.cell_anywhere(by), lattice.cell_anywhere(Cell::default()));
        for view in views {
            self.motion.note_scroll(view, Cell::new(new.x - old.x, new.y - old.y), &self.bodies, &self.maps);
        }
        Ok(())
    }
}

/// The unbuilt grids that a map and its movement classes become by scrolling.
pub(super) fn successors(maps: &Maps, base: Handle, by: Cell, entering: GridCells) -> Result<Vec<(Handle, Grid)>> {
    let map = maps.require("map", base)?;
    require(!map.is_platformer() && !map.base.is_some(), "map", "a grid that is not a platformer's")?;
    let (tiles, mut successors) = (map.require_grid()?.tiles.scrolled(by, entering)?, Vec::new());
    for handle in (0..maps.slots()).map(|slot| maps.handle_at(slot)) {
        if let Some(view) = maps.get(handle).filter(|view| handle == base || view.base == base) {
            let seen = if handle == base { tiles.clone() } else { tiles.seen_by(&view.class) };
            successors.push((handle, view.require_grid()?.successor(seen)));
        }
    }
    Ok(successors)
}
