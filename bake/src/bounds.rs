//! Finds the shapes that lie near a place, by their bounding boxes.

use glam::DVec2;
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

/// The lowest and the highest corner of the box round some points.
pub fn bounds(points: impl IntoIterator<Item = DVec2>) -> (DVec2, DVec2) {
    points.into_iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), point| (low.min(point), high.max(point)))
}

pub struct BoundsTree(StaticAABB2DIndex<f64>);

impl BoundsTree {
    pub fn new(boxes: &[(DVec2, DVec2)]) -> Self {
        let mut builder = StaticAABB2DIndexBuilder::new(boxes.len());
        for (low, high) in boxes {
            builder.add(low.x, low.y, high.x, high.y);
        }
        Self(builder.build().expect("every box is added, and is finite"))
    }

    /// The numbers of the boxes that come within `reach` of `point` along both axes.
    pub fn near(&self, point: DVec2, reach: f64) -> Vec<usize> {
        self.0.query(point.x - reach, point.y - reach, point.x + reach, point.y + reach)
    }
}
