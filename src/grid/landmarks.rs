//! Landmarks: exact costs from a few far-flung nodes to all the others, which give searches a far better estimate.
//!
//! Two nodes are at least as far apart as their distances from any landmark differ. That stays true when walls are built,
//! but not when they are removed.

use super::cell::each_move;
use super::layer::Layer;
use super::tiles::Tiles;
use crate::base::math::{max, min};

/// A bucket of the flood is this many bits wide, which is less than any move. No move counts for more than the ring.
const BUCKET_BITS: u32 = 16;
const RING: usize = 256;
const LONGEST_MOVE: f64 = ((RING - 2) << BUCKET_BITS) as f64;

#[derive(Default)]
pub struct Landmarks {
    count: usize,
    /// For each node in turn, its distance from each landmark, in the lattice's units of the cheapest ground.
    distances: Vec<u32>,
}

impl Landmarks {
    /// Puts each in the largest region, as far as can be from those before it.
    pub fn new(tiles: &Tiles, layer: &Layer, count: usize) -> Self {
        let (area, regions) = (layer.moves.len(), &layer.regions);
        let size = |index| if regions.label(index) == 0 { 0 } else { regions.size(regions.label(index)) };
        let first = (0..area).fold(0, |best, index| if size(index) > size(best) { index } else { best });
        let (mut distances, mut buckets) = (vec![0; area * count], vec![Vec::new(); RING]);
        let (mut from_one, mut from_any, mut landmark) = (Vec::new(), vec![u32::MAX; area], first);
        for number in 0..count {
            flood(tiles, layer, landmark, &mut from_one, &mut buckets);
            let mut furthest = 0;
            for (index, (&distance, least)) in from_one.iter().zip(&mut from_any).enumerate() {
                (distances[index * count + number], *least) = (distance, min(*least, distance));
                if *least > furthest && *least < u32::MAX {
                    (landmark, furthest) = (index, *least);
                }
            }
        }
        Self { count, distances }
    }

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

/// Dijkstra's algorithm in whole numbers. Rounding down, and stopping at the largest, both keep a bound a bound.
fn flood(tiles: &Tiles, layer: &Layer, start: usize, distances: &mut Vec<u32>, buckets: &mut [Vec<u32>]) {
    distances.clear();
    distances.resize(layer.moves.len(), u32::MAX);
    distances[start] = 0;
    buckets[0].push(start as u32);
    let (lengths, is_uniform) = (layer.lattice.lengths.map(|length| length as u32), tiles.is_uniform());
    let (mut bucket, mut queued) = (0, 1);
    while queued > 0 {
        let mut nodes = std::mem::take(&mut buckets[bucket % RING]);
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
                    queued += 1;
                }
            }
        }
        queued -= nodes.len();
        nodes.clear();
        buckets[bucket % RING] = nodes;
        bucket += 1;
    }
}
