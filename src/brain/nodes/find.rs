//! Scored queries: the best agent or place, by expressions.

use glam::Vec2;

use super::Build;
use crate::base::error::MAX_DISTANCE;
use crate::base::handle::Handle;
use crate::base::math::{clamp, max, rotation};
use crate::brain::compile::Compiler;
use crate::brain::expr::{Expr, Location, Number, Place, Type, Variable};
use crate::brain::senses::Mask;
use crate::brain::source::{Deferred, Json, Kind, Text, choice, definition};
use crate::brain::think::{Behavior, Form, InstantAction, Pause, Slots, Status, Think, Tick, Visit, explained};
use crate::brain::vars::Value;

/// On a ring, and along a side of a grid.
const MAX_RING_POINTS: f32 = 64.0;
const MAX_GRID_SIDE: f32 = 16.0;

choice! {
    /// What a query chooses among.
    pub enum Candidates {
        Enemies = "enemies",
        Allies = "allies",
        Agents = "agents",
        Ring = "ring",
        Grid = "grid",
    }
}

definition! {
    /// Finds the best agent or place, keeps it, and succeeds. Fails if none passes. Finding one is its leading condition.
    pub struct FindNode {
        /// `"enemies"`, `"allies"` or all `"agents"` within `range`, seen or not; or the points where the body fits on a
        /// `"ring"` at `range`, or on a `"grid"` within it.
        among: Candidates,
        /// How far from `around`.
        range: Number,
        /// A variable for the answer: an agent variable, which becomes null if there is none, or a point variable. With
        /// `"target"`, the answer becomes the agent's target.
        into: Text,
        /// The middle. The default is `"self"`.
        around: Option<Place>,
        /// Only agents that have one of these `tags` bits.
        tags: Option<Mask>,
        /// The points on a ring, 12 by default and up to 64. Or along a side of a grid, 7 by default and up to 16.
        count: Option<Number>,
        /// What a candidate, called `it`, must satisfy.
        r#where: Option<Deferred<3>>,
        /// The highest wins. The default is the nearest to the agent.
        score: Option<Deferred<4>>,
    }
}

struct Find {
    node: FindNode,
    filter: Option<Expr>,
    score: Option<Expr>,
    /// `None` for the target.
    answer: Option<(Variable, Type)>,
}

impl<'a> Compiler<'a> {
    /// The declared variable that `json` names, which must be of one of these kinds.
    pub(super) fn variable_of(&mut self, json: Json<'a>, kinds: &[Type], problem: &str) -> Option<(Variable, Type)> {
        let (faults, term) = (self.fault_count(), self.term(json, Type::Any, false));
        let variable = self.as_variable(term).filter(|_| kinds.contains(&term.kind));
        if variable.is_none() && self.fault_count() == faults {
            self.fault(json, &[problem]);
        }
        variable.map(|variable| (variable, term.kind))
    }
}

impl Build for FindNode {
    fn build<'a>(self, json: Json<'a>, compiler: &mut Compiler<'a>) -> Box<dyn Behavior> {
        let is_of_points = matches!(self.among, Candidates::Ring | Candidates::Grid);
        let answer = json.get("into").and_then(|into| match is_of_points {
            true => compiler.variable_of(into, &[Type::Point], "expected a point variable"),
            false if into.text() == "target" => None,
            false => compiler.variable_of(into, &[Type::Agent, Type::Point], "expected an agent or point variable"),
        });
        compiler.candidate = Some(if is_of_points { Type::Point } else { Type::Agent });
        let [filter, score] = [("where", Type::Boolean), ("score", Type::Number)].map(|(key, kind)| {
            json.get(key).filter(|json| json.kind() != Kind::Null).map(|json| compiler.term(json, kind, false).expr)
        });
        compiler.candidate = None;
        Box::new(Find { node: self, filter, score, answer })
    }
}

impl Find {
    /// Of equal scores, the lower `order` wins.
    fn consider(&self, think: &mut Think, candidate: Location, order: u32, best: &mut Option<(f64, u32, Location)>) {
        think.candidate = Some(candidate);
        think.ticks += 2;
        let score = match self.score {
            Some(score) => think.value(score),
            None => -f64::from(candidate.position.distance_squared(think.position())),
        };
        // The tests may cast rays, so only a candidate that would win is put to them.
        if best.is_none_or(|(most, first, _)| score > most || score == most && order < first)
            && (candidate.agent.is_some() || think.fits_at(think.spot_of(candidate)))
            && self.filter.is_none_or(|filter| think.value(filter) != 0.0)
        {
            *best = Some((score, order, candidate));
        }
    }

    fn search(&self, think: &mut Think) -> Option<Location> {
        let FindNode { among, range, around, tags, count, .. } = self.node;
        think.poll();
        let middle = think.locate(around.unwrap_or(Place::Me))?;
        let crate::paths::Spot { point: centre, height } = think.spot_of(middle);
        let at = |point| crate::paths::Spot { point, height }.into();
        let (range, mut best) = (think.length(Some(range), MAX_DISTANCE), None);
        match among {
            Candidates::Ring => {
                let count = clamp(think.length(count, 12.0), 1.0, MAX_RING_POINTS) as u32;
                let (mut offset, turn) = (Vec2::X * range, rotation(360.0 / count as f32));
                for number in 0..count {
                    self.consider(think, at(centre + offset), number, &mut best);
                    offset = turn.rotate(offset);
                }
            }
            Candidates::Grid => {
                let side = clamp(think.length(count, 7.0), 1.0, MAX_GRID_SIDE) as u32;
                let middle = 0.5 * (side - 1) as f32;
                for number in 0..side * side {
                    let offset =
                        (Vec2::new((number % side) as f32, (number / side) as f32) - middle) / max(middle, 0.5);
                    if offset.length_squared() <= 1.0 {
                        self.consider(think, at(centre + offset * range), number, &mut best);
                    }
                }
            }
            _ => {
                let (tags, mut slots) = (think.mask(tags), std::mem::take(&mut think.tactics.candidates));
                let are_enemies = (among != Candidates::Agents).then_some(among == Candidates::Enemies);
                think.gather(are_enemies, centre, range, &mut slots);
                for &slot in &slots {
                    let bodies = &*think.scene.bodies;
                    if bodies.traits[slot as usize].tags & tags != 0 {
                        let (position, agent) = (bodies.positions[slot as usize], bodies.handle(slot as usize));
                        self.consider(think, Location::of(agent, position), slot, &mut best);
                    }
                }
                think.tactics.candidates = slots;
            }
        }
        think.candidate = None;
        best.map(|(.., best)| best)
    }

    /// Returns whether there was an answer.
    fn find(&self, think: &mut Think) -> bool {
        let best = self.search(think);
        let agent = best.map_or(Handle::NONE, |best| best.agent);
        match (self.answer, best) {
            (None, _) => think.prefer_target(agent),
            (Some((variable, Type::Agent)), _) => think.store(variable, Value::Agent(agent)),
            (Some((variable, _)), Some(best)) => think.store(variable, think.point_value(best)),
            (Some(_), None) => {}
        }
        best.is_some()
    }
}

impl Think<'_, '_> {
    fn prefer_target(&mut self, agent: Handle) {
        let scene = &mut *self.scene;
        scene.perception.prefer_target(self.slot, agent, scene.bodies, scene.now);
        self.target =
            scene.perception.target(self.slot, scene.bodies).map(|(agent, position)| Location::of(agent, position));
    }
}

impl Behavior for Find {
    fn tick(&self, think: &mut Think, _: Slots, _: Visit) -> Tick {
        Ok(Status::from(self.find(think)))
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        Ok(Some(self.search(think).is_some()))
    }

    fn form(&mut self, _: &mut Compiler) -> Form {
        Form::Instant
    }

    fn as_instant(&self) -> Option<&dyn InstantAction> {
        Some(self)
    }

    explained!();
}

impl InstantAction for Find {
    fn perform(&self, think: &mut Think) {
        self.find(think);
    }
}

#[cfg(feature = "inspection")]
mod inspect {
    use super::*;
    use crate::brain::inspect::types::{Blocked, Evaluation};
    use crate::brain::inspect::{Explain, Probe};

    impl Explain for Find {
        fn obstacle(&self, _: &mut Probe, _: Slots, _: usize) -> Option<Blocked> {
            Some(Blocked::by(Evaluation::beyond("candidates", 0.0, ">", 0.0)))
        }
    }
}
