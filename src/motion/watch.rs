//! Looks in on each travelling agent four times a second: is its route still good, and is it getting anywhere?

use glam::Vec2;

use super::groups::Standing;
use super::planner::Job;
use super::{Guide, Motion, MoveStatus, Progress};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::{max, min};
use crate::grid::{Grid, Maps};
use crate::spatial::Bodies;

const LOOKS_A_SECOND: f32 = 4.0;
/// Looks without headway after which an agent tries a new route, or settles beside those who have arrived.
const PATIENCE: u8 = 2;
/// Looks without headway after which it is stuck.
const GIVE_UP: u8 = 8;
/// Looks spent stepping sideways without getting nearer, after which that no longer counts as trying.
const MAX_DETOURS: u8 = 12;
/// Headway is this share of the distance that full speed would cover between looks.
pub const HEADWAY: f32 = 0.2;
/// A chaser plans again when its target has moved by this share of the distance left.
const DRIFT: f32 = 0.2;

#[derive(Clone, Copy, Default)]
pub struct Watch {
    /// The version of the map that the route has been checked against.
    pub version: u32,
    /// Where the destination was when the route was planned.
    aim: Vec2,
    /// The distance left when the agent last made headway.
    mark: f32,
    stalls: u8,
    detours: u8,
    /// The distance left when it last got a body's width nearer, and so earned new detours.
    best: f32,
    /// The game has moved the agent, perhaps round a corner from its next waypoint.
    pub displaced: bool,
    /// One bit for each [`Job`]: the queues that hold the agent, and those in which it still wants serving.
    pub queued: u8,
    pub wanted: u8,
}
stored!(Watch { version, aim, mark, stalls, detours, best, displaced, queued, wanted });

impl Watch {
    pub fn reset(&mut self, version: u32, aim: Vec2) {
        *self = Self { version, aim, mark: f32::INFINITY, best: f32::INFINITY, queued: self.queued, ..Self::default() };
    }

    pub fn planned(&mut self, version: u32, aim: Vec2) {
        (self.version, self.aim, self.displaced) = (version, aim, false);
    }
}

impl Motion {
    pub(super) fn watch(&mut self, bodies: &Bodies, maps: &Maps, step: u32, meter: &mut Meter) {
        let period = max((self.step_hz / LOOKS_A_SECOND) as u32, 1);
        let mut slot = (step % period) as usize;
        let mut groups = None;
        while let Some(mover) = self.progress.movers.get(slot) {
            if mover.guide != Guide::Rest {
                meter.spend(6);
                let busy = self.progress.planner.is_serving(slot, &self.progress.watches[slot]);
                if let Some(grid) = maps.get(bodies.traits[slot].map).filter(|_| !busy) {
                    self.watch_guide(slot, bodies, grid);
                }
                if !busy && self.status(slot) != MoveStatus::Planning {
                    let standing = self.standing(slot, bodies, maps, &mut groups, meter);
                    self.watch_headway(slot, bodies, period as f32, standing);
                }
            }
            slot += period as usize;
        }
        meter.spend(groups.map_or(0, |_| bodies.slots() as u32 / 2));
    }

    fn watch_guide(&mut self, slot: usize, bodies: &Bodies, grid: &Grid) {
        let Progress { movers, watches, goals, planner, .. } = &mut self.progress;
        let (mover, watch, order) = (&movers[slot], &mut watches[slot], &self.intents.orders[slot]);
        let drift = order.destination(bodies).map_or(0.0, |destination| destination.distance(watch.aim));
        let edited = watch.version != grid.version();
        let job = match mover.guide {
            Guide::Field if mover.is_lost && !goals.is_pending(mover.goal) => Job::Plan,
            Guide::Wait if edited || watch.displaced || drift > 0.5 * grid.tiles.cell_size => Job::Plan,
            Guide::Route if drift > max(0.5 * grid.tiles.cell_size, DRIFT * mover.rank) => Job::Plan,
            Guide::Route if edited || watch.displaced => Job::Check,
            _ => return,
        };
        planner.request(slot, watch, job);
    }

    fn watch_headway(&mut self, slot: usize, bodies: &Bodies, period: f32, standing: Standing) {
        let Progress { movers, watches, planner, .. } = &mut self.progress;
        let (mover, watch, order) = (movers[slot], &mut watches[slot], &self.intents.orders[slot]);
        let (chases, queues) = (order.target.is_some(), mover.lead < f32::INFINITY);
        // A distance that has grown by much means a new route, which starts afresh.
        let headway = HEADWAY * mover.pace * period;
        let has_gained = mover.rank <= watch.mark - headway || mover.rank > watch.mark + 4.0 * (headway + mover.bulk);
        if has_gained {
            watch.mark = mover.rank;
        }
        if mover.rank <= watch.best - 2.0 * mover.bulk || mover.rank > watch.best + 16.0 * mover.bulk {
            (watch.best, watch.detours) = (mover.rank, 0);
        }

        let (mut detour, is_inside_group) = match standing {
            Standing::Outside(hand) => (Some(hand).filter(|_| watch.detours < MAX_DETOURS), false),
            standing => (None, standing == Standing::Inside),
        };
        // A target that flees keeps the distance the same, so a chaser is judged by its speed.
        let is_moving = bodies.velocities[slot].length() >= HEADWAY * mover.stride * self.step_hz;
        let is_working_at_it = match mover.detour {
            0.0 => chases && (queues || is_moving),
            _ => (is_moving || queues) && watch.detours < MAX_DETOURS,
        };
        let is_fine = has_gained || detour.is_some() || mover.is_near || mover.guide == Guide::Wait || is_working_at_it;
        // Waiting in a queue is not being stuck, however long it takes.
        watch.stalls =
            if is_fine { 0 } else { min(watch.stalls + 1, if queues { GIVE_UP - PATIENCE } else { GIVE_UP }) };
        let stalls = watch.stalls;
        if stalls % 2 == 1 && !queues && mover.room < f32::INFINITY {
            // Strangers who block each other all step to the same hand, and so form a roundabout.
            detour = Some(-1.0);
        }
        watch.detours = watch.detours.saturating_add(detour.is_some().into());
        movers[slot].detour = detour.unwrap_or(0.0);

        let patience = if mover.is_in_view { PATIENCE } else { GIVE_UP - PATIENCE };
        if !chases
            && stalls >= patience
            && (is_inside_group || mover.lead < 0.0 || mover.rank <= order.range + mover.bulk)
        {
            let falls_short = self.intents.routes[slot].is_partial;
            self.finish(slot, bodies, if falls_short { MoveStatus::Partial } else { MoveStatus::Arrived });
        } else if stalls == GIVE_UP && !chases {
            self.finish(slot, bodies, MoveStatus::Stuck);
        } else if stalls == GIVE_UP {
            watch.stalls = 0;
            self.report(slot, bodies, MoveStatus::Stuck);
        } else if stalls == PATIENCE && mover.guide == Guide::Route && !queues {
            planner.request(slot, watch, Job::Plan);
        } else if is_fine && order.status == MoveStatus::Stuck {
            self.report(slot, bodies, MoveStatus::Moving);
        }
    }
}
