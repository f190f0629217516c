//! The lengths of routes, for queries. All agents share one search, and whoever needs it next first helps it to its end.

use super::run::Run;
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::base::math::max;
use crate::base::shift::shifted;
use crate::brain::expr::Location;
use crate::brain::think::{Think, UNSLICED};
use crate::map::{Maps, PathSearch};
use crate::paths::{Client, PathOptions, PathStatus};

/// The ticks that the search gets from a query that has none left.
const LEAST_SLICE: u32 = 64;

/// One call of `routeLength`, for one candidate of one run.
#[derive(Clone, Copy, Default, PartialEq)]
struct Question {
    agent: Handle,
    node: usize,
    began: u32,
    candidate: u32,
    function: u32,
}
stored!(Question { agent, node, began, candidate, function });

impl Question {
    fn of(run: &Run, function: u32) -> Self {
        Self { agent: run.agent, node: run.node, began: run.began, candidate: run.cursor, function }
    }
}

#[derive(Default)]
pub struct Routes {
    /// What the search is for, while it is unfinished.
    question: Option<Question>,
    search: Box<PathSearch>,
    /// For queries that are answered at once, which must leave the other as it is.
    direct: Box<PathSearch>,
    /// The think's count of ticks at which the current run must stop.
    pub deadline: u32,
    /// An expression has asked for a length that is not known yet.
    pub is_waiting: bool,
}
stored!(Routes { question, search } skip { direct, deadline, is_waiting });
shifted!(Routes { search });

impl Routes {
    pub fn revive(&self, maps: &mut Maps) -> bool {
        let request = &self.search.request;
        self.question.is_none()
            || !request.goals.is_empty()
                && maps.get_mut(request.map).is_none_or(|map| map.admit(request.options.radius).is_ok())
    }
}

/// The cost of the route, once the search has ended.
fn advance(search: &mut PathSearch, maps: &Maps, meter: &mut Meter) -> Option<f32> {
    let Some(map) = maps.get(search.request.map) else { return Some(f32::INFINITY) };
    let has_ended = search.advance(map, meter);
    has_ended.then_some(if search.path.status == PathStatus::Found { search.path.cost as f32 } else { f32::INFINITY })
}

impl Think<'_, '_> {
    /// The length of the agent's route to a place, weighted by the ground's costs. It is infinite if there is none.
    pub fn route_length(&mut self, function: u32, place: Location) -> f32 {
        let (runs, body, is_sliced) = (&self.tactics.runs, *self.body(), self.allowance != UNSLICED);
        let known = runs.current.lengths.iter().find(|&&(asked, _)| asked == function && is_sliced);
        if known.is_some() || runs.routes.is_waiting {
            return known.map_or(0.0, |&(_, length)| length);
        }
        let (from, to) = (if is_sliced { runs.current.start } else { self.spot() }, self.spot_of(place));
        let Some(map) = self.map() else { return from.point.distance(to.point) };
        let mut meter = Meter::UNLIMITED;
        let to = map.approach(to, body.radius, &mut meter);
        self.ticks += 16 + meter.spent() as u32;
        if !map.connects(from, to, body.radius) {
            return f32::INFINITY;
        }
        if map.allows_beelines() && self.is_clear(from, to, body.radius) {
            return from.point.distance(to.point);
        }
        let options = PathOptions { radius: body.radius, ..PathOptions::default() };
        let start = |search: &mut PathSearch| search.start(Client::Sliced, body.map, from, &[to], options);
        let (own, runs) = (Question::of(&self.tactics.runs.current, function), &mut self.tactics.runs);
        loop {
            let routes = &mut runs.routes;
            let mut meter = Meter::new(max(routes.deadline.saturating_sub(self.ticks), LEAST_SLICE).into());
            if !is_sliced {
                start(&mut routes.direct);
                meter = Meter::UNLIMITED;
            } else if routes.question.is_none() {
                start(&mut routes.search);
                routes.question = Some(own);
            }
            let length =
                advance(if is_sliced { &mut routes.search } else { &mut routes.direct }, self.scene.maps, &mut meter);
            self.ticks = self.ticks.saturating_add(meter.spent() as u32);
            let Some(length) = length else {
                routes.is_waiting = true;
                return 0.0;
            };
            let Some(asked) = routes.question.take_if(|_| is_sliced) else { return length };
            if asked == own {
                runs.current.lengths.push((function, length));
                return length;
            }
            if let Some(run) =
                runs.find(asked.agent, asked.node).filter(|run| Question::of(run, asked.function) == asked)
            {
                run.lengths.push((asked.function, length));
            }
        }
    }
}
