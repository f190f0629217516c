//! The polygons as a search among hazards sees them.

use glam::Vec2;

use super::geometry::contains;
use super::{NONE, NavMesh};
use crate::base::budget::Meter;
use crate::base::handle::Handle;
use crate::base::math::clamp;
use crate::paths::{Place, Spot, VisitExit};

/// A gate is crossed at its ends, and at this many points between them at most.
const MAX_CROSSINGS: f32 = 4.0;

impl NavMesh {
    pub fn place_in_polygon(&self, spot: Spot, meter: &mut Meter) -> Option<Place> {
        self.snap(spot, meter).map(|found| Place {
            spot: Spot { point: self.point_for(spot, &found), ..found.spot },
            area: found.polygon,
        })
    }

    pub fn spot_in_polygon(&self, id: u32, point: Vec2) -> Option<Spot> {
        let polygon = self.polygons.get(id as usize)?;
        (polygon.bounds.holds(point) && contains(&polygon.ring, point))
            .then(|| Spot { point, height: self.height_at(id, point) })
    }

    pub fn cost_of_polygon(&self, id: u32) -> f32 {
        self.polygons.get(id as usize).map_or(1.0, |polygon| polygon.cost / self.least_cost)
    }

    /// Visits points along the polygon's gates, and the links that start in it.
    pub fn visit_ways_out(&self, id: u32, visit: &mut VisitExit) {
        let Some(polygon) = self.polygons.get(id as usize) else { return };
        for side in polygon.sides.windows(2).filter(|side| side[0].across != NONE) {
            let (a, b, area) = (side[0].start, side[1].start, side[0].across);
            let parts = clamp((a.distance(b) / self.grain()).floor(), 1.0, MAX_CROSSINGS + 1.0);
            for part in 0..parts as u32 + 1 {
                // Right on a corner it would be unclear which floor a body is on.
                let point = a + (b - a) * clamp(part as f32 / parts, 0.01, 0.99);
                visit(
                    point,
                    Place { spot: Spot { point, height: self.height_at(area, point) }, area },
                    Handle::NONE,
                    0.0,
                );
            }
        }
        for link in &self.links {
            if let Some([from, to]) = link.ends.as_ref().filter(|[from, _]| from.polygon == id) {
                let cost = link.crossing.cost / self.least_cost;
                visit(from.spot.point, Place { spot: to.spot, area: to.polygon }, link.crossing.link, cost);
            }
        }
    }
}
