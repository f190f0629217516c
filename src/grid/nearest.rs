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

#[derive(Clone, Copy, Default)]
pub struct NearestSearch {
    point: Vec2,
    /// Only nodes that can be reached from this one count.
    within: Option<Cell>,
    ring: i32,
    best: Option<Cell>,
}
stored!(NearestSearch { point, within, ring, best });

impl NearestSearch {
    pub fn new(point: Vec2, within: Option<Cell>) -> Self {
        Self { point, within, ring: 0, best: None }
    }

    pub fn fits(&self, layer: &Layer) -> bool {
        self.ring >= 0 && self.best.is_none_or(|best| layer.contains(best))
    }

    /// Returns `None` until the scan ends, and then the node if there is one.
    pub fn advance(&mut self, layer: &Layer, meter: &mut Meter) -> Option<Option<Cell>> {
        let (lattice, size) = (&layer.lattice, layer.lattice.size);
        let point = lattice.unskew(self.point);
        let inside = Vec2::new(clamp(point.x, 0.0, size.x as f32 - 0.5), clamp(point.y, 0.0, size.y as f32 - 0.5));
        let (middle, outside) = (Cell::at(inside - (layer.size - 1) as f32 * 0.5), inside.distance_squared(point));
        // Distances in lattice coordinates are at most this many times the true ones, squared.
        let stretch = if lattice.is_plain { 1.0 } else { 2.0 * lattice.stretch() * lattice.stretch() };
        let reach = self.within.map(|node| layer.reach(node));
        let distance = |node| layer.centre(node).distance_squared(self.point);
        while self.ring <= max(size.x, size.y) + layer.size {
            let least = max(self.ring as f32 - 1.0, 0.0);
            if self.best.is_some_and(|best| distance(best) * stretch <= least * least + outside) {
                break;
            }
            if meter.is_spent() {
                return None;
            }
            let ring = self.ring;
            for along in -ring..=ring {
                for (x, y) in [(along, -ring), (along, ring), (-ring, along), (ring, along)] {
                    let node = Cell::new(middle.x + x, middle.y + y);
                    let fits = layer.is_open(node) && reach.as_ref().is_none_or(|reach| reach.includes(node));
                    if fits && self.best.is_none_or(|best| distance(node) < distance(best)) {
                        self.best = Some(node);
                    }
                }
            }
            meter.spend(4 * ring as u32 + 2);
            self.ring += 1;
        }
        Some(self.best)
    }
}

impl Grid {
    /// The node for a body at `point`, in world units, or the nearest open one if it cannot stand there. The scan gives
    /// up after `limit` ticks.
    pub fn nearest_entry(&self, layer: &Layer, point: Vec2, limit: u64, meter: &mut Meter) -> Option<Cell> {
        let point = self.to_cells(point);
        layer.entry(&self.tiles, point).or_else(|| {
            let mut scan = Meter::new(limit);
            let node = NearestSearch::new(point, None).advance(layer, &mut scan).flatten();
            meter.spend(scan.spent() as u32);
            node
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
