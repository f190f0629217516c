//! Nodes that act at once and always succeed, and so can serve as hooks.

use super::Build;
use crate::base::handle::Handle;
use crate::base::names::Name;
use crate::brain::compile::Compiler;
use crate::brain::expr::{Expr, Number, Place, Type, Variable, member_bit};
use crate::brain::source::{Deferred, Json, Read, Text, choice, definition};
use crate::brain::think::{Behavior, Form, InstantAction, Slots, Status, Think, Tick, Visit};
use crate::brain::vars::Value;
use crate::mail::Topic;

macro_rules! instant {
    ($($kind:ty),+) => {
        $(impl Behavior for $kind {
            fn tick(&self, think: &mut Think, _: Slots, _: Visit) -> Tick {
                self.perform(think);
                Ok(Status::Success)
            }

            fn form(&mut self, _: &mut Compiler) -> Form {
                Form::Instant
            }

            fn as_instant(&self) -> Option<&dyn InstantAction> {
                Some(self)
            }
        })+
    };
}
instant!(Assignment, SendNode, SignalNode, AlertNode);

definition! {
    /// Sets a variable.
    pub struct SetNode {
        /// The variable: `"hp"`, `"team.alert"` or `"world.wave"`.
        var: Text,
        /// A constant or an expression of the variable's type. A point variable takes any place, such as `"target"`.
        value: Deferred<0>,
    }
}

struct Assignment {
    variable: Variable,
    kind: Type,
    value: Expr,
    place: Place,
}

impl Build for SetNode {
    fn build<'a>(self, json: Json<'a>, compiler: &mut Compiler<'a>) -> Box<dyn Behavior> {
        let mut assignment =
            Assignment { variable: Variable::Own(0), kind: Type::Any, value: Expr::default(), place: Place::Me };
        if let (Some(var), Some(value)) = (json.get("var"), json.get("value")) {
            let faults = compiler.fault_count();
            let term = compiler.term(var, Type::Any, false);
            match compiler.as_variable(term).filter(|_| term.kind != Type::Any) {
                Some(variable) => (assignment.variable, assignment.kind) = (variable, term.kind),
                None if compiler.fault_count() == faults => compiler.fault(var, &["expected a declared variable"]),
                None => {}
            }
            let members_read = compiler.program.members_read;
            match assignment.kind {
                Type::Point => assignment.place = Place::read(value, compiler),
                kind => assignment.value = compiler.term(value, kind, false).expr,
            }
            // To set `visible` to `target.visible` is to copy the member, not to mistake it for the variable.
            compiler.program.members_read &= members_read | !member_bit(var.text());
        }
        Box::new(assignment)
    }
}

impl InstantAction for Assignment {
    #[inline(always)]
    fn perform(&self, think: &mut Think) {
        let value = match self.kind {
            Type::Point => match think.locate(self.place) {
                Some(spot) => think.point_value(spot),
                None => return,
            },
            kind => match (kind, think.value_inline(self.value)) {
                (Type::Boolean, value) => Value::Boolean(value != 0.0),
                (Type::Symbol, value) => Value::Symbol(Name(value as u32)),
                (Type::Agent, value) => Value::Agent(Handle(value as u32)),
                (_, value) => Value::Number(value),
            },
        };
        think.store(self.variable, value);
    }
}

choice! {
    /// Who gets an event.
    pub enum Audience {
        Me = "self",
        Target = "target",
        Team = "team",
    }
}

definition! {
    /// Sends an event, which a transition's `on` or the expression `event == 'name'` picks up.
    pub struct SendNode {
        /// The event's name.
        event: Text,
        /// `"self"` (the default), `"target"`, or `"team"` for all the others on its team.
        to: Option<Audience>,
        /// For a team, only those within this distance.
        range: Option<Number>,
    }
}

impl InstantAction for SendNode {
    fn perform(&self, think: &mut Think) {
        let event = self.event.0;
        think.poll();
        match self.to.unwrap_or_default() {
            Audience::Me => think.mind.receive(event),
            Audience::Target => think.outbox.extend(think.target.map(|target| (target.agent, event))),
            Audience::Team => {
                let (range, teams) = (think.length(self.range, f32::INFINITY), 1 << think.body().team);
                let (position, me, bodies) = (think.position(), think.agent, &*think.scene.bodies);
                let outbox = &mut *think.outbox;
                think.ticks += think.scene.perception.each_within(bodies, teams, position, range, &mut |slot, _| {
                    outbox.extend(Some(bodies.handle(slot)).filter(|&agent| agent != me).map(|agent| (agent, event)));
                });
            }
        }
    }
}

definition! {
    /// Tells the game something, through the world's `signal` event.
    pub struct SignalNode {
        /// What the listener receives.
        signal: Text,
    }
}

impl InstantAction for SignalNode {
    fn perform(&self, think: &mut Think) {
        think.post(Topic::Signal, [self.signal.0.0, 0, 0]);
    }
}

definition! {
    /// Tells the allies nearby about the agent's target, or else about its last known place. They get `alerted`.
    pub struct AlertNode {
        /// How far the call carries, walls or not.
        range: Number,
    }
}

impl InstantAction for AlertNode {
    fn perform(&self, think: &mut Think) {
        let range = think.length(Some(self.range), 0.0);
        think.poll();
        think.scene.perception.alert(think.slot, range, think.scene.bodies, think.scene.now);
    }
}
