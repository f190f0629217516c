//! How difficulties and predictors are written.

use super::compile::Compiler;
use super::source::{Entries, Json, Read, Text, choice, definition, written_as};
use crate::base::error::MAX_DISTANCE;
use crate::base::math::has;
use crate::base::text::decimal;
use crate::learn::{Director, Predictor, PredictorSettings, Signal};
use crate::spatial::TEAMS;

const MAX_ACTIONS: usize = 64;
const MAX_HISTORY: usize = 8;
const MAX_CONTEXT: usize = 64;

definition! {
    /// Named sets of parameters, and how the director moves among them.
    pub struct DifficultyDefinition {
        /// The sets by name, easiest first. Each gives the same parameters, which brains read as `world.name`.
        levels: Levels,
        /// The first level. The default is the middle one.
        start: Option<Text>,
        /// What the game will report, by name.
        signals: Option<Entries<SignalDefinition>>,
        /// The most levels that it moves in a second. The default is 0.2.
        rate: Option<f64>,
        /// The most levels that signals take it from the one last set. The default is no limit.
        range: Option<f64>,
        /// Make the parameters this team's variables, in place of the world's.
        team: Option<f64>,
    }
}

definition! {
    /// A measure of how the player is doing.
    pub struct SignalDefinition {
        /// What the reports should average, such as 0.6 for a win rate.
        target: Amount,
        /// The levels by which each unit above the target makes the game harder. The default is 0.2. Make it negative
        /// where more means that the player is struggling.
        gain: Option<Amount>,
    }
}

#[derive(Clone, Copy, Default)]
pub struct Amount(f64);
written_as!(Amount => f64);

impl Read for Amount {
    #[inline(never)]
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        match json.number().filter(|number| number.abs() <= MAX_DISTANCE.into()) {
            Some(number) => Self(number),
            None => compiler.refuse(json, &["expected a number within 16000000"]),
        }
    }
}

/// A director with only its levels filled in.
#[derive(Default)]
pub struct Levels(Director);
written_as!(Levels => std::collections::BTreeMap<String, std::collections::BTreeMap<String, f64>>);

impl Read for Levels {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        let (mut director, levels) = (Director::default(), compiler.entries(json));
        let Some(&first) = levels.first() else { return compiler.refuse(json, &["expected at least one level"]) };
        let parameters = compiler.entries(first);
        parameters.iter().for_each(|parameter| director.parameters.push(compiler.intern_key(parameter)));
        for level in levels {
            director.levels.push(compiler.intern_key(level));
            let mut is_alike = compiler.entries(level).len() == parameters.len();
            for parameter in &parameters {
                match level.get(parameter.key()) {
                    Some(value) => director.values.push(Amount::read(value, compiler).0),
                    None => is_alike = false,
                }
            }
            if !is_alike {
                compiler.fault(level, &["expected the same parameters as \"", first.key(), "\""]);
            }
        }
        Self(director)
    }
}

impl Read for Director {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        let DifficultyDefinition { levels: Levels(mut director), signals, rate, range, team, .. } =
            Read::read(json, compiler);
        for (name, SignalDefinition { target, gain }) in signals.unwrap_or_default().0 {
            director.signal_names.push(name);
            director.signals.push(Signal { target: target.0, gain: gain.map_or(0.2, |gain| gain.0) });
        }
        (director.rate, director.range) = (rate.unwrap_or(0.2), range.unwrap_or(f64::INFINITY));
        if director.rate < 0.0 || director.range < 0.0 {
            compiler.fault(json, &["\"rate\" and \"range\" must not be negative"]);
        }
        director.team = team.map(|_| compiler.whole(json, "team", [0, 0, TEAMS as usize - 1]) as u32);
        let start = match json.get("start").filter(|start| !start.text().is_empty()) {
            Some(start) => match compiler.look_up("levels", "level", start.text()) {
                Ok((position, _)) => position as usize,
                Err(error) => compiler.report(start, error),
            },
            None => director.levels.len().saturating_sub(1) / 2,
        };
        director.jump(start as f64);
        director
    }
}

choice! {
    /// How a predictor learns.
    pub enum PredictorModel {
        Ngram = "ngram",
        Network = "network",
    }
}

definition! {
    /// A predictor of someone's next action.
    pub struct PredictorDefinition {
        /// The names of the actions, from 2 to 64.
        actions: Vec<Text>,
        /// `"ngram"` (the default) or `"network"`.
        model: Option<PredictorModel>,
        /// How many recent actions it looks at, up to 8. The default is 3.
        history: Option<f64>,
        /// How many numbers describe the situation, up to 64. The default is 0.
        context: Option<f64>,
        /// The patterns that an n-gram model keeps, 512 by default and up to 4096. Or a network's hidden units, 32 by
        /// default and up to 256.
        size: Option<f64>,
        /// How fast it learns, from 0 for not at all to 4. The default is 1.
        rate: Option<f64>,
        /// Make its guess and its confidence this team's variables, in place of the world's.
        team: Option<f64>,
    }
}

impl Read for Predictor {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        let PredictorDefinition { actions: texts, model, rate, team, .. } = Read::read(json, compiler);
        let (mut actions, is_network, rate) = (Vec::new(), model == Some(PredictorModel::Network), rate.unwrap_or(1.0));
        for &Text(action) in texts.iter().take(MAX_ACTIONS) {
            if !has(&actions, action) {
                actions.push(action);
            }
        }
        if actions.len() < 2 || actions.len() < texts.len() {
            compiler.fault(json, &["\"actions\" must list from 2 to 64 different names"]);
        }
        if !(0.0..=4.0).contains(&rate) {
            compiler.fault(json, &["\"rate\" must be from 0 to 4"]);
        }
        Self::new(PredictorSettings {
            actions,
            is_network,
            history: compiler.whole(json, "history", [0, 3, MAX_HISTORY]),
            context: compiler.whole(json, "context", [0, 0, MAX_CONTEXT]),
            size: compiler.whole(json, "size", if is_network { [1, 32, 256] } else { [1, 512, 4096] }),
            rate: rate as f32,
            team: team.map(|_| compiler.whole(json, "team", [0, 0, TEAMS as usize - 1]) as u32),
        })
    }
}

impl Compiler<'_> {
    /// The whole number at `key`, which has been read as a number already.
    #[inline(never)]
    fn whole(&mut self, object: Json, key: &str, [least, default, most]: [usize; 3]) -> usize {
        let Some(number) = object.get(key).and_then(|json| json.number()) else { return default };
        if number as usize as f64 == number && (least..=most).contains(&(number as usize)) {
            return number as usize;
        }
        self.fault(object, &["\"", key, "\" must be a whole number from ", &decimal(least), " to ", &decimal(most)]);
        default
    }
}
