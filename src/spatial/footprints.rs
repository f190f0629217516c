//! The ground that buildings stand on, and what each must give back when it goes.

use glam::Vec2;

use crate::base::codec::stored;
use crate::base::error::is_point;
use crate::base::handle::Handle;

/// A cell of a grid as it was before any building stood on it.
#[derive(Clone, Copy, Default)]
pub struct CoveredCell {
    /// From the building to the cell's centre. Unlike a column and a row, this outlasts scrolling.
    pub offset: Vec2,
    pub was_wall: bool,
    pub was_opaque: bool,
}
stored!(CoveredCell { offset, was_wall, was_opaque } if is_sound);

impl CoveredCell {
    fn is_sound(&self) -> bool {
        is_point(self.offset)
    }
}

#[derive(Default)]
pub struct Footprint {
    pub agent: Handle,
    /// Its width and height, as the game gave them.
    pub size: Vec2,
    /// From the building to the corners of the box round what it blocks.
    pub low: Vec2,
    pub high: Vec2,
    /// What it blocks: these on a grid, and this on a navmesh.
    pub cells: Vec<CoveredCell>,
    pub obstacle: Handle,
}
stored!(Footprint { agent, size, low, high, cells, obstacle } if is_sound);

impl Footprint {
    /// Its nearest point to another, both from its centre.
    pub fn edge_near(&self, offset: Vec2) -> Vec2 {
        offset.max(self.low).min(self.high)
    }

    fn is_sound(&self) -> bool {
        [self.size, self.low, self.high].into_iter().all(is_point)
    }
}

/// In the order of their agents' handles.
#[derive(Default)]
pub struct Footprints(Vec<Footprint>);
stored!(Footprints { 0 });

impl Footprints {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn all(&self) -> &[Footprint] {
        &self.0
    }

    #[inline(never)]
    fn position(&self, agent: Handle) -> usize {
        self.0.partition_point(|footprint| footprint.agent < agent)
    }

    #[inline(always)]
    pub fn of(&self, agent: Handle) -> Option<&Footprint> {
        if self.is_empty() { None } else { self.0.get(self.position(agent)).filter(|found| found.agent == agent) }
    }

    pub fn insert(&mut self, footprint: Footprint) {
        self.0.insert(self.position(footprint.agent), footprint);
    }

    pub fn remove(&mut self, agent: Handle) -> Option<Footprint> {
        self.of(agent)?;
        Some(self.0.remove(self.position(agent)))
    }
}
