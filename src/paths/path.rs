//! A request for a path, and its result.

use glam::Vec2;

use super::LinkId;
use crate::base::codec::{stored, stored_enum};
use crate::base::error::{Result, require_point};
use crate::base::flat::{Argument, Arguments, Flat, Shape, Sink};
use crate::base::handle::Handle;
use crate::base::named::named_enum;
use crate::base::shift::shifted;

/// A point, and a height that tells the storeys of a navmesh apart. Of the floors at the point, the nearest in height
/// is meant. Other maps have one floor, at height 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
pub struct Spot {
    /// On the plane.
    pub point: Vec2,
    /// Above the plane.
    pub height: f32,
}
stored!(Spot { point, height });
shifted!(Spot { point });

impl Spot {
    /// Refuses the argument `name` unless it is finite and within bounds.
    pub(crate) fn check(self, name: &str) -> Result<()> {
        require_point(name, self.point)?;
        require_point("a height", Vec2::splat(self.height))
    }
}

impl Flat for Spot {
    const SHAPE: Shape = Shape::Spot;

    fn put(&self, out: &mut impl Sink) {
        (self.point, self.height).put(out);
    }
}

impl Argument<'_> for Spot {
    fn take(registers: &[f64], arguments: &Arguments) -> Self {
        let (point, height): (_, Option<f32>) = Argument::take(registers, arguments);
        Self { point, height: height.unwrap_or(0.0) }
    }
}

impl From<Vec2> for Spot {
    #[inline(always)]
    fn from(point: Vec2) -> Self {
        Self { point, height: 0.0 }
    }
}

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
        /// The map was destroyed, or the world replaced, before the search ended.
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
        /// A*. On a navmesh, it finds a corridor of polygons and pulls a line taut through it.
        AStar = "astar",
        /// Jump point search, for grids whose cells all cost the same.
        Jps = "jps",
        /// HPA*, for large grids. Its routes may be a little longer than the cheapest.
        Hierarchical = "hierarchical",
    }
}

/// How to search.
#[derive(Clone, Copy, Debug, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct PathOptions {
    /// The algorithm.
    pub method: PathMethod,
    /// Straighten the route. Without it, a route on a grid passes through the centre of each cell.
    pub smooth: bool,
    /// The radius of the body that must fit, in world units. A navmesh has its radius baked in, and ignores this.
    pub radius: f32,
    /// If the goal cannot be reached, go to the nearest place that can.
    pub partial: bool,
    /// Keep out of the cells that agents occupy or have reserved, but for those at the two ends.
    pub avoid_occupied: bool,
}
stored!(PathOptions { method, smooth, radius, partial, avoid_occupied });

impl Default for PathOptions {
    fn default() -> Self {
        Self { method: PathMethod::Auto, smooth: true, radius: 0.0, partial: false, avoid_occupied: false }
    }
}

/// A leg of a path that is a link.
#[derive(Clone, Copy, Debug, PartialEq, Flat)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "camelCase"))]
#[flat(result)]
#[non_exhaustive]
#[repr(C)]
pub struct PathLink {
    /// The link leads from this point of the path to the next.
    pub point: usize,
    /// Which link.
    pub link: LinkId,
}
stored!(PathLink { point, link });

impl Default for PathLink {
    fn default() -> Self {
        Self { point: 0, link: LinkId(Handle::NONE) }
    }
}

/// The result of a search, in world units.
#[derive(Clone, Debug, Default, PartialEq, Flat)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "camelCase"))]
#[flat(result)]
#[non_exhaustive]
pub struct Path {
    /// How the search ended.
    pub status: PathStatus,
    /// The line's length, weighted by terrain, with each link counted at its own cost. Infinite when there is no line.
    #[cfg_attr(feature = "serde", serde(with = "crate::base::unbounded"))]
    pub cost: f64,
    /// The line, both ends included. Empty unless the status is found or partial.
    pub points: Vec<Vec2>,
    /// The height of each point, on a navmesh that has heights. Otherwise empty.
    #[flat(shape = Optional(&List(&Float)))]
    pub heights: Vec<f32>,
    /// The links that it takes, in order.
    #[flat(shape = Optional(&List(&PathLink::SHAPE)))]
    pub links: Vec<PathLink>,
    /// Which of the goals it leads to.
    #[flat(skip)]
    pub goal: usize,
}
stored!(Path { status, cost, points, heights, links, goal });

impl Path {
    /// Empties the path, and keeps its memory.
    pub(crate) fn reset(&mut self, status: PathStatus) {
        self.points.clear();
        self.heights.clear();
        self.links.clear();
        let has_line = matches!(status, PathStatus::Found | PathStatus::Partial);
        (self.status, self.cost, self.goal) = (status, if has_line { 0.0 } else { f64::INFINITY }, 0);
    }
}

/// Who a search is for.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Client {
    /// The game, a slice at a time.
    #[default]
    Sliced,
    /// The game, all at once.
    Direct,
    Agent,
    /// An agent with a long queue behind it. A fair route now is worth more to it than the shortest one later.
    HurriedAgent,
    /// One of many on a navmesh who are bound for one place, and far from it. They share the work, for a fair route.
    Horde,
}
stored_enum!(Client { 0 => Sliced, 1 => Direct, 2 => Agent, 3 => HurriedAgent, 4 => Horde });

/// The ends are in world units.
#[derive(Clone, Default)]
pub struct PathRequest {
    pub map: Handle,
    pub from: Spot,
    /// At least one. The path leads to whichever is cheapest to reach.
    pub goals: Vec<Spot>,
    pub options: PathOptions,
    pub client: Client,
    /// The cells of a grid to keep out of, packed.
    pub occupied: Vec<u32>,
}
stored!(PathRequest { map, from, goals, options, client, occupied });

impl PathRequest {
    /// The goal that is nearest in a straight line.
    pub fn nearest_goal(&self) -> usize {
        let distance = |goal: usize| self.goals[goal].point.distance_squared(self.from.point);
        (0..self.goals.len()).fold(0, |best, goal| if distance(goal) < distance(best) { goal } else { best })
    }
}
