//! Hierarchical search (HPA*). The map is cut into clusters, each with a few portals and the costs between them.
//!
//! A search over portals picks the clusters to pass through, and a plain search then finds the best route inside those.
//! That is nearer to the shortest than joining the portals up would be. An edit forgets the clusters beside it, which
//! are worked out again when a search next comes by.

use crate::base::budget::Meter;
use crate::base::math::max;
use crate::grid::astar::{AStar, Arrival};
use crate::grid::cell::{CLUSTER, Cell, STRAIGHT, cluster_of, each_move, place_of};
use crate::grid::layer::Layer;
use crate::grid::tiles::Tiles;

const NODES: usize = (CLUSTER * CLUSTER) as usize;
/// An opening this wide has a portal at each end, beside the one where it is cheapest.
const WIDE: i32 = 6;

/// The moves from `node` that leave its cluster.
#[inline(always)]
fn outward(node: Cell) -> u8 {
    let across = |at: i32| match at & (CLUSTER - 1) {
        0 => 0b0011_1000,
        at if at == CLUSTER - 1 => 0b1000_0011u8,
        _ => 0,
    };
    across(node.x) | across(node.y).rotate_left(2)
}

#[derive(Default)]
struct Cluster {
    is_known: bool,
    /// Each portal's node, and the moves by which routes leave the cluster there.
    portals: Vec<(Cell, u8)>,
    /// A row for each portal, with the cost to each.
    costs: Vec<f32>,
}

#[derive(Default)]
pub struct Clusters {
    size: Cell,
    all: Vec<Cluster>,
}

impl Clusters {
    /// Forgets the clusters that hold any node from `low` to `high`.
    pub fn forget(&mut self, low: Cell, high: Cell) {
        if self.all.is_empty() {
            return;
        }
        for node in Cell::span(Cell::new(max(low.x, 0), max(low.y, 0)), high) {
            if let Some(cluster) = self.all.get_mut(cluster_of(node, self.size)) {
                cluster.is_known = false;
            }
        }
    }

    /// Works out the clusters from number `done` on, so that no search has to. Returns the share that is done.
    pub fn survey(&mut self, tiles: &Tiles, layer: &Layer, done: &mut usize, meter: &mut Meter) -> f32 {
        let [across, down] = layer.lattice.size.to_array().map(|side| (side as usize).div_ceil(CLUSTER as usize));
        while *done < across * down && !meter.is_spent() {
            let corner = Cell::new((*done % across) as i32 * CLUSTER, (*done / across) as i32 * CLUSTER);
            meter.spend((NODES * (1 + 4 * self.holding(tiles, layer, corner).portals.len())) as u32);
            *done += 1;
        }
        *done as f32 / (across * down) as f32
    }

    fn holding(&mut self, tiles: &Tiles, layer: &Layer, node: Cell) -> &Cluster {
        self.size = layer.lattice.size;
        self.all.resize_with(cluster_of(self.size, self.size) + 1, Cluster::default);
        let cluster = &mut self.all[cluster_of(node, self.size)];
        if !std::mem::replace(&mut cluster.is_known, true) {
            cluster.find_portals(tiles, layer, Cell::new(node.x & -CLUSTER, node.y & -CLUSTER));
            cluster.costs.clear();
            for &(portal, _) in &cluster.portals {
                let costs = costs_within(tiles, layer, portal);
                cluster.costs.extend(cluster.portals.iter().map(|&(other, _)| costs[place_of(other)]));
            }
        }
        cluster
    }
}

impl Cluster {
    /// The clusters on both sides of an opening choose the same crossings.
    fn find_portals(&mut self, tiles: &Tiles, layer: &Layer, low: Cell) {
        let (mut exits, last) = ([0u8; NODES], CLUSTER - 1);
        for side in each_move(STRAIGHT) {
            let depth = if side < 4 { last } else { 0 };
            let node = |at| {
                if side % 4 == 0 { Cell::new(low.x + depth, low.y + at) } else { Cell::new(low.x + at, low.y + depth) }
            };
            let mut first = 0;
            for end in (0..=CLUSTER).filter(|&at| at == CLUSTER || layer.moves_from(node(at)) >> side & 1 == 0) {
                let rank = |at| (layer.move_cost(tiles, layer.index(node(at)), side), (2 * at + 1 - first - end).abs());
                if let Some(cheapest) = (first..end).reduce(|a, b| if rank(b) < rank(a) { b } else { a }) {
                    for at in if end - first >= WIDE { [cheapest, first, end - 1] } else { [cheapest; 3] } {
                        exits[place_of(node(at))] |= 1 << side;
                    }
                }
                first = end + 1;
            }
        }
        self.portals.clear();
        for node in layer.nodes(low, low.shifted(last)) {
            // Two hexagons may touch by a slanting move alone.
            let moves = layer.moves_from(node);
            let lone = moves & !STRAIGHT & !moves.rotate_left(1) & !moves.rotate_right(1) & outward(node);
            if exits[place_of(node)] | lone != 0 || layer.links.touch(node) {
                self.portals.push((node, exits[place_of(node)] | lone));
            }
        }
    }
}

/// The cost from `start` to each node of its cluster. On so few nodes, a plain queue that takes a node again whenever
/// it improves is quicker than a heap.
fn costs_within(tiles: &Tiles, layer: &Layer, start: Cell) -> [f32; NODES] {
    let (mut costs, mut is_queued, mut queue) = ([f32::INFINITY; NODES], [false; NODES], [start.pack(); NODES]);
    let (mut taken, mut queued) = (0, 1);
    costs[place_of(start)] = 0.0;
    while taken < queued {
        let node = Cell::unpack(queue[taken % NODES]);
        (taken, is_queued[place_of(node)]) = (taken + 1, false);
        let (index, cost) = (layer.index(node), costs[place_of(node)]);
        for direction in each_move(layer.moves[index] & layer.lattice.moves & !outward(node)) {
            let (next, cost) = (node.step(direction), cost + layer.move_cost(tiles, index, direction) as f32);
            if cost < costs[place_of(next)] {
                costs[place_of(next)] = cost;
                if !std::mem::replace(&mut is_queued[place_of(next)], true) {
                    (queue[queued % NODES], queued) = (next.pack(), queued + 1);
                }
            }
        }
    }
    costs
}

impl AStar {
    /// Queues the portals that a portal leads to. Returns which of `moves` are to be tried one step at a time: those
    /// that leave the cluster here, and in a cluster that holds an end, all that stay inside.
    pub(in crate::grid) fn cross_cluster(
        &mut self,
        tiles: &Tiles,
        layer: &Layer,
        from: Arrival,
        moves: u8,
        meter: &mut Meter,
    ) -> u8 {
        let is_here = |node| cluster_of(node, layer.lattice.size) == cluster_of(from.node, layer.lattice.size);
        let inward = if is_here(self.start()) || self.goals().any(is_here) { !outward(from.node) } else { 0 };
        let mut clusters = layer.aids.clusters.borrow_mut();
        let Cluster { portals, costs, .. } = clusters.holding(tiles, layer, from.node);
        let Some(row) = portals.iter().position(|portal| portal.0 == from.node) else { return moves & inward };
        // The charge is the same whether or not the cluster was known, which another search may have decided.
        meter.spend(portals.len() as u32);
        for (&(node, _), &cost) in
            portals.iter().zip(&costs[row * portals.len()..]).filter(|(_, cost)| cost.is_finite())
        {
            self.reach(tiles, layer, Arrival { node, cost: from.cost + f64::from(cost), ..from }, u8::MAX);
        }
        moves & (inward | portals[row].1)
    }
}
