// Rollback of guards with brains, senses and routes. Each frame is saved, run, taken back and run again.
import { createGarrison } from '../../tests/support/garrison.mjs';
import { figure, time } from '../harness.mjs';

const WARM_UP = 300;

export default function rollback(ai, { count, frames }) {
  const world = ai.createWorld({ budgetWork: Infinity });
  const { map, grid } = createGarrison(ai, world, { guards: count, players: 8 });
  const floor = grid.walls.indexOf(0);
  world.step(WARM_UP);
  const room = new Uint8Array(2 * world.snapshot().length);
  let bytes;
  const parts = {
    'a snapshot, into a buffer': () => (bytes = world.snapshot(room)),
    'a tick': () => world.step(),
    'a hash': () => world.hash(),
    'restoring in place': () => world.restore(bytes),
    'the tick after that': () => world.step(),
  };
  const totals = Object.values(parts).map(() => 0);
  for (let frame = -WARM_UP; frame < frames; frame++) {
    Object.values(parts).forEach((part, at) => (totals[at] += time(part) * (frame >= 0)));
  }
  let acrossEdit = 0;
  for (let frame = 0; frame < frames; frame++) {
    world.setWall(map, floor % grid.width, Math.floor(floor / grid.width), true);
    acrossEdit += time(() => world.restore(bytes));
  }
  const describe = (ms) => `${figure(ms)} ms, ${(ms / (totals[1] / frames)).toFixed(2)} ticks`;
  const fresh = Math.min(...Array.from({ length: 20 }, () => time(() => ai.restoreWorld(bytes).dispose())));
  return [
    [`the size for ${count} agents`, `${Math.round(bytes.length / 1024)} KB`],
    ...Object.keys(parts).map((label, at) => [label, describe(totals[at] / frames)]),
    ['restoring across a wall edit', describe(acrossEdit / frames)],
    ['a new world, and disposing of it', describe(fresh)],
  ];
}
