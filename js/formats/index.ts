// The entry point 'miniwits/formats': readers for the files that games already have.
export { readArray } from './array.js';
export { readBehavior3 } from './behavior3/read.js';
export { detectFormat } from './detect.js';
export { readGltf } from './gltf/read.js';
export { readLdtk } from './ldtk.js';
export { toGrid } from './level/grid.js';
export { findObjects, findRoute, findSpawns } from './level/objects.js';
export { findObstacles, toOutline } from './level/outline.js';
export { readMovingAi } from './moving-ai.js';
export { readObj } from './obj.js';
export { readTiled } from './tiled/read.js';

export type { ArrayOptions, CellValue } from './array.js';
export type { Behavior3Options, CustomNode, NodeMeaning } from './behavior3/conversion.js';
export type { Format } from './detect.js';
export type { GltfOptions } from './gltf/read.js';
export type { LdtkLevel, LdtkOptions, LdtkProject } from './ldtk.js';
export type { GridData, GridRules } from './level/grid.js';
export type { CellRange, Figure, Layer, Level, LevelObject, ObjectLayer, Tile, TileLayer } from './level/level.js';
export type { Spawn, SpawnOptions } from './level/objects.js';
export type { OutlineShape, OutlineData } from './level/outline.js';
export type { CostRule, GroundRules, TerrainRule } from './level/rules.js';
export type { Filter, Selection } from './level/select.js';
export type { MovingAiFault } from './moving-ai.js';
export type { ModelOptions, Triangles } from './model.js';
export type { ObjOptions } from './obj.js';
export type { FileOptions, LinkedFileOptions } from './source.js';
export type { TiledMap } from './tiled/read.js';
