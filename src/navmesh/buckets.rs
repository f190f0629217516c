//! Finding the polygons in a box. Cells are sorted into a grid of buckets once, and pieces hang from their cells.

use glam::Vec2;

use super::geometry::Bounds;
use super::{NONE, NavMesh, Polygon};
use crate::base::math::{clamp, floor, max};

#[derive(Default)]
pub struct Buckets {
    origin: Vec2,
    /// The side of a bucket.
    pub size: f32,
    last: Vec2,
    columns: usize,
    /// Where each bucket's list starts in `cells`.
    starts: Vec<u32>,
    cells: Vec<u32>,
}

impl Buckets {
    pub fn new(cells: &[Polygon], bounds: Bounds) -> Self {
        // Long, thin cells overlap many buckets, so they get larger ones.
        let (count, extent) = (cells.len() as f32 + 1.0, bounds.size());
        let covered = cells.iter().map(|cell| cell.bounds.area()).sum::<f32>();
        let area = max(bounds.area() / 2.0, covered / 16.0) / count;
        let size = max(area.sqrt(), max(extent.max_element() / 1024.0, f32::MIN_POSITIVE));
        let mut buckets = Self { origin: bounds.low, size, last: extent / size, ..Self::default() };
        let (column, row) = buckets.at(bounds.high);
        buckets.columns = column + 1;
        buckets.starts.resize(buckets.columns * (row + 1) + 1, 0);
        // A counting sort: the first pass leaves each bucket's end in `starts`, and the second moves it to its start.
        for is_counted in [false, true] {
            for (id, cell) in cells.iter().enumerate() {
                let (low, high) = (buckets.at(cell.bounds.low), buckets.at(cell.bounds.high));
                for row in low.1..high.1 + 1 {
                    for start in &mut buckets.starts[row * buckets.columns..][low.0..high.0 + 1] {
                        *start = if is_counted { *start - 1 } else { *start + 1 };
                        if is_counted {
                            buckets.cells[*start as usize] = id as u32;
                        }
                    }
                }
            }
            if !is_counted {
                let mut total = 0;
                for start in &mut buckets.starts {
                    total += *start;
                    *start = total;
                }
                buckets.cells.resize(total as usize, 0);
            }
        }
        buckets
    }

    /// The column and the row of the bucket nearest to `point`.
    #[inline(never)]
    fn at(&self, point: Vec2) -> (usize, usize) {
        let place = (point - self.origin) / self.size;
        (floor(clamp(place.x, 0.0, self.last.x)) as usize, floor(clamp(place.y, 0.0, self.last.y)) as usize)
    }
}

impl NavMesh {
    /// Calls `visit` for each of the cells, or else the polygons of the floor, whose bounds meet `area`, until it
    /// returns false. The order depends on where polygons are, not on their numbers. Returns the ticks that it took.
    #[inline(never)]
    pub(super) fn visit(&self, area: &Bounds, cells: bool, visit: &mut dyn FnMut(u32, &Polygon) -> bool) -> u32 {
        let buckets = &self.buckets;
        let (low, high, mut ticks) = (buckets.at(area.low), buckets.at(area.high), 1);
        for row in low.1..high.1 + 1 {
            for column in low.0..high.0 + 1 {
                let bucket = row * buckets.columns + column;
                for &cell in &buckets.cells[buckets.starts[bucket] as usize..buckets.starts[bucket + 1] as usize] {
                    let bounds = &self.polygon(cell).bounds;
                    // A cell that is in several of the buckets is taken from the first.
                    if !bounds.meets(area) || low != high && buckets.at(bounds.low.max(area.low)) != (column, row) {
                        continue;
                    }
                    let mut id = cell;
                    while id != NONE {
                        let polygon = self.polygon(id);
                        ticks += 2;
                        if (cells || !polygon.is_carved) && polygon.bounds.meets(area) && !visit(id, polygon) {
                            return ticks;
                        }
                        id = if cells { NONE } else { polygon.next };
                    }
                }
            }
        }
        ticks
    }

    /// The cells, or else the polygons of the floor, whose bounds meet `area`.
    pub(super) fn list(&self, area: &Bounds, cells: bool) -> Vec<u32> {
        let mut list = Vec::new();
        self.visit(area, cells, &mut |id, _| {
            list.push(id);
            true
        });
        list
    }
}
