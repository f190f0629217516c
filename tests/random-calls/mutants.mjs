// Damages valid brains and expressions, and makes scripts that define the results and run whatever is accepted.
import { readFileSync } from 'node:fs';
import { randomBrain } from '../brains/random-brain.mjs';
import { seeded } from '../support/random.mjs';
import { Handle, READY_MADE } from './scripts.mjs';

const SCHEMA = readFileSync(new URL(import.meta.resolve('miniwits/brain.schema.json')), 'utf8');
const SCHEMA_WORDS = [...new Set(SCHEMA.match(/"\w+"/g))];
const NUMBERS = '0 -0 -1 0.5 1 3 1e-45 1e-9 65536 16000000 4294967296 3e38 1e300 1e999 -1e999'.split(' ');
const TERMS = ['0/0', '1/0', '-1/0', 'self.x', 'self.speed', 'self.radius', 'target.distance', 'target.lostFor'];
const SCRAPS = [...'{}[]",:\\()!?-.\'\0\ud800怒', '/*', '//', '\\u', '&&', 'null', 'true', '[]', '{}', '""'];
const CONDITIONS = [
  'target.visible && target.distance < 4 * self.radius',
  '!(self.x > 3 ? self.speed % 2 == 0 : target.lostFor >= 0.5)',
  "event != 'ping' || min(self.x, 2) / max(self.y, 1) < abs(-3)",
];

/** The leaves that the random and the ready-made brains leave out, or use with few of their fields. */
const RARE_LEAVES = [
  { type: 'Patrol', points: [0, 9].map((x) => ({ x, y: 4 })), relative: true, mode: 'pingPong', range: 1, wait: 0 },
  { type: 'Wander', around: [8, 8], radius: 5, wait: [0, 0.1], speed: 9 },
  { type: 'Search', around: [4, 4], radius: 5, points: 3, wait: 0.1 },
  { type: 'Flee', from: [6, 6], distance: 9, speed: 9 },
  { type: 'KeepDistance', target: [6, 6], min: 2, max: 4, speed: 9 },
  { type: 'TakeCover', from: [6, 6], radius: 6, speed: 9 },
  { type: 'Approach', target: [6, 6, 1], range: 2, speed: 9 },
  { type: 'Strafe', around: [6, 6], radius: 2, reverseAfter: [0, 0.2], speed: 9 },
  { type: 'Find', among: 'agents', range: 20, into: 'target', score: '-routeLength(it)' },
  { type: 'Dodge', radius: 6, wait: 0.1, speed: 9 },
  { type: 'MoveTo', to: [9, 9], range: 1, partial: true, speed: 9 },
  { type: 'LookAround', seconds: 0.2, directions: 3 },
  { type: 'Face', target: [1, 2] },
  { type: 'Send', event: 'ping', to: 'team', range: 5 },
  { type: 'Alert', range: 9 },
  { type: 'Attack', skill: 'strike' },
];

function rareBrain({ pick }) {
  const curve = pick([{ curve: 'power', exponent: 2 }, { curve: 'logistic', midpoint: 0.5, steepness: 9 }, {}]);
  const option = () => ({ considerations: [{ input: 'self.x', min: 0, max: 9, ...curve }], do: pick(RARE_LEAVES) });
  const planner = {
    type: 'Planner',
    actions: { earn: { add: { gold: 1 }, cost: 1, do: pick(RARE_LEAVES) } },
    goals: { rich: { wants: { gold: '>= 3' }, importance: 1 } },
    maxDepth: 8,
  };
  return {
    vars: { gold: 0 },
    thinkHz: 30,
    senses: { hz: 20, sightRange: 9, sightAngle: 300, hearing: 1, memory: 1, aimError: 5, stickiness: 1, leash: 9 },
    skills: { strike: { range: 9, windUp: 0.1, active: 0.1, recovery: 0.1, cooldown: 0.1 } },
    root: pick([
      planner,
      { type: 'Utility', options: { one: option(), other: option() }, inertia: 0.1, pick: 'random' },
      { type: 'RandomSelector', children: [pick(RARE_LEAVES), pick(RARE_LEAVES)], weights: [1, 2] },
      { type: 'Repeat', times: 3, children: [pick(RARE_LEAVES)] },
    ]),
  };
}

function mutate(text, { pick, below }) {
  const replace = (pattern, make) => {
    const match = pick([...text.matchAll(pattern)]);
    return match ? text.slice(0, match.index) + make(match[0]) + text.slice(match.index + match[0].length) : text;
  };
  const another = (pattern) => () => pick(text.match(pattern));
  const [number, word, flatObject] = [/\d[\d.]*/g, /"\w+"/g, /\{[^{}]*\}/g];
  const at = below(text.length);
  // Most of these keep the text well formed, since only an accepted brain gets to run.
  return pick([
    ...Array(6).fill(() => replace(number, () => pick(NUMBERS))),
    ...Array(3).fill(() => replace(/(?<=":)\d[\d.]*/g, () => `"${pick(TERMS)} ${pick('+-*/%')} ${pick(NUMBERS)}"`)),
    () => replace(word, () => pick(SCHEMA_WORDS)),
    () => replace(word, another(word)),
    () => replace(flatObject, another(flatObject)),
    () => replace(/\{"type"[^{}]*\}/g, () => JSON.stringify(pick(RARE_LEAVES))),
    () => replace(/,"\w+":("[^"]*"|[\w.]+)/g, () => ''),
    () => replace(/\[[^[\]]*\]/g, () => '[]'),
    () => text.slice(0, at) + pick(SCRAPS).repeat(pick([1, 1, 300, 20000])) + text.slice(at + below(2)),
    () => text.slice(0, at) + text.slice(at + pick([1, 9, Infinity])),
    () => text.slice(0, at) + text.slice(at, at + below(30)).repeat(pick([1, 600])) + text.slice(at),
  ])();
}

export function mutantScript(seed) {
  const random = seeded(Math.imul(seed, 0x2c1b3c6d));
  const { pick, below } = random;
  const call = (name, ...args) => ({ name, args, seed: below(1e6), inside: [] });
  const damaged = (text) => Array.from({ length: 1 + below(3) }).reduce((last) => mutate(last, random), text);
  const [map, brain] = [new Handle('map', 0), new Handle('brain', 0)];
  const body = { radius: 0.4, speed: 8, brain };
  const original = pick([rareBrain, rareBrain, randomBrain, () => pick(READY_MADE)])(random);
  const asking = { root: { type: 'Guard', when: 'mutant', children: [pick(RARE_LEAVES.slice(0, 9))] } };
  const definitions =
    random() < 0.2
      ? [call('defineCondition', 'mutant', damaged(pick(CONDITIONS))), call('defineBrain', asking)]
      : [call('defineBrain', damaged(JSON.stringify(original)))];
  return {
    options: { seed, stepHz: pick([1, 20, 60]), budgetWork: pick([20, 1000, 20000]) },
    calls: [
      call('createGrid', { width: 12, height: 12, walls: Array.from({ length: 144 }, () => random() < 0.1) }),
      ...definitions,
      ...[0, 1, 1].map((team) => call('createAgent', { x: below(12), y: below(12), team, map, ...body })),
      call('createAgent', { x: 5, y: 5, ...body }),
      call('step', 10),
      { name: 'restore', args: [] },
      ...[1, 10, 20].map((count) => call('step', count)),
    ],
  };
}
