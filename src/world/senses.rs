//! Noises, threat and targets, and asking what an agent sees.

use glam::Vec2;

use super::{AgentId, World};
use crate::base::budget::Meter;
use crate::base::error::{Result, require, require_length, require_point};
use crate::base::flat::calls;
use crate::base::handle::Handle;
use crate::perception::{HiddenBy, Sensors, Surroundings};

#[calls]
impl World {
    /// Makes a noise that carries `range` in the open. Those who hear an enemy's learn where that enemy is.
    #[cfg(feature = "senses")]
    #[input]
    pub fn make_noise(&mut self, position: Vec2, range: f32, source: Option<AgentId>) -> Result<()> {
        require_point("x and y", position)?;
        require_length("range", range)?;
        source.map(|source| self.bodies.handles.slot("source", source.0)).transpose()?;
        self.perception.make_noise(position, range, source.map_or(Handle::NONE, |source| source.0), self.stepper.count);
        Ok(())
    }

    /// Tells the agent's allies within `range` about its target.
    #[cfg(feature = "senses")]
    #[input]
    pub fn alert_allies(&mut self, agent: AgentId, range: f32) -> Result<()> {
        let slot = self.slot(agent)?;
        require_length("range", range).map(|()| self.perception.alert(slot, range, &self.bodies, self.stepper.count))
    }

    /// Adds to how much the agent wants to fight `source`, and tells it where that is. The amount may be negative.
    #[cfg(feature = "senses")]
    #[input]
    pub fn add_threat(&mut self, agent: AgentId, source: AgentId, amount: f32) -> Result<()> {
        let slot = self.slot_against(agent, "source", source)?;
        require(amount.is_finite(), "amount", "finite")?;
        self.perception.add_threat(slot, source.0, amount, &self.bodies, self.stepper.count);
        Ok(())
    }

    /// The threat that the agent holds against `source`.
    #[cfg(feature = "senses")]
    #[export]
    pub fn threat(&self, agent: AgentId, source: AgentId) -> Result<f32> {
        Ok(self.perception.threat(self.slot(agent)?, source.0))
    }

    /// Makes `by` the agent's target for a while, whatever the threat.
    #[cfg(feature = "senses")]
    #[input]
    pub fn taunt(&mut self, agent: AgentId, by: AgentId, seconds: f64) -> Result<()> {
        let slot = self.slot_against(agent, "by", by)?;
        let until = self.steps_in(seconds)?.saturating_add(self.stepper.count + 1);
        self.force_target(slot, by.0, until);
        Ok(())
    }

    /// Fixes the agent's target until that is destroyed, or with `None` lets it choose again.
    #[input]
    pub fn set_target(&mut self, agent: AgentId, target: Option<AgentId>) -> Result<()> {
        let slot = target.map_or(self.slot(agent), |target| self.slot_against(agent, "target", target))?;
        self.force_target(slot, target.map_or(Handle::NONE, |target| target.0), u32::MAX);
        Ok(())
    }

    /// Says whether others may sense and target the agent. A gem or a waypoint is no target.
    #[input]
    pub fn set_targetable(&mut self, agent: AgentId, targetable: bool) -> Result<()> {
        self.slot(agent).map(|slot| self.perception.knowledge.hidden.set(slot, HiddenBy::Game, !targetable))
    }

    fn force_target(&mut self, slot: usize, target: Handle, until: u32) {
        self.perception.force_target(slot, target, until, &self.bodies);
        self.brains.touch(slot);
        self.brains.wake(slot);
    }

    /// The agent's target.
    #[export]
    pub fn target(&self, agent: AgentId) -> Result<Option<AgentId>> {
        Ok(self.perception.target(self.slot(agent)?, &self.bodies).map(|(target, _)| AgentId(target)))
    }

    /// Where the agent last sensed its target, or heard something.
    #[export]
    pub fn last_known(&self, agent: AgentId) -> Result<Option<Vec2>> {
        Ok(self.perception.last_known(self.slot(agent)?))
    }

    /// The direction of the agent's target, give or take its aiming error.
    #[export]
    pub fn aim(&mut self, agent: AgentId) -> Result<Vec2> {
        let mut aim = self.facing(agent)?;
        self.as_agent(agent, &mut |think| aim = think.aim()).map(|()| aim)
    }

    /// Whether `point` is in the agent's cone of sight now, with nothing opaque in between.
    #[cfg(feature = "senses")]
    #[export]
    pub fn can_see(&mut self, agent: AgentId, point: Vec2) -> Result<bool> {
        let (slot, sensors, around) = self.viewpoint(agent)?;
        require_point("x and y", point).map(|()| sensors.sees(slot, point, &around, &mut Meter::default()))
    }

    /// Fills `outline` with the agent's position, and then the edge of what it sees from one side to the other.
    #[cfg(feature = "senses")]
    pub fn visible_polygon(&mut self, agent: AgentId, outline: &mut [Vec2]) -> Result<()> {
        let (slot, sensors, around) = self.viewpoint(agent)?;
        sensors.trace_outline(slot, &around, outline);
        Ok(())
    }

    fn viewpoint(&mut self, agent: AgentId) -> Result<(usize, Sensors, Surroundings<'_>)> {
        let (slot, mut sensors) = (self.slot(agent)?, None);
        self.as_agent(agent, &mut |think| sensors = Some(think.sensors()))?;
        let around = Surroundings {
            bodies: &self.bodies,
            map: self.maps.get(self.bodies.traits[slot].map),
            now: self.stepper.count,
        };
        Ok((slot, sensors.unwrap_or_default(), around))
    }

    /// Agents further than `range` from `point` think and sense half as often, and half again at twice and at four
    /// times that. Those of high importance are exempt. `None` turns this off.
    #[input(native)]
    pub fn set_focus(&mut self, focus: Option<(Vec2, f32)>) -> Result<()> {
        focus.map_or(Ok(()), |(point, range)| require_point("x and y", point).and(require_length("range", range)))?;
        self.brains.state.focus = focus;
        Ok(())
    }
}
