//! The ways from everywhere to one goal, which a horde shares: Dijkstra's algorithm over the polygons, out from the goal.
//!
//! A tree grows only as far as those who ask. It follows from its root and the mesh, so a snapshot holds only the number of
//! steps taken, and they are taken again after a restore.

use glam::Vec2;

use super::search::{Node, NodeKind};
use super::{NONE, NavMesh};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::base::heap::Heap;
use crate::base::math::nearest_on_segment;
use crate::paths::{PathRequest, Spot};

/// The goals that have trees at one time.
const MAX_TREES: usize = 8;
/// A tree serves for a goal that is this share of the trip away from its root.
const DRIFT: f32 = 0.1;

/// The way on from one polygon.
#[derive(Clone, Copy)]
struct Branch {
    /// The polygon that is one nearer to the root, and the right and left ends of the side that leads into it.
    parent: u32,
    gate: [Vec2; 2],
    /// The cost from `point`, which is on that side.
    point: Vec2,
    cost: f32,
    is_settled: bool,
}

#[derive(Default)]
pub(super) struct RouteTree {
    map: Handle,
    version: u32,
    pub root: Spot,
    /// The polygons settled.
    steps: u32,
    /// Empty until it has begun to grow in this instance.
    branches: Vec<Branch>,
    open: Heap,
    /// The polygon of each entry of `open`, whose ties must not depend on how polygons happen to be numbered.
    offers: Vec<u32>,
}
stored!(RouteTree { map, version, root, steps } skip { branches, open, offers });

/// The trees, the last used last.
#[derive(Default)]
pub(super) struct RouteTrees(Vec<RouteTree>);
stored!(RouteTrees { 0 });

impl RouteTrees {
    /// A tree whose root is at the request's goal, or near enough to it.
    pub fn tree_for(&mut self, mesh: &NavMesh, request: &PathRequest, meter: &mut Meter) -> &mut RouteTree {
        let (goal, trees) = (request.goals[0], &mut self.0);
        let serves = |tree: &RouteTree| {
            (tree.map, tree.version) == (request.map, mesh.version)
                && tree.root.point.distance(goal.point) <= DRIFT * goal.point.distance(request.from.point)
                && (tree.root == goal || mesh.is_clear(tree.root, goal, true, meter))
        };
        let at = trees.iter().rposition(serves);
        let mut tree = match at {
            Some(at) => trees.remove(at),
            None if trees.len() >= MAX_TREES => trees.remove(0),
            None => RouteTree::default(),
        };
        if at.is_none() {
            (tree.map, tree.version, tree.root, tree.steps) = (request.map, mesh.version, goal, 0);
            tree.branches.clear();
        }
        trees.push(tree);
        let last = trees.len() - 1;
        &mut trees[last]
    }
}

impl RouteTree {
    /// Grows until it reaches `polygon`. Returns whether it does, or `None` if the meter runs out first.
    pub fn reach(&mut self, mesh: &NavMesh, polygon: u32, meter: &mut Meter) -> Option<bool> {
        if self.branches.is_empty() {
            meter.spend(if self.steps == 0 { mesh.polygons.len() as u32 / 4 } else { 0 });
            self.plant(mesh);
            (0..self.steps).all(|_| self.settle_next(mesh, &mut Meter::default()));
        }
        while !self.branches[polygon as usize].is_settled {
            if meter.is_spent() {
                return None;
            }
            if !self.settle_next(mesh, meter) {
                return Some(false);
            }
            self.steps = self.steps.saturating_add(1);
        }
        Some(true)
    }

    fn plant(&mut self, mesh: &NavMesh) {
        let point = self.root.point;
        let unreached = Branch { parent: NONE, gate: [point; 2], point, cost: f32::INFINITY, is_settled: false };
        self.branches.resize(mesh.polygons.len(), unreached);
        self.open.clear();
        self.offers.clear();
        if let Some(place) = mesh.snap(self.root, &mut Meter::default()) {
            self.offer(place.polygon, Branch { cost: 0.0, ..unreached });
        }
    }

    fn offer(&mut self, polygon: u32, branch: Branch) {
        self.branches[polygon as usize] = branch;
        self.open.push(branch.cost.to_bits().into(), self.offers.len() as u64);
        self.offers.push(polygon);
    }

    /// Returns false if no polygon is left.
    fn settle_next(&mut self, mesh: &NavMesh, meter: &mut Meter) -> bool {
        while let Some((_, offer)) = self.open.pop() {
            let parent = self.offers[offer as usize];
            if std::mem::replace(&mut self.branches[parent as usize].is_settled, true) {
                continue;
            }
            let (from, polygon) = (self.branches[parent as usize], mesh.polygon(parent));
            meter.spend(8 + 2 * polygon.sides.len() as u32);
            for side in polygon.sides.windows(2).filter(|side| side[0].across != NONE) {
                let point = nearest_on_segment(side[0].start, side[1].start, from.point);
                let cost = from.cost + polygon.cost * point.distance(from.point);
                let old = &self.branches[side[0].across as usize];
                if cost < old.cost && !old.is_settled {
                    let gate = [side[1].start, side[0].start];
                    self.offer(side[0].across, Branch { parent, gate, point, cost, is_settled: false });
                }
            }
            return true;
        }
        false
    }

    /// Adds to `nodes`, whose last is in a polygon that the tree has reached, the gates from there and then the root.
    pub fn lay_corridor(&self, nodes: &mut Vec<Node>) {
        while let Some(&last) = nodes.last() {
            let Branch { parent, gate, .. } = self.branches[last.polygon as usize];
            let (kind, polygon) =
                if parent == NONE { (NodeKind::Goal(0), last.polygon) } else { (NodeKind::Cone, parent) };
            nodes.push(Node { kind, gate, polygon, chain: nodes.len() as u32 - 1, ..last });
            if parent == NONE {
                return;
            }
        }
    }
}
