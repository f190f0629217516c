//! Turn rate and acceleration.
//!
//! Steering and avoidance choose a velocity as if the body had no `limits`. The real one is then eased towards that in
//! every step, also between the agent's updates, and `braking` keeps it from overshooting. Whatever another body forces on
//! an agent is not limited, or crowds would overlap and jam.

mod braking;
mod limits;

use glam::Vec2;

use self::braking::{Braking, STRAIGHT};
pub use self::limits::Agility;
use self::limits::Limits;
use super::flag::{EXTERNAL, JOSTLED, NEAR, SLIDING, SQUEEZED, YIELDING};
use super::{Guide, Motion, Mover};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::error::{MAX_DISTANCE, is_point};
use crate::base::math::{cap, max, min, split};
use crate::map::Maps;
use crate::spatial::Bodies;

/// One that is held up by others may turn this far on the spot, in radians, before that counts as making no progress.
const LONGEST_PIVOT: f32 = 12.0;

#[derive(Clone, Copy, Default)]
struct Inertia {
    agility: Agility,
    /// What it moves by in a step of its own accord.
    velocity: Vec2,
    /// The direction that it turns to once it stands, or zero.
    bearing: Vec2,
    /// How far it has turned since it last walked at a fair speed, in radians.
    pivoted: f32,

    // From its last update.
    step: u32,
    /// The velocity that avoidance chose.
    wish: Vec2,
    limits: Limits,
    braking: Braking,
    is_listed: bool,
}
stored!(Inertia { agility, velocity, bearing, pivoted, step, wish, limits, braking, is_listed } if is_sound);

impl Inertia {
    fn is_sound(&self) -> bool {
        [self.agility.turn_rate, self.agility.acceleration].iter().all(|limit| (0.0..=MAX_DISTANCE).contains(limit))
            && is_point(self.velocity * 0.001)
            && is_point(self.wish * 0.001)
            && self.bearing.length_squared() < 2.0
    }
}

#[derive(Default)]
pub struct Inertias {
    /// As far as the last slot that has ever had a limit.
    all: Vec<Inertia>,
    /// The slots whose velocity may change before their next update.
    easing: Vec<u32>,
}
stored!(Inertias { all, easing });

impl Inertias {
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Whether those read from a snapshot suit this many slots.
    pub(super) fn fit(&self, slots: usize) -> bool {
        self.all.len() <= slots && crate::base::codec::are_below(&self.easing, self.all.len())
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, slot: usize) {
        if let Some(inertia) = self.all.get_mut(slot) {
            *inertia = Inertia { is_listed: inertia.is_listed, ..Inertia::default() };
        }
    }
}

/// Whether a wall took most of the agent's last step.
fn is_against_wall(mover: &Mover) -> bool {
    mover.flags & (SLIDING | EXTERNAL) == SLIDING
        && mover.velocity.length_squared() < 0.25 * mover.step.length_squared()
}

impl Motion {
    #[inline(always)]
    pub fn agility(&self, slot: usize) -> Agility {
        self.intents.inertias.all.get(slot).map_or(Agility::default(), |inertia| inertia.agility)
    }

    #[inline(always)]
    pub fn set_agility(&mut self, slot: usize, agility: Agility) {
        if agility != self.agility(slot) {
            self.change_agility(slot, agility);
        }
    }

    #[inline(never)]
    fn change_agility(&mut self, slot: usize, agility: Agility) {
        let (all, mover) = (&mut self.intents.inertias.all, &self.progress.movers[slot]);
        all.resize(max(all.len(), slot + 1), Inertia::default());
        if std::mem::replace(&mut all[slot].agility, agility) == Agility::default() {
            all[slot].velocity = cap(mover.walk, mover.stride);
        }
        self.progress.schedule.wake(slot);
    }

    /// Whether its limits keep the agent well short of the velocity that it wants.
    #[cfg(feature = "inspection")]
    pub(super) fn is_held_back(&self, slot: usize) -> bool {
        let mover = &self.progress.movers[slot];
        self.agility(slot) != Agility::default()
            && !mover.is(JOSTLED)
            && mover.walk.dot(mover.heading) < 0.9 * mover.stride
    }

    /// The agent starts again from a standstill.
    pub(super) fn lose_momentum(&mut self, slot: usize) {
        self.intents.inertias.all.get_mut(slot).into_iter().for_each(|inertia| inertia.velocity = Vec2::ZERO);
    }

    /// Turns an agent that stands, at its turn rate if it has one.
    #[cfg(feature = "groups")]
    pub(super) fn turn_to(&mut self, slot: usize, bodies: &mut Bodies, direction: Vec2) {
        if self.agility(slot) == Agility::default() {
            bodies.facings[slot] = direction;
        } else {
            self.intents.inertias.all[slot].bearing = direction;
            self.progress.schedule.wake(slot);
        }
    }

    /// Limits the velocities of this step, and lists the facings that go with them.
    #[inline(never)]
    pub(super) fn apply_inertia(
        &mut self,
        bodies: &Bodies,
        maps: &Maps,
        due: &[u32],
        facings: &mut Vec<(u32, Vec2)>,
        meter: &mut Meter,
    ) {
        for &slot in due {
            if self.has_inertia(slot as usize) {
                meter.spend(10);
                self.take_wish(slot as usize, bodies, maps, meter);
            }
        }
        meter.spend(8 * self.intents.inertias.easing.len() as u32);
        // Backwards, since an agent whose velocity has settled leaves the list.
        for at in (0..self.intents.inertias.easing.len()).rev() {
            let slot = self.intents.inertias.easing[at] as usize;
            if !self.has_inertia(slot) || self.ease(slot, bodies, facings) {
                self.intents.inertias.all[slot].is_listed = false;
                self.intents.inertias.easing.swap_remove(at);
            }
        }
    }

    /// A dash has its own line and speed, and ends at a standstill.
    #[inline(always)]
    fn has_inertia(&mut self, slot: usize) -> bool {
        if self.agility(slot) == Agility::default() {
            return false;
        }
        let is_dashing = self.intents.locomotions[slot].is_dashing();
        if is_dashing {
            self.lose_momentum(slot);
        }
        !is_dashing
    }

    /// An agent's update: notes what it wants, and what it must brake for.
    fn take_wish(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, meter: &mut Meter) {
        let (mover, Inertias { all, easing }) = (&self.progress.movers[slot], &mut self.intents.inertias);
        let (inertia, (course, speed)) = (all[slot], split(all[slot].velocity));
        let facing = if speed > 0.0 { course } else { bodies.facings[slot] };
        let limits = Limits::new(inertia.agility, self.step_hz, max(speed, mover.pace));
        all[slot] = Inertia { step: self.progress.step, wish: mover.walk, limits, is_listed: true, ..inertia };
        if !inertia.is_listed {
            easing.push(slot as u32);
        }
        if mover.stride > 0.0 {
            let is_turning = facing.dot(mover.walk) < STRAIGHT * mover.walk.length() && inertia.pivoted < LONGEST_PIVOT;
            if is_turning || !mover.is(JOSTLED) && !is_against_wall(mover) && speed < 0.9 * mover.stride {
                self.progress.monitors[slot].excuse();
            }
            // A wide turn may take it out of sight of its next waypoint.
            self.progress.monitors[slot].displaced |= is_against_wall(mover);
            self.intents.inertias.all[slot].braking = self.look_ahead(slot, bodies, maps, facing, meter);
        }
    }

    /// One step of an agent's velocity. Returns true if that needs no more until the agent's next update.
    fn ease(&mut self, slot: usize, bodies: &Bodies, facings: &mut Vec<(u32, Vec2)>) -> bool {
        let (inertia, mover) = (&mut self.intents.inertias.all[slot], &mut self.progress.movers[slot]);
        let (course, mut speed) = split(inertia.velocity);
        let facing = if speed > 0.0 { course } else { bodies.facings[slot] };
        if mover.pace == 0.0 || mover.guide == Guide::Cross {
            inertia.velocity = Vec2::ZERO;
            facings.push((slot as u32, bodies.facings[slot]));
            return true;
        }
        let (mut aim, wanted) = if mover.stride > 0.0 { split(inertia.wish) } else { (Vec2::ZERO, 0.0) };
        if is_against_wall(mover) && facing.dot(aim) < STRAIGHT {
            speed = min(speed, mover.velocity.length());
        }
        if wanted == 0.0 {
            let look = if mover.stride > 0.0 || mover.is(NEAR) { mover.heading } else { inertia.bearing };
            aim = if speed > 0.0 || look == Vec2::ZERO { facing } else { look };
        }
        let most = min(inertia.braking.speed(&inertia.limits), wanted);
        let (direction, mut speed) = inertia.limits.step(facing, speed, aim, wanted, most);
        if mover.is(JOSTLED) {
            // It stops short of a body, however fast it was going.
            speed = min(speed, max(inertia.wish.dot(direction), 0.0));
        }
        // The limits in a forged snapshot may be anything.
        inertia.velocity = if is_point(direction * speed * 0.001) { direction * speed } else { Vec2::ZERO };
        inertia.braking.distance -= speed;
        inertia.pivoted =
            if speed > 0.5 * mover.pace { 0.0 } else { inertia.pivoted + min(direction.distance(facing), 1.0) };
        if direction == inertia.bearing || mover.guide != Guide::Rest {
            inertia.bearing = Vec2::ZERO;
        }
        let is_forced = mover.is(SQUEEZED | YIELDING) || mover.is(JOSTLED) && mover.stride == 0.0;
        mover.walk = if is_forced { inertia.wish } else { inertia.velocity };
        facings.push((slot as u32, if direction.is_finite() { direction } else { facing }));
        if inertia.step != self.progress.step && !mover.is(EXTERNAL) {
            // The way that was tested against the walls is no longer the one that it takes.
            (mover.step, mover.flags) = (mover.walk + mover.knockback, mover.flags | SLIDING);
            self.progress.integrator.enrol(slot, mover);
        }
        let ahead = inertia.limits.speed_before(inertia.braking.distance - wanted * mover.interval as f32, 0.0);
        direction == aim
            && inertia.bearing == Vec2::ZERO
            && speed >= 0.9999 * wanted
            && speed <= 1.0001 * wanted
            && (ahead >= wanted || wanted == 0.0)
    }
}
