// The brains of the determinism scenario. Between them they have every kind of node.

const node = (type, fields, ...children) => ({ type, ...fields, ...(children.length > 0 && { children }) });
const inTurn = (...children) => node('MemorySequence', {}, ...children);
const when = (text) => node('Condition', { when: text });
const wait = (seconds) => node('Wait', { seconds });
const action = (name) => node('Action', { name });
const wander = node('Wander', { radius: 120, wait: [0.1, 0.4] });

const guard = {
  vars: { hp: 100, mood: 'calm', friend: null, post: [0, 0] },
  teamVars: { alarm: false },
  worldVars: { pace: 1 },
  speed: '90 * world.pace',
  senses: { sightRange: 220, sightAngle: 150, hearing: 1, touch: true, memory: 2, reactionDelay: 0.1, aimError: 8 },
  skills: { 重击: { range: 40, windUp: 0.15, active: 0.1, recovery: 0.2, cooldown: 0.4 }, roar: { windUp: 1 } },
  root: node('StateMachine', {
    transitions: [{ to: 'flee', when: 'hp < 20', priority: -1 }],
    states: {
      巡逻: {
        do: node('Patrol', {
          points: [
            [0, 0],
            [90, 30],
          ],
          relative: true,
          mode: 'pingPong',
          range: 8,
          wait: [0, 0.3],
        }),
        transitions: [
          { to: 'fight', when: 'target.visible' },
          { to: 'search', on: 'heard', chance: 0.8 },
          { to: 'search', on: 'whistle' },
        ],
      },
      fight: {
        onEnter: [node('Alert', { range: 200 }), node('Set', { var: 'team.alarm', value: true })],
        history: true,
        states: {
          chase: { do: node('Chase'), transitions: [{ to: 'strike', when: 'target.distance < 35' }] },
          strike: {
            do: inTurn(node('Face'), node('Attack', { skill: '重击' })),
            transitions: [{ to: 'chase', on: 'done' }],
          },
        },
        transitions: [{ to: 'search', when: '!target.visible', for: 0.4 }],
      },
      search: {
        do: inTurn(
          node('Timeout', { seconds: 1 }, node('Search', { radius: 80, points: 2 })),
          node('LookAround', { seconds: 0.4 }),
        ),
        transitions: [
          { to: 'fight', when: 'target.visible' },
          { to: 'home', on: 'done' },
        ],
      },
      home: { do: node('GoHome', { range: 16 }), transitions: [{ to: '巡逻', after: [0.5, 1] }] },
      flee: {
        onEnter: [
          node('Find', { among: 'grid', range: 90, into: 'post', score: 'distance(it, target) - 99 * danger(it)' }),
        ],
        do: node(
          'Selector',
          {},
          node('Claim', { claim: 'cover', capacity: 3 }, node('TakeCover', { radius: 200 })),
          node('Flee', { distance: 200 }),
        ),
      },
    },
  }),
};

const archer = {
  worldVars: { habitGuess: '', habitConfidence: 0 },
  senses: { sightRange: 300, leash: 500, threatDecay: 0.5 },
  skills: { shoot: { range: 250, windUp: 0.1, cooldown: 0.6 }, lunge: { windUp: 0.1, cooldown: 1, dashDistance: 60 } },
  root: node('Utility', {
    pick: 'random',
    options: {
      kite: {
        considerations: [{ input: 'target.distance', max: 200, curve: 'logistic', invert: true }],
        do: node('Timeout', { seconds: [0.3, 0.6] }, node('KeepDistance', { min: 90, max: 160 })),
      },
      shoot: {
        considerations: [{ input: 'target.exists ? 0.8 : 0', curve: 'power', exponent: 1.7 }],
        do: node('Attack', { skill: 'shoot' }),
      },
      evade: {
        score: 0.3,
        do: node('Selector', {}, node('Dodge', { radius: 90 }), node('Attack', { skill: 'lunge' })),
      },
      shadow: { score: 0.3, do: node('Timeout', { seconds: 0.5 }, node('Follow', { leader: 'target' })) },
      flank: {
        score: 0.3,
        do: node(
          'Timeout',
          { seconds: 0.5 },
          inTurn(node('Approach', { range: 200 }), node('Strafe', { radius: 150 })),
        ),
      },
      dodge: {
        score: "world.habitGuess == 'kick' ? sqrt(world.habitConfidence) : 0.1",
        do: node('Timeout', { seconds: 0.5 }, node('Steer', { steering: { behaviors: [{ type: 'wander' }] } })),
      },
    },
  }),
};

const miner = {
  vars: { ore: 0, hasPick: false },
  root: node('Planner', {
    applyEffects: true,
    actions: {
      fetch: { set: { hasPick: true }, do: node('ForceSuccess', {}, node('Timeout', { seconds: 0.5 }, wander)) },
      dig: { requires: { hasPick: true }, add: { ore: 1 }, cost: 2, do: action('dig') },
      blast: { add: { ore: 2 }, set: { hasPick: false }, cost: 'time < 4 ? 9 : 3', do: action('channel') },
    },
    goals: { rich: { wants: { ore: '>= 6' } } },
  }),
};

const priest = {
  vars: { rites: 0 },
  trees: {
    rite: {
      params: { gain: 1 },
      root: inTurn(action('channel'), node('Set', { var: 'rites', value: 'rites + gain' })),
    },
  },
  root: node(
    'Selector',
    {},
    node('Sequence', {}, when('isLate'), node('Limit', { times: 1 }, node('Send', { event: 'whistle', to: 'team' }))),
    node(
      'Cooldown',
      { seconds: [0.5, 1] },
      node('Guard', { when: 'isBlessed' }, node('Subtree', { name: 'rite', params: { gain: 2 } })),
    ),
    node(
      'RandomSelector',
      { weights: [1, 2, 1] },
      node('Parallel', { success: 'any' }, action('channel'), wait([0.1, 0.5])),
      node('Repeat', { times: 2 }, node('Retry', { times: 2 }, action('dig'))),
      node(
        'MemorySelector',
        {},
        node('ForceFailure', {}, node('Inverter', {}, node('Condition', { name: 'isLucky' }))),
        node('Decision', { when: 'rites > 2', then: node('MoveTo', { to: [400, 48] }), else: wait(0.2) }),
      ),
    ),
  ),
};

const INPUTS = ['self.x / 1000', 'self.y / 1000', 'target.exists'];
const drone = { root: node('Policy', { network: 'pilot', inputs: INPUTS }) };
const chooser = { root: node('Policy', { network: 'judge', inputs: INPUTS }, wander, wait(0.2)) };
const mayfly = { root: inTurn(action('channel'), node('Signal', { signal: 'die' })) };

export const BRAINS = { guard, archer, miner, priest, drone, chooser, mayfly };
