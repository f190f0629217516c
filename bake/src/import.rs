//! Takes in a navmesh that another tool has made, as triangles, without shrinking it again.
//!
//! Exporters repeat vertices, wind triangles either way, and leave T-junctions and hairline seams between tiles. Here
//! neighbours are made to share their vertices exactly, so that nothing later depends on a tolerance.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::Deserialize;
use tsify::Tsify;

use crate::bounds::{BoundsTree, bounds};
use crate::error::{MAX_LENGTH, Refusal, Result, within};
use crate::level::Level;
use crate::merge::merge;
use crate::mesh::{Ground, Mesh, NONE, Triangle, Vertex, find_twins, nearest_share, sides, turn};

/// Vertices and edges that come near each other, seen from above.
const MAX_NEAR_PAIRS: usize = 1 << 24;
/// Closing a seam can leave out a sliver, which opens another.
const SEAM_ROUNDS: usize = 4;

/// How `importNavMesh` joins triangles. Lengths are in the mesh's own unit.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ImportSettings {
    /// What the mesh was shrunk by. It is only recorded, and obstacles grow by it. The default is 0.
    #[tsify(optional)]
    pub radius: Option<f64>,
    /// The widest seam that is closed. The default is 1/100 of a typical edge, and at most 1/5000 of the mesh's size.
    #[tsify(optional)]
    tolerance: Option<f64>,
    /// Edges join where their heights differ by no more than this. The default is the radius, or with no radius 1/16
    /// of a typical edge, and at most 1/128 of the mesh's size.
    #[tsify(optional)]
    max_step: Option<f64>,
}

struct Importer {
    vertices: Vec<Vertex>,
    /// Anticlockwise, and with area.
    triangles: Vec<[u32; 3]>,
    tolerance: f64,
    max_step: f64,
    near_pairs: usize,
}

pub fn import(level: Level, settings: &ImportSettings) -> Result<Mesh> {
    let vertex = |point: &DVec3| Vertex { place: point.xz().as_vec2(), height: point.y as f32 };
    let vertices = level.positions.iter().map(vertex).collect();
    let mut importer = Importer { vertices, triangles: Vec::new(), tolerance: 0.0, max_step: 0.0, near_pairs: 0 };
    for [a, b, c] in level.triangles {
        importer.add([a, b, c]);
        importer.add([a, c, b]);
    }
    importer.require_floor()?;

    let (size, edge) = importer.measure();
    let radius = within("radius", settings.radius.unwrap_or(0.0), 0.0, MAX_LENGTH)?;
    let tolerance = settings.tolerance.unwrap_or((edge / 100.0).min(size / 5000.0));
    let step = if radius > 0.0 { radius } else { (edge / 16.0).min(size / 128.0) };
    importer.tolerance = within("tolerance", tolerance, 0.0, MAX_LENGTH)?;
    importer.max_step = within("maxStep", settings.max_step.unwrap_or(step), 0.0, MAX_LENGTH)?;

    importer.weld()?;
    importer.remove_copies();
    for _ in 0..SEAM_ROUNDS {
        if !importer.split_at_junctions()? {
            break;
        }
    }
    importer.require_floor()?;
    let triangle = |&corners: &[u32; 3]| Triangle { corners, ground: Ground::PLAIN };
    let triangles: Vec<_> = importer.triangles.iter().map(triangle).collect();
    Ok(merge(&importer.vertices, &triangles, tolerance / 4.0))
}

impl Importer {
    fn position(&self, vertex: u32) -> DVec3 {
        self.vertices[vertex as usize].position()
    }

    fn place(&self, vertex: u32) -> DVec2 {
        self.position(vertex).xy()
    }

    /// Leaves out a triangle that is clockwise, or has no area seen from above.
    fn add(&mut self, corners: [u32; 3]) {
        let [a, b, c] = corners.map(|corner| self.place(corner));
        if turn(a, b, c) > 0.0 {
            self.triangles.push(corners);
        }
    }

    fn require_floor(&self) -> Result<()> {
        if self.triangles.is_empty() {
            return Err(Refusal::invalid("no triangle is wider than the tolerance seen from above; y must be up"));
        }
        Ok(())
    }

    fn edges(&self) -> Vec<(u32, u32)> {
        self.triangles.iter().flat_map(|corners| sides(corners)).collect()
    }

    /// The longer side of the mesh's bounds, and the median length of an edge.
    fn measure(&self) -> (f64, f64) {
        let (low, high) = bounds(self.triangles.iter().flatten().map(|&corner| self.place(corner)));
        let mut lengths: Vec<_> = self.edges().iter().map(|&(a, b)| self.place(a).distance(self.place(b))).collect();
        let middle = lengths.len() / 2;
        ((high - low).max_element(), *lengths.select_nth_unstable_by(middle, f64::total_cmp).1)
    }

    fn near(&mut self, tree: &BoundsTree, vertex: u32) -> Result<Vec<usize>> {
        let found = tree.near(self.place(vertex), self.tolerance);
        self.near_pairs += found.len();
        if self.near_pairs > MAX_NEAR_PAIRS {
            return Err(Refusal::limit("thousands of the triangles overlap, or meet in one place"));
        }
        Ok(found)
    }

    fn touch(&self, a: DVec3, b: DVec3) -> bool {
        a.xy().distance(b.xy()) <= self.tolerance && (a.z - b.z).abs() <= self.max_step
    }

    /// Gives vertices that touch one number.
    fn weld(&mut self) -> Result<()> {
        let places = (0..self.vertices.len() as u32).map(|vertex| (self.place(vertex), self.place(vertex)));
        let tree = BoundsTree::new(&places.collect::<Vec<_>>());
        let mut numbers = vec![NONE; self.vertices.len()];
        for corners in std::mem::take(&mut self.triangles) {
            for corner in corners {
                if numbers[corner as usize] != NONE {
                    continue;
                }
                for other in self.near(&tree, corner)? {
                    if numbers[other] == NONE && self.touch(self.position(corner), self.position(other as u32)) {
                        numbers[other] = corner;
                    }
                }
            }
            self.add(corners.map(|corner| numbers[corner as usize]));
        }
        Ok(())
    }

    /// Of the triangles that lie on the same side of an edge, as those of a two-sided export do, keeps the largest.
    fn remove_copies(&mut self) {
        let area = |&[a, b, c]: &[u32; 3]| turn(self.place(a), self.place(b), self.place(c));
        let mut order: Vec<_> = self.triangles.iter().enumerate().map(|(at, it)| (!area(it).to_bits(), at)).collect();
        order.sort_unstable();
        let mut taken = BTreeSet::new();
        let is_first = |corners: &[u32; 3]| {
            sides(corners).all(|edge| !taken.contains(&edge)) && sides(corners).all(|edge| taken.insert(edge))
        };
        self.triangles = order.into_iter().map(|(_, at)| self.triangles[at]).filter(is_first).collect();
    }

    /// Splits each edge of the border at the border's vertices that touch it. Returns whether there were any.
    fn split_at_junctions(&mut self) -> Result<bool> {
        let edges = self.edges();
        let twins = find_twins(&edges);
        let border: Vec<usize> = (0..edges.len()).filter(|&edge| twins[edge] == NONE).collect();
        let bounds_of = |&edge: &usize| bounds([self.place(edges[edge].0), self.place(edges[edge].1)]);
        let tree = BoundsTree::new(&border.iter().map(bounds_of).collect::<Vec<_>>());

        let mut junctions = vec![Vec::new(); edges.len()];
        for vertex in border.iter().map(|&edge| edges[edge].0).collect::<BTreeSet<_>>() {
            for edge in self.near(&tree, vertex)?.into_iter().map(|at| border[at]) {
                let (a, b) = (self.position(edges[edge].0), self.position(edges[edge].1));
                let share = nearest_share(a.xy(), b.xy(), self.place(vertex));
                let is_between = share > 0.0 && share < 1.0 && !self.triangles[edge / 3].contains(&vertex);
                if is_between && self.touch(a.lerp(b, share), self.position(vertex)) {
                    junctions[edge].push((share, vertex));
                }
            }
        }
        for (corners, junctions) in std::mem::take(&mut self.triangles).into_iter().zip(junctions.chunks_mut(3)) {
            junctions.iter_mut().for_each(|list| list.sort_by(|a, b| a.0.total_cmp(&b.0)));
            self.split(corners, [&junctions[0], &junctions[1], &junctions[2]]);
        }
        Ok(junctions.iter().any(|list| !list.is_empty()))
    }

    /// Cuts a triangle from the middle junction of a side to the corner opposite, and then cuts both parts.
    fn split(&mut self, corners: [u32; 3], junctions: [&[(f64, u32)]; 3]) {
        let Some(side) = junctions.iter().position(|list| !list.is_empty()) else { return self.add(corners) };
        let [a, b, c] = [0, 1, 2].map(|at| corners[(side + at) % 3]);
        let [ab, bc, ca] = [0, 1, 2].map(|at| junctions[(side + at) % 3]);
        let half = ab.len() / 2;
        self.split([a, ab[half].1, c], [&ab[..half], &[], ca]);
        self.split([ab[half].1, b, c], [&ab[half + 1..], bc, &[]]);
    }
}
