//! Joining a polygon to its neighbours, wherever their edges run along each other.

use glam::Vec2;

use super::geometry::Bounds;
use super::{NONE, NavMesh, Side};
use crate::base::math::{max, min, split};

impl NavMesh {
    /// Works out the sides of one polygon. They depend only on the rings of those near it, whose number it returns.
    pub(super) fn stitch(&mut self, id: u32) -> usize {
        let mut sides = std::mem::take(&mut self.polygon_mut(id).sides);
        sides.clear();
        let near = self.list(&self.polygon(id).bounds.grown(self.slack), false);
        for edge in self.polygon(id).ring.windows(2) {
            let (along, length) = split(edge[1] - edge[0]);
            let mut start = edge[0];
            while along.dot(start - edge[0]) < length - self.slack {
                let (across, end) = self.stretch(id, &near, edge[0], edge[1], along.dot(start - edge[0]), self.step);
                // One side for each neighbour, so that the way back is never in doubt.
                if across == NONE || sides.last().is_none_or(|last| last.across != across) {
                    sides.push(Side { start, across });
                }
                start = end;
            }
        }
        if let [first, .., last] = &mut sides[..] {
            if last.across != NONE && last.across == first.across {
                *first = *last;
            } else {
                let first = *first;
                sides.push(first);
            }
        }
        self.polygon_mut(id).sides = sides;
        near.len()
    }

    /// What lies across the edge from `a` to `b` of a polygon, just past `done` along it; and where that changes.
    #[inline(never)]
    pub(super) fn stretch(&self, id: u32, others: &[u32], a: Vec2, b: Vec2, done: f32, step: f32) -> (u32, Vec2) {
        let ((along, length), slack) = (split(b - a), self.slack);
        // Neighbours that begin here rank below zero, the closest lowest. The others rank by where they begin.
        let (mut best, mut stretch) = (length, (NONE, b));
        let area = Bounds::of(&[a, b]).grown(slack);
        for &other in others {
            if other == id || !self.polygon(other).bounds.meets(&area) {
                continue;
            }
            for edge in self.polygon(other).ring.windows(2) {
                // A neighbour's edge runs the other way.
                let (near, far) = (edge[1] - a, edge[0] - a);
                let (low, high) = (along.dot(near), along.dot(far));
                let (from, to) = (max(low, done), min(high, length));
                if to - from <= slack {
                    continue;
                }
                let offset = |at: f32| (b - a).perp_dot(near.lerp(far, (at - low) / (high - low))).abs() / length;
                let rise = |at: f32| (self.height_at(id, a + along * at) - self.height_at(other, a + along * at)).abs();
                let gap = max(offset(from), offset(to));
                let found = if low <= done + slack { (gap - slack, (other, edge[0])) } else { (low, (NONE, edge[1])) };
                if gap <= slack && found.0 < best && max(rise(from), rise(to)) <= step {
                    (best, stretch) = found;
                }
            }
        }
        stretch
    }
}
