//! The columns that every stage shares, indexed by an agent's slot.

use glam::Vec2;

use super::index::{Index, Layer};
use crate::base::codec::stored;
use crate::base::error::{MAX_DISTANCE, Result, is_point};
use crate::base::handle::{Handle, Handles, put};
use crate::base::round_robin::Importance;
use crate::paths::Spot;

/// Teams are numbered below this, so that a set of them fits in one word.
pub const TEAMS: u32 = 32;

/// What an agent is, as far as space is concerned.
#[derive(Clone, Copy, Default)]
pub struct Body {
    pub radius: f32,
    pub map: Handle,
    pub team: u8,
    /// Bits that the game gives meaning to, for queries and sight.
    pub tags: u32,
    pub importance: Importance,
    /// The game owns its position.
    pub external: bool,
}
stored!(Body { radius, map, team, tags, importance, external } if is_sound);

impl Body {
    fn is_sound(&self) -> bool {
        (0.0..=MAX_DISTANCE).contains(&self.radius) && u32::from(self.team) < TEAMS
    }
}

#[derive(Default)]
pub struct Bodies {
    pub handles: Handles,
    pub positions: Vec<Vec2>,
    /// Positions before the last step, for interpolation.
    pub previous: Vec<Vec2>,
    /// The height of the floor that each stands on.
    pub heights: Vec<f32>,
    pub velocities: Vec<Vec2>,
    /// Unit vectors.
    pub facings: Vec<Vec2>,
    pub traits: Vec<Body>,
    #[cfg(feature = "tactics")]
    pub footprints: super::footprints::Footprints,
    /// Snapshots keep it with the work in progress.
    pub index: Index,
}
stored!(Bodies { handles, positions, previous, heights, velocities, facings, traits, #[cfg(feature = "tactics")] footprints } skip { index } if is_sound);

impl Bodies {
    pub fn create(&mut self, Spot { point: position, height }: Spot, body: Body, layer: Layer) -> Result<Handle> {
        let handle = self.handles.create("agents")?;
        let slot = handle.slot();
        put(&mut self.positions, slot, position);
        put(&mut self.previous, slot, position);
        put(&mut self.heights, slot, height);
        put(&mut self.velocities, slot, Vec2::ZERO);
        put(&mut self.facings, slot, Vec2::X);
        put(&mut self.traits, slot, body);
        self.index.insert(slot, layer, &self.positions, &self.traits);
        Ok(handle)
    }

    pub fn destroy(&mut self, slot: usize) {
        self.handles.destroy(slot);
        self.index.remove(slot);
        self.velocities[slot] = Vec2::ZERO;
        self.traits[slot].radius = 0.0;
    }

    /// The length of every column. Slots that are free now count too.
    #[inline(always)]
    pub fn slots(&self) -> usize {
        self.positions.len()
    }

    /// The agent in `slot`, or `NONE`.
    #[inline(always)]
    pub fn handle(&self, slot: usize) -> Handle {
        self.handles.by_slot()[slot]
    }

    pub fn live_slots(&self) -> impl Iterator<Item = usize> {
        self.handles.by_slot().iter().filter(|handle| handle.is_some()).map(|handle| handle.slot())
    }

    #[inline(always)]
    pub fn spot(&self, slot: usize) -> Spot {
        Spot { point: self.positions[slot], height: self.heights[slot] }
    }

    pub fn set_spot(&mut self, slot: usize, spot: Spot) {
        (self.positions[slot], self.heights[slot]) = (spot.point, spot.height);
        self.index.file(slot, spot.point);
        self.index.include(spot.point);
    }

    /// Call it when an agent's radius or layer has changed.
    pub fn refile(&mut self, slot: usize, layer: Layer) {
        self.index.remove(slot);
        self.index.insert(slot, layer, &self.positions, &self.traits);
    }

    /// Where `agent` is, if it is alive.
    #[inline(always)]
    pub fn position_of(&self, agent: Handle) -> Option<Vec2> {
        self.handles.contains(agent).then(|| self.positions[agent.slot()])
    }

    fn is_sound(&self) -> bool {
        let slots = self.handles.by_slot().len();
        [&self.positions, &self.previous, &self.velocities, &self.facings].iter().all(|column| column.len() == slots)
            && [self.traits.len(), self.heights.len()] == [slots; 2]
            && self.positions.iter().all(|&position| is_point(position * 0.5))
    }
}
