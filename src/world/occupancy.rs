//! Who holds which cell, for board games. Holding one moves nobody, and stops nobody but those who ask.

use glam::Vec2;

use super::{AgentId, MapId, World};
use crate::base::codec::stored;
use crate::base::error::{Result, require};
use crate::base::flat::{Flat, calls};
use crate::base::handle::Handle;
use crate::base::named::named_enum;
use crate::grid::Cell;
use crate::paths::{Client, Path, PathOptions, PathStatus, Spot};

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

/// A cell that an agent can move to.
#[derive(Clone, Copy, Debug, PartialEq, Flat)]
#[flat(result)]
#[non_exhaustive]
pub struct MoveCell {
    /// Its column and its row.
    pub cell: [i32; 2],
    /// Its centre.
    pub point: Vec2,
    /// Of the way there.
    pub cost: f32,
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

/// Finds the claims on a cell. The plane is wound onto a square of buckets, each a linked list of places in the claims.
#[derive(Default)]
pub struct ClaimsByCell {
    heads: Vec<u32>,
    next: Vec<u32>,
}

const SIDE: usize = 64;
const END: u32 = u32::MAX;

fn bucket_of(cell: Cell) -> usize {
    cell.y as usize % SIDE * SIDE + cell.x as usize % SIDE
}

/// The claims are a column with two places for each slot. A free one has no agent, and the last is never free.
fn place_of(agent: Handle, hold: Hold) -> usize {
    2 * agent.slot() + hold as usize
}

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
        if hold == Hold::Occupied && self.claim_of(agent.0, Hold::Reserved).is_some_and(|claim| claim.cell == cell) {
            self.release(agent.0, Hold::Reserved);
        }
        self.add_claim(Claim { agent: agent.0, map: base, cell, hold });
        Ok(true)
    }

    /// Lets go of the cell that the agent holds in that way, or of both.
    #[input]
    pub fn release_cell(&mut self, agent: AgentId, hold: Option<Hold>) -> Result<()> {
        self.slot(agent)?;
        match hold {
            Some(hold) => self.release(agent.0, hold),
            None => self.release_all(agent.0),
        }
        Ok(())
    }

    /// The column and the row of the cell that the agent holds in that way.
    #[export]
    pub fn held_cell(&self, agent: AgentId, hold: Hold) -> Result<Option<[i32; 2]>> {
        self.slot(agent)?;
        let Some(claim) = self.claim_of(agent.0, hold) else { return Ok(None) };
        Ok(Some(self.grid(MapId(claim.map))?.tiles.lattice.address(claim.cell).to_array()))
    }

    /// Who holds a cell in that way.
    #[export]
    pub fn holder(&self, map: MapId, column: i32, row: i32, hold: Hold) -> Result<Option<AgentId>> {
        let (base, cell) = (self.base_of(map)?, self.grid(map)?.tiles.lattice.cell(Cell::new(column, row)));
        let claim = cell.and_then(|cell| self.find_claim(base, cell, &|claim| claim.hold == hold));
        Ok(claim.map(|claim| AgentId(claim.agent)))
    }

    /// Reserves for the agent the free cell beside `target` that is cheapest to reach, in place of its last reservation.
    /// Returns the way there from centre to centre, round the cells that others hold. Each of the two counts as being
    /// in the cell that it occupies, or else where it stands.
    #[input]
    pub fn reserve_beside(&mut self, agent: AgentId, target: AgentId) -> Result<Option<Path>> {
        let (slot, map) = (self.slot_against(agent, "target", target)?, self.board_of(agent)?);
        let cell_of = |agent| self.cell_of(agent, map);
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

    /// Every cell that the agent can move to within a path cost, the cheapest first. It passes through the cells that its
    /// allies hold but cannot end there, and goes round all others' cells.
    #[export]
    pub fn move_cells(&mut self, agent: AgentId, cost: f32) -> Result<Vec<MoveCell>> {
        let (body, map) = (self.bodies.traits[self.slot(agent)?], self.board_of(agent)?);
        require(cost >= 0.0, "cost", "0 or more")?;
        let ([column, row], base) = (self.cell_of(agent, map)?, self.base_of(map)?);
        let from = self.cell_to_world(map, column, row)?.into();
        let options = PathOptions { radius: body.radius, ..PathOptions::default() };
        self.set_up_search(&mut |searches| &mut searches.direct, Client::Direct, map, from, &[from], options)?;
        for at in 0..self.claims.len() {
            let Claim { agent: holder, map, cell, .. } = self.claims[at];
            if map == base
                && holder != agent.0
                && !self.relations().are_allies(body.team, self.bodies.traits[holder.slot()].team)
            {
                self.searches.direct.request.occupied.push(cell.pack());
            }
        }
        let mut cells = Vec::new();
        for ([column, row], cost) in self.flood(map, cost)? {
            let (grid, cell) = self.grid(map).and_then(|grid| Ok((grid, grid.require_cell(column, row)?)))?;
            if self.is_free_for(agent, base, cell) {
                cells.push(MoveCell { cell: [column, row], point: grid.centre(cell), cost });
            }
        }
        Ok(cells)
    }

    /// The cell that the agent occupies, or else stands in.
    fn cell_of(&self, agent: AgentId, map: MapId) -> Result<[i32; 2]> {
        self.held_cell(agent, Hold::Occupied)?.map_or_else(|| self.world_to_cell(map, self.position(agent)?), Ok)
    }

    fn is_free_for(&self, agent: AgentId, map: Handle, cell: Cell) -> bool {
        self.find_claim(map, cell, &|claim| claim.agent != agent.0).is_none()
    }

    fn claim_of(&self, agent: Handle, hold: Hold) -> Option<&Claim> {
        self.claims.get(place_of(agent, hold)).filter(|claim| claim.agent == agent)
    }

    #[inline(never)]
    fn find_claim(&self, map: Handle, cell: Cell, is_wanted: &dyn Fn(&Claim) -> bool) -> Option<&Claim> {
        let mut place = *self.claims_by_cell.heads.get(bucket_of(cell))? as usize;
        loop {
            let claim = self.claims.get(place)?;
            if claim.map == map && claim.cell == cell && is_wanted(claim) {
                return Some(claim);
            }
            place = self.claims_by_cell.next[place] as usize;
        }
    }

    #[inline(never)]
    fn add_claim(&mut self, claim: Claim) {
        self.release(claim.agent, claim.hold);
        let (place, ClaimsByCell { heads, next }) = (place_of(claim.agent, claim.hold), &mut self.claims_by_cell);
        heads.resize(SIDE * SIDE, END);
        next.resize(next.len().max(place + 1), END);
        self.claims.resize(self.claims.len().max(place + 1), Claim::default());
        self.claims[place] = claim;
        next[place] = std::mem::replace(&mut heads[bucket_of(claim.cell)], place as u32);
    }

    #[inline(never)]
    fn release(&mut self, agent: Handle, hold: Hold) {
        let Some(&Claim { cell, .. }) = self.claim_of(agent, hold) else { return };
        let (place, ClaimsByCell { heads, next }) = (place_of(agent, hold), &mut self.claims_by_cell);
        let (after, mut link) = (next[place], &mut heads[bucket_of(cell)]);
        while *link as usize != place {
            let following = *link as usize;
            link = &mut next[following];
        }
        *link = after;
        self.claims[place] = Claim::default();
        while self.claims.pop_if(|claim| !claim.agent.is_some()).is_some() {}
    }

    pub(super) fn release_all(&mut self, agent: Handle) {
        self.release(agent, Hold::Occupied);
        self.release(agent, Hold::Reserved);
    }

    /// Files every claim again, as `revise` leaves it. One that it turns down goes, as does one that could not be made now.
    #[inline(never)]
    pub(super) fn revise_claims(&mut self, revise: &dyn Fn(&mut Claim) -> bool) {
        self.claims_by_cell.heads.clear();
        for mut claim in std::mem::take(&mut self.claims) {
            let agent = AgentId(claim.agent);
            if self.is_alive(agent) && revise(&mut claim) && self.is_free_for(agent, claim.map, claim.cell) {
                self.add_claim(claim);
            }
        }
    }

    fn board_of(&self, agent: AgentId) -> Result<MapId> {
        let map = self.bodies.traits[self.slot(agent)?].map;
        require(map.is_some(), "agent", "on a grid").map(|()| MapId(map))
    }
}
