// Behaviour trees in both behavior3 formats, written briefly, and a way to run the brains that they become.
import assert from 'node:assert/strict';
import { createWorld } from '../support/world.mjs';

/** A node is `[name, params, ...children]`, and its params may be left out. */
const split = ([name, ...rest]) =>
  rest.length === 0 || Array.isArray(rest[0]) ? [name, {}, rest] : [name, rest[0], rest.slice(1)];
const DECORATORS = /^(Inverter|Limiter|MaxTime|Repeat)/;

export function classic(root, fields) {
  const nodes = {};
  const add = (node) => {
    const [name, properties, children] = split(node);
    const id = `n${Object.keys(nodes).length + 1}`;
    nodes[id] = { id, name, properties };
    const ids = children.map(add);
    if (ids.length > 0) Object.assign(nodes[id], DECORATORS.test(name) ? { child: ids[0] } : { children: ids });
    return id;
  };
  return { root: add(root), nodes, custom_nodes: [{ name: 'Is', category: 'condition' }], ...fields };
}

export function nested(root) {
  let count = 0;
  const convert = (node) => {
    const [name, { input, output, path, disabled, $id, ...args }, children] = split(node);
    return { id: ++count, name, args, input, output, path, disabled, $id, children: children.map(convert) };
  };
  return { root: convert(root) };
}

/** An action with one status for each step: success, failure or running. The last letter holds from then on. */
export const act = (id, script = 's') => ['Do', { id, script }];
export const follow = (_, { script }, step) =>
  ({ s: 'success', f: 'failure', r: 'running' })[script[step] ?? script.at(-1)];

export function leavesOf(node) {
  return node.children ? node.children.flatMap(leavesOf) : node.name === undefined ? [] : [node];
}

/**
 * Runs a brain, one think to a step. `answer(leaf, params, step, log)` gives each leaf's status when it starts, and at
 * each later step. The log has `step:leaf` for each start of an action, and the root's results.
 * `beforeStep(world, agent, step)` plays the game's part.
 */
export function play(brain, steps, answer = () => 'success', stepHz = 10, beforeStep = () => {}) {
  const world = createWorld({ stepHz });
  const log = [];
  let step = 0;
  for (const { type, name } of leavesOf(brain.root)) {
    const status = (_, params) => answer(name, params, step, log);
    const start = (agent, params) => (log.push(`${step}:${params.id ?? name}`), status(agent, params));
    const abort = (_, params) => log.push(`${step}:abort ${params.id ?? name}`);
    if (type === 'Action') world.defineAction(name, { start, update: status, abort });
    else if (type === 'Condition') world.defineCondition(name, (agent, params) => status(agent, params) === 'success');
  }
  const signal = (name) => ({ type: 'Signal', signal: name });
  const onSuccess = { type: 'MemorySequence', children: [brain.root, signal('success')] };
  const root = { type: 'MemorySelector', children: [onSuccess, signal('failure')] };
  const errors = [];
  world.on('signal', (_, name) => log.push(`${step}:${name}`));
  world.on('error', (error) => errors.push(error));
  const agent = world.createAgent({ x: 0, y: 0, brain: world.defineBrain({ ...brain, thinkHz: stepHz, root }) });
  for (; step < steps; step++) {
    beforeStep(world, agent, step);
    world.step();
  }
  assert.deepEqual(errors, []);
  return log;
}
