//! The game's own questions about who is where. They only read the index, so asking changes nothing.

use std::cell::Cell;

use glam::Vec2;

use super::Bodies;
use crate::base::error::MAX_DISTANCE;
use crate::base::handle::Handle;
use crate::base::heap::Heap;
use crate::base::math::{is_in_cone, max, min, segment_distance_squared, split};

/// A long ray is searched in pieces of this many cells.
const PIECE_CELLS: f32 = 3.0;

/// An area. A body counts if any of it is inside.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// The centre and the radius.
    Circle(Vec2, f32),
    /// The apex, the radius, and unit vectors along the middle and along one edge when the middle is (1, 0).
    Sector(Vec2, f32, Vec2, Vec2),
    /// The low corner and the high.
    Box(Vec2, Vec2),
    /// From and to.
    Ray(Vec2, Vec2),
}

impl Shape {
    /// A centre and a distance on each axis that hold the shape.
    #[inline(always)]
    fn bounds(self) -> (Vec2, Vec2) {
        match self {
            Self::Circle(centre, radius) | Self::Sector(centre, radius, ..) => (centre, Vec2::splat(radius)),
            Self::Box(a, b) | Self::Ray(a, b) => ((a + b) * 0.5, 0.5 * (b - a).abs()),
        }
    }

    /// If the body is hit, the distance that results are sorted by.
    pub fn hit(self, body: Vec2, radius: f32) -> Option<f32> {
        let touches = |a, b| segment_distance_squared(a, b, body) <= radius * radius;
        let distance = body.distance(self.bounds().0);
        match self {
            Self::Circle(_, reach) => (distance <= reach + radius).then_some(distance),
            Self::Sector(apex, reach, middle, edge) => {
                let by_edge = || {
                    [edge, Vec2::new(edge.x, -edge.y)]
                        .iter()
                        .any(|edge| touches(apex, apex + edge.rotate(middle) * reach))
                };
                (distance <= reach + radius && (is_in_cone(middle, body - apex, edge.x) || by_edge()))
                    .then_some(distance)
            }
            Self::Box(low, high) => {
                (body.distance_squared(body.max(low).min(high)) <= radius * radius).then_some(distance)
            }
            Self::Ray(from, to) => touches(from, to).then(|| {
                let (heading, offset) = (split(to - from).0, body - from);
                let aside = heading.perp_dot(offset);
                max(heading.dot(offset) - max(radius * radius - aside * aside, 0.0).sqrt(), 0.0)
            }),
        }
    }
}

/// Which agents a query may return.
#[derive(Clone, Copy, Debug)]
pub struct QueryFilter {
    /// Teams, as bits.
    pub teams: u32,
    /// Only agents that have one of these tags.
    pub tags: Option<u32>,
    pub except: Handle,
}

impl QueryFilter {
    #[inline(always)]
    fn admits(&self, bodies: &Bodies, slot: usize) -> bool {
        let body = &bodies.traits[slot];
        self.teams >> body.team & 1 != 0
            && self.tags.is_none_or(|tags| body.tags & tags != 0)
            && bodies.handle(slot) != self.except
    }

    /// The nearest agent that touches a small circle, or `NONE`.
    #[inline(always)]
    fn nearest(&self, bodies: &Bodies, centre: Vec2, radius: f32) -> Handle {
        let (index, positions) = (&bodies.index, &bodies.positions[..]);
        // The slack keeps rounding from deciding what the exact test should.
        let reach = (radius + index.ordinary_radius()) * 1.001;
        let (squared, mut best) =
            (if index.has_giants() { f32::INFINITY } else { reach * reach }, (f32::INFINITY, Handle::NONE));
        index.for_each_near(
            centre,
            Vec2::splat(reach),
            #[inline(always)]
            |slot| {
                if positions[slot].distance_squared(centre) <= squared {
                    self.keep_nearer(bodies, slot, centre, radius, &mut best);
                }
            },
        );
        best.1
    }

    #[inline(never)]
    fn keep_nearer(&self, bodies: &Bodies, slot: usize, centre: Vec2, radius: f32, best: &mut (f32, Handle)) {
        let hit = (bodies.positions[slot].distance(centre), bodies.handle(slot));
        if hit.0 <= radius + bodies.traits[slot].radius && hit < *best && self.admits(bodies, slot) {
            *best = hit;
        }
    }
}

/// The memory that queries work in.
#[derive(Default)]
pub struct Finder {
    hits: Heap,
    found: Vec<Handle>,
    /// One agent or `NONE` for each area of a bulk query.
    pub firsts: Vec<Handle>,
}

impl Finder {
    /// Up to `limit` agents, the nearest first. With `rank`, the lowest of that comes first, and nearness breaks ties.
    #[inline(never)]
    pub fn search(
        &mut self,
        bodies: &Bodies,
        shape: Shape,
        filter: &QueryFilter,
        limit: usize,
        rank: Option<&dyn Fn(usize) -> f32>,
    ) -> &[Handle] {
        let (index, (centre, extent)) = (&bodies.index, shape.bounds());
        let reach = extent.max_element();
        let (hits, largest) = (&mut self.hits, index.ordinary_radius());
        hits.clear();
        // Only the best so far is worth keeping when one is wanted.
        let best = Cell::new((u64::MAX, 0));
        let mut consider = |slot: usize, within: f32| {
            let (radius, position) = (bodies.traits[slot].radius, bodies.positions[slot]);
            // The slack keeps rounding from deciding what the exact test should.
            if (position - centre).abs().max_element() > (reach + radius) * 1.001 || !filter.admits(bodies, slot) {
                return false;
            }
            let Some(distance) = shape.hit(position, radius).filter(|&distance| distance <= within) else {
                return false;
            };
            let rank = rank.map_or(0.0, |rank| max(rank(slot), 0.0)) + 0.0;
            let hit =
                (u64::from(rank.to_bits()) << 32 | u64::from((distance + 0.0).to_bits()), bodies.handle(slot).0.into());
            if limit > 1 || hit < best.get() {
                best.set(hit);
                hits.push(hit.0, hit.1);
            }
            true
        };
        let (piece, rounding) = (PIECE_CELLS * index.cell_size(), 1e-6 * (centre.abs().max_element() + 2.0 * reach));
        match shape {
            Shape::Ray(from, to) if reach > piece && 32.0 * reach < piece * index.count() as f32 => {
                let (heading, length) = split(to - from);
                let pieces = (length / piece).ceil();
                let around = (heading.abs() * (0.5 * piece) + largest) * 1.01 + rounding;
                let widest = if index.has_giants() { f32::INFINITY } else { 1.01 * largest + rounding };
                for number in (0..pieces as u32).map(|number| number as f32) {
                    let middle = from + heading * ((number + 0.5) * piece);
                    index.visit_box(middle, around, &mut |slot| {
                        let offset = bodies.positions[slot] - from;
                        if heading.perp_dot(offset).abs() <= widest {
                            // Each body counts for the piece that it is beside.
                            let beside = (heading.dot(offset) / piece).floor();
                            let _ = min(max(beside, 0.0), pieces - 1.0) == number && consider(slot, f32::INFINITY);
                        }
                    });
                    // No body beside a later piece can be hit sooner than this.
                    let soonest = number * piece + 0.99 * piece - widest;
                    if limit == 1 && soonest > 0.0 && best.get().0 < u64::from(soonest.to_bits()) && rank.is_none() {
                        break;
                    }
                }
            }
            _ => {
                // For the nearest few of a wide area, it searches ever wider squares until one holds enough.
                let widens = rank.is_none() && !matches!(shape, Shape::Ray(..)) && limit < 16;
                let (mut inner, mut outer, mut count) = (-1.0, index.cell_size(), 0);
                while count < limit && inner < f32::INFINITY {
                    if !(widens && 2.0 * outer < reach && index.helps_with(2.0 * outer)) {
                        outer = f32::INFINITY;
                    }
                    index.visit_box(
                        centre,
                        (extent + largest + rounding).min(Vec2::splat(outer)) * 1.001,
                        &mut |slot| {
                            let is_new = inner < 0.0 || bodies.positions[slot].distance(centre) > inner;
                            count += usize::from(is_new && consider(slot, outer));
                        },
                    );
                    (inner, outer) = (outer, 2.0 * outer);
                }
            }
        }
        self.found.clear();
        while let Some((_, agent)) = self.hits.pop().filter(|_| self.found.len() < limit) {
            self.found.push(Handle(agent as u32));
        }
        &self.found
    }

    /// Fills [`firsts`](Self::firsts) with the nearest agent that touches each circle, which is x, y and a radius.
    /// Returns false if one of them is out of bounds.
    #[inline(never)]
    pub fn nearest_each(&mut self, bodies: &Bodies, circles: &[[f32; 3]], filter: &QueryFilter) -> bool {
        let mut firsts = std::mem::take(&mut self.firsts);
        firsts.resize(circles.len(), Handle::NONE);
        let (mut is_sound, small) =
            (true, if bodies.index.count() > 0 { 1.5 * bodies.index.cell_size() } else { -1.0 });
        let [low, high] = bodies.index.bounds();
        for (&[x, y, radius], first) in circles.iter().zip(&mut firsts) {
            let centre = Vec2::new(x, y);
            if !(x.abs() <= MAX_DISTANCE && y.abs() <= MAX_DISTANCE && radius >= 0.0) {
                is_sound = false;
            } else if x - radius > high.x || x + radius < low.x || y - radius > high.y || y + radius < low.y {
                *first = Handle::NONE;
            } else if radius <= small {
                *first = filter.nearest(bodies, centre, radius);
            } else {
                *first = self
                    .search(bodies, Shape::Circle(centre, radius), filter, 1, None)
                    .first()
                    .copied()
                    .unwrap_or_default();
            }
        }
        self.firsts = firsts;
        is_sound
    }
}
