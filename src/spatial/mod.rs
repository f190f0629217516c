//! Where agents are: their columns, an index that finds neighbours without needing map bounds, and queries on it.

mod bodies;
mod cell_size;
#[cfg(feature = "tactics")]
mod footprints;
mod index;
mod queries;
mod relations;
mod slot_set;

pub use self::bodies::{Bodies, Body, TEAMS};
#[cfg(feature = "tactics")]
pub use self::footprints::{CoveredCell, Footprint};
#[cfg(feature = "tactics")]
pub use self::index::Visitor;
pub use self::index::{GiantPlaces, Layer, Neighbours};
pub use self::queries::{Finder, QueryFilter, Shape};
pub use self::relations::{Relation, Relations};
pub use self::slot_set::SlotSet;
