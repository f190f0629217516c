//! Giving orders, and ending them.

use glam::Vec2;

use super::goals::NO_GOAL;
use super::mover::{AT_REST, NO_QUEUE, NOBODY};
use super::order::{Order, Role};
use super::path_queue::Job;
use super::{COAST_SECONDS, Destination, Guide, Locomotion, Motion, MoveOptions, MoveStatus, Mover, Progress, flag};
use crate::base::budget::Meter;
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
        let is_plain = !old.is_scripted && !old.is_steered && old.role != Role::Member;
        if old.is_active && is_plain && old.same_trip(&order) && !old.is_returning() {
            // Games repeat an order every frame. That must not keep restarting its search.
            self.intents.orders[slot].status = old.status;
            if old.range != order.range {
                self.progress.schedule.wake(slot);
            }
            return;
        }
        let shift = (order.point - bodies.position_of(old.target).unwrap_or(old.point)).abs().max_element();
        let follows_on = old.is_active && !old.is_steered && map.is_some_and(|map| shift <= 2.0 * map.grain());
        mover.coast = match mover.guide {
            _ if !follows_on => 0,
            Guide::Wait => mover.coast,
            _ => (COAST_SECONDS * self.step_hz) as u32,
        };
        // A goal that moves a little at every frame would otherwise never see a long search to its end.
        let keeps_going = follows_on && !old.is_scripted && !old.waits() && !order.waits();
        let is_under_way = mover.guide == Guide::Route && !self.intents.routes[slot].is_partial;
        if !follows_on {
            mover.rank = AT_REST;
        }
        if !follows_on || old.is_returning() {
            self.begin_trip(slot);
        }
        let search = self.progress.paths.searching_for;
        self.set_out(slot, bodies, maps);
        if keeps_going {
            self.progress.paths.searching_for = search;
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
        self.begin_trip(slot);
        self.set_out(slot, bodies, maps);
    }

    #[inline(always)]
    pub(super) fn begin_trip(&mut self, slot: usize) {
        self.progress.ways[slot].standing.begin_trip(slot, self.progress.step, self.intents.locomotions[slot].priority);
    }

    pub(super) fn set_out(&mut self, slot: usize, bodies: &Bodies, maps: &Maps) {
        let (order, body) = (&self.intents.orders[slot], &bodies.traits[slot]);
        let map = maps.get(body.map);
        let Progress { movers, monitors, ways, goals, paths, schedule, step, target_changed, .. } = &mut self.progress;
        if bodies.handles.contains(order.target) {
            movers[order.target.slot()].flags |= flag::CHASED;
        } else {
            *target_changed |= order.target.is_some();
        }
        let mover = &mut movers[slot];
        // Joining before leaving keeps the field of a goal that is both the old one and the new.
        let goal = match self.intents.fields.get(order.field) {
            _ if order.is_steered => NO_GOAL,
            Some(field) => goals.hold(field.goal),
            None if map.is_none() && !order.target.is_some() => NO_GOAL,
            None => goals.join(map.and_then(Map::grid), body, order),
        };
        let keeps_field = mover.guide == Guide::Field && goal == mover.goal;
        let old = std::mem::replace(&mut mover.goal, goal);
        if old != NO_GOAL {
            goals.leave(old);
        }
        paths.forget(slot);
        monitors[slot].reset(map.map_or(0, |map| map.version()), order.point, *step);
        schedule.wake(slot);

        mover.flags = mover.flags & flag::LASTING | flag::DRIVEN | flag::FRESH;
        mover.set(flag::IN_HORDE, goals.is_horde(goal));
        mover.priority = ways[slot].standing.priority(order);
        (mover.queue, mover.next_check) =
            (order.queue(slot), step.saturating_add(1 + slot as u32 % self.intervals.check));
        mover.target = if order.target.is_some() { order.target.slot() as u32 } else { NOBODY };
        mover.guide = match map {
            _ if mover.guide == Guide::Cross => Guide::Cross,
            _ if order.is_steered => {
                mover.rank = 0.0;
                Guide::Free
            }
            _ if mover.is(flag::OUTSIDE) => Guide::Wait,
            _ if order.is_scripted => Guide::Route,
            _ if order.field.is_some() => Guide::Field,
            None => Guide::Direct,
            Some(_) if keeps_field => Guide::Field,
            Some(_) => {
                paths.request(slot, &mut monitors[slot], Job::Plan);
                Guide::Wait
            }
        };
        if self.progress.movers[slot].mass == Locomotion::ROOTED_MASS {
            // It may have been holding its position.
            self.apply_locomotion(slot, bodies);
        }
    }

    /// Cancels the orders whose target is gone, and wakes the chasers whose target has jumped.
    #[inline(never)]
    pub(super) fn review_chases(&mut self, bodies: &Bodies, meter: &mut Meter) {
        meter.spend(bodies.index.count() / 4);
        bodies.index.members.for_each(|slot| {
            let order = &self.intents.orders[slot];
            let target = order.target.slot();
            if !order.is_active || !order.target.is_some() {
            } else if !bodies.handles.contains(order.target) {
                self.finish(slot, bodies, MoveStatus::Cancelled);
            } else if self.progress.movers[target].is(flag::JUMPED) {
                self.progress.movers[slot].flags |= flag::FRESH;
                self.progress.schedule.wake(slot);
            }
        });
        bodies.index.members.for_each(|slot| self.progress.movers[slot].flags &= !flag::JUMPED);
    }

    /// Ends the agent's order, if it has one, and reports it as cancelled.
    pub fn cancel(&mut self, slot: usize, bodies: &Bodies) {
        self.intents.orders[slot].role = Role::Alone;
        if self.intents.orders[slot].is_active {
            self.finish(slot, bodies, MoveStatus::Cancelled);
        } else if std::mem::take(&mut self.intents.orders[slot].is_holding) {
            self.apply_locomotion(slot, bodies);
        }
    }

    /// Ends the agent's order, if it has one, without reporting it.
    pub fn withdraw(&mut self, slot: usize) {
        let order = &self.intents.orders[slot];
        if order.is_active && !order.is_returning() && order.role != Role::Member {
            self.rest(slot, MoveStatus::Idle);
        }
    }

    pub(super) fn rest(&mut self, slot: usize, status: MoveStatus) {
        let (order, mover) = (&mut self.intents.orders[slot], &mut self.progress.movers[slot]);
        (order.is_active, order.status) = (false, status);
        self.intents.routes[slot].clear();
        if mover.goal != NO_GOAL {
            self.progress.goals.leave(mover.goal);
        }
        self.progress.paths.forget(slot);
        self.progress.schedule.wake(slot);
        // One that has arrived stays in its queue, so that latecomers settle round it.
        let queue = if status == MoveStatus::Arrived { mover.queue } else { NO_QUEUE };
        let Mover { longest_interval, brief, pace, bulk, mass, knockback, step, velocity, .. } = *mover;
        *mover = Mover {
            guide: if mover.guide == Guide::Cross { Guide::Cross } else { Guide::Rest },
            flags: mover.flags & flag::LASTING,
            queue,
            longest_interval,
            brief,
            pace,
            bulk,
            mass,
            knockback,
            step,
            velocity,
            ..Mover::IDLE
        };
    }

    pub(super) fn finish(&mut self, slot: usize, bodies: &Bodies, status: MoveStatus) {
        // The game has heard of the arrival, and is not told how going back there ends.
        let status = if self.intents.orders[slot].is_returning() { MoveStatus::Arrived } else { status };
        self.report(slot, bodies, status);
        self.rest(slot, status);
    }

    pub(super) fn report(&mut self, slot: usize, bodies: &Bodies, status: MoveStatus) {
        let old = std::mem::replace(&mut self.intents.orders[slot].status, status);
        if status != old && status != MoveStatus::Moving && self.intents.orders[slot].role != Role::Member {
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
        (mover.guide, mover.coast, mover.stride, mover.flags) = (Guide::Wait, 0, 0.0, mover.flags & !flag::NEAR);
        self.progress.schedule.wake(slot);
    }

    /// The game has moved the agent. After a `jump` it needs a new route.
    pub fn displace(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, jump: bool) {
        if jump {
            self.dismount(slot, bodies, maps);
            #[cfg(feature = "inertia")]
            self.lose_momentum(slot);
        }
        if self.intents.orders[slot].is_returning() {
            self.rest(slot, MoveStatus::Arrived);
        }
        self.progress.schedule.wake(slot);
        let (mover, radius) = (&mut self.progress.movers[slot], bodies.traits[slot].radius);
        if mover.is(flag::CHASED)
            && (jump
                || bodies.positions[slot].distance(bodies.previous[slot])
                    > 2.0 * radius + 3.0 * mover.velocity.length())
        {
            (mover.flags, self.progress.target_changed) = (mover.flags | flag::JUMPED, true);
        }
        self.progress.rates[slot].pending = self.progress.rates[slot].pending.saturating_add(1);
        if !bodies.traits[slot].external || jump {
            self.note_place(slot, bodies, maps);
        }
        let (order, mover) = (&mut self.intents.orders[slot], &mut self.progress.movers[slot]);
        if !order.is_active {
            (mover.queue, mover.flags) = (NO_QUEUE, mover.flags & !(flag::POSTED | flag::OFF_POST));
        } else if jump {
            (order.is_scripted, order.status, mover.coast) = (false, MoveStatus::Moving, 0);
            self.set_out(slot, bodies, maps);
        } else {
            self.progress.monitors[slot].displaced = true;
        }
    }
}
