//! Right of way between agents bound for different places. It is asked for only by those who have stalled.
//!
//! Swerving gets strangers past each other in the open. In a door there is no room for that, so of two who block each
//! other, the one with further to go backs off.

use super::{Guide, Motion, Mover};
use crate::base::budget::Meter;
use crate::base::math::{min, split};
use crate::spatial::Bodies;

/// A neighbour is in the way if the cosine of its bearing exceeds this.
const IN_THE_WAY: f32 = 0.2;
/// Entries tried in one run of the index at most.
const MAX_RUN: usize = 16;

/// What holds an agent up, the most pressing last.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Traffic {
    /// Nobody who is going anywhere.
    None,
    /// Someone close by who is going somewhere: passing, or due to give way.
    Passing,
    /// One that is going the same way.
    Ahead,
    /// One that it must give way to, or that is itself backing off.
    Oncoming,
}

impl Motion {
    /// Also returns one of the agent's own queue that is behind it in rank, and yet beside or before it.
    pub(super) fn traffic(&self, slot: usize, bodies: &Bodies, meter: &mut Meter) -> (Traffic, Option<usize>) {
        let (movers, position) = (&self.progress.movers, bodies.positions[slot]);
        let (mover, mut traffic, mut wedged) = (&movers[slot], Traffic::None, None);
        if mover.bulk == 0.0 || !bodies.index.is_fresh {
            return (traffic, wedged);
        }
        bodies.index.runs_within(position, mover.bulk + bodies.index.cell_size(), &mut |start, end| {
            for &at in &bodies.index.entries()[start..min(end, start + MAX_RUN)] {
                meter.spend(2);
                let (other, (bearing, distance)) =
                    (&movers[at as usize], split(bodies.positions[at as usize] - position));
                let is_near = distance < 1.25 * (mover.bulk + other.bulk) && other.bulk > 0.0;
                let is_travelling = other.guide != Guide::Rest && other.stride > 0.0;
                if !is_near || !is_travelling || at as usize == slot {
                    continue;
                }
                let is_mutual = -bearing.dot(other.course()) > IN_THE_WAY && other.queue != mover.queue;
                let verdict = match is_mutual {
                    _ if bearing.dot(mover.course()) <= IN_THE_WAY => Traffic::Passing,
                    true if (other.rank, at as usize) < (mover.rank, slot) => Traffic::Oncoming,
                    true => Traffic::Passing,
                    false if other.detour == Mover::BACK => Traffic::Oncoming,
                    false => Traffic::Ahead,
                };
                if other.queue == mover.queue
                    && (other.rank, at as usize) > (mover.rank, slot)
                    && bearing.dot(mover.course()) > -IN_THE_WAY
                {
                    wedged = Some(at as usize);
                    continue;
                }
                if verdict > traffic {
                    traffic = verdict;
                }
            }
        });
        (traffic, wedged)
    }
}
