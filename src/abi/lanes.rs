//! Flow fields and waypoint graphs. Orders take their options from the registers, as `move_to` does.

use wasm_bindgen::prelude::wasm_bindgen;

use super::agents::move_options;
use super::{change, given, length_or, with_world};
use crate::paths::Lane;
use crate::world::{AgentId, FieldId, GraphId, MapId};

/// Takes the exits from the float buffer.
#[wasm_bindgen]
pub fn create_flow_field(world: u32, map: u32, radius: f64) -> i32 {
    with_world(world, &mut |world, buffers| {
        world
            .create_flow_field(MapId::from_raw(map), buffers.take_points(), length_or(radius, 0.0))
            .map(FieldId::to_raw)
    })
}

/// Frees a field.
#[wasm_bindgen]
pub fn destroy_flow_field(world: u32, field: u32) -> i32 {
    change(world, &mut |world, _| world.destroy_flow_field(FieldId::from_raw(field)))
}

/// Sends an agent down a field.
#[wasm_bindgen]
pub fn follow_field(world: u32, agent: u32, field: u32) -> i32 {
    change(world, &mut |world, buffers| {
        world.follow_field(AgentId::from_raw(agent), FieldId::from_raw(field), move_options(buffers))
    })
}

/// Replaces the point in registers 0 and 1 with the heading there, and leaves the cost in register 2.
#[wasm_bindgen]
pub fn sample_field(world: u32, field: u32) -> i32 {
    change(world, &mut |world, buffers| {
        let (heading, left) = world.sample_field(FieldId::from_raw(field), buffers.point())?;
        buffers.put(&[heading.x.into(), heading.y.into(), left.into()]);
        Ok(())
    })
}

/// The float buffer holds the columns and rows of `cells`, and then the spawns. Leaves in the words whether the cells are
/// floor, the number of cut spawns, those, and the cut agents. Any routes are left for `read_path`.
#[wasm_bindgen]
pub fn check_placement(world: u32, field: u32, cells: u32, wants_routes: bool) -> i32 {
    change(world, &mut |world, buffers| {
        let (cells, spawns) = buffers.take_points().split_at_checked(cells as usize).unwrap_or_default();
        let cells: Vec<_> = cells.iter().map(|cell| [cell.x as i32, cell.y as i32]).collect();
        let placement = world.check_placement(FieldId::from_raw(field), &cells, spawns, wants_routes)?;
        let mut words = vec![placement.is_on_floor.into(), placement.cut_spawns.len() as i32];
        placement.cut_spawns.iter().for_each(|&spawn| words.push(spawn as i32));
        placement.cut_agents.iter().for_each(|agent| words.push(agent.to_raw() as i32));
        buffers.put_words(words);
        buffers.paths = placement.routes;
        Ok(())
    })
}

/// The float buffer holds the points, and then for each lane its two ends, its weight and a 0.
#[wasm_bindgen]
pub fn create_waypoint_graph(world: u32, points: u32) -> i32 {
    with_world(world, &mut |world, buffers| {
        let (points, rest) = buffers.take_points().split_at_checked(points as usize).unwrap_or_default();
        let lane = |[ends, weight]: &[glam::Vec2; 2]| Lane { from: ends.x as u32, to: ends.y as u32, weight: weight.x };
        let lanes: Vec<_> = rest.as_chunks().0.iter().map(lane).collect();
        world.create_waypoint_graph(points, &lanes).map(GraphId::to_raw)
    })
}

/// Frees a graph.
#[wasm_bindgen]
pub fn destroy_waypoint_graph(world: u32, graph: u32) -> i32 {
    change(world, &mut |world, _| world.destroy_waypoint_graph(GraphId::from_raw(graph)))
}

/// Leaves the path for `read_path`.
#[wasm_bindgen]
pub fn find_graph_path(world: u32, graph: u32, start: u32, goal: u32) -> i32 {
    change(world, &mut |world, buffers| {
        world.find_graph_path(GraphId::from_raw(graph), start, goal).map(|path| buffers.paths = vec![path])
    })
}

/// Returns 1 if the agent has been sent.
#[wasm_bindgen]
pub fn follow_graph(world: u32, agent: u32, graph: u32, start: f64, goal: f64) -> i32 {
    let [start, goal] = [start, goal].map(|point| given(point).map(|point| point as u32));
    with_world(world, &mut |world, buffers| {
        world
            .follow_graph(AgentId::from_raw(agent), GraphId::from_raw(graph), start, goal, move_options(buffers))
            .map(u32::from)
    })
}
