//! Reports on grids and their searches, for `js/debug`.

use super::lattice::UNIT;
use super::{Cell, Grid, GridSearch};
use crate::base::report::{Position, reported};

reported! {
    pub struct GridReport {
        columns: u32,
        rows: u32,
        /// A cell's corners, as offsets from its centre.
        corners: Vec<Position>,
    }

    /// A node that a search has reached.
    pub struct GridNodeReport {
        centre: Position,
        /// Where it was reached from.
        parent: Option<Position>,
        queued: bool,
        cost: f32,
    }
}

impl Grid {
    pub fn report(&self) -> GridReport {
        let lattice = &self.tiles.lattice;
        let mut corners = Vec::from_iter(lattice.corners.map(|corner| Position::from(corner * lattice.cell_size)));
        // Every shape has eight, of which some coincide.
        corners.push(corners[0].clone());
        corners.dedup();
        corners.pop();
        GridReport { columns: lattice.spec.columns, rows: lattice.spec.rows, corners }
    }
}

impl GridSearch {
    pub fn report(&self, grid: &Grid, radius: f32) -> Vec<GridNodeReport> {
        let (Some(search), layer) = (self.search(), grid.layer(radius)) else { return Vec::new() };
        let reached: Vec<_> = search.reached().collect();
        let centre = |node| Position::from(grid.to_world(layer.centre(Cell::unpack(node))));
        let find = |number: u32| reached.binary_search_by_key(&(number as usize), |&(number, _)| number).ok();
        let nodes = reached.iter().map(|(_, record)| GridNodeReport {
            centre: centre(record.node),
            parent: find(record.parent).map(|parent| centre(reached[parent].1.node)),
            queued: record.pending != 0,
            cost: (record.cost / UNIT) as f32 * grid.cell_size(),
        });
        nodes.collect()
    }
}
