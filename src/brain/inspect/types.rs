//! What inspection says of a brain. Parts are given by their ids, and agents and brains by their raw handles.

#[cfg(feature = "tactics")]
pub use super::tactics::{CandidateReport, QueryReport, ZoneReport};
pub use crate::base::report::Position;
use crate::base::report::{Report, reported, write_record};
pub use crate::perception::MemoryReport;

/// The value of a variable or an expression.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(untagged))]
#[non_exhaustive]
pub enum ReadValue {
    /// A number.
    Number(f64),
    /// True or false.
    Boolean(bool),
    /// A symbol.
    Symbol(String),
    /// A point.
    Point(Position),
    /// An agent.
    Agent {
        /// 0 for nobody.
        agent: u32,
    },
}

impl Report for ReadValue {
    fn write_json(&self, out: &mut String) {
        match self {
            Self::Number(number) => number.write_json(out),
            Self::Boolean(value) => value.write_json(out),
            Self::Symbol(text) => text.write_json(out),
            Self::Point(point) => point.write_json(out),
            Self::Agent { agent } => write_record("agent ", &[agent], out),
        }
    }
}

reported! {
    /// A condition is `success` or `failure` by its value now. Any other part that is not running is `idle`, or while
    /// tracing, says how it last ended.
    pub enum PartStatus {
        /// It is not running.
        #[default]
        Idle = "idle",
        /// It is running.
        Running = "running",
        /// It succeeded, or it holds.
        Success = "success",
        /// It failed, or it does not hold.
        Failure = "failure",
        /// It was cut short.
        Aborted = "aborted",
    }

    /// How a part ended by itself.
    pub enum Outcome {
        /// It succeeded.
        #[default]
        Success = "success",
        /// It failed.
        Failure = "failure",
    }

    /// What keeps a branch from running.
    pub enum BlockReason {
        /// A leading condition.
        #[default]
        Condition = "condition",
        /// A cooldown.
        Cooldown = "cooldown",
        /// It has failed, and must wait.
        Retry = "retry",
        /// It has no leading condition, so it never takes over.
        Unguarded = "unguarded",
    }

    /// How a planner stands.
    pub enum PlanStatus {
        /// It has not been asked.
        #[default]
        Idle = "idle",
        /// It has a plan.
        Running = "running",
        /// It is looking for one.
        Searching = "searching",
        /// No goal is both unmet and important.
        Satisfied = "satisfied",
        /// The last search found none.
        NoPlan = "no-plan",
    }
}

reported! {
    /// A node of a brain, or a state of one of its machines. Each use of a subtree has parts of its own.
    pub struct PartReport {
        /// The node's `type`, or `State`.
        kind: String,
        /// A state's path, or the name of an option, an action or a node. Empty if it has none.
        name: String,
        /// Its name, or else a condition's text, what a branch does, or its type.
        label: String,
        /// What it is to its parent, such as `then`, `onEnter` or a utility option's name. Empty for a plain child.
        role: String,
        /// Its own settings as written, such as `seconds: 2`.
        detail: String,
        /// Where it is written, such as `root.children[2]`.
        source: String,
        /// The id of its parent, which comes before it.
        parent: Option<usize>,
        /// The ways out of a state, or for a machine, out of any state.
        exits: Vec<PartExit>,
    }

    /// A transition of a machine.
    pub struct PartExit {
        /// The id of the state that it leads to.
        to: usize,
        /// As written, such as `on seen`.
        rule: String,
    }

    /// A name in an expression, and its value.
    pub struct Reading {
        /// As written.
        name: String,
        /// There is none for an answer that only the game has, and that has not been traced.
        value: Option<ReadValue>,
    }

    /// An expression, its value, and the values of the names in it.
    pub struct Evaluation {
        /// As written.
        text: String,
        /// There is none if it depends on an answer that only the game has.
        value: Option<ReadValue>,
        /// The names in it.
        readings: Vec<Reading>,
    }

    /// A change of state, or of the branch, option or plan step that a node has chosen.
    pub struct Transition {
        /// When.
        step: u32,
        /// The id of the machine or the node that chose.
        chooser: usize,
        /// The id of the part that ran before, or -1 for a first choice.
        from: i32,
        /// The id of the part that was chosen.
        to: usize,
        /// How `from` ended, if that was by itself.
        outcome: Option<Outcome>,
        /// A machine's transition as written, such as `on seen` or `after 2`. Otherwise empty.
        rule: String,
        /// What set that rule off.
        trigger: Trigger,
        /// The conditions that decided it, with the values that they had then.
        causes: Vec<Evaluation>,
    } optional {
        /// For a utility node, the scores that `from` and `to` had then.
        scores: Scores,
    }

    /// Fields of a machine's transition as written, each empty if it has none.
    pub struct Trigger {
        /// Its `on`, if that names an event.
        event: String,
        /// Its `after`.
        after: String,
        /// Its `chance`.
        chance: String,
    }

    /// Two options' scores.
    pub struct Scores {
        /// Of the one that was left.
        from: f32,
        /// Of the one that was chosen.
        to: f32,
    }

    /// A way out of an active state.
    pub struct Exit {
        /// The id of the state that it leads to.
        to: usize,
        /// The transition as written, such as `on seen` or `when hp < 30 for 2`.
        rule: String,
        /// That rule's fields.
        terms: Terms,
        /// Its `when`.
        condition: Option<Evaluation>,
    }

    /// Fields of a machine's transition as written, each empty if it is not given.
    pub struct Terms {
        /// Its `on`.
        on: String,
        /// Its `for`.
        r#for: String,
        /// Its `after`.
        after: String,
        /// Its `chance`.
        chance: String,
    }

    /// A branch that is not running, and why.
    pub struct Blocked {
        /// The branch.
        part: usize,
        /// `retry`: it has failed, and must wait. `unguarded`: it has no leading condition, so it never takes over.
        reason: BlockReason,
        /// The leading condition that does not hold, or that only the game can answer.
        condition: Option<Evaluation>,
        /// The seconds left of a cooldown or before a retry.
        wait: f64,
    }

    /// A utility node, or a policy, whose scores are its network's outputs.
    pub struct UtilityReport {
        /// The node.
        part: usize,
        /// Whether it is running.
        running: bool,
        /// The name of the option that is running, or empty.
        chosen: String,
        /// In the order written.
        options: Vec<OptionReport>,
    }

    /// One option of a utility node.
    pub struct OptionReport {
        /// Its name.
        name: String,
        /// What it runs.
        part: usize,
        /// As of the last choice. It is 0 for an option that was not fit to run.
        score: f32,
        /// Its `score` and its considerations' inputs, now.
        inputs: Vec<Evaluation>,
        /// What keeps it out, other than its score.
        blocked: Option<Blocked>,
    }

    /// A planner's plan, or why it has none.
    pub struct PlanReport {
        /// The node.
        part: usize,
        /// `satisfied`: no goal is both unmet and important. `no-plan`: the last search found none.
        status: PlanStatus,
        /// The goal of the plan, or empty.
        goal: String,
        /// The names of the actions left, the running one first.
        steps: Vec<String>,
        /// Every fact that the planner mentions.
        facts: Vec<Reading>,
        /// In the order written.
        goals: Vec<GoalReport>,
        /// The actions that are left out of plans for now.
        unusable: Vec<Blocked>,
    }

    /// One goal of a planner.
    pub struct GoalReport {
        /// Its name.
        name: String,
        /// There is none if it depends on an answer that only the game has.
        importance: Option<f64>,
        /// Whether the facts are as it wants.
        met: bool,
        /// What it needs, itself or through an action, that is false and that no usable action brings about.
        missing: Vec<String>,
    }

    /// A claim that an agent holds or waits for.
    pub struct ClaimReport {
        /// Its name.
        name: String,
        /// Whom it is on, or 0.
        of: u32,
        /// Everyone who holds it.
        holders: Vec<u32>,
        /// Everyone who waits for it, the next first.
        queue: Vec<u32>,
    }

    /// A part that is running.
    pub struct ActivePart {
        /// Its id.
        part: usize,
        /// Its label.
        label: String,
        /// For how long, if that is known.
        seconds: Option<f64>,
    }

    /// A way out whose condition holds, but that may not be taken yet.
    pub struct HeldExit {
        /// Its position among the exits.
        exit: usize,
        /// The id of the state that may not be left.
        state: usize,
        /// That state's `minDuration` as written. Empty if it is held because it is not interruptible.
        min_duration: String,
    }

    /// The node for whose failure the root, or the state's body, is not running.
    pub struct FailedPart {
        /// Its id.
        part: usize,
        /// It needs a target, and the agent has none.
        lacks_target: bool,
    }

    /// What most needs saying of an agent.
    pub struct Summary {
        /// It has not thought since it got its brain.
        is_unborn: bool,
        /// The innermost active state.
        state: Option<usize>,
        /// The transition that led there, if it was traced.
        entry: Option<Transition>,
        /// The running part, inside that state, that best says what the agent is doing.
        doing: Option<usize>,
        /// The position among the utilities of the first that would run but has no option to.
        stalled_utility: Option<usize>,
        /// The position among the plans of the first that would run but has no step to.
        stalled_plan: Option<usize>,
        /// Why it stays in its state.
        held: Option<HeldExit>,
        /// Why nothing runs.
        failed: Option<FailedPart>,
    }

    /// What one agent's brain is doing at one step, and why.
    pub struct Explanation {
        /// Whose.
        agent: u32,
        /// When.
        step: u32,
        /// 0 for none.
        brain: u32,
        /// False while the player is in control.
        enabled: bool,
        /// Seconds since it last thought.
        since_think: f64,
        /// The seconds by which the budget has made its next think late.
        overdue: f64,
        /// The running parts, outermost first.
        active: Vec<ActivePart>,
        /// By part id.
        statuses: Vec<PartStatus>,
        /// The conditions under which the running parts run.
        conditions: Vec<Evaluation>,
        /// The ways out of the active states: the innermost machine's first, in the order in which it asks them.
        exits: Vec<Exit>,
        /// The branches that outrank the running ones, or where nothing runs, those that might.
        blocked: Vec<Blocked>,
        /// The last 32 since tracing began, the oldest first.
        transitions: Vec<Transition>,
        /// Each utility node, and each policy that has children.
        utilities: Vec<UtilityReport>,
        /// Each planner.
        plans: Vec<PlanReport>,
        /// The agent's variables.
        vars: Vec<Reading>,
        /// Its team's.
        team_vars: Vec<Reading>,
        /// The world's.
        world_vars: Vec<Reading>,
        /// 0 for none.
        target: u32,
        /// Whom it has in mind.
        memories: Vec<MemoryReport>,
        /// Those that it holds or waits for.
        claims: Vec<ClaimReport>,
        /// What most needs saying.
        summary: Summary,
    }
}

impl Evaluation {
    /// As a condition: whether it holds, if that is known.
    pub fn holds(&self) -> Option<bool> {
        self.value.as_ref().map(|value| *value == ReadValue::Boolean(true))
    }
}
