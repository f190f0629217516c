// The whole of a survivor game's frame but for drawing. Enemies chase a hero and keep apart, bullets fly and hit, the
// wounded are knocked back, and the dead come again from a ring.
'use strict';

/**
 * Either side of the comparison. Enemies are small whole numbers.
 * @typedef {object} Crowd
 * @property {(x: number, y: number) => number} spawn
 * @property {(enemy: number) => void} remove
 * @property {(enemy: number, x: number, y: number) => void} knockBack
 * @property {(heroX: number, heroY: number) => void} step
 * @property {(bullets: Float32Array, hits: Int32Array) => void} findHits For each bullet, an enemy that it touches, or -1.
 * @property {() => { x: number, y: number }[]} positions
 * @property {() => void} dispose
 */

const RULES = { body: 10, bullet: 4, speed: 70, bullets: 200, dt: 1 / 60 };

/** @param {number} count @param {Crowd} crowd */
function createSurvivor(count, crowd) {
  const { bullets: BULLETS, dt } = RULES;
  const ring = 30 * Math.sqrt(count);
  const health = new Int32Array(2 * count + 2);
  /** x, y and radius in turn. */
  const bullets = new Float32Array(3 * BULLETS);
  const flight = new Float32Array(2 * BULLETS);
  const hits = new Int32Array(BULLETS);
  const game = { kills: 0, crowd, frame };
  let [seed, time, shot, heroX, heroY] = [3, 0, 0, 200, 0];
  const random = () => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 8) / 16777216;

  /** @param {number} distance */
  function spawn(distance) {
    const angle = random() * 2 * Math.PI;
    health[crowd.spawn(heroX + Math.cos(angle) * distance, heroY + Math.sin(angle) * distance)] = 4;
  }

  /** @param {number} n */
  function fire(n) {
    const angle = shot++ * 2.4;
    bullets[3 * n] = heroX;
    bullets[3 * n + 1] = heroY;
    bullets[3 * n + 2] = RULES.bullet;
    flight[2 * n] = Math.cos(angle) * 6;
    flight[2 * n + 1] = Math.sin(angle) * 6;
  }

  function frame() {
    time += dt;
    heroX = 200 * Math.cos(time * 0.4);
    heroY = 200 * Math.sin(time * 0.4);
    crowd.step(heroX, heroY);
    for (let n = 0; n < 3; n++) fire(shot % BULLETS);
    for (let n = 0; n < BULLETS; n++) {
      bullets[3 * n] += flight[2 * n];
      bullets[3 * n + 1] += flight[2 * n + 1];
    }
    crowd.findHits(bullets, hits);
    let dead = 0;
    for (let n = 0; n < BULLETS; n++) {
      const enemy = hits[n];
      if (enemy < 0 || health[enemy] <= 0) continue;
      if (--health[enemy] > 0) {
        crowd.knockBack(enemy, 2 * flight[2 * n], 2 * flight[2 * n + 1]);
      } else {
        crowd.remove(enemy);
        dead++;
      }
      // It is spent, and stays out of the way until it is fired again.
      bullets[3 * n] += 1e4;
    }
    for (game.kills += dead; dead > 0; dead--) spawn(ring);
  }

  for (let n = 0; n < count; n++) spawn(ring * (0.3 + 0.7 * Math.sqrt(random())));
  for (let n = 0; n < BULLETS; n++) fire(n);
  return game;
}

exports.RULES = RULES;
exports.createSurvivor = createSurvivor;
