//! Starting and ending skills from outside a brain.

use super::{AgentId, World};
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::flat::calls;
use crate::brain::SkillPhase;

#[calls]
impl World {
    /// Starts one of the skills of the agent's brain on its target, if it is ready, in range and not in another.
    #[input]
    pub fn use_skill(&mut self, agent: AgentId, skill: &str) -> Result<bool> {
        let (skill, mut has_begun) = (self.skill_number(agent, skill)?, false);
        self.as_agent(agent, &mut |think| has_begun = think.try_skill(skill))?;
        if has_begun {
            self.brains.wake(agent.0.slot());
        }
        Ok(has_begun)
    }

    /// Ends the skill in use, as done if `is_done` and otherwise as interrupted. Its cooldown starts.
    #[input]
    pub fn end_skill(&mut self, agent: AgentId, is_done: bool) -> Result<()> {
        self.as_agent(agent, &mut |think| {
            think.end_skill(if is_done { SkillPhase::Done } else { SkillPhase::Interrupted })
        })?;
        self.brains.wake(agent.0.slot());
        Ok(())
    }

    /// Where the agent is in its use of a skill.
    #[export]
    pub fn skill_phase(&self, agent: AgentId) -> Result<SkillPhase> {
        Ok(self.brains.skill_phase(self.slot(agent)?))
    }

    /// The seconds until the skill may be used again.
    #[export]
    pub fn cooldown(&mut self, agent: AgentId, skill: &str) -> Result<f64> {
        let (skill, mut ready) = (self.skill_number(agent, skill)?, 0);
        self.as_agent(agent, &mut |think| ready = think.skill_ready_at(skill))?;
        Ok(f64::from(ready.saturating_sub(self.stepper.count)) / self.options.step_hz)
    }

    fn skill_number(&self, agent: AgentId, skill: &str) -> Result<u32> {
        self.brains
            .find_skill(self.slot(agent)?, skill)
            .map_err(|problem| Error::new(ErrorCode::UnknownName, &[&problem]))
    }
}
