//! A brain whose agent is in a group. It thinks and attacks as usual, but the group moves the agent.

use super::think::Think;

impl Think<'_, '_> {
    /// Whether the brain may give its agent an order. One with a target leaves a group that allows it.
    #[inline(always)]
    pub fn may_move(&mut self) -> bool {
        #[cfg(feature = "groups")]
        if self.scene.motion.is_member(self.slot) {
            return self.break_ranks();
        }
        true
    }

    #[cfg(feature = "groups")]
    #[inline(never)]
    fn break_ranks(&mut self) -> bool {
        let leaves = self.target.is_some() && self.scene.motion.may_break_ranks(self.slot);
        if leaves {
            self.scene.motion.leave_group(self.slot);
        }
        leaves
    }

    /// A state's stroll must not slow the whole group. A state that stands still does hold its agent.
    #[inline(always)]
    pub(super) fn heed_group(&mut self) {
        if !self.may_move() {
            self.speed = self.speed.filter(|&speed| speed == 0.0);
        }
    }
}
