//! What lets brains choose among others and share with them: `claims`, danger `zones`, `dashes`, and the `functions` of places
//! that expressions use on them.

mod claims;
mod dashes;
mod functions;
mod zones;

pub use self::claims::{Claims, MAX_CAPACITY, Standing, Ticket};
use self::dashes::Dashes;
pub use self::functions::Function;
pub use self::zones::Zones;
use super::Scene;
use super::mind::Mind;
use super::query::{GameQueries, Runs};
use crate::base::codec::{Stored, stored};
use crate::base::shift::Shift;

#[derive(Default)]
pub struct Tactics {
    pub claims: Claims,
    pub zones: Zones,
    pub dashes: Dashes,
    /// Snapshots keep these apart.
    pub runs: Runs,
    pub game_queries: GameQueries,
    /// Room for the agents near a place.
    pub neighbours: Vec<u32>,
}
stored!(Tactics { claims, zones, dashes } skip { runs, game_queries, neighbours });

impl Shift for Tactics {
    fn shift(&mut self, by: glam::Vec2) {
        self.zones.shift(by);
        self.dashes.0.shift(by);
        self.runs.shift(by);
    }
}

impl Tactics {
    #[inline(always)]
    pub fn begin_step(&mut self, minds: &[Mind], scene: &Scene) {
        self.zones.expire(scene.now);
        if self.runs.has_unfinished() {
            self.runs.expire(&|agent| scene.bodies.handles.contains(agent).then(|| minds[agent.slot()].thinks));
        }
    }

    /// 0 while it is empty, as in a build without it.
    pub fn hash(&self) -> u64 {
        if self.claims.is_empty() && self.zones.is_empty() && self.dashes.0.is_empty() { 0 } else { self.digest() }
    }
}
