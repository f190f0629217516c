// What both entry points of the baker export, beside their own loadBaker().
export type { ImportSettings, Island, LevelSettings } from '../generated/baker.js';
export type { Baker, BakeResult, BakerLoadOptions } from './baker.js';
export type { BakeGridOptions } from './grid.js';
export type { Area, BakeOutlineOptions, Shape } from './outline.js';
export { navMeshToSvg } from './svg.js';
export type { BakeTrianglesOptions, ImportNavMeshOptions, TriangleList } from './triangles.js';
export { writeNavMesh } from './write.js';
