//! The kinds of node. Each is a struct that is both its definition and its compiled form, with a [`Behavior`].

mod attack;
#[cfg(feature = "tactics")]
mod claim;
mod decision;
#[cfg(feature = "tactics")]
mod dodge;
#[cfg(feature = "tactics")]
mod find;
mod flee;
#[cfg(feature = "following")]
mod follow;
mod game;
mod gates;
#[cfg(feature = "planner")]
mod goap;
mod instant;
mod look;
mod machine;
mod outcome;
mod parallel;
mod patrol;
#[cfg(feature = "learning")]
mod policy;
mod positioning;
mod random;
mod repeat;
mod roam;
mod selector;
mod sequence;
#[cfg(feature = "steering")]
mod steer;
#[cfg(feature = "tactics")]
mod strafe;
mod subtree;
mod travel;
mod utility;
mod wait;

#[cfg(feature = "planner")]
pub use self::goap::Planning;
#[cfg(feature = "inspection")]
pub use self::machine::Lock;
pub use self::machine::Machine;
pub use self::subtree::{Tree, check_unused_trees};
use super::compile::Compiler;
use super::source::{Json, Kind, Read, written_as};
use super::think::{Behavior, Form, Think};
use crate::base::error::ErrorCode;
use crate::base::names::unknown;

/// Bounds the stack that a think takes.
const MAX_DEPTH: u32 = 64;

pub struct Node {
    pub behavior: Box<dyn Behavior>,
    /// Its first slot.
    pub slot: usize,
    /// The index after its last descendant.
    pub end: usize,
    pub form: Form,
    pub is_bare: bool,
    /// In the definition.
    #[cfg_attr(not(feature = "inspection"), expect(dead_code))]
    pub position: usize,
}

/// Turns a definition into its behaviour, for the few kinds where the two differ.
pub trait Build {
    fn build<'a>(self, json: Json<'a>, compiler: &mut Compiler<'a>) -> Box<dyn Behavior>;
}

impl<T: Behavior + 'static> Build for T {
    fn build<'a>(self, _: Json<'a>, _: &mut Compiler<'a>) -> Box<dyn Behavior> {
        Box::new(self)
    }
}

type Reader = for<'a> fn(Json<'a>, &mut Compiler<'a>) -> Box<dyn Behavior>;

macro_rules! kinds {
    ($($name:ident: $definition:ty $(where $feature:literal)?,)+) => {
        /// A kind has no reader in a build without its feature.
        const KINDS: &[(&str, Option<Reader>)] = &[$(
            $(
                #[cfg(not(feature = $feature))]
                (stringify!($name), None),
                #[cfg(feature = $feature)]
            )?
            (stringify!($name), Some(|json, compiler| <$definition>::read(json, compiler).build(json, compiler))),
        )+];

        /// A node of a brain. Any node may also have a `name` and a `comment`.
        #[cfg(feature = "codegen")]
        #[derive(ts_rs::TS, schemars::JsonSchema)]
        #[ts(tag = "type")]
        #[schemars(tag = "type")]
        #[allow(dead_code, reason = "only its TypeScript and its schema are used")]
        pub enum BrainNode {
            $($name($definition),)+
        }
    };
}

kinds! {
    StateMachine: machine::StateMachineNode,
    Sequence: sequence::SequenceNode,
    MemorySequence: sequence::MemorySequenceNode,
    Selector: selector::SelectorNode,
    MemorySelector: selector::MemorySelectorNode,
    RandomSelector: random::RandomSelectorNode,
    Parallel: parallel::ParallelNode,
    Decision: decision::DecisionNode,
    Utility: utility::UtilityNode,
    Planner: goap::PlannerNode where "planner",
    Policy: policy::PolicyNode where "learning",
    Subtree: subtree::SubtreeNode,

    Inverter: outcome::InverterNode,
    ForceSuccess: outcome::ForceSuccessNode,
    ForceFailure: outcome::ForceFailureNode,
    Repeat: repeat::RepeatNode,
    Retry: repeat::RetryNode,
    Guard: gates::GuardNode,
    Cooldown: gates::CooldownNode,
    Limit: gates::LimitNode,
    Timeout: gates::TimeoutNode,
    Claim: claim::ClaimNode where "tactics",

    Condition: game::ConditionNode,
    Action: game::ActionNode,
    Set: instant::SetNode,
    Send: instant::SendNode,
    Signal: instant::SignalNode,
    Alert: instant::AlertNode,
    Find: find::FindNode where "tactics",
    Wait: wait::WaitNode,
    Patrol: patrol::PatrolNode,
    Chase: travel::ChaseNode,
    Follow: follow::FollowNode where "following",
    MoveTo: travel::MoveToNode,
    GoHome: travel::GoHomeNode,
    Flee: flee::FleeNode,
    Wander: roam::WanderNode,
    Search: roam::SearchNode,
    Approach: positioning::ApproachNode,
    KeepDistance: positioning::KeepDistanceNode,
    TakeCover: positioning::TakeCoverNode,
    Strafe: strafe::StrafeNode where "tactics",
    Dodge: dodge::DodgeNode where "tactics",
    Steer: steer::SteerNode where "steering",
    Face: look::FaceNode,
    LookAround: look::LookAroundNode,
    Attack: attack::AttackNode,
}

/// A compiled node, by its index in the program.
#[derive(Clone, Copy, Default)]
pub struct Child(u32);
written_as!(Child => BrainNode);

impl Child {
    #[inline(always)]
    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Read for Child {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        // The node takes its place before its children do. What stands there now stays only if it has a fault.
        let (index, position) = (compiler.program.nodes.len(), json.position());
        let outer = std::mem::replace(&mut compiler.node, index);
        compiler.program.nodes.push(Node {
            behavior: Box::new(instant::SignalNode::default()),
            slot: 0,
            end: index + 1,
            form: Form::Lasting,
            is_bare: false,
            position,
        });
        if let Some(reader) = find_reader(json, compiler) {
            compiler.depth += 1;
            (compiler.reading_node, compiler.position) = (true, position);
            let mut behavior = reader(json, compiler);
            let form = behavior.form(compiler);
            compiler.depth -= 1;
            #[cfg(feature = "inspection")]
            if let Form::Test(test) = form {
                compiler.position = position;
                compiler.note(test.0, super::expr::Type::Boolean, "");
            }
            let program = &mut compiler.program;
            let slot = program.slots as usize;
            program.slots += 1 + behavior.slots() as u32;
            note_limits(&*behavior, form, slot, &mut program.limits);
            let end = program.nodes.len();
            program.nodes[index] = Node { is_bare: behavior.is_bare(), behavior, slot, end, form, position };
        }
        compiler.node = outer;
        Self::at(index)
    }
}

fn note_limits(behavior: &dyn Behavior, form: Form, slot: usize, limits: &mut Vec<(usize, usize)>) {
    // A node that cannot be left running would never be stopped either.
    if matches!(form, Form::Test(_) | Form::Instant) {
        limits.push((slot, 0));
    }
    for word in 0..behavior.slots() {
        if let Some(most) = behavior.limit(word) {
            limits.push((slot + 1 + word, most));
        }
    }
}

fn find_reader(json: Json, compiler: &mut Compiler) -> Option<Reader> {
    if compiler.has_given_up() || !compiler.expect(json, Kind::Object, "a node: an object with a \"type\"") {
        return None;
    }
    if compiler.depth == MAX_DEPTH {
        return compiler.refuse(json, &["nodes are nested over the limit of 64 levels"]);
    }
    let Some(kind) = json.get("type") else { return compiler.refuse(json, &["\"type\" is missing"]) };
    match KINDS.iter().find(|(name, _)| *name == kind.text()) {
        Some(&(_, Some(reader))) => Some(reader),
        Some(&(name, None)) => {
            compiler.fault_code = ErrorCode::NotInPreset;
            compiler.refuse(kind, &[name, " is not in this preset of miniwits: use the \"full\" preset"])
        }
        None => compiler.refuse(kind, &[&unknown("node type", kind.text(), &mut KINDS.iter().map(|(name, _)| *name))]),
    }
}

/// A decorator's child, written as a list of one.
#[derive(Clone, Copy, Default)]
pub struct Only(Child);
written_as!(Only => [BrainNode; 1]);

impl Read for Only {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        match Vec::read(json, compiler)[..] {
            [child] => Self(child),
            _ if json.kind() == Kind::List => compiler.refuse(json, &["expected exactly one node"]),
            _ => Self::default(),
        }
    }
}

/// Nodes that are done on the spot, one after another.
#[derive(Default)]
pub struct Hook(Vec<Child>);
written_as!(Hook => Vec<BrainNode>);

impl Read for Hook {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        let children = Vec::<Child>::read(json, compiler);
        for (child, json) in children.iter().zip(json.children()) {
            if compiler.program.nodes[child.index()].behavior.as_instant().is_none() {
                compiler.fault(
                    json,
                    &["a hook cannot take time, so it holds only Set, Send, Signal, Alert, Find and Action nodes"],
                );
            }
        }
        Self(children)
    }
}

impl Think<'_, '_> {
    pub fn run_hook(&mut self, hook: &Option<Hook>, is_repeated: bool) {
        for child in hook.iter().flat_map(|hook| &hook.0) {
            if let Some(action) = self.program.nodes[child.index()].behavior.as_instant() {
                self.ticks += 2;
                if is_repeated { action.repeat(self) } else { action.perform(self) }
            }
        }
    }
}
