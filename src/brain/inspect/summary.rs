//! Picks out of an explanation what most needs saying. `js/debug` puts that into words.

use super::probe::Probe;
use super::types::{Explanation, FailedPart, PartStatus, PlanStatus, UtilityReport};

impl Probe<'_, '_, '_> {
    pub(super) fn summarize(&mut self, active: &[usize], out: &mut Explanation) {
        let outline = self.outline;
        let is_state = |&part: &usize| outline.parts[part].state.is_some();
        let inside = active.iter().rposition(is_state).map_or(0, |state| state + 1);
        let state = active[..inside].last().copied();
        let is_stalled = |utility: &UtilityReport| {
            !utility.running
                && utility.options.iter().all(|option| option.score <= 0.0)
                && self.is_considered(utility.part)
        };
        let summary = &mut out.summary;
        summary.is_unborn = active.is_empty() && self.think.mind.thought == self.think.mind.born;
        (summary.state, summary.doing) = (state, outline.most_telling(&active[inside..]));
        summary.stalled_utility = out.utilities.iter().position(is_stalled).filter(|_| inside == active.len());
        summary.stalled_plan = out.plans.iter().position(|plan| {
            !matches!(plan.status, PlanStatus::Running | PlanStatus::Idle) && self.is_considered(plan.part)
        });
        summary.entry = state.and_then(|state| {
            self.history().parts[outline.part_of(outline.parts[state].node)].entry.as_deref().cloned()
        });
        let body = state.map_or(Some(0), |state| outline.parts[state].body).filter(|&body| !self.is_running(body));
        summary.failed = body.and_then(|body| self.find_failure(body, &out.statuses, out.target != 0));
    }

    /// Whether a part would be tried at the next think, if only it could start.
    fn is_considered(&self, part: usize) -> bool {
        let Some(parent) = self.outline.parent(part).filter(|_| !self.is_running(part)) else { return true };
        let outer = &self.outline.parts[parent];
        match self.explainer(parent) {
            _ if !self.is_running(parent) => self.is_considered(parent),
            Some((node, _)) if node.lets_earlier_take_over() => {
                self.running_child(parent).is_none_or(|running| part < outer.children[running])
            }
            _ => outer.body == Some(part),
        }
    }

    fn find_failure(&self, part: usize, statuses: &[PartStatus], has_target: bool) -> Option<FailedPart> {
        let has_failed = |part: usize| statuses[part] == PartStatus::Failure;
        let last = self.outline.parts[part].children.iter().rfind(|&&child| has_failed(child));
        if let Some(&child) = last.filter(|_| has_failed(part)) {
            return self.find_failure(child, statuses, has_target);
        }
        // Failures are known only while tracing, but this one is certain.
        let lacks_target = !has_target && self.explainer(part).is_some_and(|(node, _)| node.needs_target());
        (lacks_target || has_failed(part)).then_some(FailedPart { part, lacks_target })
    }
}
