//! Sending agents places.

use glam::Vec2;

use super::{AgentId, World};
use crate::base::error::{Result, require, require_point};
use crate::base::flat::calls;
use crate::motion::{Destination, MoveOptions, MoveStatus};

#[calls]
impl World {
    /// Sends the agent to a point, in place of any earlier order.
    #[input]
    pub fn move_to(&mut self, agent: AgentId, point: Vec2, options: MoveOptions) -> Result<()> {
        let slot = self.mobile_slot(agent, options)?;
        require_point("x and y", point)?;
        self.motion.send(slot, &self.bodies, &self.maps, Destination::Point(point), options);
        Ok(())
    }

    /// Sends the agent after another, until that one is destroyed or a new order comes.
    #[input]
    pub fn chase(&mut self, agent: AgentId, target: AgentId, options: MoveOptions) -> Result<()> {
        let slot = self.mobile_slot(agent, options)?;
        self.slot_against(agent, "target", target)?;
        self.motion.send(slot, &self.bodies, &self.maps, Destination::Agent(target.0), options);
        Ok(())
    }

    /// Sends the agent along the game's own points. If they turn out blocked, it finds its own way to the last.
    #[input]
    pub fn follow_path(&mut self, agent: AgentId, points: &[Vec2], options: MoveOptions) -> Result<()> {
        let slot = self.mobile_slot(agent, options)?;
        require(!points.is_empty(), "points", "at least one point")?;
        points.iter().try_for_each(|&point| require_point("points", point))?;
        self.motion.send_along(slot, &self.bodies, &self.maps, points, options);
        Ok(())
    }

    /// Cancels the agent's order, if it has one.
    #[input]
    pub fn stop(&mut self, agent: AgentId) -> Result<()> {
        self.motion.cancel(self.slot(agent)?, &self.bodies);
        self.post_stops();
        Ok(())
    }

    /// Cancels the agent's order, and has it stand firm: it makes way for nobody and is not shoved. Its next order ends
    /// that, and so does [`stop`](Self::stop).
    #[input]
    pub fn hold_position(&mut self, agent: AgentId) -> Result<()> {
        self.motion.hold_position(self.slot(agent)?, &self.bodies);
        self.post_stops();
        Ok(())
    }

    /// The corners ahead on the agent's way, the next first, as far as its goal or the next link.
    #[export]
    pub fn route(&self, agent: AgentId) -> Result<Vec<Vec2>> {
        let mut route = self.motion.route(self.slot(agent)?, &self.bodies, &self.maps);
        route.remove(0);
        Ok(route)
    }

    /// What the agent is doing, or why it stopped.
    #[export]
    pub fn move_status(&self, agent: AgentId) -> Result<MoveStatus> {
        Ok(self.motion.status(self.slot(agent)?))
    }

    /// How far the agent has still to go along its route: 0 once it has arrived, and infinite while it has none. On a flow
    /// field, that is weighted by terrain.
    #[export]
    pub fn distance_left(&self, agent: AgentId) -> Result<f32> {
        Ok(self.motion.distance_left(self.slot(agent)?, &self.bodies, &self.maps))
    }

    /// The number of each agent's status, by [`AgentId::index`].
    #[cfg(feature = "abi")]
    pub(crate) fn move_statuses(&mut self) -> &[u32] {
        let statuses = &mut self.scratch.statuses;
        statuses.clear();
        (0..self.bodies.slots()).for_each(|slot| statuses.push(self.motion.status(slot) as u32));
        statuses
    }

    pub(super) fn mobile_slot(&self, agent: AgentId, options: MoveOptions) -> Result<usize> {
        let slot = self.slot(agent)?;
        if !self.motion.has_speed(slot) {
            require(false, "speed", "above 0 for an agent to be sent anywhere")?;
        }
        options.check().map(|()| slot)
    }
}
