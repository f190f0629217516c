// Names the first thing that differs between two worlds.
import type { MapId, Runtime, World } from '../api.js';
import { refuse } from '../base/check.js';
import { isWorld } from './bridge.js';
import { readWorldData, type WorldData } from './world-data.js';
import type { Difference } from './types.js';

interface Found {
  readonly field: string;
  readonly a: unknown;
  readonly b: unknown;
}

const SHOWN_LETTERS = 60;
const CELL_FIELDS = [
  { field: 'isWall', getter: 'isWall' },
  { field: 'cost', getter: 'getCost' },
  { field: 'terrain', getter: 'getTerrain' },
] as const;

/**
 * Compares two worlds, each given as itself or as a snapshot. Returns null if their hashes are equal. Otherwise it
 * looks at the settings, the maps, the definitions, each agent in the order of the view, and then the rest.
 */
export function diffWorlds(
  runtime: Runtime,
  a: World | Uint8Array | ArrayBuffer,
  b: World | Uint8Array | ArrayBuffer,
): Difference | null {
  if (typeof runtime?.restoreWorld !== 'function') refuse('runtime', 'what load() gave', runtime);
  const restored: World[] = [];
  try {
    // Restoring checks a snapshot, and brings an older format up to the one whose layout is known.
    const open = (given: typeof a): World =>
      isWorld(given) ? given : restored[restored.push(runtime.restoreWorld(given)) - 1];
    const first = open(a);
    const second = open(b);
    return first.hash() === second.hash() ? null : findDifference(first, second);
  } finally {
    for (const world of restored) world.dispose();
  }
}

function findDifference(first: World, second: World): Difference {
  const a = readWorldData(first.snapshot());
  const b = readWorldData(second.snapshot());
  const ofWorld = (found: Found | null): Difference | null => found && explain(0, found);
  const inPart = (part: keyof WorldData): Difference | null => ofWorld(compare(a[part], b[part], ''));
  return (
    inPart('settings') ??
    ofWorld(compareMaps(a.maps, b.maps, first, second)) ??
    inPart('definitions') ??
    compareAgents(a.agents, b.agents, true) ??
    inPart('shared') ??
    compareAgents(a.agents, b.agents, false) ??
    inPart('bookkeeping') ??
    explain(0, { field: 'hash', a: first.hash(), b: second.hash() })
  );
}

/** A free index keeps what its last agent left, which is hashed too, but comes second to the living. */
function compareAgents(a: WorldData['agents'], b: WorldData['agents'], areAlive: boolean): Difference | null {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const id = a[index]?.id ?? 0;
    const other = b[index]?.id ?? 0;
    if (id !== other) return explain(id || other, { field: 'isAlive', a: id !== 0, b: id === 0 });
    const found = areAlive === (id !== 0) && compare(a[index], b[index], areAlive ? '' : `destroyedAgents[${index}]`);
    if (found) return explain(id, found);
  }
  return null;
}

function compareMaps(a: WorldData['maps'], b: WorldData['maps'], first: World, second: World): Found | null {
  const found = compare(a, b, 'maps');
  const cells = found && /^maps\[(\d+)\]\.cells\./.exec(found.field);
  if (!cells) return found;
  const map = +cells[1];
  return compareCells(first, second, map, a[map].columns, a[map].rows) ?? found;
}

/** Asks the worlds, because a snapshot does not hold every shape of grid by column and row. */
function compareCells(first: World, second: World, map: MapId, columns: number, rows: number): Found | null {
  for (const { field, getter } of CELL_FIELDS) {
    for (let cell = 0; cell < columns * rows; cell++) {
      const column = cell % columns;
      const row = Math.floor(cell / columns);
      const a = first[getter](map, column, row);
      const b = second[getter](map, column, row);
      if (a !== b) return { field: `maps[${map}].cells[${column}, ${row}].${field}`, a, b };
    }
  }
  return null;
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const isList = (value: unknown): value is unknown[] => Array.isArray(value) || ArrayBuffer.isView(value);

function compare(a: unknown, b: unknown, field: string): Found | null {
  if (!isObject(a) || !isObject(b)) return Object.is(a, b) ? null : { field, a, b };
  if (isList(a) && isList(b)) {
    for (let at = 0; at < Math.max(a.length, b.length); at++) {
      const found = !Object.is(a[at], b[at]) && compare(a[at], b[at], `${field}[${at}]`);
      if (found) return found;
    }
    return null;
  }
  const keys = Object.keys(a);
  const others = Object.keys(b);
  for (const key of keys.concat(others.filter((key) => !(key in a)))) {
    const found = compare(a[key], b[key], /^\d+$/.test(key) ? `${field}[${key}]` : field ? `${field}.${key}` : key);
    if (found) return found;
  }
  // Variables that were first set in another order.
  return keys.some((key, at) => key !== others[at]) ? { field: `${field} (order)`, a: keys, b: others } : null;
}

function asText(value: unknown): string {
  if (typeof value !== 'number') return JSON.stringify(value) ?? 'missing';
  return Object.is(value, -0) ? '-0' : `${value}`;
}

function explain(agent: number, { field, a, b }: Found): Difference {
  const first = asText(a);
  const second = asText(b);
  // Two long values, such as the texts of brains, are shown from just before they part.
  let same = 0;
  while (same < first.length && first[same] === second[same]) same++;
  const start = Math.max(first.length, second.length) > SHOWN_LETTERS ? Math.max(same - SHOWN_LETTERS / 2, 0) : 0;
  const show = (text: string): string =>
    (start > 0 ? '…' : '') +
    text.slice(start, start + SHOWN_LETTERS) +
    (text.length > start + SHOWN_LETTERS ? '…' : '');
  const owner = agent === 0 ? '' : `agent ${agent}: `;
  return {
    agent,
    field,
    a,
    b,
    message: `${owner}${field} is ${show(first)} in the first, and ${show(second)} in the second`,
  };
}
