//! What each agent knows of the others, and whom it has as its target.
//!
//! `senses` turns the world into `memory`, and `targets` picks from that. Noises and alerts wait in `stimuli` until each
//! listener's own turn, so one shout costs nothing until the budget gets to those who hear it.

mod buildings;
mod hidden;
#[cfg(feature = "inspection")]
mod inspect;
mod memory;
mod rosters;
mod senses;
#[cfg(feature = "endless")]
mod shift;
mod sight;
mod stimuli;
mod targets;
mod team_cells;

use glam::Vec2;

pub use self::buildings::{Building, has_sight};
use self::hidden::Hidden;
pub use self::hidden::HiddenBy;
#[cfg(feature = "inspection")]
pub use self::inspect::MemoryReport;
pub use self::memory::Sensation;
use self::memory::{Awareness, Memory};
use self::rosters::Rosters;
pub use self::senses::{Sensors, Surroundings};
use self::sight::Strangers;
use self::stimuli::Stimuli;
use crate::base::codec::stored;
use crate::base::handle::{Handle, put};
use crate::base::round_robin::RoundRobin;
use crate::spatial::Bodies;
use crate::spatial::Relations;

/// The step at which an agent is due when something has happened to it.
const PROMPTED: u32 = 0;

/// Snapshots keep this across versions.
#[derive(Default)]
pub struct Knowledge {
    minds: Vec<Awareness>,
    /// The step at which each agent senses next.
    pub due: Vec<u32>,
    pub rota: RoundRobin,
    pub relations: Relations,
    pub hidden: Hidden,
    stimuli: Stimuli,
}
stored!(Knowledge { minds, due, rota, relations, hidden, stimuli });

#[derive(Default)]
pub struct Perception {
    pub knowledge: Knowledge,
    /// What the last agent to sense has noticed, and whom.
    pub news: Vec<(Sensation, Handle)>,
    rosters: Rosters,
    strangers: Strangers,
}

impl Perception {
    pub fn is_sound(&self, slots: usize) -> bool {
        self.knowledge.minds.len() == slots && self.knowledge.due.len() == slots
    }

    pub fn add(&mut self, slot: usize) {
        let Knowledge { minds, due, hidden, stimuli, .. } = &mut self.knowledge;
        hidden.set(slot, HiddenBy::Game, false);
        minds.resize_with(minds.len().max(slot + 1), Awareness::default);
        minds[slot].begin(stimuli.count);
        put(due, slot, u32::MAX);
        self.note_roster_change(slot);
    }

    /// An agent has come, gone, or changed its team.
    pub fn note_roster_change(&mut self, slot: usize) {
        self.rosters.note_change(slot);
    }

    /// Makes the agent deaf to everything that has been called so far.
    pub fn skip_stimuli(&mut self, slot: usize) {
        self.knowledge.minds[slot].stimuli_heard = self.knowledge.stimuli.count;
    }

    /// The agent has found no way to its target, and now prefers enemies that it can get to.
    pub fn note_cut_off(&mut self, slot: usize) {
        self.knowledge.minds[slot].is_cut_off = true;
    }

    /// Makes the agent sense as soon as it can.
    pub fn prompt(&mut self, slot: usize) {
        self.knowledge.due[slot] = PROMPTED;
    }

    /// The agent's target, and where the agent takes it to be.
    #[inline(always)]
    pub fn target(&self, slot: usize, bodies: &Bodies) -> Option<(Handle, Vec2)> {
        let target = &self.knowledge.minds[slot].target;
        let position = bodies.position_of(target.agent)?;
        Some((target.agent, if target.is_present { position } else { target.position }))
    }

    /// The agent's target, if it sees that now.
    #[inline(never)]
    pub fn target_in_view(&self, slot: usize, bodies: &Bodies) -> Option<Handle> {
        // The copy is as the memory was after the last look, and only a look changes what is sensed.
        let Memory { agent, is_present, is_visible, pending, .. } = self.knowledge.minds[slot].target;
        (is_present && is_visible && pending.is_none() && bodies.handles.contains(agent)).then_some(agent)
    }

    /// Where the target was last sensed, or the last noise heard.
    pub fn last_known(&self, slot: usize) -> Option<Vec2> {
        self.knowledge.minds[slot].last_known
    }

    pub fn sees(&self, slot: usize, other: Handle) -> bool {
        self.knowledge.minds[slot].recall(other).is_some_and(|memory| memory.is_visible && memory.pending.is_none())
    }

    pub fn threat(&self, slot: usize, other: Handle) -> f32 {
        self.knowledge.minds[slot].recall(other).map_or(0.0, Memory::total_threat)
    }

    /// Steps since the agent last sensed `other`, or `None` if it does not remember it.
    pub fn unsensed_for(&self, slot: usize, other: Handle, now: u32) -> Option<u32> {
        let memory = self.knowledge.minds[slot].recall(other)?;
        Some(if memory.is_present { 0 } else { now.saturating_sub(memory.sensed) })
    }
}
