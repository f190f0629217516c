//! One agent's waypoints, and how far along them it is.

use glam::Vec2;

use crate::base::codec::stored;
use crate::base::math::{max, split};
use crate::base::shift::shifted;
use crate::map::Map;
use crate::paths::{Crossing, Path};

#[derive(Clone, Default)]
pub struct Route {
    /// The waypoints still ahead, the next one last.
    pub ahead: Vec<Vec2>,
    /// The length of the route beyond the next waypoint.
    beyond: f32,
    /// A waypoint counts as passed from this near.
    pub waypoint_range: f32,
    /// The route ends short of the destination.
    pub is_partial: bool,
    /// If this has a link, the waypoints end at its start, and its cost is all that is left from there.
    pub crossing: Crossing,
    /// The point last passed, if the waypoints lie right on the corners of walls, as they do on a navmesh.
    behind: Option<Vec2>,
}
stored!(Route { ahead, beyond, waypoint_range, is_partial, crossing, behind });
shifted!(Route { ahead, crossing, behind });

fn length(points: &[Vec2]) -> f32 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The direction that takes a body round the `corner` of a wall, unless it can see the point `after` already.
#[inline(never)]
fn way_round(behind: Vec2, corner: Vec2, after: Vec2, position: Vec2, reach: f32) -> Option<Vec2> {
    let normal = split(after - corner).0.perp();
    let outward = if normal.dot(behind - corner) > 0.0 { -normal } else { normal };
    (outward.dot(corner - position) > 0.05 * reach + 1e-6 * corner.abs().max_element()).then_some(outward)
}

impl Route {
    pub fn clear(&mut self) {
        self.ahead.clear();
        self.behind = None;
        (self.beyond, self.waypoint_range, self.is_partial, self.crossing) = (0.0, 0.0, false, Crossing::default());
    }

    pub fn set(&mut self, points: &[Vec2], waypoint_range: f32) {
        self.clear();
        self.ahead.extend(points.iter().rev());
        (self.beyond, self.waypoint_range) = (length(points), waypoint_range);
    }

    /// Takes a path that starts where the agent is, as far as its first link.
    pub fn follow(&mut self, path: &Path, map: &Map) {
        let last = path.links.first().map_or(path.points.len() - 1, |first| first.point);
        self.set(&path.points[last.min(1)..=last], 0.0);
        self.behind = map.grid().is_none().then_some(path.points[0]);
        let mut left = length(&path.points[last..]);
        for leg in path.links.iter().rev() {
            let (from, to) = (path.points[leg.point], path.points[leg.point + 1]);
            self.crossing = map.crossing(leg.link.0, from).unwrap_or_default();
            left += self.crossing.cost - from.distance(to);
        }
        self.crossing.cost = max(left, 0.0);
    }

    /// Adds a last leg to `point`, unless the route ends there or leads over a link.
    pub fn extend_to(&mut self, point: Vec2) {
        if let Some(end) = self.end().filter(|&end| end != point && !self.crossing.link.is_some()) {
            self.ahead.insert(0, point);
            self.beyond += end.distance(point);
        }
    }

    /// Drops the waypoints within `reach` of `position`. Returns the next one and the length beyond it, or `None` on
    /// the last leg.
    #[inline(always)]
    pub fn next_turn(&mut self, position: Vec2, reach: f32) -> Option<(Vec2, f32)> {
        let reach = max(reach, self.waypoint_range);
        while let [.., after, next] = self.ahead[..] {
            if position.distance_squared(next) > reach * reach {
                return Some((next, self.beyond + self.crossing.cost));
            }
            if let Some(behind) = &mut self.behind {
                if let Some(outward) = way_round(*behind, next, after, position, reach) {
                    return Some((next + outward * (0.5 * reach), self.beyond + self.crossing.cost));
                }
                *behind = next;
            }
            self.beyond = max(self.beyond - next.distance(after), 0.0);
            self.ahead.pop();
        }
        None
    }

    /// Drops the next waypoint, unless it is the last.
    pub fn skip(&mut self) {
        if let [.., after, next] = self.ahead[..] {
            self.beyond = max(self.beyond - next.distance(after), 0.0);
            self.behind = self.behind.map(|_| next);
            self.ahead.pop();
        }
    }

    pub fn end(&self) -> Option<Vec2> {
        self.ahead.first().copied()
    }

    pub fn length_from(&self, position: Vec2) -> f32 {
        self.ahead.last().map_or(0.0, |next| next.distance(position)) + self.beyond + self.crossing.cost
    }
}
