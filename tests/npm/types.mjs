// Projects of each kind that use the package's types, as files by name.
import { join } from 'node:path';
import { ROOT } from '../hosts/package.mjs';
import { ENTRIES } from './project.mjs';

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
  world.bridge;
  return path.cost + stats.stages.paths.ms + world.getPosition(orc).x + world.view.positions.length;
}`;

/** Names each entry by `pathOf`. An entry whose types were lost would be `any`, and the expected error would not come. */
const useOfEach = (names, pathOf) =>
  names.map((name) => `import * as ${name} from '${pathOf(name)}';\n// @ts-expect-error\n${name}.nothing;`).join('\n');

const GAME = `${TYPED_GAME}\n${useOfEach(ENTRIES, (name) => `miniwits/${name}`)}`;

/** For a folder that `miniwits copy` has filled. */
const miniGame = (folder, names) =>
  `${TYPED_GAME.replaceAll("'miniwits'", `'./${folder}/index.js'`)}
  ${useOfEach(names, (name) => `./${folder}/${name}.js`)}`;

const SCRIPT = `/// <reference types="miniwits/global" />
miniwits.load().then((ai) => ai.createWorld().defineBrain(miniwits.brains.guardBrain));
${['load', ...ENTRIES].map((name) => `miniwits.${name};\n// @ts-expect-error\nminiwits.${name}.nothing;`).join('\n')}`;

const COMPONENT = `/// <reference path="${join(ROOT, 'node_modules/@cocos/creator-types/engine.d.ts')}" />
import { Node } from 'cc';
import { MiniwitsAgent, MiniwitsMotion, type World } from 'miniwits/cocos';

const agent = new Node().addComponent(MiniwitsAgent);
agent.motion = MiniwitsMotion.Physics;
agent.whenReady((world: World, id) => world.setVar(id, 'hp', 1));
// @ts-expect-error: its insides are not part of the API
agent.body;`;

/** Creator's own tsconfig resolves as old Node did, and its typings do not check by themselves. */
const CREATOR = { module: 'es2015', moduleResolution: 'node10', ignoreDeprecations: '6.0', skipLibCheck: true };

export const typedProjects = (miniGameEntries) => ({
  'Node, by import and by require': [{ module: 'nodenext' }, { 'game.mts': GAME, 'game.cts': GAME }],
  'a bundler, and script tags': [{ module: 'esnext' }, { 'game.ts': GAME, 'script.ts': SCRIPT }],
  'a mini-game': [
    { module: 'node16' },
    { 'game.cts': miniGame('whole', miniGameEntries), 'lean.cts': miniGame('lean', ['brains', 'worker']) },
  ],
  'Cocos Creator': [
    { ...CREATOR, lib: ['es2017', 'dom'] },
    { 'game.ts': GAME, 'component.ts': COMPONENT },
  ],
});
