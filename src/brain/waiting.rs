//! Brains wait: a think is skipped when it would only repeat the last.
//!
//! A think follows from the agent's slots and from what it reads. One that changes nothing, and reads nothing that can
//! change unannounced, will go the same way until a timer runs out or the agent is [touched](Brains::touch) or
//! [woken](Brains::wake). Until then its turns pass without it. So waiting changes no result, only the cost.

use super::Brains;
use super::mind::Mind;
use super::think::{Scene, Think};
use super::vars::Value;

/// What a think has depended on, or done, beyond reading the agent's own variables, traits and timers.
#[derive(Clone, Copy)]
pub struct Inputs {
    /// It has changed something, or read something that may differ at any step.
    pub must_repeat: bool,
    pub reads_shared: bool,
    /// What a [`Watch`](super::watch::Watch) must cover: a target, the limits on each side of its distance, and a chase.
    pub watches_target: bool,
    pub distances: [f32; 2],
    pub is_chasing: bool,
    /// One of the agent's variables that it has changed, and the value before. It may yet be put back.
    changed: Option<(u32, Value)>,
}

impl Inputs {
    pub const NONE: Self = Self {
        must_repeat: false,
        reads_shared: false,
        watches_target: false,
        distances: [-1.0, f32::MAX],
        is_chasing: false,
        changed: None,
    };

    /// Whether what has been worked out holds until the agent is touched.
    #[inline(always)]
    pub fn are_own(&self) -> bool {
        !self.must_repeat && !self.reads_shared && !self.watches_target
    }
}

impl Think<'_, '_> {
    /// Makes the agent think at its next turn, whether or not anything has changed. A node calls this if it acts on the
    /// world or reads it other than by [`locate`](Self::locate), [`position`](Self::position) or an expression.
    #[inline(always)]
    pub fn poll(&mut self) {
        self.inputs.must_repeat = true;
    }

    pub(super) fn note_change(&mut self, position: u32, old: Value) {
        self.mind.sensors = None;
        if self.inputs.changed.get_or_insert((position, old)).0 != position {
            self.poll();
        }
    }

    /// Notes, at the end of a think, whether the agent may wait. It has a turn every `period` steps.
    #[inline(always)]
    pub(super) fn begin_waiting(&mut self, period: u32) {
        let Inputs { must_repeat, reads_shared, watches_target, changed, .. } = self.inputs;
        let vars = &self.blackboard.agents[self.slot].0;
        if !must_repeat && changed.is_none_or(|(position, old)| vars[position as usize].value.is_same(old)) {
            self.mind.watch = if watches_target { self.make_watch() } else { None };
            self.mind.waiting_period = if watches_target == self.mind.watch.is_some() { period } else { 0 };
            self.mind.reads_shared = reads_shared;
        }
    }
}

impl Mind {
    /// Whether its turn in this step may pass without a think.
    #[inline(always)]
    pub(super) fn is_waiting(&self, slot: usize, scene: &Scene, has_shared_changed: bool) -> bool {
        self.waiting_period != 0
            && scene.now < self.alarm
            && !(has_shared_changed && self.reads_shared)
            && self.watch.as_ref().is_none_or(|watch| watch.holds(slot, scene))
    }
}

impl Brains {
    /// Something that the agent's brain may read has changed, so it thinks at its next turn.
    #[inline(always)]
    pub fn touch(&mut self, slot: usize) {
        let mind = &mut self.state.minds[slot];
        (mind.waiting_period, mind.sensors) = (0, None);
    }

    /// Ends the wait of those who read shared variables, if any has changed.
    pub(super) fn pass_on_shared_changes(&mut self) {
        if std::mem::take(&mut self.state.blackboard.has_changed) {
            self.state.minds.iter_mut().filter(|mind| mind.reads_shared).for_each(|mind| mind.waiting_period = 0);
        }
    }

    pub fn touch_all(&mut self) {
        (0..self.state.minds.len()).for_each(|slot| self.touch(slot));
    }
}
