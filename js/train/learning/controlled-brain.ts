// Rewrites a brain so that its Policy node takes its outputs from outside, and its inputs can be read. The node stays
// where it is and acts as it always does, so what is learnt here holds in the game.
import type { BrainId, NetworkFile, World } from '../../api.js';
import * as check from '../../base/check.js';
import { MiniwitsError } from '../../base/errors.js';
import { Fields, isObject, parseJson, type Json } from '../../formats/json.js';
import { Place, quote, quoteAll } from '../../formats/source.js';

/** Variables that the rewritten brain gains. Its root starts only while the first is true, so once for each action. */
export const IS_FRESH = '_trainIsFresh';
const inputVar = (at: number): string => `_trainInput${at}`;
const outputVar = (at: number): string => `_trainOutput${at}`;

/** The order of states and options matters, and JavaScript would move those with names such as "2" to the front. */
const protectOrder = (text: string): string => text.replace(/"(\d+"\s*:)/g, '"\\uffff$1');
const toText = (brain: Json): string => JSON.stringify(brain).replace(/"\uffff/g, '"');

function findPolicies(value: unknown, found: Json[] = []): Json[] {
  if (Array.isArray(value)) value.forEach((item) => findPolicies(item, found));
  if (!isObject(value)) return found;
  if (value.type === 'Policy') found.push(value);
  for (const key in value) if (key !== 'params' || typeof value.type !== 'string') findPolicies(value[key], found);
  return found;
}

/** Passes its first inputs through. */
function passThrough(inputs: number, outputs: number): NetworkFile {
  const weights = new Float32Array(inputs * outputs);
  for (let at = 0; at < Math.min(inputs, outputs); at++) weights[at * inputs + at] = 1;
  const biases = new Float32Array(outputs);
  return {
    format: 'miniwits-network',
    version: 1,
    layers: [{ inputs, outputs, activation: 'linear', weights, biases }],
  };
}

export class ControlledBrain {
  readonly inputVars: string[];
  readonly outputVars: string[];
  readonly steers: boolean;
  readonly thinkHz: number;
  private readonly brain: Json;
  private readonly node: Json;
  private readonly network: string;
  private text: string | undefined;

  constructor(brain: object | string, network: string | undefined) {
    if (typeof brain !== 'string' && !isObject(brain)) check.refuse('brain', 'an object or JSON text', brain);
    const place = new Place('brain');
    this.brain = new Fields(parseJson(typeof brain === 'string' ? protectOrder(brain) : brain, place), place).json;
    const policies = findPolicies([this.brain.root, this.brain.trees]);
    const chosen = policies.filter((node) => network === undefined || node.network === network);
    if (chosen.length !== 1) {
      const which = network === undefined ? '' : ` whose network is ${quote(network)}`;
      const names = quoteAll(policies.map((node) => String(node.network)));
      const problem = `the brain must have one Policy node${which}, not ${chosen.length}; its networks are ${names}`;
      throw new MiniwitsError('invalid-argument', problem);
    }
    this.node = chosen[0];
    const fields = new Fields(this.node, place.within('Policy node'));
    if (fields.list('inputs').length === 0) fields.refuse('inputs', 'a list of one or more expressions');
    this.network = fields.text('network');
    this.steers = fields.list('children').length === 0;
    this.inputVars = fields.list('inputs').map((_, at) => inputVar(at));
    this.outputVars = Array.from({ length: fields.list('children').length || 2 }, (_, at) => outputVar(at));
    this.thinkHz = typeof this.brain.thinkHz === 'number' ? this.brain.thinkHz : 10;
  }

  /** `scratch` makes a world that has the game's handlers, and that the caller disposes of. */
  defineIn(world: World, scratch: () => World): BrainId {
    this.text ??= this.rewrite(scratch());
    world.defineNetwork(this.network, passThrough(this.outputVars.length, this.outputVars.length));
    return world.defineBrain(this.text);
  }

  private rewrite(world: World): string {
    const { brain, node, inputVars, outputVars } = this;
    // As it was written first, so that faults are reported with the user's own paths.
    world.defineNetwork(this.network, passThrough(inputVars.length, outputVars.length));
    world.defineBrain(toText(brain));

    const inputs = node.inputs as unknown[];
    const vars: Json = { ...(brain.vars as Json), [IS_FRESH]: false };
    for (const name of inputVars.concat(outputVars)) vars[name] = 0;
    const setters = inputs.map((input, at) => {
      const fits = (value: unknown): boolean => {
        try {
          return world.defineBrain(toText({ ...brain, vars, root: { type: 'Set', var: inputVars[at], value } })) > 0;
        } catch {
          return false;
        }
      };
      const value = [input, `(${input}) ? 1 : 0`].find(fits);
      if (value !== undefined) return { type: 'Set', var: inputVars[at], value };
      const problem = `the input ${quote(input)} cannot be observed; put what it reads in one of the brain's variables`;
      throw new MiniwitsError('invalid-argument', problem);
    });

    const observe = { type: 'Repeat', children: [{ type: 'MemorySequence', children: setters }] };
    const act = { type: 'MemorySequence', children: [{ type: 'Condition', when: IS_FRESH }, brain.root] };
    node.inputs = outputVars;
    return toText({ ...brain, vars, root: { type: 'Parallel', success: 'any', children: [observe, act] } });
  }
}
