//! Maps, and the game's own path queries. These never touch what the agents use, so they cannot put two devices out
//! of step.

use glam::Vec2;

use super::{MapId, SearchId, World};
use crate::base::budget::{Meter, TICKS_PER_UNIT};
use crate::base::codec::stored;
use crate::base::error::{Result, require, require_length, require_point};
use crate::base::handle::{Handle, Pool};
use crate::grid::{Cell, Grid, GridOptions, Maps, Path, PathOptions, PathRequest, PathSearch, PathStatus};

#[derive(Default)]
pub struct Searches {
    sliced: Pool<(Handle, PathSearch)>,
    /// A finished search, kept for its memory.
    spare: PathSearch,
}
stored!(Searches { sliced } skip { spare });

/// What a search was asked, which is all that a later version needs to start it again.
pub type Request = (Handle, PathRequest);

impl Searches {
    pub fn requests(&self) -> Pool<Request> {
        self.sliced.map(|(map, search)| (*map, search.request))
    }

    pub fn restart(requests: &Pool<Request>) -> Self {
        let restart = |&(map, request): &Request| {
            let mut search = PathSearch::default();
            search.start(request);
            (map, search)
        };
        Self { sliced: requests.map(restart), spare: PathSearch::default() }
    }

    /// Builds the layers that restored searches run on. False if one is impossible.
    pub fn revive(&self, maps: &mut Maps) -> bool {
        let prepare = |(map, search): &(Handle, PathSearch)| {
            maps.get_mut(*map).is_none_or(|grid| grid.prepare(search.request.options.radius).is_ok())
        };
        self.sliced.is_sound() && self.sliced.iter().all(prepare)
    }
}

impl World {
    /// Adds a grid.
    pub fn create_grid(&mut self, options: &GridOptions) -> Result<MapId> {
        self.maps.insert("maps", Grid::new(options)?).map(MapId)
    }

    /// Frees a map that no agent is on. Its searches end as cancelled.
    pub fn destroy_map(&mut self, map: MapId) -> Result<()> {
        self.maps.require("map", map.0)?;
        let is_used = self.bodies.live_slots().any(|slot| self.bodies.traits[slot].map == map.0);
        require(!is_used, "map", "free of agents before it is destroyed")?;
        self.maps.remove("map", map.0).map(drop)
    }

    /// Builds or removes a wall. Routes and fields catch up by themselves, and anyone walled in is moved out.
    pub fn set_wall(&mut self, map: MapId, column: i32, row: i32, wall: bool) -> Result<()> {
        let (grid, cell) = (self.maps.require_mut("map", map.0)?, Cell::new(column, row));
        grid.require_cell(cell)?;
        if grid.set_wall(cell, wall) {
            self.motion.note_edit();
        }
        Ok(())
    }

    /// Whether a cell is a wall. Everything outside the map is.
    pub fn is_wall(&self, map: MapId, column: i32, row: i32) -> Result<bool> {
        Ok(self.maps.require("map", map.0)?.tiles.is_wall(Cell::new(column, row)))
    }

    /// Finds a path at once, outside the budget.
    pub fn find_path(&mut self, map: MapId, from: Vec2, to: Vec2, options: PathOptions) -> Result<Path> {
        let mut search = self.new_search(map, from, to, options)?;
        search.advance(self.maps.require("map", map.0)?, &mut { Meter::UNLIMITED });
        Ok(self.retire(search))
    }

    /// Begins a search that [`step_path`](Self::step_path) carries out.
    pub fn start_path(&mut self, map: MapId, from: Vec2, to: Vec2, options: PathOptions) -> Result<SearchId> {
        let search = self.new_search(map, from, to, options)?;
        self.searches.sliced.insert("searches", (map.0, search)).map(SearchId)
    }

    /// Expands up to `max_nodes`, or does as much other work. Returns the path when it ends, which frees the handle.
    pub fn step_path(&mut self, search: SearchId, max_nodes: u32) -> Result<Option<Path>> {
        let (map, running) = self.searches.sliced.require_mut("search", search.0)?;
        require(max_nodes > 0, "maxNodes", "at least 1")?;
        match self.maps.get(*map) {
            Some(grid) if !running.advance(grid, &mut Meter::new(u64::from(max_nodes) * u64::from(TICKS_PER_UNIT))) => {
                return Ok(None);
            }
            Some(_) => {}
            None => running.path = Path::none(PathStatus::Cancelled),
        }
        let (_, ended) = self.searches.sliced.remove("search", search.0)?;
        Ok(Some(self.retire(ended)))
    }

    /// Abandons a search, and frees its handle.
    pub fn cancel_path(&mut self, search: SearchId) -> Result<()> {
        self.searches.sliced.remove("search", search.0).map(|(_, ended)| self.searches.spare = ended)
    }

    fn new_search(&mut self, map: MapId, from: Vec2, to: Vec2, options: PathOptions) -> Result<PathSearch> {
        let grid = self.maps.require_mut("map", map.0)?;
        require_point("fromX and fromY", from)?;
        require_point("toX and toY", to)?;
        require_length("radius", options.radius)?;
        grid.prepare(options.radius)?;
        let mut search = std::mem::take(&mut self.searches.spare);
        search.start(PathRequest { from, to, options });
        Ok(search)
    }

    fn retire(&mut self, search: PathSearch) -> Path {
        self.searches.spare = search;
        self.searches.spare.path.clone()
    }
}
