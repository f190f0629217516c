//! Moves a contour's edges out by the body's radius.

use std::f64::consts::{FRAC_PI_4, PI};

use glam::DVec2;

use super::clip::Contour;
use super::{float, snap};
use crate::mesh::sides;

/// Rounding can open a crack between slanted edges that touch. They move out this many lattice units more, to close it.
const SEAL: f64 = 2.0;
/// Half the least thickness of a wall with no inside. The runtime would join the floors across a thinner one.
const THIN_WALL: f64 = 256.0;

/// A contour that winds round all that `contour` does, and once more round everything within `distance` on its right.
///
/// It crosses itself freely, and clipping then sorts that out. Its corners touch the true arcs from outside, so the
/// clearance is never short.
pub fn offset(contour: &Contour, distance: f64) -> Contour {
    let is_slanted = sides(contour).any(|(a, b)| a.x != b.x && a.y != b.y);
    let distance = if contour.len() == 2 { distance.max(THIN_WALL) } else { distance };
    // A corner as small as the seal is not worth rounding.
    let widest_turn = if distance > 8.0 * SEAL { FRAC_PI_4 } else { PI * 0.75 };
    let distance = distance.round() + if is_slanted { SEAL } else { 0.0 };
    if distance == 0.0 {
        return contour.clone();
    }
    let edges: Vec<_> = sides(contour).filter(|(a, b)| a != b).map(|(a, b)| (float(a), float(b))).collect();
    let mut points = Vec::new();
    for ((start, corner), (_, end)) in sides(&edges) {
        let (before, after) = (corner - start, end - corner);
        let [from, to] = [before, after].map(|edge| -edge.normalize().perp());
        let angle = libm::atan2(before.perp_dot(after).abs(), before.dot(after));
        if before.perp_dot(after) >= 0.0 {
            // Without the allowance, a right angle that rounding has widened would get a third vertex.
            let count = (angle / widest_turn - 0.01).ceil().max(1.0);
            let half = angle / count / 2.0;
            let reach = from * (distance / libm::cos(half));
            points.extend((0..count as u32).map(|at| corner + direction(half * f64::from(2 * at + 1)).rotate(reach)));
        } else if 2.0 * distance * libm::tan(angle / 2.0) <= before.length().min(after.length()) && angle < 2.0 {
            points.push(corner + (from + to) * (distance / (1.0 + from.dot(to))));
        } else {
            // The moved edges may not meet. A detour through the corner keeps the winding right regardless.
            points.extend([corner + from * distance, corner, corner + to * distance]);
        }
    }
    points.into_iter().map(snap).collect()
}

/// The contours that take away from a floor all that is within `radius` of its edge, when filled as `clip::positive`.
pub fn shrink(floor: impl Iterator<Item = Contour>, radius: f64) -> Vec<Contour> {
    floor.map(|contour| reversed(offset(&reversed(contour), radius))).collect()
}

pub fn reversed(mut contour: Contour) -> Contour {
    contour.reverse();
    contour
}

pub fn direction(radians: f64) -> DVec2 {
    DVec2::new(libm::cos(radians), libm::sin(radians))
}
