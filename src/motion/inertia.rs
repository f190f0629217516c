//! Turn rate and acceleration.
//!
//! Steering and avoidance choose a velocity as if the body had no limits. This brings the real one towards that, and
//! brakes ahead of goals, corners and walls. An agent passes right over a waypoint and turns beyond it, so it swings wide
//! of a corner and never cuts it. Whatever another body forces on it is not limited, or crowds would overlap and jam.

use glam::Vec2;

use super::flag::{EXTERNAL, JOSTLED, NEAR, OUTSIDE, SLIDING, SQUEEZED, YIELDING};
use super::{Guide, Motion, Mover};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::error::MAX_DISTANCE;
use crate::base::math::{clamp, max, min, rotation, split};
use crate::map::{Maps, Surface};
use crate::spatial::Bodies;

/// The share of its acceleration that an agent plans to brake with. The rest is left for turning.
const BRAKING: f32 = 0.9;
/// The share with which it slows for a turn, where nothing is in the way.
const EASING: f32 = 0.6;
/// The cosine of an angle that is not worth slowing for.
const STRAIGHT: f32 = 0.995;
/// How many samples of a flow field it looks ahead by.
const FIELD_SAMPLES: u32 = 4;

/// How quickly an agent can change its velocity. With 0 there is no limit.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Agility {
    /// Degrees a second.
    pub turn_rate: f32,
    /// World units a second squared.
    pub acceleration: f32,
}
stored!(Agility { turn_rate, acceleration });

#[derive(Clone, Copy, Default)]
pub struct Inertia {
    agility: Agility,
    /// What it moves by in a step of its own accord.
    velocity: Vec2,
    /// The direction that it turns to once it stands, or zero.
    bearing: Vec2,
}
stored!(Inertia { agility, velocity, bearing } if is_sound);

impl Inertia {
    fn is_sound(&self) -> bool {
        let Agility { turn_rate, acceleration } = self.agility;
        [turn_rate, acceleration, 0.001 * self.velocity.length(), self.bearing.length()]
            .iter()
            .all(|amount| (0.0..=MAX_DISTANCE).contains(amount))
    }
}

/// An [`Agility`] for one step. No limit is a very high one, which keeps infinities out of the sums.
struct Limits {
    radians: f32,
    cosine: f32,
    change: f32,
}

impl Limits {
    fn new(Agility { turn_rate, acceleration }: Agility, step_hz: f32, speed: f32) -> Self {
        let degrees = if turn_rate > 0.0 { min(turn_rate / step_hz, 180.0) } else { 180.0 };
        let change = if acceleration > 0.0 { acceleration / (step_hz * step_hz) } else { f32::MAX };
        Self { radians: degrees.to_radians(), cosine: rotation(degrees).x, change: min(change, 4.0 * speed) }
    }

    /// The highest speed from which it can slow to `end` within `distance`.
    fn speed_before(&self, distance: f32, end: f32) -> f32 {
        let half = 0.5 * BRAKING * self.change;
        max(((end + half) * (end + half) + 4.0 * half * max(distance, 0.0)).sqrt() - half, end)
    }

    fn braking_distance(&self, speed: f32) -> f32 {
        speed * (0.5 + speed / (2.0 * BRAKING * self.change))
    }

    fn turning_radius(&self, speed: f32) -> f32 {
        max(speed / self.radians, speed * speed / ((1.0 - EASING * EASING) * self.change))
    }

    /// The highest speed at which it turns on a circle of `radius`.
    fn speed_round(&self, radius: f32) -> f32 {
        min(radius * self.radians, (radius * (1.0 - EASING * EASING) * self.change).sqrt())
    }
}

/// `from`, turned towards `to` by no more than the angle that has this cosine.
fn turn(from: Vec2, to: Vec2, cosine: f32) -> Vec2 {
    if from.dot(to) >= cosine || cosine <= -1.0 {
        return to;
    }
    split(from.rotate(Vec2::new(cosine, max(1.0 - cosine * cosine, 0.0).sqrt().copysign(from.perp_dot(to))))).0
}

/// About how far, up to `length`, a body can go from `point` along `direction`.
fn free_run(surface: &Surface, point: Vec2, height: f32, direction: Vec2, length: f32, meter: &mut Meter) -> f32 {
    let way = surface.slide(point, &mut { height }, direction * length, meter) - point;
    // Each unit that a wall has turned it aside by came at the cost of at least one ahead.
    max(way.dot(direction) - direction.perp_dot(way).abs(), 0.0)
}

impl Motion {
    pub fn agility(&self, slot: usize) -> Agility {
        self.intents.inertias.get(slot).map_or(Agility::default(), |inertia| inertia.agility)
    }

    #[inline(always)]
    pub fn set_agility(&mut self, slot: usize, agility: Agility) {
        if agility != self.agility(slot) {
            self.change_agility(slot, agility);
        }
    }

    #[inline(never)]
    fn change_agility(&mut self, slot: usize, agility: Agility) {
        let (inertias, mover) = (&mut self.intents.inertias, &self.progress.movers[slot]);
        inertias.resize(max(inertias.len(), slot + 1), Inertia::default());
        let velocity = if mover.stride > 0.0 { mover.walk } else { Vec2::ZERO };
        let was_free = inertias[slot].agility == Agility::default();
        inertias[slot] = if was_free || agility == Agility::default() {
            Inertia { agility, velocity, bearing: Vec2::ZERO }
        } else {
            Inertia { agility, ..inertias[slot] }
        };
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

    /// The agent has been put somewhere, and starts from a standstill.
    pub(super) fn lose_momentum(&mut self, slot: usize) {
        self.intents.inertias.get_mut(slot).into_iter().for_each(|inertia| inertia.velocity = Vec2::ZERO);
    }

    /// Turns an agent that stands, at its turn rate if it has one.
    pub(super) fn turn_to(&mut self, slot: usize, bodies: &mut Bodies, direction: Vec2) {
        if self.agility(slot) == Agility::default() {
            bodies.facings[slot] = direction;
        } else {
            self.intents.inertias[slot].bearing = direction;
            self.progress.schedule.wake(slot);
        }
    }

    /// Limits the velocity of each agent that is due, and lists the facings that they must be left with.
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
            if self.agility(slot as usize) != Agility::default() {
                facings.push((slot, self.limit_velocity(slot as usize, bodies, maps, meter)));
            }
        }
    }

    /// Returns the agent's facing.
    fn limit_velocity(&mut self, slot: usize, bodies: &Bodies, maps: &Maps, meter: &mut Meter) -> Vec2 {
        meter.spend(8);
        let (Inertia { agility, velocity, bearing }, mover) = (self.intents.inertias[slot], self.progress.movers[slot]);
        let (course, mut speed) = split(velocity);
        let facing = if speed > 0.0 { course } else { bodies.facings[slot] };
        if mover.pace == 0.0 || mover.guide == Guide::Cross {
            self.lose_momentum(slot);
            return bodies.facings[slot];
        }
        if mover.flags & (SLIDING | EXTERNAL) == SLIDING
            && mover.velocity.length() < 0.2 * min(speed, mover.step.length())
        {
            // It has run into a wall.
            speed = 0.0;
        }
        let limits = Limits::new(agility, self.step_hz, max(speed, mover.pace));
        let (mut aim, wanted) = if mover.stride > 0.0 { split(mover.walk) } else { (Vec2::ZERO, 0.0) };
        if wanted == 0.0 {
            let is_engaged = mover.stride > 0.0 || mover.is(NEAR);
            let look = if is_engaged { mover.heading } else { bearing };
            aim = if speed > 0.0 || look == Vec2::ZERO { facing } else { look };
        }
        let cosine = facing.dot(aim);
        let mut most =
            if wanted > 0.0 { self.safe_speed(slot, bodies, maps, &limits, facing, speed, meter) } else { 0.0 };
        most = min(most, wanted);

        // Braking that it cannot do without comes first, then turning, and then any other change of speed.
        let eased = min(wanted * 0.5 * (1.0 + cosine), most);
        let slowed = max(min(max(eased, speed - EASING * limits.change), min(most, speed)), speed - limits.change);
        let spare = max(limits.change * limits.change - (speed - slowed) * (speed - slowed), 0.0);
        let reached = min(max(eased, slowed), speed + limits.change);
        let sharpest = if speed * reached > 0.0 { 1.0 - 0.5 * spare / (speed * reached) } else { -1.0 };
        let direction = turn(facing, aim, max(limits.cosine, sharpest));
        let used = 2.0 * speed * reached * max(1.0 - direction.dot(facing), 0.0);
        let mut speed = min(reached, slowed + max(spare - used, 0.0).sqrt());

        let mut walk = direction * speed;
        if mover.is(JOSTLED) {
            // It stops short of a body, however fast it was going.
            speed = min(speed, max(mover.walk.dot(direction), 0.0));
            walk = direction * speed;
        }
        if mover.is(SQUEEZED | YIELDING) || mover.is(JOSTLED) && mover.stride == 0.0 {
            walk = mover.walk;
        }
        let is_settled = direction == aim && (speed - wanted).abs() <= 1e-4 * mover.pace;
        let is_turning = mover.stride > 0.0 && direction != aim && cosine < STRAIGHT;
        if !is_settled && mover.stride > 0.0 && (!mover.is(JOSTLED) || is_turning && mover.blocker == u32::MAX) {
            self.progress.monitors[slot].excuse();
        }
        let bearing = if direction == bearing || mover.guide != Guide::Rest { Vec2::ZERO } else { bearing };
        self.intents.inertias[slot] = Inertia { agility, velocity: direction * speed, bearing };
        self.progress.movers[slot].walk = walk;
        if !is_settled || bearing != Vec2::ZERO {
            self.progress.schedule.wake(slot);
        }
        direction
    }

    /// The highest speed at which the agent neither overshoots nor circles its goal, nor swings into a wall. Also brings its
    /// next update forward to where it must brake.
    #[allow(clippy::too_many_arguments, reason = "it is one part of `limit_velocity`")]
    fn safe_speed(
        &mut self,
        slot: usize,
        bodies: &Bodies,
        maps: &Maps,
        limits: &Limits,
        facing: Vec2,
        speed: f32,
        meter: &mut Meter,
    ) -> f32 {
        let (mover, spot, body) = (self.progress.movers[slot], bodies.spot(slot), bodies.traits[slot]);
        let surface = maps.get(body.map).filter(|_| !mover.is(OUTSIDE)).map(|map| map.surface(body.radius));
        let (cosine, braking) = (facing.dot(mover.heading), limits.braking_distance(mover.pace));
        let (mut most, mut clear_for) = (mover.pace, f32::MAX);
        if let Some(surface) = surface.as_ref().filter(|_| cosine < STRAIGHT) {
            let sine = if cosine > 0.0 { facing.perp_dot(mover.heading).abs() } else { 1.0 };
            let swing = min(limits.turning_radius(mover.pace) * sine, braking + 2.0 * body.radius + mover.pace);
            let run = free_run(surface, spot.point, spot.height, facing, swing, meter);
            if run < 0.95 * swing {
                most = limits.speed_round(0.5 * run / sine);
            }
        }
        if !mover.guide.is_under_way() || mover.is(YIELDING) {
            return most;
        }

        let left = max(mover.rank - self.intents.orders[slot].aim, 0.0);
        let receding =
            self.progress.movers.get(mover.target as usize).map_or(0.0, |other| other.velocity.dot(mover.heading));
        let mut limit_at = |distance: f32, end: f32| {
            most = min(most, limits.speed_before(distance - speed, end).max(min(distance, limits.change)));
            clear_for = min(clear_for, distance - braking);
        };
        limit_at(left, max(receding, 0.0));
        let mut reach = mover.rank;
        if let Some((distance, onward)) = self.next_bend(slot, &mover, spot.point, braking, speed) {
            reach = if mover.guide == Guide::Route { distance } else { reach };
            let sharpness = 1.0 - onward.dot(mover.heading);
            if let Some(surface) = surface.as_ref().filter(|_| sharpness > 1.0 - STRAIGHT) {
                let (corner, swing) =
                    (spot.point + mover.heading * distance, limits.turning_radius(mover.pace) * sharpness);
                let outward = split(mover.heading - onward * onward.dot(mover.heading)).0;
                let room =
                    free_run(surface, corner, spot.height, outward, min(swing, 3.0 * body.radius + mover.pace), meter);
                limit_at(distance, limits.speed_round((0.7 * room + 0.1 * body.radius) / sharpness));
            }
        }
        if cosine < STRAIGHT {
            // The point that it makes for must lie outside the circle on which it turns.
            let sine = if cosine > 0.0 { facing.perp_dot(mover.heading).abs() } else { 1.0 };
            most = min(most, limits.speed_round(0.35 * reach / sine) + max(receding, 0.0));
        }
        self.progress.movers[slot].update_within(clear_for, mover.pace);
        most
    }

    /// How far ahead the agent's way bends, if it may have to brake for that soon, and its direction afterwards.
    fn next_bend(
        &mut self,
        slot: usize,
        mover: &Mover,
        position: Vec2,
        braking: f32,
        speed: f32,
    ) -> Option<(f32, Vec2)> {
        let sight = braking + mover.pace * mover.interval as f32;
        if mover.guide == Guide::Field {
            let destination = position + mover.heading * mover.rank;
            let (stride, mut sharpest) = (min(sight, mover.rank) / FIELD_SAMPLES as f32, None);
            for sample in 1..=FIELD_SAMPLES {
                let onward =
                    self.way_down(mover.goal, position + mover.heading * (stride * sample as f32), destination).0;
                if onward != Vec2::ZERO && onward.dot(mover.heading) < 0.8 {
                    sharpest = sharpest.or(Some((stride * (sample - 1) as f32, onward)));
                }
            }
            return sharpest;
        }
        let route = &mut self.intents.routes[slot];
        let [.., after, next] = route.ahead[..] else { return None };
        let (distance, onward) = (position.distance(next), split(after - next).0);
        // It cannot land exactly on a waypoint, as one without limits does.
        let near = clamp(0.1 * mover.bulk, 1.5 * speed, f32::MAX) + 0.01 * mover.pace;
        if distance < near {
            route.next_turn(position, near);
            self.progress.schedule.wake(slot);
        }
        (mover.guide == Guide::Route && distance < sight + mover.bulk).then_some((distance, onward))
    }
}
