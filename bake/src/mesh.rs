//! What a bake makes, and the plane geometry that all its stages share.

use glam::{DVec2, DVec3, Vec2};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// No point, side or cell.
pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub place: Vec2,
    pub height: f32,
}

impl Vertex {
    /// The place, and the height as z.
    pub fn position(self) -> DVec3 {
        self.place.extend(self.height).as_dvec3()
    }
}

/// What a stretch of floor is made of. Polygons never span two kinds.
#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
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

#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum LinkKind {
    Jump,
    Drop,
}

/// A place on the mesh.
#[derive(Clone, Copy)]
pub struct Spot {
    pub position: DVec3,
    pub polygon: usize,
}

pub struct Link {
    pub from: Spot,
    pub to: Spot,
    pub kind: LinkKind,
    pub one_way: bool,
}

pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub polygons: Vec<Polygon>,
    pub links: Vec<Link>,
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
        Self { vertices: used, polygons, links: Vec::new() }
    }

    pub fn position(&self, vertex: u32) -> DVec3 {
        self.vertices[vertex as usize].position()
    }

    /// The average of a polygon's corners.
    pub fn middle(&self, polygon: usize) -> DVec3 {
        let corners = &self.polygons[polygon].corners;
        corners.iter().map(|&corner| self.position(corner)).sum::<DVec3>() / corners.len() as f64
    }

    /// The triangles round a polygon's middle. The runtime takes these for its surface.
    pub fn fan(&self, polygon: usize) -> impl Iterator<Item = [DVec3; 3]> {
        let middle = self.middle(polygon);
        sides(&self.polygons[polygon].corners).map(move |(a, b)| [middle, self.position(a), self.position(b)])
    }

    /// Each side of each polygon.
    pub fn sides(&self) -> Vec<Side> {
        let (mut owners, mut ends) = (Vec::new(), Vec::new());
        for (owner, polygon) in self.polygons.iter().enumerate() {
            ends.extend(sides(&polygon.corners));
            owners.resize(ends.len(), owner);
        }
        let side = |(at, twin): (usize, u32)| Side {
            ends: ends[at],
            polygon: owners[at],
            across: owners.get(twin as usize).copied(),
        };
        find_twins(&ends).into_iter().enumerate().map(side).collect()
    }
}

pub struct Side {
    /// Its polygon is on the left.
    pub ends: (u32, u32),
    pub polygon: usize,
    /// The neighbour, unless the side is on the border.
    pub across: Option<usize>,
}

/// For each edge, the one that runs the other way between the same vertices, or `NONE`.
pub fn find_twins(edges: &[(u32, u32)]) -> Vec<u32> {
    // The edges that still lack a twin, in a linked list for each first vertex.
    let vertex_count = edges.iter().map(|&(from, to)| from.max(to) as usize + 1).max().unwrap_or(0);
    let (mut firsts, mut nexts) = (vec![NONE; vertex_count], vec![NONE; edges.len()]);
    let mut twins = vec![NONE; edges.len()];
    for (edge, &(from, to)) in (0..).zip(edges) {
        let (mut before, mut other) = (NONE, firsts[to as usize]);
        while other != NONE && edges[other as usize].1 != from {
            (before, other) = (other, nexts[other as usize]);
        }
        if other == NONE {
            nexts[edge as usize] = std::mem::replace(&mut firsts[from as usize], edge);
        } else {
            (twins[edge as usize], twins[other as usize]) = (other, edge);
            let rest = nexts[other as usize];
            *nexts.get_mut(before as usize).unwrap_or(&mut firsts[to as usize]) = rest;
        }
    }
    twins
}

/// Twice the triangle's area, and negative if it is clockwise.
pub fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}

/// The z of an anticlockwise triangle at `place`, if that is in it.
pub fn height_in([a, b, c]: &[DVec3; 3], place: DVec2) -> Option<f64> {
    let [p, q, r] = [a.truncate() - place, b.truncate() - place, c.truncate() - place];
    let [u, v, w] = [q.perp_dot(r), r.perp_dot(p), p.perp_dot(q)];
    (u >= 0.0 && v >= 0.0 && w >= 0.0).then(|| (a.z * u + b.z * v + c.z * w) / (u + v + w))
}

/// How far from `a` towards `b`, from 0 to 1, the segment comes nearest to `point`.
pub fn nearest_share(a: DVec2, b: DVec2, point: DVec2) -> f64 {
    let share = (point - a).dot(b - a) / a.distance_squared(b);
    if share > 0.0 { share.min(1.0) } else { 0.0 }
}

/// Each item with the one after it, the last with the first.
pub fn sides<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    (1..=ring.len()).map(|next| (ring[next - 1], *ring.get(next).unwrap_or(&ring[0])))
}
