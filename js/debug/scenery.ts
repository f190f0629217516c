// The shapes of everything but agents: maps, links and flow fields.
import { readGround, type GroundShapes } from './ground.js';
import type { Reader } from './reader.js';
import { KIND, type ShapeOptions, type ShapeWriter } from './shapes.js';
import { addFlow } from './ways.js';

/** @internal */
export function addScenery(shapes: ShapeWriter, reader: Reader, kept: GroundShapes, options: ShapeOptions): void {
  const { map: only, fields: wanted } = options;
  if (!(options.grid || options.cells || options.navMesh || options.links || wanted)) return;
  const { maps, links, linkMaps, fields } = reader.ask('contents');
  const grounds = (only === undefined ? maps : [only]).map((map) => readGround(reader, map));
  kept.keepOnly(maps);
  for (const ground of grounds) if (only !== undefined || ground.base === 0) kept.add(shapes, ground, options);

  links.forEach((link, at) => {
    if (!options.links || !grounds.some(({ map, base }) => linkMaps[at] === map || linkMaps[at] === base)) return;
    const { fromX, fromY, toX, toY, open } = reader.world.getLink(link);
    shapes.line(KIND.link, +open, fromX, fromY, toX, toY);
    shapes.circle(KIND.link, +open, toX, toY, 0);
  });

  // Sampling a field that is gone refuses it in the usual words.
  const asked = typeof wanted === 'object' ? wanted : [];
  for (const id of asked) reader.world.sampleField(id, 0, 0);
  for (const field of fields) {
    const isWanted =
      wanted === true ? only === undefined || field.map === only : field.ids.some((id) => asked.includes(id));
    if (isWanted) addFlow(shapes, reader, field, options.bounds);
  }
}
