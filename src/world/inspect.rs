//! Asking why an agent does what it does, and the debugger's other questions. They change nothing that is hashed or saved.

use glam::Vec2;

use super::{AgentId, BrainId, World};
use crate::base::error::Result;
use crate::base::flat::calls;
use crate::base::handle::{Handle, Pool};
use crate::base::named::named_enum;
use crate::base::report::{Report, reported};
use crate::brain::explanation::{Explanation, PartReport};
use crate::motion::inspect::FieldReport;

named_enum! {
    /// What `js/debug` can ask about.
    pub enum ReportKind {
        Settings = "settings",
        Explanation = "explanation",
        Label = "label",
        Brain = "brain",
        Parts = "parts",
        Memories = "memories",
        Queries = "queries",
        Zones = "zones",
        Trip = "trip",
        Contents = "contents",
        Map = "map",
        Polygons = "polygons",
        Flow = "flow",
        Search = "search",
    }
}

reported! {
    /// What a world was made with. Its budget is one of the two, and the other is null.
    pub struct Settings {
        step_hz: f64,
        budget_ms: Option<f64>,
        budget_work: Option<f64>,
    }

    /// What there is to draw.
    pub struct Contents {
        maps: Vec<u32>,
        links: Vec<u32>,
        /// The map of each link.
        link_maps: Vec<u32>,
        fields: Vec<FieldReport>,
    }
}

fn handles_in<T>(pool: &Pool<T>) -> Vec<u32> {
    (0..pool.slots()).map(|slot| pool.handle_at(slot).0).filter(|&handle| handle != 0).collect()
}

#[calls]
impl World {
    /// What the agent's brain is doing, and why. Its parts are given by their positions in [`brain_parts`](Self::brain_parts).
    pub fn explain(&mut self, agent: AgentId) -> Result<Explanation> {
        let slot = self.slot(agent)?;
        let (brains, mut scene) = self.brains_and_scene();
        Ok(brains.explain(slot, &mut scene))
    }

    /// What each `Find` node of the agent's brain would find now, but for those in states that it is not in.
    #[cfg(feature = "tactics")]
    pub fn explain_queries(&mut self, agent: AgentId) -> Result<Vec<crate::brain::explanation::QueryReport>> {
        let slot = self.slot(agent)?;
        let (brains, mut scene) = self.brains_and_scene();
        Ok(brains.report_queries(slot, &mut scene))
    }

    /// The danger zones and the dashes, each with whether it touches `agent`.
    #[cfg(feature = "tactics")]
    pub fn danger_zones(&mut self, agent: Option<AgentId>) -> Result<Vec<crate::brain::explanation::ZoneReport>> {
        let slot = agent.map(|agent| self.slot(agent)).transpose()?;
        let (brains, scene) = self.brains_and_scene();
        Ok(brains.report_zones(slot, &scene))
    }

    /// A brain's nodes and states as they were written, with its subtrees expanded. The root is first.
    pub fn brain_parts(&self, brain: BrainId) -> Result<Vec<PartReport>> {
        self.brain_number(Some(brain)).map(|brain| self.brains.library.parts(brain))
    }

    /// While tracing is on, explanations include past choices and their causes. This forgets those recorded so far.
    #[export]
    pub fn set_tracing(&mut self, is_on: bool) {
        self.brains.set_tracing(is_on);
    }

    /// A report as JSON. `which` is a handle, or a field's number. For a flow, `points` are the field's destination and
    /// then where to sample it, x and y in turn.
    #[export]
    pub(crate) fn inspect(&mut self, kind: ReportKind, which: u32, points: &[f32]) -> Result<String> {
        let (agent, step_hz, now) = (AgentId::from_raw(which), self.options.step_hz, self.step_count());
        let map = || self.maps.require("map", Handle(which));
        Ok(match kind {
            ReportKind::Settings => {
                let budget_ms = self.options.budget_ms;
                Settings { step_hz, budget_ms, budget_work: budget_ms.is_none().then_some(self.options.budget_work) }
                    .to_json()
            }
            ReportKind::Explanation => self.explain(agent)?.to_json(),
            ReportKind::Label => {
                let slot = self.slot(agent)?;
                let (brains, mut scene) = self.brains_and_scene();
                brains.label(slot, &mut scene).to_json()
            }
            ReportKind::Brain => self.brains.brain_of(self.slot(agent)?).to_json(),
            ReportKind::Parts => self.brain_parts(BrainId::from_raw(which))?.to_json(),
            ReportKind::Memories => {
                self.perception.report_memories(self.slot(agent)?, &self.bodies, now, step_hz).to_json()
            }
            #[cfg(feature = "tactics")]
            ReportKind::Queries => self.explain_queries(agent)?.to_json(),
            #[cfg(feature = "tactics")]
            ReportKind::Zones => self.danger_zones((which != 0).then_some(agent))?.to_json(),
            #[cfg(not(feature = "tactics"))]
            ReportKind::Queries | ReportKind::Zones => Vec::<u32>::new().to_json(),
            ReportKind::Trip => self.motion.report_trip(self.slot(agent)?, &self.bodies, &self.maps).to_json(),
            ReportKind::Contents => Contents {
                maps: handles_in(&self.maps),
                links: handles_in(&self.links),
                link_maps: self.links.iter().map(|(map, _)| map.0).collect(),
                fields: self.motion.report_fields(&self.maps),
            }
            .to_json(),
            ReportKind::Map => map()?.report().to_json(),
            ReportKind::Polygons => map()?.report_polygons().to_json(),
            ReportKind::Flow => {
                let mut points = points.as_chunks().0.iter().map(|&point| Vec2::from_array(point));
                let destination = points.next().unwrap_or_default();
                Vec::from_iter(points.map(|point| self.motion.report_flow(which, point, destination))).to_json()
            }
            ReportKind::Search => {
                let search = self.searches.sliced_or_ended(Handle(which))?;
                self.maps.get(search.request.map).map(|map| search.report(map)).to_json()
            }
        })
    }
}
