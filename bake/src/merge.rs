//! Joins triangles into few convex polygons, by Hertel and Mehlhorn's method: every edge goes that can, longest first.

use glam::{DVec2, DVec3};

use crate::mesh::{Mesh, NONE, Polygon, Triangle, Vertex, find_twins, sides, turn};

/// A search looks at every side of each polygon that it enters.
const MAX_CORNERS: usize = 24;

/// A polygon's corner, and the side that starts there.
#[derive(Clone, Copy)]
struct Corner {
    vertex: u32,
    previous: usize,
    next: usize,
    /// The triangle that stands for the polygon.
    owner: usize,
    is_gone: bool,
}

struct Rings<'a> {
    vertices: &'a [Vertex],
    corners: Vec<Corner>,
}

/// No corner of a polygon will be further than `max_warp` above or below one plane.
pub fn merge(vertices: &[Vertex], triangles: &[Triangle], max_warp: f64) -> Mesh {
    let mut rings = Rings::new(vertices, triangles);
    for (one, other) in rings.shared_sides() {
        let [ground, beyond] = [one, other].map(|side| triangles[side / 3].ground);
        if ground == beyond && rings.stays_convex(one, other) && rings.stays_simple(one, other, max_warp) {
            rings.join(one, other);
        }
    }
    let mut is_listed = vec![false; triangles.len()];
    let mut polygons = Vec::new();
    for (first, corner) in rings.corners.iter().enumerate() {
        if !corner.is_gone && !std::mem::replace(&mut is_listed[corner.owner], true) {
            let corners = rings.ring(first).map(|at| rings.corners[at].vertex).collect();
            polygons.push(Polygon { corners, ground: triangles[corner.owner].ground });
        }
    }
    Mesh::new(vertices, polygons)
}

impl<'a> Rings<'a> {
    fn new(vertices: &'a [Vertex], triangles: &[Triangle]) -> Self {
        let corner = |at: usize| {
            let (owner, first) = (at / 3, at / 3 * 3);
            let vertex = triangles[owner].corners[at % 3];
            Corner { vertex, previous: first + (at + 2) % 3, next: first + (at + 1) % 3, owner, is_gone: false }
        };
        Self { vertices, corners: (0..triangles.len() * 3).map(corner).collect() }
    }

    fn place(&self, corner: usize) -> DVec2 {
        self.vertices[self.corners[corner].vertex as usize].place.as_dvec2()
    }

    fn ring(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), move |&at| Some(self.corners[at].next).filter(|&next| next != first))
    }

    /// The sides that two triangles share, longest first.
    fn shared_sides(&self) -> Vec<(usize, usize)> {
        let ends = |corner: &Corner| (corner.vertex, self.corners[corner.next].vertex);
        let twins = find_twins(&self.corners.iter().map(ends).collect::<Vec<_>>());
        let pairs = twins.into_iter().enumerate().filter(|&(side, twin)| twin != NONE && side < twin as usize);
        let key = |(side, twin): (usize, u32)| {
            let length = self.place(side).distance_squared(self.place(twin as usize));
            (!length.to_bits(), side, twin as usize)
        };
        let mut keys: Vec<_> = pairs.map(key).collect();
        keys.sort_unstable();
        keys.into_iter().map(|(_, side, twin)| (side, twin)).collect()
    }

    fn stays_convex(&self, one: usize, other: usize) -> bool {
        [(one, other), (other, one)].into_iter().all(|(side, across)| {
            let after = self.corners[self.corners[across].next].next;
            let [a, b, c] = [self.corners[side].previous, side, after].map(|corner| self.place(corner));
            turn(a, b, c) > 0.0 || (turn(a, b, c) == 0.0 && (b - a).dot(c - b) > 0.0)
        })
    }

    /// Whether the joined polygon would have few enough corners, and be flat enough.
    fn stays_simple(&self, one: usize, other: usize, max_warp: f64) -> bool {
        let point = |at: usize| self.vertices[self.corners[at].vertex as usize].position();
        let points: Vec<DVec3> =
            self.ring(one).skip(2).chain([one]).chain(self.ring(other).skip(2)).chain([other]).map(point).collect();
        let normal: DVec3 = sides(&points).map(|(a, b)| (a - points[0]).cross(b - points[0])).sum();
        let centre = points.iter().sum::<DVec3>() / points.len() as f64;
        points.len() <= MAX_CORNERS
            && points.iter().all(|&point| (point - centre).dot(normal).abs() <= max_warp * normal.z)
    }

    fn join(&mut self, one: usize, other: usize) {
        for (side, across) in [(one, other), (other, one)] {
            let (before, after) = (self.corners[side].previous, self.corners[across].next);
            self.corners[before].next = after;
            self.corners[after].previous = before;
            self.corners[side].is_gone = true;
        }
        let Corner { owner, next, .. } = self.corners[one];
        for corner in self.ring(next).collect::<Vec<_>>() {
            self.corners[corner].owner = owner;
        }
    }
}
