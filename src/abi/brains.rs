//! Brains, variables and senses. One of the world's names is returned as its number, so that the shim reads its text once.

use glam::Vec2;

use super::instance::scratch;
use crate::base::error::Result;
use crate::base::flat::{Flat, calls};
use crate::base::names::Name;
use crate::brain::{Meaning, Value};
use crate::paths::Spot;
use crate::world::{AgentId, Owner, RunId, VarValue, World};

/// One place in a brain that calls on the game.
#[derive(Flat)]
#[flat(result)]
struct Site<'a> {
    is_action: bool,
    name: &'a str,
    /// As JSON.
    params: &'a str,
}

/// A `VarValue`, but for how it names a symbol.
#[derive(Flat)]
#[flat(result)]
enum VarReading {
    Number(f64),
    Boolean(bool),
    Symbol(u32),
    Point(Vec2),
    Agent(Option<AgentId>),
}

#[calls]
impl World {
    #[export]
    fn read_site(&self, site: u32) -> Option<Site<'_>> {
        let library = &self.brains.library;
        let (params, handler) = (&library.sites.get(site as usize)?.params, library.handler_at(site));
        let is_action = matches!(handler.meaning, Meaning::Action(..));
        Some(Site { is_action, name: library.names.text(handler.name), params })
    }

    #[export]
    fn read_name(&self, name: u32) -> &str {
        self.brains.library.names.text(Name(name))
    }

    /// The id of the latest run with this index. Replays hold indexes, since a restore changes the ids.
    #[export]
    fn identify_run(&self, index: u32) -> RunId {
        RunId::from_raw(self.brains.state.mail.id_at(index))
    }

    #[export]
    fn read_state(&self, agent: AgentId) -> Result<u32> {
        Ok(self.state_name(agent)?.unwrap_or_default().0)
    }

    #[export]
    fn write_agent_var(&mut self, agent: AgentId, name: &str, value: VarValue) -> Result<()> {
        self.set_var(Owner::Agent(agent), name, value)
    }

    /// A team's, or without one the world's.
    #[export]
    fn write_shared_var(&mut self, team: Option<i32>, name: &str, value: VarValue) -> Result<()> {
        self.set_var(shared_by(team), name, value)
    }

    #[export]
    fn read_agent_var(&mut self, agent: AgentId, name: &str) -> Result<VarReading> {
        match self.own_var(agent, name) {
            Some(&mut Value::Number(number)) => Ok(VarReading::Number(number)),
            Some(&mut Value::Boolean(value)) => Ok(VarReading::Boolean(value)),
            _ => self.read_var(Owner::Agent(agent), name),
        }
    }

    #[export]
    fn read_shared_var(&self, team: Option<i32>, name: &str) -> Result<VarReading> {
        self.read_var(shared_by(team), name)
    }

    #[export]
    fn read_var_column(&self, name: &str) -> Result<&[f32]> {
        let column = &mut scratch().floats;
        self.var_column(name, column).map(|()| &column[..])
    }

    #[inline(never)]
    fn read_var(&self, owner: Owner, name: &str) -> Result<VarReading> {
        Ok(match self.var(owner, name)? {
            VarValue::Number(value) => VarReading::Number(value),
            VarValue::Boolean(value) => VarReading::Boolean(value),
            VarValue::Symbol(text) => VarReading::Symbol(self.brains.library.names.find(text).unwrap_or_default().0),
            VarValue::Point(point) | VarValue::Spot(Spot { point, .. }) => VarReading::Point(point),
            VarValue::Agent(agent) => VarReading::Agent(agent),
        })
    }

    #[cfg(feature = "senses")]
    #[export]
    fn trace_sight(&mut self, agent: AgentId, count: usize) -> Result<&[Vec2]> {
        let outline = &mut scratch().points;
        outline.resize(count, Vec2::ZERO);
        self.visible_polygon(agent, outline).map(|()| &outline[..])
    }

    #[export]
    fn focus_on(&mut self, point: Vec2, range: f32) -> Result<()> {
        self.set_focus(Some((point, range)))
    }

    #[export]
    fn clear_focus(&mut self) -> Result<()> {
        self.set_focus(None)
    }
}

fn shared_by(team: Option<i32>) -> Owner {
    team.map_or(Owner::World, |team| Owner::Team(team as u32))
}
