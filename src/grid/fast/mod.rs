//! The faster searches: jump points, landmarks and hierarchy. Plain A* needs none of this.

mod hex_jumps;
mod hierarchy;
mod jump_points;
mod landmarks;
mod preparation;

use std::cell::RefCell;

use self::hierarchy::Clusters;
use self::jump_points::JumpRows;
use self::landmarks::Landmarks;
pub use self::preparation::{Preparation, Preparations, Preparer};
use super::astar::{AStar, Arrival, Successors};
use super::cell::Cell;
use super::lattice::Lattice;
use super::layer::Layer;
use super::tiles::Tiles;
use crate::base::budget::Meter;

/// What a layer keeps for the faster searches.
pub struct SearchAids {
    jumps: JumpRows,
    pub(super) landmarks: Landmarks,
    /// Filled in as searches need it. It follows from the tiles alone.
    clusters: RefCell<Clusters>,
}

impl SearchAids {
    pub fn new(lattice: &Lattice) -> Self {
        Self { jumps: JumpRows::new(lattice), landmarks: Landmarks::default(), clusters: RefCell::default() }
    }
}

impl Layer {
    /// Catches up with a change to the moves, the costs or the links of the nodes from `low` to `high`.
    pub(super) fn refresh_aids(&mut self, low: Cell, high: Cell) {
        self.mark_jumps(low, high);
        self.aids.clusters.get_mut().forget(low, high);
    }
}

impl AStar {
    /// Queues the far successors of a node. Returns which of `moves` are still to be tried one step at a time.
    #[inline(always)]
    pub(super) fn leap(&mut self, tiles: &Tiles, layer: &Layer, from: Arrival, moves: u8, meter: &mut Meter) -> u8 {
        match self.successors {
            Successors::Steps => return moves,
            Successors::Portals => return self.cross_cluster(tiles, layer, from, moves, meter),
            Successors::Jumps if layer.lattice.is_hex() => meter.spend(self.jump_hexagons(tiles, layer, from, moves)),
            Successors::Jumps => meter.spend(self.jump(tiles, layer, from, moves)),
        }
        0
    }
}
