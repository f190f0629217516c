//! A floor that is the open cells of a grid.

use glam::DVec2;

use super::clip::{self, Contour, Line};
use super::offset::shrink;
use super::{cover, snap};
use crate::error::{Refusal, Result};
use crate::lattice::Lattice;
use crate::mesh::{Ground, Mesh};

pub struct Grid {
    pub origin: DVec2,
    pub cell_size: DVec2,
    pub width: usize,
    /// Row by row. A wall has no ground.
    pub cells: Vec<Option<Ground>>,
}

pub fn bake_grid(grid: &Grid, radius: f64) -> Result<Mesh> {
    let (width, height) = (grid.width, grid.cells.len() / grid.width);
    let far_corner = grid.origin + DVec2::new(width as f64, height as f64) * grid.cell_size;
    let lattice = Lattice::reaching(grid.origin.abs().max(far_corner.abs()).max_element() + 2.0 * radius);
    if grid.cell_size.min_element() < 16.0 * lattice.unit {
        return Err(Refusal::too_far_out());
    }
    let corner =
        |x: usize, y: usize| snap((grid.origin + DVec2::new(x as f64, y as f64) * grid.cell_size) / lattice.unit);
    let cell = |x: usize, y: usize| grid.cells[y * width + x];
    let differ = |a: Option<Ground>, b: Option<Ground>| a.is_some() && b.is_some() && a != b;

    let mut strips: Vec<Contour> = Vec::new();
    let mut borders: Vec<Line> = Vec::new();
    for y in 0..height {
        let open = runs(width, &|x| cell(x, y).is_some());
        strips.extend(open.map(|(a, b)| vec![corner(a, y), corner(b, y), corner(b, y + 1), corner(a, y + 1)]));
        let changes = |x| y > 0 && differ(cell(x, y - 1), cell(x, y));
        borders.extend(runs(width, &changes).map(|(a, b)| [corner(a, y), corner(b, y)]));
    }
    for x in 1..width {
        borders
            .extend(runs(height, &|y| differ(cell(x - 1, y), cell(x, y))).map(|(a, b)| [corner(x, a), corner(x, b)]));
    }

    // The extra unit makes a corridor as wide as the body vanish everywhere, however its sides were rounded.
    let is_exact = radius == 0.0 || grid.cell_size.map(|side| lattice.round(side)) == grid.cell_size;
    let distance = radius / lattice.unit + if is_exact { 0.0 } else { 1.0 };
    let floor = clip::positive(&shrink(clip::positive(&strips)?.into_iter().flatten(), distance))?;
    cover(floor, &borders, lattice, &|point| {
        let at = (point * lattice.unit - grid.origin) / grid.cell_size;
        cell((at.x as usize).min(width - 1), (at.y as usize).min(height - 1)).unwrap_or(Ground::PLAIN)
    })
}

/// The start and the end of each stretch of `0..length` where `holds`.
fn runs(length: usize, holds: &dyn Fn(usize) -> bool) -> std::vec::IntoIter<(usize, usize)> {
    let mut found: Vec<(usize, usize)> = Vec::new();
    for at in (0..length).filter(|&at| holds(at)) {
        match found.last_mut() {
            Some((_, end)) if *end == at => *end += 1,
            _ => found.push((at, at + 1)),
        }
    }
    found.into_iter()
}
