//! Reading and writing variables. A variable keeps the type of its first value.

use super::agents::require_team;
use super::{AgentId, VarValue, World};
use crate::base::error::{Error, ErrorCode, Result, require, require_point};
use crate::base::flat::{Flat, calls};
use crate::base::handle::Handle;
use crate::base::names::{Name, unknown};
use crate::brain::{Scope, Value, Var, Vars, require_unhidden};
use crate::paths::Spot;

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
        // Most calls give an agent's number a new value, and there are many in a frame.
        if let (Owner::Agent(agent), VarValue::Number(number)) = (owner, value)
            && !number.is_nan()
            && let Some(Value::Number(old)) = self.own_var(agent, name)
        {
            if std::mem::replace(old, number).to_bits() != number.to_bits() {
                self.brains.touch(agent.0.slot());
            }
            return Ok(());
        }
        self.set_any_var(owner, name, value)
    }

    #[inline(always)]
    pub(crate) fn own_var(&mut self, agent: AgentId, name: &str) -> Option<&mut Value> {
        let name = self.brains.library.names.find(name).filter(|_| self.bodies.handles.contains(agent.0))?;
        self.brains.state.blackboard.agents[agent.0.slot()]
            .0
            .iter_mut()
            .find(|var| var.name == name)
            .map(|var| &mut var.value)
    }

    #[inline(never)]
    fn set_any_var(&mut self, owner: Owner, name: &str, value: VarValue) -> Result<()> {
        let old = self.find_var(owner, name)?;
        if let (Owner::Agent(_), None) = (owner, old) {
            self.require_unhidden(name)?;
        }
        let names = self.brains.library.names.count();
        let Var { name, value } =
            self.checked_var(name, value, old).inspect_err(|_| self.brains.library.names.truncate(names))?;
        let blackboard = &mut self.brains.state.blackboard;
        match owner {
            Owner::Agent(agent) => {
                blackboard.agents[agent.0.slot()].put(name, value);
                if !old.is_some_and(|old| old.is_same(value)) {
                    self.brains.touch(agent.0.slot());
                }
            }
            Owner::Team(team) => blackboard.put_shared(Scope::Team, team as u8, name, value),
            Owner::World => blackboard.put_shared(Scope::World, 0, name, value),
        }
        Ok(())
    }

    /// Sets a number or a boolean of all agents, from `values` by [index](AgentId::index). It passes over NaN, and agents
    /// that have no such variable.
    #[input]
    pub fn set_var_column(&mut self, name: &str, values: &[f32]) -> Result<()> {
        let name = self.column_name(name)?;
        for (slot, &number) in values.iter().enumerate().take(self.bodies.slots()) {
            let Some(value) = self.brains.state.blackboard.agents[slot].find_mut(name) else { continue };
            let new = match value {
                _ if number.is_nan() => continue,
                Value::Boolean(_) => Value::Boolean(number != 0.0),
                Value::Number(_) => Value::Number(number.into()),
                _ => continue,
            };
            if !std::mem::replace(value, new).is_same(new) {
                self.brains.touch(slot);
            }
        }
        Ok(())
    }

    /// Fills `out` with a number or a boolean of all agents, by [index](AgentId::index), and with NaN where there is none.
    pub fn var_column(&self, name: &str, out: &mut Vec<f32>) -> Result<()> {
        let name = self.column_name(name)?;
        out.clear();
        out.extend(
            self.brains
                .state
                .blackboard
                .agents
                .iter()
                .map(|vars| vars.get(name).map_or(f32::NAN, |value| value.number() as f32)),
        );
        Ok(())
    }

    /// Refuses a name that nothing has mentioned, or that any agent has for another kind of value.
    fn column_name(&self, text: &str) -> Result<Name> {
        let (names, agents) = (&self.brains.library.names, &self.brains.state.blackboard.agents);
        let Some(name) = names.find(text) else {
            let known = &mut agents.iter().flat_map(|vars| &vars.0).map(|var| names.text(var.name));
            return Err(Error::new(ErrorCode::UnknownName, &[&unknown("variable", text, &mut known.take(256))]));
        };
        for vars in agents {
            if let Some(other @ (Value::Symbol(_) | Value::Point(_) | Value::Spot(_) | Value::Agent(_))) =
                vars.get(name)
            {
                let problem = ["variable \"", text, "\" is ", other.kind().describe(), ", not a number or a boolean"];
                return Err(Error::new(ErrorCode::InvalidArgument, &problem));
            }
        }
        Ok(name)
    }

    /// Reads a variable that a brain declares or that has been set.
    pub fn var(&self, owner: Owner, name: &str) -> Result<VarValue<'_>> {
        let names = &self.brains.library.names;
        Ok(match self.find_var(owner, name)? {
            Some(Value::Number(value)) => VarValue::Number(value),
            Some(Value::Boolean(value)) => VarValue::Boolean(value),
            Some(Value::Symbol(symbol)) => VarValue::Symbol(names.text(symbol)),
            Some(Value::Point(point) | Value::Spot(Spot { point, .. })) => VarValue::Point(point),
            Some(Value::Agent(agent)) => VarValue::Agent(Some(AgentId(agent)).filter(|&agent| self.is_alive(agent))),
            Some(Value::Unset) | None => {
                let set = self.vars_of(owner)?.0.iter().filter(|var| var.value != Value::Unset);
                let problem = unknown("variable", name, &mut set.map(|var| names.text(var.name)));
                return Err(Error::new(ErrorCode::UnknownName, &[&problem]));
            }
        })
    }

    fn vars_of(&self, owner: Owner) -> Result<&Vars> {
        let blackboard = &self.brains.state.blackboard;
        match owner {
            Owner::Agent(agent) => Ok(&blackboard.agents[self.slot(agent)?]),
            Owner::Team(team) => require_team(team).map(|()| blackboard.shared(Scope::Team, team as u8)),
            Owner::World => Ok(blackboard.shared(Scope::World, 0)),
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
            if declared.is_none() {
                self.require_unhidden(name)?;
            }
            let var = self.checked_var(name, value, declared)?;
            checked.put(var.name, var.value);
        }
        Ok(checked.0)
    }

    fn require_unhidden(&self, name: &str) -> Result<()> {
        require_unhidden(name, self.brains.library.members_read, ErrorCode::InvalidArgument)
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
            VarValue::Spot(spot) => spot.check(name).map(|()| Value::Spot(spot))?,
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
