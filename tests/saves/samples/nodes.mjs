// A world with every kind of node in the middle of its work. Each agent's later signals show what its nodes remembered.
import { createWorld } from '../../support/world.mjs';

const node = (type, fields, ...children) => ({ type, ...fields, ...(children.length > 0 && { children }) });
const inTurn = (...children) => node('MemorySequence', {}, ...children);
const say = (signal) => node('Signal', { signal });
const wait = (seconds) => node('Wait', { seconds });
const beat = (signal, seconds = 0.8) => inTurn(say(signal), wait(seconds));
const miss = (signal) => node('ForceFailure', {}, beat(signal));
const early = 'time < 2';
const here = 'home';

/** The snapshot is taken after a second, and the signals are followed for four more. */
export const [STEPS_BEFORE, STEPS_AFTER] = [60, 240];

/** Their signals come at times that no way of walking can change. */
const THINKERS = {
  Wait: wait(2),
  MemorySequence: inTurn(beat('a'), beat('b'), beat('c')),
  MemorySelector: node('MemorySelector', {}, miss('a'), miss('b'), beat('c')),
  Sequence: node('Sequence', {}, node('Condition', { when: early }), beat('a', 9)),
  Selector: node('Selector', {}, node('Guard', { when: early }, beat('a', 9)), beat('b')),
  RandomSelector: node('RandomSelector', {}, miss('a'), miss('a'), miss('a')),
  Parallel: node('Parallel', {}, beat('a', 0.2), beat('b', 2)),
  Decision: node('Decision', { when: early, then: beat('a', 9), else: beat('b') }),
  Utility: node('Utility', {
    options: { rest: { score: 0.5, do: beat('a') }, work: { score: `${early} ? 1 : 0`, do: beat('b', 9) } },
  }),
  Planner: node('Planner', {
    applyEffects: true,
    actions: {
      fetch: { set: { hasPick: true }, do: beat('fetch') },
      dig: { requires: { hasPick: true }, add: { ore: 1 }, do: beat('dig') },
    },
    goals: { rich: { wants: { ore: '>= 3' } } },
  }),
  Policy: node('Policy', { network: 'second', inputs: [1] }, beat('a'), beat('b', 2)),
  Subtree: node('Subtree', { name: 'pause', params: { seconds: 2 } }),
  Inverter: node('Inverter', {}, beat('a', 2)),
  Repeat: node('Repeat', { times: 4 }, beat('a')),
  Retry: node('Retry', { times: 3 }, miss('a')),
  Limit: node('Repeat', {}, node('Limit', { times: 3 }, beat('a'))),
  Cooldown: node('Repeat', {}, node('ForceSuccess', {}, node('Cooldown', { seconds: 2.8 }, say('a')))),
  Timeout: node('Timeout', { seconds: 2 }, wait(9)),
  Action: node('Action', { name: 'work', params: { on: '田' } }),
  Condition: node('Guard', { when: 'isCalm' }, beat('a', 2)),
  LookAround: node('LookAround', { seconds: 2 }),
  Attack: node('Attack', { skill: 'slam', target: here }),
  StateMachine: node('StateMachine', {
    states: {
      duty: {
        history: true,
        transitions: [{ to: 'break', when: 'time > 0.5 && time < 0.7' }],
        states: {
          first: { onEnter: [say('first')], transitions: [{ to: 'second', after: 0.2 }] },
          second: { onEnter: [say('second')], transitions: [{ to: 'off', when: 'time > 1', for: 1 }] },
        },
      },
      break: { minDuration: 1, onExit: [say('back')], do: beat('tea', 9), transitions: [{ to: 'duty', after: 1.5 }] },
      off: { end: 'success' },
    },
  }),
  HeldTransition: node('StateMachine', {
    states: { on: { transitions: [{ to: 'off', when: 'time > 0.2', for: 2 }] }, off: { end: 'success' } },
  }),
};

/** They only have to end as they did. `post` is 150 to the right of their home, and `behind` 20 to the left. */
const WALKERS = {
  MoveTo: node('MoveTo', { to: 'post' }),
  Chase: node('Chase', { target: 'post' }),
  GoHome: inTurn(
    node('Timeout', { seconds: 0.6 }, node('ForceSuccess', {}, node('MoveTo', { to: 'behind', speed: 40 }))),
    node('GoHome', { speed: 10, range: 1 }),
  ),
  Patrol: node('Patrol', {
    points: [
      [30, 0],
      [30, 60],
      [90, 60],
    ],
    relative: true,
    mode: 'once',
  }),
  Flee: node('Flee', { from: 'behind', distance: 150 }),
  Wander: node('Timeout', { seconds: 2 }, node('Repeat', {}, node('Wander', { radius: 100, wait: 0.2 }))),
  Search: node('Search', { around: here, radius: 40, points: 2, wait: 0.5 }),
  KeepDistance: node('Timeout', { seconds: 3 }, node('KeepDistance', { target: 'behind', min: 120, max: 160 })),
  TakeCover: node('TakeCover', { from: 'behind', radius: 200 }),
  Steer: node('Steer', { steering: { behaviors: [{ type: 'arrive' }] }, target: 'post', range: 10 }),
  Face: inTurn(node('Face', { target: 'behind' }), wait(2)),
};

export function defineHandlers(world) {
  world.defineCondition('isCalm', () => true, { cache: 5 });
  world.defineAction('work', { start: () => 'running', update: () => (world.time > 2 ? 'success' : 'running') });
}

export function createNodesSample() {
  const world = createWorld({ seed: 3 });
  defineHandlers(world);
  const layers = [{ inputs: 1, outputs: 2, activation: 'linear', weights: [0, 1], biases: [0, 0] }];
  world.defineNetwork('second', { format: 'miniwits-network', version: 1, layers });
  const agents = {};
  Object.entries({ ...THINKERS, ...WALKERS }).forEach(([name, root], number) => {
    const [x, y] = [210 + 1000 * number, 210];
    const walls = Array.from(
      { length: 400 },
      (_, cell) => name === 'TakeCover' && cell % 20 === 15 && cell > 140 && cell < 260,
    );
    const map =
      name in WALKERS ? world.createGrid({ width: 20, height: 20, walls, cellSize: 20, originX: x - 210 }) : undefined;
    const brain = world.defineBrain({
      thinkHz: 20,
      vars: { ore: 0, hasPick: false, post: [x + 150, y], behind: [x - 20, y] },
      skills: { slam: { windUp: 1.5, active: 0.3, recovery: 0.4, cooldown: 3 } },
      trees: { pause: { params: { seconds: 0 }, root: inTurn(say('a'), wait('seconds')) } },
      root: inTurn(say('start'), node('MemorySelector', {}, inTurn(root, say('success')), say('failure')), wait()),
    });
    agents[name] = world.createAgent({ x, y, radius: 6, speed: 60, map, brain });
  });
  world.step(STEPS_BEFORE);
  return { world, agents, timed: Object.keys(THINKERS) };
}

/** Plays on, and returns each agent's signals with their steps. */
export function followSignals(world, agents) {
  const heard = new Map(Object.values(agents).map((agent) => [agent, []]));
  world.on('signal', (agent, signal) => heard.get(agent).push([signal, world.stepCount]));
  world.step(STEPS_AFTER);
  return Object.fromEntries(Object.entries(agents).map(([name, agent]) => [name, heard.get(agent)]));
}
