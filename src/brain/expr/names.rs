//! What the names in an expression refer to.

use super::parse::{Binding, Parser, Term};
use super::{Member, Op, Place, Type, Variable};
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::math::has;
use crate::base::names::{Guess, unknown};
use crate::base::text::join;
use crate::brain::compile::{Compiler, invalid};
use crate::brain::library::Meaning;
use crate::brain::vars::{Scope, Value, Var};

const PLACES: [(&str, Place, Type); 4] = [
    ("self", Place::Me, Type::Agent),
    ("target", Place::Target, Type::Agent),
    ("home", Place::Home, Type::Point),
    ("lastKnown", Place::LastKnown, Type::Point),
];

const WORDS: [(&str, Op, Type); 5] = [
    ("true", Op::Constant(1.0), Type::Boolean),
    ("false", Op::Constant(0.0), Type::Boolean),
    ("null", Op::Constant(0.0), Type::Agent),
    ("time", Op::Time, Type::Number),
    ("event", Op::Event, Type::Symbol),
];

/// The first of `MEMBERS` belong to points too.
const POINT_MEMBERS: usize = 4;
const MEMBERS: [(&str, Member, Type); 11] = [
    ("distance", Member::Distance, Type::Number),
    ("x", Member::X, Type::Number),
    ("y", Member::Y, Type::Number),
    ("exists", Member::Exists, Type::Boolean),
    ("radius", Member::Radius, Type::Number),
    ("speed", Member::Speed, Type::Number),
    ("team", Member::Team, Type::Number),
    ("visible", Member::Visible, Type::Boolean),
    ("threat", Member::Threat, Type::Number),
    ("lostFor", Member::LostFor, Type::Number),
    ("stunned", Member::Stunned, Type::Boolean),
];

const SCOPES: [(&str, Scope); 2] = [("team", Scope::Team), ("world", Scope::World)];

/// The bit of the built-in member with this name, or 0.
pub fn member_bit(name: &str) -> u32 {
    MEMBERS.iter().position(|member| member.0 == name).map_or(0, |number| 1 << number)
}

/// Refuses a variable that has the name of one of `members`, since `target.name` could not read it.
pub fn require_unhidden(name: &str, members: u32, code: ErrorCode) -> Result<()> {
    match members != 0 && members & member_bit(name) != 0 {
        true => Err(Error::new(
            code,
            &[
                "variable \"",
                name,
                "\" needs another name: a brain reads .",
                name,
                " of other agents, which is built in",
            ],
        )),
        false => Ok(()),
    }
}

impl Parser<'_, '_> {
    /// A name, and any member after it.
    pub(super) fn name(&mut self, word: &str) -> Result<Term> {
        let term = match SCOPES.iter().find(|(name, _)| *name == word) {
            Some(&(_, scope)) if self.eat(".") => {
                let member = self.word()?;
                let (variable, kind) = self.compiler.shared_variable(scope, member)?;
                self.compiler.emit(Op::Variable(variable), kind, &[])
            }
            _ => self.simple_name(word)?,
        };
        if !self.eat(".") {
            return Ok(term);
        }
        let place = self
            .compiler
            .as_place(term)
            .ok_or_else(|| invalid(&[word, " is ", term.kind.describe(), " and has no members"]))?;
        let word = self.word()?;
        let members = &MEMBERS[..if term.kind == Type::Point { POINT_MEMBERS } else { MEMBERS.len() }];
        if let Some(number) = members.iter().position(|(name, ..)| *name == word) {
            let (_, member, kind) = members[number];
            // Nobody takes `target.x` for a variable, and brains often copy it into one of that name.
            let is_of_another = number >= POINT_MEMBERS && !matches!(place, Place::Me);
            self.compiler.program.members_read |= u32::from(is_of_another) << number;
            let op = if matches!((place, member), (Place::Target, Member::Exists)) {
                Op::HasTarget
            } else {
                Op::Member(place, member)
            };
            return Ok(self.compiler.emit(op, kind, &[]));
        }
        // Other agents' variables are not declared here, so only a near miss can be told from one of them.
        let mut guess = Guess::new(word);
        let is_near_miss = guess.among(members.iter().map(|(name, ..)| *name)).best.is_some() && word.len() > 3;
        if term.kind == Type::Point || is_near_miss && self.compiler.own_variable(word).is_none() {
            return Err(invalid(&[&guess.complaint("member")]));
        }
        let name = self.compiler.library.names.intern(word)?;
        Ok(self.compiler.emit(Op::Member(place, Member::Variable(name)), Type::Any, &[]))
    }

    fn simple_name(&mut self, word: &str) -> Result<Term> {
        let compiler = &mut *self.compiler;
        if let Some(binding) = compiler.bindings.iter().find(|binding| binding.name == word) {
            return binding
                .term
                .ok_or_else(|| invalid(&["parameter \"", word, "\" is not a value that an expression can use"]));
        }
        #[cfg(feature = "tactics")]
        if let Some(kind) = compiler.candidate.filter(|_| word == "it") {
            return Ok(compiler.emit(Op::Member(Place::Candidate, Member::Identity), kind, &[]));
        }
        if let Some((variable, kind)) = compiler.own_variable(word) {
            return Ok(compiler.emit(Op::Variable(variable), kind, &[]));
        }
        if let Some(&(_, place, kind)) = PLACES.iter().find(|(name, ..)| *name == word) {
            return Ok(compiler.emit(Op::Member(place, Member::Identity), kind, &[]));
        }
        if let Some(&(_, op, kind)) = WORDS.iter().find(|(name, ..)| *name == word) {
            return Ok(compiler.emit(op, kind, &[]));
        }
        if let Some(handler) =
            compiler.library.find_handler(word, false).filter(|&handler| !has(&compiler.open_conditions, handler))
        {
            return self.nested(|parser| parser.compiler.condition(handler, Vec::new(), join(&["{}"])));
        }
        let (names, bound) = (&compiler.library.names, compiler.bindings.iter().map(|binding| binding.name.as_str()));
        let declared = compiler.program.vars.0.iter().filter(|var| var.value != Value::Unset);
        let mut guess = Guess::new(word);
        guess.among(declared.map(|var| names.text(var.name))).among(bound);
        let is_slip =
            |meant: &str| meant.len().abs_diff(word.len()) <= 1 && meant.bytes().next() == word.bytes().next();
        let is_misspelt = word == "params" || word.len() > 4 && guess.best.is_some_and(is_slip);
        if compiler.declares_on_use && !is_misspelt {
            let name = compiler.library.names.intern(word)?;
            compiler.program.vars.0.push(Var { name, value: Value::Unset });
            return Ok(compiler.emit(
                Op::Variable(Variable::Own(compiler.program.vars.0.len() as u32 - 1)),
                Type::Any,
                &[],
            ));
        }
        let built_in = &["self", "target", "home", "lastKnown", "true", "false", "time", "event", "team", "world"];
        guess.among(compiler.library.handler_names(false)).among(built_in.iter().copied());
        Err(invalid(&[&guess.complaint("name")]))
    }

    /// The rest of `cooldown('skill')`.
    pub(super) fn cooldown(&mut self) -> Result<Term> {
        let name = self.quoted()?.ok_or_else(|| invalid(&["cooldown needs a skill's name in quotes"]))?;
        self.require(")")?;
        // A named condition is first checked alone, where there are no skills yet.
        let op = if self.compiler.is_standalone { Op::Constant(0.0) } else { Op::Cooldown(self.compiler.skill(name)?) };
        Ok(self.compiler.emit(op, Type::Number, &[]))
    }
}

impl Compiler<'_> {
    pub fn own_variable(&self, name: &str) -> Option<(Variable, Type)> {
        let name = self.library.names.find(name)?;
        let position = self.program.vars.0.iter().position(|var| var.name == name)?;
        Some((Variable::Own(position as u32), self.program.vars.0[position].value.kind()))
    }

    fn shared_variable(&mut self, scope: Scope, word: &str) -> Result<(Variable, Type)> {
        let (names, declared) = (&mut self.library.names, &self.program.shared[scope as usize].0);
        let value = match declared.iter().find(|var| names.text(var.name) == word) {
            Some(var) => var.value,
            None if self.declares_on_use => Value::Unset,
            None => {
                let known = &mut declared.iter().map(|var| names.text(var.name));
                return Err(invalid(&[&unknown("shared variable", word, known)]));
            }
        };
        Ok((Variable::Shared(scope, names.intern(word)?, value), value.kind()))
    }

    /// A use of a named condition: its expression with `bindings` in scope, or a question to the game.
    pub fn condition(&mut self, handler: u32, bindings: Vec<Binding>, params: String) -> Result<Term> {
        let Meaning::Expression(text) = &self.library.handlers[handler as usize].meaning else {
            let site = self.library.add_site(handler, params);
            return Ok(self.emit(Op::Ask(site), Type::Boolean, &[]));
        };
        // Inside a condition, its own name means the variable of that name.
        self.open_conditions.push(handler);
        let term = self.condition_text(&join(&[text]), bindings);
        self.open_conditions.pop();
        term
    }

    pub fn condition_text(&mut self, text: &str, bindings: Vec<Binding>) -> Result<Term> {
        if self.has_given_up() {
            return Err(invalid(&["the brain is too large"]));
        }
        // A named condition is shared by many brains and agents, so it may read variables that none declares.
        let outer =
            (std::mem::replace(&mut self.bindings, bindings), std::mem::replace(&mut self.declares_on_use, true));
        let term = self.parse(text);
        (self.bindings, self.declares_on_use) = outer;
        term.and_then(|term| match term.kind.fits(Type::Boolean) {
            true => Ok(term),
            false => Err(invalid(&["a condition must be a boolean, not ", term.kind.describe()])),
        })
    }

    pub fn as_place(&self, term: Term) -> Option<Place> {
        match self.program.ops[term.expr.0 as usize] {
            _ if !term.kind.fits(Type::Agent) && term.kind != Type::Point => None,
            Op::Member(place, Member::Identity) => Some(place),
            Op::Variable(variable) => Some(Place::Variable(variable)),
            _ => None,
        }
    }

    pub fn as_variable(&self, term: Term) -> Option<Variable> {
        if let Op::Variable(variable) = self.program.ops[term.expr.0 as usize] { Some(variable) } else { None }
    }
}
