//! Which transition a machine takes.

use super::definition::Trigger;
use super::{Machine, TOP, Transition};
use crate::base::math::{clamp, max};
use crate::brain::expr::Duration;
use crate::brain::think::{Pause, Slots, Think};

/// Why a state may not be left yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lock {
    NotInterruptible,
    MinDuration,
}

impl Machine {
    /// The state to change to, if any. `ending` says whether the leaf's body has just succeeded or failed.
    pub(super) fn choose(&self, think: &mut Think, at: Slots, ending: Option<bool>) -> Result<Option<usize>, Pause> {
        let leaf = self.leaf(&think.mind.slots, at);
        // Ordinary transitions were asked earlier in this think, unless the body kept them out.
        let asks_ordinary = ending.is_none()
            || self.states[leaf].has_lock && self.chain(leaf).any(|state| !self.is_interruptible(state));
        let mut stay_in = TOP;
        for &number in &self.states[leaf].rules {
            let transition @ Transition { to, definition, .. } = &self.transitions[number];
            think.ticks += 1;
            let is_triggered = match definition.on {
                None => asks_ordinary,
                Some(Trigger::Done) => ending.is_some(),
                Some(Trigger::Outcome(success)) => ending == Some(success),
                Some(Trigger::Event(event)) => {
                    ending.is_none() && (think.mind.event == event || self.is_held(think, at, number))
                }
            };
            if !is_triggered {
                continue;
            }
            let is_there = self.is_there(transition, leaf);
            let is_outranked = !is_there && stay_in != TOP && (*to == stay_in || !self.holds(stay_in, *to));
            let may_be_locked = self.states[leaf].has_lock && !is_there && !is_outranked;
            let lock = if may_be_locked { self.find_lock(think, at, transition, ending.is_some()) } else { None };
            let is_barred = is_outranked || lock.is_some();
            if matches!(definition.on, Some(Trigger::Event(_))) && definition.r#for.is_none() {
                let is_held =
                    lock.is_some_and(|(_, lock)| lock == Lock::MinDuration || self.is_held(think, at, number));
                think.set(at, self.since_slot(number), is_held.into());
            }
            // A condition is asked only if the answer matters, as it always does to a timer.
            let is_met = (!is_barred || definition.r#for.is_some()) && self.is_met(think, at, number)?;
            if is_barred || !is_met {
                continue;
            }
            if !is_there {
                think.mind.is_event_taken |= matches!(definition.on, Some(Trigger::Event(_)));
                #[cfg(feature = "inspection")]
                think.trace_transition(at, number, [leaf, *to], ending);
                return Ok(Some(*to));
            }
            // A rule that holds keeps the agent in its state against the rules that it outranks. Otherwise the two
            // would pass the agent back and forth.
            if definition.after.is_none() && definition.chance.is_none() {
                stay_in = max(stay_in, *to);
            }
        }
        Ok(None)
    }

    /// Whether the transition's event came during a `minDuration`, and waits for that to pass.
    #[inline(always)]
    fn is_held(&self, think: &Think, at: Slots, number: usize) -> bool {
        think.get(at, self.since_slot(number)) != 0 && self.transitions[number].definition.r#for.is_none()
    }

    fn is_interruptible(&self, state: usize) -> bool {
        self.states[state].definition.interruptible != Some(false)
    }

    /// Whether the transition leads to where the agent already is, and so changes nothing.
    #[inline(always)]
    pub(super) fn is_there(&self, Transition { owner, to, definition }: &Transition, leaf: usize) -> bool {
        self.holds(*to, leaf) && !definition.reenter.unwrap_or(definition.on.is_some() || owner == to)
    }

    /// The first state that the transition would leave and that may not be left yet.
    pub(super) fn find_lock(
        &self,
        think: &mut Think,
        at: Slots,
        transition: &Transition,
        has_ended: bool,
    ) -> Option<(usize, Lock)> {
        if transition.definition.force == Some(true) {
            return None;
        }
        let leaf = self.leaf(&think.mind.slots, at);
        let is_timed = transition.definition.after.is_some() || self.states[leaf].definition.r#do.is_none();
        let mut left =
            self.chain(leaf).take_while(|&state| state == transition.to || !self.holds(state, transition.to));
        left.find_map(|state| {
            let own_timer = is_timed && self.holds(state, transition.owner);
            if !(has_ended || own_timer || self.is_interruptible(state)) {
                return Some((state, Lock::NotInterruptible));
            }
            let has_lasted = self.has_lasted(think, at, state, self.states[state].definition.min_duration, 0);
            (!has_lasted).then_some((state, Lock::MinDuration))
        })
    }

    /// `key` tells one random duration of a state from another.
    fn has_lasted(&self, think: &mut Think, at: Slots, state: usize, duration: Option<Duration>, key: usize) -> bool {
        duration.is_none_or(|duration| {
            let slot = Self::entered_slot(state);
            let deadline = think.deadline(think.get(at, slot), duration, ((at.0 + slot) << 12 ^ key) as u32);
            think.has_come(deadline)
        })
    }

    fn is_due(&self, think: &mut Think, at: Slots, number: usize) -> bool {
        let Transition { owner, definition, .. } = &self.transitions[number];
        let timed = if *owner == TOP { self.leaf(&think.mind.slots, at) } else { *owner };
        self.has_lasted(think, at, timed, definition.after, number + 1)
    }

    fn is_met(&self, think: &mut Think, at: Slots, number: usize) -> Result<bool, Pause> {
        let (definition, now, slot) = (&self.transitions[number].definition, think.scene.now, self.since_slot(number));
        let is_due = definition.after.is_none() || self.is_due(think, at, number);
        if !is_due && definition.r#for.is_none() {
            return Ok(false);
        }
        let mut is_met = definition.when.map_or(Ok(true), |when| think.test(when))?;
        if let Some(duration) = definition.r#for {
            let since = if is_met { think.get(at, slot).checked_sub(1).unwrap_or(now) } else { u32::MAX };
            think.set(at, slot, since.wrapping_add(1));
            let deadline = think.deadline(since, duration, (at.0 + slot) as u32);
            is_met &= think.has_come(deadline);
        }
        if let Some(chance) = definition.chance.filter(|_| is_met && is_due) {
            think.poll();
            // Scaled by the time since the last roll, so that the rate of thinking makes no difference.
            let entered = think.get(at, Self::entered_slot(self.leaf(&think.mind.slots, at)));
            let seconds = f64::from(now.saturating_sub(max(think.mind.thought, entered))) / think.scene.step_hz;
            let misses = libm::powf(
                1.0 - clamp(think.number(chance.0), 0.0, 1.0) as f32,
                if definition.on.is_some() { 1.0 } else { seconds as f32 },
            );
            is_met = think.mind.random.share_for((think.mind.thinks, (at.0 + slot) as u32)) >= f64::from(misses);
        }
        Ok(is_met && is_due)
    }

    /// Makes sure that the agent thinks at the step when a timer of the active states runs out.
    pub(super) fn set_alarms(&self, think: &mut Think, at: Slots) {
        let leaf = self.leaf(&think.mind.slots, at);
        for &number in &self.states[leaf].rules {
            self.is_due(think, at, number);
        }
        for state in self.chain(leaf) {
            self.has_lasted(think, at, state, self.states[state].definition.min_duration, 0);
        }
    }
}
