//! A child picked by chance.

use super::{Build, Child};
use crate::brain::compile::Compiler;
use crate::brain::expr::Number;
use crate::brain::source::{Json, definition};
use crate::brain::think::{Behavior, Pause, Slots, Status, Think, Tick, Visit, explained};

definition! {
    /// Runs a child picked at random. If that fails, it picks among the rest.
    pub struct RandomSelectorNode {
        /// The alternatives.
        children: Vec<Child>,
        /// One for each child. The default is all equal, and a child of weight 0 is never picked.
        weights: Option<Vec<Number>>,
    }
}

struct RandomSelector(RandomSelectorNode);

impl Build for RandomSelectorNode {
    fn build<'a>(self, json: Json<'a>, compiler: &mut Compiler<'a>) -> Box<dyn Behavior> {
        if self.weights.as_ref().is_some_and(|weights| weights.len() != self.children.len()) {
            compiler.fault(json, &["\"weights\" must be as long as \"children\""]);
        }
        Box::new(RandomSelector(self))
    }
}

/// The running child plus one, or 0. Then each child's weight, which becomes 0 once it has failed.
const CURRENT: usize = 0;
const WEIGHTS: usize = 1;

impl Behavior for RandomSelector {
    fn slots(&self) -> usize {
        WEIGHTS + self.0.children.len()
    }

    fn limit(&self, word: usize) -> Option<usize> {
        (word == CURRENT).then_some(self.0.children.len())
    }

    fn start(&self, think: &mut Think, at: Slots) {
        think.set(at, CURRENT, 0);
        for child in 0..self.0.children.len() {
            let weight = think.length(self.0.weights.as_ref().map(|weights| weights[child]), 1.0);
            think.set(at, WEIGHTS + child, weight.to_bits());
        }
    }

    fn tick(&self, think: &mut Think, at: Slots, _: Visit) -> Tick {
        let children = &self.0.children;
        loop {
            let running = think.get(at, CURRENT).checked_sub(1).map(|child| child as usize);
            let Some(child) = running.or_else(|| think.draw(Slots(at.0 + WEIGHTS), children.len())) else {
                return Ok(Status::Failure);
            };
            think.set(at, CURRENT, child as u32 + 1);
            match think.tick(children[child])? {
                Status::Failure => think.set(at, WEIGHTS + child, 0),
                status => return Ok(status),
            }
            think.set(at, CURRENT, 0);
        }
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        think.any_opens(&self.0.children)
    }

    explained!();
}

impl Think<'_, '_> {
    /// Picks one of `count` slots, each as often as the float that it holds says. `None` if all hold zero.
    pub fn draw(&mut self, weights: Slots, count: usize) -> Option<usize> {
        let share = self.mind.random.share();
        let weight = |position: usize| f64::from(f32::from_bits(self.get(weights, position)));
        let mut left = share * (0..count).map(weight).sum::<f64>();
        let mut picked = None;
        for position in (0..count).filter(|&position| weight(position) > 0.0) {
            if left >= 0.0 {
                picked = Some(position);
            }
            left -= weight(position);
        }
        picked
    }
}

#[cfg(feature = "inspection")]
mod inspect {
    use super::*;
    use crate::brain::inspect::Explain;

    impl Explain for RandomSelector {
        fn is_choice(&self) -> bool {
            true
        }
    }
}
