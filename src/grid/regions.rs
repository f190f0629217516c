//! Which nodes are connected, kept exact through edits, so that an unreachable goal needs no search.
//!
//! No move cuts a corner, so four-way connection is the same as eight-way connection.

const STRAIGHT: [usize; 4] = [0, 2, 4, 6];

#[derive(Clone)]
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
    pub fn new(open: &[bool], width: usize) -> Self {
        // Label runs, join those that touch the row above, then point every node at its root.
        let mut parents = vec![0u32];
        let mut labels = vec![0u32; open.len()];
        for index in (0..open.len()).filter(|&index| open[index]) {
            let continues = index % width != 0 && open[index - 1];
            if !continues {
                parents.push(parents.len() as u32);
            }
            labels[index] = parents.len() as u32 - 1;
            if index >= width && open[index - width] {
                let (a, b) = (root(&mut parents, labels[index]), root(&mut parents, labels[index - width]));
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

    pub fn blocked_count(&self) -> usize {
        self.sizes[0] as usize
    }

    /// Opens a node as a region of its own, or blocks it. [`repair`](Self::repair) must follow.
    pub fn set_open(&mut self, index: usize, open: bool) {
        let label = if open { self.fresh_label() } else { 0 };
        self.relabel(index, label);
    }

    /// Joins or splits the regions round an edited node. `ring` says which of its eight neighbours are open.
    pub fn repair(&mut self, index: usize, ring: [bool; 8], offsets: [usize; 8], moves: &[u8]) {
        // Neighbours that touch round the ring are connected whatever the node is, so one of each arc stands for all.
        let starts_arc = |&side: &usize| ring[side] && !(ring[(side + 7) % 8] && ring[(side + 6) % 8]);
        let mut arcs: Vec<_> = STRAIGHT.into_iter().filter(starts_arc).collect();
        if arcs.is_empty() && ring[0] {
            arcs.push(0);
        }
        let node = |side: usize| index.wrapping_add(offsets[side]);
        for (position, &side) in arcs.iter().enumerate() {
            if self.labels[index] != 0 {
                self.join(index, node(side), offsets, moves);
                continue;
            }
            for &other in &arcs[..position] {
                self.split(node(other), node(side), offsets, moves);
            }
        }
    }

    /// Gives the smaller of two touching regions the label of the larger.
    fn join(&mut self, a: usize, b: usize, offsets: [usize; 8], moves: &[u8]) {
        let size = |node: usize| self.sizes[self.labels[node] as usize];
        let (small, large) = if size(a) <= size(b) { (a, b) } else { (b, a) };
        if self.labels[small] != self.labels[large] {
            let mut flood = self.start_flood(small, self.labels[large]);
            while flood.done < flood.nodes.len() {
                self.spread(&mut flood, offsets, moves, u32::MAX);
            }
        }
    }

    /// Floods from both nodes in turn until the floods meet, or one runs dry and so is a region of its own. The cost
    /// is that of the way round, or of the smaller part.
    fn split(&mut self, a: usize, b: usize, offsets: [usize; 8], moves: &[u8]) {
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
            if self.spread(&mut floods[turn], offsets, moves, rival) {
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
    fn spread(&mut self, flood: &mut Flood, offsets: [usize; 8], moves: &[u8], rival: u32) -> bool {
        let node = flood.nodes[flood.done] as usize;
        flood.done += 1;
        let mut met = false;
        for side in STRAIGHT.into_iter().filter(|side| moves[node] >> side & 1 != 0) {
            let next = node.wrapping_add(offsets[side]);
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
