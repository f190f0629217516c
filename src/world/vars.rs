//! Reading and writing variables. A variable keeps the type of its first value.

use glam::Vec2;

use super::{AgentId, World};
use crate::base::error::{Error, ErrorCode, Result, require, require_point};
use crate::base::flat::{Flat, calls};
use crate::base::handle::Handle;
use crate::base::names::{Name, unknown};
use crate::brain::{Scope, Value, Var, Vars};
use crate::spatial::TEAMS;

/// A variable's value.
#[derive(Clone, Copy, Debug, PartialEq, Flat)]
#[non_exhaustive]
pub enum VarValue<'a> {
    /// Any double but NaN.
    Number(f64),
    /// True or false.
    Boolean(bool),
    /// A name, which expressions compare with one in quotes.
    Symbol(&'a str),
    /// A place.
    Point(Vec2),
    /// An agent, or nobody.
    Agent(Option<AgentId>),
}

/// Whose variable it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Flat)]
#[non_exhaustive]
pub enum Owner {
    /// One agent's.
    Agent(AgentId),
    /// A team's, which expressions read as `team.name`.
    Team(u32),
    /// Everyone's, which expressions read as `world.name`.
    World,
}

#[calls]
impl World {
    /// Sets a variable, and creates it if it is new.
    #[input(native)]
    pub fn set_var(&mut self, owner: Owner, name: &str, value: VarValue) -> Result<()> {
        let old = self.find_var(owner, name)?;
        let names = self.brains.library.names.count();
        let Var { name, value } =
            self.checked_var(name, value, old).inspect_err(|_| self.brains.library.names.truncate(names))?;
        let board = &mut self.brains.state.board;
        match owner {
            Owner::Agent(agent) => board.agents[agent.0.slot()].put(name, value),
            Owner::Team(team) => board.shared_mut(Scope::Team, team as u8).put(name, value),
            Owner::World => board.shared_mut(Scope::World, 0).put(name, value),
        }
        Ok(())
    }

    /// Reads a variable that a brain declares or that has been set.
    pub fn var(&self, owner: Owner, name: &str) -> Result<VarValue<'_>> {
        let names = &self.brains.library.names;
        Ok(match self.find_var(owner, name)? {
            Some(Value::Number(value)) => VarValue::Number(value),
            Some(Value::Boolean(value)) => VarValue::Boolean(value),
            Some(Value::Symbol(symbol)) => VarValue::Symbol(names.text(symbol)),
            Some(Value::Point(point)) => VarValue::Point(point),
            Some(Value::Agent(agent)) => VarValue::Agent(Some(AgentId(agent)).filter(|&agent| self.is_alive(agent))),
            Some(Value::Unset) | None => {
                let set = self.vars_of(owner)?.0.iter().filter(|var| var.value != Value::Unset);
                let problem = unknown("variable", name, &mut set.map(|var| names.text(var.name)));
                return Err(Error::new(ErrorCode::UnknownName, &[&problem]));
            }
        })
    }

    fn vars_of(&self, owner: Owner) -> Result<&Vars> {
        let board = &self.brains.state.board;
        match owner {
            Owner::Agent(agent) => Ok(&board.agents[self.slot(agent)?]),
            Owner::Team(team) => require_team(team).map(|()| board.shared(Scope::Team, team as u8)),
            Owner::World => Ok(board.shared(Scope::World, 0)),
        }
    }

    pub(super) fn find_var(&self, owner: Owner, name: &str) -> Result<Option<Value>> {
        let (vars, library) = (self.vars_of(owner)?, &self.brains.library);
        let declared = |name: Name| match owner {
            Owner::Agent(_) => None,
            Owner::Team(_) => library.declared(Scope::Team, name),
            Owner::World => library.declared(Scope::World, name),
        };
        Ok(library.names.find(name).and_then(|name| vars.get(name).or_else(|| declared(name))))
    }

    /// A new agent's variables, checked against those of its brain.
    pub(super) fn checked_vars(&mut self, brain: u32, vars: &[(&str, VarValue)]) -> Result<Vec<Var>> {
        let mut checked = Vars::default();
        for &(name, value) in vars {
            let library = &self.brains.library;
            let declared = library.program(brain).and_then(|program| program.vars.get(library.names.find(name)?));
            let var = self.checked_var(name, value, declared)?;
            checked.put(var.name, var.value);
        }
        Ok(checked.0)
    }

    pub(super) fn checked_var(&mut self, name: &str, value: VarValue, old: Option<Value>) -> Result<Var> {
        require(!name.is_empty(), "a variable's name", "a string that is not empty")?;
        let value = match value {
            VarValue::Number(number) => {
                require(!number.is_nan(), name, "a number, not NaN").map(|()| Value::Number(number))?
            }
            VarValue::Boolean(value) => Value::Boolean(value),
            VarValue::Symbol(symbol) => Value::Symbol(self.brains.library.names.intern(symbol)?),
            VarValue::Point(point) => require_point(name, point).map(|()| Value::Point(point))?,
            VarValue::Agent(None) => Value::Agent(Handle::NONE),
            VarValue::Agent(Some(agent)) => self.slot(agent).map(|_| Value::Agent(agent.0))?,
        };
        if let Some(old) = old.filter(|old| old.kind() != value.kind()) {
            let problem = ["variable \"", name, "\" is ", old.kind().describe(), ", not ", value.kind().describe()];
            return Err(Error::new(ErrorCode::InvalidArgument, &problem));
        }
        Ok(Var { name: self.brains.library.names.intern(name)?, value })
    }
}

pub(super) fn require_team(team: u32) -> Result<()> {
    require(team < TEAMS, "team", "a whole number from 0 to 31")
}
