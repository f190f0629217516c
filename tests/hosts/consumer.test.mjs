// The package as a game's project meets it: under node_modules, with only the files that are published.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { BUILDS, PKG, ROOT, playedInNode, temporaryFolder } from './package.mjs';
import { createPhone } from './phone.mjs';

function createProject(t, files) {
  const folder = temporaryFolder(t);
  for (const file of ['package.json', ...JSON.parse(readFileSync(join(ROOT, 'package.json'))).files])
    cpSync(join(ROOT, file), join(folder, 'node_modules/miniwits', file), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const TYPED_GAME = `
import { load, MiniwitsError } from 'miniwits';
import type { AgentId, BrainDefinition, MoveStatus, Path, Runtime, Stats, World } from 'miniwits';

const guard: BrainDefinition = { root: { type: 'StateMachine', states: { rest: { do: { type: 'Wait' } } } } };

export async function main(): Promise<number> {
  const ai: Runtime = await load({ build: 'baseline', wasmPath: 'libs', instantiate: async () => ({}) });
  const world: World = ai.createWorld({ seed: 7 });
  const map = world.createGrid({ width: 2, height: 1, walls: [0, 0] });
  const orc: AgentId = world.createAgent({ x: 0, y: 0, map, brain: world.defineBrain(guard), vars: { hp: 3 } });
  world.defineAction('wave', { start: (agent, params, run) => (agent + run > params['least'] ? 'success' : 'running') });
  world.on('stop', (agent, status) => void [agent satisfies AgentId, status satisfies MoveStatus]);
  world.on('error', (error) => void (error instanceof MiniwitsError && error.code.length));
  const path: Path = world.findPath(map, 0, 0, 1, 0, { smooth: false });
  const stats: Stats = ai.restoreWorld(world.snapshot()).stats;

  // @ts-expect-error: no such build
  await load({ build: 'fast' });
  // @ts-expect-error: y is required
  world.createAgent({ x: 0 });
  // @ts-expect-error: no such event
  world.on('stopped', () => {});
  // @ts-expect-error: no such node
  ({ root: { type: 'Chsae' } }) satisfies BrainDefinition;
  // @ts-expect-error: the shim's insides are not part of the API
  world.core;
  return path.cost + stats.stages.paths.ms + world.getPosition(orc).x + world.view.positions.length;
}`;

const RESOLUTIONS = {
  nodenext: { module: 'nodenext', lib: ['es2022'] },
  bundler: { module: 'esnext', lib: ['es2017'] },
};
for (const [moduleResolution, options] of Object.entries(RESOLUTIONS)) {
  test(`the types check for a strict project with ${moduleResolution} resolution`, (t) => {
    const strict = { strict: true, exactOptionalPropertyTypes: true, noImplicitOverride: true, skipLibCheck: false };
    const compilerOptions = {
      ...strict,
      ...options,
      moduleResolution,
      target: options.lib[0],
      types: [],
      noEmit: true,
    };
    const folder = createProject(t, {
      'game.mts': TYPED_GAME,
      'tsconfig.json': JSON.stringify({ compilerOptions, files: ['game.mts'] }),
    });
    const { stdout, status } = spawnSync(process.execPath, [
      join(ROOT, 'node_modules/typescript/bin/tsc'),
      '-p',
      folder,
    ]);
    assert.deepEqual([stdout.toString(), status], ['', 0]);
  });
}

function bundle(t, game, options) {
  const folder = createProject(t, { 'game.mjs': game });
  const outfile = join(folder, 'out', options.format === 'esm' ? 'game.mjs' : 'game.cjs');
  const entryPoints = [join(folder, 'game.mjs')];
  const { warnings } = buildSync({ entryPoints, outfile, bundle: true, minify: true, logLevel: 'silent', ...options });
  return { folder, outfile, warnings };
}

const gameLoading = (options) => `
  import { load } from 'miniwits';
  import { play } from ${JSON.stringify(join(ROOT, 'tests/hosts/scenario.mjs'))};
  load(${JSON.stringify(options)}).then((ai) => process.stdout.write(play(ai)));`;

for (const platform of ['browser', 'node']) {
  test(`an esbuild bundle for ${platform} finds the wasm beside itself`, async (t) => {
    const { folder, outfile, warnings } = bundle(t, gameLoading({}), { platform, format: 'esm' });
    assert.deepEqual(warnings, []);
    for (const build of BUILDS) cpSync(join(PKG, `miniwits-${build}.wasm`), join(folder, `out/miniwits-${build}.wasm`));
    assert.equal(execFileSync(process.execPath, [outfile]).toString(), await playedInNode());
  });
}

test('a bundle that is not a module has no address of its own, and runs with wasmPath', async (t) => {
  const { outfile } = bundle(t, gameLoading({ wasmPath: PKG }), { format: 'iife' });
  assert.equal(execFileSync(process.execPath, [outfile]).toString(), await playedInNode());
});

test('the main entry runs on a phone when a bundler has carried it there', async (t) => {
  const { outfile } = bundle(t, `export * from 'miniwits';`, { format: 'cjs', target: 'es2017' });
  const phone = createPhone({ shim: readFileSync(outfile, 'utf8') });
  assert.equal(phone.play(await phone.miniwits.load()), await playedInNode());
});
