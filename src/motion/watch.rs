//! Looks in on each travelling agent four times a second: is its route still good, and is it getting anywhere?

use glam::Vec2;

use super::planner::Job;
use super::{Guide, Motion, MoveStatus, Progress};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::{max, min};
use crate::grid::{Flow, Grid, Maps};
use crate::spatial::Bodies;

const LOOKS_A_SECOND: f32 = 4.0;
/// Looks without headway after which an agent tries a new route, or settles beside those who have arrived.
const PATIENCE: u8 = 2;
/// Looks without headway after which it is stuck.
const GIVE_UP: u8 = 8;
/// Headway is this share of the distance that full speed would cover between looks.
const HEADWAY: f32 = 0.2;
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
    /// The game has moved the agent, perhaps round a corner from its next waypoint.
    pub displaced: bool,
    /// One bit for each [`Job`]: the queues that hold the agent, and those in which it still wants serving.
    pub queued: u8,
    pub wanted: u8,
}
stored!(Watch { version, aim, mark, stalls, displaced, queued, wanted });

impl Watch {
    pub fn reset(&mut self, version: u32, aim: Vec2) {
        *self = Self { version, aim, mark: f32::INFINITY, queued: self.queued, ..Self::default() };
    }

    pub fn planned(&mut self, version: u32, aim: Vec2) {
        (self.version, self.aim, self.displaced) = (version, aim, false);
    }
}

impl Motion {
    pub(super) fn watch(&mut self, bodies: &Bodies, maps: &Maps, step: u32, meter: &mut Meter) {
        let period = max((self.step_hz / LOOKS_A_SECOND) as u32, 1);
        let mut slot = (step % period) as usize;
        while let Some(mover) = self.progress.movers.get(slot) {
            if mover.guide != Guide::Rest {
                meter.spend(6);
                let busy = self.progress.planner.is_serving(slot, &self.progress.watches[slot]);
                if let Some(grid) = maps.get(bodies.traits[slot].map).filter(|_| !busy) {
                    self.watch_guide(slot, bodies, grid);
                }
                if !busy && self.status(slot) != MoveStatus::Planning {
                    self.watch_headway(slot, bodies, period as f32);
                }
            }
            slot += period as usize;
        }
    }

    fn watch_guide(&mut self, slot: usize, bodies: &Bodies, grid: &Grid) {
        let Progress { movers, watches, goals, planner, .. } = &mut self.progress;
        let (mover, watch, order) = (&movers[slot], &mut watches[slot], &self.intents.orders[slot]);
        let drift = order.destination(bodies).map_or(0.0, |destination| destination.distance(watch.aim));
        let edited = watch.version != grid.version();
        let job = match mover.guide {
            Guide::Field => match goals.field(mover.goal) {
                Some(field) if !field.is_built() || !matches!(field.flow_at(bodies.positions[slot]), Flow::Lost) => {
                    return;
                }
                _ => Job::Plan,
            },
            Guide::Wait if edited || watch.displaced || drift > 0.5 * grid.tiles.cell_size => Job::Plan,
            Guide::Route if drift > max(0.5 * grid.tiles.cell_size, DRIFT * mover.rank) => Job::Plan,
            Guide::Route if edited || watch.displaced => Job::Check,
            _ => return,
        };
        planner.request(slot, watch, job);
    }

    fn watch_headway(&mut self, slot: usize, bodies: &Bodies, period: f32) {
        let Progress { movers, watches, planner, .. } = &mut self.progress;
        let (mover, watch, order) = (&movers[slot], &mut watches[slot], &self.intents.orders[slot]);
        let (chases, queues) = (order.target.is_some(), mover.lead < f32::INFINITY);
        let advancing = match chases {
            // A target that flees keeps the distance the same, so a chaser is judged by its speed.
            true => queues || bodies.velocities[slot].length() >= HEADWAY * mover.stride * self.step_hz,
            false => (mover.rank - watch.mark).abs() >= HEADWAY * mover.pace * period,
        };
        if advancing || mover.is_near || mover.guide == Guide::Wait {
            (watch.mark, watch.stalls) = (mover.rank, 0);
            if order.status == MoveStatus::Stuck {
                self.report(slot, bodies, MoveStatus::Moving);
            }
            return;
        }
        // Waiting in a queue is not being stuck, however long it takes.
        watch.stalls = min(watch.stalls + 1, if queues { GIVE_UP - PATIENCE } else { GIVE_UP });
        let settles = mover.lead < 0.0 || mover.rank <= order.range + mover.bulk;
        if watch.stalls >= PATIENCE && settles && !chases {
            let falls_short = self.intents.routes[slot].is_partial;
            self.finish(slot, bodies, if falls_short { MoveStatus::Partial } else { MoveStatus::Arrived });
        } else if watch.stalls == GIVE_UP && !chases {
            self.finish(slot, bodies, MoveStatus::Stuck);
        } else if watch.stalls == GIVE_UP {
            watch.stalls = 0;
            self.report(slot, bodies, MoveStatus::Stuck);
        } else if watch.stalls == PATIENCE && mover.guide == Guide::Route {
            planner.request(slot, watch, Job::Plan);
        }
    }
}
