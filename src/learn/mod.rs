//! What adapts: networks, predictors of the player's next action, and directors of difficulty.

mod director;
mod network;
mod ngram;
mod predictor;
mod registry;

pub use self::director::{Director, Signal};
pub use self::network::{Activation, Network, NetworkLayer, are_in_range, in_range};
pub use self::predictor::{Predictor, PredictorSettings};
pub use self::registry::{Registry, position};
use crate::base::codec::stored;
use crate::base::hash::fold;

#[derive(Default)]
pub struct Learning {
    pub networks: Registry<Network>,
    pub predictors: Registry<Predictor>,
    pub directors: Registry<Director>,
}
stored!(Learning { networks, predictors, directors });

impl Learning {
    pub fn hash(&self) -> u64 {
        fold(fold(self.networks.hash(), self.predictors.hash()), self.directors.hash())
    }
}
