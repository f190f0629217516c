//! Waypoint graphs.

use glam::Vec2;

use super::{AgentId, GraphId, World};
use crate::base::error::{Result, require};
use crate::base::flat::calls;
use crate::base::hash::fold;
use crate::base::random::Random;
use crate::motion::MoveOptions;
use crate::paths::{Graph, Lane, Path, PathStatus};

#[calls]
impl World {
    /// Adds a graph of points and one-way lanes.
    #[input]
    pub fn create_waypoint_graph(&mut self, points: &[Vec2], lanes: &[Lane]) -> Result<GraphId> {
        self.graphs.insert("graphs", Graph::new(points.to_vec(), lanes.to_vec())?).map(GraphId)
    }

    /// Frees a graph. Those who follow it keep their routes.
    #[input]
    pub fn destroy_waypoint_graph(&mut self, graph: GraphId) -> Result<()> {
        self.graphs.remove("graph", graph.0).map(drop)
    }

    /// The shortest way between two of a graph's points.
    #[export]
    pub fn find_graph_path(&self, graph: GraphId, start: u32, goal: u32) -> Result<Path> {
        let points = self.graph(graph, start.max(goal))?.shortest(start as usize, goal as usize);
        let mut path = Path::default();
        path.reset(if points.is_empty() { PathStatus::Unreachable } else { PathStatus::Found });
        path.cost += points.windows(2).map(|leg| f64::from(leg[0].distance(leg[1]))).sum::<f64>();
        Ok(Path { points, ..path })
    }

    /// Sends the agent along a graph from the point `start`, or the nearest. With a `goal` it takes the shortest way
    /// there, and without one it picks a lane by weight at each fork. Returns false, and changes nothing, if no lanes
    /// lead to the goal.
    #[input]
    pub fn follow_graph(
        &mut self,
        agent: AgentId,
        graph: GraphId,
        start: Option<u32>,
        goal: Option<u32>,
        options: MoveOptions,
    ) -> Result<bool> {
        let (slot, graph) = (self.mobile_slot(agent, options)?, self.graph(graph, start.max(goal).unwrap_or(0))?);
        let start = start.map_or_else(|| graph.nearest(self.bodies.positions[slot]), |start| start as usize);
        let route = match goal {
            Some(goal) => graph.shortest(start, goal as usize),
            None => graph.ramble(
                start,
                &mut Random::new(fold(fold(0, self.options.seed), self.stepper.count.into()), agent.to_raw()),
            ),
        };
        if !route.is_empty() {
            self.motion.send_along(slot, &self.bodies, &self.maps, &route, options);
        }
        Ok(!route.is_empty())
    }

    fn graph(&self, graph: GraphId, highest: u32) -> Result<&Graph> {
        let graph = self.graphs.require("graph", graph.0)?;
        require((highest as usize) < graph.points.len(), "start and goal", "numbers of the graph's points")
            .map(|()| graph)
    }
}
