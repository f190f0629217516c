//! Reports on meshes and their searches, for `js/debug`.

use super::{MeshSearch, NONE, NavMesh};
use crate::base::report::{Position, reported};

reported! {
    pub struct PolygonReport {
        cost: f32,
        /// The first comes again at the end.
        corners: Vec<Position>,
        /// Whether a wall begins at each corner.
        walls: Vec<bool>,
    }

    /// A node that a search has reached.
    pub struct MeshNodeReport {
        /// The corner that it looks from, and the ends of the side that it looks through.
        corners: Vec<Position>,
        queued: bool,
        cost: f32,
    }
}

impl NavMesh {
    /// The polygons that can be walked on.
    pub fn report(&self) -> Vec<PolygonReport> {
        let polygons = self.list(&self.bounds, false).into_iter().map(|id| self.polygon(id));
        let reports = polygons.map(|polygon| PolygonReport {
            cost: polygon.cost,
            corners: polygon.sides.iter().map(|side| side.start.into()).collect(),
            walls: polygon.sides.iter().map(|side| side.across == NONE).collect(),
        });
        reports.collect()
    }
}

impl MeshSearch {
    pub fn report(&self) -> Vec<MeshNodeReport> {
        let Some(frontier) = self.frontier() else { return Vec::new() };
        let mut nodes = Vec::from_iter(frontier.nodes.iter().map(|node| MeshNodeReport {
            corners: vec![node.root.into(), node.gate[0].into(), node.gate[1].into()],
            queued: false,
            cost: node.cost,
        }));
        for rank in frontier.open.tie_breaks() {
            nodes.get_mut(!rank as u32 as usize).into_iter().for_each(|node| node.queued = true);
        }
        nodes
    }
}
