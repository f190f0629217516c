//! Predictors of the player's next action. Each keeps its guess and its confidence in two shared variables.

use super::networks::require_numbers;
use super::{VarValue, World};
use crate::base::error::{Result, require};
use crate::base::flat::calls;
use crate::base::text::{append, decimal, join};
use crate::brain::Value;
use crate::learn::{Predictor, are_in_range, in_range, position};

/// What a predictor expects next.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Prediction<'a> {
    /// The likeliest action.
    pub action: &'a str,
    /// Its chance, from 0 to 1.
    pub confidence: f32,
    /// Every action's chance, in the order of the definition.
    pub chances: &'a [f32],
}

#[calls]
impl World {
    /// Reads a predictor from JSON. Brains see it as `world.<name>Guess` and `world.<name>Confidence`. Defining it
    /// again makes it forget.
    #[input]
    pub fn define_predictor(&mut self, name: &str, #[flat(shape = Text)] json: &str) -> Result<()> {
        self.or_forget_names(&mut |world| {
            let predictor = world.read_predictor(name, json)?;
            world.require_shared(predictor.settings.team, predictor.variables[0], VarValue::Symbol(""))?;
            world.require_shared(predictor.settings.team, predictor.variables[1], VarValue::Number(0.0))?;
            let library = &mut world.brains.library;
            library.learning.predictors.put(&mut library.names, name, predictor).map(|at| world.predict(at))
        })
    }

    /// Describes the situation in which the next action will be taken. It holds until it is set again.
    #[input]
    pub fn set_predictor_context(&mut self, name: &str, context: &[f32]) -> Result<()> {
        let (at, predictor) = self.predictor(name)?;
        let history = predictor.settings.history;
        require_numbers("context", context, predictor.settings.context)?;
        // Games set it at every frame, and it seldom changes.
        if predictor.situation[history..] != *context {
            let kept = self.predictor_mut(at).situation[history..].iter_mut();
            kept.zip(context).for_each(|(kept, &number)| *kept = in_range(number));
            self.predict(at);
        }
        Ok(())
    }

    /// Teaches the predictor that `action` came next, and has it guess the one after.
    #[input]
    pub fn observe_action(&mut self, name: &str, action: &str) -> Result<()> {
        let (at, predictor) = self.predictor(name)?;
        let action = position(&predictor.settings.actions, &self.brains.library.names, "action", action)?;
        self.predictor_mut(at).learn(action);
        self.predict(at);
        Ok(())
    }

    /// The predictor's present guess.
    pub fn prediction(&self, name: &str) -> Result<Prediction<'_>> {
        let predictor = self.predictor(name)?.1;
        let (action, confidence) = predictor.best();
        Ok(Prediction { action: self.brains.library.names.text(action), confidence, chances: predictor.chances() })
    }

    /// What the predictor has learnt: a description of its shape, and its weights.
    pub fn save_predictor(&self, name: &str) -> Result<(String, &[f32])> {
        let Predictor { settings, model, .. } = self.predictor(name)?.1;
        let mut shape = join(&[if settings.is_network { "network" } else { "ngram" }]);
        [settings.history, settings.context, settings.size]
            .iter()
            .for_each(|&n| append(&mut shape, &[" ", &decimal(n)]));
        settings.actions.iter().for_each(|&action| append(&mut shape, &[" ", self.brains.library.names.text(action)]));
        Ok((shape, &model.weights))
    }

    /// Replaces what the predictor has learnt with what one of the same shape saved.
    #[input]
    pub fn load_predictor(&mut self, name: &str, #[flat(shape = Text)] shape: &str, weights: &[f32]) -> Result<()> {
        let (at, (own_shape, own_weights)) = (self.predictor(name)?.0, self.save_predictor(name)?);
        require(shape == own_shape, "the saved shape", &own_shape)?;
        require(are_in_range(weights, own_weights.len()), "weights", "as many as the shape needs, each within 1e9")?;
        self.predictor_mut(at).model.weights.copy_from_slice(weights);
        self.predict(at);
        Ok(())
    }

    #[inline(never)]
    pub(crate) fn predictor(&self, name: &str) -> Result<(usize, &Predictor)> {
        let (names, predictors) = (&self.brains.library.names, &self.brains.library.learning.predictors);
        position(predictors.names(), names, "predictor", name).map(|at| (at, &predictors.items()[at]))
    }

    #[inline(never)]
    fn predictor_mut(&mut self, at: usize) -> &mut Predictor {
        &mut self.brains.library.learning.predictors.items_mut()[at]
    }

    #[inline(never)]
    fn read_predictor(&mut self, name: &str, json: &str) -> Result<Predictor> {
        let (library, mut predictor) = (&mut self.brains.library, Predictor::default());
        library.read("the predictor", json, &mut predictor)?;
        predictor.source = join(&[json]);
        for (variable, ending) in predictor.variables.iter_mut().zip(["Guess", "Confidence"]) {
            *variable = library.names.intern(&join(&[name, ending]))?;
        }
        Ok(predictor)
    }

    #[inline(never)]
    fn predict(&mut self, at: usize) {
        let predictor = self.predictor_mut(at);
        predictor.guess();
        let (team, variables, (action, chance)) = (predictor.settings.team, predictor.variables, predictor.best());
        self.share(team, variables[0], Value::Symbol(action));
        self.share(team, variables[1], Value::Number(chance.into()));
    }

    /// Reads a restored predictor's definition again, and returns whether what it has learnt fits that.
    pub(super) fn revive_predictor(&mut self, at: usize) -> bool {
        let (saved, library) = (std::mem::take(self.predictor_mut(at)), &self.brains.library);
        let name = join(&[library.names.text(library.learning.predictors.names()[at])]);
        let Ok(mut predictor) = self.read_predictor(&name, &saved.source) else { return false };
        let fits = are_in_range(&saved.model.weights, predictor.model.weights.len())
            && are_in_range(&saved.situation, predictor.situation.len());
        if fits {
            predictor.model.weights.copy_from_slice(&saved.model.weights);
            predictor.situation.copy_from_slice(&saved.situation);
            predictor.guess();
            *self.predictor_mut(at) = predictor;
        }
        fits
    }
}
