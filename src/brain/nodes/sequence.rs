//! Children in order, until one fails.

use super::Child;
use crate::brain::compile::Program;
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Pause, Slots, Status, Think, Tick, Visit};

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
        let current = if visit == Visit::First { 0 } else { think.get(at, CURRENT) as usize };
        if visit == Visit::Review && self.is_reactive {
            for &child in self.children.iter().take(current) {
                if think.program.is_pure(child) && think.opens(child)? != Some(true) {
                    return Ok(Status::Failure);
                }
            }
        }
        for (position, &child) in self.children.iter().enumerate().skip(current) {
            think.set(at, CURRENT, position as u32);
            match think.tick(child)? {
                Status::Success => {}
                status => return Ok(status),
            }
        }
        Ok(Status::Success)
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        let mut verdict = self.children.is_empty().then_some(true);
        for &child in &self.children {
            verdict = think.opens(child)?.or(verdict);
            // Conditions after an action may depend on what it does, so they do not lead.
            if verdict == Some(false) || !think.program.is_pure(child) {
                break;
            }
        }
        Ok(verdict)
    }

    fn is_pure(&self, program: &Program) -> bool {
        program.are_pure(&self.children)
    }
}
