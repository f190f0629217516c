//! Labelling the parts of a mesh that are connected, and repairing the labels after an edit.

use super::{NavMesh, Polygon};

/// Not labelled yet.
const UNKNOWN: u32 = 0;
/// Islands of up to this many polygons are labelled first, so that cutting one off does not flood the rest of the mesh.
const POCKET: usize = 128;

impl NavMesh {
    /// `seeds` are the polygons that are new, or whose neighbours have changed.
    pub(super) fn label_islands(&mut self, seeds: &[u32]) {
        seeds.iter().for_each(|&seed| self.polygon_mut(seed).island = UNKNOWN);
        let (last_old, mut waiting, mut flooded) = (self.last_island, seeds.len(), Vec::new());
        // A whole new mesh has no labels to spare.
        for &limit in &[POCKET, usize::MAX][usize::from(last_old == UNKNOWN)..] {
            for &seed in seeds {
                if self.polygon(seed).island != UNKNOWN {
                    continue;
                }
                let label = self.flood(seed, limit, last_old, &mut waiting, &mut flooded);
                for &(id, old) in &flooded {
                    self.polygon_mut(id).island = label.unwrap_or(old);
                    waiting += usize::from(label.is_none() && old == UNKNOWN);
                }
            }
        }
    }

    /// Lists polygons of the seed's island with their old labels, and returns the label that they should have. `None`
    /// if it gave up at `limit`. Once no seed is `waiting`, and all that lies beyond has one label, that label serves.
    fn flood(
        &mut self,
        seed: u32,
        limit: usize,
        last_old: u32,
        waiting: &mut usize,
        flooded: &mut Vec<(u32, u32)>,
    ) -> Option<u32> {
        self.last_island += 1;
        // From `alike` on, the polygons listed had the same label.
        let (fresh, mut label, mut alike, mut at) = (self.last_island, self.last_island, 0, 0);
        self.polygon_mut(seed).island = fresh;
        *waiting -= 1;
        flooded.clear();
        flooded.push((seed, UNKNOWN));
        while let Some(&(id, old)) = flooded.get(at) {
            if *waiting == 0 && at >= alike && old != UNKNOWN && label == fresh {
                return Some(old);
            }
            if at == limit {
                return None;
            }
            for side in 1..self.polygon(id).sides.len() {
                let across = self.polygon(id).sides[side].across;
                let Some(Polygon { island, .. }) = self.polygons.get_mut(across as usize) else { continue };
                if *island <= last_old {
                    if *island != flooded[alike].1 {
                        alike = flooded.len();
                    }
                    *waiting -= usize::from(*island == UNKNOWN);
                    flooded.push((across, std::mem::replace(island, fresh)));
                } else if *island != fresh {
                    // An earlier flood passed by a sliver whose neighbours join each other across it.
                    label = *island;
                }
            }
            at += 1;
        }
        Some(label)
    }
}
