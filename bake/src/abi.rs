//! The exports that js/bake/baker.ts calls. A request and its answer are each one list of doubles, so the module has
//! no imports and needs no glue.
#![expect(unsafe_code, reason = "exports keep their names")]

use std::cell::RefCell;

use glam::{DVec2, DVec3};

use crate::error::Result;
use crate::level::{self, Level};
use crate::mesh::{Ground, Mesh};
use crate::plane::{self, Grid, Outline, Shape};

thread_local! {
    static NUMBERS: RefCell<Vec<f64>> = RefCell::default();
}

/// Makes room for a request, and returns its address.
#[unsafe(no_mangle)]
extern "C" fn reserve_request(length: usize) -> *mut f64 {
    NUMBERS.set(vec![0.0; length]);
    NUMBERS.with_borrow_mut(Vec::as_mut_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn bake_outline() -> *const f64 {
    answer(|request| {
        let radius = request.number();
        let (outline, obstacles) = (request.list(Request::shape), request.list(Request::shape));
        let areas = request.list(|request| (request.shape(), request.ground()));
        plane::bake_outline(&Outline { outline, obstacles, areas }, radius)
    })
}

#[unsafe(no_mangle)]
extern "C" fn bake_grid() -> *const f64 {
    answer(|request| {
        let (radius, origin, cell_size, width) = (request.number(), request.point(), request.point(), request.count());
        let cells = request.list(|request| Some(request.ground()).filter(|ground| ground.cost.is_finite()));
        plane::bake_grid(&Grid { origin, cell_size, width, cells }, radius)
    })
}

#[unsafe(no_mangle)]
extern "C" fn bake_triangles() -> *const f64 {
    answer(|request| {
        let [radius, height, max_slope, max_step, cell_size, cell_height, height_tolerance, min_area] =
            std::array::from_fn(|_| request.number());
        let settings =
            level::Settings { radius, height, max_slope, max_step, cell_size, cell_height, height_tolerance, min_area };
        let positions = request.list(|request| DVec3::new(request.number(), request.number(), request.number()));
        let triangles = request.list(|request| std::array::from_fn(|_| request.count()));
        level::bake(Level { positions, triangles }, &settings)
    })
}

/// Returns the address of the answer: a refusal's number, or 0 and the mesh.
fn answer(bake: fn(&mut Request) -> Result<Mesh>) -> *const f64 {
    let result = bake(&mut Request(NUMBERS.take().into_iter()));
    NUMBERS.set(result.map_or_else(|refusal| vec![f64::from(refusal as u8)], |mesh| write(&mesh)));
    NUMBERS.with_borrow(Vec::as_ptr)
}

fn write(mesh: &Mesh) -> Vec<f64> {
    let mut numbers = vec![0.0, mesh.vertices.len() as f64, mesh.polygons.len() as f64];
    for vertex in &mesh.vertices {
        numbers.extend([vertex.place.x, vertex.place.y, vertex.height].map(f64::from));
    }
    for polygon in &mesh.polygons {
        numbers.extend([polygon.ground.cost.into(), polygon.ground.terrain.into(), polygon.corners.len() as f64]);
        numbers.extend(polygon.corners.iter().map(|&corner| f64::from(corner)));
    }
    numbers
}

struct Request(std::vec::IntoIter<f64>);

impl Request {
    fn number(&mut self) -> f64 {
        self.0.next().expect("the shim writes whole requests")
    }

    fn count(&mut self) -> usize {
        self.number() as usize
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> T) -> Vec<T> {
        (0..self.count()).map(|_| item(self)).collect()
    }

    fn point(&mut self) -> DVec2 {
        DVec2::new(self.number(), self.number())
    }

    fn ground(&mut self) -> Ground {
        Ground { cost: self.number() as f32, terrain: self.number() as u8 }
    }

    fn shape(&mut self) -> Shape {
        match self.count() {
            0 => Shape::Polygon(self.list(Self::point)),
            1 => Shape::Circle { centre: self.point(), radius: self.number() },
            _ => Shape::rotated_box(self.point(), self.point(), self.number()),
        }
    }
}
