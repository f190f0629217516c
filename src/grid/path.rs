//! One request for a path, from checking its ends to the finished line. Every phase can be sliced.

use glam::Vec2;

use super::Grid;
use super::astar::AStar;
use super::layer::Layer;
use super::line::{inset, touches};
use super::nearest::Nearest;
use super::smooth::Smoother;
use super::tiles::{Cell, Directions};
use crate::base::budget::Meter;
use crate::base::codec::{stored, stored_enum};
use crate::base::named::named_enum;

named_enum! {
    /// How a search ended.
    #[derive(Default)]
    pub enum PathStatus {
        /// The path reaches the goal.
        #[default]
        Found = "found",
        /// The path ends at the nearest place to the goal that can be reached.
        Partial = "partial",
        /// Nothing connects the two ends.
        Unreachable = "unreachable",
        /// The start is in a wall, or the body does not fit there.
        StartBlocked = "start-blocked",
        /// The goal is in a wall, or the body does not fit there.
        GoalBlocked = "goal-blocked",
        /// An end is off the map.
        OutOfBounds = "out-of-bounds",
        /// The map was destroyed before the search ended.
        Cancelled = "cancelled",
    }
}

named_enum! {
    /// The search algorithm.
    #[derive(Default)]
    pub enum PathMethod {
        /// The fastest method that gives a cheapest route.
        #[default]
        Auto = "auto",
        /// A*.
        AStar = "astar",
    }
}

/// How to search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PathOptions {
    /// The algorithm.
    pub method: PathMethod,
    /// Straighten the route. Without it, the route passes through the centre of each cell.
    pub smooth: bool,
    /// The radius of the body that must fit, in world units.
    pub radius: f32,
    /// If the goal cannot be reached, go to the nearest place that can.
    pub partial: bool,
}
stored!(PathOptions { method, smooth, radius, partial });

impl Default for PathOptions {
    fn default() -> Self {
        Self { method: PathMethod::Auto, smooth: true, radius: 0.0, partial: false }
    }
}

/// The result of a search, in world units.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// How the search ended.
    pub status: PathStatus,
    /// The line's length, weighted by terrain. Infinite when there is no line.
    pub cost: f64,
    /// The line, both ends included. Empty unless the status is found or partial.
    pub points: Vec<Vec2>,
}
stored!(Path { status, cost, points });

impl Path {
    pub(crate) fn none(status: PathStatus) -> Self {
        Self { status, cost: f64::INFINITY, points: Vec::new() }
    }
}

/// The ends are in world units.
#[derive(Clone, Copy, Default)]
pub struct PathRequest {
    pub from: Vec2,
    pub to: Vec2,
    pub options: PathOptions,
}
stored!(PathRequest { from, to, options });

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Begin,
    Approach(Cell, Nearest),
    Search,
    /// Walking back from the goal; holds the node reached.
    Trace(Cell),
    Smooth,
    /// Adding up the cost; holds the number of legs done.
    Measure(usize),
    Done,
}
stored_enum!(Phase {
    0 => Begin, 1 => Approach(a, b), 2 => Search, 3 => Trace(a), 4 => Smooth, 5 => Measure(a), 6 => Done
});

#[derive(Clone, Default)]
pub struct PathSearch {
    pub request: PathRequest,
    phase: Phase,
    /// The version of the map that the work so far has seen.
    version: u32,
    astar: AStar,
    smoother: Smoother,
    /// In cells until the search is done.
    pub path: Path,
}
stored!(PathSearch { request, phase, version, astar, smoother, path });

impl PathSearch {
    /// Begins a new request, keeping the memory of the last. The grid must be prepared for the radius.
    pub fn start(&mut self, request: PathRequest) {
        (self.request, self.phase) = (request, Phase::Begin);
    }

    /// Returns true once `path` holds the result.
    pub fn advance(&mut self, grid: &Grid, meter: &mut Meter) -> bool {
        let (tiles, layer) = (&grid.tiles, grid.layer(self.request.options.radius));
        self.catch_up(grid, layer, meter);
        loop {
            self.phase = match self.phase {
                Phase::Done => return true,
                Phase::Begin => self.begin(grid, layer, meter),
                Phase::Approach(start, ref mut nearest) => match nearest.advance(layer, meter) {
                    None => return false,
                    Some(goal) => self.search(grid, start, goal.unwrap_or(start), meter),
                },
                Phase::Search => match self.astar.advance(tiles, layer, meter) {
                    None => return false,
                    Some(true) => Phase::Trace(self.astar.goal_node()),
                    // The ends were connected, so an edit is to blame.
                    Some(false) => Phase::Begin,
                },
                Phase::Smooth => {
                    let radius = self.radius(grid);
                    if !self.smoother.advance(tiles, &mut self.path.points, radius, meter) {
                        return false;
                    }
                    Phase::Measure(0)
                }
                _ if meter.is_spent() => return false,
                Phase::Trace(node) => self.trace(grid, layer, node, meter),
                Phase::Measure(legs) => self.measure(grid, legs, meter),
            }
        }
    }

    fn radius(&self, grid: &Grid) -> f32 {
        self.request.options.radius / grid.tiles.cell_size
    }

    /// Takes in the edits made since the last slice. Starting again after each would never finish on a busy map.
    fn catch_up(&mut self, grid: &Grid, layer: &Layer, meter: &mut Meter) {
        let version = std::mem::replace(&mut self.version, grid.version());
        if version == self.version || matches!(self.phase, Phase::Begin | Phase::Done) {
            return;
        }
        let (start, goal) = (self.astar.start_node(), self.astar.goal_node());
        let mut holds = grid.edits_since(version).is_some();
        for cell in grid.edits_since(version).into_iter().flatten() {
            meter.spend(8 + self.path.points.len() as u32);
            match (self.phase, grid.tiles.is_wall(cell)) {
                (Phase::Search, false) => self.astar.reopen_around(&grid.tiles, cell, layer.size),
                (_, true) => holds &= !self.line_touches(grid, cell),
                _ => {}
            }
        }
        let linked = |goal| layer.is_open(start) && layer.region(start) == layer.region(goal);
        let goal_opened =
            || self.path.status == PathStatus::Partial && self.entry(grid, layer, self.request.to).is_ok_and(linked);
        if !holds || !matches!(self.phase, Phase::Approach(..)) && (!linked(goal) || goal_opened()) {
            self.phase = Phase::Begin;
        }
    }

    fn line_touches(&self, grid: &Grid, cell: Cell) -> bool {
        let points = &self.path.points;
        // One leg may have been checked, and not yet added.
        let pending = match self.phase {
            Phase::Smooth => Some(self.smoother.shortcut(points)),
            Phase::Trace(node) => {
                points.last().map(|&last| (last, grid.layer(self.request.options.radius).centre(node)))
            }
            _ => None,
        };
        let mut legs = points.windows(2).map(|leg| (leg[0], leg[1])).chain(pending);
        legs.any(|(a, b)| touches(a, b, self.radius(grid), cell))
    }

    fn entry(&self, grid: &Grid, layer: &Layer, point: Vec2) -> Result<Cell, Option<PathStatus>> {
        let point = grid.to_cells(point);
        layer.entry(&grid.tiles, point).ok_or((!grid.tiles.covers(point)).then_some(PathStatus::OutOfBounds))
    }

    fn begin(&mut self, grid: &Grid, layer: &Layer, meter: &mut Meter) -> Phase {
        meter.spend(8);
        self.path.points.clear();
        (self.path.status, self.path.cost) = (PathStatus::Found, 0.0);
        let obstacle = match (self.entry(grid, layer, self.request.from), self.entry(grid, layer, self.request.to)) {
            (Err(status), _) => status.unwrap_or(PathStatus::StartBlocked),
            (Ok(start), Ok(goal)) if layer.region(start) == layer.region(goal) => {
                return self.search(grid, start, goal, meter);
            }
            (Ok(start), _) if self.request.options.partial => {
                self.path.status = PathStatus::Partial;
                return Phase::Approach(start, Nearest::new(grid.to_cells(self.request.to), Some(start)));
            }
            (_, Err(status)) => status.unwrap_or(PathStatus::GoalBlocked),
            _ => PathStatus::Unreachable,
        };
        (self.path.status, self.path.cost) = (obstacle, f64::INFINITY);
        Phase::Done
    }

    fn search(&mut self, grid: &Grid, start: Cell, goal: Cell, meter: &mut Meter) -> Phase {
        self.astar.start(&grid.tiles, start, goal, meter);
        Phase::Search
    }

    fn trace(&mut self, grid: &Grid, layer: &Layer, node: Cell, meter: &mut Meter) -> Phase {
        meter.spend(2);
        self.path.points.push(layer.centre(node));
        if node != self.astar.start_node() {
            // A route found through a wall that has since been built is the one case that needs a new search.
            return self.astar.previous(layer, node).map_or(Phase::Begin, Phase::Trace);
        }
        self.attach_end(grid, self.request.from, meter);
        self.path.points.reverse();
        if self.path.status == PathStatus::Found {
            self.attach_end(grid, self.request.to, meter);
        }
        if let [only] = self.path.points[..] {
            self.path.points.push(only);
        }
        if !self.request.options.smooth {
            return Phase::Measure(0);
        }
        self.smoother.start(&self.path.points);
        Phase::Smooth
    }

    /// Ends the route at `end`, in place of the last node's centre where going by that would be a detour.
    fn attach_end(&mut self, grid: &Grid, end: Vec2, meter: &mut Meter) {
        let (tiles, end, radius) = (&grid.tiles, grid.to_cells(end), self.radius(grid));
        let end = if radius == 0.0 { inset(end) } else { end };
        let needless = match self.path.points[..] {
            [.., last] if last == end => true,
            [.., before, last] => {
                let mut cost = |a, b| tiles.line_cost(a, b, meter);
                cost(before, end) <= cost(before, last) + cost(last, end)
                    && (tiles.directions == Directions::Eight || Cell::at(before) == Cell::at(end))
                    && tiles.is_clear(before, end, radius, meter)
            }
            _ => false,
        };
        if needless {
            self.path.points.pop();
        } else if let Some(&last) = self.path.points.last().filter(|&&last| !tiles.is_clear(last, end, radius, meter)) {
            // A wide body beside a corner has to go round it to reach its node.
            let mut is_clear = |a, b| tiles.is_clear(a, b, radius, meter);
            let elbows = [Vec2::new(last.x, end.y), Vec2::new(end.x, last.y)];
            self.path.points.extend(elbows.into_iter().find(|&elbow| is_clear(last, elbow) && is_clear(elbow, end)));
        }
        self.path.points.push(end);
    }

    fn measure(&mut self, grid: &Grid, legs: usize, meter: &mut Meter) -> Phase {
        let Path { status, cost, points } = &mut self.path;
        if legs == 0 {
            // The ends were inset for the tests against walls.
            let last = points.len() - 1;
            points[0] = grid.to_cells(self.request.from);
            if *status == PathStatus::Found {
                points[last] = grid.to_cells(self.request.to);
            }
        }
        if let [a, b, ..] = points[legs..] {
            meter.spend(1);
            *cost += grid.tiles.line_cost(a, b, meter) * f64::from(grid.tiles.cell_size);
            return Phase::Measure(legs + 1);
        }
        for point in points.iter_mut() {
            *point = grid.to_world(*point);
        }
        // The round trip through cells may have moved the ends by a bit.
        points[0] = self.request.from;
        if *status == PathStatus::Found {
            points[legs] = self.request.to;
        }
        Phase::Done
    }
}
