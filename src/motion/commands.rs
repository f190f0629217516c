//! Giving orders, and ending them.

use glam::Vec2;

use super::goals::NO_GOAL;
use super::mover::AT_REST;
use super::order::Order;
use super::planner::Job;
use super::{COAST_SECONDS, Destination, Guide, Motion, MoveOptions, MoveStatus, Mover, Progress};
use crate::base::budget::Meter;
use crate::base::hash::fold;
use crate::map::{Map, Maps};
use crate::paths::Spot;
use crate::spatial::Bodies;

impl Motion {
    /// Replaces the agent's order. The old one ends without a word.
    pub fn send(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, to: Destination, options: MoveOptions) {
        let body = bodies.traits[slot];
        let mut order = Order::new(to, options, body.radius, bodies);
        if let (Destination::Point(point), Some(map)) = (to, maps.get(body.map)) {
            // A point against a wall means as near to it as the body gets.
            let spot = Spot { point, height: options.height.unwrap_or(bodies.heights[slot]) };
            Spot { point: order.point, height: order.height } =
                map.surface(body.radius).clear(spot, &mut Meter::default()).unwrap_or(spot);
        }
        self.give(slot, bodies, maps, order);
    }

    pub(super) fn give(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, order: Order) {
        let map = maps.get(bodies.traits[slot].map);
        let old = std::mem::replace(&mut self.intents.orders[slot], order);
        let mover = &mut self.progress.movers[slot];
        if old.is_active && !old.is_scripted && !old.is_steered && old.same_trip(&order) {
            // Games repeat an order every frame. That must not keep restarting its search.
            self.intents.orders[slot].status = old.status;
            return;
        }
        let shift = (order.point - old.point).abs().max_element();
        let follows_on = old.is_active && !old.is_steered && map.is_some_and(|map| shift <= 2.0 * map.grain());
        mover.coast = match mover.guide {
            _ if !follows_on => 0,
            Guide::Wait => mover.coast,
            _ => (COAST_SECONDS * self.step_hz) as u16,
        };
        // A goal that moves a little at every frame would otherwise never see a long search to its end.
        let keeps_going = follows_on && !old.is_scripted && !old.waits() && !order.waits();
        let is_under_way = mover.guide == Guide::Route && !self.intents.routes[slot].is_partial;
        if !follows_on {
            mover.rank = AT_REST;
        }
        let search = self.progress.planner.searching_for;
        self.set_out(slot, bodies, maps);
        if keeps_going {
            self.progress.planner.searching_for = search;
            if is_under_way {
                self.progress.movers[slot].guide = Guide::Route;
            }
        }
    }

    /// Sends the agent along the game's own `points`, of which there is at least one.
    pub fn send_along(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, points: &[Vec2], options: MoveOptions) {
        let last = points[points.len() - 1];
        let body = bodies.traits[slot];
        let order = Order::new(Destination::Point(last), options, body.radius, bodies);
        self.intents.orders[slot] =
            Order { is_scripted: true, height: options.height.unwrap_or(bodies.heights[slot]), ..order };
        self.intents.routes[slot].set(points, options.waypoint_range);
        self.set_out(slot, bodies, maps);
    }

    pub(super) fn set_out(&mut self, slot: usize, bodies: &Bodies, maps: &Maps) {
        let (order, body) = (self.intents.orders[slot], bodies.traits[slot]);
        let map = maps.get(body.map);
        let Progress { movers, watches, goals, planner, .. } = &mut self.progress;
        let mover = &mut movers[slot];
        // Joining before leaving keeps the field of a goal that is both the old one and the new.
        let goal = match (self.intents.fields.get(order.field), map.and_then(Map::grid)) {
            _ if order.is_steered => NO_GOAL,
            (Some(field), _) => goals.hold(field.goal),
            (_, Some(grid)) => goals.join(grid, body, &order),
            _ => NO_GOAL,
        };
        let keeps_field = mover.guide == Guide::Field && goal == mover.goal;
        goals.leave(std::mem::replace(&mut mover.goal, goal));
        planner.forget(slot);
        watches[slot].reset(map.map_or(0, |map| map.version()), order.point);

        let place = u64::from(order.point.x.to_bits()) << 32 | u64::from(order.point.y.to_bits());
        let name = fold(order.field.0.into(), if order.target.is_some() { order.target.0.into() } else { place });
        (mover.queue, mover.is_near, mover.is_driven, mover.detour) =
            ((name >> 41) as u32 as f32 + 1.0, false, true, Mover::ONWARD);
        mover.guide = match map {
            _ if mover.guide == Guide::Cross => Guide::Cross,
            _ if order.is_steered => {
                // It is in nobody's queue.
                (mover.queue, mover.rank) = (-1.0 - slot as f32, 0.0);
                Guide::Free
            }
            _ if order.is_scripted => Guide::Route,
            _ if order.field.is_some() => Guide::Field,
            None => Guide::Direct,
            Some(_) if keeps_field => Guide::Field,
            Some(_) => {
                planner.request(slot, &mut watches[slot], Job::Plan);
                Guide::Wait
            }
        };
    }

    /// Ends the agent's order, if it has one, and reports it as cancelled.
    pub fn cancel(&mut self, slot: usize, bodies: &Bodies) {
        if self.intents.orders[slot].is_active {
            self.finish(slot, bodies, MoveStatus::Cancelled);
        }
    }

    /// Ends the agent's order, if it has one, without reporting it.
    pub fn withdraw(&mut self, slot: usize) {
        if self.intents.orders[slot].is_active {
            self.rest(slot, MoveStatus::Idle);
        }
    }

    pub(super) fn rest(&mut self, slot: usize, status: MoveStatus) {
        let (order, mover) = (&mut self.intents.orders[slot], &mut self.progress.movers[slot]);
        (order.is_active, order.status) = (false, status);
        self.intents.routes[slot].clear();
        self.progress.goals.leave(mover.goal);
        self.progress.planner.forget(slot);
        // One that has arrived stays in its queue, so that latecomers settle round it.
        let queue = if status == MoveStatus::Arrived { mover.queue } else { 0.0 };
        *mover = Mover {
            guide: if mover.guide == Guide::Cross { Guide::Cross } else { Guide::Rest },
            care: mover.care,
            pace: mover.pace,
            bulk: mover.bulk,
            mass: mover.mass,
            is_driven: mover.is_driven,
            queue,
            ..Mover::IDLE
        };
    }

    pub(super) fn finish(&mut self, slot: usize, bodies: &Bodies, status: MoveStatus) {
        self.report(slot, bodies, status);
        self.rest(slot, status);
    }

    pub(super) fn report(&mut self, slot: usize, bodies: &Bodies, status: MoveStatus) {
        let old = std::mem::replace(&mut self.intents.orders[slot].status, status);
        if status != old && status != MoveStatus::Moving {
            self.progress.stops.push((bodies.handle(slot), status));
        }
    }

    /// The agent can get no nearer for now. A chase or a field waits for things to change; any other order ends.
    pub(super) fn halt(&mut self, slot: usize, bodies: &Bodies, status: MoveStatus) {
        if !self.intents.orders[slot].waits() {
            return self.finish(slot, bodies, status);
        }
        self.report(slot, bodies, status);
        let mover = &mut self.progress.movers[slot];
        (mover.guide, mover.coast, mover.stride, mover.is_near) = (Guide::Wait, 0, 0.0, false);
    }

    /// The game has moved the agent. After a `jump` it needs a new route.
    pub fn displace(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, jump: bool) {
        if jump {
            self.dismount(slot, bodies, maps);
        }
        let (order, mover) = (&mut self.intents.orders[slot], &mut self.progress.movers[slot]);
        if !order.is_active {
            mover.queue = 0.0;
        } else if jump {
            (order.is_scripted, order.status, mover.coast) = (false, MoveStatus::Moving, 0);
            self.set_out(slot, bodies, maps);
        } else {
            self.progress.watches[slot].displaced = true;
        }
    }
}
