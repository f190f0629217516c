// Other people's maps, models and trees.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { findSpawns, readBehavior3, readMovingAi, readObj, readTiled, toGrid } from 'miniwits/formats';
import { movingAi } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { SHARED_DATA, readShared, withoutSharedData as skip } from '../support/shared-data.mjs';
import { createWorld } from '../support/world.mjs';
import { readFrom, refuses } from './support.mjs';
import { play } from './trees.mjs';

function summarise({ name, groups, gids, flags, column, row, width, height }, infinite) {
  const filled = Array.from(gids.keys()).filter((at) => gids[at] !== 0);
  const counts = { name, groups, nonEmpty: filled.length, flipped: flags.filter(Boolean).length };
  if (infinite) return { ...counts, bounds: [column, row, column + width - 1, row + height - 1] };
  const first = filled.slice(0, 5);
  return {
    ...counts,
    first5: first.map((at) => [at % width, Math.floor(at / width)]),
    first5Gids: first.map((at) => gids[at]),
  };
}

test('every Tiled map is as another reader found it', { skip }, () => {
  const maps = Object.entries(JSON.parse(readShared('tiled/expected.json')));
  assert.ok(maps.length >= 19);
  for (const [path, expected] of maps) {
    const map = readFrom(readTiled, `${SHARED_DATA}tiled/${path}`);
    const found = Object.fromEntries(Object.entries(map).map(([key, value]) => [key.toLowerCase(), value]));
    found.tilelayers = map.tileLayers.map((layer) => summarise(layer, map.infinite));
    for (const key of Object.keys(expected).filter((each) => each !== 'confirmedBy'))
      assert.deepEqual(found[key.toLowerCase()], expected[key], `${path}: ${key}`);
  }
});

test('every Tiled map makes a grid whose walls lie under its tiles', { skip }, () => {
  for (const path of Object.keys(JSON.parse(readShared('tiled/expected.json')))) {
    const level = readFrom(readTiled, `${SHARED_DATA}tiled/${path}`);
    const walls = level.tileLayers.at(-1)?.name ?? {};
    const world = createWorld();
    const map = world.createGrid(toGrid(level, { walls }));
    for (const { x, y } of level.tileLayers.length > 0 ? findSpawns(level, walls) : []) {
      const { column, row } = world.worldToCell(map, x, y);
      assert.ok(world.isWall(map, column, row), path);
      const middle = world.cellToWorld(map, column, row);
      assert.ok(Math.hypot(middle.x - x, middle.y - y) < 0.01, path);
    }
  }
});

test('every Moving AI map and OBJ model is read', { skip }, () => {
  for (const name of readdirSync(`${SHARED_DATA}movingai`).filter((each) => each.endsWith('.map')))
    assert.deepEqual(readMovingAi(readShared(`movingai/${name}`)), movingAi(readShared(`movingai/${name}`)), name);
  const counts = ['nav_test', 'undulating', 'bridge'].map((name) => readObj(readShared(`levels/${name}.obj`)));
  assert.deepEqual(
    counts.map(({ positions }) => positions.length / 3),
    [884, 2800, 29],
  );
  assert.deepEqual(
    counts.slice(1).map(({ indices }) => indices.length / 3),
    [5202, 54],
  );
});

const convert = (path, options) =>
  readBehavior3(readShared(`trees/${path}`), {
    fileName: path,
    readFile: (sub) => readShared(`trees/b3-zh/editor/${sub}`),
    ...options,
  });

/** The actions that start in so many seconds, as `step:what`, where `failing` leaves fail and all others succeed. */
function logOf(brain, seconds, failing = []) {
  const log = [];
  play(brain, 10 * seconds, (name, params, step) => {
    log.push(`${step}:${params.info ?? params.message ?? name}`);
    return failing.includes(name) ? 'failure' : 'success';
  });
  return log.join(' | ');
}

const GO = /^(0:log...11 \| ){2}0:log...22 \| 0:log...333 .*1:log...333 (?!.*333)/;
/** Each tree has the log that it must give, with the leaves that fail; or else the node that it is refused at. */
const TREES = {
  'b3/go-tree.json': [GO],
  'b3/go-project.json': [GO],
  'b3/memsubtree.b3': [/^0:IsValue \| 0:sub0 .*1[01]:SetValue \| 1[01]:set 1/, 'IsValue'],
  'b3/openDoor.json': [
    /^0:walkToDoor \| 0:IsDoorUnlocked \| 0:canIunlockTheDoor \| 0:openDoor \| 0:walkThroughDoor \| 0:closeDoor/,
    'IsDoorUnlocked',
  ],
  'b3/cocos-testai3.json': [/^0:DisCondition \| 0:巡逻/, 'DisCondition'],
  'b3/mmoarpg-zt.b3': [/^0:/],
  'b3/love2d-battle.json': 'Selector',
  'b3/bot-army-sample.json': 'sequence',
  'b3-zh/editor/workdir/hero.json': [/^0:FindEnemy \| 0:FindEnemy \| 0:GetHp \| 0:Cmp \| 0:MoveToPos/, 'FindEnemy'],
  'b3-zh/editor/workdir/monster.json': 'GetHp',
  'b3-zh/editor/workdir/subtree1.json': [/^0:hello \| 11:hello/],
  'b3-zh/editor/workdir/subtree2.json': [/^0:Cmp/],
  'b3-zh/editor-2020/monster101.json': 'Wait',
  'b3-zh/lua/trees/hero.json': [/^0:FindEnemy/],
  'b3-zh/lua/trees/test-parallel.json': [
    /^0:hello1 \| 0:hello2 \| 0:hello3 \| 30:hell1 done \| 40:hell3 done \| 50:hell2 done \| 50:wait going \| 50:Parallel done/,
  ],
  'b3-zh/lua/trees/test-repeat-until-success.json': [
    /^0:Begin[^|]*(\| [012]:\[1\][^|]*){3}(\| \d+:wait 1s \| \d+:\[2\][^|]*){3}\| 33:End/,
  ],
};

test('every tree converts and runs, or is refused by file and node', { skip }, () => {
  const paths = readdirSync(`${SHARED_DATA}trees`, { recursive: true }).filter((path) => /\.(json|b3)$/.test(path));
  assert.deepEqual(paths.sort(), Object.keys(TREES).sort());
  for (const [path, expected] of Object.entries(TREES)) {
    if (typeof expected === 'string')
      refuses(() => convert(path), 'invalid-file', new RegExp(`^${path}.*node "${expected}"`));
    else assert.match(logOf(convert(path), 6, expected.slice(1)), expected[0], path);
  }
});

test('a refused tree converts once the caller explains its node', { skip }, () => {
  const brain = convert('b3-zh/editor/workdir/monster.json', { nodes: { GetHp: 'action' } });
  assert.match(logOf(brain, 2), /^0:GetHp \| 0:Cmp \| 0:TestB3 \| 0:hello \| 10:Run!/);
});

test('the trees of a real game convert and run, but for those with its own composites', { skip }, () => {
  const random = seeded(1);
  const refused = [];
  for (const { id, title } of JSON.parse(readShared('trees/b3/mmoarpg-zt.b3')).data.trees) {
    try {
      const log = play(convert('b3/mmoarpg-zt.b3', { tree: id }), 100, () =>
        random.pick(['success', 'success', 'failure']),
      );
      assert.ok(log.length > 0, title);
    } catch (error) {
      refused.push(`${title}: ${/node "(\w+)".*it has children/.exec(error.message)?.[1] ?? error.message}`);
    }
  }
  assert.deepEqual(refused, ['1: Parallel', 'sleep: WaitBreak', 'fight_state: SuccesserDec', '2: SuccesserDec']);
});
