//! Evaluating a query's expressions for one candidate after another, in as many thinks as the budget needs.

use glam::Vec2;

use super::routes::Routes;
use super::sweep::{Among, Terms};
use super::tagged::TagSets;
use super::{Outcome, Query};
use crate::base::codec::stored;
use crate::base::error::is_point;
use crate::base::handle::Handle;
use crate::base::heap::Heap;
use crate::base::math::min;
use crate::base::shift::{Shift, shifted};
use crate::brain::expr::{Location, Place};
use crate::brain::think::{Think, UNSLICED};
use crate::map::Maps;
use crate::paths::Spot;

/// A run that has outlasted a think goes through the agents by slot, this many at a time.
const SLOTS_AT_ONCE: usize = 64;

/// A candidate that has been scored.
#[derive(Clone, Copy, Default)]
pub struct Choice {
    pub score: f64,
    /// Its slot, or its point's number. Of equal scores, the lower wins.
    pub order: u32,
    pub agent: Handle,
    pub spot: Spot,
    pub passes: bool,
}
stored!(Choice { score, order, agent, spot, passes });
shifted!(Choice { spot });

impl Choice {
    #[inline(always)]
    fn beats(&self, other: &Self) -> bool {
        self.score > other.score || self.score == other.score && self.order < other.order
    }
}

/// One agent's way through one query's candidates.
#[derive(Default)]
pub struct Run {
    pub agent: Handle,
    pub node: usize,
    /// The step at which it began, and where the agent stood then.
    pub began: u32,
    pub start: Spot,
    pub centre: Spot,
    pub heading: Vec2,
    /// The agent's count of thinks when it last went on. One that has missed a think is no longer wanted.
    thinks: u32,
    /// The order of the next candidate.
    pub cursor: u32,
    /// The lengths of the routes that have been measured for that, by function.
    pub lengths: Vec<(u32, f32)>,
    best: Option<Choice>,
    /// The step at which it ended. A branch that it has opened may ask again in that step.
    ended: Option<u32>,
}
stored!(Run { agent, node, began, start, centre, heading, thinks, cursor, lengths, best, ended } if is_sound);
shifted!(Run { start, centre, best });

impl Run {
    fn is_sound(&self) -> bool {
        let spots = [self.start, self.centre, self.best.unwrap_or_default().spot];
        spots.iter().all(|spot| is_point(0.25 * spot.point) && spot.height.is_finite()) && is_point(self.heading)
    }
}

/// Snapshots keep these with the work in progress.
#[derive(Default)]
pub struct Runs {
    /// Those that have outlasted a think, by agent and node.
    kept: Vec<Run>,
    pub(super) routes: Routes,
    pub tag_sets: TagSets,
    pub(super) current: Run,
    /// Room for the agents that a sweep lists.
    listed: Vec<(u32, f64)>,
    /// While every candidate is wanted, and not only the best, those so far.
    ranking: Option<Vec<Choice>>,
}
stored!(Runs { kept, routes, tag_sets } skip { current, listed, ranking });

impl Shift for Runs {
    fn shift(&mut self, by: Vec2) {
        self.kept.shift(by);
        self.routes.shift(by);
    }
}

impl Runs {
    #[inline(always)]
    pub fn has_unfinished(&self) -> bool {
        !self.kept.is_empty()
    }

    #[inline(never)]
    fn position(&self, agent: Handle, node: usize) -> Result<usize, usize> {
        self.kept.binary_search_by_key(&(agent, node), |run| (run.agent, run.node))
    }

    pub(super) fn find(&mut self, agent: Handle, node: usize) -> Option<&mut Run> {
        let position = self.position(agent, node).ok()?;
        self.kept.get_mut(position)
    }

    /// Drops those of an agent whose brain has stopped.
    pub fn forget(&mut self, agent: Handle) {
        self.kept.retain(|run| run.agent != agent);
    }

    /// Drops those that are no longer wanted, given each agent's count of thinks.
    pub fn expire(&mut self, thinks_of: &dyn Fn(Handle) -> Option<u32>) {
        self.kept.retain(|run| {
            run.ended.is_none() && thinks_of(run.agent).is_some_and(|now| now.wrapping_sub(run.thinks) <= 1)
        });
    }

    /// Whether what was read from a snapshot can go on.
    pub fn revive(&self, maps: &mut Maps) -> bool {
        self.routes.revive(maps)
    }
}

impl Query {
    #[inline(never)]
    pub(super) fn run(&self, think: &mut Think) -> Outcome {
        let (runs, now) = (&mut think.tactics.runs, think.scene.now);
        let kept = runs.position(think.agent, self.node).ok().filter(|_| think.allowance != UNSLICED);
        let is_resumed = kept.map(|position| runs.current = runs.kept.remove(position)).is_some()
            && runs
                .current
                .best
                .is_none_or(|best| !best.agent.is_some() || think.scene.bodies.handles.contains(best.agent));
        if !is_resumed {
            if self.formula.is_whole
                && think.tactics.runs.has_unfinished()
                && let Some(outcome) = self.sweep_for_best(think)
            {
                return outcome;
            }
            if self.begin(think).is_none() {
                return Outcome::Nothing;
            }
        }
        let has_ended = think.tactics.runs.current.ended.is_some() || self.advance(think, is_resumed);
        let (runs, bodies) = (&mut think.tactics.runs, &*think.scene.bodies);
        let best = runs.current.best;
        if is_resumed || !has_ended {
            (runs.current.thinks, runs.current.ended) = (think.mind.thinks, has_ended.then_some(now));
            let position = runs.position(think.agent, self.node).unwrap_or_else(|position| position);
            runs.kept.insert(position, std::mem::take(&mut runs.current));
        }
        match best {
            _ if !has_ended => {
                think.leave_work();
                Outcome::Unfinished
            }
            None => Outcome::Nothing,
            Some(Choice { agent, spot, .. }) => {
                Outcome::Found(bodies.position_of(agent).map_or(spot.into(), |position| Location::of(agent, position)))
            }
        }
    }

    /// How many candidates there are, and up to `limit` of them: those that pass first, and then by score. It ignores the budget.
    pub fn rank(&self, think: &mut Think, limit: usize) -> (usize, Vec<Choice>) {
        think.tactics.runs.ranking = Some(Vec::new());
        self.begin(think).inspect(|()| _ = self.advance(think, false));
        let all = think.tactics.runs.ranking.take().unwrap_or_default();
        let mut sorted = Heap::default();
        for (at, choice) in all.iter().enumerate() {
            // The bits of a double sort as it does once the negative ones are reversed, and here the highest comes first.
            let bits = (choice.score + 0.0).to_bits();
            let key = if choice.score < 0.0 { bits } else { !bits & u64::MAX >> 1 };
            sorted.push(key, u64::from(choice.order) << 32 | at as u64);
        }
        let (mut passing, mut failing) = (Vec::new(), Vec::new());
        while let Some((_, at)) = sorted.pop() {
            let choice = all[at as u32 as usize];
            let choice = Choice { score: choice.score + 0.0, ..choice };
            if choice.passes { &mut passing } else { &mut failing }.push(choice);
        }
        passing.append(&mut failing);
        passing.truncate(limit);
        (all.len(), passing)
    }

    /// `None` if the query is round a place that is missing.
    fn begin(&self, think: &mut Think) -> Option<()> {
        let middle = think.locate(self.area.around.unwrap_or(Place::Me))?;
        let (start, centre, heading) = (think.spot(), think.spot_of(middle), self.heading(think, middle)?);
        let run = &mut think.tactics.runs.current;
        (run.agent, run.node, run.began, run.start) = (think.agent, self.node, think.scene.now, start);
        (run.centre, run.heading, run.cursor, run.best, run.ended) = (centre, heading, 0, None, None);
        run.lengths.clear();
        Some(())
    }

    /// Goes on with the current run, by one candidate at least. Returns whether it has ended.
    fn advance(&self, think: &mut Think, is_resumed: bool) -> bool {
        think.tactics.runs.routes.deadline = think.ticks.saturating_add(think.allowance);
        let has_ended = match self.area.among.are_agents() {
            true => {
                let mut listed = std::mem::take(&mut think.tactics.runs.listed);
                let has_ended = self.try_agents(think, is_resumed, &mut listed);
                think.tactics.runs.listed = listed;
                has_ended
            }
            false => self.try_points(think),
        };
        think.candidate = None;
        has_ended
    }

    fn try_points(&self, think: &mut Think) -> bool {
        let run = std::mem::take(&mut think.tactics.runs.current);
        let (pattern, first) = (self.pattern(think, &run), run.cursor);
        think.tactics.runs.current = run;
        (first..pattern.count).all(|order| {
            let Some(spot) = pattern.point(think, order) else { return true };
            (order == first || !think.is_out_of_time())
                && self.consider(think, Choice { order, spot, ..Choice::default() }, None)
        })
    }

    fn try_agents(&self, think: &mut Think, is_resumed: bool, listed: &mut Vec<(u32, f64)>) -> bool {
        let runs = &think.tactics.runs;
        let terms = self.terms(think, runs.current.centre.point, runs.ranking.is_none());
        // The index gives them in no lasting order. If they are too many for one think, the next starts again by slot.
        if !is_resumed && self.formula.is_whole && terms.has_formula {
            // The sweep that would have settled it has given up.
            return false;
        } else if !is_resumed && !self.measures_routes {
            listed.clear();
            let has_ended = self.sweep(think, &terms, Among::Everyone, Some(listed)).is_ok()
                && self.try_listed(think, &terms, listed);
            think.tactics.runs.current.cursor = 0;
            return has_ended;
        }
        loop {
            let (first, slots) = (think.tactics.runs.current.cursor as usize, think.scene.bodies.slots());
            let end = min(first.saturating_add(SLOTS_AT_ONCE), slots);
            listed.clear();
            _ = self.sweep(think, &terms, Among::Slots(first..end), Some(listed));
            if !self.try_listed(think, &terms, listed) {
                return false;
            }
            think.tactics.runs.current.cursor = end as u32;
            if end == slots || think.is_out_of_time() {
                return end == slots;
            }
        }
    }

    fn try_listed(&self, think: &mut Think, terms: &Terms, listed: &[(u32, f64)]) -> bool {
        listed.iter().enumerate().all(|(at, &(order, score))| {
            let (agent, spot) = (think.scene.bodies.handle(order as usize), think.scene.bodies.spot(order as usize));
            (at == 0 || !think.is_out_of_time())
                && self.consider(think, Choice { score, order, agent, spot, passes: false }, Some(terms))
        })
    }

    /// Returns false if the candidate must wait for a route.
    #[inline(never)]
    fn consider(&self, think: &mut Think, mut choice: Choice, terms: Option<&Terms>) -> bool {
        let (Choice { agent, spot, order, .. }, runs) = (choice, &mut think.tactics.runs);
        if std::mem::replace(&mut runs.current.cursor, order) != order {
            runs.current.lengths.clear();
        }
        let (has_formula, is_ranking) = (terms.is_some_and(|terms| terms.has_formula), runs.ranking.is_some());
        think.candidate = Some(if agent.is_some() { Location::of(agent, spot.point) } else { spot.into() });
        think.ticks += 3;
        // A route costs more than the test for room, and an expression less.
        let fits = |think: &mut Think| agent.is_some() || think.fits_at(spot);
        if !self.measures_routes && !is_ranking || fits(think) {
            if !(has_formula && self.formula.has_score) {
                choice.score = match self.score {
                    Some(score) => think.value(score),
                    None => -f64::from(spot.point.distance(think.position())),
                };
            }
            // The filter may cast rays, so only a candidate that would win is put to it.
            choice.passes = (is_ranking || think.tactics.runs.current.best.is_none_or(|best| choice.beats(&best)))
                && (self.measures_routes || is_ranking || fits(think))
                && if has_formula { self.formula.rest } else { self.filter }
                    .is_none_or(|filter| think.value(filter) != 0.0);
            let runs = &mut think.tactics.runs;
            if std::mem::take(&mut runs.routes.is_waiting) {
                return false;
            }
            match &mut runs.ranking {
                Some(ranking) => ranking.push(choice),
                None if choice.passes => runs.current.best = Some(choice),
                None => {}
            }
        }
        let run = &mut think.tactics.runs.current;
        run.cursor = order + 1;
        run.lengths.clear();
        true
    }
}

impl Think<'_, '_> {
    #[inline(always)]
    fn is_out_of_time(&self) -> bool {
        self.ticks >= self.tactics.runs.routes.deadline && self.allowance != UNSLICED
    }
}
