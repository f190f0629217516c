//! Rolling a mesh back by the obstacles that differ, in place of building it again.

use std::mem::swap;

use super::NavMesh;
use crate::base::codec::digest;
use crate::base::math::has;
use crate::paths::Crossing;

impl NavMesh {
    /// Takes the polygons of `other` and carves them to suit, if that is the same mesh but for obstacles and links. Returns
    /// whether it did.
    pub fn inherit(&mut self, crossings: &[Crossing], other: &mut Self) -> bool {
        let is_alike =
            !other.polygons.is_empty() && self.options == other.options && self.former_slack == other.former_slack;
        if !is_alike || self.obstacles.iter_mut().any(|obstacle| obstacle.build().is_err()) {
            return false;
        }
        swap(self, other);
        swap(&mut self.options, &mut other.options);
        swap(&mut self.obstacles, &mut other.obstacles);
        swap(&mut self.version, &mut other.version);
        swap(&mut self.openings, &mut other.openings);

        // The order of the obstacles decides the pieces, so one that has changed places counts as changed.
        let (mut changed, mut rest) = (Vec::new(), &other.obstacles[..]);
        for obstacle in &self.obstacles {
            match rest.iter().position(|old| old == obstacle) {
                Some(at) => {
                    changed.extend(&rest[..at]);
                    rest = &rest[at + 1..];
                }
                None => changed.push(obstacle),
            }
        }
        changed.extend(rest);
        let (mut cells, mut hash) = (Vec::new(), self.hash);
        for obstacle in changed {
            hash ^= digest(obstacle);
            for cell in self.blocked_cells(obstacle) {
                if !has(&cells, cell) {
                    cells.push(cell);
                }
            }
        }
        self.hash = hash;
        self.carve(&cells);
        self.links.clear();
        crossings.iter().for_each(|&crossing| self.add_crossing(crossing));
        true
    }
}
