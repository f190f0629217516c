//! Agents and their movement.

use wasm_bindgen::prelude::wasm_bindgen;

use super::brains::var_value;
use super::buffers::Buffers;
use super::{change, given, handle_or_none, length_or, variant_or, with_world};
use crate::base::error::require_point;
use crate::motion::MoveOptions;
use crate::world::{AgentId, AgentOptions, AgentTraits, BrainId, MapId};

/// `traits` with whatever the registers give from 2 on: radius, speed, mass, team, map, external, avoidance,
/// importance, tags, immunities, avoids, priority.
fn changed(traits: AgentTraits, buffers: &Buffers) -> AgentTraits {
    let [_, _, radius, speed, mass, team, map, external, avoidance, importance, tags, immunities, avoids, priority, ..] =
        buffers.registers;
    AgentTraits {
        radius: length_or(radius, traits.radius),
        speed: length_or(speed, traits.speed),
        mass: length_or(mass, traits.mass),
        team: given(team).map_or(traits.team, |team| team as i32 as u32),
        map: given(map).map_or(traits.map, |map| handle_or_none(map as i32 as u32, MapId::from_raw)),
        external: given(external).map_or(traits.external, |external| external != 0.0),
        avoidance: variant_or(avoidance, traits.avoidance),
        importance: variant_or(importance, traits.importance),
        tags: given(tags).map_or(traits.tags, |tags| tags as i64 as u32),
        immunities: given(immunities).map_or(traits.immunities, |immunities| immunities as u8),
        avoids: given(avoids).map_or(traits.avoids, |avoids| avoids as i64 as u32),
        priority: given(priority).map_or(traits.priority, |priority| priority as i32),
    }
}

/// Takes the position, the traits and then the height from the registers, the first `vars` staged variables, and any patrol from the
/// float buffer.
#[wasm_bindgen]
pub fn create_agent(world: u32, brain: u32, vars: u32, has_patrol: bool) -> i32 {
    with_world(world, &mut |world, buffers| {
        let patrol = if has_patrol { buffers.take_points().to_vec() } else { Vec::new() };
        patrol.iter().try_for_each(|&point| require_point("patrol", point))?;
        let staged = buffers.staged.iter().take(vars as usize);
        let vars: Vec<_> = staged.map(|&(name, value)| (buffers.string(name), var_value(value, buffers))).collect();
        let (traits, brain) = (changed(AgentTraits::default(), buffers), handle_or_none(brain, BrainId::from_raw));
        let agent = world.create_agent(&AgentOptions {
            position: buffers.point(),
            height: length_or(buffers.registers[14], 0.0),
            traits,
            brain,
            vars: &vars,
        })?;
        world.set_patrol(agent, &patrol).map(|()| agent.to_raw())
    })
}

/// Removes an agent.
#[wasm_bindgen]
pub fn destroy_agent(world: u32, agent: u32) -> i32 {
    change(world, &mut |world, _| world.destroy_agent(AgentId::from_raw(agent)))
}

/// Takes the changes from the registers, as `create_agent` does.
#[wasm_bindgen]
pub fn set_traits(world: u32, agent: u32) -> i32 {
    let agent = AgentId::from_raw(agent);
    change(world, &mut |world, buffers| world.set_traits(agent, &changed(world.traits(agent)?, buffers)))
}

/// Leaves the traits in the registers from which `set_traits` takes them.
#[wasm_bindgen]
pub fn read_traits(world: u32, agent: u32) -> i32 {
    change(world, &mut |world, buffers| {
        let AgentTraits {
            radius,
            speed,
            mass,
            team,
            map,
            external,
            avoidance,
            importance,
            tags,
            immunities,
            avoids,
            priority,
        } = world.traits(AgentId::from_raw(agent))?;
        let whole = [
            team,
            map.map_or(0, MapId::to_raw),
            external.into(),
            avoidance as u32,
            importance as u32,
            tags,
            immunities.into(),
            avoids,
        ];
        buffers.put(&[0.0, 0.0, radius.into(), speed.into(), mass.into()]);
        buffers.registers[5..13].copy_from_slice(&whole.map(f64::from));
        buffers.registers[13] = priority.into();
        Ok(())
    })
}

/// Takes the position and any height from registers 0 to 2.
#[wasm_bindgen]
pub fn set_position(world: u32, agent: u32, is_jump: bool) -> i32 {
    change(world, &mut |world, buffers| {
        let height = given(buffers.registers[2]).map(|height| height as f32);
        world.relocate(AgentId::from_raw(agent), buffers.point(), height, is_jump)
    })
}

/// Takes the direction from registers 0 and 1.
#[wasm_bindgen]
pub fn set_facing(world: u32, agent: u32) -> i32 {
    change(world, &mut |world, buffers| world.set_facing(AgentId::from_raw(agent), buffers.point()))
}

/// From registers 2 to 5: range, partial, waypoint range, height.
pub(super) fn move_options(buffers: &Buffers) -> MoveOptions {
    let [_, _, range, partial, waypoint_range, height, ..] = buffers.registers;
    MoveOptions {
        range: length_or(range, 0.0),
        partial: partial == 1.0,
        waypoint_range: length_or(waypoint_range, 0.0),
        height: given(height).map(|height| height as f32),
    }
}

/// Takes the point and the options from the registers.
#[wasm_bindgen]
pub fn move_to(world: u32, agent: u32) -> i32 {
    change(world, &mut |world, buffers| world.move_to(AgentId::from_raw(agent), buffers.point(), move_options(buffers)))
}

/// Takes the options from the registers.
#[wasm_bindgen]
pub fn chase(world: u32, agent: u32, target: u32) -> i32 {
    change(world, &mut |world, buffers| {
        world.chase(AgentId::from_raw(agent), AgentId::from_raw(target), move_options(buffers))
    })
}

/// Takes the points from the float buffer, and the options from the registers.
#[wasm_bindgen]
pub fn follow_path(world: u32, agent: u32) -> i32 {
    change(world, &mut |world, buffers| {
        let options = move_options(buffers);
        world.follow_path(AgentId::from_raw(agent), buffers.take_points(), options)
    })
}

/// Cancels the agent's order.
#[wasm_bindgen]
pub fn stop_agent(world: u32, agent: u32) -> i32 {
    change(world, &mut |world, _| world.stop(AgentId::from_raw(agent)))
}

/// Returns the status's number.
#[wasm_bindgen]
pub fn move_status(world: u32, agent: u32) -> i32 {
    with_world(world, &mut |world, _| world.move_status(AgentId::from_raw(agent)).map(|status| status as u32))
}

/// Leaves the distance in register 0.
#[wasm_bindgen]
pub fn distance_left(world: u32, agent: u32) -> i32 {
    change(world, &mut |world, buffers| {
        world.distance_left(AgentId::from_raw(agent)).map(|left| buffers.put(&[left.into()]))
    })
}
