//! Which way walkers have lately been going on a grid, as tolls for going against them.
//!
//! Walkers who shun oncoming traffic settle by themselves into lanes, and into using one door in and another out.

use glam::Vec2;

use super::Grid;
use super::cell::{Cell, each_move};
use super::layer::Layer;
use super::tolls::Tolls;
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::clamp;

/// What is left of the counts after a second.
const MEMORY: f32 = 0.95;
/// What one walker adds to the cost of going the other way through a gap, in cells.
const TOLL: f32 = 0.2;
/// A walker counts for this much in the mouth of a gap, and beside a wall. In the open it is in nobody's way.
const MOUTH: f32 = 0.5;
const WALLSIDE: f32 = 0.3;
/// Counts below the first are dropped, and below the second they are not worth a toll.
const LEAST_COUNT: f32 = 0.05;
const LEAST_TOLLED: f32 = 0.2;
/// Tolls rule out the faster searches, so a trip of more cells than this pays none. Nor does a node far from the trip.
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

impl Layer {
    /// The moves out of a node that have a wall to each side, and all that cross an edge.
    fn narrow_moves(&self, node: Cell) -> (u8, u8) {
        let (moves, sides) = (self.moves_from(node), self.lattice.sides);
        let beside = match self.lattice.is_hex() {
            true => [0x84, 0, 0x09, 0x14, 0x48, 0, 0x90, 0x41],
            false => [0x82, 0, 0x0a, 0, 0x28, 0, 0xa0, 0],
        };
        let narrow = each_move(moves & sides).fold(0, |bits, side| bits | u8::from(moves & beside[side] == 0) << side);
        (narrow, moves & sides)
    }
}

impl Grid {
    /// Whether a body at `point` is in a door or a corridor that is only as wide as it needs. In world units.
    pub fn is_gap(&self, point: Vec2, radius: f32) -> bool {
        let layer = self.layer(radius);
        let node = layer.node_at(self.to_cells(point));
        layer.moves_from(node) != u8::MAX && matches!(layer.narrow_moves(node), (narrow @ 1.., all) if narrow == all)
    }
}

impl Traffic {
    fn position(&self, node: u32) -> usize {
        self.0.partition_point(|count| count.node < node)
    }

    /// Counts a walker at `point` who has gone, or tried to go, this `way`. Both are in world units.
    pub fn count(&mut self, grid: &Grid, point: Vec2, way: Vec2, radius: f32) {
        let layer = grid.layer(radius);
        let node = layer.node_at(grid.to_cells(point));
        let moves = layer.moves_from(node);
        if moves == 0 || moves == u8::MAX || layer.lattice.is_hex() && moves == layer.lattice.sides {
            return;
        }
        let weight = match layer.narrow_moves(node) {
            (0, _) => WALLSIDE,
            (narrow, all) if narrow != all => MOUTH,
            _ => 1.0,
        };
        let (at, way) = (self.position(node.pack()), way * (weight / grid.cell_size()));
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
        if from.distance(to) > LONGEST_TRIP {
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
