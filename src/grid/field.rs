//! Flow fields: for every node, the way to one goal. Built in slices, and read by any number of agents.

use std::f32::consts::{FRAC_1_SQRT_2 as HALF_ROOT, SQRT_2};

use glam::Vec2;

use super::Grid;
use super::congestion::Congestion;
use super::layer::Layer;
use super::tiles::{Cell, Directions, STEPS};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::{floor, min, split};

/// A node's flag byte holds its direction in the low three bits, and these.
const REACHED: u8 = 1 << 3;
/// Nothing lies between the node and the goal.
const IN_VIEW: u8 = 1 << 4;
/// A wall is near, so bodies should aim at the next node's centre and not just in its direction.
const TIGHT: u8 = 1 << 5;
const SETTLED: u8 = 1 << 6;

/// Fields treat terrain that is dearer than this, relative to the cheapest, as this dear. It bounds the bucket ring.
const MAX_COST_RATIO: f32 = 1000.0;
const TICKS_PER_NODE: u32 = 3;
/// Nodes wiped for one tick of work.
const WIPED_PER_TICK: usize = 16;

const HEADINGS: [Vec2; 8] = [
    Vec2::X,
    Vec2::new(HALF_ROOT, HALF_ROOT),
    Vec2::Y,
    Vec2::new(-HALF_ROOT, HALF_ROOT),
    Vec2::NEG_X,
    Vec2::new(-HALF_ROOT, -HALF_ROOT),
    Vec2::NEG_Y,
    Vec2::new(HALF_ROOT, -HALF_ROOT),
];

/// What a field tells a body.
pub enum Flow {
    /// The field does not reach here.
    Lost,
    /// Go straight to the goal.
    InView,
    /// Go along this unit vector. The number is the cost left, in world units of the cheapest terrain.
    Along(Vec2, f32),
}

#[derive(Clone, Default)]
pub struct Field {
    pub goal: Cell,
    /// The version of the map when building began.
    pub version: u32,
    width: i32,
    cell_size: f32,
    /// Subtracted from a position in cells, this makes nodes line up with cells.
    shift: f32,
    costs: Vec<f32>,
    flags: Vec<u8>,
}
stored!(Field { goal, version, width, cell_size, shift, costs, flags });

impl Field {
    pub fn is_built(&self) -> bool {
        !self.flags.is_empty()
    }

    /// Empties the field but keeps its memory.
    pub fn clear(&mut self) {
        self.costs.clear();
        self.flags.clear();
    }

    /// `position` is in world units. A body that `is_snagged` on a corner is led from node to node, even in view.
    #[inline(always)]
    pub fn flow_at(&self, position: Vec2, is_snagged: bool) -> Flow {
        let point = position / self.cell_size - self.shift;
        let node = Cell::at(point);
        let Some((flags, cost)) = self.read(node) else { return self.flow_from_outside(point) };
        if flags & IN_VIEW != 0 && !(is_snagged && flags & TIGHT != 0 && cost > 0.0) {
            return Flow::InView;
        }
        let (direction, to_centre) = (flags as usize % 8, node.corner() + 0.5 - point);
        let left = (cost + to_centre.dot(HEADINGS[direction])) * self.cell_size;
        let (x, y) = STEPS[direction];
        let heading =
            if flags & TIGHT == 0 { HEADINGS[direction] } else { split(to_centre + Cell::new(x, y).corner()).0 };
        Flow::Along(heading, left)
    }

    #[inline(always)]
    fn read(&self, node: Cell) -> Option<(u8, f32)> {
        let index = node.y.wrapping_mul(self.width).wrapping_add(node.x) as usize;
        let flags = *self.flags.get(index).filter(|_| (node.x as u32) < self.width as u32)?;
        (flags & REACHED != 0).then(|| (flags, self.costs[index]))
    }

    /// A wide body rounding a corner stands nearest to a blocked node. It heads for the best one beside that.
    #[cold]
    fn flow_from_outside(&self, point: Vec2) -> Flow {
        let mut best = (Flow::Lost, f32::INFINITY);
        let reach = if self.shift > 0.0 { self.shift as i32 / 2 + 1 } else { 0 };
        for node in Cell::at(point).around(reach) {
            let (heading, distance) = split(node.corner() + 0.5 - point);
            if let Some((_, cost)) = self.read(node).filter(|(_, cost)| cost + distance < best.1) {
                best = (Flow::Along(heading, (cost + distance) * self.cell_size), cost + distance);
            }
        }
        best.0
    }
}

/// Dijkstra's algorithm with a ring of buckets in place of a heap. A bucket is as wide as the cheapest move, so the
/// nodes in one cannot improve each other and need no sorting.
#[derive(Clone, Default)]
pub struct FieldBuilder {
    field: Field,
    buckets: Vec<Vec<u32>>,
    bucket: usize,
    queued: u32,
    pub congestion: Congestion,
}
stored!(FieldBuilder { field, buckets, bucket, queued, congestion });

impl FieldBuilder {
    /// Ticks that building a whole field on `grid` takes at most.
    pub fn full_cost(grid: &Grid) -> u64 {
        grid.tiles.area() as u64 * u64::from(TICKS_PER_NODE + 1)
    }

    pub fn is_building(&self) -> bool {
        self.queued > 0
    }

    /// The field in hand. It grows outward from the goal, and whatever it has reached already leads there.
    pub fn draft(&self) -> &Field {
        &self.field
    }

    /// Abandons the field in hand.
    pub fn clear(&mut self) {
        self.field.clear();
        self.buckets.iter_mut().for_each(Vec::clear);
        self.congestion.clear();
        self.queued = 0;
    }

    /// `goal` must be an open node.
    pub fn start(&mut self, grid: &Grid, layer: &Layer, goal: Cell) {
        let field = &mut self.field;
        (field.goal, field.version, field.width) = (goal, grid.version(), layer.width);
        (field.cell_size, field.shift) = (grid.tiles.cell_size, (layer.size - 1) as f32 * 0.5);
        field.clear();
        field.costs.reserve_exact(grid.tiles.area());
        field.flags.reserve_exact(grid.tiles.area());
        self.buckets.resize_with(if grid.tiles.is_uniform() { 16 } else { 2048 }, Vec::new);
        if grid.tiles.is_uniform() {
            // The frontier is about as long as the map's edge, and congestion shifts it between buckets as it pleases.
            self.buckets.iter_mut().for_each(|bucket| bucket.reserve(2 * (layer.width + layer.height) as usize));
        }
        self.buckets[0].push(layer.index(goal) as u32);
        (self.bucket, self.queued) = (0, 1);
    }

    /// When the new field is whole, swaps it with `live`, so that no agent ever reads half of one.
    pub fn advance(&mut self, grid: &Grid, layer: &Layer, live: &mut Field, meter: &mut Meter) {
        if !self.wipe(grid, layer, meter) {
            return;
        }
        while self.queued > 0 {
            if meter.is_spent() {
                return;
            }
            let ring = self.bucket % self.buckets.len();
            let mut nodes = std::mem::take(&mut self.buckets[ring]);
            let count = min(nodes.len() as u64, meter.left() / u64::from(TICKS_PER_NODE) + 1) as usize;
            let rest = nodes.len() - count;
            match grid.tiles.is_uniform() {
                true => self.settle(grid, layer, &nodes[rest..], |_| 1.0),
                false => self.settle(grid, layer, &nodes[rest..], |index| {
                    min(grid.tiles.cost_by_index(index + layer.cost_offset()) / grid.tiles.least_cost, MAX_COST_RATIO)
                }),
            }
            meter.spend(1 + count as u32 * TICKS_PER_NODE);
            self.queued -= count as u32;
            self.bucket += usize::from(rest == 0);
            nodes.truncate(rest);
            self.buckets[ring] = nodes;
        }
        std::mem::swap(&mut self.field, live);
        self.field.clear();
    }

    /// Resets the nodes, a slice at a time. Returns true once all are.
    fn wipe(&mut self, grid: &Grid, layer: &Layer, meter: &mut Meter) -> bool {
        let (field, area) = (&mut self.field, grid.tiles.area());
        let ticks = min((area - field.flags.len()).div_ceil(WIPED_PER_TICK) as u64, meter.left()) as usize;
        if ticks > 0 {
            meter.spend(ticks as u32);
            field.flags.resize(min(field.flags.len() + ticks * WIPED_PER_TICK, area), 0);
            field.costs.resize(field.flags.len(), f32::INFINITY);
            let goal = layer.index(field.goal);
            if goal < field.flags.len() {
                (field.costs[goal], field.flags[goal]) = (0.0, REACHED | IN_VIEW);
            }
        }
        field.flags.len() == area
    }

    #[inline(always)]
    fn settle(&mut self, grid: &Grid, layer: &Layer, nodes: &[u32], terrain: impl Fn(usize) -> f32) {
        let (offsets, allowed, beelines) = (layer.offsets(), grid.tiles.allowed_moves(), grid.tiles.allows_beelines());
        let roomy = if grid.tiles.directions == Directions::Eight { 0xff } else { 0x100 };
        let ring_mask = self.buckets.len() - 1;
        let (area, is_clear) = (layer.moves.len(), self.congestion.is_empty());
        let (costs, flags) = (&mut self.field.costs[..area], &mut self.field.flags[..area]);
        // Backwards, so that the order does not depend on where a slice ends.
        for &node in nodes.iter().rev() {
            let node = node as usize;
            let (mut own, moves) = (flags[node], layer.moves[node]);
            if own & SETTLED != 0 {
                continue;
            }
            let toward = own as usize % 8;
            if beelines && own & IN_VIEW == 0 && flags[node.wrapping_add(offsets[toward])] & IN_VIEW != 0 {
                own |= view_flag(layer, flags, node, self.field.goal);
            }
            flags[node] = own | SETTLED | if u32::from(moves) == roomy { 0 } else { TIGHT };

            let (cost, here) = (costs[node], terrain(node));
            // In view of the goal there is no corner to swing round, and the crowd should stay still.
            let delay = if own & IN_VIEW == 0 { self.congestion.factor(node) } else { 1.0 };
            let mut moves = moves & allowed;
            if beelines && cost > 0.0 && (is_clear || self.congestion.factor(node.wrapping_add(offsets[toward])) == 1.0)
            {
                // On even ground the parent reaches the three nodes on its side at least as cheaply.
                moves &= !0b1000_0011u8.rotate_left(toward as u32);
            }
            while moves != 0 {
                let direction = moves.trailing_zeros() as usize % 8;
                moves &= moves - 1;
                let next = node.wrapping_add(offsets[direction]);
                let next_cost = cost + [1.0, SQRT_2][direction % 2] * (0.5 * (here + terrain(next))) * delay;
                if next_cost < costs[next] && flags[next] & SETTLED == 0 {
                    costs[next] = next_cost;
                    flags[next] = REACHED | (direction as u8 ^ 4);
                    // Rounding at a huge cost must not file a node under the bucket that is being emptied.
                    let ahead = (floor(next_cost - self.bucket as f32).max(1) as usize).min(ring_mask);
                    self.buckets[(self.bucket + ahead) & ring_mask].push(next as u32);
                    self.queued += 1;
                }
            }
        }
    }
}

/// A node has the goal in view if the two nodes between which its line to the goal passes both have.
fn view_flag(layer: &Layer, flags: &[u8], index: usize, goal: Cell) -> u8 {
    let node = Cell::new(index as i32 % layer.width, index as i32 / layer.width);
    let (x, y) = (goal.x - node.x, goal.y - node.y);
    let straight = (if x.abs() >= y.abs() { x.signum() } else { 0 }, if y.abs() >= x.abs() { y.signum() } else { 0 });
    let sees = |step: (i32, i32)| {
        STEPS.iter().position(|&other| other == step).is_some_and(|direction| {
            layer.moves[index] >> direction & 1 != 0 && flags[layer.index(node.step(direction))] & IN_VIEW != 0
        })
    };
    if sees((x.signum(), y.signum())) && sees(straight) { IN_VIEW } else { 0 }
}
