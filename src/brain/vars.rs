//! Typed variables, for each agent, each team and the world.

use glam::Vec2;

use super::compile::Compiler;
use super::expr::{Type, Waypoint};
use super::source::{Json, Kind, Read, Text, written_as};
use crate::base::codec::{stored, stored_enum};
use crate::base::handle::Handle;
use crate::base::names::Name;
use crate::paths::Spot;
use crate::spatial::TEAMS;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Value {
    /// A named condition reads it, but nothing has set it.
    #[default]
    Unset,
    Number(f64),
    Boolean(bool),
    Symbol(Name),
    Point(Vec2),
    Agent(Handle),
    /// A point that knows its storey.
    Spot(Spot),
}
stored_enum!(Value { 0 => Unset, 1 => Number(a), 2 => Boolean(a), 3 => Symbol(a), 4 => Point(a), 5 => Agent(a), 6 => Spot(a) });

impl Value {
    pub fn kind(self) -> Type {
        match self {
            Self::Unset => Type::Any,
            Self::Number(_) => Type::Number,
            Self::Boolean(_) => Type::Boolean,
            Self::Symbol(_) => Type::Symbol,
            Self::Point(_) | Self::Spot(_) => Type::Point,
            Self::Agent(_) => Type::Agent,
        }
    }

    /// Equal, and not 0 against -0.
    #[inline(always)]
    pub fn is_same(self, other: Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.to_bits() == b.to_bits(),
            _ => self == other,
        }
    }

    /// The value as an expression computes with it.
    #[inline(always)]
    pub fn number(&self) -> f64 {
        if let Self::Number(value) = *self { value } else { self.other_number() }
    }

    #[inline(never)]
    fn other_number(&self) -> f64 {
        match *self {
            Self::Number(value) => value,
            Self::Boolean(value) => u8::from(value).into(),
            Self::Symbol(Name(number)) | Self::Agent(Handle(number)) => number.into(),
            Self::Unset | Self::Point(_) | Self::Spot(_) => 0.0,
        }
    }
}

written_as!(Value => InitialValue);

impl Read for Value {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        match json.kind() {
            Kind::Null => Self::Agent(Handle::NONE),
            Kind::Boolean => Self::Boolean(bool::read(json, compiler)),
            Kind::Number => Self::Number(f64::read(json, compiler)),
            Kind::Text => Self::Symbol(Text::read(json, compiler).0),
            Kind::List | Kind::Object => match Waypoint::read(json, compiler) {
                Waypoint(point, Some(height)) => Self::Spot(Spot { point, height }),
                Waypoint(point, None) => Self::Point(point),
            },
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Var {
    pub name: Name,
    pub value: Value,
}
stored!(Var { name, value });

/// An agent's list begins with its brain's variables, in the brain's order, so that programs read them by position.
#[derive(Clone, Default)]
pub struct Vars(pub Vec<Var>);
stored!(Vars { 0 });

impl Vars {
    #[inline(always)]
    pub fn get(&self, name: Name) -> Option<Value> {
        self.0.iter().find(|var| var.name == name).map(|var| var.value).filter(|value| !matches!(value, Value::Unset))
    }

    #[inline(always)]
    pub fn find_mut(&mut self, name: Name) -> Option<&mut Value> {
        self.0.iter_mut().find(|var| var.name == name).map(|var| &mut var.value)
    }

    pub fn put(&mut self, name: Name, value: Value) {
        match self.find_mut(name) {
            Some(old) => *old = value,
            None => self.0.push(Var { name, value }),
        }
    }

    /// Puts `declared` at the front. Those that the agent already has keep their values, unless the type differs.
    pub fn lay_out(&mut self, declared: &[Var]) {
        let count = self.0.len();
        let keeps = |old: &Var, var: &Var| old.value != Value::Unset && old.value.kind().fits(var.value.kind());
        if count >= declared.len()
            && self.0.iter().zip(declared).all(|(old, var)| old.name == var.name && keeps(old, var))
        {
            return;
        }
        self.0.extend_from_slice(declared);
        for position in 0..count {
            let old = self.0[position];
            match self.0[count..][..declared.len()].iter_mut().find(|var| var.name == old.name) {
                Some(var) if keeps(&old, var) => *var = old,
                Some(_) => {}
                None => self.0.push(old),
            }
        }
        self.0.drain(..count);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Team,
    World,
}

#[derive(Clone)]
pub struct Blackboard {
    pub agents: Vec<Vars>,
    /// Each team's, and then the world's.
    shared: Vec<Vars>,
    /// One of those has changed since the brains stage last began.
    pub has_changed: bool,
}
stored!(Blackboard { agents, shared, has_changed });
#[cfg(feature = "endless")]
crate::base::shift::shifted!(Blackboard { agents, shared });

impl Default for Blackboard {
    fn default() -> Self {
        Self { agents: Vec::new(), shared: vec![Vars::default(); TEAMS as usize + 1], has_changed: false }
    }
}

impl Blackboard {
    fn position(scope: Scope, team: u8) -> usize {
        if scope == Scope::World { TEAMS as usize } else { team.into() }
    }

    pub fn shared(&self, scope: Scope, team: u8) -> &Vars {
        &self.shared[Self::position(scope, team)]
    }

    pub fn all_shared(&self) -> impl Iterator<Item = (Scope, &Vars)> {
        (0..).zip(&self.shared).map(|(team, vars)| (if team == TEAMS { Scope::World } else { Scope::Team }, vars))
    }

    pub fn put_shared(&mut self, scope: Scope, team: u8, name: Name, value: Value) {
        let vars = &mut self.shared[Self::position(scope, team)];
        if !vars.get(name).is_some_and(|old| old.is_same(value)) {
            vars.put(name, value);
            self.has_changed = true;
        }
    }

    pub fn is_sound(&self, slots: usize) -> bool {
        self.agents.len() == slots && self.shared.len() == TEAMS as usize + 1
    }
}
