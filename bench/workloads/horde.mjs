// The horde for 90 seconds with nothing put off, against the yardstick at the same count.
import { city, movingAi } from '../../tests/support/grids.mjs';
import { createHorde } from '../../tests/support/horde.mjs';
import { figure, race } from '../harness.mjs';
import { yardstick } from '../yardstick.mjs';

const DT = 1 / 60;
const WINDOW = 10 * 60;
const STEPS = 90 * 60;

export default function horde(ai, { count, map }) {
  const world = ai.createWorld({ budgetMs: Infinity });
  const scene = createHorde(world, map ? movingAi(map) : city(256), count);
  const flock = yardstick(count);
  const frame = () => {
    scene.moveHero(DT);
    world.tick(DT);
  };
  const compare = () => {
    const [ours, theirs] = race([frame, () => flock.step(DT)], 0, WINDOW);
    return `${figure(ours)} ms, yardstick ${figure(theirs)} ms: ${(ours / theirs).toFixed(2)}x`;
  };

  const before = scene.measure();
  const first = compare();
  for (let step = 2 * WINDOW; step < STEPS; step++) frame();
  const last = compare();
  const after = scene.measure();
  return [
    [`${count} agents, first 10 s`, first],
    [`${count} agents, last 10 s`, last],
    ['mean distance to the hero', `${Math.round(before.distance)} to ${Math.round(after.distance)}`],
    ['in walls', String(after.inWalls)],
    ['mean penetration', `${(100 * after.mean).toFixed(1)}% of a diameter`],
    ["centre inside another's body", `${(100 * after.piled).toFixed(2)}%`],
  ];
}
