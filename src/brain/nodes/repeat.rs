//! Decorators that run their child again.

use super::Only;
use crate::brain::expr::Number;
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Pause, Slots, Status, Think, Tick, Visit};

definition! {
    /// Runs its child again each time that it succeeds. Fails if the child does.
    pub struct RepeatNode {
        /// One node.
        children: Only,
        /// Succeed after this many runs. Without it, a child that ends at once runs once a think, for ever.
        times: Option<Number>,
    } => Loop, |node| Loop { child: node.children, times: node.times, again_on: Status::Success }
}

definition! {
    /// Runs its child again each time that it fails. Succeeds if the child does.
    pub struct RetryNode {
        /// One node.
        children: Only,
        /// Fail after this many tries in all. Without it, a child that fails at once is tried once a think, for ever.
        times: Option<Number>,
    } => Loop, |node| Loop { child: node.children, times: node.times, again_on: Status::Failure }
}

struct Loop {
    child: Only,
    times: Option<Number>,
    again_on: Status,
}

const RUNS: usize = 0;
/// The step at which the child's present run began.
const BEGAN: usize = 1;

impl Behavior for Loop {
    fn slots(&self) -> usize {
        2
    }

    fn start(&self, think: &mut Think, at: Slots) {
        think.set(at, RUNS, 0);
    }

    fn tick(&self, think: &mut Think, at: Slots, _: Visit) -> Tick {
        let mut has_run = false;
        loop {
            if !think.is_running(self.child.0) {
                if self.times.is_some_and(|times| f64::from(think.get(at, RUNS)) >= think.number(times)) {
                    return Ok(self.again_on);
                }
                if has_run && think.is_overlong() {
                    return Ok(Status::Running);
                }
                think.set(at, BEGAN, think.scene.now);
            }
            let status = think.tick(self.child.0)?;
            if status != self.again_on {
                return Ok(status);
            }
            think.set(at, RUNS, think.get(at, RUNS).saturating_add(1));
            has_run = true;
            if self.times.is_none() && think.get(at, BEGAN) == think.scene.now {
                return Ok(Status::Running);
            }
        }
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        think.opens(self.child.0)
    }
}
