//! The open node nearest to a point, found ring by ring.

use glam::Vec2;

use super::Grid;
use super::cell::Cell;
use super::layer::Layer;
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::{clamp, max};

/// A target further than this from any floor is out of reach.
const APPROACH_CELLS: i32 = 16;
const MAX_TIES: usize = 8;
/// Squared distances that differ by less than this, in cells, are equal.
const TIE: f32 = 1e-3;

#[derive(Clone, Copy, Default)]
pub struct NearestSearch {
    point: Vec2,
    /// Only nodes that can be reached from this one count.
    within: Option<Cell>,
    ring: i32,
    /// The first `count` of these are the nearest so far, and as near as each other.
    best: [Cell; MAX_TIES],
    count: usize,
}
stored!(NearestSearch { point, within, ring, best, count });

impl NearestSearch {
    pub fn new(point: Vec2, within: Option<Cell>) -> Self {
        Self { point, within, ..Self::default() }
    }

    pub fn fits(&self, layer: &Layer) -> bool {
        self.ring >= 0 && self.count <= MAX_TIES && self.found().iter().all(|&node| layer.contains(node))
    }

    pub fn found(&self) -> &[Cell] {
        &self.best[..self.count]
    }

    /// Returns whether the scan has ended.
    pub fn advance(&mut self, layer: &Layer, meter: &mut Meter) -> bool {
        let (lattice, size) = (&layer.lattice, layer.lattice.size);
        let point = lattice.unskew(self.point);
        let inside = Vec2::new(clamp(point.x, 0.0, size.x as f32 - 0.5), clamp(point.y, 0.0, size.y as f32 - 0.5));
        let (middle, outside) = (Cell::at(inside - (layer.size - 1) as f32 * 0.5), inside.distance_squared(point));
        // Distances in lattice coordinates are at most this many times the true ones, squared.
        let stretch = if lattice.is_plain { 1.0 } else { 2.0 * lattice.stretch() * lattice.stretch() };
        let reach = self.within.map(|node| layer.reach(node));
        let target = self.point;
        let distance = |node| layer.centre(node).distance_squared(target);
        while self.ring <= max(size.x, size.y) + layer.size {
            let least = max(self.ring as f32 - 1.0, 0.0);
            if self.count > 0 && distance(self.best[0]) * stretch <= least * least + outside {
                break;
            }
            if meter.is_spent() {
                return false;
            }
            let ring = self.ring;
            for along in -ring..=ring {
                for (x, y) in [(along, -ring), (along, ring), (-ring, along), (ring, along)] {
                    let node = Cell::new(middle.x + x, middle.y + y);
                    let fits = layer.is_open(node) && reach.as_ref().is_none_or(|reach| reach.includes(node));
                    if fits && !self.found().contains(&node) {
                        let (own, best) = (distance(node), distance(self.best[0]));
                        if own < best - TIE {
                            self.count = 0;
                        }
                        if self.count == 0 || self.count < MAX_TIES && own <= best + TIE {
                            (self.best[self.count], self.count) = (node, self.count + 1);
                        }
                    }
                }
            }
            meter.spend(4 * ring as u32 + 2);
            self.ring += 1;
        }
        true
    }
}

impl Grid {
    /// The node for a body at `point`, in world units, or the nearest open one if it cannot stand there. The scan gives
    /// up after `limit` ticks.
    pub fn nearest_entry(&self, layer: &Layer, point: Vec2, limit: u64, meter: &mut Meter) -> Option<Cell> {
        let point = self.to_cells(point);
        layer.entry(&self.tiles, point).or_else(|| {
            let (mut scan, mut search) = (Meter::new(limit), NearestSearch::new(point, None));
            let has_ended = search.advance(layer, &mut scan);
            meter.spend(scan.spent() as u32);
            search.found().first().copied().filter(|_| has_ended)
        })
    }

    /// The node from which to get at something at `point`, if it is on the floor or near it.
    pub fn approach_node(&self, layer: &Layer, point: Vec2, meter: &mut Meter) -> Option<Cell> {
        let rings = (APPROACH_CELLS + layer.size) as u64;
        self.nearest_entry(layer, point, 2 * rings * rings, meter)
    }

    /// Where to go to get at something at `point`, which may be inside a wall or off the map. In world units.
    pub fn approach(&self, layer: &Layer, point: Vec2, meter: &mut Meter) -> Vec2 {
        match layer.entry(&self.tiles, self.to_cells(point)) {
            Some(_) => point,
            None => self.approach_node(layer, point, meter).map_or(point, |node| self.to_world(layer.centre(node))),
        }
    }
}
