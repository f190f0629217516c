//! How a state machine is written, and how its nested states become one flat table.

use super::{Machine, State, TOP, Transition};
use crate::base::names::{Name, unknown};
use crate::base::text::join;
use crate::brain::compile::Compiler;
use crate::brain::expr::{Duration, Number, Test};
use crate::brain::nodes::{Build, Child, Hook};
use crate::brain::source::{Entries, Json, Kind, Read, Text, choice, definition, written_as};
use crate::brain::think::Behavior;

const MAX_PARTS: usize = 2048;

definition! {
    /// A state machine, whose states may hold states or any other node.
    pub struct StateMachineNode {
        /// The first state. The default is the first one written.
        initial: Option<StateName>,
        /// The states, by name.
        states: Entries<StateDefinition>,
        /// Transitions from any state.
        transitions: Option<Vec<TransitionDefinition>>,
    }
}

definition! {
    /// A state. It has either `do`, or `states` of its own, or neither.
    pub struct StateDefinition {
        /// The node that runs in this state. If it ends and no transition follows, it starts again at the next think.
        pub r#do: Option<Child>,
        /// The agent's speed in this state.
        pub speed: Option<Number>,
        /// Labels for `isInState`.
        pub tags: Option<Vec<Text>>,
        /// The state is not left sooner, except by `force`. An event that it has a transition for waits until then.
        pub min_duration: Option<Duration>,
        /// If false, the state is not left until its `do` ends, except by its own `after` or by `force`.
        pub interruptible: Option<bool>,
        /// Ends the whole machine with this result, once `do` has ended.
        pub end: Option<Ending>,
        /// If false, nobody senses or targets the agent in this state, as suits the dead. It counts in the outermost machine.
        pub targetable: Option<bool>,
        /// Done on entry.
        pub on_enter: Option<Hook>,
        /// Done at each later think in the state, a parent's before its child's.
        pub on_update: Option<Hook>,
        /// Done on exit.
        pub on_exit: Option<Hook>,
        /// The first inner state. The default is the first one written.
        initial: Option<StateName>,
        /// On entry, go back to the inner state that was active last.
        pub history: Option<bool>,
        /// Inner states, which inherit this state's transitions.
        states: Option<Entries<StateDefinition>>,
        /// Ways out.
        transitions: Option<Vec<TransitionDefinition>>,
    }
}

definition! {
    /// A way out of a state. It is taken when everything that it gives is satisfied.
    pub struct TransitionDefinition {
        /// The next state: a name, or a path such as `"attack.melee"`.
        to: StateName,
        /// A condition.
        pub when: Option<Test>,
        /// `when` must have held for this long in a row.
        pub r#for: Option<Duration>,
        /// The state must have lasted this long.
        pub after: Option<Duration>,
        /// An event's name; or `"success"`, `"failure"` or `"done"` for the end of the state's `do`.
        pub on: Option<Trigger>,
        /// The probability, from 0 to 1, of being taken within a second while the rest holds; with `on`, of being
        /// taken each time.
        pub chance: Option<Chance>,
        /// The lower goes first, and the default is 0. Ties go to the deeper state, then to the first written.
        priority: Option<f64>,
        /// Ignore `minDuration` and `interruptible`.
        pub force: Option<bool>,
        /// Leave and enter the next state even if it is active. The default is true with `on`, and from a state to itself.
        pub reenter: Option<bool>,
    }
}

choice! {
    /// The result that a machine ends with.
    pub enum Ending {
        Success = "success",
        Failure = "failure",
    }
}

#[derive(Clone, Copy, Default)]
pub enum Trigger {
    #[default]
    Done,
    Outcome(bool),
    Event(Name),
}
written_as!(Trigger => String);

impl Read for Trigger {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        match json.text() {
            "done" => Self::Done,
            "success" | "failure" => Self::Outcome(json.text() == "success"),
            "" => compiler.refuse(json, &["expected an event's name"]),
            _ => {
                let Text(event) = Text::read(json, compiler);
                compiler.note_event(json.text(), event);
                Self::Event(event)
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Chance(pub Number);
written_as!(Chance => NumberExpression);

impl Read for Chance {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        if json.number().is_some_and(|chance| chance > 1.0) {
            compiler.fault(json, &["must be from 0 to 1, not per cent"]);
        }
        Self(Number::read(json, compiler))
    }
}

/// A state's name, kept with where it was written until all the states are known.
#[derive(Default)]
pub struct StateName {
    text: String,
    position: usize,
}
written_as!(StateName => String);

impl Read for StateName {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        match compiler.expect(json, Kind::Text, "a state's name") {
            true => Self { text: join(&[json.text()]), position: json.position() },
            false => Self::default(),
        }
    }
}

impl Build for StateMachineNode {
    fn build<'a>(self, json: Json<'a>, compiler: &mut Compiler<'a>) -> Box<dyn Behavior> {
        let Self { initial, states, transitions } = self;
        let mut machine = Machine::default();
        let top = StateDefinition { initial, states: Some(states), transitions, ..StateDefinition::default() };
        machine.add_state(Name::default(), TOP, top, json, compiler);
        // The top is no state of the author's.
        if machine.states.len() - 1 > MAX_PARTS || machine.transitions.len() > MAX_PARTS {
            compiler.fault(json, &["a machine has at most 2048 states and 2048 transitions"]);
        } else {
            machine.link(compiler);
        }
        Box::new(machine)
    }
}

impl Machine {
    fn add_state(
        &mut self,
        name: Name,
        parent: usize,
        mut definition: StateDefinition,
        json: Json,
        compiler: &mut Compiler,
    ) {
        let index = self.states.len();
        let names = &compiler.library.names;
        let path = match parent {
            TOP => name,
            _ => compiler.intern(json, &join(&[names.text(self.states[parent].path), ".", names.text(name)])),
        };
        let (children, transitions) = (definition.states.take(), definition.transitions.take());
        if children.is_some() && (definition.r#do.is_some() || definition.end.is_some()) {
            compiler.fault(json, &["a state with \"states\" cannot have \"do\" or \"end\"; give them to its children"]);
        }
        let outer = self.states.get(parent);
        self.states.push(State {
            speed: definition.speed.or(outer.and_then(|outer| outer.speed)),
            has_lock: definition.min_duration.is_some()
                || definition.interruptible == Some(false)
                || outer.is_some_and(|outer| outer.has_lock),
            has_timer: false,
            has_update: definition.on_update.is_some() || outer.is_some_and(|outer| outer.has_update),
            name,
            path,
            parent,
            end: 0,
            initial: TOP,
            own_transitions: self.transitions.len()..self.transitions.len() + transitions.as_ref().map_or(0, Vec::len),
            rules: Vec::new(),
            definition,
        });
        for definition in transitions.into_iter().flatten() {
            self.transitions.push(Transition { owner: index, to: TOP, definition });
        }
        if let (Some(Entries(children)), Some(written)) = (children, json.get("states")) {
            if children.is_empty() {
                compiler.fault(written, &["expected at least one state"]);
            }
            for (name, child) in children {
                let json = written.get(compiler.library.names.text(name)).unwrap_or(written);
                self.states[index].initial = index + 1;
                self.add_state(name, index, child, json, compiler);
            }
        }
        self.states[index].end = self.states.len();
    }

    /// Resolves the names of states, and orders each leaf's transitions.
    fn link(&mut self, compiler: &mut Compiler) {
        for number in 0..self.transitions.len() {
            let Transition { owner, definition, .. } = &self.transitions[number];
            self.transitions[number].to = self.resolve(&definition.to, *owner, false, compiler);
        }
        for state in 0..self.states.len() {
            if let Some(initial) = &self.states[state].definition.initial {
                self.states[state].initial = self.resolve(initial, state, true, compiler);
            }
            let rank = |number: usize| {
                let transition = &self.transitions[number];
                (transition.definition.priority.unwrap_or(0.0), -(transition.owner as i32))
            };
            let mut rules = Vec::new();
            for number in
                (0..self.transitions.len()).filter(|&number| self.holds(self.transitions[number].owner, state))
            {
                rules.insert(rules.partition_point(|&other| rank(other) <= rank(number)), number);
            }
            self.states[state].has_timer = self.states[state].has_lock
                || rules.iter().any(|&rule| self.transitions[rule].definition.after.is_some());
            self.states[state].rules = rules;
        }
    }

    /// Looks among the siblings of `from`, then further out, and last for the one state anywhere with that name.
    fn resolve(&self, wanted: &StateName, from: usize, children_only: bool, compiler: &mut Compiler) -> usize {
        let names = &compiler.library.names;
        let candidates = || (1..self.states.len()).filter(|&state| !children_only || self.states[state].parent == from);
        let is_called = |&state: &usize| names.text(self.states[state].name) == wanted.text;
        let nearby = self.chain(from).find_map(|scope| {
            candidates().filter(is_called).find(|&state| self.states[state].parent == self.states[scope].parent)
        });
        let by_path = || candidates().find(|&state| names.text(self.states[state].path) == wanted.text);
        let mut anywhere = candidates().filter(is_called);
        let problem = match (nearby.or_else(by_path), anywhere.next(), anywhere.next()) {
            (Some(state), ..) | (None, Some(state), None) => return state,
            (None, Some(state), Some(_)) => join(&[
                "several states are called \"",
                &wanted.text,
                "\"; write a path such as \"",
                names.text(self.states[state].path),
                "\"",
            ]),
            (None, None, _) => {
                let known = candidates().flat_map(|state| [self.states[state].name, self.states[state].path]);
                unknown("state", &wanted.text, &mut known.map(|name| names.text(name)))
            }
        };
        drop(anywhere);
        // Position 0 means that the name was missing, which has been reported already.
        if wanted.position != 0 {
            compiler.fault_at(wanted.position, problem);
        }
        TOP
    }
}
