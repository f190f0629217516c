//! Baking in space, where floors can lie above one another.
//!
//! Recast's voxels find where a body can stand. They become one fine sheet of triangles, which is draped on the level's
//! own surfaces and then thinned out. Thinning never joins or parts anything, so the mesh is connected just as the
//! voxels are, and it keeps the vertices that hills need, so there is no separate mesh for heights.

mod border;
mod drape;
mod sheet;
mod thin;
mod voxels;

use glam::{DVec2, DVec3, Vec3Swizzles};

use self::sheet::Sheet;
use crate::error::{Refusal, Result};
use crate::lattice::Lattice;
use crate::merge::merge;
use crate::mesh::{Ground, Mesh, Triangle, Vertex};

/// With y up. Triangles are anticlockwise seen from the side that can be walked on.
pub struct Level {
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[usize; 3]>,
}

/// In the level's units, and degrees.
pub struct Settings {
    pub radius: f64,
    pub height: f64,
    pub max_slope: f64,
    pub max_step: f64,
    pub cell_size: f64,
    pub cell_height: f64,
    pub height_tolerance: f64,
    pub min_area: f64,
}

/// One of the level's triangles, in cells.
struct Face {
    corners: [DVec3; 3],
    is_walkable: bool,
}

/// The body, in cells.
struct Body {
    radius: u16,
    height: u16,
    /// The most that it gets up from one cell to the next, by a step or a slope.
    climb: u16,
    /// How far the steepest slope rises over one cell.
    rise: f64,
}

impl Body {
    fn new(settings: &Settings) -> Self {
        // Allowances keep a length that is a whole number of cells from being rounded to the next.
        let at_least = |cells: f64| (cells - 1e-6).ceil() as u16;
        let height = at_least(settings.height / settings.cell_height);
        let rise = libm::tan(settings.max_slope.to_radians()) * settings.cell_size / settings.cell_height;
        let step = (settings.max_step / settings.cell_height + 1e-6) as u16;
        let radius = at_least(settings.radius / settings.cell_size).max(1);
        Self { radius, height, climb: step.max(at_least(rise)).min(height), rise }
    }
}

pub fn bake(level: Level, settings: &Settings) -> Result<Mesh> {
    let used = level.triangles.iter().flatten().map(|&at| level.positions[at]);
    let (low, high) = used.fold((DVec3::MAX, DVec3::MIN), |(low, high), point| (low.min(point), high.max(point)));
    let lattice = Lattice::reaching(low.abs().max(high.abs()).xz().max_element() + 2.0 * settings.cell_size);
    if settings.cell_size < 64.0 * lattice.unit {
        return Err(Refusal::TooFarOut);
    }
    // Floors at round heights would otherwise lie just between two layers of voxels.
    let origin = DVec3::new(lattice.round(low.x), low.y - settings.cell_height / 64.0, lattice.round(low.z));
    let cell = DVec3::new(lattice.round(settings.cell_size), settings.cell_height, lattice.round(settings.cell_size));

    let least_up = libm::cos(settings.max_slope.to_radians()) - 1e-6;
    let face = |triangle: [usize; 3]| {
        let [a, b, c] = triangle.map(|at| level.positions[at]);
        let is_walkable = (b - a).cross(c - a).normalize_or_zero().y >= least_up;
        Face { corners: [a, b, c].map(|corner| (corner - origin) / cell), is_walkable }
    };
    let faces: Vec<Face> = level.triangles.into_iter().map(face).collect();
    if !faces.iter().any(|face| face.is_walkable) {
        return Err(Refusal::NothingFacesUp);
    }

    let body = Body::new(settings);
    let least_cells = settings.min_area / (cell.x * cell.z);
    let mut sheet = Sheet::over(&voxels::standing_room(&faces, (high - origin) / cell, &body, least_cells)?);
    drape::drape(&mut sheet, &faces, &body);
    // A polygon can be warped both up and down, so these shares add up to the whole tolerance.
    thin::thin(&mut sheet, settings.height_tolerance * 0.75 / cell.y, body.rise);
    let max_warp = settings.height_tolerance * 0.125;

    // Rounding takes the arithmetic's noise out, so that a floor at 0 is at 0.
    let heights = Lattice::reaching(cell.y * 4096.0);
    let vertex = |point: &sheet::Point| Vertex {
        place: (origin.xz() + DVec2::from(point.place) * cell.xz()).as_vec2(),
        height: heights.round(origin.y + f64::from(point.height) * cell.y) as f32 + 0.0,
    };
    let vertices: Vec<Vertex> = sheet.points.iter().map(vertex).collect();
    let triangles: Vec<_> = sheet.triangles().map(|corners| Triangle { corners, ground: Ground::PLAIN }).collect();
    if triangles.is_empty() { Err(Refusal::NoRoom) } else { Ok(merge(&vertices, &triangles, max_warp)) }
}
