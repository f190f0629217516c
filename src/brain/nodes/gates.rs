//! Decorators that decide whether, and for how long, their child may run.

use super::Only;
use crate::brain::compile::Compiler;
use crate::brain::expr::{Duration, Number, Test};
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Form, Pause, Slots, Status, Think, Tick, Visit, explained};

definition! {
    /// Runs its child for as long as a condition holds. When that stops, it aborts the child and fails.
    pub struct GuardNode {
        /// One node.
        children: Only,
        /// The condition.
        when: Test,
    }
}

impl Behavior for GuardNode {
    fn tick(&self, think: &mut Think, _: Slots, _: Visit) -> Tick {
        think.tick(self.children.0)
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        think.opens(self.children.0)
    }

    fn is_bare(&self) -> bool {
        true
    }

    fn form(&mut self, _: &mut Compiler) -> Form {
        Form::Gated(self.when)
    }
}

definition! {
    /// Fails for a while after its child has run, however that ended. Leaving the branch does not reset it.
    pub struct CooldownNode {
        /// One node. If its own leading conditions fail, that does not count as a run.
        children: Only,
        /// How long.
        seconds: Duration,
        /// The wait before the first run, from the brain's start. The default is 0.
        first: Option<Duration>,
    }
}

/// The step at which the last run ended, plus one; or 0 if there has been none.
const ENDED: usize = 0;
const HAS_BEGUN: usize = 1;

impl CooldownNode {
    /// Worked out afresh each time, so that a buff shortens a cooldown that has already begun.
    fn ready_at(&self, think: &mut Think, at: Slots) -> u32 {
        let (since, wait) = think
            .get(at, ENDED)
            .checked_sub(1)
            .map_or((think.mind.born, self.first), |ended| (ended, Some(self.seconds)));
        wait.map_or(0, |wait| think.deadline(since, wait, at.0 as u32))
    }
}

impl Behavior for CooldownNode {
    fn slots(&self) -> usize {
        2
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        if visit == Visit::First && self.opens(think, at)? == Some(false) {
            return Ok(Status::Failure);
        }
        think.set(at, HAS_BEGUN, 1);
        think.tick(self.children.0)
    }

    fn stop(&self, think: &mut Think, at: Slots, _: Status) {
        if think.get(at, HAS_BEGUN) != 0 {
            think.set(at, HAS_BEGUN, 0);
            think.set(at, ENDED, think.scene.now + 1);
        }
    }

    fn opens(&self, think: &mut Think, at: Slots) -> Result<Option<bool>, Pause> {
        let ready = self.ready_at(think, at);
        Ok(Some(think.has_come(ready) && think.opens(self.children.0)? != Some(false)))
    }

    explained!();
}

definition! {
    /// Lets its child run so many times in the brain's life, and fails after that.
    pub struct LimitNode {
        /// One node. If its own leading conditions fail, that does not count as a run.
        children: Only,
        /// How many times.
        times: Number,
    }
}

const RUNS: usize = 0;

impl Behavior for LimitNode {
    fn slots(&self) -> usize {
        1
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        if visit == Visit::First {
            if self.opens(think, at)? == Some(false) {
                return Ok(Status::Failure);
            }
            think.set(at, RUNS, think.get(at, RUNS).saturating_add(1));
        }
        think.tick(self.children.0)
    }

    fn opens(&self, think: &mut Think, at: Slots) -> Result<Option<bool>, Pause> {
        if f64::from(think.get(at, RUNS)) < think.number(self.times) {
            think.opens(self.children.0)
        } else {
            Ok(Some(false))
        }
    }

    explained!();
}

definition! {
    /// Aborts its child and fails, if the child takes too long.
    pub struct TimeoutNode {
        /// One node.
        children: Only,
        /// How long it may take.
        seconds: Duration,
    }
}

const DEADLINE: usize = 0;

impl Behavior for TimeoutNode {
    fn slots(&self) -> usize {
        1
    }

    fn start(&self, think: &mut Think, at: Slots) {
        let deadline = think.deadline_from_now(self.seconds, at);
        think.set(at, DEADLINE, deadline);
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        if think.has_come(think.get(at, DEADLINE)) && visit == Visit::Review {
            Ok(Status::Failure)
        } else {
            think.tick(self.children.0)
        }
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        think.opens(self.children.0)
    }
}

#[cfg(feature = "inspection")]
mod inspect {
    use super::*;
    use crate::brain::inspect::types::{BlockReason, Blocked, Evaluation};
    use crate::brain::inspect::{Explain, Probe};

    impl Explain for CooldownNode {
        fn obstacle(&self, probe: &mut Probe, at: Slots, _: usize) -> Option<Blocked> {
            let ready = self.ready_at(probe.think, at);
            probe.wait(BlockReason::Cooldown, ready)
        }
    }

    impl Explain for LimitNode {
        fn obstacle(&self, probe: &mut Probe, at: Slots, _: usize) -> Option<Blocked> {
            let (runs, times) = (probe.think.get(at, RUNS), probe.think.number(self.times));
            Some(Blocked::by(Evaluation::beyond("runs", runs.into(), "<", times)))
        }
    }
}
