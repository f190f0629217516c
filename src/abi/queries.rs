//! Finding agents in an area.

use glam::Vec2;

use super::Extent;
use crate::base::error::{Result, require};
use crate::base::flat::{Flat, calls};
use crate::base::handle::Handle;
use crate::world::{Area, Filter, MapId, World};

#[derive(Default, Flat)]
struct RayFilter {
    filter: Filter,
    map: Option<MapId>,
}

#[calls]
impl World {
    #[export]
    fn query_nearest(&mut self, point: Vec2, radius: f32, filter: Filter) -> Result<Option<Handle>> {
        Ok(self
            .find_in_circles(&[[point.x, point.y, radius]], filter)?
            .first()
            .copied()
            .filter(|agent| agent.is_some()))
    }

    #[export]
    fn query_nearest_each(&mut self, circles: &[f32], filter: Filter) -> Result<Extent> {
        let (circles, rest) = circles.as_chunks();
        require(rest.is_empty(), "the length of circles", "a multiple of 3, for x, y and radius in turn")?;
        self.find_in_circles(circles, filter).map(Extent::of)
    }

    #[export]
    fn query_first_hits(&mut self, segments: &[f32], filter: RayFilter) -> Result<Extent> {
        let (segments, rest) = segments.as_chunks();
        require(rest.is_empty(), "the length of segments", "a multiple of 4, for the x and y of each end in turn")?;
        self.find_on_segments(segments, filter.map, filter.filter).map(Extent::of)
    }

    #[export]
    fn query_circle(&mut self, point: Vec2, radius: f32, filter: Filter, limit: usize) -> Result<Extent> {
        self.find(Area::Circle(point, radius), filter, limit).map(Extent::of)
    }

    #[export]
    fn query_sector(
        &mut self,
        point: Vec2,
        radius: f32,
        direction: Vec2,
        angle: f32,
        filter: Filter,
        limit: usize,
    ) -> Result<Extent> {
        self.find(Area::Sector(point, radius, direction, angle), filter, limit).map(Extent::of)
    }

    #[export]
    fn query_box(&mut self, from: Vec2, to: Vec2, filter: Filter, limit: usize) -> Result<Extent> {
        self.find(Area::Box(from, to), filter, limit).map(Extent::of)
    }

    #[export]
    fn query_ray(&mut self, from: Vec2, to: Vec2, filter: RayFilter, limit: usize) -> Result<Extent> {
        self.find(Area::Ray(from, to, filter.map), filter.filter, limit).map(Extent::of)
    }
}
