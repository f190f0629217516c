//! A floor that is an outline less some obstacles.

use glam::DVec2;

use super::clip::{self, Contour, MAX_EDGES};
use super::offset::{reversed, shrink};
use super::{Shape, cover, float};
use crate::bounds::bounds;
use crate::error::{Refusal, Result};
use crate::lattice::Lattice;
use crate::mesh::{Ground, Mesh, turn};

pub struct Outline {
    /// The floor is all of these together.
    pub outline: Vec<Shape>,
    pub obstacles: Vec<Shape>,
    /// Where they overlap, the later one counts.
    pub areas: Vec<(Shape, Ground)>,
}

pub fn bake_outline(scene: &Outline, radius: f64) -> Result<Mesh> {
    let shapes = scene.outline.iter().chain(&scene.obstacles).chain(scene.areas.iter().map(|(shape, _)| shape));
    let lattice = Lattice::reaching(shapes.map(Shape::reach).fold(0.0, f64::max) + 2.0 * radius);

    let rooms = gather(scene.outline.iter(), &|shape| shape.contours(lattice, radius))?;
    let whole = clip::positive(&rooms.concat())?;
    if whole.is_empty() {
        return Err(Refusal::invalid("outline encloses nothing; it needs at least three points that are not in line"));
    }
    let mut contours = shrink(whole.into_iter().flatten(), radius / lattice.unit);
    let obstacles = gather(scene.obstacles.iter(), &|shape| shape.grown(lattice, radius))?;
    contours.extend(obstacles.into_iter().flatten().map(reversed));
    let floor = clip::positive(&contours)?;

    let areas = gather(scene.areas.iter().map(|(shape, _)| shape), &|shape| shape.contours(lattice, radius))?;
    let borders: Vec<_> = areas.iter().flat_map(|area| clip::edges(area)).collect();
    let bounds: Vec<_> = areas.iter().map(|area| bounds(area.iter().flatten().copied().map(float))).collect();
    cover(floor, &borders, lattice, &|point| {
        let is_near = |at: &usize| point.cmpge(bounds[*at].0).all() && point.cmple(bounds[*at].1).all();
        let last = (0..areas.len()).rev().filter(is_near).find(|&at| contains(&areas[at], point));
        last.map_or(Ground::PLAIN, |at| scene.areas[at].1)
    })
}

/// The contours of each shape, as long as they have few enough edges between them.
fn gather<'a>(
    shapes: impl Iterator<Item = &'a Shape>,
    trace: &dyn Fn(&Shape) -> Result<Vec<Contour>>,
) -> Result<Vec<Vec<Contour>>> {
    let mut edges = 0;
    let counted = |shape| {
        let contours = trace(shape)?;
        edges += contours.iter().map(Vec::len).sum::<usize>();
        if edges > MAX_EDGES { Err(clip::too_many_edges()) } else { Ok(contours) }
    };
    shapes.map(counted).collect()
}

fn contains(contours: &[Contour], point: DVec2) -> bool {
    let passes_on_the_right =
        |&[a, b]: &[DVec2; 2]| (a.y > point.y) != (b.y > point.y) && (turn(a, b, point) > 0.0) == (b.y > a.y);
    clip::edges(contours).map(|edge| edge.map(float)).filter(passes_on_the_right).count() % 2 == 1
}
