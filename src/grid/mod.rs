//! Tile maps: walls, terrain costs, searches and flow fields.
//!
//! Searches and fields run on a [`Layer`], the map as a body of one size sees it. Inside this module positions are in
//! cells unless a name or a comment says world units.

mod astar;
mod collide;
mod congestion;
mod field;
mod layer;
mod line;
mod nearest;
mod path;
mod regions;
mod sight;
mod smooth;
mod tiles;

use std::collections::VecDeque;

use glam::Vec2;

pub use self::collide::Walls;
pub use self::field::{Field, FieldBuilder, Flow};
pub use self::layer::Layer;
pub use self::path::{Path, PathMethod, PathOptions, PathRequest, PathSearch, PathStatus};
pub use self::tiles::{Cell, Directions, GridOptions, Tiles};
use crate::base::codec::stored;
use crate::base::error::{Error, ErrorCode, Result, require};
use crate::base::handle::Pool;
use crate::base::math::max;

/// Every map of a world.
pub type Maps = Pool<Grid>;

/// The widest body, in cells.
const MAX_BODY_CELLS: f32 = 32.0;
/// How many edits are remembered. Whoever is further behind starts afresh.
const REMEMBERED_EDITS: usize = 256;

/// A tile map, with the layers derived from it and its latest edits.
#[derive(Clone, Default)]
pub struct Grid {
    pub tiles: Tiles,
    /// Counts edits, so that routes and fields can tell that they are out of date.
    version: u32,
    edits: VecDeque<Cell>,
    /// Layers follow from the tiles alone, so which of them exist never affects a result.
    layers: Vec<Layer>,
}
stored!(Grid { tiles, version, edits } skip { layers });

impl Grid {
    pub fn new(options: &GridOptions) -> Result<Self> {
        let mut grid = Self { tiles: Tiles::new(options)?, version: 0, edits: VecDeque::new(), layers: Vec::new() };
        grid.prepare(0.0)?;
        Ok(grid)
    }

    /// How many cells across a body of `radius` world units needs.
    #[inline(always)]
    fn body_cells(&self, radius: f32) -> f32 {
        max((2.0 * radius / self.tiles.cell_size - 1e-3).ceil(), 1.0)
    }

    /// Builds the layer for bodies of `radius`, unless it exists.
    pub fn prepare(&mut self, radius: f32) -> Result<()> {
        let size = self.body_cells(radius);
        if size > MAX_BODY_CELLS {
            return Err(Error::new(ErrorCode::Limit, &["radius must be at most 16 cells of the map"]));
        }
        if !self.layers.iter().any(|layer| layer.size as f32 == size) {
            self.layers.push(Layer::new(&self.tiles, size as i32));
        }
        Ok(())
    }

    /// The layer for bodies of `radius`, which must have been [prepared](Self::prepare).
    pub fn layer(&self, radius: f32) -> &Layer {
        let size = self.body_cells(radius);
        self.layers.iter().find(|layer| layer.size as f32 == size).unwrap_or(&self.layers[0])
    }

    /// Whether a grid read from a snapshot is whole. If so, it is made ready for use.
    pub fn revive(&mut self) -> bool {
        self.tiles.is_sound() && self.edits.iter().all(|&cell| self.tiles.contains(cell)) && self.prepare(0.0).is_ok()
    }

    /// Whether a body of `radius` can get from `a` to `b` at all. In world units.
    pub fn connects(&self, a: Vec2, b: Vec2, radius: f32) -> bool {
        let layer = self.layer(radius);
        let region = |point| layer.entry(&self.tiles, self.to_cells(point)).map(|node| layer.region(node));
        region(a).is_some_and(|from| Some(from) == region(b))
    }

    pub fn require_cell(&self, cell: Cell) -> Result<()> {
        require(self.tiles.contains(cell), "column and row", "inside the map")
    }

    /// Returns whether anything changed.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> bool {
        if self.tiles.is_wall(cell) == wall {
            return false;
        }
        self.tiles.flip(cell);
        for layer in &mut self.layers {
            layer.refresh(&self.tiles, cell);
        }
        if self.edits.len() == REMEMBERED_EDITS {
            self.edits.pop_front();
        }
        self.edits.push_back(cell);
        self.version = self.version.wrapping_add(1);
        true
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    /// The cells edited since `version`, or `None` if they are too many to remember.
    pub fn edits_since(&self, version: u32) -> Option<impl Iterator<Item = Cell>> {
        let first = self.edits.len().checked_sub(self.version.wrapping_sub(version) as usize)?;
        Some(self.edits.range(first..).copied())
    }

    #[inline(always)]
    pub fn to_cells(&self, point: Vec2) -> Vec2 {
        point / self.tiles.cell_size
    }

    #[inline(always)]
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        point * self.tiles.cell_size
    }
}
