//! Maps and path queries.

use wasm_bindgen::prelude::wasm_bindgen;

use super::buffers::Buffers;
use super::{change, given, length_or, variant_or, with_world};
use crate::grid::{Directions, GridOptions, Path, PathOptions};
use crate::world::{MapId, SearchId};

/// Takes the walls from the byte buffer, followed by what is opaque if that is given, and any costs from the floats.
#[wasm_bindgen]
pub fn create_grid(world: u32, width: u32, height: u32, has_costs: bool, cell_size: f64, is_four_way: bool) -> i32 {
    with_world(world, &mut |world, buffers| {
        let (flags, costs) = (std::mem::take(&mut buffers.bytes), std::mem::take(&mut buffers.floats));
        let (walls, opaque) = flags.split_at(flags.len().min(width.saturating_mul(height) as usize));
        let mut options = GridOptions::new(width, height, walls);
        options.opaque = Some(opaque).filter(|opaque| !opaque.is_empty());
        options.costs = has_costs.then_some(&costs);
        options.cell_size = length_or(cell_size, options.cell_size);
        options.directions = if is_four_way { Directions::Four } else { Directions::Eight };
        world.create_grid(&options).map(MapId::to_raw)
    })
}

/// Frees a map.
#[wasm_bindgen]
pub fn destroy_map(world: u32, map: u32) -> i32 {
    change(world, &mut |world, _| world.destroy_map(MapId::from_raw(map)))
}

/// Builds or removes a wall.
#[wasm_bindgen]
pub fn set_wall(world: u32, map: u32, column: i32, row: i32, wall: bool) -> i32 {
    change(world, &mut |world, _| world.set_wall(MapId::from_raw(map), column, row, wall))
}

/// Returns 1 for a wall.
#[wasm_bindgen]
pub fn is_wall(world: u32, map: u32, column: i32, row: i32) -> i32 {
    with_world(world, &mut |world, _| world.is_wall(MapId::from_raw(map), column, row).map(u32::from))
}

/// Takes the two ends from registers 0 to 3. Returns a search's handle if `is_sliced`, and otherwise as `step_path`.
#[wasm_bindgen]
pub fn request_path(world: u32, map: u32, is_sliced: bool, method: f64, smooth: f64, radius: f64, partial: f64) -> i32 {
    let default = PathOptions::default();
    let options = PathOptions {
        method: variant_or(method, default.method),
        smooth: given(smooth).map_or(default.smooth, |smooth| smooth != 0.0),
        radius: length_or(radius, default.radius),
        partial: partial == 1.0,
    };
    with_world(world, &mut |world, buffers| {
        let (map, from) = (MapId::from_raw(map), buffers.point());
        let to = buffers.second_point();
        match is_sliced {
            true => world.start_path(map, from, to, options).map(SearchId::to_raw),
            false => world.find_path(map, from, to, options).map(|path| put_path(path, buffers)),
        }
    })
}

/// Returns 0 until the search ends, then its status plus 1. Registers: the cost, then the points' address and count.
#[wasm_bindgen]
pub fn step_path(world: u32, search: u32, max_nodes: u32) -> i32 {
    with_world(world, &mut |world, buffers| {
        Ok(world.step_path(SearchId::from_raw(search), max_nodes)?.map_or(0, |path| put_path(path, buffers)))
    })
}

/// Abandons a search.
#[wasm_bindgen]
pub fn cancel_path(world: u32, search: u32) -> i32 {
    change(world, &mut |world, _| world.cancel_path(SearchId::from_raw(search)))
}

fn put_path(path: Path, buffers: &mut Buffers) -> u32 {
    buffers.put(&[path.cost]);
    buffers.put_array(&path.points);
    buffers.points = path.points;
    path.status as u32 + 1
}
