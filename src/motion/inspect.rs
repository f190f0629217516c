//! Reports on trips and flow fields, for `js/debug`.

use glam::Vec2;

use super::Motion;
use super::mover::Guide;
use crate::base::math::min;
use crate::base::report::{Position, reported};
use crate::map::{Map, Maps};
use crate::spatial::Bodies;

/// How far a route is followed down a flow field, in half cells.
const MAX_STRIDES: usize = 400;

reported! {
    /// What an agent gets its heading from.
    pub enum GuideReport {
        #[default]
        None = "none",
        Link = "link",
        Steering = "steering",
        Waiting = "waiting",
        Direct = "direct",
        Route = "route",
        Field = "field",
    }
}

reported! {
    /// An agent's last order, whether or not that has ended.
    pub struct TripReport {
        guide: GuideReport,
        /// There is none for one of the game's flow fields.
        goal: Option<Position>,
        /// Whom it is chasing, or 0.
        chasing: u32,
        /// The way ahead from where it stands, as far as the next link.
        route: Vec<Position>,
        speed: f32,
        queueing: bool,
    }

    pub struct FieldReport {
        /// The core's number for it, which crowds' fields have too.
        number: u32,
        /// The game's handles for it.
        ids: Vec<u32>,
        map: u32,
        destination: Position,
    }

    /// The heading and the cost left at one point of a field.
    pub struct FlowReport {
        x: f32,
        y: f32,
        left: f32,
    }
}

impl Motion {
    pub fn report_trip(&self, slot: usize, bodies: &Bodies, maps: &Maps) -> TripReport {
        let (order, mover) = (&self.intents.orders[slot], &self.progress.movers[slot]);
        let chased = bodies.position_of(order.target);
        let (destination, mut route) = (chased.unwrap_or(order.point), vec![bodies.positions[slot]]);
        let guide = match mover.guide {
            Guide::Rest => GuideReport::None,
            Guide::Cross => GuideReport::Link,
            Guide::Free => GuideReport::Steering,
            Guide::Wait => GuideReport::Waiting,
            Guide::Direct => GuideReport::Direct,
            Guide::Route => GuideReport::Route,
            Guide::Field => GuideReport::Field,
        };
        match (guide, maps.get(bodies.traits[slot].map)) {
            (GuideReport::Direct, _) => route.push(destination),
            (GuideReport::Route, _) => route.extend(self.intents.routes[slot].ahead.iter().rev()),
            (GuideReport::Field, Some(map)) => self.walk_field(mover.goal, destination, 0.5 * map.grain(), &mut route),
            _ => {}
        }
        TripReport {
            guide,
            goal: (!order.field.is_some()).then(|| destination.into()),
            chasing: chased.map_or(0, |_| order.target.0),
            route: if route.len() > 1 { route.into_iter().map(Position::from).collect() } else { Vec::new() },
            speed: mover.pace * self.step_hz,
            queueing: mover.is(super::flag::QUEUED),
        }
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

    /// Every goal that has a field.
    pub fn report_fields(&self, maps: &Maps) -> Vec<FieldReport> {
        let (fields, mut reports) = (&self.intents.fields, Vec::new());
        for (goal, map) in self.progress.goals.with_fields() {
            if let Some((grid, field)) = maps.get(map).and_then(Map::grid).zip(self.progress.goals.field(goal)) {
                let handles = (0..fields.slots()).map(|slot| fields.handle_at(slot));
                let own = handles.filter(|&handle| fields.get(handle).is_some_and(|field| field.goal == goal));
                let (ids, destination) = (own.map(|handle| handle.0).collect(), grid.centre(field.goal).into());
                reports.push(FieldReport { number: goal, ids, map: map.0, destination });
            }
        }
        reports
    }

    pub fn report_flow(&self, goal: u32, point: Vec2, destination: Vec2) -> FlowReport {
        let (Vec2 { x, y }, left) = self.way_down(goal, point, destination);
        FlowReport { x, y, left }
    }
}
