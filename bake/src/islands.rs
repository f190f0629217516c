//! The parts of a mesh that no walk leads between.

use serde::Serialize;
use tsify::Tsify;

use crate::mesh::{Mesh, turn};

/// A part of a mesh that cannot be left by walking.
#[derive(Clone, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Island {
    /// Seen from above.
    pub area: f64,
    /// A point on it.
    x: f32,
    y: f32,
    height: f32,
    /// Whether links lead here from the largest island. True of that one too.
    can_enter: bool,
    /// Whether links lead from here to the largest island. True of that one too.
    can_leave: bool,
}

pub struct Islands {
    /// The largest first.
    pub list: Vec<Island>,
    /// For each polygon, its island's place in the list.
    pub of_polygon: Vec<usize>,
}

impl Islands {
    pub fn of(mesh: &Mesh) -> Self {
        let count = mesh.polygons.len();
        let area = |polygon| mesh.fan(polygon).map(|[a, b, c]| turn(a.truncate(), b.truncate(), c.truncate())).sum();
        let areas: Vec<f64> = (0..count).map(area).map(|twice: f64| twice / 2.0).collect();
        let walks = Graph::new(count, mesh.sides().iter().filter_map(|side| Some((side.polygon, side.across?))));
        let mut is_seen = vec![false; count];
        let floods = (0..count).map(|first| walks.flood(first, &mut is_seen)).filter(|members| !members.is_empty());
        let mut groups: Vec<(f64, Vec<usize>)> =
            floods.map(|members| (members.iter().map(|&polygon| areas[polygon]).sum(), members)).collect();
        groups.sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut islands = Self { list: Vec::new(), of_polygon: vec![0; count] };
        for (area, members) in groups {
            members.iter().for_each(|&polygon| islands.of_polygon[polygon] = islands.list.len());
            let widest = members.into_iter().max_by(|&a, &b| areas[a].total_cmp(&areas[b]));
            let [x, y, height] = mesh.middle(widest.unwrap_or_default()).as_vec3().to_array();
            islands.list.push(Island { area, x, y, height, ..Island::default() });
        }
        islands.follow_links(mesh);
        islands
    }

    fn follow_links(&mut self, mesh: &Mesh) {
        let mut ways = Vec::new();
        for link in &mesh.links {
            let (from, to) = (self.of_polygon[link.from.polygon], self.of_polygon[link.to.polygon]);
            ways.push((from, to));
            ways.extend((!link.one_way).then_some((to, from)));
        }
        let count = self.list.len();
        let reached = |graph: Graph| if count == 0 { Vec::new() } else { graph.flood(0, &mut vec![false; count]) };
        for island in reached(Graph::new(count, ways.iter().copied())) {
            self.list[island].can_enter = true;
        }
        for island in reached(Graph::new(count, ways.iter().map(|&(from, to)| (to, from)))) {
            self.list[island].can_leave = true;
        }
    }
}

/// Takes out table tops and the like.
pub fn without_islets(mesh: Mesh, min_area: f64) -> Mesh {
    let Islands { list, of_polygon } = Islands::of(&mesh);
    let kept = mesh.polygons.into_iter().zip(of_polygon).filter(|&(_, island)| list[island].area >= min_area);
    Mesh::new(&mesh.vertices, kept.map(|(polygon, _)| polygon).collect())
}

/// For each node, those that it leads to.
struct Graph(Vec<Vec<usize>>);

impl Graph {
    fn new(count: usize, edges: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut lists = vec![Vec::new(); count];
        edges.for_each(|(from, to)| lists[from].push(to));
        Self(lists)
    }

    /// Marks and lists the unseen nodes that `first` leads to, itself included.
    fn flood(&self, first: usize, is_seen: &mut [bool]) -> Vec<usize> {
        let (mut found, mut open) = (Vec::new(), vec![first]);
        while let Some(node) = open.pop() {
            if !std::mem::replace(&mut is_seen[node], true) {
                found.push(node);
                open.extend(&self.0[node]);
            }
        }
        found
    }
}
