//! What is left of a trip, whatever guides it: which way, how far, and whether there is a way at all.

use glam::Vec2;

use super::{Guide, Motion, MoveStatus};
use crate::base::error::Result;
use crate::base::handle::Handle;
use crate::base::math::{min, split};
use crate::grid::Flow;
use crate::map::{Map, Maps};
use crate::spatial::Bodies;

/// How far a route is followed down a flow field, in half cells.
const MAX_STRIDES: usize = 400;

impl Motion {
    /// The heading and the cost left at a point of a field. The cost is infinite where no exit can be reached.
    pub fn sample_field(&self, field: Handle, point: Vec2, maps: &Maps) -> Result<(Vec2, f32)> {
        let field = self.exit_field(field)?;
        let (heading, left) = self.way_down(field.goal, point, point);
        Ok((heading, left * least_cost(maps.get(field.map))))
    }

    pub(super) fn way_down(&self, goal: u32, point: Vec2, destination: Vec2) -> (Vec2, f32) {
        let straight = |to: Vec2, beyond: f32| (split(to - point).0, to.distance(point) + beyond);
        match self.progress.goals.field(goal).map_or(Flow::Lost, |field| field.flow_at(point, false)) {
            Flow::Lost => (Vec2::ZERO, f32::INFINITY),
            Flow::InView => straight(destination, 0.0),
            Flow::Along(heading, left) => (heading, left),
            Flow::Gate(gate) => straight(gate.from.point, gate.cost),
        }
    }

    /// How far the agent has still to go: 0 once it has arrived, and infinite while it has no way.
    pub fn distance_left(&self, slot: usize, bodies: &Bodies, maps: &Maps) -> f32 {
        let (mover, order, position) =
            (&self.progress.movers[slot], &self.intents.orders[slot], bodies.positions[slot]);
        let destination = order.destination(bodies).unwrap_or(position);
        #[cfg(feature = "groups")]
        if let Some(left) = self.shared_route(slot, &mut |_| {}) {
            return left;
        }
        match mover.guide {
            Guide::Rest if order.status == MoveStatus::Arrived => 0.0,
            // Over a link, and until it has found its way on from there, the last figure stands.
            Guide::Cross | Guide::Wait if order.status == MoveStatus::Moving && mover.rank >= 0.0 => mover.rank,
            Guide::Free if order.range < 0.0 => f32::INFINITY,
            Guide::Direct | Guide::Free => position.distance(destination),
            Guide::Route => self.intents.routes[slot].length_from(position),
            Guide::Field => {
                self.way_down(mover.goal, position, destination).1 * least_cost(maps.get(bodies.traits[slot].map))
            }
            _ => f32::INFINITY,
        }
    }

    /// Where the agent stands, and then the corners of its way as far as the next link.
    pub fn route(&self, slot: usize, bodies: &Bodies, maps: &Maps) -> Vec<Vec2> {
        let (mover, order) = (&self.progress.movers[slot], &self.intents.orders[slot]);
        let (destination, mut route) = (order.destination(bodies).unwrap_or(order.point), vec![bodies.positions[slot]]);
        #[cfg(feature = "groups")]
        if self.shared_route(slot, &mut |corner| route.push(corner)).is_some() {
            return route;
        }
        match (mover.guide, maps.get(bodies.traits[slot].map)) {
            (Guide::Direct, _) => route.push(destination),
            (Guide::Route, _) => self.intents.routes[slot].ahead.iter().rev().for_each(|&corner| route.push(corner)),
            (Guide::Field, Some(map)) => self.walk_field(mover.goal, destination, 0.5 * map.grain(), &mut route),
            _ => {}
        }
        route
    }

    /// An agent on a field has no route of its own, so this walks the field for it, as far as an exit or a link.
    fn walk_field(&self, goal: u32, destination: Vec2, stride: f32, route: &mut Vec<Vec2>) {
        let (mut point, mut last) = (route[0], Vec2::ZERO);
        for _ in 0..MAX_STRIDES {
            let (heading, left) = self.way_down(goal, point, destination);
            if left == f32::INFINITY || heading.dot(last) < -0.9 {
                return;
            }
            // A straight stretch is one leg.
            if heading.dot(last) > 0.9999 {
                route.pop();
            }
            (point, last) = (point + heading * min(stride, left), heading);
            route.push(point);
            if left <= stride {
                return;
            }
        }
    }

    /// Whether the agent has an order, and the map as it is now connects it to where that leads.
    pub fn has_way(&self, slot: usize, bodies: &Bodies, map: &Map) -> bool {
        let order = &self.intents.orders[slot];
        let from = self.crossing(slot).map_or(bodies.spot(slot), |crossing| crossing.to);
        order.is_active
            && !order.is_steered
            && match (self.intents.fields.get(order.field), map.grid()) {
                (Some(field), Some(grid)) => field.serves(grid, from.point),
                _ => order.spot(bodies).is_some_and(|to| map.connects(from, to, bodies.traits[slot].radius)),
            }
    }
}

fn least_cost(map: Option<&Map>) -> f32 {
    map.and_then(Map::grid).map_or(1.0, |grid| grid.tiles.least_cost)
}
