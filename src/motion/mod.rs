//! Getting agents where they were sent.
//!
//! An [`Order`] says where. The path queue finds a route or joins a shared flow field. In each of the agent's updates,
//! `follow` turns that into a heading, `avoid` into a velocity among its neighbours, and `integrate` moves the body until
//! the next. `schedule` says when that is, and `monitor` notices when a trip goes wrong.

mod avoid;
mod commands;
mod contacts;
mod crossing;
#[cfg(feature = "tactics")]
mod dash;
mod detours;
mod effects;
mod entering;
mod exits;
mod external;
mod follow;
#[cfg(feature = "following")]
mod following;
mod goals;
#[cfg(feature = "groups")]
mod groups;
#[cfg(feature = "inertia")]
mod inertia;
#[cfg(feature = "inspection")]
pub mod inspect;
mod integrate;
#[cfg(feature = "brains")]
mod melee;
mod monitor;
mod mover;
mod oncoming;
#[cfg(feature = "orca")]
mod orca;
mod order;
mod path_queue;
mod priority;
mod remaining;
mod revive;
mod right_of_way;
#[cfg(feature = "following")]
mod roles;
mod route;
mod schedule;
#[cfg(feature = "endless")]
mod shift;
#[cfg(feature = "steering")]
mod steering;
mod yielding;

use self::contacts::Contacts;
use self::detours::Detours;
pub use self::effects::{Effect, EffectKind, Stacking};
pub use self::entering::is_outside;
use self::exits::ExitField;
use self::external::MoveRate;
#[cfg(feature = "following")]
pub use self::following::FollowOptions;
use self::goals::Goals;
#[cfg(feature = "groups")]
pub use self::groups::{Formation, GroupOptions, MAX_MEMBERS};
#[cfg(feature = "inertia")]
pub use self::inertia::Agility;
use self::integrate::Integrator;
use self::monitor::Monitor;
use self::mover::{Guide, Mover, flag};
use self::oncoming::Oncoming;
use self::order::Order;
pub use self::order::{Avoidance, Destination, Locomotion, MoveOptions, MoveStatus};
use self::path_queue::PathQueue;
use self::right_of_way::RightOfWay;
use self::route::Route;
use self::schedule::{Intervals, Schedule};
#[cfg(feature = "steering")]
pub use self::steering::{Aims, Behavior, BehaviorKind, Steering};
#[cfg(feature = "steering")]
use self::steering::{Flocks, SteeringState};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::handle::{Handle, Pool};
use crate::base::math::{clamp, floor};
use crate::map::Maps;
use crate::paths::Crossing;
use crate::spatial::{Bodies, GiantPlaces, Neighbours};

/// How long an agent keeps its heading while it waits for a route to almost the same place.
const COAST_SECONDS: f32 = 0.5;

/// A smaller body touches nobody, since avoidance divides by distances.
const LEAST_BULK: f32 = 1e-9;

/// How far an agent goes between updates, in its own radii: where nobody is in its way, and while it gets past someone.
const TRAVEL: f32 = 1.02;
const BRIEF_TRAVEL: f32 = 0.51;
/// ORCA is chosen for its smoothness, and so looks more often.
const ORCA_TRAVEL: f32 = 0.7;

/// What the game asked for. Snapshots keep this across versions.
#[derive(Default)]
pub struct Intents {
    locomotions: Vec<Locomotion>,
    orders: Vec<Order>,
    routes: Vec<Route>,
    effects: Vec<Vec<Effect>>,
    /// The slots that may have effects.
    affected: Vec<u32>,
    /// The slots of those who are on links.
    crossers: Vec<(u32, Crossing)>,
    fields: Pool<ExitField>,
    #[cfg(feature = "steering")]
    steerings: Vec<Steering>,
    /// As far as the last slot that has ever been steered.
    #[cfg(feature = "steering")]
    steering_states: Vec<SteeringState>,
    #[cfg(feature = "inertia")]
    inertias: inertia::Inertias,
    /// As far as the last slot that has ever followed anyone.
    #[cfg(feature = "following")]
    followers: Vec<following::Follower>,
    #[cfg(feature = "groups")]
    groups: groups::Groups,
}
stored!(Intents {
    locomotions,
    orders,
    routes,
    effects,
    affected,
    crossers,
    fields,
    #[cfg(feature = "steering")]
    steerings,
    #[cfg(feature = "steering")]
    steering_states,
    #[cfg(feature = "inertia")]
    inertias,
    #[cfg(feature = "following")]
    followers,
    #[cfg(feature = "groups")]
    groups
});

/// Work in progress, which can be started again from the [`Intents`].
#[derive(Default)]
pub struct Progress {
    /// The step that is running, or that ran last.
    step: u32,
    movers: Vec<Mover>,
    monitors: Vec<Monitor>,
    ways: Vec<RightOfWay>,
    rates: Vec<MoveRate>,
    schedule: Schedule,
    goals: Goals,
    paths: PathQueue,
    oncoming: Oncoming,
    detours: Detours,
    /// Where the boids' and the obstacle avoiders' turns go on from.
    #[cfg(feature = "steering")]
    steering_cursors: [u32; 2],
    /// Whether an agent that someone may be chasing has jumped or been destroyed since the last step.
    target_changed: bool,
    /// Whether a map has been edited since the last step, and so someone may be in a wall.
    walls_changed: bool,
    /// Who has stopped and why, until the world reports it.
    stops: Vec<(Handle, MoveStatus)>,
    /// The same for who has come to a link.
    entries: Vec<(Handle, Crossing)>,
    integrator: Integrator,
    #[cfg(feature = "steering")]
    flocks: Flocks,
}
stored!(Progress {
    step, movers, monitors, ways, rates, schedule, goals, paths, oncoming, detours, #[cfg(feature = "steering")]
steering_cursors, target_changed,
    walls_changed, stops, entries
} skip { integrator, #[cfg(feature = "steering")]
flocks });

impl Progress {
    /// Makes room for one more slot.
    fn add(&mut self, slot: usize) {
        self.movers.push(Mover::IDLE);
        self.monitors.push(Monitor::default());
        self.ways.push(RightOfWay::default());
        self.rates.push(MoveRate::default());
        self.schedule.add(slot);
        self.integrator.add(slot);
    }
}

/// What a step works in. None of it outlasts the step.
#[derive(Default)]
pub struct Scratch {
    /// The slots that are updated in this step.
    due: Vec<u32>,
    /// Those of them that a stage deals with last, each with its change of status.
    rare: Vec<(u32, Option<MoveStatus>)>,
    near: Neighbours,
    contacts: Contacts,
    giants: GiantPlaces,
    /// Those that turn slowly, each with the facing that its update leaves it with.
    #[cfg(feature = "inertia")]
    facings: Vec<(u32, glam::Vec2)>,
    /// For the view.
    #[cfg(feature = "abi")]
    pub statuses: Vec<u32>,
}

pub struct Motion {
    pub intents: Intents,
    pub progress: Progress,
    step_hz: f32,
    intervals: Intervals,
}

impl Motion {
    pub fn new(step_hz: f32) -> Self {
        Self { intents: Intents::default(), progress: Progress::default(), step_hz, intervals: Intervals::at(step_hz) }
    }

    pub fn add(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, locomotion: Locomotion) {
        let Intents { locomotions, orders, routes, effects, .. } = &mut self.intents;
        if slot == locomotions.len() {
            locomotions.push(Locomotion::default());
            orders.push(Order::default());
            routes.push(Route::default());
            effects.push(Vec::new());
            self.progress.add(slot);
        }
        // A reused slot keeps its route's memory, and its places in the path queue and in the list of those with effects.
        let is_listed = locomotions[slot].is_listed;
        (orders[slot], self.progress.rates[slot]) = (Order::default(), MoveRate::default());
        self.progress.movers[slot].flags = flag::FRESH;
        self.set_locomotion(slot, bodies, Locomotion { scale: 1.0, is_listed, ..locomotion });
        if bodies.traits[slot].map.is_some() {
            self.note_place(slot, bodies, maps);
        }
    }

    pub fn remove(&mut self, slot: usize) {
        if self.is_crossing(slot) {
            self.intents.crossers.retain(|crosser| crosser.0 as usize != slot);
        }
        let Progress { movers, integrator, target_changed, goals, paths, .. } = &mut self.progress;
        let order = &mut self.intents.orders[slot];
        (order.is_active, order.status, order.role) = (false, MoveStatus::Idle, order::Role::Alone);
        #[cfg(feature = "inertia")]
        self.intents.inertias.remove(slot);
        self.intents.routes[slot].clear();
        self.intents.effects[slot].clear();
        goals.leave(movers[slot].goal);
        paths.forget(slot);
        *target_changed |= movers[slot].is(flag::CHASED);
        movers[slot] = Mover::IDLE;
        integrator.enrol(slot, &Mover::IDLE);
    }

    /// The index stage: tends the index, and deals with what has happened since the last step.
    pub fn begin_step(&mut self, bodies: &mut Bodies, meter: &mut Meter) {
        #[cfg(feature = "steering")]
        let least_cell = if self.has_steerings() { self.least_cell() } else { 0.0 };
        #[cfg(not(feature = "steering"))]
        let least_cell = 0.0;
        meter.spend(bodies.index.maintain(least_cell, &bodies.positions, &bodies.traits));
        if std::mem::take(&mut bodies.index.is_rebuilt) {
            // Those on the move would stray too far from where they have been filed.
            meter.spend(bodies.index.count() / 2);
            let Progress { movers, schedule, .. } = &mut self.progress;
            bodies.index.members.for_each(|slot| {
                if movers[slot].step != glam::Vec2::ZERO {
                    movers[slot].flags |= flag::FRESH;
                    schedule.wake(slot);
                }
            });
        }
    }

    /// The least ticks that the steering and the movement stages will take in this step.
    pub fn forecast(&self, bodies: &Bodies) -> [u32; 2] {
        let due: u32 = self.progress.schedule.upcoming().words().iter().map(|word| word.count_ones()).sum();
        [4 * due, 3 * due + if self.progress.walls_changed { 5 * bodies.index.count() } else { 0 }]
    }

    #[inline(always)]
    pub fn locomotion(&self, slot: usize) -> Locomotion {
        self.intents.locomotions[slot]
    }

    #[inline(always)]
    pub fn has_speed(&self, slot: usize) -> bool {
        let locomotion = &self.intents.locomotions[slot];
        locomotion.speed > 0.0 || locomotion.current_speed() > 0.0
    }

    pub fn set_locomotion(&mut self, slot: usize, bodies: &Bodies, locomotion: Locomotion) {
        self.intents.locomotions[slot] = locomotion;
        self.apply_locomotion(slot, bodies);
        let mover = &self.progress.movers[slot];
        if mover.bulk > 0.0 || mover.guide != Guide::Rest || mover.knockback != mover.step || mover.is(flag::DRIVEN) {
            self.progress.schedule.wake(slot);
        }
    }

    /// Works out what follows from the agent's traits.
    fn apply_locomotion(&mut self, slot: usize, bodies: &Bodies) {
        let (mover, body, locomotion) =
            (&mut self.progress.movers[slot], &bodies.traits[slot], &self.intents.locomotions[slot]);
        mover.pace = locomotion.current_speed() * locomotion.scale / self.step_hz;
        let is_solid =
            locomotion.avoidance != Avoidance::None && mover.guide != Guide::Cross && body.radius >= LEAST_BULK;
        mover.bulk = if is_solid && !locomotion.is_dashing() { body.radius } else { 0.0 };
        mover.set(flag::ORCA, cfg!(feature = "orca") && locomotion.avoidance == Avoidance::Orca);
        mover.set(flag::CHOOSY, locomotion.avoids != u32::MAX);
        mover.set(flag::EXTERNAL, body.external);
        mover.mass = match body.external {
            true => Locomotion::EXTERNAL_MASS,
            false
                if (locomotion.scale == 0.0 || self.intents.orders[slot].is_holding)
                    && mover.knockback == glam::Vec2::ZERO =>
            {
                Locomotion::ROOTED_MASS
            }
            false => locomotion.mass,
        };
        self.choose_interval(slot);
    }

    #[inline(never)]
    fn choose_interval(&mut self, slot: usize) {
        let mover = &mut self.progress.movers[slot];
        let Intervals { longest, brief, longest_brief, .. } = self.intervals;
        let speed = mover.pace + mover.knockback.length();
        let per_radius = if mover.bulk > 0.0 && speed > 0.0 { mover.bulk / speed } else { f32::INFINITY };
        let steps =
            |travel: f32, least: u32, most: u32| floor(clamp(travel * per_radius, least as f32, most as f32)) as u32;
        let is_orca = mover.is(flag::ORCA);
        mover.longest_interval = steps(if is_orca { ORCA_TRAVEL } else { TRAVEL }, 1, longest);
        mover.brief = if is_orca || speed == 0.0 { brief } else { steps(BRIEF_TRAVEL, brief, longest_brief) };
    }

    pub fn note_edit(&mut self) {
        self.progress.walls_changed = true;
    }

    pub fn status(&self, slot: usize) -> MoveStatus {
        let mover = &self.progress.movers[slot];
        let is_pending = || mover.is(flag::LOST) && self.progress.goals.is_pending(mover.goal);
        let unguided =
            !mover.is(flag::OUTSIDE) && (mover.guide == Guide::Wait || mover.guide == Guide::Field && is_pending());
        match self.intents.orders[slot].status {
            MoveStatus::Moving if mover.guide == Guide::Cross => MoveStatus::Crossing,
            MoveStatus::Moving if unguided => MoveStatus::Planning,
            status => status,
        }
    }

    /// The range of the agent's order, if that is to chase `target`.
    #[cfg(feature = "brains")]
    #[inline(always)]
    pub fn chase_range(&self, slot: usize, target: Handle) -> Option<f32> {
        let order = &self.intents.orders[slot];
        (order.is_active && !order.is_steered && order.target == target).then_some(order.range)
    }

    /// The point that the agent has been sent to, unless it follows something.
    #[cfg(feature = "brains")]
    pub fn goal_point(&self, slot: usize) -> Option<crate::paths::Spot> {
        let order = &self.intents.orders[slot];
        (order.is_active && !order.waits()).then_some(crate::paths::Spot { point: order.point, height: order.height })
    }

    /// Where the agent that it chases is, and how near it wants to be. One that is on a link will soon be off it.
    #[cfg(feature = "platformer")]
    pub fn quarry(&self, slot: usize, bodies: &Bodies) -> Option<(glam::Vec2, f32)> {
        let Order { target, aim, .. } = self.intents.orders[slot];
        let position = self.chase_range(slot, target).and(bodies.position_of(target))?;
        (self.status(target.slot()) != MoveStatus::Crossing).then_some((position, aim))
    }

    pub fn is_chasing(&self, slot: usize) -> bool {
        self.intents.orders[slot].is_active && self.intents.orders[slot].target.is_some()
    }

    pub fn stops(&self) -> &[(Handle, MoveStatus)] {
        &self.progress.stops
    }

    pub fn link_entries(&self) -> &[(Handle, Crossing)] {
        &self.progress.entries
    }

    pub fn forget_events(&mut self) {
        self.progress.stops.clear();
        self.progress.entries.clear();
    }
}
