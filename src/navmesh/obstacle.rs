//! A convex shape that blocks part of a mesh.

use glam::Vec2;

use super::NavMesh;
use super::geometry::{Bounds, Ring, contains, cut, lines_of, reaches_over, ring_through};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::error::{Result, is_point, require};
use crate::base::flat::Flat;
use crate::base::handle::Handle;
use crate::base::math::{rotation, split};
use crate::base::shift::shifted;
use crate::paths::Spot;

/// With more obstacles than this, finding the floor under a spot is quicker than trying each.
const FEW: usize = 32;

/// The outline of an obstacle.
#[derive(Clone, Copy, Debug, Flat)]
#[non_exhaustive]
pub enum ObstacleShape<'a> {
    /// The corners of a convex polygon, either way round. At most 64.
    Polygon(&'a [Vec2]),
    /// A centre and a radius. It is carved as the regular twelve-sided polygon that just holds it.
    Circle(Vec2, f32),
    /// A centre, a width and a height, and an angle in degrees.
    Box(Vec2, Vec2, f32),
}

#[derive(Default, PartialEq)]
pub struct Obstacle {
    pub handle: Handle,
    pub(super) ring: Ring,
    /// It blocks the floors whose height is from `x` to `y`.
    pub(super) heights: Vec2,
    pub(super) bounds: Bounds,
    /// A point and an outward unit normal for each side, and then for a bevel on each sharp corner.
    lines: Vec<(Vec2, Vec2)>,
}
stored!(Obstacle { handle, ring, heights } skip { bounds, lines });
shifted!(Obstacle { ring });

impl Obstacle {
    pub fn new(shape: ObstacleShape, heights: Vec2) -> Result<Self> {
        let mut corners = Vec::new();
        match shape {
            ObstacleShape::Polygon(points) => corners.extend_from_slice(points),
            ObstacleShape::Circle(centre, radius) => {
                require(radius > 0.0, "radius", "above 0")?;
                let reach = radius / rotation(15.0).x;
                (0..12).for_each(|corner| corners.push(centre + rotation(15.0 + 30.0 * corner as f32) * reach));
            }
            ObstacleShape::Box(centre, size, angle) => {
                require(size.x > 0.0 && size.y > 0.0, "width and height", "above 0")?;
                require(angle.is_finite(), "angle", "finite")?;
                let mut corner = Vec2::splat(0.5);
                for _ in 0..4 {
                    corners.push(centre + rotation(angle).rotate(corner * size));
                    corner = corner.perp();
                }
            }
        }
        let ring = ring_through(&corners, 1e-5 * Bounds::of(&corners).size().max_element()).unwrap_or_default();
        let mut obstacle = Self { ring, heights, ..Self::default() };
        obstacle.build()?;
        Ok(obstacle)
    }

    /// Checks the stored fields, and derives the rest.
    #[inline(never)]
    pub(super) fn build(&mut self) -> Result<()> {
        self.bounds = Bounds::of(&self.ring);
        let is_shape = (4..=65).contains(&self.ring.len()) && self.ring.iter().all(|&corner| is_point(corner));
        require(is_shape, "an obstacle", "convex, with an area, at most 64 corners, and coordinates within 16000000")?;
        self.lines = lines_of(&self.ring).collect();
        // Bevels come last, so that each cuts off only a small triangle.
        let sides = self.lines.len();
        for at in 0..sides {
            let (before, (corner, normal)) = (self.lines[(at + sides - 1) % sides].1, self.lines[at]);
            self.lines.extend((before.dot(normal) <= 0.7).then(|| (corner, split((before - normal).perp()).0)));
        }
        require(self.heights.x <= self.heights.y, "minHeight", "at most maxHeight")
    }

    /// Grows the shape by `radius`, and returns whether that overlaps `ring`. If so, what is left of the ring is added to
    /// `pieces`.
    pub(super) fn subtract(&self, ring: &[Vec2], radius: f32, slack: f32, mut pieces: Option<&mut Vec<Ring>>) -> bool {
        let lines = if radius == 0.0 { &self.lines[..self.ring.len() - 1] } else { &self.lines };
        if !lines.iter().all(|&(point, normal)| reaches_over(ring, point + normal * radius, -normal, slack)) {
            return false;
        }
        let (count, mut inside) = (pieces.as_ref().map_or(0, |pieces| pieces.len()), ring.to_vec());
        for &(point, normal) in lines {
            let origin = point + normal * radius;
            if reaches_over(&inside, origin, normal, slack) {
                pieces.iter_mut().for_each(|pieces| pieces.push(cut(&inside, origin, normal, slack)));
                inside = cut(&inside, origin, -normal, slack);
            }
            if !reaches_over(&inside, origin, -normal, slack) {
                pieces.iter_mut().for_each(|pieces| pieces.truncate(count));
                return false;
            }
        }
        true
    }
}

impl NavMesh {
    /// The outline of an obstacle that a spot is inside, and the corners of the box round it.
    #[cfg_attr(not(feature = "brains"), expect(dead_code))]
    pub fn outline_round(&self, spot: Spot) -> Option<(&[Vec2], [Vec2; 2])> {
        let is_on_floor = || self.snap(spot, &mut Meter::default()).is_some_and(|place| place.miss == 0.0);
        if self.obstacles.len() > FEW && is_on_floor() {
            return None;
        }
        let Obstacle { ring, bounds, .. } =
            self.obstacles.iter().find(|Obstacle { ring, heights, bounds, .. }| {
                bounds.holds(spot.point)
                    && contains(ring, spot.point)
                    && (!self.has_heights() || (heights.x - self.step..=heights.y + self.step).contains(&spot.height))
            })?;
        Some((ring, [bounds.low, bounds.high]))
    }
}
