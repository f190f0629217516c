//! Deciding what to do.
//!
//! A definition (`source`) compiles (`compile`, `expr`) into a program of `nodes`. An agent's `mind` holds that
//! program's state, `think` runs it, `schedule` says when, and `crate::mail` carries what it wants from the game.

#[cfg(feature = "learning")]
mod adapting;
mod compile;
mod definition;
mod expr;
#[cfg(feature = "inspection")]
mod inspect;
mod library;
mod marching;
mod mind;
mod nodes;
mod places;
#[cfg(feature = "tactics")]
pub mod query;
mod schedule;
mod senses;
#[cfg(feature = "endless")]
mod shift;
mod skills;
mod source;
#[cfg(feature = "steering")]
mod steering;
#[cfg(feature = "tactics")]
pub mod tactics;
mod think;
mod vars;
mod waiting;
mod watch;

use glam::Vec2;

#[cfg(feature = "codegen")]
pub use self::adapting::{DifficultyDefinition, PredictorDefinition};
use self::compile::Program;
#[cfg(feature = "codegen")]
pub use self::definition::BrainDefinition;
use self::expr::Location;
pub use self::expr::require_unhidden;
#[cfg(feature = "inspection")]
use self::inspect::Trace;
#[cfg(feature = "inspection")]
pub use self::inspect::types as explanation;
pub use self::library::{Library, Meaning, Source};
use self::mind::Mind;
use self::nodes::Machine;
use self::schedule::{NEVER, Schedule};
pub use self::skills::SkillPhase;
pub use self::think::{Scene, Status, Think};
use self::think::{Slots, UNSLICED};
pub use self::vars::{Blackboard, Scope, Value, Var, Vars};
use self::waiting::Inputs;
use crate::base::codec::stored;
use crate::base::handle::{Handle, put};
use crate::base::named::Named;
use crate::base::names::{Name, unknown};
use crate::base::random::Random;
use crate::mail::{Mail, Topic};
use crate::motion::MoveStatus;
use crate::paths::{LinkKind, Spot};
use crate::perception::HiddenBy;
use crate::perception::Sensation;

/// Every agent's state of mind. Snapshots keep this across versions.
#[derive(Clone, Default)]
pub struct Minds {
    minds: Vec<Mind>,
    pub blackboard: Blackboard,
    pub mail: Mail,
    schedule: Schedule,
    /// A point, and the distance from it within which agents think at their full rate.
    pub focus: Option<(Vec2, f32)>,
}
stored!(Minds { minds, blackboard, mail, schedule, focus });

#[derive(Default)]
pub struct Brains {
    pub library: Library,
    pub state: Minds,
    #[cfg(feature = "planner")]
    pub planning: nodes::Planning,
    #[cfg(feature = "tactics")]
    pub tactics: tactics::Tactics,
    outbox: Vec<(Handle, Name)>,
    /// For each slot, the name of the path of the active state in its outermost machine, or 0.
    pub states: Vec<u32>,
    #[cfg(feature = "inspection")]
    pub trace: Trace,
}

fn is_known_event(topic: Topic, [first, second, third]: [usize; 3]) -> bool {
    match topic {
        Topic::Stop | Topic::Group => first < MoveStatus::ALL.len(),
        Topic::Skill => third < SkillPhase::ALL.len(),
        Topic::Sense => first < Sensation::ALL.len(),
        Topic::Link => second < LinkKind::ALL.len(),
        _ => true,
    }
}

impl Brains {
    /// Whether what was read from a snapshot fits together.
    pub fn revive(&mut self, slots: usize) -> bool {
        let Self { library, state, .. } = self;
        let fits = |(mind, vars): (&Mind, &Vars)| match library.program(mind.brain) {
            Some(program) => program.allows(&mind.slots) && vars.0.len() >= program.vars.0.len(),
            None => mind.brain == 0,
        };
        let is_sound = state.minds.len() == slots
            && state.blackboard.is_sound(slots)
            && state.schedule.is_sound(slots)
            && state.mail.fits(library.sites.len(), slots, is_known_event)
            && state.minds.iter().zip(&state.blackboard.agents).all(fits);
        self.states.resize(slots, 0);
        (0..slots).filter(|_| is_sound).for_each(|slot| _ = self.note_state(slot));
        is_sound
    }

    pub fn tactics_hash(&self) -> u64 {
        #[cfg(feature = "tactics")]
        return self.tactics.hash();
        #[cfg(not(feature = "tactics"))]
        0
    }

    /// Adds an agent with no brain yet.
    pub fn add(&mut self, slot: usize, home: Spot, random: Random) {
        let Minds { minds, blackboard, schedule, .. } = &mut self.state;
        // A reused slot keeps its memory, so that steady spawning allocates nothing.
        if slot >= minds.len() {
            minds.resize_with(slot + 1, Mind::default);
            blackboard.agents.resize_with(slot + 1, Vars::default);
            self.states.resize(slot + 1, 0);
        }
        minds[slot].begin(home, random);
        put(&mut schedule.due, slot, NEVER);
        self.note_change_of(slot);
    }

    /// The agent has come, gone or changed its traits.
    #[inline(always)]
    #[cfg_attr(not(feature = "tactics"), allow(unused_variables))]
    pub fn note_change_of(&mut self, slot: usize) {
        #[cfg(feature = "tactics")]
        self.tactics.runs.tag_sets.note_change(slot);
    }

    pub fn remove(&mut self, slot: usize, scene: &mut Scene) {
        self.set_brain(slot, 0, scene);
        #[cfg(feature = "tactics")]
        self.tactics.claims.forget(scene.bodies.handle(slot));
        self.state.blackboard.agents[slot].0.clear();
        self.note_change_of(slot);
    }

    /// Stops the old brain, and starts `brain` at the next think. Variables are kept.
    pub fn set_brain(&mut self, slot: usize, brain: u32, scene: &mut Scene) {
        if self.state.minds[slot].brain != 0 {
            self.interrupt(slot, scene);
            #[cfg(feature = "tactics")]
            scene.perception.prefer_target(slot, Handle::NONE, scene.bodies, scene.now);
        }
        let (mind, program) = (&mut self.state.minds[slot], self.library.program(brain));
        if mind.brain == 0 {
            scene.perception.skip_stimuli(slot);
        }
        mind.take_up(brain, program.map_or(0, |program| program.slots as usize), scene.now);
        if let Some(program) = program {
            self.state.blackboard.agents[slot].lay_out(&program.vars.0);
        }
        scene.perception.prompt(slot);
        self.wake(slot);
    }

    pub fn set_enabled(&mut self, slot: usize, enabled: bool, scene: &mut Scene) {
        if !enabled {
            self.interrupt(slot, scene);
            self.state.minds[slot].inbox.clear();
        }
        self.state.minds[slot].is_enabled = enabled;
        self.wake(slot);
    }

    /// Ends everything that the agent's brain has running. It starts again from its root.
    pub fn interrupt(&mut self, slot: usize, scene: &mut Scene) {
        self.with_think(slot, scene, &mut |think| {
            think.abort(think.program.definition.root);
            think.end_skill(SkillPhase::Interrupted);
            think.mind.finish_think(think.scene.now);
            think.apply_speed();
            #[cfg(feature = "tactics")]
            think.tactics.runs.forget(think.agent);
        });
    }

    /// Makes the agent think as soon as it can.
    pub fn wake(&mut self, slot: usize) {
        let mind = &mut self.state.minds[slot];
        mind.waiting_period = 0;
        self.state.schedule.due[slot] = if mind.brain != 0 { 0 } else { NEVER };
    }

    pub fn send_event(&mut self, slot: usize, event: Name) {
        if self.state.minds[slot].is_active() {
            self.state.minds[slot].receive(event);
            self.wake(slot);
        }
    }

    pub fn finish_action(&mut self, run: u32, status: Status) {
        if let Some(agent) = self.state.mail.finish(run, status) {
            self.wake(agent.slot());
        }
    }

    pub fn skill_phase(&self, slot: usize) -> SkillPhase {
        self.state.minds[slot].skill.phase
    }

    /// The position of a skill among those of the agent's brain.
    pub fn find_skill(&self, slot: usize, name: &str) -> Result<u32, String> {
        let skills =
            self.library.program(self.state.minds[slot].brain).and_then(|program| program.definition.skills.as_ref());
        let names = || skills.iter().flat_map(|skills| &skills.0).map(|(skill, _)| self.library.names.text(*skill));
        names()
            .position(|skill| skill == name)
            .map(|skill| skill as u32)
            .ok_or_else(|| unknown("skill", name, &mut names()))
    }

    /// The run of the game's action `name` that the agent is in the middle of.
    pub fn find_run(&self, agent: Handle, name: &str) -> Option<u32> {
        let name = self.library.names.find(name)?;
        self.state.mail.find_run(agent, |site| self.library.handler_at(site).name == name)
    }

    pub fn set_home(&mut self, slot: usize, home: Vec2, height: Option<f32>) {
        let mind = &mut self.state.minds[slot];
        (mind.home, mind.home_height) = (home, height);
        self.touch(slot);
    }

    pub fn set_patrol(&mut self, slot: usize, points: &[Vec2], heights: &[f32]) {
        points.clone_into(&mut self.state.minds[slot].patrol);
        heights.clone_into(&mut self.state.minds[slot].patrol_heights);
        self.touch(slot);
    }

    /// Brings `states` up to date, and returns whether the agent may be targeted in its state.
    #[inline(never)]
    fn note_state(&mut self, slot: usize) -> bool {
        let slots = &self.state.minds[slot].slots;
        let state = self
            .machines(slot)
            .next()
            .map(|(machine, at)| (machine.current(slots, at), machine.is_targetable(slots, at)));
        let (name, is_targetable) = state.unwrap_or((Name::default(), true));
        self.states[slot] = name.0;
        is_targetable
    }

    pub fn is_in_state(&self, slot: usize, name: Name) -> bool {
        self.machines(slot).any(|(machine, at)| machine.is_in(&self.state.minds[slot].slots, at, name))
    }

    fn machines(&self, slot: usize) -> impl Iterator<Item = (&Machine, Slots)> {
        let mind = &self.state.minds[slot];
        let nodes = self.library.program(mind.brain).map_or(&[][..], |program| &program.nodes);
        let running = nodes.iter().filter(|node| mind.slots[node.slot] != 0);
        running.filter_map(|node| Some((node.behavior.as_machine()?, Slots(node.slot + 1))))
    }

    /// Runs `work` as the agent in `slot`, if it has a brain. Returns the ticks used.
    pub fn with_think(&mut self, slot: usize, scene: &mut Scene, work: &mut dyn FnMut(&mut Think)) -> u32 {
        self.with_program(slot, scene, None, work)
    }

    /// The same, perhaps with a program in place of its brain's. Nothing that `work` does is sliced.
    #[inline(never)]
    fn with_program(
        &mut self,
        slot: usize,
        scene: &mut Scene,
        program: Option<&Program>,
        work: &mut dyn FnMut(&mut Think),
    ) -> u32 {
        self.with_think_inline(slot, scene, program, UNSLICED, work)
    }

    #[inline(always)]
    fn with_think_inline(
        &mut self,
        slot: usize,
        scene: &mut Scene,
        program: Option<&Program>,
        allowance: u32,
        work: impl FnOnce(&mut Think),
    ) -> u32 {
        let Self {
            library,
            state: Minds { minds, blackboard, mail, focus, .. },
            #[cfg(feature = "planner")]
            planning,
            #[cfg(feature = "tactics")]
            tactics,
            outbox,
            states: _,
            #[cfg(feature = "inspection")]
            trace,
        } = self;
        let mind = &mut minds[slot];
        let Some(program) = program.or_else(|| library.program(mind.brain)) else { return 0 };
        let mut think = Think {
            agent: scene.bodies.handle(slot),
            #[cfg(feature = "planner")]
            planning,
            allowance,
            #[cfg(feature = "tactics")]
            tactics,
            #[cfg(feature = "tactics")]
            candidate: None,
            speed: None,
            measured: (Handle::NONE, None),
            inputs: Inputs::NONE,
            has_changed_state: false,
            target: scene.perception.target(slot, scene.bodies).map(|(agent, position)| Location::of(agent, position)),
            node: nodes::Child::default(),
            ticks: 0,
            is_asking: false,
            has_thrown: false,
            is_ahead_of_game: false,
            left_running: 0,
            scene,
            library,
            program,
            blackboard,
            mail,
            outbox,
            #[cfg(feature = "inspection")]
            trace,
            mind,
            slot,
            focus,
        };
        work(&mut think);
        let (ticks, has_changed_state) = (think.ticks, think.has_changed_state);
        if has_changed_state {
            let is_targetable = self.note_state(slot);
            scene.perception.knowledge.hidden.set(slot, HiddenBy::State, !is_targetable);
            #[cfg(feature = "groups")]
            if !is_targetable {
                // The dead do not march.
                scene.motion.leave_group(slot);
            }
        }
        if !self.outbox.is_empty() {
            self.pass_on_events();
        }
        ticks
    }

    #[inline(never)]
    fn pass_on_events(&mut self) {
        for position in 0..self.outbox.len() {
            let (agent, event) = self.outbox[position];
            self.send_event(agent.slot(), event);
        }
        self.outbox.clear();
    }
}
