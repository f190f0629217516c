//! What a route should keep clear of though it is no wall: bodies that will not move, and danger zones.

use glam::Vec2;

use crate::base::budget::Meter;
use crate::base::codec::{stored, stored_enum};
use crate::base::math::{clamp, max, min, segment_distance_squared, split};
use crate::grid::{Grid, Tolls};
use crate::spatial::Shape;

/// What passing through a body costs, in its reaches: so much that any way round is better.
const BODY_TOLL: f32 = 10_000.0;
/// What a length inside a zone costs beyond itself, as a multiple of it.
const ZONE_TOLL: f32 = 30.0;
/// A line through a zone is tested at this many points at most.
const MAX_SAMPLES: f32 = 64.0;
/// In cells, on a grid of squares.
const LONGEST_MOVE: f32 = 1.42;
/// An octagon whose corners are this many radii out clears the circle inside it.
const OCTAGON: f32 = 1.1;

stored_enum!(Shape { 0 => Circle(a, b), 1 => Sector(a, b, c, d), 2 => Box(a, b), 3 => Ray(a, b) });

#[derive(Clone, Copy)]
pub struct Hazard {
    shape: Shape,
    /// How far from the shape the walker's centre must stay.
    reach: f32,
    pub is_body: bool,
}
stored!(Hazard { shape, reach, is_body });

impl Default for Hazard {
    fn default() -> Self {
        Self::zone(Shape::Circle(Vec2::ZERO, 0.0), 0.0)
    }
}

impl Hazard {
    pub fn body(centre: Vec2, reach: f32) -> Self {
        Self { shape: Shape::Circle(centre, 0.0), reach, is_body: true }
    }

    pub fn zone(shape: Shape, reach: f32) -> Self {
        Self { shape, reach, is_body: false }
    }

    /// The centre and the radius of a circle round it.
    pub fn bounds(&self) -> (Vec2, f32) {
        match self.shape {
            Shape::Circle(centre, radius) | Shape::Sector(centre, radius, ..) => (centre, radius + self.reach),
            Shape::Box(a, b) | Shape::Ray(a, b) => (a.midpoint(b), 0.5 * a.distance(b) + self.reach),
        }
    }

    /// What the straight way from `a` to `b` pays, as a length.
    pub fn toll(&self, a: Vec2, b: Vec2, meter: &mut Meter) -> f32 {
        let (centre, radius) = self.bounds();
        meter.spend(1);
        if segment_distance_squared(a, b, centre) >= radius * radius {
            return 0.0;
        }
        if self.is_body {
            // One who touches it may walk away.
            return if (centre - a).dot(b - a) > 0.0 { BODY_TOLL * self.reach } else { 0.0 };
        }
        let (heading, length) = split(b - a);
        let middle = heading.dot(centre - a);
        let (first, last) = (max(middle - radius, 0.0), min(middle + radius, length));
        let samples = clamp((2.0 * (last - first) / self.reach).ceil(), 1.0, MAX_SAMPLES);
        let (spacing, mut inside) = ((last - first) / samples, 0.0);
        meter.spend(samples as u32);
        for sample in 0..samples as u32 {
            let point = a + heading * (first + spacing * (sample as f32 + 0.5));
            inside += if self.shape.hit(point, self.reach).is_some() { spacing } else { 0.0 };
        }
        ZONE_TOLL * inside
    }

    /// The corners of a way round it.
    pub fn visit_rim(&self, visit: &mut dyn FnMut(Vec2)) {
        let mut outward = Vec2::new(0.924, 0.383);
        for _ in 0..8 {
            let margin = outward * (OCTAGON * self.reach);
            match self.shape {
                Shape::Circle(centre, radius) => visit(centre + outward * (OCTAGON * radius) + margin),
                Shape::Sector(apex, radius, ..) => {
                    visit(apex + outward * (OCTAGON * radius) + margin);
                    visit(apex + margin);
                }
                Shape::Box(low, high) => visit(Vec2::select(outward.cmpgt(Vec2::ZERO), high, low) + margin),
                Shape::Ray(a, b) => visit(if outward.dot(b - a) > 0.0 { b } else { a } + margin),
            }
            outward = outward.rotate(Vec2::splat(std::f32::consts::FRAC_1_SQRT_2));
        }
    }

    /// Adds what the moves of a body of `radius` on a grid pay.
    pub fn list_tolls(&self, grid: &Grid, radius: f32, tolls: &mut Tolls, meter: &mut Meter) {
        let ((centre, extent), size) = (self.bounds(), grid.cell_size());
        grid.visit_nodes(centre, extent + LONGEST_MOVE * size, radius, &mut |node, point, steps| {
            meter.spend(2);
            if self.is_body {
                let (offset, reach) = ((centre - point) / size, self.reach / size);
                if offset.length_squared() < (reach + LONGEST_MOVE) * (reach + LONGEST_MOVE) {
                    for (direction, &step) in steps.iter().enumerate() {
                        let along = offset.dot(step) / step.length_squared();
                        if along > 0.0 && offset.distance_squared(step * min(along, 1.0)) < reach * reach {
                            tolls.of(node)[direction] += BODY_TOLL * reach;
                        }
                    }
                }
            } else if self.shape.hit(point, self.reach + 0.6 * size).is_some() {
                // A straightened route may pass through any part of a node, so those at the rim pay a little too.
                let share = if self.shape.hit(point, self.reach).is_some() { 1.0 } else { 0.2 };
                tolls.of(node).iter_mut().for_each(|toll| *toll += share * ZONE_TOLL);
            }
        });
    }
}

/// What the straight way from `a` to `b` pays in all.
pub fn toll_among(hazards: &[Hazard], a: Vec2, b: Vec2, meter: &mut Meter) -> f32 {
    hazards.iter().map(|hazard| hazard.toll(a, b, meter)).sum()
}
