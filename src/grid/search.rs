//! One request for a path on a grid, from checking its ends to the finished line. Every phase can be sliced.

use glam::Vec2;

use super::Grid;
use super::astar::{AStar, Record, Successors};
use super::cell::{Cell, cluster_of};
use super::lattice::UNIT;
use super::layer::Layer;
use super::nearest::NearestSearch;
use super::path_builder::{PathBuilder, Progress};
use super::route_cache::{Key, RouteCache, RouteNode};
use super::tolls::Tolls;
use crate::base::budget::Meter;
use crate::base::codec::{stored, stored_enum};
use crate::paths::{Client, Path, PathMethod, PathRequest, PathStatus};

/// What a hurried search multiplies its estimates by. Its route is usually 7% longer than the shortest.
const GREED: f64 = 1.5;
/// The same for a search with tolls, which the estimates know nothing of.
const TOLLED_GREED: f64 = 1.2;

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Begin,
    /// Looking for the nearest place to a goal that cannot be reached.
    Approach(NearestSearch),
    Search,
    /// Walking back from the goal; holds the record reached.
    Trace(u32),
    Build,
    Done,
}
stored_enum!(Phase { 0 => Begin, 1 => Approach(a), 2 => Search, 3 => Trace(a), 4 => Build, 5 => Done });

/// What the phases work on.
pub struct Job<'a> {
    pub grid: &'a Grid,
    pub layer: &'a Layer,
    pub request: &'a PathRequest,
    pub path: &'a mut Path,
    pub meter: &'a mut Meter,
}

impl Job<'_> {
    /// The node for a point, or why there is none.
    fn entry(&self, point: Vec2, blocked: PathStatus) -> Result<Cell, PathStatus> {
        let point = self.grid.to_cells(point);
        let why = if self.layer.lattice.covers(point) { blocked } else { PathStatus::OutOfBounds };
        self.layer.entry(&self.grid.tiles, point).ok_or(why)
    }

    fn goal_entry(&self, goal: usize) -> Result<Cell, PathStatus> {
        self.entry(self.request.goals[goal].point, PathStatus::GoalBlocked)
    }

    fn fail(&mut self, status: PathStatus) -> Phase {
        self.path.reset(status);
        Phase::Done
    }
}

#[derive(Clone, Default)]
pub struct GridSearch {
    phase: Phase,
    /// The version of the map that the work so far has seen.
    version: u32,
    /// An edit has spoilt a faster method, so this request now gets plain A*, which takes edits in its stride.
    is_plain: bool,
    start: Cell,
    goal: Cell,
    key: Key,
    search: AStar,
    drawing: PathBuilder,
    cache: RouteCache,
    /// False after a restore. A search may outlive its map, so it is checked when it is next given one.
    is_checked: bool,
}
stored!(GridSearch { phase, version, is_plain, start, goal, key, search, drawing, cache } skip { is_checked });

impl GridSearch {
    /// Makes ready for a new request, keeping the memory of the last.
    pub fn restart(&mut self) {
        (self.phase, self.is_plain, self.key) = (Phase::Begin, false, Key::default());
    }

    pub fn tolls_mut(&mut self) -> &mut Tolls {
        &mut self.search.tolls
    }

    /// Its search, unless that is still the last request's.
    #[cfg(feature = "inspection")]
    pub(super) fn search(&self) -> Option<&AStar> {
        (self.key != Key::default()).then_some(&self.search)
    }

    /// Returns true once `path` holds the result. The grid must be prepared for the radius.
    pub fn advance(&mut self, grid: &Grid, request: &PathRequest, path: &mut Path, meter: &mut Meter) -> bool {
        let job = &mut Job { grid, layer: grid.layer(request.options.radius), request, path, meter };
        if !std::mem::replace(&mut self.is_checked, true) && !self.can_go_on(job) {
            self.phase = Phase::Begin;
        }
        self.catch_up(job);
        loop {
            self.phase = match self.phase {
                Phase::Done => return true,
                Phase::Begin => self.begin(job),
                Phase::Approach(ref mut nearest) => {
                    if !nearest.advance(job.layer, job.meter) {
                        return false;
                    }
                    // Of equally near places, the search takes the cheapest to reach.
                    self.search.reset(job.layer, job.meter);
                    for &goal in
                        if nearest.found().is_empty() { std::slice::from_ref(&self.start) } else { nearest.found() }
                    {
                        self.search.add_goal(job.layer, goal);
                    }
                    self.set_out(job)
                }
                Phase::Search => match self.search.advance(&grid.tiles, job.layer, job.meter) {
                    None => return false,
                    Some(Some(goal)) => self.arrive(job, goal),
                    Some(None) => self.give_up(job),
                },
                Phase::Trace(_) if job.meter.is_spent() => return false,
                Phase::Trace(record) => self.trace(job, record),
                Phase::Build => match self.drawing.advance(job, &self.search.tolls) {
                    Progress::Paused => return false,
                    Progress::Blocked => {
                        // Or it could be given the same route for ever.
                        self.cache.clear();
                        Phase::Begin
                    }
                    Progress::Done => Phase::Done,
                },
            }
        }
    }

    fn can_go_on(&self, Job { layer, request, path, .. }: &Job) -> bool {
        let is_whole = match &self.phase {
            Phase::Begin | Phase::Done => false,
            Phase::Approach(nearest) => nearest.fits(layer),
            Phase::Search | Phase::Trace(_) => self.search.fits(layer),
            Phase::Build => self.drawing.is_whole(),
        };
        is_whole
            && layer.contains(self.start)
            && path.goal < request.goals.len()
            && path.links.iter().all(|link| link.point < path.points.len())
    }

    /// Takes in the edits made since the last slice. Starting again after each would never finish on a busy map.
    fn catch_up(&mut self, job: &mut Job) {
        let (grid, layer, version) = (job.grid, job.layer, std::mem::replace(&mut self.version, job.grid.version()));
        if version == self.version || matches!(self.phase, Phase::Begin | Phase::Done) {
            return;
        }
        let is_searching = matches!(self.phase, Phase::Search);
        let mut holds = grid.edits_since(version).is_some();
        if is_searching && self.search.successors == Successors::Jumps {
            // Its route would still be a route, which is enough for an agent, but it might not be the shortest.
            self.is_plain = matches!(job.request.client, Client::Sliced | Client::Direct) || !grid.tiles.is_uniform();
            holds &= !self.is_plain;
        }
        for cell in grid.edits_since(version).into_iter().flatten() {
            job.meter.spend(8);
            if grid.tiles.is_wall(cell) {
                holds &= !(matches!(self.phase, Phase::Build) && self.drawing.touches(job, cell));
            } else if is_searching && self.search.successors != Successors::Jumps {
                self.search.reopen_around(&grid.tiles, layer, cell);
            }
        }
        let leads = |goal| layer.leads(self.start, goal);
        let goal_opened = || job.path.status == PathStatus::Partial && job.goal_entry(job.path.goal).is_ok_and(leads);
        if !holds
            || !matches!(self.phase, Phase::Approach(..))
                && (!leads(self.goal) || job.request.occupied.is_empty() && goal_opened())
        {
            self.phase = Phase::Begin;
        }
    }

    fn begin(&mut self, job: &mut Job) -> Phase {
        let (request, layer) = (job.request, job.layer);
        job.meter.spend(8 * request.goals.len() as u32);
        job.path.reset(PathStatus::Found);
        self.start = match job.entry(request.from.point, PathStatus::StartBlocked) {
            Ok(start) => start,
            Err(status) => return job.fail(status),
        };
        let (reach, mut is_reachable) = (layer.reach(self.start), false);
        for goal in 0..request.goals.len() {
            if let Some(node) = job.goal_entry(goal).ok().filter(|&node| reach.includes(node)) {
                if !std::mem::replace(&mut is_reachable, true) {
                    self.search.reset(layer, job.meter);
                }
                self.search.add_goal(layer, node);
            }
        }
        if is_reachable {
            return self.set_out(job);
        }
        if !request.options.partial {
            return job.fail(job.goal_entry(0).err().unwrap_or(PathStatus::Unreachable));
        }
        (job.path.status, job.path.goal) = (PathStatus::Partial, request.nearest_goal());
        Phase::Approach(NearestSearch::new(job.grid.to_cells(request.goals[job.path.goal].point), Some(self.start)))
    }

    /// Starts the search, once its goals have been added.
    fn set_out(&mut self, job: &mut Job) -> Phase {
        let (tiles, layer, options) = (&job.grid.tiles, job.layer, job.request.options);
        self.goal = self.search.goal();
        let is_free = job.request.occupied.is_empty() && self.search.tolls.is_empty();
        let is_simple = self.search.goals().count() == 1 && is_free;
        let successors = match options.method {
            _ if self.is_plain => Successors::Steps,
            PathMethod::Hierarchical if is_free => Successors::Portals,
            PathMethod::Auto | PathMethod::Jps if is_simple && tiles.is_uniform() => Successors::Jumps,
            _ => Successors::Steps,
        };
        // The game's sliced searches go without, or how many slices one takes would depend on those before it.
        let map = if is_simple && job.request.client != Client::Sliced { job.request.map.0 } else { 0 };
        // A greedy search of jump points can miss a route, so after giving up it tries again in earnest.
        let is_hurried = job.request.client == Client::HurriedAgent && !self.is_plain;
        let manner = (layer.size << 3) as u32 | u32::from(is_hurried) << 2 | successors as u32;
        self.key = [map, self.version, manner, self.start.pack(), self.goal.pack()];
        self.drawing.turns.clear();
        if let Some(turns) = self.cache.get(&self.key) {
            self.drawing.turns.extend_from_slice(turns);
            return self.build(job);
        }
        self.bar_occupied(layer, job.request);
        self.search.greed = if is_hurried {
            GREED
        } else if self.search.tolls.is_empty() || self.is_plain {
            1.0
        } else {
            TOLLED_GREED
        };
        self.search.begin(tiles, layer, self.start, successors, job.meter);
        Phase::Search
    }

    fn arrive(&mut self, job: &mut Job, mut record: u32) -> Phase {
        self.goal = Cell::unpack(self.search.records[record as usize].node);
        if !cfg!(feature = "fast-search") || self.search.successors != Successors::Portals {
            return Phase::Trace(record);
        }
        // Search again, step by step, in just the clusters that this route passes through.
        let (size, mut corridor) = (job.layer.lattice.size, std::mem::take(&mut self.search.corridor));
        corridor.resize(cluster_of(size, size) + 1, false);
        for _ in 0..self.search.records.len() {
            let Some(passed) = self.search.records.get(record as usize) else { break };
            (corridor[cluster_of(Cell::unpack(passed.node), size)], record) = (true, passed.parent);
        }
        self.search.reset(job.layer, job.meter);
        self.search.corridor = corridor;
        self.search.add_goal(job.layer, self.goal);
        self.search.begin(&job.grid.tiles, job.layer, self.start, Successors::Steps, job.meter);
        Phase::Search
    }

    /// The ends were connected, so either an edit is to blame or others stand in the way.
    fn give_up(&mut self, job: &mut Job) -> Phase {
        if self.key[1] != self.version || self.search.greed > 1.0 {
            self.is_plain = true;
            return Phase::Begin;
        }
        let distance = |record: &Record| job.layer.lattice.distance(Cell::unpack(record.node), self.goal);
        let nearest = self
            .search
            .reached()
            .reduce(|a, b| if (distance(b.1), b.1.cost) < (distance(a.1), a.1.cost) { b } else { a });
        match nearest.filter(|_| job.request.options.partial) {
            Some((record, _)) => {
                job.path.status = PathStatus::Partial;
                Phase::Trace(record as u32)
            }
            None => job.fail(PathStatus::Unreachable),
        }
    }

    fn trace(&mut self, job: &mut Job, mut record: u32) -> Phase {
        while let Some(&Record { node, parent, link, .. }) = self.search.records.get(record as usize) {
            if job.meter.is_spent() {
                return Phase::Trace(record);
            }
            if self.drawing.turns.len() > self.search.records.len() {
                // Only an edited snapshot leads in a circle.
                return Phase::Begin;
            }
            job.meter.spend(1);
            self.drawing.turns.push(RouteNode { node, link });
            record = parent;
        }
        if self.key[0] != 0 {
            self.cache.put(self.key, &self.drawing.turns);
        }
        self.build(job)
    }

    fn build(&mut self, job: &mut Job) -> Phase {
        if job.path.status == PathStatus::Found {
            job.path.goal =
                (0..job.request.goals.len()).find(|&goal| job.goal_entry(goal) == Ok(self.goal)).unwrap_or(0);
        }
        self.drawing.start(job.request.from.point);
        Phase::Build
    }

    /// Visits every node that can be reached within a cost. Costs are in world units.
    pub fn flood(&mut self, grid: &Grid, request: &PathRequest, limit: f32, visit: &mut dyn FnMut(Cell, f32)) {
        let (tiles, layer, meter) = (&grid.tiles, grid.layer(request.options.radius), &mut { Meter::UNLIMITED });
        let Some(start) = layer.entry(tiles, grid.to_cells(request.from.point)) else { return };
        let unit = UNIT / f64::from(grid.cell_size());
        self.search.reset(layer, meter);
        // The margin lets a cost that is a whole number of moves take in the last of them.
        self.search.limit = f64::from(limit) * unit * (1.0 + 2e-5);
        self.bar_occupied(layer, request);
        self.search.begin(tiles, layer, start, Successors::Steps, meter);
        self.search.advance(tiles, layer, meter);
        self.search.reached().for_each(|(_, record)| visit(Cell::unpack(record.node), (record.cost / unit) as f32));
    }

    fn bar_occupied(&mut self, layer: &Layer, request: &PathRequest) {
        for cell in request.occupied.iter().map(|&cell| Cell::unpack(cell)) {
            layer.nodes(cell.shifted(1 - layer.size), cell).for_each(|node| self.search.bar(layer, node));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::codec::{Input, bytes_of};
    use crate::grid::{GridOptions, Tiles};

    /// Asserts that a search round a wall finds its way, though it is stored half done and `spoil` edits it.
    fn assert_survives(method: PathMethod, spoil: fn(&mut GridSearch)) {
        let walls: Vec<u8> = (0..45).map(|at| u8::from(at % 9 == 4 && at < 36)).collect();
        let mut grid = Grid::new(Tiles::new(&GridOptions::new(9, 5, &walls)).unwrap());
        grid.build(&mut { Meter::UNLIMITED });
        let (from, goal) = (Vec2::splat(0.5), Vec2::new(8.5, 0.5));
        let mut request = PathRequest { from: from.into(), goals: vec![goal.into()], ..PathRequest::default() };
        request.options.method = method;
        let (mut search, mut path) = (GridSearch::default(), Path::default());
        assert!(!search.advance(&grid, &request, &mut path, &mut Meter::new(200)));
        spoil(&mut search);
        assert!(Input::read_all(&bytes_of(&search), &mut search));
        assert!(search.advance(&grid, &request, &mut path, &mut Meter::new(100_000)));
        assert_eq!((path.status, path.points.last()), (PathStatus::Found, Some(&goal)));
    }

    #[test]
    fn a_search_ends_though_its_parents_lead_in_a_circle() {
        for method in [PathMethod::AStar, PathMethod::Hierarchical] {
            assert_survives(method, |search| search.search.records[1].parent = 1);
        }
    }

    #[test]
    fn a_search_ends_though_its_cache_leads_through_a_wall() {
        assert_survives(PathMethod::AStar, |search| {
            search.cache.put(search.key, &[8, 0].map(|node| RouteNode { node, ..RouteNode::default() }));
            search.phase = Phase::Begin;
        });
    }

    #[test]
    fn a_search_that_has_left_the_map_begins_again() {
        assert_survives(PathMethod::AStar, |search| search.search.records[2].node = u32::MAX);
    }
}
