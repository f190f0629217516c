//! A brain's queries with their candidates, and the danger zones.

use super::probe::Probe;
use crate::base::report::{Position, reported};
use crate::brain::{Brains, Scene};
use crate::spatial::Shape;

/// The most candidates that are listed for one query.
const LISTED: usize = 256;

reported! {
    /// What a `Find` node would find now.
    pub struct QueryReport {
        /// Its id.
        part: usize,
        /// How many candidates it has.
        count: usize,
        /// Up to 256 of them: those that pass its filter first, and the best of those first.
        candidates: Vec<CandidateReport>,
    }

    /// An agent or a point that a query weighs.
    pub struct CandidateReport {
        /// 0 for a point.
        agent: u32,
        /// Where it is.
        position: Position,
        /// The highest wins.
        score: f64,
        /// Whether it satisfies `where`.
        passes: bool,
    }

    /// A danger zone, or what is left of the line of a dash.
    pub struct ZoneReport {
        /// `circle`, `sector`, `box` or `line`.
        shape: String,
        /// A centre, an apex, a corner or an end.
        from: Position,
        /// The opposite corner or the other end. For a circle or a sector, the middle of its arc.
        to: Position,
        /// A sector's whole angle in degrees, or a line's width.
        breadth: f32,
        /// How much longer it lasts. Null for a dash.
        seconds: Option<f64>,
        /// Whose dash it is, or 0.
        dasher: u32,
        /// Whether it touches the body of the agent that was asked about.
        touches: bool,
    }
}

impl Probe<'_, '_, '_> {
    fn queries(&mut self) -> Vec<QueryReport> {
        let (parts, mut reports) = (&self.outline.parts, Vec::new());
        for part in 0..parts.len() {
            let mut above = std::iter::successors(Some(part), |&part| parts[part].report.parent);
            if let Some(query) = self.explainer(part).and_then(|(node, _)| node.query())
                && above.all(|part| parts[part].state.is_none() || self.is_running(part))
            {
                let (count, choices) = query.rank(self.think, LISTED);
                let candidates = choices.iter().map(|it| CandidateReport {
                    agent: it.agent.0,
                    position: it.spot.point.into(),
                    score: it.score,
                    passes: it.passes,
                });
                reports.push(QueryReport { part, count, candidates: candidates.collect() });
            }
        }
        reports
    }
}

impl Brains {
    /// Those of the agent's brain, but for any in a state that it is not in.
    pub fn report_queries(&mut self, slot: usize, scene: &mut Scene) -> Vec<QueryReport> {
        let mut reports = Vec::new();
        self.with_think(slot, scene, &mut |think| reports = think.probe(|probe| probe.queries()));
        reports
    }

    pub fn report_zones(&self, slot: Option<usize>, scene: &Scene) -> Vec<ZoneReport> {
        let report = |shape: Shape, margin: f32| {
            let (name, from, to, breadth) = match shape {
                Shape::Circle(centre, radius) => ("circle", centre, centre + glam::Vec2::X * radius, 0.0),
                Shape::Sector(apex, radius, middle, edge) => {
                    ("sector", apex, apex + middle * radius, 2.0 * libm::atan2f(edge.y.abs(), edge.x).to_degrees())
                }
                Shape::Box(low, high) => ("box", low, high, 0.0),
                Shape::Ray(from, to) => ("line", from, to, 2.0 * margin),
            };
            let (bodies, shape_name) = (&*scene.bodies, crate::base::text::join(&[name]));
            let touches = slot
                .is_some_and(|slot| shape.hit(bodies.positions[slot], bodies.traits[slot].radius + margin).is_some());
            ZoneReport {
                shape: shape_name,
                from: from.into(),
                to: to.into(),
                breadth,
                touches,
                ..ZoneReport::default()
            }
        };
        let zones = self.tactics.zones.extents().map(|(shape, margin, until)| ZoneReport {
            seconds: Some(f64::from(until.saturating_sub(scene.now)) / scene.step_hz),
            ..report(shape, margin)
        });
        let dashes = self.tactics.dashes.0.iter().map(|dash| {
            let line = report(Shape::Ray(dash.from, dash.to.point), dash.radius);
            let is_own = slot.is_some_and(|slot| scene.bodies.handle(slot) == dash.agent);
            ZoneReport { dasher: dash.agent.0, touches: line.touches && !is_own, ..line }
        });
        zones.chain(dashes).collect()
    }
}
