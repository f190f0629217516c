//! The world: the public face of everything else. It checks arguments, runs the step and takes snapshots.

mod agents;
#[cfg(feature = "brains")]
mod brains;
#[cfg(feature = "tactics")]
mod buildings;
mod bulk;
mod cells;
mod clock;
#[cfg(feature = "learning")]
mod difficulty;
mod effects;
mod fields;
#[cfg(feature = "following")]
mod following;
mod game;
mod graphs;
#[cfg(feature = "groups")]
mod groups;
mod hash;
mod ids;
#[cfg(feature = "inspection")]
mod inspect;
#[cfg(feature = "codegen")]
mod layout;
#[cfg(feature = "learning")]
mod learning;
#[cfg(any(feature = "navmesh", feature = "platformer"))]
mod linked_maps;
mod links;
mod maps;
#[cfg(feature = "navmesh")]
mod meshes;
#[cfg(feature = "brains")]
mod minds;
mod moves;
#[cfg(feature = "learning")]
mod networks;
#[cfg(not(feature = "brains"))]
mod no_minds;
mod occupancy;
#[cfg(feature = "endless")]
mod origin;
mod places;
#[cfg(feature = "platformer")]
mod platformers;
#[cfg(feature = "replay")]
mod playing;
#[cfg(feature = "learning")]
mod predictors;
#[cfg(feature = "fast-search")]
mod preparations;
mod queries;
#[cfg(feature = "replay")]
mod recording;
#[cfg(feature = "snapshots")]
mod restore;
#[cfg(feature = "endless")]
mod scrolling;
mod searches;
#[cfg(feature = "brains")]
mod senses;
#[cfg(feature = "setups")]
mod setups;
#[cfg(feature = "brains")]
mod skills;
#[cfg(feature = "snapshots")]
mod snapshot;
#[cfg(feature = "steering")]
mod steering;
mod step;
#[cfg(feature = "tactics")]
mod tactics;
mod values;
#[cfg(feature = "brains")]
mod vars;

pub use self::agents::{AgentOptions, AgentTraits};
#[cfg(feature = "brains")]
pub use self::brains::{ActionOptions, ActionStatus};
use self::clock::Clock;
pub use self::effects::EffectOptions;
pub use self::fields::Placement;
#[cfg(feature = "brains")]
pub use self::game::Call;
pub use self::game::{Event, Game};
pub use self::ids::{
    AgentId, BrainId, FieldId, GraphId, GroupId, MapId, ObstacleId, RunId, SearchId, SetupId, SteeringId,
};
#[cfg(feature = "codegen")]
pub use self::inspect::ReportKind;
#[cfg(feature = "codegen")]
pub use self::inspect::{Contents, Settings};
pub use self::links::Link;
use self::occupancy::{Claim, ClaimsByCell};
pub use self::occupancy::{Hold, MoveCell};
#[cfg(feature = "codegen")]
pub(crate) use self::playing::CueKind;
#[cfg(feature = "replay")]
pub use self::playing::{Divergence, Replay};
#[cfg(feature = "learning")]
pub use self::predictors::Prediction;
pub use self::queries::{Area, Filter};
#[cfg(feature = "replay")]
pub use self::recording::RecordOptions;
use self::searches::Searches;
#[cfg(feature = "steering")]
pub use self::steering::{SteerOptions, Subject};
pub use self::step::StepReport;
use self::step::Stepper;
pub use self::values::VarValue;
#[cfg(feature = "brains")]
pub use self::vars::Owner;
use crate::base::codec::stored;
use crate::base::error::{Result, require};
use crate::base::handle::{Handle, Pool};
use crate::base::math::whole_steps;
#[cfg(feature = "brains")]
use crate::brain::Brains;
use crate::map::Maps;
use crate::motion::{Motion, Scratch};
use crate::paths::Graph;
#[cfg(feature = "brains")]
use crate::perception::Perception;
use crate::spatial::{Bodies, Finder};

/// Every method that crosses the boundary.
#[cfg(any(feature = "replay", feature = "codegen"))]
pub(crate) const CALLS: &[&[crate::base::flat::Call<World>]] = &[
    agents::CALLS,
    occupancy::CALLS,
    #[cfg(feature = "brains")]
    brains::CALLS,
    #[cfg(feature = "tactics")]
    buildings::CALLS,
    cells::CALLS,
    clock::CALLS,
    bulk::CALLS,
    effects::CALLS,
    #[cfg(feature = "learning")]
    difficulty::CALLS,
    fields::CALLS,
    #[cfg(feature = "following")]
    following::CALLS,
    graphs::CALLS,
    #[cfg(feature = "groups")]
    groups::CALLS,
    #[cfg(feature = "inspection")]
    inspect::CALLS,
    links::CALLS,
    maps::CALLS,
    #[cfg(feature = "navmesh")]
    meshes::CALLS,
    moves::CALLS,
    #[cfg(feature = "learning")]
    networks::CALLS,
    #[cfg(feature = "endless")]
    origin::CALLS,
    places::CALLS,
    #[cfg(feature = "platformer")]
    platformers::CALLS,
    #[cfg(feature = "replay")]
    playing::CALLS,
    #[cfg(feature = "learning")]
    predictors::CALLS,
    #[cfg(feature = "fast-search")]
    preparations::CALLS,
    #[cfg(feature = "replay")]
    recording::CALLS,
    queries::CALLS,
    #[cfg(feature = "endless")]
    scrolling::CALLS,
    searches::CALLS,
    #[cfg(feature = "brains")]
    senses::CALLS,
    #[cfg(feature = "setups")]
    setups::CALLS,
    #[cfg(feature = "brains")]
    skills::CALLS,
    #[cfg(feature = "steering")]
    steering::CALLS,
    #[cfg(feature = "tactics")]
    tactics::CALLS,
    #[cfg(feature = "brains")]
    vars::CALLS,
];

/// How to make a world.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct WorldOptions {
    /// Seeds every agent's random stream.
    pub seed: u64,
    /// Steps a second, from 1 to 1000.
    pub step_hz: f64,
    /// Work units that a step may use. Infinity, the default, puts nothing off.
    #[cfg_attr(feature = "serde", serde(with = "crate::base::unbounded"))]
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
    /// Each with the map or the movement class that it was added to.
    links: Pool<(Handle, Link)>,
    /// The navmeshes hold the shapes.
    #[cfg(feature = "navmesh")]
    obstacles: crate::base::handle::Handles,
    graphs: Pool<Graph>,
    claims: Vec<Claim>,
    claims_by_cell: ClaimsByCell,
    searches: Searches,
    #[cfg(feature = "setups")]
    setups: Pool<setups::Setup>,
    pub(crate) bodies: Bodies,
    interpolated: Vec<glam::Vec2>,
    motion: Motion,
    scratch: Scratch,
    #[cfg(feature = "brains")]
    perception: Perception,
    finder: Finder,
    #[cfg(feature = "brains")]
    pub(crate) brains: Brains,
    #[cfg(not(feature = "brains"))]
    mail: crate::mail::Mail,
    #[cfg(not(feature = "brains"))]
    relations: crate::spatial::Relations,
    /// An empty world that keeps the memory of the one that a restore last replaced.
    #[cfg(feature = "snapshots")]
    husk: Option<Box<World>>,
    #[cfg(feature = "replay")]
    recording: recording::Recording,
    #[cfg(feature = "replay")]
    player: Option<Box<playing::Player>>,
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
            links: Pool::default(),
            #[cfg(feature = "navmesh")]
            obstacles: Default::default(),
            graphs: Pool::default(),
            claims: Vec::new(),
            claims_by_cell: ClaimsByCell::default(),
            searches: Searches::default(),
            #[cfg(feature = "setups")]
            setups: Pool::default(),
            bodies: Bodies::default(),
            interpolated: Vec::new(),
            motion: Motion::new(options.step_hz as f32),
            scratch: Scratch::default(),
            #[cfg(feature = "brains")]
            perception: Perception::default(),
            finder: Finder::default(),
            #[cfg(feature = "brains")]
            brains: Brains::default(),
            #[cfg(not(feature = "brains"))]
            mail: Default::default(),
            #[cfg(not(feature = "brains"))]
            relations: Default::default(),
            #[cfg(feature = "snapshots")]
            husk: None,
            #[cfg(feature = "replay")]
            recording: Default::default(),
            #[cfg(feature = "replay")]
            player: None,
        })
    }

    fn steps_in(&self, seconds: f64) -> Result<u32> {
        require(seconds >= 0.0, "seconds", "0 or more").map(|()| whole_steps(seconds, self.options.step_hz))
    }
}
