// State machines.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, stepUntil } from '../support/world.mjs';
import { crowd, endless, fails, machine, once, rig, selector, sequence, set, signal, succeeds, when } from './rig.mjs';

const withFlag = (root, options) => rig({ vars: { flag: false }, root }, options);
const on = (event, to, fields) => ({ transitions: [{ on: event, to, ...fields }] });
const shareIn = ({ world }, agents, state) =>
  agents.filter((agent) => world.isInState(agent, state)).length / agents.length;

test('a machine starts in its initial state, and reports each change once', () => {
  const changes = [];
  const setUp = (world) => world.on('state', (_, to, from) => changes.push([from, to]));
  const npc = rig(machine({ a: {}, b: on('go', 'a') }, { initial: 'b' }), { setUp });
  assert.equal(npc.state(), '');
  npc.step();
  npc.send('go');
  npc.run(1);
  assert.deepEqual(changes, [
    ['', 'b'],
    ['b', 'a'],
  ]);
});

test('Nested exit unreported', () => {
  const states = { P: { states: { a: on('go', 'Q.b') } }, Q: { states: { other: {}, b: {} } } };
  const npc = rig(machine(states), { logStates: true });
  assert.deepEqual(npc.step(), ['enter P', 'enter P.a']);
  npc.send('go');
  assert.deepEqual(npc.step(), ['exit P.a', 'exit P', 'enter Q', 'enter Q.b']);
});

test('Transition while entering', () => {
  const bounce = { type: 'Send', event: 'back' };
  for (const isByListener of [false, true]) {
    const entered = [];
    const setUp = (world) =>
      world.on('enter', (agent, state) => {
        entered.push(state);
        if (isByListener && state === 'B') world.sendEvent(agent, 'back');
      });
    const B = { onEnter: isByListener ? [] : [bounce], ...on('back', 'A') };
    const npc = rig(machine({ A: on('go', 'B'), B }), { setUp });
    for (let time = 0; time < 2; time++) {
      npc.send('go');
      npc.think();
    }
    assert.equal(entered.join(' '), 'A B A B A');
  }
});

test('the body is aborted, then exit hooks run, then entry hooks, then the new body starts', () => {
  const a = { do: endless('a'), onExit: [succeeds('leaving')], ...on('go', 'b') };
  const npc = rig(machine({ a, b: { do: endless('b'), onEnter: [succeeds('arriving'), signal('arrived')] } }));
  npc.step();
  npc.send('go');
  assert.deepEqual(npc.step(), ['abort a', 'leaving', 'arriving', 'arrived', 'start b']);
});

test('update hooks run once at each later think, a parent before its child', () => {
  const inner = { onUpdate: [signal('inner')], do: sequence(when('asked'), succeeds('body')) };
  const setUp = (world) => world.defineCondition('asked', () => true);
  const npc = rig(machine({ outer: { onUpdate: [succeeds('outer')], states: { inner } } }), { setUp });
  assert.deepEqual(npc.step(), ['body']);
  assert.deepEqual(npc.think(), ['outer', 'inner', 'body']);
});

test('an action in a hook that does not end by itself is aborted at once', () => {
  assert.deepEqual(rig(machine({ a: { onEnter: [endless('hook')] } })).step(), ['start hook', 'abort hook']);
});

test('history goes back to the inner state that was active last', () => {
  for (const history of [true, false]) {
    const work = { history, states: { one: on('next', 'two'), two: {} }, ...on('pause', 'rest') };
    const npc = rig(machine({ work, rest: on('resume', 'work') }));
    for (const event of ['next', 'pause', 'resume']) npc.send(event);
    npc.think();
    assert.equal(npc.state(), history ? 'work.two' : 'work.one');
  }
});

test('isInState knows names, paths and tags, in nested machines too', () => {
  const inner = machine({ aim: { tags: ['slow'] } });
  const npc = rig(
    machine({ fight: { tags: ['hostile'], states: { shoot: { do: inner } } }, idle: { tags: ['calm'] } }),
  );
  npc.step();
  assert.equal(npc.state(), 'fight.shoot');
  const active = ['fight', 'shoot', 'fight.shoot', 'hostile', 'aim', 'slow'];
  const asked = [...active, 'idle', 'calm', 'nonsense'];
  assert.deepEqual(
    asked.filter((name) => npc.world.isInState(npc.agent, name)),
    active,
  );
});

test('events are handled in order, and one that nothing waits for is dropped', () => {
  const npc = rig(machine({ a: on('one', 'b'), b: on('two', 'c'), c: on('three', 'a') }));
  npc.step();
  for (const event of ['three', 'one', 'two']) npc.send(event);
  npc.step();
  assert.equal(npc.state(), 'c');
  npc.run(1);
  assert.equal(npc.state(), 'c');
});

test('an event sent before the first think reaches the machine, wherever that is in the brain', () => {
  const root = machine({ a: on('go', 'b'), b: {} });
  const brains = [
    root,
    selector(when(false), root),
    { trees: { main: { root } }, root: { type: 'Subtree', name: 'main' } },
  ];
  const states = brains.map((brain) => {
    const npc = rig(brain);
    npc.send('go');
    npc.think();
    return npc.state();
  });
  assert.deepEqual(states, ['b', 'b', 'b']);
});

test('an event enters the active state again unless reenter is false', () => {
  for (const reenter of [undefined, false]) {
    const npc = rig(machine({ hurt: { do: endless('flinch') } }, on('hit', 'hurt', { reenter })));
    npc.step();
    npc.send('hit');
    assert.deepEqual(npc.step(), reenter === false ? [] : ['abort flinch', 'start flinch']);
  }
});

test('success, failure and done follow the end of the body in the same step', () => {
  const transitions = [
    { on: 'success', to: 'won' },
    { on: 'failure', to: 'lost' },
  ];
  const stateAfter = (body) => {
    const npc = rig(
      machine({
        attempt: { do: body, transitions },
        won: {},
        lost: { do: fails('x'), ...on('done', 'over') },
        over: {},
      }),
    );
    npc.step();
    return npc.state();
  };
  assert.deepEqual([succeeds('a'), fails('a'), endless('a')].map(stateAfter), ['won', 'over', 'attempt']);
});

test('after fires on its own step', () => {
  const npc = rig({ thinkHz: 1, root: machine({ a: { transitions: [{ after: 0.25, to: 'b' }] }, b: {} }) });
  npc.step();
  assert.equal(
    stepUntil(npc.world, () => npc.state() === 'b'),
    15,
  );
});

test('for needs its condition to hold without a break', () => {
  const npc = withFlag(machine({ a: { transitions: [{ when: 'flag', for: 1, to: 'b' }] }, b: {} }));
  for (const flag of [true, false, true]) {
    npc.set({ flag });
    npc.run(0.9);
    assert.equal(npc.state(), 'a');
  }
  npc.run(0.25);
  assert.equal(npc.state(), 'b');
});

test('minDuration holds a state against all but force', () => {
  const transitions = [
    { when: true, to: 'b' },
    { when: 'flag', to: 'dead', force: true },
  ];
  const brain = machine({ a: { minDuration: 1, transitions }, b: {}, dead: {} });
  const patient = withFlag(brain);
  patient.step();
  assert.equal(
    stepUntil(patient.world, () => patient.state() === 'b'),
    60,
  );
  const forced = withFlag(brain, { agent: { vars: { flag: true } } });
  forced.run(0.2);
  assert.equal(forced.state(), 'dead');
});

test('an uninterruptible state is left when its body ends, by its own timer, or by force', () => {
  const swing = { interruptible: false, do: endless('swing'), transitions: [{ after: 2, to: 'tired' }] };
  const transitions = [
    { when: 'flag', to: 'flee' },
    { on: 'kill', to: 'dead', force: true, priority: -1 },
  ];
  const exits = { flee: (npc) => npc.finish('swing'), dead: (npc) => npc.send('kill') };
  const brain = machine({ swing, flee: {}, tired: {}, dead: {} }, { transitions });
  for (const [expected, act] of Object.entries(exits)) {
    const npc = withFlag(brain, { agent: { vars: { flag: true } } });
    assert.deepEqual(npc.run(1), ['start swing']);
    act(npc);
    npc.step();
    assert.equal(npc.state(), expected);
  }
  const npc = withFlag(brain);
  npc.step(121);
  assert.equal(npc.state(), 'tired');
});

test('chance is a probability within a second, whatever thinkHz is', () => {
  for (const thinkHz of [2, 10, 60]) {
    const npc = rig({ thinkHz, root: machine({ a: { transitions: [{ chance: 0.3, to: 'b' }] }, b: {} }) });
    const agents = crowd(npc, 2000);
    npc.run(0.5);
    const before = shareIn(npc, agents, 'a');
    npc.run(1);
    assertNear(shareIn(npc, agents, 'a') / before, 0.7, 0.04, `the share that stays at ${thinkHz} Hz`);
  }
});

test('chance on an event is a probability for each event', () => {
  const npc = rig(machine({ stand: on('hit', 'dodge', { chance: 0.5 }), dodge: {} }));
  const agents = crowd(npc, 2000);
  npc.run(0.5);
  npc.world.sendTeamEvent(0, 'hit');
  npc.step();
  assertNear(shareIn(npc, agents, 'dodge'), 0.5, 0.04);
});

test('an end state ends the machine with its result, once its body has ended', () => {
  for (const end of ['success', 'failure']) {
    const npc = rig(once(machine({ a: on('go', 'last'), last: { end, do: endless('bow') } })), { logStates: true });
    npc.step();
    npc.send('go');
    assert.deepEqual(npc.run(1), ['exit a', 'enter last', 'start bow']);
    npc.finish('bow');
    assert.deepEqual(npc.step(), ['exit last', end]);
    assert.equal(npc.state(), '');
  }
});

test('a machine that is pre-empted leaves its states deepest first', () => {
  const inner = machine({ inner: { do: endless('work') } });
  const root = selector(sequence(when('flag'), endless('panic')), machine({ P: { states: { a: { do: inner } } } }));
  const npc = withFlag(root, { logStates: true });
  npc.step();
  npc.set({ flag: true });
  assert.deepEqual(npc.think(), ['abort work', 'exit inner', 'exit P.a', 'exit P', 'start panic']);
});

for (const [kind, body] of Object.entries({ variables: set('flag', 'flag'), actions: succeeds('x') })) {
  test(`states of instant ${kind} that hand over in a ring still obey conditions and events`, () => {
    const states = { a: { do: body, ...on('done', 'b') }, b: { do: body, ...on('done', 'a') }, dead: {} };
    const transitions = [
      { when: 'flag', to: 'dead' },
      { on: 'kill', to: 'dead' },
    ];
    for (const kill of [(npc) => npc.set({ flag: true }), (npc) => npc.send('kill')]) {
      const npc = withFlag(machine(states, { transitions }));
      npc.think();
      kill(npc);
      npc.run(0.5);
      assert.equal(npc.state(), 'dead');
    }
  });
}

test('an event that a state waits for is held through its minDuration, and is taken once', () => {
  const game = rig(
    machine({
      cast: { minDuration: 1, transitions: [{ to: 'hurt', on: 'hit' }] },
      hurt: { transitions: [{ to: 'cast', after: 0.5 }] },
    }),
  );
  game.step(5);
  game.send('hit');
  game.step(55);
  assert.equal(game.state(), 'cast');
  game.step();
  assert.equal(game.state(), 'hurt');
  game.run(3);
  assert.equal(game.state(), 'cast');
});
