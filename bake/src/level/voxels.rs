//! Finds the voxels that a body can stand on, with rerecast. One unit is one cell here.

use glam::{DVec3, Vec3, Vec3Swizzles};
use rerecast::{Aabb3d, AreaType, CompactHeightfield, Heightfield, HeightfieldBuilder};

use super::{Body, Face};
use crate::error::{Refusal, Result};
use crate::mesh::{sides, turn};

const MAX_COLUMNS: f64 = (1 << 22) as f64;
/// rerecast keeps a coordinate in 16 bits, and adds the body's height to it.
const MAX_SIDE: f64 = 60_000.0;
const MAX_SPANS: usize = 1 << 23;
const MAX_FLOOR_CELLS: usize = 1 << 22;
/// Cells under triangles, each counted as often as it is covered.
const MAX_COVER: f64 = (1 << 26) as f64;
/// What rerecast can tell apart in one column.
const MAX_STOREYS: usize = 60;

/// A floor voxel: its column, and its number among the field's spans.
#[derive(Clone, Copy)]
pub struct Cell {
    pub x: i32,
    pub z: i32,
    pub span: usize,
}

pub fn standing_room(faces: &[Face], size: DVec3, body: &Body, least_cells: f64) -> Result<CompactHeightfield> {
    let mut solid = rasterize(faces, size.ceil().max(DVec3::ONE), body)?;
    solid.filter_low_hanging_walkable_obstacles(body.climb);
    // This filter compares the cells on both sides, and so must allow for two cells' worth of slope.
    solid.filter_ledge_spans(body.height, body.climb.max((2.0 * body.rise - 1e-6).ceil() as u16));
    solid.filter_walkable_low_height_spans(body.height);
    if (0..solid.height).any(|z| (0..solid.width).any(|x| count_storeys(&solid, x, z) > MAX_STOREYS)) {
        return Err(Refusal::TooManyStoreys);
    }
    let mut field = solid.into_compact(body.height, body.climb).map_err(|_| Refusal::TooManyStoreys)?;
    if field.spans.len() > MAX_FLOOR_CELLS {
        return Err(Refusal::TooManyVoxels);
    }
    field.erode_walkable_area(body.radius);
    remove_islets(&mut field, least_cells);
    Ok(field)
}

fn rasterize(faces: &[Face], size: DVec3, body: &Body) -> Result<Heightfield> {
    if size.x * size.z > MAX_COLUMNS
        || size.max_element() > MAX_SIDE
        || faces.iter().map(cover).sum::<f64>() > MAX_COVER
    {
        return Err(Refusal::TooManyVoxels);
    }
    let aabb = Aabb3d { min: Vec3::ZERO, max: size.as_vec3() };
    let built = HeightfieldBuilder { aabb, cell_size: 1.0, cell_height: 1.0 }.build();
    let mut solid = built.map_err(|_| Refusal::TooManyVoxels)?;
    for face in faces {
        let area = if face.is_walkable { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
        let added = solid.rasterize_triangle(face.corners.map(|corner| corner.as_vec3a()), area, body.climb);
        if added.is_err() || solid.allocated_spans.len() > MAX_SPANS {
            return Err(Refusal::TooManyVoxels);
        }
    }
    Ok(solid)
}

/// About how many cells lie under a face.
fn cover(face: &Face) -> f64 {
    let plan @ [a, b, c] = face.corners.map(|corner| corner.xz());
    (turn(a, b, c).abs() + sides(&plan).map(|(from, to)| (to - from).abs().element_sum()).sum::<f64>()) / 2.0
}

fn count_storeys(solid: &Heightfield, x: u16, z: u16) -> usize {
    let column = std::iter::successors(solid.span_at(x, z), |span| span.next.map(|key| solid.span(key)));
    column.filter(|span| span.area.is_walkable()).count()
}

/// Row by row.
pub fn floor_cells(field: &CompactHeightfield) -> impl Iterator<Item = Cell> {
    let width = usize::from(field.width);
    let cells = field.cells.iter().enumerate().flat_map(move |(at, column)| {
        column.index_range().map(move |span| Cell { x: (at % width) as i32, z: (at / width) as i32, span })
    });
    cells.filter(|cell| field.areas[cell.span].is_walkable())
}

/// The floor that a body steps onto from `cell`. The directions are towards -x, +z, +x and -z.
pub fn neighbour(field: &CompactHeightfield, cell: Cell, direction: u8) -> Option<Cell> {
    let (x, z, span) = field.con_indices(cell.x, cell.z, direction, field.spans[cell.span].con(direction)?);
    field.areas[span].is_walkable().then_some(Cell { x, z, span })
}

/// Takes out table tops and the like.
fn remove_islets(field: &mut CompactHeightfield, least_cells: f64) {
    let mut is_seen = vec![false; field.spans.len()];
    let mut islets = Vec::new();
    for first in floor_cells(field) {
        let mut island = Vec::new();
        let mut open = vec![first];
        while let Some(cell) = open.pop() {
            if !std::mem::replace(&mut is_seen[cell.span], true) {
                island.push(cell.span);
                open.extend((0..4).filter_map(|way| neighbour(field, cell, way)).filter(|next| !is_seen[next.span]));
            }
        }
        if (island.len() as f64) < least_cells {
            islets.extend(island);
        }
    }
    for span in islets {
        field.areas[span] = AreaType::NOT_WALKABLE;
    }
}
