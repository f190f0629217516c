//! Getting agents where they were sent.
//!
//! An [`Order`] says where. The planner finds a route or joins a shared flow field, steering turns that into a
//! heading, avoidance bends and shortens the stride, and `advance` moves the body. `watch` notices when a trip goes
//! wrong.

mod advance;
mod avoid;
mod effects;
mod goals;
mod groups;
mod order;
mod planner;
mod route;
mod sizes;
mod steer;
mod watch;

use glam::Vec2;

pub use self::avoid::Crowd;
pub use self::effects::{Effect, EffectKind, Stacking};
use self::goals::{Goals, NO_GOAL};
use self::order::Order;
pub use self::order::{Avoidance, Destination, Gait, MoveOptions, MoveStatus};
use self::planner::{Job, Planner};
use self::route::Route;
use self::watch::Watch;
use crate::base::budget::Meter;
use crate::base::codec::{stored, stored_enum};
use crate::base::handle::{Handle, put};
use crate::base::hash::fold;
use crate::base::rota::Rota;
use crate::grid::Maps;
use crate::spatial::Bodies;

/// The rank of an agent that is going nowhere. It is below any distance, so those bound for its spot queue behind it.
const AT_REST: f32 = -1.0;
/// How long an agent keeps its heading while it waits for a route to almost the same place.
const COAST_SECONDS: f32 = 0.5;

/// Where an agent's heading comes from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Guide {
    #[default]
    Rest,
    /// It has an order, but no way there yet.
    Wait,
    /// Straight at the destination.
    Direct,
    Route,
    Field,
}
stored_enum!(Guide { 0 => Rest, 1 => Wait, 2 => Direct, 3 => Route, 4 => Field });

/// What the stages of a step pass to each other about one agent.
#[derive(Clone, Copy, Default)]
struct Mover {
    guide: Guide,
    /// A chaser that has caught up with its target.
    is_near: bool,
    /// Its field does not reach where it stands.
    is_lost: bool,
    /// Nothing but other bodies lies between it and its destination.
    is_in_view: bool,
    /// It has been sent somewhere at some time. If the game moves it, its velocity is then an instruction.
    is_driven: bool,
    /// If the game moves it: the steps since it last did, and between the two times before that.
    unmoved: [u16; 2],
    /// 1 or -1 while it steps sideways to get round something, and otherwise 0.
    detour: f32,
    /// Steps left in which to keep going without guidance.
    coast: u16,
    goal: u32,
    /// Distance a step at full speed.
    pace: f32,
    /// The radius that other bodies keep clear of; 0 for none.
    bulk: f32,
    mass: f32,
    /// Equal for agents bound for the same place. They queue behind each other, and swerve round everyone else.
    queue: f32,

    // From steering.
    heading: Vec2,
    stride: f32,
    /// The distance left, which orders a queue.
    rank: f32,

    // From avoidance.
    push: Vec2,
    swerve: Vec2,
    /// How far it may advance before it is too deep in the body ahead.
    room: f32,
    /// The lowest rank among those just ahead in its queue.
    lead: f32,
}
stored!(Mover {
    guide,
    is_near,
    is_lost,
    is_in_view,
    is_driven,
    unmoved,
    detour,
    coast,
    goal,
    pace,
    bulk,
    mass,
    queue,
    heading,
    stride,
    rank,
    push,
    swerve,
    room,
    lead
});

impl Mover {
    /// Whether those ahead in its queue leave it less than its stride.
    fn is_held_up(&self) -> bool {
        self.lead < f32::INFINITY && self.room < self.stride
    }

    const IDLE: Self = Self {
        guide: Guide::Rest,
        is_near: false,
        is_lost: false,
        is_in_view: false,
        is_driven: false,
        unmoved: [u16::MAX, 1],
        detour: 0.0,
        coast: 0,
        goal: NO_GOAL,
        pace: 0.0,
        bulk: 0.0,
        mass: 1.0,
        queue: 0.0,
        heading: Vec2::ZERO,
        stride: 0.0,
        rank: AT_REST,
        push: Vec2::ZERO,
        swerve: Vec2::ZERO,
        room: f32::INFINITY,
        lead: f32::INFINITY,
    };
}

/// What the game asked for. Snapshots keep this across versions.
#[derive(Clone, Default)]
pub struct Intents {
    gaits: Vec<Gait>,
    orders: Vec<Order>,
    routes: Vec<Route>,
    effects: Vec<Vec<Effect>>,
    /// The slots that may have effects.
    affected: Vec<u32>,
}
stored!(Intents { gaits, orders, routes, effects, affected });

/// Work in progress, which can be started again from the [`Intents`].
#[derive(Clone, Default)]
pub struct Progress {
    movers: Vec<Mover>,
    watches: Vec<Watch>,
    goals: Goals,
    planner: Planner,
    avoidance: Rota,
    /// The mean stride of those who moved in the last step.
    typical_stride: f32,
    /// Whether a map has been edited since the last step, and so someone may be in a wall.
    walls_changed: bool,
    /// Who has stopped and why, until the world reports it.
    stops: Vec<(Handle, MoveStatus)>,
}
stored!(Progress { movers, watches, goals, planner, avoidance, typical_stride, walls_changed, stops });

pub struct Motion {
    pub intents: Intents,
    pub progress: Progress,
    step_hz: f32,
}

impl Motion {
    pub fn new(step_hz: f32) -> Self {
        Self { intents: Intents::default(), progress: Progress::default(), step_hz }
    }

    /// Whether what was read from a snapshot fits together. Without its progress, every trip is planned again.
    pub fn revive(&mut self, has_progress: bool, bodies: &Bodies, maps: &Maps) -> bool {
        let (Intents { gaits, orders, routes, effects, affected }, slots) = (&self.intents, bodies.slots());
        if [gaits.len(), orders.len(), routes.len(), effects.len()] != [slots; 4]
            || affected.iter().any(|&slot| slot as usize >= slots)
            || !gaits.iter().all(Gait::is_sound)
        {
            return false;
        }
        if !has_progress {
            self.progress.movers.resize(slots, Mover::IDLE);
            self.progress.watches.resize(slots, Watch::default());
            for slot in bodies.live_slots() {
                self.set_gait(slot, bodies, self.intents.gaits[slot]);
                if self.intents.orders[slot].is_active {
                    self.set_out(slot, bodies, maps);
                }
            }
        }
        [self.progress.movers.len(), self.progress.watches.len()] == [slots; 2]
    }

    /// Adds an agent that cannot move until it is [given a gait](Self::set_gait).
    pub fn add(&mut self, slot: usize, bodies: &Bodies) {
        let is_listed = self.intents.gaits.get(slot).is_some_and(|old| old.is_listed);
        let gait = Gait { scale: 1.0, mass: 1.0, is_listed, ..Gait::default() };
        self.intents.effects.resize_with(bodies.slots(), Vec::new);
        put(&mut self.intents.gaits, slot, gait);
        put(&mut self.intents.orders, slot, Order::default());
        put(&mut self.progress.movers, slot, Mover::IDLE);
        // A reused slot keeps its route's memory, and its place in the planner's queues.
        self.intents.routes.resize_with(bodies.slots(), Route::default);
        self.progress.watches.resize(bodies.slots(), Watch::default());
    }

    pub fn remove(&mut self, slot: usize) {
        self.rest(slot, MoveStatus::Idle);
        self.intents.effects[slot].clear();
        self.progress.movers[slot] = Mover::IDLE;
    }

    pub fn gait(&self, slot: usize) -> Gait {
        self.intents.gaits[slot]
    }

    pub fn set_gait(&mut self, slot: usize, bodies: &Bodies, gait: Gait) {
        let (mover, body) = (&mut self.progress.movers[slot], bodies.traits[slot]);
        mover.pace = gait.current_speed() * gait.scale / self.step_hz;
        mover.bulk = if gait.avoidance == Avoidance::None { 0.0 } else { body.radius };
        mover.mass = if body.external { Gait::IMMOVABLE } else { gait.mass };
        self.intents.gaits[slot] = gait;
    }

    /// Replaces the agent's order. The old one ends without a word.
    pub fn send(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, to: Destination, options: MoveOptions) {
        let body = bodies.traits[slot];
        let grid = maps.get(body.map);
        let mut order = Order::new(to, options, body.radius, bodies);
        if let (Destination::Point(point), Some(grid)) = (to, grid) {
            // A point against a wall means as near to it as the body gets.
            order.point = grid.walls_for(body.radius).clear(point, &mut Meter::default()).unwrap_or(point);
        }
        let old = std::mem::replace(&mut self.intents.orders[slot], order);
        let mover = &mut self.progress.movers[slot];
        if old.is_active && !old.is_scripted && old.same_trip(&order) {
            // Games repeat an order every frame. That must not keep restarting its search.
            self.intents.orders[slot].status = old.status;
            return;
        }
        let shift = (order.point - old.point).abs().max_element();
        let follows_on = old.is_active && grid.is_some_and(|grid| shift <= 2.0 * grid.tiles.cell_size);
        mover.coast = match mover.guide {
            _ if !follows_on => 0,
            Guide::Wait => mover.coast,
            _ => (COAST_SECONDS * self.step_hz) as u16,
        };
        // A goal that moves a little at every frame would otherwise never see a long search to its end.
        let keeps_going = follows_on && !old.is_scripted && !old.target.is_some() && !order.target.is_some();
        let is_under_way = mover.guide == Guide::Route && !self.intents.routes[slot].is_partial;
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
        self.intents.orders[slot] = Order { is_scripted: true, ..order };
        self.intents.routes[slot].set(points, options.waypoint_range);
        self.set_out(slot, bodies, maps);
    }

    fn set_out(&mut self, slot: usize, bodies: &Bodies, maps: &Maps) {
        let (order, body) = (self.intents.orders[slot], bodies.traits[slot]);
        let grid = maps.get(body.map);
        let Progress { movers, watches, goals, planner, .. } = &mut self.progress;
        let mover = &mut movers[slot];
        // Joining before leaving keeps the field of a goal that is both the old one and the new.
        let goal = grid.map_or(NO_GOAL, |grid| goals.join(grid, body, &order));
        let keeps_field = mover.guide == Guide::Field && goal == mover.goal;
        goals.leave(std::mem::replace(&mut mover.goal, goal));
        planner.forget(slot);
        watches[slot].reset(grid.map_or(0, |grid| grid.version()), order.point);

        let place = u64::from(order.point.x.to_bits()) << 32 | u64::from(order.point.y.to_bits());
        let name = fold(0, if order.target.is_some() { order.target.0.into() } else { place });
        (mover.queue, mover.is_near, mover.is_driven, mover.detour) =
            ((name >> 41) as u32 as f32 + 1.0, false, true, 0.0);
        mover.guide = match grid {
            _ if order.is_scripted => Guide::Route,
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

    fn rest(&mut self, slot: usize, status: MoveStatus) {
        let (order, mover) = (&mut self.intents.orders[slot], &mut self.progress.movers[slot]);
        (order.is_active, order.status) = (false, status);
        self.intents.routes[slot].clear();
        self.progress.goals.leave(mover.goal);
        self.progress.planner.forget(slot);
        // One that has arrived stays in its queue, so that latecomers settle round it.
        let queue = if status == MoveStatus::Arrived { mover.queue } else { 0.0 };
        *mover = Mover {
            pace: mover.pace,
            bulk: mover.bulk,
            mass: mover.mass,
            is_driven: mover.is_driven,
            queue,
            ..Mover::IDLE
        };
    }

    fn finish(&mut self, slot: usize, bodies: &Bodies, status: MoveStatus) {
        self.report(slot, bodies, status);
        self.rest(slot, status);
    }

    fn report(&mut self, slot: usize, bodies: &Bodies, status: MoveStatus) {
        let old = std::mem::replace(&mut self.intents.orders[slot].status, status);
        if status != old && status != MoveStatus::Moving {
            self.progress.stops.push((bodies.handle(slot), status));
        }
    }

    /// The agent can get no nearer for now. A chase waits for things to change; any other order ends.
    fn halt(&mut self, slot: usize, bodies: &Bodies, status: MoveStatus) {
        if !self.intents.orders[slot].target.is_some() {
            return self.finish(slot, bodies, status);
        }
        self.report(slot, bodies, status);
        let mover = &mut self.progress.movers[slot];
        (mover.guide, mover.coast, mover.stride, mover.is_near) = (Guide::Wait, 0, 0.0, false);
    }

    /// The game has moved the agent. After a `jump` it needs a new route.
    pub fn displace(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, jump: bool) {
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

    pub fn note_edit(&mut self) {
        self.progress.walls_changed = true;
    }

    pub fn status(&self, slot: usize) -> MoveStatus {
        let mover = &self.progress.movers[slot];
        let unguided = mover.guide == Guide::Wait
            || mover.guide == Guide::Field && mover.is_lost && self.progress.goals.is_pending(mover.goal);
        match self.intents.orders[slot].status {
            MoveStatus::Moving if unguided => MoveStatus::Planning,
            status => status,
        }
    }

    pub fn is_chasing(&self, slot: usize) -> bool {
        self.intents.orders[slot].is_active && self.intents.orders[slot].target.is_some()
    }

    pub fn drain_stops(&mut self) -> impl Iterator<Item = (Handle, MoveStatus)> {
        self.progress.stops.drain(..)
    }
}
