//! Finds the level's own surfaces under the tops of the voxels, so that flat floors and ramps are exact.

use glam::DVec3;

use super::Face;
use super::floor::Floor;
use super::settings::Body;
use crate::mesh::sides;

/// In cells. A point on the edge between two faces must not miss both.
const MARGIN: f64 = 1e-6;

/// For each cell, the height of the ground at its north-west corner.
pub fn drape(floor: &Floor, faces: &[Face], body: &Body) -> Vec<f64> {
    let depth = f64::from(body.stair_climb) + 2.0;
    let mut heights = vec![f64::MIN; floor.cells.len()];
    let lines_within = |low: f64, high: f64| (low - MARGIN).ceil() as usize..(high + MARGIN) as usize + 1;
    for face in faces.iter().filter(|face| face.is_walkable) {
        let [a, b, c] = face.corners.map(|corner| corner.y);
        for y in lines_within(a.min(b).min(c), a.max(b).max(c)) {
            let Some((left, right)) = cross_section(face, y as f64) else { continue };
            let slope = (right.z - left.z) / (right.x - left.x).max(MARGIN);
            for x in lines_within(left.x, right.x) {
                let height = left.z + slope * (x as f64 - left.x);
                for cell in floor.column(x, y) {
                    let top = f64::from(floor.cells[cell].top);
                    if height > heights[cell] && (top - depth..=top + 0.5).contains(&height) {
                        heights[cell] = height;
                    }
                }
            }
        }
    }
    // Over a crack or a small steep thing, the middle of the top voxel is the best guess.
    for (height, cell) in heights.iter_mut().zip(&floor.cells).filter(|(height, _)| **height == f64::MIN) {
        *height = f64::from(cell.top) - 0.5;
    }
    heights
}

/// The ends of the face's line at `y`, the lower x first.
fn cross_section(face: &Face, y: f64) -> Option<(DVec3, DVec3)> {
    let ends = sides(&face.corners).filter_map(|(a, b)| {
        let crosses = (a.y < y) != (b.y < y);
        if (a.y - y).abs() <= MARGIN { Some(a) } else { crosses.then(|| a.lerp(b, (y - a.y) / (b.y - a.y))) }
    });
    let widen = |(left, right): (DVec3, DVec3), (end, _): (DVec3, DVec3)| {
        (if end.x < left.x { end } else { left }, if end.x > right.x { end } else { right })
    };
    ends.map(|end| (end, end)).reduce(widen)
}
