// A crowd's agents, and the quads that it hands to the renderer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { add, addAgent, addNode, assertNear, asset, cc, miniwits, openScene, play, record } from './rig.mjs';

const { MiniwitsClip, MiniwitsCrowd, MiniwitsEvent, MiniwitsMotion, MiniwitsPlane, MiniwitsTurning } = miniwits;

/** Sixteen frames in a row, each 20 by 40. */
function createAtlas() {
  const texture = new cc.Texture2D();
  texture.reset({ width: 320, height: 40 });
  return Array.from({ length: 16 }, (_, at) => {
    const frame = new cc.SpriteFrame();
    frame.reset({ texture, rect: new cc.Rect(20 * at, 0, 20, 40) });
    return frame;
  });
}
const ATLAS = createAtlas();
const clip = (name, numbers, fields) =>
  Object.assign(new MiniwitsClip(), { name, frames: numbers.map((at) => ATLAS[at]), ...fields });

async function openCrowd(t, fields, worldFields) {
  const parts = await openScene(t, worldFields);
  parts.scene.renderScene = { cameras: [cc.createCamera(0, 0, 2000, 2000)] };
  const crowd = add(addNode(parts.level), MiniwitsCrowd, { clips: [clip('idle', [0])], radius: 0, ...fields });
  play();
  return { ...parts, crowd };
}

/** Plays, and returns the last frame's quads in the order of drawing. Corners go from bottom left to top right. */
function draw(frames = 1) {
  play(frames - 1);
  cc.drawn.length = 0;
  play();
  return cc.drawn.flatMap(({ vData, iData, indexCount }) =>
    Array.from({ length: indexCount / 6 }, (_, quad) => {
      const [a, b, c, d, e, f] = iData.subarray(6 * quad, 6 * quad + 6);
      assert.deepEqual([d, f], [b, c]);
      const vertices = [a, b, c, e].map((vertex) => Array.from(vData.subarray(9 * vertex, 9 * vertex + 9)));
      const corners = vertices.map(([x, y]) => ({ x, y }));
      const [x, y] = ['x', 'y'].map((axis) => (corners[0][axis] + corners[3][axis]) / 2);
      return { x, y, corners, frame: Math.round(vertices[0][3] * 16), color: vertices[3].slice(5) };
    }),
  );
}

test('agents come from the template, chase the target, and are drawn where they are', async (t) => {
  const { crowd, level, world, host } = await openCrowd(t, { radius: 5, speed: 60, mass: 2, team: 3 });
  crowd.target = addNode(level, 300, 0);
  const [first, second] = [crowd.spawn(0, 0), crowd.spawn(0, 100, { speed: 30 })];
  const { radius, speed, mass, team } = world.getTraits(second);
  assert.deepEqual([radius, speed, mass, team, crowd.count], [5, 30, 2, 3, 2]);
  const quads = draw(60);
  assert.ok(quads[1].x > 45);
  [second, first].forEach((id, at) => assertNear(quads[at], Object.values(world.getInterpolated(id))));
  assert.equal(cc.drawn.length, 1);
  assert.ok(host.stats.drawMs > 0 && host.stats.syncMs > 0 && host.stats.steps === 1);

  crowd.target = null;
  play(2);
  assert.notEqual(world.getMoveStatus(first), 'moving');
});

test('a quad follows the level, the scale, the anchor, what was trimmed, and the facing', async (t) => {
  const trimmed = new cc.SpriteFrame();
  const whole = { originalSize: { width: 60, height: 80 }, offset: new cc.Vec2(5, -10) };
  trimmed.reset({ texture: ATLAS[0].texture, rect: ATLAS[0].rect, ...whole });
  const { crowd, level, world } = await openCrowd(t, {
    clips: [clip('idle', [], { frames: [trimmed] })],
    anchorY: 0,
    scale: 2,
  });
  level.setPosition(100, 0, 0);
  level.setScale(1, 0.5, 0);
  const id = crowd.spawn(10, 20);
  crowd.setScale(id, 1.5);
  // Before any scale, it reaches from (-5, 10) to (15, 50).
  const assertCorners = (bottomLeft, topRight) => {
    const [{ corners }] = draw();
    assertNear(corners[0], bottomLeft);
    assertNear(corners[3], topRight);
  };
  assertCorners([95, 25], [155, 85]);
  world.setFacing(id, -1, 0);
  assertCorners([125, 25], [65, 85]);
  world.setFacing(id, 0.1, 1);
  assertCorners([125, 25], [65, 85]);
  crowd.turning = MiniwitsTurning.Rotate;
  world.setFacing(id, 0, 1);
  assertCorners([80, 2.5], [-40, 32.5]);
});

test('those out of sight are left out, and the rest are drawn from the top down', async (t) => {
  const { crowd, scene } = await openCrowd(t);
  const places = Array.from({ length: 400 }, (_, at) => [((at * 37) % 400) - 200, ((at * 91) % 400) - 200]);
  for (const [x, y] of places) crowd.spawn(x, y);
  const elsewhere = Object.assign(cc.createCamera(0, 0, 900, 900), { visibility: 0 });
  scene.renderScene.cameras = [cc.createCamera(50, 0, 100, 100), elsewhere];
  const ys = draw().map(({ y }) => y);
  assert.deepEqual(
    ys,
    ys.toSorted((a, b) => b - a),
  );
  const within = (across, up) => places.filter(([x, y]) => Math.abs(x - 50) < 50 + across && Math.abs(y) < 50 + up);
  assert.ok(within(10, 20).every(([, y]) => ys.includes(y)));
  assert.ok(ys.length <= within(23, 23).length);

  crowd.sortsByY = false;
  scene.renderScene.cameras[0].projectionType = cc.renderer.scene.CameraProjection.PERSPECTIVE;
  assert.deepEqual(
    draw().map(({ x, y }) => [x, y]),
    places,
  );
});

test('more than sixteen-bit indexes can number are drawn in further batches, still in order', async (t) => {
  const { crowd, world } = await openCrowd(t);
  world.paused = true;
  for (let at = 0; at < 17_000; at++) crowd.spawn(0, (((at * 7919) % 17_000) - 8500) / 16);
  assert.ok(draw().every(({ y }, at) => y === (8499 - at) / 16));
  assert.deepEqual(
    cc.drawn.map(({ indexCount }) => indexCount / 6),
    [16_383, 617],
  );
});

test('the clip follows the state, then the movement, unless the game plays one', async (t) => {
  const inner = { states: { 挥砍: { transitions: [{ to: 'rest', on: 'next' }] }, rest: {} } };
  const states = { calm: { transitions: [{ to: 'fight', on: 'anger' }] }, fight: inner };
  const clips = [
    clip('move', [1]),
    clip('idle', [0]),
    clip('fight', [2]),
    clip('挥砍', [3]),
    clip('die', [4, 5, 6], { loops: false }),
  ];
  const { crowd, world } = await openCrowd(t, { clips });
  const [walker, fighter] = [
    crowd.spawn(0, 50),
    crowd.spawn(0, 0, { brain: world.defineBrain({ root: { type: 'StateMachine', states } }) }),
  ];
  const frames = (count = 20) => draw(count).map(({ frame }) => frame);
  assert.deepEqual(frames(), [0, 0]);
  world.moveTo(walker, 60, 50);
  world.sendEvent(fighter, 'anger');
  assert.deepEqual(frames(), [1, 3]);
  world.sendEvent(fighter, 'next');
  assert.deepEqual(frames(40), [0, 2]);

  crowd.play(fighter, 'die');
  assert.deepEqual(
    [3, 6, 6, 60].map((count) => frames(count)[1]),
    [4, 5, 6, 6],
  );
  crowd.play(fighter, null);
  assert.deepEqual(frames(), [0, 2]);
});

test("a looping clip keeps its rate, out of step with its neighbours', and stops while the world is paused", async (t) => {
  const { crowd, world } = await openCrowd(t, { clips: [clip('idle', [0, 1, 2, 3], { fps: 20 })] });
  for (let at = 0; at < 8; at++) crowd.spawn(0, at);
  const frames = (count) => draw(count).map(({ frame }) => frame);
  const before = frames(2);
  assert.equal(new Set(before).size, 4);
  const after = frames(9);
  assert.deepEqual(
    after.slice(0, 7),
    before.slice(0, 7).map((frame) => (frame + 3) % 4),
  );
  world.paused = true;
  assert.deepEqual(frames(5), after);
});

test('tints and flashes stay with their agents as the order changes, and UIOpacity fades all', async (t) => {
  const { crowd, world, level } = await openCrowd(t);
  const [red, hit] = [crowd.spawn(0, 10), crowd.spawn(0, 0)];
  crowd.setTint(red, new cc.Color(255, 0, 0, 255));
  crowd.flash(hit, 0.1, new cc.Color(0, 255, 0, 255));
  const colors = (count) => draw(count).map(({ color }) => color);
  assert.deepEqual(colors(), [
    [1, 0, 0, 1],
    [0, 32, 0, 1],
  ]);
  world.teleport(hit, 0, 20);
  assert.deepEqual(colors(8), [
    [1, 1, 1, 1],
    [1, 0, 0, 1],
  ]);
  add(level, 'cc.UIOpacity', { opacity: 127.5 });
  assert.deepEqual(colors(), [
    [1, 1, 1, 0.5],
    [1, 0, 0, 0.5],
  ]);
});

test("events come by handle, for this crowd's agents alone", async (t) => {
  const melee = asset((await import('miniwits/brains')).meleeBrain);
  const { crowd, level, host } = await openCrowd(t, { brain: melee, radius: 10 });
  const other = add(addNode(level), MiniwitsCrowd, { clips: crowd.clips });
  const hero = addAgent(level, [40, 0], { motion: MiniwitsMotion.Game, team: 0 });
  const [attacks, strays] = [record(crowd.node, MiniwitsEvent.Attack), record(other.node, MiniwitsEvent.Attack)];
  const id = crowd.spawn(0, 0);
  play(120);
  assert.deepEqual(attacks[0].slice(0, 2), [id, hero.id]);
  assert.equal(host.agentOf(attacks[0][1]), hero);
  assert.deepEqual(strays, []);
});

test('a destroyed agent is gone at once, and whoever takes its index starts afresh', async (t) => {
  const { crowd, world } = await openCrowd(t);
  const old = crowd.spawn(0, 0);
  crowd.setTint(old, new cc.Color(0, 0, 0, 0));
  world.destroyAgent(old);
  const reborn = crowd.spawn(5, 5);
  assert.deepEqual([crowd.has(old), crowd.has(reborn), crowd.count], [false, true, 1]);
  assert.deepEqual(
    draw().map(({ x, color }) => [x, color]),
    [[5, [1, 1, 1, 1]]],
  );
  assert.throws(() => crowd.flash(old), { code: 'stale-handle' });

  world.destroyAgent(reborn);
  const stranger = world.createAgent({ x: 0, y: 0 });
  assert.deepEqual(draw(), []);
  assert.throws(() => crowd.flash(stranger), { message: /not of this crowd/ });
  crowd.add(stranger);
  assert.equal(draw().length, 1);
});

test('its agents go when it is disabled, and it works again when enabled', async (t) => {
  const { crowd, world } = await openCrowd(t);
  crowd.spawn(0, 0);
  play();
  crowd.enabled = false;
  assert.deepEqual([world.agentCount, draw(), crowd.node.children], [0, [], []]);
  assert.throws(() => crowd.spawn(0, 0), { code: 'busy', message: /whenReady/ });
  crowd.enabled = true;
  crowd.whenReady(() => crowd.spawn(1, 2));
  assertNear(draw()[0], [1, 2]);
});

test('bad clips and arguments are named', async (t) => {
  const { crowd, level, logged } = await openCrowd(t);
  const id = crowd.spawn(0, 0);
  assert.throws(() => crowd.play(id, 'fly'), { message: /clip must be one of "idle"/ });
  assert.throws(() => crowd.setScale(id, NaN), { message: /scale must be/ });
  for (const [clips, message] of [
    [[], /at least one clip/],
    [[clip('run', [])], /"run" has no frames/],
    [[clip('run', [0], { fps: NaN })], /"run" has NaN/],
    [[clip('idle', [0]), clip('run', [], { frames: createAtlas() })], /one atlas.*"run"/],
  ]) {
    add(addNode(level), MiniwitsCrowd, { clips });
    play(2);
    assert.match(logged().join(), message);
  }
});

test('a world on XZ is refused', async (t) => {
  const { logged } = await openCrowd(t, {}, { plane: MiniwitsPlane.XZ });
  assert.match(logged().join(), /Plane must be XY/);
});
