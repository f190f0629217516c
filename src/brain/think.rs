//! The lifecycle that every node shares, and the context in which one agent thinks.
//!
//! A node is started, ticked until it succeeds or fails, and stopped. This file alone does the starting and the
//! stopping, so whatever starts ends exactly once, deepest first, whichever decision models are nested.

use glam::Vec2;

use super::compile::{Compiler, Program};
use super::expr::{Location, Test};
#[cfg(feature = "inspection")]
use super::inspect::{Explain, Trace};
use super::library::{Library, Meaning};
use super::mind::Mind;
use super::nodes::{Child, Node};
use super::vars::Blackboard;
use super::waiting::Inputs;
use crate::base::handle::Handle;
use crate::base::math::min;
use crate::base::names::Name;
pub use crate::mail::Status;
use crate::mail::{Answer, Mail, Topic};
use crate::map::Maps;
use crate::motion::{EffectKind, Motion};
use crate::perception::{Building, Perception};
use crate::spatial::{Bodies, Body};

/// The think cannot go on until the game has answered. It is then run again from the root, and finds its way back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    /// The node's own test needs the answer, so the node repeats its tests.
    Here,
    /// A child does, so the node goes straight back to that child.
    Below,
}

pub type Tick = Result<Status, Pause>;

/// Why a node is being ticked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    /// It has just started.
    First,
    /// A new think: the time to reconsider.
    Review,
    /// The same think, after a pause in a child.
    Resume,
}

/// The first of a node's words in its agent's slots.
#[derive(Clone, Copy)]
pub struct Slots(pub usize);

/// How much of the lifecycle a node needs. Most of a think is conditions, and these let the kernel test them directly.
#[derive(Clone, Copy)]
pub enum Form {
    Lasting,
    /// It ends in its first tick, and has no state, no start and no stop.
    Instant,
    /// It is nothing but conditions, which come to this.
    Test(Test),
    /// It runs only while this holds, and otherwise fails.
    Gated(Test),
}

/// One kind of node. The node itself is shared; what differs between agents lives in their slots.
pub trait Behavior {
    /// How many words of state the node needs. They start at zero and outlast the node's runs.
    fn slots(&self) -> usize {
        0
    }

    /// The greatest value of a word that is used as an index. A snapshot with more there is refused.
    fn limit(&self, _word: usize) -> Option<usize> {
        None
    }

    fn start(&self, _think: &mut Think, _at: Slots) {}

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick;

    /// Called once for each start, after every child has been stopped. `outcome` is `Running` for an abort.
    fn stop(&self, _think: &mut Think, _at: Slots, _outcome: Status) {}

    /// Whether its leading conditions, other than its [`Form`]'s, pass; or `None` if it has none. It changes nothing.
    fn opens(&self, _think: &mut Think, _at: Slots) -> Result<Option<bool>, Pause> {
        Ok(None)
    }

    /// True promises that it has no `start` and no `stop`, and spares the calls.
    fn is_bare(&self) -> bool {
        false
    }

    /// Called once, when the node has been compiled. Conditions that it hands over here are no longer its to check.
    fn form(&mut self, _compiler: &mut Compiler) -> Form {
        Form::Lasting
    }

    /// The agent has been stunned. The node stays where it is, but has the game stop what it does for it.
    fn drop_work(&self, _think: &mut Think, _at: Slots) {}

    /// The node as something that can be done on the spot, as a hook must be.
    fn as_instant(&self) -> Option<&dyn InstantAction> {
        None
    }

    fn as_machine(&self) -> Option<&super::nodes::Machine> {
        None
    }

    /// What it can tell the debugger. [`explained!`] writes this.
    #[cfg(feature = "inspection")]
    fn explainer(&self) -> Option<&dyn Explain> {
        None
    }
}

/// Says that a kind of node implements [`Explain`].
macro_rules! explained {
    () => {
        #[cfg(feature = "inspection")]
        fn explainer(&self) -> Option<&dyn $crate::brain::inspect::Explain> {
            Some(self)
        }
    };
}
pub(super) use explained;

pub trait InstantAction {
    fn perform(&self, think: &mut Think);

    /// The same in a hook that runs at every think, and so may leave work for the next.
    fn repeat(&self, think: &mut Think) {
        self.perform(think);
    }
}

/// The rest of the world, as brains see it.
pub struct Scene<'a> {
    pub bodies: &'a mut Bodies,
    pub maps: &'a Maps,
    pub motion: &'a mut Motion,
    pub perception: &'a mut Perception,
    /// The number of the step that is running, or of the last one.
    pub now: u32,
    pub step_hz: f64,
}

impl Scene<'_> {
    /// Timers count whole steps, so they stay exact however long the game runs.
    pub fn steps(&self, seconds: f64) -> u32 {
        crate::base::math::whole_steps(seconds, self.step_hz)
    }
}

/// A node's first slot is zero while it is idle, and otherwise says how to visit it next.
const IDLE: u32 = 0;
const VISITS: [Visit; 4] = [Visit::First, Visit::First, Visit::Review, Visit::Resume];

/// Past either of these, loops yield, so that the think ends and the next can reconsider.
const LONG_THINK: u32 = 4096;
const MANY_PAUSES: u32 = 24;

/// The allowance of a think that is not a turn in a step, and so cannot leave work for the next.
pub const UNSLICED: u32 = u32::MAX;

pub struct Think<'t, 's> {
    pub scene: &'t mut Scene<'s>,
    pub library: &'t Library,
    pub program: &'t Program,
    pub blackboard: &'t mut Blackboard,
    pub mail: &'t mut Mail,
    /// Events for other agents, passed on when the think is over.
    pub outbox: &'t mut Vec<(Handle, Name)>,
    #[cfg(feature = "inspection")]
    pub trace: &'t mut Trace,
    pub mind: &'t mut Mind,
    #[cfg(feature = "planner")]
    pub planning: &'t mut super::nodes::Planning,
    pub focus: &'t Option<(Vec2, f32)>,
    pub agent: Handle,
    pub slot: usize,
    /// The node that was last started, ticked or stopped.
    pub node: Child,
    /// The speed set by the deepest node that has been ticked.
    pub speed: Option<f32>,
    /// The ticks that one piece of sliced work may take in this think.
    pub allowance: u32,
    pub ticks: u32,
    /// Senses do not change during a think, so this is looked up once.
    pub target: Option<Location>,
    /// The last agent that may have been a building, and the building that it is.
    pub measured: (Handle, Option<Building<'t>>),
    pub inputs: Inputs,
    #[cfg(feature = "tactics")]
    pub tactics: &'t mut super::tactics::Tactics,
    /// What a query is weighing.
    #[cfg(feature = "tactics")]
    pub candidate: Option<Location>,
    /// A machine has changed state, or stopped.
    pub has_changed_state: bool,
    pub is_asking: bool,
    /// A condition that the latest test or score asked has thrown.
    pub has_thrown: bool,
    pub is_ahead_of_game: bool,
    /// Counts the times that a node has been left running.
    pub left_running: u32,
}

impl<'t> Think<'t, '_> {
    #[inline(never)]
    pub fn tick(&mut self, child: Child) -> Tick {
        self.tick_inline(child)
    }

    /// [`tick`](Self::tick) without a call, for the few callers in which a think spends most of its time.
    #[inline(always)]
    pub fn tick_inline(&mut self, child: Child) -> Tick {
        let node = &self.program.nodes[child.index()];
        self.ticks += 1;
        self.let_game_catch_up()?;
        match node.form {
            Form::Lasting => self.visit(child, node),
            Form::Instant => node.behavior.tick(self, Slots(0), Visit::First),
            Form::Test(test) => self.test(test).map(Status::from).map_err(|_| Pause::Below),
            Form::Gated(gate) => {
                // A paused think has been through the gate already.
                if self.mind.slots[node.slot] == Visit::Resume as u32 + 1
                    || self.test(gate).map_err(|_| Pause::Below)?
                {
                    return self.visit(child, node);
                }
                self.abort(child);
                Ok(Status::Failure)
            }
        }
    }

    /// Pauses if the game has yet to hear of an abort or a hook's action, since what it then does must come first.
    #[inline(always)]
    pub fn let_game_catch_up(&self) -> Result<(), Pause> {
        if self.is_ahead_of_game { Err(Pause::Below) } else { Ok(()) }
    }

    fn visit(&mut self, child: Child, node: &Node) -> Tick {
        let (at, phase) = (Slots(node.slot + 1), self.mind.slots[node.slot]);
        let (outer_speed, left_running) = (self.speed, self.left_running);
        self.node = child;
        if phase == IDLE {
            #[cfg(feature = "inspection")]
            self.trace(child, None);
            if !node.is_bare {
                node.behavior.start(self, at);
            }
        }
        let visit = VISITS[phase as usize % 4];
        let result = node.behavior.tick(self, at, visit);
        let next = match result {
            Ok(Status::Running) => Visit::Review,
            Ok(outcome) => {
                // One that has come and gone, with no child left running and no stop of its own, has left no trace.
                if phase != IDLE || self.left_running != left_running || !node.is_bare {
                    self.end(child, outcome);
                } else {
                    #[cfg(feature = "inspection")]
                    self.trace(child, Some(outcome));
                }
                self.speed = outer_speed;
                return result;
            }
            Err(Pause::Below) => Visit::Resume,
            Err(Pause::Here) => visit,
        };
        if phase != next as u32 + 1 {
            self.mind.slots[node.slot] = next as u32 + 1;
            self.poll();
        }
        self.left_running += 1;
        result.map_err(|_| Pause::Below)
    }

    /// Stops a node if it is running.
    #[inline(always)]
    pub fn abort(&mut self, child: Child) {
        if self.is_running(child) {
            self.end(child, Status::Running);
        }
    }

    fn end(&mut self, child: Child, outcome: Status) {
        #[cfg(feature = "inspection")]
        self.trace(child, Some(outcome));
        self.poll();
        let node = &self.program.nodes[child.index()];
        for inner in self.program.children_of(child) {
            self.abort(inner);
        }
        (self.mind.slots[node.slot], self.node) = (IDLE, child);
        node.behavior.stop(self, Slots(node.slot + 1), outcome);
    }

    #[inline(always)]
    pub fn is_running(&self, child: Child) -> bool {
        self.mind.slots[self.program.nodes[child.index()].slot] != IDLE
    }

    /// Whether the node's leading conditions pass, or `None` if it has none.
    #[inline(never)]
    pub fn opens(&mut self, child: Child) -> Result<Option<bool>, Pause> {
        let verdict = self.opens_inline(child);
        #[cfg(feature = "inspection")]
        self.trace.note_verdict(child, verdict);
        verdict
    }

    #[inline(always)]
    pub fn opens_inline(&mut self, child: Child) -> Result<Option<bool>, Pause> {
        let node = &self.program.nodes[child.index()];
        match node.form {
            Form::Test(test) => self.test(test).map(Some),
            Form::Gated(gate) => {
                Ok(Some(self.test(gate)? && node.behavior.opens(self, Slots(node.slot + 1))? != Some(false)))
            }
            Form::Lasting | Form::Instant => node.behavior.opens(self, Slots(node.slot + 1)),
        }
    }

    /// The game's answer at `site`. If there is none yet, this asks, and [`answered`](Self::answered) then pauses.
    pub fn ask(&mut self, site: u32) -> bool {
        self.poll();
        if let Some(answer) = self.mind.answer(site) {
            self.has_thrown |= answer == Answer::Threw;
            return answer == Answer::Success;
        }
        // Whether any later question is needed depends on this answer.
        if !std::mem::replace(&mut self.is_asking, true) {
            let is_action = matches!(self.library.handler_at(site).meaning, Meaning::Action(..));
            self.post(if is_action { Topic::CanStart } else { Topic::Condition }, [site, 0, 0]);
        }
        false
    }

    #[inline(always)]
    pub fn answered<T>(&self, value: T) -> Result<T, Pause> {
        if self.is_asking { Err(Pause::Here) } else { Ok(value) }
    }

    /// Whether step `deadline` has come. If not, the agent will think when it does, however short the budget.
    #[inline(always)]
    pub fn has_come(&mut self, deadline: u32) -> bool {
        if self.scene.now >= deadline {
            return true;
        }
        self.mind.alarm = min(self.mind.alarm, deadline);
        false
    }

    /// Something long has just ended, and the agent should not stand idle until its next turn.
    pub fn think_again_soon(&mut self) {
        self.has_come(self.scene.now + 1);
    }

    /// There is more to do than one think may, and the agent goes on in the next step that has room for it.
    pub fn leave_work(&mut self) {
        self.mind.has_work_left = true;
        self.poll();
    }

    /// Whether this think has gone on so long that a loop should leave the rest for the next step.
    pub fn is_overlong(&mut self) -> bool {
        (self.ticks > LONG_THINK || self.mind.pauses > MANY_PAUSES).then(|| self.leave_work()).is_some()
    }

    /// Whether the agent is stunned. If so, it will think when that ends.
    pub fn is_stunned(&mut self) -> bool {
        !self.has_come(self.scene.now.saturating_add(self.scene.motion.effect_left(self.slot, EffectKind::Stun)))
    }

    /// Aborts the game's actions and the skill in use. Their nodes start afresh when next ticked.
    pub fn drop_actions(&mut self) {
        for node in &self.program.nodes {
            node.behavior.drop_work(self, Slots(node.slot + 1));
        }
        self.end_skill(super::SkillPhase::Interrupted);
    }

    #[inline(never)]
    pub fn post(&mut self, topic: Topic, words: [u32; 3]) {
        self.ticks += 2;
        self.poll();
        self.mail.post(topic, self.agent, words);
    }

    #[inline(always)]
    pub fn get(&self, at: Slots, word: usize) -> u32 {
        self.mind.slots[at.0 + word]
    }

    #[inline(always)]
    pub fn set(&mut self, at: Slots, word: usize, value: u32) {
        self.mind.slots[at.0 + word] = value;
    }

    #[inline(never)]
    pub fn position(&mut self) -> Vec2 {
        self.poll();
        self.scene.bodies.positions[self.slot]
    }

    #[inline(never)]
    pub fn body(&self) -> &Body {
        &self.scene.bodies.traits[self.slot]
    }
}
