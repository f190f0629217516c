//! A GOAP planner's plan, or why it has none.

use super::search::{Comparison, Effect, OPERATORS, Requirements};
use super::{GOAL, GoapPlanner, HOPELESS, LEFT, PLAN};
use crate::base::report::number_text;
use crate::base::text::join;
use crate::brain::expr::Type;
use crate::brain::inspect::types::{Blocked, Evaluation, GoalReport, PlanReport, PlanStatus, Reading};
use crate::brain::inspect::{Explain, Probe};
use crate::brain::think::{Slots, Think};

/// One fact as a goal or an action wants it.
#[derive(Clone, Copy, PartialEq)]
enum Want<'a> {
    Boolean(usize, bool),
    Number(&'a Comparison),
}

fn wants(requirements: &Requirements) -> Vec<Want<'_>> {
    let is_set = |bits: u128, bit: usize| bits >> bit & 1 != 0;
    let Requirements { booleans, numbers } = requirements;
    let bits = (0..u128::BITS as usize).filter(|&bit| is_set(booleans.mask, bit));
    bits.map(|bit| Want::Boolean(bit, is_set(booleans.values, bit))).chain(numbers.iter().map(Want::Number)).collect()
}

/// Works back from what a goal wants to the facts that no action can bring about.
struct Needs<'a> {
    bits: u128,
    numbers: Vec<f64>,
    /// The actions that may be used now, and those of them that could be, if no action undid another's work.
    usable: Vec<(Vec<Want<'a>>, &'a Effect)>,
    possible: Vec<&'a Effect>,
}

impl<'a> Needs<'a> {
    fn helps(&self, effect: &Effect, want: Want) -> bool {
        match want {
            Want::Boolean(bit, value) => {
                effect.booleans.mask >> bit & 1 != 0 && (effect.booleans.values >> bit & 1 != 0) == value
            }
            Want::Number(test) => effect.numbers.iter().any(|&(fact, adds, value)| {
                let now = if adds { self.numbers[fact] } else { 0.0 };
                fact == test.fact && (test.passes(now + value) || adds && (test.value - now) * value > 0.0)
            }),
        }
    }

    fn is_possible(&self, want: Want) -> bool {
        let holds = match want {
            Want::Boolean(bit, value) => (self.bits >> bit & 1 != 0) == value,
            Want::Number(test) => test.passes(self.numbers[test.fact]),
        };
        holds || self.possible.iter().any(|effect| self.helps(effect, want))
    }

    fn find_possible(&mut self) {
        let mut left = self.usable.clone();
        while let Some(next) = left.iter().position(|(needs, _)| needs.iter().all(|&need| self.is_possible(need))) {
            self.possible.push(left.swap_remove(next).1);
        }
    }

    fn missing(&self, goal: &'a Requirements) -> Vec<Want<'a>> {
        let (mut queue, mut roots, mut done) = (wants(goal), Vec::new(), 0);
        queue.retain(|&want| !self.is_possible(want));
        while let Some(&want) = queue.get(done) {
            let mut helpers = self.usable.iter().filter(|(_, effect)| self.helps(effect, want)).peekable();
            roots.extend(helpers.peek().is_none().then_some(want));
            for &need in helpers.flat_map(|(needs, _)| needs) {
                if !self.is_possible(need) && !queue.contains(&need) {
                    queue.push(need);
                }
            }
            done += 1;
        }
        // Needs that only bring each other about have no root.
        queue.truncate(1);
        if roots.is_empty() { queue } else { roots }
    }
}

impl GoapPlanner {
    fn describe(&self, want: Want) -> String {
        match want {
            Want::Boolean(bit, value) => join(&[if value { "" } else { "!" }, &self.booleans[bit].name]),
            Want::Number(test) => {
                let operator =
                    OPERATORS.iter().find(|(_, orders)| *orders == test.orders).map_or("", |(token, _)| token);
                join(&[&self.numbers[test.fact].name, " ", operator, " ", &number_text(test.value)])
            }
        }
    }

    /// Reports the facts in the order in which the definition first mentions them. An unknown one counts as 0.
    fn read_facts(&self, probe: &mut Probe, facts: &mut Vec<Reading>) -> Needs<'_> {
        let mut needs = Needs { bits: 0, numbers: Vec::new(), usable: Vec::new(), possible: Vec::new() };
        facts.resize_with(self.booleans.len() + self.numbers.len(), Reading::default);
        for (bit, fact) in self.booleans.iter().enumerate() {
            needs.bits |= u128::from(probe.value(fact.value.0).is_some_and(|value| value != 0.0)) << bit;
            facts[fact.order] = Reading { name: fact.name.clone(), value: probe.read(fact.value.0, Type::Boolean) };
        }
        for fact in &self.numbers {
            needs.numbers.push(probe.value(fact.value.0).unwrap_or(0.0));
            facts[fact.order] = Reading { name: fact.name.clone(), value: probe.read(fact.value.0, Type::Number) };
        }
        needs
    }
}

/// Why an action is left out of plans.
fn find_obstacle(probe: &mut Probe, planner: usize, action: usize) -> Option<Blocked> {
    let outline = probe.outline;
    let part = outline.parts[planner].children[action];
    probe.retry(planner, action).or_else(|| {
        let when = probe.field(planner, outline.document.at(outline.parts[part].entry?).given("when")?, true);
        (when.holds() == Some(false)).then(|| Blocked { part, ..Blocked::by(when) })
    })
}

impl Explain for GoapPlanner {
    fn is_choice(&self) -> bool {
        true
    }

    fn retry_step(&self, think: &Think, at: Slots, action: usize) -> u32 {
        think.get(at, self.allowed_slot(action))
    }

    fn obstacle(&self, probe: &mut Probe, _: Slots, _: usize) -> Option<Blocked> {
        // `opens` has just read the state of the world, unless it had to stop for the game's answer.
        let mut condition =
            Evaluation::unmet(if probe.think.planning.state.goals.is_empty() { "hasGoal" } else { "hasPlan" });
        if probe.think.is_asking {
            condition = Evaluation { value: None, ..Evaluation::unmet("hasGoal") };
        }
        Some(Blocked::by(condition))
    }

    fn plan(&self, probe: &mut Probe, at: Slots, part: usize) -> Option<PlanReport> {
        let (mut report, names) = (PlanReport { part, ..PlanReport::default() }, &probe.think.library.names);
        let mut needs = self.read_facts(probe, &mut report.facts);
        for (action, (requirements, effect)) in self.domain.actions.iter().enumerate() {
            match find_obstacle(probe, part, action) {
                Some(blocked) => report.unusable.push(blocked),
                None => needs.usable.push((wants(requirements), effect)),
            }
        }
        needs.find_possible();
        for ((name, goal), wanted) in self.definition.goals.0.iter().zip(&self.domain.goals) {
            report.goals.push(GoalReport {
                name: join(&[names.text(*name)]),
                importance: goal.importance.map_or(Some(1.0), |importance| probe.value(importance.0)),
                met: wanted.hold(needs.bits, &needs.numbers),
                missing: needs.missing(wanted).into_iter().map(|want| self.describe(want)).collect(),
            });
        }
        let think = &*probe.think;
        for step in (0..think.get(at, LEFT) as usize).rev() {
            let action = self.definition.actions.0.get(think.get(at, PLAN + step) as usize);
            report.steps.extend(action.map(|(name, _)| join(&[names.text(*name)])));
        }
        report.status = if !report.steps.is_empty() {
            report.goal =
                report.goals.get(think.get(at, GOAL) as usize).map(|goal| goal.name.clone()).unwrap_or_default();
            PlanStatus::Running
        } else if probe.is_running(part) {
            PlanStatus::Searching
        } else if report
            .goals
            .iter()
            .all(|goal| goal.met || goal.importance.is_some_and(|importance| importance <= 0.0))
        {
            PlanStatus::Satisfied
        } else if think.get(at, HOPELESS) != 0 {
            PlanStatus::NoPlan
        } else {
            PlanStatus::Idle
        };
        Some(report)
    }
}
