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
    /// Whether the networks have the same names, inputs and outputs.
    pub fn has_networks_like(&self, other: &Self) -> bool {
        let (own, others) = (&self.networks, &other.networks);
        own.names() == others.names() && own.items().iter().zip(others.items()).all(|(a, b)| a.ends() == b.ends())
    }

    /// 0 while it is empty, as in a build without it.
    pub fn hash(&self) -> u64 {
        if self.networks.names().len() + self.predictors.names().len() + self.directors.names().len() == 0 {
            return 0;
        }
        fold(fold(self.networks.hash(), self.predictors.hash()), self.directors.hash())
    }
}
