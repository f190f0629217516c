//! One request for a path, from checking its ends to the finished line, a node at a time.
//!
//! A search follows from its request and the mesh, so a snapshot holds only the number of steps taken, and they are
//! taken again after a restore.

use glam::Vec2;

use super::locate::Location;
use super::marks::{MarkKind, Marks};
use super::route_tree::RouteTrees;
use super::{NONE, NavMesh};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::heap::Heap;
use crate::base::math::min;
use crate::paths::{Client, Path, PathMethod, PathRequest, PathStatus, Spot};

/// Past this many nodes, a search settles for a corridor, which needs only one for each side.
const MAX_NODES: usize = 500_000;

/// What a node stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NodeKind {
    /// What the root sees through a gate.
    Cone,
    /// A new root, at a corner.
    Turn,
    /// A new root, on a gate where the cost changes.
    Bend,
    /// A link, by its index.
    Link(u32),
    /// A goal, by its index.
    Goal(u32),
}

/// A way into a polygon: all the straight lines from `root` that lie between two directions.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub kind: NodeKind,
    pub root: Vec2,
    /// Of the path to the root.
    pub cost: f32,
    /// Unit vectors, or zero where there is no bound.
    pub right: Vec2,
    pub left: Vec2,
    /// The right and left ends of the side that it enters by. For the start, a goal or a link, that point twice.
    pub gate: [Vec2; 2],
    pub polygon: u32,
    pub came_from: u32,
    /// The node before it. Once a goal is reached, the node after it.
    pub chain: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Phase {
    #[default]
    Begin,
    /// Holds the node to expand next, or `NONE` to take the best.
    Search(u32),
    /// Holds the node that the line has reached.
    Pull(u32),
    Done,
}

/// What a search is asked, and where.
pub(super) struct Job<'a> {
    pub mesh: &'a NavMesh,
    pub request: &'a PathRequest,
    pub path: &'a mut Path,
    pub meter: Meter,
}

/// The memory of a search, which serves again for the next.
#[derive(Default)]
pub(super) struct Frontier {
    phase: Phase,
    /// Every gate bends the path, which makes this A* over the polygons.
    pub is_corridor: bool,
    pub nodes: Vec<Node>,
    pub open: Heap,
    pub marks: Marks,
    /// The islands that can be reached.
    islands: Vec<u32>,
    /// The goals, and then the mouths of the links that cost less than walking could.
    pub aims: Vec<Vec2>,
    pub goal_count: usize,
    /// The least that it can cost to finish from such a mouth.
    pub shortcut: f32,
}

#[derive(Default)]
pub struct MeshSearch {
    /// The version of the map that the steps were taken on.
    version: u32,
    steps: u32,
    /// How often an edit has made it begin again. Each time doubles its slices, so it ends even on a busy map.
    restarts: u8,
    /// What an agent's slices took beyond their allowances. The next request waits it out, so the mean keeps to the budget.
    debt: u32,
    frontier: Frontier,
    trees: RouteTrees,
}
stored!(MeshSearch { version, steps, restarts, debt, trees } skip { frontier });

impl MeshSearch {
    /// Begins a new request, keeping the memory of the last.
    pub fn restart(&mut self) {
        (self.steps, self.restarts) = (0, 0);
    }

    /// Its nodes, unless those are still the last request's.
    #[cfg(feature = "inspection")]
    pub(super) fn frontier(&self) -> Option<&Frontier> {
        (self.steps > 0).then_some(&self.frontier)
    }

    /// Returns true once `path` holds the result.
    pub fn advance(&mut self, mesh: &NavMesh, request: &PathRequest, path: &mut Path, meter: &mut Meter) -> bool {
        // A tree knows no links, and on a mesh that keeps changing it would never be whole.
        let is_changed = self.version != mesh.version;
        if request.client == Client::Horde && self.steps == 0 && mesh.links.is_empty() && !is_changed {
            match self.follow_tree(mesh, request, path, meter) {
                Some(false) => {}
                outcome => return outcome.is_some(),
            }
        }
        if self.steps == 0 && u64::from(self.debt) > meter.left() {
            self.debt -= meter.left() as u32;
            return false;
        }
        if std::mem::replace(&mut self.version, mesh.version) != mesh.version && self.steps > 0 {
            (self.steps, self.restarts) = (0, min(self.restarts, 19) + 1);
        }
        let (frontier, mut job) = (&mut self.frontier, Job { mesh, request, path, meter: Meter::UNLIMITED });
        if self.steps == 0 || frontier.phase == Phase::Begin {
            (frontier.phase, frontier.is_corridor) = (Phase::Begin, request.options.method == PathMethod::AStar);
            (0..self.steps).all(|_| frontier.step(&mut job));
        }
        job.meter = Meter::new(min(meter.left(), u32::MAX.into()) << (self.restarts % 32));
        while frontier.phase != Phase::Done && !job.meter.is_spent() {
            self.steps += 1;
            frontier.step(&mut job);
        }
        if self.restarts > 0 && matches!(request.client, Client::Agent | Client::Horde) {
            self.debt = self.debt.saturating_add(job.meter.spent().saturating_sub(meter.left()) as u32);
        }
        meter.spend(job.meter.spent() as u32);
        frontier.phase == Phase::Done
    }

    /// Returns whether a shared tree has given the path, or `None` if the meter ran out first.
    fn follow_tree(
        &mut self,
        mesh: &NavMesh,
        request: &PathRequest,
        path: &mut Path,
        meter: &mut Meter,
    ) -> Option<bool> {
        let Some(start) = mesh.snap(request.from, meter).filter(|_| mesh.connects(request.from, request.goals[0]))
        else {
            return Some(false);
        };
        let tree = self.trees.tree_for(mesh, request, meter);
        if !tree.reach(mesh, start.polygon, meter)? {
            return Some(false);
        }
        let (frontier, mut job) = (&mut self.frontier, Job { mesh, request, path, meter: Meter::UNLIMITED });
        job.path.reset(PathStatus::Found);
        frontier.nodes.clear();
        frontier.add_start(mesh.point_for(request.from, &start), start.polygon);
        tree.lay_corridor(&mut frontier.nodes);
        frontier.phase = frontier.turn_round(&mut job, frontier.nodes.len() as u32 - 1);
        while frontier.step(&mut job) {}
        meter.spend(job.meter.spent() as u32);
        Some(true)
    }
}

impl Frontier {
    /// Returns whether there is more to do.
    #[inline(never)]
    fn step(&mut self, job: &mut Job) -> bool {
        self.phase = match self.phase {
            Phase::Begin => self.begin(job),
            Phase::Search(node) => {
                let next = if node == NONE { self.open.pop().map(|(_, rank)| !rank as u32) } else { Some(node) };
                match next {
                    Some(node) if self.nodes.len() < MAX_NODES || self.is_corridor => self.expand(job, node),
                    _ if !std::mem::replace(&mut self.is_corridor, true) => self.begin(job),
                    _ => refuse(job, PathStatus::Unreachable),
                }
            }
            Phase::Pull(node) => self.pull(job, node),
            Phase::Done => Phase::Done,
        };
        self.phase != Phase::Done
    }

    #[inline(never)]
    fn begin(&mut self, job: &mut Job) -> Phase {
        let (mesh, request) = (job.mesh, job.request);
        job.path.reset(PathStatus::Found);
        self.nodes.clear();
        self.open.clear();
        self.marks.reset(mesh.polygons.len());
        self.aims.clear();
        let Some(start) = mesh.snap(request.from, &mut job.meter) else {
            return refuse(job, off_floor(mesh, request.from, PathStatus::StartBlocked));
        };
        mesh.list_islands(&start, &mut self.islands, &mut job.meter);
        if let Err(status) = self.choose_goals(job) {
            return refuse(job, status);
        }

        self.mark_links(job);
        self.add_start(mesh.point_for(request.from, &start), start.polygon);
        Phase::Search(0)
    }

    fn add_start(&mut self, root: Vec2, polygon: u32) {
        let (kind, gate, open) = (NodeKind::Turn, [root; 2], Vec2::ZERO);
        self.nodes.push(Node {
            kind,
            root,
            cost: 0.0,
            right: open,
            left: open,
            gate,
            polygon,
            came_from: NONE,
            chain: NONE,
        });
    }

    fn mark_links(&mut self, job: &mut Job) {
        let (mesh, least) = (job.mesh, job.mesh.least_cost);
        (self.goal_count, self.shortcut) = (self.aims.len(), f32::MAX);
        job.meter.spend(mesh.links.len() as u32);
        for (index, link) in mesh.links.iter().enumerate() {
            let Some([from, to]) = &link.ends else { continue };
            let (mouth, landing, cost) = (from.spot.point, to.spot.point, link.crossing.cost);
            self.marks.add(MarkKind::Link(index as u32), mouth, from.polygon, 0.0);
            if cost < 0.9999 * least * mouth.distance(landing) {
                for goal in &self.aims[..self.goal_count] {
                    self.shortcut = min(self.shortcut, cost + least * goal.distance(landing));
                }
                self.aims.push(mouth);
            }
        }
    }

    /// Marks the goals that can be reached. If there are none, marks the nearest place to one, or says why not.
    fn choose_goals(&mut self, job: &mut Job) -> Result<(), PathStatus> {
        let (mesh, request, mut problem) = (job.mesh, job.request, PathStatus::OutOfBounds);
        for (index, &goal) in request.goals.iter().enumerate() {
            match mesh.snap(goal, &mut job.meter) {
                Some(place) if self.islands.contains(&mesh.island(&place)) => {
                    self.aim(index, mesh.point_for(goal, &place), place.polygon)
                }
                Some(_) => problem = PathStatus::Unreachable,
                None if problem == PathStatus::OutOfBounds => problem = off_floor(mesh, goal, PathStatus::GoalBlocked),
                None => {}
            }
        }
        if !self.aims.is_empty() {
            return Ok(());
        }
        let mut best: Option<(usize, Location)> = None;
        for (index, &goal) in request.goals.iter().enumerate().filter(|_| request.options.partial) {
            if let Some(place) = mesh.nearest(goal, &self.islands, &mut job.meter)
                && best.is_none_or(|best| place.miss < best.1.miss)
            {
                best = Some((index, place));
            }
        }
        let (index, place) = best.ok_or(problem)?;
        job.path.status = PathStatus::Partial;
        // Of equally near places, the search takes the cheapest to reach.
        let (reach, mut ties) = (place.miss.sqrt() + mesh.slack, vec![place]);
        job.meter.spend(mesh.visit_near(request.goals[index], reach, &self.islands, &mut |other| {
            // Along one wall, the distance hardly grows for some way.
            let is_apart = |tie: &Location| tie.spot.point.distance(other.spot.point) > 0.5 * reach;
            if other.miss <= reach * reach && ties.iter().all(is_apart) {
                ties.push(other);
            }
            true
        }));
        ties.iter().for_each(|tie| self.aim(index, tie.spot.point, tie.polygon));
        Ok(())
    }

    fn aim(&mut self, goal: usize, point: Vec2, polygon: u32) {
        self.marks.add(MarkKind::Goal(goal as u32), point, polygon, 0.0);
        self.aims.push(point);
    }
}

fn refuse(job: &mut Job, status: PathStatus) -> Phase {
    job.path.reset(status);
    Phase::Done
}

/// Why there is no floor at `spot`. The mesh's bounds are those that it had before it was shrunk.
#[inline(never)]
fn off_floor(mesh: &NavMesh, spot: Spot, blocked: PathStatus) -> PathStatus {
    if mesh.bounds.grown(mesh.options.radius).holds(spot.point) { blocked } else { PathStatus::OutOfBounds }
}
