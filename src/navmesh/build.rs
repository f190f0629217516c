//! Deriving a mesh from its stored fields, at once or in slices.

use glam::Vec2;

use super::buckets::Buckets;
use super::geometry::{Bounds, Ring, area, cut};
use super::stitch::Stitcher;
use super::{NONE, NavMesh, Polygon};
use crate::base::budget::Meter;
use crate::base::codec::digest;
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::math::{clamp, max, min};

/// No cell covers more of the mesh's bounds than one part in this many, so that no obstacle has much to carve.
const FEWEST_CELLS: f32 = 64.0;
/// Once there are this many cells, polygons are left whole.
const PLENTY_OF_CELLS: usize = 20_000;
/// Every two cells whose bounds meet are compared, which would take minutes on a heap of them.
const MAX_NEAR_PAIRS: usize = 10_000_000;
/// The square of a shorter length underflows. An edge then has no direction, and following it would never end.
const LEAST_SLACK: f32 = 1e-18;
/// That of the largest mesh.
const MOST_SLACK: f32 = 128.0;
/// Cutting polygons into cells is about this much of the work, and joining those up is the rest.
const CUTTING_SHARE: f32 = 0.2;

/// How far the building has got.
#[derive(Clone, Copy, Default)]
pub(super) enum Progress {
    #[default]
    Begin,
    /// Holds the next of the given polygons.
    Cut(usize),
    /// Holds the next cell, and the number of pairs compared so far.
    Stitch(usize, usize),
    Done,
}

impl NavMesh {
    /// Returns the share that is done.
    pub fn build(&mut self, meter: &mut Meter) -> Result<f32> {
        let mut stitcher = Stitcher::default();
        loop {
            let (sources, cells) = (self.options.ends.len(), self.polygons.len());
            self.progress = match self.progress {
                Progress::Done => return Ok(1.0),
                Progress::Begin => self.measure(meter)?,
                Progress::Cut(source) if meter.is_spent() => return Ok(CUTTING_SHARE * source as f32 / sources as f32),
                Progress::Cut(source) if source < sources => self.cut_into_cells(source, meter)?,
                Progress::Cut(_) => {
                    meter.spend(16 * cells as u32);
                    self.buckets = Buckets::new(&self.polygons, self.bounds);
                    Progress::Stitch(0, 0)
                }
                Progress::Stitch(_, pairs) if pairs > MAX_NEAR_PAIRS => {
                    let problem = "thousands of the polygons overlap, or meet in one place";
                    return Err(Error::new(ErrorCode::Limit, &[problem]));
                }
                Progress::Stitch(cell, _) if meter.is_spent() => {
                    return Ok(CUTTING_SHARE + (1.0 - CUTTING_SHARE) * cell as f32 / (cells + 1) as f32);
                }
                Progress::Stitch(cell, pairs) if cell < cells => {
                    stitcher.beside.clear();
                    let near = 1 + self.stitch(cell as u32, &mut stitcher);
                    meter.spend(16 * near as u32);
                    Progress::Stitch(cell + 1, pairs + near)
                }
                Progress::Stitch(..) => self.finish()?,
            }
        }
    }

    fn measure(&mut self, meter: &mut Meter) -> Result<Progress> {
        self.options.check()?;
        meter.spend(4 * self.options.vertices.len() as u32);
        self.bounds = Bounds::of(&self.options.vertices);
        let size = self.bounds.size().max_element();
        // Far from the origin, an f32 is coarser than the mesh's size would suggest.
        self.slack = max(size * 4e-6, self.bounds.high.max(-self.bounds.low).max_element() * 1e-6);
        self.slack = max(self.slack, clamp(self.former_slack, LEAST_SLACK, MOST_SLACK));
        self.step = self.options.step(size) + self.slack;
        let costs =
            (0..self.options.ends.len()).map(|source| self.options.cost(source)).filter(|cost| cost.is_finite());
        let (least, most) = costs.fold((f32::MAX, 0.0), |(least, most), cost| (min(least, cost), max(most, cost)));
        (self.least_cost, self.is_uniform, self.hash) = (least, least == most, digest(&self.options));
        Ok(Progress::Cut(0))
    }

    fn cut_into_cells(&mut self, source: usize, meter: &mut Meter) -> Result<Progress> {
        let (ring, cost) = (self.options.ring(source, self.slack)?, self.options.cost(source));
        meter.spend(16 * ring.len() as u32 + 1);
        if cost.is_finite() {
            self.add_cells(ring, source as u32, cost);
        }
        Ok(Progress::Cut(source + 1))
    }

    fn add_cells(&mut self, ring: Ring, source: u32, cost: f32) {
        let bounds = Bounds::of(&ring);
        let size = bounds.size();
        let is_large = area(&ring) * FEWEST_CELLS > self.bounds.area() && size.min_element() > 64.0 * self.slack;
        if is_large && self.polygons.len() < PLENTY_OF_CELLS {
            let axis = if size.x > size.y { Vec2::X } else { Vec2::Y };
            for normal in [axis, -axis] {
                self.add_cells(cut(&ring, bounds.centre(), normal, self.slack), source, cost);
            }
        } else if !ring.is_empty() {
            let (cell, level) = (self.polygons.len() as u32, self.options.level(source as usize));
            self.polygons.push(Polygon { ring, bounds, source, cell, cost, level, next: NONE, ..Polygon::default() });
        }
    }

    fn finish(&mut self) -> Result<Progress> {
        self.label_islands(&(0..self.polygons.len() as u32).collect::<Vec<_>>());
        for obstacle in &mut self.obstacles {
            obstacle.build()?;
            self.hash ^= digest(obstacle);
        }
        for at in 0..self.obstacles.len() {
            for cell in self.list(&self.reach_of(&self.obstacles[at]), true) {
                if !self.polygon(cell).is_carved {
                    self.carve(&[cell]);
                }
            }
        }
        Ok(Progress::Done)
    }
}
