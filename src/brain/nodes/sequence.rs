//! Children in order, until one fails.

use super::Child;
use crate::brain::compile::Compiler;
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Form, Pause, Slots, Status, Think, Tick, Visit};

definition! {
    /// Runs its children in order until one fails. At each think it checks its earlier conditions again, but does not
    /// repeat its finished actions.
    pub struct SequenceNode {
        /// The steps.
        children: Vec<Child>,
    } => Sequence, |node| Sequence { children: node.children, is_reactive: true }
}

definition! {
    /// Runs its children in order until one fails, and never looks back.
    pub struct MemorySequenceNode {
        /// The steps.
        children: Vec<Child>,
    } => Sequence, |node| Sequence { children: node.children, is_reactive: false }
}

struct Sequence {
    children: Vec<Child>,
    is_reactive: bool,
}

const CURRENT: usize = 0;

impl Behavior for Sequence {
    fn slots(&self) -> usize {
        1
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        let mut current = if visit == Visit::First { 0 } else { think.get(at, CURRENT) as usize };
        if visit == Visit::Review && self.is_reactive {
            for &child in self.children.iter().take(current) {
                if think.program.is_pure(child) && think.opens(child)? != Some(true) {
                    return Ok(Status::Failure);
                }
            }
        }
        while let Some(&child) = self.children.get(current) {
            let result = think.tick_inline(child);
            if result != Ok(Status::Success) {
                think.set(at, CURRENT, current as u32);
                return result;
            }
            current += 1;
        }
        Ok(Status::Success)
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        let mut verdict = None;
        for &child in &self.children {
            verdict = think.opens(child)?.or(verdict);
            // Conditions after an action may depend on what it does, so they do not lead.
            if verdict == Some(false) || !think.program.is_pure(child) {
                break;
            }
        }
        Ok(verdict)
    }

    fn is_bare(&self) -> bool {
        true
    }

    fn form(&mut self, compiler: &mut Compiler) -> Form {
        let leading = self.children.iter().take_while(|&&child| compiler.program.is_pure(child)).count();
        let test = compiler.join_tests(&self.children[..leading], true);
        if leading == self.children.len() {
            Form::Test(test)
        } else if leading > 0 && self.is_reactive {
            self.children.drain(..leading);
            Form::Gated(test)
        } else {
            Form::Lasting
        }
    }
}
