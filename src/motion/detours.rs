//! Bodies that will not move, and routes that go round them.
//!
//! Routes take no account of bodies until one has held an agent up. On a grid it then searches again with the cells of all
//! such bodies barred, and so takes another door. If there is none, it keeps the route that it had.

use glam::Vec2;

use super::flag::EXTERNAL;
use super::{Locomotion, Motion, Mover};
use crate::base::budget::Meter;
use crate::grid::{Cell, Grid};
use crate::spatial::Bodies;

/// A body bars at most this many cells to each side of its own.
const MAX_SPREAD: f32 = 16.0;

impl Mover {
    /// Whether it stands, and neither steps aside nor sets off by itself.
    pub fn is_fixture(&self) -> bool {
        let is_held =
            self.pace == 0.0 || self.mass == Locomotion::ROOTED_MASS || self.is(EXTERNAL) && self.stride == 0.0;
        self.bulk > 0.0 && is_held && self.velocity.length() < 0.01 * self.bulk
    }
}

impl Motion {
    /// Ends the agent's order, and has it stand firm until its next.
    pub fn hold_position(&mut self, slot: usize, bodies: &Bodies) {
        self.cancel(slot, bodies);
        self.intents.orders[slot].is_holding = true;
        self.set_locomotion(slot, bodies, self.locomotion(slot));
    }

    /// Adds to `cells` those in whose middle the agent would touch a fixture.
    pub(super) fn list_barred_cells(
        &self,
        slot: usize,
        bodies: &Bodies,
        grid: &Grid,
        cells: &mut Vec<u32>,
        meter: &mut Meter,
    ) {
        let (movers, lattice) = (&self.progress.movers, &grid.tiles.lattice);
        let own = lattice.cell_at(grid.to_cells(bodies.positions[slot]));
        meter.spend(bodies.index.count() / 2);
        bodies.index.members.for_each(|other| {
            let (point, reach): (Vec2, f32) = (bodies.positions[other], movers[other].bulk + movers[slot].bulk);
            let is_on_grid = || lattice.covers(grid.to_cells(point));
            if movers[other].is_fixture() && other != slot && movers[slot].target as usize != other && is_on_grid() {
                let (middle, spread) =
                    (lattice.cell_at(grid.to_cells(point)), (reach / grid.cell_size()).min(MAX_SPREAD) as i32 + 1);
                for cell in Cell::span(middle.shifted(-spread), middle.shifted(spread)) {
                    meter.spend(1);
                    if cell != own
                        && !grid.tiles.is_wall(cell)
                        && (cell == middle || grid.centre(cell).distance(point) < 0.9 * reach)
                    {
                        cells.push(cell.pack());
                    }
                }
            }
        });
    }
}
