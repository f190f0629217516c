//! Who goes first when two cannot pass.
//!
//! The game's `priority` comes before all else. Then whoever came into a gap first goes before those who came later, since
//! it has furthest to walk back, and before all who are outside. One who has been kept waiting counts as having come in.
//! Of the rest, the one who set out first goes first.

use super::flag::{CLAIMED, CRAMPED, NEAR, YIELDING};
use super::mover::NOBODY;
use super::order::Order;
use super::{Guide, Motion, Mover, Progress};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::{clamp, min};
use crate::map::Map;
use crate::spatial::Bodies;

/// The lower goes first. From the top, its bits hold the game's priority, [`ORDINARY`], a step, the slot, and how many
/// times a claim has been passed on.
pub type Priority = u64;
pub const MAX_DEPTH: Priority = 15;
pub const ONE_STEP: Priority = 1 << 21;
/// The step is that at which the trip began, and not that at which the agent gained precedence.
const ORDINARY: Priority = 1 << 52;
const STEP: Priority = ORDINARY - ONE_STEP;
/// One who is going back to its post comes after everyone on a trip, and before those who stand.
pub const RETURNING: Priority = 0x7ff << 53;

/// After making way this many times in a row for others who return, it claims no more. Two posts may exclude each other.
const MAX_EXCHANGES: u32 = 8;
/// Seconds without getting nearer after which an agent gains precedence, and after which it is not getting on.
const LONG_WAIT: f32 = 25.0;
const SHORT_WAIT: f32 = 0.6;
/// Precedence outlasts this many checks in the open, so that it carries over from one door to the next.
const CLEAR_CHECKS: u32 = 5;

/// What an agent's own priority follows from.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    trip: Priority,
    precedence: Option<Priority>,
    /// It has its precedence by waiting, and so keeps it if it is pushed out of a gap.
    has_waited: bool,
    /// The checks in a row at which it has been getting on in the open.
    clear_checks: u32,
    /// How many times in a row it has left its post for one who was returning.
    exchanges: u32,
}
stored!(Standing { trip, precedence, has_waited, clear_checks, exchanges });

fn at_step(step: u32) -> Priority {
    (u64::from(step) * ONE_STEP) & STEP
}

impl Standing {
    #[inline(always)]
    pub fn begin_trip(&mut self, slot: usize, step: u32, priority: i32) {
        let rank = ((0x200 - clamp(priority, -0x1ff, 0x1ff)) as u64) << 53;
        *self = Self { trip: rank | ORDINARY | at_step(step) | (slot as u64) << 4, ..Self::default() };
    }

    /// The agent's own priority while it carries out `order`.
    #[inline(always)]
    pub fn priority(&self, order: &Order) -> Priority {
        match order.is_returning() {
            true if self.exchanges >= MAX_EXCHANGES => Priority::MAX,
            true => self.trip | RETURNING,
            false => self.precedence.unwrap_or(self.trip),
        }
    }

    /// It cannot make way for this claim, and so goes before it.
    pub fn take_over(&mut self, claim: Priority) {
        let before = claim.saturating_sub(ONE_STEP) & !MAX_DEPTH;
        self.precedence = Some(min(self.precedence.unwrap_or(self.trip), before));
        (self.has_waited, self.clear_checks) = (true, 0);
    }

    /// It goes back to its post, which it left for this claim.
    pub fn begin_return(&mut self, claim: Priority) {
        self.exchanges = if claim >= RETURNING { self.exchanges.saturating_add(1) } else { 0 };
    }

    fn review(&mut self, step: u32, is_in_gap: bool, mover: &Mover, waited: f32) {
        let is_yielding = mover.is(YIELDING);
        let is_clear = !is_in_gap && !mover.is(YIELDING | CRAMPED) && waited <= SHORT_WAIT;
        self.clear_checks = if is_clear { self.clear_checks.saturating_add(1) } else { 0 };
        if self.clear_checks > CLEAR_CHECKS || is_yielding && !is_in_gap && !self.has_waited {
            (self.precedence, self.has_waited) = (None, false);
        }
        if self.precedence.is_none() && (is_in_gap && !is_yielding || waited > LONG_WAIT) {
            self.precedence = Some(self.trip & !(ORDINARY | STEP) | at_step(step));
            (self.has_waited, self.clear_checks) = (waited > LONG_WAIT, 0);
        }
    }
}

impl Motion {
    /// Its own, or that of a claim on it.
    pub(super) fn priority(&self, slot: usize) -> Priority {
        let (mover, way) = (&self.progress.movers[slot], &self.progress.ways[slot]);
        let is_on_trip = mover.guide != Guide::Rest && !mover.is(NEAR);
        let own = if is_on_trip { way.standing.priority(&self.intents.orders[slot]) } else { Priority::MAX };
        if mover.is(CLAIMED) { min(own, way.inherited) } else { own }
    }

    /// Notes whether the agent is in a gap, and counts its last `steps` as traffic.
    pub(super) fn note_narrows(&mut self, slot: usize, bodies: &Bodies, map: &Map, steps: u32, meter: &mut Meter) {
        let Progress { movers, monitors, ways, oncoming, step, .. } = &mut self.progress;
        let (mover, body) = (&movers[slot], &bodies.traits[slot]);
        let is_in_gap = match map.grid() {
            Some(grid) => {
                let narrowness = grid.narrowness(bodies.positions[slot], body.radius);
                if !narrowness.is_open() && mover.guide == Guide::Route && mover.target == NOBODY {
                    oncoming.count(
                        body.map,
                        narrowness,
                        mover.heading * (mover.stride * steps as f32 / grid.cell_size()),
                    );
                }
                narrowness.is_gap()
            }
            // Rays are not worth it until some have met on the mesh.
            None => {
                oncoming.traffic(body.map).is_some() && map.is_gap(bodies.spot(slot), mover.heading, body.radius, meter)
            }
        };
        let (standing, waited) = (&mut ways[slot].standing, monitors[slot].waited);
        if is_in_gap || standing.precedence.is_some() || waited > LONG_WAIT {
            standing.review(*step, is_in_gap, mover, waited);
        }
    }
}
