//! The world: the public face of everything else. It checks arguments, runs the step and takes snapshots.

mod agents;
mod brains;
mod clock;
mod game;
mod ids;
mod maps;
mod moves;
mod snapshot;
mod step;
mod vars;

pub use self::agents::{AgentOptions, AgentTraits};
pub use self::brains::{ActionOptions, ActionStatus};
use self::clock::Clock;
pub use self::game::{Call, Event, Game};
pub use self::ids::{AgentId, BrainId, MapId, RunId, SearchId};
use self::maps::Searches;
pub use self::step::StepReport;
use self::step::Stepper;
pub use self::vars::{Owner, VarValue};
use crate::base::codec::stored;
use crate::base::error::{Result, require};
use crate::brain::{Brains, Scene};
use crate::grid::Maps;
use crate::motion::{Crowd, Motion};
use crate::perception::Perception;
use crate::spatial::Bodies;

/// How to make a world.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WorldOptions {
    /// Seeds every agent's random stream.
    pub seed: u64,
    /// Steps a second, from 1 to 1000.
    pub step_hz: f64,
    /// Work units that a step may use. Infinity, the default, puts nothing off.
    pub budget_work: f64,
    /// A budget in milliseconds, in place of the above. The core only keeps it for the shim, which has the clock.
    pub(crate) budget_ms: Option<f64>,
}
stored!(WorldOptions { seed, step_hz, budget_work, budget_ms });

impl Default for WorldOptions {
    fn default() -> Self {
        Self { seed: 0, step_hz: 60.0, budget_work: f64::INFINITY, budget_ms: None }
    }
}

/// Maps, agents and brains, advanced together in fixed steps.
pub struct World {
    pub(crate) options: WorldOptions,
    clock: Clock,
    stepper: Stepper,
    maps: Maps,
    searches: Searches,
    pub(crate) bodies: Bodies,
    interpolated: Vec<glam::Vec2>,
    motion: Motion,
    crowd: Crowd,
    perception: Perception,
    pub(crate) brains: Brains,
}

impl World {
    /// Makes an empty world.
    pub fn new(options: WorldOptions) -> Result<Self> {
        require((1.0..=1000.0).contains(&options.step_hz), "stepHz", "between 1 and 1000")?;
        require(options.budget_work >= 1.0, "budgetWork", "at least 1")?;
        require(options.budget_ms.is_none_or(|budget| budget > 0.0), "budgetMs", "above 0")?;
        Ok(Self {
            options,
            clock: Clock::default(),
            stepper: Stepper::default(),
            maps: Maps::default(),
            searches: Searches::default(),
            bodies: Bodies::default(),
            interpolated: Vec::new(),
            motion: Motion::new(options.step_hz as f32),
            crowd: Crowd::default(),
            perception: Perception::default(),
            brains: Brains::default(),
        })
    }

    /// Splits the world into its brains and what they act on.
    fn brains_and_scene(&mut self) -> (&mut Brains, Scene<'_>) {
        let Self { bodies, maps, motion, perception, brains, .. } = self;
        (brains, Scene { bodies, maps, motion, perception, now: self.stepper.count, step_hz: self.options.step_hz })
    }
}
