//! Getting agents where they were sent.
//!
//! An [`Order`] says where. The planner finds a route or joins a shared flow field, steering turns that into a
//! heading, avoidance bends and shortens the stride, and `advance` moves the body. `watch` notices when a trip goes
//! wrong.

mod advance;
mod avoid;
mod commands;
mod contacts;
mod crossing;
mod effects;
mod exits;
mod goals;
mod groups;
#[cfg(feature = "inspection")]
pub mod inspect;
mod mover;
mod orca;
mod order;
mod outlook;
mod planner;
mod remaining;
mod revive;
mod route;
mod sizes;
mod steer;
mod steering;
mod traffic;
mod watch;

pub use self::avoid::Neighbourhoods;
pub use self::effects::{Effect, EffectKind, Stacking};
use self::exits::ExitField;
use self::goals::Goals;
use self::mover::{Care, Guide, Mover};
use self::order::Order;
pub use self::order::{Avoidance, Destination, Gait, MoveOptions, MoveStatus};
use self::planner::Planner;
use self::route::Route;
use self::steering::Pilot;
pub use self::steering::{Aims, Behavior, Steering, Urge};
use self::watch::Watch;
use crate::base::codec::stored;
use crate::base::handle::{Handle, Pool, put};
use crate::base::rota::Rota;
use crate::paths::Crossing;
use crate::spatial::Bodies;

/// How long an agent keeps its heading while it waits for a route to almost the same place.
const COAST_SECONDS: f32 = 0.5;

/// A smaller body touches nobody. Avoidance divides by the radius, and an overflow would differ between the builds.
const LEAST_BULK: f32 = 1e-9;

/// What the game asked for. Snapshots keep this across versions.
#[derive(Default)]
pub struct Intents {
    gaits: Vec<Gait>,
    orders: Vec<Order>,
    routes: Vec<Route>,
    effects: Vec<Vec<Effect>>,
    /// The slots that may have effects.
    affected: Vec<u32>,
    /// The slots of those who are on links.
    crossers: Vec<(u32, Crossing)>,
    fields: Pool<ExitField>,
    steerings: Vec<Steering>,
    /// As far as the last slot that has ever been steered.
    pilots: Vec<Pilot>,
}
stored!(Intents { gaits, orders, routes, effects, affected, crossers, fields, steerings, pilots });

/// Work in progress, which can be started again from the [`Intents`].
#[derive(Default)]
pub struct Progress {
    movers: Vec<Mover>,
    watches: Vec<Watch>,
    goals: Goals,
    planner: Planner,
    avoidance: Rota,
    flocking: Rota,
    next_dodger: u32,
    /// The mean stride of those who moved in the last step.
    typical_stride: f32,
    /// Whether a map has been edited since the last step, and so someone may be in a wall.
    walls_changed: bool,
    /// Who has stopped and why, until the world reports it.
    stops: Vec<(Handle, MoveStatus)>,
    /// The same for who has come to a link.
    entries: Vec<(Handle, Crossing)>,
}
stored!(Progress {
    movers,
    watches,
    goals,
    planner,
    avoidance,
    flocking,
    next_dodger,
    typical_stride,
    walls_changed,
    stops,
    entries
});

pub struct Motion {
    pub intents: Intents,
    pub progress: Progress,
    step_hz: f32,
}

impl Motion {
    pub fn new(step_hz: f32) -> Self {
        Self { intents: Intents::default(), progress: Progress::default(), step_hz }
    }

    /// Adds an agent that cannot move until it is [given a gait](Self::set_gait).
    pub fn add(&mut self, slot: usize, bodies: &Bodies) {
        let is_listed = self.intents.gaits.get(slot).is_some_and(|old| old.is_listed);
        let gait = Gait { scale: 1.0, mass: 1.0, avoids: u32::MAX, is_listed, ..Gait::default() };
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
        self.intents.crossers.retain(|crosser| crosser.0 as usize != slot);
        self.progress.movers[slot] = Mover::IDLE;
    }

    #[inline(always)]
    pub fn gait(&self, slot: usize) -> Gait {
        self.intents.gaits[slot]
    }

    pub fn set_gait(&mut self, slot: usize, bodies: &Bodies, gait: Gait) {
        let (mover, body) = (&mut self.progress.movers[slot], bodies.traits[slot]);
        mover.pace = gait.current_speed() * gait.scale / self.step_hz;
        let is_solid = gait.avoidance != Avoidance::None && mover.guide != Guide::Cross && body.radius >= LEAST_BULK;
        mover.bulk = if is_solid { body.radius } else { 0.0 };
        mover.care = match gait.avoidance {
            Avoidance::Orca => Care::Orca,
            _ if gait.avoids != u32::MAX => Care::Choosy,
            _ => Care::Plain,
        };
        mover.mass = if body.external { Gait::IMMOVABLE } else { gait.mass };
        self.intents.gaits[slot] = gait;
    }

    pub fn note_edit(&mut self) {
        self.progress.walls_changed = true;
    }

    pub fn status(&self, slot: usize) -> MoveStatus {
        let mover = &self.progress.movers[slot];
        let unguided = mover.guide == Guide::Wait
            || mover.guide == Guide::Field && mover.is_lost && self.progress.goals.is_pending(mover.goal);
        match self.intents.orders[slot].status {
            MoveStatus::Moving if mover.guide == Guide::Cross => MoveStatus::Crossing,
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

    pub fn drain_link_entries(&mut self) -> impl Iterator<Item = (Handle, Crossing)> {
        self.progress.entries.drain(..)
    }
}
