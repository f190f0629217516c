//! Reports on trips and flow fields, for `js/debug`.

use glam::Vec2;

use super::mover::Guide;
use super::{Motion, MoveStatus};
use crate::base::report::{Position, reported};
use crate::map::{Map, Maps};
use crate::spatial::Bodies;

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
        Formation = "formation",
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
        /// Who is in its way, or was when it got stuck; or 0.
        blocker: u32,
        /// The group that it is in, or 0.
        group: u32,
        /// Where it should be now, in its group or beside its leader.
        place: Option<Position>,
        /// Its turn rate or its acceleration keeps it from the velocity that it wants.
        turning: bool,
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
    fn in_the_way(&self, slot: usize) -> u32 {
        let mover = &self.progress.movers[slot];
        if mover.is(super::flag::YIELDING) { self.progress.ways[slot].claimant } else { mover.blocker }
    }

    pub fn report_trip(&self, slot: usize, bodies: &Bodies, maps: &Maps) -> TripReport {
        let (order, mover) = (&self.intents.orders[slot], &self.progress.movers[slot]);
        let chased = bodies.position_of(order.target);
        let (destination, route) = (chased.unwrap_or(order.point), self.route(slot, bodies, maps));
        let guide = match mover.guide {
            Guide::Rest => GuideReport::None,
            Guide::Cross => GuideReport::Link,
            Guide::Free => GuideReport::Steering,
            Guide::Wait => GuideReport::Waiting,
            _ if self.shared_route(slot, &mut |_| {}).is_some() => GuideReport::Formation,
            Guide::Direct => GuideReport::Direct,
            Guide::Route => GuideReport::Route,
            Guide::Field => GuideReport::Field,
        };
        let blocker = match bodies.handles.by_slot().get(self.in_the_way(slot) as usize) {
            _ if order.status == MoveStatus::Stuck && !order.is_active => self.progress.monitors[slot].stuck_on.0,
            agent => agent.map_or(0, |agent| agent.0),
        };
        TripReport {
            guide,
            goal: (!order.field.is_some()).then(|| destination.into()),
            chasing: chased.map_or(0, |_| order.target.0),
            route: if route.len() > 1 { route.into_iter().map(Position::from).collect() } else { Vec::new() },
            speed: mover.pace * self.step_hz,
            queueing: mover.is(super::flag::QUEUED),
            blocker,
            group: self.group_of(slot).0,
            place: self.place_in_group(slot).or(self.place_by_leader(slot, bodies)).map(Position::from),
            turning: self.is_held_back(slot),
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
