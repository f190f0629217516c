//! Buildings: agents that block the map where they stand.

use glam::Vec2;

use super::{AgentId, AgentOptions, AgentTraits, MapId, World};
use crate::base::error::{Error, ErrorCode, Result, is_point, require, require_point};
use crate::base::flat::calls;
use crate::base::math::min;
use crate::grid::{Cell, Grid};
use crate::motion::Avoidance;
#[cfg(feature = "navmesh")]
use crate::navmesh::ObstacleShape;
use crate::spatial::{CoveredCell, Footprint};

/// The longest side of a building on a grid.
const MAX_SIDE_CELLS: f32 = 64.0;

#[calls]
impl World {
    /// Adds an agent that blocks a box of its map, centred on its position, until it is destroyed. On a grid, the cells
    /// whose centres are in the box become walls. It is external and pushes nobody.
    #[input]
    pub fn create_building(
        &mut self,
        width: f32,
        height: f32,
        #[flat(name = "agent")] options: &AgentOptions,
    ) -> Result<AgentId> {
        let size = Vec2::new(width, height);
        require(width > 0.0 && height > 0.0 && is_point(size), "width and height", "above 0 and at most 16000000")?;
        require(options.traits.map.is_some(), "a building's map", "given")?;
        let radius = if options.traits.radius == 0.0 { 0.5 * min(width, height) } else { options.traits.radius };
        let traits = AgentTraits { radius, external: true, avoidance: Avoidance::None, ..options.traits };
        self.check_site(traits.map.unwrap_or(MapId::from_raw(0)), options.position, size)?;
        let agent = self.create_agent(&AgentOptions { traits, ..*options })?;
        self.block_site(agent, size).map(|()| agent)
    }

    fn check_site(&self, map: MapId, centre: Vec2, size: Vec2) -> Result<()> {
        require_point("x and y", centre.abs() + size)?;
        match self.map(map)?.grid() {
            Some(grid) if size.max_element() > MAX_SIDE_CELLS * grid.cell_size() => {
                Err(Error::new(ErrorCode::Limit, &["a building is at most 64 cells across"]))
            }
            Some(grid) => require(grid.tiles.lattice.covers(grid.to_cells(centre)), "x and y", "on the building's map"),
            #[cfg(feature = "navmesh")]
            None => self.check_obstacle(map, ObstacleShape::Box(centre, size, 0.0), Vec2::ZERO),
            #[cfg(not(feature = "navmesh"))]
            None => Ok(()),
        }
    }

    fn block_site(&mut self, agent: AgentId, size: Vec2) -> Result<()> {
        let (spot, map) = (self.bodies.spot(agent.0.slot()), MapId(self.bodies.traits[agent.0.slot()].map));
        let mut footprint =
            Footprint { agent: agent.0, size, low: -0.5 * size, high: 0.5 * size, ..Footprint::default() };
        if self.map(map)?.grid().is_some() {
            self.cover_cells(MapId(self.base_of(map)?), spot.point, &mut footprint)?;
        } else {
            #[cfg(feature = "navmesh")]
            {
                let shape = ObstacleShape::Box(spot.point, size, 0.0);
                footprint.obstacle = self.add_obstacle(map, shape, spot.height..=spot.height)?.0;
            }
        }
        self.bodies.footprints.insert(footprint);
        Ok(())
    }

    fn cover_cells(&mut self, map: MapId, centre: Vec2, footprint: &mut Footprint) -> Result<()> {
        let (mut low, mut high) = (Vec2::ZERO, Vec2::ZERO);
        for cell in cells_under(self.grid(map)?, centre, footprint.size) {
            let grid = self.grid(map)?;
            for corner in grid.corners(cell) {
                (low, high) = (low.min(corner - centre), high.max(corner - centre));
            }
            let (tile, offset) = (grid.tiles.get(cell), grid.centre(cell) - centre);
            let own =
                CoveredCell { offset, was_wall: tile.is_wall, was_opaque: tile.is_opaque.unwrap_or(tile.is_wall) };
            let older = self.covering(map, cell).filter(|_| tile.is_wall);
            footprint.cells.push(CoveredCell { offset, ..older.unwrap_or(own) });
            self.set_barrier(map, cell, true, true)?;
        }
        (footprint.low, footprint.high) = (low, high);
        Ok(())
    }

    /// What a building that covers the cell has noted of it.
    fn covering(&self, map: MapId, cell: Cell) -> Option<CoveredCell> {
        let grid = self.grid(map).ok()?;
        let point = grid.centre(cell);
        self.bodies.footprints.all().iter().find_map(|other| {
            let centre = self.bodies.position_of(other.agent)?;
            let is_over = (point - centre).cmpge(other.low).all()
                && (point - centre).cmple(other.high).all()
                && self.base_of(MapId(self.bodies.traits[other.agent.slot()].map)).is_ok_and(|base| base == map.0);
            other
                .cells
                .iter()
                .take_while(|_| is_over)
                .find(|own| grid.cell_under(centre + own.offset) == Some(cell))
                .copied()
        })
    }

    /// Sight follows the walls by itself, unless the game edits the two separately.
    fn set_barrier(&mut self, map: MapId, cell: Cell, is_wall: bool, is_opaque: bool) -> Result<()> {
        let Cell { x, y } = self.grid(map)?.tiles.lattice.address(cell);
        self.edit(map, x, y, &|tile| (tile.is_wall, tile.is_opaque) = (is_wall, tile.is_opaque.and(Some(is_opaque))))
    }

    /// Gives back the ground under a building, but for what another still covers.
    #[inline(never)]
    pub(super) fn free_site(&mut self, agent: AgentId) -> Result<()> {
        let Some(footprint) = self.bodies.footprints.remove(agent.0) else { return Ok(()) };
        #[cfg(feature = "navmesh")]
        if footprint.obstacle.is_some() {
            return self.remove_obstacle(super::ObstacleId(footprint.obstacle));
        }
        let (centre, map) =
            (self.position(agent)?, MapId(self.base_of(MapId(self.bodies.traits[agent.0.slot()].map))?));
        for covered in footprint.cells {
            let cell = self.grid(map)?.cell_under(centre + covered.offset);
            if let Some(cell) = cell.filter(|&cell| self.covering(map, cell).is_none()) {
                self.set_barrier(map, cell, covered.was_wall, covered.was_opaque)?;
            }
        }
        Ok(())
    }

    /// Moves an agent with its footprint, if it is a building. Returns whether it is.
    #[inline(never)]
    pub(super) fn move_building(&mut self, agent: AgentId, point: Vec2, height: Option<f32>) -> Result<bool> {
        let Some(&Footprint { size, .. }) = self.bodies.footprints.of(agent.0) else { return Ok(false) };
        let old = self.bodies.spot(agent.0.slot());
        if old.point != point || height.is_some_and(|height| height != old.height) {
            self.check_site(MapId(self.bodies.traits[agent.0.slot()].map), point, size)?;
            self.free_site(agent)?;
            self.relocate(agent, point, height, true)?;
            self.block_site(agent, size)?;
        }
        Ok(true)
    }
}

impl Grid {
    fn cell_under(&self, point: Vec2) -> Option<Cell> {
        let (lattice, point) = (&self.tiles.lattice, self.to_cells(point));
        lattice.covers(point).then(|| lattice.cell_at(point))
    }

    fn corners(&self, cell: Cell) -> impl Iterator<Item = Vec2> {
        let lattice = &self.tiles.lattice;
        (0..8).map(move |side| self.to_world(lattice.edge(cell, side)[0]))
    }
}

/// The cells whose centres are in a box, and the one under its middle.
fn cells_under(grid: &Grid, centre: Vec2, size: Vec2) -> Vec<Cell> {
    let (lattice, middle, half) = (&grid.tiles.lattice, grid.cell_under(centre), 0.5 * size);
    let corners = [half, -half, half * Vec2::new(1.0, -1.0), half * Vec2::new(-1.0, 1.0)];
    let corners = corners.map(|corner| lattice.cell_at(grid.to_cells(centre + corner)));
    let span = |axis: fn(&Cell) -> i32| {
        let (first, last) = corners.iter().map(axis).fold((i32::MAX, i32::MIN), |(a, b), at| (a.min(at), b.max(at)));
        first - 1..last + 2
    };
    let mut cells = Vec::new();
    for y in span(|cell| cell.y) {
        for cell in span(|cell| cell.x).map(|x| Cell::new(x, y)) {
            // A centre on the box's edge counts on two of its sides only, so a box of whole cells covers that many.
            let offset = grid.centre(cell) - centre - 1e-4 * grid.cell_size();
            let is_under = offset.abs().cmplt(half).all() || Some(cell) == middle;
            if is_under && grid.cell_under(grid.centre(cell)).is_some() {
                cells.push(cell);
            }
        }
    }
    cells
}
