//! Sending many agents to one place in formation.

use glam::Vec2;

use super::{AgentId, GroupId, World};
use crate::base::error::{Error, ErrorCode, Result, require, require_point};
use crate::base::flat::calls;
use crate::base::handle::Handle;
use crate::base::math::max;
use crate::mail::Topic;
use crate::motion::{GroupOptions, MAX_MEMBERS, MoveOptions};
use crate::paths::Spot;

#[calls]
impl World {
    /// Sends agents to a point in formation, in place of their earlier orders. The group reports once, by
    /// [`Game::notice_group`](super::Game::notice_group), and its handle is then stale.
    #[input]
    pub fn move_group(&mut self, agents: &[AgentId], point: Vec2, options: &GroupOptions) -> Result<GroupId> {
        require(!agents.is_empty(), "agents", "at least one agent")?;
        if agents.len() > MAX_MEMBERS {
            return Err(Error::new(ErrorCode::Limit, &["a group has 1024 members at most"]));
        }
        let (mut is_listed, mut radius) = (vec![0u32; self.bodies.slots().div_ceil(32)], 0.0);
        for &agent in agents {
            let slot = self.mobile_slot(agent, MoveOptions::default())?;
            let (body, word, bit) = (self.bodies.traits[slot], &mut is_listed[slot / 32], 1 << (slot % 32));
            if *word & bit != 0 || body.map != self.bodies.traits[agents[0].index()].map {
                require(*word & bit == 0, "agents", "a list in which no agent comes twice")?;
                require(false, "agents", "all on the same map")?;
            }
            (*word, radius) = (*word | bit, max(radius, body.radius));
        }
        require_point("x and y", point)?;
        options.check(agents.len(), radius)?;
        let group = self.motion.send_group(bytemuck::cast_slice(agents), &self.bodies, &self.maps, point, options)?;
        let goal = Spot { point, height: options.height.unwrap_or(self.bodies.heights[agents[0].index()]) };
        agents.iter().for_each(|agent| self.move_home(agent.index(), Some(goal)));
        Ok(GroupId(group))
    }

    /// Stops a group's members where they are, and reports the group as cancelled. Returns false if it had ended already.
    #[input]
    pub fn stop_group(&mut self, group: GroupId) -> Result<bool> {
        let was_under_way = self.motion.stop_group(group.0, &self.bodies);
        self.post_stops();
        Ok(was_under_way)
    }

    /// The group that the agent is in.
    #[export]
    pub fn group(&self, agent: AgentId) -> Result<Option<GroupId>> {
        let group = self.motion.group_of(self.slot(agent)?);
        Ok(group.is_some().then_some(GroupId(group)))
    }

    /// Those who are still in a group. One that has ended has none.
    #[export]
    pub fn group_members(&self, group: GroupId) -> Vec<AgentId> {
        self.motion.group_members(group.0, &self.bodies).map(AgentId).collect()
    }

    /// Where the agent will stand at its group's goal, once the group has its route. Members may trade slots on the way.
    #[export]
    pub fn group_slot(&self, agent: AgentId) -> Result<Option<Vec2>> {
        Ok(self.motion.group_slot(self.slot(agent)?))
    }

    /// Tells the game which groups have ended, and hands their members back to their brains.
    #[inline(never)]
    pub(super) fn post_groups(&mut self) {
        for (slot, has_stayed) in self.motion.take_dismissed(&mut self.bodies) {
            self.move_home(slot, has_stayed.then(|| self.bodies.spot(slot)));
        }
        for (group, status) in self.motion.take_ended_groups() {
            self.mail_mut().post(Topic::Group, Handle::NONE, [status as u32, group.0, 0]);
        }
    }

    /// Wakes the agent's brain. With a new `home`, that will not stroll back to where the agent came from.
    fn move_home(&mut self, slot: usize, home: Option<Spot>) {
        home.into_iter().for_each(|home| self.brains.set_home(slot, home.point, Some(home.height)));
        self.wake_mind(slot);
    }
}
