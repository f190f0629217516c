//! Gathers the explanation of one agent's brain: what runs and under which conditions, and what keeps the rest out.

use super::outline::Part;
use super::probe::Probe;
use super::trace::REPORTED_TRANSITIONS;
use super::types::{
    ActivePart, Blocked, Evaluation, Exit, Explanation, HeldExit, OptionReport, PartStatus, ReadValue, Terms,
    UtilityReport,
};
use super::written::describe_rule;
use crate::brain::nodes::{Lock, Machine};
use crate::brain::think::Slots;

impl<'t> Probe<'_, 't, '_> {
    pub(super) fn explain(&mut self, out: &mut Explanation) {
        for (site, answer) in self.history().answers.clone() {
            self.think.mind.remember(site, answer, 0);
        }
        let (active, outline) = (self.active_parts(), self.outline);
        let transitions = &self.history().transitions;
        out.transitions
            .extend(transitions.iter().skip(transitions.len().saturating_sub(REPORTED_TRANSITIONS)).cloned());
        if active.is_empty() && out.enabled {
            self.add_stalled(0, &mut out.blocked);
        }
        for &part in &active {
            let seconds = self.started(part).map(|step| 0.0 - self.seconds_until(step));
            out.active.push(ActivePart { part, label: outline.label(part), seconds });
            self.add_conditions(part, &mut out.conditions);
            self.add_blocked(part, &mut out.blocked);
        }
        active.iter().rev().for_each(|&part| self.add_exits(part, out));
        for part in 0..outline.parts.len() {
            out.statuses.push(self.status(part));
            out.utilities.extend(self.utility(part));
            out.plans.extend(self.explainer(part).and_then(|(node, at)| node.plan(self, at, part)));
        }
        self.summarize(&active, out);
    }

    /// The machine that a part is, or is a state of.
    fn machine(&self, part: usize) -> Option<(&'t Machine, Slots)> {
        let node = &self.think.program.nodes[self.outline.parts[part].node.index()];
        Some((node.behavior.as_machine()?, Slots(node.slot + 1)))
    }

    pub fn is_running(&self, part: usize) -> bool {
        let Part { node, state, .. } = self.outline.parts[part];
        self.think.is_running(node)
            && state
                .zip(self.machine(part))
                .is_none_or(|(state, (machine, at))| machine.is_active(self.think, at, state))
    }

    /// The running parts, each before those inside it.
    pub(super) fn active_parts(&self) -> Vec<usize> {
        (0..self.outline.parts.len()).filter(|&part| self.is_running(part)).collect()
    }

    /// The position among a part's children of the first that is running.
    pub(super) fn running_child(&self, part: usize) -> Option<usize> {
        self.outline.parts[part].children.iter().position(|&child| self.is_running(child))
    }

    fn started(&mut self, part: usize) -> Option<u32> {
        match self.outline.parts[part].state {
            Some(state) => Some(Machine::entered_at(self.think, self.machine(part)?.1, state)),
            None => self.history().parts[part].started,
        }
    }

    fn status(&mut self, part: usize) -> PartStatus {
        if self.is_running(part) {
            return PartStatus::Running;
        }
        let Part { is_pure, report, .. } = &self.outline.parts[part];
        let conditions = if *is_pure || report.kind == "Guard" { self.own_conditions(part) } else { Vec::new() };
        match conditions.first().and_then(Evaluation::holds) {
            Some(false) => PartStatus::Failure,
            Some(true) if *is_pure => PartStatus::Success,
            _ => self.history().parts[part].ending,
        }
    }

    /// Adds the conditions that a running part tests again at each think.
    fn add_conditions(&mut self, part: usize, conditions: &mut Vec<Evaluation>) {
        let (outline, first) = (self.outline, conditions.len());
        let Part { children, state, report, .. } = &outline.parts[part];
        let running = self.running_child(part);
        if report.kind == "Sequence" {
            let earlier = children[..running.unwrap_or(0)].iter().filter(|&&child| outline.parts[child].is_pure);
            earlier.for_each(|&child| conditions.push(self.condition(child)));
        } else if state.is_none() {
            conditions.append(&mut self.own_conditions(part));
        }
        // That the branch is running shows what the game said.
        let holds = running.is_none_or(|running| outline.parts[children[running]].report.role != "else");
        for condition in &mut conditions[first..] {
            condition.value.get_or_insert(ReadValue::Boolean(holds));
        }
    }

    /// Adds the children of a running part that would run if they could.
    fn add_blocked(&mut self, part: usize, blocked: &mut Vec<Blocked>) {
        if self.explainer(part).is_some_and(|(node, _)| node.lets_earlier_take_over()) {
            for child in 0..self.running_child(part).unwrap_or(0) {
                blocked.extend(self.obstacle_of_child(part, child, true));
            }
        }
        if let Some(body) = self.outline.parts[part].body.filter(|&body| !self.is_running(body)) {
            self.add_stalled(body, blocked);
        }
    }

    /// For a root or a state's body that ends as soon as it starts.
    fn add_stalled(&mut self, part: usize, blocked: &mut Vec<Blocked>) {
        let Part { children, is_pure, report, .. } = &self.outline.parts[part];
        for &branch in
            if report.kind.ends_with("Selector") && !is_pure { children } else { std::slice::from_ref(&part) }
        {
            blocked.extend(self.obstacle(branch, false));
        }
    }

    fn add_exits(&mut self, part: usize, out: &mut Explanation) {
        let (document, Part { states, rules, state, .. }) = (&self.outline.document, &self.outline.parts[part]);
        let Some((machine, at)) = self.machine(part).filter(|_| state.is_none()) else { return };
        for (number, lock) in machine.exits(self.think, at) {
            let rule = document.at(rules[number]);
            let [on, r#for, after, chance] = ["on", "for", "after", "chance"].map(|key| rule.describe_member(key));
            let exit = Exit {
                to: states[machine.destination(number)],
                rule: describe_rule(rule),
                terms: Terms { on, r#for, after, chance },
                condition: rule.given("when").map(|when| self.field(part, when, true)),
            };
            let is_open =
                exit.condition.as_ref().and_then(Evaluation::holds) == Some(true) && exit.terms == Terms::default();
            if let Some((state, lock)) = lock.filter(|_| is_open && out.summary.held.is_none()) {
                let min_duration = match lock {
                    Lock::MinDuration => self.outline.json(states[state]).describe_member("minDuration"),
                    Lock::NotInterruptible => String::new(),
                };
                out.summary.held = Some(HeldExit { exit: out.exits.len(), state: states[state], min_duration });
            }
            out.exits.push(exit);
        }
    }

    fn utility(&mut self, part: usize) -> Option<UtilityReport> {
        let (outline, (node, at)) = (self.outline, self.explainer(part)?);
        let mut report = UtilityReport { part, running: self.is_running(part), ..UtilityReport::default() };
        for (number, &child) in outline.parts[part].children.iter().enumerate() {
            let (name, score) = (outline.label(child), node.score(self.think, at, number)?);
            let mut fields = Vec::from_iter(outline.json(part).children_of("inputs"));
            if let Some(option) = outline.parts[child].entry.map(|entry| outline.document.at(entry)) {
                fields.extend(option.given("score"));
                fields.extend(option.children_of("considerations").iter().filter_map(|factor| factor.get("input")));
            }
            let inputs = fields.iter().map(|field| self.field(part, field, false)).collect();
            let blocked = if self.is_running(child) {
                report.chosen = name.clone();
                None
            } else {
                self.obstacle_of_child(part, number, false)
            };
            report.options.push(OptionReport { name, part: child, score, inputs, blocked });
        }
        (!report.options.is_empty()).then_some(report)
    }
}
