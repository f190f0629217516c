//! Work done ahead of time for a map that rarely changes.

use super::landmarks::{LandmarkPlacer, Landmarks};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::error::{Error, ErrorCode, Result, require, require_length};
use crate::base::flat::Flat;
use crate::grid::layer::Layer;
use crate::grid::{Cell, Grid, MAX_BODY_CELLS};

/// Landmarks times cells. Each takes four bytes.
const MAX_DISTANCES: usize = 1 << 25;

/// What to work out for a grid in advance.
#[derive(Clone, Copy, Debug, PartialEq, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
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

impl Preparations {
    pub fn drop_landmarks(&mut self) {
        self.built.clear();
        self.all.iter_mut().for_each(|preparation| preparation.landmarks = 0);
    }

    fn has_landmarks(&self) -> bool {
        self.all.iter().any(|preparation| preparation.landmarks > 0)
    }
}

/// One preparation under way. It changes no result until it is finished, and an edit of the grid starts it again.
#[derive(Default)]
pub struct Preparer {
    /// The grid's version and hash when the work began.
    seen: Option<(u32, u64)>,
    layer: Option<Box<Layer>>,
    placer: LandmarkPlacer,
    clusters_done: usize,
}

impl Preparer {
    /// Returns the share that is done.
    pub fn advance(&mut self, grid: &mut Grid, preparation: Preparation, meter: &mut Meter) -> Result<f32> {
        grid.check_preparation(preparation)?;
        let seen = Some((grid.version, grid.tiles.hash));
        if self.seen != seen {
            *self = Self { seen, ..Self::default() };
        }
        if grid.admit_in_slices(preparation.radius, &mut self.layer, meter)? < 1.0 {
            return Ok(0.0);
        }
        let (tiles, layer) = (&grid.tiles, grid.layer(preparation.radius));
        let placed = self.placer.advance(tiles, layer, preparation.landmarks as usize, meter);
        if !preparation.hierarchy {
            return Ok(placed);
        }
        Ok(0.5 * (placed + layer.aids.clusters.borrow_mut().survey(tiles, layer, &mut self.clusters_done, meter)))
    }

    /// Does what is left, and replaces the grid's preparation for bodies of that width.
    pub fn finish(mut self, grid: &mut Grid, preparation: Preparation) -> Result<()> {
        self.advance(grid, preparation, &mut { Meter::UNLIMITED })?;
        let number = grid.layer_number(preparation.radius);
        let (mut all, built) =
            (std::mem::take(&mut grid.preparations.all), std::mem::take(&mut grid.preparations.built));
        all.retain(|other| grid.layer_number(other.radius) != number);
        grid.preparations.all = all;
        if !built.is_empty() {
            // All of a grid's landmarks are of one moment, which is all that a snapshot records.
            grid.repeat_preparations()?;
        }
        grid.preparations.all.push(preparation);
        grid.layers[number].aids.landmarks = self.placer.landmarks;
        grid.forget_edits();
        Ok(())
    }
}

impl Grid {
    pub fn check_preparation(&self, Preparation { radius, landmarks, .. }: Preparation) -> Result<()> {
        require_length("radius", radius)?;
        require(landmarks <= 16, "landmarks", "from 0 to 16")?;
        if landmarks as usize * self.tiles.area() > MAX_DISTANCES {
            return Err(Error::new(ErrorCode::Limit, &["landmarks times the map's cells must be at most 33554432"]));
        }
        Ok(())
    }

    /// After a restore, the landmarks must be those of the map as it was when it was prepared.
    pub(in crate::grid) fn repeat_preparations(&mut self) -> Result<()> {
        require(self.has_sound_preparations(), "preparations", "those of this grid")?;
        for at in 0..self.preparations.all.len() {
            let (preparation, meter) = (self.preparations.all[at], &mut { Meter::UNLIMITED });
            self.check_preparation(preparation)?;
            self.admit(preparation.radius)?;
            let (number, mut placer) = (self.layer_number(preparation.radius), LandmarkPlacer::default());
            self.flip_built_walls();
            let (layer, tiles) = (&self.layers[number], &self.tiles);
            let former = (!self.preparations.built.is_empty()).then(|| Layer::new(tiles, layer.size));
            placer.advance(tiles, former.as_ref().unwrap_or(layer), preparation.landmarks as usize, meter);
            self.flip_built_walls();
            let layer = &mut self.layers[number];
            layer.aids.landmarks = placer.landmarks;
            if preparation.hierarchy {
                layer.aids.clusters.borrow_mut().survey(&self.tiles, layer, &mut 0, meter);
            }
        }
        Ok(())
    }

    fn has_sound_preparations(&self) -> bool {
        let Preparations { all, built } = &self.preparations;
        all.len() <= MAX_BODY_CELLS as usize && built.iter().all(|&cell| self.tiles.contains(cell))
    }

    /// Whether the landmarks of `other` are those that this grid should have.
    pub(in crate::grid) fn is_prepared_like(&mut self, other: &mut Self) -> bool {
        self.has_sound_preparations()
            && self.preparations.all == other.preparations.all
            && (!self.preparations.has_landmarks() || self.hash_as_prepared() == other.hash_as_prepared())
    }

    fn hash_as_prepared(&mut self) -> u64 {
        self.flip_built_walls();
        let hash = self.tiles.hash;
        self.flip_built_walls();
        hash
    }

    /// Takes away the walls that have been built since the landmarks were placed. A second call puts them back.
    fn flip_built_walls(&mut self) {
        self.preparations.built.iter().for_each(|&cell| self.tiles.flip(cell));
    }

    /// Drops the landmarks if an edit may have made some route cheaper than they allow for.
    pub(in crate::grid) fn review_preparations(&mut self, cell: Cell, is_repriced: bool) {
        if !self.preparations.has_landmarks() {
            return;
        }
        let built = &mut self.preparations.built;
        match built.iter().position(|&other| other == cell) {
            None if !is_repriced && self.tiles.is_wall(cell) => built.push(cell),
            Some(at) if !is_repriced => drop(built.swap_remove(at)),
            _ => {
                self.preparations.drop_landmarks();
                self.layers.iter_mut().for_each(|layer| layer.aids.landmarks = Landmarks::default());
                self.forget_edits();
            }
        }
    }

    pub fn has_hierarchy(&self, radius: f32) -> bool {
        let serves = |preparation: &Preparation| self.layer_number(preparation.radius) == self.layer_number(radius);
        self.preparations.all.iter().any(|preparation| preparation.hierarchy && serves(preparation))
    }
}
