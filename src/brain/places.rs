//! What a think asks the map about places, and how it picks among points. Every node that chooses where to stand is made of
//! these.

use glam::Vec2;

use super::expr::Location;
use super::think::{Slots, Think};
use super::vars::Value;
use crate::base::budget::Meter;
use crate::base::error::is_point;
use crate::base::handle::Handle;
use crate::base::math::{max, min, rotation};
use crate::map::Map;
use crate::paths::Spot;
use crate::perception::{Building, has_sight};

/// The rings of a search for the nearest place spread by this share of their size.
const SPREAD: f32 = 0.2;
const MAX_RINGS: u32 = 40;

/// Points spread evenly round a centre, on its storey.
#[derive(Clone, Copy)]
pub struct Ring {
    pub centre: Spot,
    /// From the centre to the first.
    pub offset: Vec2,
    pub count: u32,
}

/// How the points of a [`Ring`] are judged.
pub struct Judge<'a> {
    /// The highest wins, and of equals the first.
    pub score: &'a dyn Fn(Vec2) -> f32,
    /// It may cast rays, so it is asked only about a point that would win.
    pub passes: &'a dyn Fn(&mut Think, Spot) -> bool,
}

/// How a search that may take several thinks stands.
pub enum Search {
    Found(Spot),
    Unfinished,
    Failed,
}

impl<'t> Think<'t, '_> {
    pub fn map(&self) -> Option<&'t Map> {
        self.scene.maps.get(self.body().map)
    }

    /// Where the agent stands.
    #[inline(never)]
    pub fn spot(&mut self) -> Spot {
        self.poll();
        self.scene.bodies.spot(self.slot)
    }

    /// The agent that is at a place now, and not only remembered there.
    fn occupant(&self, place: Location) -> Handle {
        if self.scene.bodies.position_of(place.agent) == Some(place.position) { place.agent } else { Handle::NONE }
    }

    /// A place with its storey. A point that has none is taken to be on the agent's.
    #[inline(never)]
    pub fn spot_of(&self, place: Location) -> Spot {
        let heights = &self.scene.bodies.heights;
        let height = match place.height {
            Some(height) => height,
            None if self.occupant(place).is_some() => heights[place.agent.slot()],
            None if place.agent.is_some() => self.scene.perception.target_height(self.slot),
            None => heights[self.slot],
        };
        Spot { point: place.position, height }
    }

    /// A place as a point variable holds it.
    pub fn point_value(&self, place: Location) -> Value {
        let has_storey = (place.height.is_some() || place.agent.is_some()) && self.map().is_some_and(Map::has_heights);
        if has_storey { Value::Spot(self.spot_of(place)) } else { Value::Point(place.position) }
    }

    #[inline(always)]
    pub fn building_at(&mut self, place: Location) -> Option<Building<'t>> {
        let is_possible = place.agent.is_some()
            && self.scene.bodies.traits[self.slot].map.is_some()
            && Building::is_possible(place.agent.slot(), self.scene.bodies);
        if is_possible { self.measure_building(place.agent) } else { None }
    }

    /// A think may ask about its target many times, and walls take long to measure.
    #[inline(never)]
    fn measure_building(&mut self, agent: Handle) -> Option<Building<'t>> {
        if self.measured.0 != agent {
            self.measured = (agent, Building::of(agent.slot(), self.scene.bodies, self.map()));
        }
        self.inputs.must_repeat |= self.measured.1.is_some();
        self.measured.1
    }

    /// The distance from a point to a place, or to its edge if it is a building.
    #[inline(never)]
    pub fn distance_between(&mut self, from: Vec2, place: Location) -> f32 {
        self.building_at(place).map_or(place.position.distance(from), |building| building.distance_from(from))
    }

    pub fn distance_to(&mut self, place: Location) -> f32 {
        let position = self.position();
        self.distance_between(position, place)
    }

    /// Whether a body of `radius` touches no wall on the way from `a` to `b`.
    pub fn is_clear(&mut self, a: Spot, b: Spot, radius: f32) -> bool {
        self.ask_map(&|map, meter| map.is_clear(a, b, radius, meter))
    }

    /// Whether there is room for the agent's body.
    pub fn fits_at(&mut self, spot: Spot) -> bool {
        is_point(spot.point) && self.is_clear(spot, spot, self.body().radius)
    }

    /// Whether the agent can walk there in a straight line.
    pub fn can_walk_to(&mut self, spot: Spot) -> bool {
        // A little slimmer, or a body that leans on a wall could go nowhere.
        let (from, radius) = (self.spot(), 0.95 * self.body().radius);
        is_point(spot.point) && self.is_clear(from, spot, radius)
    }

    /// Whether any route leads the agent there.
    pub fn can_get_to(&mut self, spot: Spot) -> bool {
        let (from, radius) = (self.spot(), self.body().radius);
        self.ask_map(&|map, _| map.connects(from, spot, radius))
    }

    /// The same for someone or somewhere that may be in a wall, and so means the floor beside it.
    pub fn can_reach(&mut self, place: Location) -> bool {
        let (from, to, radius) = (self.spot(), self.spot_of(place), self.body().radius);
        self.ticks += 8;
        self.ask_map(&|map, meter| map.connects(from, map.approach(to, radius, meter), radius))
    }

    /// Whether no wall, and no floor, lies between the agent and a place.
    pub fn has_line_to(&mut self, place: Location) -> bool {
        let (from, to) = (self.spot(), self.spot_of(place));
        self.is_clear(from, to, 0.0)
    }

    /// The same for what is opaque.
    pub fn has_sight_of(&mut self, place: Location) -> bool {
        let position = self.position();
        self.sight_between(Location::of(self.agent, position), place)
    }

    #[inline(never)]
    pub fn sight_between(&mut self, a: Location, b: Location) -> bool {
        let (ends, mut meter) = ([a, b].map(|end| (self.spot_of(end), self.occupant(end))), Meter::UNLIMITED);
        let is_free = self.map().is_none_or(|map| has_sight(map, self.scene.bodies, ends, &mut meter));
        self.ticks += meter.spent() as u32;
        self.poll();
        is_free
    }

    /// Whether a place that is near on the plane is not on a floor above or below.
    pub fn shares_storey(&mut self, place: Location) -> bool {
        !self.map().is_some_and(Map::has_heights)
            || (self.spot_of(place).height - self.spot().height).abs() <= self.body().radius
            || self.has_sight_of(place)
    }

    /// With no map, nothing is in the way.
    fn ask_map(&mut self, is_free: &dyn Fn(&Map, &mut Meter) -> bool) -> bool {
        let mut meter = Meter::UNLIMITED;
        let is_free = self.map().is_none_or(|map| is_free(map, &mut meter));
        self.ticks += meter.spent() as u32;
        self.poll();
        is_free
    }

    /// The point of a ring that passes and has the best score, if that is above `least`.
    #[inline(never)]
    pub fn best_on_ring(&mut self, ring: Ring, mut least: f32, judge: &Judge) -> Option<Spot> {
        let (mut offset, turn, mut best) = (ring.offset, rotation(360.0 / ring.count as f32), None);
        for _ in 0..ring.count {
            let spot = Spot { point: ring.centre.point + offset, ..ring.centre };
            let score = (judge.score)(spot.point);
            if score > least && (judge.passes)(self, spot) {
                (least, best) = (score, Some(spot));
            }
            offset = turn.rotate(offset);
        }
        self.ticks += 2 * ring.count;
        best
    }

    /// The best point on the nearest ring round the agent that has one. The rings start `gap` apart and end at `radius`.
    /// Short of budget it tries a few in each think, and counts them in the first of the node's slots.
    pub fn find_nearest(&mut self, at: Slots, gap: f32, radius: f32, judge: &Judge) -> Search {
        let (limit, centre, mut distance) = (self.ticks.saturating_add(self.allowance), self.spot(), 0.0);
        for number in 1..=MAX_RINGS {
            if distance >= radius {
                break;
            }
            distance = min(distance + max(min(gap, 0.25 * radius), SPREAD * distance), radius);
            if number <= self.get(at, 0) {
                continue;
            }
            if self.ticks >= limit {
                self.leave_work();
                return Search::Unfinished;
            }
            self.set(at, 0, number);
            let ring = Ring { centre, offset: Vec2::X * distance, count: 4 + 4 * min(number, 10) };
            if let Some(spot) = self.best_on_ring(ring, f32::NEG_INFINITY, judge) {
                return Search::Found(spot);
            }
        }
        Search::Failed
    }
}
