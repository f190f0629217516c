//! The digest by which two devices know that they are in step.

use super::World;
use crate::base::codec::Stored;
use crate::base::error::Result;
use crate::base::hash::fold;
use crate::map::Map;

impl World {
    /// A digest of the simulation. It is equal on two devices for as long as they are in step.
    pub fn hash(&self) -> Result<u32> {
        self.require_idle()?;
        let parts = [
            self.options.seed,
            self.options.step_hz.to_bits(),
            self.stepper.count.into(),
            self.bodies.digest(),
            self.motion.intents.digest(),
            self.relations().digest(),
            self.claims.digest(),
            self.hash_minds(),
        ];
        Ok(parts.into_iter().chain(self.maps.iter().map(Map::hash)).fold(0, fold) as u32)
    }

    /// A digest of some of the agents and of all the maps, by which a recorder spreads a hash over several steps.
    #[cfg(feature = "replay")]
    pub(super) fn hash_stripe(&self, number: u32, count: u32) -> u32 {
        let stripe = crate::base::codec::Stripe { number: number as usize, count: count as usize };
        let parts = [
            self.bodies.digest_stripe(stripe),
            self.motion.intents.digest_stripe(stripe),
            self.perception.knowledge.digest_stripe(stripe),
            self.brains.state.digest_stripe(stripe),
        ];
        parts.into_iter().chain(self.maps.iter().map(Map::hash)).fold(0, fold) as u32
    }
}
