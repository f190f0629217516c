//! Picks the points of the sheet's stepped border that give it its shape, by Douglas and Peucker's method.

use glam::DVec2;

use super::sheet::{Sheet, next};
use crate::mesh::{NONE, nearest_share};

/// In cells. Any less, and slanting walls would keep some of their steps.
const MAX_ERROR: f64 = 1.3;

/// For each point, whether it must stay.
pub fn find_corners(sheet: &Sheet) -> Vec<bool> {
    let mut is_corner = vec![false; sheet.points.len()];
    let mut is_seen = vec![false; sheet.points.len()];
    for first in (0..sheet.edge_count()).filter(|&edge| sheet.twin(edge) == NONE) {
        let mut ring = Vec::new();
        let mut edge = first;
        while !std::mem::replace(&mut is_seen[sheet.start(edge) as usize], true) {
            ring.push(sheet.start(edge));
            edge = next(edge);
            while sheet.twin(edge) != NONE {
                edge = next(sheet.twin(edge));
            }
        }
        let row_and_column = |&at: &usize| (sheet.place(ring[at]).y as u32, sheet.place(ring[at]).x as u32);
        let Some(lowest) = (0..ring.len()).min_by_key(row_and_column) else { continue };
        ring.rotate_left(lowest);
        ring.push(ring[0]);
        let places: Vec<_> = ring.iter().map(|&point| sheet.place(point)).collect();
        simplify(&places, &mut |at| is_corner[ring[at] as usize] = true);
    }
    is_corner
}

/// `ring` ends where it starts. Its first two rounds of splits are made regardless, so that no hole or island closes up.
fn simplify(ring: &[DVec2], keep: &mut dyn FnMut(usize)) {
    keep(0);
    let mut stretches = vec![(0, ring.len() - 1, 0)];
    while let Some((from, to, depth)) = stretches.pop() {
        let (a, b) = (ring[from], ring[to]);
        let errors = (from + 1..to).map(|at| (at, ring[at].distance(a + (b - a) * nearest_share(a, b, ring[at]))));
        let Some((worst, error)) = errors.max_by(|one, other| one.1.total_cmp(&other.1)) else { continue };
        if error > if depth < 2 { 0.0 } else { MAX_ERROR } {
            keep(worst);
            stretches.extend([(from, worst, depth + 1), (worst, to, depth + 1)]);
        }
    }
}
