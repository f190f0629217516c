//! A mesh as the game gives it.

use glam::{Vec2, Vec3};

use super::geometry::{Ring, ring_through};
use crate::base::codec::stored;
use crate::base::error::{Error, ErrorCode, MAX_DISTANCE, Result, require, require_length, require_point};
use crate::base::flat::Flat;
use crate::base::math::{max, min};
use crate::base::shift::shifted;
use crate::base::text::decimal;
use crate::paths::{COSTS, MovementClass};

const MAX_POLYGONS: usize = 100_000;
const MAX_CORNERS: usize = 1024;

/// The polygons of a navigation mesh.
#[derive(Clone, Debug, Default, PartialEq, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct NavMeshOptions {
    /// The points that the polygons' corners refer to.
    pub vertices: Vec<Vec2>,
    /// One polygon's vertex numbers after another's. Each is convex, and may run either way round.
    pub corners: Vec<u32>,
    /// Where each polygon ends in `corners`.
    pub ends: Vec<u32>,
    /// One for each vertex, or none for a flat mesh.
    pub heights: Vec<f32>,
    /// What distance is multiplied by in each polygon, or none. Infinity blocks.
    pub costs: Vec<f32>,
    /// A number for each polygon that movement classes put a cost on, or none.
    pub terrain: Vec<u8>,
    /// What the mesh was shrunk by. Obstacles grow by it.
    pub radius: f32,
    /// The greatest difference in height across which two edges join. With 0, it is the radius.
    pub max_step: f32,
}
stored!(NavMeshOptions { vertices, corners, ends, heights, costs, terrain, radius, max_step });
shifted!(NavMeshOptions { vertices });

impl NavMeshOptions {
    pub(crate) fn check(&self) -> Result<()> {
        let count = self.ends.len();
        if count > MAX_POLYGONS {
            return Err(Error::new(ErrorCode::Limit, &["a navmesh has at most 100000 polygons"]));
        }
        require(count > 0, "polygons", "at least one polygon")?;
        self.vertices.iter().try_for_each(|&vertex| require_point("vertices", vertex))?;
        require([0, self.vertices.len()].contains(&self.heights.len()), "heights", "one number for each vertex")?;
        self.heights.iter().try_for_each(|&height| require_point("heights", Vec2::splat(height)))?;
        require([0, count].contains(&self.costs.len()), "costs", "one number for each polygon")?;
        require([0, count].contains(&self.terrain.len()), "terrain", "one number for each polygon")?;
        let is_cost = |cost: &f32| COSTS.contains(cost) || *cost == f32::INFINITY;
        require(self.costs.iter().all(is_cost), "costs", "between 0.001 and 1000000, or Infinity to block")?;
        require_length("radius", self.radius)?;
        require_length("maxStep", self.max_step)
    }

    pub(super) fn cost(&self, polygon: usize) -> f32 {
        *self.costs.get(polygon).unwrap_or(&1.0)
    }

    /// Puts a movement class's costs in place of the mesh's own.
    pub(super) fn price_for(&mut self, class: &MovementClass) {
        self.costs.resize(self.ends.len(), 1.0);
        for (polygon, cost) in self.costs.iter_mut().enumerate().filter(|(_, cost)| cost.is_finite()) {
            *cost = class.cost(*self.terrain.get(polygon).unwrap_or(&0), *cost).unwrap_or(f32::INFINITY);
        }
    }

    /// The greatest step on a mesh that is `size` across.
    pub(super) fn step(&self, size: f32) -> f32 {
        let (mut low, mut high) = (MAX_DISTANCE, -MAX_DISTANCE);
        for &height in &self.heights {
            (low, high) = (min(low, height), max(high, height));
        }
        let guess = min(size / 256.0, max(high - low, 0.0) / 16.0);
        [self.max_step, self.radius].into_iter().find(|&step| step > 0.0).unwrap_or(guess)
    }

    fn corners_of(&self, polygon: usize) -> &[u32] {
        let start = *self.ends.get(polygon.wrapping_sub(1)).unwrap_or(&0);
        self.corners.get(start as usize..self.ends[polygon] as usize).unwrap_or(&[])
    }

    pub(super) fn ring(&self, polygon: usize, slack: f32) -> Result<Ring> {
        let refuse = |rule| Error::new(ErrorCode::InvalidArgument, &["polygons[", &decimal(polygon), "] must ", rule]);
        let mut points = Vec::new();
        for &corner in self.corners_of(polygon) {
            points.push(*self.vertices.get(corner as usize).ok_or_else(|| refuse("hold numbers of vertices, from 0"))?);
        }
        if !(3..=MAX_CORNERS).contains(&points.len()) {
            return Err(refuse("have from 3 to 1024 corners"));
        }
        ring_through(&points, slack).ok_or_else(|| refuse("be convex, with its corners in order"))
    }

    /// The height of a polygon, if that is the same all over.
    pub(super) fn level(&self, polygon: usize) -> Option<f32> {
        let height = |corner: &u32| *self.heights.get(*corner as usize).unwrap_or(&0.0);
        let corners = self.corners_of(polygon);
        corners.first().map(height).filter(|&first| corners.iter().all(|corner| height(corner) == first))
    }

    /// A polygon need not be flat. It is taken as a fan of triangles round its middle, which meets its neighbours'.
    #[inline(never)]
    pub(super) fn height_at(&self, polygon: usize, point: Vec2) -> f32 {
        let corners = self.corners_of(polygon);
        let vertex = |corner: u32| self.vertices[corner as usize].extend(self.heights[corner as usize]);
        let last = vertex(corners[corners.len() - 1]);
        // Measured from a corner, to keep the precision far from the origin.
        let middle = corners.iter().map(|&corner| vertex(corner) - last).sum::<Vec3>() / corners.len() as f32;
        let offset = point - last.truncate() - middle.truncate();
        let (mut a, mut best, mut rise) = (-middle, f32::MIN, 0.0);
        for &corner in corners {
            let b = vertex(corner) - last - middle;
            let whole = a.truncate().perp_dot(b.truncate());
            let weights = Vec2::new(offset.perp_dot(b.truncate()), a.truncate().perp_dot(offset)) / whole;
            if whole != 0.0 && weights.min_element() > best {
                (best, rise) = (weights.min_element(), weights.x * a.z + weights.y * b.z);
            }
            a = b;
        }
        last.z + middle.z + rise
    }
}
