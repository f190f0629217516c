//! Moving maps over the world, when its origin moves or a grid scrolls.

use glam::Vec2;

use super::{Map, MapKind, Maps};
use crate::base::codec::digest;
use crate::base::error::{MAX_DISTANCE, Result, require};
use crate::base::math::{max, min};
use crate::base::shift::Shift;
use crate::grid::Grid;

/// Further from the origin than this, rounding would start to move bodies into walls.
const MOST_CELLS: f32 = 100_000.0;

/// Moves all of them, or if one is refused, none.
pub fn shift_maps(maps: &mut Maps, by: Vec2) -> Result<()> {
    let stays_in_range = |map: &Map| {
        let distance =
            |by: Vec2| map.bounds().iter().fold(0.0, |most, &corner| max(most, (corner + by).abs().max_element()));
        distance(by) <= max(distance(Vec2::ZERO), min(MOST_CELLS * map.grain(), MAX_DISTANCE))
    };
    require(
        maps.iter().all(stays_in_range),
        "x and y",
        "such that every map stays within 16000000, and 100000 of its cells, of the origin",
    )?;
    #[cfg(feature = "navmesh")]
    {
        let meshes = maps.iter_mut().filter_map(|map| map.kind.mesh_mut());
        let moved = meshes.map(|mesh| Ok((mesh.shifted(by)?, mesh))).collect::<Result<Vec<_>>>()?;
        moved.into_iter().for_each(|(moved, mesh)| *mesh = moved);
    }
    for map in maps.iter_mut() {
        map.crossings.shift(by);
        map.crossings_hash = map.crossings.iter().fold(0, |hash, crossing| hash ^ digest(crossing));
        match &mut map.kind {
            MapKind::Grid(grid) => grid.shift(by, &map.crossings),
            #[cfg(feature = "navmesh")]
            MapKind::Mesh(mesh) => map.crossings.iter().for_each(|&crossing| mesh.add_crossing(crossing)),
        }
        #[cfg(feature = "platformer")]
        map.platformer.shift(by);
    }
    Ok(())
}

impl Map {
    /// Gives a grid the tiles that it has after scrolling.
    pub fn replace_tiles(&mut self, successor: Grid) {
        if let Some(grid) = self.kind.grid_mut() {
            grid.replace_tiles(successor, &self.crossings);
        }
    }
}
