//! The points that a query tries. Each has a number, so that a run can go on from any of them.

use glam::Vec2;

use super::run::Run;
use super::{Candidates, Query};
use crate::base::math::{clamp, max, min, rotation, split};
use crate::brain::expr::{Location, Number};
use crate::brain::think::Think;
use crate::paths::Spot;

const MAX_RING_POINTS: f32 = 64.0;
/// Along a side of a grid, or across a cone.
const MAX_ROW_POINTS: f32 = 16.0;
const CONE_ARCS: u32 = 3;

pub struct Pattern {
    among: Candidates,
    centre: Spot,
    heading: Vec2,
    range: f32,
    /// On a ring, or in a row.
    across: u32,
    angle: f32,
    /// Of all its numbers, some of which may have no point.
    pub count: u32,
}

impl Query {
    /// The direction of a cone round `middle`.
    pub(super) fn heading(&self, think: &mut Think, middle: Location) -> Option<Vec2> {
        let facing = think.scene.bodies.facings[if middle.agent.is_some() { middle.agent.slot() } else { think.slot }];
        let Some(towards) = self.area.towards else { return Some(facing) };
        let (heading, distance) = split(think.locate(towards)?.position - middle.position);
        Some(if distance > 0.0 { heading } else { facing })
    }

    pub(super) fn pattern(&self, think: &mut Think, &Run { centre, heading, .. }: &Run) -> Pattern {
        let (among, mut length) = (self.area.among, |number: Option<Number>, default| think.length(number, default));
        let (usual, most) = if among == Candidates::Ring { (12.0, MAX_RING_POINTS) } else { (7.0, MAX_ROW_POINTS) };
        let across = clamp(length(self.area.count, usual), 1.0, most) as u32;
        let (range, angle) = (length(Some(self.area.range), 0.0), min(length(self.area.angle, 90.0), 360.0));
        let count = match among {
            Candidates::Grid => across * across,
            Candidates::Cone => CONE_ARCS * across,
            Candidates::Points => think.mind.patrol.len() as u32,
            _ => across,
        };
        Pattern { among, centre, heading, range, across, angle, count }
    }
}

impl Pattern {
    pub fn point(&self, think: &Think, number: u32) -> Option<Spot> {
        let (column, row, middle) = (number % self.across, number / self.across, 0.5 * (self.across - 1) as f32);
        // From -1 to 1 along a row.
        let share = |at: u32| (at as f32 - middle) / max(middle, 0.5);
        let offset = match self.among {
            Candidates::Grid => Some(Vec2::new(share(column), share(row))).filter(|it| it.length_squared() <= 1.0)?,
            Candidates::Cone => {
                rotation(0.5 * self.angle * share(column)).rotate(self.heading) * ((row + 1) as f32 / CONE_ARCS as f32)
            }
            Candidates::Points => {
                let (point, height) =
                    (think.mind.patrol[number as usize], think.mind.patrol_heights.get(number as usize));
                let spot = Spot { point, height: height.copied().unwrap_or(self.centre.height) };
                return (point.distance(self.centre.point) <= self.range).then_some(spot);
            }
            _ => rotation(360.0 * number as f32 / self.across as f32),
        };
        Some(Spot { point: self.centre.point + offset * self.range, ..self.centre })
    }
}
