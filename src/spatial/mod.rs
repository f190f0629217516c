//! Where agents are: their columns, and an index that finds neighbours without needing map bounds.

mod bodies;
mod cell_size;
mod index;
mod slot_set;

pub use self::bodies::{Bodies, Body, TEAMS};
pub use self::index::{Layer, Neighbours};
pub use self::slot_set::SlotSet;
