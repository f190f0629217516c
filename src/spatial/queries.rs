//! The game's own questions about who is where. They only read the index, so asking changes nothing.

use std::cell::Cell;

use glam::Vec2;

use super::{Bodies, GiantPlaces};
use crate::base::error::{MAX_DISTANCE, is_point};
use crate::base::handle::Handle;
use crate::base::heap::Heap;
use crate::base::math::{is_in_cone, max, min, segment_distance_squared, split};

/// A long ray is searched in pieces of this many cells.
const PIECE_CELLS: f32 = 8.0;
/// In an area of up to this radius, in cells, it is less work to try everyone than to search outwards.
const SMALL_CELLS: f32 = 3.0;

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
    /// An entry of a bulk query: a segment's two ends, or a circle's x, y and radius.
    #[inline(always)]
    fn of(area: &[f32]) -> Self {
        match *area {
            [x, y, to_x, to_y] => Self::Ray(Vec2::new(x, y), Vec2::new(to_x, to_y)),
            _ => Self::Circle(Vec2::new(area[0], area[1]), area[2]),
        }
    }

    fn is_in_bounds(self) -> bool {
        match self {
            Self::Circle(centre, radius) | Self::Sector(centre, radius, ..) => is_point(centre) && radius >= 0.0,
            Self::Box(a, b) | Self::Ray(a, b) => is_point(a) && is_point(b),
        }
    }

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

    /// The first agent in a small area, or `NONE`. The circle holds the area.
    #[inline(always)]
    fn first(&self, bodies: &Bodies, giants: &GiantPlaces, area: &[f32], centre: Vec2, radius: f32) -> Handle {
        let (index, positions) = (&bodies.index, &bodies.positions[..]);
        // The slack keeps rounding from deciding what the exact test should.
        let reach = (radius + index.ordinary_radius()) * 1.001;
        let mut best = (f32::INFINITY, Handle::NONE);
        index.for_each_near::<true>(
            centre,
            Vec2::splat(reach),
            #[inline(always)]
            |slot| {
                if positions[slot].distance_squared(centre) <= reach * reach {
                    self.keep_first(bodies, slot, area, &mut best);
                }
            },
        );
        if giants.are_near(centre, 1.001 * radius) {
            index.visit_giants_near(None, positions, centre, radius, &mut |slot| {
                self.keep_first(bodies, slot, area, &mut best)
            });
        }
        best.1
    }

    #[inline(never)]
    fn keep_first(&self, bodies: &Bodies, slot: usize, area: &[f32], best: &mut (f32, Handle)) {
        if self.admits(bodies, slot)
            && let Some(distance) = Shape::of(area).hit(bodies.positions[slot], bodies.traits[slot].radius)
            && (distance, bodies.handle(slot)) < *best
        {
            *best = (distance, bodies.handle(slot));
        }
    }
}

/// The memory that queries work in.
#[derive(Default)]
pub struct Finder {
    hits: Heap,
    found: Vec<Handle>,
    giants: GiantPlaces,
    /// One agent or `NONE` for each area of a bulk query.
    pub firsts: Vec<Handle>,
    /// How many bodies have been tried.
    #[cfg(test)]
    tried: usize,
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
            #[cfg(test)]
            (self.tried += 1);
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
        let rounding = 1e-6 * (centre.abs().max_element() + 2.0 * reach);
        match shape {
            Shape::Ray(from, to) if reach > 1e-9 => {
                let (heading, length) = split(to - from);
                let piece = PIECE_CELLS * index.cell_size();
                // So many pieces that trying everyone is less work make one.
                let pieces = if 32.0 * length < piece * index.count() as f32 { (length / piece).ceil() } else { 1.0 };
                let piece = length / pieces;
                let around = (heading.abs() * (0.5 * piece) + largest) * 1.01 + rounding;
                let widest = 1.01 * index.largest_radius() + rounding;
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

    /// Fills [`firsts`](Self::firsts) with the first agent in each of the `areas`, which have `width` numbers each: a circle's
    /// x, y and radius, or a segment's two ends. Returns false if one of them is out of bounds.
    #[inline(never)]
    pub fn first_in_each(&mut self, bodies: &Bodies, areas: &[f32], width: usize, filter: &QueryFilter) -> bool {
        let mut firsts = std::mem::take(&mut self.firsts);
        firsts.resize(areas.len() / width, Handle::NONE);
        // An index that is empty, or has been tampered with, may have any sizes.
        let (mut is_sound, cell) = (true, bodies.index.cell_size());
        let is_usual = (1e-6..=1e9).contains(&cell) && (0.0..=cell).contains(&bodies.index.ordinary_radius());
        let small = if is_usual && bodies.index.count() > 0 { SMALL_CELLS * cell } else { -1.0 };
        let [low, high] = bodies.index.bounds();
        let limit = Vec2::splat(min(bodies.index.exact_extent(), MAX_DISTANCE - 2.0 * small));
        let (low, high) = ((low - small).max(-limit), (high + small).min(limit));
        let holds_all = low.cmpgt(-limit).all() && high.cmplt(limit).all();
        let mut rest = areas;
        self.giants.note(bodies);
        for first in &mut firsts {
            let Some((area @ &[mut x, mut y, mut radius, ..], more)) = rest.split_at_checked(width) else { break };
            if let [_, _, to_x, to_y] = *area {
                let half = Vec2::new(to_x - x, to_y - y) * 0.5;
                // The middle may be rounded, which counts far from the origin.
                (x, y, radius) = (x + half.x, y + half.y, half.length() + 2e-7 * (x.abs() + y.abs()));
            }
            let is_small = radius >= 0.0 && radius <= small;
            if is_small && x >= low.x && x <= high.x && y >= low.y && y <= high.y {
                *first = filter.first(bodies, &self.giants, area, Vec2::new(x, y), radius);
            } else if is_small && holds_all && x.abs() < limit.x && y.abs() < limit.x {
                *first = Handle::NONE;
            } else if Shape::of(area).is_in_bounds() {
                *first = self.search(bodies, Shape::of(area), filter, 1, None).first().copied().unwrap_or_default();
            } else {
                is_sound = false;
            }
            rest = more;
        }
        self.firsts = firsts;
        is_sound
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::{Finder, QueryFilter};
    use crate::base::handle::Handle;
    use crate::spatial::{Bodies, Body, Layer};

    #[test]
    fn an_endless_search_for_the_nearest_tries_only_those_nearby() {
        let (mut bodies, mut finder) = (Bodies::default(), Finder::default());
        let (body, place) = (Body { radius: 10.0, ..Body::default() }, |at: u32| {
            Vec2::new((at % 100) as f32, (at / 100) as f32) * 50.0
        });
        let agents: Vec<_> =
            (0..10_000).map(|at| bodies.create(place(at).into(), body, Layer::Solid).unwrap()).collect();
        let filter = QueryFilter { teams: u32::MAX, tags: None, except: Handle::NONE };
        for at in (0..10_000).step_by(97) {
            let Vec2 { x, y } = place(at) + 20.0;
            finder.tried = 0;
            assert!(finder.first_in_each(&bodies, &[x, y, f32::INFINITY], 3, &filter));
            assert_eq!(finder.firsts, [agents[at as usize]]);
            assert!((1..30).contains(&finder.tried), "{} were tried", finder.tried);
        }
    }
}
