// Rough use of one world: every argument spoilt in every way, and the calls that replace or end the world at any moment.
import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import { seeded } from '../support/random.mjs';
import { codeOf, Game } from './play.mjs';
import { argumentMakers, CHANGES, Handle, QUERIES, randomScript, READY_MADE } from './scripts.mjs';

const cyclic = [];
cyclic.push(cyclic);
/** Not plain objects or arrays, which a script would copy. */
const opaque = (value) => Object.assign(Object.create({}), value, { constructor: undefined });

const HOSTILE = [
  ...[undefined, null, true, '', '__proto__', 'x'.repeat(2000), 1n, Symbol('wrong'), () => {}],
  ...[NaN, -1, 0.5, 2 ** 31 - 1, 1e300, -Infinity],
  ...[{}, [], [null], [[]], ['1'], Object.create(null), new Map(), new Float32Array(1)],
  ...[
    { length: 2 ** 32 - 1 },
    { length: 3 },
    { byteLength: 4e9 },
    { toString: 0, valueOf: 0 },
    { 0: cyclic, length: 1 },
  ].map(opaque),
];

/** The calls that the scripts for several worlds leave out, since their results depend on more than the simulation. */
const othersFor = (makers) => ({
  findPathAsync: makers.findPath,
  defineAction: () => ['spare', { start: () => 'success', abort() {} }],
  on: () => ['stop', () => {}],
  off: () => ['stop', () => {}],
  restore: () => [new Uint8Array(30)],
  stats: () => [],
  view: () => [],
  lastPathWork: () => [],
});
const OTHERS = Object.keys(othersFor({}));
export const METHODS = [...CHANGES, ...QUERIES, ...OTHERS];

function makersOf(random) {
  const { changes, queries } = argumentMakers(random, 1, 0);
  return { ...changes, ...queries, ...othersFor(queries) };
}

/** Copies of `value` with one place in it changed. Of a list, only the first item is tried. */
function* spoilt(value, isArguments) {
  const isPlain = (Array.isArray(value) || value?.constructor === Object) && !READY_MADE.includes(value);
  if (!isArguments) yield* HOSTILE;
  const keys = isPlain && !value.root ? Object.keys(value) : [];
  for (const key of Array.isArray(value) && !isArguments ? keys.slice(0, 1) : keys) {
    for (const item of spoilt(value[key])) yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: item });
  }
}

class RoughGame extends Game {
  promises = [];

  call(call) {
    super.call(call);
    const { result } = this.log.at(-1);
    if (call.name === 'findPathAsync' && result instanceof Promise) this.promises.push(result.catch(codeOf));
  }

  /** A promise that is never settled shows as a hang. */
  async end() {
    this.dispose();
    await Promise.all(this.promises);
  }
}

const alone = (name, args) => ({ name, args, seed: 1, inside: [] });

/** Spoils the arguments of the method with this number. Past the last, it begins again with other arguments. */
export async function spoilArguments(runtime, number, onCall) {
  const name = METHODS[number % METHODS.length];
  const [random, game] = [seeded(number), new RoughGame(runtime.createWorld({ budgetWork: 500 }))];
  const makers = makersOf(random);
  const fresh = (value) => (value instanceof Handle ? new Handle(value.kind, value.choice) : value);
  const opening = 'createGrid createNavMesh defineBrain defineSteering createFlowField createWaypointGraph addLink';
  for (const each of `${opening} startPath defineNetwork definePredictor defineDifficulty createAgent`.split(' '))
    for (let count = 0; count < 3; count++) game.play(alone(each, makers[each]()));
  const live = structuredClone(game.live);
  // A restore may set a few bytes anew, such as the first run id.
  const rollBack = (bytes) => (game.world.restore(bytes), Buffer.from(game.world.snapshot()));
  let snapshot = rollBack(game.world.snapshot());

  for (const args of spoilt(makers[name]().map(fresh), true)) {
    // That many steps are no fault, and would only take long.
    if (name === 'step' && args[0] === 2 ** 31 - 1) continue;
    onCall();
    try {
      game.play(alone(name, args));
      if (snapshot.equals(game.world.snapshot())) continue;
      assert.ok(!game.log[0].refusal, 'it was refused, but changed the world');
      game.play(alone('step', [2]));
      snapshot = rollBack(snapshot);
      game.live = structuredClone(live);
    } catch (cause) {
      throw new Error(`${name} of ${inspect(args, { maxArrayLength: 4, maxStringLength: 20 })}: ${cause.stack}`);
    }
  }
  await game.end();
}

/** A random script, with promises, listeners and rollbacks among its calls. Its last calls follow `dispose`. */
export async function interrupt(runtime, seed, onCall) {
  const [random, { options, calls }] = [seeded(seed), randomScript(seed)];
  const [game, makers] = [new RoughGame(runtime.createWorld(options)), makersOf(random)];
  const other = (name = random.pick([...OTHERS, 'findPathAsync', 'findPathAsync'])) => alone(name, makers[name]());
  let saved;
  for (const call of calls) {
    onCall();
    if (call.name !== 'restore') game.play({ ...call, inside: [...call.inside, other()] });
    else if (saved === undefined || random() < 0.5)
      saved = { snapshot: game.world.snapshot(), hash: game.world.hash(), live: structuredClone(game.live) };
    else {
      game.world.restore(saved.snapshot);
      game.live = structuredClone(saved.live);
      assert.equal(game.world.hash(), saved.hash, 'rolling back gave another hash');
    }
    if (random() < 0.3) game.play(other());
  }
  await game.end();
  game.live.agent = [];
  for (const name of [...CHANGES, ...QUERIES]) {
    game.play(alone(name, makers[name]()));
    assert.ok(game.log[0].refusal, `a disposed world took ${name}`);
  }
}
