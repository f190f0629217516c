// The demo's battle.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAtLeast, assertAtMost, createWorld } from '../support/world.mjs';
import { importFromDemo } from '../support/www-module.mjs';
import { play, TEN_MINUTES, watch } from './watchdog.mjs';

const { ARROW_DAMAGE, Battle, TEAMS, distance } = await importFromDemo('scenes/arena/battle.ts', 'geometry.ts');

const squadOf = (game, side, kind) => game.squads.find((squad) => squad.side === side && squad.kind === kind);
const placesOf = ({ world }, { members }) => Array.from(members, (member) => world.getPosition(member));
const extent = (values) => Math.max(...values) - Math.min(...values);
const isOverRiver = ({ river }, { x }) => x > river.left && x < river.right;
const bridgeAt = ({ height }, { y }) => (y < height / 2 ? 'north' : 'south');

/** A battle with only the squads that `pick` gives, and no towers or end. */
function drill(pick) {
  const game = new Battle(createWorld());
  const squads = pick(game);
  for (const [agent, { squad }] of game.units) if (squad && !squads.includes(squad)) game.remove(agent);
  game.towersRaised = Infinity;
  return [game, ...squads];
}

test('ten minutes of battles', async (t) => {
  const world = createWorld();
  const shown = {};
  const game = new Battle(world, 1, (what) => (shown[what] = (shown[what] ?? 0) + 1));
  const { field, units } = game;
  const at = (agent) => world.getPosition(agent);
  const soldiers = () => game.squads.flatMap(({ members }) => [...members]);
  assert.deepEqual(
    ['blue', 'red'].map((side) => soldiers().filter((each) => units.get(each).side === side).length),
    [150, 150],
  );
  const isNearFoe = (agent, range) => {
    const { x, y } = at(agent);
    return world.findNearestAgent(x, y, range, { enemiesOf: TEAMS[units.get(agent).side] }) !== 0;
  };
  const watchdog = watch(game, {
    agents: soldiers,
    // Swords wait their turn behind those who fight.
    hasReason: (agent) => {
      const { kind } = units.get(agent);
      return game.winner !== undefined || kind === 'shield' || isNearFoe(agent, kind === 'archer' ? 210 : 130);
    },
    patience: 8,
  });
  const crossed = new Set();
  let [shotsOverWater, heals, wrongHeals] = [0, 0, 0];
  world.on('skill', (agent, skill, phase, target) => {
    if (phase !== 'windUp' || !world.isAlive(target)) return;
    const [from, to] = [at(agent), at(target)];
    if (skill === 'shoot')
      shotsOverWater +=
        world.raycast(field.map, from.x, from.y, to.x, to.y) < 1 && isOverRiver(field, { x: (from.x + to.x) / 2 });
    if (skill !== 'heal') return;
    const { side } = units.get(agent);
    const isWorse = (each) =>
      each !== agent &&
      units.get(each).side === side &&
      distance(at(each), from) < 80 &&
      units.get(each).wounds > units.get(target).wounds + 26;
    heals++;
    wrongHeals += soldiers().some(isWorse);
  });
  play(game, TEN_MINUTES, () => {
    watchdog.check();
    if (world.stepCount % 60 > 0) return;
    for (const each of soldiers())
      if (Math.abs(at(each).x - field.width / 2) < 30)
        crossed.add(`${units.get(each).side} ${bridgeAt(field, at(each))}`);
  });

  await t.test('both armies use both bridges, towers go up, and keeps fall', () => {
    assert.deepEqual([...crossed].sort(), ['blue north', 'blue south', 'red north', 'red south']);
    assertAtLeast(game.wins.blue + game.wins.red, 4);
    assertAtLeast(shown.built, 12);
  });
  await t.test('archers shoot across the water', () => assertAtLeast(shotsOverWater, 300));
  await t.test('healers pick the most hurt ally', () => {
    assertAtLeast(heals, 500);
    assertAtMost(wrongHeals / heals, 0.02);
  });
  await t.test('nobody is wedged, vibrates or idles', watchdog.assertAllWell);
});

test('a squad marches in formation, files over a bridge, and forms up again', () => {
  const [game, squad] = drill((game) => [squadOf(game, 'blue', 'sword')]);
  const { world, field } = game;
  const goal = field.at('red', 0.3, 0.8);
  game.march(squad, goal, 'line');
  play(game, 0.1);
  const slots = Array.from(squad.members, (member) => world.getGroupSlot(member));
  const [marching, statuses] = [world.getGroup([...squad.members][0]), []];
  world.on('group', (group, status) => group === marching && statuses.push(status));
  let longest = 0;
  play(game, 30, () => (longest = Math.max(longest, extent(placesOf(game, squad).map(({ x }) => x)))));
  assert.deepEqual(statuses, ['arrived']);
  assertAtLeast(extent(slots.map(({ y }) => y)), 2 * field.bridges[0].width, 'the width of the line');
  assertAtMost(longest, 1.2 * extent(slots.map(({ y }) => y)), 'the length of the file');
  for (const place of placesOf(game, squad)) assertAtMost(Math.min(...slots.map((slot) => distance(slot, place))), 8);
});

test('shield-bearers hold a bridge and are not shoved, so the enemy takes the other', () => {
  const [game, shields, swords] = drill((game) => [squadOf(game, 'blue', 'shield'), squadOf(game, 'red', 'sword')]);
  game.march(swords, game.field.at('red', 0.24, 0.24), 'block');
  play(game, 8);
  const posts = placesOf(game, shields);
  game.charge(swords);
  const bridges = new Set();
  play(game, 30, () => {
    for (const place of placesOf(game, swords))
      if (Math.abs(place.x - game.field.river.left) < 5) bridges.add(bridgeAt(game.field, place));
  });
  assert.deepEqual(placesOf(game, shields), posts);
  assert.deepEqual([...bridges], ['south']);
  assertAtLeast(swords.members.size, 20);
  assert.ok(placesOf(game, swords).every(({ x }) => x < game.field.river.left));
});

test('archers lead a target that moves', () => {
  const [game, archers] = drill((game) => [squadOf(game, 'blue', 'archer')]);
  const { world, field } = game;
  const [archer, ...others] = archers.members;
  for (const other of others) game.remove(other);
  world.teleport(archer, field.river.left - 12, field.height / 2);
  game.march(archers, world.getPosition(archer), 'block');
  const x = field.river.right + 20;
  const runner = world.createAgent({ x, y: field.height / 2 - 140, radius: 7, speed: 60, team: TEAMS.red });
  const unit = { side: 'red', kind: 'keep', wounds: 0 };
  game.units.set(runner, unit);
  world.moveTo(runner, x, field.height);
  let shots = 0;
  world.on('attack', () => shots++);
  play(game, 6);
  // In an arrow's flight it runs five times its radius.
  assertAtLeast(shots, 2);
  assert.equal(unit.wounds, ARROW_DAMAGE * (shots - game.arrows.red.count));
});

test('swords surround the keep, on all four faces', () => {
  const [game, swords] = drill((game) => [squadOf(game, 'blue', 'sword')]);
  const { world } = game;
  const keep = world.getPosition(game.keeps.red);
  const faces = new Set();
  world.on('attack', (sword) => {
    const { x, y } = world.getPosition(sword);
    const [across, down] = [x - keep.x, y - keep.y];
    faces.add(Math.abs(across) > Math.abs(down) ? Math.sign(across) : 2 * Math.sign(down));
  });
  while (!game.winner && world.time < 60) play(game, 1);
  assert.deepEqual([game.winner, faces.size, swords.members.size], ['blue', 4, 24]);
});
