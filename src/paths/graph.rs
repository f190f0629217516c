//! Waypoint graphs: points joined by lanes, with forks.

use glam::Vec2;

use crate::base::codec::stored;
use crate::base::error::{Result, require, require_point};
use crate::base::flat::Flat;
use crate::base::heap::Heap;
use crate::base::random::Random;
use crate::base::shift::shifted;

const MAX_ITEMS: usize = 1 << 20;
const NONE: u32 = u32::MAX;

/// A straight way from one point of a waypoint graph to another.
#[derive(Clone, Copy, Debug, Default, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Lane {
    /// The number of the point where it starts.
    pub from: u32,
    /// The number of the point where it ends.
    pub to: u32,
    /// How likely it is to be taken at a fork, beside the others. With 0, it is taken only on the way to a goal.
    pub weight: f32,
}
stored!(Lane { from, to, weight });

impl Lane {
    /// A lane of weight 1.
    pub fn new(from: u32, to: u32) -> Self {
        Self { from, to, weight: 1.0 }
    }
}

#[derive(Default)]
pub struct Graph {
    pub points: Vec<Vec2>,
    lanes: Vec<Lane>,
    /// For each point, and then for each lane, the next lane that leaves the same point.
    next: Vec<u32>,
}
stored!(Graph { points, lanes } skip { next });
shifted!(Graph { points });

impl Graph {
    pub fn new(points: Vec<Vec2>, lanes: Vec<Lane>) -> Result<Self> {
        let mut graph = Self { points, lanes, next: Vec::new() };
        graph.revive().map(|()| graph)
    }

    pub fn revive(&mut self) -> Result<()> {
        let count = self.points.len();
        require(
            (1..=MAX_ITEMS).contains(&count) && self.lanes.len() <= MAX_ITEMS,
            "points and lanes",
            "at least one point, and at most 1048576 of each",
        )?;
        self.points.iter().try_for_each(|&point| require_point("points", point))?;
        self.next = vec![NONE; count + self.lanes.len()];
        for (number, lane) in self.lanes.iter().enumerate().rev() {
            require(lane.from.max(lane.to) < count as u32, "each lane's from and to", "numbers of points")?;
            require((0.0..=1e9).contains(&lane.weight), "each lane's weight", "between 0 and 1000000000")?;
            self.next[count + number] = std::mem::replace(&mut self.next[lane.from as usize], number as u32);
        }
        Ok(())
    }

    fn leaving(&self, point: usize) -> impl Iterator<Item = Lane> {
        let mut at = point;
        std::iter::from_fn(move || {
            let number = self.next[at] as usize;
            self.lanes.get(number).copied().inspect(|_| at = self.points.len() + number)
        })
    }

    pub fn nearest(&self, to: Vec2) -> usize {
        let distance = |point: usize| self.points[point].distance_squared(to);
        (0..self.points.len()).fold(0, |best, point| if distance(point) < distance(best) { point } else { best })
    }

    /// For each point, the length of the shortest way from `start` and the point before it on that way.
    pub fn survey(&self, start: usize) -> Vec<(f32, u32)> {
        let (mut ways, mut open) = (vec![(f32::INFINITY, NONE); self.points.len()], Heap::default());
        ways[start].0 = 0.0;
        open.push(0, start as u64);
        while let Some((key, point)) = open.pop() {
            let (point, length) = (point as usize, ways[point as usize].0);
            for Lane { to, .. } in self.leaving(point).filter(|_| key == u64::from(length.to_bits())) {
                let further = length + self.points[point].distance(self.points[to as usize]);
                if further < ways[to as usize].0 {
                    ways[to as usize] = (further, point as u32);
                    open.push(further.to_bits().into(), to.into());
                }
            }
        }
        ways
    }

    /// The shortest way between two points. Empty if there is none.
    pub fn shortest(&self, start: usize, goal: usize) -> Vec<Vec2> {
        let (ways, mut route, mut at) = (self.survey(start), Vec::new(), goal);
        while let Some(&(_, before)) = ways.get(at).filter(|way| way.0.is_finite()) {
            route.push(self.points[at]);
            at = before as usize;
        }
        route.reverse();
        route
    }

    /// A way that picks by weight at each fork, and ends where every lane would lead back to where it has been.
    pub fn ramble(&self, mut at: usize, random: &mut Random) -> Vec<Vec2> {
        let (mut is_passed, mut route) = (vec![false; self.points.len()], Vec::new());
        while let Some(&point) = self.points.get(at) {
            route.push(point);
            is_passed[at] = true;
            let (mut total, mut chosen) = (0.0, NONE);
            for lane in self.leaving(at).filter(|lane| !is_passed[lane.to as usize]) {
                total += f64::from(lane.weight);
                chosen = if random.share() * total < f64::from(lane.weight) { lane.to } else { chosen };
            }
            at = chosen as usize;
        }
        route
    }
}
