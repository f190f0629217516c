//! Straightening a route: skipping points wherever a straight line is clear and costs no more.

use glam::Vec2;

use super::tiles::Tiles;
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::min;

type LineCost<'a> = dyn Fn(Vec2, Vec2, &mut Meter) -> f64 + 'a;

/// From each kept point, finds a far one that can be reached directly by doubling the stride and then bisecting,
/// which takes a logarithmic number of rays where trying each point in turn would take a linear one.
#[derive(Clone, Default)]
pub struct Smoother {
    /// The route's cost up to each point.
    costs: Vec<f64>,
    /// How many points are final. They overwrite the front of the route.
    kept: usize,
    anchor: usize,
    /// The furthest point known to be reachable from the anchor, and the nearest known not to be.
    reached: usize,
    missed: usize,
}
stored!(Smoother { costs, kept, anchor, reached, missed });

impl Smoother {
    pub fn start(&mut self, points: &[Vec2]) {
        self.costs.clear();
        self.costs.push(0.0);
        (self.kept, self.anchor, self.reached, self.missed) = (1, 0, 1, points.len());
    }

    /// Whether one read from a snapshot can go on with this many points.
    pub fn fits(&self, points: usize) -> bool {
        !self.costs.is_empty()
            && self.anchor < self.reached
            && (1..=self.reached).contains(&self.kept)
            && self.reached < points
            && self.missed <= points
    }

    /// Returns true once `points` holds the straightened route.
    pub fn advance(
        &mut self,
        tiles: &Tiles,
        points: &mut Vec<Vec2>,
        radius: f32,
        cost: &LineCost,
        meter: &mut Meter,
    ) -> bool {
        while self.reached < points.len() {
            if meter.is_spent() {
                return false;
            }
            meter.spend(2);
            let known = self.costs.len();
            if known < points.len() {
                self.costs.push(self.costs[known - 1] + cost(points[known - 1], points[known], meter));
            } else if self.reached + 1 < self.missed {
                let probe = match self.missed == points.len() {
                    true => min(2 * self.reached - self.anchor, points.len() - 1),
                    false => (self.reached + self.missed) / 2,
                };
                let fits = self.can_skip_to(tiles, points, probe, radius, cost, meter);
                *(if fits { &mut self.reached } else { &mut self.missed }) = probe;
            } else {
                points[self.kept] = points[self.reached];
                self.kept += 1;
                (self.anchor, self.reached, self.missed) = (self.reached, self.reached + 1, points.len());
            }
        }
        points.truncate(self.kept);
        true
    }

    /// The line that has been found clear but is not yet part of the route.
    pub fn shortcut(&self, points: &[Vec2]) -> (Vec2, Vec2) {
        (points[self.anchor], points[self.reached])
    }

    fn can_skip_to(
        &self,
        tiles: &Tiles,
        points: &[Vec2],
        probe: usize,
        radius: f32,
        cost: &LineCost,
        meter: &mut Meter,
    ) -> bool {
        let (a, b) = (points[self.anchor], points[probe]);
        // Where only four directions are allowed, smoothing merges straight runs and no more.
        (!tiles.lattice.is_four_way() || tiles.lattice.unskew(b - a).abs().min_element() < 1e-3)
            && tiles.is_clear(a, b, radius, meter)
            && cost(a, b, meter)
                <= (self.costs[probe] - self.costs[self.anchor])
                    * if tiles.lattice.is_plain { 1.0 + 1e-9 } else { 1.0 + 1e-6 }
    }
}
