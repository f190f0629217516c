//! Looking ahead for what an agent must slow down for: its goal, a corner, or a wall that it would swing into.
//!
//! An agent turns only once it has passed a waypoint or can see the next. So it swings wide of a corner, and never cuts it.

use glam::Vec2;

use super::limits::Limits;
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::{cap, max, min, split};
use crate::map::{Map, Maps};
use crate::motion::flag::{OUTSIDE, YIELDING};
use crate::motion::{Guide, Motion, Mover};
use crate::paths::Spot;
use crate::spatial::Bodies;

/// The cosine of an angle that is not worth slowing for.
pub const STRAIGHT: f32 = 0.995;
/// How many samples of a flow field it looks ahead by, and the cosine of a turn there that counts as a corner.
const FIELD_SAMPLES: u32 = 4;
const FIELD_CORNER: f32 = 0.8;
/// The radius that it turns on is at most this share of the one that would just take it through its next point.
const TIGHTNESS: f32 = 0.7;
/// It looks this many of the map's grains ahead for walls.
const SWING_GRAINS: f32 = 6.0;

/// What limits an agent's speed until its next update.
#[derive(Clone, Copy, Default)]
pub struct Braking {
    /// While it turns.
    top: f32,
    /// It must be down to a speed of `end` within `distance`.
    pub distance: f32,
    end: f32,
}
stored!(Braking { top, distance, end });

impl Braking {
    pub fn speed(&self, limits: &Limits) -> f32 {
        min(self.top, limits.speed_before(self.distance, self.end))
    }

    /// Keeps the stricter of two points to slow down for.
    fn add(&mut self, limits: &Limits, distance: f32, end: f32) {
        if limits.speed_before(distance, end) < limits.speed_before(self.distance, self.end) {
            (self.distance, self.end) = (distance, end);
        }
    }
}

/// About how far a body at `spot` can swing out by `offset`, and still go straight on to where `onward` leads. It would
/// otherwise run into a wall, or past a door.
fn room_to_swing(map: &Map, radius: f32, spot: Spot, offset: Vec2, onward: Vec2, meter: &mut Meter) -> f32 {
    let (direction, length) = split(cap(offset, SWING_GRAINS * map.grain()));
    let way = map.surface(radius).slide(spot.point, &mut { spot.height }, direction * length, meter) - spot.point;
    // Each unit that a wall has turned it aside by came at the cost of at least one ahead.
    let mut room = max(way.dot(direction) - direction.perp_dot(way).abs(), 0.0);
    let at = |offset: Vec2| Spot { point: spot.point + offset, ..spot };
    let through = at(cap(onward, 2.0 * map.grain()));
    while room > 0.1 * map.grain() && !map.is_clear(at(direction * (0.9 * room)), through, 0.8 * radius, meter) {
        room *= 0.4;
    }
    if room > 0.95 * length { offset.length() } else { room }
}

impl Motion {
    pub(super) fn look_ahead(
        &mut self,
        slot: usize,
        bodies: &Bodies,
        maps: &Maps,
        facing: Vec2,
        meter: &mut Meter,
    ) -> Braking {
        let (mover, limits) = (self.progress.movers[slot], self.intents.inertias.all[slot].limits);
        let (spot, radius) = (bodies.spot(slot), bodies.traits[slot].radius);
        let map = maps.get(bodies.traits[slot].map).filter(|_| !mover.is(OUTSIDE));
        let turning = limits.turning_radius(mover.pace);
        let sight = limits.braking_distance(mover.pace) + mover.pace * mover.interval as f32;
        let mut braking = Braking { top: mover.pace, distance: 2.0 * sight, end: mover.pace };
        if !mover.guide.is_under_way() || mover.is(YIELDING) {
            return braking;
        }
        let target = self.progress.movers.get(mover.target as usize);
        let receding = max(target.map_or(0.0, |target| target.velocity.dot(mover.heading)), 0.0);
        braking.add(&limits, max(mover.rank - self.intents.orders[slot].aim, 0.0), receding);

        let bend = match mover.guide {
            Guide::Field => map.and_then(|map| self.bend_in_field(&mover, map, spot.point, sight)),
            Guide::Route => self.bend_in_route(slot, bodies, map, max(sight, turning), meter),
            _ => None,
        };
        if let Some(((distance, beyond), map)) = bend.zip(map).filter(|((distance, _), _)| *distance < sight) {
            let (onward, corner) = (split(beyond).0, Spot { point: spot.point + mover.heading * distance, ..spot });
            let sharpness = 1.0 - onward.dot(mover.heading);
            if sharpness > 1.0 - STRAIGHT {
                let outward = split(mover.heading - onward * onward.dot(mover.heading)).0;
                let room = room_to_swing(map, radius, corner, outward * (turning * sharpness), beyond, meter);
                braking.add(&limits, distance, limits.speed_round((0.7 * room + 0.1 * radius) / sharpness));
            }
        }

        let cosine = facing.dot(mover.heading);
        if cosine < STRAIGHT {
            let sine = if cosine > 0.0 { facing.perp_dot(mover.heading).abs() } else { 1.0 };
            let reach = max(bend.filter(|_| mover.guide == Guide::Route).map_or(mover.rank, |bend| bend.0), 0.0);
            // It would circle for ever a point that lies inside the circle on which it turns.
            braking.top = limits.speed_round(TIGHTNESS * 0.5 * reach / sine) + receding;
            if let Some(map) = map {
                // A field, a group or a leader vouches for only a short stretch.
                let known = if mover.guide == Guide::Route { reach } else { min(reach, 0.5 * map.grain()) };
                let room = room_to_swing(map, radius, spot, facing * (turning * sine), mover.heading * known, meter);
                if room < 0.95 * turning * sine {
                    braking.top = min(braking.top, limits.speed_round((0.5 * room + 0.05 * radius) / sine));
                }
            }
        }
        braking
    }

    /// How far ahead the field turns, if within `sight`, and a stretch of the way on from there.
    fn bend_in_field(&self, mover: &Mover, map: &Map, position: Vec2, sight: f32) -> Option<(f32, Vec2)> {
        let (destination, stride) =
            (position + mover.heading * mover.rank, min(sight, mover.rank) / FIELD_SAMPLES as f32);
        (0..FIELD_SAMPLES).find_map(|sample| {
            let distance = stride * sample as f32;
            let onward = self.way_down(mover.goal, position + mover.heading * (distance + stride), destination).0;
            (onward != Vec2::ZERO && onward.dot(mover.heading) < FIELD_CORNER)
                .then_some((distance, onward * map.grain()))
        })
    }

    /// The same for the next waypoint. That is passed once it is within a stride, or if the agent is swinging wide of it
    /// and no longer needs it.
    fn bend_in_route(
        &mut self,
        slot: usize,
        bodies: &Bodies,
        map: Option<&Map>,
        sight: f32,
        meter: &mut Meter,
    ) -> Option<(f32, Vec2)> {
        let (route, mover, spot) = (&mut self.intents.routes[slot], &self.progress.movers[slot], bodies.spot(slot));
        let [.., after, next] = route.ahead[..] else { return None };
        let distance = spot.point.distance(next);
        let velocity = self.intents.inertias.all[slot].velocity;
        let near = max(0.1 * mover.bulk, 1.5 * velocity.length()) + 0.01 * mover.pace;
        let is_off_course = velocity.dot(mover.heading) < STRAIGHT * velocity.length();
        // The game's own points are all visited, and so are those that lead round costly ground, until they are close.
        let mut is_needless = |map: &Map| {
            !self.intents.orders[slot].is_scripted
                && is_off_course
                && distance
                    < min(if map.allows_beelines() { sight } else { map.grain() }, 0.99 * spot.point.distance(after))
                && map.is_clear(spot, Spot { point: after, ..spot }, bodies.traits[slot].radius, meter)
        };
        if distance < near || map.is_some_and(&mut is_needless) {
            route.next_turn(spot.point, max(near, 1.001 * distance));
            self.progress.schedule.wake(slot);
        }
        Some((distance, after - next))
    }
}
