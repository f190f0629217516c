//! The geometry of cells.
//!
//! Every shape of grid is one tile repeated along two axes. Cells are numbered along those axes, so that a neighbour is
//! always the same step away, and searches and fields need not know the shape. The cells of a staggered map then fill
//! only part of the rectangle of numbers; the rest is wall.

use glam::Vec2;

use super::cell::{Cell, STEPS, STRAIGHT, direction_of};
use super::options::{Directions, GridLayout, GridShape};
use crate::base::codec::{Input, Output, Stored, stored};
use crate::base::error::{Error, ErrorCode, MAX_DISTANCE, Result, require, require_point};
use crate::base::math::{floor, max, min, nearest_on_segment};
use crate::base::shift::Shift;

const MAX_SIDE: u32 = 2048;
const MAX_ASPECT: f32 = 16.0;
const HEX_MOVES: u8 = 0b1101_1101;
/// Searches count a cell's width as this. A square's diagonal then rounds to a number that is right to ten digits, and
/// since sums of whole numbers are exact, equally short routes tie exactly.
pub const UNIT: f64 = 80_782.0;

/// What the game gave. All else follows from it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct GridSpec {
    pub columns: u32,
    pub rows: u32,
    pub layout: GridLayout,
    pub directions: Directions,
}
stored!(GridSpec { columns, rows, layout, directions });

#[derive(Clone, Copy, Default)]
pub struct Lattice {
    pub spec: GridSpec,
    /// The cells are squares, so positions in cells are also lattice coordinates.
    pub is_plain: bool,
    /// The width of the largest circle in a cell, in world units. It is the unit of positions "in cells".
    pub cell_size: f32,
    /// Where those positions start, in world units.
    origin: Vec2,
    /// The rectangle of cell numbers.
    pub size: Cell,
    /// One bit for each of the [`STEPS`] that crosses an edge, and for each that routes may take.
    pub sides: u8,
    pub moves: u8,
    /// The vector of each step, its unit vector, and its length in [`UNIT`]s.
    pub steps: [Vec2; 8],
    pub headings: [Vec2; 8],
    pub lengths: [f64; 4],
    /// The rows of the matrix that gives lattice coordinates.
    inverse: [Vec2; 2],
    /// Step `d` crosses the edge from corner `d` to the next, which may have no length. They are offsets from the centre.
    pub corners: [Vec2; 8],
    /// An offset from the centre is inside the cell if its product with each of these is within ±1.
    pub normals: [Vec2; 4],
    /// The narrowest that a corridor of single cells gets: 1, but for hexagons.
    pub neck: f32,
}

crate::base::codec::described!(Lattice { spec });

impl Stored for Lattice {
    fn write(&self, out: &mut Output) {
        self.spec.write(out);
    }

    fn read(&mut self, input: &mut Input) {
        // An impossible plan leaves a lattice with no cells.
        let spec = input.next();
        *self = Self::new(spec).unwrap_or(Self { spec, ..Self::default() });
    }
}

impl Shift for Lattice {
    fn shift(&mut self, by: Vec2) {
        self.spec.layout.origin.shift(by);
        *self = Self::new(self.spec).unwrap_or(*self);
    }
}

impl GridSpec {
    fn check(&self) -> Result<()> {
        let GridLayout { cell, side_length, staggers_columns, origin, .. } = self.layout;
        require(self.columns > 0 && self.rows > 0, "width and height", "at least 1")?;
        if max(self.columns, self.rows) > MAX_SIDE {
            return Err(Error::new(ErrorCode::Limit, &["width and height must be at most 2048"]));
        }
        let (least, most) = (min(cell.x, cell.y), max(cell.x, cell.y));
        let fits = cell.x >= 1e-6 && cell.y >= 1e-6 && most * max(self.columns, self.rows) as f32 <= MAX_DISTANCE;
        require(fits, "cellSize, or cellWidth and cellHeight,", "above 0, with the map under 16000000 across")?;
        require(most <= MAX_ASPECT * least, "cellWidth and cellHeight", "within 16 times each other")?;
        let along = if staggers_columns { cell.x } else { cell.y };
        let is_hexagon = |side: f32| side * MAX_ASPECT >= along && side <= along;
        require(
            side_length.is_none_or(is_hexagon),
            "sideLength",
            "from a sixteenth of the cell's length to all of it",
        )?;
        require_point("originX and originY", origin)
    }

    pub fn cell_count(&self) -> usize {
        (self.columns * self.rows) as usize
    }

    pub fn is_staggered(&self) -> bool {
        matches!(self.layout.shape, GridShape::Staggered | GridShape::Hex)
    }

    /// Swaps the two if columns are staggered, so that the code may speak of staggered rows alone.
    pub fn upright(&self, cell: Cell) -> Cell {
        if self.layout.staggers_columns { Cell::new(cell.y, cell.x) } else { cell }
    }

    /// The length of a staggered row, and the number of them.
    pub fn rows(&self) -> Cell {
        self.upright(Cell::new(self.columns as i32, self.rows as i32))
    }
}

#[allow(clippy::wrong_self_convention, reason = "a lattice is too large to pass by value")]
impl Lattice {
    pub fn new(spec: GridSpec) -> Result<Self> {
        spec.check()?;
        let GridLayout { shape, cell, side_length, staggers_columns, origin, .. } = spec.layout;
        let turns = staggers_columns && spec.is_staggered();
        let upright = |vector: Vec2| if turns { Vec2::new(vector.y, vector.x) } else { vector };
        let Vec2 { x, y } = upright(cell) * 0.5;
        let side = if shape == GridShape::Hex { 0.5 * side_length.unwrap_or(y) } else { 0.0 };
        // Two axes, three corners, and the centre of cell (0, 0).
        let mut vectors = [(x, y + side), (-x, y + side), (x, side), (0.0, y), (-x, side), (spec.rows as f32 * x, y)];
        let mut size = Cell::new(spec.columns as i32, spec.rows as i32);
        if shape == GridShape::Square {
            vectors = [(2.0 * x, 0.0), (0.0, 2.0 * y), (x, -y), (x, y), (-x, y), (x, y)];
        } else if spec.is_staggered() {
            let Cell { x: length, y: count } = spec.rows();
            vectors[5] =
                (x * (length + 1) as f32, y + (y + side) * (i32::from(spec.layout.staggers_even) - length) as f32);
            size = Cell::new(length + count / 2 + 1, length + count / 2 + 1);
        }
        let [a, b, first, second, third, centre] = vectors.map(|(x, y)| upright(Vec2::new(x, y)));
        let corners = [first, second, second, third, -first, -second, -second, -third];

        let is_plain = shape == GridShape::Square && x == y;
        let (sides, origin) = (if side > 0.0 { HEX_MOVES } else { STRAIGHT }, origin + (centre - (a + b) * 0.5));
        let moves = if side > 0.0 || spec.directions == Directions::Four { sides } else { u8::MAX };
        let mut lattice = Self { spec, is_plain, origin, size, sides, moves, neck: 1.0, ..Self::default() };
        let normal = |edge: usize| (corners[edge + 1] - corners[edge]).perp();
        let width = |edge: usize| 2.0 * (normal(edge) / normal(edge).length()).dot(corners[edge]).abs();
        let unit =
            if is_plain { cell.x } else { min(min(width(0), width(2)), if side > 0.0 { width(3) } else { f32::MAX }) };
        let (a, b) = (a / unit, b / unit);
        (lattice.cell_size, lattice.inverse) = (unit, [-b.perp() / a.perp_dot(b), a.perp() / a.perp_dot(b)]);
        for (direction, (x, y)) in STEPS.into_iter().enumerate() {
            let (step, corner) = (a * x as f32 + b * y as f32, corners[direction] / unit);
            let length = step.length();
            (lattice.steps[direction], lattice.headings[direction]) = (step, step / length);
            lattice.corners[direction] = corner;
            lattice.lengths[direction % 4] = (f64::from(length) * UNIT + 0.5).floor();
            if direction < 4 && sides >> direction & 1 != 0 {
                lattice.normals[direction] = normal(direction) / normal(direction).dot(corner);
                lattice.neck = min(lattice.neck, 2.0 * corner.perp_dot(step).abs() / length);
            }
        }
        Ok(lattice)
    }

    /// The cell of a column and a row, if they are on the map.
    pub fn cell(&self, address: Cell) -> Option<Cell> {
        let is_inside = (address.x as u32) < self.spec.columns && (address.y as u32) < self.spec.rows;
        is_inside.then(|| self.cell_anywhere(address))
    }

    /// The same, with the grid carried on beyond its edges.
    pub fn cell_anywhere(&self, address: Cell) -> Cell {
        if !self.spec.is_staggered() {
            return address;
        }
        let (Cell { x: column, y: row }, even) =
            (self.spec.upright(address), i32::from(self.spec.layout.staggers_even));
        let across = 2 * column + ((row + even) & 1);
        Cell::new((across + row - even) >> 1, ((row - across - even) >> 1) + self.spec.rows().x)
    }

    /// The column and the row of a cell.
    pub fn address(&self, cell: Cell) -> Cell {
        if !self.spec.is_staggered() {
            return cell;
        }
        let y = cell.y - self.spec.rows().x;
        self.spec.upright(Cell::new((cell.x - y) >> 1, cell.x + y + i32::from(self.spec.layout.staggers_even)))
    }

    /// Whether `point`, which may be any distance away, is on the map.
    pub fn covers(&self, point: Vec2) -> bool {
        if self.is_plain {
            return point.x >= 0.0 && point.y >= 0.0 && point.x < self.size.x as f32 && point.y < self.size.y as f32;
        }
        point.length_squared() < 1e12 && self.cell(self.address(self.cell_at(point))).is_some()
    }

    #[inline(always)]
    pub fn to_cells(&self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.cell_size
    }

    #[inline(always)]
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        point * self.cell_size + self.origin
    }

    /// The lattice coordinates of a point, in which each cell is more or less a square of side 1.
    #[inline(never)]
    pub fn unskew(&self, point: Vec2) -> Vec2 {
        Vec2::new(self.inverse[0].dot(point), self.inverse[1].dot(point))
    }

    /// The most that a lattice coordinate changes over a distance of 1.
    pub fn stretch(&self) -> f32 {
        max(self.inverse[0].length(), self.inverse[1].length())
    }

    #[inline(always)]
    pub fn cell_at(&self, point: Vec2) -> Cell {
        if self.is_plain { Cell::at(point) } else { self.shaped_block_at(point, 1) }
    }

    /// The lowest cell of the block of `size` by `size` whose centre is nearest to `point`.
    #[inline(always)]
    pub fn block_at(&self, point: Vec2, size: i32) -> Cell {
        if self.is_plain { Cell::at(point - (size - 1) as f32 * 0.5) } else { self.shaped_block_at(point, size) }
    }

    #[inline(never)]
    fn shaped_block_at(&self, point: Vec2, size: i32) -> Cell {
        let mut cell = Cell::at(self.unskew(point) - (size - 1) as f32 * 0.5);
        if size == 1 && self.is_hex() {
            // A hexagon is not quite its square, so the point may lie over an edge or two.
            let mut offset = point - self.steps[0] * (cell.x as f32 + 0.5) - self.steps[2] * (cell.y as f32 + 0.5);
            let is_inside = |edge: usize| self.normals[edge].dot(offset).abs() <= 1.0;
            if is_inside(0) && is_inside(2) && is_inside(3) {
                return cell;
            }
            for &edge in &[0, 2, 3, 0, 2] {
                let depth = self.normals[edge % 4].dot(offset);
                if depth.abs() > 1.0 {
                    let side = if depth > 0.0 { edge } else { edge + 4 };
                    (cell, offset) = (cell.step(side), offset - self.steps[side % 8]);
                }
            }
        }
        cell
    }

    /// The centre of the block of `size` by `size` whose lowest cell is given.
    #[inline(always)]
    pub fn centre(&self, cell: Cell, size: i32) -> Vec2 {
        let point = cell.corner() + size as f32 * 0.5;
        if self.is_plain { point } else { self.skew(point) }
    }

    #[inline(never)]
    fn skew(&self, point: Vec2) -> Vec2 {
        self.steps[0] * point.x + self.steps[2] * point.y
    }

    /// The ends of the edge that a step from `cell` crosses, in the order that has the cell on their right.
    pub fn edge(&self, cell: Cell, side: usize) -> [Vec2; 2] {
        let (centre, a, b) = (self.centre(cell, 1), self.corners[side % 8], self.corners[(side + 1) % 8]);
        if a.perp_dot(b) > 0.0 { [centre + b, centre + a] } else { [centre + a, centre + b] }
    }

    /// How far an offset from a cell's centre is beyond the cell's rim, as a vector.
    pub fn beyond_rim(&self, offset: Vec2) -> Vec2 {
        let mut least: Option<Vec2> = None;
        for (side, normal) in self.normals.iter().enumerate() {
            // The nearest point is on an edge that the offset is beyond.
            let depth = normal.dot(offset);
            if depth.abs() > 1.0 {
                let edge = if depth > 0.0 { side } else { side + 4 };
                let away = offset - nearest_on_segment(self.corners[edge % 8], self.corners[(edge + 1) % 8], offset);
                least = least.filter(|least| least.length_squared() <= away.length_squared()).or(Some(away));
            }
        }
        least.unwrap_or_default()
    }

    /// How far a cell reaches from its centre along `direction`, times the length of that.
    #[inline(always)]
    pub fn extent(&self, direction: Vec2) -> f32 {
        let reach = |corner: usize| self.corners[corner].dot(direction).abs();
        max(max(reach(0), reach(1)), reach(3))
    }

    /// Whether the line from `a` to `b`, both offsets from a cell's centre, comes within `reach` of the cell.
    pub fn is_near_line(&self, a: Vec2, b: Vec2, reach: f32) -> bool {
        let (way, margin) = (b - a, reach * a.distance(b));
        let (aside, (from, to), depth) =
            (a.perp_dot(way).abs() - self.extent(way.perp()), (a.dot(way), b.dot(way)), self.extent(way));
        if aside > margin || from > depth + margin || to < -depth - margin {
            return false;
        }
        let is_short = |away: Vec2| away.length_squared() < reach * reach;
        let is_apart =
            |normal: &Vec2| min(normal.dot(a), normal.dot(b)) > 1.0 || max(normal.dot(a), normal.dot(b)) < -1.0;
        from < -depth && to > depth
            || aside < 0.0 && !self.normals.iter().any(is_apart)
            || is_short(self.beyond_rim(a))
            || is_short(self.beyond_rim(b))
            || self.corners.iter().any(|&corner| is_short(corner - nearest_on_segment(a, b, corner)))
    }

    /// The length of the shortest route between two cells on open ground, in [`UNIT`]s.
    #[inline(always)]
    pub fn distance(&self, a: Cell, b: Cell) -> f64 {
        let (across, down) = (a.x - b.x, a.y - b.y);
        let slant = if (across ^ down) < 0 { 3 } else { 1 };
        let (across, down) = (across.abs(), down.abs());
        let diagonal = if self.moves >> slant & 1 != 0 { min(across, down) } else { 0 };
        f64::from(across - diagonal) * self.lengths[0]
            + f64::from(down - diagonal) * self.lengths[2]
            + f64::from(diagonal) * self.lengths[slant]
    }

    /// The first move of a jump between two cells. A jump makes its sweeps first: its diagonal moves, or with four
    /// directions those along its column, or on hexagons every other one of the six.
    #[inline(always)]
    pub fn first_move(&self, from: Cell, to: Cell) -> usize {
        let (across, down) = (to.x - from.x, to.y - from.y);
        match direction_of(across.signum(), down.signum()) {
            _ if down != 0 && self.is_four_way() => direction_of(0, down.signum()),
            1 if self.is_hex() => 0,
            5 if self.is_hex() => 6,
            7 if self.is_hex() && across != -down => {
                if across > -down {
                    0
                } else {
                    6
                }
            }
            direction => direction,
        }
    }

    /// Whether routes may only run along the two axes.
    #[inline(always)]
    pub fn is_four_way(&self) -> bool {
        self.moves == STRAIGHT
    }

    pub fn is_hex(&self) -> bool {
        self.sides == HEX_MOVES
    }

    /// How many cells across a body of `radius`, in cells, needs.
    #[inline(always)]
    pub fn body_cells(&self, radius: f32) -> i32 {
        floor(max((2.0 * min(radius, 1e6) - 1e-3).ceil(), 1.0))
    }

    /// The radius that a body keeps from walls. A hexagon's corners jut into a corridor, and a wide body overlaps them.
    pub fn clearance(&self, radius: f32) -> f32 {
        if self.is_hex() { min(radius, 0.5 * self.neck * self.body_cells(radius) as f32) } else { radius }
    }
}
