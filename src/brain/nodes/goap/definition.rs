//! How a GOAP planner is written, and how its facts become bits and numbers.

use super::search::{Comparison, Domain, Effect, OPERATORS, Requirements};
use super::{Fact, GoapPlanner};
use crate::base::text::{Scanner, join};
use crate::brain::compile::Compiler;
use crate::brain::expr::{Number, Score, Test, Type};
use crate::brain::nodes::{Build, Child};
use crate::brain::source::{Deferred, Entries, Item, Json, Kind, definition, parse_number};
use crate::brain::think::Behavior;

const MAX_BOOLEANS: usize = 128;
const MAX_NUMBERS: usize = 32;
const MAX_PARTS: usize = 256;
const DEPTHS: std::ops::RangeInclusive<f64> = 1.0..=64.0;

definition! {
    /// Goal-oriented action planning. It finds the cheapest plan for the most important goal that has one, and runs
    /// it. A failed step or a changed fact makes a new plan. It succeeds when the goal is met, and fails with no plan.
    pub struct PlannerNode {
        /// Facts worked out by expressions, by name. Every number or boolean variable is a fact too.
        facts: Option<Entries<Deferred<0>>>,
        /// What the agent can do, by name.
        pub(super) actions: Entries<PlannerAction>,
        /// What it wants, by name.
        pub(super) goals: Entries<PlannerGoal>,
        /// The most steps in a plan, up to 64. The default is 10.
        max_depth: Option<f64>,
        /// When a step succeeds, make its changes to the variables. The default is true; turn it off if the game does.
        pub(super) apply_effects: Option<bool>,
        /// The seconds for which a step that has failed is left out of plans. The default is 0.5.
        pub(super) retry_delay: Option<Number>,
    }
}

definition! {
    /// One possible step of a plan.
    pub struct PlannerAction {
        /// What must be true first, such as `{ "hasWeapon": true, "ammo": ">= 1" }`.
        requires: Option<Entries<Deferred<1>>>,
        /// The facts that it sets, such as `{ "ammo": 30 }`.
        set: Option<Entries<Deferred<2>>>,
        /// What it adds to facts, such as `{ "ammo": -1 }`.
        add: Option<Entries<f64>>,
        /// Worked out when a plan is made. The default is 1.
        pub(super) cost: Option<Score>,
        /// It is left out of plans while this is false.
        pub(super) when: Option<Test>,
        /// What runs.
        pub(super) r#do: Child,
    }
}

definition! {
    /// Something to plan for.
    pub struct PlannerGoal {
        /// The facts wanted, written as an action's `requires` is.
        wants: Entries<Deferred<1>>,
        /// The higher goes first, and a goal at 0 or below is ignored. The default is 1.
        pub(super) importance: Option<Score>,
    }
}

/// Collects the facts that a planner mentions.
struct Facts<'a> {
    computed: Option<Json<'a>>,
    names: Vec<(&'a str, Option<(bool, usize)>)>,
    booleans: Vec<Fact>,
    numbers: Vec<Fact>,
}

impl<'a> Facts<'a> {
    /// Whether the fact that is `member`'s key is a boolean, and its position among its kind.
    fn find(&mut self, member: Json<'a>, compiler: &mut Compiler<'a>) -> Option<(bool, usize)> {
        if let Some(&(_, found)) = self.names.iter().find(|(name, _)| *name == member.key()) {
            return found;
        }
        compiler.position = member.position();
        let term = match self.computed.and_then(|facts| facts.get(member.key())) {
            Some(expression) => Ok(compiler.term(expression, Type::Any, true)),
            None => compiler.parse(member.key()),
        };
        // Another agent's variable has no declared type, so it takes that of the value that it is compared with.
        let written_as_boolean = member.kind() == Kind::Boolean;
        let found =
            match term.map(|term| (term, term.kind == Type::Boolean || term.kind == Type::Any && written_as_boolean)) {
                Err(error) => compiler.report(member, error),
                Ok((term, false)) if !term.kind.fits(Type::Number) => {
                    compiler.refuse(member, &["a fact must be a number or a boolean"])
                }
                Ok((term, is_boolean)) => {
                    let (facts, limit) =
                        if is_boolean { (&mut self.booleans, MAX_BOOLEANS) } else { (&mut self.numbers, MAX_NUMBERS) };
                    let (name, order) = (join(&[member.key()]), self.names.len());
                    facts.push(Fact { value: Score(term.expr), variable: compiler.as_variable(term), name, order });
                    let found = (facts.len() <= limit).then_some((is_boolean, facts.len() - 1));
                    found.or_else(|| {
                        compiler.refuse(member, &["a planner has at most 128 boolean facts and 32 numeric ones"])
                    })
                }
            };
        self.names.push((member.key(), found));
        found
    }

    fn requirements(&mut self, members: &'a [Item], compiler: &mut Compiler<'a>) -> Requirements {
        let mut requirements = Requirements::default();
        for member in members {
            match (self.find(member, compiler), member.boolean(), comparison(member)) {
                (Some((true, bit)), Some(value), _) => requirements.booleans.put(bit, value),
                (Some((true, _)), ..) => compiler.fault(member, &["expected true or false"]),
                (Some((false, fact)), _, Some((orders, value))) => {
                    requirements.numbers.push(Comparison { fact, orders, value })
                }
                (Some(_), ..) => compiler.fault(member, &["expected a number, or a comparison such as \">= 1\""]),
                (None, ..) => {}
            }
        }
        requirements
    }

    fn effect(&mut self, action: Json<'a>, compiler: &mut Compiler<'a>) -> Effect {
        let mut effect = Effect::default();
        for &(key, adds) in &[("set", false), ("add", true)] {
            for member in action.children_of(key) {
                match (self.find(member, compiler), member.boolean(), member.number()) {
                    (Some((true, bit)), Some(value), _) if !adds => effect.booleans.put(bit, value),
                    (Some((false, fact)), _, Some(value)) if value.is_finite() => {
                        effect.numbers.push((fact, adds, value))
                    }
                    (Some((true, _)), ..) => compiler.fault(member, &["this fact can only be set to true or false"]),
                    (Some(_), ..) => compiler.fault(member, &["expected a number"]),
                    (None, ..) => {}
                }
            }
        }
        effect
    }
}

/// The orders that pass (less, equal and greater, as three bits), and the number to compare with.
fn comparison(json: Json) -> Option<(u8, f64)> {
    if let Some(value) = json.number() {
        return Some((0b010, value));
    }
    let (mut text, is_blank) = (Scanner::new(json.text()), |letter: char| letter.is_ascii_whitespace());
    text.cut_while(is_blank);
    let &(_, orders) = OPERATORS.iter().find(|(token, _)| text.eat(token))?;
    text.cut_while(is_blank);
    let sign = if text.eat("-") { -1.0 } else { 1.0 };
    let (value, length) = parse_number(text.rest.as_bytes())?;
    text.cut(length);
    text.cut_while(is_blank);
    text.rest.is_empty().then_some((orders, sign * value))
}

impl Build for PlannerNode {
    fn build<'a>(self, json: Json<'a>, compiler: &mut Compiler<'a>) -> Box<dyn Behavior> {
        let mut facts =
            Facts { computed: json.get("facts"), names: Vec::new(), booleans: Vec::new(), numbers: Vec::new() };
        let mut domain = Domain { max_depth: self.max_depth.unwrap_or(10.0) as u32, ..Domain::default() };
        let within_limits = self.max_depth.is_none_or(|depth| DEPTHS.contains(&depth))
            && self.actions.0.len().max(self.goals.0.len()) <= MAX_PARTS;
        if !within_limits {
            domain.max_depth = compiler
                .refuse(json, &["a planner has at most 256 actions and 256 goals, and a maxDepth from 1 to 64"]);
        }
        let members = |key| json.children_of(key).iter().take(MAX_PARTS);
        for action in members("actions") {
            domain
                .actions
                .push((facts.requirements(action.children_of("requires"), compiler), facts.effect(action, compiler)));
        }
        for goal in members("goals") {
            domain.goals.push(facts.requirements(goal.children_of("wants"), compiler));
        }
        Box::new(GoapPlanner { definition: self, domain, booleans: facts.booleans, numbers: facts.numbers })
    }
}
