//! Bakes navmeshes: `plane` from outlines and grids, and `level` from triangles in space.
//!
//! Both end in triangles, which `merge` joins into convex polygons. The crate is the inside of `miniwits/bake`, whose
//! TypeScript checks each argument by name. What only the geometry can tell is refused here.

mod abi;
mod error;
mod lattice;
mod level;
mod merge;
mod mesh;
mod plane;
