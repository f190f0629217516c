//! Where the slots lie at the goal.
//!
//! A slot keeps its place in the formation if a body can walk straight there from the end of the route, or from a
//! neighbouring slot. The others are moved to free ground beside those, so that none is in a wall or behind one.

use glam::Vec2;

use super::Place;
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::rotation;
use crate::map::Map;
use crate::paths::Spot;

/// Slots this many spacings apart are neighbours.
const NEIGHBOUR: f32 = 1.6;
/// A moved slot keeps this share of the spacing from all others.
const APART: f32 = 0.85;
/// The directions in which free ground is looked for: behind, to the sides, ahead, and between those.
const DEGREES: [f32; 8] = [180.0, 90.0, -90.0, 0.0, 135.0, -135.0, 45.0, -45.0];

/// The work in progress.
#[derive(Default)]
pub struct Placement {
    /// The places that have a slot, in the order in which they got it.
    placed: Vec<u32>,
    /// The others, the one that matters most last.
    waiting: Vec<u32>,
    /// How many places have been tested from the route, and how many of the placed have been looked out from, in each of
    /// the two ways.
    tested: u32,
    spread: u32,
    grown: u32,
    hidden: u32,
}
stored!(Placement { placed, waiting, tested, spread, grown, hidden });

/// What the slots are placed on.
pub struct Ground<'a> {
    pub map: &'a Map,
    /// The end of the route.
    pub entry: Spot,
    pub facing: Vec2,
    pub radius: f32,
    pub spacing: f32,
}

impl Ground<'_> {
    /// `point` with its floor's height, if a body can walk straight to it.
    fn walk(&self, from: Spot, point: Vec2, meter: &mut Meter) -> Option<Spot> {
        let to =
            if self.map.has_heights() { self.slide(from, point - from.point, meter) } else { Spot { point, ..from } };
        self.map.is_clear(from, Spot { point, ..to }, self.radius, meter).then_some(Spot { point, ..to })
    }

    fn slide(&self, from: Spot, offset: Vec2, meter: &mut Meter) -> Spot {
        let mut height = from.height;
        Spot { point: self.map.surface(self.radius).slide(from.point, &mut height, offset, meter), height }
    }
}

impl Placement {
    pub fn fits(&self, places: usize) -> bool {
        self.placed.iter().chain(&self.waiting).all(|&place| (place as usize) < places)
    }

    /// Once every slot is on the floor, returns how many are hidden from the end of the route.
    pub fn advance(&mut self, places: &mut [Place], ground: &Ground, meter: &mut Meter) -> Option<u32> {
        while !meter.is_spent() {
            if let Some(place) = places.get_mut(self.tested as usize) {
                match ground.walk(ground.entry, place.slot.point, meter) {
                    Some(spot) => {
                        place.slot = spot;
                        self.placed.push(self.tested);
                    }
                    None => {
                        self.waiting.insert(0, self.tested);
                        self.hidden = self.hidden.saturating_add(1);
                    }
                }
                self.tested += 1;
            } else if self.waiting.is_empty() {
                return Some(std::mem::take(self).hidden);
            } else if let Some(&from) = self.placed.get(self.spread as usize).filter(|_| self.grown == 0) {
                self.spread += 1;
                self.spread_from(places[from as usize].slot, places, ground, meter);
            } else if let Some(&from) = self.placed.get(self.grown as usize) {
                self.grown += 1;
                self.grow_from(places[from as usize].slot, places, ground, meter);
            } else {
                // Nothing has a slot yet, or the floor is full and the rest must crowd in.
                self.settle(ground.entry, places);
            }
        }
        None
    }

    fn settle(&mut self, spot: Spot, places: &mut [Place]) {
        if let Some(place) = self.waiting.pop() {
            places[place as usize].slot = spot;
            self.placed.push(place);
        }
    }

    /// Accepts the neighbours that can be walked to.
    fn spread_from(&mut self, from: Spot, places: &mut [Place], ground: &Ground, meter: &mut Meter) {
        meter.spend(self.waiting.len() as u32 / 2);
        for at in (0..self.waiting.len()).rev() {
            let slot = &mut places[self.waiting[at] as usize].slot;
            if slot.point.distance(from.point) <= NEIGHBOUR * ground.spacing
                && let Some(spot) = ground.walk(from, slot.point, meter)
            {
                *slot = spot;
                self.placed.push(self.waiting.remove(at));
            }
        }
    }

    /// Moves waiting slots to the free ground round one. Sliding along walls finds that in a corridor of any direction.
    fn grow_from(&mut self, from: Spot, places: &mut [Place], ground: &Ground, meter: &mut Meter) {
        let least = APART * APART * ground.spacing * ground.spacing;
        for degrees in DEGREES {
            let offset = ground.facing.rotate(rotation(degrees)) * ground.spacing;
            let mut spot = ground.slide(from, offset, meter);
            let way = spot.point - from.point;
            if way.length_squared() < least {
                spot = ground.slide(from, way.normalize_or_zero() * ground.spacing, meter);
            }
            let is_near = |&other: &u32| places[other as usize].slot.point.distance_squared(spot.point) < least;
            let crowded = self.placed.iter().position(is_near);
            meter.spend(8 + crowded.unwrap_or(self.placed.len()) as u32 / 2);
            if crowded.is_none() {
                self.settle(spot, places);
            }
        }
    }
}
