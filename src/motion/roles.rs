//! Where the steering stage meets groups and followers.

use super::Motion;
use super::order::Role;
use crate::base::budget::Meter;
use crate::map::Maps;
use crate::spatial::Bodies;

impl Motion {
    /// Lets the group or the leader of each agent that is due overrule the heading that its own order has given it.
    #[inline(always)]
    pub(super) fn play_roles(&mut self, bodies: &Bodies, maps: &Maps, due: &[u32], meter: &mut Meter) {
        let is_needed = !self.intents.followers.is_empty();
        #[cfg(feature = "groups")]
        let is_needed = is_needed || self.intents.groups.are_used();
        for &slot in if is_needed { due } else { &[] } {
            let slot = slot as usize;
            match self.intents.orders[slot].role {
                Role::Alone => {}
                _ if !self.progress.movers[slot].guide.is_under_way() => {}
                #[cfg(feature = "groups")]
                Role::Member => self.steer_member(slot, bodies, meter),
                _ => self.steer_follower(slot, bodies, maps, meter),
            }
        }
    }
}
