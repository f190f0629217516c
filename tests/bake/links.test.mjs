// Jump and drop links, the report on islands, and agents that walk a baked level.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readNavMesh } from 'miniwits';
import { loadBaker, writeNavMesh } from 'miniwits/bake';
import { assertAtLeast, assertAtMost, assertNear, createWorld } from '../support/world.mjs';
import { createLevel, surfacesAt, turned } from './levels.mjs';

const baker = await loadBaker();
const BODY = { radius: 0.4, height: 1.8 };

/** A floor up to x = 8, and a smaller one beyond a gap. `between` adds what is in the way. */
function twoFloors(gap, height, between = () => {}) {
  const level = createLevel();
  level.box(0, 0, 8, 6, -1, 0);
  level.box(8 + gap, 0, 13 + gap, 6, height - 1, height);
  between(level);
  return level;
}

/** Which ways lead between the two, as the world finds them. The report must agree, however the level is turned. */
function ways(level, settings) {
  const answers = [0, 25, 225].map((degrees) => {
    const { place, ...triangles } = turned(level, degrees);
    const mesh = baker.bakeTriangles({ ...triangles, ...BODY, ...settings });
    const world = createWorld();
    const [map, [a, b]] = [world.createNavMesh(mesh), mesh.islands];
    const leads = (from, to) =>
      world.isReachable(map, from.x, from.y, to.x, to.y, { fromHeight: from.height, toHeight: to.height });
    assert.deepEqual([leads(a, b), leads(b, a)], [b.canEnter, b.canLeave]);
    assertNear(Math.hypot(a.x - place(4, 3)[0], a.y - place(4, 3)[1]), 0, 4);
    world.dispose();
    return b.canEnter ? (b.canLeave ? 'both' : 'there') : b.canLeave ? 'back' : 'none';
  });
  assert.equal(new Set(answers).size, 1, `${answers}`);
  return answers[0];
}

test('a gap is jumped only within jumpReach', () => {
  assert.deepEqual(
    [0.5, 2, 2.8].map((gap) => ways(twoFloors(gap, 0), { jumpReach: 2 })),
    ['both', 'both', 'none'],
  );
  assert.equal(ways(twoFloors(0.5, 0), { dropHeight: 3 }), 'none');
});

test('a ledge is climbed within jumpHeight, and left within dropHeight', () => {
  const heights = [1, 1.1, 3, 3.1, -1, -3];
  const found = heights.map((height) => ways(twoFloors(0, height), { jumpHeight: 1, dropHeight: 3 }));
  assert.deepEqual(found, ['both', 'back', 'back', 'none', 'both', 'there']);
  const { links } = baker.bakeTriangles({ ...twoFloors(0, -2), ...BODY, dropHeight: 2 });
  for (const { kind, oneWay, fromHeight, toHeight } of links)
    assert.deepEqual([kind, oneWay, fromHeight, toHeight], ['drop', true, 0, -2]);
});

test('no link goes through a wall, a railing, a slit, a low roof or a narrow door', () => {
  const jumps = { jumpHeight: 1.2, jumpReach: 2, dropHeight: 2 };
  const fence = (top) => (level) => level.box(8.4, -9, 8.5, 15, -1, top);
  const door = (level) => (level.box(8, -9, 8.2, 2.65, -1, 4), level.box(8, 3.35, 8.2, 15, -1, 4));
  const railing = (level) => {
    for (let z = -9; z < 15; z += 0.5) level.box(8.4, z, 8.45, z + 0.05, -1, 3);
  };
  const underRoof = (level) => (
    fence(1.1)(level),
    level.quad([7, 2.3, -9], [10, 2.3, -9], [10, 2.3, 15], [7, 2.3, 15])
  );
  assert.equal(ways(twoFloors(1, 0, fence(1.1)), jumps), 'both');
  for (const between of [fence(1.6), railing, door, underRoof])
    assert.equal(ways(twoFloors(1, 0, between), jumps), 'none');
  assert.equal(ways(twoFloors(0, 0, door), jumps), 'none');
});

test('links keep to their spacing, and there are none where walking is as short', () => {
  const level = createLevel();
  level.floor(0, 0, 10, 40, 0);
  level.floor(11, 0, 20, 40, 0);
  level.box(4, 20, 4.1, 20.1, 0, 1);
  for (const linkSpacing of [3, 10]) {
    const { links } = baker.bakeTriangles({ ...level, ...BODY, jumpHeight: 1, jumpReach: 1, linkSpacing });
    assert.ok(links.every(({ fromX, toX }) => Math.min(fromX, toX) > 9));
    assertAtLeast(links.length, 40 / linkSpacing / 2);
    assertAtMost(links.length, 40 / linkSpacing + 1);
  }
});

test('every kind of bake reports its islands, the largest first, and the report is no part of the mesh', () => {
  const mesh = baker.bakeGrid({ width: 6, height: 1, walls: [0, 0, 1, 0, 0, 0], radius: 0 });
  assert.deepEqual(mesh.islands, [
    { area: 3, x: 4.5, y: 0.5, height: 0, canEnter: true, canLeave: true },
    { area: 2, x: 1, y: 0.5, height: 0, canEnter: false, canLeave: false },
  ]);
  assert.deepEqual(readNavMesh(writeNavMesh(mesh)), mesh);
});

test('an agent walks up stairs, jumps a gap and drops to a pit, by the file of a baked level', () => {
  const level = createLevel();
  level.floor(0, 0, 6, 4, 0);
  for (let step = 1; step <= 15; step++) level.box(6 + 0.2 * (step - 1), 0, 12, 4, 0, 0.2 * step);
  level.box(13.5, 0, 18, 4, 2.5, 3.5);
  level.floor(18, 0, 24, 4, 1);
  const mesh = baker.bakeTriangles({ ...level, ...BODY, jumpHeight: 0.6, jumpReach: 1.5, dropHeight: 2.5 });
  const world = createWorld();
  const map = world.createNavMesh(readNavMesh(writeNavMesh(mesh)));
  const agent = world.createAgent({ x: 2, y: 2, radius: 0.4, speed: 4, map });
  const crossed = [];
  world.on('link', (_, __, kind) => (crossed.push(kind), world.finishLink(agent)));
  world.moveTo(agent, 22, 2, { height: 1 });
  for (let step = 0; step < 600 && world.getMoveStatus(agent) !== 'arrived'; step++) {
    world.step();
    const { x, y } = world.getPosition(agent);
    assertNear(world.getHeight(agent), Math.max(...surfacesAt(level, x, y)), 0.3, `the height at x = ${x}`);
  }
  assert.deepEqual([world.getMoveStatus(agent), crossed], ['arrived', ['jump', 'drop']]);
  assert.equal(world.findPath(map, 22, 2, 2, 2, { fromHeight: 1 }).status, 'unreachable');
});
