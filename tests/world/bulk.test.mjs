// A bulk call does just what the single calls do, and is refused whole.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { meleeBrain } from 'miniwits/brains';
import { loadReplay, record } from 'miniwits/replay';
import { seeded } from '../support/random.mjs';
import { ai, assertRefused, createWorld } from '../support/world.mjs';

const random = seeded(4);
const POSITIONS = Array.from({ length: 40 }, () => ({ x: 400 * random(), y: 400 * random() }));

function populate(world, inBulk) {
  const template = { radius: 8, speed: 60, team: 2, brain: world.defineBrain(meleeBrain), vars: { rank: 'private' } };
  return inBulk
    ? world.createAgents(template, POSITIONS)
    : POSITIONS.map((at) => world.createAgent({ ...template, ...at }));
}

/** One world for each way of making the same calls. */
function assertAlike(inBulk, singly) {
  const [one, other] = [inBulk, singly].map((act) => {
    const world = createWorld();
    const result = act(world, populate(world, act === inBulk));
    world.step(20);
    return { result, hash: world.hash() };
  });
  assert.deepEqual(one, other);
  return one.result;
}

test('createAgents gives the agents that createAgent would', () => {
  const agents = assertAlike(
    (_, agents) => agents,
    (_, agents) => agents,
  );
  assert.equal(new Set(agents).size, POSITIONS.length);
});

test('a wave with a fault in it, or with too many, adds nobody', () => {
  const world = createWorld();
  const before = world.hash();
  assertRefused(() => world.createAgents({}, [0, 0, 1, 1e30]), 'invalid-argument', /positions/);
  assertRefused(() => world.createAgents({ radius: -1 }, [0, 0, 1, 1]), 'invalid-argument', /radius/);
  assertRefused(() => world.createAgents({ sped: 1 }, [0, 0]), 'invalid-argument', /"speed"/);
  assertRefused(() => world.createAgents({}, new Float32Array(2 * 131_073)), 'limit', /agents/);
  assert.deepEqual([world.agentCount, world.hash()], [0, before]);
});

test('setPositions moves the external agents alone', () => {
  const makeExternal = (world, agents) =>
    agents.filter((_, at) => at % 3 === 0 && !world.setTraits(agents[at], { motion: 'external' }));
  const positions = Float32Array.from({ length: 100 }, (_, at) => 7 * at);
  assertAlike(
    (world, agents) => void (makeExternal(world, agents), world.setPositions(positions)),
    (world, agents) => {
      for (const agent of makeExternal(world, agents)) {
        const at = 2 * world.view.indexOf(agent);
        world.setPosition(agent, positions[at], positions[at + 1]);
      }
    },
  );
});

test('positions that are too few, or have a NaN for an external agent, move nobody', () => {
  const world = createWorld();
  const [first] = world.createAgents({ motion: 'external' }, [0, 0, 5, 5]);
  assertRefused(() => world.setPositions(Float32Array.of(1, 1)), 'invalid-argument', /positions/);
  assertRefused(() => world.setPositions(Float32Array.of(1, 1, NaN, 1)), 'invalid-argument', /positions/);
  assert.deepEqual(world.getPosition(first), { x: 0, y: 0 });
});

test("an effect on a query's result passes over the dead and the immune, and stops at the count", () => {
  const prepare = (world) => {
    const found = new Int32Array(64);
    const count = world.queryCircle(200, 200, 150, found);
    world.destroyAgent(found[0]);
    world.setTraits(found[1], { immunities: ['slow'] });
    return { found, count: count - 1 };
  };
  const affected = assertAlike(
    (world) => {
      const { found, count } = prepare(world);
      return world.applyEffectToAll(found, count, 'slow', 2, { factor: 0.25 });
    },
    (world) => {
      const { found, count } = prepare(world);
      return found.subarray(1, count).filter((agent) => world.applyEffect(agent, 'slow', 2, { factor: 0.25 })).length;
    },
  );
  assert.ok(affected > 10);
});

for (const distance of [50, -20]) {
  test(`a blast of ${distance} moves each agent that far along the line from its centre`, () => {
    const world = createWorld();
    const agents = world.createAgents({}, [130, 140, 100, 0, 100, 100]);
    world.setFacing(agents[2], 1, 0);
    assert.equal(world.knockBackAll(agents, 3, 100, 100, distance), 3);
    world.step(30);
    const rounded = agents.flatMap((agent) => Object.values(world.getPosition(agent)).map(Math.round));
    assert.deepEqual(rounded, [130 + 0.6 * distance, 140 + 0.8 * distance, 100, -distance, 100 - distance, 100]);
    assertRefused(() => world.knockBackAll(agents, 4, 0, 0, 1), 'invalid-argument', /count/);
  });
}

test('bulk calls are recorded', () => {
  const world = createWorld();
  const recorder = record(world);
  world.step();
  const agents = populate(world, true);
  world.setTraits(agents[0], { motion: 'external' });
  world.setPositions(new Float32Array(80).fill(9));
  world.applyEffectToAll(agents, 9, 'stun', 1);
  world.knockBackAll(agents, 30, 200, 200, 40);
  world.step(20);
  const replay = loadReplay(ai, recorder.save());
  while (replay.advance());
  assert.deepEqual([replay.divergence, replay.world.hash()], [null, world.hash()]);
});
