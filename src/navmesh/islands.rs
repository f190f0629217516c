//! Labelling the parts of a mesh that are connected, and repairing the labels after an edit.

use super::{Mesh, Polygon};

/// Not labelled yet.
const UNKNOWN: u32 = 0;

impl Mesh {
    /// `seeds` are the polygons that are new, or whose neighbours have changed.
    ///
    /// If they were all on one island, the flood that reaches the last of them stops there, and what lies beyond keeps
    /// its label. So only an edit that splits or joins islands floods one.
    pub(super) fn label_islands(&mut self, seeds: &[u32]) {
        let (mut old, mut is_mixed, mut waiting) = (UNKNOWN, false, seeds.len());
        for &seed in seeds {
            let island = std::mem::replace(&mut self.polygon_mut(seed).island, UNKNOWN);
            if island != UNKNOWN {
                (is_mixed, old) = (is_mixed || old != UNKNOWN && old != island, island);
            }
        }
        let (mut flooded, last_old) = (Vec::new(), self.last_island);
        for &seed in seeds {
            if self.polygon(seed).island != UNKNOWN {
                continue;
            }
            self.last_island += 1;
            let (fresh, mut label, mut at) = (self.last_island, self.last_island, 0);
            self.polygon_mut(seed).island = fresh;
            waiting -= 1;
            flooded.clear();
            flooded.push(seed);
            while let Some(&id) = flooded.get(at) {
                if waiting == 0 && old != UNKNOWN && !is_mixed && label == fresh {
                    label = old;
                    break;
                }
                for side in 1..self.polygon(id).sides.len() {
                    let across = self.polygon(id).sides[side].across;
                    let Some(Polygon { island, .. }) = self.polygons.get_mut(across as usize) else { continue };
                    if *island <= last_old {
                        waiting -= usize::from(std::mem::replace(island, fresh) == UNKNOWN);
                        flooded.push(across);
                    } else if *island != fresh {
                        // An earlier flood passed by a sliver whose neighbours join each other across it.
                        label = *island;
                    }
                }
                at += 1;
            }
            flooded.iter().for_each(|&id| self.polygon_mut(id).island = label);
        }
    }
}
