//! Making and freeing maps.

use glam::Vec2;

use super::{MapId, World};
use crate::base::error::{Result, require};
use crate::base::flat::calls;
use crate::base::handle::Handle;
use crate::grid::{Grid, GridOptions, Tiles};
use crate::map::{Map, MapKind};
use crate::paths::MovementClass;

#[calls]
impl World {
    /// Adds a grid.
    #[input(native)]
    pub fn create_grid(&mut self, options: &GridOptions) -> Result<MapId> {
        self.add_map(Map::built(MapKind::Grid(Grid::new(Tiles::new(options)?)))?)
    }

    /// Adds a view of a map with its own terrain costs, for swimmers, flyers and the like. It is used wherever a map is.
    /// Its cells are the map's, so an edit through either handle is an edit of both.
    #[input]
    pub fn create_movement_class(
        &mut self,
        map: MapId,
        #[flat(name = "options")] class: &MovementClass,
    ) -> Result<MapId> {
        class.check()?;
        let base = self.base_of(map)?;
        self.add_view(self.map(MapId(base))?.seen_by(base, class))
    }

    pub(super) fn add_view(&mut self, mut view: Map) -> Result<MapId> {
        self.map(MapId(view.base))?.finish_view(&mut view)?;
        self.add_map(view)
    }

    pub(super) fn add_map(&mut self, map: Map) -> Result<MapId> {
        self.maps.insert("maps", map).map(MapId)
    }

    /// The low and the high corner of the box round a map.
    pub fn bounds(&self, map: MapId) -> Result<[Vec2; 2]> {
        self.map(map).map(Map::bounds)
    }

    /// Frees a map that has no agents, flow fields or movement classes. Its links go too, and its searches are cancelled.
    #[input]
    pub fn destroy_map(&mut self, map: MapId) -> Result<()> {
        self.map(map)?;
        let is_used = self.bodies.live_slots().any(|slot| self.bodies.traits[slot].map == map.0)
            || self.motion.has_field_on(map.0)
            || self.maps.iter().any(|view| view.base == map.0);
        require(!is_used, "map", "free of agents, flow fields and movement classes before it is destroyed")?;
        self.links_of(map)?.iter().for_each(|link| drop(self.links.remove("link", link.0)));
        #[cfg(feature = "navmesh")]
        self.forget_obstacles_of(map.0);
        self.revise_claims(&|claim| claim.map != map.0);
        self.maps.remove("map", map.0).map(drop)
    }

    /// A snapshot of a world that has just these maps, for searching on another thread.
    #[cfg(all(feature = "snapshots", feature = "abi"))]
    pub(crate) fn snapshot_maps(&mut self) -> Result<Vec<u8>> {
        let mut other = Self::new(self.options)?;
        std::mem::swap(&mut self.maps, &mut other.maps);
        let snapshot = other.snapshot();
        std::mem::swap(&mut self.maps, &mut other.maps);
        snapshot
    }

    pub(super) fn map(&self, map: MapId) -> Result<&Map> {
        self.maps.require("map", map.0)
    }

    pub(super) fn grid(&self, map: MapId) -> Result<&Grid> {
        self.map(map)?.require_grid()
    }

    /// The map itself, or the one that it is a movement class of.
    pub(super) fn base_of(&self, map: MapId) -> Result<Handle> {
        self.map(map).map(|view| if view.base.is_some() { view.base } else { map.0 })
    }
}
