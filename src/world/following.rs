//! Following a leader.

use super::{AgentId, World};
use crate::base::error::Result;
use crate::base::flat::calls;
use crate::motion::{FollowOptions, MoveOptions};

#[calls]
impl World {
    /// Has the agent keep its place beside a leader and get out of its way, until that is destroyed or a new order comes.
    #[input]
    pub fn follow(&mut self, agent: AgentId, leader: AgentId, options: FollowOptions) -> Result<()> {
        let slot = self.mobile_slot(agent, MoveOptions::default())?;
        self.slot_against(agent, "leader", leader)?;
        options.check()?;
        self.motion.send_after(slot, &self.bodies, &self.maps, leader.0, options);
        Ok(())
    }
}
