//! A map of any kind, as the rest of the library sees it. Everything here is in world units.

pub mod inspect;
mod kind;
mod search;

use glam::Vec2;

pub use self::kind::{MapKind, Surface};
pub use self::search::PathSearch;
use crate::base::codec::{digest, stored};
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::handle::{Handle, Pool};

use crate::grid::Grid;
use crate::paths::{Crossing, Crossings, MovementClass};

/// Every map of a world.
pub type Maps = Pool<Map>;

#[derive(Default)]
pub struct Map {
    pub ground: MapKind,
    /// For a movement class, the map that it is a view of. Otherwise `NONE`.
    pub base: Handle,
    pub class: MovementClass,
    crossings: Crossings,
    crossings_hash: u64,
}
stored!(Map { ground, base, class, crossings, crossings_hash });

impl Map {
    pub fn new(ground: MapKind) -> Self {
        Self { ground, ..Self::default() }
    }

    /// A view of this map, whose handle is `base`, for a movement class.
    pub fn seen_by(&self, base: Handle, class: &MovementClass) -> Self {
        let mut view = Self { ground: self.ground.seen_by(class), base, class: class.clone(), ..Self::default() };
        self.crossings.iter().for_each(|&crossing| view.add_crossing(crossing));
        view
    }

    /// Whether a map read from a snapshot is whole. If so, it is made ready for use.
    pub fn revive(&mut self) -> bool {
        self.class.check().is_ok()
            && self.crossings.iter().all(|crossing| crossing.link.is_some())
            && self.ground.revive(&self.crossings)
    }

    pub fn hash(&self) -> u64 {
        self.ground.hash() ^ self.crossings_hash
    }

    pub fn require_grid(&self) -> Result<&Grid> {
        self.grid().ok_or_else(not_a_grid)
    }

    pub fn require_grid_mut(&mut self) -> Result<&mut Grid> {
        self.ground.grid_mut().ok_or_else(not_a_grid)
    }

    /// The direction of an open link that starts nearest to `point`.
    pub fn crossing(&self, link: Handle, point: Vec2) -> Option<Crossing> {
        let distance = |crossing: &Crossing| crossing.from.point.distance_squared(point);
        let both = self.crossings.iter().filter(|crossing| crossing.link == link);
        both.reduce(|a, b| if distance(b) < distance(a) { b } else { a }).copied()
    }

    pub fn add_crossing(&mut self, crossing: Crossing) {
        self.crossings.push(crossing);
        self.crossings_hash ^= digest(&crossing);
        self.ground.add_crossing(crossing);
    }

    pub fn remove_crossings(&mut self, link: Handle) {
        while let Some(at) = self.crossings.iter().position(|crossing| crossing.link == link) {
            self.crossings_hash ^= digest(&self.crossings.remove(at));
        }
        self.ground.remove_crossings(link);
    }
}

fn not_a_grid() -> Error {
    Error::new(ErrorCode::InvalidArgument, &["map must be a grid for this call"])
}
