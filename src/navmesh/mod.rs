//! Navigation meshes: convex polygons, the obstacles carved out of them, and searches across them.
//!
//! A mesh is baked shrunk by its agents' radius, so everything here treats a body as a point. Polygons are joined by
//! where their edges lie, not by shared vertices, so corners that should coincide may be a [slack](NavMesh::slack) apart.
//! Everything but the [`NavMeshOptions`] and the obstacles follows from those two, whatever the order of past edits.

mod buckets;
mod build;
mod carve;
mod edits;
mod ejection;
mod exits;
mod funnel;
mod geometry;
mod inherit;
#[cfg(feature = "inspection")]
#[cfg(feature = "inspection")]
pub mod inspect;
mod islands;
mod links;
mod locate;
mod marks;
mod obstacle;
mod options;
mod polyanya;
mod raycast;
mod route_tree;
mod search;
mod stitch;

use std::cell::Cell;

use glam::Vec2;

use self::buckets::Buckets;
use self::build::Progress;
use self::geometry::{Bounds, Ring};
use self::links::Link;
pub use self::obstacle::{Obstacle, ObstacleShape};
pub use self::options::NavMeshOptions;
pub use self::search::MeshSearch;
#[cfg(feature = "endless")]
use crate::base::budget::Meter;
use crate::base::codec::{Input, bytes_of, stored};
#[cfg(feature = "endless")]
use crate::base::error::Result;
use crate::base::math::max;
#[cfg(feature = "endless")]
use crate::base::shift::Shift;
use crate::paths::MovementClass;

/// No polygon. Across a side, it means a wall.
const NONE: u32 = u32::MAX;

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
    /// The slack that it had before it was last moved. Its corners keep the rounding errors of that place.
    former_slack: f32,

    progress: Progress,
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
stored!(NavMesh { options, obstacles, version, openings, former_slack } skip {
    progress, hash, bounds, is_uniform, least_cost, slack, step, polygons, vacant, buckets, last_island, links, spare
});

impl NavMesh {
    /// It is of no use until it has been [built](Self::build).
    pub fn new(options: NavMeshOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// A copy that has only the stored fields, and so is still to be built.
    fn unbuilt(&self) -> Self {
        let mut copy = Self::default();
        Input::read_all(&bytes_of(self), &mut copy);
        copy
    }

    /// An unbuilt copy with a movement class's costs.
    pub fn seen_by(&self, class: &MovementClass) -> Self {
        let mut view = self.unbuilt();
        view.options.price_for(class);
        view
    }

    /// A copy that has been moved over the world, without the links.
    #[cfg(feature = "endless")]
    pub fn shifted(&self, by: Vec2) -> Result<Self> {
        let mut copy = Self { former_slack: self.slack, ..self.unbuilt() };
        copy.options.shift(by);
        copy.obstacles.shift(by);
        copy.openings.shift(by);
        copy.note_edit(Bounds::NOTHING);
        copy.build(&mut { Meter::UNLIMITED }).map(|_| copy)
    }

    /// A length below which two places are much the same.
    pub fn grain(&self) -> f32 {
        max(2.0 * self.options.radius, self.bounds.size().max_element() / 256.0)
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
