//! Calls on the first `count` agents of a buffer, as a query leaves them.

use glam::Vec2;

use crate::base::error::{Result, require};
use crate::base::flat::calls;
use crate::motion::EffectKind;
use crate::world::{AgentId, EffectOptions, World};

fn first(agents: &[AgentId], count: usize) -> Result<&[AgentId]> {
    require(count <= agents.len(), "count", "at most the length of agents").map(|()| &agents[..count])
}

#[calls]
impl World {
    #[export]
    fn apply_effect_to_first(
        &mut self,
        agents: &[AgentId],
        count: usize,
        kind: EffectKind,
        seconds: f64,
        options: EffectOptions,
    ) -> Result<u32> {
        self.apply_effect_to_all(first(agents, count)?, kind, seconds, options)
    }

    #[export]
    fn knock_back_first(
        &mut self,
        agents: &[AgentId],
        count: usize,
        centre: Vec2,
        distance: f32,
        seconds: f64,
    ) -> Result<u32> {
        self.knock_back_all(first(agents, count)?, centre, distance, seconds)
    }
}
