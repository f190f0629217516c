// Builds scenes out of the extension's components.
import assert from 'node:assert/strict';
import { compile, run } from './extension.mjs';
import * as cc from './stand-in/cc.mjs';

export { cc };
export const miniwits = run(compile(), cc);
const { MiniwitsAgent, MiniwitsWorld, loadMiniwits } = miniwits;

export function addNode(parent, x = 0, y = 0, z = 0) {
  const node = new cc.Node('Thing');
  node.setPosition(x, y, z);
  node.parent = parent;
  return node;
}

export const add = (node, type, fields) => Object.assign(node.addComponent(type), fields);
export const addAgent = (parent, place, fields) => add(addNode(parent, ...place), MiniwitsAgent, fields);
export const asset = (json) => Object.assign(new cc.JsonAsset(), { json });

export function play(frames = 1) {
  for (let frame = 0; frame < frames; frame++) cc.director.tick(1 / 60);
}

/** Runs a new scene with a world on the node `level`. Its wasm has not loaded yet. */
export function startScene(fields) {
  const scene = new cc.Scene('Test');
  const level = addNode(scene);
  const host = add(level, MiniwitsWorld, { budgetMs: Infinity, ...fields });
  cc.director.runSceneImmediate(scene);
  return { scene, level, host };
}

export async function loaded() {
  await loadMiniwits();
  await new Promise(setImmediate);
}

/** The same, loaded. `logged()` takes the errors and warnings so far, and any that are left fail the test. */
export async function openScene(t, fields) {
  const lines = [];
  for (const level of ['error', 'warn']) t.mock.method(console, level, (...words) => lines.push(words.join(' ')));
  t.after(() => assert.deepEqual(lines, []));
  const parts = startScene(fields);
  await loaded();
  return { ...parts, world: parts.host.world, logged: () => lines.splice(0) };
}

export function assertNear(actual, [x, y, z = actual.z], within = 0.01) {
  const distance = Math.hypot(actual.x - x, actual.y - y, (actual.z ?? 0) - (z ?? 0));
  assert.ok(distance <= within, `(${actual.x}, ${actual.y}, ${actual.z}) is not at (${x}, ${y}, ${z})`);
}

/** The arguments of each time that a node emits `type`. */
export function record(node, type) {
  const calls = [];
  node.on(type, (...values) => calls.push(values.filter((value) => value !== undefined)));
  return calls;
}
