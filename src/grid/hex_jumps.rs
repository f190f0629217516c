//! Jump point search on hexagons.
//!
//! A shortest route over open ground mixes two neighbouring moves. Every other one of the six is a sweep, and the rest
//! are scans. Of equally short routes, only the one that takes its sweeps first is followed. So a scan turns only where
//! a wall has kept the route from making that sweep one cell earlier.

use super::astar::{AStar, Arrival};
use super::cell::{Cell, STEPS, each_move};
use super::jump_points::SWEEP;
use super::layer::Layer;
use super::tiles::Tiles;

const SWEEPS: u8 = 0b0100_1001;
/// For each move, the one before it and the one after it round the hexagon.
const BESIDE: [[usize; 2]; 8] = [[7, 2], [0, 0], [0, 3], [2, 4], [3, 6], [0, 0], [4, 7], [6, 0]];

impl AStar {
    /// Queues the jump points that lie along `moves` from a node. Returns the ticks that it took.
    pub(super) fn jump_hexagons(&mut self, tiles: &Tiles, layer: &Layer, from: Arrival, moves: u8) -> u32 {
        let mut ticks = 0;
        for direction in each_move(moves & !SWEEPS) {
            ticks += self.scan_hexagons(tiles, layer, from, direction);
        }
        for direction in each_move(moves & SWEEPS) {
            let scans = 1 << BESIDE[direction][0] | 1 << BESIDE[direction][1];
            let length = layer.lattice.lengths[direction % 4] * f64::from(tiles.least_cost);
            let mut at = from;
            for swept in 1.. {
                (at.node, at.cost) = (at.node.step(direction), at.cost + length);
                let (onward, has_link) = (layer.moves[layer.index(at.node)], layer.links.touch(at.node));
                if swept == SWEEP || has_link || at.node == self.goal() {
                    self.reach(tiles, layer, at, if has_link { u8::MAX } else { scans | 1 << direction });
                    break;
                }
                for side in each_move(onward & scans) {
                    ticks += self.scan_hexagons(tiles, layer, at, side);
                }
                if onward >> direction & 1 == 0 {
                    break;
                }
            }
        }
        ticks
    }

    fn scan_hexagons(&mut self, tiles: &Tiles, layer: &Layer, from: Arrival, direction: usize) -> u32 {
        let (ahead, sides) = (1 << direction, 1 << BESIDE[direction % 8][0] | 1 << BESIDE[direction % 8][1]);
        let ((x, y), goal, offset) = (STEPS[direction % 8], layer.index(self.goal()), layer.offsets[direction % 8]);
        let node_at = |count| Cell::new(from.node.x + x * count, from.node.y + y * count);
        let (all_moves, has_links, mut index) = (&layer.moves[..], !layer.links.all.is_empty(), layer.index(from.node));
        let (mut before, mut count) = (all_moves[index], 0);
        let turns = loop {
            (index, count) = (index.wrapping_add(offset), count + 1);
            let moves = all_moves[index];
            if index == goal || has_links && layer.links.touch(node_at(count)) {
                break u8::MAX;
            }
            if moves & !before & sides != 0 {
                break moves & !before & sides;
            }
            if moves & ahead == 0 {
                return 1 + count as u32 / 2;
            }
            before = moves;
        };
        let cost = from.cost + f64::from(count) * layer.lattice.lengths[direction % 4] * f64::from(tiles.least_cost);
        self.reach(tiles, layer, Arrival { node: node_at(count), cost, ..from }, turns | ahead);
        5 + count as u32 / 2
    }
}
