//! Building a flow field, in slices.

use glam::Vec2;

use super::Grid;
use super::cell::{Cell, direction_of, each_move};
use super::congestion::Congestion;
use super::flow_field::{Field, GATE, IN_VIEW, Nodes, REACHED, SETTLED, TIGHT};
use super::lattice::UNIT;
use super::layer::Layer;
use super::links::NodeLink;
use crate::base::budget::Meter;
use crate::base::codec::{are_below, stored};
use crate::base::math::{clamp, floor, max, min};
use crate::base::shift::shifted;
use crate::paths::Crossing;

/// Fields treat terrain that is dearer than this, relative to the cheapest, as this dear. It bounds the bucket ring.
const MAX_COST_RATIO: f32 = 1000.0;
const TICKS_PER_NODE: u32 = 3;
/// Nodes wiped for one tick of work.
const WIPED_PER_TICK: usize = 16;
/// The cost at which a near field ends, in cells of the cheapest terrain.
const NEAR_COST: i32 = 36;

/// The moves worth trying from a node of open, even ground, by the direction of its parent. Of equally short routes, only
/// the one that takes its diagonals last is followed, so most nodes have one. Beside a wall, only the three on the
/// parent's side are left out.
const ONWARD: [u8; 8] = [0x38, 0x20, 0xe0, 0x80, 0x83, 0x02, 0x0e, 0x08];

/// A node that is reached by a diagonal has that one move to try, so a run of them needs no queue. It must end within
/// the ring of buckets.
const LONGEST_RUN: usize = 12;

/// What a field is built over.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub grid: &'a Grid,
    pub layer: &'a Layer,
    pub congestion: &'a Congestion,
}

/// Dijkstra's algorithm with a ring of buckets in place of a heap. A bucket is as wide as the cheapest move, so the
/// nodes in one cannot improve each other and need no sorting.
#[derive(Default)]
pub struct FieldBuilder {
    field: Field,
    /// How many nodes it has once they are all wiped.
    area: usize,
    buckets: Vec<Vec<u32>>,
    bucket: usize,
    /// The field ends at this bucket.
    horizon: usize,
    queued: u32,
    is_building: bool,
}
stored!(FieldBuilder { field, area, buckets, bucket, horizon, is_building } skip { queued });
shifted!(FieldBuilder { field });

impl FieldBuilder {
    /// Ticks that building a whole field on `grid` takes, or somewhat more.
    pub fn full_cost(grid: &Grid) -> u64 {
        grid.tiles.area() as u64
            * u64::from(if grid.tiles.is_uniform() { TICKS_PER_NODE - 1 } else { TICKS_PER_NODE + 1 })
    }

    /// The same for a near field.
    pub const NEAR_TICKS: u64 = (4 * NEAR_COST * NEAR_COST) as u64 * TICKS_PER_NODE as u64;

    /// Whether one read from a snapshot can go on with its work on `grid`.
    pub fn revive(&mut self, grid: &Grid, is_near: bool) -> bool {
        self.queued = self.buckets.iter().map(Vec::len).sum::<usize>() as u32;
        let (area, ring) = (self.area, self.buckets.len());
        let spare = grid.tiles.area().checked_sub(area).filter(|&spare| spare == 0 || is_near);
        self.field.nodes.flags.len() <= area
            && self.buckets.iter().all(|nodes| are_below(nodes, area))
            && if self.is_building {
                ring > 1 && ring.is_power_of_two() && spare >= Some(self.field.nodes.first)
            } else {
                self.queued == 0
            }
    }

    pub fn is_building(&self) -> bool {
        self.is_building
    }

    /// The field in hand. It grows outward from the goal, and whatever it has reached already leads there.
    pub fn draft(&self) -> &Field {
        &self.field
    }

    /// Ends the field in hand a little further out than it has got, with room for those who are pushed or spawned there.
    pub fn wind_up(&mut self) {
        self.horizon = min(self.horizon, self.bucket.saturating_add(self.bucket / 8 + 8));
    }

    /// Abandons the field in hand.
    pub fn clear(&mut self) {
        self.field.clear();
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.queued, self.is_building) = (0, false);
    }

    /// Begins a field that leads to the open node `goal`, or if there are `exits`, to the nearest of those.
    pub fn start(&mut self, grid: &Grid, layer: &Layer, goal: Cell, exits: &[Vec2]) {
        let (field, lattice) = (&mut self.field, &layer.lattice);
        (field.goal, field.version, field.lattice, field.size) = (goal, grid.version(), *lattice, layer.size);
        field.clear();
        (field.nodes.first, self.area) = (0, grid.tiles.area());
        let longest = max(lattice.lengths[1], lattice.lengths[3]) / UNIT;
        let dearest = if grid.tiles.is_uniform() { 10.0 } else { f64::from(MAX_COST_RATIO) };
        self.buckets.resize_with(((longest * dearest) as usize + 2).next_power_of_two(), Vec::new);
        if self.buckets.len() == 16 {
            // The frontier is about as long as the map's edge, and congestion shifts it between buckets as it pleases.
            self.buckets.iter_mut().for_each(|bucket| bucket.reserve(2 * (lattice.size.x + lattice.size.y) as usize));
        }
        for &exit in exits {
            let gate = Crossing { from: exit.into(), ..Crossing::default() };
            field.gates.extend(layer.entry(&grid.tiles, grid.to_cells(exit)).map(|node| (node, gate)));
        }
        self.buckets[0].extend(field.gates.iter().map(|gate| layer.index(gate.0) as u32));
        self.buckets[0].extend(exits.is_empty().then(|| layer.index(goal) as u32));
        (self.bucket, self.horizon, self.queued, self.is_building) =
            (0, u32::MAX as usize, self.buckets[0].len() as u32, true);
    }

    /// When the new field is whole, swaps it with `live`, so that no agent ever reads half of one.
    pub fn advance(&mut self, ground: Ground, live: &mut Field, meter: &mut Meter) {
        if self.spread(ground, meter) {
            self.field.is_cut_short = self.queued > 0;
            std::mem::swap(&mut self.field, live);
            std::mem::swap(&mut self.field.near, &mut live.near);
            self.clear();
        }
    }

    /// Whether a near field saves work on this layer. It would not know of links.
    pub fn suits_near_fields(layer: &Layer) -> bool {
        layer.moves.len() > (8 * NEAR_COST * NEAR_COST) as usize && layer.links.all.is_empty()
    }

    /// Begins a near field that leads to the open node `goal`.
    pub fn start_near(&mut self, grid: &Grid, layer: &Layer, goal: Cell) {
        // No move costs less than 1, so the field stays within so many rows of the goal.
        let (reach, rows) = (NEAR_COST + 1, layer.lattice.size.y);
        let height = min(2 * reach + 1, rows);
        let first = layer.index(Cell::new(0, clamp(goal.y - reach, 0, rows - height)));
        self.start(grid, layer, goal, &[]);
        (self.field.nodes.first, self.area) = (first, layer.index(Cell::new(0, height)));
        (self.buckets[0][0], self.horizon) = ((layer.index(goal) - first) as u32, NEAR_COST as usize);
    }

    /// When the near field is whole, gives it to `live`.
    pub fn advance_near(&mut self, ground: Ground, live: &mut Field, meter: &mut Meter) {
        if self.spread(ground, meter) {
            std::mem::swap(&mut self.field.nodes, &mut live.near);
            self.clear();
        }
    }

    /// Returns true once the field in hand is whole.
    #[inline(never)]
    fn spread(&mut self, ground: Ground, meter: &mut Meter) -> bool {
        if !self.wipe(ground, meter) {
            return false;
        }
        while self.queued > 0 && self.bucket < self.horizon {
            if meter.is_spent() {
                return false;
            }
            let ring = self.bucket % self.buckets.len();
            let mut nodes = std::mem::take(&mut self.buckets[ring]);
            let count = min(nodes.len() as u64, meter.left() / u64::from(TICKS_PER_NODE) + 1) as usize;
            let rest = nodes.len() - count;
            let passed = self.settle(ground, &nodes[rest..]);
            meter.spend(1 + count as u32 * TICKS_PER_NODE + passed / 2);
            self.queued -= count as u32;
            nodes.truncate(rest);
            self.buckets[ring] = nodes;
            if rest == 0 {
                self.bucket += 1;
                self.cross_links(ground, meter);
            }
        }
        true
    }

    /// Queues the starts of the links whose turn has come. If nothing else is queued, it skips ahead to the next.
    fn cross_links(&mut self, Ground { grid, layer, .. }: Ground, meter: &mut Meter) {
        let (Field { nodes: field, gates, .. }, links) = (&mut self.field, &layer.links.all);
        let cost_by = |field: &Nodes, link: &NodeLink| {
            let (from, to) = (layer.index(link.from), layer.index(link.to));
            // A link that costs less than a move would lead back into a bucket that is done.
            let cost = field.costs[to] + max((link.cost / UNIT) as f32 / grid.tiles.least_cost, 1.0);
            let is_due = field.flags[to] & SETTLED != 0 && field.flags[from] & SETTLED == 0 && layer.is_open(link.from);
            Some(cost).filter(|&cost| is_due && cost < field.costs[from])
        };
        meter.spend(links.len() as u32);
        let mut horizon = (self.bucket + 1) as f32;
        if let Some(next) =
            links.iter().filter_map(|link| cost_by(field, link)).reduce(min).filter(|_| self.queued == 0)
        {
            self.bucket = max(self.bucket, min(next, 1e9) as usize);
            horizon = max((self.bucket + 1) as f32, next);
        }
        for link in links {
            let Some(cost) = cost_by(field, link).filter(|&cost| cost <= horizon) else { continue };
            let (from, beyond) = (layer.index(link.from), field.costs[layer.index(link.to)] * grid.cell_size());
            (field.costs[from], field.flags[from]) = (cost, REACHED | GATE);
            gates.push((
                link.from,
                Crossing { cost: link.crossing.cost / grid.tiles.least_cost + beyond, ..link.crossing },
            ));
            let ring = self.bucket % self.buckets.len();
            self.buckets[ring].push(from as u32);
            self.queued += 1;
        }
    }

    /// Resets the nodes, a slice at a time. Returns true once all are.
    fn wipe(&mut self, Ground { layer, congestion, .. }: Ground, meter: &mut Meter) -> bool {
        let (Field { nodes, gates, .. }, area) = (&mut self.field, self.area);
        let left = area - nodes.flags.len();
        let ticks = min(left.div_ceil(WIPED_PER_TICK) as u64, meter.left()) as usize;
        let end = min(nodes.flags.len() + ticks * WIPED_PER_TICK, area);
        meter.spend(ticks as u32);
        nodes.flags.reserve_exact(left);
        nodes.costs.reserve_exact(left);
        nodes.flags.resize(end, 0);
        // Copying goes by whole words, where `resize` takes an interpreter round a loop for each float.
        nodes.costs.extend((nodes.costs.len() < end).then_some(f32::INFINITY));
        while nodes.costs.len() < end {
            nodes.costs.extend_from_within(..min(nodes.costs.len(), end - nodes.costs.len()));
        }
        if left > 0 && end == area {
            let flags = REACHED | if gates.is_empty() { IN_VIEW } else { GATE };
            for &goal in &self.buckets[0] {
                (nodes.costs[goal as usize], nodes.flags[goal as usize]) = (0.0, flags);
            }
            congestion.mark_surroundings(nodes, TIGHT, layer, meter);
        }
        end == area
    }

    /// Returns how many nodes it passed in runs. Until a node is settled, its [`TIGHT`] flag says that there is congestion beside it.
    #[inline(never)]
    fn settle(&mut self, Ground { grid, layer, congestion }: Ground, nodes: &[u32]) -> u32 {
        let (offsets, allowed, is_uniform) = (&layer.offsets, layer.lattice.moves, grid.tiles.is_uniform());
        let (beelines, roomy) = (is_uniform && allowed == u8::MAX, if allowed == u8::MAX { 0xff } else { 0x100 });
        let lengths = layer.lattice.lengths.map(|length| (length / UNIT) as f32);
        let Nodes { first, ref mut costs, ref mut flags } = self.field.nodes;
        let terrain = |node: usize| {
            min(grid.tiles.cost_by_index(first + node + layer.cost_offset()) / grid.tiles.least_cost, MAX_COST_RATIO)
        };
        let (all_moves, buckets) = (&layer.moves[first..][..flags.len()], &mut self.buckets[..]);
        let (costs, flags) = (&mut costs[..all_moves.len()], &mut flags[..all_moves.len()]);
        let last_run = min(self.bucket.saturating_add(LONGEST_RUN), self.horizon) as f32;
        let (bucket, ring_mask, mut queued, mut passed) = (self.bucket, buckets.len() - 1, 0, 0);
        // A link is taken once its far end is settled, which the nodes in a run never are.
        let has_runs = beelines && layer.links.all.is_empty() && layer.lattice.is_plain;
        // Backwards, so that the order does not depend on where a slice ends.
        for &node in nodes.iter().rev() {
            let node = node as usize;
            let (mut own, mut moves) = (flags[node], all_moves[node]);
            if own & SETTLED != 0 {
                continue;
            }
            let (toward, cost, is_roomy) = (own as usize % 8, costs[node], u32::from(moves) == roomy);
            let is_in_view = |&parent: &u8| parent & IN_VIEW != 0;
            if beelines
                && own & (IN_VIEW | GATE) == 0
                && flags.get(node.wrapping_add(offsets[toward])).is_some_and(is_in_view)
            {
                own |= view_flag(layer, flags, first, node, self.field.goal);
            }
            flags[node] = own & !TIGHT | SETTLED | if is_roomy { 0 } else { TIGHT };

            let mut delay = 1.0;
            if beelines && own & (TIGHT | GATE) == 0 && cost > 0.0 {
                moves &= if is_roomy { ONWARD[toward] } else { !0b1000_0011u8.rotate_left(toward as u32) };
            } else {
                moves &= allowed;
                // In view of the goal there is no corner to swing round, and the crowd should stay still.
                delay = if own & IN_VIEW == 0 { congestion.factor(first + node) } else { 1.0 };
            }
            let may_run = own & IN_VIEW == 0 && delay == 1.0 && has_runs;
            for direction in each_move(moves) {
                let (offset, back) = (offsets[direction], REACHED | (direction as u8 ^ 4));
                let mut next = node.wrapping_add(offset);
                let ground = if is_uniform { delay } else { 0.5 * (terrain(node) + terrain(next)) * delay };
                let length = lengths[direction % 4] * ground;
                let (mut next_cost, end_of_run) =
                    (cost + length, if may_run && direction % 2 == 1 { last_run } else { 0.0 });
                while costs.get(next).is_some_and(|&old| next_cost < old) && flags[next] & SETTLED == 0 {
                    let is_congested = flags[next] & TIGHT;
                    (costs[next], flags[next]) = (next_cost, is_congested | back);
                    if next_cost >= end_of_run || is_congested != 0 || all_moves[next] != u8::MAX {
                        // Rounding at a huge cost must not file a node under the bucket that is being emptied.
                        let ahead = min(max(floor(next_cost - bucket as f32), 1) as usize, ring_mask);
                        buckets[(bucket + ahead) & ring_mask].push(next as u32);
                        queued += 1;
                        break;
                    }
                    (next, next_cost, passed) = (next.wrapping_add(offset), next_cost + length, passed + 1);
                }
            }
        }
        self.queued += queued;
        passed
    }
}

/// A node has the goal in view if the two nodes between which its line to the goal passes both have.
fn view_flag(layer: &Layer, flags: &[u8], first: usize, at: usize, goal: Cell) -> u8 {
    let index = first + at;
    let node = Cell::new(index as i32 % layer.lattice.size.x, index as i32 / layer.lattice.size.x);
    let (x, y) = (goal.x - node.x, goal.y - node.y);
    let (across, down) = (x.signum(), y.signum());
    let straight = direction_of(if x.abs() >= y.abs() { across } else { 0 }, if y.abs() >= x.abs() { down } else { 0 });
    let (moves, direction) = (layer.moves[index], direction_of(across, down));
    if moves >> straight & moves >> direction & 1 == 0 {
        return 0;
    }
    let beside = |direction: usize| flags.get(at.wrapping_add(layer.offsets[direction])).copied().unwrap_or(0);
    beside(straight) & beside(direction) & IN_VIEW
}
