//! A search among hazards on a navmesh, or on open ground with no map.
//!
//! It is A* over the corners of ways round the hazards, and over points along the mesh's gates. Any two points of one
//! convex area are in view of each other, so only hazards need testing. The route is then straightened as far as its first link.

use glam::Vec2;

use super::hazards::{Hazard, toll_among};
use crate::base::budget::{Meter, TICKS_PER_UNIT};
use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::base::hash::fold;
use crate::base::heap::Heap;
#[cfg(feature = "navmesh")]
use crate::navmesh::NavMesh;
use crate::paths::{LinkId, Path, PathLink, PathStatus, Place, Spot, VisitExit};

/// It gives up with this many nodes.
const MAX_NODES: usize = 200_000;
const NONE: u32 = u32::MAX;

/// Floor that is made of convex areas. The defaults are those of open ground, which is one endless area.
pub trait Ground {
    fn version(&self) -> u32 {
        0
    }

    fn place_of(&self, spot: Spot, _: &mut Meter) -> Option<Place> {
        Some(Place { spot, area: 0 })
    }

    /// The point with its height, if it lies in the area.
    fn spot_in(&self, _area: u32, point: Vec2) -> Option<Spot> {
        Some(point.into())
    }

    fn cost_of(&self, _area: u32) -> f32 {
        1.0
    }

    fn visit_exits(&self, _area: u32, _: &mut VisitExit) {}

    /// Whether the straight way is clear, and no way by other ground could cost less.
    fn allows_shortcut(&self, _: Spot, _: Spot, _: &mut Meter) -> bool {
        true
    }
}

pub struct OpenGround;

impl Ground for OpenGround {}

#[derive(Clone, Copy, Default)]
struct Node {
    place: Place,
    cost: f32,
    parent: u32,
    /// The link that leads here from the parent, if one does.
    link: Handle,
}

#[derive(Default)]
pub struct DetourSearch {
    pub hazards: Vec<Hazard>,
    /// The start and the goal, unless it has been stopped.
    ends: Option<[Spot; 2]>,
    /// The version of the map that the steps were taken on.
    version: u32,
    steps: u32,

    is_begun: bool,
    goal: Place,
    nodes: Vec<Node>,
    open: Heap,
    /// A sorted digest of each place that has been expanded.
    closed: Vec<u64>,
    /// Once it is found: the route, its end first, and how many of its points are still to be straightened.
    route: Vec<Node>,
    crooked: usize,
}
// The numbers of a mesh's areas do not outlast a restore, so the steps are taken again after one.
stored!(DetourSearch { hazards, ends, version, steps } skip { is_begun, goal, nodes, open, closed, route, crooked });

impl DetourSearch {
    pub fn start(&mut self, ground: &dyn Ground, from: Spot, to: Spot) {
        (self.ends, self.version, self.steps) = (Some([from, to]), ground.version(), 0);
    }

    /// Has it fail, if it goes on.
    pub fn stop(&mut self) {
        self.ends = None;
    }

    /// Returns true once `path` holds the result. An edit of the map makes it fail.
    pub fn advance(&mut self, ground: &dyn Ground, path: &mut Path, meter: &mut Meter) -> bool {
        path.reset(PathStatus::Unreachable);
        let Some(ends) = self.ends.filter(|_| self.version == ground.version()) else { return true };
        if !self.is_begun || self.steps == 0 {
            self.begin(ground, ends);
            (0..self.steps).all(|_| self.step(ground, &mut { Meter::UNLIMITED }));
        }
        while !meter.is_spent() {
            self.steps = self.steps.saturating_add(1);
            if !self.step(ground, meter) {
                self.write(path);
                return true;
            }
        }
        false
    }

    fn begin(&mut self, ground: &dyn Ground, ends: [Spot; 2]) {
        self.nodes.clear();
        self.open.clear();
        self.closed.clear();
        self.route.clear();
        self.is_begun = true;
        if let [Some(start), Some(goal)] = ends.map(|spot| ground.place_of(spot, &mut Meter::default())) {
            self.goal = goal;
            self.add(Node { place: start, parent: NONE, ..Node::default() });
        }
    }

    /// Returns whether there is more to do.
    fn step(&mut self, ground: &dyn Ground, meter: &mut Meter) -> bool {
        meter.spend(TICKS_PER_UNIT / 2);
        if !self.route.is_empty() {
            return self.straighten(ground, meter);
        }
        let best = self.open.pop().filter(|_| self.nodes.len() < MAX_NODES);
        best.inspect(|&(_, best)| self.expand(ground, best as u32, meter)).is_some()
    }

    fn add(&mut self, node: Node) {
        let estimate = node.cost + node.place.spot.point.distance(self.goal.spot.point);
        self.open.push(estimate.to_bits().into(), self.nodes.len() as u64);
        self.nodes.push(node);
    }

    /// Where a place is in the list of those that have been expanded, or where it would go; and its digest.
    fn find_closed(&self, Place { spot, area }: Place) -> (Result<usize, usize>, u64) {
        let point = u64::from(spot.point.x.to_bits()) << 32 | u64::from(spot.point.y.to_bits());
        let digest = fold(fold(0, point), area.into());
        (self.closed.binary_search(&digest), digest)
    }

    fn expand(&mut self, ground: &dyn Ground, index: u32, meter: &mut Meter) {
        let Some(&Node { place, cost, .. }) = self.nodes.get(index as usize) else { return };
        if place == self.goal {
            return self.trace(index);
        }
        let (Err(at), digest) = self.find_closed(place) else { return };
        self.closed.insert(at, digest);
        let (hazards, goal) = (std::mem::take(&mut self.hazards), self.goal);
        let rate = ground.cost_of(place.area);
        meter.spend(hazards.len() as u32);
        let mut reach = |point: Vec2, next: Place, link: Handle, extra: f32| {
            meter.spend(4);
            if self.find_closed(next).0.is_err() {
                let from = place.spot.point;
                let cost = cost + rate * from.distance(point) + toll_among(&hazards, from, point, meter);
                if link.is_some() {
                    self.nodes.push(Node {
                        place: Place { spot: point.into(), ..place },
                        cost,
                        parent: index,
                        link: Handle::NONE,
                    });
                }
                let parent = if link.is_some() { self.nodes.len() as u32 - 1 } else { index };
                self.add(Node { place: next, cost: cost + extra, parent, link });
            }
        };
        if place.area == goal.area {
            reach(goal.spot.point, goal, Handle::NONE, 0.0);
        }
        for hazard in &hazards {
            hazard.visit_rim(&mut |point| {
                if let Some(spot) = ground.spot_in(place.area, point) {
                    reach(point, Place { spot, ..place }, Handle::NONE, 0.0);
                }
            });
        }
        ground.visit_exits(place.area, &mut reach);
        self.hazards = hazards;
    }

    fn trace(&mut self, mut index: u32) {
        while let Some(&node) = self.nodes.get(index as usize) {
            self.route.push(node);
            index = node.parent;
        }
        self.crooked = self.route.len();
    }

    /// Tries to skip one point. Returns whether there may be more to skip.
    fn straighten(&mut self, ground: &dyn Ground, meter: &mut Meter) -> bool {
        let Some(&[.., after, middle, before]) = self.route.get(..self.crooked) else { return false };
        if middle.link.is_some() || after.link.is_some() {
            return false;
        }
        let [a, b, c] = [before, middle, after].map(|node| node.place.spot);
        let mut toll = |a: Spot, b: Spot| toll_among(&self.hazards, a.point, b.point, meter);
        if toll(a, c) <= toll(a, b) + toll(b, c) && ground.allows_shortcut(a, c, meter) {
            self.route.remove(self.crooked - 2);
        }
        self.crooked -= 1;
        true
    }

    fn write(&self, path: &mut Path) {
        path.reset(if self.route.is_empty() { PathStatus::Unreachable } else { PathStatus::Found });
        for node in self.route.iter().rev() {
            if node.link.is_some() && !path.points.is_empty() {
                path.links.push(PathLink { point: path.points.len() - 1, link: LinkId(node.link) });
            }
            path.points.push(node.place.spot.point);
        }
    }
}

#[cfg(feature = "navmesh")]
impl Ground for NavMesh {
    fn version(&self) -> u32 {
        self.version
    }

    fn place_of(&self, spot: Spot, meter: &mut Meter) -> Option<Place> {
        self.place_in_polygon(spot, meter)
    }

    fn spot_in(&self, area: u32, point: Vec2) -> Option<Spot> {
        self.spot_in_polygon(area, point)
    }

    fn cost_of(&self, area: u32) -> f32 {
        self.cost_of_polygon(area)
    }

    fn visit_exits(&self, area: u32, visit: &mut VisitExit) {
        self.visit_ways_out(area, visit);
    }

    fn allows_shortcut(&self, a: Spot, b: Spot, meter: &mut Meter) -> bool {
        self.is_uniform && self.is_clear(a, b, true, meter)
    }
}
