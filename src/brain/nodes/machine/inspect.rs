//! What a machine tells inspection.

use super::{Lock, Machine};
use crate::brain::think::{Slots, Think};

impl Machine {
    /// The state that a transition leads to.
    pub fn destination(&self, transition: usize) -> usize {
        self.transitions[transition].to
    }

    pub fn is_active(&self, think: &Think, at: Slots, state: usize) -> bool {
        self.holds(state, self.leaf(&think.mind.slots, at))
    }

    pub fn entered_at(think: &Think, at: Slots, state: usize) -> u32 {
        think.get(at, Self::entered_slot(state))
    }

    /// The transitions that lead out of the active leaf, in the order in which they are asked, each with its lock.
    pub fn exits(&self, think: &mut Think, at: Slots) -> Vec<(usize, Option<(usize, Lock)>)> {
        let leaf = self.leaf(&think.mind.slots, at);
        let leaving = self.states[leaf].rules.iter().filter(|&&number| !self.is_there(&self.transitions[number], leaf));
        leaving.map(|&number| (number, self.find_lock(think, at, &self.transitions[number], false))).collect()
    }
}
