//! Baking in the plane. Polygons are clipped on a lattice, so the result is exact however the input overlaps.

mod clip;
mod grid;
mod offset;
mod outline;
mod shape;

use std::collections::BTreeMap;

use glam::DVec2;
use i_overlay::i_float::int::point::IntPoint;
use i_triangle::int::unchecked::IntUncheckedTriangulatable;

use self::clip::{Line, Region};
pub use self::grid::{Grid, bake_grid};
pub use self::outline::{Outline, bake_outline};
pub use self::shape::Shape;
use crate::error::{Refusal, Result};
use crate::lattice::Lattice;
use crate::merge::merge;
use crate::mesh::{Ground, Mesh, Triangle, Vertex, turn};

/// `point` is in lattice units.
fn snap(point: DVec2) -> IntPoint {
    IntPoint::new(point.x.round() as i32, point.y.round() as i32)
}

fn float(point: IntPoint) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into())
}

/// Cuts the floor along `borders`, asks what ground each piece is, and covers it with convex polygons.
fn cover(floor: Region, borders: &[Line], lattice: Lattice, ground_at: &dyn Fn(DVec2) -> Ground) -> Result<Mesh> {
    let mut numbers = BTreeMap::new();
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for piece in clip::cut(floor, borders)? {
        let net = piece.uncheck_triangulate().into_delaunay().into_triangulation::<u32>();
        let corners = || net.indices.as_chunks::<3>().0.iter().map(|three| three.map(|at| net.points[at as usize]));
        // The middle of the largest triangle is safely inside.
        let places = corners().map(|three| three.map(float));
        let Some([a, b, c]) = places.max_by_key(|&[a, b, c]| turn(a, b, c) as i64) else { continue };
        let ground = ground_at((a + b + c) / 3.0);
        let mut number = |point: IntPoint| {
            *numbers.entry((point.x, point.y)).or_insert_with(|| {
                vertices.push(Vertex { place: (float(point) * lattice.unit).as_vec2(), height: 0.0 });
                vertices.len() as u32 - 1
            })
        };
        triangles.extend(corners().map(|three| Triangle { corners: three.map(&mut number), ground }));
    }
    if triangles.is_empty() { Err(Refusal::no_room()) } else { Ok(merge(&vertices, &triangles, 0.0)) }
}
