//! Which nodes are connected, kept exact through edits, so that an unreachable goal needs no search.
//!
//! No move cuts a corner, so the moves across edges alone decide.

use super::cell::{STRAIGHT, each_move};

/// How the nodes of a layer touch.
#[derive(Clone, Copy)]
pub struct Neighbourhood<'a> {
    pub offsets: &'a [usize; 8],
    /// The moves that cross an edge.
    pub sides: u8,
    pub moves: &'a [u8],
}

pub struct Regions {
    /// Each node's region; 0 is blocked.
    labels: Vec<u32>,
    /// Each region's number of nodes.
    sizes: Vec<u32>,
    unused: Vec<u32>,
}

/// A breadth-first flood that relabels the nodes of region `from` as `to`.
struct Flood {
    nodes: Vec<u32>,
    done: usize,
    from: u32,
    to: u32,
}

impl Regions {
    pub fn new(open: &[bool], width: usize, is_hex: bool) -> Self {
        // Label runs, join those that touch the row above, then point every node at its root.
        let mut parents = vec![0u32];
        let mut labels = vec![0u32; open.len()];
        for index in (0..open.len()).filter(|&index| open[index]) {
            let continues = index % width != 0 && open[index - 1];
            if !continues {
                parents.push(parents.len() as u32);
            }
            labels[index] = parents.len() as u32 - 1;
            let touching = 1 + usize::from(is_hex && (index + 1) % width != 0);
            for above in
                (0..touching).filter(|_| index >= width).map(|next| index - width + next).filter(|&above| open[above])
            {
                let (a, b) = (root(&mut parents, labels[index]), root(&mut parents, labels[above]));
                parents[a.max(b) as usize] = a.min(b);
            }
        }
        // A parent always precedes its children, so one pass turns the forest into dense labels.
        let mut count = 0;
        for run in 0..parents.len() {
            let parent = parents[run] as usize;
            parents[run] = if parent == run { count } else { parents[parent] };
            count += u32::from(parent == run);
        }
        let mut sizes = vec![0; count as usize];
        for label in &mut labels {
            *label = parents[*label as usize];
            sizes[*label as usize] += 1;
        }
        Self { labels, sizes, unused: Vec::new() }
    }

    #[inline(always)]
    pub fn label(&self, index: usize) -> u32 {
        self.labels[index]
    }

    /// No label is this high.
    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    pub fn size(&self, label: u32) -> usize {
        self.sizes[label as usize] as usize
    }

    /// Opens a node as a region of its own, or blocks it. [`repair`](Self::repair) must follow.
    pub fn set_open(&mut self, index: usize, open: bool) {
        let label = if open { self.fresh_label() } else { 0 };
        self.relabel(index, label);
    }

    /// Joins or splits the regions round an edited node. `ring` has a bit for each of its neighbours that is open.
    pub fn repair(&mut self, index: usize, ring: u8, around: Neighbourhood) {
        // Neighbours that touch round the ring are connected whatever the node is, so one of each arc stands for all.
        // Between two squares there is a third to pass through, where hexagons touch directly.
        let (open, between) = (ring & around.sides, if around.sides == STRAIGHT { ring } else { !around.sides });
        let mut arcs = open & !(open.rotate_left(1) | open.rotate_left(2) & between.rotate_left(1));
        if arcs == 0 {
            arcs = open & 1;
        }
        let node = |side: usize| index.wrapping_add(around.offsets[side]);
        for side in each_move(arcs) {
            if self.labels[index] != 0 {
                self.join(index, node(side), around);
                continue;
            }
            for other in each_move(arcs).take_while(|&other| other < side) {
                self.split(node(other), node(side), around);
            }
        }
    }

    /// Gives the smaller of two touching regions the label of the larger.
    fn join(&mut self, a: usize, b: usize, around: Neighbourhood) {
        let size = |node: usize| self.sizes[self.labels[node] as usize];
        let (small, large) = if size(a) <= size(b) { (a, b) } else { (b, a) };
        if self.labels[small] != self.labels[large] {
            let mut flood = self.start_flood(small, self.labels[large]);
            while flood.done < flood.nodes.len() {
                self.spread(&mut flood, around, u32::MAX);
            }
        }
    }

    /// Floods from both nodes in turn until the floods meet, or one runs dry and so is a region of its own. The cost
    /// is that of the way round, or of the smaller part.
    fn split(&mut self, a: usize, b: usize, around: Neighbourhood) {
        let label = self.labels[a];
        if label != self.labels[b] {
            return;
        }
        // A spare count keeps the old label from being recycled while the floods hold all its nodes.
        self.sizes[label as usize] += 1;
        let mut floods = [a, b].map(|node| {
            let to = self.fresh_label();
            self.start_flood(node, to)
        });
        let mut turn = 0;
        let sealed = loop {
            let rival = floods[1 - turn].to;
            if floods[turn].done == floods[turn].nodes.len() {
                break Some(turn);
            }
            if self.spread(&mut floods[turn], around, rival) {
                break None;
            }
            turn = 1 - turn;
        };
        for (_, flood) in floods.iter().enumerate().filter(|(side, _)| Some(*side) != sealed) {
            for &node in &flood.nodes {
                self.relabel(node as usize, label);
            }
        }
        self.sizes[label as usize] -= 1;
    }

    fn start_flood(&mut self, node: usize, to: u32) -> Flood {
        let from = self.labels[node];
        self.relabel(node, to);
        Flood { nodes: vec![node as u32], done: 0, from, to }
    }

    /// Spreads from the flood's next node. Returns whether it touched region `rival`.
    fn spread(&mut self, flood: &mut Flood, around: Neighbourhood, rival: u32) -> bool {
        let node = flood.nodes[flood.done] as usize;
        flood.done += 1;
        let mut met = false;
        for side in each_move(around.moves[node] & around.sides) {
            let next = node.wrapping_add(around.offsets[side]);
            met |= self.labels[next] == rival;
            if self.labels[next] == flood.from {
                self.relabel(next, flood.to);
                flood.nodes.push(next as u32);
            }
        }
        met
    }

    fn fresh_label(&mut self) -> u32 {
        self.unused.pop().unwrap_or_else(|| {
            self.sizes.push(0);
            self.sizes.len() as u32 - 1
        })
    }

    fn relabel(&mut self, index: usize, label: u32) {
        let old = std::mem::replace(&mut self.labels[index], label);
        self.sizes[label as usize] += 1;
        self.sizes[old as usize] -= 1;
        if old != 0 && self.sizes[old as usize] == 0 {
            self.unused.push(old);
        }
    }
}

fn root(parents: &mut [u32], mut run: u32) -> u32 {
    while parents[run as usize] != run {
        parents[run as usize] = parents[parents[run as usize] as usize];
        run = parents[run as usize];
    }
    run
}
