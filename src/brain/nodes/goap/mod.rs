//! GOAP, goal-oriented action planning: watching the facts, and running the plan.

mod definition;
#[cfg(feature = "inspection")]
mod inspect;
mod planning;
mod search;

pub use self::definition::PlannerNode;
pub use self::planning::Planning;
use self::search::{Domain, WorldState, digest};
use super::Child;
use super::selector::RETRY_DELAY;
use crate::base::hash::fold;
use crate::base::math::max;
use crate::brain::expr::{Score, Variable};
use crate::brain::think::{Behavior, Pause, Slots, Status, Think, Tick, Visit, explained};
use crate::brain::vars::Value;

struct Fact {
    value: Score,
    /// The variable that it is, if it is one.
    variable: Option<Variable>,
    /// For inspection: its name, and how many facts the definition mentions before it.
    #[cfg_attr(not(feature = "inspection"), expect(dead_code))]
    name: String,
    #[cfg_attr(not(feature = "inspection"), expect(dead_code))]
    order: usize,
}

struct GoapPlanner {
    definition: PlannerNode,
    domain: Domain,
    booleans: Vec<Fact>,
    numbers: Vec<Fact>,
}

/// The steps left in the plan, which is stored from its last step to its next.
const LEFT: usize = 0;
const GOAL: usize = 1;
/// A digest of the state that the plan was made for, or 0 if one is needed anyway.
const PLANNED_FOR: usize = 2;
/// The same for the last state that had no plan, so that it is not searched again at every think.
const HOPELESS: usize = 3;
/// The next step has succeeded, and its effects are still to be applied.
const HAS_SUCCEEDED: usize = 4;
/// Then the plan, and after it the step from which each action may be used.
const PLAN: usize = 5;

impl GoapPlanner {
    fn allowed_slot(&self, action: usize) -> usize {
        PLAN + self.domain.max_depth as usize + action
    }

    /// The plan's next action, and its node.
    fn next_step(&self, think: &Think, at: Slots) -> Option<(usize, Child)> {
        let action = think.get(at, PLAN + think.get(at, LEFT).checked_sub(1)? as usize) as usize;
        Some((action, self.definition.actions.0.get(action)?.1.r#do))
    }

    /// Reads the facts, the goals and the actions' costs into `think.planning.state`. Returns a digest of all but the costs.
    fn read_state(&self, think: &mut Think, at: Slots) -> Result<u32, Pause> {
        let mut state = std::mem::take(&mut think.planning.state);
        let digest = self.read_state_into(&mut state, think, at);
        think.planning.state = state;
        digest
    }

    fn read_state_into(&self, state: &mut WorldState, think: &mut Think, at: Slots) -> Result<u32, Pause> {
        let WorldState { bits, numbers, costs, goals } = state;
        *bits = 0;
        for (bit, fact) in self.booleans.iter().enumerate() {
            *bits |= u128::from(think.score(fact.value)? != 0.0) << bit;
        }
        numbers.clear();
        for fact in &self.numbers {
            numbers.push(think.score(fact.value)?);
        }
        let mut hash = digest(*bits, numbers);

        // The costs' buffer first holds the importances, by which the goals are sorted.
        costs.clear();
        goals.clear();
        for (number, ((_, goal), wanted)) in self.definition.goals.0.iter().zip(&self.domain.goals).enumerate() {
            let importance = if wanted.hold(*bits, numbers) { 0.0 } else { think.score_or(goal.importance, 1.0)? };
            costs.push(importance);
            if importance > 0.0 {
                goals.insert(goals.partition_point(|&other| costs[other as usize] < importance), number as u32);
            }
        }
        hash = goals.iter().fold(hash, |hash, &goal| fold(hash, goal.into()));

        costs.clear();
        for (number, (_, action)) in self.definition.actions.0.iter().enumerate() {
            let is_usable = think.has_come(think.get(at, self.allowed_slot(number)))
                && action.when.map_or(Ok(true), |when| think.test(when))?;
            let cost = if is_usable { max(0.0, think.score_or(action.cost, 1.0)?) } else { f64::INFINITY };
            hash = if cost.is_finite() { hash } else { fold(!hash, number as u64) };
            costs.push(cost);
        }
        think.ticks += (self.booleans.len() + self.numbers.len() + costs.len()) as u32;
        Ok(hash as u32 | 1)
    }

    fn apply_effects(&self, think: &mut Think, action: usize) {
        let effect = &self.domain.actions[action].1;
        for (bit, fact) in self.booleans.iter().enumerate().filter(|(bit, _)| effect.booleans.mask >> bit & 1 != 0) {
            fact.variable
                .inspect(|&variable| think.store(variable, Value::Boolean(effect.booleans.values >> bit & 1 != 0)));
        }
        for &(fact, adds, value) in &effect.numbers {
            if let Some(variable) = self.numbers[fact].variable {
                let value = if adds { think.load(variable).number() + value } else { value };
                think.store(variable, Value::Number(value));
            }
        }
    }

    /// Moves on from a step that has succeeded. Returns the planner's status if that is as far as this think goes.
    fn complete_step(&self, think: &mut Think, at: Slots, action: usize) -> Result<Option<Status>, Pause> {
        let planned_for = think.get(at, PLANNED_FOR);
        let is_as_planned = self.read_state(think, at)? == planned_for;
        if think.get(at, HAS_SUCCEEDED) == 1 && self.definition.apply_effects != Some(false) {
            self.apply_effects(think, action);
        }
        think.set(at, HAS_SUCCEEDED, 2);
        let digest = self.read_state(think, at)?;
        think.set(at, HAS_SUCCEEDED, 0);
        think.set(at, LEFT, think.get(at, LEFT) - 1);
        // The plan foresaw the step's own effects, so they alone are no reason for a new one.
        think.set(at, PLANNED_FOR, if is_as_planned { digest } else { 0 });
        let goal = self.domain.goals.get(think.get(at, GOAL) as usize);
        let is_met = goal.is_some_and(|goal| goal.hold(think.planning.state.bits, &think.planning.state.numbers));
        // If the step has changed nothing yet, the same plan would be made and run again at once.
        Ok(if is_met { Some(Status::Success) } else { (digest == planned_for).then_some(Status::Running) })
    }

    /// Searches for as long as the budget allows. Returns `None` until it knows whether there is a plan.
    fn plan(&self, think: &mut Think, at: Slots, digest: u32) -> Option<bool> {
        think.poll();
        let running = self.next_step(think, at).map(|(_, step)| step);
        let (search, state) = think.planning.search(think.slot);
        if search.owner == 0 || search.owner == at.0 && !search.is_like(state, &self.domain) {
            (search.owner, think.mind.slots[at.0 + PLANNED_FOR]) = (at.0, digest);
            std::mem::swap(&mut search.situation, state);
            search.start();
        }
        // An agent has one search at a time, so a second planner waits its turn.
        let (slots, mut left) = (&mut think.mind.slots[at.0..], 0);
        let mut steps = [0; 64];
        let mut add_step = |action| {
            steps[left % 64] = action;
            left += 1;
        };
        let limit = think.ticks.saturating_add(think.allowance);
        let goal =
            (search.owner == at.0).then(|| search.advance(&self.domain, &mut add_step, &mut think.ticks, limit))??;
        think.planning.end_search(think.slot);
        slots[PLAN..][..left].copy_from_slice(&steps[..left]);
        (slots[LEFT], slots[GOAL]) = (left as u32, goal.unwrap_or(0));
        slots[HOPELESS] = if goal.is_none() { slots[PLANNED_FOR] } else { 0 };
        // A step that the new plan also begins with goes on undisturbed.
        if let Some(old) =
            running.filter(|old| self.next_step(think, at).is_none_or(|(_, new)| new.index() != old.index()))
        {
            think.abort(old);
        }
        Some(goal.is_some())
    }

    fn is_searching(think: &Think, at: Slots) -> bool {
        think.planning.owner(think.slot) == Some(at.0)
    }

    /// Runs the next step. Returns whether it has ended.
    fn run_step(&self, think: &mut Think, at: Slots, (action, step): (usize, Child)) -> Result<bool, Pause> {
        match think.tick(step)? {
            Status::Running => return Ok(false),
            Status::Success => think.set(at, HAS_SUCCEEDED, 1),
            Status::Failure => {
                let allowed = max(think.after(self.definition.retry_delay, RETRY_DELAY), think.scene.now + 1);
                think.set(at, self.allowed_slot(action), allowed);
                think.set(at, LEFT, 0);
            }
        }
        think.poll();
        // A search begun during the step is for a state that has passed.
        self.drop_search(think, at);
        Ok(true)
    }

    fn drop_search(&self, think: &mut Think, at: Slots) {
        if Self::is_searching(think, at) {
            think.planning.end_search(think.slot);
            think.set(at, PLANNED_FOR, 0);
        }
    }
}

impl Behavior for GoapPlanner {
    fn slots(&self) -> usize {
        self.allowed_slot(self.domain.actions.len())
    }

    fn limit(&self, word: usize) -> Option<usize> {
        (word == LEFT).then_some(self.domain.max_depth as usize)
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        let running = |think: &Think| self.next_step(think, at).filter(|&(_, step)| think.is_running(step));
        if let Some(step) = running(think) {
            // Any question is asked before the step runs, so that waiting for the answer does not run it twice.
            if visit == Visit::Review {
                self.read_state(think, at)?;
            }
            self.run_step(think, at, step)?;
        }
        loop {
            if let Some((action, _)) = self.next_step(think, at).filter(|_| think.get(at, HAS_SUCCEEDED) != 0)
                && let Some(status) = self.complete_step(think, at, action)?
            {
                return Ok(status);
            }
            let digest = self.read_state(think, at)?;
            let WorldState { bits, numbers, goals, .. } = &think.planning.state;
            if goals.is_empty() {
                return Ok(Status::Success);
            }
            let can_go_on = self.next_step(think, at).is_some_and(|(action, step)| {
                think.is_running(step) || self.domain.actions[action].0.hold(*bits, numbers)
            });
            if digest == think.get(at, HOPELESS) {
                return Ok(Status::Failure);
            }
            if Self::is_searching(think, at) || !can_go_on || digest != think.get(at, PLANNED_FOR) {
                match self.plan(think, at, digest) {
                    None => think.leave_work(),
                    // The facts may have moved on during a long search, so the first step is checked again.
                    Some(_) if digest != think.get(at, PLANNED_FOR) && running(think).is_none() => {
                        self.read_state(think, at)?;
                        let (bits, numbers) = (think.planning.state.bits, &think.planning.state.numbers);
                        if !self
                            .next_step(think, at)
                            .is_some_and(|(action, _)| self.domain.actions[action].0.hold(bits, numbers))
                        {
                            think.set(at, LEFT, 0);
                            think.leave_work();
                        }
                    }
                    Some(false) => return Ok(Status::Failure),
                    Some(true) => {}
                }
                if think.planning.owner(think.slot).is_some() {
                    return Ok(Status::Running);
                }
            }
            match self.next_step(think, at) {
                Some(step)
                    if !think.is_running(step.1) && !think.is_overlong() && self.run_step(think, at, step)? => {}
                _ => return Ok(Status::Running),
            }
        }
    }

    fn stop(&self, think: &mut Think, at: Slots, _: Status) {
        self.drop_search(think, at);
        think.set(at, LEFT, 0);
        think.set(at, HAS_SUCCEEDED, 0);
    }

    /// Having a goal to work on is its leading condition, unless that is known to have no plan.
    fn opens(&self, think: &mut Think, at: Slots) -> Result<Option<bool>, Pause> {
        let digest = self.read_state(think, at)?;
        Ok(Some(!think.planning.state.goals.is_empty() && digest != think.get(at, HOPELESS)))
    }

    explained!();
}
