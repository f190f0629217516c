//! The game's own flow fields, and the questions that a tower defence asks of them.

use glam::Vec2;

use super::{AgentId, FieldId, MapId, World};
use crate::base::error::{Result, require, require_length, require_point};
use crate::base::flat::{Flat, calls};
use crate::grid::{Cell, Field, Grid};
use crate::map::Map;
use crate::motion::MoveOptions;
use crate::paths::{Client, Path, PathOptions, Spot};

const MAX_POINTS: usize = 4096;
/// What `ways_of` gives for an agent that lacks neither.
const BOTH_WAYS: u8 = 0b11;

/// What would come of building on some cells.
#[derive(Clone, Debug, Default, PartialEq, Flat)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "camelCase"))]
#[flat(result)]
#[non_exhaustive]
pub struct Placement {
    /// Every cell is floor on the map.
    #[flat(name = "onFloor")]
    pub is_on_floor: bool,
    /// The numbers of the spawns from which no exit could be reached.
    pub cut_spawns: Vec<u32>,
    /// The agents that would lose their way to where they were sent, or that have a speed and could no longer reach an
    /// exit. That includes any that stand on the cells, and those of the map's other movement classes.
    pub cut_agents: Vec<AgentId>,
    /// The route that would lead from each spawn, cell by cell, if those were asked for.
    pub routes: Vec<Path>,
}

impl Placement {
    /// Whether the cells are floor, and building on them would cut nobody off.
    pub fn is_allowed(&self) -> bool {
        self.is_on_floor && self.cut_spawns.is_empty() && self.cut_agents.is_empty()
    }
}

fn require_points(name: &str, points: &[Vec2]) -> Result<()> {
    require(points.len() <= MAX_POINTS, name, "at most 4096 points")?;
    points.iter().try_for_each(|&point| require_point(name, point))
}

pub(super) fn check_field(grid: &Grid, exits: &[Vec2], radius: f32) -> Result<()> {
    require_points("exits", exits)?;
    require_length("radius", radius)?;
    let is_inside = |&exit: &Vec2| grid.tiles.lattice.covers(grid.to_cells(exit));
    require(!exits.is_empty() && exits.iter().all(is_inside), "exits", "at least one point, and all on the map")
}

#[calls]
impl World {
    /// Adds a field that leads bodies of `radius` to the nearest exit. It is built at once, outside the budget. After an
    /// edit it is built again within the budget, and agents follow the old one until the new one is whole.
    #[input]
    pub fn create_flow_field(&mut self, map: MapId, exits: &[Vec2], radius: f32) -> Result<FieldId> {
        let grid = self.maps.require_mut("map", map.0)?.require_grid_mut()?;
        check_field(grid, exits, radius)?;
        grid.admit(radius)?;
        self.motion.create_field(map.0, radius, exits, Field::default(), &self.maps).map(FieldId)
    }

    /// Frees a field. Those who follow it stop as cancelled.
    #[input]
    pub fn destroy_flow_field(&mut self, field: FieldId) -> Result<()> {
        self.motion.destroy_field(field.0, &self.bodies).map(|()| self.post_stops())
    }

    /// Sends the agent to the field's nearest exit. While it can reach none, it stands and waits for a way to open.
    #[input]
    pub fn follow_field(&mut self, agent: AgentId, field: FieldId, options: MoveOptions) -> Result<()> {
        let (slot, made) = (self.mobile_slot(agent, options)?, self.motion.exit_field(field.0)?);
        let (body, grid) = (self.bodies.traits[slot], self.grid(MapId(made.map))?);
        require(body.map == made.map, "agent", "on the field's map")?;
        require(
            grid.layer(body.radius).size <= grid.layer(made.radius).size,
            "agent",
            "no wider than the field's radius allows",
        )?;
        self.motion.send_down(slot, &self.bodies, &self.maps, field.0, options);
        Ok(())
    }

    /// The unit vector that a field leads along at a point, and the cost left from there, which is infinite if no exit
    /// can be reached.
    pub fn sample_field(&self, field: FieldId, point: Vec2) -> Result<(Vec2, f32)> {
        require_point("x and y", point)?;
        self.motion.sample_field(field.0, point, &self.maps)
    }

    /// Says what would come of making walls of `cells`, which are columns and rows. It changes nothing.
    #[export]
    pub fn check_placement(
        &mut self,
        field: FieldId,
        cells: &[[i32; 2]],
        spawns: &[Vec2],
        #[flat(name = "routes")] wants_routes: bool,
    ) -> Result<Placement> {
        require_points("spawns", spawns)?;
        require(cells.len() <= MAX_POINTS, "footprint", "at most 4096 cells")?;
        let map = self.motion.exit_field(field.0)?.map;
        let (mut placement, mut built) = (Placement { is_on_floor: true, ..Placement::default() }, Vec::new());
        let base = self.base_of(MapId(map))?;
        let tiles = &self.grid(MapId(map))?.tiles;
        for &[column, row] in cells {
            match tiles.lattice.cell(Cell::new(column, row)).filter(|&cell| !tiles.is_wall(cell)) {
                Some(cell) if !built.contains(&cell) => built.push(cell),
                cell => placement.is_on_floor &= cell.is_some(),
            }
        }
        // The walls go up on the map and on each of its movement classes that they would stop.
        let mut flips = Vec::new();
        for slot in 0..self.maps.slots() {
            let view = self.maps.handle_at(slot);
            let is_stopped =
                |other: &&mut Map| view == map || view == base || other.base == base && !other.class.crosses_walls;
            let Some(grid) = self.maps.get_mut(view).filter(is_stopped).and_then(|view| view.kind.grid_mut()) else {
                continue;
            };
            for &cell in &built {
                if !grid.tiles.is_wall(cell) {
                    grid.try_flip(cell);
                    flips.push((view, cell));
                }
            }
        }
        let mut doubtful = Vec::new();
        let judged = self.judge_placement(field, spawns, wants_routes, &mut placement).and_then(|()| {
            for slot in self.bodies.live_slots() {
                let own = self.bodies.traits[slot].map;
                if own == base || self.maps.get(own).is_some_and(|own| own.base == base) {
                    doubtful.extend(Some((slot, self.ways_of(slot, field)?)).filter(|way| way.1 != BOTH_WAYS));
                }
            }
            Ok(())
        });
        for &(view, cell) in flips.iter().rev() {
            self.maps.require_mut("map", view)?.require_grid_mut()?.try_flip(cell);
        }
        judged?;
        // Most agents lack no way, and so need not be asked what they had before.
        for (slot, after) in doubtful {
            if self.ways_of(slot, field)? & !after != 0 {
                placement.cut_agents.push(AgentId(self.bodies.handle(slot)));
            }
        }
        Ok(placement)
    }

    /// One bit for whether the agent has a way to where it was sent, and one for whether it could walk to an exit.
    fn ways_of(&self, slot: usize, field: FieldId) -> Result<u8> {
        let (body, exits) = (self.bodies.traits[slot], &self.motion.exit_field(field.0)?.exits);
        let (map, from) = (self.maps.require("map", body.map)?, self.bodies.spot(slot));
        let has_way = self.motion.has_way(slot, &self.bodies, map);
        let can_leave = has_way && self.motion.follows(slot, field.0)
            || self.motion.has_speed(slot) && exits.iter().any(|&exit| map.connects(from, exit.into(), body.radius));
        Ok(u8::from(has_way) | u8::from(can_leave) << 1)
    }

    fn judge_placement(
        &mut self,
        field: FieldId,
        spawns: &[Vec2],
        wants_routes: bool,
        placement: &mut Placement,
    ) -> Result<()> {
        let field = self.motion.exit_field(field.0)?;
        let (handle, map) = (MapId(field.map), self.maps.require("map", field.map)?);

        for (number, &spawn) in spawns.iter().enumerate() {
            if !field.serves(map.require_grid()?, spawn) {
                placement.cut_spawns.push(number as u32);
            }
        }
        let exits: Vec<Spot> = field.exits.iter().map(|&exit| exit.into()).collect();
        let options = PathOptions { smooth: false, radius: field.radius, ..PathOptions::default() };
        for &spawn in spawns.iter().filter(|_| wants_routes) {
            // As a sliced search it stays out of the cache, which does not know of the trial.
            placement.routes.push(self.search_now(Client::Sliced, handle, spawn.into(), &exits, options)?.clone());
        }
        Ok(())
    }
}
