//! Reports on maps and their searches, for `js/debug`.

use super::{Map, MapKind, PathSearch};
use crate::base::report::Report;

impl Map {
    /// The map that it is a class of and its hash, or `with_polygons`, those of a navmesh. A grid adds its size.
    pub fn report(&self, with_polygons: bool, out: &mut Report) {
        match &self.ground {
            MapKind::Mesh(mesh) if with_polygons => mesh.report(out),
            _ => out.words(&[self.base.0, self.hash() as u32]),
        }
        self.grid().inspect(|grid| grid.report(out));
    }
}

impl PathSearch {
    /// The nodes that it has reached on its map.
    pub fn report(&self, map: &Map, out: &mut Report) {
        match &map.ground {
            MapKind::Grid(grid) => self.on_grid.report(grid, self.request.options.radius, out),
            MapKind::Mesh(_) => self.on_mesh.report(out),
        }
    }
}
