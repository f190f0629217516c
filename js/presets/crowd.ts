// Grids, paths, fields, movement, effects and queries. Cargo.toml lists the core's side of it.
import type { Build } from '../hosts/host.js';
import { Agents } from '../world/topics/agents.js';
import { Bulk } from '../world/topics/bulk.js';
import { Cells } from '../world/topics/cells.js';
import { Effects } from '../world/topics/effects.js';
import { Events } from '../world/topics/events.js';
import { Fields } from '../world/topics/fields.js';
import { Graphs } from '../world/topics/graphs.js';
import { Links } from '../world/topics/links.js';
import { Maps } from '../world/topics/maps.js';
import { Moves } from '../world/topics/moves.js';
import { Occupancy } from '../world/topics/occupancy.js';
import { Paths } from '../world/topics/paths.js';
import { Places } from '../world/topics/places.js';
import { Queries } from '../world/topics/queries.js';
import { Stepping } from '../world/topics/stepping.js';
import type { TopicClass } from '../world/world.js';

declare const URL: new (path: string, base: string) => { href: string };

/** @internal */
export const TOPICS: TopicClass[] = [
  Events,
  Stepping,
  Maps,
  Cells,
  Paths,
  Places,
  Links,
  Agents,
  Moves,
  Fields,
  Graphs,
  Occupancy,
  Effects,
  Queries,
  Bulk,
];

/** @internal What the names of its wasm files start with. */
export const STEM = 'miniwits-crowd';

/** @internal Bundlers copy a file only when its name is written out in just this form. */
export function locate(build: Build): string {
  return build === 'simd'
    ? new URL('./miniwits-crowd-simd.wasm', (import.meta as { url: string }).url).href
    : new URL('./miniwits-crowd-baseline.wasm', (import.meta as { url: string }).url).href;
}
