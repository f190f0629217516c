//! Turns the nodes of a route into the line that the game gets. Links cut the route into runs, and each run in turn is
//! walked cell by cell, joined to its exact ends, straightened and measured.

use glam::Vec2;

use super::cell::Cell;
use super::route_cache::RouteNode;
use super::search::Job;
use super::smooth::Smoother;
use super::tolls::Tolls;
use crate::base::budget::Meter;
use crate::base::codec::{stored, stored_enum};
use crate::paths::{Client, LinkId, PathLink, PathStatus};

pub enum Progress {
    Paused,
    /// The route passes through a wall that was built during the search.
    Blocked,
    Done,
}

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Walk,
    Smooth,
    /// Holds the number of legs done.
    Measure(usize),
}
stored_enum!(Phase { 0 => Walk, 1 => Smooth, 2 => Measure(a) });

#[derive(Clone, Default)]
pub struct PathBuilder {
    /// What is left of the route, the next node last.
    pub turns: Vec<RouteNode>,
    phase: Phase,
    /// How far the walk has got, and its last move.
    node: Cell,
    direction: u8,
    /// The run in hand, in cells, and its exact ends in world units. A partial path's last run has no exact end.
    run: Vec<Vec2>,
    from: Vec2,
    to: Option<Vec2>,
    smoother: Smoother,
}
stored!(PathBuilder { turns, phase, node, direction, run, from, to, smoother });

impl PathBuilder {
    /// Begins a run at the next of the turns.
    pub fn start(&mut self, from: Vec2) {
        self.run.clear();
        (self.phase, self.from, self.node) =
            (Phase::Walk, from, Cell::unpack(self.turns.pop().unwrap_or_default().node));
    }

    /// Whether one read from a snapshot can go on.
    pub fn is_whole(&self) -> bool {
        match self.phase {
            Phase::Walk => true,
            Phase::Smooth => self.smoother.fits(self.run.len()),
            Phase::Measure(_) => self.run.len() > 1,
        }
    }

    pub fn advance(&mut self, job: &mut Job, tolls: &Tolls) -> Progress {
        loop {
            let (tiles, radius) = (&job.grid.tiles, radius_of(job));
            let pause = match self.phase {
                Phase::Walk => self.walk(job),
                Phase::Smooth => {
                    let layer = job.layer;
                    let cost = |a, b, meter: &mut Meter| tiles.line_cost(a, b, meter) + tolls.along(layer, a, b, meter);
                    let is_done = self.smoother.advance(tiles, &mut self.run, radius, &cost, job.meter);
                    self.phase = if is_done { Phase::Measure(0) } else { Phase::Smooth };
                    (!is_done).then_some(Progress::Paused)
                }
                Phase::Measure(legs) => self.measure(job, legs),
            };
            if let Some(progress) = pause {
                return progress;
            }
        }
    }

    /// Whether what has been built so far touches `cell`.
    pub fn touches(&self, job: &mut Job, cell: Cell) -> bool {
        let (grid, radius) = (job.grid, radius_of(job));
        job.meter.spend((self.run.len() + job.path.points.len()) as u32);
        // One leg may have been checked, and not yet added.
        let pending = match self.phase {
            Phase::Smooth => Some(self.smoother.shortcut(&self.run)),
            _ => self.run.last().map(|&last| (last, job.layer.centre(self.node))),
        };
        let touches = |(a, b)| grid.tiles.touches(a, b, radius, cell);
        self.run.windows(2).any(|leg| touches((leg[0], leg[1])))
            || pending.is_some_and(touches)
            || job.path.points.windows(2).any(|leg| touches((grid.to_cells(leg[0]), grid.to_cells(leg[1]))))
    }

    fn walk(&mut self, job: &mut Job) -> Option<Progress> {
        let layer = job.layer;
        loop {
            if job.meter.is_spent() {
                return Some(Progress::Paused);
            }
            job.meter.spend(1);
            self.run.push(layer.centre(self.node));
            let Some(turn) = self.turns.last().filter(|turn| !turn.link.is_some()) else { break };
            let next = Cell::unpack(turn.node);
            let direction = layer.lattice.first_move(self.node, next);
            if layer.moves_from(self.node) >> direction & 1 == 0 {
                return Some(Progress::Blocked);
            }
            // A route that is wanted in a hurry is straightened between its bends alone.
            let is_straight_on = std::mem::replace(&mut self.direction, direction as u8) == direction as u8;
            if is_straight_on && self.run.len() > 2 && job.request.client == Client::HurriedAgent {
                self.run.pop();
            }
            self.node = self.node.step(direction);
            if self.node == next {
                self.turns.pop();
            }
        }

        self.to = match self.turns.last() {
            None => (job.path.status == PathStatus::Found).then(|| job.request.goals[job.path.goal].point),
            Some(turn) => match layer.link(self.node, turn.link) {
                Some(link) => Some(link.crossing.from.point),
                None => return Some(Progress::Blocked),
            },
        };
        self.run.reverse();
        self.attach_end(job, self.from);
        self.run.reverse();
        if let Some(to) = self.to {
            self.attach_end(job, to);
        }
        if let [only] = self.run[..] {
            self.run.push(only);
        }
        self.smoother.start(&self.run);
        let options = job.request.options;
        self.phase = if options.smooth && !options.avoid_occupied { Phase::Smooth } else { Phase::Measure(0) };
        None
    }

    /// Ends the run at `end`, in place of the last node's centre where going by that would be a detour.
    fn attach_end(&mut self, job: &mut Job, end: Vec2) {
        let (tiles, end, radius) = (&job.grid.tiles, job.grid.to_cells(end), radius_of(job));
        let (end, lattice, meter) =
            (if radius == 0.0 { tiles.inset(end) } else { end }, &tiles.lattice, &mut *job.meter);
        let needless = match self.run[..] {
            // Only on a grid of squares does a cell's centre come back exactly from world units.
            [.., last] if last == end || !lattice.is_plain && last.distance_squared(end) < 1e-4 => true,
            [.., before, last] => {
                let mut cost = |a, b| tiles.line_cost(a, b, meter);
                cost(before, end) <= cost(before, last) + cost(last, end)
                    && (!lattice.is_four_way() || lattice.cell_at(before) == lattice.cell_at(end))
                    && tiles.is_clear(before, end, radius, meter)
            }
            _ => false,
        };
        if needless {
            self.run.pop();
        } else if let Some(&last) = self.run.last().filter(|&&last| !tiles.is_clear(last, end, radius, meter)) {
            // A wide body beside a corner has to go round it to reach its node.
            let (mut is_clear, gap) = (|a, b| tiles.is_clear(a, b, radius, meter), lattice.unskew(end - last));
            let elbows = [last + lattice.steps[2] * gap.y, last + lattice.steps[0] * gap.x];
            self.run.extend(elbows.into_iter().find(|&elbow| is_clear(last, elbow) && is_clear(elbow, end)));
        }
        self.run.push(end);
    }

    fn measure(&mut self, job: &mut Job, first: usize) -> Option<Progress> {
        let (grid, last) = (job.grid, self.run.len() - 1);
        // The ends were inset for the tests against walls.
        self.run[0] = grid.to_cells(self.from);
        self.run[last] = self.to.map_or(self.run[last], |to| grid.to_cells(to));
        for leg in first..last {
            if job.meter.is_spent() {
                self.phase = Phase::Measure(leg);
                return Some(Progress::Paused);
            }
            job.meter.spend(1);
            job.path.cost +=
                grid.tiles.line_cost(self.run[leg], self.run[leg + 1], job.meter) * f64::from(grid.cell_size());
        }

        // The round trip through cells may have moved the ends by a bit.
        let (points, to) = (&mut job.path.points, self.to.unwrap_or(grid.to_world(self.run[last])));
        points.push(self.from);
        points.extend(self.run[1..last].iter().map(|&point| grid.to_world(point)));
        let is_alone = self.turns.is_empty() && job.path.links.is_empty();
        if last > 1 || to != self.from || is_alone {
            points.push(to);
        }
        let Some(turn) = self.turns.last() else { return Some(Progress::Done) };
        let Some(link) = job.layer.link(self.node, turn.link) else { return Some(Progress::Blocked) };
        job.path.links.push(PathLink { point: points.len() - 1, link: LinkId(turn.link) });
        job.path.cost += f64::from(link.crossing.cost);
        self.start(link.crossing.to.point);
        None
    }
}

fn radius_of(job: &Job) -> f32 {
    job.request.options.radius / job.grid.cell_size()
}
