//! Where links meet a layer, and which regions they connect.

use std::cell::{RefCell, RefMut};

use super::bits::BitRows;
use super::cell::Cell;
use super::lattice::UNIT;
use super::layer::Layer;
use crate::base::handle::Handle;
use crate::paths::Crossing;

/// A crossing between two nodes. It can be used while both are open.
#[derive(Clone, Copy)]
pub struct NodeLink {
    pub from: Cell,
    pub to: Cell,
    /// From centre to centre, in the lattice's units.
    pub cost: f64,
    pub crossing: Crossing,
}

impl NodeLink {
    /// The order must not depend on when the layer was built.
    fn rank(&self) -> (u32, Handle) {
        (self.from.pack(), self.crossing.link)
    }
}

#[derive(Default)]
pub struct NodeLinks {
    pub all: Vec<NodeLink>,
    /// Whether each node is an end of one. Empty until there is any.
    pub ends: BitRows,
    pub(super) graph: RefCell<RegionGraph>,
}

/// Which regions the links join. It is worked out when it is first needed after a change.
#[derive(Default)]
pub struct RegionGraph {
    is_known: bool,
    /// The regions at the two ends of the links that lead from one to another.
    edges: Vec<[u32; 2]>,
    /// The region that was last asked about, and whether each can be reached from it.
    start: u32,
    reached: Vec<bool>,
}

impl RegionGraph {
    pub fn forget(&mut self) {
        (self.is_known, self.start) = (false, 0);
        self.reached.clear();
    }

    fn spread_from(&mut self, start: u32, layer: &Layer) {
        if !std::mem::replace(&mut self.is_known, true) {
            self.edges.clear();
            for link in &layer.links.all {
                let edge @ [from, to] = [link.from, link.to].map(|node| layer.region(node));
                if from != to && from != 0 && to != 0 && self.edges.last() != Some(&edge) {
                    self.edges.push(edge);
                }
            }
        }
        self.reached.clear();
        self.reached.resize(layer.regions.count(), false);
        let (reached, mut has_grown) = (&mut self.reached[..], true);
        (self.start, reached[start as usize]) = (start, true);
        while std::mem::take(&mut has_grown) {
            // Going through the links each way in turn takes few passes, whichever way they lead.
            let mut follow = |&[from, to]: &[u32; 2]| {
                if !reached[to as usize] && reached[from as usize] {
                    (reached[to as usize], has_grown) = (true, true);
                }
            };
            self.edges.iter().for_each(&mut follow);
            self.edges.iter().rev().for_each(follow);
        }
    }
}

impl NodeLinks {
    #[inline(always)]
    pub fn touch(&self, node: Cell) -> bool {
        !self.all.is_empty() && self.ends.get(node)
    }

    pub fn leaving(&self, node: Cell) -> impl Iterator<Item = &NodeLink> {
        let first = self.all.partition_point(|link| link.from.pack() < node.pack());
        self.all[first..].iter().take_while(move |link| link.from == node)
    }
}

/// The nodes that can be reached from one.
pub struct Reachable<'a> {
    layer: &'a Layer,
    region: u32,
    graph: RefMut<'a, RegionGraph>,
}

impl Reachable<'_> {
    #[inline(always)]
    pub fn includes(&self, node: Cell) -> bool {
        let region = self.layer.region(node);
        region != 0 && (region == self.region || self.graph.reached.get(region as usize) == Some(&true))
    }
}

impl Layer {
    pub fn add_link(&mut self, crossing: Crossing) {
        let [(from, first), (to, last)] = [crossing.from, crossing.to].map(|spot| {
            let point = self.lattice.to_cells(spot.point);
            (self.node_at(point), self.centre(self.node_at(point)).distance(point))
        });
        if !self.contains(from) || !self.contains(to) {
            return;
        }
        let link = NodeLink {
            from,
            to,
            cost: f64::from(crossing.cost / self.lattice.cell_size + first + last) * UNIT,
            crossing,
        };
        self.links.all.insert(self.links.all.partition_point(|other| other.rank() < link.rank()), link);
        if self.links.ends.words.is_empty() {
            self.links.ends = BitRows::new(self.lattice.size);
        }
        self.mark_ends(&link, true);
    }

    pub fn remove_links(&mut self, is_gone: &dyn Fn(&Crossing) -> bool) {
        while let Some(at) = self.links.all.iter().position(|link| is_gone(&link.crossing)) {
            let link = self.links.all.remove(at);
            self.mark_ends(&link, false);
        }
    }

    /// Rounding may put the ends of links on other nodes, after the map has moved.
    #[cfg(feature = "endless")]
    pub fn replace_links(&mut self, crossings: &[Crossing]) {
        std::mem::take(&mut self.links.all).iter().for_each(|link| self.mark_ends(link, false));
        crossings.iter().for_each(|&crossing| self.add_link(crossing));
    }

    fn mark_ends(&mut self, link: &NodeLink, is_added: bool) {
        self.links.graph.get_mut().forget();
        for node in [link.from, link.to] {
            let is_end = is_added || self.links.all.iter().any(|link| link.from == node || link.to == node);
            if is_end != self.links.ends.get(node) {
                self.links.ends.set(node, is_end);
                self.refresh_aids(node, node);
            }
        }
    }

    /// The crossing by which a link leaves a node, if it can be used.
    pub(super) fn link(&self, from: Cell, link: Handle) -> Option<&NodeLink> {
        self.links.leaving(from).find(|other| other.crossing.link == link && self.is_open(other.to))
    }

    /// Only one may be held at a time.
    pub fn reach(&self, start: Cell) -> Reachable<'_> {
        let (mut graph, region) = (self.links.graph.borrow_mut(), self.region(start));
        if region != graph.start && !self.links.all.is_empty() {
            graph.spread_from(region, self);
        }
        Reachable { layer: self, region, graph }
    }

    pub fn leads(&self, from: Cell, to: Cell) -> bool {
        self.is_open(to) && (self.region(from) == self.region(to) || self.reach(from).includes(to))
    }
}
