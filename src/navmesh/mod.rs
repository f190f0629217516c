//! Navigation meshes: convex polygons, the obstacles carved out of them, and searches across them.
//!
//! A mesh is baked shrunk by its agents' radius, so everything here treats a body as a point. Polygons are joined by
//! where their edges lie, not by shared vertices, so corners that should coincide may be a [slack](NavMesh::slack) apart.
//! Everything but the [`NavMeshOptions`] and the obstacles follows from those two, whatever the order of past edits.

mod buckets;
mod carve;
mod edits;
mod funnel;
mod geometry;
pub mod inspect;
mod islands;
mod links;
mod locate;
mod marks;
mod obstacle;
mod options;
mod polyanya;
mod raycast;
mod search;
mod stitch;

use std::cell::Cell;

use glam::Vec2;

use self::buckets::Buckets;
use self::geometry::{Bounds, Ring, area, cut};
use self::links::Link;
pub use self::obstacle::{Obstacle, ObstacleShape};
pub use self::options::NavMeshOptions;
pub use self::search::MeshSearch;
use crate::base::codec::{Input, bytes_of, digest, stored};
use crate::base::error::{Error, ErrorCode, Result};

use crate::base::math::{max, min};
use crate::paths::MovementClass;

/// No polygon. Across a side, it means a wall.
const NONE: u32 = u32::MAX;
/// No cell covers more of the mesh's bounds than one part in this many, so that no obstacle has much to carve.
const FEWEST_CELLS: f32 = 64.0;
/// Once there are this many cells, polygons are left whole.
const PLENTY_OF_CELLS: usize = 20_000;
/// Every two cells whose bounds meet are compared, which would take minutes on a heap of them.
const MAX_NEAR_PAIRS: usize = 10_000_000;
/// The square of a shorter length underflows. An edge then has no direction, and following it would never end.
const LEAST_SLACK: f32 = 1e-18;

/// A stretch of a polygon's outline with one thing beyond it. It ends where the next starts.
#[derive(Clone, Copy)]
struct Side {
    start: Vec2,
    across: u32,
}

/// A cell, which is all or part of a polygon as given; or a piece that obstacles have left of a cell.
#[derive(Default)]
struct Polygon {
    ring: Ring,
    /// The ring, split where the neighbour changes. As there, the first entry is repeated at the end.
    sides: Vec<Side>,
    bounds: Bounds,
    /// Which of the given polygons it is part of.
    source: u32,
    /// Itself, or the cell that it is a piece of.
    cell: u32,
    cost: f32,
    /// Its height, unless it slopes.
    level: Option<f32>,
    /// Two polygons are connected exactly when these are equal.
    island: u32,
    /// A cell's first piece, or a piece's next.
    next: u32,
    /// Its pieces stand in for it.
    is_carved: bool,
}

#[derive(Default)]
pub struct NavMesh {
    options: NavMeshOptions,
    /// In the order in which they were added.
    pub obstacles: Vec<Obstacle>,
    /// Counts edits, so that routes and searches can tell that they are out of date.
    pub version: u32,
    /// What each of the latest edits has opened up, the last one last.
    openings: Vec<Bounds>,

    pub hash: u64,
    pub bounds: Bounds,
    /// Whether all of the floor costs the same.
    pub is_uniform: bool,
    least_cost: f32,
    /// Lengths below this are rounding errors.
    slack: f32,
    /// Floors that differ in height by no more than this are one floor.
    step: f32,
    /// The cells, and then the pieces.
    polygons: Vec<Polygon>,
    /// Slots for pieces.
    vacant: Vec<u32>,
    buckets: Buckets,
    last_island: u32,
    links: Vec<Link>,
    /// Spare memory for a list of islands.
    spare: Cell<Vec<u32>>,
}
stored!(NavMesh { options, obstacles, version, openings } skip {
    hash, bounds, is_uniform, least_cost, slack, step, polygons, vacant, buckets, last_island, links, spare
});

impl NavMesh {
    pub fn new(options: NavMeshOptions) -> Result<Self> {
        let mut mesh = Self { options, ..Self::default() };
        mesh.build()?;
        Ok(mesh)
    }

    /// A copy with a movement class's costs, and without the links.
    pub fn seen_by(&self, class: &MovementClass) -> Self {
        let mut view = Self::default();
        Input::read_all(&bytes_of(self), &mut view);
        view.options.price_for(class);
        // It has the same polygons, or fewer.
        drop(view.build());
        view
    }

    /// Derives the rest of a mesh that has only its stored fields.
    #[inline(never)]
    pub fn build(&mut self) -> Result<()> {
        self.options.check()?;
        (self.hash, self.bounds) = (digest(&self.options), Bounds::of(&self.options.vertices));
        let size = self.bounds.size().max_element();
        // Far from the origin, an f32 is coarser than the mesh's size would suggest.
        self.slack = max(size * 4e-6, self.bounds.high.max(-self.bounds.low).max_element() * 1e-6);
        self.slack = max(self.slack, LEAST_SLACK);
        self.step = self.options.step(size) + self.slack;
        let (mut least, mut most) = (f32::MAX, 0.0);
        for source in 0..self.options.ends.len() {
            let (ring, cost) = (self.options.ring(source, self.slack)?, self.options.cost(source));
            if cost.is_finite() {
                (least, most) = (min(least, cost), max(most, cost));
                self.add_cells(ring, source as u32, cost);
            }
        }
        (self.least_cost, self.is_uniform) = (least, least == most);
        self.buckets = Buckets::new(&self.polygons, self.bounds);
        let (mut cells, mut pairs) = (Vec::new(), 0);
        for cell in 0..self.polygons.len() as u32 {
            pairs += self.stitch(cell);
            if pairs > MAX_NEAR_PAIRS {
                return Err(Error::new(ErrorCode::Limit, &["thousands of the polygons overlap, or meet in one place"]));
            }
            cells.push(cell);
        }
        self.label_islands(&cells);
        for obstacle in &mut self.obstacles {
            obstacle.build()?;
            self.hash ^= digest(obstacle);
        }
        for at in 0..self.obstacles.len() {
            for cell in self.list(&self.reach_of(&self.obstacles[at]), true) {
                if !self.polygon(cell).is_carved {
                    self.carve(cell, &Bounds::NOTHING);
                }
            }
        }
        Ok(())
    }

    /// A length below which two places are much the same.
    pub fn grain(&self) -> f32 {
        max(2.0 * self.options.radius, self.bounds.size().max_element() / 256.0)
    }

    fn add_cells(&mut self, ring: Ring, source: u32, cost: f32) {
        let bounds = Bounds::of(&ring);
        let size = bounds.size();
        let is_large = area(&ring) * FEWEST_CELLS > self.bounds.area() && size.min_element() > 64.0 * self.slack;
        if is_large && self.polygons.len() < PLENTY_OF_CELLS {
            let axis = if size.x > size.y { Vec2::X } else { Vec2::Y };
            for normal in [axis, -axis] {
                self.add_cells(cut(&ring, bounds.centre(), normal, self.slack), source, cost);
            }
        } else if !ring.is_empty() {
            let (cell, level) = (self.polygons.len() as u32, self.options.level(source as usize));
            self.polygons.push(Polygon { ring, bounds, source, cell, cost, level, next: NONE, ..Polygon::default() });
        }
    }

    #[inline(always)]
    fn polygon(&self, id: u32) -> &Polygon {
        &self.polygons[id as usize]
    }

    #[inline(always)]
    fn polygon_mut(&mut self, id: u32) -> &mut Polygon {
        &mut self.polygons[id as usize]
    }

    /// A point this near to something is on it.
    #[inline(always)]
    fn tolerance(&self) -> f32 {
        2.0 * self.slack
    }

    #[inline(never)]
    fn height_at(&self, polygon: u32, point: Vec2) -> f32 {
        let Polygon { level, source, .. } = *self.polygon(polygon);
        level.unwrap_or_else(|| self.options.height_at(source as usize, point))
    }
}
