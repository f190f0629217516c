//! The searches that need work in advance: landmarks and hierarchy.

mod hierarchy;
mod landmarks;
mod preparation;

use std::cell::RefCell;

use self::hierarchy::Clusters;
use self::landmarks::Landmarks;
pub use self::preparation::{Preparation, Preparations, Preparer};

/// What a layer keeps for them.
#[derive(Default)]
pub struct SearchAids {
    pub(super) landmarks: Landmarks,
    /// Filled in as searches need it. It follows from the tiles alone.
    pub(super) clusters: RefCell<Clusters>,
}
