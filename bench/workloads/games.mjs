// The whole AI frame of each of the demo's games, with nothing put off, against the yardstick at 500. A frame is the
// tick, the listeners, and the rules with all their calls: everything but drawing.
import { Battle } from '../../www/src/scenes/arena/battle.ts';
import { Field } from '../../www/src/scenes/bots/field.ts';
import { Survival } from '../../www/src/scenes/horde/survival.ts';
import { Raid } from '../../www/src/scenes/raid/raid.ts';
import { Restaurant } from '../../www/src/scenes/restaurant/restaurant.ts';
import { figure, race } from '../harness.mjs';
import { yardstick } from '../yardstick.mjs';

const DT = 1 / 60;
const BIRDS = 500;

/** Each game, and the seconds that it takes to get into full swing. One that `spreads` has further to go when larger. */
export const GAMES = {
  survivor: { Game: Survival, warmUp: 6 },
  arena: { Game: Battle, warmUp: 6, spreads: true },
  raid: { Game: Raid, warmUp: 10 },
  restaurant: { Game: Restaurant, warmUp: 30 },
  bots: { Game: Field, warmUp: 5 },
};

/** A size of 1 is the usual one. */
export default function games(ai, { names = Object.keys(GAMES), sizes = [1, 10], seconds = 10 }) {
  return names.flatMap((name) =>
    sizes.map((size) => {
      const { Game, warmUp, spreads } = GAMES[name];
      const world = ai.createWorld({ budgetMs: Infinity });
      const [game, flock] = [new Game(world, size), yardstick(BIRDS)];
      const sides = [() => game.update(DT), () => flock.step(DT)];
      race([sides[0]], 0, (warmUp * (spreads ? Math.sqrt(size) : 1)) / DT);
      race(sides, 0, 1 / DT);
      const [ours, theirs] = race(sides, 0, seconds / DT);
      const ratio = ours / theirs;
      const text = `${figure(ours)} ms, yardstick at ${BIRDS} ${figure(theirs)} ms: ${ratio.toFixed(2)}x`;
      const row = [`${name} × ${size}, ${world.agentCount} agents`, text, { [`${name} ${size}`]: ratio }];
      world.dispose();
      return row;
    }),
  );
}
