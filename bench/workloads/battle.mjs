// Two armies of the ready-made melee brain meet on open ground. The ten seconds from the first blow, against the yardstick.
import { meleeBrain, withVars } from 'miniwits/brains';
import { figure, race } from '../harness.mjs';
import { yardstick } from '../yardstick.mjs';

const DT = 1 / 60;
const SECONDS = 10;
const DAMAGE = 10;
const [SIDE, CELL, SPACING] = [96, 32, 26];

function createBattle(world, count) {
  const map = world.createGrid({ width: SIDE, height: SIDE, cellSize: CELL, walls: new Uint8Array(SIDE * SIDE) });
  const brain = world.defineBrain(withVars(meleeBrain, { sightRange: 600 }));
  const [middle, rows] = [(SIDE * CELL) / 2, Math.round(Math.sqrt(count))];
  for (const team of [1, 2]) {
    for (let soldier = 0; soldier < count / 2; soldier++) {
      const x = middle + (team === 1 ? 1 : -1) * (150 + Math.floor(soldier / rows) * SPACING);
      const y = middle + ((soldier % rows) - rows / 2) * SPACING;
      world.createAgent({ x, y, radius: 10, speed: 80, team, map, brain });
    }
  }
  const battle = { blows: 0, deaths: 0 };
  world.on('attack', (_, target) => {
    if (!world.isAlive(target)) return;
    const hp = world.getVar(target, 'hp') - DAMAGE;
    battle.blows++;
    if (hp > 0) return world.setVar(target, 'hp', hp);
    battle.deaths++;
    world.destroyAgent(target);
  });
  return battle;
}

export default function battle(ai, { count, birds }) {
  const world = ai.createWorld({ budgetMs: Infinity });
  const [tally, flock] = [createBattle(world, count), yardstick(birds)];
  const sides = [() => world.tick(DT), () => flock.step(DT)];
  while (tally.blows === 0 && world.time < SECONDS) race(sides, 0, 1);
  const [ours, theirs] = race(sides, 0, 60 * SECONDS);
  return [
    [
      `${count} soldiers`,
      `${figure(ours)} ms, yardstick at ${birds} ${figure(theirs)} ms: ${(ours / theirs).toFixed(2)}x`,
      { ratio: ours / theirs },
    ],
    [`in ${SECONDS} s`, `${tally.blows} blows, ${tally.deaths} deaths`, tally],
  ];
}
