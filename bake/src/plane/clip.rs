//! Boolean operations on polygons, refused beforehand if they would take too long or too much memory.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::string::overlay::StringOverlay;
use i_overlay::string::rule::StringRule;

use super::float;
use crate::error::{Refusal, Result};
use crate::mesh::{sides, turn};

pub const MAX_EDGES: usize = 1 << 20;
const MAX_CROSSINGS: usize = 1 << 20;
/// Pairs of edges whose bounding boxes meet. Long edges side by side are slow to clip, even if none cross.
const MAX_NEAR_PAIRS: usize = 1 << 26;

pub type Line = [IntPoint; 2];
/// What it encloses is on its left.
pub type Contour = Vec<IntPoint>;
/// Separate pieces, each an outer contour and then its holes.
pub type Region = Vec<Vec<Contour>>;

/// All that the contours wind round, in either direction.
pub fn enclosed(contours: &[Contour]) -> Result<Region> {
    fill(contours, FillRule::NonZero)
}

/// Where more contours wind anticlockwise than clockwise.
pub fn positive(contours: &[Contour]) -> Result<Region> {
    fill(contours, FillRule::Positive)
}

fn fill(contours: &[Contour], rule: FillRule) -> Result<Region> {
    require_bearable(edges(contours).collect())?;
    Ok(Overlay::from_subj(contours).overlay(OverlayRule::Subject, rule))
}

/// The pieces that `lines` divide the region into. Neighbours have the same vertices along their border.
pub fn cut(region: Region, lines: &[Line]) -> Result<Region> {
    if lines.is_empty() {
        return Ok(region);
    }
    require_bearable(region.iter().flat_map(|piece| edges(piece)).chain(lines.iter().copied()).collect())?;
    let mut overlay = StringOverlay::from_shape(&region);
    overlay.add_string_lines(lines);
    let graph = overlay.build_graph_view(FillRule::NonZero);
    let options = IntOverlayOptions::keep_output_points();
    Ok(graph.map(|graph| graph.extract_shapes_custom(StringRule::Slice, options)).unwrap_or_default())
}

pub fn edges(contours: &[Contour]) -> impl Iterator<Item = Line> {
    contours.iter().flat_map(|contour| sides(contour)).map(Line::from)
}

pub fn too_many_edges() -> Refusal {
    Refusal::limit(format!("the walls and obstacles have more than {MAX_EDGES} edges"))
}

/// Counts crossings with a sweep from left to right, and gives up at the limit.
fn require_bearable(mut lines: Vec<Line>) -> Result<()> {
    if lines.len() > MAX_EDGES {
        return Err(too_many_edges());
    }
    lines.iter_mut().for_each(|line| line.sort_unstable());
    lines.sort_unstable();
    let spans: Vec<_> = lines.iter().map(|[a, b]| (a.y.min(b.y), a.y.max(b.y))).collect();
    let (mut near_pairs, mut crossings) = (0, 0);
    for (at, &line) in lines.iter().enumerate() {
        let (low, high) = spans[at];
        let end = lines.partition_point(|other| other[0].x < line[1].x);
        for other in (at + 1..end).filter(|&other| spans[other].0 < high && spans[other].1 > low) {
            near_pairs += 1;
            crossings += usize::from(straddles(line, lines[other]) && straddles(lines[other], line));
        }
        if near_pairs > MAX_NEAR_PAIRS || crossings > MAX_CROSSINGS {
            let pairs = format!("more than {MAX_CROSSINGS} pairs cross, or {MAX_NEAR_PAIRS} lie side by side");
            return Err(Refusal::limit(format!("the edges are too tangled: {pairs}")));
        }
    }
    Ok(())
}

fn straddles([from, to]: Line, [a, b]: Line) -> bool {
    turn(float(a), float(b), float(from)) * turn(float(a), float(b), float(to)) < 0.0
}
