//! Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011).
//!
//! Each neighbour rules out a half-plane of velocities, and the agent takes the velocity nearest to the one that it wants
//! among those left. Velocities here are distances a step.

use glam::Vec2;

use crate::base::math::{cap, max, min, split};

/// The velocities whose product with `normal`, a unit vector, is at least `least`.
#[derive(Clone, Copy, Default)]
pub struct HalfPlane {
    pub normal: Vec2,
    pub least: f32,
}

impl HalfPlane {
    /// What keeps an agent clear for `steps` of a neighbour at `offset`, if it makes `share` of the effort. `closing` is its
    /// `velocity` less the neighbour's, and `reach` the sum of their radii.
    #[inline(always)]
    pub fn avoiding(offset: Vec2, velocity: Vec2, closing: Vec2, reach: f32, steps: f32, share: f32) -> Self {
        // The closing velocities that lead to a collision fill a cone with a rounded tip. This finds the nearest point
        // of its edge. Bodies that already overlap need only stop closing, since pushes part them.
        let squared = offset.length_squared();
        let reach = min(reach, 0.999 * squared.sqrt());
        let from_tip = closing - offset / steps;
        let along = from_tip.dot(offset);
        let (normal, depth) = if along < 0.0 && along * along > reach * reach * from_tip.length_squared() {
            let (normal, distance) = split(from_tip);
            (normal, reach / steps - distance)
        } else {
            let hand = if offset.perp_dot(from_tip) > 0.0 { 1.0 } else { -1.0 };
            let normal = offset.rotate(Vec2::new(-reach, hand * max(squared - reach * reach, 0.0).sqrt())) / squared;
            (normal, -closing.dot(normal))
        };
        // Room that is to spare is split evenly, whoever has right of way.
        Self { normal, least: velocity.dot(normal) + depth * if depth > 0.0 { share } else { max(share, 0.5) } }
    }

    #[inline(always)]
    pub fn admits(&self, velocity: Vec2) -> bool {
        velocity.dot(self.normal) >= self.least
    }
}

/// The velocity up to `limit` that is nearest to `wanted` within all the half-planes. Where there is none, all but the
/// first `firm` give way by the least that makes room.
pub fn choose(planes: &[HalfPlane], firm: usize, wanted: Vec2, limit: f32) -> Vec2 {
    if let Some(velocity) = nearest_within(planes, firm, 0.0, wanted, limit) {
        return velocity;
    }
    // With this much give, standing still is allowed.
    let (mut low, mut high, mut best) =
        (0.0, planes.iter().fold(0.0, |most, plane| max(most, plane.least)), Vec2::ZERO);
    for _ in 0..5 {
        let give = 0.5 * (low + high);
        match nearest_within(planes, firm, give, wanted, limit) {
            Some(velocity) => (best, high) = (velocity, give),
            None => low = give,
        }
    }
    best
}

/// Adds the half-planes one by one. When one rules out the best so far, the new best lies on its edge.
#[inline(never)]
fn nearest_within(planes: &[HalfPlane], firm: usize, give: f32, wanted: Vec2, limit: f32) -> Option<Vec2> {
    let least = |at: usize| planes[at].least - if at < firm { 0.0 } else { give };
    let mut best = cap(wanted, limit);
    for (at, &HalfPlane { normal, .. }) in planes.iter().enumerate() {
        if best.dot(normal) >= least(at) {
            continue;
        }
        let (foot, edge, chord) = (normal * least(at), normal.perp(), limit * limit - least(at) * least(at));
        if chord < 0.0 {
            return None;
        }
        let (mut low, mut high) = (-chord.sqrt(), chord.sqrt());
        for (earlier, plane) in planes[..at].iter().enumerate() {
            let (slope, lack) = (plane.normal.dot(edge), least(earlier) - plane.normal.dot(foot));
            if slope > 1e-5 {
                low = max(low, lack / slope);
            } else if slope < -1e-5 {
                high = min(high, lack / slope);
            } else if lack > 1e-5 * limit {
                return None;
            }
        }
        if low > high {
            return None;
        }
        best = foot + edge * min(max(wanted.dot(edge), low), high);
    }
    Some(best)
}
