//! The leaves that call on the game: named conditions and actions.

use super::Build;
use crate::base::names::{Guess, unknown};
use crate::base::text::{Scanner, join};
use crate::brain::compile::Compiler;
use crate::brain::expr::{Binding, Test};
use crate::brain::library::Meaning;
use crate::brain::source::{Json, Read, Text, definition, written_as};
use crate::brain::think::{Behavior, Form, InstantAction, Pause, Slots, Status, Think, Tick, Visit, explained};

/// Values for a condition, an action or a subtree. The string `"$name"` stands for a parameter of the enclosing subtree.
#[derive(Default)]
pub struct Params {
    pub bindings: Vec<Binding>,
    json: String,
}
written_as!(Params => ParamsLiteral);

impl Read for Params {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        let outer = std::mem::take(&mut compiler.bindings);
        let bound = |text: &str| outer.iter().find(|binding| is_reference(text, &binding.name));
        let written = |json: Json| {
            let mut text = String::new();
            json.write(&mut text, &|text| bound(text).map(|binding| &*binding.json));
            text
        };
        let mut bindings = Vec::new();
        for member in compiler.entries(json) {
            let (found, mut text) = (bound(member.text()), Scanner::new(member.text()));
            if found.is_none() && text.eat("$") {
                let mut guess = Guess::new(text.rest);
                if guess.among(outer.iter().map(|binding| &*binding.name)).best.is_some() {
                    compiler.complain(member, guess.complaint("parameter"));
                }
            }
            let term = found.map_or_else(|| compiler.literal(member), |binding| binding.term);
            bindings.push(Binding { name: join(&[member.key()]), term, json: written(member) });
        }
        let params = Self { bindings, json: written(json) };
        compiler.bindings = outer;
        compiler.params_bytes += params.json.len();
        params
    }
}

fn is_reference(text: &str, parameter: &str) -> bool {
    let mut text = Scanner::new(text);
    text.eat("$") && text.rest == parameter
}

fn params_json(params: &Option<Params>) -> String {
    join(&[params.as_ref().map_or("{}", |params| &params.json)])
}

fn find_handler(name: Text, is_action: bool, json: Json, compiler: &mut Compiler) -> Option<u32> {
    let (Text(name), at) = (name, json.get("name")?);
    compiler.library.find_handler(compiler.library.names.text(name), is_action).or_else(|| {
        let (kind, call) = if is_action { ("action", "defineAction") } else { ("condition", "defineCondition") };
        let complaint =
            unknown(kind, compiler.library.names.text(name), &mut compiler.library.handler_names(is_action));
        compiler.refuse(at, &[&complaint, " (", call, " comes before defineBrain)"])
    })
}

definition! {
    /// Succeeds if a condition holds, and fails if not.
    pub struct ConditionNode {
        /// A condition given to `defineCondition`. With `when`, it is only a label.
        name: Option<Text>,
        /// Passed to the named condition. An expression reads them by name.
        params: Option<Params>,
        /// An expression, in place of a named condition.
        when: Option<Test>,
    }
}

struct Condition(Test);

impl Build for ConditionNode {
    fn build<'a>(self, json: Json<'a>, compiler: &mut Compiler<'a>) -> Box<dyn Behavior> {
        let named = |compiler: &mut Compiler| {
            let Some(name) = self.name else {
                return compiler.refuse(json, &["a Condition needs \"name\" or \"when\""]);
            };
            let (handler, text) = (find_handler(name, false, json, compiler)?, params_json(&self.params));
            let term = compiler.condition(handler, self.params.unwrap_or_default().bindings, text);
            term.map(|term| Test(term.expr)).map_or_else(|error| compiler.report(json, error), Some)
        };
        Box::new(Condition(self.when.or_else(|| named(compiler)).unwrap_or_default()))
    }
}

impl Behavior for Condition {
    fn tick(&self, think: &mut Think, _: Slots, _: Visit) -> Tick {
        think.test(self.0).map(Status::from)
    }

    fn form(&mut self, _: &mut Compiler) -> Form {
        Form::Test(self.0)
    }
}

definition! {
    /// Runs one of the game's actions. In a hook it is started, and aborted at once if it does not end by itself.
    pub struct ActionNode {
        /// An action given to `defineAction`.
        name: Text,
        /// Passed to its handlers.
        params: Option<Params>,
    }
}

struct Action {
    site: u32,
}

/// The slot that holds the run's index plus one, or 0 before it has started.
const RUN: usize = 0;

impl Build for ActionNode {
    fn build<'a>(self, json: Json<'a>, compiler: &mut Compiler<'a>) -> Box<dyn Behavior> {
        let handler = find_handler(self.name, true, json, compiler).unwrap_or_default();
        let site = compiler.library.add_site(handler, params_json(&self.params));
        Box::new(Action { site })
    }
}

impl Behavior for Action {
    fn slots(&self) -> usize {
        1
    }

    fn tick(&self, think: &mut Think, at: Slots, _: Visit) -> Tick {
        let run = think.get(at, RUN).wrapping_sub(1);
        if think.mail.is_going(run) {
            return Ok(Status::Running);
        }
        think.poll();
        if think.mail.was_cut(run) {
            self.stop(think, at, Status::Running);
        }
        if think.get(at, RUN) == 0 {
            if think.is_stunned() {
                return Ok(Status::Running);
            }
            if self.opens(think, at)? == Some(false) {
                return Ok(Status::Failure);
            }
            let Some(run) = think.mail.start(think.agent, self.site) else { return Ok(Status::Failure) };
            think.set(at, RUN, run + 1);
        }
        think.mail.status(think.get(at, RUN) - 1).ok_or(Pause::Here)
    }

    fn stop(&self, think: &mut Think, at: Slots, _: Status) {
        if let Some(run) = think.get(at, RUN).checked_sub(1) {
            think.is_ahead_of_game |= think.mail.status(run) == Some(Status::Running) && !think.mail.was_cut(run);
            think.mail.release(run);
            think.set(at, RUN, 0);
        }
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        if !matches!(think.library.handler_at(self.site).meaning, Meaning::Action(true, _)) {
            return Ok(None);
        }
        let answer = think.ask(self.site);
        think.answered(Some(answer))
    }

    fn drop_work(&self, think: &mut Think, at: Slots) {
        think.mail.cut_short(think.get(at, RUN).wrapping_sub(1));
    }

    fn as_instant(&self) -> Option<&dyn InstantAction> {
        Some(self)
    }

    explained!();
}

impl InstantAction for Action {
    fn perform(&self, think: &mut Think) {
        think.poll();
        if let Some(run) = think.mail.start(think.agent, self.site) {
            think.mail.release(run);
            think.is_ahead_of_game = true;
        }
    }
}

#[cfg(feature = "inspection")]
mod inspect {
    use super::*;
    use crate::brain::inspect::types::{Blocked, Evaluation, ReadValue};
    use crate::brain::inspect::{Explain, Probe};
    use crate::mail::Answer;

    impl Explain for Action {
        fn obstacle(&self, probe: &mut Probe, _: Slots, _: usize) -> Option<Blocked> {
            let library = probe.think.library;
            let text = join(&[library.names.text(library.handler_at(self.site).name), ".canStart"]);
            let value = probe.think.mind.answer(self.site).map(|answer| ReadValue::Boolean(answer == Answer::Success));
            Some(Blocked::by(Evaluation { text, value, readings: Vec::new() }))
        }
    }
}
