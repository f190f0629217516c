//! Going through the agents in a query's range, and applying its formula to each. This is where queries spend their time.

use std::ops::Range;

use glam::Vec2;

use super::formula::{BASE, FALLOFF, Formula, NO_NUMBERS, Numbers, OFFSET, SLOPE, TESTS, WEIGHT};
use super::tagged::Tagged;
use super::{Candidates, Outcome, Query};
use crate::base::math::{max, min};
use crate::brain::expr::{GREATER, Location, Member, Place, is_in_order};
use crate::brain::think::{Think, UNSLICED};
use crate::brain::vars::Vars;
use crate::perception::Perception;
use crate::spatial::{Bodies, Body, Visitor};

const TICKS_PER_AGENT: u32 = 2;

/// What a sweep looks for, as of this think.
pub struct Terms {
    pub centre: Vec2,
    range: f32,
    teams: u32,
    tags: u32,
    /// Where the formula measures from, and how far that is from the centre.
    origin: Vec2,
    aside: f32,
    numbers: Numbers,
    /// False if the formula is not to be used, and the candidates are only to be listed.
    pub has_formula: bool,
}

struct Sweep<'a> {
    terms: &'a Terms,
    formula: &'a Formula,
    positions: &'a [Vec2],
    traits: &'a [Body],
    vars: &'a [Vars],
    /// Who knows which agents are no targets, if those are left out.
    perception: Option<&'a Perception>,
    own: usize,
    /// The formula reads a variable, or measures from somewhere other than the centre.
    is_unusual: bool,
    /// Nobody further off can win.
    reach: f32,
    /// The most that `WEIGHT × f + BASE` comes to for those who are left.
    ceiling: f64,
    best: usize,
    best_score: f64,
    /// With this, it lists all who pass with their scores, and keeps no best.
    list: Option<&'a mut Vec<(u32, f64)>>,
    /// How many more agents it may look at.
    credit: i32,
}

impl Visitor for Sweep<'_> {
    #[inline(always)]
    fn visit(&mut self, slot: usize, mut squared: f32) {
        let (body, Terms { numbers, teams, tags, origin, aside, .. }) = (&self.traits[slot], self.terms);
        if body.tags & tags != 0 && teams >> body.team & 1 != 0 {
            let mut feature = f64::from(body.radius);
            if self.is_unusual {
                feature = self.read_variable(slot).unwrap_or(feature);
                squared = if *aside > 0.0 { self.positions[slot].distance_squared(*origin) } else { squared };
            }
            let distance = f64::from(squared.sqrt());
            let score = (numbers[WEIGHT] * feature + numbers[SLOPE] * distance + numbers[BASE])
                / (numbers[FALLOFF] * distance + numbers[OFFSET]);
            #[allow(clippy::neg_cmp_op_on_partial_ord, reason = "NaN must pass")]
            if !(score < self.best_score) {
                self.contend(slot, feature, score);
            }
        }
    }

    #[inline(always)]
    fn reach(&self) -> f32 {
        self.reach
    }
}

impl Sweep<'_> {
    /// For a slot that is not from the rows of the index.
    #[inline(always)]
    fn visit_one(&mut self, slot: usize) {
        self.credit -= 1;
        let squared = self.positions[slot].distance_squared(self.terms.centre);
        if squared <= self.reach * self.reach {
            self.visit_near(slot, squared);
        }
    }

    #[inline(always)]
    fn visit_each(&mut self, slots: &[u32]) {
        let (positions, centre, limit) = (self.positions, self.terms.centre, self.reach * self.reach);
        self.credit -= slots.len() as i32;
        for &slot in slots {
            let squared = positions[slot as usize].distance_squared(centre);
            if squared <= limit {
                self.visit_near(slot as usize, squared);
            }
        }
    }

    #[inline(never)]
    fn visit_near(&mut self, slot: usize, squared: f32) {
        self.visit(slot, squared);
    }

    #[inline(always)]
    fn read_variable(&self, slot: usize) -> Option<f64> {
        let Some(Member::Variable(name)) = self.formula.feature else { return None };
        Some(self.vars[slot].get(name).map_or(0.0, |value| value.number()))
    }

    #[inline(never)]
    fn contend(&mut self, slot: usize, feature: f64, mut score: f64) {
        let numbers = &self.terms.numbers;
        if self.terms.has_formula {
            for (&orders, &[factor, limit]) in self.formula.tests.iter().zip(numbers[TESTS..].as_chunks().0) {
                if !is_in_order(orders, factor * feature, limit) {
                    return;
                }
            }
        }
        if score.is_nan() {
            score = self.score_again(slot, feature);
        }
        if slot == self.own || self.perception.is_some_and(|it| !it.knowledge.hidden.is_targetable(slot)) {
        } else if let Some(list) = &mut self.list {
            list.push((slot as u32, score));
        } else if score > self.best_score || score == self.best_score && slot < self.best {
            (self.best, self.best_score) = (slot, score);
            self.narrow();
        }
    }

    /// An infinite variable that only a test reads must not spoil the score. Any other NaN is 0, as in every expression.
    #[cold]
    fn score_again(&self, slot: usize, feature: f64) -> f64 {
        let (numbers, distance) = (&self.terms.numbers, f64::from(self.positions[slot].distance(self.terms.origin)));
        let weighed = if numbers[WEIGHT] == 0.0 { 0.0 } else { numbers[WEIGHT] * feature };
        let score =
            (weighed + numbers[SLOPE] * distance + numbers[BASE]) / (numbers[FALLOFF] * distance + numbers[OFFSET]);
        if score.is_nan() { 0.0 } else { score }
    }

    /// Shortens the reach to the distance at which even the ceiling scores less than the best.
    #[inline(always)]
    fn narrow(&mut self) {
        let (numbers, best) = (&self.terms.numbers, self.best_score);
        let loss = best * numbers[FALLOFF] - numbers[SLOPE];
        if loss > 0.0 {
            // The margins keep rounding from deciding a tie.
            let distance = ((self.ceiling - best * numbers[OFFSET] + 1e-9 * self.ceiling.abs()) / loss) as f32;
            let reach = 1.001 * (max(distance, 0.0) + self.terms.aside);
            if reach < self.reach {
                self.reach = reach;
            }
        }
    }

    /// Says that nobody who is left has a larger radius.
    #[inline(always)]
    fn bound(&mut self, largest: f32) {
        let (numbers, mut largest) = (&self.terms.numbers, f64::from(largest));
        if self.formula.tests.first().is_some_and(|&orders| orders & GREATER == 0) && numbers[TESTS] > 0.0 {
            largest = min(largest, 1.000_001 * max(numbers[TESTS + 1], 0.0) / numbers[TESTS]);
        }
        let is_known = numbers[WEIGHT] == 0.0 || self.formula.feature == Some(Member::Radius);
        if is_known && numbers[FALLOFF] >= 0.0 && numbers[OFFSET] >= 0.0 {
            self.ceiling = max(numbers[WEIGHT], 0.0) * largest + numbers[BASE];
        }
    }

    /// Returns false if there were too many to go through.
    #[inline(always)]
    fn search_set(&mut self, set: &Tagged) -> bool {
        self.visit_each(&set.movers);
        self.bound(set.largest);
        self.credit = set.visit_outwards(self.terms.centre, self.credit, self);
        self.credit >= 0
    }

    /// The same.
    #[inline(never)]
    fn search_index(&mut self, bodies: &Bodies) -> bool {
        let (index, centre) = (&bodies.index, self.terms.centre);
        if index.has_giants() {
            index.visit_giants(centre, Vec2::splat(self.reach), &mut |slot| self.visit_one(slot));
        }
        self.bound(index.ordinary_radius());
        let (range, limit) = (self.reach, index.outward_limit());
        // A list has everyone once, so it is made in one pass or the other.
        if range <= limit || self.list.is_none() && limit > 0.0 {
            self.reach = min(range, limit);
            self.credit = index.visit_outwards(&bodies.positions, centre, self.credit, self);
            if range <= limit || self.reach < limit {
                return self.credit >= 0;
            }
        }
        self.search_widely(bodies, range)
    }

    #[inline(never)]
    fn search_widely(&mut self, bodies: &Bodies, range: f32) -> bool {
        let (index, largest) = (&bodies.index, bodies.index.ordinary_radius());
        self.reach = range;
        self.credit >= index.count() as i32 && {
            index.visit_near(self.terms.centre, range, &mut |slot| {
                if self.traits[slot].radius <= largest {
                    self.visit_one(slot);
                }
            });
            true
        }
    }
}

/// Whom a sweep goes through.
pub enum Among {
    Everyone,
    Slots(Range<usize>),
}

impl Query {
    /// With `has_formula` false, or where one of its numbers is not finite, the formula is left out.
    #[inline(always)]
    pub(super) fn terms(&self, think: &mut Think, centre: Vec2, has_formula: bool) -> Terms {
        let relations = &think.scene.perception.knowledge.relations;
        let teams = match self.area.among {
            Candidates::Enemies => relations.enemies_of(think.body().team),
            Candidates::Allies => relations.allies_of(think.body().team),
            _ => u32::MAX,
        };
        let (range, tags) = (think.length(Some(self.area.range), 0.0), think.mask(self.area.tags));
        let mut terms = Terms {
            centre,
            range,
            teams,
            tags,
            origin: centre,
            aside: 0.0,
            numbers: self.formula.numbers,
            has_formula,
        };
        for &(position, input) in &self.formula.inputs {
            terms.numbers[position] = think.operand(input);
            terms.has_formula &= terms.numbers[position].is_finite();
        }
        match self.formula.origin {
            None => {}
            Some(Place::Me) if think.scene.bodies.positions[think.slot] == centre => {}
            Some(origin) => match think.locate(origin) {
                Some(origin) => (terms.origin, terms.aside) = (origin.position, origin.position.distance(centre)),
                None => terms.has_formula = false,
            },
        }
        if !terms.has_formula {
            terms.numbers = NO_NUMBERS;
        }
        terms
    }

    /// Returns the best slot if there is no `list` to fill, or `Err` if the sweep would take more than the think's allowance.
    #[inline(never)]
    pub(super) fn sweep(
        &self,
        think: &mut Think,
        terms: &Terms,
        among: Among,
        list: Option<&mut Vec<(u32, f64)>>,
    ) -> Result<Option<usize>, ()> {
        let is_of_teams = self.area.among != Candidates::Agents;
        let are_few =
            is_of_teams && matches!(among, Among::Everyone) && think.list_few(terms.teams, terms.centre, terms.range);
        // What is asked outside a turn must leave the sets as they are.
        let set = (!are_few && matches!(among, Among::Everyone) && think.allowance != UNSLICED).then(|| {
            think.tactics.runs.tag_sets.prepare(terms.tags, terms.range, think.scene, think.allowance, &mut think.ticks)
        });
        let (bodies, credit) = (&*think.scene.bodies, (think.allowance / TICKS_PER_AGENT) as i32);
        let mut sweep = Sweep {
            terms,
            formula: &self.formula,
            positions: &bodies.positions,
            traits: &bodies.traits[..bodies.positions.len()],
            vars: &think.blackboard.agents,
            perception: is_of_teams.then_some(think.scene.perception),
            own: think.slot,
            reach: terms.range,
            is_unusual: terms.aside > 0.0 || matches!(self.formula.feature, Some(Member::Variable(_))),
            ceiling: f64::INFINITY,
            best: usize::MAX,
            best_score: f64::NEG_INFINITY,
            list,
            credit,
        };
        let mut is_done = true;
        match among {
            Among::Everyone if are_few => sweep.visit_each(&think.tactics.neighbours),
            Among::Everyone => {
                is_done = match set.flatten() {
                    Some(set) => sweep.search_set(think.tactics.runs.tag_sets.get(set)),
                    None => sweep.search_index(bodies),
                }
            }
            Among::Slots(slots) => {
                slots.filter(|&slot| bodies.handle(slot).is_some()).for_each(|slot| sweep.visit_one(slot))
            }
        }
        think.ticks += 16 + TICKS_PER_AGENT * (credit - sweep.credit) as u32;
        if is_done { Ok((sweep.best != usize::MAX).then_some(sweep.best)) } else { Err(()) }
    }

    /// The whole of a query that is nothing but its formula. `None` if that cannot settle it now.
    #[inline(always)]
    pub(super) fn sweep_for_best(&self, think: &mut Think) -> Option<Outcome> {
        let centre = match self.area.around {
            None => think.scene.bodies.positions[think.slot],
            Some(around) => think.locate(around)?.position,
        };
        let terms = self.terms(think, centre, true);
        terms.has_formula.then_some(())?;
        let (best, bodies) = (self.sweep(think, &terms, Among::Everyone, None).ok()?, &*think.scene.bodies);
        Some(
            best.map_or(Outcome::Nothing, |slot| {
                Outcome::Found(Location::of(bodies.handle(slot), bodies.positions[slot]))
            }),
        )
    }
}

impl Think<'_, '_> {
    /// Lists as neighbours those of `teams` who are in range, if the teams are so small that trying each beats the index.
    #[inline(never)]
    fn list_few(&mut self, teams: u32, centre: Vec2, range: f32) -> bool {
        let (perception, bodies, few) =
            (&mut *self.scene.perception, &*self.scene.bodies, &mut self.tactics.neighbours);
        few.clear();
        perception.are_few(teams, bodies) && {
            self.ticks += perception.each_within(bodies, teams, centre, range, &mut |slot, _| few.push(slot as u32));
            true
        }
    }
}
