//! Plane geometry: boxes, segments and convex rings.

use glam::Vec2;

use crate::base::codec::stored;
use crate::base::math::{max, min, nearest_on_segment, split};
use crate::base::shift::shifted;

/// A convex outline with its inside on the left. The first corner is repeated at the end. Empty if it has no area.
pub type Ring = Vec<Vec2>;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Bounds {
    pub low: Vec2,
    pub high: Vec2,
}
stored!(Bounds { low, high });
shifted!(Bounds { low, high });

impl Bounds {
    pub const NOTHING: Self = Self { low: Vec2::MAX, high: Vec2::MIN };

    #[inline(never)]
    pub fn of(points: &[Vec2]) -> Self {
        points
            .iter()
            .fold(Self::NOTHING, |Self { low, high }, &point| Self { low: low.min(point), high: high.max(point) })
    }

    #[inline(always)]
    pub fn around(point: Vec2, reach: f32) -> Self {
        Self { low: point, high: point }.grown(reach)
    }

    #[inline(always)]
    pub fn grown(self, margin: f32) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        self.low.x <= other.high.x
            && other.low.x <= self.high.x
            && self.low.y <= other.high.y
            && other.low.y <= self.high.y
    }

    #[inline(never)]
    pub fn holds(&self, point: Vec2) -> bool {
        self.meets(&Self { low: point, high: point })
    }

    #[inline(always)]
    pub fn size(&self) -> Vec2 {
        self.high - self.low
    }

    #[inline(always)]
    pub fn area(&self) -> f32 {
        self.size().element_product()
    }

    #[inline(always)]
    pub fn centre(&self) -> Vec2 {
        (self.low + self.high) * 0.5
    }
}

/// `part / whole`, kept from 0 to 1. Zero by zero gives 0.
#[inline(always)]
pub fn share(part: f32, whole: f32) -> f32 {
    min(max(0.0, part / whole), 1.0)
}

/// Counts crossings, because the direction of a very short edge is too rough to test against.
#[inline(never)]
pub fn contains(ring: &[Vec2], point: Vec2) -> bool {
    let mut is_inside = false;
    for edge in ring.windows(2) {
        let (a, b) = (edge[0] - point, edge[1] - point);
        is_inside ^= (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(b) > 0.0) == (b.y > 0.0);
    }
    is_inside
}

/// The point in or on `ring` that is nearest to `point`.
#[inline(never)]
pub fn nearest_in(ring: &[Vec2], point: Vec2) -> Vec2 {
    let mut best = (f32::INFINITY, point);
    if !contains(ring, point) {
        for edge in ring.windows(2) {
            let near = nearest_on_segment(edge[0], edge[1], point);
            if near.distance_squared(point) < best.0 {
                best = (near.distance_squared(point), near);
            }
        }
    }
    best.1
}

/// Negative if the outline runs the other way round.
#[inline(never)]
pub fn area(ring: &[Vec2]) -> f32 {
    ring.windows(2).map(|edge| (edge[0] - ring[0]).perp_dot(edge[1] - ring[0])).sum::<f32>() * 0.5
}

/// The ring through `corners`, which may run either way round and repeat themselves. `None` unless it is convex.
pub fn ring_through(corners: &[Vec2], slack: f32) -> Option<Ring> {
    let mut ring = Ring::new();
    for &corner in corners.iter().chain(corners.first()) {
        if ring.last() != Some(&corner) {
            ring.push(corner);
        }
    }
    if area(&ring) < 0.0 {
        ring.reverse();
    }
    let (size, mut travel) = (Bounds::of(&ring).size().element_sum(), 0.0);
    let mut before = *ring.get(ring.len().wrapping_sub(2)).unwrap_or(&Vec2::ZERO);
    for edge in ring.windows(2) {
        if (edge[0] - before).perp_dot(edge[1] - before) < -slack * before.distance(edge[1]) {
            return None;
        }
        travel += (edge[1] - edge[0]).abs().element_sum();
        before = edge[0];
    }
    if area(&ring) <= 0.2 * slack * size {
        return Some(Ring::new());
    }
    // A star turns left at every corner too, but goes round more than once.
    (travel < 2.1 * size).then_some(ring)
}

/// Whether a corner of `ring` is on the side of a line that its unit `normal` points to, and not very near it.
pub fn reaches_over(ring: &[Vec2], origin: Vec2, normal: Vec2, slack: f32) -> bool {
    ring.iter().any(|&corner| (corner - origin).dot(normal) > 0.25 * slack)
}

/// The part of `ring` on the side of a line that its unit `normal` points to. Corners very near it count as on it.
#[inline(never)]
pub fn cut(ring: &[Vec2], origin: Vec2, normal: Vec2, slack: f32) -> Ring {
    let (mut part, mut has_area, margin) = (Ring::with_capacity(ring.len() + 1), false, 0.25 * slack);
    for edge in ring.windows(2) {
        let (a, b) = ((edge[0] - origin).dot(normal), (edge[1] - origin).dot(normal));
        has_area |= a > margin;
        if a >= -margin {
            part.push(edge[0]);
        }
        if min(a, b) < -margin && max(a, b) > margin {
            part.push(edge[0] + (edge[1] - edge[0]) * (a / (a - b)));
        }
    }
    match part.first() {
        Some(&first) if has_area => part.push(first),
        _ => part.clear(),
    }
    part
}

/// A point and the outward unit normal of each edge of a ring.
pub fn lines_of(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    ring.windows(2).map(|edge| (edge[0], -split(edge[1] - edge[0]).0.perp()))
}

/// The shares of the way from `a` to `b` between which it is inside all the `lines`, once those are moved out by `margin`.
pub fn clip(lines: &mut dyn Iterator<Item = (Vec2, Vec2)>, margin: f32, a: Vec2, b: Vec2) -> Option<(f32, f32)> {
    let (mut start, mut end) = (0.0, 1.0);
    for (point, normal) in lines {
        match [a, b].map(|own| (own - point).dot(normal) - margin) {
            [from, to] if from > 0.0 && to > 0.0 => return None,
            [from, to] if from > 0.0 => start = max(start, from / (from - to)),
            [from, to] if to > 0.0 => end = min(end, from / (from - to)),
            _ => {}
        }
    }
    (start < end).then_some((start, end))
}
