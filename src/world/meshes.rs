//! Navmeshes and their obstacles.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::linked_maps::check_links;
use super::setups::Task;
use super::{Link, MapId, ObstacleId, SetupId, World};
use crate::base::error::{Error, ErrorCode, Result, require};
use crate::base::flat::calls;
use crate::base::handle::Handle;
use crate::map::{Map, MapKind};
use crate::navmesh::{NavMesh, NavMeshOptions, Obstacle, ObstacleShape};

const MAX_OBSTACLES: usize = 10_000;

#[calls]
impl World {
    /// Adds a navmesh.
    pub fn create_nav_mesh(&mut self, options: NavMeshOptions) -> Result<MapId> {
        self.create_linked_mesh(options, &[])
    }

    #[input]
    pub(crate) fn create_linked_mesh(&mut self, options: NavMeshOptions, links: &[Link]) -> Result<MapId> {
        self.add_linked_map(Map::built(MapKind::Mesh(NavMesh::new(options)))?, links)
    }

    /// Begins the same, with the mesh's links, for [`step_setup`](Self::step_setup) to carry out.
    #[input]
    pub fn start_nav_mesh(&mut self, options: NavMeshOptions, links: &[Link]) -> Result<SetupId> {
        options.check()?;
        // A stored link has a cost.
        let links = check_links(links, &Link::priced)?;
        self.start_setup(Task::NavMesh(options, links))
    }

    /// Carves a shape out of a navmesh and all its movement classes, on the floors within a range of `heights`. Routes
    /// catch up by themselves, and the next step moves out anyone inside.
    #[input(native)]
    pub fn add_obstacle(
        &mut self,
        map: MapId,
        shape: ObstacleShape,
        heights: RangeInclusive<f32>,
    ) -> Result<ObstacleId> {
        let (base, heights) = (self.base_of(map)?, Vec2::new(*heights.start(), *heights.end()));
        self.check_obstacle(map, shape, heights)?;
        let mut handle = Handle::NONE;
        for slot in 0..self.maps.slots() {
            let view = self.maps.handle_at(slot);
            let map = self.maps.get_mut(view).filter(|map| view == base || map.base == base);
            let Some(mesh) = map.and_then(|map| map.kind.mesh_mut()) else { continue };
            let mut obstacle = Obstacle::new(shape, heights)?;
            if !handle.is_some() {
                handle = self.obstacles.create("obstacles")?;
            }
            obstacle.handle = handle;
            mesh.add_obstacle(obstacle);
        }
        self.motion.note_edit();
        Ok(ObstacleId(handle))
    }

    pub(super) fn check_obstacle(&self, map: MapId, shape: ObstacleShape, heights: Vec2) -> Result<()> {
        let MapKind::Mesh(mesh) = &self.map(map)?.kind else { return require(false, "map", "a navmesh for this call") };
        if mesh.obstacles.len() >= MAX_OBSTACLES {
            return Err(Error::new(ErrorCode::Limit, &["a navmesh has room for 10000 obstacles"]));
        }
        Obstacle::new(shape, heights).and(self.obstacles.require_room("obstacles", 1))
    }

    /// Gives back the floor that an obstacle took.
    #[input]
    pub fn remove_obstacle(&mut self, obstacle: ObstacleId) -> Result<()> {
        let slot = self.obstacles.slot("obstacle", obstacle.0)?;
        self.obstacles.destroy(slot);
        for map in self.maps.iter_mut() {
            if let Some(mesh) = map.kind.mesh_mut() {
                mesh.remove_obstacle(obstacle.0);
            }
        }
        Ok(())
    }

    /// Frees the handles of a map's obstacles, unless it is a movement class.
    pub(super) fn forget_obstacles_of(&mut self, map: Handle) {
        if let Some(Map { kind: MapKind::Mesh(mesh), base: Handle::NONE, .. }) = self.maps.get(map) {
            for obstacle in &mesh.obstacles {
                if self.obstacles.contains(obstacle.handle) {
                    self.obstacles.destroy(obstacle.handle.slot());
                }
            }
        }
    }
}
