//! A search on a map of any kind.

use super::{DetourSearch, Hazard, Map, MapKind};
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
    /// It takes the place of the search on a navmesh while it has hazards.
    pub detour: DetourSearch,
}
stored!(PathSearch {
    request,
    path,
    on_grid,
    #[cfg(feature = "navmesh")]
    on_mesh,
    detour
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
            detour: DetourSearch::default(),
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
        self.detour.hazards.clear();
        self.restart();
    }

    /// Has the request that has just begun pay for running into hazards.
    pub fn avoid(&mut self, map: &Map, hazards: Vec<Hazard>, meter: &mut Meter) {
        let request = &self.request;
        match &map.kind {
            MapKind::Grid(grid) => {
                hazards.iter().for_each(|hazard| {
                    hazard.list_tolls(grid, request.options.radius, self.on_grid.tolls_mut(), meter)
                });
            }
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => self.detour.start(mesh, request.from, request.goals[0]),
        }
        self.detour.hazards = hazards;
    }

    fn restart(&mut self) {
        self.detour.stop();
        self.on_grid.restart();
        #[cfg(feature = "navmesh")]
        self.on_mesh.restart();
    }

    /// Returns true once `path` holds the result.
    pub fn advance(&mut self, map: &Map, meter: &mut Meter) -> bool {
        match &map.kind {
            MapKind::Grid(grid) => self.on_grid.advance(grid, &self.request, &mut self.path, meter),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => {
                if !self.detour.hazards.is_empty() {
                    let is_done = self.detour.advance(mesh, &mut self.path, meter);
                    if !is_done || !self.path.points.is_empty() {
                        return is_done;
                    }
                    // The usual search finds the nearest place to a goal that is cut off, and outlasts edits.
                    self.detour.hazards.clear();
                }
                self.on_mesh.advance(mesh, &self.request, &mut self.path, meter)
            }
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
