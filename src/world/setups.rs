//! Long set-up calls in slices, for a loading screen.
//!
//! Only finishing one changes the simulation, and that first does whatever is left. So slices may be of any size on each
//! device, and a snapshot holds only what was asked for.

#[cfg(any(feature = "navmesh", feature = "platformer"))]
use super::Link;
use super::{MapId, SetupId, World};
use crate::base::budget::{Meter, TICKS_PER_UNIT};
use crate::base::codec::{stored, stored_enum};
use crate::base::error::{Result, require};
use crate::base::flat::calls;
use crate::base::shift::Shift;
use crate::grid::{Grid, GridOptions, Tiles};
#[cfg(feature = "fast-search")]
use crate::grid::{Preparation, Preparer};
use crate::map::{Map, MapKind, Maps};
#[cfg(feature = "navmesh")]
use crate::navmesh::{NavMesh, NavMeshOptions};
#[cfg(feature = "platformer")]
use crate::platformer::{Level, LinkFinder};

/// What was asked for.
pub(super) enum Task {
    Grid(Tiles),
    #[cfg(feature = "navmesh")]
    NavMesh(NavMeshOptions, Vec<Link>),
    #[cfg(feature = "fast-search")]
    Preparation(crate::base::handle::Handle, Preparation),
    #[cfg(feature = "platformer")]
    Platformer(Level),
}
stored_enum!(Task {
    0 => Grid(a),
#[cfg(feature = "navmesh")]
    1 => NavMesh(a, b),
#[cfg(feature = "fast-search")]
    2 => Preparation(a, b),
    #[cfg(feature = "platformer")]
    3 => Platformer(a),
});

impl Default for Task {
    fn default() -> Self {
        Self::Grid(Tiles::default())
    }
}

/// What has been done so far.
#[derive(Default)]
struct Work {
    map: Option<Map>,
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
    fn shift(&mut self, by: glam::Vec2) {
        self.work = None;
        match &mut self.task {
            Task::Grid(tiles) => tiles.shift(by),
            #[cfg(feature = "navmesh")]
            Task::NavMesh(options, links) => {
                options.shift(by);
                links.shift(by);
            }
            #[cfg(feature = "fast-search")]
            Task::Preparation(..) => {}
            #[cfg(feature = "platformer")]
            Task::Platformer(level) => level.shift(by),
        }
    }
}

impl Setup {
    /// Returns the work, and the share of it that is done. After a refusal, it starts again.
    #[cfg_attr(not(feature = "fast-search"), allow(unused_variables))]
    fn advance(&mut self, maps: &mut Maps, meter: &mut Meter) -> Result<(Box<Work>, f32)> {
        let (is_new, mut work) = (self.work.is_none(), self.work.take().unwrap_or_default());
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
        };
        Ok((work, share))
    }
}

#[calls]
impl World {
    /// Begins [`create_grid`](Self::create_grid), for [`step_setup`](Self::step_setup) to carry out.
    #[input(native)]
    pub fn start_grid(&mut self, options: &GridOptions) -> Result<SetupId> {
        self.start_setup(Task::Grid(Tiles::new(options)?))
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

    /// Does what is left of a setup at once, frees its handle, and returns the map that it has made or prepared.
    #[input]
    pub fn finish_setup(&mut self, setup: SetupId) -> Result<MapId> {
        let mut taken = std::mem::take(self.setups.require_mut("setup", setup.0)?);
        let map = self.complete(&mut taken);
        *self.setups.require_mut("setup", setup.0)? = taken;
        map.and_then(|map| self.cancel_setup(setup).map(|()| map))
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
            Task::Platformer(_) => self.add_linked_map(map, &work.finder.links.iter().map(one_way).collect::<Vec<_>>()),
        }
    }
}

#[cfg(feature = "platformer")]
fn one_way(&crate::paths::Crossing { kind, from, to, cost, .. }: &crate::paths::Crossing) -> Link {
    Link { kind, one_way: true, cost: Some(cost), ..Link::new(from, to) }
}
