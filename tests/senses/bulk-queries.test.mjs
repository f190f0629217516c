// The index is kept up to date, not rebuilt, so queries are checked against brute force while everything changes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from '../support/random.mjs';
import { ai, assertRefused, createWorld } from '../support/world.mjs';

test('bulk queries give what trying everyone gives, while agents move, jump, grow, come and go', () => {
  for (let seed = 0; seed < 16; seed++) {
    const random = seeded(seed);
    let world = createWorld();
    const coordinate = () => 1500 * random() - 500;
    // In the last seeds, so many are giants that they have cells of their own, and they outgrow those.
    const ordinary = seed % 3 ? [10, 10, 10, 10, 10, 10, 6, 0, seed % 2 ? 90 : 10] : [0];
    const radius = () => random.pick(seed < 12 ? ordinary : [2, 2, 2, 2, 30 + 100 * random() ** 8]);
    const hero = world.createAgent({ x: 0, y: 0, motion: 'external' });
    const create = () => {
      const avoidance = random.pick(['separation', 'separation', 'none']);
      const traits = { radius: radius(), speed: random.pick([60, 100, 3000]), team: random.below(2), avoidance };
      const agent = world.createAgent({ x: coordinate(), y: coordinate(), ...traits });
      world.chase(agent, hero);
      return agent;
    };
    const agents = Array.from({ length: 150 }, create);
    const changes = [
      (at) => world.teleport(agents[at], 8 * coordinate(), coordinate()),
      (at) => world.knockBack(agents[at], coordinate(), 0),
      (at) => world.setTraits(agents[at], { radius: radius() }),
      (at) => (world.destroyAgent(agents[at]), (agents[at] = create())),
      () => world.step(1 + random.below(5)),
      () => world.step(1 + random.below(5)),
      () => random() < 0.2 && (world = ai.restoreWorld(world.snapshot())),
    ];
    for (let round = 0; round < 60; round++) {
      random.pick(changes)(random.below(agents.length));
      const bodies = agents.map((id) => ({ id, ...world.getPosition(id), ...world.getTraits(id) }));
      const wanted = bodies.filter(({ team }) => team === 1);
      const starts = Array.from({ length: 12 }, () => random.pick(bodies)).map(({ x, y }) =>
        [x, y].map((axis) => Math.fround(axis + 40 * random() - 20)),
      );
      const out = new Int32Array(starts.length);
      /** `rank` is Infinity for a body that is missed. */
      const assertFirsts = (rank) =>
        starts.forEach((start, at) => {
          const best = Math.min(...wanted.map((body) => rank(body, start, at)));
          const got =
            out[at] === 0
              ? Infinity
              : rank(
                  bodies.find(({ id }) => id === out[at]),
                  start,
                  at,
                );
          assert.ok(got === best || Math.abs(got - best) < 0.02, `seed ${seed}, round ${round}: ${got} for ${best}`);
        });

      const reaches = starts.map(() => random.pick([4, 15, 200, Infinity]));
      world.findNearestAgents(Float32Array.from(starts.flatMap((start, at) => [...start, reaches[at]])), out, {
        team: 1,
      });
      assertFirsts((body, [x, y], at, gap = Math.hypot(body.x - x, body.y - y)) =>
        gap <= reaches[at] + body.radius ? gap : Infinity,
      );

      const lengths = starts.map(() => random.pick([8, 100, 700]));
      const segments = starts.flatMap(([x, y], at) => [x, y, x + lengths[at], y]);
      world.findFirstHits(Float32Array.from(segments), out, { team: 1 });
      assertFirsts((body, [x, y], at) => {
        const half = Math.sqrt(body.radius ** 2 - (body.y - y) ** 2);
        return body.x + half >= x && body.x - half <= x + lengths[at] ? Math.max(body.x - half - x, 0) : Infinity;
      });
    }
  }
});

test('bad circles, segments and buffers are refused', () => {
  const [world, out] = [createWorld(), new Int32Array(1)];
  const refused = (call, pattern) => assertRefused(call, 'invalid-argument', pattern);
  refused(() => world.findNearestAgents(Float32Array.of(0, 0), out), /multiple of 3/);
  refused(() => world.findNearestAgents(Float32Array.of(0, NaN, 1), out), /coordinates/);
  refused(() => world.findNearestAgents(Float32Array.of(0, 0, -1), out), /radius/);
  refused(() => world.findNearestAgents(new Float32Array(6), out), /room for 2/);
  refused(() => world.findFirstHits(new Float32Array(6), out), /multiple of 4/);
});

test('small circles find tiny bodies however far from the origin, and along a row of over 64 cells', () => {
  const world = createWorld();
  const places = [-1.5e7, -3e5, 0, 3e5, 1.5e7];
  const far = places.map((x) => world.createAgent({ x, y: -x, radius: 0.01 }));
  const row = Array.from({ length: 5000 }, (_, at) => world.createAgent({ x: 1 + at / 500, y: 1, radius: 0.01 }));
  const out = new Int32Array(5000);
  world.findNearestAgents(Float32Array.from(places.flatMap((x) => [x, -x, 0.01])), out);
  assert.deepEqual(Array.from(out.subarray(0, 5)), far);
  row.filter((_, at) => at % 100 !== 0).forEach((agent) => world.teleport(agent, 1 + (agent % 70) / 7, 2));
  assert.equal(world.queryBox(0.5, 0.99, 5.9, 1.01, out), 25);
});
