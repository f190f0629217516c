//! Lowers the sheet from the tops of the voxels onto the level's own surfaces, so that flat floors and ramps are exact.

use glam::DVec3;

use super::sheet::{Point, Sheet};
use super::{Body, Face};
use crate::mesh::sides;

/// In cells. A point on the edge between two faces must not miss both.
const MARGIN: f64 = 1e-6;

pub fn drape(sheet: &mut Sheet, faces: &[Face], body: &Body) {
    let key = |(at, point): (usize, &Point)| (point.place.y as u32, point.place.x as u32, at);
    let mut by_row: Vec<_> = sheet.points.iter().enumerate().map(key).collect();
    by_row.sort_unstable();
    let depth = f64::from(body.climb) + 2.0;
    let mut surfaces = vec![f64::MIN; sheet.points.len()];

    for face in faces.iter().filter(|face| face.is_walkable) {
        let [a, b, c] = face.corners.map(|corner| corner.z);
        for z in (a.min(b).min(c) - MARGIN).ceil() as u32..=(a.max(b).max(c) + MARGIN) as u32 {
            let Some((left, right)) = cross_section(face, z.into()) else { continue };
            let first = by_row.partition_point(|&(row, x, _)| (row, f64::from(x)) < (z, left.x - MARGIN));
            let row = by_row[first..].iter().take_while(|&&(row, x, _)| row == z && f64::from(x) <= right.x + MARGIN);
            for &(_, x, point) in row {
                let share = (f64::from(x) - left.x) / (right.x - left.x).max(MARGIN);
                let (height, top) = (left.y + (right.y - left.y) * share, f64::from(sheet.points[point].height));
                if (top - depth..=top + 0.5).contains(&height) {
                    surfaces[point] = surfaces[point].max(height);
                }
            }
        }
    }
    for (point, surface) in sheet.points.iter_mut().zip(surfaces) {
        // Over a crack or a small steep thing, the middle of the top voxel is the best guess.
        point.height = if surface == f64::MIN { point.height - 0.5 } else { surface as f32 };
    }
}

/// The ends of the face's line at `z`, the lower x first.
fn cross_section(face: &Face, z: f64) -> Option<(DVec3, DVec3)> {
    let ends = sides(&face.corners).filter_map(|(a, b)| {
        let crosses = (a.z < z) != (b.z < z);
        if (a.z - z).abs() <= MARGIN { Some(a) } else { crosses.then(|| a.lerp(b, (z - a.z) / (b.z - a.z))) }
    });
    let widen = |(left, right): (DVec3, DVec3), (end, _): (DVec3, DVec3)| {
        (if end.x < left.x { end } else { left }, if end.x > right.x { end } else { right })
    };
    ends.map(|end| (end, end)).reduce(widen)
}
