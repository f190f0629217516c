//! What a game does to many agents at once. Each is one call, and one record in a replay.

use glam::Vec2;

use super::{AgentId, AgentOptions, EffectOptions, World};
use crate::base::error::{Result, require, require_length, require_point};
use crate::base::flat::calls;
use crate::base::math::split;
use crate::motion::EffectKind;

#[calls]
impl World {
    /// Adds an agent at each position, and returns them in that order. The template's own position is ignored.
    #[input]
    pub fn create_agents(&mut self, template: &AgentOptions, positions: &[Vec2]) -> Result<Vec<AgentId>> {
        positions.iter().try_for_each(|&position| require_point("positions", position))?;
        self.bodies.handles.require_room("agents", positions.len())?;
        // Whatever else can be refused is refused for the first.
        let mut agents = Vec::with_capacity(positions.len());
        for &position in positions {
            agents.push(self.create_agent(&AgentOptions { position, ..*template })?);
        }
        Ok(agents)
    }

    /// Says where the game has put each external agent, by [`AgentId::index`]. The other entries are ignored.
    #[input]
    pub fn set_positions(&mut self, positions: &[Vec2]) -> Result<()> {
        require(positions.len() >= self.bodies.slots(), "positions", "as long as the view's positions")?;
        for is_checked in [false, true] {
            for (slot, &position) in positions[..self.bodies.slots()].iter().enumerate() {
                let agent = self.bodies.handle(slot);
                if !self.bodies.traits[slot].external || !agent.is_some() {
                    continue;
                }
                // A new site may be refused, and by then others would have moved.
                #[cfg(feature = "tactics")]
                if !self.bodies.footprints.is_empty() && self.bodies.footprints.of(agent).is_some() {
                    continue;
                }
                match is_checked {
                    false => require_point("positions", position)?,
                    true => self.relocate(AgentId(agent), position, None, false)?,
                }
            }
        }
        Ok(())
    }

    /// Applies an effect to those of the agents that exist, and returns how many were not immune.
    #[input(native)]
    pub fn apply_effect_to_all(
        &mut self,
        agents: &[AgentId],
        kind: EffectKind,
        seconds: f64,
        options: EffectOptions,
    ) -> Result<u32> {
        self.count_among(agents, &mut |world, agent| world.apply_effect(agent, kind, seconds, options))
    }

    /// Pushes those of the agents that exist straight away from `centre`, or with a negative distance towards it. Returns
    /// how many were pushed. One that stands on the centre goes backwards.
    #[input(native)]
    pub fn knock_back_all(&mut self, agents: &[AgentId], centre: Vec2, distance: f32, seconds: f64) -> Result<u32> {
        require_point("x and y", centre)?;
        require_length("the size of distance", distance.abs())?;
        self.count_among(agents, &mut |world, agent| {
            let (away, gap) = split(world.position(agent)? - centre);
            let away = if gap > 0.0 { away } else { -world.facing(agent)? };
            world.knock_back(agent, away.clamp(Vec2::NEG_ONE, Vec2::ONE) * distance, seconds)
        })
    }

    /// A query's result may hold agents that the game has destroyed since.
    fn count_among(
        &mut self,
        agents: &[AgentId],
        act: &mut dyn FnMut(&mut Self, AgentId) -> Result<bool>,
    ) -> Result<u32> {
        let mut count = 0;
        for &agent in agents {
            count += u32::from(self.is_alive(agent) && act(self, agent)?);
        }
        Ok(count)
    }
}
