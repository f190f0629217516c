//! The plan searches of all agents. An agent holds one only while that is unfinished, so most never have one.

use super::search::{PlanSearch, WorldState};
use crate::base::codec::stored;

#[derive(Default)]
pub struct Planning {
    /// In order of slot.
    unfinished: Vec<Unfinished>,
    /// The last search to end, whose memory the next one uses.
    spare: PlanSearch,
    /// What the planner that is thinking has just read.
    pub state: WorldState,
}
stored!(Planning { unfinished } skip { spare, state });

#[derive(Default)]
struct Unfinished {
    slot: usize,
    search: PlanSearch,
}
stored!(Unfinished { slot, search });

impl Planning {
    fn position(&self, slot: usize) -> Result<usize, usize> {
        self.unfinished.binary_search_by_key(&slot, |unfinished| unfinished.slot)
    }

    /// The first slot of the planner for which the agent is searching, if it is.
    pub fn owner(&self, slot: usize) -> Option<usize> {
        self.position(slot).ok().map(|position| self.unfinished[position].search.owner)
    }

    /// The agent's search, which has no owner if it is new, and the state that has just been read.
    pub fn search(&mut self, slot: usize) -> (&mut PlanSearch, &mut WorldState) {
        let position = self.position(slot).unwrap_or_else(|position| {
            let mut search = std::mem::take(&mut self.spare);
            search.owner = 0;
            self.unfinished.insert(position, Unfinished { slot, search });
            position
        });
        (&mut self.unfinished[position].search, &mut self.state)
    }

    pub fn end_search(&mut self, slot: usize) {
        if let Ok(position) = self.position(slot) {
            self.spare = self.unfinished.remove(position).search;
        }
    }
}
