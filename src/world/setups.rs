//! Long set-up calls in slices, for a loading screen.
//!
//! Only finishing one changes the simulation, and that first does whatever is left. So slices may be of any size on each
//! device, and a snapshot holds only what was asked for.

use glam::Vec2;

#[cfg(any(feature = "navmesh", feature = "platformer"))]
use super::Link;
use super::fields::check_field;
#[cfg(feature = "endless")]
use super::scrolling::successors;
use super::{FieldId, MapId, SetupId, World};
use crate::base::budget::{Meter, TICKS_PER_UNIT};
use crate::base::codec::{stored, stored_enum};
use crate::base::error::{Result, require};
use crate::base::flat::calls;
use crate::base::handle::Handle;
use crate::base::hash::fold;
use crate::base::math::min;
use crate::base::shift::Shift;
use crate::grid::{Cell, Congestion, Field, FieldBuilder, Grid, GridOptions, Ground, Layer, Tiles};
#[cfg(feature = "endless")]
use crate::grid::{GridCells, OwnedCells};
#[cfg(feature = "fast-search")]
use crate::grid::{Preparation, Preparer};
use crate::map::{Map, MapKind, Maps};
#[cfg(feature = "navmesh")]
use crate::navmesh::{NavMesh, NavMeshOptions};
use crate::paths::MovementClass;
#[cfg(feature = "platformer")]
use crate::platformer::{Level, LinkFinder};

/// What was asked for.
pub(super) enum Task {
    Grid(Tiles),
    #[cfg(feature = "navmesh")]
    NavMesh(NavMeshOptions, Vec<Link>),
    #[cfg(feature = "fast-search")]
    Preparation(Handle, Preparation),
    #[cfg(feature = "platformer")]
    Platformer(Level),
    MovementClass(Handle, MovementClass),
    /// The map, the exits and the radius.
    FlowField(Handle, Vec<Vec2>, f32),
    #[cfg(feature = "endless")]
    Scroll(Handle, (i32, i32), OwnedCells),
}
stored_enum!(Task {
    0 => Grid(a),
    #[cfg(feature = "navmesh")]
    1 => NavMesh(a, b),
    #[cfg(feature = "fast-search")]
    2 => Preparation(a, b),
    #[cfg(feature = "platformer")]
    3 => Platformer(a),
    4 => MovementClass(a, b),
    5 => FlowField(a, b, c),
    #[cfg(feature = "endless")]
    6 => Scroll(a, b, c),
});

impl Default for Task {
    fn default() -> Self {
        Self::Grid(Tiles::default())
    }
}

impl Task {
    /// A digest of the maps that the work rests on, if any.
    fn basis(&self, maps: &Maps) -> u64 {
        let (own, with_views) = match *self {
            Self::MovementClass(map, _) | Self::FlowField(map, ..) => (map, false),
            #[cfg(feature = "endless")]
            Self::Scroll(map, ..) => (map, true),
            _ => return 0,
        };
        let mut digest = 0;
        for handle in (0..maps.slots()).map(|slot| maps.handle_at(slot)) {
            if let Some(map) = maps.get(handle).filter(|map| handle == own || with_views && map.base == own) {
                digest = [handle.0.into(), map.version().into(), map.hash()].into_iter().fold(digest, fold);
            }
        }
        digest
    }
}

/// What has been done so far.
#[derive(Default)]
struct Work {
    /// The [basis](Task::basis) of its task when it began.
    basis: u64,
    map: Option<Map>,
    layer: Option<Box<Layer>>,
    builder: FieldBuilder,
    field: Field,
    /// The ticks spent on that.
    spent: u64,
    #[cfg(feature = "endless")]
    successors: Vec<(Handle, Grid)>,
    #[cfg(feature = "fast-search")]
    preparer: Preparer,
    #[cfg(feature = "platformer")]
    finder: LinkFinder,
}

#[derive(Default)]
pub struct Setup {
    task: Task,
    work: Option<Box<Work>>,
}
stored!(Setup { task } skip { work });

impl Shift for Setup {
    /// Its work starts again.
    fn shift(&mut self, by: Vec2) {
        self.work = None;
        match &mut self.task {
            Task::Grid(tiles) => tiles.shift(by),
            #[cfg(feature = "navmesh")]
            Task::NavMesh(options, links) => {
                options.shift(by);
                links.shift(by);
            }
            #[cfg(feature = "platformer")]
            Task::Platformer(level) => level.shift(by),
            Task::FlowField(_, exits, _) => exits.shift(by),
            _ => {}
        }
    }
}

impl Setup {
    /// Returns the work, and the share of it that is done. After a refusal or an edit of its map, it starts again.
    fn advance(&mut self, maps: &mut Maps, meter: &mut Meter) -> Result<(Box<Work>, f32)> {
        let basis = self.task.basis(maps);
        let work = self.work.take().filter(|work| work.basis == basis);
        let (is_new, mut work) = (work.is_none(), work.unwrap_or_default());
        work.basis = basis;
        let share = match &mut self.task {
            Task::Grid(tiles) => {
                let mut grid = Grid::new(if is_new { tiles.clone() } else { Tiles::default() });
                require(!is_new || grid.check_stored(), "setup", "one that is whole")?;
                work.map.get_or_insert(Map::new(MapKind::Grid(grid))).build(meter)?
            }
            #[cfg(feature = "navmesh")]
            Task::NavMesh(options, _) => {
                work.map.get_or_insert_with(|| Map::new(MapKind::Mesh(NavMesh::new(options.clone())))).build(meter)?
            }
            #[cfg(feature = "fast-search")]
            Task::Preparation(map, preparation) => {
                work.preparer.advance(maps.require_mut("map", *map)?.require_grid_mut()?, *preparation, meter)?
            }
            #[cfg(feature = "platformer")]
            Task::Platformer(level) => {
                level.build()?;
                let found = work.finder.advance(level, meter)?;
                if found == 1.0 && work.map.is_none() {
                    work.map = Some(Map::for_platformer(level.clone())?);
                }
                0.875 * found + 0.125 * work.map.as_mut().map_or(Ok(0.0), |map| map.build(meter))?
            }
            Task::MovementClass(handle, class) => {
                let map = maps.require("map", *handle)?;
                class.check().and(require(!map.base.is_some(), "setup", "one that is whole"))?;
                work.map.get_or_insert_with(|| map.seen_by(*handle, class)).build(meter)?
            }
            Task::FlowField(map, exits, radius) => {
                work.advance_field(maps.require_mut("map", *map)?.require_grid_mut()?, exits, *radius, meter)?
            }
            #[cfg(feature = "endless")]
            Task::Scroll(map, (columns, rows), entering) => {
                if is_new {
                    work.successors = successors(maps, *map, Cell::new(*columns, *rows), entering.borrow())?;
                }
                let count = work.successors.len() as f32;
                work.successors.iter_mut().map(|(_, grid)| grid.build(meter)).sum::<f32>() / count
            }
        };
        Ok((work, share))
    }
}

impl Work {
    fn advance_field(&mut self, grid: &mut Grid, exits: &[Vec2], radius: f32, meter: &mut Meter) -> Result<f32> {
        if !self.builder.is_building() && !self.field.is_built() {
            check_field(grid, exits, radius)?;
            if grid.admit_in_slices(radius, &mut self.layer, meter)? < 1.0 {
                return Ok(0.0);
            }
            self.builder.start(grid, grid.layer(radius), Cell::default(), exits);
        }
        if !self.field.is_built() {
            let (ground, before) =
                (Ground { grid, layer: grid.layer(radius), congestion: &Congestion::default() }, meter.spent());
            self.builder.advance(ground, &mut self.field, meter);
            self.spent += meter.spent() - before;
        }
        // How far the floor reaches is known only at the end.
        Ok(if self.field.is_built() {
            1.0
        } else {
            min(self.spent as f32 / FieldBuilder::full_cost(grid) as f32, 0.99)
        })
    }
}

#[calls]
impl World {
    /// Begins [`create_grid`](Self::create_grid), for [`step_setup`](Self::step_setup) to carry out.
    #[input(native)]
    pub fn start_grid(&mut self, options: &GridOptions) -> Result<SetupId> {
        self.start_setup(Task::Grid(Tiles::new(options)?))
    }

    /// Begins [`create_movement_class`](Self::create_movement_class). An edit of the map meanwhile starts the work again.
    #[input]
    pub fn start_movement_class(
        &mut self,
        map: MapId,
        #[flat(name = "options")] class: &MovementClass,
    ) -> Result<SetupId> {
        self.start_checked(Task::MovementClass(self.base_of(map)?, class.clone()))
    }

    /// Begins [`create_flow_field`](Self::create_flow_field), to end with [`finish_flow_field`](Self::finish_flow_field).
    /// An edit of the map meanwhile starts the work again.
    #[input]
    pub fn start_flow_field(&mut self, map: MapId, exits: &[Vec2], radius: f32) -> Result<SetupId> {
        self.start_checked(Task::FlowField(map.0, exits.to_vec(), radius))
    }

    /// Begins [`scroll_grid`](Self::scroll_grid). The grid stays where it is until the setup is finished, and an edit of
    /// it meanwhile starts the work again.
    #[cfg(feature = "endless")]
    #[input]
    pub fn start_scroll(&mut self, map: MapId, columns: i32, rows: i32, entering: GridCells) -> Result<SetupId> {
        self.start_checked(Task::Scroll(self.base_of(map)?, (columns, rows), OwnedCells::new(entering)))
    }

    /// An empty first slice refuses what is wrong with the task.
    pub(super) fn start_checked(&mut self, task: Task) -> Result<SetupId> {
        let mut setup = Setup { task, work: None };
        setup.work = Some(setup.advance(&mut self.maps, &mut Meter::new(0))?.0);
        self.setups.insert("setups", setup).map(SetupId)
    }

    pub(super) fn start_setup(&mut self, task: Task) -> Result<SetupId> {
        self.setups.insert("setups", Setup { task, work: None }).map(SetupId)
    }

    /// Does about this many work units of a setup. Returns the share that is done, which is 1 at the end.
    #[export]
    pub fn step_setup(&mut self, setup: SetupId, work: u32) -> Result<f32> {
        require(work > 0, "work", "at least 1")?;
        let setup = self.setups.require_mut("setup", setup.0)?;
        let (work, share) =
            setup.advance(&mut self.maps, &mut Meter::new(u64::from(work) * u64::from(TICKS_PER_UNIT)))?;
        setup.work = Some(work);
        Ok(share)
    }

    /// Does what is left of a setup at once, frees its handle, and returns the map that it has made or changed.
    #[input]
    pub fn finish_setup(&mut self, setup: SetupId) -> Result<MapId> {
        let mut taken = std::mem::take(self.setups.require_mut("setup", setup.0)?);
        let map = self.complete(&mut taken);
        *self.setups.require_mut("setup", setup.0)? = taken;
        map.and_then(|map| self.cancel_setup(setup).map(|()| map))
    }

    /// The same, for a setup from [`start_flow_field`](Self::start_flow_field).
    pub fn finish_flow_field(&mut self, setup: SetupId) -> Result<FieldId> {
        let is_field = matches!(self.setups.require("setup", setup.0)?.task, Task::FlowField(..));
        require(is_field, "setup", "one of a flow field")?;
        self.finish_setup(setup).map(|made| FieldId(made.0))
    }

    /// Abandons a setup, and frees its handle.
    #[input]
    pub fn cancel_setup(&mut self, setup: SetupId) -> Result<()> {
        self.setups.remove("setup", setup.0).map(drop)
    }

    /// Does a whole task at once.
    #[cfg(feature = "platformer")]
    pub(super) fn carry_out(&mut self, task: Task) -> Result<MapId> {
        self.complete(&mut Setup { task, work: None })
    }

    fn complete(&mut self, setup: &mut Setup) -> Result<MapId> {
        let work = setup.advance(&mut self.maps, &mut { Meter::UNLIMITED })?.0;
        let map = work.map.unwrap_or_default();
        match &setup.task {
            Task::Grid(_) => self.add_map(map),
            #[cfg(feature = "navmesh")]
            Task::NavMesh(_, links) => self.add_linked_map(map, links),
            #[cfg(feature = "fast-search")]
            Task::Preparation(map, preparation) => {
                let grid = self.maps.require_mut("map", *map)?.require_grid_mut()?;
                work.preparer.finish(grid, *preparation).map(|()| MapId(*map))
            }
            #[cfg(feature = "platformer")]
            Task::Platformer(_) => {
                self.add_with_priced_links(map, &work.finder.links.iter().map(one_way).collect::<Vec<_>>())
            }
            Task::MovementClass(..) => self.add_view(map),
            Task::FlowField(map, exits, radius) => {
                self.motion.create_field(*map, *radius, exits, work.field, &self.maps).map(MapId)
            }
            #[cfg(feature = "endless")]
            &Task::Scroll(map, (columns, rows), _) => {
                self.finish_scroll(map, Cell::new(columns, rows), work.successors).map(|()| MapId(map))
            }
        }
    }
}

#[cfg(feature = "platformer")]
fn one_way(&crate::paths::Crossing { kind, from, to, cost, .. }: &crate::paths::Crossing) -> Link {
    Link { kind, one_way: true, cost: Some(cost), ..Link::new(from, to) }
}
