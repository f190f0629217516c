//! Landmarks: exact costs from a few far-flung nodes to all the others, which give searches a far better estimate.
//!
//! Two nodes are at least as far apart as their distances from any landmark differ. That stays true when walls are built,
//! but not when they are removed.

use crate::base::budget::Meter;
use crate::base::math::{max, min};
use crate::grid::cell::each_move;
use crate::grid::layer::Layer;
use crate::grid::tiles::Tiles;

/// A bucket of the flood is this many bits wide, which is less than any move. No move counts for more than the ring.
const BUCKET_BITS: u32 = 16;
const RING: usize = 256;
const LONGEST_MOVE: f64 = ((RING - 2) << BUCKET_BITS) as f64;
const TICKS_PER_NODE: u32 = 6;

#[derive(Default)]
pub struct Landmarks {
    count: usize,
    /// For each node in turn, its distance from each landmark, in the lattice's units of the cheapest ground.
    distances: Vec<u32>,
}

impl Landmarks {
    /// A distance that no route over the floor between two nodes is below.
    #[inline(always)]
    pub fn distance(&self, a: usize, b: usize) -> u32 {
        if self.count == 0 {
            return 0;
        }
        let (a, b) = (&self.distances[a * self.count..][..self.count], &self.distances[b * self.count..][..self.count]);
        let mut most = 0;
        for at in 0..self.count {
            most = max(most, max(a[at], b[at]) - min(a[at], b[at]));
        }
        most
    }
}

/// Puts each landmark in the largest region, as far as can be from those before it.
#[derive(Default)]
pub struct LandmarkPlacer {
    pub landmarks: Landmarks,
    placed: usize,
    /// Each node's distance from the landmark in hand, and from the nearest of those before it.
    from_one: Vec<u32>,
    from_any: Vec<u32>,
    /// The flood from the landmark in hand: a ring of buckets, the one that is next, and the nodes in all of them.
    buckets: Vec<Vec<u32>>,
    bucket: usize,
    queued: usize,
    /// How many nodes have had their distance from it filed, and the best of those for the next, with its distance.
    filed: usize,
    furthest: (usize, u32),
}

impl LandmarkPlacer {
    /// Returns the share that is done.
    pub fn advance(&mut self, tiles: &Tiles, layer: &Layer, count: usize, meter: &mut Meter) -> f32 {
        let area = layer.moves.len();
        while self.placed < count {
            if meter.is_spent() {
                return self.placed as f32 / count as f32;
            }
            if self.buckets.is_empty() {
                self.landmarks = Landmarks { count, distances: vec![0; area * count] };
                (self.from_one, self.from_any) = (vec![u32::MAX; area], vec![u32::MAX; area]);
                self.buckets.resize(RING, Vec::new());
                meter.spend((area * count / 8) as u32);
                self.start_flood(layer.index(layer.regions.largest()));
            } else if self.queued > 0 {
                meter.spend(1 + TICKS_PER_NODE * self.empty_bucket(tiles, layer));
            } else if self.filed < area {
                meter.spend(self.file_distances());
            } else {
                self.placed += 1;
                self.start_flood(self.furthest.0);
            }
        }
        1.0
    }

    fn start_flood(&mut self, node: usize) {
        self.from_one[node] = 0;
        self.buckets[0].push(node as u32);
        (self.bucket, self.queued, self.filed, self.furthest) = (0, 1, 0, (node, 0));
    }

    /// A step of Dijkstra's algorithm in whole numbers. Rounding down, and stopping at the largest, both keep a bound a
    /// bound. Returns the number of nodes.
    fn empty_bucket(&mut self, tiles: &Tiles, layer: &Layer) -> u32 {
        let (distances, buckets) = (&mut self.from_one[..], &mut self.buckets[..RING]);
        let (lengths, is_uniform) = (layer.lattice.lengths.map(|length| length as u32), tiles.is_uniform());
        let mut nodes = std::mem::take(&mut buckets[self.bucket % RING]);
        for &index in &nodes {
            let (index, distance) = (index as usize, distances[index as usize]);
            for direction in each_move(layer.moves[index] & layer.lattice.moves) {
                let length = match is_uniform {
                    true => lengths[direction % 4],
                    false => {
                        min(layer.move_cost(tiles, index, direction) / f64::from(tiles.least_cost), LONGEST_MOVE) as u32
                    }
                };
                let (next, further) = (index.wrapping_add(layer.offsets[direction]), distance.saturating_add(length));
                if further < distances[next] {
                    distances[next] = further;
                    buckets[(further >> BUCKET_BITS) as usize % RING].push(next as u32);
                    self.queued += 1;
                }
            }
        }
        let count = nodes.len();
        nodes.clear();
        buckets[self.bucket % RING] = nodes;
        (self.bucket, self.queued) = (self.bucket + 1, self.queued - count);
        count as u32
    }

    /// Moves some of the finished flood's distances into the table. Returns how many.
    fn file_distances(&mut self) -> u32 {
        let (Landmarks { count, distances }, first) = (&mut self.landmarks, self.filed);
        self.filed = min(first + 1024, self.from_one.len());
        for index in first..self.filed {
            let distance = std::mem::replace(&mut self.from_one[index], u32::MAX);
            let least = min(self.from_any[index], distance);
            (distances[index * *count + self.placed], self.from_any[index]) = (distance, least);
            if least > self.furthest.1 && least < u32::MAX {
                self.furthest = (index, least);
            }
        }
        (self.filed - first) as u32
    }
}
