//! Defining networks, and running them for the game.

use super::World;
use crate::base::error::{Result, require};
use crate::base::flat::calls;
use crate::base::text::{decimal, join};
use crate::learn::{Network, NetworkLayer, in_range, position};

#[calls]
impl World {
    /// Names a network, for the brains that are defined afterwards. `weights` holds, for each layer, a row of weights
    /// for each output and then the biases.
    ///
    /// Defining it again replaces it, for running brains too. The numbers of inputs and outputs must stay.
    #[input]
    pub fn define_network(&mut self, name: &str, layers: &[NetworkLayer], weights: &[f32]) -> Result<()> {
        let network = Network { layers: layers.to_vec(), weights: weights.to_vec() };
        network.check()?;
        let is_alike = self.network(name).ok().is_none_or(|old| old.ends() == network.ends());
        require(is_alike, "the numbers of inputs and outputs", "the same as before")?;
        let library = &mut self.brains.library;
        library.learning.networks.put(&mut library.names, name, network).map(drop)
    }

    /// Runs a network on the inputs in `values`, and returns its outputs. `values` grows to hold the working, so one
    /// that is used again allocates nothing.
    pub fn run_network<'a>(&self, name: &str, values: &'a mut Vec<f32>) -> Result<&'a [f32]> {
        let network = self.network(name)?;
        require_numbers("inputs", values, network.ends().0)?;
        values.iter_mut().for_each(|value| *value = in_range(*value));
        Ok(network.run(values))
    }

    #[inline(never)]
    fn network(&self, name: &str) -> Result<&Network> {
        let (names, networks) = (&self.brains.library.names, &self.brains.library.learning.networks);
        position(networks.names(), names, "network", name).map(|at| &networks.items()[at])
    }
}

#[inline(never)]
pub(super) fn require_numbers(name: &str, values: &[f32], count: usize) -> Result<()> {
    if values.len() != count || values.iter().any(|value| value.is_nan()) {
        return require(false, name, &join(&["a list of numbers whose length is ", &decimal(count)]));
    }
    Ok(())
}
