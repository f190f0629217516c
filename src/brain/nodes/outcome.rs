//! Decorators that change their child's result.

use super::Only;
use crate::brain::compile::Program;
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Pause, Slots, Status, Think, Tick, Visit};

definition! {
    /// Turns its child's success into failure, and failure into success.
    pub struct InverterNode {
        /// One node.
        children: Only,
    } => Recast, |node| Recast { child: node.children, on_success: false, on_failure: true }
}

definition! {
    /// Succeeds when its child ends, however that ends.
    pub struct ForceSuccessNode {
        /// One node.
        children: Only,
    } => Recast, |node| Recast { child: node.children, on_success: true, on_failure: true }
}

definition! {
    /// Fails when its child ends, however that ends.
    pub struct ForceFailureNode {
        /// One node.
        children: Only,
    } => Recast, |node| Recast { child: node.children, on_success: false, on_failure: false }
}

struct Recast {
    child: Only,
    on_success: bool,
    on_failure: bool,
}

impl Recast {
    fn result(&self, success: bool) -> bool {
        if success { self.on_success } else { self.on_failure }
    }
}

impl Behavior for Recast {
    fn tick(&self, think: &mut Think, _: Slots, _: Visit) -> Tick {
        Ok(match think.tick(self.child.0)? {
            Status::Running => Status::Running,
            status => self.result(status == Status::Success).into(),
        })
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        match think.program.is_pure(self.child.0) {
            true => Ok(think.opens(self.child.0)?.map(|holds| self.result(holds))),
            // If the child's failure is a success, its conditions close nothing.
            false if self.on_failure => Ok(None),
            false => think.opens(self.child.0),
        }
    }

    fn is_pure(&self, program: &Program) -> bool {
        program.is_pure(self.child.0)
    }
}
