//! What a search knows about points in each polygon, in memory that needs no clearing.

use glam::Vec2;

use super::NONE;

#[derive(Clone, Copy, PartialEq)]
pub enum MarkKind {
    /// A goal, by its index.
    Goal(u32),
    /// The mouth of a link, by its index.
    Link(u32),
    /// A root that has been expanded in this polygon.
    Root,
    /// A corner that a path has reached.
    Corner,
}

#[derive(Clone, Copy)]
pub struct Mark {
    pub kind: MarkKind,
    pub point: Vec2,
    polygon: u32,
    /// Of the path to the point.
    cost: f32,
    /// The polygon's mark before this one, and its goal or link before this one.
    next: u32,
    pub next_target: u32,
}

#[derive(Default)]
pub struct Marks {
    pub all: Vec<Mark>,
    /// For each polygon. An entry counts only if that mark exists, and names the polygon.
    latest: Vec<u32>,
}

impl Marks {
    pub fn reset(&mut self, polygons: usize) {
        self.all.clear();
        self.latest.resize(polygons, 0);
    }

    #[inline(never)]
    pub fn latest(&self, polygon: u32) -> u32 {
        let latest = self.latest[polygon as usize];
        if self.all.get(latest as usize).is_some_and(|mark| mark.polygon == polygon) { latest } else { NONE }
    }

    /// Its latest goal or link. There may be thousands of other marks.
    pub fn latest_target(&self, polygon: u32) -> u32 {
        let latest = self.latest(polygon);
        match self.all.get(latest as usize) {
            Some(&Mark { kind: MarkKind::Root | MarkKind::Corner, next_target, .. }) => next_target,
            _ => latest,
        }
    }

    #[inline(never)]
    pub fn add(&mut self, kind: MarkKind, point: Vec2, polygon: u32, cost: f32) {
        let (next, next_target) = (self.latest(polygon), self.latest_target(polygon));
        self.latest[polygon as usize] = self.all.len() as u32;
        self.all.push(Mark { kind, point, polygon, cost, next, next_target });
    }

    /// The cost in the latest such mark that is within `slack` of `point`, or infinity.
    #[inline(never)]
    pub fn find(&self, kind: MarkKind, point: Vec2, polygon: u32, slack: f32) -> f32 {
        let mut at = self.latest(polygon);
        while let Some(mark) = self.all.get(at as usize) {
            if mark.kind == kind && mark.point.distance_squared(point) <= slack * slack {
                return mark.cost;
            }
            at = mark.next;
        }
        f32::INFINITY
    }
}
