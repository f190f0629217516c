//! Who holds which cell, for board games. Holding one moves nobody, and stops nobody but those who ask.

use super::{AgentId, MapId, World};
use crate::base::codec::stored;
use crate::base::error::{Result, require};
use crate::base::flat::calls;
use crate::base::handle::Handle;
use crate::base::named::named_enum;
use crate::grid::Cell;
use crate::paths::{Path, PathOptions, PathStatus, Spot};

named_enum! {
    /// How an agent holds a cell. It can hold one in each way.
    #[derive(Default)]
    pub enum Hold {
        /// It stands there.
        #[default]
        Occupied = "occupied",
        /// It is on its way there.
        Reserved = "reserved",
    }
}

#[derive(Clone, Copy, Default)]
pub struct Claim {
    pub agent: Handle,
    /// Never a movement class: those share their map's cells.
    pub map: Handle,
    pub cell: Cell,
    hold: Hold,
}
stored!(Claim { agent, map, cell, hold });

#[calls]
impl World {
    /// Gives the agent a cell of its map, in place of any that it held in that way. Occupying a cell ends its reservation
    /// of it. Returns false, and changes nothing, if the cell is a wall or another agent holds it.
    #[input]
    pub fn hold_cell(&mut self, agent: AgentId, column: i32, row: i32, hold: Hold) -> Result<bool> {
        let map = self.board_of(agent)?;
        let (grid, base) = (self.grid(map)?, self.base_of(map)?);
        let cell = grid.require_cell(column, row)?;
        if grid.tiles.is_wall(cell) || !self.is_free_for(agent, base, cell) {
            return Ok(false);
        }
        let is_replaced = |claim: &Claim| claim.hold == hold || hold == Hold::Occupied && claim.cell == cell;
        self.release(&|claim| claim.agent == agent.0 && is_replaced(claim));
        self.claims.push(Claim { agent: agent.0, map: base, cell, hold });
        Ok(true)
    }

    /// Lets go of the cell that the agent holds in that way, or of both.
    #[input]
    pub fn release_cell(&mut self, agent: AgentId, hold: Option<Hold>) -> Result<()> {
        self.slot(agent)?;
        self.release(&|claim| claim.agent == agent.0 && hold.is_none_or(|hold| claim.hold == hold));
        Ok(())
    }

    #[inline(never)]
    pub(super) fn release(&mut self, is_released: &dyn Fn(&Claim) -> bool) {
        self.claims.retain(|claim| !is_released(claim));
    }

    /// The column and the row of the cell that the agent holds in that way.
    #[export]
    pub fn held_cell(&self, agent: AgentId, hold: Hold) -> Result<Option<[i32; 2]>> {
        self.slot(agent)?;
        let Some(claim) = self.claims.iter().find(|claim| claim.agent == agent.0 && claim.hold == hold) else {
            return Ok(None);
        };
        Ok(Some(self.grid(MapId(claim.map))?.tiles.lattice.address(claim.cell).to_array()))
    }

    /// Who holds a cell in that way.
    #[export]
    pub fn holder(&self, map: MapId, column: i32, row: i32, hold: Hold) -> Result<Option<AgentId>> {
        let (base, cell) = (self.base_of(map)?, self.grid(map)?.tiles.lattice.cell(Cell::new(column, row)));
        let is_there = |claim: &&Claim| claim.map == base && Some(claim.cell) == cell && claim.hold == hold;
        Ok(self.claims.iter().find(is_there).map(|claim| AgentId(claim.agent)))
    }

    /// Reserves for the agent the free cell beside `target` that is cheapest to reach, in place of its last reservation.
    /// Returns the way there from centre to centre, round the cells that others hold. Each of the two counts as being
    /// in the cell that it occupies, or else where it stands.
    #[input]
    pub fn reserve_beside(&mut self, agent: AgentId, target: AgentId) -> Result<Option<Path>> {
        let (slot, map) = (self.slot_against(agent, "target", target)?, self.board_of(agent)?);
        let cell_of = |agent| {
            self.held_cell(agent, Hold::Occupied)?.map_or_else(|| self.world_to_cell(map, self.position(agent)?), Ok)
        };
        let ([column, row], [own_column, own_row], base) = (cell_of(target)?, cell_of(agent)?, self.base_of(map)?);
        let (grid, mut goals) = (self.grid(map)?, Vec::new());
        let is_inside = grid.require_cell(column, row).is_ok();
        for [column, row] in if is_inside { self.neighbors(map, column, row)? } else { Vec::new() } {
            let cell = grid.require_cell(column, row)?;
            if self.is_free_for(agent, base, cell) {
                goals.push(Spot::from(grid.centre(cell)));
            }
        }
        let from = self.cell_to_world(map, own_column, own_row)?.into();
        self.release_cell(agent, Some(Hold::Reserved))?;
        if goals.is_empty() {
            return Ok(None);
        }
        let options =
            PathOptions { radius: self.bodies.traits[slot].radius, avoid_occupied: true, ..PathOptions::default() };
        let path = self.find_path_to_any(map, from, &goals, options)?;
        let [column, row] = self.world_to_cell(map, goals[path.goal].point)?;
        Ok((path.status == PathStatus::Found && self.hold_cell(agent, column, row, Hold::Reserved)?).then_some(path))
    }

    fn is_free_for(&self, agent: AgentId, map: Handle, cell: Cell) -> bool {
        !self.claims.iter().any(|claim| claim.map == map && claim.cell == cell && claim.agent != agent.0)
    }

    fn board_of(&self, agent: AgentId) -> Result<MapId> {
        let map = self.bodies.traits[self.slot(agent)?].map;
        require(map.is_some(), "agent", "on a grid").map(|()| MapId(map))
    }
}
