//! The movement stage: moves every body that has a velocity, and keeps it out of walls.
//!
//! At the end of its update, an agent's whole way to the next is tested against the walls. If that is free, each step
//! until then is one addition. Only a body that touches a wall slides, with a test at each step.

use glam::Vec2;

use super::flag::{CLAIMED, EXTERNAL, FRESH, NEAR, OFF_POST, OUTSIDE, POSTED, SLIDING};
use super::{Guide, Motion, Mover, Progress, Scratch};
use crate::base::budget::Meter;
use crate::base::error::MAX_DISTANCE;
use crate::base::handle::{Handle, put};
use crate::base::math::max;
use crate::map::{Maps, Surface};
use crate::spatial::{Bodies, Body, SlotSet};

/// Who moves how in each step. It follows from the movers.
#[derive(Default)]
pub struct Integrator {
    /// What is added to each position. It is zero for all but those in `free`.
    steps: Vec<Vec2>,
    free: SlotSet,
    sliding: SlotSet,
}

impl Integrator {
    pub fn add(&mut self, slot: usize) {
        put(&mut self.steps, slot, Vec2::ZERO);
        if slot + 1 == self.steps.len() && slot.is_multiple_of(32) {
            self.free.grow(slot + 1);
            self.sliding.grow(slot + 1);
        }
    }

    /// Call it when a mover's step or its `SLIDING` flag has changed.
    #[inline(always)]
    pub fn enrol(&mut self, slot: usize, mover: &Mover) {
        let is_free = !mover.is(SLIDING) && mover.step != Vec2::ZERO;
        self.steps[slot] = if is_free { mover.step } else { Vec2::ZERO };
        if is_free {
            self.free.insert(slot)
        } else {
            self.free.remove(slot)
        }
        if mover.is(SLIDING) { self.sliding.insert(slot) } else { self.sliding.remove(slot) }
    }

    /// Returns how many slots it passed.
    #[inline(never)]
    fn run(&self, positions: &mut [Vec2], previous: &mut [Vec2]) -> u32 {
        let (mut first, mut passed) = (0, 0);
        for &word in self.free.words() {
            if word != 0 {
                // Adding zero to the few that stand between is cheaper than testing each.
                let span = first + word.trailing_zeros() as usize..first + 32 - word.leading_zeros() as usize;
                passed += span.len() as u32;
                add_steps(&mut positions[span.clone()], &mut previous[span.clone()], &self.steps[span]);
            }
            first += 32;
        }
        passed
    }
}

#[inline(always)]
fn add_steps(positions: &mut [Vec2], previous: &mut [Vec2], steps: &[Vec2]) {
    let ((positions, positions_left), (previous, previous_left)) =
        (positions.as_chunks_mut::<4>(), previous.as_chunks_mut::<4>());
    let (steps, steps_left) = steps.as_chunks::<4>();
    // Written out, since a build for size would not unroll the loop.
    for ((positions, previous), steps) in positions.iter_mut().zip(previous).zip(steps) {
        *previous = *positions;
        positions[0] += steps[0];
        positions[1] += steps[1];
        positions[2] += steps[2];
        positions[3] += steps[3];
    }
    for ((position, previous), &step) in positions_left.iter_mut().zip(previous_left).zip(steps_left) {
        (*previous, *position) = (*position, *position + step);
    }
}

/// The surface of the last body asked about. Neighbouring slots nearly always share a map and a radius.
struct Surfaces<'a> {
    maps: &'a Maps,
    last: (Handle, f32, Option<Surface<'a>>),
}

impl<'a> Surfaces<'a> {
    fn new(maps: &'a Maps) -> Self {
        Self { maps, last: (Handle::NONE, 0.0, None) }
    }

    #[inline(always)]
    fn of(&mut self, body: &Body, mover: &Mover) -> Option<&Surface<'a>> {
        if !body.map.is_some() || mover.is(OUTSIDE) {
            return None;
        }
        if self.last.0 != body.map || self.last.1 != body.radius {
            self.last = (body.map, body.radius, self.maps.get(body.map).map(|map| map.surface(body.radius)));
        }
        self.last.2.as_ref()
    }
}

impl Motion {
    pub fn advance(&mut self, bodies: &mut Bodies, maps: &Maps, scratch: &mut Scratch, meter: &mut Meter) {
        #[cfg(feature = "inertia")]
        if !self.intents.inertias.is_empty() {
            self.apply_inertia(bodies, maps, &scratch.due, &mut scratch.facings, meter);
        }
        self.end_updates(bodies, maps, &scratch.due, meter);
        #[cfg(feature = "inertia")]
        while let Some((slot, facing)) = scratch.facings.pop() {
            bodies.facings[slot as usize] = facing;
        }
        if std::mem::take(&mut self.progress.walls_changed) {
            self.distrust_ways(bodies, meter);
        }
        meter.spend(self.progress.integrator.run(&mut bodies.positions, &mut bodies.previous) / 4);
        self.progress.integrator.sliding.list(&mut scratch.due);
        self.slide(bodies, maps, &scratch.due, meter);
        self.cross_links(bodies, maps, meter);
        self.wear_effects(bodies, meter);
    }

    /// Fixes the step of each agent that is due, and books its next update.
    #[inline(never)]
    fn end_updates(&mut self, bodies: &mut Bodies, maps: &Maps, due: &[u32], meter: &mut Meter) {
        meter.spend(3 * due.len() as u32);
        let (mut surfaces, slack) = (Surfaces::new(maps), bodies.index.slack());
        for &slot in due {
            let slot = slot as usize;
            if self.progress.movers[slot].is(EXTERNAL) {
                self.end_external_update(slot, bodies);
                continue;
            }
            let Progress { movers, schedule, integrator, .. } = &mut self.progress;
            let (mover, from) = (&mut movers[slot], bodies.positions[slot]);
            if mover.stride > 0.0 || mover.is(NEAR) && mover.heading != Vec2::ZERO {
                bodies.facings[slot] = mover.heading;
            }
            let step = if mover.guide == Guide::Cross { Vec2::ZERO } else { mover.walk + mover.knockback };
            let (is_woken, was) = (schedule.is_booked(slot), (mover.is(SLIDING), mover.step == Vec2::ZERO));
            // It must stay near where it is filed.
            let length = max(step.x.abs(), step.y.abs());
            mover.update_within(2.0 * slack + length, length);
            if is_woken {
                mover.interval = schedule.wake_within(slot, mover.interval);
            } else if mover.is(FRESH) && mover.interval > 1 {
                (mover.interval, mover.flags) = (1 + slot as u32 % mover.interval, mover.flags & !FRESH);
            }
            let mut slides = false;
            if length > 0.0 {
                let way = step * mover.interval as f32;
                slides = match surfaces.of(&bodies.traits[slot], mover) {
                    Some(surface) => mover.interval == 1 || !surface.is_free(from, way, meter),
                    None => {
                        length > slack || (from.x + way.x).abs() > MAX_DISTANCE || (from.y + way.y).abs() > MAX_DISTANCE
                    }
                };
                bodies.index.file(slot, if slides { from } else { from + (way + step) * 0.5 });
            } else {
                let goal = self.intents.orders[slot].point;
                if mover.is(POSTED) && from.distance(goal) < 0.002 * mover.pace {
                    // It is a rounding error from its goal.
                    bodies.positions[slot] = goal;
                }
                bodies.previous[slot] = bodies.positions[slot];
                if !was.1 {
                    bodies.index.file(slot, from);
                }
            }
            (mover.step, mover.velocity, bodies.velocities[slot]) = (step, step, step * self.step_hz);
            if slides || was.0 || was.1 || length == 0.0 {
                mover.set(SLIDING, slides);
                integrator.enrol(slot, mover);
            } else {
                integrator.steps[slot] = step;
            }
            let sleeps =
                mover.guide < Guide::Free && length == 0.0 && mover.missed == 0 && !mover.is(CLAIMED | OFF_POST);
            if !is_woken && !sleeps {
                schedule.book(slot, mover.interval);
            }
        }
    }

    /// After an edit, nobody on a map can be sure that its way is free, or even that it stands on the floor.
    fn distrust_ways(&mut self, bodies: &Bodies, meter: &mut Meter) {
        let Progress { movers, integrator, .. } = &mut self.progress;
        meter.spend(bodies.index.count());
        bodies.index.members.for_each(|slot| {
            let mover = &mut movers[slot];
            if bodies.traits[slot].map.is_some() && !mover.is(EXTERNAL) && mover.guide != Guide::Cross {
                mover.flags |= SLIDING;
                integrator.enrol(slot, mover);
            }
        });
    }

    #[inline(never)]
    fn slide(&mut self, bodies: &mut Bodies, maps: &Maps, sliding: &[u32], meter: &mut Meter) {
        meter.spend(3 * sliding.len() as u32);
        let (mut surfaces, Progress { movers, schedule, integrator, .. }) = (Surfaces::new(maps), &mut self.progress);
        for &slot in sliding {
            let slot = slot as usize;
            let (mover, from) = (&mut movers[slot], bodies.positions[slot]);
            let to = match surfaces.of(&bodies.traits[slot], mover) {
                Some(surface) => surface.slide(from, &mut bodies.heights[slot], mover.step, meter),
                None => (from + mover.step).max(Vec2::splat(-MAX_DISTANCE)).min(Vec2::splat(MAX_DISTANCE)),
            };
            mover.velocity = to - from;
            (bodies.previous[slot], bodies.positions[slot], bodies.velocities[slot]) =
                (from, to, mover.velocity * self.step_hz);
            bodies.index.file(slot, to);
            bodies.index.include(to);
            if mover.step == Vec2::ZERO {
                mover.flags &= !SLIDING;
                integrator.enrol(slot, mover);
                if to != from {
                    schedule.wake(slot);
                }
            }
        }
    }
}
