//! Grids.

use glam::Vec2;

use crate::base::error::Result;
use crate::base::flat::{Flat, calls};
use crate::base::handle::Handle;
use crate::grid::{Directions, GridLayout, GridOptions, GridShape};
use crate::world::{MapId, World};

/// What `createGrid` takes beside its cells.
#[derive(Default, Flat)]
struct GridGeometry {
    width: u32,
    height: u32,
    shape: GridShape,
    cell_size: Option<f32>,
    cell_width: Option<f32>,
    cell_height: Option<f32>,
    side_length: Option<f32>,
    #[flat(name = "staggerAxis", shape = Choice(&["y", "x"]))]
    staggers_columns: bool,
    #[flat(name = "staggerIndex", shape = Choice(&["odd", "even"]))]
    staggers_even: bool,
    origin_x: f32,
    origin_y: f32,
    #[flat(name = "directions", shape = Choice(&["8", "4"]))]
    is_four_way: bool,
}

impl GridGeometry {
    fn layout(&self) -> GridLayout {
        let regular = GridLayout::regular(self.shape, self.cell_size.unwrap_or(1.0), self.staggers_columns);
        GridLayout {
            cell: Vec2::new(self.cell_width.unwrap_or(regular.cell.x), self.cell_height.unwrap_or(regular.cell.y)),
            side_length: self.side_length,
            staggers_even: self.staggers_even,
            origin: Vec2::new(self.origin_x, self.origin_y),
            ..regular
        }
    }
}

#[derive(Flat)]
#[flat(result)]
struct Bounds {
    min: Vec2,
    max: Vec2,
}

#[calls]
impl World {
    /// Returns a map, or `in_slices`, a setup.
    #[export]
    #[cfg_attr(not(feature = "setups"), allow(unused_variables))]
    fn add_grid(
        &mut self,
        grid: &GridGeometry,
        walls: &[u8],
        opaque: Option<&[u8]>,
        costs: Option<&[f32]>,
        terrain: Option<&[u8]>,
        in_slices: bool,
    ) -> Result<Handle> {
        let (width, height, layout) = (grid.width, grid.height, grid.layout());
        let directions = if grid.is_four_way { Directions::Four } else { Directions::Eight };
        let options = &GridOptions { width, height, walls, opaque, costs, terrain, layout, directions };
        #[cfg(feature = "setups")]
        if in_slices {
            return Ok(self.start_grid(options)?.0);
        }
        Ok(self.create_grid(options)?.0)
    }

    #[export]
    fn read_bounds(&self, map: MapId) -> Result<Bounds> {
        self.bounds(map).map(|[min, max]| Bounds { min, max })
    }
}
