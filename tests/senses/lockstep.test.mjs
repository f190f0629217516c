// A battle that uses every sense, effect and tactic must not depend on the build, on a restore, or on what is asked.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { city, largestRegion } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { ai, assertAtLeast, createWorld, load } from '../support/world.mjs';

const when = (test, ...steps) => ({ type: 'Sequence', children: [{ type: 'Condition', when: test }, ...steps] });
const SOLDIER = {
  vars: { style: 0 },
  senses: {
    sightRange: 9,
    sightAngle: 200,
    hearing: 1,
    touch: true,
    memory: 1,
    reactionDelay: 0.2,
    aimError: 5,
    threatDecay: 0.3,
    leash: 14,
  },
  skills: { shot: { range: 4, windUp: 0.2, active: 0.1, recovery: 0.1, cooldown: 0.7 } },
  root: {
    type: 'Selector',
    children: [
      { type: 'Attack', skill: 'shot' },
      when('target.visible && style == 0', { type: 'Alert', range: 6 }, { type: 'KeepDistance', min: 2, max: 4 }),
      when('target.visible && style == 1', { type: 'TakeCover', radius: 6 }, { type: 'LookAround', seconds: 1 }),
      when('target.visible', { type: 'Flee', distance: 6 }, { type: 'Face' }),
      when('target.exists', { type: 'Search', radius: 3 }),
      { type: 'Wander', radius: 6, wait: [0, 0.5] },
    ],
  },
};
const GRID = city(36);
const COUNT = 90;

function battle(options, runtime) {
  const [world, random, floor] = [createWorld({ seed: 3, ...options }, runtime), seeded(1), largestRegion(GRID)];
  const [map, brain] = [world.createGrid(GRID), world.defineBrain(SOLDIER)];
  const agents = Array.from({ length: COUNT }, (_, number) => {
    const cell = random.pick(floor);
    return world.createAgent({
      x: (cell % 36) + 0.5,
      y: Math.floor(cell / 36) + 0.5,
      radius: 0.3,
      speed: 3,
      team: number % 2,
      map,
      brain,
      vars: { style: number % 3 },
    });
  });
  return { world, map, agents };
}

/** One step, after an input that depends only on the step's number. Returns the hash. */
function play(world, { map, agents }) {
  const random = seeded(world.stepCount);
  const at = random.below(COUNT);
  const [agent, other] = [agents[at], agents[(at + 1) % COUNT]];
  random.pick([
    () => world.makeNoise(random() * 36, random() * 36, 8, random.pick([other, undefined])),
    () => world.addThreat(agent, other, 5),
    () => world.taunt(agent, other, 0.5),
    () => world.applyEffect(agent, random.pick(['slow', 'haste', 'stun', 'root']), 0.6, { stacking: 'stack' }),
    () => world.knockBack(agent, random() * 4 - 2, random() * 4 - 2),
    () => world.setOpaque(map, random.below(36), random.below(36), random() < 0.5),
    () => world.setFocus(random() * 36, random() * 36, 15),
    () => world.setRelation(0, 1, random() < 0.1 ? 'neutral' : 'enemy'),
    () => world.interruptSkill(agent),
    () => world.useSkill(agent, 'shot'),
  ])();
  world.step();
  return world.hash();
}

for (const options of [{}, { budgetWork: 600 }]) {
  const budget = options.budgetWork ? 'on a small budget' : 'with nothing put off';

  test(`${budget}, both builds agree at every step`, async () => {
    const [first, second] = [
      battle(options, await load({ build: 'simd' })),
      battle(options, await load({ build: 'baseline' })),
    ];
    const [sensations, attackers] = [new Set(), new Set()];
    first.world.on('sense', (_, sensation) => sensations.add(sensation));
    first.world.on('attack', (agent) => attackers.add(agent));
    let deferred = 0;
    for (let step = 0; step < 500; step++) {
      assert.equal(play(first.world, first), play(second.world, second), `step ${step}`);
      deferred += first.world.stats.deferred;
    }
    assert.equal(deferred > 0, 'budgetWork' in options);
    assertAtLeast(sensations.size, 5);
    assertAtLeast(attackers.size, COUNT / 2);
  });

  test(`${budget}, a world restored again and again keeps in step`, () => {
    const parts = battle(options);
    let copy;
    for (let step = 0; step < 400; step++) {
      if (step % 23 === 0) {
        copy?.dispose();
        copy = ai.restoreWorld(parts.world.snapshot());
      }
      assert.equal(play(copy, parts), play(parts.world, parts), `step ${step}`);
    }
  });

  test(`${budget}, asking questions changes nothing`, () => {
    const [quiet, nosy, out] = [battle(options), battle(options), new Int32Array(8)];
    for (let step = 0; step < 200; step++) {
      const { world, map, agents } = nosy;
      for (const agent of agents.slice(step % 80, (step % 80) + 10)) {
        const { x, y } = world.getPosition(agent);
        world.queryCircle(x, y, 3, out);
        world.queryRay(x, y, 18, 18, out, { map });
        world.canSee(agent, 18, 18);
        world.getVisiblePolygon(agent);
        world.getAim(agent);
        world.getCooldown(agent, 'shot');
      }
      assert.equal(play(world, nosy), play(quiet.world, quiet), `step ${step}`);
    }
  });
}
