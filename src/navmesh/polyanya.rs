//! Expanding one node of a search.
//!
//! This is Polyanya (Cui, Harabor and Grastien, 2017): A* over cones of straight lines, which turn only at the corners
//! of walls, and so give the shortest path. A cone cannot pass into ground of another cost. It is narrowed to one point
//! on the gate, which becomes a new root, as in A* over polygons.

use glam::Vec2;

use super::geometry::share;
use super::marks::{Mark, MarkKind};
use super::search::{Frontier, Job, Node, NodeKind, Phase};
use super::{NONE, NavMesh};
use crate::base::budget::TICKS_PER_UNIT;
use crate::base::math::{clamp, nearest_on_segment, split};

/// A vertex with more polygons round it than this is taken for a corner, which costs only time.
const MAX_FAN: u32 = 32;

/// The direction that passes half of `slack` to the left of `offset`. A vertex that is close to the root gives only a rough
/// direction, so cones that share a bound must overlap, or a line along it would be in neither.
#[inline(never)]
fn past(offset: Vec2, slack: f32) -> Vec2 {
    split(offset + split(offset).0.perp() * (0.5 * slack)).0
}

impl Node {
    /// How far `point` is inside the right and the left bound.
    #[inline(always)]
    fn margins(&self, point: Vec2) -> Vec2 {
        let open = |bound: Vec2| if bound == Vec2::ZERO { 1e30 } else { 0.0 };
        let offset = point - self.root;
        Vec2::new(self.right.perp_dot(offset) + open(self.right), offset.perp_dot(self.left) + open(self.left))
    }

    /// Goes straight on to `point`, over ground of this `cost`, and makes that the root of a node without bounds.
    #[inline(never)]
    fn go_to(&mut self, point: Vec2, cost: f32, kind: NodeKind) {
        self.cost += cost * self.root.distance(point);
        (self.kind, self.root, self.right, self.left) = (kind, point, Vec2::ZERO, Vec2::ZERO);
    }
}

impl Frontier {
    pub fn expand(&mut self, job: &mut Job, index: u32) -> Phase {
        let (node, first) = (Node { chain: index, ..self.nodes[index as usize] }, self.nodes.len());
        job.meter.spend(TICKS_PER_UNIT);
        if let NodeKind::Goal(goal) = node.kind {
            job.path.goal = goal as usize;
            return self.turn_round(job, index);
        }
        if node.kind == NodeKind::Cone || self.close(job.mesh, &node) {
            self.reach_targets(job, &node);
            self.cross_polygon(job.mesh, &node);
        }
        if let [only] = &self.nodes[first..]
            && only.kind == NodeKind::Cone
        {
            // With nothing to choose between, the queue is skipped.
            return Phase::Search(first as u32);
        }
        for child in first..self.nodes.len() {
            job.meter.spend(self.aims.len() as u32);
            let estimate = self.estimate(job.mesh, child);
            self.open.push(estimate.to_bits().into(), !(child as u64));
        }
        Phase::Search(NONE)
    }

    #[inline(never)]
    fn add(&mut self, node: &Node) {
        self.nodes.push(*node);
    }

    /// Notes that a new root is expanded in its polygon. Returns false if a cheaper one at that point already was.
    fn close(&mut self, mesh: &NavMesh, node: &Node) -> bool {
        // Where on a gate a bend lies depends on the way there, so the gate's middle stands for them all.
        let point = if node.kind == NodeKind::Bend { node.gate[0].midpoint(node.gate[1]) } else { node.root };
        let is_new = self.marks.find(MarkKind::Root, point, node.polygon, mesh.slack) == f32::INFINITY;
        if is_new {
            self.marks.add(MarkKind::Root, point, node.polygon, node.cost);
        }
        is_new
    }

    /// Adds a node for each goal and link that `node` sees.
    fn reach_targets(&mut self, job: &Job, node: &Node) {
        let mut at = self.marks.latest_target(node.polygon);
        while let Some(&Mark { kind, point, next_target, .. }) = self.marks.all.get(at as usize) {
            at = next_target;
            let mut child = Node { gate: [point; 2], came_from: NONE, ..*node };
            let cost = job.mesh.polygon(node.polygon).cost;
            match kind {
                MarkKind::Root | MarkKind::Corner => continue,
                _ if node.margins(point).min_element() < -2.0 * job.mesh.tolerance() => continue,
                MarkKind::Goal(index) => child.go_to(point, cost, NodeKind::Goal(index)),
                MarkKind::Link(index) => {
                    let link = &job.mesh.links[index as usize];
                    let Some([_, to]) = &link.ends else { continue };
                    child.go_to(point, cost, NodeKind::Link(index));
                    (child.root, child.polygon) = (to.spot.point, to.polygon);
                    child.cost += link.crossing.cost;
                }
            }
            self.add(&child);
        }
    }

    fn cross_polygon(&mut self, mesh: &NavMesh, node: &Node) {
        let (polygon, tolerance) = (mesh.polygon(node.polygon), mesh.tolerance());
        for (at, side) in polygon.sides.windows(2).enumerate() {
            let (a, b, across) = (side[0].start, side[1].start, side[0].across);
            if across == NONE {
                continue;
            }
            if across == node.came_from {
                self.turn_at_gate(mesh, node, at);
                continue;
            }
            let mut child =
                Node { kind: NodeKind::Cone, gate: [a, b], polygon: across, came_from: node.polygon, ..*node };
            let (to_a, to_b) = (a - node.root, b - node.root);
            let (spread, least) = (to_a.perp_dot(to_b), tolerance * (to_a.abs() + to_b.abs()).element_sum());
            if spread.abs() <= least {
                // The side is seen edge on, so a path that crosses it starts on it, or turns at one of its ends.
                let is_on_it = nearest_on_segment(a, b, node.root).distance_squared(node.root) <= tolerance * tolerance;
                if is_on_it {
                    child.go_to(node.root, 0.0, NodeKind::Turn);
                    self.add(&child);
                    continue;
                }
                self.turn_at(mesh, node, at, child, Vec2::ZERO, Vec2::ZERO);
                self.turn_at(mesh, node, at + 1, child, Vec2::ZERO, Vec2::ZERO);
            }
            // Each line of the cone goes through exactly one side, however near it passes to a vertex.
            let (at_a, at_b) = (node.margins(a), node.margins(b));
            let is_last = side[1].across == node.came_from && spread > least;
            if (at_b.x > tolerance || is_last) && (at_a.y > tolerance || at_a.x <= tolerance) {
                if at_a.x > tolerance {
                    child.right = split(to_a).0;
                }
                if at_b.y > tolerance {
                    child.left = split(to_b).0;
                }
                if self.is_corridor || mesh.polygon(across).cost != polygon.cost {
                    child.kind = NodeKind::Bend;
                }
                if child.right.perp_dot(child.left) > 0.0 {
                    if at_a.x > tolerance {
                        child.right = past(to_a, -mesh.slack);
                    }
                    if at_b.y > tolerance {
                        child.left = past(to_b, mesh.slack);
                    }
                    self.add(&child);
                }
            }
        }
    }

    /// Where the cone grazes an end of its gate, and leaves part of the polygon in shadow, a path may turn into that.
    fn turn_at_gate(&mut self, mesh: &NavMesh, node: &Node, gate: usize) {
        let (polygon, tolerance) = (mesh.polygon(node.polygon), mesh.tolerance());
        let (count, to) = (polygon.sides.len() - 1, |side: usize| polygon.sides[side].start - node.root);
        if node.margins(polygon.sides[(gate + 1) % count + 1].start).x < tolerance {
            self.turn_at(mesh, node, gate + 1, *node, Vec2::ZERO, past(to(gate + 1), mesh.slack));
        }
        if node.margins(polygon.sides[(gate + count - 1) % count].start).y < tolerance {
            self.turn_at(mesh, node, gate, *node, past(to(gate), -mesh.slack), Vec2::ZERO);
        }
    }

    /// Adds `turn` with these bounds and its root at the start of a side, if that is a corner and `node` sees it.
    #[inline(never)]
    fn turn_at(&mut self, mesh: &NavMesh, node: &Node, side: usize, mut turn: Node, right: Vec2, left: Vec2) {
        let polygon = mesh.polygon(node.polygon);
        let corner = polygon.sides[side].start;
        if node.margins(corner).min_element() < -mesh.tolerance() {
            return;
        }
        let Some(home) = self.corner_home(mesh, node.polygon, side) else { return };
        turn.go_to(corner, polygon.cost, NodeKind::Turn);
        let best = self.marks.find(MarkKind::Corner, corner, home, mesh.slack);
        if turn.cost <= best + mesh.tolerance() {
            self.marks.add(MarkKind::Corner, corner, home, turn.cost);
            self.add(&Node { right, left, ..turn });
        }
    }

    /// Goes round the vertex at which a side starts, to the polygon where any wall or change of cost meets it.
    fn corner_home(&self, mesh: &NavMesh, first: u32, side: usize) -> Option<u32> {
        let (mut id, mut across) = (first, mesh.polygon(first).sides[side].across);
        for _ in 0..MAX_FAN {
            if across == NONE || self.is_corridor || mesh.polygon(across).cost != mesh.polygon(id).cost {
                break;
            }
            if across == first {
                return None;
            }
            let back = mesh.polygon(across).sides.windows(2).find(|side| side[0].across == id);
            (id, across) = (across, back.map_or(NONE, |side| side[1].across));
        }
        Some(id)
    }

    /// What the cheapest path by a node could cost. A bend is moved to where that path crosses its gate.
    fn estimate(&mut self, mesh: &NavMesh, index: usize) -> f32 {
        let (node, tolerance) = (&mut self.nodes[index], mesh.tolerance());
        let (mut right, mut left, mut cost) = (node.root, node.root, mesh.least_cost);
        if matches!(node.kind, NodeKind::Cone | NodeKind::Bend) {
            // The part of the gate that is inside the cone.
            let [a, b] = node.gate;
            let (at_a, at_b) = (node.margins(a) + tolerance, node.margins(b) + tolerance);
            right = if at_a.x < 0.0 { a + (b - a) * share(at_a.x, at_a.x - at_b.x) } else { a };
            left = if at_b.y < 0.0 { b + (a - b) * share(at_b.y, at_b.y - at_a.y) } else { b };
            cost = mesh.polygon(node.came_from).cost;
        }
        let (along, width) = split(left - right);
        // In the gate's own frame, with the root mirrored to one side of it and each aim to the other.
        let frame = |point: Vec2| Vec2::new(along.dot(point - right), along.perp_dot(point - right).abs());
        let (root, mut best) = (frame(node.root), (f32::INFINITY, right));
        for (at, &aim) in self.aims.iter().enumerate() {
            let end = frame(aim);
            // Dear ground is left by a shorter way, much as light refracts.
            let across = root.x + (end.x - root.x) * share(root.y, root.y + end.y * (cost / mesh.least_cost));
            let point = right + along * clamp(across, 0.0, width);
            let rest = if at < self.goal_count { 0.0 } else { self.shortcut };
            let estimate = cost * node.root.distance(point) + mesh.least_cost * point.distance(aim) + rest;
            if estimate < best.0 {
                best = (estimate, point);
            }
        }
        let estimate = node.cost + best.0;
        if node.kind == NodeKind::Bend {
            node.go_to(best.1, cost, NodeKind::Bend);
        }
        estimate
    }
}
