//! Pulling a line taut through the gates that a search has passed, a leg at a time.

use glam::Vec2;

use super::NONE;
use super::geometry::share;
use super::search::{Frontier, Job, Node, NodeKind, Phase};
use crate::base::math::{max, nearest_on_segment, split};
use crate::paths::{LinkId, PathLink};

impl Frontier {
    /// Makes the chain that ends at `last` run from the start, and begins the line.
    pub fn turn_round(&mut self, job: &mut Job, last: u32) -> Phase {
        let (mut at, mut after) = (last, NONE);
        while let Some(node) = self.nodes.get_mut(at as usize) {
            job.meter.spend(1);
            (at, after) = (std::mem::replace(&mut node.chain, after), at);
        }
        add_point(job, self.nodes[0].polygon, self.nodes[0].root);
        Phase::Pull(0)
    }

    /// Adds the next leg to a line that has got as far as the node `first`.
    pub fn pull(&mut self, job: &mut Job, first: u32) -> Phase {
        let (mesh, apex) = (job.mesh, job.path.points.last().copied().unwrap_or_default());
        let (last, end) = self.next_corner(job, first, apex);

        // The leg costs what its last polygon does, corrected for the share of it before each gate.
        let (leg, mut node, mut done, mut weight) = (end - apex, &self.nodes[first as usize], 0.0, 0.0);
        while node.chain != last {
            let next = &self.nodes[node.chain as usize];
            let [a, b] = next.gate;
            let crossing = a + (b - a) * share(leg.perp_dot(apex - a), leg.perp_dot(b - a));
            if !touches(job, next.gate, apex) {
                done = max(done, share(leg.dot(crossing - apex), leg.length_squared()));
            }
            weight += done * (mesh.polygon(node.polygon).cost - mesh.polygon(next.polygon).cost);
            node = next;
        }
        let length = (f64::from(leg.x) * f64::from(leg.x) + f64::from(leg.y) * f64::from(leg.y)).sqrt();
        job.path.cost += length * f64::from(weight + mesh.polygon(node.polygon).cost);

        let arrival = &self.nodes[last as usize];
        let is_last = arrival.chain == NONE;
        if end != apex || is_last && job.path.points.len() == 1 {
            add_point(job, node.polygon, end);
        }
        if let NodeKind::Link(index) = arrival.kind {
            let crossing = &mesh.links[index as usize].crossing;
            job.path.links.push(PathLink { point: job.path.points.len() - 1, link: LinkId(crossing.link) });
            job.path.cost += f64::from(crossing.cost);
            add_point(job, arrival.polygon, arrival.root);
        }
        if is_last { Phase::Done } else { Phase::Pull(last) }
    }

    /// Narrows a funnel from `apex` gate by gate, until it closes on a corner or meets a link or the goal.
    fn next_corner(&self, job: &mut Job, first: u32, apex: Vec2) -> (u32, Vec2) {
        // Each bound holds its direction, and the node and the corner that set it.
        let (mut at, mut right, mut left) = (first, (Vec2::ZERO, (first, apex)), (Vec2::ZERO, (first, apex)));
        loop {
            job.meter.spend(2);
            at = self.nodes[at as usize].chain;
            let Node { kind, gate, .. } = self.nodes[at as usize];
            let is_stop = matches!(kind, NodeKind::Link(_) | NodeKind::Goal(_));
            if !is_stop && touches(job, gate, apex) {
                continue;
            }
            // A corner that the line clips by a rounding error is not worth a turn.
            let margin = if is_stop { 0.0 } else { 0.5 * job.mesh.slack };
            let (a, b) = (gate[0] - apex, gate[1] - apex);
            let (a, b) = (a - split(a).0.perp() * margin, b + split(b).0.perp() * margin);
            if right.0.perp_dot(b) < 0.0 {
                return right.1;
            }
            if a.perp_dot(left.0) < 0.0 {
                return left.1;
            }
            if is_stop {
                return (at, gate[0]);
            }
            if right.0.perp_dot(a) >= 0.0 {
                right = (a, (at, gate[0]));
            }
            if b.perp_dot(left.0) >= 0.0 {
                left = (b, (at, gate[1]));
            }
        }
    }
}

#[inline(never)]
fn touches(job: &Job, [a, b]: [Vec2; 2], point: Vec2) -> bool {
    nearest_on_segment(a, b, point).distance(point) <= job.mesh.tolerance()
}

#[inline(never)]
fn add_point(job: &mut Job, polygon: u32, point: Vec2) {
    job.path.points.push(point);
    if job.mesh.has_heights() {
        job.path.heights.push(job.mesh.height_at(polygon, point));
    }
}
