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
    /// Scratch memory: whether each region has been reached.
    reached: RefCell<Vec<bool>>,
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
    /// Empty on a map without links.
    regions: RefMut<'a, Vec<bool>>,
}

impl Reachable<'_> {
    #[inline(always)]
    pub fn includes(&self, node: Cell) -> bool {
        let region = self.layer.region(node);
        region != 0 && (region == self.region || self.regions.get(region as usize) == Some(&true))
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

    fn mark_ends(&mut self, link: &NodeLink, is_added: bool) {
        for node in [link.from, link.to] {
            let is_end = is_added || self.links.all.iter().any(|link| link.from == node || link.to == node);
            self.links.ends.set(node, is_end);
            #[cfg(feature = "fast-search")]
            self.refresh_aids(node.shifted(-1), node.shifted(1));
        }
    }

    /// The crossing by which a link leaves a node, if it can be used.
    pub(super) fn link(&self, from: Cell, link: Handle) -> Option<&NodeLink> {
        self.links.leaving(from).find(|other| other.crossing.link == link && self.is_open(other.to))
    }

    /// Only one may be held at a time.
    pub fn reach(&self, start: Cell) -> Reachable<'_> {
        let (mut regions, region, links) = (self.links.reached.borrow_mut(), self.region(start), &self.links.all);
        regions.clear();
        if region != 0 && !links.is_empty() {
            regions.resize(self.regions.count(), false);
            regions[region as usize] = true;
            // Going through the links each way in turn takes few passes, whichever way the links lead.
            for pass in 0.. {
                let mut has_grown = false;
                for at in 0..links.len() {
                    let link = &links[if pass & 1 == 0 { at } else { links.len() - 1 - at }];
                    let (from, to) = (self.region(link.from) as usize, self.region(link.to) as usize);
                    if regions[from] && !regions[to] && to != 0 {
                        (regions[to], has_grown) = (true, true);
                    }
                }
                if !has_grown {
                    break;
                }
            }
        }
        Reachable { layer: self, region, regions }
    }

    pub fn leads(&self, from: Cell, to: Cell) -> bool {
        self.is_open(to) && (self.region(from) == self.region(to) || self.reach(from).includes(to))
    }
}
