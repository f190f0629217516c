//! Defining brains and the game's part in them, and steering an agent's brain from outside.

use glam::Vec2;

use super::agents::require_team;
use super::{AgentId, BrainId, RunId, World};
use crate::base::error::{Error, ErrorCode, Result, require, require_point};
use crate::base::flat::{Flat, calls};
use crate::base::names::{Name, unknown};
use crate::base::text::decimal;
use crate::brain::{Meaning, Source, Status};
use crate::paths::Spot;

/// How one of the game's actions stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionStatus {
    /// It has succeeded.
    Success,
    /// It has failed.
    Failure,
    /// It goes on.
    Running,
}

/// Which of the optional calls an action wants.
#[derive(Clone, Copy, Debug, Default, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct ActionOptions {
    /// Ask before it starts.
    pub can_start: bool,
    /// Update it at each step.
    pub update: bool,
}

#[calls]
impl World {
    /// Compiles a brain from JSON, which may have comments and trailing commas. The error lists every fault.
    #[input]
    pub fn define_brain(&mut self, #[flat(shape = Text)] json: &str) -> Result<BrainId> {
        self.brains.library.define(Source::Brain(json.into()), Some(&self.brains.state.blackboard))?;
        Ok(BrainId::from_raw(self.brains.library.programs.len() as u32))
    }

    /// Names an expression, for the brains that are defined afterwards.
    #[input]
    pub fn define_condition(&mut self, name: &str, #[flat(shape = Text)] expression: &str) -> Result<()> {
        self.brains.library.define(Source::Handler(name.into(), Meaning::Expression(expression.into())), None)
    }

    /// Names a condition that the game answers. An answer is reused for `cache_seconds`.
    #[input]
    pub fn declare_condition(&mut self, name: &str, #[flat(name = "cache")] cache_seconds: f64) -> Result<()> {
        require(cache_seconds >= 0.0, "cache", "a number of seconds, 0 or more")?;
        self.brains.library.define(Source::Handler(name.into(), Meaning::Question(cache_seconds)), None)
    }

    /// Names an action that the game carries out.
    #[input]
    pub fn declare_action(&mut self, name: &str, options: ActionOptions) -> Result<()> {
        let meaning = Meaning::Action(options.can_start, options.update);
        let defined = self.brains.library.sources.len();
        self.brains.library.define(Source::Handler(name.into(), meaning), None)?;
        // It may have gained or lost a `canStart`. Saying the same again, as after a restore, changes nothing.
        if self.brains.library.sources.len() != defined {
            self.brains.touch_all();
        }
        Ok(())
    }

    /// Ends a running action. It is ignored once the run has ended.
    #[input]
    pub fn finish_action(&mut self, run: RunId, success: bool) {
        self.brains.finish_action(run.to_raw(), Status::from(success));
    }

    /// The agent's run of an action, if it is in the middle of one. After a restore, this is how to get its new id.
    #[export]
    pub fn run_of(&self, agent: AgentId, action: &str) -> Result<Option<RunId>> {
        self.slot(agent).map(|_| self.brains.find_run(agent.0, action).map(RunId::from_raw))
    }

    /// Stops the agent's brain and gives it another, or none. Its variables and cooldowns are kept.
    #[input]
    pub fn set_brain(&mut self, agent: AgentId, brain: Option<BrainId>) -> Result<()> {
        let (slot, brain) = (self.slot(agent)?, self.brain_number(brain)?);
        let (brains, mut scene) = self.brains_and_scene();
        brains.set_brain(slot, brain, &mut scene);
        Ok(())
    }

    /// Stops the agent's brain so that the player can take over, or starts it again from its root.
    #[input]
    pub fn set_brain_enabled(&mut self, agent: AgentId, enabled: bool) -> Result<()> {
        let slot = self.slot(agent)?;
        let (brains, mut scene) = self.brains_and_scene();
        brains.set_enabled(slot, enabled, &mut scene);
        Ok(())
    }

    /// Ends everything that every brain has running, as if each agent were destroyed. No events are reported.
    #[input]
    pub fn stop_brains(&mut self) {
        let (brains, mut scene) = self.brains_and_scene();
        for slot in 0..scene.bodies.slots() {
            brains.set_enabled(slot, false, &mut scene);
        }
        brains.state.mail.keep_only_calls();
    }

    /// Sends an event to the agent's brain, which thinks about it in the next step.
    #[input]
    pub fn send_event(&mut self, agent: AgentId, event: &str) -> Result<()> {
        let slot = self.slot(agent)?;
        self.event_name(event).map(|event| self.brains.send_event(slot, event))
    }

    /// Sends an event to every brain on a team.
    #[input]
    pub fn send_team_event(&mut self, #[flat(shape = Integer)] team: u32, event: &str) -> Result<()> {
        let event = require_team(team).and_then(|()| self.event_name(event))?;
        for slot in self.bodies.live_slots().filter(|&slot| u32::from(self.bodies.traits[slot].team) == team) {
            self.brains.send_event(slot, event);
        }
        Ok(())
    }

    fn event_name(&mut self, event: &str) -> Result<Name> {
        require(!event.is_empty(), "event", "a string that is not empty")?;
        self.brains.library.names.intern(event)
    }

    /// The path of the active state in the agent's outermost machine, such as `attack.melee`.
    pub fn state(&self, agent: AgentId) -> Result<Option<&str>> {
        Ok(self.state_name(agent)?.map(|name| self.brains.library.names.text(name)))
    }

    /// For each agent by [index](AgentId::index), the number of what [`state`](Self::state) gives, or 0.
    pub fn state_numbers(&self) -> &[u32] {
        &self.brains.states
    }

    /// The number that stands for a state's path in this world.
    #[export]
    pub fn state_number(&self, path: &str) -> Result<u32> {
        let library = &self.brains.library;
        let machines =
            || library.programs.iter().flat_map(|program| &program.nodes).filter_map(|node| node.behavior.as_machine());
        let paths = || machines().flat_map(|machine| machine.paths());
        let found = library.names.find(path).filter(|&name| paths().any(|other| other == name));
        found.map(|name| name.0).ok_or_else(|| {
            Error::new(
                ErrorCode::UnknownName,
                &[&unknown("state", path, &mut paths().map(|name| library.names.text(name)))],
            )
        })
    }

    /// The path that a state's number stands for. It is empty for 0.
    #[export]
    pub fn state_path(&self, number: u32) -> &str {
        self.brains.library.names.text(Name(number))
    }

    pub(crate) fn state_name(&self, agent: AgentId) -> Result<Option<Name>> {
        Ok(Some(Name(self.brains.states[self.slot(agent)?])).filter(|state| state.0 != 0))
    }

    /// Whether any active state, in any of the agent's machines, has this name, path or tag.
    #[export]
    pub fn is_in_state(&self, agent: AgentId, name: &str) -> Result<bool> {
        let slot = self.slot(agent)?;
        Ok(self.brains.library.names.find(name).is_some_and(|name| self.brains.is_in_state(slot, name)))
    }

    /// Moves the place that the agent's brain calls home.
    #[input]
    pub fn set_home(&mut self, agent: AgentId, home: Vec2) -> Result<()> {
        let slot = self.slot(agent)?;
        require_point("x and y", home).map(|()| self.brains.set_home(slot, home, None))
    }

    /// The same, on the storey of a navmesh that is nearest to a height.
    #[input]
    pub fn set_home_at(&mut self, agent: AgentId, home: Spot) -> Result<()> {
        let slot = self.slot(agent)?;
        home.check("x and y").map(|()| self.brains.set_home(slot, home.point, Some(home.height)))
    }

    /// Gives the agent its own waypoints for `Patrol` nodes. With none, it uses its brain's.
    #[input]
    pub fn set_patrol(&mut self, agent: AgentId, points: &[Vec2]) -> Result<()> {
        self.set_patrol_at(agent, points, &[])
    }

    /// The same, with the height of each, or of none.
    #[input]
    pub fn set_patrol_at(&mut self, agent: AgentId, points: &[Vec2], heights: &[f32]) -> Result<()> {
        let slot = self.slot(agent)?;
        require(heights.is_empty() || heights.len() == points.len(), "heights", "one for each point")?;
        heights.iter().try_for_each(|&height| require_point("heights", Vec2::splat(height)))?;
        points.iter().try_for_each(|&point| require_point("patrol", point))?;
        self.brains.set_patrol(slot, points, heights);
        Ok(())
    }

    pub(super) fn brain_number(&self, brain: Option<BrainId>) -> Result<u32> {
        match brain.map(BrainId::to_raw) {
            Some(number) if self.brains.library.program(number).is_none() => {
                Err(Error::new(ErrorCode::StaleHandle, &["brain ", &decimal(number as usize), " does not exist"]))
            }
            number => Ok(number.unwrap_or(0)),
        }
    }
}
