// The shapes of flow fields and of searches.
import type { Bounds, SearchId } from '../api.js';
import type { FieldReport, GridNodeReport } from '../generated/reports.js';
import { readGround, type Grid } from './ground.js';
import type { Reader } from './reader.js';
import { KIND, overlaps, type ShapeWriter } from './shapes.js';

/** A field on more cells than this gets an arrow in only every second, third and so on. */
const MAX_ARROWS = 4096;

/** @internal */
export function addFlow(shapes: ShapeWriter, reader: Reader, field: FieldReport, bounds: Bounds | undefined): void {
  const { world } = reader;
  const grid = readGround(reader, field.map).grid as Grid;
  const { minX, minY, maxX, maxY } = grid.range(world, bounds);
  const every = Math.max(
    Math.ceil(Math.sqrt((Math.max(maxX - minX + 1, 0) * Math.max(maxY - minY + 1, 0)) / MAX_ARROWS)),
    1,
  );
  const size = 0.4 * grid.reach * every;
  const centre = { x: 0, y: 0 };
  const points = [field.destination.x, field.destination.y];
  for (let row = Math.ceil(minY / every) * every; row <= maxY; row += every) {
    for (let column = Math.ceil(minX / every) * every; column <= maxX; column += every) {
      const { x, y } = world.cellToWorld(field.map, column, row, centre);
      if (!world.isWall(field.map, column, row)) points.push(x, y);
    }
  }
  reader.ask('flow', field.number, points).forEach((flow, at) => {
    const x = points[2 * at + 2];
    const y = points[2 * at + 3];
    const alongX = flow.x * size;
    const alongY = flow.y * size;
    if (flow.left === Infinity || (alongX === 0 && alongY === 0)) return;
    shapes.polygons
      .point(x + alongX, y + alongY)
      .point(x - alongX - 0.45 * alongY, y - alongY + 0.45 * alongX)
      .point(x - alongX + 0.45 * alongY, y - alongY - 0.45 * alongX)
      .end(KIND.flow, flow.left);
  });
}

/** A cell for each node, and a line wherever a node was reached from further than the next cell. */
function addGridSearch(shapes: ShapeWriter, nodes: GridNodeReport[], grid: Grid, bounds: Bounds | undefined): void {
  const longestStep = 2.01 * grid.corners.reduce((most, { x, y }) => Math.max(most, Math.hypot(x, y)), 0);
  for (const { centre, parent, queued, cost } of nodes) {
    const { x, y } = centre;
    if (overlaps(bounds, x - longestStep, y - longestStep, x + longestStep, y + longestStep))
      grid.addCell(shapes, queued ? KIND.frontier : KIND.visited, cost, x, y);
    if (parent !== null && Math.hypot(parent.x - x, parent.y - y) > longestStep)
      shapes.line(KIND.trail, cost, parent.x, parent.y, x, y);
  }
}

/** @internal A `search` of 0 is the last to end. */
export function addSearch(shapes: ShapeWriter, reader: Reader, search: SearchId, bounds: Bounds | undefined): void {
  const report = reader.ask('search', search);
  if (report === null) return;
  const { grid } = readGround(reader, report.map);
  if (grid !== undefined) addGridSearch(shapes, report.cells, grid, bounds);
  for (const { corners, queued, cost } of report.triangles) {
    for (const { x, y } of corners) shapes.polygons.point(x, y);
    shapes.polygons.end(queued ? KIND.frontier : KIND.visited, cost);
  }
}
