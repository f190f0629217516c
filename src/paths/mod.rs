//! What every kind of map shares: the question that a search answers, its result, links and movement classes.

mod class;
mod graph;
mod link;
mod path;
mod trip;

pub use self::class::{COSTS, MovementClass};
pub use self::graph::{Graph, Lane};
pub use self::link::{Crossing, Crossings, LinkId, LinkKind};
pub use self::path::{Client, Path, PathLink, PathMethod, PathOptions, PathRequest, PathStatus, Spot};
pub use self::trip::{Place, Trip, Verdict, VisitExit};
