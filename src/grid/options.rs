//! How the game describes a grid.

use glam::Vec2;

use crate::base::codec::{stored, stored_enum};
use crate::base::flat::Flat;
use crate::base::named::named_enum;

/// The moves that a grid allows. A hex grid has its own six.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Flat)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum Directions {
    /// Across the edges of cells.
    Four,
    /// Across their corners too, but never the corner of a wall.
    #[default]
    Eight,
}
stored_enum!(Directions { 0 => Four, 1 => Eight });

named_enum! {
    /// The shape of a grid's cells, and how they are laid out. The layouts are those of Tiled.
    #[derive(Default)]
    pub enum GridShape {
        /// Squares or rectangles.
        #[default]
        Square = "square",
        /// Diamonds, in a map that is itself a diamond.
        Isometric = "isometric",
        /// Diamonds, with every other row or column shifted.
        Staggered = "staggered",
        /// Hexagons, with every other row or column shifted.
        Hex = "hex",
    }
}

/// Where a grid's cells lie, in world units.
#[derive(Clone, Copy, Debug, PartialEq, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct GridLayout {
    /// The cells' shape.
    pub shape: GridShape,
    /// The width and the height of the box round one cell.
    pub cell: Vec2,
    /// The length of a hexagon's two sides that are parallel to that box. The default is half the box's side.
    pub side_length: Option<f32>,
    /// Columns are shifted, not rows. Hexagons are then flat-topped, not pointy.
    pub staggers_columns: bool,
    /// The even rows or columns are shifted, not the odd ones.
    pub staggers_even: bool,
    /// The low corner of the box round the map.
    pub origin: Vec2,
}
stored!(GridLayout { shape, cell, side_length, staggers_columns, staggers_even, origin });

impl Default for GridLayout {
    fn default() -> Self {
        Self::regular(GridShape::Square, 1.0, false)
    }
}

impl GridLayout {
    /// Squares with sides of `size`, diamonds of that width and half that height, or regular hexagons whose centres
    /// are that far apart.
    pub fn regular(shape: GridShape, size: f32, staggers_columns: bool) -> Self {
        const POINT_TO_POINT: f32 = 1.154_700_5;
        let cell = match shape {
            GridShape::Square => Vec2::ONE,
            GridShape::Hex if staggers_columns => Vec2::new(POINT_TO_POINT, 1.0),
            GridShape::Hex => Vec2::new(1.0, POINT_TO_POINT),
            _ => Vec2::new(1.0, 0.5),
        };
        Self { shape, cell: cell * size, side_length: None, staggers_columns, staggers_even: false, origin: Vec2::ZERO }
    }
}

/// Describes a grid. Cell (column, row) is entry `row * width + column`.
#[derive(Clone, Copy, Debug, Flat)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct GridOptions<'a> {
    /// Columns, up to 2048.
    pub width: u32,
    /// Rows, up to 2048.
    pub height: u32,
    /// Non-zero is a wall.
    pub walls: &'a [u8],
    /// Non-zero blocks sight and muffles sound. Without it, the walls do.
    pub opaque: Option<&'a [u8]>,
    /// What distance in each cell is multiplied by.
    pub costs: Option<&'a [f32]>,
    /// The kind of ground in each cell, to which each movement class gives its own cost.
    pub terrain: Option<&'a [u8]>,
    /// Where the cells lie.
    pub layout: GridLayout,
    /// The moves allowed.
    pub directions: Directions,
}

impl Default for GridOptions<'_> {
    fn default() -> Self {
        Self::new(0, 0, &[])
    }
}

impl<'a> GridOptions<'a> {
    /// A grid with square cells of 1, even costs and eight directions.
    pub fn new(width: u32, height: u32, walls: &'a [u8]) -> Self {
        let (layout, directions) = (GridLayout::default(), Directions::Eight);
        Self { width, height, walls, opaque: None, costs: None, terrain: None, layout, directions }
    }
}

/// The cells that come into a grid as it scrolls. Each array is for the whole grid in its new place, as in
/// [`GridOptions`], but the cells that were on the map already keep what they have. What is left out is plain floor.
#[derive(Clone, Copy, Debug, Default, Flat)]
#[non_exhaustive]
pub struct GridCells<'a> {
    /// Non-zero is a wall.
    pub walls: Option<&'a [u8]>,
    /// Non-zero blocks sight. Without it, the walls do.
    pub opaque: Option<&'a [u8]>,
    /// What distance in each cell is multiplied by.
    pub costs: Option<&'a [f32]>,
    /// The kind of ground in each cell.
    pub terrain: Option<&'a [u8]>,
}
