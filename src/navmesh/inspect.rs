//! Reports on meshes and their searches, for `js/debug`.

use super::{MeshSearch, NONE, NavMesh};
use crate::base::report::Report;

impl NavMesh {
    /// The polygons that can be walked on. Each is its number of corners, its cost, and for each corner, where it is and
    /// whether a wall begins there. The first corner comes again at the end.
    pub fn report(&self, out: &mut Report) {
        for id in self.list(&self.bounds, false) {
            let polygon = self.polygon(id);
            out.words(&[polygon.sides.len() as u32]);
            out.number(polygon.cost.into());
            for side in &polygon.sides {
                out.point(side.start);
                out.words(&[(side.across == NONE).into()]);
            }
        }
    }
}

impl MeshSearch {
    /// The numbers of the nodes that are queued, and then each node's root, gate and cost.
    pub fn report(&self, out: &mut Report) {
        let Some(frontier) = self.frontier() else { return };
        frontier.open.tie_breaks().for_each(|rank| out.words(&[!rank as u32]));
        out.end_list();
        for node in &frontier.nodes {
            out.point(node.root);
            out.point(node.gate[0]);
            out.point(node.gate[1]);
            out.number(node.cost.into());
        }
    }
}
