// Makes a navmesh, writes it with its picture, and reports its islands. `bake` and `convert` share this.
import { format, parse, resolve } from 'node:path';
import { loadBaker, navMeshToSvg, writeNavMesh, type Baker, type BakeResult, type Island } from 'miniwits/bake';
import { blaming } from './blame.js';
import { UsageError, type Arguments, type Option } from './command.js';
import type { Input } from './input.js';
import { counted, say, startProgress, withProgress } from './terminal.js';

export const PICTURE_OPTIONS: Record<string, Option> = {
  svg: { value: 'FILE', help: "The navmesh's picture. The default is the output with .svg added." },
  'no-svg': { help: 'Write no picture.' },
};

/** The long part of the work, which waits until the command line is known to be right. */
export type Recipe = (baker: Baker) => BakeResult;

const ISLANDS_SHOWN = 10;

export async function makeNavMesh(input: Input, args: Arguments, prepare: () => Promise<Recipe>): Promise<void> {
  const out = args.text('out') ?? format({ ...parse(input.path), base: undefined, ext: '.navmesh' });
  const svg = args.flag('no-svg') ? undefined : (args.text('svg') ?? `${out}.svg`);
  if (svg !== undefined && resolve(svg) === resolve(out)) throw new UsageError('--svg and --out are the same file');
  const stopProgress = startProgress(`Reading ${input.path}`);
  const recipe = await prepare().finally(stopProgress);
  args.checkAllUsed(svg === undefined ? `${input.kind} with --no-svg` : input.kind);

  const baker = await loadBaker();
  const mesh = withProgress(`Making ${out}`, () => blaming(input.path, () => recipe(baker)));
  const outputs = new Map<string, string | Uint8Array>([[out, blaming(input.path, () => writeNavMesh(mesh))]]);
  if (svg !== undefined) outputs.set(svg, navMeshToSvg(mesh));
  input.files.write(outputs);
  const counts = [counted(mesh.polygons.length, 'polygon'), counted(mesh.islands.length, 'island')];
  if (mesh.links) counts.push(counted(mesh.links.length, 'link'));
  say(`Wrote ${[...outputs.keys()].join(' and ')}: ${counts.join(', ')}`);
  if (mesh.islands.length > 1) listIslands(mesh);
}

function listIslands({ islands, heights }: BakeResult): void {
  const round = (value: number): number => Number(value.toPrecision(4));
  islands.slice(0, ISLANDS_SHOWN).forEach((island, at) => {
    const { area, x, y, height } = island;
    const place = (heights ? [x, height, y] : [x, y]).map(round).join(', ');
    say(`  area ${round(area)} at (${place}): ${at === 0 ? 'the largest' : waysOf(island)}`);
  });
  const rest = islands.slice(ISLANDS_SHOWN);
  const cutOff = rest.filter(({ canEnter }) => !canEnter).length;
  if (rest.length > 0) say(`  and ${rest.length} smaller, of which ${cutOff} cannot be reached`);
}

function waysOf({ canEnter, canLeave }: Island): string {
  if (canEnter) return canLeave ? 'linked both ways' : 'links lead in, and not back';
  return canLeave ? 'links lead out, and not in' : 'cut off';
}
