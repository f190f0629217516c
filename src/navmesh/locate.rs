//! Questions about the floor at or near a spot.

use glam::Vec2;

use super::geometry::{Bounds, contains, nearest_in};
use super::{NONE, NavMesh};
use crate::base::budget::Meter;
use crate::base::hash::fold;
use crate::base::math::{max, nearest_on_segment};
use crate::paths::Spot;

/// Darts thrown for one random point. They all miss only where the floor is a few thin threads.
const DARTS: u32 = 256;

/// A spot on the floor.
#[derive(Clone, Copy)]
pub struct Location {
    pub(super) polygon: u32,
    pub spot: Spot,
    /// The squared distance from the spot that was asked about, not counting a step in height.
    pub(super) miss: f32,
}

impl NavMesh {
    /// The nearest place that is within `reach` on the plane, and on one of `islands` if any are given.
    #[inline(never)]
    fn find(&self, spot: Spot, reach: f32, islands: &[u32], meter: &mut Meter) -> Option<Location> {
        let mut best = Location { polygon: NONE, spot, miss: f32::INFINITY };
        meter.spend(self.visit_near(spot, reach, islands, &mut |place| {
            if place.miss < best.miss {
                best = place;
            }
            best.miss > 0.0
        }));
        (best.polygon != NONE).then_some(best)
    }

    /// Calls `visit` with the nearest place of each such polygon, until it returns false. Returns the ticks that it took.
    #[inline(always)]
    pub(super) fn visit_near(
        &self,
        spot: Spot,
        reach: f32,
        islands: &[u32],
        visit: &mut impl FnMut(Location) -> bool,
    ) -> u32 {
        self.visit(&Bounds::around(spot.point, reach), false, &mut |id, polygon| {
            let point = nearest_in(&polygon.ring, spot.point);
            let squared = point.distance_squared(spot.point);
            if !(squared <= reach * reach && (islands.is_empty() || islands.contains(&polygon.island))) {
                return true;
            }
            let height = self.height_at(id, point);
            let rise = if self.has_heights() { max((height - spot.height).abs() - self.step, 0.0) } else { 0.0 };
            visit(Location { polygon: id, spot: Spot { point, height }, miss: squared + rise * rise })
        })
    }

    pub fn has_heights(&self) -> bool {
        !self.options.heights.is_empty()
    }

    /// How far beyond its edge the floor went before it was shrunk.
    pub fn margin(&self) -> f32 {
        self.options.radius + self.tolerance()
    }

    /// The place that a spot means: of the floors at its point, the nearest in height. A spot in the margin means the
    /// floor's edge, so one at the side of a bridge is on the bridge, and not on the ground below.
    #[inline(never)]
    pub fn snap(&self, spot: Spot, meter: &mut Meter) -> Option<Location> {
        let (under, margin) = (self.find(spot, self.tolerance(), &[], meter), self.margin());
        let is_close = |place: &Location| place.miss <= margin * margin;
        if under.as_ref().is_some_and(is_close) {
            return under;
        }
        self.find(spot, margin, &[], meter).filter(|beside| under.is_none() || is_close(beside)).or(under)
    }

    /// The point that was asked about, unless its place is more than a rounding error away.
    #[inline(never)]
    pub(super) fn point_for(&self, asked: Spot, place: &Location) -> Vec2 {
        if asked.point.distance(place.spot.point) <= self.tolerance() { asked.point } else { place.spot.point }
    }

    /// The nearest place in space, on one of `islands` if any are given.
    #[inline(never)]
    pub(super) fn nearest(&self, spot: Spot, islands: &[u32], meter: &mut Meter) -> Option<Location> {
        let furthest = || spot.point.distance(self.bounds.centre()) + self.bounds.size().length();
        let mut reach = self.tolerance();
        loop {
            reach = match self.find(spot, reach, islands, meter) {
                Some(place) if place.miss <= reach * reach => return Some(place),
                Some(place) => place.miss.sqrt() * 1.001,
                None if reach < furthest() => max(2.0 * reach, 0.5 * self.buckets.size),
                None => return None,
            }
        }
    }

    /// The place that a spot means, or else the nearest. `None` if there is no floor at all.
    #[inline(never)]
    pub fn place(&self, spot: Spot, meter: &mut Meter) -> Option<Spot> {
        self.snap(spot, meter).or_else(|| self.nearest(spot, &[], meter)).map(|place| place.spot)
    }

    pub(super) fn island(&self, place: &Location) -> u32 {
        self.polygon(place.polygon).island
    }

    /// A spot within `distance` of `from` on the plane, which can be reached. All of that floor is as likely.
    pub fn random_spot(&self, from: Spot, distance: f32, seed: u64) -> Option<Spot> {
        let place = self.snap(from, &mut Meter::default())?;
        let found = self.with_islands(&place, |islands| self.throw_darts(from.point, distance, islands, seed));
        found
            .or(Some(Spot { point: self.point_for(from, &place), ..place.spot }))
            .filter(|spot| spot.point.distance(from.point) <= distance)
    }

    fn throw_darts(&self, centre: Vec2, distance: f32, islands: &[u32], seed: u64) -> Option<Spot> {
        let (area, mut bits) = (Bounds::around(centre, distance), 0);
        let mut draw = || {
            bits = fold(bits, seed);
            (bits >> 40) as u32 as f32 / 16_777_216.0
        };
        for _ in 0..DARTS {
            // A dart is thrown at one polygon's bounds, chosen by their area, and counts if it hits that polygon.
            let (mut total, mut chosen) = (0.0, None);
            self.visit(&area, false, &mut |id, polygon| {
                let part = Bounds { low: polygon.bounds.low.max(area.low), high: polygon.bounds.high.min(area.high) };
                if islands.contains(&polygon.island) {
                    total += part.area();
                    if draw() * total <= part.area() {
                        chosen = Some((id, part));
                    }
                }
                true
            });
            let (id, part) = chosen?;
            let point = part.low + part.size() * Vec2::new(draw(), draw());
            if point.distance(centre) <= distance && contains(&self.polygon(id).ring, point) {
                return Some(Spot { point, height: self.height_at(id, point) });
            }
        }
        None
    }

    /// Calls `wall` for each wall within `reach` that faces `spot`, with its ends, floor on the left, and a clearance
    /// of 0. Walls that are further above or below than they are away belong to another storey.
    pub fn walls_near(&self, spot: Spot, reach: f32, meter: &mut Meter, wall: &mut dyn FnMut(Vec2, Vec2, f32)) {
        meter.spend(self.visit(&Bounds::around(spot.point, reach), false, &mut |id, polygon| {
            for side in polygon.sides.windows(2).filter(|side| side[0].across == NONE) {
                let (a, b) = (side[0].start, side[1].start);
                let near = nearest_on_segment(a, b, spot.point);
                let distance = near.distance(spot.point);
                let faces = (b - a).perp_dot(spot.point - a) >= -self.tolerance() * a.distance(b);
                let is_level = || (self.height_at(id, near) - spot.height).abs() <= self.step + distance;
                if distance <= reach && faces && is_level() {
                    wall(a, b, 0.0);
                }
            }
            true
        }));
    }
}
