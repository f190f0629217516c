//! Joining a polygon to its neighbours, wherever their edges run along each other.

use glam::Vec2;

use super::geometry::Bounds;
use super::{NONE, NavMesh, Side};
use crate::base::math::{max, min, split};

/// One edge of the polygon in hand.
#[derive(Clone, Copy)]
struct Edge {
    start: Vec2,
    end: Vec2,
    along: Vec2,
    length: f32,
}

/// Another polygon's edge that runs the other way beside it.
struct Contact {
    polygon: u32,
    /// Its two ends, in the order of the edge in hand.
    ends: [Vec2; 2],
    /// How far each is along that edge, and to its left.
    low: Vec2,
    high: Vec2,
}

impl Contact {
    /// The widest gap between the two edges over a stretch.
    fn gap(&self, from: f32, to: f32) -> f32 {
        let slope = (self.high.y - self.low.y) / (self.high.x - self.low.x);
        let offset = |at: f32| (self.low.y + slope * (at - self.low.x)).abs();
        max(offset(from), offset(to))
    }
}

/// Memory that serves for one polygon after another.
#[derive(Default)]
pub struct Stitcher {
    near: Vec<(u32, Bounds)>,
    contacts: Vec<Contact>,
    /// The polygons with an edge along those stitched so far. Those that are not joined count too: they may see it
    /// differently, on a slope or beside a sliver.
    pub beside: Vec<u32>,
}

impl NavMesh {
    /// The widest gap across which edges join. Other tools leave such gaps, and a real one is at least twice the radius.
    pub(super) fn seam(&self) -> f32 {
        max(self.slack, self.options.radius / 256.0)
    }

    /// Works out the sides of one polygon. They depend only on the rings of those near it, whose number it returns.
    pub(super) fn stitch(&mut self, id: u32, stitcher: &mut Stitcher) -> usize {
        let mut sides = std::mem::take(&mut self.polygon_mut(id).sides);
        sides.clear();
        sides.reserve(self.polygon(id).ring.len() + 2);
        stitcher.near.clear();
        self.visit(&self.polygon(id).bounds.grown(2.0 * self.seam()), false, &mut |other, polygon| {
            stitcher.near.extend((other != id).then_some((other, polygon.bounds)));
            true
        });
        for ends in self.polygon(id).ring.windows(2) {
            let (along, length) = split(ends[1] - ends[0]);
            let (edge, mut start) = (Edge { start: ends[0], end: ends[1], along, length }, ends[0]);
            self.find_contacts(&edge, stitcher);
            while along.dot(start - edge.start) < length - self.slack {
                let (across, end) = self.stretch(id, &edge, &stitcher.contacts, along.dot(start - edge.start));
                // One side for each neighbour, so that the way back is never in doubt.
                if across == NONE || sides.last().is_none_or(|last| last.across != across) {
                    sides.push(Side { start, across });
                }
                start = end;
            }
        }
        if let [first, .., last] = &mut sides[..] {
            if last.across != NONE && last.across == first.across {
                *first = *last;
            } else {
                let first = *first;
                sides.push(first);
            }
        }
        self.polygon_mut(id).sides = sides;
        stitcher.near.len()
    }

    /// Its test is looser than that for joining, so that it finds every polygon that would find this one.
    fn find_contacts(&self, edge: &Edge, Stitcher { near, contacts, beside }: &mut Stitcher) {
        let (reach, Edge { start, end, along, length }) = (2.0 * self.seam(), *edge);
        let area = Bounds { low: start.min(end), high: start.max(end) }.grown(reach);
        contacts.clear();
        for (polygon, bounds) in near.iter() {
            if !bounds.meets(&area) {
                continue;
            }
            let [first, rest @ ..] = &self.polygon(*polygon).ring[..] else { continue };
            let (mut before, mut last_left) = (*first, along.perp_dot(*first - start));
            for &corner in rest {
                let left = along.perp_dot(corner - start);
                if (left <= reach || last_left <= reach) && (left >= -reach || last_left >= -reach) {
                    let low = Vec2::new(along.dot(corner - start), left);
                    let high = Vec2::new(along.dot(before - start), last_left);
                    let (from, to) = (max(low.x, 0.0), min(high.x, length));
                    if to - from > 0.5 * self.slack {
                        let contact = Contact { polygon: *polygon, ends: [corner, before], low, high };
                        if contact.gap(from, to) <= reach {
                            beside.push(*polygon);
                            contacts.push(contact);
                        }
                    }
                }
                (before, last_left) = (corner, left);
            }
        }
    }

    /// What lies across an edge of a polygon, just past `done` along it; and where that changes.
    fn stretch(&self, id: u32, edge: &Edge, contacts: &[Contact], done: f32) -> (u32, Vec2) {
        // Neighbours that begin here rank below zero, the closest lowest. The others rank by where they begin.
        let (mut best, mut stretch, slack) = (edge.length, (NONE, edge.end), self.slack);
        let seam = self.seam();
        for contact @ &Contact { polygon, ends, low, high } in contacts {
            let (from, to) = (max(low.x, done), min(high.x, edge.length));
            let rise = |at: f32| {
                let point = edge.start + edge.along * at;
                (self.height_at(id, point) - self.height_at(polygon, point)).abs()
            };
            let gap = contact.gap(from, to);
            let found = if low.x <= done + slack { (gap - seam, (polygon, ends[1])) } else { (low.x, (NONE, ends[0])) };
            if to - from > slack && gap <= seam && found.0 < best && max(rise(from), rise(to)) <= self.step {
                (best, stretch) = found;
            }
        }
        stretch
    }
}
