// A brain whose inputs have not changed is not run, and that changes nothing but the cost. Timers are never late.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bossBrain, guardBrain, meleeBrain, swarmerBrain } from 'miniwits/brains';
import { seeded } from '../support/random.mjs';
import { assertAtMost, createWorld } from '../support/world.mjs';
import { ACTIONS, EVENTS, FLAGS, randomBrain } from './random-brain.mjs';
import { machine, node, rig, selector, sequence, set, signal, wait, when } from './rig.mjs';

/** Inputs of every kind that a brain may wait on, each in place of one of the random brains' conditions. */
const READERS = {
  asked: ['world.lit', 'team.alarm', 'target.exists', 'self.radius > 1', 'home.x > 0', 'self.stunned'],
  cached: ['!world.lit', 'target.distance < 20', 'self.speed > 15', 'self.x > 10', 'a'],
};

/** Plays a random brain among rare changes. One that reads `time` at its root can never wait. */
function play(seed, mayWait) {
  const random = seeded(seed);
  const world = createWorld({ seed, budgetWork: Infinity });
  const [diary, runs] = [[], []];
  for (const name in READERS) world.defineCondition(name, random.pick(READERS[name]));
  world.defineAction('instant', { start: () => 'success' });
  for (const name of ACTIONS) {
    world.defineAction(name, {
      start: (agent, { id }, run) => (diary.push(`start ${agent} ${id}`), runs.push(run), 'running'),
      abort: (agent, { id }) => diary.push(`abort ${agent} ${id}`),
    });
  }
  for (const event of ['enter', 'exit', 'signal', 'stop']) world.on(event, (...what) => diary.push(`${event} ${what}`));
  const definition = randomBrain(random);
  const root = node('Guard', { when: mayWait ? '1 >= 0' : 'time >= 0' }, definition.root);
  const brain = world.defineBrain({ ...definition, root, worldVars: { lit: false }, teamVars: { alarm: false } });
  const agents = [0, 1].map((x) => world.createAgent({ x, y: 0, speed: 20, avoidance: 'none', brain }));
  let [enemy, work] = [0, 0];
  const changes = [
    (agent) => world.setVar(agent, random.pick(FLAGS), random() < 0.5),
    () => world.setVarColumn(random.pick(FLAGS), new Float32Array([random.below(2), random.below(2)])),
    () => world.setWorldVar('lit', random() < 0.5),
    () => world.setTeamVar(0, 'alarm', random() < 0.5),
    (agent) => world.sendEvent(agent, random.pick(EVENTS)),
    (agent) => world.setTraits(agent, { radius: 2 * random(), speed: 30 * random() }),
    (agent) => world.setHome(agent, random() - 0.5, 0),
    (agent) => world.applyEffect(agent, 'stun', 0.2),
    (agent) => world.stop(agent),
    () => runs.length > 0 && world.finishAction(runs.pop(), random.pick(['success', 'failure'])),
    () => (enemy = enemy ? (world.destroyAgent(enemy), 0) : world.createAgent({ x: 30, y: 0, team: 1 })),
  ];
  for (let step = 0; step < 300; step++) {
    if (random() < 0.08) random.pick(changes)(random.pick(agents));
    world.step();
    work += world.stats.work;
    diary.push(agents.map((agent) => FLAGS.map((flag) => +world.getVar(agent, flag)).join('')).join());
  }
  world.dispose();
  return { diary, work };
}

test('random brains do the same things at the same steps whether they wait or not', () => {
  let spared = 0;
  for (let seed = 1; seed <= 200; seed++) {
    const [waiting, polling] = [true, false].map((mayWait) => play(seed, mayWait));
    assert.deepEqual(waiting.diary, polling.diary, `seed ${seed}`);
    spared += waiting.work < 0.8 * polling.work;
  }
  assert.ok(spared > 40, `only ${spared} waited much`);
});

test('ready-made brains fight a hero who comes and goes alike whether they wait or not, and waiting spares most work', () => {
  const fight = (seed, mayWait) => {
    const random = seeded(seed);
    const world = createWorld({ seed, budgetWork: Infinity });
    const walls = Uint8Array.from({ length: 900 }, () => random() < 0.03);
    const map = world.createGrid({ width: 30, height: 30, cellSize: 32, walls });
    const place = () => ({ x: 200 + 500 * random(), y: 200 + 500 * random() });
    const hero = world.createAgent({ ...place(), radius: 10, speed: 60, team: 1, map, avoidance: 'none' });
    const measurer = {
      root: selector(
        sequence(when('target.distance > 90'), { type: 'Chase', follow: true }),
        sequence(when('target.distance <= 40'), signal('near'), wait(0.3)),
        wait(),
      ),
    };
    const agents = [swarmerBrain, meleeBrain, guardBrain, bossBrain, measurer].map((definition) => {
      const root = node('Guard', { when: mayWait ? '1 >= 0' : 'time >= 0' }, definition.root);
      const traits = { radius: 12, speed: 50, team: 2, map, avoidance: 'none' };
      return world.createAgent({ ...place(), ...traits, brain: world.defineBrain({ ...definition, root }) });
    });
    const changes = [
      ({ x, y }) => world.moveTo(hero, x, y),
      ({ x, y }) => world.teleport(hero, x, y),
      ({ x, y }) => world.moveTo(random.pick(agents), x, y),
      () => world.chase(random.pick(agents), hero, { range: 200 }),
      () => world.setTraits(hero, { radius: 4 + 10 * random() }),
    ];
    const diary = [];
    let work = 0;
    for (const event of ['enter', 'skill', 'signal'])
      world.on(event, (...what) => diary.push(`${world.stepCount} ${what}`));
    for (let step = 0; step < 900; step++) {
      if (random() < 0.01) random.pick(changes)(place());
      world.step();
      work += world.stats.stages.brains.work;
    }
    return { diary: [diary, ...world.view.positions], work };
  };
  const works = [0, 0];
  for (let seed = 1; seed <= 30; seed++) {
    const fights = [true, false].map((mayWait) => fight(seed, mayWait));
    assert.deepEqual(fights[0].diary, fights[1].diary, `seed ${seed}`);
    fights.forEach(({ work }, side) => (works[side] += work));
  }
  assertAtMost(works[0], 0.5 * works[1]);
});

test('a thousand trees or machines whose inputs stay as they are cost a small part of what they do when those change', () => {
  const tree = selector(sequence(when('hp < 3'), set('mode', 1)), sequence(set('mode', 2), set('mode', 3)));
  const states = machine({ a: { transitions: [{ to: 'b', when: 'hp < 3' }] }, b: {} });
  for (const root of [tree, states]) {
    const world = createWorld({ budgetWork: Infinity });
    const brain = world.defineBrain({ vars: { hp: 9, mode: 0 }, thinkHz: 60, root });
    for (let x = 0; x < 1000; x++) world.createAgent({ x, y: 0, brain });
    const workAfter = (hp) => {
      world.setVarColumn('hp', new Float32Array(1000).fill(hp));
      world.step();
      return world.stats.stages.brains.work;
    };
    world.step(3);
    assertAtMost(10 * workAfter(9), workAfter(8));
  }
});

test("a brain sees another's write to a shared variable in the same step, though it was waiting", () => {
  const game = rig({
    vars: { go: false },
    worldVars: { n: 0 },
    thinkHz: 60,
    root: sequence(when('go'), set('world.n', 1)),
  });
  const root = sequence(when('world.n > 0'), signal('seen'), wait());
  game.world.createAgent({ x: 0, y: 0, brain: game.world.defineBrain({ worldVars: { n: 0 }, thinkHz: 60, root }) });
  assert.deepEqual(game.step(5), []);
  game.set({ go: true });
  assert.deepEqual(game.step(), ['seen']);
});

test('skill phases, waits and cooldowns end on their steps however short the budget is', () => {
  const root = node(
    'Cooldown',
    { seconds: 0.25 },
    sequence({ type: 'Attack', skill: 'slam' }, wait(0.1), signal('rested')),
  );
  const stepsOfEvents = (budgetWork) => {
    const world = createWorld({ budgetWork });
    const busy = world.defineBrain({ vars: { n: 0 }, root: set('n', 'n + 1') });
    const brain = world.defineBrain({ skills: { slam: { windUp: 0.3, recovery: 0.2, cooldown: 0.5 } }, root });
    world.createAgent({ x: 0, y: 0, brain, importance: 'low' });
    for (let x = 0; x < 500; x++) world.createAgent({ x, y: 0, brain: busy });
    const steps = [];
    for (const event of ['skill', 'signal']) world.on(event, () => steps.push(world.stepCount));
    world.step(300);
    assert.equal(world.stats.deferred > 0, budgetWork < Infinity);
    return steps;
  };
  const ample = stepsOfEvents(Infinity);
  assert.ok(ample.length >= 25);
  assert.deepEqual(stepsOfEvents(8), ample);
});
