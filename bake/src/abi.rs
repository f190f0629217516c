//! The exports that js/bake calls. Options and results cross with serde, and long lists as typed arrays. tsify
//! declares these types for TypeScript.

use glam::{DVec2, DVec3};
use js_sys::{Float32Array, Float64Array, Uint8Array, Uint32Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::error::{Refusal, Result};
use crate::import::{self, ImportSettings};
use crate::islands::{Island, Islands};
use crate::level::{self, Level, LevelSettings};
use crate::mesh::{Ground, Link, LinkKind, Mesh};
use crate::plane::{self, Grid, Outline, Shape};

/// What `createNavMesh` takes.
const MAX_POLYGONS: usize = 100_000;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum ShapeRequest {
    Polygon {
        #[serde(with = "preserve")]
        points: Float64Array,
    },
    Circle {
        x: f64,
        y: f64,
        radius: f64,
    },
    Box {
        x: f64,
        y: f64,
        width: f64,
        height: f64,
        angle: f64,
    },
}

#[derive(Deserialize, Tsify)]
struct AreaRequest {
    shape: ShapeRequest,
    ground: Ground,
}

#[derive(Deserialize, Tsify)]
struct OutlineRequest {
    outline: Vec<ShapeRequest>,
    obstacles: Vec<ShapeRequest>,
    areas: Vec<AreaRequest>,
    radius: f64,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct GridRequest {
    width: u32,
    #[serde(with = "preserve")]
    walls: Uint8Array,
    #[serde(with = "preserve")]
    costs: Float32Array,
    #[serde(with = "preserve")]
    terrain: Uint8Array,
    origin_x: f64,
    origin_y: f64,
    cell_width: f64,
    cell_height: f64,
    radius: f64,
}

#[derive(Deserialize, Tsify)]
struct TrianglesRequest<Settings> {
    #[serde(with = "preserve")]
    positions: Float64Array,
    #[serde(with = "preserve")]
    indices: Uint32Array,
    settings: Settings,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct LinkAnswer {
    kind: LinkKind,
    one_way: bool,
    from_x: f32,
    from_y: f32,
    to_x: f32,
    to_y: f32,
    from_height: f32,
    to_height: f32,
}

#[derive(Serialize, Tsify)]
struct MeshAnswer {
    radius: f32,
    #[serde(with = "preserve")]
    vertices: Float32Array,
    polygons: Vec<Vec<u32>>,
    #[serde(with = "preserve")]
    heights: Float32Array,
    #[serde(with = "preserve")]
    costs: Float32Array,
    #[serde(with = "preserve")]
    terrain: Uint8Array,
    links: Vec<LinkAnswer>,
    islands: Vec<Island>,
}

/// A refusal is a value, so that whatever is thrown is a crash.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum Answer {
    Mesh(MeshAnswer),
    Refusal(Refusal),
}

#[wasm_bindgen(js_name = bakeOutline, unchecked_return_type = "Answer")]
pub fn bake_outline(#[wasm_bindgen(unchecked_param_type = "OutlineRequest")] request: JsValue) -> JsValue {
    let OutlineRequest { outline, obstacles, areas, radius } = read(request);
    let [outline, obstacles] = [outline, obstacles].map(|shapes| shapes.into_iter().map(Shape::from).collect());
    let areas = areas.into_iter().map(|area| (area.shape.into(), area.ground)).collect();
    answer(plane::bake_outline(&Outline { outline, obstacles, areas }, radius), radius)
}

#[wasm_bindgen(js_name = bakeGrid, unchecked_return_type = "Answer")]
pub fn bake_grid(#[wasm_bindgen(unchecked_param_type = "GridRequest")] request: JsValue) -> JsValue {
    let request: GridRequest = read(request);
    let cells = request.walls.to_vec().into_iter().zip(request.costs.to_vec()).zip(request.terrain.to_vec());
    let grid = Grid {
        origin: DVec2::new(request.origin_x, request.origin_y),
        cell_size: DVec2::new(request.cell_width, request.cell_height),
        width: request.width as usize,
        cells: cells.map(|((wall, cost), terrain)| (wall == 0).then_some(Ground { cost, terrain })).collect(),
    };
    answer(plane::bake_grid(&grid, request.radius), request.radius)
}

#[wasm_bindgen(js_name = bakeTriangles, unchecked_return_type = "Answer")]
pub fn bake_triangles(
    #[wasm_bindgen(unchecked_param_type = "TrianglesRequest<LevelSettings>")] request: JsValue,
) -> JsValue {
    let request: TrianglesRequest<LevelSettings> = read(request);
    answer(level::bake(request.level(), &request.settings), request.settings.radius)
}

#[wasm_bindgen(js_name = importNavMesh, unchecked_return_type = "Answer")]
pub fn import_nav_mesh(
    #[wasm_bindgen(unchecked_param_type = "TrianglesRequest<ImportSettings>")] request: JsValue,
) -> JsValue {
    let request: TrianglesRequest<ImportSettings> = read(request);
    answer(import::import(request.level(), &request.settings), request.settings.radius.unwrap_or(0.0))
}

fn read<Request: DeserializeOwned>(request: JsValue) -> Request {
    serde_wasm_bindgen::from_value(request).expect("the shim has checked the types")
}

fn answer(result: Result<Mesh>, radius: f64) -> JsValue {
    let answer = result.and_then(|mesh| MeshAnswer::new(mesh, radius)).map_or_else(Answer::Refusal, Answer::Mesh);
    serde_wasm_bindgen::to_value(&answer).expect("every answer has a form in JavaScript")
}

impl From<ShapeRequest> for Shape {
    fn from(shape: ShapeRequest) -> Self {
        match shape {
            ShapeRequest::Polygon { points } => {
                Self::Polygon(points.to_vec().chunks_exact(2).map(DVec2::from_slice).collect())
            }
            ShapeRequest::Circle { x, y, radius } => Self::Circle { centre: DVec2::new(x, y), radius },
            ShapeRequest::Box { x, y, width, height, angle } => {
                Self::rotated_box(DVec2::new(x, y), DVec2::new(width, height), angle)
            }
        }
    }
}

impl<Settings> TrianglesRequest<Settings> {
    fn level(&self) -> Level {
        Level {
            positions: self.positions.to_vec().chunks_exact(3).map(DVec3::from_slice).collect(),
            triangles: self.indices.to_vec().as_chunks().0.to_vec(),
        }
    }
}

impl From<&Link> for LinkAnswer {
    fn from(&Link { from, to, kind, one_way }: &Link) -> Self {
        let [from_x, from_y, from_height] = from.position.as_vec3().to_array();
        let [to_x, to_y, to_height] = to.position.as_vec3().to_array();
        Self { kind, one_way, from_x, from_y, to_x, to_y, from_height, to_height }
    }
}

impl MeshAnswer {
    fn new(mesh: Mesh, radius: f64) -> Result<Self> {
        let count = mesh.polygons.len();
        if count > MAX_POLYGONS {
            let problem = format!("the mesh has {count} polygons, and a map can have {MAX_POLYGONS}");
            return Err(Refusal::limit(problem + "; simplify or split the level"));
        }
        let places: Vec<f32> = mesh.vertices.iter().flat_map(|vertex| vertex.place.to_array()).collect();
        let heights: Vec<f32> = mesh.vertices.iter().map(|vertex| vertex.height).collect();
        let grounds = mesh.polygons.iter().map(|polygon| (polygon.ground.cost, polygon.ground.terrain));
        let (costs, terrain): (Vec<f32>, Vec<u8>) = grounds.unzip();
        Ok(Self {
            radius: radius as f32,
            vertices: places[..].into(),
            heights: heights[..].into(),
            costs: costs[..].into(),
            terrain: terrain[..].into(),
            links: mesh.links.iter().map(LinkAnswer::from).collect(),
            islands: Islands::of(&mesh).list,
            polygons: mesh.polygons.into_iter().map(|polygon| polygon.corners).collect(),
        })
    }
}
