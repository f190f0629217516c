//! The bodies that are larger than ordinary. A few are one list for each layer, and many have coarse cells of their own.

use std::ops::Range;

use glam::Vec2;

use super::{GIANTS, Index, Layer, cell_number};
use crate::base::codec::stored;
use crate::base::math::{max, min};
use crate::spatial::Bodies;

/// Up to this many are tried one by one.
const FEW: u32 = 12;
/// The side of a cell, in the largest radius.
const CELL_RADII: f32 = 2.5;
/// Bodies may grow by this factor before the cells must.
const HEADROOM: f32 = 1.25;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Giants {
    /// None has a larger radius.
    pub radius: f32,
    /// Their square is 2^`side_bits` cells across.
    pub side_bits: u32,
}
stored!(Giants { radius, side_bits });

impl Giants {
    /// What suits this many with this largest radius, in an index whose own square has `index_bits`.
    pub fn suited_to(self, count: u32, radius: f32, index_bits: u32) -> Self {
        let side_bits = if count > FEW { min(count.ilog2() / 2 + 2, index_bits - 1) } else { 0 };
        let still_fits = radius <= self.radius && self.radius <= 2.0 * radius;
        Self { radius: if still_fits { self.radius } else { HEADROOM * radius }, side_bits }
    }

    /// Each cell has a bucket for each layer.
    pub fn buckets(self) -> u32 {
        2 << (2 * self.side_bits)
    }

    #[inline(always)]
    fn number(self, coordinate: f32) -> u32 {
        cell_number(coordinate, 1.0 / (CELL_RADII * max(self.radius, 1e-6)))
    }

    #[inline(always)]
    fn bucket(self, column: u32, row: u32) -> u32 {
        let mask = (1 << self.side_bits) - 1;
        ((row & mask) << self.side_bits | column & mask) << 1
    }
}

/// Where the giants are, for many searches during which nobody moves.
#[derive(Default)]
pub struct GiantPlaces {
    /// A centre and a radius each. Many giants are one that covers everything.
    places: Vec<(Vec2, f32)>,
}

impl GiantPlaces {
    #[inline(never)]
    pub fn note(&mut self, Bodies { index, positions, traits, .. }: &Bodies) {
        self.places.clear();
        if index.counts[GIANTS as usize] > FEW {
            self.places.push((Vec2::ZERO, f32::INFINITY));
        } else if index.has_giants() {
            self.places.reserve(FEW as usize);
            index.visit_giants(Vec2::ZERO, Vec2::INFINITY, &mut |slot| {
                self.places.push((positions[slot], traits[slot].radius))
            });
        }
    }

    /// Whether any may come within `reach` of `centre`.
    #[inline(always)]
    pub fn are_near(&self, centre: Vec2, reach: f32) -> bool {
        self.places.iter().any(
            #[inline(always)]
            |(at, radius)| (at.x - centre.x).abs() <= reach + radius && (at.y - centre.y).abs() <= reach + radius,
        )
    }
}

impl Index {
    #[inline(always)]
    pub fn has_giants(&self) -> bool {
        self.counts[GIANTS as usize] > 0
    }

    /// No body has a larger radius.
    #[inline(always)]
    pub fn largest_radius(&self) -> f32 {
        if self.has_giants() { max(self.giants.radius, self.ordinary) } else { self.ordinary }
    }

    #[inline(always)]
    pub(super) fn giants_bucket(&self) -> u32 {
        GIANTS << (2 * self.side_bits)
    }

    #[inline(never)]
    pub(super) fn giant_bucket_at(&self, layer: u32, point: Vec2) -> u32 {
        let giants = self.giants;
        self.giants_bucket() + giants.bucket(giants.number(point.x), giants.number(point.y)) + layer
    }

    #[inline(never)]
    pub(super) fn file_giant(&mut self, slot: usize, point: Vec2) {
        let old = self.buckets[slot];
        let bucket = self.giant_bucket_at(old % 2, point);
        if bucket != old {
            self.relink(slot, bucket, point);
        }
        self.include(point);
    }

    /// Visits at least the giants that come within `reach` of `centre` on each axis, once each.
    #[inline(never)]
    pub fn visit_giants(&self, centre: Vec2, reach: Vec2, visit: &mut dyn FnMut(usize)) {
        self.each_giant(0..2, centre, reach, visit);
    }

    /// The same for a layer or for both, but it passes over those that are well beyond.
    #[inline(never)]
    pub fn visit_giants_near(
        &self,
        layer: Option<Layer>,
        positions: &[Vec2],
        centre: Vec2,
        reach: f32,
        visit: &mut dyn FnMut(usize),
    ) {
        let (positions, limit) = (&positions[..self.next.len()], reach + self.giants.radius);
        self.each_giant(
            layer.map_or(0..2, |layer| layer as usize..layer as usize + 1),
            centre,
            Vec2::splat(reach),
            #[inline(always)]
            |slot| {
                if (positions[slot].x - centre.x).abs() <= limit && (positions[slot].y - centre.y).abs() <= limit {
                    visit(slot);
                }
            },
        );
    }

    #[inline(always)]
    fn each_giant(&self, layers: Range<usize>, centre: Vec2, reach: Vec2, mut visit: impl FnMut(usize)) {
        let giants = self.giants;
        let span = |middle: f32, reach: f32| {
            let reach = reach + giants.radius + self.slack();
            let first = giants.number(middle - reach);
            (first, min(giants.number(middle + reach).wrapping_sub(first), (1 << giants.side_bits) - 1))
        };
        let ((left, across), (top, down)) =
            if giants.side_bits == 0 { ((0, 0), (0, 0)) } else { (span(centre.x, reach.x), span(centre.y, reach.y)) };
        let (mut column, mut row) = (0, 0);
        while row <= down {
            let bucket = self.giants_bucket() + giants.bucket(left.wrapping_add(column), top.wrapping_add(row));
            for layer in layers.clone() {
                self.walk(self.heads[bucket as usize + layer], &mut visit);
            }
            (column, row) = if column == across { (0, row + 1) } else { (column + 1, row) };
        }
    }
}
