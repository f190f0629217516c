//! Game AI within a frame budget: brains, paths and crowds.
//!
//! Games in JavaScript use this crate through the `miniwits` npm package. It also runs natively, with the same
//! results, which suits a server that must stay in step with its players.
//!
//! ```
//! use miniwits::{AgentOptions, GridOptions, MoveOptions, MoveStatus, Vec2, World, WorldOptions};
//!
//! let mut world = World::new(WorldOptions::default())?;
//! let map = world.create_grid(&GridOptions::new(3, 2, &[0, 1, 0, 0, 0, 0]))?;
//! let mut walker = AgentOptions::at(Vec2::new(0.5, 0.5));
//! (walker.traits.radius, walker.traits.speed, walker.traits.map) = (0.3, 2.0, Some(map));
//! let walker = world.create_agent(&walker)?;
//!
//! world.move_to(walker, Vec2::new(2.5, 0.5), MoveOptions::default())?;
//! for _ in 0..180 {
//!     world.step(&mut ())?;
//! }
//! assert_eq!(world.move_status(walker)?, MoveStatus::Arrived);
//! # Ok::<(), miniwits::Error>(())
//! ```

// A smaller build keeps the parts of the lower layers that only a missing feature calls. The linker drops them.
#![cfg_attr(not(feature = "full"), allow(dead_code, unused_imports))]

// Each group uses only the groups above it.
mod base;

mod mail;
mod paths;

#[cfg(feature = "dungeons")]
mod dungeon;
mod grid;
#[cfg(feature = "learning")]
mod learn;
#[cfg(feature = "navmesh")]
mod navmesh;
mod spatial;

#[cfg(feature = "platformer")]
mod platformer;

mod map;

mod motion;
#[cfg(feature = "brains")]
mod perception;

#[cfg(feature = "brains")]
mod brain;

#[cfg(feature = "replay")]
mod replay;

mod world;

#[cfg(feature = "abi")]
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only code generation reads it there"))]
mod abi;
#[cfg(feature = "codegen")]
#[doc(hidden)]
pub mod codegen;

#[cfg(feature = "platformer")]
pub use glam::DVec2;
pub use glam::Vec2;

pub use self::base::budget::{Stage, StageReport};
pub use self::base::error::{Error, ErrorCode, Result};
pub use self::base::round_robin::Importance;
#[cfg(feature = "brains")]
pub use self::brain::SkillPhase;
#[cfg(feature = "inspection")]
pub use self::brain::explanation;
#[cfg(feature = "tactics")]
pub use self::brain::query::Candidate;
#[cfg(feature = "dungeons")]
pub use self::dungeon::{Corridor, Dungeon, DungeonOptions, Room};
#[cfg(feature = "fast-search")]
pub use self::grid::Preparation;
pub use self::grid::{Directions, GridCells, GridLayout, GridOptions, GridShape};
#[cfg(feature = "learning")]
pub use self::learn::{Activation, NetworkLayer};
#[cfg(feature = "following")]
pub use self::motion::FollowOptions;
pub use self::motion::{Avoidance, EffectKind, MoveOptions, MoveStatus, Stacking};
#[cfg(feature = "groups")]
pub use self::motion::{Formation, GroupOptions};
#[cfg(feature = "navmesh")]
pub use self::navmesh::{NavMeshOptions, ObstacleShape};
pub use self::paths::{
    Lane, LinkId, LinkKind, MovementClass, Path, PathLink, PathMethod, PathOptions, PathStatus, Spot,
};
#[cfg(feature = "brains")]
pub use self::perception::Sensation;
#[cfg(feature = "platformer")]
pub use self::platformer::{Controls, Platform, PlatformerBody, PlatformerOptions};
pub use self::spatial::Relation;
#[cfg(feature = "learning")]
pub use self::world::Prediction;
#[cfg(feature = "brains")]
pub use self::world::{ActionOptions, ActionStatus, Call, Owner};
pub use self::world::{
    AgentId, AgentOptions, AgentTraits, Area, BrainId, EffectOptions, Event, FieldId, Filter, Game, GraphId, GroupId,
    Hold, Link, MapId, MoveCell, ObstacleId, Placement, RunId, SearchId, SetupId, SteeringId, StepReport, VarValue,
    World, WorldOptions,
};
#[cfg(feature = "replay")]
pub use self::world::{Divergence, RecordOptions, Replay};
#[cfg(feature = "steering")]
pub use self::world::{SteerOptions, Subject};
