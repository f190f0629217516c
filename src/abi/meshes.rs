//! Obstacles on navmeshes.

use glam::Vec2;

use crate::base::error::Result;
use crate::base::flat::{Flat, calls};
use crate::navmesh::ObstacleShape;
use crate::world::{MapId, ObstacleId, World};

/// A polygon if it has points, a circle if it has a radius, and otherwise a box.
#[derive(Default, Flat)]
struct ObstacleOptions<'a> {
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    angle: f32,
    radius: Option<f32>,
    min_height: Option<f32>,
    max_height: Option<f32>,
    points: Option<&'a [Vec2]>,
}

#[calls]
impl World {
    #[export]
    fn carve_obstacle(&mut self, map: MapId, shape: ObstacleOptions) -> Result<ObstacleId> {
        let heights = shape.min_height.unwrap_or(f32::NEG_INFINITY)..=shape.max_height.unwrap_or(f32::INFINITY);
        let centre = Vec2::new(shape.x, shape.y);
        let shape = match (shape.points, shape.radius) {
            (Some(points), _) => ObstacleShape::Polygon(points),
            (None, Some(radius)) => ObstacleShape::Circle(centre, radius),
            (None, None) => ObstacleShape::Box(centre, Vec2::new(shape.width, shape.height), shape.angle),
        };
        self.add_obstacle(map, shape, heights)
    }
}
