//! Choosing where to stand in a fight.

use glam::Vec2;

use super::travel::stands_on_stop;
use crate::base::math::{max, min, rotation, split};
use crate::brain::expr::{Location, Number, Place};
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Slots, Status, Think, Tick, Visit};
use crate::motion::Destination;

definition! {
    /// Stays between two distances from a target, facing it and with a clear line to it. It never succeeds, and fails
    /// when there is no target.
    pub struct KeepDistanceNode {
        /// The default is `"target"`.
        target: Option<Place>,
        /// Nearer than this, it backs away.
        min: Number,
        /// Further than this, it closes in.
        max: Number,
        /// The speed on the way.
        speed: Option<Number>,
    }
}

/// If a river or the like lies before a target that is in sight, a point on the near side at one of these distances from it.
fn find_bank(think: &mut Think, target: Location, distances: [f32; 3]) -> Option<Vec2> {
    if think.has_line_to(target) {
        return None;
    }
    let (position, radius) = (think.position(), think.body().radius);
    let back = split(position - target.position).0;
    distances
        .iter()
        .map(|&distance| target.position + back * distance)
        .find(|&point| think.is_clear(position, point, 0.95 * radius))
}

impl Behavior for KeepDistanceNode {
    fn tick(&self, think: &mut Think, _: Slots, _: Visit) -> Tick {
        think.set_speed(self.speed);
        let Some(spot) = think.locate(self.target.unwrap_or_default()) else { return Ok(Status::Failure) };
        let position = think.position();
        let (least, distance) = (think.length(Some(self.min), 0.0), spot.position.distance(position));
        let most = max(think.length(Some(self.max), 0.0), least);
        // It aims for the middle of the band, so that it does not hover at an edge.
        let middle = 0.5 * (least + most);
        if !think.has_sight_of(spot) {
            think.go(think.destination(spot), 0.0, true);
        } else if distance < least {
            think.retreat(spot.position, middle - distance);
        } else if distance > most {
            match find_bank(think, spot, [middle, 0.5 * (middle + most), 0.98 * most]) {
                Some(bank) => think.go(Destination::Point(bank), 0.0, true),
                None => think.go(think.destination(spot), middle, true),
            }
        } else if distance <= middle && think.scene.motion.is_chasing(think.slot) || think.trip() != Status::Running {
            think.stand();
            think.face(spot.position);
        }
        Ok(Status::Running)
    }

    stands_on_stop!();
}

definition! {
    /// Goes to the nearest place that a threat cannot see, and succeeds. Fails if it finds none.
    pub struct TakeCoverNode {
        /// What to hide from. The default is `"target"`.
        from: Option<Place>,
        /// How far to look.
        radius: Number,
        /// The speed on the way.
        speed: Option<Number>,
    }
}

/// Places are tried on rings round the agent, one ring at a time if the budget is short. The rings start a cell apart,
/// and spread by this share of their size.
const SPREAD: f32 = 0.2;
const MAX_RINGS: u32 = 40;
/// The rings tried so far, or `FOUND` once the agent is on its way.
const RING: usize = 0;
const FOUND: u32 = u32::MAX;

impl TakeCoverNode {
    fn hides(think: &mut Think, point: Vec2, threat: Vec2) -> bool {
        // Both flanks must be hidden, or the body would stick out.
        let flank = split(point - threat).0.perp() * think.body().radius;
        !think.can_see_through(threat, point + flank) && !think.can_see_through(threat, point - flank)
    }

    /// The place on a ring that hides the agent and is furthest from the threat.
    fn try_ring(think: &mut Think, ring: u32, distance: f32, threat: Vec2) -> Option<Vec2> {
        let (position, radius, places) = (think.position(), think.body().radius, 4 + 4 * ring.min(10));
        let (mut offset, turn) = (Vec2::X * distance, rotation(360.0 / places as f32));
        let mut best: Option<Vec2> = None;
        for _ in 0..places {
            let point = position + offset;
            offset = turn.rotate(offset);
            if best.is_none_or(|best| point.distance_squared(threat) > best.distance_squared(threat))
                && think.can_get_to(point)
                && think.is_clear(point, point, radius)
                && Self::hides(think, point, threat)
            {
                best = Some(point);
            }
        }
        think.ticks += 2 * places;
        best
    }
}

impl Behavior for TakeCoverNode {
    fn slots(&self) -> usize {
        1
    }

    fn start(&self, think: &mut Think, at: Slots) {
        think.set(at, RING, 0);
    }

    fn tick(&self, think: &mut Think, at: Slots, _: Visit) -> Tick {
        think.set_speed(self.speed);
        if think.get(at, RING) == FOUND {
            match think.trip() {
                // The threat may have moved round meanwhile.
                Status::Success => think.set(at, RING, 0),
                status => return Ok(status),
            }
        }
        let Some(threat) = think.locate(self.from.unwrap_or_default()) else { return Ok(Status::Failure) };
        let position = think.position();
        if Self::hides(think, position, threat.position) {
            return Ok(Status::Success);
        }
        let limit = think.ticks.saturating_add(think.allowance);
        let (radius, cell) =
            (think.length(Some(self.radius), 0.0), think.map().map_or(f32::INFINITY, |map| map.grain()));
        let mut distance = 0.0;
        for ring in 1..=MAX_RINGS {
            if distance >= radius {
                break;
            }
            distance = min(distance + max(min(cell, 0.25 * radius), SPREAD * distance), radius);
            if ring <= think.get(at, RING) {
                continue;
            }
            if think.ticks >= limit {
                think.leave_work();
                return Ok(Status::Running);
            }
            think.set(at, RING, ring);
            if let Some(cover) = Self::try_ring(think, ring, distance, threat.position) {
                think.go(Destination::Point(cover), 0.0, false);
                think.set(at, RING, FOUND);
                return Ok(Status::Running);
            }
        }
        Ok(Status::Failure)
    }

    stands_on_stop!();
}
