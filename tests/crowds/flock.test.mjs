// Separation, alignment and cohesion.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance } from '../support/movement.mjs';
import { seeded } from '../support/random.mjs';
import { assertAtLeast, assertAtMost, assertNear, createWorld, load } from '../support/world.mjs';

const FLOCK = [
  { type: 'separation', radius: 25, weight: 1.5 },
  { type: 'alignment', radius: 50 },
  { type: 'cohesion', radius: 60 },
];

function scatter(behaviors, { count = 60, side = 200, unit = 1, team = () => 0, ...options } = {}) {
  const [world, random] = [createWorld(options), seeded(5)];
  const steering = world.defineSteering({
    behaviors: behaviors.map((each) => ({ ...each, radius: each.radius * unit })),
  });
  const birds = Array.from({ length: count }, (_, at) => {
    const bird = world.createAgent({
      x: random() * side * unit,
      y: random() * side * unit,
      speed: 80 * unit,
      team: team(at),
    });
    world.steer(bird, steering);
    return bird;
  });
  return { world, birds };
}

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

for (const [scale, unit] of Object.entries({ pixels: 1, metres: 0.02 })) {
  test(`scenario: a flock in ${scale} flies together, and nobody collides`, () => {
    const { world, birds } = scatter(FLOCK, { unit });
    world.step(900);
    const [places, velocities] = ['getPosition', 'getVelocity'].map((get) => birds.map((bird) => world[get](bird)));
    const gaps = places.map((one) => places.map((other) => distance(one, other) / unit));
    const nearest = gaps.map((row) => Math.min(...row.filter((gap) => gap > 0)));
    assertAtLeast(Math.min(...nearest), 12, 'the closest pair');
    assertAtMost(Math.max(...nearest), 40, 'the loneliest bird');
    const agreement = gaps.flatMap((row, a) =>
      velocities
        .filter((_, b) => row[b] < 50)
        .map(({ x, y }) => (x * velocities[a].x + y * velocities[a].y) / (80 * unit) ** 2),
    );
    assertAtLeast(mean(agreement), 0.9, 'how alike neighbours fly, at full speed');
  });
}

test('the first pull is what a plain sum over all pairs gives', () => {
  const rules = [FLOCK[0], { ...FLOCK[2], weight: 2 }];
  const { world, birds } = scatter(rules, { count: 300, side: 500, team: (at) => at % 2 });
  const places = birds.map((bird) => world.getPosition(bird));
  world.step(2);
  birds.forEach((bird, at) => {
    const mates = places.filter((_, other) => other !== at && other % 2 === at % 2);
    const pull = (axis) => {
      const within = (radius) =>
        mates
          .map((mate) => [mate[axis] - places[at][axis], distance(mate, places[at])])
          .filter(([, gap]) => gap < radius);
      const crowding = within(25).reduce((sum, [along, gap]) => sum + (along / gap) * (25 / gap - gap / 25), 0);
      return [crowding, within(60).length > 0 ? mean(within(60).map(([along]) => along / 60)) : 0];
    };
    const [x, y] = [pull('x'), pull('y')];
    const [wantX, wantY] = [x, y].map(([crowding, middle]) => 2 * 0.15 * middle - 1.5 * 0.3 * crowding);
    if (Math.hypot(wantX, wantY) > 1) return;
    assertNear(
      distance(world.getVelocity(bird), { x: (wantX * 80) / 6, y: (wantY * 80) / 6 }),
      0,
      0.02,
      `the error of bird ${at}`,
    );
  });
});

test('fault: same spot, stuck together', () => {
  const { world, birds } = scatter(FLOCK, { count: 20, side: 0 });
  world.step(300);
  const places = birds.map((bird) => world.getPosition(bird));
  for (const [at, one] of places.entries())
    for (const other of places.slice(0, at)) assertAtLeast(distance(one, other), 10, 'a gap');
});

test('a short budget puts some birds off, and none for long', () => {
  const { world, birds } = scatter(FLOCK, { count: 400, side: 500, budgetWork: 120 });
  world.step(30);
  world.step();
  assertAtLeast(world.stats.stages.avoidance.deferred, 25, 'those put off');
  assertAtMost(world.stats.work, 1.25 * 120, 'the work');
  assert.ok(birds.every((bird) => world.getVelocity(bird).x !== 0));
});

test('both builds give the same flock after a restore', async () => {
  const { world } = scatter([...FLOCK, { type: 'wander', radius: 20 }], { count: 300, budgetWork: 400 });
  world.step(50);
  const copy = (await load({ build: 'baseline' })).restoreWorld(world.snapshot());
  for (const each of [world, copy]) each.step(200);
  assert.equal(copy.hash(), world.hash());
});
