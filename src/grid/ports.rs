//! Where links meet a layer, and which regions they connect.

use std::cell::{RefCell, RefMut};

use super::cell::Cell;
use super::lattice::UNIT;
use super::layer::Layer;
use crate::base::handle::Handle;
use crate::paths::Crossing;

/// A crossing between two nodes. It can be used while both are open.
#[derive(Clone, Copy)]
pub struct Port {
    pub from: Cell,
    pub to: Cell,
    /// From centre to centre, in the lattice's units.
    pub cost: f64,
    pub crossing: Crossing,
}

impl Port {
    /// The order must not depend on when the layer was built.
    fn rank(&self) -> (u32, Handle) {
        (self.from.pack(), self.crossing.link)
    }
}

#[derive(Default)]
pub struct Ports {
    pub all: Vec<Port>,
    /// Whether each node is an end of one. Empty until there is any.
    is_end: Vec<bool>,
    /// Scratch memory: whether each region has been reached.
    reached: RefCell<Vec<bool>>,
}

impl Ports {
    #[inline(always)]
    pub fn touch(&self, index: usize) -> bool {
        self.is_end.get(index) == Some(&true)
    }

    pub fn leaving(&self, node: Cell) -> impl Iterator<Item = &Port> {
        let first = self.all.partition_point(|port| port.from.pack() < node.pack());
        self.all[first..].iter().take_while(move |port| port.from == node)
    }
}

/// The nodes that can be reached from one.
pub struct Reach<'a> {
    layer: &'a Layer,
    region: u32,
    /// Empty on a map without links.
    regions: RefMut<'a, Vec<bool>>,
}

impl Reach<'_> {
    #[inline(always)]
    pub fn includes(&self, node: Cell) -> bool {
        let region = self.layer.region(node);
        region != 0 && (region == self.region || self.regions.get(region as usize) == Some(&true))
    }
}

impl Layer {
    pub fn add_port(&mut self, crossing: Crossing) {
        let [(from, first), (to, last)] = [crossing.from, crossing.to].map(|spot| {
            let point = self.lattice.to_cells(spot.point);
            (self.node_at(point), self.centre(self.node_at(point)).distance(point))
        });
        if !self.contains(from) || !self.contains(to) {
            return;
        }
        let port =
            Port { from, to, cost: f64::from(crossing.cost / self.lattice.cell_size + first + last) * UNIT, crossing };
        self.ports.all.insert(self.ports.all.partition_point(|other| other.rank() < port.rank()), port);
        self.ports.is_end.resize(self.moves.len(), false);
        self.mark_ends(&port, true);
    }

    pub fn remove_ports(&mut self, link: Handle) {
        while let Some(at) = self.ports.all.iter().position(|port| port.crossing.link == link) {
            let port = self.ports.all.remove(at);
            self.mark_ends(&port, false);
        }
    }

    fn mark_ends(&mut self, port: &Port, is_added: bool) {
        for node in [port.from, port.to] {
            let index = self.index(node);
            self.ports.is_end[index] =
                is_added || self.ports.all.iter().any(|port| port.from == node || port.to == node);
            self.note_change(node, node);
        }
    }

    /// The port by which a link leaves a node, if it can be used.
    pub(super) fn port(&self, from: Cell, link: Handle) -> Option<&Port> {
        self.ports.leaving(from).find(|port| port.crossing.link == link && self.is_open(port.to))
    }

    /// Only one may be held at a time.
    pub fn reach(&self, start: Cell) -> Reach<'_> {
        let (mut regions, region, ports) = (self.ports.reached.borrow_mut(), self.region(start), &self.ports.all);
        regions.clear();
        if region != 0 && !ports.is_empty() {
            regions.resize(self.regions.count(), false);
            regions[region as usize] = true;
            // Going through the ports each way in turn takes few passes, whichever way the links lead.
            for pass in 0.. {
                let mut has_grown = false;
                for at in 0..ports.len() {
                    let port = &ports[if pass & 1 == 0 { at } else { ports.len() - 1 - at }];
                    let (from, to) = (self.region(port.from) as usize, self.region(port.to) as usize);
                    if regions[from] && !regions[to] && to != 0 {
                        (regions[to], has_grown) = (true, true);
                    }
                }
                if !has_grown {
                    break;
                }
            }
        }
        Reach { layer: self, region, regions }
    }

    pub fn leads(&self, from: Cell, to: Cell) -> bool {
        self.is_open(to) && (self.region(from) == self.region(to) || self.reach(from).includes(to))
    }
}
