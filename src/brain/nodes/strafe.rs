//! Circling a target.

use glam::Vec2;

use super::travel::stands_on_stop;
use crate::base::math::{clamp, max, min, split};
use crate::brain::expr::{Duration, Location, Number, Place};
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Slots, Status, Think, Tick, Visit};
use crate::paths::Spot;

/// How far ahead on the circle it heads, in seconds at its speed. That lasts until the next think.
const LOOK_AHEAD: f32 = 0.4;
/// Allies whose distance from the middle is within this share of the radius are on the same circle.
const BAND: f32 = 0.35;
/// The least share of its speed that it slows to, to let the one ahead draw away.
const SLOWEST: f32 = 0.3;

definition! {
    /// Circles a place for ever. It turns back at walls, and spreads out from the allies on the same circle. Fails if there
    /// is no such place.
    pub struct StrafeNode {
        /// The middle. The default is `"target"`.
        around: Option<Place>,
        /// How far from it.
        radius: Number,
        /// It also turns back after this long, and so steps from side to side.
        reverse_after: Option<Duration>,
        /// The speed on the way.
        speed: Option<Number>,
    }
}

const IS_REVERSED: usize = 0;
const NEXT_REVERSAL: usize = 1;

impl StrafeNode {
    fn reverse(&self, think: &mut Think, at: Slots) {
        think.set(at, IS_REVERSED, u32::from(think.get(at, IS_REVERSED) == 0));
        self.start(think, at);
    }
}

/// The share of its speed that evens out the gaps to the allies ahead and behind.
fn pace(think: &mut Think, middle: Location, radius: f32, outwards: Vec2, forwards: Vec2) -> f32 {
    let mut allies = std::mem::take(&mut think.tactics.neighbours);
    think.gather(Some(false), middle.position, (1.0 + BAND) * radius, &mut allies);
    let (mut ahead, mut behind) = (4.0, 4.0);
    for &ally in &allies {
        let (bearing, distance) = split(think.scene.bodies.positions[ally as usize] - middle.position);
        if distance >= (1.0 - BAND) * radius {
            // It grows with the angle, from 0 to 4 for a whole turn.
            let chord = bearing.distance(outwards);
            let turn = if bearing.dot(forwards) >= 0.0 { chord } else { 4.0 - chord };
            (ahead, behind) = (min(ahead, turn), min(behind, 4.0 - turn));
        }
    }
    think.ticks += allies.len() as u32;
    think.tactics.neighbours = allies;
    clamp(ahead / behind, SLOWEST, 1.0)
}

impl Behavior for StrafeNode {
    fn slots(&self) -> usize {
        2
    }

    fn start(&self, think: &mut Think, at: Slots) {
        let step = self.reverse_after.map_or(u32::MAX, |duration| think.deadline_from_now(duration, at));
        think.set(at, NEXT_REVERSAL, step);
    }

    fn tick(&self, think: &mut Think, at: Slots, _: Visit) -> Tick {
        think.set_speed(self.speed);
        let Some(middle) = think.locate(self.around.unwrap_or_default()) else { return Ok(Status::Failure) };
        if think.has_come(think.get(at, NEXT_REVERSAL)) {
            self.reverse(think, at);
        }
        let (own, speed) = (think.spot(), think.current_speed());
        let (outwards, distance) = split(own.point - middle.position);
        let outwards = if distance > 0.0 { outwards } else { Vec2::X };
        let radius = think.length(Some(self.radius), 0.0) + distance - think.distance_to(middle);
        let stride = min(max(LOOK_AHEAD * speed, 2.0 * think.body().radius), radius);
        if think.shares_storey(middle) {
            for sign in [1.0, -1.0] {
                let forwards = outwards.perp() * if think.get(at, IS_REVERSED) == 0 { sign } else { -sign };
                let goal = Spot { point: middle.position + outwards * radius + forwards * stride, ..own };
                if think.can_walk_to(goal) {
                    if sign < 0.0 {
                        self.reverse(think, at);
                    }
                    let is_on_circle = (distance - radius).abs() <= BAND * radius;
                    let share = if is_on_circle { pace(think, middle, radius, outwards, forwards) } else { 1.0 };
                    think.speed = Some(speed * share);
                    think.go_straight(goal);
                    return Ok(Status::Running);
                }
            }
        }
        // Walls are on both sides, or between the agent and the circle.
        think.go(middle, radius, true);
        Ok(Status::Running)
    }

    stands_on_stop!();
}
