//! A map of any kind, as the rest of the library sees it. Everything here is in world units.

mod detour;
mod hazards;
#[cfg(feature = "inspection")]
pub mod inspect;
mod kind;
#[cfg(feature = "endless")]
mod origin;
mod restore;
mod search;

use glam::Vec2;

pub use self::detour::{DetourSearch, OpenGround};
pub use self::hazards::{Hazard, toll_among};
pub use self::kind::{MapKind, Surface};
#[cfg(feature = "endless")]
pub use self::origin::shift_maps;
pub use self::restore::revive_maps;
pub use self::search::PathSearch;
use crate::base::budget::Meter;
use crate::base::codec::{digest, stored};
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::handle::{Handle, Pool};
use crate::grid::Grid;
use crate::paths::{Crossing, Crossings, MovementClass};
#[cfg(feature = "platformer")]
use crate::platformer::Level;

/// Every map of a world.
pub type Maps = Pool<Map>;

#[derive(Default)]
pub struct Map {
    pub kind: MapKind,
    /// For a movement class, the map that it is a view of. Otherwise `NONE`.
    pub base: Handle,
    pub class: MovementClass,
    crossings: Crossings,
    crossings_hash: u64,
    /// The side-view level that it was made from.
    #[cfg(feature = "platformer")]
    pub platformer: Option<Box<Level>>,
    is_built: bool,
}
stored!(Map { kind, base, class, crossings, crossings_hash, #[cfg(feature = "platformer")] platformer } skip { is_built });

impl Map {
    /// It is of no use until it has been [built](Self::build).
    pub fn new(kind: MapKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Works out what follows from its cells or its polygons. Returns the share that is done.
    pub fn build(&mut self, meter: &mut Meter) -> Result<f32> {
        self.kind.build(meter).inspect(|&share| self.is_built = share == 1.0)
    }

    /// The same, at once.
    pub fn built(kind: MapKind) -> Result<Self> {
        let mut map = Self::new(kind);
        map.build(&mut { Meter::UNLIMITED }).map(|_| map)
    }

    /// An unbuilt view of this map, whose handle is `base`, for a movement class.
    pub fn seen_by(&self, base: Handle, class: &MovementClass) -> Self {
        Self { base, class: class.clone(), ..Self::new(self.kind.seen_by(class)) }
    }

    /// Builds what is left of a view of this map, and gives it the links.
    pub fn finish_view(&self, view: &mut Self) -> Result<()> {
        if !view.is_built {
            view.build(&mut { Meter::UNLIMITED })?;
        }
        self.crossings.iter().for_each(|&crossing| view.add_crossing(crossing));
        Ok(())
    }

    /// An unbuilt grid whose floor is where the level's body can stand.
    #[cfg(feature = "platformer")]
    pub fn for_platformer(level: Level) -> Result<Self> {
        let map = Self::new(MapKind::Grid(Grid::new(level.tiles()?)));
        Ok(Self { platformer: Some(Box::new(level)), ..map })
    }

    pub fn is_platformer(&self) -> bool {
        self.level_hash().is_some()
    }

    fn level_hash(&self) -> Option<u64> {
        #[cfg(feature = "platformer")]
        if let Some(level) = &self.platformer {
            return Some(level.hash);
        }
        None
    }

    pub fn hash(&self) -> u64 {
        self.kind.hash() ^ self.crossings_hash ^ self.level_hash().unwrap_or(0)
    }

    /// Call it once bodies have been moved out of the walls that are new.
    pub fn settle(&mut self) {
        self.kind.grid_mut().into_iter().for_each(Grid::settle);
    }

    pub fn require_grid(&self) -> Result<&Grid> {
        self.grid().ok_or_else(not_a_grid)
    }

    pub fn require_grid_mut(&mut self) -> Result<&mut Grid> {
        self.kind.grid_mut().ok_or_else(not_a_grid)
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
        self.kind.add_crossing(crossing);
    }

    pub fn remove_crossings(&mut self, link: Handle) {
        while let Some(at) = self.crossings.iter().position(|crossing| crossing.link == link) {
            self.crossings_hash ^= digest(&self.crossings.remove(at));
        }
        self.kind.remove_crossings(link);
    }
}

fn not_a_grid() -> Error {
    Error::new(ErrorCode::InvalidArgument, &["map must be a grid for this call"])
}
