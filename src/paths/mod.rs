//! What every kind of map shares: the question that a search answers, its result, and links.

mod link;
mod path;

pub use self::link::{Crossing, Crossings, LinkId, LinkKind};
pub use self::path::{Path, PathLink, PathMethod, PathOptions, PathRequest, PathStatus, Spot};
