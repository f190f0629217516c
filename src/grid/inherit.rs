//! Rolling a grid back by the cells that differ, in place of building its layers again.

use super::Grid;
use crate::paths::Crossing;

/// Repairing a layer at one cell takes about as long as building it for this many.
const CELLS_PER_REPAIR: usize = 128;

impl Grid {
    /// Takes the layers of `other` and repairs them, if that is another state of much the same grid. Each comes with its
    /// crossings. Returns whether it did.
    pub fn inherit(&mut self, crossings: &[Crossing], other: &mut Self, other_crossings: &[Crossing]) -> bool {
        let cells = (!other.layers.is_empty() && self.check_stored()).then(|| self.tiles.differences(&other.tiles));
        let Some(cells) = cells.flatten().filter(|cells| cells.len() <= 16 + self.tiles.area() / CELLS_PER_REPAIR)
        else {
            return false;
        };
        #[cfg(feature = "fast-search")]
        if !self.is_prepared_like(other) {
            return false;
        }
        self.layers = std::mem::take(&mut other.layers);
        let shared = crossings.iter().zip(other_crossings).take_while(|(own, other)| own == other).count();
        for layer in &mut self.layers {
            cells.iter().for_each(|&cell| layer.refresh(&self.tiles, cell));
            other_crossings[shared..].iter().for_each(|crossing| layer.remove_links(&|other| other == crossing));
            crossings[shared..].iter().for_each(|&crossing| layer.add_link(crossing));
        }
        true
    }
}
