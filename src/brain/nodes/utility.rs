//! Choosing by score.

use super::Child;
use super::selector::RETRY_DELAY;
use crate::base::math::{clamp, max, min};
use crate::brain::expr::{Number, Point, Score};
use crate::brain::source::{Entries, choice, definition};
use crate::brain::think::{Behavior, Pause, Slots, Status, Think, Tick, Visit, explained};

definition! {
    /// Runs the option with the best score, among those whose leading conditions pass, and switches when another is
    /// better. If an option fails it tries the next best, and it fails when none is left above the threshold.
    pub struct UtilityNode {
        /// The options, by name. Of equal scores, the first written wins.
        options: Entries<UtilityOption>,
        /// A score must be above this. The default is 0.
        threshold: Option<Score>,
        /// Added to the running option's score, so that near ties do not flip back and forth. The default is 0.
        inertia: Option<Number>,
        /// `"best"` (the default), or `"random"` to pick in proportion to the scores and keep to the pick.
        pick: Option<Pick>,
        /// Let an option run to its end, whatever the scores do meanwhile.
        commit: Option<bool>,
        /// The seconds before an option that has failed is considered again. The default is 0.5.
        retry_delay: Option<Number>,
    }
}

choice! {
    /// How an option is picked.
    pub enum Pick {
        Best = "best",
        Random = "random",
    }
}

definition! {
    /// One thing that an agent might do. Its score is `score` times all its considerations.
    pub struct UtilityOption {
        /// The default is 1.
        score: Option<Score>,
        /// Factors from 0 to 1.
        considerations: Option<Vec<Consideration>>,
        /// What runs.
        r#do: Child,
    }
}

definition! {
    /// Scales an input to between 0 and 1, and shapes it with a curve.
    pub struct Consideration {
        /// Such as `"target.distance"`.
        input: Score,
        /// The input that counts as 0. The default is 0, and it may be above `max`.
        min: Option<Score>,
        /// The input that counts as 1. The default is 1.
        max: Option<Score>,
        /// `"linear"` (the default), `"power"`, `"logistic"` or `"step"`.
        curve: Option<Curve>,
        /// For `"power"`. The default is 2.
        exponent: Option<Number>,
        /// Where `"logistic"` and `"step"` rise, from 0 to 1. The default is 0.5.
        midpoint: Option<Number>,
        /// For `"logistic"`. The default is 10.
        steepness: Option<Number>,
        /// A curve of your own, in place of `curve`: points from left to right, joined by straight lines.
        points: Option<Vec<Point>>,
        /// Use 1 minus the result.
        invert: Option<bool>,
    }
}

choice! {
    /// A response curve.
    pub enum Curve {
        Linear = "linear",
        Power = "power",
        Logistic = "logistic",
        Step = "step",
    }
}

impl Consideration {
    fn weigh(&self, think: &mut Think) -> Result<f64, Pause> {
        let (input, low, high) =
            (think.score(self.input)?, think.score_or(self.min, 0.0)?, think.score_or(self.max, 1.0)?);
        let x = if low == high { f64::from(input >= high) } else { min(1.0, max(0.0, (input - low) / (high - low))) };
        let midpoint = think.length(self.midpoint, 0.5);
        let y = match (&self.points, self.curve.unwrap_or_default()) {
            (Some(points), _) => along(points, x as f32).into(),
            (None, Curve::Linear) => x,
            (None, Curve::Power) => libm::powf(x as f32, think.length(self.exponent, 2.0)).into(),
            (None, Curve::Step) => f64::from(x as f32 >= midpoint),
            (None, Curve::Logistic) => {
                let power = think.length(self.steepness, 10.0) * (midpoint - x as f32);
                1.0 / (1.0 + f64::from(libm::powf(std::f32::consts::E, power)))
            }
        };
        Ok(clamp(if self.invert == Some(true) { 1.0 - y } else { y }, 0.0, 1.0))
    }
}

fn along(points: &[Point], x: f32) -> f32 {
    match points.iter().position(|point| x < point.0.x) {
        Some(0) => points[0].0.y,
        Some(next) => {
            let (a, b) = (points[next - 1].0, points[next].0);
            a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x)
        }
        None => points.last().map_or(x, |point| point.0.y),
    }
}

impl UtilityOption {
    fn weigh(&self, think: &mut Think) -> Result<f64, Pause> {
        let mut score = think.score_or(self.score, 1.0)?;
        for consideration in self.considerations.iter().flatten() {
            if score != 0.0 {
                score *= consideration.weigh(think)?;
            }
        }
        Ok(score)
    }
}

/// The running option plus one, or 0. Then each option's latest score, and then the step from which each may run.
const CURRENT: usize = 0;
const SCORES: usize = 1;

impl UtilityNode {
    fn allowed_slot(&self, option: usize) -> usize {
        SCORES + self.options.0.len() + option
    }

    /// The option's score, if it is fit to run.
    fn rate(&self, think: &mut Think, at: Slots, number: usize) -> Result<Option<f64>, Pause> {
        if !think.has_come(think.get(at, self.allowed_slot(number))) {
            return Ok(None);
        }
        let option = &self.options.0[number].1;
        let (score, threshold) = (option.weigh(think)?, think.score_or(self.threshold, 0.0)?);
        let is_fit = score > threshold && (think.is_running(option.r#do) || think.opens(option.r#do)? != Some(false));
        Ok(is_fit.then_some(score))
    }

    fn choose(&self, think: &mut Think, at: Slots, current: Option<usize>) -> Result<Option<usize>, Pause> {
        let mut best = (None, f64::NEG_INFINITY);
        for number in 0..self.options.0.len() {
            let score = self.rate(think, at, number)?;
            think.set(at, SCORES + number, (clamp(score.unwrap_or(0.0), 0.0, 1e30) as f32).to_bits());
            let Some(mut score) = score else { continue };
            if current == Some(number) {
                score += if self.pick == Some(Pick::Random) {
                    f64::INFINITY
                } else {
                    think.length(self.inertia, 0.0).into()
                };
            }
            if score > best.1 || score == best.1 && current == Some(number) {
                best = (Some(number), score);
            }
        }
        let draws = self.pick == Some(Pick::Random) && best.0 != current;
        Ok(if draws { think.draw(Slots(at.0 + SCORES), self.options.0.len()).or(best.0) } else { best.0 })
    }
}

impl Behavior for UtilityNode {
    fn slots(&self) -> usize {
        self.allowed_slot(self.options.0.len())
    }

    fn limit(&self, word: usize) -> Option<usize> {
        (word == CURRENT).then_some(self.options.0.len())
    }

    fn start(&self, think: &mut Think, at: Slots) {
        think.set(at, CURRENT, 0);
    }

    fn tick(&self, think: &mut Think, at: Slots, visit: Visit) -> Tick {
        let body = |option: usize| self.options.0[option].1.r#do;
        loop {
            let mut current = think.get(at, CURRENT).checked_sub(1).map(|option| option as usize);
            if current.is_none() || visit == Visit::Review && self.commit != Some(true) {
                let chosen = self.choose(think, at, current)?;
                current.filter(|_| chosen != current).inspect(|&old| think.abort(body(old)));
                current = chosen;
            }
            let Some(option) = current else { return Ok(Status::Failure) };
            think.set(at, CURRENT, option as u32 + 1);
            match think.tick(body(option))? {
                Status::Failure => think.set(at, CURRENT, 0),
                status => return Ok(status),
            }
            let allowed = max(think.after(self.retry_delay, RETRY_DELAY), think.scene.now + 1);
            think.set(at, self.allowed_slot(option), allowed);
        }
    }

    fn opens(&self, think: &mut Think, at: Slots) -> Result<Option<bool>, Pause> {
        for number in 0..self.options.0.len() {
            if self.rate(think, at, number)?.is_some() {
                return Ok(Some(true));
            }
        }
        Ok(Some(false))
    }

    explained!();
}

#[cfg(feature = "inspection")]
mod inspect {
    use super::*;
    use crate::brain::inspect::types::{BlockReason, Blocked, Evaluation, ReadValue};
    use crate::brain::inspect::{Explain, Probe};

    impl Explain for UtilityNode {
        fn is_choice(&self) -> bool {
            true
        }

        fn retry_step(&self, think: &Think, at: Slots, child: usize) -> u32 {
            think.get(at, self.allowed_slot(child))
        }

        fn score(&self, think: &Think, at: Slots, child: usize) -> Option<f32> {
            Some(f32::from_bits(think.get(at, SCORES + child)))
        }

        fn obstacle(&self, probe: &mut Probe, at: Slots, _: usize) -> Option<Blocked> {
            let value = (!probe.think.is_asking).then_some(ReadValue::Boolean(false));
            // An option that waits to be tried again is not scored at all.
            let soonest = (0..self.options.0.len()).map(|child| self.retry_step(probe.think, at, child)).min();
            let unscored = Evaluation { value, ..Evaluation::unmet("score > threshold") };
            probe.wait(BlockReason::Retry, soonest.unwrap_or(0)).or(Some(Blocked::by(unscored)))
        }
    }
}
