//! Cells, and the moves between them.

use glam::Vec2;

use crate::base::codec::stored;
use crate::base::math::floor;

/// A place on the [`Lattice`](super::lattice::Lattice). On a square or a diamond grid, that is a column and a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}
stored!(Cell { x, y } if is_sound);

/// One bit for each straight move of the [`STEPS`].
pub const STRAIGHT: u8 = 0b0101_0101;

/// The eight moves. Even numbers are straight, each odd one lies between its neighbours, and four apart is opposite.
pub const STEPS: [(i32, i32); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// The number of the move that goes `across` and `down`, each of them -1, 0 or 1.
#[inline(always)]
pub fn direction_of(across: i32, down: i32) -> usize {
    // A table in one word, three bits an entry. An array would be copied to the stack at each use.
    0o123_004_765 >> (3 * (3 * down + across + 4)) & 7
}

/// The side of a cluster: a square of nodes that searches take together.
pub const CLUSTER: i32 = 16;

#[inline(always)]
pub fn cluster_of(node: Cell, size: Cell) -> usize {
    ((node.y >> CLUSTER.ilog2()) * ((size.x >> CLUSTER.ilog2()) + 1) + (node.x >> CLUSTER.ilog2())) as usize
}

/// A node's number within its cluster.
#[inline(always)]
pub fn place_of(node: Cell) -> usize {
    ((node.y & (CLUSTER - 1)) * CLUSTER + (node.x & (CLUSTER - 1))) as usize
}

/// The numbers of the moves whose bits are set.
#[inline(always)]
pub fn each_move(mut moves: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let direction = (moves != 0).then_some(moves.trailing_zeros() as usize % 8);
            moves &= moves.wrapping_sub(1);
            direction
        },
    )
}

impl Cell {
    /// No cell that is stored is far from its map, so sums of them cannot overflow.
    #[inline(never)]
    fn is_sound(&self) -> bool {
        (-1..=8192).contains(&self.x) && (-1..=8192).contains(&self.y)
    }

    #[inline(always)]
    pub fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell that holds `point`. For a point millions of cells away it is any cell off the map, so steps from it wrap.
    #[inline(always)]
    pub fn at(point: Vec2) -> Self {
        Self::new(floor(point.x), floor(point.y))
    }

    #[inline(always)]
    pub fn step(self, direction: usize) -> Self {
        let (x, y) = STEPS[direction % 8];
        Self::new(self.x.wrapping_add(x), self.y.wrapping_add(y))
    }

    /// The cell that is this far on along both axes.
    #[inline(always)]
    pub fn shifted(self, by: i32) -> Self {
        Self::new(self.x.wrapping_add(by), self.y.wrapping_add(by))
    }

    pub fn to_array(self) -> [i32; 2] {
        [self.x, self.y]
    }

    /// Both numbers in one word, which sorts row by row. Neither may be negative.
    #[inline(always)]
    pub fn pack(self) -> u32 {
        (self.y << 16 | self.x) as u32
    }

    #[inline(always)]
    pub fn unpack(word: u32) -> Self {
        Self::new(word as u16 as i32, (word >> 16) as i32)
    }

    #[inline(always)]
    pub fn corner(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }

    /// Every cell from `low` to `high`, both included, row by row.
    pub fn span(low: Self, high: Self) -> impl Iterator<Item = Self> {
        let mut next = low;
        std::iter::from_fn(move || {
            let cell = next;
            next =
                if cell.x < high.x { Self::new(cell.x + 1, cell.y) } else { Self::new(low.x, cell.y.wrapping_add(1)) };
            (cell.x <= high.x && cell.y <= high.y).then_some(cell)
        })
    }

    /// Every cell at most `reach` columns and rows away, this one included.
    pub fn around(self, reach: i32) -> impl Iterator<Item = Self> {
        Self::span(self.shifted(-reach), self.shifted(reach))
    }
}
