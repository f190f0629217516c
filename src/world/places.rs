//! Questions about places on a map. Like the game's searches, they change nothing that agents depend on.

use glam::Vec2;

use super::{MapId, World};
use crate::base::budget::Meter;
use crate::base::error::{Result, require, require_length, require_point};
use crate::base::flat::calls;
use crate::base::heap::Heap;
use crate::base::math::min;
use crate::base::random::Random;
use crate::grid::Cell;
use crate::map::Map;
use crate::paths::{Client, PathOptions, Spot};

/// Random points tried in one area before it is halved, and how often it is halved.
const TRIES: u32 = 64;
const HALVINGS: u32 = 16;

#[calls]
impl World {
    /// Whether nothing opaque lies between two points. The answer is the same from either end.
    #[export]
    pub fn has_line_of_sight(&self, map: MapId, from: impl Into<Spot>, to: impl Into<Spot>) -> Result<bool> {
        let (map, from, to) = (self.map(map)?, from.into(), to.into());
        from.check("fromX and fromY")?;
        to.check("toX and toY")?;
        Ok(map.has_sight(from, to, &mut Meter::default()))
    }

    /// The share of the way from one point to another that comes before the first wall. It is 1 if there is none.
    #[export]
    pub fn raycast(&self, map: MapId, from: impl Into<Spot>, to: Vec2) -> Result<f32> {
        let (map, from) = (self.map(map)?, from.into());
        from.check("fromX and fromY")?;
        require_point("toX and toY", to)?;
        Ok(map.cast(from, to, false))
    }

    /// Whether a body of `radius` can get from one point to another at all. This needs no search.
    #[export]
    pub fn is_reachable(
        &mut self,
        map: MapId,
        from: impl Into<Spot>,
        to: impl Into<Spot>,
        radius: f32,
    ) -> Result<bool> {
        let (from, to) = (from.into(), to.into());
        from.check("fromX and fromY")?;
        to.check("toX and toY")?;
        Ok(self.map_for(map, from, radius)?.connects(from, to, radius))
    }

    /// The point itself if a body of `radius` can stand there, or else the nearest where it can, if there is any.
    #[export]
    pub fn nearest_floor(&mut self, map: MapId, point: impl Into<Spot>, radius: f32) -> Result<Option<Spot>> {
        let point = point.into();
        Ok(self.map_for(map, point, radius)?.surface(radius).place(point, &mut { Meter::UNLIMITED }))
    }

    /// A point within `distance` that a body of `radius` can get to. `None` if it cannot stand at `from`. The same seed
    /// gives the same point, and without one each call gives another.
    #[export]
    pub fn random_point(
        &mut self,
        map: MapId,
        #[flat(name = "point")] from: Spot,
        distance: f32,
        radius: f32,
        seed: Option<u64>,
    ) -> Result<Option<Spot>> {
        require(distance >= 0.0, "distance", "0 or more")?;
        self.map_for(map, from, radius)?;
        let seed = seed.unwrap_or_else(|| self.searches.random.bits() ^ self.options.seed);
        let (map, mut random, meter) = (self.map(map)?, Random::new(seed, 0), &mut { Meter::UNLIMITED });
        #[cfg(feature = "navmesh")]
        if let crate::map::MapKind::Mesh(mesh) = &map.kind {
            return Ok(mesh.random_spot(from, distance, random.bits()));
        }
        let ([low, high], surface) = (map.bounds(), map.surface(radius));
        let mut reach = min(distance, low.distance(high));
        for attempt in 1..=TRIES * HALVINGS {
            let (low, high) = (low.max(from.point - reach), high.min(from.point + reach));
            let point = low + (high - low) * Vec2::new(random.share() as f32, random.share() as f32);
            let is_fit = |spot: &Spot| spot.point.distance(from.point) <= distance && map.connects(from, *spot, radius);
            if let Some(spot) = surface.clear(Spot { point, ..from }, meter).filter(is_fit) {
                return Ok(Some(spot));
            }
            // Little of the area can be reached, and what can is most likely near.
            reach *= if attempt % TRIES == 0 { 0.5 } else { 1.0 };
        }
        Ok(map.connects(from, from, radius).then_some(from))
    }

    /// The column, the row and the cost of every cell of a grid that can be reached within a cost, the cheapest first.
    /// Of the options, `radius` and `avoid_occupied` count.
    pub fn reachable_cells(
        &mut self,
        map: MapId,
        from: Vec2,
        cost: f32,
        options: PathOptions,
    ) -> Result<Vec<([i32; 2], f32)>> {
        require_point("x and y", from)?;
        require(cost >= 0.0, "cost", "0 or more")?;
        self.set_up_search(
            &mut |searches| &mut searches.direct,
            Client::Direct,
            map,
            from.into(),
            &[from.into()],
            options,
        )?;
        self.flood(map, cost)
    }

    /// The cells that the direct search, once set up, reaches within a cost.
    pub(super) fn flood(&mut self, map: MapId, cost: f32) -> Result<Vec<([i32; 2], f32)>> {
        let (grid, search) = (self.maps.require("map", map.0)?.require_grid()?, &mut *self.searches.direct);
        let (mut sorted, mut cells) = (Heap::default(), Vec::new());
        let middle = grid.layer(search.request.options.radius).size / 2;
        search.on_grid.flood(grid, &search.request, cost, &mut |node, cost| {
            sorted.push(cost.to_bits().into(), grid.tiles.lattice.address(node.shifted(middle)).pack().into());
        });
        while let Some((cost, cell)) = sorted.pop() {
            cells.push((Cell::unpack(cell as u32).to_array(), f32::from_bits(cost as u32)));
        }
        Ok(cells)
    }

    /// Where a body of `radius` ends up that heads from one point to another, sliding along the walls that it meets.
    /// One that starts off the floor is first put on it. `None` if there is no floor that it fits on.
    #[export]
    pub fn move_along_surface(&mut self, map: MapId, from: Spot, to: Vec2, radius: f32) -> Result<Option<Spot>> {
        require_point("toX and toY", to)?;
        let (surface, meter) = (self.map_for(map, from, radius)?.surface(radius), &mut { Meter::UNLIMITED });
        Ok(surface.place(from, meter).map(|mut spot| {
            spot.point = surface.slide(spot.point, &mut spot.height, to - spot.point, meter);
            spot
        }))
    }

    pub(super) fn map_for(&mut self, map: MapId, point: Spot, radius: f32) -> Result<&Map> {
        let map = self.maps.require_mut("map", map.0)?;
        point.check("x and y")?;
        require_length("radius", radius)?;
        map.admit(radius).map(|()| &*map)
    }
}
