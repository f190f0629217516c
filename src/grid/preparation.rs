//! Work done ahead of time for a map that rarely changes.

use super::cell::Cell;
use super::landmarks::Landmarks;
use super::layer::Layer;
use super::{Grid, MAX_BODY_CELLS};
use crate::base::codec::stored;
use crate::base::error::{Error, ErrorCode, Result, require, require_length};
use crate::base::flat::Flat;

/// Landmarks times cells. Each takes four bytes.
const MAX_DISTANCES: usize = 1 << 25;

/// What to work out for a grid in advance.
#[derive(Clone, Copy, Debug, Flat)]
#[non_exhaustive]
pub struct Preparation {
    /// The radius of the bodies that it is for.
    pub radius: f32,
    /// How many landmarks to place, up to 16. They speed up every method, and each takes four bytes a cell.
    pub landmarks: u32,
    /// Work out the clusters of hierarchical search, and have agents use it.
    pub hierarchy: bool,
}
stored!(Preparation { radius, landmarks, hierarchy });

impl Default for Preparation {
    fn default() -> Self {
        Self { radius: 0.0, landmarks: 8, hierarchy: false }
    }
}

#[derive(Default)]
pub struct Preparations {
    /// One for each layer at most.
    all: Vec<Preparation>,
    /// The walls built since the landmarks were placed. Removing these again does them no harm.
    built: Vec<Cell>,
}
stored!(Preparations { all, built });

impl Grid {
    /// Replaces the preparation for bodies of that width.
    pub fn prepare(&mut self, preparation: Preparation) -> Result<()> {
        self.admit_prepared(preparation)?;
        let size = self.layer(preparation.radius).size;
        let mut all = std::mem::take(&mut self.preparations).all;
        all.retain(|other| self.layer(other.radius).size != size);
        all.push(preparation);
        self.preparations.all = all;
        self.forget_edits();
        self.carry_out_preparations()
    }

    fn admit_prepared(&mut self, Preparation { radius, landmarks, .. }: Preparation) -> Result<()> {
        require_length("radius", radius)?;
        require(landmarks <= 16, "landmarks", "from 0 to 16")?;
        if landmarks as usize * self.tiles.area() > MAX_DISTANCES {
            return Err(Error::new(ErrorCode::Limit, &["landmarks times the map's cells must be at most 33554432"]));
        }
        self.admit(radius)
    }

    pub(super) fn has_sound_preparations(&self) -> bool {
        let Preparations { all, built } = &self.preparations;
        all.len() <= MAX_BODY_CELLS as usize && built.iter().all(|&cell| self.tiles.contains(cell))
    }

    /// After a restore too, the landmarks must be those of the map as it was when it was prepared.
    pub(super) fn carry_out_preparations(&mut self) -> Result<()> {
        for at in 0..self.preparations.all.len() {
            let preparation = self.preparations.all[at];
            self.admit_prepared(preparation)?;
            let number = self.layer_number(preparation.radius);
            let (layer, tiles, built) = (&mut self.layers[number], &mut self.tiles, &self.preparations.built);
            built.iter().for_each(|&cell| tiles.flip(cell));
            let former = (!built.is_empty()).then(|| Layer::new(tiles, layer.size));
            layer.landmarks = Landmarks::new(tiles, former.as_ref().unwrap_or(layer), preparation.landmarks as usize);
            built.iter().for_each(|&cell| tiles.flip(cell));
            if preparation.hierarchy {
                layer.clusters.borrow_mut().survey(tiles, layer);
            }
        }
        Ok(())
    }

    /// Drops the landmarks if an edit may have made some route cheaper than they allow for.
    pub(super) fn review_preparations(&mut self, cell: Cell, is_repriced: bool) {
        let Preparations { all, built } = &mut self.preparations;
        if all.iter().all(|preparation| preparation.landmarks == 0) {
            return;
        }
        match built.iter().position(|&other| other == cell) {
            None if !is_repriced && self.tiles.is_wall(cell) => built.push(cell),
            Some(at) if !is_repriced => drop(built.swap_remove(at)),
            _ => {
                built.clear();
                all.iter_mut().for_each(|preparation| preparation.landmarks = 0);
                self.layers.iter_mut().for_each(|layer| layer.landmarks = Landmarks::default());
                self.forget_edits();
            }
        }
    }

    pub fn has_hierarchy(&self, radius: f32) -> bool {
        let serves = |preparation: &Preparation| self.layer_number(preparation.radius) == self.layer_number(radius);
        self.preparations.all.iter().any(|preparation| preparation.hierarchy && serves(preparation))
    }
}
