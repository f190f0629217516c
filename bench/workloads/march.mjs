// A group marches over a bridge and forms up beyond it. The whole march, against the yardstick, and beside the same soldiers
// each sent to a slot by an order of its own.
import { figure, race } from '../harness.mjs';
import { yardstick } from '../yardstick.mjs';

const DT = 1 / 60;
const LONGEST_SECONDS = 90;
const [WIDTH, HEIGHT, CELL, SPACING] = [72, 32, 32, 30];
const [FROM, TO] = [
  { x: 100, y: 500 },
  { x: 2000, y: 700 },
];

const isRiver = (column, row) => column >= 34 && column < 38 && (row < 8 || row >= 11);

/** `army.seconds` is set once all have stopped. */
function createArmy(ai, count, isGroup) {
  const world = ai.createWorld({ budgetMs: Infinity });
  const walls = Uint8Array.from({ length: WIDTH * HEIGHT }, (_, at) => +isRiver(at % WIDTH, Math.floor(at / WIDTH)));
  const map = world.createGrid({ width: WIDTH, height: HEIGHT, cellSize: CELL, walls });
  const side = Math.ceil(Math.sqrt(count));
  const offsetOf = (at) => [(at % side) * SPACING, Math.floor(at / side) * SPACING];
  const soldiers = Array.from({ length: count }, (_, at) => {
    const [x, y] = offsetOf(at);
    return world.createAgent({ x: FROM.x + x, y: FROM.y + y, radius: 10, speed: 100, map });
  });
  const army = { world, seconds: 0, walking: isGroup ? 1 : count };
  world.on(isGroup ? 'group' : 'stop', () => --army.walking === 0 && (army.seconds = world.time));
  if (isGroup) world.moveGroup(soldiers, TO.x, TO.y);
  else {
    const half = ((side - 1) * SPACING) / 2;
    soldiers.forEach((soldier, at) =>
      world.moveTo(soldier, TO.x - half + offsetOf(at)[0], TO.y - half + offsetOf(at)[1]),
    );
  }
  return army;
}

export default function march(ai, { count, birds }) {
  return [true, false].map((isGroup) => {
    // A first march says how many frames to time, and warms the engine.
    const trial = createArmy(ai, count, isGroup);
    while (trial.seconds === 0 && trial.world.time < LONGEST_SECONDS) trial.world.step(6);
    const seconds = trial.seconds || LONGEST_SECONDS;
    const [{ world }, flock] = [createArmy(ai, count, isGroup), yardstick(birds)];
    const [ours, theirs] = race([() => world.tick(DT), () => flock.step(DT)], 0, Math.round(60 * seconds));
    return [
      `${count} soldiers ${isGroup ? 'as a group' : 'each by itself'}`,
      `${figure(ours)} ms, yardstick at ${birds} ${figure(theirs)} ms: ${(ours / theirs).toFixed(2)}x, for ${seconds.toFixed(1)} s`,
      { ratio: ours / theirs, seconds },
    ];
  });
}
