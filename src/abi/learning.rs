//! Networks and predictors.

use super::instance::scratch;
use crate::base::error::Result;
use crate::base::flat::{Flat, calls};
use crate::world::World;

#[derive(Flat)]
#[flat(result)]
struct Guess {
    /// The number of one of the world's names.
    action: u32,
    confidence: f32,
}

#[derive(Flat)]
#[flat(result)]
struct SavedPredictor<'a> {
    shape: String,
    weights: &'a [f32],
}

#[calls]
impl World {
    #[export]
    fn evaluate_network(&self, name: &str, inputs: &[f32]) -> Result<&[f32]> {
        let values = &mut scratch().floats;
        inputs.clone_into(values);
        self.run_network(name, values)
    }

    #[export]
    fn read_guess(&self, name: &str) -> Result<Guess> {
        let (action, confidence) = self.predictor(name)?.1.best();
        Ok(Guess { action: action.0, confidence })
    }

    #[export]
    fn read_chances(&self, name: &str) -> Result<&[f32]> {
        Ok(self.predictor(name)?.1.chances())
    }

    #[export]
    fn read_predictor_weights(&self, name: &str) -> Result<SavedPredictor<'_>> {
        self.save_predictor(name).map(|(shape, weights)| SavedPredictor { shape, weights })
    }
}
