//! Reports on maps and their searches, for `js/debug`.

use super::{Map, MapKind, PathSearch};
use crate::base::report::reported;
use crate::grid::inspect::{GridNodeReport, GridReport};
use crate::navmesh::inspect::{MeshNodeReport, PolygonReport};

reported! {
    pub struct MapReport {
        /// For a movement class, the map that it is a view of. Otherwise 0.
        base: u32,
        hash: u32,
        grid: Option<GridReport>,
    }

    /// The nodes that a search has reached. One of the lists is empty.
    pub struct SearchReport {
        map: u32,
        cells: Vec<GridNodeReport>,
        triangles: Vec<MeshNodeReport>,
    }
}

impl Map {
    pub fn report(&self) -> MapReport {
        MapReport { base: self.base.0, hash: self.hash() as u32, grid: self.grid().map(|grid| grid.report()) }
    }

    pub fn report_polygons(&self) -> Vec<PolygonReport> {
        if let MapKind::Mesh(mesh) = &self.kind { mesh.report() } else { Vec::new() }
    }
}

impl PathSearch {
    pub fn report(&self, map: &Map) -> SearchReport {
        let mut report = SearchReport { map: self.request.map.0, ..SearchReport::default() };
        match &map.kind {
            MapKind::Grid(grid) => report.cells = self.on_grid.report(grid, self.request.options.radius),
            MapKind::Mesh(_) => report.triangles = self.on_mesh.report(),
        }
        report
    }
}
