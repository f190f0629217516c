//! One agent's waypoints, and how far along them it is.

use glam::Vec2;

use crate::base::codec::stored;
use crate::base::math::max;
use crate::map::Map;
use crate::paths::{Crossing, Path};

#[derive(Clone, Default)]
pub struct Route {
    /// The waypoints still ahead, the next one last.
    pub ahead: Vec<Vec2>,
    /// The length of the route beyond the next waypoint.
    beyond: f32,
    /// A waypoint counts as passed from this near.
    waypoint_range: f32,
    /// The route ends short of the destination.
    pub is_partial: bool,
    /// If this has a link, the waypoints end at its start, and its cost is all that is left from there.
    pub crossing: Crossing,
}
stored!(Route { ahead, beyond, waypoint_range, is_partial, crossing });

fn length(points: &[Vec2]) -> f32 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

impl Route {
    pub fn clear(&mut self) {
        self.ahead.clear();
        (self.beyond, self.waypoint_range, self.is_partial, self.crossing) = (0.0, 0.0, false, Crossing::default());
    }

    pub fn set(&mut self, points: &[Vec2], waypoint_range: f32) {
        self.clear();
        self.ahead.extend(points.iter().rev());
        (self.beyond, self.waypoint_range) = (length(points), waypoint_range);
    }

    /// Takes a path that starts where the agent is, as far as its first link.
    pub fn follow(&mut self, path: &Path, map: &Map) {
        let Some(first) = path.links.first() else { return self.set(&path.points[1..], 0.0) };
        self.set(&path.points[first.point.min(1)..=first.point], 0.0);
        let mut left = length(&path.points[first.point..]);
        for leg in path.links.iter().rev() {
            let (from, to) = (path.points[leg.point], path.points[leg.point + 1]);
            self.crossing = map.crossing(leg.link.0, from).unwrap_or_default();
            left += self.crossing.cost - from.distance(to);
        }
        self.crossing.cost = max(left, 0.0);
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
            self.beyond = max(self.beyond - next.distance(after), 0.0);
            self.ahead.pop();
        }
        None
    }

    pub fn end(&self) -> Option<Vec2> {
        self.ahead.first().copied()
    }

    pub fn length_from(&self, position: Vec2) -> f32 {
        self.ahead.last().map_or(0.0, |next| next.distance(position)) + self.beyond + self.crossing.cost
    }
}
