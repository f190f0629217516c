//! The first child that does not fail.

use super::Child;
use crate::brain::compile::Compiler;
use crate::brain::expr::Number;
use crate::brain::source::definition;
use crate::brain::think::{Behavior, Form, Pause, Slots, Status, Think, Tick, Visit, explained};

/// How long a child that has let its parent down waits before it may take over again, in seconds.
pub const RETRY_DELAY: f32 = 0.5;
/// A failure this soon after taking over counts as immediate. A move needs a step to find that it has no route.
const AT_ONCE: f64 = 0.05;

definition! {
    /// Tries its children in order until one does not fail. At each think, an earlier child whose leading conditions
    /// now pass takes over.
    pub struct SelectorNode {
        /// The alternatives, the most wanted first.
        children: Vec<Child>,
        /// The seconds that a child waits after taking over and failing at once. The default is 0.5.
        retry_delay: Option<Number>,
    } => Selector, |node| Selector { children: node.children, retry_delay: node.retry_delay, is_reactive: true }
}

definition! {
    /// Tries its children in order until one does not fail, and never looks back.
    pub struct MemorySelectorNode {
        /// The alternatives, the most wanted first.
        children: Vec<Child>,
    } => Selector, |node| Selector { children: node.children, retry_delay: None, is_reactive: false }
}

struct Selector {
    children: Vec<Child>,
    retry_delay: Option<Number>,
    is_reactive: bool,
}

const CURRENT: usize = 0;
/// The last step at which the current child's failure counts as immediate, or 0 if it did not take over.
const PROBATION: usize = 1;
/// Then, for each child, the step from which it may take over.
const ALLOWED: usize = 2;

impl Selector {
    #[inline(always)]
    fn take_over(&self, think: &mut Think, at: Slots) -> Result<(), Pause> {
        let current = think.get(at, CURRENT) as usize;
        for (position, &child) in self.children.iter().enumerate().take(current) {
            if think.has_come(think.get(at, ALLOWED + position)) && think.opens_inline(child)? == Some(true) {
                self.children.get(current).inspect(|&&running| think.abort(running));
                think.set(at, CURRENT, position as u32);
                think.set(at, PROBATION, think.scene.now + think.scene.steps(AT_ONCE));
                return Ok(());
            }
        }
        // A child whose conditions have simply changed again has let nobody down.
        if think.scene.now <= think.get(at, PROBATION)
            && let Some(Form::Gated(gate)) =
                self.children.get(current).map(|child| think.program.nodes[child.index()].form)
            && !think.test(gate)?
        {
            think.set(at, PROBATION, 0);
        }
        Ok(())
    }
}

impl Behavior for Selector {
    fn slots(&self) -> usize {
        ALLOWED + if self.is_reactive { self.children.len() } else { 0 }
    }

    fn limit(&self, word: usize) -> Option<usize> {
        (word == PROBATION && !self.is_reactive).then_some(0)
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        if visit == Visit::Review && self.is_reactive {
            self.take_over(think, at)?;
        }
        let (mut current, mut probation) = match visit {
            Visit::First => (0, 0),
            _ => (think.get(at, CURRENT) as usize, think.get(at, PROBATION)),
        };
        while let Some(&child) = self.children.get(current) {
            let result = think.tick_inline(child);
            if result != Ok(Status::Failure) {
                think.set(at, CURRENT, current as u32);
                think.set(at, PROBATION, probation);
                return result;
            }
            if think.scene.now <= std::mem::take(&mut probation) {
                let allowed = think.after(self.retry_delay, RETRY_DELAY);
                think.set(at, ALLOWED + current, allowed);
            }
            current += 1;
        }
        Ok(Status::Failure)
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        think.any_opens(&self.children)
    }

    fn is_bare(&self) -> bool {
        true
    }

    fn form(&mut self, compiler: &mut Compiler) -> Form {
        let is_pure = self.children.iter().all(|&child| compiler.program.is_pure(child));
        if is_pure { Form::Test(compiler.join_tests(&self.children, false)) } else { Form::Lasting }
    }

    explained!();
}

impl Think<'_, '_> {
    /// The leading conditions of a choice among `children`: true if any child's pass, and false if all have some.
    pub fn any_opens(&mut self, children: &[Child]) -> Result<Option<bool>, Pause> {
        let mut verdict = Some(false);
        for &child in children {
            match self.opens(child)? {
                Some(true) => return Ok(Some(true)),
                Some(false) => {}
                None => verdict = None,
            }
        }
        Ok(verdict)
    }
}

#[cfg(feature = "inspection")]
mod inspect {
    use super::*;
    use crate::brain::inspect::Explain;

    impl Explain for Selector {
        fn is_choice(&self) -> bool {
            true
        }

        fn lets_earlier_take_over(&self) -> bool {
            self.is_reactive
        }

        fn retry_step(&self, think: &Think, at: Slots, child: usize) -> u32 {
            if self.is_reactive { think.get(at, ALLOWED + child) } else { 0 }
        }
    }
}
