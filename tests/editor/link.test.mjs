// The live link, from a game in Node and in the strictest mini-game, through the real server.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { load } from 'miniwits';
import { createDebugger } from 'miniwits/debug';
import { connectEditor } from 'miniwits/link';
import { loadReplay, record } from 'miniwits/replay';
import { WebSocket } from 'ws';
import { PKG, ROOT } from '../hosts/package.mjs';
import { createPhone } from '../hosts/phone.mjs';
import { openLink, serve, startEditing, until } from './support.mjs';

const ai = await load();
const TOKEN = ['--token', 'the-same-at-each-start'];

const brainWith = (angry, pace = 10) => ({
  vars: { hp: 100, pace },
  root: {
    type: 'StateMachine',
    states: {
      calm: { transitions: [{ to: angry, when: 'hp < 50 && target.distance > 5' }] },
      [angry]: {
        do: {
          type: 'Sequence',
          children: [
            { type: 'Wait', seconds: 0.2 },
            { type: 'Action', name: 'roar' },
          ],
        },
      },
    },
  },
});

function startGame(world) {
  const aborted = [];
  world.defineAction('roar', { start: () => 'running', abort: (agent) => aborted.push(agent) });
  world.defineCondition('isHurt', 'hp < 50');
  world.defineCondition('isSeen', () => true);
  const brain = world.defineBrain(brainWith('angry'));
  const bystander = world.createAgent({ x: 0, y: 9, brain: world.defineBrain({ root: { type: 'Wait' } }) });
  const [orc, veteran] = [{}, { pace: 99 }].map((vars) => world.createAgent({ x: 0, y: 0, brain, vars }));
  const play = (frames) => Array.from({ length: frames }, () => world.tick(1 / 60));
  play(12);
  return { brain, bystander, orc, veteran, aborted, play };
}

/** `wx.connectSocket`, over a real socket. */
function connectSocket({ url }) {
  const socket = new WebSocket(url);
  return {
    onMessage: (listener) => socket.on('message', (data) => listener({ data: String(data) })),
    onClose: (listener) => socket.on('close', listener),
    onError: (listener) => socket.on('error', listener),
    send: ({ data }) => socket.send(data),
    close: () => socket.close(),
  };
}

const HOSTS = {
  async Node(address) {
    const world = ai.createWorld();
    return { world, link: connectEditor(world, address, { name: '游戏', WebSocket }) };
  },
  async 'the strict realm'(address) {
    const phone = createPhone({ globals: { setTimeout, clearTimeout } });
    phone.evaluate('wx').connectSocket = connectSocket;
    const module = phone.evaluate('({ exports: {} })');
    const source = readFileSync(join(PKG, 'minigame-extras/link.js'), 'utf8');
    phone.evaluate(`(function (module, require) {${source}\n})`)(module, () => phone.miniwits);
    const world = (await phone.miniwits.load()).createWorld();
    const link = module.exports.connectEditor(world, address, { name: '游戏' });
    return { world, link, check: () => assert.equal(phone.builtIns(), phone.builtInsAtFirst) };
  },
};

for (const [host, start] of Object.entries(HOSTS)) {
  test(`a game in ${host} is watched, paused, changed and replayed`, async (t) => {
    const { url, address } = await startEditing(t);
    const { world, link, check } = await start(address);
    t.after(() => link.close());
    const { brain, bystander, orc, veteran, aborted, play } = startGame(world);
    const editor = await openLink(t, url);
    assert.equal(editor.games[0].name, '游戏');

    const { actions, conditions, brains } = await editor.call('describe');
    assert.deepEqual(actions, ['roar']);
    assert.deepEqual(conditions, [
      { name: 'isHurt', test: 'hp < 50' },
      { name: 'isSeen', test: null },
    ]);
    assert.deepEqual(JSON.parse(brains[0].text), brainWith('angry'));
    const { agents } = await editor.call('listAgents');
    assert.deepEqual(
      agents.map(({ agent, label }) => [agent, label]),
      [
        [bystander, 'Wait'],
        [orc, 'calm'],
        [veteran, 'calm'],
      ],
    );

    await editor.call('select', orc);
    const breakpoints = [{ brain, sources: ['root.states.angry', 'root.states.angry.do.children[1]'] }];
    await editor.poll(breakpoints);
    await editor.call('setVar', 'agent', orc, 'hp', 20);
    play(30);
    const { hit, paused, subject } = await editor.poll(breakpoints);
    assert.deepEqual([hit, paused], [{ agent: orc, label: 'angry' }, true]);
    assert.match(subject.explanation, /because hp < 50 .*hp = 20/);
    await editor.call('setPaused', false);
    play(60);
    assert.equal((await editor.poll()).hit.label, 'roar');
    await editor.call('setPaused', false);

    await assert.rejects(
      editor.call('swap', brain, '{ "root": { "type": "Action", "name": "fly" } }', []),
      /unknown action "fly"/,
    );
    assert.deepEqual([world.getState(orc), aborted], ['angry', []]);
    const retunings = [{ scope: 'agent', name: 'pace', from: 10, to: 20 }];
    assert.equal(await editor.call('swap', brain, JSON.stringify(brainWith('狂暴', 20)), retunings), 2);
    const recruit = world.createAgent({ x: 0, y: 0, brain, vars: { hp: 1 } });
    play(20);
    assert.deepEqual(
      [orc, veteran, recruit].map((agent) => [world.getState(agent), world.getVar(agent, 'pace')]),
      [
        ['狂暴', 20],
        ['calm', 99],
        ['狂暴', 20],
      ],
    );
    assert.deepEqual([world.getVar(orc, 'hp'), aborted], [20, [orc]]);

    const replay = loadReplay(ai, Uint8Array.from(await editor.call('saveReplay')));
    while (replay.advance());
    assert.deepEqual([replay.divergence, replay.world.hash()], [null, world.hash()]);

    await assert.rejects(editor.call('close'), /has no call "close"/);
    await editor.call('setPaused', true);
    editor.close();
    await until(() => !world.paused);
    check?.();
  });
}

test('a game plays the same with a link that is watched, lost and found again as with none', async (t) => {
  const first = await startEditing(t, {}, ...TOKEN);
  const [world, twin] = [0, 1].map(() => ai.createWorld({ budgetWork: 1e5 }));
  const link = connectEditor(world, first.address, { WebSocket });
  const games = [world, twin].map(startGame);
  const playBoth = () => {
    for (const { play } of games) play(20);
    assert.equal(world.hash(), twin.hash());
  };
  const editor = await openLink(t, first.url);
  await editor.poll();
  playBoth();
  await editor.call('setPaused', true);

  await first.stop();
  await until(() => !link.connected);
  assert.deepEqual([world.paused, createDebugger(world).tracing], [false, false]);
  playBoth();

  await serve(t, first.folder, '--port', new URL(first.url).port, ...TOKEN);
  await until(() => link.connected);
  playBoth();
  world.dispose();
  assert.equal(link.connected, false);
});

/** A socket that goes nowhere, through which a test speaks as the server. */
function fakeSockets() {
  const sockets = [];
  class Fake {
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
    close() {}
    ask(call, ...args) {
      this.onmessage({ data: JSON.stringify({ call, args }) });
      return this.sent.at(-1).result;
    }
  }
  return { sockets, WebSocket: Fake };
}

test('silence, or a message that makes no sense, ends the pause', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const [world, { sockets, WebSocket }] = [ai.createWorld(), fakeSockets()];
  connectEditor(world, 'ws://127.0.0.1/token', { WebSocket });
  for (const spoil of [() => t.mock.timers.tick(5000), (socket) => socket.onmessage({ data: '<html>' })]) {
    sockets.at(-1).ask('setPaused', true);
    assert.equal(world.paused, true);
    spoil(sockets.at(-1));
    assert.equal(world.paused, false);
    t.mock.timers.tick(500);
  }
  assert.equal(sockets.length, 3);
  world.dispose();
});

test("a swap spares a disabled brain and a restored world, and the link shares the game's recorder", () => {
  const [world, { sockets, WebSocket }] = [ai.createWorld(), fakeSockets()];
  const recorder = record(world);
  const link = connectEditor(world, 'ws://127.0.0.1/token', { WebSocket, recorder });
  const { brain, orc, veteran, play } = startGame(world);
  const saved = world.snapshot();
  world.setBrainEnabled(veteran, false);
  sockets[0].ask('swap', brain, JSON.stringify({ root: { type: 'StateMachine', states: { edited: {} } } }), []);
  play(12);
  assert.deepEqual([world.getState(orc), world.getState(veteran)], ['edited', '']);

  world.restore(saved);
  const recruit = world.createAgent({ x: 0, y: 0, brain });
  play(12);
  assert.equal(world.getState(recruit), 'calm');
  assert.equal(loadReplay(ai, Uint8Array.from(sockets[0].ask('saveReplay'))).lastStep, world.stepCount);
  link.close();
  play(12);
  assert.equal(loadReplay(ai, recorder.save()).lastStep, world.stepCount);
});

test('a wrong address is refused, and a game that does not import the link holds none of it', () => {
  assert.throws(
    () => connectEditor(ai.createWorld(), 'http://127.0.0.1:7341/token/'),
    /the ws:\/\/ address that "miniwits edit" prints/,
  );
  const bundle = (contents) =>
    buildSync({
      stdin: { contents, resolveDir: ROOT },
      bundle: true,
      format: 'esm',
      external: ['node:*'],
      write: false,
    }).outputFiles[0].text;
  const main = "export * from 'miniwits'; export * from 'miniwits/debug';";
  assert.doesNotMatch(bundle(main), /WebSocket|connectSocket/);
  assert.match(bundle(`${main} export * from 'miniwits/link';`), /connectSocket/);
});
