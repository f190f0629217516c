//! What each agent has chosen since tracing began, and why. It is in no snapshot, and spends no work.

use std::collections::VecDeque;

use super::obstacles::Verdict;
use super::probe::Probe;
use super::types::{Evaluation, Outcome, PartStatus, Scores, Transition, Trigger};
use super::written::describe_rule;
use crate::base::handle::Handle;
use crate::brain::nodes::Child;
use crate::brain::think::{Slots, Status, Think};
use crate::mail::Answer;

pub const REPORTED_TRANSITIONS: usize = 32;
/// More are kept, since the latest may yet be taken back: one for each level of nesting.
const KEPT_TRANSITIONS: usize = REPORTED_TRANSITIONS + 64;

#[derive(Default)]
pub struct Trace {
    pub is_on: bool,
    /// By slot, so that the dead are forgotten as their slots are reused.
    pub histories: Vec<History>,
    /// While a probe wants them: each node whose leading conditions have been tested, children first.
    pub(super) verdicts: Option<Vec<(Child, Verdict)>>,
}

/// What is known of one agent under one brain.
#[derive(Default)]
pub struct History {
    owner: (Handle, u32),
    /// The oldest first.
    pub transitions: VecDeque<Transition>,
    pub parts: Vec<PartHistory>,
    /// The game's last answer at each site.
    pub answers: Vec<(u32, Answer)>,
}

#[derive(Default)]
pub struct PartHistory {
    pub started: Option<u32>,
    pub ending: PartStatus,
    /// For a machine, the transition that led to its state.
    pub entry: Option<Box<Transition>>,
    /// For a choice, its latest and the one before. A child that fails at once was only looked at, and is taken back.
    choice: Option<Choice>,
    earlier: Option<Choice>,
}

#[derive(Default)]
struct Choice {
    part: usize,
    step: u32,
    /// It differs from the one before, and so is among the transitions.
    is_change: bool,
    outcome: Option<Outcome>,
    /// The leading condition that no longer held when it ended.
    lapsed: Vec<Evaluation>,
}

impl Trace {
    /// The history of the agent in `slot`, which starts afresh with another agent or brain.
    pub fn history(&mut self, slot: usize, agent: Handle, brain: u32) -> &mut History {
        if self.histories.len() <= slot {
            self.histories.resize_with(slot + 1, History::default);
        }
        if self.histories[slot].owner != (agent, brain) {
            self.histories[slot] = History { owner: (agent, brain), ..History::default() };
        }
        &mut self.histories[slot]
    }

    pub fn note_answer(&mut self, agent: Handle, brain: u32, site: u32, answer: Answer) {
        if self.is_on {
            let answers = &mut self.history(agent.slot(), agent, brain).answers;
            answers.retain(|&(other, _)| other != site);
            answers.push((site, answer));
        }
    }

    #[inline(always)]
    pub fn note_verdict(&mut self, node: Child, verdict: Verdict) {
        if let Some(verdicts) = &mut self.verdicts {
            verdicts.push((node, verdict));
        }
    }
}

impl History {
    fn add(&mut self, transition: Transition) {
        if self.transitions.len() == KEPT_TRANSITIONS {
            self.transitions.pop_front();
        }
        self.transitions.push_back(transition);
    }
}

impl Think<'_, '_> {
    /// A node has started, or with an `outcome` ended.
    #[inline(always)]
    pub fn trace(&mut self, node: Child, outcome: Option<Status>) {
        if self.trace.is_on {
            self.record(node, outcome);
        }
    }

    #[cold]
    #[inline(never)]
    fn record(&mut self, node: Child, outcome: Option<Status>) {
        self.probe(|probe| match outcome {
            None => probe.record_start(probe.outline.part_of(node)),
            Some(outcome) => probe.record_end(probe.outline.part_of(node), outcome),
        });
    }

    /// A machine takes transition `number` from one state to another. `ending` is how the first one's body ended.
    #[inline(always)]
    pub fn trace_transition(&mut self, machine: Slots, number: usize, states: [usize; 2], ending: Option<bool>) {
        if self.trace.is_on {
            self.probe(|probe| probe.record_transition(machine, number, states, ending));
        }
    }
}

impl Probe<'_, '_, '_> {
    pub fn history(&mut self) -> &mut History {
        let think = &mut *self.think;
        let history = think.trace.history(think.slot, think.agent, think.mind.brain);
        history.parts.resize_with(self.outline.parts.len(), PartHistory::default);
        history
    }

    fn record_start(&mut self, part: usize) {
        let (step, outline) = (self.think.scene.now, self.outline);
        self.history().parts[part].started = Some(step);
        let Some(chooser) = outline.parent(part) else { return };
        let Some((node, at)) = self.explainer(chooser).filter(|(node, _)| node.is_choice()) else { return };
        let before = self.history().parts[chooser].choice.take();
        let from = before.as_ref().map(|before| before.part);
        if from != Some(part) {
            let mut causes = self.own_conditions(chooser);
            if causes.is_empty() {
                causes = before.as_ref().map(|before| before.lapsed.clone()).unwrap_or_default();
                causes.append(&mut self.deciding_conditions(part, true));
            }
            let score = |part| node.score(self.think, at, outline.parts[chooser].children.binary_search(&part).ok()?);
            let transition = Transition {
                step,
                chooser,
                from: from.map_or(-1, |from| from as i32),
                to: part,
                outcome: before.as_ref().and_then(|before| before.outcome),
                causes,
                scores: score(part).map(|to| Scores { from: from.and_then(score).unwrap_or(0.0), to }),
                ..Transition::default()
            };
            self.history().add(transition);
        }
        let record = &mut self.history().parts[chooser];
        record.choice = Some(Choice { part, step, is_change: from != Some(part), ..Choice::default() });
        record.earlier = before;
    }

    fn record_end(&mut self, part: usize, status: Status) {
        let (now, parent) = (self.think.scene.now, self.outline.parent(part));
        let History { parts, transitions, .. } = self.history();
        let (ending, outcome) = match status {
            Status::Success => (PartStatus::Success, Some(Outcome::Success)),
            Status::Failure => (PartStatus::Failure, Some(Outcome::Failure)),
            Status::Running => (PartStatus::Aborted, None),
        };
        (parts[part].ending, parts[part].entry) = (ending, None);
        // One that was cut short begins afresh, while one that ran to its end and chooses the same again has not changed.
        if status == Status::Running {
            parts[part].choice = None;
        }
        let Some(chooser) = parent else { return };
        let PartHistory { choice: latest, earlier, .. } = &mut parts[chooser];
        let Some(choice) = latest.as_mut().filter(|choice| choice.part == part) else { return };
        choice.outcome = outcome;
        if status == Status::Failure && choice.step == now {
            let added = transitions.iter().rposition(|transition| transition.chooser == chooser);
            added.filter(|_| choice.is_change).and_then(|added| transitions.remove(added));
            *latest = earlier.take();
        } else if status != Status::Success {
            let lapsed = self.deciding_conditions(part, false);
            self.history().parts[chooser].choice.iter_mut().for_each(|choice| choice.lapsed = lapsed.clone());
        }
    }

    #[cold]
    #[inline(never)]
    fn record_transition(&mut self, at: Slots, number: usize, [from, to]: [usize; 2], ending: Option<bool>) {
        let node = self.think.program.nodes.iter().take_while(|node| node.slot + 1 != at.0).count();
        let chooser = self.outline.part_of(Child::at(node));
        let machine = &self.outline.parts[chooser];
        let rule = self.outline.document.at(machine.rules[number]);
        let transition = Transition {
            step: self.think.scene.now,
            chooser,
            from: machine.states[from] as i32,
            to: machine.states[to],
            outcome: ending.map(|has_succeeded| if has_succeeded { Outcome::Success } else { Outcome::Failure }),
            rule: describe_rule(rule),
            trigger: Trigger {
                // A transition on an event is never taken at the end of a body.
                event: if ending.is_none() { rule.describe_member("on") } else { String::new() },
                after: rule.describe_member("after"),
                chance: rule.describe_member("chance"),
            },
            causes: rule.given("when").map(|when| self.field(chooser, when, true)).into_iter().collect(),
            scores: None,
        };
        let history = self.history();
        history.parts[chooser].entry = Some(Box::new(transition.clone()));
        history.add(transition);
    }
}
