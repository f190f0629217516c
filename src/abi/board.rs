//! Who holds which cell.

use wasm_bindgen::prelude::wasm_bindgen;

use super::{change, given, variant_or, with_world};
use crate::world::{AgentId, Hold, MapId};

/// Returns 1 if the agent now holds the cell.
#[wasm_bindgen]
pub fn hold_cell(world: u32, agent: u32, column: i32, row: i32, hold: f64) -> i32 {
    let hold = variant_or(hold, Hold::Occupied);
    with_world(world, &mut |world, _| world.hold_cell(AgentId::from_raw(agent), column, row, hold).map(u32::from))
}

/// Lets go of one cell, or of both.
#[wasm_bindgen]
pub fn release_cell(world: u32, agent: u32, hold: f64) -> i32 {
    let hold = given(hold).map(|hold| variant_or(hold, Hold::Occupied));
    change(world, &mut |world, _| world.release_cell(AgentId::from_raw(agent), hold))
}

/// Returns 1 if it has left a column and a row in registers 0 and 1.
#[wasm_bindgen]
pub fn read_held_cell(world: u32, agent: u32, hold: f64) -> i32 {
    with_world(world, &mut |world, buffers| {
        let cell = world.held_cell(AgentId::from_raw(agent), variant_or(hold, Hold::Occupied))?;
        Ok(cell.map(|cell| buffers.put(&cell.map(f64::from))).is_some().into())
    })
}

/// Returns the agent, or 0.
#[wasm_bindgen]
pub fn read_holder(world: u32, map: u32, column: i32, row: i32, hold: f64) -> i32 {
    let (map, hold) = (MapId::from_raw(map), variant_or(hold, Hold::Occupied));
    with_world(world, &mut |world, _| Ok(world.holder(map, column, row, hold)?.map_or(0, AgentId::to_raw)))
}

/// Leaves any path for `read_path`.
#[wasm_bindgen]
pub fn reserve_beside(world: u32, agent: u32, target: u32) -> i32 {
    change(world, &mut |world, buffers| {
        buffers.paths.clear();
        let path = world.reserve_beside(AgentId::from_raw(agent), AgentId::from_raw(target))?;
        path.into_iter().for_each(|path| buffers.paths.push(path));
        Ok(())
    })
}
