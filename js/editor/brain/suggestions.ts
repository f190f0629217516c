// What may come next in a field: a name, a number, or a part of an expression.
import type { Path } from '../text/items.js';
import type { Brain } from './brain.js';
import { eventsOf, namesAt, unique, variablesOf } from './names.js';
import type { Shape } from './shape.js';

export interface Suggestion {
  readonly label: string;
  /** It puts `text` in place of what lies between `from` and the cursor. */
  readonly from: number;
  readonly text: string;
  /** Whether it is a whole value, after which there is nothing more to offer. */
  readonly isWhole?: boolean;
}

const NUMBERS = ['0', '0.2', '0.5', '1', '2', '5', '10', '30', '50', '100', '200', '400'];
const OPERATORS = ['<', '>', '<=', '>=', '==', '!=', '&&', '||', '+', '-', '*', '/'];
const PLACES = ['target', 'home', 'lastKnown', 'self'];
const READINGS = ['target.visible', 'target.exists', 'target.distance', 'home.distance', 'self.speed', 'time', 'event'];
const FUNCTIONS = [
  'abs',
  'min',
  'max',
  'clamp',
  'floor',
  'ceil',
  'sqrt',
  'cooldown',
  'distance',
  'sees',
  'reaches',
  'danger',
  'point',
  'intercept',
  'routeLength',
  'heightOf',
  'enemiesNear',
  'alliesNear',
  'claimants',
  'velocityX',
  'velocityY',
  'facingX',
  'facingY',
];
const MEMBERS = ['exists', 'distance', 'visible', 'x', 'y', 'radius', 'speed', 'team', 'threat', 'lostFor', 'stunned'];
const WORD = /[\p{L}\p{N}_]*$/u;

function inExpression(brain: Brain, path: Path, shape: Shape, typed: string): Suggestion[] {
  const word = WORD.exec(typed)?.[0] ?? '';
  const offer = (labels: readonly string[], from: number, textOf = (label: string) => `${label} `): Suggestion[] =>
    labels.map((label) => ({ label, from, text: textOf(label) }));
  const quoted = (labels: string[], open: string, close: string): Suggestion[] =>
    offer(labels, typed.length - open.length, (label) => `'${label}'${close} `);

  const event = /\bevent\s*[!=]==?\s*('[^']*|)$/.exec(typed);
  if (event) return quoted(eventsOf(brain), event[1], '');
  const skill = /\bcooldown\(\s*('[^']*|)$/.exec(typed);
  if (skill) return quoted(brain.keysAt('skills'), skill[1], ')');
  if (typed.split("'").length % 2 === 0) return [];

  const start = typed.length - word.length;
  const before = typed.slice(0, start);
  const operators = offer(OPERATORS, typed.length, (label) => `${word ? ' ' : ''}${label} `);
  if (/^\d/.test(word) || /(^|[^\p{L}\p{N}_])\d+\.$/u.test(before)) return operators;
  const owner = /([\p{L}\p{N}_]+)\.$/u.exec(before)?.[1];
  if (owner !== undefined) {
    const isShared = owner === 'team' || owner === 'world';
    const members = isShared ? brain.keysAt(`${owner}Vars`) : unique([...MEMBERS, ...brain.keysAt('vars')]);
    return [...offer(members, start), ...(members.includes(word) ? operators : [])];
  }
  if (/[\p{L}\p{N}_')]\s*$/u.test(before)) return operators;

  const own = [...(path[0] === 'trees' ? brain.keysAt('trees', path[1], 'params') : []), ...variablesOf(brain)];
  if (shape.names[0] === 'PlaceExpression')
    return offer([...PLACES, ...own], start).map((each) => ({ ...each, isWhole: true }));
  const names = unique([...own, ...READINGS, ...brain.game.conditions, ...PLACES, 'true', 'false']);
  return [
    ...offer(before.trim() === '' ? [] : NUMBERS, start),
    ...offer(names, start),
    ...offer(['!'], start, (label) => label),
    ...offer(FUNCTIONS, start, (label) => `${label}(`),
    ...(names.includes(word) ? operators : []),
  ];
}

/** `typed` is the field's text before the cursor, without quotes. The caller leaves out those that it does not match. */
export function suggest(brain: Brain, path: Path, typed: string): Suggestion[] {
  const shape = brain.shapeAt(path);
  if (shape === undefined) return [];
  const { types, choices, isExpression } = shape;
  const isPlain = !isExpression || /^([-\d.]*|true|false)$/.test(typed.trim());
  const constants = [
    ...(types.has('number') ? NUMBERS : []),
    ...(types.has('boolean') && !isExpression ? ['true', 'false'] : []),
  ];
  const wholes = [...(isPlain ? constants : []), ...(isExpression ? [] : [...choices, ...namesAt(brain, path)])];
  // A field that holds only `true` is about to get a real condition, and not to be added to.
  const start = typed === 'true' ? '' : typed;
  return [
    ...wholes.map((label) => ({ label, from: 0, text: label, isWhole: true })),
    ...(isExpression ? inExpression(brain, path, shape, start) : []),
  ];
}
