//! An agent that is outside its grid walks straight to the nearest floor, and looks for its route from there.

use super::flag::OUTSIDE;
use super::{Guide, Motion};
use crate::base::budget::Meter;
use crate::base::math::{min, split};
use crate::map::{Map, Maps};
use crate::spatial::Bodies;

impl Motion {
    /// Call it when the game has put an agent somewhere.
    pub fn note_place(&mut self, slot: usize, bodies: &Bodies, maps: &Maps) {
        let (body, point) = (bodies.traits[slot], bodies.positions[slot]);
        let is_outside = !body.external && maps.get(body.map).is_some_and(|map| is_outside(map, point));
        let mover = &mut self.progress.movers[slot];
        mover.set(OUTSIDE, is_outside && mover.guide != Guide::Cross);
    }

    pub(super) fn walk_in(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, meter: &mut Meter) {
        let (body, spot, mover) = (bodies.traits[slot], bodies.spot(slot), &mut self.progress.movers[slot]);
        let Some(map) = maps.get(body.map) else { return mover.set(OUTSIDE, false) };
        if map
            .surface(body.radius)
            .clear(spot, meter)
            .is_some_and(|clear| clear.point.distance(spot.point) <= 0.01 * map.grain())
        {
            mover.flags &= !OUTSIDE;
            if self.intents.orders[slot].is_active {
                self.set_out(slot, bodies, maps);
            }
        } else if mover.guide.is_under_way() {
            let entry = map.surface(body.radius).place(spot, meter).unwrap_or(spot);
            let (heading, distance) = split(entry.point - spot.point);
            (mover.heading, mover.stride, mover.interval) =
                (heading, min(mover.pace, distance), mover.longest_interval);
            mover.update_within(distance - body.radius, mover.pace);
            mover.rank =
                self.intents.orders[slot].destination(bodies).map_or(0.0, |to| to.distance(entry.point)) + distance;
        }
    }
}

pub fn is_outside(map: &Map, point: glam::Vec2) -> bool {
    map.grid().is_some_and(|grid| !grid.tiles.lattice.covers(grid.to_cells(point)))
}
