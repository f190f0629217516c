//! Where a crowd is held up, as a cost that flow fields steer round.
//!
//! Every shortest way past a corner touches that corner, so a field of pure distance sends a horde round it in single
//! file however wide the street is. Charging for the nodes where agents wait makes the rest swing wider.

use super::flow_field::Nodes;
use super::layer::Layer;
use crate::base::budget::Meter;
use crate::base::codec::{are_below, stored};

/// What one waiting agent adds to its node, and what that adds to the node's cost.
const WEIGHT: u8 = 16;
const COST: f32 = 1.0 / 32.0;

#[derive(Clone, Default)]
pub struct Congestion {
    /// For each node, a fading sum over the recent counts. Empty until there is any.
    levels: Vec<u8>,
    /// The nodes whose level is above zero.
    nodes: Vec<u32>,
}
stored!(Congestion { levels, nodes });

impl Congestion {
    pub fn fits(&self, area: usize) -> bool {
        [0, area].contains(&self.levels.len()) && are_below(&self.nodes, self.levels.len())
    }

    pub fn clear(&mut self) {
        self.levels.clear();
        self.nodes.clear();
    }

    /// Fades the old counts and adds `waiting`, which gives a node for each agent. Remembering a little keeps a crowd
    /// from swinging between two ways. Returns a digest that stays the same once the levels do.
    pub fn count(&mut self, area: usize, waiting: &mut dyn Iterator<Item = usize>) -> u32 {
        self.nodes.retain(|&node| {
            let level = &mut self.levels[node as usize];
            *level -= level.div_ceil(4);
            *level > 0
        });
        for node in waiting.filter(|&node| node < area) {
            if self.levels.is_empty() {
                self.levels.resize(area, 0);
                self.nodes.reserve(area / 4);
            }
            if self.levels[node] == 0 {
                self.nodes.push(node as u32);
            }
            self.levels[node] = self.levels[node].saturating_add(WEIGHT);
        }
        self.nodes
            .iter()
            .fold(0, |digest, &node| digest.wrapping_add((node + 1).wrapping_mul(self.levels[node as usize].into())))
    }

    /// Sets `flag` on each congested node, and on those beside it.
    pub(super) fn mark_surroundings(&self, nodes: &mut Nodes, flag: u8, layer: &Layer, meter: &mut Meter) {
        meter.spend(self.nodes.len() as u32);
        for &node in &self.nodes {
            let at = (node as usize).wrapping_sub(nodes.first);
            for offset in layer.offsets.iter().chain(&[0]) {
                nodes.flags.get_mut(at.wrapping_add(*offset)).into_iter().for_each(|flags| *flags |= flag);
            }
        }
    }

    /// What the cost of passing through a node is multiplied by.
    #[inline(always)]
    pub(super) fn factor(&self, node: usize) -> f32 {
        self.levels.get(node).map_or(1.0, |&level| 1.0 + f32::from(level) * COST)
    }
}
