//! Covers the floor with few flat rectangles, so that the work of thinning grows with a level's detail and not its area.
//!
//! A cell also stands for the point at its north-west corner. Its other corners are those of its neighbours.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::floor::{EAST, Floor, NORTH, SOUTH, WEST};
use super::sheet::Sheet;
use super::thin::Sample;
use crate::mesh::{NONE, height_in};

/// Shares of the tolerance by which a patch may leave its plane: one of any size, and one within a block.
const FLAT: f64 = 0.002;
const ROUGH: f64 = 0.5;
/// The sides of the squares that hills start from, in cells.
const BLOCKS: [usize; 3] = [8, 4, 2];
/// A flat patch of no more cells than this is taken for a facet of a hill.
const FACET: usize = 32;
/// A smaller change of slope than this, in voxels for each cell, is rounding.
const CREASE: f64 = 1e-5;

struct Patch {
    /// Its north-west cell, and where that is.
    first: usize,
    place: (usize, usize),
    width: usize,
    depth: usize,
}

struct Cover<'a> {
    floor: &'a Floor,
    heights: &'a [f64],
    /// For each cell, whether it still needs a patch.
    is_bare: Vec<bool>,
    /// For each cell, the number of its point if that is a patch's corner.
    numbers: Vec<u32>,
    corners: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
}

/// The sheet, and samples of the ground where it bends. `heights` are those of the cells' points.
pub fn cover(floor: &Floor, heights: &[f64], tolerance: f64) -> (Sheet, Vec<Sample>) {
    // Where stairs wind tightly, the two ways to a cell's far corner end on different storeys.
    let has_corners = |cell: usize| {
        let [one, other] = [(EAST, SOUTH), (SOUTH, EAST)].map(|(a, b)| floor.neighbour(floor.neighbour(cell, a), b));
        one == other && one != NONE as usize
    };
    let is_bare = (0..heights.len()).map(|cell| floor.has_room(cell) && has_corners(cell)).collect();
    let numbers = vec![NONE; heights.len()];
    let mut cover = Cover { floor, heights, is_bare, numbers, corners: Vec::new(), triangles: Vec::new() };

    let (mut patches, mut creases) = (Vec::new(), Vec::new());
    for y in 0..floor.depth() {
        for x in 0..floor.width {
            for cell in floor.column(x, y) {
                if cover.is_bare[cell] {
                    let patch = cover.largest_patch(cell, (x, y), tolerance);
                    cover.lay(&patch, &mut creases);
                    patches.push((patch, creases.len()));
                }
            }
        }
    }

    let mut samples = Vec::new();
    let (mut chains, mut first_crease) = (Default::default(), 0);
    for (patch, end) in patches {
        let triangles = cover.triangulate(&patch, &mut chains);
        let inner = creases[first_crease..end].iter().filter(|(cell, _)| cover.numbers[*cell] == NONE);
        samples.extend(inner.filter_map(|&(_, point)| Some((point, cover.find(triangles.clone(), point.truncate())?))));
        first_crease = end;
    }
    (Sheet::new(&cover.corners, &cover.triangles), samples)
}

impl Cover<'_> {
    fn walk(&self, first: usize, way: usize, steps: usize) -> usize {
        (0..steps).fold(first, |cell, _| self.floor.neighbour(cell, way))
    }

    fn point(&self, cell: usize, (x, y): (usize, usize)) -> DVec3 {
        DVec3::new(x as f64, y as f64, self.heights[cell])
    }

    fn largest_patch(&self, first: usize, place: (usize, usize), tolerance: f64) -> Patch {
        let flat = self.flat_patch(first, place, FLAT * tolerance);
        let blocks =
            BLOCKS.map(|side| Patch { first, place, width: side - place.0 % side, depth: side - place.1 % side });
        let is_better = |block: &Patch| {
            flat.width * flat.depth <= FACET.min(block.width * block.depth) && self.fits(block, ROUGH * tolerance)
        };
        blocks.into_iter().find(is_better).unwrap_or(flat)
    }

    /// Grows eastwards and then southwards, while all points are within `error` of the first cell's plane.
    fn flat_patch(&self, first: usize, place: (usize, usize), error: f64) -> Patch {
        let (floor, heights) = (self.floor, self.heights);
        let [along, down] = [EAST, SOUTH].map(|way| heights[floor.neighbour(first, way)] - heights[first]);
        let row_at = |row: usize| (heights[first] + down * row as f64, along);
        let mut south = floor.neighbour(first, SOUTH);
        let mut north = self.count_on_line(first, self.count_bare(first, FACET), row_at(0), error);
        if north == FACET {
            north = self.count_on_line(first, self.count_bare(first, usize::MAX), row_at(0), error);
        }
        let width = self.count_on_line(south, north, row_at(1), error);
        let mut depth = 1;
        while width > 0 && self.count_bare(south, width) == width {
            south = floor.neighbour(south, SOUTH);
            if self.count_on_line(south, width, row_at(depth + 1), error) < width {
                break;
            }
            depth += 1;
        }
        Patch { first, place, width: width.max(1), depth }
    }

    /// How many sides of cells, from `cell` eastwards, have both ends within `error` of a height and a slope.
    fn count_on_line(&self, mut cell: usize, most: usize, (mut height, slope): (f64, f64), error: f64) -> usize {
        let mut points = 0;
        while (self.heights[cell] - height).abs() <= error {
            if points == most {
                return most;
            }
            (cell, height, points) = (self.floor.neighbour(cell, EAST), height + slope, points + 1);
        }
        points.saturating_sub(1)
    }

    /// How many cells are bare from `cell` eastwards, up to `most`.
    fn count_bare(&self, mut cell: usize, most: usize) -> usize {
        let mut count = 0;
        while count < most && self.is_bare[cell] {
            (cell, count) = (self.floor.neighbour(cell, EAST), count + 1);
        }
        count
    }

    /// Whether a block is bare, and all its points are within `error` of the plane that is nearest to its corners.
    fn fits(&self, &Patch { first, width, depth, .. }: &Patch, error: f64) -> bool {
        let mut south = first;
        for _ in 0..depth {
            if self.count_bare(south, width) < width {
                return false;
            }
            south = self.floor.neighbour(south, SOUTH);
        }
        let corners = [first, self.walk(first, EAST, width), south, self.walk(south, EAST, width)];
        let [a, b, c, d] = corners.map(|cell| self.heights[cell]);
        let (along, down) = ((b - a + d - c) / (2 * width) as f64, (c - a + d - b) / (2 * depth) as f64);
        let rows = std::iter::successors(Some(first), |&cell| Some(self.floor.neighbour(cell, SOUTH)));
        (0..=depth).zip(rows).all(|(row, cell)| {
            let height = (3.0 * a + b + c - d) / 4.0 + down * row as f64;
            self.count_on_line(cell, width, (height, along), error) == width
        })
    }

    /// Takes a patch's cells, numbers its corners, and lists the points in it where the ground bends.
    fn lay(&mut self, patch: &Patch, creases: &mut Vec<(usize, DVec3)>) {
        let &Patch { first, place: (left, top), width, depth } = patch;
        let mut row_start = first;
        for y in top..top + depth {
            let mut cell = row_start;
            for x in left..left + width {
                self.is_bare[cell] = false;
                // One sample in each square of four cells is enough.
                let is_sampled = |way: usize, at: usize| at % 2 == 1 && self.bends(self.floor.neighbour(cell, way));
                if self.bends(cell) && !is_sampled(WEST, x) && !is_sampled(NORTH, y) {
                    creases.push((cell, self.point(cell, (x, y))));
                }
                cell = self.floor.neighbour(cell, EAST);
            }
            row_start = self.floor.neighbour(row_start, SOUTH);
        }
        for (start, y) in [(first, top), (row_start, top + depth)] {
            for (cell, x) in [(start, left), (self.walk(start, EAST, width), left + width)] {
                if self.numbers[cell] == NONE {
                    self.numbers[cell] = self.corners.len() as u32;
                    self.corners.push(self.point(cell, (x, y)));
                }
            }
        }
    }

    #[inline(always)]
    fn bends(&self, cell: usize) -> bool {
        let height = |way: usize| self.heights[self.floor.neighbour(cell, way)];
        let bend = |one: usize, other: usize| (height(one) + height(other) - 2.0 * self.heights[cell]).abs();
        self.floor.has_room(cell) && bend(WEST, EAST) + bend(NORTH, SOUTH) > CREASE
    }

    /// Zips up the two ways round a patch, from corner to corner. They take in its neighbours' corners too.
    fn triangulate(&mut self, patch: &Patch, chains: &mut [Vec<u32>; 2]) -> Range<usize> {
        let (east, south) = ((EAST, patch.width), (SOUTH, patch.depth));
        for (chain, legs) in chains.iter_mut().zip([[east, south], [south, east]]) {
            chain.clear();
            let mut cell = patch.first;
            for way in legs.into_iter().flat_map(|(way, steps)| std::iter::repeat_n(way, steps)) {
                cell = self.floor.neighbour(cell, way);
                chain.extend(Some(self.numbers[cell]).filter(|&number| number != NONE));
            }
        }
        let progress = |point: u32| self.corners[point as usize].truncate().element_sum();
        let (start, mut right, mut left) = (self.triangles.len(), &chains[0][..], &chains[1][..]);
        self.triangles.push([self.numbers[patch.first], right[0], left[0]]);
        while right.len() + left.len() > 4 {
            if left.len() == 2 || (right.len() > 2 && progress(right[1]) < progress(left[1])) {
                self.triangles.push([right[0], right[1], left[0]]);
                right = &right[1..];
            } else {
                self.triangles.push([right[0], left[1], left[0]]);
                left = &left[1..];
            }
        }
        self.triangles.push([right[0], right[1], left[0]]);
        start..self.triangles.len()
    }

    fn find(&self, mut triangles: Range<usize>, place: DVec2) -> Option<u32> {
        let corners = |triangle: usize| self.triangles[triangle].map(|corner| self.corners[corner as usize]);
        triangles.find(|&triangle| height_in(&corners(triangle), place).is_some()).map(|triangle| triangle as u32)
    }
}
