//! Flow fields: for every node, the way to the nearest goal. Any number of agents read one.

use glam::Vec2;

use super::MAX_BODY_CELLS;
use super::cell::Cell;
use super::lattice::Lattice;
use crate::base::codec::stored;
use crate::base::math::split;
use crate::base::shift::Shift;
use crate::paths::Crossing;

/// A node's flag byte holds its direction in the low three bits, and these.
pub const REACHED: u8 = 1 << 3;
/// Nothing lies between the node and the goal.
pub const IN_VIEW: u8 = 1 << 4;
/// A wall is near, so bodies should aim at the next node's centre and not just in its direction.
pub const TIGHT: u8 = 1 << 5;
pub const SETTLED: u8 = 1 << 6;
/// The way on from the node is one of the field's gates.
pub const GATE: u8 = 1 << 7;

/// What a field tells a body. Costs are in world units of the cheapest terrain.
pub enum Flow<'a> {
    /// The field does not reach here.
    Lost,
    /// Go straight to the goal.
    InView,
    /// Go along this unit vector. The number is the cost left.
    Along(Vec2, f32),
    /// Go straight to the start of this crossing, whose cost is all that is left from there. With no link, it is an exit.
    Gate(&'a Crossing),
}

/// The cost left and the flags of each node in a band of rows.
#[derive(Default)]
pub(super) struct Nodes {
    /// The index of the band's first node in its layer.
    pub first: usize,
    pub costs: Vec<f32>,
    pub flags: Vec<u8>,
}
stored!(Nodes { first, costs, flags } if is_sound);

impl Nodes {
    fn is_sound(&self) -> bool {
        self.costs.len() == self.flags.len()
    }

    fn clear(&mut self) {
        self.costs.clear();
        self.flags.clear();
    }

    #[inline(always)]
    fn read(&self, index: usize) -> Option<(u8, f32)> {
        let at = index.wrapping_sub(self.first);
        let flags = *self.flags.get(at)?;
        (flags & REACHED != 0).then(|| (flags, self.costs[at]))
    }
}

#[derive(Default)]
pub struct Field {
    /// The first goal.
    pub goal: Cell,
    /// The version of the map when building began.
    pub version: u32,
    /// It ends somewhat beyond its furthest user, and not at the edges of the map.
    pub is_cut_short: bool,
    pub(super) lattice: Lattice,
    /// The size of the layer.
    pub(super) size: i32,
    pub(super) nodes: Nodes,
    /// A small, newer field round a goal that has moved on. It overrides the rest, which need only lead into it.
    pub(super) near: Nodes,
    /// Each with its node. Of those for one node, the last counts.
    pub(super) gates: Vec<(Cell, Crossing)>,
}
stored!(Field { goal, version, is_cut_short, lattice, size, nodes, near, gates } if is_sound);

impl Shift for Field {
    fn shift(&mut self, by: Vec2) {
        self.lattice.shift(by);
        self.gates.iter_mut().for_each(|(_, gate)| gate.shift(by));
    }
}

impl Field {
    fn is_sound(&self) -> bool {
        (0..=MAX_BODY_CELLS).contains(&self.size)
    }

    #[inline(always)]
    pub fn cell_size(&self) -> f32 {
        self.lattice.cell_size
    }

    pub fn is_built(&self) -> bool {
        !self.nodes.flags.is_empty()
    }

    /// Empties the field but keeps its memory.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.clear_near();
        self.gates.clear();
        self.is_cut_short = false;
    }

    pub fn clear_near(&mut self) {
        self.near.clear();
    }

    /// The cost from `node` to the goal of the near field. It is infinite beyond that, or if there is none.
    pub fn near_cost(&self, node: Cell) -> f32 {
        self.near.read(self.index(node)).map_or(f32::INFINITY, |(_, cost)| cost)
    }

    /// `position` is in world units.
    #[inline(never)]
    pub fn reaches(&self, position: Vec2) -> bool {
        self.read(self.lattice.block_at(self.lattice.to_cells(position), self.size)).is_some()
    }

    /// `position` is in world units. A body that `is_snagged` on a corner is led from node to node, even in view.
    #[inline(always)]
    pub fn flow_at(&self, position: Vec2, is_snagged: bool) -> Flow<'_> {
        let lattice = &self.lattice;
        let point = lattice.to_cells(position);
        let node = lattice.block_at(point, self.size);
        let Some((flags, cost)) = self.read(node) else { return self.flow_from_outside(point) };
        if flags & (IN_VIEW | GATE) != 0 {
            if flags & GATE != 0 {
                return self.gate(node);
            }
            if !(is_snagged && flags & TIGHT != 0 && cost > 0.0) {
                return Flow::InView;
            }
        }
        let (direction, to_centre) = (flags as usize % 8, lattice.centre(node, self.size) - point);
        let left = (cost + to_centre.dot(lattice.headings[direction])) * lattice.cell_size;
        let heading = match flags & TIGHT {
            0 if lattice.is_plain => lattice.headings[direction],
            // Between diamonds, a diagonal that strays from the corner may enter a cell that leads straight back.
            _ if !lattice.is_plain && direction % 2 == 1 => split(to_centre + lattice.steps[direction] * 0.501).0,
            _ => split(to_centre + lattice.steps[direction]).0,
        };
        Flow::Along(heading, left)
    }

    #[inline(always)]
    fn read(&self, node: Cell) -> Option<(u8, f32)> {
        let index = ((node.x as u32) < self.lattice.size.x as u32).then(|| self.index(node))?;
        self.near.read(index).or_else(|| self.nodes.read(index))
    }

    #[inline(always)]
    fn index(&self, node: Cell) -> usize {
        node.y.wrapping_mul(self.lattice.size.x).wrapping_add(node.x) as usize
    }

    #[cold]
    fn gate(&self, node: Cell) -> Flow<'_> {
        self.gates.iter().rfind(|gate| gate.0 == node).map_or(Flow::Lost, |gate| Flow::Gate(&gate.1))
    }

    /// A wide body rounding a corner stands nearest to a blocked node. It heads for the best one beside that.
    #[cold]
    fn flow_from_outside(&self, point: Vec2) -> Flow<'_> {
        let mut best = (Flow::Lost, f32::INFINITY);
        let reach = if self.size > 1 { (self.size - 1) / 4 + 1 } else { 0 };
        for node in self.lattice.block_at(point, self.size).around(reach) {
            let (heading, distance) = split(self.lattice.centre(node, self.size) - point);
            if let Some((flags, cost)) = self.read(node).filter(|(_, cost)| cost + distance < best.1) {
                // An exit or a goal may itself lie nearest to a blocked node.
                let flow = match flags & GATE {
                    0 if cost == 0.0 => Flow::InView,
                    0 => Flow::Along(heading, (cost + distance) * self.lattice.cell_size),
                    _ => self.gate(node),
                };
                best = (flow, cost + distance);
            }
        }
        best.0
    }
}
