//! A stack of fully connected layers.

use crate::base::codec::stored;
use crate::base::error::{Error, ErrorCode, Result, require};
use crate::base::flat::Flat;
use crate::base::lanes::dot;
use crate::base::math::{clamp, max};
use crate::base::named::named_enum;

const MAX_LAYERS: usize = 16;
const MAX_WIDTH: usize = 1024;
const MAX_WEIGHTS: usize = 262_144;
/// Bounds every weight, input and output, so that no sum of their products can overflow.
const MAX_VALUE: f32 = 1e9;
/// The share of an error that one step of descent corrects.
const STEP: f32 = 0.7;
/// The share of an upward push that reaches a ReLU that is off. With none, long noise turns them all off for good; with
/// much more, they stay on and the network is merely linear.
const REVIVAL: f32 = 0.08;

named_enum! {
    /// What a layer does to each of its sums.
    #[derive(Default)]
    pub enum Activation {
        /// Nothing.
        #[default]
        Linear = "linear",
        /// Raises it to 0.
        Relu = "relu",
        /// Squeezes it to between -1 and 1.
        Tanh = "tanh",
        /// Squeezes it to between 0 and 1.
        Sigmoid = "sigmoid",
    }
}

/// The shape of one fully connected layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct NetworkLayer {
    /// As many as the layer before has outputs.
    pub inputs: usize,
    /// From 1 to 1024.
    pub outputs: usize,
    /// Applied to each output.
    pub activation: Activation,
}
stored!(NetworkLayer { inputs, outputs, activation });

impl NetworkLayer {
    /// A layer of this shape.
    pub fn new(inputs: usize, outputs: usize, activation: Activation) -> Self {
        Self { inputs, outputs, activation }
    }
}

#[derive(Default)]
pub struct Network {
    pub layers: Vec<NetworkLayer>,
    /// For each layer, a row of weights for each output, and then the biases.
    pub weights: Vec<f32>,
}
stored!(Network { layers, weights });

impl Network {
    #[inline(never)]
    pub fn check(&self) -> Result<()> {
        let (mut width, mut count) = (self.ends().0, 0);
        require((1..=MAX_LAYERS).contains(&self.layers.len()), "the number of layers", "from 1 to 16")?;
        for layer in &self.layers {
            require(layer.inputs == width, "a layer's inputs", "as many as the outputs of the one before")?;
            let is_fit = (1..=MAX_WIDTH).contains(&width) && (1..=MAX_WIDTH).contains(&layer.outputs);
            require(is_fit, "a layer's inputs and outputs", "from 1 to 1024")?;
            (width, count) = (layer.outputs, count + (width + 1) * layer.outputs);
        }
        if count > MAX_WEIGHTS {
            return Err(Error::new(ErrorCode::Limit, &["there is room for 262144 weights at most"]));
        }
        require(are_in_range(&self.weights, count), "weights", "as many as the shape needs, each within 1e9")
    }

    /// The numbers of inputs and of outputs.
    #[inline(never)]
    pub fn ends(&self) -> (usize, usize) {
        (self.layers.first().map_or(0, |layer| layer.inputs), self.layers.last().map_or(0, |layer| layer.outputs))
    }

    /// What a run costs.
    pub fn ticks(&self) -> u32 {
        self.layers.iter().map(|layer| (layer.inputs + 16) * layer.outputs / 12).sum::<usize>() as u32
    }

    /// `values` holds the inputs, all [in range](in_range). Appends each layer's outputs, and returns the last's.
    #[inline(never)]
    pub fn run<'a>(&self, values: &'a mut Vec<f32>) -> &'a [f32] {
        let (mut start, mut weights) = (0, &self.weights[..]);
        for layer in &self.layers {
            let end = values.len();
            values.resize(end + layer.outputs, 0.0);
            let (inputs, outputs) = values[start..].split_at_mut(layer.inputs);
            let (mut rows, biases) = weights.split_at(layer.inputs * layer.outputs);
            for (output, bias) in outputs.iter_mut().zip(biases) {
                let sum = dot(inputs, rows) + bias;
                rows = &rows[inputs.len()..];
                *output = match layer.activation {
                    Activation::Linear => clamp(sum, -MAX_VALUE, MAX_VALUE),
                    Activation::Relu => clamp(sum, 0.0, MAX_VALUE),
                    Activation::Tanh => (1.0 - 2.0 / (1.0 + exp(2.0 * sum))) as f32,
                    Activation::Sigmoid => (1.0 / (1.0 + exp(-sum))) as f32,
                };
            }
            (start, weights) = (end, &biases[layer.outputs..]);
        }
        &values[start..]
    }

    /// One step of gradient descent, for a ReLU layer and a linear one. `values` are as [`run`](Self::run) left them,
    /// but with each output replaced by how much greater it should have been. They are used up.
    pub fn descend(&mut self, values: &mut [f32]) {
        let mut weights_end = self.weights.len();
        let mut values = values;
        for layer in self.layers.iter().rev() {
            let (before, errors) = values.split_at_mut(values.len() - layer.outputs);
            let first_input = before.len() - layer.inputs;
            let inputs = &mut before[first_input..];
            let biases = weights_end - layer.outputs;
            weights_end = biases - layer.inputs * layer.outputs;
            // Dividing by the inputs' energy moves the outputs alike whatever their scale, so nothing diverges.
            let step = STEP / (1.0 + dot(inputs, inputs));
            for (column, input) in inputs.iter_mut().enumerate() {
                let mut blame = 0.0;
                for (row, error) in errors.iter().enumerate() {
                    let weight = &mut self.weights[weights_end + row * layer.inputs + column];
                    blame += *weight * error;
                    *weight = in_range(*weight + step * error * *input);
                }
                *input = in_range(if *input > 0.0 { blame } else { REVIVAL * max(blame, 0.0) });
            }
            for (bias, error) in self.weights[biases..].iter_mut().zip(&*errors) {
                *bias = in_range(*bias + step * error);
            }
            values = before;
        }
    }
}

/// `value` must not be NaN.
#[inline(never)]
pub fn in_range(value: f32) -> f32 {
    clamp(value, -MAX_VALUE, MAX_VALUE)
}

#[inline(never)]
pub fn are_in_range(values: &[f32], count: usize) -> bool {
    values.len() == count && values.iter().all(|value| value.abs() <= MAX_VALUE)
}

/// e to a power, which is first brought within ±32. Plain arithmetic, so the same everywhere.
#[inline(always)]
pub fn exp(power: f32) -> f64 {
    // A short series for a 64th of the power, squared six times.
    let x = f64::from(clamp(power, -32.0, 32.0)) * (1.0 / 64.0);
    let mut result = 1.0 + x * (1.0 + x * (1.0 / 2.0 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0)))));
    for _ in 0..6 {
        result *= result;
    }
    result
}
