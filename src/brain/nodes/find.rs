//! Keeping the answer to a query.

use super::Build;
use crate::base::handle::Handle;
use crate::brain::compile::Compiler;
use crate::brain::expr::{Location, Type, Variable};
use crate::brain::query::{Outcome, Query, query_definition};
use crate::brain::source::{Json, Text};
use crate::brain::think::{Behavior, InstantAction, Pause, Slots, Status, Think, Tick, UNSLICED, Visit, explained};
use crate::brain::vars::Value;

query_definition! {
    /// Finds the best agent or place, keeps it, and succeeds. Fails if none passes. Finding one is its leading condition.
    /// Short of budget, it runs for several steps.
    pub struct FindNode {
        /// A variable for the answer: an agent variable, which becomes null if there is none, or a point variable. With
        /// `"target"`, the answer becomes the agent's target.
        into: Text,
    }
}

struct Find {
    query: Query,
    /// `None` for the target.
    answer: Option<(Variable, Type)>,
}

impl<'a> Compiler<'a> {
    /// The declared variable that `json` names, which must be of one of these kinds.
    pub(super) fn variable_of(&mut self, json: Json<'a>, kinds: &[Type], problem: &str) -> Option<(Variable, Type)> {
        let (faults, term) = (self.fault_count(), self.term(json, Type::Any, false));
        let variable = self.as_variable(term).filter(|_| kinds.contains(&term.kind));
        if variable.is_none() && self.fault_count() == faults {
            self.fault(json, &[problem]);
        }
        variable.map(|variable| (variable, term.kind))
    }
}

impl Build for FindNode {
    fn build<'a>(self, json: Json<'a>, compiler: &mut Compiler<'a>) -> Box<dyn Behavior> {
        let answer = json.get("into").and_then(|into| match self.among.are_agents() {
            false => compiler.variable_of(into, &[Type::Point], "expected a point variable"),
            true if into.text() == "target" => None,
            true => compiler.variable_of(into, &[Type::Agent, Type::Point], "expected an agent or point variable"),
        });
        Box::new(Find { query: self.compile(json, compiler), answer })
    }
}

impl Find {
    #[inline(never)]
    fn find(&self, think: &mut Think, keeps: bool) -> Status {
        let best = match self.query.ask(think) {
            Outcome::Found(best) => Some(best),
            Outcome::Nothing => None,
            Outcome::Unfinished => return Status::Running,
        };
        let agent = best.map_or(Handle::NONE, |best| best.agent);
        match (&self.answer, best) {
            _ if !keeps => {}
            (&Some((variable, Type::Agent)), _) => think.store(variable, Value::Agent(agent)),
            (&Some((variable, _)), Some(best)) => think.store_point(variable, best),
            (Some(_), None) => {}
            (None, _) => think.prefer_target(agent),
        }
        best.is_some().into()
    }
}

impl Think<'_, '_> {
    #[inline(never)]
    pub(super) fn store_point(&mut self, variable: Variable, place: Location) {
        self.store(variable, self.point_value(place));
    }

    #[inline(never)]
    fn prefer_target(&mut self, agent: Handle) {
        let scene = &mut *self.scene;
        scene.perception.prefer_target(self.slot, agent, scene.bodies, scene.now);
        self.target =
            scene.perception.target(self.slot, scene.bodies).map(|(agent, position)| Location::of(agent, position));
    }
}

impl Behavior for Find {
    fn tick(&self, think: &mut Think, _: Slots, _: Visit) -> Tick {
        Ok(self.find(think, true))
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        Ok(Some(self.find(think, false) == Status::Success))
    }

    fn is_bare(&self) -> bool {
        true
    }

    fn as_instant(&self) -> Option<&dyn InstantAction> {
        Some(self)
    }

    explained!();
}

impl InstantAction for Find {
    /// What follows a hook that runs once needs the answer.
    fn perform(&self, think: &mut Think) {
        let allowance = std::mem::replace(&mut think.allowance, UNSLICED);
        self.find(think, true);
        think.allowance = allowance;
    }

    fn repeat(&self, think: &mut Think) {
        self.find(think, true);
    }
}

#[cfg(feature = "inspection")]
mod inspect {
    use super::*;
    use crate::brain::inspect::types::{Blocked, Evaluation};
    use crate::brain::inspect::{Explain, Probe};

    impl Explain for Find {
        fn obstacle(&self, _: &mut Probe, _: Slots, _: usize) -> Option<Blocked> {
            Some(Blocked::by(Evaluation::beyond("candidates", 0.0, ">", 0.0)))
        }

        fn query(&self) -> Option<&Query> {
            Some(&self.query)
        }
    }
}
