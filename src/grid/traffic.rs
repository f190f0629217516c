//! Which way walkers have lately been going on a grid, as tolls for going against them.
//!
//! Walkers who shun oncoming traffic tend to form lanes, and to use one door in and another out.

use glam::Vec2;

use super::Grid;
use super::cell::Cell;
use super::tolls::Tolls;
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::clamp;

/// What is left of the counts after a second.
const MEMORY: f32 = 0.95;
/// What one walker adds to the cost of going the other way through a gap, in cells.
const TOLL: f32 = 0.18;
/// A walker counts for this much in the mouth of a gap, and beside a wall. In the open it is in nobody's way.
const MOUTH: f32 = 0.5;
const WALLSIDE: f32 = 0.3;
/// Counts below the first are dropped, and below the second they are not worth a toll.
const LEAST_COUNT: f32 = 0.05;
const LEAST_TOLLED: f32 = 0.2;
/// Tolls rule out the faster searches, so only trips of this many cells pay any. Nor does a node far from the trip.
const SHORTEST_TRIP: f32 = 6.0;
const LONGEST_TRIP: f32 = 48.0;
const MARGIN: f32 = 12.0;

#[derive(Clone, Copy, Default)]
struct Count {
    node: u32,
    /// Fading sums of the walkers' moves, and of the lengths of those.
    flow: Vec2,
    total: f32,
}
stored!(Count { node, flow, total });

/// In the order of their nodes.
#[derive(Default)]
pub struct Traffic(Vec<Count>);
stored!(Traffic { 0 });

/// A node, and how much a body there is in the way of others: from 0 in the open to 1 in a gap.
#[derive(Clone, Copy, Default)]
pub struct Narrowness {
    node: Cell,
    weight: f32,
}

impl Narrowness {
    /// Whether it is in a door or a corridor that is only as wide as the body needs.
    pub fn is_gap(self) -> bool {
        self.weight == 1.0
    }

    /// Whether it is in a gap or in the mouth of one.
    pub fn is_at_gap(self) -> bool {
        self.weight >= MOUTH
    }

    pub fn is_open(self) -> bool {
        self.weight == 0.0
    }
}

impl Grid {
    /// In world units.
    pub fn narrowness(&self, point: Vec2, radius: f32) -> Narrowness {
        let layer = self.layer(radius);
        let node = layer.node_at(self.to_cells(point));
        let (moves, sides) = (layer.moves_from(node), layer.lattice.sides);
        let (is_open, ring) = match layer.lattice.is_hex() {
            // Hexagons have no moves 1 and 5, so 0 lies beside 2, and 4 beside 6.
            true => (moves == sides, (moves << 2 & 0x44) | (moves >> 2 & 0x11)),
            false => (moves == u8::MAX, 0),
        };
        // The moves across an edge that have a wall to each side.
        let narrow = moves & sides & !(ring | moves.rotate_left(1) | moves.rotate_right(1));
        let weight = match narrow {
            _ if is_open || moves == 0 => 0.0,
            0 => WALLSIDE,
            _ if narrow != moves & sides => MOUTH,
            _ => 1.0,
        };
        Narrowness { node, weight }
    }
}

impl Traffic {
    fn position(&self, node: u32) -> usize {
        self.0.partition_point(|count| count.node < node)
    }

    /// Counts a walker who has gone, or tried to go, this `way`, in cells.
    pub fn count(&mut self, Narrowness { node, weight }: Narrowness, way: Vec2) {
        let (at, way) = (self.position(node.pack()), way * weight);
        if self.0.get(at).is_none_or(|count| count.node != node.pack()) {
            self.0.insert(at, Count { node: node.pack(), ..Count::default() });
        }
        let count = &mut self.0[at];
        (count.flow, count.total) = (count.flow + way, count.total + way.length());
    }

    /// Call it once a second.
    pub fn fade(&mut self, meter: &mut Meter) {
        meter.spend(self.0.len() as u32 / 2);
        self.0.retain_mut(|count| {
            (count.flow, count.total) = (count.flow * MEMORY, count.total * MEMORY);
            count.total > LEAST_COUNT
        });
    }

    /// Adds the tolls for a trip between two points, in world units.
    pub fn list_tolls(&self, grid: &Grid, [from, to]: [Vec2; 2], tolls: &mut Tolls, meter: &mut Meter) {
        let lattice = &grid.tiles.lattice;
        let (from, to) = (lattice.unskew(grid.to_cells(from)), lattice.unskew(grid.to_cells(to)));
        if !(SHORTEST_TRIP..LONGEST_TRIP).contains(&from.distance(to)) {
            return;
        }
        let (low, high) = (from.min(to) - MARGIN, from.max(to) + MARGIN);
        let (row, lengths) =
            (|y: f32| self.position((clamp(y, 0.0, 8192.0) as u32) << 16), lattice.steps.map(Vec2::length));
        for count in self.0.get(row(low.y)..row(high.y)).unwrap_or_default() {
            let node = Cell::unpack(count.node);
            meter.spend(1);
            if count.total > LEAST_TOLLED && (low.x..high.x).contains(&(node.x as f32)) {
                meter.spend(3);
                for (direction, toll) in tolls.of(node).iter_mut().enumerate() {
                    // Those who go the same way count for nothing, and those who cross for half.
                    *toll += 0.5 * TOLL * (count.total * lengths[direction] - count.flow.dot(lattice.steps[direction]));
                }
            }
        }
    }
}
