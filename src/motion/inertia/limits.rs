//! What a turn rate and an acceleration allow. Speeds here are distances a step.

use glam::Vec2;

use crate::base::codec::stored;
use crate::base::math::{max, min, rotation, split};

/// The share of its acceleration that an agent plans to brake with. The rest is left for turning.
const BRAKING: f32 = 0.9;
/// The share with which it slows for a turn where nothing is in the way, and what that leaves for the turn itself.
const EASING: f32 = 0.6;
const CORNERING: f32 = 0.8;

/// How quickly an agent can change its velocity. With 0 there is no limit.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Agility {
    /// Degrees a second.
    pub turn_rate: f32,
    /// World units a second squared.
    pub acceleration: f32,
}
stored!(Agility { turn_rate, acceleration });

/// An [`Agility`] for one step.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub radians: f32,
    sine: f32,
    cosine: f32,
    pub change: f32,
}
stored!(Limits { radians, sine, cosine, change });

impl Limits {
    /// No limit is one that a body of this `speed` never meets, which keeps infinities out of the sums.
    pub fn new(Agility { turn_rate, acceleration }: Agility, step_hz: f32, speed: f32) -> Self {
        let degrees = if turn_rate > 0.0 { min(turn_rate / step_hz, 180.0) } else { 180.0 };
        let change = if acceleration > 0.0 { acceleration / (step_hz * step_hz) } else { f32::MAX };
        let Vec2 { x: cosine, y: sine } = rotation(degrees);
        Self {
            radians: max(degrees.to_radians(), 1e-9),
            sine,
            cosine,
            change: max(min(change, 4.0 * speed), 1e-9 * speed),
        }
    }

    /// The highest speed from which it can slow to `end` within `distance`.
    pub fn speed_before(&self, distance: f32, end: f32) -> f32 {
        let half = 0.5 * BRAKING * self.change;
        let speed = ((end + half) * (end + half) + 4.0 * half * max(distance - end, 0.0)).sqrt() - half;
        max(max(speed, end), min(distance, self.change))
    }

    pub fn braking_distance(&self, speed: f32) -> f32 {
        speed * (0.5 + speed / (2.0 * BRAKING * self.change))
    }

    pub fn turning_radius(&self, speed: f32) -> f32 {
        max(speed / self.radians, speed * speed / (CORNERING * self.change))
    }

    /// The highest speed at which it turns on a circle of `radius`.
    pub fn speed_round(&self, radius: f32) -> f32 {
        min(radius * self.radians, (radius * CORNERING * self.change).sqrt())
    }

    /// The direction and the speed after one step towards a speed of `wanted` along `aim`. Above `most` it brakes hard.
    pub fn step(&self, facing: Vec2, speed: f32, aim: Vec2, wanted: f32, most: f32) -> (Vec2, f32) {
        // Braking that it cannot do without comes first, then turning, and then speeding up.
        let eased = min(wanted * min(0.5001 * (1.0 + facing.dot(aim)), 1.0), most);
        let slowed = max(min(max(eased, speed - EASING * self.change), min(most, speed)), speed - self.change);
        let spare = max(self.change * self.change - (speed - slowed) * (speed - slowed), 0.0);
        let reached = min(max(eased, slowed), speed + self.change);
        // The square of a change of velocity is that of the change of speed, plus the two speeds times the square of the
        // chord between the two directions.
        let (speeds, chord) = (speed * reached, facing.distance_squared(aim));
        let (mut sine, mut cosine, mut longest) =
            (self.sine, self.cosine, self.sine * self.sine + (1.0 - self.cosine) * (1.0 - self.cosine));
        if spare < longest * speeds {
            longest = spare / speeds;
            (sine, cosine) = ((longest * max(1.0 - 0.25 * longest, 0.0)).sqrt(), 1.0 - 0.5 * longest);
        }
        let direction = match chord <= longest || longest > 3.999 {
            true => aim,
            false => split(facing.rotate(Vec2::new(cosine, sine.copysign(facing.perp_dot(aim))))).0,
        };
        (direction, min(reached, slowed + max(spare - speeds * min(chord, longest), 0.0).sqrt()))
    }
}
