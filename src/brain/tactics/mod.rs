//! What lets brains choose among others and share with them: `claims`, danger `zones`, and the `functions` of places that
//! expressions use on them. The `Find` and `Claim` nodes stand on these.

mod claims;
mod dashes;
mod functions;
mod zones;

pub use self::claims::{Claims, MAX_CAPACITY, Standing, Ticket};
use self::dashes::Dashes;
pub use self::functions::Function;
pub use self::zones::Zones;
use crate::base::codec::{Stored, stored};
use crate::base::shift::Shift;

#[derive(Default)]
pub struct Tactics {
    pub claims: Claims,
    pub zones: Zones,
    pub dashes: Dashes,
    /// Room for a query's candidates, and for counting the neighbours of one.
    pub candidates: Vec<u32>,
    pub neighbours: Vec<u32>,
}
stored!(Tactics { claims, zones, dashes } skip { candidates, neighbours });

impl Shift for Tactics {
    fn shift(&mut self, by: glam::Vec2) {
        self.zones.shift(by);
        self.dashes.0.shift(by);
    }
}

impl Tactics {
    /// 0 while it is empty, as in a build without it.
    pub fn hash(&self) -> u64 {
        if self.claims.is_empty() && self.zones.is_empty() && self.dashes.0.is_empty() { 0 } else { self.digest() }
    }
}
