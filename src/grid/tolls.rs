//! Extra costs that one search pays for some moves: those against the traffic, past a body or through a danger zone.

use glam::Vec2;

use super::Grid;
use super::cell::{Cell, direction_of};
use super::layer::Layer;
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::{clamp, max};

/// For each node that has any, what the eight moves out of it pay, in cells. They are in the order of their nodes.
#[derive(Clone, Default)]
pub struct Tolls(Vec<(u32, [f32; 8])>);
stored!(Tolls { 0 });

impl Tolls {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The tolls of a node, to add to.
    pub fn of(&mut self, node: Cell) -> &mut [f32; 8] {
        let is_last = self.0.last().is_none_or(|last| last.0 < node.pack());
        let at = if is_last { self.0.len() } else { self.position(node) };
        if self.0.get(at).is_none_or(|entry| entry.0 != node.pack()) {
            self.0.insert(at, (node.pack(), [0.0; 8]));
        }
        &mut self.0[at].1
    }

    fn position(&self, node: Cell) -> usize {
        self.0.partition_point(|entry| entry.0 < node.pack())
    }

    pub(super) fn leaving(&self, node: Cell) -> Option<[f32; 8]> {
        self.0.get(self.position(node)).filter(|entry| entry.0 == node.pack()).map(|entry| entry.1)
    }

    /// What a straight line between two points, in cells, pays.
    pub(super) fn along(&self, layer: &Layer, a: Vec2, b: Vec2, meter: &mut Meter) -> f64 {
        if self.is_empty() {
            return 0.0;
        }
        let (strides, mut node, mut sum) = (clamp((2.0 * a.distance(b)).ceil(), 1.0, 8192.0), layer.node_at(a), 0.0);
        meter.spend(2 * strides as u32);
        for stride in 1..strides as u32 + 1 {
            let next = layer.node_at(a + (b - a) * (stride as f32 / strides));
            if next != node {
                let (across, down) = (next.x.wrapping_sub(node.x), next.y.wrapping_sub(node.y));
                let direction = direction_of(across.signum(), down.signum());
                sum += self.leaving(node).map_or(0.0, |tolls| max(tolls[direction], 0.0));
                node = next;
            }
        }
        f64::from(sum)
    }
}

impl Grid {
    /// Visits the open nodes for a body of `radius` in a box round a circle: each with its centre, and with the moves in cells.
    pub fn visit_nodes(&self, centre: Vec2, reach: f32, radius: f32, visit: &mut dyn FnMut(Cell, Vec2, &[Vec2; 8])) {
        let (layer, lattice) = (self.layer(radius), &self.tiles.lattice);
        let middle = lattice.unskew(self.to_cells(centre)) - 0.5 * (layer.size - 1) as f32;
        let spread = reach / self.cell_size() * lattice.stretch();
        let corner = |point: Vec2| Cell::at(point.max(Vec2::NEG_ONE).min(Vec2::splat(8192.0)));
        for node in layer.nodes(corner(middle - spread), corner(middle + spread)).filter(|&node| layer.is_open(node)) {
            visit(node, self.to_world(layer.centre(node)), &lattice.steps);
        }
    }
}
