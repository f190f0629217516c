// Records seeded random use of the whole API, with handlers that call back in and throw, and replays it.
// MINIWITS_SEEDS raises the number of seeds.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadReplay, record } from 'miniwits/replay';
import { loadBuilds, playScript } from '../random-calls/play.mjs';
import { randomScript } from '../random-calls/scripts.mjs';

const SEEDS = Number(process.env.MINIWITS_SEEDS ?? 8);
const builds = await loadBuilds();

test('random calls replay exactly on the other build, from wherever the recording began', () => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const script = randomScript(seed);
    const hashes = new Map();
    let [recorder, file, finalHash, calls] = [undefined, undefined, 0, 0];
    // The twin that playScript compares with is not recorded, which shows that recording changes nothing.
    playScript(builds, script, (call, { world }) => {
      if (recorder && !hashes.has(world.stepCount)) hashes.set(world.stepCount, world.hash());
      if (calls++ === (seed * 7) % 90) {
        recorder = record(world, { keyframeSeconds: [0.5, 1e9][seed % 2], hashSeconds: 0 });
        hashes.set(world.stepCount, null);
      }
      if (calls === script.calls.length) [file, finalHash] = [recorder.save(), world.hash()];
    });

    const replay = loadReplay(builds[1], file);
    while (replay.advance()) {
      if (replay.step < replay.lastStep && hashes.has(replay.step))
        assert.equal(replay.world.hash(), hashes.get(replay.step), `seed ${seed}, step ${replay.step}`);
    }
    assert.equal(replay.divergence, null, `seed ${seed}: ${replay.divergence?.message}`);
    assert.equal(replay.world.hash(), finalHash, `seed ${seed}`);
    replay.dispose();
  }
});
