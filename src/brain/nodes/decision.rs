//! One fork of a decision tree.

use super::Child;
use crate::brain::expr::Test;
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Pause, Slots, Status, Think, Tick, Visit, explained};

definition! {
    /// Runs one node or the other, and switches when the answer changes. Nest these for a decision tree.
    pub struct DecisionNode {
        /// The question.
        when: Test,
        /// What runs while it holds.
        then: Child,
        /// What runs while it does not. Without it, the node fails.
        r#else: Option<Child>,
    }
}

const ANSWER: usize = 0;

impl Behavior for DecisionNode {
    fn slots(&self) -> usize {
        1
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        let holds = if visit == Visit::Resume { think.get(at, ANSWER) != 0 } else { think.test(self.when)? };
        if visit != Visit::Resume && think.has_thrown {
            return Ok(Status::Failure);
        }
        think.set(at, ANSWER, holds.into());
        let (chosen, other) = if holds { (Some(self.then), self.r#else) } else { (self.r#else, Some(self.then)) };
        other.inspect(|&other| think.abort(other));
        chosen.map_or(Ok(Status::Failure), |chosen| think.tick(chosen))
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        match (think.test(self.when)?, self.r#else) {
            (true, _) => Ok(think.opens(self.then)?.or(Some(true))),
            (false, Some(other)) if !think.has_thrown => think.opens(other),
            (false, _) => Ok(Some(false)),
        }
    }

    fn is_bare(&self) -> bool {
        true
    }

    explained!();
}

#[cfg(feature = "inspection")]
mod inspect {
    use super::*;
    use crate::brain::inspect::Explain;

    impl Explain for DecisionNode {
        fn is_choice(&self) -> bool {
            true
        }
    }
}
