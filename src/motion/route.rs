//! One agent's waypoints, and how far along them it is.

use glam::Vec2;

use crate::base::codec::stored;
use crate::base::math::max;

#[derive(Clone, Default)]
pub struct Route {
    /// The waypoints still ahead, the next one last.
    ahead: Vec<Vec2>,
    /// The length of the route beyond the next waypoint.
    beyond: f32,
    /// A waypoint counts as passed from this near.
    waypoint_range: f32,
    /// The route ends short of the destination.
    pub is_partial: bool,
}
stored!(Route { ahead, beyond, waypoint_range, is_partial });

impl Route {
    pub fn clear(&mut self) {
        self.ahead.clear();
        (self.beyond, self.waypoint_range, self.is_partial) = (0.0, 0.0, false);
    }

    pub fn set(&mut self, points: &[Vec2], waypoint_range: f32) {
        self.clear();
        self.ahead.extend(points.iter().rev());
        self.beyond = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        self.waypoint_range = waypoint_range;
    }

    /// Drops the waypoints within `reach` of `position`. Returns the next one and the length beyond it, or `None` on
    /// the last leg.
    #[inline(always)]
    pub fn next_turn(&mut self, position: Vec2, reach: f32) -> Option<(Vec2, f32)> {
        let reach = max(reach, self.waypoint_range);
        while let [.., after, next] = self.ahead[..] {
            if position.distance_squared(next) > reach * reach {
                return Some((next, self.beyond));
            }
            self.beyond = max(self.beyond - next.distance(after), 0.0);
            self.ahead.pop();
        }
        None
    }

    pub fn end(&self) -> Option<Vec2> {
        self.ahead.first().copied()
    }

    /// The legs left to walk from `position`, in order.
    pub fn legs(&self, position: Vec2) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.ahead.iter().rev().scan(position, |from, &to| Some((std::mem::replace(from, to), to)))
    }
}
