//! Moving a grid over the world: under its cells as it scrolls, or with them as the origin moves.

use glam::Vec2;

use super::bits::unpack;
use super::lattice::{GridSpec, Lattice};
use super::{Cell, Grid, GridCells, GridLayout, GridOptions, GridShape, Layer, Tiles};
use crate::base::codec::stored;
use crate::base::error::{Result, require};
use crate::base::math::{max, min};
use crate::base::shift::Shift;
use crate::paths::Crossing;

/// [`GridCells`] that wait in a setup.
#[derive(Default)]
pub struct OwnedCells {
    walls: Option<Vec<u8>>,
    opaque: Option<Vec<u8>>,
    costs: Option<Vec<f32>>,
    terrain: Option<Vec<u8>>,
}
stored!(OwnedCells { walls, opaque, costs, terrain });

impl OwnedCells {
    pub fn new(GridCells { walls, opaque, costs, terrain }: GridCells) -> Self {
        let [walls, opaque, terrain] = [walls, opaque, terrain].map(|bytes| bytes.map(Vec::from));
        // NaN may stand under a wall, but is never stored.
        Self { walls, opaque, costs: costs.map(|costs| costs.iter().map(|&cost| max(0.0, cost)).collect()), terrain }
    }

    pub fn borrow(&self) -> GridCells<'_> {
        let Self { walls, opaque, costs, terrain } = self;
        let [walls, opaque, terrain] = [walls, opaque, terrain].map(Option::as_deref);
        GridCells { walls, opaque, costs: costs.as_deref(), terrain }
    }
}

impl Grid {
    /// An unbuilt grid of other tiles, for the same widths of body.
    pub fn successor(&self, tiles: Tiles) -> Self {
        Self {
            layers: self.layers.iter().map(|layer| Layer::unbuilt(&tiles, layer.size)).collect(),
            ..Self::new(tiles)
        }
    }

    /// Takes the tiles and the layers of its built successor. Whatever was worked out from the old ones is out of date.
    pub fn replace_tiles(&mut self, successor: Self, crossings: &[Crossing]) {
        let old = std::mem::replace(&mut self.layers, successor.layers);
        self.tiles = successor.tiles;
        // Bodies of a new width may have come while it was being built.
        self.layers.extend(old.iter().skip(self.layers.len()).map(|layer| Layer::new(&self.tiles, layer.size)));
        self.layers.iter_mut().for_each(|layer| layer.replace_links(crossings));
        #[cfg(feature = "fast-search")]
        self.preparations.drop_landmarks();
        self.forget_edits();
    }

    /// Moves the grid over the world with all its cells. The crossings have been moved already.
    pub fn shift(&mut self, by: Vec2, crossings: &[Crossing]) {
        self.tiles.shift(by);
        for layer in &mut self.layers {
            layer.lattice = self.tiles.lattice;
            layer.replace_links(crossings);
        }
    }
}

impl GridSpec {
    /// How far a cell is from the one that is `by` columns and rows before it. Both must be staggered alike.
    fn offset_of(&self, by: Cell) -> Vec2 {
        let (GridLayout { shape, cell, side_length, staggers_columns, .. }, by) = (self.layout, by.corner());
        let pitch = |length: f32| {
            0.5 * (length + if shape == GridShape::Hex { side_length.unwrap_or(0.5 * length) } else { 0.0 })
        };
        match shape {
            GridShape::Square => by * cell,
            GridShape::Isometric => Vec2::new(by.x - by.y, by.x + by.y) * 0.5 * cell,
            _ if staggers_columns => by * cell.with_x(pitch(cell.x)),
            _ => by * cell.with_y(pitch(cell.y)),
        }
    }
}

impl Tiles {
    /// The same map, moved `by` columns and rows over the world. The cells that come into it are taken from `entering`.
    pub fn scrolled(&self, by: Cell, entering: GridCells) -> Result<Self> {
        let (lattice, GridSpec { columns, rows, mut layout, directions }) = (&self.lattice, self.lattice.spec);
        require(by.corner().abs().max_element() <= 1e6, "columns and rows", "at most a million either way")?;
        let keeps_stagger = !lattice.spec.is_staggered() || lattice.spec.upright(by).y % 2 == 0;
        require(keeps_stagger, "columns and rows", "even along the stagger axis")?;
        entering.check(lattice.spec.cell_count())?;
        layout.origin += lattice.spec.offset_of(by);

        let flags = |bits, given| overlay(lattice, &unpack(bits, self.area()), given, 0, by);
        let walls = flags(&self.walls, entering.walls);
        let has_opaque = !self.opaque.is_empty() || entering.opaque.is_some();
        let opaque = has_opaque.then(|| flags(self.opaque_bits(), entering.opaque.or(entering.walls)));
        let has_terrain = !self.terrain.is_empty() || entering.terrain.is_some();
        let terrain = has_terrain.then(|| overlay(lattice, &self.terrain, entering.terrain, 0, by));
        let costs = (!self.is_uniform() || self.least_cost != 1.0 || entering.costs.is_some()).then(|| {
            let even = vec![self.least_cost; self.area() - self.costs.len()];
            overlay(lattice, if self.costs.is_empty() { &even } else { &self.costs }, entering.costs, 1.0, by)
        });
        let (opaque, costs, terrain) = (opaque.as_deref(), costs.as_deref(), terrain.as_deref());
        Self::new(&GridOptions {
            width: columns,
            height: rows,
            walls: &walls,
            opaque,
            costs,
            terrain,
            layout,
            directions,
        })
    }
}

/// In the game's order: the `old` values of a map that has moved `by` columns and rows, and beyond them those `given`.
/// `blank` stands in for either if there are none.
fn overlay<T: Copy + Default>(lattice: &Lattice, old: &[T], given: Option<&[T]>, blank: T, by: Cell) -> Vec<T> {
    let (columns, rows, blanks) =
        (lattice.spec.columns as i32, lattice.spec.rows as i32, || vec![blank; lattice.spec.cell_count()]);
    let old = if old.is_empty() { blanks().into() } else { lattice.reorder(old, None) };
    let (mut result, first, kept) = (given.map_or_else(blanks, <[T]>::to_vec), max(-by.x, 0), columns - by.x.abs());
    for row in (max(-by.y, 0)..min(rows - by.y, rows)).filter(|_| kept > 0) {
        let (to, from) = (row * columns + first, (row + by.y) * columns + first + by.x);
        result[to as usize..][..kept as usize].copy_from_slice(&old[from as usize..][..kept as usize]);
    }
    result
}
