//! Hierarchical state machines: entering, leaving and running states.

mod choose;
mod definition;
#[cfg(feature = "inspection")]
mod inspect;

#[cfg(feature = "inspection")]
pub use self::choose::Lock;
pub use self::definition::StateMachineNode;
use self::definition::{Ending, StateDefinition, TransitionDefinition};
use crate::base::names::Name;
use crate::brain::expr::Number;
use crate::brain::think::{Behavior, Pause, Slots, Status, Think, Tick, Visit};
use crate::mail::Topic;

/// How many states may end and hand over within one think.
const MAX_HOPS: usize = 8;
/// The machine itself is state 0, so its any-state transitions are simply inherited.
const TOP: usize = 0;

/// Slots: the active leaf, and how its body ended while the transitions that follow wait for the game.
const LEAF: usize = 0;
const ENDING: usize = 1;
/// During a change of state: where to, plus one, and from which leaf.
const CHANGING_TO: usize = 2;
const CHANGING_FROM: usize = 3;
const FIXED_SLOTS: usize = 4;

struct State {
    /// Its own name, and that joined to its ancestors' by dots.
    name: Name,
    path: Name,
    parent: usize,
    /// States are in document order, so its descendants run up to here.
    end: usize,
    /// The child entered by default. `TOP` for a leaf.
    initial: usize,
    own_transitions: std::ops::Range<usize>,
    /// For a leaf, its own and its inherited transitions, in the order in which they are asked.
    rules: Vec<usize>,
    /// What holds for it or for any of its ancestors, so that most thinks need not walk up to find out.
    speed: Option<Number>,
    has_lock: bool,
    has_timer: bool,
    has_update: bool,
    definition: StateDefinition,
}

struct Transition {
    owner: usize,
    to: usize,
    definition: TransitionDefinition,
}

#[derive(Default)]
pub struct Machine {
    states: Vec<State>,
    transitions: Vec<Transition>,
}

impl Machine {
    /// The slot of the step at which a state was entered. The next holds its last active child.
    fn entered_slot(state: usize) -> usize {
        FIXED_SLOTS + 2 * state
    }

    /// The slot of the step since which a transition's condition has held, plus one. 0 while it does not. For a
    /// transition on an event, it says whether that is being held.
    fn since_slot(&self, transition: usize) -> usize {
        FIXED_SLOTS + 2 * self.states.len() + transition
    }

    /// Whether `inner` is `outer` or lies inside it.
    fn holds(&self, outer: usize, inner: usize) -> bool {
        outer <= inner && inner < self.states[outer].end
    }

    /// `state` and its ancestors, deepest first, without the top.
    fn chain(&self, state: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(state), |&state| Some(self.states[state].parent)).take_while(|&state| state != TOP)
    }

    #[inline(always)]
    fn leaf(&self, slots: &[u32], at: Slots) -> usize {
        slots[at.0 + LEAF] as usize
    }

    /// The path of the active leaf.
    pub fn current(&self, slots: &[u32], at: Slots) -> Name {
        self.states[self.leaf(slots, at)].path
    }

    pub fn is_targetable(&self, slots: &[u32], at: Slots) -> bool {
        self.chain(self.leaf(slots, at)).all(|state| self.states[state].definition.targetable != Some(false))
    }

    pub fn paths(&self) -> impl Iterator<Item = Name> {
        self.states[1..].iter().map(|state| state.path)
    }

    /// Whether an active state has `name` as its name, its path or a tag.
    pub fn is_in(&self, slots: &[u32], at: Slots, name: Name) -> bool {
        self.chain(self.leaf(slots, at)).map(|state| &self.states[state]).any(|state| {
            state.name == name || state.path == name || state.definition.tags.iter().flatten().any(|tag| tag.0 == name)
        })
    }

    fn begin_change(think: &mut Think, at: Slots, to: usize) {
        think.set(at, CHANGING_TO, to as u32 + 1);
        think.set(at, CHANGING_FROM, think.get(at, LEAF));
    }

    /// Leaves the active states that do not contain the new one, and enters those down to it and on to a leaf.
    fn finish_change(&self, think: &mut Think, at: Slots) -> Result<(), Pause> {
        let Some(to) = (think.get(at, CHANGING_TO) as usize).checked_sub(1) else { return Ok(()) };
        let old = think.get(at, CHANGING_FROM) as usize;
        if let Some(body) = self.states[old].definition.r#do {
            think.abort(body);
        }
        think.let_game_catch_up()?;
        let mut state = self.leave(think, at, to);
        think.let_game_catch_up()?;
        think.set(at, CHANGING_TO, 0);
        while state != to {
            state = self.chain(to).find(|&inner| self.states[inner].parent == state).unwrap_or(to);
            self.enter(think, at, state);
        }
        while self.states[state].initial != TOP {
            let last = think.get(at, Self::entered_slot(state) + 1) as usize;
            let remembers =
                self.states[state].definition.history == Some(true) && last > state && self.holds(state, last);
            state = if remembers { last } else { self.states[state].initial };
            self.enter(think, at, state);
        }
        think.set(at, LEAF, state as u32);
        think.has_changed_state = true;
        think.post(Topic::State, [self.states[state].path.0, self.states[old].path.0, 0]);
        Ok(())
    }

    /// Leaves states until one strictly contains `to`, and returns that one.
    fn leave(&self, think: &mut Think, at: Slots, to: usize) -> usize {
        let mut state = self.leaf(&think.mind.slots, at);
        while state != TOP && (state == to || !self.holds(state, to)) {
            think.run_hook(&self.states[state].definition.on_exit, false);
            think.post(Topic::Exit, [self.states[state].path.0, 0, 0]);
            state = self.states[state].parent;
        }
        think.set(at, LEAF, state as u32);
        think.has_changed_state = true;
        state
    }

    fn enter(&self, think: &mut Think, at: Slots, state: usize) {
        think.set(at, Self::entered_slot(state), think.scene.now);
        think.set(at, Self::entered_slot(self.states[state].parent) + 1, state as u32);
        self.reset_timers(think, at, state);
        think.post(Topic::Enter, [self.states[state].path.0, 0, 0]);
        think.run_hook(&self.states[state].definition.on_enter, false);
    }

    fn reset_timers(&self, think: &mut Think, at: Slots, state: usize) {
        for number in self.states[state].own_transitions.clone() {
            think.set(at, self.since_slot(number), 0);
        }
    }

    /// Runs the update hooks of `state` and its ancestors, outermost first.
    #[inline(always)]
    fn update(&self, think: &mut Think, state: usize) {
        if self.states[state].has_update {
            self.run_updates(think, state);
        }
    }

    #[inline(never)]
    fn run_updates(&self, think: &mut Think, state: usize) {
        self.update(think, self.states[state].parent);
        think.run_hook(&self.states[state].definition.on_update, true);
    }
}

impl Behavior for Machine {
    fn slots(&self) -> usize {
        self.since_slot(self.transitions.len())
    }

    fn limit(&self, word: usize) -> Option<usize> {
        match word {
            LEAF | CHANGING_FROM => Some(self.states.len() - 1),
            CHANGING_TO => Some(self.states.len()),
            _ => None,
        }
    }

    fn start(&self, think: &mut Think, at: Slots) {
        self.reset_timers(think, at, TOP);
        Self::begin_change(think, at, TOP);
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        if visit == Visit::First {
            self.finish_change(think, at)?;
        }
        // A machine that has only just started takes no transition, unless an event would otherwise pass it by.
        let has_event = think.mind.event != Name::default() && !think.mind.is_event_taken;
        if (visit == Visit::Review || visit == Visit::First && has_event) && think.get(at, ENDING) == 0 {
            match self.choose(think, at, None)? {
                Some(to) => Self::begin_change(think, at, to),
                None => self.update(think, self.leaf(&think.mind.slots, at)),
            }
        }
        let outer_speed = think.speed;
        for hops in 0.. {
            if think.get(at, CHANGING_TO) != 0 {
                self.finish_change(think, at)?;
            }
            let leaf = self.leaf(&think.mind.slots, at);
            let state = &self.states[leaf].definition;
            think.speed = outer_speed;
            think.set_speed(self.states[leaf].speed);
            if think.get(at, ENDING) == 0 {
                let had_lasted = visit == Visit::Review && state.r#do.is_some_and(|body| think.is_running(body));
                let outcome = match state.r#do {
                    _ if hops == MAX_HOPS || hops > 0 && think.is_overlong() => break,
                    Some(body) => think.tick(body)?,
                    None if state.end.is_some() => Status::Success,
                    None => Status::Running,
                };
                if outcome == Status::Running {
                    break;
                }
                if let Some(ending) = state.end {
                    return Ok((ending == Ending::Success).into());
                }
                think.set(at, ENDING, outcome as u32 + 1);
                if had_lasted {
                    think.think_again_soon();
                }
            }
            let next = self.choose(think, at, Some(think.get(at, ENDING) == Status::Success as u32 + 1))?;
            think.set(at, ENDING, 0);
            // With nowhere to go, the body starts again at the next think.
            let Some(to) = next else { break };
            Self::begin_change(think, at, to);
        }
        if self.states[self.leaf(&think.mind.slots, at)].has_timer {
            self.set_alarms(think, at);
        }
        Ok(Status::Running)
    }

    fn stop(&self, think: &mut Think, at: Slots, _: Status) {
        self.leave(think, at, TOP);
        think.set(at, ENDING, 0);
    }

    fn as_machine(&self) -> Option<&Machine> {
        Some(self)
    }
}
