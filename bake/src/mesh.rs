//! What a bake makes.

use glam::{DVec2, Vec2};

#[derive(Clone, Copy)]
pub struct Vertex {
    pub place: Vec2,
    pub height: f32,
}

/// What a stretch of floor is made of. Polygons never span two kinds.
#[derive(Clone, Copy, PartialEq)]
pub struct Ground {
    pub cost: f32,
    pub terrain: u8,
}

impl Ground {
    pub const PLAIN: Self = Self { cost: 1.0, terrain: 0 };
}

/// Its corners are anticlockwise.
pub struct Triangle {
    pub corners: [u32; 3],
    pub ground: Ground,
}

/// Convex, and anticlockwise.
pub struct Polygon {
    pub corners: Vec<u32>,
    pub ground: Ground,
}

pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub polygons: Vec<Polygon>,
}

impl Mesh {
    /// Keeps the vertices in use, numbered in order of first use. A file then needs one byte for each first use.
    pub fn new(vertices: &[Vertex], mut polygons: Vec<Polygon>) -> Self {
        let mut numbers = vec![None; vertices.len()];
        let mut used = Vec::new();
        for corner in polygons.iter_mut().flat_map(|polygon| &mut polygon.corners) {
            let old = *corner as usize;
            *corner = *numbers[old].get_or_insert_with(|| {
                used.push(vertices[old]);
                used.len() as u32 - 1
            });
        }
        Self { vertices: used, polygons }
    }
}

/// Twice the triangle's area, and negative if it is clockwise.
pub fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}

/// How far from `a` towards `b`, from 0 to 1, the segment comes nearest to `point`.
pub fn nearest_share(a: DVec2, b: DVec2, point: DVec2) -> f64 {
    let share = (point - a).dot(b - a) / a.distance_squared(b);
    if share > 0.0 { share.min(1.0) } else { 0.0 }
}

/// Each item with the one after it, the last with the first.
pub fn sides<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}
