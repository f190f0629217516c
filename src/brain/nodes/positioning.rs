//! Choosing where to stand in a fight.

use glam::Vec2;

use super::travel::stands_on_stop;
use crate::base::math::{max, split};
use crate::brain::expr::{Location, Number, Place};
use crate::brain::places::{Judge, Ring, Search};
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Slots, Status, Think, Tick, Visit};
use crate::motion::MoveStatus;
use crate::paths::Spot;

/// The points tried on each ring round a target.
const FIRING_POINTS: u32 = 16;
/// One that is on its way to the target looks for a place to shoot from in one think of this many.
const THINKS_PER_LOOK: u32 = 4;

impl Think<'_, '_> {
    fn has_shot(&mut self, from: Spot, target: Location, range: f32) -> bool {
        self.distance_between(from.point, target) <= range && self.sight_between(from.into(), target)
    }

    /// The nearest place with a shot on the first ring round the target that has one. No ring is beyond `range`.
    fn find_firing_spot(&mut self, target: Location, rings: &[f32], range: f32, is_straight: bool) -> Option<Spot> {
        let position = self.position();
        let (back, distance) = split(position - target.position);
        let (centre, to_edge) = (self.spot_of(target), distance - self.distance_to(target));
        let judge = Judge {
            score: &|point| -point.distance_squared(position),
            passes: &|think, spot| {
                think.fits_at(spot)
                    && if is_straight { think.can_walk_to(spot) } else { think.can_get_to(spot) }
                    && think.has_shot(spot, target, range)
            },
        };
        rings.iter().find_map(|&ring| {
            let ring = Ring { centre, offset: back * (ring + to_edge), count: FIRING_POINTS };
            self.best_on_ring(ring, f32::NEG_INFINITY, &judge)
        })
    }

    /// Heads for a place from which the target is in sight and within `range`, if it can at the first of `rings`.
    fn close_in(&mut self, target: Location, rings: &[f32], range: f32) {
        let (to, is_in_sight) = (self.destination(target), self.has_sight_of(target));
        if is_in_sight && self.has_line_to(target) {
            return self.go(target, rings[0], true);
        }
        // Nobody may be where a target is remembered, and the agent must go there to find out.
        if !is_in_sight && target.agent.is_some() && matches!(to, crate::motion::Destination::Point(_)) {
            return self.go(target, 0.0, true);
        }
        let is_under_way = self.mind.driver == self.node.index() && self.trip() == Status::Running;
        if let Some(goal) = self.scene.motion.goal_point(self.slot).filter(|_| is_under_way) {
            if self.has_shot(goal, target, range) {
                return;
            }
        } else if is_under_way && !self.mind.thinks.is_multiple_of(THINKS_PER_LOOK) {
            return self.go(target, 0.0, true);
        }
        // The nearest place behind a wall may be far on foot, and the route to the target will come to a better one.
        let spot = self.find_firing_spot(target, rings, range, true).or_else(|| {
            (is_in_sight || !self.can_reach(target)).then(|| self.find_firing_spot(target, rings, range, false))?
        });
        self.go(spot.map_or(target, Location::from), 0.0, true);
    }
}

definition! {
    /// Goes to the nearest place from which a target is within range and in sight, and succeeds. That may be on the near
    /// bank of a river. Fails if there is no target, or no such place.
    pub struct ApproachNode {
        /// The default is `"target"`.
        target: Option<Place>,
        /// The length of a shot.
        range: Number,
        /// The speed on the way.
        speed: Option<Number>,
    }
}

impl Behavior for ApproachNode {
    fn tick(&self, think: &mut Think, _: Slots, visit: Visit) -> Tick {
        think.set_speed(self.speed);
        let Some(target) = think.locate(self.target.unwrap_or_default()) else { return Ok(Status::Failure) };
        let (spot, range) = (think.spot(), think.length(Some(self.range), 0.0));
        if think.has_shot(spot, target, range) {
            return Ok(Status::Success);
        }
        let status = think.scene.motion.status(think.slot);
        if visit != Visit::First && matches!(status, MoveStatus::Partial | MoveStatus::Unreachable) {
            think.scene.perception.note_cut_off(think.slot);
            return Ok(Status::Failure);
        }
        think.close_in(target, &[0.9, 0.99, 0.6, 0.3].map(|share| share * range), range);
        Ok(Status::Running)
    }

    stands_on_stop!();
}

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

impl Behavior for KeepDistanceNode {
    fn tick(&self, think: &mut Think, _: Slots, _: Visit) -> Tick {
        think.set_speed(self.speed);
        let Some(target) = think.locate(self.target.unwrap_or_default()) else { return Ok(Status::Failure) };
        let (least, distance) = (think.length(Some(self.min), 0.0), think.distance_to(target));
        let most = max(think.length(Some(self.max), 0.0), least);
        // It aims for the middle of the band, so that it does not hover at an edge.
        let middle = 0.5 * (least + most);
        if distance > most || !think.has_sight_of(target) {
            think.close_in(target, &[middle, 0.5 * (middle + most), 0.98 * most], most);
        } else if distance < least {
            think.retreat(target.position, middle - distance);
        } else if distance <= middle && think.scene.motion.is_chasing(think.slot) || think.trip() != Status::Running {
            think.stand();
            think.face(target.position);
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

/// The rings tried so far, or `FOUND` once the agent is on its way.
pub const RING: usize = 0;
pub const FOUND: u32 = u32::MAX;

fn hides(think: &mut Think, spot: Spot, threat: Location) -> bool {
    // Both flanks must be hidden, or the body would stick out.
    let flank = split(spot.point - threat.position).0.perp() * think.body().radius;
    [flank, -flank].iter().all(|&flank| !think.sight_between(threat, Spot { point: spot.point + flank, ..spot }.into()))
}

impl Think<'_, '_> {
    /// Sends the agent to what [`find_nearest`](Self::find_nearest) has found, if anything.
    pub(super) fn go_to_found(&mut self, at: Slots, search: Search) -> Status {
        if let Search::Found(spot) = search {
            self.go(spot.into(), 0.0, false);
            self.set(at, RING, FOUND);
        }
        if matches!(search, Search::Failed) { Status::Failure } else { Status::Running }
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
        let spot = think.spot();
        if hides(think, spot, threat) {
            return Ok(Status::Success);
        }
        let judge = Judge {
            score: &|point: Vec2| point.distance_squared(threat.position),
            passes: &|think, spot| think.can_get_to(spot) && think.fits_at(spot) && hides(think, spot, threat),
        };
        let (radius, cell) =
            (think.length(Some(self.radius), 0.0), think.map().map_or(f32::INFINITY, |map| map.grain()));
        let search = think.find_nearest(at, cell, radius, &judge);
        Ok(think.go_to_found(at, search))
    }

    stands_on_stop!();
}
