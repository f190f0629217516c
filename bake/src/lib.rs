//! Makes navmeshes: `plane` from outlines and grids, `level` from triangles in space, and `import` from the triangles
//! of a navmesh that another tool has made.
//!
//! All three end in triangles, which `merge` joins into convex polygons. The crate is the inside of `miniwits/bake`,
//! whose TypeScript checks the types of arguments, and each entry of a list.

mod abi;
mod bounds;
mod error;
mod import;
mod islands;
mod lattice;
mod level;
mod merge;
mod mesh;
mod plane;
