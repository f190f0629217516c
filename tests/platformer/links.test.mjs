// Every link that is made can be crossed, and the links that a player would expect are made.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from '../support/random.mjs';
import { assertAtLeast, assertNear } from '../support/world.mjs';
import { HERO, METRES, PIXELS, createGame, createPhysics } from './game.mjs';
import { randomLevel } from './levels.mjs';

const LEVELS = Number(process.env.MINIWITS_SCENES ?? 24);
const BODIES = [
  HERO,
  { ...HERO, bodyWidth: 1, bodyHeight: 1 },
  { bodyWidth: 1.4, bodyHeight: 2, jumpHeight: 4.5, runSpeed: 9, gravity: 70, maxFallSpeed: 15 },
  { bodyWidth: 0.4, bodyHeight: 0.6, jumpHeight: 2.3, runSpeed: 3, gravity: 10 },
];

function platformUnder({ platformer, toWorld }, feet) {
  const floor = platformer.findFloor(toWorld(feet));
  const { y } = toWorld({ x: 0, y: Math.round(feet.y) });
  return platformer.platforms.findIndex((it) => Math.abs(it.y - y) < 1e-6 && it.left < floor?.x && floor?.x < it.right);
}

for (const [name, view] of Object.entries({ pixels: PIXELS, metres: METRES })) {
  test(`on random levels in ${name}, every link is crossed at the first try and without harm`, () => {
    const crossed = { jump: 0, drop: 0, ladder: 0 };
    for (let seed = 0; seed < LEVELS; seed++) {
      const random = seeded(2 * seed + view.yUp);
      const [lines, body, hz] = [randomLevel(random), BODIES[seed % 4], random.pick([30, 45, 60, 144])];
      const game = createGame(lines, { view, body, hz });
      const { world, links, feetAt } = game;
      for (const link of links) world.setLinkOpen(link, false);
      for (const link of links) {
        const { fromX, fromY, toX, toY, kind } = world.getLink(link);
        const [from, to] = [feetAt(fromX, fromY), feetAt(toX, toY)];
        const where = `seed ${seed}: the ${kind} from ${from.x},${from.y} to ${to.x},${to.y}`;
        const actor = game.spawn({
          ...from,
          x: Math.floor(from.x) + 0.5 + (random() - 0.5) * Math.max(1 - body.bodyWidth, 0),
        });
        game.advance = createPhysics(lines, body, { pull: random.pick([1, 0.5, 0]) });
        world.setLinkOpen(link, true);
        world.moveTo(actor.agent, toX, toY);
        assert.ok(
          game.runUntil(() => world.getCrossing(actor.agent) === link, 1),
          where,
        );
        assert.ok(
          game.runUntil(() => world.getCrossing(actor.agent) === 0, 10),
          where,
        );
        assert.equal(platformUnder(game, actor), platformUnder(game, to), where);
        assert.ok(!actor.isHurt, where);
        crossed[kind]++;
        world.setLinkOpen(link, false);
        world.destroyAgent(game.actors.pop().agent);
      }
    }
    for (const kind in crossed) assertAtLeast(crossed[kind], 20, `the number of ${kind} links`);
  });
}

/** The kinds of link on the way from A to B, after checking that a body gets there. Null if there is no way. */
function wayOf(lines, settings) {
  const game = createGame(lines, settings);
  const { world, platformer, at, toWorld } = game;
  const [from, to] = ['A', 'B'].map((letter) => platformer.findFloor(toWorld(at(letter))));
  const path = world.findPath(platformer.map, from.x, from.y, to.x, to.y);
  if (path.status === 'unreachable') return null;
  const actor = game.spawn(at('A'));
  game.send(actor, at('B'));
  assert.ok(game.runUntil(() => world.getMoveStatus(actor.agent) === 'arrived'));
  assertNear(actor.x, at('B').x, 0.5);
  assertNear(actor.y, at('B').y, 0.2);
  return (path.links ?? []).map(({ link }) => world.getLink(link).kind).join(' ');
}

const sky = (width) => Array(6).fill(' '.repeat(width));

test('a pit is jumped if it is within reach, which for this body is four cells', () => {
  const pit = (gap) => [...sky(gap + 6), `A${' '.repeat(gap + 4)}B`, `###${' '.repeat(gap)}###`];
  assert.deepEqual(
    [0, 1, 3, 4, 6].map((gap) => wayOf(pit(gap))),
    ['', 'jump', 'jump', 'jump', null],
  );
  assert.equal(wayOf(pit(1), { body: { ...HERO, jumpHeight: 0 } }), null);
});

test('a cliff is jumped only if it is lower than jumpHeight, and dropped from only within maxDrop', () => {
  const cliff = (rows, top, bottom) => [
    ...sky(6),
    `     ${top}`,
    ...Array(rows - 1).fill('   ###'),
    `${bottom}  ###`,
    '######',
  ];
  assert.deepEqual(
    [1, 3, 4].map((rows) => wayOf(cliff(rows, 'B', 'A'))),
    ['jump', 'jump', null],
  );
  assert.equal(wayOf(cliff(8, 'A', 'B')), 'drop');
  assert.equal(wayOf(cliff(8, 'A', 'B'), { body: { ...HERO, maxDrop: 7 } }), null);
});

test('a low ceiling shortens a jump, and a low tunnel keeps a tall body out', () => {
  const cave = (gap) => [
    '#'.repeat(gap + 4),
    ' '.repeat(gap + 4),
    ' '.repeat(gap + 4),
    `A${' '.repeat(gap + 2)}B`,
    `##${' '.repeat(gap)}##`,
  ];
  assert.deepEqual([wayOf(cave(2)), wayOf(cave(4))], ['jump', null]);
  const tunnel = ['#####', '  #  ', 'A   B', '#####'];
  assert.deepEqual([wayOf(tunnel), wayOf(tunnel, { body: { ...HERO, bodyHeight: 1 } })], [null, '']);
});

test('a one-way platform is jumped through from below, and dropped through if the game allows', () => {
  const deck = (top, bottom) => [...sky(3), ` ${top} `, '---', '   ', ` ${bottom} `, '###'];
  assert.deepEqual([wayOf(deck('B', 'A')), wayOf(deck('A', 'B'))], ['jump', 'drop']);
  assert.equal(wayOf(deck('A', 'B'), { dropsThrough: false }), null);
});

test('a platform just one cell above another is still jumped to', () => {
  for (const view of [PIXELS, METRES])
    assert.equal(wayOf([...sky(7), '    B  ', 'A  --- ', '#######'], { view }), 'jump');
});

test('a ladder is climbed both ways, with a stop where it passes a floor', () => {
  const shaft = Array(4).fill('  H  ');
  const tower = (top, middle, bottom) => [
    '     ',
    `${top}    `,
    '##H##',
    ...shaft,
    `${middle} H  `,
    '##+##',
    ...shaft,
    `${bottom} H  `,
    '#####',
  ];
  const settings = { dropsThrough: false };
  assert.equal(wayOf(tower('B', ' ', 'A'), settings), 'ladder ladder');
  assert.equal(wayOf(tower('A', ' ', 'B'), settings), 'ladder ladder');
  assert.equal(wayOf(tower(' ', 'B', 'A'), settings), 'ladder');
  assert.equal(wayOf(tower('A', 'B', ' '), settings), 'ladder');
});

test('spikes are jumped over, unless they are too many', () => {
  const spikes = (count) => [...sky(count + 4), `A ${'^'.repeat(count)} B`, '#'.repeat(count + 4)];
  assert.deepEqual([wayOf(spikes(2)), wayOf(spikes(6))], ['jump', null]);
});
