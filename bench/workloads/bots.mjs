// Bots each choose the best of the pellets near them, by a Find node and by hand over a spatial hash.
import { seeded } from '../../tests/support/random.mjs';
import { figure, race } from '../harness.mjs';

const [SIDE, RANGE] = [3000, 200];
const CELLS = Math.ceil(SIDE / RANGE);

function byHand(bots, pellets) {
  const cellOf = (at) => Math.max(0, Math.min(CELLS - 1, Math.floor(at / RANGE)));
  const cells = Array.from({ length: CELLS * CELLS }, () => []);
  for (const pellet of pellets) cells[cellOf(pellet.y) * CELLS + cellOf(pellet.x)].push(pellet);
  return () => {
    for (const bot of bots) {
      let most = -Infinity;
      bot.food = undefined;
      for (let row = cellOf(bot.y - RANGE), bottom = cellOf(bot.y + RANGE); row <= bottom; row++) {
        for (let column = cellOf(bot.x - RANGE), right = cellOf(bot.x + RANGE); column <= right; column++) {
          const cell = cells[row * CELLS + column];
          for (let at = 0; at < cell.length; at++) {
            const pellet = cell[at];
            const distance = Math.sqrt((pellet.x - bot.x) ** 2 + (pellet.y - bot.y) ** 2);
            const score = pellet.radius / (distance + 10);
            if (distance > RANGE || score <= most || pellet.radius >= bot.radius) continue;
            most = score;
            bot.food = pellet;
          }
        }
      }
    }
  };
}

export default function bots(ai, { bots: botCount, pellets: pelletCount, steps }) {
  const [world, random] = [ai.createWorld({ budgetMs: Infinity }), seeded(1)];
  const query = { among: 'agents', tags: 2, range: RANGE, into: 'food' };
  const root = { type: 'Find', ...query, where: 'it.radius < self.radius', score: 'it.radius / (it.distance + 10)' };
  const brain = world.defineBrain({ vars: { food: null }, thinkHz: 60, root });
  const scatter = (count, least, traits) =>
    Array.from({ length: count }, () => {
      const body = { x: SIDE * random(), y: SIDE * random(), radius: least + 8 * random() };
      return { ...body, food: undefined, id: world.createAgent({ ...body, avoidance: 'none', ...traits }) };
    });
  const [players, pellets] = [scatter(botCount, 6, { tags: 1, brain }), scatter(pelletCount, 2, { tags: 2 })];
  const sides = [() => world.step(), byHand(players, pellets)];
  race(sides, 0, steps);
  const [ours, theirs] = race(sides, 0, steps);
  if (players.some(({ id, food }) => world.getAgentVar(id, 'food') !== (food?.id ?? 0)))
    throw new Error('the two sides disagree');
  const text = `${figure(ours)} ms, by hand ${figure(theirs)} ms: ${(ours / theirs).toFixed(2)}x`;
  return [[`${botCount} bots among ${pelletCount} pellets`, text, { ratio: ours / theirs }]];
}
