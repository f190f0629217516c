//! The public handles.

use crate::base::handle::ids;

ids! {
    /// An agent.
    AgentId,
    /// A compiled brain.
    BrainId,
    /// A flow field.
    FieldId,
    /// A waypoint graph.
    GraphId,
    /// A group that is under way.
    GroupId,
    /// A map, or a movement class of one.
    MapId,
    /// An obstacle on a navmesh.
    ObstacleId,
    /// One start of one of the game's actions.
    RunId,
    /// A sliced search.
    SearchId,
    /// A set-up call that is done in slices.
    SetupId,
    /// A set of steering behaviours.
    SteeringId,
}

impl AgentId {
    /// The agent's place in arrays that hold all agents. It stays the same for as long as the agent lives.
    pub fn index(self) -> usize {
        self.0.slot()
    }
}
