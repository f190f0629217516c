//! The cheapest GOAP plan, by A* over states of the facts. It can stop after any state.
//!
//! A search follows from its situation, so a snapshot holds only that and the number of states expanded. They are expanded
//! again after a restore.

use crate::base::codec::{are_below, stored};
use crate::base::hash::fold;
use crate::base::heap::Heap;
use crate::base::math::{has, max, min};

/// A goal that needs more states than this counts as having no plan.
const MAX_STATES: usize = 50_000;
const NONE: u32 = u32::MAX;

/// Some boolean facts, and their values.
#[derive(Clone, Copy, Default)]
pub struct Bits {
    pub mask: u128,
    pub values: u128,
}

impl Bits {
    pub fn put(&mut self, bit: usize, value: bool) {
        self.mask |= 1 << bit;
        self.values |= u128::from(value) << bit;
    }
}

/// Each with the orders that pass it. Longer ones come before their prefixes.
pub const OPERATORS: [(&str, u8); 6] =
    [("<=", 0b011), (">=", 0b110), ("==", 0b010), ("!=", 0b101), ("<", 0b001), (">", 0b100)];

#[derive(PartialEq)]
pub struct Comparison {
    pub fact: usize,
    /// The orders that pass: less, equal and greater, as three bits.
    pub orders: u8,
    pub value: f64,
}

impl Comparison {
    fn holds(&self, numbers: &[f64]) -> bool {
        self.passes(numbers[self.fact])
    }

    pub fn passes(&self, number: f64) -> bool {
        self.orders >> (u8::from(number >= self.value) + u8::from(number > self.value)) & 1 != 0
    }
}

#[derive(Default)]
pub struct Requirements {
    pub booleans: Bits,
    pub numbers: Vec<Comparison>,
}

impl Requirements {
    /// Visits the positions of the booleans among `bits`, and of the comparisons that are `picked`, which come first.
    fn each_want(&self, mut bits: u128, picked: &dyn Fn(&Comparison) -> bool, visit: &mut dyn FnMut(usize)) {
        self.numbers.iter().enumerate().filter(|(_, test)| picked(test)).for_each(|(position, _)| visit(position));
        while bits != 0 {
            let below = (bits - 1) & !bits;
            visit(self.numbers.len() + (self.booleans.mask & below).count_ones() as usize);
            bits &= bits - 1;
        }
    }

    #[inline]
    pub fn hold(&self, bits: u128, numbers: &[f64]) -> bool {
        bits & self.booleans.mask == self.booleans.values && self.numbers.iter().all(|test| test.holds(numbers))
    }
}

#[derive(Default)]
pub struct Effect {
    pub booleans: Bits,
    /// The fact, whether the value is added to it and does not replace it, and the value.
    pub numbers: Vec<(usize, bool, f64)>,
}

impl Effect {
    /// The boolean facts that it sets as `wanted` has them.
    fn gives(&self, wanted: &Requirements) -> u128 {
        self.booleans.mask & wanted.booleans.mask & !(self.booleans.values ^ wanted.booleans.values)
    }

    /// Whether it can make any part of `wanted` true.
    fn serves(&self, wanted: &Requirements) -> bool {
        self.gives(wanted) != 0
            || self.numbers.iter().any(|&(fact, ..)| wanted.numbers.iter().any(|test| test.fact == fact))
    }
}

#[derive(Default)]
pub struct Domain {
    pub actions: Vec<(Requirements, Effect)>,
    pub goals: Vec<Requirements>,
    pub max_depth: u32,
}

/// What an agent knows when it plans.
#[derive(Clone, Default)]
pub struct WorldState {
    pub bits: u128,
    pub numbers: Vec<f64>,
    /// Each action's cost; infinite if it may not be used.
    pub costs: Vec<f64>,
    /// The goals that are wanted and not yet met, the most important last.
    pub goals: Vec<u32>,
}
stored!(WorldState { bits, numbers, costs, goals });

#[derive(Clone, Copy, Default)]
struct State {
    bits: u128,
    cost: f64,
    parent: u32,
    /// The next state in the same hash chain.
    next: u32,
    action: u16,
    depth: u16,
}

#[derive(Clone, Default)]
pub struct PlanSearch {
    /// The first slot of the planner that this search belongs to, or 0 while it is free.
    pub owner: usize,
    pub situation: WorldState,
    /// For the goal in hand.
    expanded: u32,
    /// The actions that can matter to the goal in hand.
    useful: Vec<u32>,
    /// The least that the last step of any plan costs.
    last_step: f64,
    /// For each of the goal's wants, the least that meeting it costs when every action's cost is shared among the
    /// wants that it serves. So their sum never overestimates.
    shares: Vec<f64>,
    states: Vec<State>,
    /// Every state's numeric facts, one state after another.
    numbers: Vec<f64>,
    chains: Vec<u32>,
    open: Heap,
}
stored!(PlanSearch { owner, situation, expanded } skip { useful, last_step, shares, states, numbers, chains, open });

impl PlanSearch {
    /// Begins on the most important goal of the situation.
    pub fn start(&mut self) {
        self.states.clear();
        self.expanded = 0;
    }

    /// Whether its situation, which may come from a snapshot, is one of the same planner as `other`.
    pub fn is_like(&self, other: &WorldState, domain: &Domain) -> bool {
        let WorldState { numbers, costs, goals, .. } = &self.situation;
        numbers.len() == other.numbers.len()
            && costs.len() == domain.actions.len()
            && are_below(goals, domain.goals.len())
    }

    /// Returns `None` while the search goes on. Then it gives the goal, with the plan's actions in `plan` from the last
    /// to the first, or nothing if no goal has a plan.
    pub fn advance(
        &mut self,
        domain: &Domain,
        plan: &mut dyn FnMut(u32),
        ticks: &mut u32,
        limit: u32,
    ) -> Option<Option<u32>> {
        let mut owed = if self.states.is_empty() { std::mem::take(&mut self.expanded) } else { 0 };
        while self.expanded < owed || *ticks < limit {
            // Work that is done again has been paid for.
            let price = u32::from(self.expanded >= owed);
            let Some(&goal) = self.situation.goals.last() else { return Some(None) };
            let wanted = &domain.goals[goal as usize];
            if self.states.is_empty() {
                *ticks += price * self.begin_goal(domain, wanted);
            }
            let Some((_, key)) = self.open.pop().filter(|_| self.states.len() < MAX_STATES) else {
                self.situation.goals.pop();
                self.start();
                owed = 0;
                continue;
            };
            let mut at = key as u32 as usize;
            if !wanted.hold(self.states[at].bits, self.numbers_of(at)) {
                *ticks += price * self.expand(domain, wanted, at);
                self.expanded += 1;
                continue;
            }
            while at != 0 {
                plan(self.states[at].action.into());
                at = self.states[at].parent as usize;
            }
            return Some(Some(goal));
        }
        None
    }

    /// Leaves out the actions that serve neither the goal nor any action that does. A plan is no dearer without them.
    fn begin_goal(&mut self, domain: &Domain, goal: &Requirements) -> u32 {
        self.useful.clear();
        self.last_step = f64::INFINITY;
        let (mut wanted, mut done) = (Some(goal), 0);
        while let Some(requirements) = wanted {
            for (action, ((_, effect), &cost)) in domain.actions.iter().zip(&self.situation.costs).enumerate() {
                if cost.is_finite() && effect.serves(requirements) && !has(&self.useful, action as u32) {
                    self.useful.push(action as u32);
                    self.last_step = if done == 0 { min(self.last_step, cost) } else { self.last_step };
                }
            }
            wanted = self.useful.get(done).map(|&action| &domain.actions[action as usize].0);
            done += 1;
        }
        self.shares.clear();
        self.shares.resize(goal.booleans.mask.count_ones() as usize + goal.numbers.len(), f64::INFINITY);
        for &action in &self.useful {
            let (effect, mut served) = (&domain.actions[action as usize].1, 0.0);
            let serves = |fact: usize| effect.numbers.iter().any(|change| change.0 == fact);
            goal.each_want(effect.gives(goal), &|test| serves(test.fact), &mut |_| served += 1.0);
            let share = self.situation.costs[action as usize] / served;
            goal.each_want(effect.gives(goal), &|test| serves(test.fact), &mut |want| {
                self.shares[want] = min(self.shares[want], share)
            });
        }
        self.numbers.clear();
        self.numbers.extend_from_slice(&self.situation.numbers);
        self.open.clear();
        self.rehash(64);
        self.add(State { bits: self.situation.bits, ..State::default() }, 0.0);
        (8 + done * domain.actions.len() / 2) as u32
    }

    fn expand(&mut self, domain: &Domain, goal: &Requirements, at: usize) -> u32 {
        let (from, width) = (self.states[at], self.situation.numbers.len());
        let mut ticks = 6 + self.useful.len() as u32 / 2;
        for position in 0..self.useful.len() {
            let action = self.useful[position] as usize;
            let (requirements, effect) = &domain.actions[action];
            let bits = from.bits & !effect.booleans.mask | effect.booleans.values;
            if !requirements.hold(from.bits, self.numbers_of(at)) || bits == from.bits && effect.numbers.is_empty() {
                continue;
            }
            ticks += 4 + width as u32;
            let first = self.states.len() * width;
            self.numbers.truncate(first);
            self.numbers.extend_from_within(at * width..(at + 1) * width);
            for &(fact, adds, value) in &effect.numbers {
                self.numbers[first + fact] = if adds { self.numbers[first + fact] + value } else { value };
            }
            let (cost, depth) = (from.cost + self.situation.costs[action], from.depth + 1);
            let state = State { bits, cost, parent: at as u32, next: NONE, action: action as u16, depth };
            if goal.hold(bits, &self.numbers[first..]) {
                self.add(state, 0.0);
            } else if u32::from(depth) < domain.max_depth {
                let (unmet, mut least) = ((bits ^ goal.booleans.values) & goal.booleans.mask, 0.0);
                goal.each_want(unmet, &|test| !test.holds(&self.numbers[first..]), &mut |want| {
                    least += self.shares[want]
                });
                if least < f64::INFINITY {
                    self.add(state, max(least, self.last_step));
                }
            }
        }
        ticks
    }

    /// Adds a state whose numbers are the last in `numbers`, unless it is known by a plan as cheap and as short.
    fn add(&mut self, mut state: State, cost_left: f64) {
        let number = self.states.len();
        let chain = self.chain(state.bits, number);
        let mut at = self.chains[chain];
        while let Some(other) = self.states.get(at as usize) {
            let is_same = other.bits == state.bits && self.numbers_of(at as usize) == self.numbers_of(number);
            if is_same && other.cost <= state.cost && other.depth <= state.depth {
                return;
            }
            at = other.next;
        }
        state.next = std::mem::replace(&mut self.chains[chain], number as u32);
        self.states.push(state);
        // Of equal estimates, the nearer to the goal goes first, and then the older.
        self.open
            .push((state.cost + cost_left).to_bits(), u64::from((cost_left as f32).to_bits()) << 32 | number as u64);
        if number > self.chains.len() {
            self.rehash(4 * self.chains.len());
        }
    }

    fn rehash(&mut self, chains: usize) {
        self.chains.clear();
        self.chains.resize(chains, NONE);
        for number in 0..self.states.len() {
            let chain = self.chain(self.states[number].bits, number);
            self.states[number].next = std::mem::replace(&mut self.chains[chain], number as u32);
        }
    }

    fn chain(&self, bits: u128, state: usize) -> usize {
        digest(bits, self.numbers_of(state)) as usize & (max(self.chains.len(), 1) - 1)
    }

    #[inline]
    fn numbers_of(&self, state: usize) -> &[f64] {
        let width = self.situation.numbers.len();
        &self.numbers[state * width..(state + 1) * width]
    }
}

pub fn digest(bits: u128, numbers: &[f64]) -> u64 {
    numbers.iter().fold(fold((bits >> 64) as u64, bits as u64), |hash, number| fold(hash, number.to_bits()))
}
