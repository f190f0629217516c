// The demo's raid.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAtLeast, assertAtMost, createWorld } from '../support/world.mjs';
import { importFromDemo } from '../support/www-module.mjs';
import { median, play, TEN_MINUTES, watch } from './watchdog.mjs';

const { Raid, distance } = await importFromDemo('scenes/raid/raid.ts', 'geometry.ts');

/** The widest angle round a centre that has none of the places, in degrees. */
function widestGap(centre, places) {
  const angles = places
    .map(({ x, y }) => (Math.atan2(y - centre.y, x - centre.x) * 180) / Math.PI)
    .sort((a, b) => a - b);
  return Math.max(...angles.map((angle, at) => (angles[at + 1] ?? angles[0] + 360) - angle));
}

test('ten minutes of the raid', async (t) => {
  const world = createWorld();
  const game = new Raid(world);
  const [{ hero }, [quest]] = [game, game.quests];
  const at = (agent) => world.getPosition(agent);
  const companions = quest.party.slice(1);
  const isFighting = (agent) => quest.boss !== 0 && distance(at(agent), at(quest.boss)) < (agent === hero ? 75 : 200);
  const watchdog = watch(game, {
    agents: () => [...quest.party, ...quest.minions],
    hasReason: (agent) => quest.party.includes(agent) && isFighting(agent),
  });
  const [phases, zonesAtOnce, stabbers, gaps, paces] = [new Set(), new Set(), new Set(), [], []];
  let [mostAttackers, furthest] = [0, 0];
  world.on('enter', (agent, state) => agent === quest.boss && phases.add(state));
  world.on('attack', (agent, target, skill) => skill === 'stab' && stabbers.add(agent));
  play(game, TEN_MINUTES, () => {
    watchdog.check();
    zonesAtOnce.add(quest.zones.length);
    if (world.stepCount % 6 > 0) return;
    const attackers = [...quest.minions].filter((each) => /windUp|recovery/.test(world.getSkillPhase(each)));
    mostAttackers = Math.max(mostAttackers, attackers.length);
    if (quest.boss === 0 || world.getState(quest.boss) === 'asleep')
      furthest = Math.max(furthest, ...companions.map((each) => distance(at(each), at(hero))));
    const circling = world.getClaimQueue('attack', hero);
    if (circling.length < 5) return;
    gaps.push(widestGap(at(hero), circling.map(at)));
    paces.push(...circling.map((each) => distance({ x: 0, y: 0 }, world.getVelocity(each))));
  });

  await t.test('the boss goes through its phases, and drops five zones at once', () => {
    assert.deepEqual([...phases], ['asleep', 'awake', 'angry', 'enraged']);
    assert.deepEqual([...zonesAtOnce], [0, 5]);
    assertAtLeast(game.wins, 5);
  });
  await t.test('the companions get out of them all', () => {
    assertAtLeast(game.threatened, 100);
    assert.equal(game.struck, 0);
  });
  await t.test('two minions attack at a time, and the others circle, spread all round', () => {
    assert.equal(mostAttackers, 2);
    assertAtLeast(stabbers.size, 6 * game.wins);
    assertAtMost(median(gaps), 180, 'the widest gap in the circle round a hero who moves');
    assertAtLeast(median(paces), 50);
  });
  await t.test('the companions follow through the dungeon', () => assertAtMost(furthest, 400));
  await t.test('nobody is wedged, vibrates or idles', watchdog.assertAllWell);
});

test('round a hero who stands, those who wait their turn spread out evenly', () => {
  const world = createWorld();
  const game = new Raid(world);
  const [{ hero }, [quest]] = [game, game.quests];
  while (quest.minions.size === 0 && world.time < 60) play(game, 1);
  for (const each of [...quest.party.splice(1), quest.boss]) world.destroyAgent(each);
  world.setBrainEnabled(hero, false);
  world.teleport(hero, quest.lair.x, quest.lair.y);
  world.setVar(hero, 'hp', 1e6);
  world.step(300);
  const gaps = Array.from({ length: 100 }, () => {
    world.step(6);
    const circling = world.getClaimQueue('attack', hero);
    assertAtLeast(circling.length, 6);
    return widestGap(
      quest.lair,
      circling.map((each) => world.getPosition(each)),
    );
  });
  // Six at even gaps would leave 60 degrees, and six at random 140.
  assertAtMost(median(gaps), 120);
});

test("companions step out of the hero's way, when the hero turns back in a corridor", () => {
  const [alone, escorted] = [false, true].map((hasCompanions) => {
    const world = createWorld();
    const game = new Raid(world);
    const [{ hero }, [quest]] = [game, game.quests];
    if (!hasCompanions) for (const each of quest.party.splice(1)) world.destroyAgent(each);
    world.setBrainEnabled(hero, false);
    const walk = ({ x, y }) => {
      const start = world.time;
      world.moveTo(hero, x, y);
      while (distance(world.getPosition(hero), { x, y }) > 5 && world.time < 60) play(game, 0.1);
      return world.time - start;
    };
    walk({ x: 80, y: 208 });
    play(game, 3);
    for (const each of quest.party) assertAtMost(distance(world.getPosition(each), world.getPosition(hero)), 130);
    return walk(quest.start);
  });
  assertAtMost(escorted, 1.3 * alone);
});
