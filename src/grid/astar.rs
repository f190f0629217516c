//! A* from one node of a layer to the nearest of some others. It can stop after any node. What counts as a node's
//! successors is the one thing in which the methods differ.

use super::cell::{CLUSTER, Cell, cluster_of, each_move, place_of};
use super::lattice::UNIT;
use super::layer::Layer;
use super::tiles::Tiles;
use super::tolls::Tolls;
use crate::base::budget::{Meter, TICKS_PER_UNIT};
use crate::base::codec::{stored, stored_enum};
use crate::base::handle::Handle;
use crate::base::heap::Heap;
use crate::base::math::{max, min};

/// With more goals than this, estimating the distance to each costs more than it saves.
const MAX_AIMED_GOALS: usize = 16;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Successors {
    /// The neighbours. This search stays exact while walls change.
    #[default]
    Steps,
    /// Jump points. There must be one goal.
    Jumps,
    /// The ways out of the node's cluster.
    Portals,
}
stored_enum!(Successors { 0 => Steps, 1 => Jumps, 2 => Portals });

/// One way of getting to a node.
#[derive(Clone, Copy, Default)]
pub struct Arrival {
    pub node: Cell,
    /// From the start, in the lattice's units.
    pub cost: f64,
    /// The record of the node before, and the link from there if it was one.
    pub parent: u32,
    pub link: Handle,
}

/// The cheapest arrival at a node so far.
#[derive(Clone, Copy, Default)]
pub struct Record {
    pub cost: f64,
    pub node: u32,
    pub parent: u32,
    pub link: Handle,
    /// The moves still to try from here, which is not zero while it is queued, and all that ever were.
    pub pending: u8,
    tried: u8,
}
stored!(Record { cost, node, parent, link, pending, tried });

#[derive(Clone, Default)]
pub struct AStar {
    pub successors: Successors,
    /// The goals come first.
    pub records: Vec<Record>,
    goals: usize,
    start: Cell,
    /// By estimate, then by the distance left.
    open: Heap,
    /// No estimate is higher, since some link may get there for this much.
    ceiling: f64,
    /// What estimates are multiplied by. Above 1, the search is far shorter, and its route a little longer.
    pub greed: f64,
    /// Routes that cost more are dropped.
    pub limit: f64,
    /// Whether the search may enter each cluster. Empty if it may enter all.
    pub corridor: Vec<bool>,
    /// They outlast a reset, and count only in a search of steps.
    pub tolls: Tolls,
    /// Where each cluster's part of `slots` begins, so that memory follows the area searched and not the map.
    pages: Vec<u32>,
    /// Each node's record. Nothing is wiped between searches: an entry counts only if the record names the node.
    slots: Vec<u32>,
    used_slots: u32,
}
stored!(AStar { successors, records, goals, start, open, ceiling, greed, limit, corridor, tolls } skip { pages, slots, used_slots });

impl AStar {
    /// Whether one read from a snapshot can go on. Its parents may still lead in a circle.
    pub fn fits(&self, layer: &Layer) -> bool {
        (1..=self.records.len()).contains(&self.goals)
            && self.ceiling >= 0.0
            && self.greed >= 1.0
            && self.records.iter().all(|record| record.cost >= -1.0 && layer.contains(Cell::unpack(record.node)))
            && self.open.tie_breaks().all(|entry| (!(entry as u32) as usize) < self.records.len())
    }

    /// Forgets the last search, and keeps its memory.
    pub fn reset(&mut self, layer: &Layer, meter: &mut Meter) {
        self.records.clear();
        self.corridor.clear();
        self.open.clear();
        self.index_records(layer);
        (self.goals, self.greed, self.limit) = (0, 1.0, f64::INFINITY);
        meter.spend(32 + self.pages.len() as u32 / 16);
    }

    fn index_records(&mut self, layer: &Layer) {
        self.pages.clear();
        self.pages.resize(cluster_of(layer.lattice.size, layer.lattice.size) + 1, NONE);
        self.used_slots = 0;
        for record in 0..self.records.len() {
            let slot = self.slot(layer, Cell::unpack(self.records[record].node));
            self.slots[slot] = record as u32;
        }
    }

    /// Goals must be added before anything else.
    pub fn add_goal(&mut self, layer: &Layer, node: Cell) {
        self.record_of(layer, node);
        self.goals = self.records.len();
    }

    /// Keeps the search out of a node, unless it is a goal or becomes the start.
    pub fn bar(&mut self, layer: &Layer, node: Cell) {
        let record = self.record_of(layer, node);
        if record >= self.goals {
            self.records[record].cost = -1.0;
        }
    }

    pub fn begin(&mut self, tiles: &Tiles, layer: &Layer, start: Cell, successors: Successors, meter: &mut Meter) {
        (self.start, self.successors, self.ceiling) = (start, successors, f64::INFINITY);
        let mut ceiling = f64::INFINITY;
        for link in &layer.links.all {
            let through = link.cost + self.estimate(tiles, layer, link.to);
            if through < self.estimate(tiles, layer, link.from) {
                ceiling = min(ceiling, through);
            }
        }
        meter.spend(2 * layer.links.all.len() as u32);
        let record = self.record_of(layer, start);
        (self.ceiling, self.records[record].cost) = (ceiling, f64::INFINITY);
        self.reach(tiles, layer, Arrival { node: start, cost: 0.0, parent: NONE, link: Handle::NONE }, u8::MAX);
    }

    /// Returns `None` while the search goes on, and then the record of the goal that it reached, if any.
    pub fn advance(&mut self, tiles: &Tiles, layer: &Layer, meter: &mut Meter) -> Option<Option<u32>> {
        if self.pages.is_empty() {
            self.index_records(layer);
        }
        while !meter.is_spent() {
            let Some((_, entry)) = self.open.pop() else { return Some(None) };
            let parent = !(entry as u32);
            let record = &mut self.records[parent as usize];
            let (pending, node) = (std::mem::take(&mut record.pending), Cell::unpack(record.node));
            if pending == 0 {
                // A cheaper route to this node was found after it was queued.
                meter.spend(TICKS_PER_UNIT / 2);
                continue;
            }
            meter.spend(TICKS_PER_UNIT);
            let from = Arrival { node, cost: record.cost, parent, link: Handle::NONE };
            if (parent as usize) < self.goals {
                return Some(Some(parent));
            }
            let index = layer.index(node);
            let moves = layer.moves[index] & layer.lattice.moves & pending;
            if layer.links.touch(node) {
                for link in layer.links.leaving(node).filter(|link| layer.is_open(link.to)) {
                    let across =
                        Arrival { node: link.to, cost: from.cost + link.cost, parent, link: link.crossing.link };
                    self.reach(tiles, layer, across, u8::MAX);
                }
            }
            let moves = match self.successors {
                Successors::Jumps => {
                    meter.spend(self.jump(tiles, layer, from, moves));
                    0
                }
                #[cfg(feature = "fast-search")]
                Successors::Portals => self.cross_cluster(tiles, layer, from, moves, meter),
                _ => moves,
            };
            let tolls = if self.tolls.is_empty() { None } else { self.tolls.leaving(node) };
            for direction in each_move(moves) {
                let mut cost = from.cost + layer.move_cost(tiles, index, direction);
                if let Some(tolls) = &tolls {
                    cost += (f64::from(max(tolls[direction], 0.0)) * UNIT).floor();
                }
                self.reach(tiles, layer, Arrival { node: node.step(direction), cost, ..from }, u8::MAX);
            }
        }
        None
    }

    /// Queues the node to try `moves` from, unless it has been reached more cheaply, or as cheaply to try the same.
    #[inline(always)]
    pub(super) fn reach(&mut self, tiles: &Tiles, layer: &Layer, arrival: Arrival, moves: u8) {
        let at = self.record_of(layer, arrival.node);
        let record = &self.records[at];
        if arrival.cost < record.cost || arrival.cost == record.cost && moves & !record.tried != 0 {
            self.improve(tiles, layer, at, arrival, moves);
        }
    }

    #[inline(never)]
    fn improve(&mut self, tiles: &Tiles, layer: &Layer, at: usize, arrival: Arrival, moves: u8) {
        let Arrival { node, cost, parent, link } = arrival;
        if cost > self.limit || self.corridor.get(cluster_of(node, layer.lattice.size)) == Some(&false) {
            return;
        }
        let record = &mut self.records[at];
        if self.greed > 1.0 && record.pending == 0 && record.tried != 0 && cost < record.cost {
            // Going over old ground again would take longer than the greed saves.
            return;
        }
        let is_queued = cost == record.cost && record.pending != 0;
        if cost < record.cost {
            *record = Record { cost, parent, link, pending: 0, tried: 0, ..*record };
        }
        record.pending |= moves & !record.tried;
        record.tried |= moves;
        if !is_queued {
            let left = self.estimate(tiles, layer, node) * self.greed;
            self.open.push((cost + left).to_bits(), u64::from((left as f32).to_bits()) << 32 | u64::from(!(at as u32)));
        }
    }

    /// Queues the nodes round an edited cell again, so that the search finds the moves that they have gained.
    pub fn reopen_around(&mut self, tiles: &Tiles, layer: &Layer, cell: Cell) {
        if self.pages.is_empty() {
            self.index_records(layer);
        }
        for node in layer.nodes(cell.shifted(-layer.size), cell.shifted(1)) {
            let at = self.record_of(layer, node);
            let Record { cost, parent, link, .. } = self.records[at];
            if (0.0..f64::INFINITY).contains(&cost) {
                self.records[at].tried = 0;
                self.improve(tiles, layer, at, Arrival { node, cost, parent, link }, u8::MAX);
            }
        }
    }

    /// A cost that no route from `node` to a goal is below.
    #[inline(always)]
    fn estimate(&self, tiles: &Tiles, layer: &Layer, node: Cell) -> f64 {
        let mut least = if (1..=MAX_AIMED_GOALS).contains(&self.goals) { f64::INFINITY } else { return 0.0 };
        for goal in &self.records[..self.goals] {
            let goal = Cell::unpack(goal.node);
            let distance = layer.lattice.distance(node, goal);
            #[cfg(feature = "fast-search")]
            let distance = max(distance, layer.aids.landmarks.distance(layer.index(node), layer.index(goal)).into());
            least = min(least, distance);
        }
        min(least * f64::from(tiles.least_cost), self.ceiling)
    }

    #[cfg(feature = "fast-search")]
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The first goal.
    #[inline(always)]
    pub fn goal(&self) -> Cell {
        Cell::unpack(self.records[0].node)
    }

    pub fn goals(&self) -> impl Iterator<Item = Cell> {
        self.records[..self.goals].iter().map(|record| Cell::unpack(record.node))
    }

    /// The nodes reached so far, each with its record.
    pub fn reached(&self) -> impl Iterator<Item = (usize, &Record)> {
        self.records.iter().enumerate().filter(|(_, record)| record.tried != 0)
    }

    #[inline(always)]
    fn record_of(&mut self, layer: &Layer, node: Cell) -> usize {
        let slot = self.slot(layer, node);
        let at = self.slots[slot] as usize;
        if self.records.get(at).is_some_and(|record| record.node == node.pack()) {
            at
        } else {
            self.add_record(slot, node)
        }
    }

    #[inline(never)]
    fn add_record(&mut self, slot: usize, node: Cell) -> usize {
        self.slots[slot] = self.records.len() as u32;
        self.records.push(Record { cost: f64::INFINITY, node: node.pack(), parent: NONE, ..Record::default() });
        self.records.len() - 1
    }

    #[inline(always)]
    fn slot(&mut self, layer: &Layer, node: Cell) -> usize {
        let page = cluster_of(node, layer.lattice.size);
        let first = match self.pages[page] {
            NONE => self.add_page(page),
            first => first,
        };
        first as usize + place_of(node)
    }

    #[cold]
    fn add_page(&mut self, page: usize) -> u32 {
        self.pages[page] = self.used_slots;
        self.used_slots += (CLUSTER * CLUSTER) as u32;
        self.slots.resize(max(self.slots.len(), self.used_slots as usize), 0);
        self.pages[page]
    }
}
