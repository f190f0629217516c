//! Slows, hastes, stuns, roots and knock-backs.

use glam::Vec2;

use super::{AgentId, World};
use crate::base::error::{Result, require, require_point};
use crate::base::flat::{Flat, calls};
use crate::motion::{Effect, EffectKind, Stacking};

/// The details of an effect.
#[derive(Clone, Copy, Debug, Default, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct EffectOptions {
    /// What speed is multiplied by. The default is 0.5 for a slow and 1.5 for a haste.
    pub factor: Option<f32>,
    /// How it combines with others of its kind.
    pub stacking: Stacking,
    /// How many may stack. The default is no limit.
    pub max_stacks: Option<u32>,
}

#[calls]
impl World {
    /// Slows, hastes, stuns or roots the agent. Returns false if it is immune.
    #[input]
    pub fn apply_effect(
        &mut self,
        agent: AgentId,
        kind: EffectKind,
        seconds: f64,
        options: EffectOptions,
    ) -> Result<bool> {
        let (default, range, rule) = match kind {
            EffectKind::Slow => (0.5, 0.0..=1.0, "between 0 and 1 for a slow"),
            EffectKind::Haste => (1.5, 1.0..=100.0, "between 1 and 100 for a haste"),
            _ => (0.0, 0.0..=0.0, "left out for a stun or a root"),
        };
        let factor = options.factor.unwrap_or(default);
        require(kind != EffectKind::Knockback, "kind", "slow, haste, stun or root; a knock-back has its own method")?;
        require(range.contains(&factor), "factor", rule)?;
        require(options.max_stacks != Some(0), "maxStacks", "at least 1")?;
        let effect = Effect {
            kind,
            stacking: options.stacking,
            factor,
            steps_left: self.steps_in(seconds)?,
            offset: Vec2::ZERO,
        };
        self.afflict(agent, effect, options.max_stacks.unwrap_or(u32::MAX))
    }

    /// Pushes the agent by `offset` over `seconds`, sliding along walls. Returns false if it is immune or external.
    #[input]
    pub fn knock_back(&mut self, agent: AgentId, offset: Vec2, seconds: f64) -> Result<bool> {
        require_point("x and y", offset)?;
        let effect = Effect {
            kind: EffectKind::Knockback,
            steps_left: self.steps_in(seconds)?.max(1),
            offset,
            ..Effect::default()
        };
        Ok(!self.bodies.traits[self.slot(agent)?].external && self.afflict(agent, effect, u32::MAX)?)
    }

    fn afflict(&mut self, agent: AgentId, effect: Effect, max_stacks: u32) -> Result<bool> {
        let slot = self.slot(agent)?;
        let took = self.motion.apply_effect(slot, &self.bodies, effect, max_stacks as usize);
        if took && effect.kind == EffectKind::Stun {
            self.stun_mind(slot);
        }
        Ok(took)
    }

    /// Ends the agent's effects of one kind, or all of them.
    #[input]
    pub fn clear_effects(&mut self, agent: AgentId, kind: Option<EffectKind>) -> Result<()> {
        let slot = self.slot(agent)?;
        self.motion.clear_effects(slot, &self.bodies, kind);
        self.wake_mind(slot);
        Ok(())
    }

    /// The seconds for which the agent is still under an effect of this kind.
    #[export]
    pub fn effect_time(&self, agent: AgentId, kind: EffectKind) -> Result<f64> {
        Ok(f64::from(self.motion.effect_left(self.slot(agent)?, kind)) / self.options.step_hz)
    }
}
