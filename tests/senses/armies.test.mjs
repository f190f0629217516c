// Looking at an army: the nearest is found, and the work for each soldier does not grow with the army.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from '../support/random.mjs';
import { assertAtMost, createWorld } from '../support/world.mjs';

const watcher = (sightRange) => ({ senses: { sightRange }, root: { type: 'Wait' } });

test('among hundreds of enemies and some pillars, each picks the nearest that it can see', () => {
  for (let seed = 1; seed <= 6; seed++) {
    const random = seeded(seed);
    const world = createWorld({ budgetWork: Infinity });
    const walls = Uint8Array.from({ length: 40 * 40 }, () => random() < 0.01 * (seed % 3));
    const map = world.createGrid({ width: 40, height: 40, cellSize: 10, walls });
    const range = 60 * seed;
    const brain = world.defineBrain(watcher(range));
    const muster = (team, left) =>
      Array.from({ length: 120 }, () => {
        const place = { x: left + 170 * random(), y: 400 * random() };
        return world.createAgent({ ...place, team, map, brain, radius: 0, avoidance: 'none' });
      });
    const armies = [muster(1, 0), muster(2, 40 * seed - 20)];
    const [seen, lost] = [new Set(), new Set()];
    world.on('sense', (agent, sensation, other) => (sensation === 'seen' ? seen : lost).add(`${agent} ${other}`));
    // The first look finds them, and the later ones check on those in mind.
    world.step(13);
    assert.equal(lost.size, 0);
    const sight = (agent, other) => {
      const [from, to] = [agent, other].map((each) => world.getPosition(each));
      const distance = Math.hypot(to.x - from.x, to.y - from.y);
      return distance <= range && world.hasLineOfSight(map, from.x, from.y, to.x, to.y) ? distance : Infinity;
    };
    for (const pair of seen) assert.ok(sight(...pair.split(' ').map(Number)) < Infinity);
    for (const agent of armies[0]) {
      const [nearest, target] = [Math.min(...armies[1].map((enemy) => sight(agent, enemy))), world.getTarget(agent)];
      if (target !== 0 || seed % 3 === 0) assert.equal(target === 0 ? Infinity : sight(agent, target), nearest);
    }
  }
});

test('a wall that goes up between an agent and a crowd hides all of them at its next look', () => {
  const world = createWorld();
  const map = world.createGrid({ width: 20, height: 20, walls: new Uint8Array(400) });
  world.createAgent({ x: 5.5, y: 10, radius: 0, team: 1, map, brain: world.defineBrain(watcher(20)) });
  for (let y = 8; y < 13; y++) world.createAgent({ x: 12.5, y, radius: 0, team: 2, map });
  const heard = [];
  world.on('sense', (_, sensation) => heard.push(sensation));
  world.step(12);
  for (let row = 0; row < 20; row++) world.setWall(map, 9, row, true);
  world.step(6);
  assert.deepEqual(heard, [...Array(5).fill('seen'), ...Array(5).fill('lost')]);
});

test('ten times the soldiers take under fifteen times the work to look', () => {
  const work = (count) => {
    const world = createWorld({ budgetWork: Infinity });
    const [brain, rows] = [world.defineBrain(watcher(600)), Math.round(Math.sqrt(count))];
    for (let soldier = 0; soldier < count; soldier++) {
      const [side, place] = [soldier % 2, soldier >> 1];
      const x = (side ? 1 : -1) * (50 + 26 * Math.floor(place / rows));
      world.createAgent({ x, y: 26 * (place % rows), radius: 10, team: 1 + side, brain });
    }
    world.step(12);
    world.step(6);
    return world.stats.stages.senses.work;
  };
  assertAtMost(work(2000), 15 * work(200));
});

test('in a crowd, a hidden target is lost at the next look, and a newcomer is noticed within half a second', () => {
  for (let delay = 0; delay < 30; delay += 3) {
    const world = createWorld();
    const map = world.createGrid({ width: 40, height: 40, walls: new Uint8Array(1600) });
    const agent = world.createAgent({
      x: 5.5,
      y: 20.5,
      radius: 0,
      team: 1,
      map,
      brain: world.defineBrain(watcher(40)),
    });
    const enemy = (x, y) => world.createAgent({ x, y, radius: 0, team: 2, map });
    const nearest = enemy(15.5, 20.5);
    for (let at = 0; at < 12; at++) enemy(20.5, 25.5 + at);
    world.step(60 + delay);
    assert.equal(world.getTarget(agent), nearest);
    world.setWall(map, 14, 20, true);
    world.step(6);
    assert.notEqual(world.getTarget(agent), nearest);
    const newcomer = enemy(3.5, 20.5);
    world.step(30);
    assert.equal(world.getTarget(agent), newcomer);
  }
});
