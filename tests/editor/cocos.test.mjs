// The live link on the world of the Cocos components, in the stand-in for the engine.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connectEditor } from 'miniwits/link';
import { WebSocket } from 'ws';
import { addAgent, asset, loaded, play, startScene } from '../cocos/rig.mjs';
import { openLink, startEditing, until } from './support.mjs';

test("an asset's brain is swapped for the nodes that have it, and for those that come later", async (t) => {
  const { url, address } = await startEditing(t);
  const inState = (name) => ({ root: { type: 'StateMachine', states: { [name]: {} } } });
  const { level, host } = startScene();
  host.whenReady((world) => connectEditor(world, address, { WebSocket }));
  const brain = asset(inState('old'));
  const first = addAgent(level, [0, 0], { brain });
  await loaded();
  play(12);

  const editor = await openLink(t, url);
  const [defined] = (await editor.call('describe')).brains;
  assert.deepEqual([JSON.parse(defined.text), first.state], [inState('old'), 'old']);
  await editor.call('swap', defined.brain, JSON.stringify(inState('edited')), []);
  const second = addAgent(level, [50, 0], { brain });
  play(12);
  assert.deepEqual([first.state, second.state], ['edited', 'edited']);

  level.destroy();
  play();
  await until(() => editor.games.length === 0);
});
