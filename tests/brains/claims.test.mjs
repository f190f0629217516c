// Claims: never over capacity, never leaked, and first come, first served.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createDebugger } from 'miniwits/debug';
import { seeded } from '../support/random.mjs';
import { assertAtMost, assertNear, createWorld } from '../support/world.mjs';
import { node, selector, sequence, wait, when } from './rig.mjs';

const claim = (fields, child) => node('Claim', { claim: 'seat', ...fields }, child);

test('no claim leaks or exceeds its capacity under random interruptions and restores', () => {
  let sittings = 0;
  for (let seed = 1; seed <= 25; seed++) {
    const random = seeded(seed);
    const world = createWorld({ seed, budgetWork: random.pick([6, Infinity]) });
    const capacity = 1 + random.below(3);
    const sit = { type: 'StateMachine', states: { sitting: { do: wait([0.05, 0.5]), end: 'success' } } };
    const brains = [{}, { waiting: wait() }].map((fields) =>
      world.defineBrain({
        vars: { table: null, isScared: false },
        root: selector(sequence(when('isScared'), wait(0.2)), claim({ of: 'table', capacity, ...fields }, sit)),
      }),
    );
    const guests = () => [...world.view.ids].filter((id) => id !== 0 && world.getTraits(id).team === 0);
    const tables = () => [...world.view.ids].filter((id) => id !== 0 && world.getTraits(id).team === 1);
    const addTable = () => world.createAgent({ x: 0, y: 0, team: 1 });
    const table = () => ({ agent: random.pick(tables()) });
    const addGuest = () => world.createAgent({ x: 0, y: 0, brain: random.pick(brains), vars: { table: table() } });
    [addTable, addTable, ...Array(10).fill(addGuest)].forEach((add) => add());
    let saved = world.snapshot();
    const changes = [
      (guest) => world.setVar(guest, 'isScared', random() < 0.5),
      (guest) => world.setVar(guest, 'table', table()),
      (guest) => world.setBrain(guest, random.pick(brains)),
      (guest) => world.setBrainEnabled(guest, random() < 0.7),
      (guest) => (world.destroyAgent(guest), addGuest()),
      () => (world.destroyAgent(random.pick(tables())), addTable()),
      () => (saved = world.snapshot()),
      () => world.restore(saved),
    ];
    for (let step = 0; step < 200; step++) {
      if (random() < 0.25) random.pick(changes)(random.pick(guests()));
      world.step();
      for (const each of tables()) {
        const holders = world.getClaimHolders('seat', each);
        assertAtMost(holders.length, capacity);
        for (const holder of holders) assert.equal(world.getState(holder), 'sitting', `seed ${seed}`);
        sittings += holders.length;
      }
    }
    for (const guest of guests()) world.setBrain(guest, null);
    for (const each of tables())
      assert.deepEqual([...world.getClaimHolders('seat', each), ...world.getClaimQueue('seat', each)], []);
    world.dispose();
  }
  assert.ok(sittings > 5000, `${sittings}`);
});

test('a queue is served in order of arrival, and each stands in its place', () => {
  const world = createWorld();
  const counter = world.createAgent({ x: 100, y: 0, team: 1 });
  const fields = { of: 'target', place: 'spot', radius: 5, queueStep: [0, 20], waiting: wait() };
  const served = sequence(claim(fields, wait(0.5)), { type: 'Signal', signal: 'served' }, wait());
  const brain = world.defineBrain({ vars: { spot: [0, 0] }, root: served });
  const guests = [0, 1, 2, 3].map(() => world.createAgent({ x: 0, y: 0 }));
  const arrivals = [2, 0, 3, 1].map((at) => guests[at]);
  const order = [];
  world.on('signal', (guest) => order.push(guest));
  for (const guest of arrivals) (world.setBrain(guest, brain), world.step(3));
  assert.deepEqual(world.getClaimQueue('seat', counter), arrivals.slice(1));
  assert.deepEqual(
    arrivals.map((guest) => Object.values(world.getPointVar(guest, 'spot')).join()),
    ['105,0', '100,20', '100,40', '100,60'],
  );
  assert.deepEqual(createDebugger(world).inspect(arrivals[2]).claims, [
    { name: 'seat', of: counter, holders: arrivals.slice(0, 1), queue: arrivals.slice(1) },
  ]);
  world.step(180);
  assert.deepEqual(order, arrivals);
});

test('holders take the places round their subject that are nearest to them', () => {
  const world = createWorld();
  world.createAgent({ x: 0, y: 0, team: 1 });
  const root = claim({ of: 'target', capacity: 4, place: 'spot', radius: 10 }, wait());
  const brain = world.defineBrain({ vars: { spot: [0, 0] }, root });
  const starts = [
    [-90, 5],
    [3, 70],
    [-80, -9],
  ];
  const orcs = starts.map(([x, y]) => world.createAgent({ x, y, brain }));
  world.step();
  [
    [-10, 0],
    [0, 10],
    [0, -10],
  ].forEach(([x, y], at) => {
    const spot = world.getPointVar(orcs[at], 'spot');
    assertNear(Math.hypot(spot.x - x, spot.y - y), 0, 1e-4);
  });
});

test("the game's claims count against the brains', and end with their agent", () => {
  const world = createWorld();
  const brain = world.defineBrain({ root: selector(claim({}, wait()), wait()) });
  const [player, other, guest] = [undefined, undefined, brain].map((each) =>
    world.createAgent({ x: 0, y: 0, brain: each }),
  );
  const holders = () => (world.step(6), world.getClaimHolders('seat'));
  assert.deepEqual(
    [player, player, other].map((agent) => world.claim(agent, 'seat')),
    [true, true, false],
  );
  assert.deepEqual([holders(), world.getClaimQueue('seat')], [[player], []]);
  world.releaseClaim(player, 'seat');
  assert.ok(world.claim(other, 'seat'));
  world.destroyAgent(other);
  assert.deepEqual(holders(), [guest]);
});
