//! A search on a map of any kind.

use super::{Map, MapKind};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::error::{Result, lacking, require};
use crate::base::handle::Handle;
use crate::base::shift::Shift;
use crate::grid::GridSearch;
#[cfg(feature = "navmesh")]
use crate::navmesh::MeshSearch;
use crate::paths::{Client, Path, PathMethod, PathOptions, PathRequest, Spot};

pub struct PathSearch {
    pub request: PathRequest,
    pub path: Path,
    pub on_grid: GridSearch,
    #[cfg(feature = "navmesh")]
    pub on_mesh: MeshSearch,
}
stored!(PathSearch {
    request,
    path,
    on_grid,
    #[cfg(feature = "navmesh")]
    on_mesh
});

impl Default for PathSearch {
    // A derived one is fifty stores, copied to each of nine callers.
    #[inline(never)]
    fn default() -> Self {
        Self {
            request: PathRequest::default(),
            path: Path::default(),
            on_grid: GridSearch::default(),
            #[cfg(feature = "navmesh")]
            on_mesh: MeshSearch::default(),
        }
    }
}

impl PathSearch {
    /// Begins a new request, keeping the memory of the last. The map must have admitted the radius.
    pub fn start(&mut self, client: Client, map: Handle, from: Spot, goals: &[Spot], options: PathOptions) {
        let request = &mut self.request;
        (request.client, request.map, request.from, request.options) = (client, map, from, options);
        request.goals.clear();
        request.occupied.clear();
        request.goals.extend_from_slice(goals);
        self.on_grid.tolls_mut().clear();
        self.restart();
    }

    fn restart(&mut self) {
        self.on_grid.restart();
        #[cfg(feature = "navmesh")]
        self.on_mesh.restart();
    }

    /// Returns true once `path` holds the result.
    pub fn advance(&mut self, map: &Map, meter: &mut Meter) -> bool {
        match &map.kind {
            MapKind::Grid(grid) => self.on_grid.advance(grid, &self.request, &mut self.path, meter),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => self.on_mesh.advance(mesh, &self.request, &mut self.path, meter),
        }
    }
}

impl Shift for PathSearch {
    /// It starts again.
    fn shift(&mut self, by: glam::Vec2) {
        self.request.from.shift(by);
        self.request.goals.shift(by);
        self.restart();
    }
}

impl Map {
    pub fn require_method(&self, method: PathMethod) -> Result<()> {
        match &self.kind {
            MapKind::Grid(_) if !cfg!(feature = "fast-search") && method == PathMethod::Hierarchical => {
                Err(lacking("that method", "full"))
            }
            MapKind::Grid(grid) => require(
                method != PathMethod::Jps || grid.tiles.is_uniform(),
                "method",
                "other than 'jps' on a grid where costs differ",
            ),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(_) => require(
                matches!(method, PathMethod::Auto | PathMethod::AStar),
                "method",
                "'auto' or 'astar' on a navmesh",
            ),
        }
    }

    /// How agents of `radius` search.
    #[cfg_attr(not(feature = "fast-search"), allow(unused_variables))]
    pub fn agent_method(&self, radius: f32) -> PathMethod {
        #[cfg(feature = "fast-search")]
        if self.grid().is_some_and(|grid| grid.has_hierarchy(radius)) {
            return PathMethod::Hierarchical;
        }
        PathMethod::Auto
    }
}
