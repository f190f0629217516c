//! Guessing the next action from the last few and from a context, and learning from each one that comes.

use super::network::{Activation, Network, NetworkLayer, exp};
use super::ngram;
use crate::base::codec::stored;
use crate::base::names::Name;
use crate::base::random::Random;

/// What a predictor's definition says.
#[derive(Default)]
pub struct PredictorSettings {
    pub actions: Vec<Name>,
    pub is_network: bool,
    pub history: usize,
    pub context: usize,
    /// The rows of the n-gram table, or the network's hidden units.
    pub size: usize,
    pub rate: f32,
    pub team: Option<u32>,
}

#[derive(Default)]
pub struct Predictor {
    /// The definition as it was written. A snapshot keeps this in place of `settings`.
    pub source: String,
    pub settings: PredictorSettings,
    /// For an n-gram model it has no layers, and the weights are the table.
    pub model: Network,
    /// The recent actions, latest first and counted from 1, and then the context.
    pub situation: Vec<f32>,
    /// The variables for its guess and its confidence.
    pub variables: [Name; 2],
    /// The working of the last guess. It ends with each action's chance.
    values: Vec<f32>,
}
stored!(Predictor { source, model, situation } skip { settings, variables, values });

impl Predictor {
    pub fn new(settings: PredictorSettings) -> Self {
        let PredictorSettings { history, context, size, .. } = settings;
        let (actions, mut model) = (settings.actions.len(), Network::default());
        let mut count = size * (ngram::SCORES + actions);
        if settings.is_network {
            let inputs = history * actions + context;
            model.layers = vec![
                NetworkLayer { inputs, outputs: size, activation: Activation::Relu },
                NetworkLayer { inputs: size, outputs: actions, activation: Activation::Linear },
            ];
            // The second layer starts at zero, so that all actions begin as equally likely.
            let mut random = Random::new(0, 0);
            count = (inputs + 1) * size;
            (0..count).for_each(|_| model.weights.push(random.share() as f32 - 0.5));
            count += (size + 1) * actions;
        }
        model.weights.resize(count, 0.0);
        let mut predictor = Self { settings, model, ..Self::default() };
        predictor.situation.resize(history + context, 0.0);
        predictor
    }

    /// Each action's chance, as of the last [`guess`](Self::guess).
    pub fn chances(&self) -> &[f32] {
        &self.values[self.values.len() - self.settings.actions.len()..]
    }

    /// The likeliest action and its chance. Of equals, the first wins.
    #[inline(never)]
    pub fn best(&self) -> (Name, f32) {
        let chances = self.chances();
        let best = (0..chances.len()).fold(0, |best, at| if chances[at] > chances[best] { at } else { best });
        (self.settings.actions[best], chances[best])
    }

    /// Works out the chances. Every change to the model or the situation is followed by this.
    #[inline(never)]
    pub fn guess(&mut self) {
        let (actions, (recent, context)) =
            (self.settings.actions.len(), self.situation.split_at(self.settings.history));
        self.values.clear();
        if self.settings.is_network {
            for &past in recent {
                (1..actions + 1).for_each(|action| self.values.push(u8::from(past == action as f32).into()));
            }
            context.iter().for_each(|&number| self.values.push(number));
            self.model.run(&mut self.values);
        } else {
            self.values.resize(actions, 0.0);
            ngram::consult(&mut self.model.weights, recent, context, &mut self.values, false);
        }
        let (top, first, mut total) = (self.best().1, self.values.len() - actions, 0.0);
        for score in &mut self.values[first..] {
            *score = exp(*score - top) as f32;
            total += *score;
        }
        self.values[first..].iter_mut().for_each(|score| *score /= total);
    }

    /// Moves the model towards having guessed `action`, which then joins the recent ones.
    pub fn learn(&mut self, action: usize) {
        let first = self.values.len() - self.settings.actions.len();
        for (other, chance) in self.values[first..].iter_mut().enumerate() {
            *chance = self.settings.rate * (f32::from(u8::from(other == action)) - *chance);
        }
        let (recent, context) = self.situation.split_at_mut(self.settings.history);
        match self.settings.is_network {
            _ if self.settings.rate == 0.0 => {}
            true => self.model.descend(&mut self.values),
            false => ngram::consult(&mut self.model.weights, recent, context, &mut self.values, true),
        }
        recent.iter_mut().fold((action + 1) as f32, |later, past| std::mem::replace(past, later));
    }
}
