//! The core's explanation of its own brains. Nothing here changes a mind, spends work or asks the game.
//!
//! An `outline` ties a program's nodes to the definition as `written`. A `probe` evaluates expressions and finds
//! `obstacles` by running the kernel's own rules, and `explain` and `summary` gather the results. The `trace` keeps the
//! causes of past choices. What only one kind of node can know, it gives through [`Explain`], in its own file.

mod explain;
mod obstacles;
mod outline;
mod probe;
mod summary;
#[cfg(feature = "tactics")]
mod tactics;
mod trace;
pub mod types;
mod written;

pub use self::outline::Outline;
pub use self::probe::{Note, Probe};
pub use self::trace::Trace;
use self::types::{Blocked, Explanation, PartReport, PlanReport, ReadValue, Reading};
use super::think::{Scene, Slots, Think};
use super::vars::{Scope, Value, Vars};
use super::{Brains, Library, Source};
use crate::base::text::join;
use crate::paths::Spot;

/// What a kind of node can tell of itself, beyond the conditions that are written on it.
pub trait Explain {
    /// Why its `opens` says no, when that is for neither a written condition nor a child.
    fn obstacle(&self, _probe: &mut Probe, _at: Slots, _part: usize) -> Option<Blocked> {
        None
    }

    /// Whether it picks one of its children, so that the trace keeps its picks.
    fn is_choice(&self) -> bool {
        false
    }

    fn lets_earlier_take_over(&self) -> bool {
        false
    }

    /// The step from which it considers a child that has failed.
    fn retry_step(&self, _think: &Think, _at: Slots, _child: usize) -> u32 {
        0
    }

    /// A child's score at the last choice.
    fn score(&self, _think: &Think, _at: Slots, _child: usize) -> Option<f32> {
        None
    }

    fn plan(&self, _probe: &mut Probe, _at: Slots, _part: usize) -> Option<PlanReport> {
        None
    }

    #[cfg(feature = "tactics")]
    fn query(&self) -> Option<&super::query::Query> {
        None
    }

    /// Whether it fails while the agent has no target.
    fn needs_target(&self) -> bool {
        false
    }
}

impl Library {
    /// The outline of a brain that exists. It is made when first needed.
    fn outline(&self, brain: u32) -> &Outline {
        let (number, program) = (brain as usize - 1, &self.programs[brain as usize - 1]);
        program.outline.get_or_init(|| {
            let mut texts = self
                .sources
                .iter()
                .filter_map(|source| if let Source::Brain(text) = source { Some(text) } else { None });
            Outline::new(program, texts.nth(number).map_or("", |text| text))
        })
    }

    pub fn parts(&self, brain: u32) -> Vec<PartReport> {
        self.outline(brain).parts.iter().map(|part| part.report.clone()).collect()
    }
}

impl Brains {
    /// Switches the trace on or off, and forgets what it holds.
    pub fn set_tracing(&mut self, is_on: bool) {
        self.trace = Trace::default();
        self.trace.is_on = is_on;
    }

    pub fn brain_of(&self, slot: usize) -> u32 {
        self.state.minds[slot].brain
    }

    /// A word for what the agent is doing. Empty if nothing runs.
    pub fn label(&mut self, slot: usize, scene: &mut Scene) -> String {
        let mut label = None;
        self.with_think(slot, scene, &mut |think| {
            label = think.probe(|probe| Some(probe.outline.label(probe.outline.most_telling(&probe.active_parts())?)));
        });
        label.unwrap_or_default()
    }

    pub fn explain(&mut self, slot: usize, scene: &mut Scene) -> Explanation {
        let (mind, due, now) = (&self.state.minds[slot], self.state.schedule.due[slot], scene.now);
        let seconds = |steps: u32| f64::from(steps) / scene.step_hz;
        let (blackboard, team) = (&self.state.blackboard, scene.bodies.traits[slot].team);
        let shared = |scope: Scope| {
            // A shared variable that nothing has set has the value that the brain declares.
            let declared = self.library.program(mind.brain).map(|program| &program.shared[scope as usize]);
            let mut vars = declared.cloned().unwrap_or_default();
            blackboard.shared(scope, team).0.iter().for_each(|var| vars.put(var.name, var.value));
            self.readings(&vars, scene)
        };
        let mut explanation = Explanation {
            agent: scene.bodies.handle(slot).0,
            step: now,
            brain: mind.brain,
            enabled: mind.is_enabled,
            since_think: if mind.brain == 0 { 0.0 } else { seconds(now.saturating_sub(mind.thought)) },
            // One that has been woken is due at step 0, which does not say since when.
            overdue: if mind.is_active() && (1..=now).contains(&due) { seconds(now + 1 - due) } else { 0.0 },
            vars: self.readings(&blackboard.agents[slot], scene),
            team_vars: shared(Scope::Team),
            world_vars: shared(Scope::World),
            target: scene.perception.target(slot, scene.bodies).map_or(0, |(target, _)| target.0),
            memories: scene.perception.report_memories(slot, scene.bodies, now, scene.step_hz),
            #[cfg(feature = "tactics")]
            claims: self.tactics.claims.report(scene.bodies.handle(slot), &self.library.names),
            ..Explanation::default()
        };
        self.with_think(slot, scene, &mut |think| think.probe(|probe| probe.explain(&mut explanation)));
        explanation
    }

    #[inline(never)]
    fn readings(&self, vars: &Vars, scene: &Scene) -> Vec<Reading> {
        let (names, mut readings) = (&self.library.names, Vec::new());
        for var in &vars.0 {
            let value = match var.value {
                Value::Unset => continue,
                Value::Number(number) => ReadValue::Number(number),
                Value::Boolean(value) => ReadValue::Boolean(value),
                Value::Symbol(symbol) => ReadValue::Symbol(join(&[names.text(symbol)])),
                Value::Point(point) | Value::Spot(Spot { point, .. }) => ReadValue::Point(point.into()),
                Value::Agent(agent) => {
                    ReadValue::Agent { agent: if scene.bodies.handles.contains(agent) { agent.0 } else { 0 } }
                }
            };
            readings.push(Reading { name: join(&[names.text(var.name)]), value: Some(value) });
        }
        readings
    }
}
