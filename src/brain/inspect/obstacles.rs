//! Why a branch may not start.
//!
//! No rule is repeated here. The kernel's own `opens` is run, with a log of each node that it asks, and the log is
//! followed down to the node that said no.

use super::Explain;
use super::probe::Probe;
use super::types::{BlockReason, Blocked, Evaluation};
use crate::brain::nodes::Child;
use crate::brain::think::{Pause, Slots};

/// What [`Think::opens`](crate::brain::Think::opens) has said of a node.
pub type Verdict = Result<Option<bool>, Pause>;

const CLOSED: Verdict = Ok(Some(false));
const OPEN: Verdict = Ok(Some(true));

impl Blocked {
    pub(crate) fn by(condition: Evaluation) -> Self {
        Self { reason: BlockReason::Condition, condition: Some(condition), ..Self::default() }
    }
}

impl<'t> Probe<'_, 't, '_> {
    pub fn explainer(&self, part: usize) -> Option<(&'t dyn Explain, Slots)> {
        let part = &self.outline.parts[part];
        let node = &self.think.program.nodes[part.node.index()];
        Some((node.behavior.explainer().filter(|_| part.state.is_none())?, Slots(node.slot + 1)))
    }

    /// A wait that ends at `step`, unless that has come.
    pub fn wait(&self, reason: BlockReason, step: u32) -> Option<Blocked> {
        (step > self.think.scene.now).then(|| Blocked { reason, wait: self.seconds_until(step), ..Blocked::default() })
    }

    /// The parts that decide whether `part` may start, from itself inwards, and what they decide.
    fn deciders(&mut self, part: usize) -> (Vec<usize>, Verdict) {
        let think = &mut *self.think;
        (think.is_asking, think.trace.verdicts) = (false, Some(Vec::new()));
        let verdict = think.opens(self.outline.parts[part].node);
        let log: Vec<(Child, Verdict)> = think.trace.verdicts.take().unwrap_or_default();
        let next = |&outer: &usize| {
            let agreeing = log.iter().filter(|(_, other)| *other == verdict);
            agreeing
                .map(|&(node, _)| self.outline.part_of(node))
                .find(|&inner| self.outline.parent(inner) == Some(outer))
        };
        (std::iter::successors(Some(part), next).collect(), verdict)
    }

    /// What keeps a part from starting. With `must_open`, having no leading condition does too.
    pub fn obstacle(&mut self, part: usize, must_open: bool) -> Option<Blocked> {
        let (deciders, verdict) = self.deciders(part);
        let refuser = *deciders.last()?;
        let blocked = match verdict {
            OPEN => None,
            Ok(None) => must_open.then(|| Blocked { reason: BlockReason::Unguarded, ..Blocked::default() }),
            CLOSED | Err(_) => {
                let unmet = self.own_conditions(refuser).into_iter().find(|condition| condition.holds() != Some(true));
                unmet.map(Blocked::by).or_else(|| {
                    let (node, at) = self.explainer(refuser)?;
                    node.obstacle(self, at, refuser)
                })
            }
        };
        blocked.map(|blocked| Blocked { part, ..blocked })
    }

    /// The same for child `number` of a choice, which first looks at whether the child has lately failed.
    pub fn obstacle_of_child(&mut self, chooser: usize, number: usize, must_open: bool) -> Option<Blocked> {
        let part = self.outline.parts[chooser].children[number];
        self.retry(chooser, number).or_else(|| self.obstacle(part, must_open))
    }

    pub fn retry(&self, chooser: usize, number: usize) -> Option<Blocked> {
        let (node, at) = self.explainer(chooser)?;
        let blocked = self.wait(BlockReason::Retry, node.retry_step(self.think, at, number))?;
        Some(Blocked { part: self.outline.parts[chooser].children[number], ..blocked })
    }

    /// The written conditions that let a part start, or with `holding` false, the first that does not.
    pub fn deciding_conditions(&mut self, part: usize, holding: bool) -> Vec<Evaluation> {
        let (deciders, verdict) = self.deciders(part);
        let mut conditions = Vec::new();
        if holding || verdict == CLOSED {
            for &decider in &deciders[if holding { 0 } else { deciders.len() - 1 }..] {
                conditions.append(&mut self.own_conditions(decider));
            }
        }
        conditions.retain(|condition| condition.holds() == Some(holding));
        conditions.truncate(if holding { usize::MAX } else { 1 });
        conditions
    }
}
