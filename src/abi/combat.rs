//! Effects and skills.

use wasm_bindgen::prelude::wasm_bindgen;

use super::{change, given, variant_or, with_world};
use crate::motion::{EffectKind, Stacking};
use crate::world::{AgentId, EffectOptions};

/// Returns 1 if it took.
#[wasm_bindgen]
pub fn apply_effect(
    world: u32,
    agent: u32,
    kind: f64,
    seconds: f64,
    factor: f64,
    stacking: f64,
    max_stacks: f64,
) -> i32 {
    let options = EffectOptions {
        factor: given(factor).map(|factor| factor as f32),
        stacking: variant_or(stacking, Stacking::default()),
        max_stacks: given(max_stacks).map(|count| count as u32),
    };
    with_world(world, &mut |world, _| {
        world
            .apply_effect(AgentId::from_raw(agent), variant_or(kind, EffectKind::Slow), seconds, options)
            .map(u32::from)
    })
}

/// Takes the offset and the seconds from the registers. Returns 1 if it took.
#[wasm_bindgen]
pub fn knock_back(world: u32, agent: u32) -> i32 {
    with_world(world, &mut |world, buffers| {
        world.knock_back(AgentId::from_raw(agent), buffers.point(), buffers.registers[2]).map(u32::from)
    })
}

/// Ends the effects of one kind, or all.
#[wasm_bindgen]
pub fn clear_effects(world: u32, agent: u32, kind: f64) -> i32 {
    change(world, &mut |world, _| {
        world.clear_effects(AgentId::from_raw(agent), given(kind).map(|kind| variant_or(kind, EffectKind::Slow)))
    })
}

/// Leaves the seconds in register 0.
#[wasm_bindgen]
pub fn effect_time(world: u32, agent: u32, kind: f64) -> i32 {
    change(world, &mut |world, buffers| {
        world
            .effect_time(AgentId::from_raw(agent), variant_or(kind, EffectKind::Slow))
            .map(|seconds| buffers.put(&[seconds]))
    })
}

/// Returns 1 if the skill began.
#[wasm_bindgen]
pub fn use_skill(world: u32, agent: u32, skill: u32) -> i32 {
    with_world(world, &mut |world, buffers| {
        world.use_skill(AgentId::from_raw(agent), buffers.string(skill)).map(u32::from)
    })
}

/// Ends the skill in use.
#[wasm_bindgen]
pub fn end_skill(world: u32, agent: u32, is_done: bool) -> i32 {
    change(world, &mut |world, _| world.end_skill(AgentId::from_raw(agent), is_done))
}

/// Returns the phase's number.
#[wasm_bindgen]
pub fn skill_phase(world: u32, agent: u32) -> i32 {
    with_world(world, &mut |world, _| world.skill_phase(AgentId::from_raw(agent)).map(|phase| phase as u32))
}

/// Leaves the seconds in register 0.
#[wasm_bindgen]
pub fn read_cooldown(world: u32, agent: u32, skill: u32) -> i32 {
    change(world, &mut |world, buffers| {
        world.cooldown(AgentId::from_raw(agent), buffers.string(skill)).map(|seconds| buffers.put(&[seconds]))
    })
}
