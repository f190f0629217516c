// Goal-oriented action planning.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from '../support/random.mjs';
import { assertAtLeast, assertAtMost, createWorld, stepUntil } from '../support/world.mjs';
import { count, endless, fails, node, once, rig, selector, succeeds } from './rig.mjs';

/** Each action runs `body(its name)` unless it has a `do`. */
function planner(actions, goals, { body = succeeds, ...fields } = {}) {
  const steps = Object.entries(actions).map(([name, action]) => [name, { do: body(name), ...action }]);
  return { type: 'Planner', actions: Object.fromEntries(steps), goals, ...fields };
}
const wanting = (wants) => ({ goal: { wants } });

const HUNTER_VARS = { hasWeapon: false, ammo: 0, enemyDead: false, rested: false };
const HUNTER_ACTIONS = {
  attack: { requires: { ammo: '>= 1' }, set: { enemyDead: true }, add: { ammo: -1 } },
  reload: { requires: { hasWeapon: true }, set: { ammo: 30 } },
  pickUp: { set: { hasWeapon: true } },
};
const KILL = wanting({ enemyDead: true });
const hunter = (root) => rig({ vars: HUNTER_VARS, root });

test('Planner: picks up, reloads and attacks, and applies the effects', () => {
  const npc = hunter(once(planner(HUNTER_ACTIONS, KILL)));
  assert.deepEqual(npc.step(), ['pickUp', 'reload', 'attack', 'success']);
  assert.equal(npc.world.getVar(npc.agent, 'ammo'), 29);
});

test('Planner: the most important goal that can be reached wins', () => {
  const goals = {
    rest: { wants: { rested: true }, importance: 1 },
    hoard: { wants: { ammo: '> 30' }, importance: 9 },
    kill: { wants: { enemyDead: true }, importance: 5 },
  };
  const npc = hunter(planner({ ...HUNTER_ACTIONS, sleep: { set: { rested: true } } }, goals));
  assert.deepEqual(npc.run(1), ['pickUp', 'reload', 'attack', 'sleep']);
});

test('Planner: the plan is the cheapest', () => {
  const planWith = (cost) => hunter(planner({ ...HUNTER_ACTIONS, punch: { set: { enemyDead: true }, cost } }, KILL));
  assert.deepEqual(planWith(2.5).step(), ['punch']);
  assert.deepEqual(planWith('ammo + 3.5').step(), ['pickUp', 'reload', 'attack']);
});

test('Planner: a plan has at most 10 steps unless maxDepth says otherwise', () => {
  const climb = (ammo, maxDepth) =>
    hunter(once(planner({ up: { add: { ammo: 1 } } }, wanting({ ammo }), { maxDepth }))).step();
  assert.equal(count(climb(10), 'up'), 10);
  assert.deepEqual(climb(11), ['failure']);
  assert.equal(count(climb(11, 11), 'up'), 11);
});

test('Planner: a failed step makes a new plan', () => {
  const actions = { ...HUNTER_ACTIONS, punch: { set: { enemyDead: true }, cost: 9 } };
  const npc = hunter(planner(actions, KILL, { body: endless }));
  assert.deepEqual(npc.step(), ['start pickUp']);
  npc.finish('pickUp', 'failure');
  assert.deepEqual(npc.step(), ['start punch']);
});

test('Planner: a changed fact makes a new plan, which keeps a step that it still needs', () => {
  const npc = hunter(planner(HUNTER_ACTIONS, KILL, { body: endless }));
  assert.deepEqual(npc.step(), ['start pickUp']);
  npc.set({ ammo: 0.5 });
  assert.deepEqual(npc.think(), []);
  npc.set({ ammo: 5 });
  assert.deepEqual(npc.think(), ['abort pickUp', 'start attack']);
  npc.set({ enemyDead: true });
  assert.deepEqual(npc.think(), ['abort attack']);
});

test('Planner never retries', () => {
  const door = planner({ open: { requires: { hasKey: true }, set: { isOpen: true } } }, wanting({ isOpen: true }));
  for (const root of [door, selector(door, { type: 'Wait' })]) {
    const npc = rig({ vars: { hasKey: false, isOpen: false }, root });
    assert.deepEqual(npc.step(10), []);
    npc.set({ hasKey: true });
    assert.deepEqual(npc.think(), ['open']);
  }
});

test('Planner cycles', () => {
  const actions = { A: { requires: { b: true }, set: { a: true } }, B: { requires: { a: true }, set: { b: true } } };
  const npc = rig({ vars: { a: false, b: false }, root: once(planner(actions, wanting({ a: true }))) });
  assert.deepEqual(npc.step(), ['failure']);
  assertAtMost(npc.world.stats.stages.brains.work, 200, 'the work');
});

test('Plan undoes its goal', () => {
  const actions = {
    chop: { set: { wood: true } },
    burn: { requires: { wood: true }, set: { wood: false, fire: true } },
  };
  const npc = rig({ vars: { wood: false, fire: false }, root: planner(actions, wanting({ wood: true, fire: true })) });
  assert.deepEqual(npc.run(1), ['chop', 'burn', 'chop']);
});

test('a planner without a plan does not keep interrupting the branch below it', () => {
  const npc = hunter(selector(planner({ attack: HUNTER_ACTIONS.attack }, KILL), endless('idle')));
  assert.deepEqual(npc.run(2), ['start idle']);
});

test('a step that has failed is tried again after retryDelay', () => {
  const npc = hunter(planner({ punch: { set: { enemyDead: true } } }, KILL, { body: fails, retryDelay: 1 }));
  assert.equal(npc.step(60).length, 1);
  assert.equal(npc.step(60).length, 1);
});

test('facts may be expressions or answers of the game, and the game may make the changes', () => {
  let isNear = false;
  const actions = { walk: { set: { near: true } }, hit: { requires: { near: true }, set: { dead: true } } };
  const fields = { facts: { near: 'isNear', dead: 'hp <= 0' }, applyEffects: false, body: endless };
  const setUp = (world) => world.defineCondition('isNear', () => isNear);
  const npc = rig({ vars: { hp: 5 }, root: once(planner(actions, wanting({ dead: true }), fields)) }, { setUp });
  assert.deepEqual(npc.step(), ['start walk']);
  isNear = true;
  npc.finish('walk');
  assert.deepEqual(npc.step(), ['start hit']);
  npc.set({ hp: 0 });
  npc.finish('hit');
  assert.deepEqual(npc.step(), ['success']);
});

test('a step that succeeds without its promised effect neither floods the game nor blinds the brain', () => {
  const futile = planner({ punch: { set: { enemyDead: true } } }, KILL, { applyEffects: false });
  const npc = hunter(once(node('Guard', { when: '!rested' }, futile)));
  const punches = npc.run(1).length;
  npc.set({ rested: true });
  assert.equal(npc.run(0.5).at(-1), 'failure');
  assertAtMost(punches, 60, 'the number of punches in a second');
});

const BOOLEANS = ['a', 'b', 'c', 'd'];
const COMPARE = { '>=': (a, b) => a >= b, '<': (a, b) => a < b, '==': (a, b) => a === b, '!=': (a, b) => a !== b };

function randomProblem(random) {
  const flags = (share) =>
    Object.fromEntries(BOOLEANS.filter(() => random() < share).map((name) => [name, random() < 0.7]));
  const tests = (share) => ({
    ...flags(share),
    ...(random() < share && { n: `${random.pick(Object.keys(COMPARE))} ${random.below(5) - 1}` }),
  });
  const action = () => ({
    requires: tests(0.2),
    set: { ...flags(0.3), ...(random() < 0.1 && { n: random.below(4) }) },
    add: random() < 0.4 ? { n: random.pick([-1, 1, 2]) } : {},
    cost: random.below(6),
  });
  return {
    vars: { a: false, b: false, c: false, d: false, n: 0 },
    actions: Object.fromEntries(Array.from({ length: 10 }, (_, at) => [`step${at}`, action()])),
    wants: tests(0.6),
    maxDepth: 2 + random.below(4),
  };
}

const holds = (tests, facts) =>
  Object.entries(tests).every(([name, wanted]) => {
    if (typeof wanted === 'boolean') return facts[name] === wanted;
    const [operator, value] = wanted.split(' ');
    return COMPARE[operator](facts[name], Number(value));
  });

const apply = (action, facts) => ({ ...facts, ...action.set, n: (action.set.n ?? facts.n) + (action.add.n ?? 0) });

function cheapest(problem, facts, depth) {
  if (holds(problem.wants, facts)) return 0;
  const usable = Object.values(problem.actions).filter((action) => depth > 0 && holds(action.requires, facts));
  return Math.min(...usable.map((action) => action.cost + cheapest(problem, apply(action, facts), depth - 1)));
}

test('plans cost what a brute-force search finds, and are the same whole and sliced', () => {
  const tally = { long: 0, impossible: 0, sliced: 0 };
  for (let seed = 1; seed <= 300; seed++) {
    const problem = randomProblem(seeded(seed));
    const { vars, actions, wants, maxDepth } = problem;
    const [whole, sliced] = [{}, { budgetWork: 1 }].map((options) => {
      const npc = rig({ vars, root: once(planner(actions, wanting(wants), { maxDepth })) }, { options });
      const steps = stepUntil(npc.world, () => /success|failure/.test(npc.log.at(-1)));
      npc.world.dispose();
      return { steps, plan: npc.log.slice(0, -1), result: npc.log.at(-1) };
    });
    assert.deepEqual([sliced.plan, sliced.result], [whole.plan, whole.result], `seed ${seed}`);

    let [facts, cost] = [vars, 0];
    for (const action of whole.plan.map((name) => actions[name])) {
      assert.ok(holds(action.requires, facts), `seed ${seed} ran a step too soon`);
      [facts, cost] = [apply(action, facts), cost + action.cost];
    }
    assert.equal(whole.result, holds(wants, facts) ? 'success' : 'failure', `seed ${seed}`);
    assert.equal(whole.result === 'success' ? cost : Infinity, cheapest(problem, vars, maxDepth), `seed ${seed}`);
    assertAtMost(whole.plan.length, maxDepth, `the length for seed ${seed}`);
    tally.long += whole.plan.length >= 3;
    tally.impossible += whole.result === 'failure';
    tally.sliced += sliced.steps > whole.steps;
  }
  for (const [kind, times] of Object.entries(tally)) assertAtLeast(times, 15, `the number of ${kind} problems`);
});

test('a goal with ten numeric wants is planned at once', () => {
  const names = Array.from({ length: 10 }, (_, number) => `stock${number}`);
  const each = (make) => Object.fromEntries(names.map(make));
  const step = (name, amount, cost) => [
    `${name}+${amount}`,
    { add: { [name]: amount }, cost, do: { type: 'Signal', signal: name } },
  ];
  const actions = { ...each((name) => step(name, 1, 1)), ...each((name) => step(name, 2, 3)) };
  const root = { type: 'Planner', actions, goals: { stocked: { wants: each((name) => [name, '>= 1']) } } };
  const world = createWorld();
  const agent = world.createAgent({ x: 0, y: 0, brain: world.defineBrain({ vars: each((name) => [name, 0]), root }) });
  world.step(3);
  assert.deepEqual(
    names.map((name) => world.getVar(agent, name)),
    names.map(() => 1),
  );
});
