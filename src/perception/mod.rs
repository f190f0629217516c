//! What each agent knows of the others, and whom it has as its target.

mod rosters;

use glam::Vec2;

use self::rosters::Rosters;
use crate::base::codec::stored;
use crate::base::handle::{Handle, put};
use crate::spatial::Bodies;

#[derive(Clone, Copy, Default)]
struct Focus {
    target: Handle,
    /// The game chose the target.
    is_pinned: bool,
    last_known: Option<Vec2>,
}
stored!(Focus { target, is_pinned, last_known });

/// Snapshots keep this across versions.
#[derive(Clone, Default)]
pub struct Knowledge {
    foci: Vec<Focus>,
}
stored!(Knowledge { foci });

#[derive(Default)]
pub struct Perception {
    pub knowledge: Knowledge,
    rosters: Rosters,
}

impl Perception {
    pub fn is_sound(&self, slots: usize) -> bool {
        self.knowledge.foci.len() == slots
    }

    pub fn add(&mut self, slot: usize) {
        put(&mut self.knowledge.foci, slot, Focus::default());
        self.note_roster_change();
    }

    /// An agent has come, gone or changed team.
    pub fn note_roster_change(&mut self) {
        self.rosters.is_current = false;
    }

    /// Fixes the agent's target, or with `NONE` lets it choose again.
    pub fn pin_target(&mut self, slot: usize, target: Handle) {
        let focus = &mut self.knowledge.foci[slot];
        (focus.target, focus.is_pinned) = (target, target.is_some());
    }

    /// The agent's target, and where the agent takes it to be.
    #[inline(always)]
    pub fn target(&self, slot: usize, bodies: &Bodies) -> Option<(Handle, Vec2)> {
        let target = self.knowledge.foci[slot].target;
        Some((target, bodies.position_of(target)?))
    }

    pub fn last_known(&self, slot: usize) -> Option<Vec2> {
        self.knowledge.foci[slot].last_known
    }

    /// Makes the nearest agent of another team the target. Returns the ticks used.
    pub fn look_around(&mut self, slot: usize, bodies: &Bodies, now: u32) -> u32 {
        let mut ticks = 2;
        let focus = self.knowledge.foci[slot];
        let is_pinned = focus.is_pinned && bodies.handles.contains(focus.target);
        let enemies = !(1 << bodies.traits[slot].team);
        let target =
            if is_pinned { focus.target } else { self.nearest(bodies, slot, enemies, focus.target, now, &mut ticks) };
        let last_known = bodies.position_of(target).or(focus.last_known);
        self.knowledge.foci[slot] = Focus { target, is_pinned, last_known };
        ticks
    }
}
