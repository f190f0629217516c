//! Finding agents in an area.

use glam::Vec2;

use crate::base::error::Result;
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
        Ok(self.find(Area::Circle(point, radius), filter, 1)?.first().copied())
    }

    #[export]
    fn query_circle(&mut self, point: Vec2, radius: f32, filter: Filter, limit: usize) -> Result<&[Handle]> {
        self.find(Area::Circle(point, radius), filter, limit)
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
    ) -> Result<&[Handle]> {
        self.find(Area::Sector(point, radius, direction, angle), filter, limit)
    }

    #[export]
    fn query_box(&mut self, from: Vec2, to: Vec2, filter: Filter, limit: usize) -> Result<&[Handle]> {
        self.find(Area::Box(from, to), filter, limit)
    }

    #[export]
    fn query_ray(&mut self, from: Vec2, to: Vec2, filter: RayFilter, limit: usize) -> Result<&[Handle]> {
        self.find(Area::Ray(from, to, filter.map), filter.filter, limit)
    }
}
