// Agents that use ORCA, with nothing set but that.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { open } from '../support/grids.mjs';
import { assertOutOfWalls, distance, distanceBetween, recordStops, settle } from '../support/movement.mjs';
import { seeded } from '../support/random.mjs';
import { ai, assertAtLeast, assertAtMost, assertNear, assertRefused, load } from '../support/world.mjs';
import { play, plaza, ring, SCALES, swapRooms, twoRooms } from './meetings.mjs';

/** How far each of the agents strays from the x axis, in radii, until all have stopped. */
function sidesteps(world, agents, unit) {
  const most = agents.map(() => 0);
  settle(world, agents, 1200, () =>
    agents.forEach((agent, at) => (most[at] = Math.max(most[at], Math.abs(world.getPosition(agent).y) / unit))),
  );
  return most;
}

function assertAllArrive({ statuses, deepest }, overlap) {
  assert.deepEqual(statuses, ['arrived']);
  assertAtMost(deepest, overlap, 'the deepest overlap');
}

for (const [scale, unit] of Object.entries(SCALES)) {
  describe(`in ${scale}`, () => {
    test('fault: head-on deadlock', () => {
      const { world, send } = plaza(unit);
      const result = play(world, [send(-10, 0, 10, 0), send(10, 0, -10, 0)], unit);
      assertAllArrive(result, 0.001);
      assertAtMost(result.steps, 1.1 * (20 / 9) * 60, 'the steps');
    });

    for (const count of [4, 20, 60]) {
      test(`a ring of ${count} swaps sides`, () => {
        const { world, send } = plaza(unit);
        assertAllArrive(play(world, ring(send, count), unit), count === 4 ? 0.01 : 0.15);
      });
    }

    for (const [width, count] of [
      [1, 3],
      [1, 10],
      [2, 10],
      [2, 20],
      [3, 20],
    ]) {
      test(`${count} from each side meet in a door ${width} wide`, () => {
        const { world, send } = plaza(unit);
        assertAllArrive(play(world, swapRooms(send, world.createGrid(twoRooms(unit, width)), count), unit), 0.2);
      });
    }

    test('fault: avoidance pushes into walls', () => {
      const { world, send } = plaza(unit);
      const grid = open(40, 2, { cellSize: 3.2 * unit });
      const map = world.createGrid(grid);
      const agents = Array.from({ length: 50 }, (_, at) => {
        const [x, y] = [2 + 2.2 * (at >> 1), at % 2 ? 1.6 : 4.8];
        return at % 10 ? send(x, y, x + 70, y, { map }) : send(126 - x, y, x, y, { map });
      });
      for (let step = 0; step < 900; step++) {
        world.step();
        assertOutOfWalls(
          grid,
          agents.map((agent) => world.getPosition(agent)),
          unit,
        );
      }
    });

    test('one that has arrived gives way, goes back without an event, and then stands still', () => {
      const { world, send } = plaza(unit);
      const resting = send(0, -1, 0, 0.2);
      settle(world, [resting], 60);
      const [walker, stops, post] = [send(-10, 0, 10, 0), recordStops(world), { x: 0, y: 0.2 * unit }];
      let furthest = 0;
      settle(world, [walker], 600, () => {
        furthest = Math.max(furthest, distance(world.getPosition(resting), post));
        assertAtLeast(distanceBetween(world, resting, walker), 1.998 * unit, 'the distance between them');
      });
      assertAtLeast(furthest, 0.4 * unit, 'how far it moved');
      const place = world.getPosition(resting);
      assertAtMost(distance(place, post), 0.01 * unit, 'the distance from its place');
      assert.deepEqual(stops, [[walker, 'arrived']]);
      world.step(60);
      assert.deepEqual([world.getPosition(resting), world.getMoveStatus(resting)], [place, 'arrived']);
    });

    test('a group sent to one point settles without jitter', () => {
      const { world, send } = plaza(unit);
      const agents = Array.from({ length: 40 }, (_, at) => send(3 * (at % 8), 3 * (at >> 3), 50, 6));
      assertAllArrive(play(world, agents, unit), 0.1);
      world.step(120);
      const before = world.view.positions.slice();
      world.step(60);
      assert.deepEqual(world.view.positions, before);
      for (const agent of agents)
        assertAtMost(distance(world.getPosition(agent), { x: 50 * unit, y: 6 * unit }), 12 * unit);
    });

    for (const avoidance of ['orca', 'separation']) {
      test(`attackers that use ${avoidance} spread round their target`, () => {
        const { world, spawn } = plaza(unit, { avoidance });
        const target = spawn(0, 0, { motion: 'external', radius: 1.5 * unit });
        const attackers = Array.from({ length: 6 }, (_, at) => spawn(-15 - 3 * at, 0));
        for (const attacker of attackers) world.chase(attacker, target, { range: 3 * unit });
        world.step(900);
        assert.deepEqual(
          attackers.map((agent) => world.getMoveStatus(agent)),
          Array(6).fill('arrived'),
        );
        assert.ok(
          attackers.some((agent) => world.getPosition(agent).x > 0),
          'one has gone round to the far side',
        );
      });
    }

    test('it keeps clear of a body that the game moves across its way', () => {
      const { world, spawn, send } = plaza(unit);
      const [cart, walker] = [spawn(0, -12, { motion: 'external', radius: 2 * unit, speed: 0 }), send(-12, 0, 12, 0)];
      let least = Infinity;
      settle(world, [walker], 600, () => {
        world.setPosition(cart, 0, (-12 + (9 * world.stepCount) / 60) * unit);
        least = Math.min(least, distanceBetween(world, cart, walker));
      });
      assertAtLeast(least, 2.9 * unit, 'the distance between them');
      assert.equal(world.getMoveStatus(walker), 'arrived');
    });

    test('the lower priority does the avoiding, and equals share it', () => {
      const meet = (priority) => {
        const { world, send } = plaza(unit);
        return sidesteps(world, [send(-10, 0, 10, 0, { priority }), send(10, 0, -10, 0)], unit);
      };
      const [[first, second], [high, low]] = [meet(0), meet(1)];
      assertNear(first, second, 0.1, 'the difference between equals');
      assertAtMost(high, 0.05, 'the sidestep of the higher');
      assertAtLeast(low, 1.9, 'the sidestep of the lower');
    });

    for (const avoidance of ['orca', 'separation']) {
      test(`with ${avoidance}, an agent minds only the tags that it avoids`, () => {
        const meet = (avoids) => {
          const { world, send } = plaza(unit, { avoidance, avoids, tags: 2 });
          return sidesteps(world, [send(-10, 0, 10, 0), send(10, 0, -10, 0)], unit);
        };
        assert.deepEqual(meet(1), [0, 0]);
        assertAtLeast(Math.min(...meet(2)), 0.7, 'the sidestep');
      });
    }
  });
}

test('ORCA agents pass a giant, and agents that only separate', () => {
  const { world, spawn, send } = plaza(10);
  const giant = spawn(0, 0, { radius: 80, speed: 0, mass: 1000 });
  const agents = Array.from({ length: 12 }, (_, at) => {
    const [x, y] = [at % 2 ? 25 : -25, 2.5 * (at >> 1) - 6];
    return send(x, y, -x, y, { avoidance: at % 3 ? 'orca' : 'separation' });
  });
  settle(world, agents, 1800, () => {
    for (const agent of agents) assertAtLeast(distanceBetween(world, agent, giant), 85, 'the distance from the giant');
  });
  assert.deepEqual([...new Set(agents.map((agent) => world.getMoveStatus(agent)))], ['arrived']);
});

test('a short budget puts avoidance off, and everyone still arrives', () => {
  const { world, send } = plaza(10, {}, { budgetWork: 60 });
  const agents = ring(send, 40);
  world.step(5);
  world.step();
  assertAtLeast(world.stats.stages.avoidance.deferred, 1, 'those put off');
  assertAtMost(world.stats.work, 1.25 * 60, 'the work');
  assert.deepEqual(play(world, agents, 10).statuses, ['arrived']);
});

test('both builds, and a restored world, give the same crowd', async () => {
  const { world, send } = plaza(10);
  swapRooms(send, world.createGrid(twoRooms(10, 2)), 12);
  world.step(200);
  const worlds = [
    world,
    ai.restoreWorld(world.snapshot()),
    (await load({ build: 'baseline' })).restoreWorld(world.snapshot()),
  ];
  for (const each of worlds) each.step(400);
  assert.equal(new Set(worlds.map((each) => each.hash())).size, 1);
});

test('the traits can be read and changed, and bad ones are refused', () => {
  const { world, spawn } = plaza(10);
  const agent = spawn(0, 0);
  const read = ({ avoidance, avoids, priority } = world.getTraits(agent)) => [avoidance, avoids, priority];
  assert.deepEqual(read(), ['orca', 0xffffffff, 0]);
  world.setTraits(agent, { avoidance: 'none', avoids: 1 << 31, priority: -3 });
  assert.deepEqual(read(), ['none', 2 ** 31, -3]);
  assertRefused(() => world.setTraits(agent, { priority: 0.5 }), 'invalid-argument', /priority/);
  assertRefused(() => world.setTraits(agent, { avoidance: 'rvo' }), 'invalid-argument', /"orca"/);
});

for (const avoidance of ['orca', 'separation']) {
  test(`with ${avoidance}, nobody gives up beside a door just after the traffic has cleared`, () => {
    for (let seed = 0; seed < 24; seed++) {
      const [{ world, send }, random, grid] = [
        plaza(10, { avoidance, speed: 100 }),
        seeded(seed),
        open(40, 20, { cellSize: 20 }),
      ];
      for (let row = 0; row < 20; row++) grid.walls[40 * row + 20] = row < 9 || row > 10 + (seed % 2);
      const map = world.createGrid(grid);
      const agents = Array.from({ length: 50 }, (_, at) => {
        const [x, y] = [(at < 25 ? -1 : 1) * (12 + 3 * (at % 5)), 14 + 3 * (Math.floor(at / 5) % 5)];
        return send(40 + x + 0.1 * random(), y, 40 - x, y, { map });
      });
      settle(world, agents, 3600);
      for (const agent of agents) assert.equal(world.getMoveStatus(agent), 'arrived', `seed ${seed}`);
      world.dispose();
    }
  });
}

test('a block of agents fills a block of goals, with the last passing those that have arrived', () => {
  for (let seed = 0; seed < 12; seed++) {
    const [{ world, send }, random] = [plaza(0.5, { speed: 3 }), seeded(seed)];
    const map = world.createNavMesh({ vertices: [0, 0, 40, 0, 40, 20, 0, 20], polygons: [[0, 1, 2, 3]], radius: 0.5 });
    const agents = Array.from({ length: 40 }, (_, at) => {
      const [x, y] = [2 + 3 * (at % 4), 4 + 3 * (at >> 2)];
      return send(x + 0.1 * random(), y, 70 - x, 35 - y, { map });
    });
    settle(world, agents, 3600);
    for (const agent of agents) assert.equal(world.getMoveStatus(agent), 'arrived', `seed ${seed}`);
  }
});

test('a body too small to divide by touches nobody', () => {
  const { world, spawn } = plaza(1, { avoidance: 'separation' });
  const [speck, body] = [spawn(0.5, 0, { radius: 1e-44 }), spawn(0, 0)];
  world.step(5);
  assert.deepEqual(
    [speck, body].map((agent) => world.getPosition(agent).x),
    [0.5, 0],
  );
});
