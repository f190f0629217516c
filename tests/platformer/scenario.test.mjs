// An enemy in a side-scroller, whose body belongs to the game's physics.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createPlatformer } from 'miniwits/platformer';
import { seeded } from '../support/random.mjs';
import { ai, assertAtLeast, assertAtMost, assertNear, assertRefused, createWorld } from '../support/world.mjs';
import { HERO, METRES, PIXELS, createGame, optionsFor } from './game.mjs';
import { randomLevel } from './levels.mjs';

const CASTLE = [
  '                              ',
  '                              ',
  '                         C    ',
  '               ----   ######H#',
  '   D                        H ',
  '  #####   ###               H ',
  '                            H ',
  '                            H ',
  '                            H ',
  '                            H ',
  '                            H ',
  '                      B     H ',
  '            #      ###########',
  ' A      ^   #      ###########',
  '###############   ############',
  '##############################',
];
const KEYS = { move: 0, left: false, right: false, jump: false, up: false, down: false };
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const hasArrived = (game, actor) => () => game.world.getMoveStatus(actor.agent) === 'arrived';

for (const [name, settings] of Object.entries({
  'in pixels': { view: PIXELS },
  'in metres': { view: METRES },
  'at 30 frames a second, with keys alone': { hz: 30, physics: { hasOnlyKeys: true } },
  'at 144 frames a second, with keys alone': { hz: 144, physics: { hasOnlyKeys: true } },
  'on a small budget': { world: createWorld({ budgetWork: 30 }) },
})) {
  test(`an enemy follows a moving player over jumps, ladders and drops, ${name}`, () => {
    const game = createGame(CASTLE, settings);
    const { world, at } = game;
    const { cellSize } = settings.view ?? PIXELS;
    const [player, enemy] = [game.spawn({ ...at('A'), x: 4.5 }), game.spawn(at('A'))];
    const kinds = new Set();
    world.on('link', (agent, _, kind) => agent === enemy.agent && kinds.add(kind));
    world.chase(enemy.agent, player.agent, { range: cellSize });
    for (const letter of 'BCDA') {
      game.send(player, at(letter));
      assert.ok(game.runUntil(hasArrived(game, player)), `the player reaches ${letter}`);
      assert.ok(
        game.runUntil(() => enemy.onGround && apart(enemy, player) < 1.5, 5),
        `the enemy reaches ${letter}`,
      );
    }
    assert.deepEqual(Array.from(kinds).sort(), ['drop', 'jump', 'ladder']);
    assert.ok(!enemy.isHurt);
  });
}

test('an enemy climbs to a player who hangs on a ladder, and follows when the player leaves it', () => {
  for (const [start, y, hasOnlyKeys] of [
    ['B', 9.5, false],
    ['B', 5, true],
    ['C', 9.5, true],
    ['A', 4.2, false],
  ]) {
    const game = createGame(CASTLE, { physics: { hasOnlyKeys } });
    const { world, at } = game;
    const [player, enemy] = [game.spawn(at('B')), game.spawn(at(start))];
    Object.assign(player, { x: 28.5, y, isClimbing: true, onGround: false });
    world.chase(enemy.agent, player.agent);
    assert.ok(
      game.runUntil(() => apart(enemy, player) < 1),
      `from ${start} to ${y}`,
    );
    game.runUntil(() => false, 1);
    assertAtMost(apart(enemy, player), 1);
    game.send(player, at('D'));
    assert.ok(game.runUntil(() => apart(player, at('D')) < 1 && apart(enemy, player) < 1.5));
  }
});

test('a brain sees the player, and chases it across a pit', () => {
  const game = createGame(['          ', '          ', '          ', '          ', ' A      B ', '####  ####']);
  const { world, platformer, at, toWorld } = game;
  const root = {
    type: 'Selector',
    children: [
      { type: 'Chase', range: 32 },
      { type: 'Wait', seconds: 0.1 },
    ],
  };
  const enemy = game.spawn(at('A'), { team: 2, brain: world.defineBrain({ senses: { sightRange: 400 }, root }) });
  const player = world.createAgent({ x: 0, y: 0, radius: 12, team: 1, motion: 'external' });
  platformer.track(player, toWorld({ ...at('B'), onGround: true }));
  assert.ok(game.runUntil(() => enemy.onGround && apart(enemy, at('B')) < 1.3, 5));
});

test('a chaser comes up to a standing body, however narrow they are', () => {
  for (const bodyWidth of [0.3, 0.625]) {
    const game = createGame(['          ', '          ', ' A      B ', '##########'], { body: { ...HERO, bodyWidth } });
    const [enemy, player] = [game.spawn(game.at('A')), game.spawn(game.at('B'))];
    game.world.chase(enemy.agent, player.agent);
    assert.ok(game.runUntil(hasArrived(game, enemy), 5));
    assertNear(apart(enemy, player), bodyWidth, 0.12);
  }
});

test('a body that is teleported in the middle of a jump goes on from its new place', () => {
  const game = createGame(['          ', '          ', '          ', '          ', ' A      B ', '####  ####']);
  const { world, platformer, at, toWorld } = game;
  const enemy = game.spawn(at('A'));
  game.send(enemy, at('B'));
  assert.ok(game.runUntil(() => enemy.fall < 0));
  Object.assign(enemy, at('A'), { fall: 0, onGround: true });
  const { x, y } = platformer.findFloor(toWorld(enemy));
  world.teleport(enemy.agent, x, y);
  assert.equal(world.getCrossing(enemy.agent), 0);
  assert.ok(game.runUntil(hasArrived(game, enemy), 5));
  assertAtMost(apart(enemy, at('B')), 0.3);
});

test('a patrol turns at ledges, walls and spikes', () => {
  for (const view of [PIXELS, METRES]) {
    for (const [line, left, right] of [
      ['  A    #  ', 1, 7],
      ['   ^ A    ', 4, 10],
    ]) {
      const game = createGame(['          ', line, ' #########'], { view });
      const { platformer, toWorld } = game;
      const [body, visited] = [{ ...game.at('A'), fall: 0 }, []];
      for (let [frame, way] = [0, 1]; frame < 400; frame++) {
        const look = [toWorld(body), way, 0.1 * view.cellSize];
        if (platformer.isLedgeAhead(...look) || platformer.isWallAhead(...look)) way = -way;
        game.advance(body, { ...KEYS, move: way }, 1 / 60);
        visited.push(body.x);
      }
      assertNear(Math.min(...visited), left + 0.45, 0.06);
      assertNear(Math.max(...visited), right - 0.45, 0.06);
      assert.ok(body.onGround && !body.isHurt);
    }
  }
});

test('the platforms are listed, and findFloor looks straight down', () => {
  const { platformer } = createGame(['     ', '     ', ' --  ', '     ', '#### ']);
  assert.deepEqual(platformer.platforms, [
    { left: 0, right: 128, y: 128 },
    { left: 32, right: 96, y: 64 },
  ]);
  assert.deepEqual(platformer.findFloor({ x: 48, y: -500 }), { x: 48, y: 48 });
  assert.deepEqual(platformer.findFloor({ x: 48, y: 100 }), { x: 48, y: 112 });
  assert.equal(platformer.findFloor({ x: 150, y: 0 }), null);
  assert.equal(platformer.findFloor({ x: 48, y: 150 }), null);
});

test('a jump that is spoilt is made again, from wherever the body lands', () => {
  const game = createGame(CASTLE);
  const enemy = game.spawn(game.at('A'));
  let jumps = 0;
  game.world.on('link', (_, __, kind) => (jumps += kind === 'jump'));
  // Every other jump goes straight up, or the wrong way.
  enemy.interfere = (keys) =>
    jumps % 2 === 1 && !enemy.onGround ? { ...keys, move: jumps % 4 === 1 ? 0 : -0.3 } : keys;
  game.send(enemy, game.at('B'));
  assert.ok(game.runUntil(hasArrived(game, enemy)));
  assertAtMost(apart(enemy, game.at('B')), 0.5);
  assertAtLeast(jumps, 6);
});

test('a body that is thrown about still gets there', () => {
  for (let seed = 0; seed < 20; seed++) {
    const [random, game] = [seeded(seed), createGame(CASTLE)];
    const enemy = game.spawn(game.at('A'));
    game.send(enemy, game.at('D'));
    for (let blow = 0; blow < 4; blow++) {
      game.runUntil(() => false, 2 * random());
      const move = 2 * random() - 1;
      Object.assign(enemy, { fall: -15 * random(), onGround: false, isClimbing: false });
      enemy.interfere = () => ({ ...KEYS, move });
      game.runUntil(() => false, 0.5);
      enemy.interfere = undefined;
    }
    assert.ok(game.runUntil(hasArrived(game, enemy), 40), `seed ${seed}`);
    assertAtMost(apart(enemy, game.at('D')), 0.5);
  }
});

test('on random levels, a body goes wherever findPath says that it can', () => {
  let trips = 0;
  for (let seed = 0; seed < Number(process.env.MINIWITS_SCENES ?? 30); seed++) {
    const random = seeded(seed);
    const game = createGame(randomLevel(random), {
      view: seed % 2 ? PIXELS : METRES,
      hz: random.pick([30, 45, 60, 144]),
    });
    const { world, platformer, feetAt } = game;
    const somewhere = ({ left, right, y } = random.pick(platformer.platforms)) =>
      platformer.findFloor({ x: left + (right - left) * random(), y });
    for (let trip = 0; trip < 6; trip++) {
      const [from, to] = [somewhere(), somewhere()];
      if (world.findPath(platformer.map, from.x, from.y, to.x, to.y).status !== 'found') continue;
      const actor = game.spawn(feetAt(from.x, from.y));
      game.send(actor, feetAt(to.x, to.y));
      assert.ok(game.runUntil(hasArrived(game, actor), 60), `seed ${seed}, trip ${trip}`);
      assertAtMost(apart(actor, feetAt(to.x, to.y)), 0.5, `seed ${seed}, trip ${trip}: the distance left`);
      world.destroyAgent(game.actors.pop().agent);
      trips++;
    }
  }
  assertAtLeast(trips, 60);
});

test('a crowd that shares a flow field gets there too', () => {
  const game = createGame(CASTLE);
  const player = game.spawn(game.at('C'));
  const crowd = Array.from({ length: 20 }, (_, at) => game.spawn({ ...game.at('A'), x: 1 + at / 4 }));
  for (const { agent } of crowd) game.world.chase(agent, player.agent);
  assert.ok(game.runUntil(() => game.world.stats.fields === 1, 1));
  assert.ok(game.runUntil(() => crowd.every((enemy) => apart(enemy, player) < 1.5)));
});

test('a snapshot taken in mid-air goes on with the same keys', () => {
  const game = createGame(CASTLE);
  const enemy = game.spawn(game.at('A'));
  game.send(enemy, game.at('C'));
  assert.ok(game.runUntil(() => enemy.keys?.jump && enemy.fall > 0));
  const world = ai.restoreWorld(game.world.snapshot());
  const copy = createGame(CASTLE, { world, map: game.platformer.map });
  copy.actors.push({ ...enemy });
  assert.deepEqual([copy.links, world.hash()], [game.links, game.world.hash()]);
  for (let frame = 0; frame < 900; frame++) {
    for (const each of [game, copy]) each.frame();
    assert.deepEqual(copy.actors[0], enemy);
  }
  assert.equal(world.hash(), game.world.hash());
  assert.equal(world.getMoveStatus(enemy.agent), 'arrived');
});

test('a level that would take minutes is refused', () => {
  const lines = [...Array(30).fill(' '.repeat(2048)), ...Array(30).fill('-'.repeat(2048)), '#'.repeat(2048)];
  const options = optionsFor(lines, { body: { ...HERO, jumpHeight: 64, runSpeed: 200, gravity: 1 } });
  assertRefused(() => createPlatformer(createWorld(), options), 'limit', /too many jumps/);
});

test('bad input is refused by name', () => {
  const { world, platformer, spawn, at, toWorld } = createGame(CASTLE);
  const { agent, ...body } = spawn(at('A'));
  const create = (change) => () => createPlatformer(world, { ...optionsFor(CASTLE), ...change });
  const hash = world.hash();
  for (const [call, message] of [
    [() => createPlatformer(optionsFor(CASTLE)), /world must be a world/],
    [create({ gravity: -980 }), /gravity must be from 1 to 10000 times cellSize/],
    [create({ bodyWidth: HERO.bodyWidth }), /bodyWidth must be from 0.1 to 16 times cellSize/],
    [create({ jumpHeight: undefined }), /jumpHeight/],
    [create({ solids: [1, 0] }), /length of solids/],
    [create({ height: 683 }), /height must be from 1 to 682/],
    [create({ yUp: 1 }), /yUp/],
    [create({ maxdrop: 3 }), /did you mean "maxDrop"/],
    [() => platformer.steer(agent, { x: NaN, y: 0, onGround: true }, 0.02), /body must be a point/],
    [() => platformer.steer(agent, { x: 0, y: 0 }, 0.02), /body\.onGround/],
    [() => platformer.steer(agent, toWorld(body)), /dt/],
    [() => platformer.isLedgeAhead(body, 0), /direction/],
  ])
    assertRefused(call, 'invalid-argument', message);
  assert.equal(world.hash(), hash);
});
