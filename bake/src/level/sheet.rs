//! The floor as a net of triangles, in half-edge form. It may pass over itself, as a spiral stair does.

use glam::{DVec2, DVec3};

use crate::mesh::{NONE, find_twins, sides};

/// Triangle `t` has the edges `3t`, `3t + 1` and `3t + 2`, anticlockwise.
pub struct Sheet {
    /// Corners of cells, with the height as z.
    pub points: Vec<DVec3>,
    /// For each point, an edge that starts there.
    exits: Vec<u32>,
    /// For each edge, its first point, or `NONE` once its triangle is gone.
    starts: Vec<u32>,
    /// For each edge, the one that runs the other way, or `NONE` on the border.
    twins: Vec<u32>,
}

pub fn next(edge: u32) -> u32 {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

pub fn previous(edge: u32) -> u32 {
    if edge.is_multiple_of(3) { edge + 2 } else { edge - 1 }
}

impl Sheet {
    /// Triangles that meet only at a corner each get a point of their own there.
    pub fn new(corners: &[DVec3], triangles: &[[u32; 3]]) -> Self {
        let edges: Vec<_> = triangles.iter().flat_map(|triangle| sides(triangle)).collect();
        let (starts, twins) = (vec![NONE; edges.len()], find_twins(&edges));
        let mut sheet = Self { points: Vec::new(), exits: Vec::new(), starts, twins };
        let mut fan = Vec::new();
        for (edge, (corner, _)) in (0..).zip(edges) {
            if sheet.start(edge) == NONE {
                let point = sheet.points.len() as u32;
                sheet.points.push(corners[corner as usize]);
                sheet.exits.push(edge);
                sheet.fan(point, &mut fan);
                fan.iter().for_each(|&edge| sheet.starts[edge as usize] = point);
            }
        }
        sheet
    }

    pub fn edge_count(&self) -> u32 {
        self.starts.len() as u32
    }

    pub fn start(&self, edge: u32) -> u32 {
        self.starts[edge as usize]
    }

    pub fn twin(&self, edge: u32) -> u32 {
        self.twins[edge as usize]
    }

    pub fn place(&self, point: u32) -> DVec2 {
        self.points[point as usize].truncate()
    }

    /// The points of an edge's triangle, starting with the edge's own.
    pub fn corners(&self, edge: u32) -> [u32; 3] {
        [self.start(edge), self.start(next(edge)), self.start(previous(edge))]
    }

    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        self.starts.as_chunks().0.iter().copied().filter(|corners| corners[0] != NONE)
    }

    /// Lists the edges that start at `point`, anticlockwise. On the border, the first runs along it.
    pub fn fan(&self, point: u32, edges: &mut Vec<u32>) {
        let first = self.exits[point as usize];
        edges.clear();
        let mut edge = first;
        while edge != NONE {
            edges.push(edge);
            edge = self.twin(previous(edge));
            if edge == first {
                return;
            }
        }
        edges.reverse();
        edge = first;
        while self.twin(edge) != NONE {
            edge = next(self.twin(edge));
            edges.push(edge);
        }
        edges.reverse();
    }

    /// Removes the point that `fan` goes round, by moving it onto its neighbour `target`.
    pub fn collapse(&mut self, fan: &[u32], target: u32) {
        fan.iter().for_each(|&edge| self.starts[edge as usize] = target);
        for &edge in fan {
            let [_, ahead, behind] = self.corners(edge);
            if ahead == target || behind == target {
                let flat = if ahead == target { edge } else { previous(edge) };
                let (one, other) = (self.twin(next(flat)), self.twin(previous(flat)));
                self.pair(one, other);
                self.starts[(edge - edge % 3) as usize..][..3].fill(NONE);
                for kept in [one, other].into_iter().filter(|&kept| kept != NONE) {
                    self.mark_exits([kept, next(kept)]);
                }
            }
        }
    }

    /// Turns an edge into the other diagonal of its two triangles.
    pub fn flip(&mut self, edge: u32) {
        let twin = self.twin(edge);
        let sides = [(edge, twin), (twin, edge)];
        // Each triangle takes over the other's side that ends at the other's far corner.
        let taken = sides.map(|(_, across)| (self.twin(next(across)), self.start(previous(across))));
        for ((side, _), (outer, far)) in sides.into_iter().zip(taken) {
            self.starts[next(side) as usize] = far;
            self.pair(side, outer);
        }
        self.pair(next(edge), next(twin));
        self.mark_exits([edge, twin]);
    }

    fn pair(&mut self, one: u32, other: u32) {
        for (edge, twin) in [(one, other), (other, one)] {
            if edge != NONE {
                self.twins[edge as usize] = twin;
            }
        }
    }

    fn mark_exits(&mut self, edges: [u32; 2]) {
        for edge in edges {
            self.exits[self.starts[edge as usize] as usize] = edge;
        }
    }
}
