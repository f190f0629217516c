//! Following a straight line across the floor: rays, sight, and moves that slide along walls.

use glam::Vec2;

use super::geometry::{contains, share};
use super::locate::Location;
use super::{NONE, NavMesh};
use crate::base::budget::Meter;
use crate::base::math::{clamp, max, min, split};
use crate::paths::Spot;

/// The most polygons that a line may pass without getting further, as it does when it grazes a vertex.
const MAX_STALLS: u32 = 64;

/// Where a line ends.
pub(super) struct RayHit {
    pub place: Location,
    /// The unit normal of the wall that stopped it, towards the floor. `None` if it went all the way.
    pub wall: Option<Vec2>,
}

impl NavMesh {
    /// The line counts as a strip, a slack wide on each hand, so that it can graze corners and run along walls.
    #[inline(never)]
    pub(super) fn walk(&self, from: &Location, to: Vec2, meter: &mut Meter) -> RayHit {
        let (start, slack) = (from.spot.point, self.slack);
        let (along, length) = split(to - start);
        let (mut id, mut came_from, mut reached, mut stalls) = (from.polygon, NONE, 0.0, 0);
        // Where the strip passes a vertex, it may leave by two sides. The second is tried if the first leads nowhere.
        let mut fork = (NONE, NONE);
        let (mut hit, mut end) = (-self.tolerance(), (id, start, Some(-along)));
        while id != NONE && stalls < MAX_STALLS {
            meter.spend(4);
            let (mut exit, mut furthest) = (NONE, f32::MIN);
            stalls += 1;
            for side in self.polygon(id).sides.windows(2) {
                let (a, b, across) = (side[0].start, side[1].start, side[0].across);
                let (right, left) = (along.perp_dot(a - start), along.perp_dot(b - start));
                if min(right, left) > slack || max(right, left) < -slack {
                    continue;
                }
                // How far along the line the side is still in the strip.
                let (near, far, offset) = if along.dot(b - a) > 0.0 { (a, b, left) } else { (b, a, right) };
                let outside = share((offset - clamp(offset, -slack, slack)).abs(), (left - right).abs());
                let distance = along.dot(far + (near - far) * outside - start);
                if distance > reached {
                    (reached, stalls) = (distance, 0);
                }
                let leads_out = right < left && (right < -slack || left > slack);
                if across == NONE {
                    if leads_out && distance > hit {
                        let point = a + (b - a) * share(-right, left - right);
                        (hit, end) = (distance, (id, point, Some(split(b - a).0.perp())));
                    }
                } else if across != came_from && (leads_out || distance >= reached - slack) {
                    let other = if distance > furthest { std::mem::replace(&mut exit, across) } else { across };
                    furthest = max(furthest, distance);
                    if other != NONE {
                        fork = (other, id);
                    }
                }
            }
            if reached >= length - slack {
                end = (id, to, None);
                break;
            }
            (id, came_from) = if exit == NONE { std::mem::replace(&mut fork, (NONE, NONE)) } else { (exit, id) };
        }
        let (polygon, point, wall) = end;
        RayHit {
            place: Location { polygon, spot: Spot { point, height: self.height_at(polygon, point) }, miss: 0.0 },
            wall,
        }
    }

    /// Whether a straight walk leads from one spot to the other, and not to a floor above or below it. With `must_fit`,
    /// the second may not be in the margin.
    #[inline(never)]
    pub fn is_clear(&self, a: Spot, b: Spot, must_fit: bool, meter: &mut Meter) -> bool {
        let (Some(from), Some(to)) = (self.snap(a, meter), self.snap(b, meter)) else { return false };
        let stop = self.walk(&from, if must_fit { b.point } else { to.spot.point }, meter);
        stop.wall.is_none() && (stop.place.spot.height - to.spot.height).abs() <= self.step
    }

    /// The same from either end.
    pub fn has_sight(&self, a: Spot, b: Spot, meter: &mut Meter) -> bool {
        let is_first = a.point.x < b.point.x || a.point.x == b.point.x && a.point.y < b.point.y;
        let (a, b) = if is_first { (a, b) } else { (b, a) };
        self.is_clear(a, b, false, meter)
    }

    /// The share of the way from `a` to `b` that comes before any wall.
    pub fn cast(&self, a: Spot, b: Vec2) -> f32 {
        let meter = &mut Meter::default();
        let Some(from) = self.snap(a, meter) else { return 0.0 };
        let (stop, way) = (self.walk(&from, b, meter), b - a.point);
        if stop.wall.is_none() { 1.0 } else { share(way.dot(stop.place.spot.point - a.point), way.length_squared()) }
    }

    /// Where a body ends up that tries to move by `offset`, sliding along what it meets. One that is off the floor is
    /// first put on it.
    pub fn slide(&self, from: Spot, offset: Vec2, meter: &mut Meter) -> Spot {
        let Some(mut place) = self.eject(from, meter) else { return from };
        let mut to = place.spot.point + offset;
        if contains(&self.polygon(place.polygon).ring, to) {
            return Spot { point: to, height: self.height_at(place.polygon, to) };
        }
        let mut last_wall = None;
        // Up to a wall, along it, and along the next.
        for _ in 0..3 {
            let stop = self.walk(&place, to, meter);
            place = stop.place;
            let Some(normal) = stop.wall else { break };
            to -= normal * normal.dot(to - place.spot.point);
            let is_cornered = |last: Vec2| {
                last.dot(normal) <= 0.0 || (to - place.spot.point).dot(offset) <= self.slack * offset.length()
            };
            if last_wall.replace(normal).is_some_and(is_cornered) {
                break;
            }
        }
        // Two floors may touch at a corner, and it must stay clear which of them the body is on.
        let (ring, point) = (&self.polygon(place.polygon).ring, &mut place.spot.point);
        if last_wall.is_some() && ring.iter().any(|corner| corner.distance(*point) <= self.tolerance()) {
            *point += split(ring.iter().map(|&corner| corner - *point).sum()).0 * self.tolerance();
        }
        place.spot
    }
}
