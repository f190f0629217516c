//! The level as solid runs of voxels, column by column. One unit is one cell here.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Face;
use super::settings::Body;
use crate::error::{Refusal, Result};
use crate::mesh::{NONE, sides, turn};

const MAX_COLUMNS: f64 = (1 << 22) as f64;
/// A height is kept in 16 bits, and the body's is added to it.
const MAX_SIDE: f64 = 60_000.0;
const MAX_SPANS: usize = 1 << 23;
/// Cells under triangles, each counted as often as it is covered.
const MAX_COVER: f64 = (1 << 26) as f64;

/// A solid run of voxels. A gap too low for the body counts as solid, so there is headroom on every span.
#[derive(Clone, Copy)]
pub struct Span {
    pub bottom: u16,
    pub top: u16,
    /// The level of the highest surface in it that faces up within the slope, or 0.
    pub tread: u16,
    /// Bit n says that there is such a surface n voxels below `tread`.
    pub treads: u32,
    /// The span above.
    next: u32,
}

impl Span {
    fn absorb(&mut self, other: Self) {
        let tread = self.tread.max(other.tread);
        let shifted = |span: &Self| span.treads.unbounded_shl((tread - span.tread).into());
        (self.treads, self.tread) = (shifted(self) | shifted(&other), tread);
        (self.bottom, self.top) = (self.bottom.min(other.bottom), self.top.max(other.top));
    }
}

pub struct Heightfield {
    pub width: usize,
    /// For each column, row by row, its lowest span.
    firsts: Vec<u32>,
    spans: Vec<Span>,
    headroom: u16,
}

pub fn too_many_voxels() -> Refusal {
    Refusal::limit("the level makes too many voxels; raise cellSize or cellHeight, or leave out far scenery")
}

impl Heightfield {
    pub fn rasterize(faces: &[Face], size: DVec3, body: &Body) -> Result<Self> {
        let size = size.ceil().max(DVec3::ONE);
        let total_cover: f64 = faces.iter().map(cover).sum();
        if size.x * size.y > MAX_COLUMNS || size.max_element() > MAX_SIDE || total_cover > MAX_COVER {
            return Err(too_many_voxels());
        }
        let (width, depth) = (size.x as usize, size.y as usize);
        let (firsts, spans) = (vec![NONE; width * depth], Vec::with_capacity(width * depth));
        let mut field = Self { width, firsts, spans, headroom: body.height };
        let (mut outline, mut ranges) = (Vec::new(), Vec::new());
        for face in faces {
            for row in cells_under(face.corners.iter().map(|corner| corner.y), depth) {
                clip_to_row(face, row as f64, &mut outline);
                let columns = cells_under(outline.iter().map(|point| point.x), width);
                height_ranges(&outline, columns.clone(), &mut ranges);
                for (column, range) in columns.zip(&ranges) {
                    field.add(row * width + column, *range, face.is_walkable);
                }
            }
            if field.spans.len() > MAX_SPANS {
                return Err(too_many_voxels());
            }
        }
        Ok(field)
    }

    pub fn column_count(&self) -> usize {
        self.firsts.len()
    }

    /// From the lowest up.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &Span> {
        std::iter::successors(self.spans.get(self.firsts[column] as usize), |span| self.spans.get(span.next as usize))
    }

    fn add(&mut self, column: usize, (low, high): (f64, f64), is_walkable: bool) {
        let bottom = whole(low.floor()) as u16;
        let top = (whole(high.ceil()) as u16).max(bottom + 1);
        let (mut below, mut at) = (NONE, self.firsts[column]);
        while let Some(span) = self.spans.get(at as usize).filter(|span| span.top + self.headroom <= bottom) {
            (below, at) = (at, span.next);
        }
        let mut new = Span { bottom, top, tread: top * u16::from(is_walkable), treads: is_walkable.into(), next: at };
        while let Some(&span) = self.spans.get(new.next as usize).filter(|span| span.bottom < new.top + self.headroom) {
            new.absorb(span);
            new.next = span.next;
        }
        if new.next != at {
            self.spans[at as usize] = new;
            return;
        }
        let number = self.spans.len() as u32;
        self.spans.push(new);
        *self.spans.get_mut(below as usize).map_or(&mut self.firsts[column], |span| &mut span.next) = number;
    }
}

/// About how many cells lie under a face.
fn cover(face: &Face) -> f64 {
    let plan @ [a, b, c] = face.corners.map(|corner| corner.xy());
    (turn(a, b, c).abs() + sides(&plan).map(|(from, to)| (to - from).abs().element_sum()).sum::<f64>()) / 2.0
}

/// The cells, of `count` along an axis, that these coordinates span. A wall on the line between two is in the later.
fn cells_under(coordinates: impl Iterator<Item = f64>, count: usize) -> std::ops::Range<usize> {
    let (low, high) = coordinates.fold((f64::MAX, f64::MIN), widen);
    let first = whole(low.floor()).min(count);
    first..whole(high.ceil()).max(first + 1).min(count)
}

/// A whole number as an index, or 0 if it is negative. In wasm 1.0, `as` is a call with three tests.
fn whole(number: f64) -> usize {
    // At this size, a double's lowest bits are its units.
    const UNITS: f64 = (1_u64 << 52) as f64;
    if number > 0.0 { (number + UNITS).to_bits() as u32 as usize } else { 0 }
}

/// Faster than `min` and `max`, which must allow for NaN.
fn widen((low, high): (f64, f64), value: f64) -> (f64, f64) {
    (if value < low { value } else { low }, if value > high { value } else { high })
}

/// The outline of the face's part in one row, seen along the y axis: x, and the height.
fn clip_to_row(face: &Face, row: f64, outline: &mut Vec<DVec2>) {
    outline.clear();
    for (a, b) in sides(&face.corners) {
        if (row..=row + 1.0).contains(&a.y) {
            outline.push(a.xz());
        }
        for line in if a.y < b.y { [row, row + 1.0] } else { [row + 1.0, row] } {
            if (a.y - line) * (b.y - line) < 0.0 {
                outline.push(a.xz() + (b.xz() - a.xz()) * ((line - a.y) / (b.y - a.y)));
            }
        }
    }
}

/// The lowest and the highest point of an outline in each of its columns.
fn height_ranges(outline: &[DVec2], columns: std::ops::Range<usize>, ranges: &mut Vec<(f64, f64)>) {
    let (low, high) = outline.iter().map(|point| point.y).fold((f64::MAX, f64::MIN), widen);
    ranges.clear();
    // Most rows are of a flat floor, or cross a wall.
    if columns.len() <= 1 || low == high {
        return ranges.resize(columns.len(), (low, high));
    }
    ranges.resize(columns.len(), (f64::MAX, f64::MIN));
    let last = columns.len() - 1;
    let index = |x: f64| (whole(x.floor()).saturating_sub(columns.start)).min(last);
    for (a, b) in sides(outline) {
        let (left, right) = if a.x < b.x { (a, b) } else { (b, a) };
        let (first, end) = (index(left.x), index(right.x));
        let slope = (right.y - left.y) / (right.x - left.x);
        let (mut entry, mut x) = (left.y, (columns.start + first) as f64);
        for range in &mut ranges[first..end] {
            x += 1.0;
            let exit = left.y + slope * (x - left.x);
            *range = widen(widen(*range, entry), exit);
            entry = exit;
        }
        ranges[end] = widen(widen(ranges[end], entry), right.y);
    }
}
