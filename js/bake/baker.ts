// The baker's wasm: loading it, asking it, and reading its answers.
import * as check from '../base/check.js';
import { MiniwitsError } from '../base/errors.js';
import { createGlue, type Answer, type Calls, type Island, type MeshAnswer } from '../generated/baker.js';
import type { Host } from '../hosts/host.js';
import type { LoadOptions } from '../load.js';
import type { BakedNavMesh } from '../base/navmesh-file.js';
import { AsciiDecoder, AsciiEncoder } from './ascii.js';
import { gridRequest, type BakeGridOptions } from './grid.js';
import { outlineRequest, type BakeOutlineOptions } from './outline.js';
import { importRequest, levelRequest, type BakeTrianglesOptions, type ImportNavMeshOptions } from './triangles.js';

/** As for `load`. The file is `miniwits-bake.wasm`, or `miniwits-bake.wasm.br` in a mini-game. */
export type BakerLoadOptions = Omit<LoadOptions, 'build'>;

/** A mesh that has just been made, and the report on it. */
export interface BakeResult extends BakedNavMesh {
  /** The largest first. It is not enumerable, so the mesh equals the one that its file gives back. */
  readonly islands: Island[];
}

/** Bakes at once, outside any budget. Its memory is freed when the game lets go of it. */
export class Baker {
  private readonly calls: Calls;
  private crash: MiniwitsError | undefined;

  /** @internal */
  constructor(calls: Calls) {
    this.calls = calls;
  }

  /** Bakes a flat floor from its outline and its obstacles. */
  bakeOutline(options: BakeOutlineOptions): BakeResult {
    return toResult(this.ask(this.calls.bakeOutline, outlineRequest(options)), false);
  }

  /** Bakes the floor of a tile map. */
  bakeGrid(grid: BakeGridOptions): BakeResult {
    return toResult(this.ask(this.calls.bakeGrid, gridRequest(grid)), false);
  }

  /** The mesh's x and y are the level's x and z, and its heights are the level's y. */
  bakeTriangles(level: BakeTrianglesOptions): BakeResult {
    return toResult(this.ask(this.calls.bakeTriangles, levelRequest(level)), true);
  }

  /** Takes triangles that already are a navmesh, and joins them without shrinking them. */
  importNavMesh(mesh: ImportNavMeshOptions): BakeResult {
    return toResult(this.ask(this.calls.importNavMesh, importRequest(mesh)), true);
  }

  private ask<Request>(call: (request: Request) => Answer, request: Request): MeshAnswer {
    if (this.crash !== undefined) throw this.crash;
    let answer: Answer;
    try {
      answer = call(request);
    } catch (trap) {
      const message = 'this baker has crashed, probably for lack of memory, and a new loadBaker() is needed';
      throw (this.crash = new MiniwitsError('crashed', message, trap));
    }
    if ('refusal' in answer) throw new MiniwitsError(answer.refusal.code, answer.refusal.message);
    return answer.mesh;
  }
}

/** Leaves out the lists that say nothing. */
function toResult({ heights, costs, terrain, links, islands, ...plan }: MeshAnswer, hasHeights: boolean): BakeResult {
  const mesh: BakedNavMesh = plan;
  if (hasHeights) mesh.heights = heights;
  if (costs.some((cost) => cost !== 1)) mesh.costs = costs;
  if (terrain.some((kind) => kind !== 0)) mesh.terrain = terrain;
  if (links.length > 0) mesh.links = links;
  return Object.defineProperty(mesh, 'islands', { value: islands }) as BakeResult;
}

/** @internal */
export async function loadBakerOn(host: Host, given?: BakerLoadOptions): Promise<Baker> {
  const options = check.options('options', given, ['wasmPath', 'instantiate']);
  const { wasmPath } = options;
  if (wasmPath !== undefined) check.text('wasmPath', wasmPath);
  if (options.instantiate !== undefined) check.callback('instantiate', options.instantiate);
  const file = `${wasmPath ? wasmPath.replace(/\/?$/, '/') : ''}miniwits-bake${host.extension}`;
  const { imports, setExports, calls } = createGlue(AsciiDecoder, AsciiEncoder);
  const instantiate = (): Promise<object> => {
    if (options.instantiate !== undefined) return options.instantiate(file, imports);
    return host.instantiate(file, 'baseline', wasmPath !== undefined, imports);
  };
  try {
    const loaded: { exports?: object; instance?: typeof loaded } = await instantiate();
    const exports = (loaded?.instance ?? loaded)?.exports ?? {};
    if (!Object.keys(calls).every((name) => name in exports))
      throw new Error('the result is not an instance of this version of the baker');
    setExports(exports);
    return new Baker(calls);
  } catch (problem) {
    if (problem instanceof MiniwitsError) throw problem;
    throw new MiniwitsError('load-failed', `${file} could not be loaded (copy it in, or set wasmPath)`, problem);
  }
}
