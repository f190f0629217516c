// What the baker makes, as the runtime sees it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadBaker } from 'miniwits/bake';
import { createHills } from '../bake/levels.mjs';
import { settle } from '../support/movement.mjs';
import { seeded } from '../support/random.mjs';
import { assertNear, createWorld } from '../support/world.mjs';
import { randomObstacle, SIDE } from './levels.mjs';
import { box, meshOf } from './meshes.mjs';

const baker = await loadBaker();

test('obstacles give the same paths whether they are baked or carved', () => {
  for (let seed = 0; seed < 40; seed++) {
    const [random, world, outline] = [seeded(seed), createWorld(), box(0, 0, SIDE, SIDE)];
    const obstacles = Array.from({ length: 15 }, () => ({ points: randomObstacle(random) }));
    const baked = world.createNavMesh(baker.bakeOutline({ outline, obstacles, radius: 0 }));
    const carved = world.createNavMesh(meshOf([outline]));
    for (const obstacle of obstacles) world.addObstacle(carved, obstacle);
    for (let trip = 0; trip < 30; trip++) {
      const ends = Array.from({ length: 4 }, () => SIDE * random());
      const [one, other] = [baked, carved].map((map) => world.findPath(map, ...ends).cost);
      if (one !== other) assertNear(one, other, 1e-3, `seed ${seed}, ${ends}`);
    }
    world.dispose();
  }
});

test('an agent crosses baked hills in a straight line, close to the ground', () => {
  const heightAt = (x, z) => 10 + Math.sin(x / 3) * Math.cos(z / 4);
  const { positions, indices } = createHills(30, heightAt);
  const world = createWorld();
  const map = world.createNavMesh(baker.bakeTriangles({ positions, indices, radius: 0.4, height: 1.8 }));
  const agent = world.createAgent({ x: 2, y: 3, radius: 0.4, speed: 4, map });
  world.moveTo(agent, 27, 28);
  settle(world, [agent], 540, () => {
    const { x, y } = world.getPosition(agent);
    assertNear(y - x, 1, 1e-3);
    assertNear(world.getHeight(agent), heightAt(x, y), 0.35);
  });
  assert.equal(world.getMoveStatus(agent), 'arrived');
});
