// The whole frame of a survivor game, against the same written by hand. The mini-game's button runs the same code.
import { crowdByHand } from '../../pkg-template/wechat/js/survivor/by-hand.js';
import { RULES, createSurvivor } from '../../pkg-template/wechat/js/survivor/game.js';
import { crowdInWorld } from '../../pkg-template/wechat/js/survivor/in-world.js';
import { figure, percent, race } from '../harness.mjs';

const [WARM_FRAMES, TIMED_FRAMES] = [600, 1200];

/** The share whose centre is inside another's body. */
function piledIn({ crowd }) {
  const all = crowd.positions();
  const isInside = (a, b) =>
    a !== b && Math.abs(a.x - b.x) < RULES.body && Math.hypot(a.x - b.x, a.y - b.y) < RULES.body;
  return all.filter((a) => all.some((b) => isInside(a, b))).length / all.length;
}

export default function survivor(ai, { counts }) {
  return counts.map((count) => {
    const games = [crowdInWorld(ai), crowdByHand(count)].map((crowd) => createSurvivor(count, crowd));
    const frames = games.map(({ frame }) => frame);
    race(frames, 0, WARM_FRAMES, 1);
    const [ours, theirs] = race(frames, WARM_FRAMES, TIMED_FRAMES, 1);
    const [piled, theirPiled] = games.map(piledIn);
    const text =
      `${figure(ours)} ms to ${figure(theirs)} by hand, ${figure(ours / theirs)}×; ` +
      `${percent(piled)} piled to ${percent(theirPiled)}; ${games[0].kills} kills to ${games[1].kills}`;
    games[0].crowd.dispose();
    return [`${count} enemies`, text, { [count]: { ratio: ours / theirs, piled, theirPiled } }];
  });
}
