// `miniwits replay` and `miniwits diff`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { record } from 'miniwits/replay';
import { double, replaced } from '../replay/forge.mjs';
import { createVillage } from '../replay/village.mjs';
import { ai } from '../support/world.mjs';
import { project } from './support.mjs';

const { world, hero, villagers, hashes, play } = createVillage();
const recorder = record(world, { keyframeSeconds: 1 });
const changes = [];
world.on('state', (agent, to, from) => changes.push({ step: world.stepCount, agent, to, from }));
play(70);
const before = world.snapshot();
world.setVar(hero, 'hp', 0.123);
const after = world.snapshot();
play(80);
const file = recorder.save();

test('replay plays a file, lists events, explains an agent and writes a snapshot', (t) => {
  const cli = project(t, { '错误.replay': file });
  assert.equal(
    cli.run('replay 错误.replay').stdout,
    `错误.replay: steps 0 to 150 (2.5 s), 3 keyframes\nAfter step 150: 7 agents, hash ${hashes[150]}.\nIt went as recorded.\n`,
  );
  const [agent] = villagers;
  const { stdout } = cli.run(`replay 错误.replay --from 5 --to 140 --events --agent ${agent} --snapshot out/at.bin`);
  const own = changes.filter((change) => change.agent === agent && change.step > 5 && change.step <= 140);
  assert.deepEqual(
    stdout.match(/^step .*: state .*$/gm),
    own.map(({ step, to, from }) => `step ${step}: agent ${agent}: state "${to}" "${from}"`),
  );
  assert.match(stdout, new RegExp(`Agent ${agent} is at \\(.*\\)\\.\\n.*${own.at(-1).to}`));
  assert.equal(ai.restoreWorld(cli.bytes('out/at.bin')).hash(), hashes[140]);
});

test('replay says where a file diverges, and refuses bad files and steps', (t) => {
  const forged = replaced(file, double(0.123), double(0.5));
  const cli = project(t, { good: file, forged, cut: file.subarray(0, 500) });
  cli.fails('replay forged', 1, /forged diverges at step 75, .* agreed at step 60\.\n.*agent \d+: vars.hp is 0.123 in/);
  cli.fails('replay cut', 1, /cut: the replay is damaged or cut short/);
  cli.fails('replay good --to 151', 2, /--to must be a step from 0 to 150, not 151/);
  cli.fails('replay good --snapshot good', 1, /it is an input/);
});

test('diff names the first difference', (t) => {
  const cli = project(t, { before, after, file });
  assert.equal(
    cli.run('diff before after', 1).stdout,
    `agent ${hero}: vars.hp is missing in the first, and 0.123 in the second\n`,
  );
  assert.equal(cli.run('diff before before').stdout, `The worlds agree: step 70, hash ${hashes[70]}.\n`);
  cli.fails('diff before file', 1, /file: the snapshot does not begin/);
  cli.fails('diff before', 2, /give two files/);
});
