//! Baking in space, where floors can lie above one another.
//!
//! As in Recast, voxels find where a body can stand. That floor is draped on the level's own surfaces, covered with
//! flat patches, and made one sheet of triangles, which is then thinned out. Thinning never joins or parts anything, so
//! the mesh is connected just as the voxels are. It keeps the vertices that hills need, so there is no separate mesh
//! for heights.

mod border;
mod drape;
mod floor;
mod heightfield;
mod jumps;
mod links;
mod patches;
mod settings;
mod sheet;
mod thin;

use glam::{DVec3, Vec3Swizzles};

use self::floor::Floor;
use self::heightfield::Heightfield;
pub use self::settings::LevelSettings;
use crate::error::{Refusal, Result};
use crate::islands::without_islets;
use crate::lattice::Lattice;
use crate::merge::merge;
use crate::mesh::{Ground, Mesh, Triangle, Vertex};

/// With y up. For baking, triangles are anticlockwise seen from the side that can be walked on.
pub struct Level {
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

/// One of the level's triangles, in cells.
struct Face {
    corners: [DVec3; 3],
    is_walkable: bool,
}

/// Where the voxels lie. In this module, as on the mesh, x and y are the plan and z is the height.
struct Frame {
    origin: DVec3,
    cell: DVec3,
}

impl Frame {
    fn in_cells(&self, position: DVec3) -> DVec3 {
        (position - self.origin) / self.cell
    }

    fn vertex(&self, point: DVec3) -> Vertex {
        let position = self.origin + point * self.cell;
        // Rounding takes the arithmetic's noise out, so that a floor at 0 is at 0.
        let height = Lattice::reaching(self.cell.z * 4096.0).round(position.z);
        Vertex { place: position.xy().as_vec2(), height: height as f32 + 0.0 }
    }
}

pub fn bake(level: Level, settings: &LevelSettings) -> Result<Mesh> {
    let config = settings.resolve()?;
    let position = |vertex: u32| level.positions[vertex as usize].xzy();
    let used = level.triangles.iter().flatten().map(|&vertex| position(vertex));
    let (low, high) = used.fold((DVec3::MAX, DVec3::MIN), |(low, high), point| (low.min(point), high.max(point)));
    let lattice = Lattice::reaching(low.abs().max(high.abs()).xy().max_element() + 2.0 * config.cell_size);
    if config.cell_size < 64.0 * lattice.unit {
        return Err(Refusal::too_far_out());
    }
    let frame = Frame {
        // Floors at round heights would otherwise lie just between two layers of voxels.
        origin: DVec3::new(lattice.round(low.x), lattice.round(low.y), low.z - config.cell_height / 64.0),
        cell: DVec3::new(lattice.round(config.cell_size), lattice.round(config.cell_size), config.cell_height),
    };

    let least_up = libm::cos(config.max_slope.to_radians()) - 1e-6;
    let face = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(position);
        let is_walkable = (c - a).cross(b - a).normalize_or_zero().z >= least_up;
        Face { corners: [a, b, c].map(|corner| frame.in_cells(corner)), is_walkable }
    };
    let faces: Vec<Face> = level.triangles.iter().map(face).collect();
    if !faces.iter().any(|face| face.is_walkable) {
        let rule = "y must be up, and floors anticlockwise from above";
        return Err(Refusal::invalid(format!("no triangle faces up within maxSlope; {rule}")));
    }

    let body = &config.body;
    let floor = Floor::new(Heightfield::rasterize(&faces, frame.in_cells(high), body)?, body)?;
    // A polygon can be warped both up and down, so these shares add up to the whole tolerance.
    let (tolerance, max_warp) = (config.height_tolerance * 0.75 / frame.cell.z, config.height_tolerance * 0.125);
    let (mut sheet, samples) = patches::cover(&floor, &drape::drape(&floor, &faces, body), tolerance);
    thin::thin(&mut sheet, &samples, tolerance, body.rise);

    let vertices: Vec<Vertex> = sheet.points.iter().map(|&point| frame.vertex(point)).collect();
    let triangles: Vec<_> = sheet.triangles().map(|corners| Triangle { corners, ground: Ground::PLAIN }).collect();
    let mut mesh = without_islets(merge(&vertices, &triangles, max_warp), config.min_area);
    if mesh.polygons.is_empty() {
        return Err(Refusal::no_room());
    }
    if let Some(jumps) = &config.jumps {
        mesh.links = links::find_links(&mesh, &frame, jumps::Jumper::new(&floor, body, jumps))?;
    }
    Ok(mesh)
}
