//! Decorators that change their child's result.

use super::Only;
use crate::brain::compile::Compiler;
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Form, Pause, Slots, Status, Think, Tick, Visit};

definition! {
    /// Turns its child's success into failure, and failure into success.
    pub struct InverterNode {
        /// One node.
        children: Only,
    } => ResultDecorator, |node| ResultDecorator { child: node.children, on_success: false, on_failure: true }
}

definition! {
    /// Succeeds when its child ends, however that ends.
    pub struct ForceSuccessNode {
        /// One node.
        children: Only,
    } => ResultDecorator, |node| ResultDecorator { child: node.children, on_success: true, on_failure: true }
}

definition! {
    /// Fails when its child ends, however that ends.
    pub struct ForceFailureNode {
        /// One node.
        children: Only,
    } => ResultDecorator, |node| ResultDecorator { child: node.children, on_success: false, on_failure: false }
}

struct ResultDecorator {
    child: Only,
    on_success: bool,
    on_failure: bool,
}

impl Behavior for ResultDecorator {
    fn tick(&self, think: &mut Think, _: Slots, _: Visit) -> Tick {
        Ok(match think.tick(self.child.0)? {
            Status::Running => Status::Running,
            Status::Success => self.on_success.into(),
            Status::Failure => self.on_failure.into(),
        })
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        // If the child's failure is a success, its conditions close nothing.
        if self.on_failure { Ok(None) } else { think.opens(self.child.0) }
    }

    fn is_bare(&self) -> bool {
        true
    }

    fn form(&mut self, compiler: &mut Compiler) -> Form {
        let test = compiler.program.as_test(self.child.0);
        test.map_or(Form::Lasting, |test| Form::Test(compiler.map_test(test, self.on_success, self.on_failure)))
    }
}
