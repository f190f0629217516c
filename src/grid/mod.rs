//! Tile maps: walls, terrain costs, searches and flow fields.
//!
//! Searches and fields run on a [`Layer`], the map as a body of one size sees it. Inside this module positions are in
//! cells unless a name or a comment says world units.

mod astar;
mod bits;
mod cell;
mod cell_arrays;
mod clear_view;
mod collision;
mod congestion;
mod costs;
mod ejection;
#[cfg(feature = "fast-search")]
mod fast;
mod flow_field;
mod flow_field_builder;
mod hex_jumps;
mod inherit;
#[cfg(feature = "inspection")]
pub mod inspect;
mod jump_points;
mod lattice;
mod layer;
mod links;
mod nearest;
mod options;
mod path_builder;
mod raycast;
mod regions;
mod route_cache;
#[cfg(feature = "endless")]
mod scrolling;
mod search;
mod sight;
mod smooth;
mod tiles;
mod tolls;
mod traffic;

use std::collections::VecDeque;

use glam::Vec2;

pub use self::cell::Cell;
pub use self::collision::Walls;
pub use self::congestion::Congestion;
#[cfg(feature = "fast-search")]
pub use self::fast::{Preparation, Preparer};
pub use self::flow_field::{Field, Flow};
pub use self::flow_field_builder::{FieldBuilder, Ground};
pub use self::layer::Layer;
pub use self::options::{Directions, GridCells, GridLayout, GridOptions, GridShape};
#[cfg(feature = "endless")]
pub use self::scrolling::OwnedCells;
pub use self::search::GridSearch;
pub use self::tiles::{Tile, Tiles};
pub use self::tolls::Tolls;
pub use self::traffic::{Narrowness, Traffic};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::error::{Error, ErrorCode, Result, require};
use crate::base::handle::Handle;
use crate::paths::{Crossing, Trip, Verdict};

/// The widest body, in cells.
const MAX_BODY_CELLS: i32 = 32;
/// How many edits are remembered. Whoever is further behind starts afresh.
const REMEMBERED_EDITS: usize = 256;

/// A tile map, with the layers derived from it and its latest edits.
#[derive(Default)]
pub struct Grid {
    pub tiles: Tiles,
    /// Counts edits, so that routes and fields can tell that they are out of date.
    version: u32,
    edits: VecDeque<Cell>,
    /// How many of those have been made since bodies last moved.
    new_edits: u32,
    #[cfg(feature = "fast-search")]
    preparations: fast::Preparations,
    /// Layers follow from the above and the links alone, so which of them exist never affects a result.
    layers: Vec<Layer>,
}
stored!(Grid { tiles, version, edits, new_edits, #[cfg(feature = "fast-search")] preparations } skip { layers });

impl Grid {
    /// It is of no use until it has been [built](Self::build).
    pub fn new(tiles: Tiles) -> Self {
        Self { tiles, ..Self::default() }
    }

    /// Works on its layers. Every grid has the one for the narrowest bodies. Returns the share that is done.
    pub fn build(&mut self, meter: &mut Meter) -> f32 {
        if self.layers.is_empty() {
            self.layers.push(Layer::unbuilt(&self.tiles, 1));
        }
        self.layers.iter_mut().map(|layer| layer.build(&self.tiles, meter)).sum::<f32>() / self.layers.len() as f32
    }

    /// Whether a grid read from a snapshot is whole. If so, it can be built.
    pub fn check_stored(&mut self) -> bool {
        self.tiles.is_sound() && {
            self.tiles.index_costs();
            true
        }
    }

    /// Whether a grid read from a snapshot is whole. If so, it is made ready for use.
    pub fn revive(&mut self, crossings: &[Crossing]) -> bool {
        if !self.check_stored() {
            return false;
        }
        self.layers.clear();
        self.build(&mut { Meter::UNLIMITED });
        crossings.iter().for_each(|&crossing| self.layers[0].add_link(crossing));
        #[cfg(feature = "fast-search")]
        if self.repeat_preparations().is_err() {
            return false;
        }
        true
    }

    /// Builds the layer for bodies of `radius` world units, unless it exists.
    pub fn admit(&mut self, radius: f32) -> Result<()> {
        if self.is_narrow(radius) { Ok(()) } else { self.admit_wide(radius) }
    }

    #[inline(never)]
    fn admit_wide(&mut self, radius: f32) -> Result<()> {
        self.admit_in_slices(radius, &mut None, &mut { Meter::UNLIMITED }).map(drop)
    }

    /// The same, with the work so far in `draft`, which an edit spoils. Returns the share that is done.
    pub fn admit_in_slices(&mut self, radius: f32, draft: &mut Option<Box<Layer>>, meter: &mut Meter) -> Result<f32> {
        let size = self.tiles.lattice.body_cells(radius / self.cell_size());
        if size > MAX_BODY_CELLS {
            return Err(Error::new(ErrorCode::Limit, &["radius must be at most 16 cells of the map"]));
        }
        if self.layers.iter().any(|layer| layer.size == size) {
            return Ok(1.0);
        }
        let share = draft.get_or_insert_with(|| Layer::unbuilt(&self.tiles, size).into()).build(&self.tiles, meter);
        if let Some(mut layer) = draft.take_if(|_| share == 1.0) {
            self.layers[0].links.all.iter().for_each(|link| layer.add_link(link.crossing));
            self.layers.push(*layer);
        }
        Ok(share)
    }

    /// Most bodies are, and have the first layer.
    #[inline(always)]
    fn is_narrow(&self, radius: f32) -> bool {
        radius + radius <= self.cell_size()
    }

    #[inline(never)]
    fn layer_number(&self, radius: f32) -> usize {
        let size = self.tiles.lattice.body_cells(radius / self.cell_size());
        self.layers.iter().position(|layer| layer.size == size).unwrap_or(0)
    }

    /// The layer for bodies of `radius`, which must have been [admitted](Self::admit).
    pub fn layer(&self, radius: f32) -> &Layer {
        &self.layers[if self.is_narrow(radius) { 0 } else { self.layer_number(radius) }]
    }

    /// Whether a body of `radius` can get from `a` to `b` at all. In world units.
    pub fn connects(&self, a: Vec2, b: Vec2, radius: f32) -> bool {
        let layer = self.layer(radius);
        let entry = |point| layer.entry(&self.tiles, self.to_cells(point));
        entry(a).zip(entry(b)).is_some_and(|(from, to)| layer.leads(from, to))
    }

    pub fn require_cell(&self, column: i32, row: i32) -> Result<Cell> {
        let cell = self.tiles.lattice.cell(Cell::new(column, row));
        require(cell.is_some(), "column and row", "inside the map").map(|()| cell.unwrap_or_default())
    }

    /// Returns whether anything changed that routes depend on.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> bool {
        let old = self.tiles.get(cell);
        self.tiles.set(cell, tile);
        if old.is_wall == tile.is_wall && old.cost == tile.cost {
            return false;
        }
        self.layers.iter_mut().for_each(|layer| layer.refresh(&self.tiles, cell));
        if self.edits.len() >= REMEMBERED_EDITS {
            self.edits.pop_front();
        }
        self.edits.push_back(cell);
        self.new_edits = self.new_edits.saturating_add(1);
        self.version = self.version.wrapping_add(1);
        #[cfg(feature = "fast-search")]
        self.review_preparations(cell, old.cost != tile.cost);
        true
    }

    /// Builds or removes a wall without making it an edit. A second call must undo it before anything else is done.
    pub fn try_flip(&mut self, cell: Cell) {
        self.tiles.flip(cell);
        self.layers.iter_mut().for_each(|layer| layer.refresh(&self.tiles, cell));
    }

    pub fn add_crossing(&mut self, crossing: Crossing) {
        self.layers.iter_mut().for_each(|layer| layer.add_link(crossing));
        self.forget_edits();
    }

    pub fn remove_crossings(&mut self, link: Handle) {
        self.layers.iter_mut().for_each(|layer| layer.remove_links(&|crossing| crossing.link == link));
        self.forget_edits();
    }

    /// Notes a change that is not one of a cell, after which every route is planned again.
    fn forget_edits(&mut self) {
        self.edits.clear();
        self.version = self.version.wrapping_add(1);
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    /// The cells edited since `version`, or `None` if they are too many to remember.
    fn edits_since(&self, version: u32) -> Option<impl Iterator<Item = Cell>> {
        let first = self.edits.len().checked_sub(self.version.wrapping_sub(version) as usize)?;
        Some((first..self.edits.len()).map(|at| self.edits[at]))
    }

    /// What the edits since `version` have done to a route.
    pub fn review(&self, version: u32, trip: &Trip, meter: &mut Meter) -> Verdict {
        let (Some(edits), mut verdict) = (self.edits_since(version), Verdict::Good) else { return Verdict::Spoilt };
        for cell in edits {
            meter.spend(2 + trip.ahead.len() as u32 / 4);
            // No cell is wider than this, whatever its shape.
            let (centre, reach) = (self.centre(cell), trip.radius + self.tiles.lattice.spec.layout.cell.max_element());
            let is_on_the_way = || trip.any_leg_near(centre, reach, &|a, b| self.sweeps(a, b, trip.radius, cell));
            if self.tiles.is_wall(cell) {
                if is_on_the_way() {
                    return Verdict::Spoilt;
                }
            } else if trip.could_gain_by(centre) || !self.tiles.is_uniform() && is_on_the_way() {
                verdict = Verdict::Improvable;
            }
        }
        verdict
    }

    /// The low and the high corner of the box round the map, in world units.
    pub fn bounds(&self) -> [Vec2; 2] {
        let (lattice, mut high) = (&self.tiles.lattice, Vec2::MIN);
        let (column, row) = (lattice.spec.columns as i32 - 1, lattice.spec.rows as i32 - 1);
        // A diamond reaches furthest at a corner, and staggered cells at one of the last two lines.
        for (column, row) in [(column, 0), (column, row), (column, row - 1), (column - 1, row)] {
            high = high.max(self.centre(lattice.cell_anywhere(Cell::new(column.max(0), row.max(0)))));
        }
        [lattice.spec.layout.origin, high + 0.5 * lattice.spec.layout.cell]
    }

    #[inline(always)]
    pub fn cell_size(&self) -> f32 {
        self.tiles.lattice.cell_size
    }

    #[inline(always)]
    pub fn to_cells(&self, point: Vec2) -> Vec2 {
        self.tiles.lattice.to_cells(point)
    }

    #[inline(always)]
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.tiles.lattice.to_world(point)
    }

    /// The centre of a cell, in world units.
    pub fn centre(&self, cell: Cell) -> Vec2 {
        self.to_world(self.tiles.lattice.centre(cell, 1))
    }
}
